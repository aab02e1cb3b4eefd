"""A table of match-ups as one web page, with no script and nothing to fetch."""

from fractions import Fraction
from pathlib import Path

from rulelang.analysis.matchups import Grid, Matchup, Matchups, wording
from rulelang.frontends.markup import Content, Element, document, separated, tag

OPENING = "<!doctype html><!-- rulelang matchups -->"
_STYLE = Path(__file__).with_name("matchups_page.css")
_POLICY = "default-src 'none'; style-src 'unsafe-inline'"


def page(table: Matchups) -> str:
    heading, first = wording.heading(table), table.measures[0].name
    colours = f"A deeper shade is {'a larger shift in' if table.house_rules else 'more'} {first}."
    body: list[Content] = [
        tag("h1", heading),
        [tag("p.note", line) for line in (f"{wording.legend(table)} {colours}", *table.notes)],
        _shifts(table) if table.house_rules else None,
        [[tag("h2", grid.action), tag("div.wide", _grid(grid, table))] for grid in table.grids()],
    ]
    return OPENING + document(heading, [_STYLE], body, _POLICY)


def _shifts(table: Matchups) -> Content:
    headings = [tag("th.words", heading) for heading in ("Attack", "Of", "Against")]
    for measure in table.measures:
        headings += [tag("th", f"{measure.name} before"), tag("th", "After"), tag("th", "Shift")]
    rows, most = [], _largest(table)
    for one, attackers, targets in table.shifts():
        cells = [tag("td.words", text) for text in (one.weapon or one.action, ", ".join(attackers), ", ".join(targets))]
        for measure in table.measures:
            tint = _tint(_size(one, table), most) if measure == table.measures[0] else None
            cells += [tag("td", wording.before(one, measure)), tag("td", wording.after(one, measure))]
            cells.append(tag("td", tag("b", measure.shift(one.change(measure.name))), style=tint))
        rows.append(tag("tr", cells))
    listing = tag("div.wide", tag("table", tag("thead", tag("tr", headings)), tag("tbody", rows)))
    return [tag("h2", wording.changes(table), ", largest shift first" * bool(rows)), listing if rows else None]


def _grid(grid: Grid, table: Matchups) -> Element:
    targets = [tag("th", _one_per_line(names), scope="col") for names in grid.columns]
    rows, most = [], _largest(table)
    for row in grid.rows:
        who = tag("small", ", ".join(row.attackers), f", at {wording.gaps(row)}")
        heading = tag("th.words", row.weapon or grid.action, who, scope="row")
        rows.append(tag("tr", heading, [_cell(cell, table, most) for cell in row.cells]))
    return tag("table", tag("thead", tag("tr", tag("td"), targets)), tag("tbody", rows))


def _cell(matchup: Matchup | None, table: Matchups, most: Fraction) -> Element:
    if matchup is None:
        return tag("td", "not allowed")
    lines: list[Element] = []
    for measure in table.measures:
        is_changed = table.house_rules and matchup.change(measure.name)
        was = [wording.before(matchup, measure), " → "] if is_changed else None
        lines.append(tag("small" if lines else "b", was, wording.after(matchup, measure)))
    return tag("td", lines, style=_tint(_size(matchup, table), most))


def _size(matchup: Matchup, table: Matchups) -> Fraction:
    """What a cell is coloured by."""
    name = table.measures[0].name
    return matchup.change(name) if table.house_rules else matchup.mean(name) or Fraction(0)


def _largest(table: Matchups) -> Fraction:
    return max(abs(_size(matchup, table)) for matchup in table.matchups)


def _tint(size: Fraction, most: Fraction) -> str | None:
    colour = "var(--rise)" if size > 0 else "var(--fall)"
    return f"background: rgb({colour} / {0.08 + 0.6 * float(abs(size) / most):.2f})" if size else None


def _one_per_line(names: list[str]) -> Content:
    return separated((tag("span", name) for name in names), " ")
