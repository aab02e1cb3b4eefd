"""A comparison as one web page, with no script and nothing to fetch.

It is built as a tree of elements, so that whatever a name holds stays text.
"""

from collections.abc import Iterator, Sequence
from pathlib import Path
from xml.etree.ElementTree import Element, tostring

from rulelang.analysis.diff import wording
from rulelang.analysis.diff.report import Chances, Diff, Figure, Flip, RuleChange, Shift, Wins

OPENING = "<!doctype html><!-- rulelang diff -->"
_STYLE = Path(__file__).with_name("diff_page.css")
_POLICY = "default-src 'none'; style-src 'unsafe-inline'"
_MOST_SEQUENCES = 40
_MOST_COLUMNS = 40
_MOST_LABELS = 6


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
    yield "In play", [_flip(number, flip) for number, flip in enumerate(diff.flips, 1)]
    yield "Exact odds, largest shift first", _odds(diff.odds) if diff.odds else []
    broken = [_tag("li", _tag("b", e.name), _tag("div.note", e.message)) for e in diff.broken_examples]
    yield "Examples of the game that now fail", [_tag("ul.broken", *broken)] if broken else []
    yield wording.wins_heading(diff), [_legend(), _wins(diff.wins)] if diff.wins else []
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


def _flip(number: int, flip: Flip) -> Element:
    branches = (
        _tag(
            f"div.{label}",
            _tag("h4", label),
            _list("ul.log", branch.log),
            _tag("p", branch.says),
            _list("ul.log", [f"then: {line}" for line in branch.sequel]),
        )
        for label, branch in (("before", flip.before), ("after", flip.after))
    )
    active = flip.position.get("start", {}).get("active")
    drawing = [_map(flip.figures, active)] if active else []
    scene = _tag("div.pair", *drawing, _tag("div", _list("ul.setting", flip.setting), _list("ul.log", flip.story)))
    return _tag("article", _tag("h3", f"{number}. {flip.title}"), scene, _tag("div.pair", *branches))


# ---- Drawings


def _map(figures: Sequence[Figure], active: str) -> Element:
    """Seen from above, and cut down to what is on the table."""
    xs, ys = ([p[axis] + f.radius * sign for f in figures for p in f.points for sign in (-1, 1)] for axis in (0, 1))
    width = max(max(xs) - min(xs) + 3, 2.6 * (max(ys) - min(ys) + 2), 12)
    left, top, height = (min(xs) + max(xs) - width) / 2, (min(ys) + max(ys) + width / 2.6) / 2, width / 2.6
    scale, shapes, labels = 420 / width, [], []
    for index, figure in enumerate(sorted(figures, key=lambda f: (f.kind == "model", f.points[0][0]))):
        points = [((x - left) * scale, (top - y) * scale) for x, y in figure.points]
        style = f".side{figure.side % 3}" if figure.kind == "model" and figure.side is not None else ".scenery"
        x, y, radius = *points[0], figure.radius * scale
        if figure.radius:
            shapes.append(_tag(f"circle{style}{'.active' * (figure.id == active)}", cx=x, cy=y, r=radius))
        else:
            shapes.append(_tag(f"polygon{style}", points=" ".join(f"{x:.1f},{y:.1f}" for x, y in points)))
        shapes[-1].append(_tag("title", figure.id))
        if figure.radius and (len(figures) <= _MOST_LABELS or figure.id == active):
            labels.append(_tag("text", figure.id, x=x, y=y + radius + 13 if index % 2 else y - radius - 5))
    inch = [
        _tag("path.rule", d=f"M8 {height * scale - 8:.1f}h{scale:.1f}"),
        _tag("text", '1"', x=scale + 18, y=height * scale - 4),
    ]
    box = f"0 0 420 {height * scale:.0f}"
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
    chances = [dict(side.distribution) if side else {} for side in pair]
    values = sorted({*chances[0], *chances[1]})
    if all(value.is_integer() for value in values) and values[-1] - values[0] < _MOST_COLUMNS:
        values = [float(value) for value in range(int(values[0]), int(values[-1]) + 1)]
    tallest, step, parts = max(p for side in chances for p in side.values()), min(40.0, 220 / len(values)), []
    for column, value in enumerate(values):
        for offset, label in enumerate(("before", "after")):
            chance = chances[offset].get(value, 0)
            x, height, tip = (
                step * (column + 0.08 + 0.42 * offset),
                34 * chance / tallest,
                f"{value:g}: {chance:.1%} {label}",
            )
            parts.append(
                _tag(f"rect.{label}", _tag("title", tip), x=x, y=36.0 - height, width=0.4 * step, height=height)
            )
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
        headings = [
            "Attack",
            f"{'Chance of' if alike[0].is_chance else 'Mean'} {measure}",
            "Shift",
            "Chance of each value",
        ]
        tables.append(_table(headings[: 4 - alike[0].is_chance], [_odds_row(shift, most) for shift in alike]))
    return [_legend(), *tables]


def _odds_row(shift: Shift, most: float) -> list[Element | str]:
    pair = shift.before, shift.after
    bars = _bars([side.mean if side else 0 for side in pair], [wording.mean(shift, side) for side in pair], most)
    return [
        wording.attack(shift),
        bars,
        _tag("b", wording.change(shift)),
        *([] if shift.is_chance else [_histogram(pair)]),
    ]


def _wins(wins: Wins) -> Element:
    rows: list[list[Element | str]] = []
    for rate in wins.rates:
        counts = rate.before, rate.after
        bars = _bars(counts, [f"{count / wins.games:.0%}" for count in counts], wins.games)
        rows.append([rate.side or "Draws", bars, wording.win_change(rate)])
    return _table(["Side", "Wins", "Shift, with its 95% interval"], rows)
