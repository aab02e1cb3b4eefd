"""`rulelang diff`: what a house rule changes."""

import os
from collections.abc import Sequence
from pathlib import Path

import click

from rulelang.analysis.bots import fault_in_name
from rulelang.analysis.diff import Budget, Diff, Matches, Versions, compare, examples_text, open_versions, wording
from rulelang.analysis.diff.report import Flip, QuotedLine
from rulelang.analysis.fairness.wording import method
from rulelang.compiler.notices import notices_about
from rulelang.files.text import file_has, start_of
from rulelang.frontends.cli import INTERRUPTED, options
from rulelang.frontends.cli.contests import as_a_wrong_call, contest_options, most_games
from rulelang.frontends.cli.forces import mustered
from rulelang.frontends.cli.opening import is_save
from rulelang.frontends.cli.progress import games_bar, work_line
from rulelang.frontends.cli.tables import show_table
from rulelang.frontends.cli.terminal import place, print_json, say, say_notices, to_stderr
from rulelang.frontends.diff_page import OPENING, page
from rulelang.language.diagnostics import counted, listed, mistake

_MOST_ROWS = 10
_CONTEXT = 1  # unchanged lines on either side of a changed one
_STYLES = {" ": "dim", "-": "red", "+": "green"}


@click.command()
@click.argument("scenario", help="A scenario, or a game's name or folder.")
@options.forces
@options.house_rules
@options.ignore_limits
@options.file("--html", help="Write the report as one web page.")
@options.file("--save-examples", help="Write the positions as examples, in a new file.")
@options.number("--games", 0, "Compare wins over N games.", least=0, most=1_000_000)
@contest_options
@options.number("--effort", 1, "Look N times as hard.", most=100)
@click.option("--seed", type=int, metavar="N", default=0, help="Another seed tries other positions.")
@options.as_json
def command(
    scenario: str,
    forces: Sequence[str],
    house_rules: Sequence[str],
    ignore_limits: bool,
    html: Path | None,
    save_examples: Path | None,
    games: int,
    bot: str,
    within: str | None,
    workers: int | None,
    cluster: str | None,
    effort: int,
    seed: int,
    as_json: bool,
) -> None:
    _check_call(scenario, house_rules, bot)
    _check_files(html, save_examples)
    muster = mustered(scenario, forces, house_rules)
    versions = open_versions(muster.scenario, house_rules, muster.texts, ignore_limits)
    say_notices(notices_about(versions.after))
    games = most_games(games, within, 0)
    with as_a_wrong_call(), games_bar(2 * games) as progress, work_line() as working:
        matches = Matches(games, bot, within, workers, cluster, progress)
        diff = compare(versions, Budget().times(effort), seed, matches, None if games else working)
    written = _write_files(diff, versions, html, save_examples)
    if as_json:
        print_json(not diff.looked.interrupted, **diff.as_data())
    else:
        _show(diff)
    with to_stderr():
        for line in written:
            say(line)
    if diff.looked.interrupted:
        raise click.exceptions.Exit(INTERRUPTED)


def _check_call(scenario: str, house_rules: Sequence[str] | None, bot: str) -> None:
    if not house_rules:
        raise click.BadParameter("name the house rule to compare", param_hint="--with")
    if is_save(scenario):
        raise click.BadParameter("a save carries its own rules; name its scenario", param_hint="SCENARIO")
    if fault := fault_in_name(bot):
        raise click.BadParameter(fault, param_hint="--bot")


def _check_files(html: Path | None, examples: Path | None) -> None:
    """Before the work is done. Only an earlier report is ever written over."""
    if html and examples and os.path.abspath(html) == os.path.abspath(examples):
        raise click.BadParameter("the page and the examples need a file each", param_hint="--html")
    for file in filter(None, (html, examples)):
        if not os.path.isdir(file.parent):
            raise mistake(start_of(file), f'there is no folder "{file.parent}"', "make it first")
        if os.path.lexists(file) and not (file is html and file_has(file, OPENING, within=len(OPENING.encode()))):
            raise mistake(start_of(file), f'"{file}" is already there', "name a new file, or delete that one")


def _write_files(diff: Diff, versions: Versions, html: Path | None, examples: Path | None) -> list[str]:
    said, runnable = [], sum(bool(flip.steps) for flip in diff.flips)
    if html:
        html.write_text(page(diff), encoding="utf-8", errors="replace")
        said.append(f"Wrote the report to {html}")
    if examples and runnable:
        examples.write_text(examples_text(diff.flips, versions, examples), encoding="utf-8")
        said.append(f"Wrote {counted(runnable, 'example')} to {examples}")
    elif examples:
        said.append(f"There is no position to save, so {examples} was not written")
    return said


