"""A comparison as one web page, with no script and nothing to fetch.

It is built as a tree of elements, so that whatever a name holds stays text.
"""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple
from xml.etree.ElementTree import Element, tostring

from rulelang.analysis.diff import wording
from rulelang.analysis.diff.positions import active_in, radius_of
from rulelang.analysis.diff.report import Chances, Data, Diff, Flip, RuleChange, Shift, Wins

OPENING = "<!doctype html><!-- rulelang diff -->"
_STYLE = Path(__file__).with_name("diff_page.css")
_POLICY = "default-src 'none'; style-src 'unsafe-inline'"
_MOST_SEQUENCES = 40
_MOST_COLUMNS = 40
_MOST_LABELS = 6
_MAP_WIDTH, _MAP_HEIGHT = 420, 162


def _tag(name: str, /, *content: Element | str, **attributes: object) -> Element:
    """`name` may carry classes, as in "p.note"."""
    tag, *classes = name.split(".")
    values = {key.replace("_", "-"): f"{v:.4g}" if isinstance(v, float) else str(v) for key, v in attributes.items()}
    element = Element(tag, values | ({"class": " ".join(classes)} if classes else {}))
    for part in content:
        if not isinstance(part, str):
            element.append(part)
        elif len(element):
            element[-1].tail = (element[-1].tail or "") + part
        else:
            element.text = (element.text or "") + part
    return element


def _list(name: str, lines: Sequence[str]) -> Element:
    return _tag(name, *(_tag("li", line) for line in lines))


def page(diff: Diff) -> str:
    head = _tag(
        "head",
        _tag("meta", charset="utf-8"),
        _tag("meta", name="viewport", content="width=device-width, initial-scale=1"),
        _tag("meta", http_equiv="Content-Security-Policy", content=_POLICY),
        _tag("title", wording.heading(diff)),
        _tag("style", _STYLE.read_text(encoding="utf-8")),
    )
    header = _tag("header", _tag("h1", wording.heading(diff)), _list("ul.findings", wording.findings(diff)))
    sections = (_tag("section", _tag("h2", title), *parts) for title, parts in _sections(diff) if parts)
    document = _tag("html", head, _tag("body", header, *sections), lang="en")
    return OPENING + tostring(document, encoding="unicode", method="html") + "\n"


def _sections(diff: Diff) -> Iterator[tuple[str, list[Element]]]:
    depending = [_tag("p.note", "Depending on them: ", ", ".join(diff.dependents))] if diff.dependents else []
    yield "Rules", [*map(_rule, diff.rules), *depending]
    for sequences, now in ((diff.sequences.gained, "legal"), (diff.sequences.lost, "illegal")):
        lines = wording.sequences_shown(sequences, _MOST_SEQUENCES)
        yield f"Action sequences that became {now}", [_list(f"ul.chips.{now}", lines)] if lines else []
    yield "In play", [_flip(number, flip, diff.sides) for number, flip in enumerate(diff.flips, 1)]
    yield "Exact odds, largest shift first", _odds(diff.odds) if diff.odds else []
    broken = [_tag("li", _tag("b", e.name), _tag("div.note", e.message)) for e in diff.broken_examples]
    yield "Examples of the game that now fail", [_tag("ul.broken", *broken)] if broken else []
    if diff.wins:
        yield wording.wins_heading(diff.wins), [_legend(), _wins(diff.wins)]
    yield "Looked at", [_list("ul.note", wording.looked_at(diff))]


def _rule(rule: RuleChange) -> Element:
    def text(label: str, own: str) -> Element:
        lines = [
            _tag("span.marked" if ln.mark == own else "span", ln.text) for ln in rule.lines if ln.mark in (" ", own)
        ]
        return _tag(
            f"div.{label}", _tag("h4", label), _tag("pre", *lines) if lines else _tag("p.note", "No such rule.")
        )

    heading = _tag("h3", rule.name, _tag("small", f"{rule.how}, {Path(rule.file).name}:{rule.line}"))
    return _tag("article", heading, _tag("div.pair", text("before", "-"), text("after", "+")))


def _flip(number: int, flip: Flip, sides: list[str]) -> Element:
    before, after = (
        _tag(f"div.{label}", _tag("h4", label), _list("ul.log", branch.log), _tag("p", branch.says))
        for label, branch in (("before", flip.before), ("after", flip.after))
    )
    after.append(_list("ul.log", [f"then: {line}" for line in flip.sequel]))
    drawing = [_map(flip.position, sides)] if active_in(flip.position) else []
    scene = _tag("div.pair", *drawing, _tag("div", _list("ul.setting", flip.setting), _list("ul.log", flip.story)))
    return _tag("article", _tag("h3", f"{number}. {flip.title}"), scene, _tag("div.pair", before, after))


# ---- Drawings


class _Figure(NamedTuple):
    id: str
    style: str
    points: Sequence[Sequence[float]]  # a base's centre, or a piece's corners
    radius: float


def _figures(position: Data, sides: list[str]) -> Iterator[_Figure]:
    styled = [(entry, "scenery") for entry in (*position.get("terrain", ()), *position.get("markers", ()))]
    for side in position["sides"]:
        styled += [(model, f"side{sides.index(side['name']) % 3}") for model in side["models"]]
    for entry, style in styled:
        if "outline" in entry:
            yield _Figure(entry["id"], style, entry["outline"], 0)
        elif entry["at"] != "off":
            yield _Figure(entry["id"], style, [entry["at"][:2]], radius_of(entry))


