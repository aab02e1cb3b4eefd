"""A comparison as one web page, with no script and nothing to fetch."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple
from xml.etree.ElementTree import Element

from rulelang.analysis.diff import wording
from rulelang.analysis.diff.positions import acting_in, active_in, radius_of
from rulelang.analysis.diff.report import Branch, Chances, Data, Diff, Flip, RuleChange, Shift, Wins
from rulelang.analysis.fairness.wording import method
from rulelang.data import shipped_name
from rulelang.frontends.markup import Content, document, tag

OPENING = "<!doctype html><!-- rulelang diff -->"
_STYLE = Path(__file__).with_name("diff_page.css")
_POLICY = "default-src 'none'; style-src 'unsafe-inline'"
_VERSIONS = ("before", "after")
_MOST_SEQUENCES = 40
_MOST_COLUMNS = 40
_MOST_LABELS = 6
_SIDE_COLOURS = 3  # as many as the stylesheet has
_MAP_WIDTH, _MAP_HEIGHT = 420, 162


def page(diff: Diff) -> str:
    heading = wording.heading(diff)
    header = tag("header", tag("h1", heading), _list("ul.findings", wording.findings(diff)))
    sections = [tag("section", tag("h2", title), parts) for title, parts in _sections(diff) if parts]
    return OPENING + document(heading, [_STYLE], [header, sections], _POLICY)


def _sections(diff: Diff) -> Iterator[tuple[str, list[Element]]]:
    rules = [_rule(rule) for rule in diff.rules]
    if diff.dependents:
        rules.append(tag("p.note", "Depending on them: ", ", ".join(diff.dependents)))
    yield "Rules", rules
    for sequences, status in ((diff.sequences.gained, "legal"), (diff.sequences.lost, "illegal")):
        if lines := wording.sequences_shown(sequences, _MOST_SEQUENCES):
            yield f"Action sequences that became {status}", [_list(f"ul.chips.{status}", lines)]
    yield "In play", [_flip(number, flip, diff.sides) for number, flip in enumerate(diff.flips, 1)]
    if diff.odds:
        yield wording.odds_heading(diff), [_legend(), *_odds_tables(diff.odds)]
    if diff.broken_examples:
        items = [tag("li", tag("b", broken.name), tag("div.note", broken.message)) for broken in diff.broken_examples]
        yield "Examples of the game that now fail", [tag("ul.broken", items)]
    if diff.wins:
        headings, *rows = wording.edges(diff, diff.wins)
        edges = [_table(headings, rows), tag("p.note", method(diff.wins.seats))]
        yield wording.wins_heading(diff.wins), [_legend(), _wins_table(diff.wins), *edges]
    yield "Looked at", [_list("ul.note", wording.looked_at(diff))]
    outcomes = [tag("li", tag("b", one.name), tag("div.note", wording.outcome(one))) for one in diff.outcomes]
    yield "Each change", [tag("ul.broken", outcomes)]


def _list(name: str, lines: Sequence[str]) -> Element:
    return tag(name, [tag("li", line) for line in lines])


def _rule(rule: RuleChange) -> Element:
    file = shipped_name(rule.file) or Path(rule.file).name
    heading = tag("h3", rule.name, tag("small", f"{rule.how}, {file}:{rule.line}"))
    return tag("article", heading, tag("div.pair", _rule_text(rule, "before", "-"), _rule_text(rule, "after", "+")))


def _rule_text(rule: RuleChange, version: str, mark: str) -> Element:
    """The unchanged lines, and those with the mark that only this version has."""
    shown = [line for line in rule.lines if line.mark in (" ", mark)]
    spans = [tag("span.marked" if line.mark == mark else "span", line.text) for line in shown]
    text = tag("pre", spans) if spans else tag("p.note", "No such rule.")
    return tag("div", tag("h4", version), text, class_=version)


def _flip(number: int, flip: Flip, sides: list[str]) -> Element:
    drawing = _map(flip.position, sides) if active_in(flip.position) else None
    story = tag("div", _list("ul.setting", flip.setting), _list("ul.log", flip.story))
    sequel = _list("ul.log", [f"then: {line}" for line in flip.sequel])
    return tag(
        "article",
        tag("h3", f"{number}. {flip.title}"),
        tag("div.pair", drawing, story),
        tag("div.pair", _branch("before", flip.before), _branch("after", flip.after, sequel)),
    )


def _branch(version: str, branch: Branch, sequel: Element | None = None) -> Element:
    return tag("div", tag("h4", version), _list("ul.log", branch.log), tag("p", branch.says), sequel, class_=version)


# ---- The map of a position


class _Figure(NamedTuple):
    id: str
    style: str
    points: Sequence[Sequence[float]]  # a base's centre, or a piece's corners
    radius: float


class _View(NamedTuple):
    """The part of the table that a map shows."""

    left: float
    top: float
    scale: float  # pixels to the inch

    def pixel(self, point: Sequence[float]) -> tuple[float, float]:
        x, y = point
        return (x - self.left) * self.scale, (self.top - y) * self.scale


def _figures(position: Data, sides: list[str]) -> Iterator[_Figure]:
    styled = [(entry, "scenery") for entry in (*position.get("terrain", ()), *position.get("markers", ()))]
    for side in position["sides"]:
        colour = sides.index(side["name"]) % _SIDE_COLOURS
        styled += [(model, f"side{colour}") for model in side["models"]]
    for entry, style in styled:
        if "outline" in entry:
            yield _Figure(entry["id"], style, entry["outline"], 0)
        elif entry["at"] != "off":
            yield _Figure(entry["id"], style, [entry["at"][:2]], radius_of(entry))


def _extent(figures: Sequence[_Figure], axis: int) -> tuple[float, float]:
    low = min(point[axis] - figure.radius for figure in figures for point in figure.points)
    high = max(point[axis] + figure.radius for figure in figures for point in figure.points)
    return low, high


def _view_of(figures: Sequence[_Figure]) -> _View:
    """Centred on the figures, with a margin, and at least 12 inches wide."""
    west, east = _extent(figures, axis=0)
    south, north = _extent(figures, axis=1)
    width = max(east - west + 3, 12)
    depth = north - south + 2
    scale = min(_MAP_WIDTH / width, _MAP_HEIGHT / depth)
    left = (west + east - _MAP_WIDTH / scale) / 2
    top = (south + north + _MAP_HEIGHT / scale) / 2
    return _View(left, top, scale)


def _map(position: Data, sides: list[str]) -> Element:
    """The table from above, cropped to what stands on it."""
    figures = list(_figures(position, sides))
    figures.sort(key=lambda figure: (figure.style != "scenery", figure.points[0][0]))  # scenery goes underneath
    view = _view_of(figures)
    acting = [model["id"] for model in acting_in(position)]
    shapes, labels = [], []
    for index, figure in enumerate(figures):
        is_active = figure.id in acting
        shapes.append(_shape(figure, view, is_active))
        if figure.radius and (is_active or len(figures) <= _MOST_LABELS):
            labels.append(_label(figure, view, below=index % 2 == 1))  # so that neighbours' labels do not overlap
    return _drawing("map", "The position from above", _MAP_WIDTH, _MAP_HEIGHT, [shapes, labels, _ruler(view)])


def _shape(figure: _Figure, view: _View, is_active: bool) -> Element:
    tooltip = tag("title", figure.id)
    pixels = [view.pixel(point) for point in figure.points]
    if not figure.radius:
        return tag("polygon.scenery", tooltip, points=" ".join(f"{x:.1f},{y:.1f}" for x, y in pixels))
    x, y = pixels[0]
    classes = f"{figure.style} active" if is_active else figure.style
    return tag("circle", tooltip, cx=x, cy=y, r=figure.radius * view.scale, class_=classes)


def _label(figure: _Figure, view: _View, below: bool) -> Element:
    x, y = view.pixel(figure.points[0])
    radius = figure.radius * view.scale
    baseline = y + radius + 13 if below else y - radius - 5
    return tag("text", figure.id, x=x, y=baseline)


def _ruler(view: _View) -> Content:
    one_inch = tag("path.rule", d=f"M8 {_MAP_HEIGHT - 8}h{view.scale:.1f}")
    return [one_inch, tag("text", '1"', x=view.scale + 18, y=_MAP_HEIGHT - 4)]


# ---- Charts


def _drawing(style: str, description: str, width: int, height: int, parts: Content) -> Element:
    return tag("svg", parts, viewBox=f"0 0 {width} {height}", role="img", aria_label=description, class_=style)


def _legend() -> Element:
    return tag("p.legend", tag("i.before"), "before", tag("i.after"), "after")


def _bars(values: Sequence[float], texts: Sequence[str], most: float) -> Element:
    parts = []
    for row, (version, value, text) in enumerate(zip(_VERSIONS, values, texts, strict=True)):
        length = 150 * max(0.0, value) / (most or 1)
        parts.append(tag("rect", y=2 + 18 * row, width=length, height=14, rx=2, class_=version))
        parts.append(tag("text", text, x=length + 5, y=13 + 18 * row))
    return _drawing("bars", " to ".join(texts), 200, 36, parts)


def _histogram(before: Chances | None, after: Chances | None) -> Element:
    chances = {"before": _chance_by_value(before), "after": _chance_by_value(after)}
    values = _columns({*chances["before"], *chances["after"]})
    tallest = max([*chances["before"].values(), *chances["after"].values()])
    column_width = min(40.0, 220 / len(values))
    label_every = 1 + len(values) // 13
    parts = []
    for column, value in enumerate(values):
        for offset, version in enumerate(_VERSIONS):
            chance = chances[version].get(value, 0)
            x = column_width * (column + 0.08 + 0.42 * offset)
            height = 34 * chance / tallest
            tip = tag("title", f"{value:g}: {chance:.1%} {version}")
            parts.append(tag("rect", tip, x=x, y=36 - height, width=0.4 * column_width, height=height, class_=version))
        if column % label_every == 0:
            parts.append(tag("text", f"{value:g}", x=column_width * (column + 0.5), y=47))
    return _drawing("histogram", "The chance of each value", 220, 50, parts)


def _chance_by_value(chances: Chances | None) -> dict[float, float]:
    return {row.value: row.chance for row in chances.distribution} if chances else {}


def _columns(values: set[float]) -> list[float]:
    """A short range of whole numbers gets a column for each, so that a gap in it shows."""
    lowest, highest = min(values), max(values)
    if all(value.is_integer() for value in values) and highest - lowest < _MOST_COLUMNS:
        return [float(value) for value in range(int(lowest), int(highest) + 1)]
    return sorted(values)


# ---- Tables


def _table(headings: Sequence[str], rows: Sequence[Sequence[Content]]) -> Element:
    head = tag("tr", [tag("th", text) for text in headings])
    body = [tag("tr", [tag("td", cell) for cell in row]) for row in rows]
    return tag("div.scroll", tag("table", head, body))


def _odds_tables(shifts: Sequence[Shift]) -> Iterator[Element]:
    """One for each measure."""
    for measure in dict.fromkeys(shift.measure for shift in shifts):
        alike = [shift for shift in shifts if shift.measure == measure]
        most = max(chances.mean for shift in alike for chances in (shift.before, shift.after) if chances)
        if alike[0].is_chance:
            headings = ["Attack", f"Chance of {measure}", "Shift"]
        else:
            headings = ["Attack", f"Mean {measure}", "Shift", "Chance of each value"]
        yield _table(headings, [_odds_row(shift, most) for shift in alike])


def _odds_row(shift: Shift, most: float) -> list[Content]:
    pair = shift.before, shift.after
    means = [chances.mean if chances else 0 for chances in pair]
    texts = [wording.mean(shift, chances) for chances in pair]
    row: list[Content] = [wording.attack(shift), _bars(means, texts, most), tag("b", wording.change(shift))]
    if not shift.is_chance:
        row.append(_histogram(shift.before, shift.after))
    return row


def _wins_table(wins: Wins) -> Element:
    rows: list[list[Content]] = []
    for rate in wins.rates:
        counts = rate.before, rate.after
        bars = _bars(counts, [f"{count / wins.games:.0%}" for count in counts], wins.games)
        rows.append([rate.side or "Draws", bars, wording.win_change(rate)])
    return _table(["Side", "Wins", "Shift, with its 95% interval"], rows)