def _section(title: str) -> None:
    say()
    say((title, "bold underline"))


def _show(diff: Diff) -> None:
    say((wording.heading(diff), "bold"))
    for finding in wording.findings(diff):
        say("  ", finding)
    _show_rules(diff)
    _show_sequences(diff)
    if diff.flips:
        _section("In play")
    for number, flip in enumerate(diff.flips, 1):
        _show_flip(number, flip)
    _show_odds(diff)
    _show_examples(diff)
    _show_wins(diff)
    _section("Looked at")
    for line in wording.looked_at(diff):
        say("  ", (line, "dim"))
    _section("Each change")
    for one in diff.outcomes:
        style = "yellow" if one.status == "not reached" else ""
        say("  ", (one.name, "bold"), (f"  ({place(one.file, one.line)})  ", "dim"), (wording.outcome(one), style))


def _show_rules(diff: Diff) -> None:
    _section("Rules")
    if not diff.rules:
        say("  Their text is the same.")
    for rule in diff.rules:
        say("  ", (f"{rule.name}: {rule.how}", "bold"), (f"  ({place(rule.file, rule.line)})", "dim"))
        for line in _abridged(rule.lines):
            say("    ", (f"{line.mark} {line.text}", _STYLES[line.mark]))
    if diff.dependents:
        say("  ", ("Depending on them: ", "bold"), listed(diff.dependents, "and", 20))


def _abridged(lines: Sequence[QuotedLine]) -> list[QuotedLine]:
    kept: list[QuotedLine] = []
    for index, line in enumerate(lines):
        if not index or any(near.mark != " " for near in lines[max(0, index - _CONTEXT) : index + _CONTEXT + 1]):
            kept.append(line)
        elif kept[-1] != (gap := QuotedLine(" ", "    ...")):
            kept.append(gap)
    return kept


def _show_sequences(diff: Diff) -> None:
    for sequences, now, style in ((diff.sequences.gained, "legal", "green"), (diff.sequences.lost, "illegal", "red")):
        if sequences.all:
            _section(f"Action sequences that became {now}")
            for line in wording.sequences_shown(sequences, _MOST_ROWS):
                say("  ", (line, style))


def _show_flip(number: int, flip: Flip) -> None:
    if number > 1:
        say()
    say((f"  {number}. {flip.title}", "bold"))
    say("     ", ("; ".join(flip.setting), "italic"))
    for line in flip.story:
        say("       ", (line, "dim"))
    for label, branch, style in (("before", flip.before, "red"), ("after ", flip.after, "green")):
        lines = [*((line, "dim") for line in branch.log), (branch.says, "")]
        for index, part in enumerate(lines):
            say("     ", (" " * len(label) if index else label, style), "  ", part)
    for line in flip.sequel:
        say(" " * len("     before  "), (f"then: {line}", "dim"))


def _show_odds(diff: Diff) -> None:
    if diff.odds:
        _section(wording.odds_heading(diff))
    rows = [
        (shift.measure, wording.mean(shift, shift.before), wording.mean(shift, shift.after), wording.change(shift))
        for shift in diff.odds[:_MOST_ROWS]
    ]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for shift, row in zip(diff.odds, rows, strict=False):
        measure, before, after, change = map(str.rjust, row, widths)
        say(f"  {measure}  {before} -> {after}  ", (change, "bold"), "  ", wording.attack(shift))
    if len(diff.odds) > _MOST_ROWS:
        say(f"  and {len(diff.odds) - _MOST_ROWS} smaller shifts, in --html and --json")


def _show_examples(diff: Diff) -> None:
    if diff.broken_examples:
        _section("Examples of the game that now fail")
    for example in diff.broken_examples[:_MOST_ROWS]:
        say("  ", example.name, (f"  ({place(example.file, example.line)})", "dim"))
        say("    ", (example.message, "italic"))
    if len(diff.broken_examples) > _MOST_ROWS:
        say(f"  and {len(diff.broken_examples) - _MOST_ROWS} more, in --html and --json")


def _show_wins(diff: Diff) -> None:
    if diff.wins:
        _section(wording.wins_heading(diff.wins))
        width = max((len(rate.side or "draws") for rate in diff.wins.rates), default=0)
        for rate in diff.wins.rates:
            say(f"  {rate.side or 'draws':{width}}  {rate.before:4} -> {rate.after:4}  {wording.win_change(rate)}")
        headings, *rows = wording.edges(diff, diff.wins)
        say()
        show_table(headings, rows)
        say((method(diff.wins.seats), "dim"))