def _map(position: Data, sides: list[str]) -> Element:
    """Seen from above, and cut down to what is on the table."""
    figures, active = list(_figures(position, sides)), active_in(position)
    xs, ys = ([p[axis] + f.radius * sign for f in figures for p in f.points for sign in (-1, 1)] for axis in (0, 1))
    scale = min(_MAP_WIDTH / max(max(xs) - min(xs) + 3, 12), _MAP_HEIGHT / (max(ys) - min(ys) + 2))
    left, top = (min(xs) + max(xs) - _MAP_WIDTH / scale) / 2, (min(ys) + max(ys) + _MAP_HEIGHT / scale) / 2
    shapes, labels = [], []
    for index, figure in enumerate(sorted(figures, key=lambda f: (f.style != "scenery", f.points[0][0]))):
        points = [((x - left) * scale, (top - y) * scale) for x, y in figure.points]
        x, y, radius, tip = *points[0], figure.radius * scale, _tag("title", figure.id)
        if not radius:
            shapes.append(_tag("polygon.scenery", tip, points=" ".join(f"{x:.1f},{y:.1f}" for x, y in points)))
            continue
        shapes.append(_tag(f"circle.{figure.style}{'.active' * (figure.id == active)}", tip, cx=x, cy=y, r=radius))
        if len(figures) <= _MOST_LABELS or figure.id == active:
            labels.append(_tag("text", figure.id, x=x, y=y + radius + 13 if index % 2 else y - radius - 5))
    inch = _tag("path.rule", d=f"M8 {_MAP_HEIGHT - 8}h{scale:.1f}"), _tag("text", '1"', x=scale + 18, y=_MAP_HEIGHT - 4)
    box = f"0 0 {_MAP_WIDTH} {_MAP_HEIGHT}"
    return _tag("svg.map", *shapes, *labels, *inch, viewBox=box, role="img", aria_label="The position from above")


def _legend() -> Element:
    return _tag("p.legend", _tag("i.before"), "before", _tag("i.after"), "after")


def _bars(values: Sequence[float], texts: Sequence[str], most: float) -> Element:
    parts = []
    for row, (label, value, text) in enumerate(zip(("before", "after"), values, texts, strict=True)):
        length = 150 * max(0.0, value) / (most or 1)
        parts += [_tag(f"rect.{label}", y=2 + 18 * row, width=length, height=14, rx=2)]
        parts += [_tag("text", text, x=length + 5, y=13 + 18 * row)]
    return _tag("svg.bars", *parts, viewBox="0 0 200 36", role="img", aria_label=" to ".join(texts))


def _histogram(pair: Sequence[Chances | None]) -> Element:
    chances = [{row.value: row.chance for row in side.distribution} if side else {} for side in pair]
    values = sorted({*chances[0], *chances[1]})
    if all(value.is_integer() for value in values) and values[-1] - values[0] < _MOST_COLUMNS:
        values = [float(value) for value in range(int(values[0]), int(values[-1]) + 1)]
    tallest, step, parts = max(p for side in chances for p in side.values()), min(40.0, 220 / len(values)), []
    for column, value in enumerate(values):
        for offset, label in enumerate(("before", "after")):
            chance = chances[offset].get(value, 0)
            x, height = step * (column + 0.08 + 0.42 * offset), 34 * chance / tallest
            tip = _tag("title", f"{value:g}: {chance:.1%} {label}")
            parts.append(_tag(f"rect.{label}", tip, x=x, y=36 - height, width=0.4 * step, height=height))
        if column % (1 + len(values) // 13) == 0:
            parts.append(_tag("text", f"{value:g}", x=step * (column + 0.5), y=47))
    return _tag("svg.histogram", *parts, viewBox="0 0 220 50", role="img", aria_label="The chance of each value")


def _table(headings: Sequence[str], rows: Sequence[Sequence[Element | str]]) -> Element:
    body = (_tag("tr", *(_tag("td", cell) for cell in row)) for row in rows)
    return _tag("div.scroll", _tag("table", _tag("tr", *(_tag("th", text) for text in headings)), *body))


def _odds(shifts: Sequence[Shift]) -> list[Element]:
    tables = []
    for measure in dict.fromkeys(shift.measure for shift in shifts):
        alike = [shift for shift in shifts if shift.measure == measure]
        most = max(side.mean for shift in alike for side in (shift.before, shift.after) if side)
        figures = [f"Mean {measure}", "Shift", "Chance of each value"]
        headings = ["Attack", *([f"Chance of {measure}", "Shift"] if alike[0].is_chance else figures)]
        tables.append(_table(headings, [_odds_row(shift, most) for shift in alike]))
    return [_legend(), *tables]


def _odds_row(shift: Shift, most: float) -> list[Element | str]:
    pair = shift.before, shift.after
    bars = _bars([side.mean if side else 0 for side in pair], [wording.mean(shift, side) for side in pair], most)
    histogram = [] if shift.is_chance else [_histogram(pair)]
    return [wording.attack(shift), bars, _tag("b", wording.change(shift)), *histogram]


def _wins(wins: Wins) -> Element:
    rows: list[list[Element | str]] = []
    for rate in wins.rates:
        counts = rate.before, rate.after
        bars = _bars(counts, [f"{count / wins.games:.0%}" for count in counts], wins.games)
        rows.append([rate.side or "Draws", bars, wording.win_change(rate)])
    return _table(["Side", "Wins", "Shift, with its 95% interval"], rows)
