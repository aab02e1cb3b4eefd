"""`rulelang matchups`: exact odds of each weapon of one force against each profile of another."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

import click

from rulelang.analysis.diff import open_versions
from rulelang.analysis.matchups import Grid, Matchup, Matchups, match_up, wording
from rulelang.analysis.odds import OddsError
from rulelang.analysis.simulation.workers import WorkersLost
from rulelang.compiler.notices import notices_about
from rulelang.engine.program.program import Program
from rulelang.engine.world.setup import Setup
from rulelang.files.mustering import Muster
from rulelang.frontends.cli import options
from rulelang.frontends.cli.forces import mustered
from rulelang.frontends.cli.opening import is_save, program_of
from rulelang.frontends.cli.progress import questions_bar
from rulelang.frontends.cli.refusals import check_folder_of, check_unused, refusal
from rulelang.frontends.cli.tables import Cell, check_csv, show_table, write_csv
from rulelang.frontends.cli.terminal import print_json, say, say_notices, to_stderr
from rulelang.frontends.matchups_page import OPENING, page
from rulelang.game import open_from, state_of
from rulelang.language.diagnostics import listed

_MOST_SHIFTS = 30
_MOST_COLUMNS = 6


@click.command()
@click.argument("scenario", help="A scenario, or a game's name or folder.")
@options.forces
@options.house_rules
@options.ignore_limits
@click.option("--side", metavar="NAME", help="The side that attacks; else the first.")
@click.option("--measure", "measures", metavar="NAME", multiple=True, help="What to count. Repeatable.")
@options.gap
@options.number("--workers", None, "Processes to use; else one for each core.", most=256)
@options.as_json
@click.option("--csv", metavar="FILE", help="Also write every match-up for a spreadsheet.")
@options.file("--html", help="Also write the table as a coloured web page.")
def command(
    scenario: str,
    forces: Sequence[str],
    house_rules: Sequence[str],
    ignore_limits: bool,
    side: str | None,
    measures: Sequence[str],
    gap: float | None,
    workers: int | None,
    as_json: bool,
    csv: str | None,
    html: Path | None,
) -> None:
    _check_call(scenario, csv, html)
    muster = mustered(scenario, forces, house_rules)
    programs, setup = _opened(muster, house_rules, ignore_limits)
    say_notices(notices_about(programs[-1]))
    try:
        with questions_bar() as progress:
            table = replace(match_up(programs, setup, side, measures, gap, workers, progress), forces=muster.names)
    except (OddsError, WorkersLost) as error:
        raise refusal(str(error)) from None
    if csv is not None:
        write_csv(csv, _rows(table))
    if html:
        html.write_text(page(table), encoding="utf-8", errors="replace")
    if as_json:
        print_json(**table.as_data())
    else:
        _show(table)
    with to_stderr():
        for file in filter(None, (csv, html)):
            say(f"Wrote the table to {file}")


def _check_call(scenario: str, csv: str | None, html: Path | None) -> None:
    """Before the work is done. Only an earlier page is ever written over."""
    if is_save(scenario):
        raise click.BadParameter("a save carries its own rules; name its scenario", param_hint="SCENARIO")
    if csv is not None:
        check_csv(csv)
    if html and csv and os.path.abspath(html) == os.path.abspath(csv):
        raise click.BadParameter("the page and the CSV need a file each", param_hint="--html")
    if html:
        check_folder_of(html)
        check_unused(html, OPENING)


def _opened(muster: Muster, house_rules: Sequence[str], ignore_limits: bool) -> tuple[Sequence[Program], Setup]:
    if house_rules:
        versions = open_versions(muster.scenario, house_rules, muster.texts, ignore_limits)
        return versions.programs, versions.setup
    game = open_from(muster.files(), muster.scenario, dice="manual", ignore_limits=ignore_limits)
    return [program_of(game)], state_of(game).setup


def _rows(table: Matchups) -> Iterator[Sequence[Cell]]:
    parts = (" before", " after", " change") if table.house_rules else ("",)
    yield "action", "attacker", "weapon", "target", "gap", *(m.name + part for m in table.measures for part in parts)
    for one in table.ranked():
        means = []
        for name, _ in table.measures:
            means += [one.mean(name, before=True), one.mean(name), one.change(name)] if parts[0] else [one.mean(name)]
        gap = next(figures.gap for figures in (one.after, one.before) if figures)
        figures = [None if mean is None else float(mean) for mean in means]
        yield one.action, one.attacker.name, one.weapon, one.target.name, gap, *figures


def _show(table: Matchups) -> None:
    say((wording.heading(table), "bold"))
    say((wording.legend(table), "dim"))
    if table.house_rules:
        _show_shifts(table)
    else:
        for grid in table.grids():
            _show_grid(grid, table)
    for note in table.notes:
        say()
        say(note)


def _show_grid(grid: Grid, table: Matchups) -> None:
    def figures(cell: Matchup | None) -> str:
        if not cell:
            return "not allowed"
        return " ".join(wording.after(cell, measure).rjust(4) for measure in table.measures)

    for first in range(0, len(grid.columns), _MOST_COLUMNS):
        part = slice(first, first + _MOST_COLUMNS)
        columns = list(enumerate(grid.columns, 1))[part]
        rows = [[r.weapon or "-", _few(r.attackers), wording.gaps(r), *map(figures, r.cells[part])] for r in grid.rows]
        say()
        show_table([grid.action, "Of", "At", *(f"Against {number}" for number, _ in columns)], rows, left=(0, 1))
        for number, names in columns:
            say((f"  {number}: {', '.join(names)}", "dim"))


def _show_shifts(table: Matchups) -> None:
    shifts, rows = table.shifts(), []
    for one, attackers, targets in shifts[:_MOST_SHIFTS]:
        row = [one.weapon or one.action, _few(attackers), _few(targets)]
        for measure in table.measures:
            row += [f"{wording.before(one, measure)} -> {wording.after(one, measure)}"]
            row += [measure.shift(one.change(measure.name))]
        rows.append(row)
    say()
    say(wording.changes(table), ", largest shift first:" if rows else ".")
    if rows:
        headings = [heading for measure in table.measures for heading in (measure.name, "Shift")]
        show_table(["Attack", "Of", "Against", *headings], rows, left=(0, 1, 2))
    if len(shifts) > _MOST_SHIFTS:
        say(f"and {len(shifts) - _MOST_SHIFTS:,} smaller shifts, in --html, --csv and --json")


def _few(names: list[str]) -> str:
    return listed(names, "and", most=1)
