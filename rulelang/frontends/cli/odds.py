"""`rulelang odds`: the odds of an action or a step, exact unless that would take too long."""

import re
import sys
from collections.abc import Callable, Sequence
from typing import TypeVar

import click

from rulelang.analysis.odds import OddsError, TooManyStates, questions
from rulelang.analysis.odds.method import Method, Samples
from rulelang.analysis.odds.subject import Subject, subject_for, subject_under_way
from rulelang.engine.prompts.offer_prompts import ActionPrompt
from rulelang.frontends.cli import INTERRUPTED, options
from rulelang.frontends.cli.duel import open_duel
from rulelang.frontends.cli.odds_report import Report, Row
from rulelang.frontends.cli.opening import is_save, open_game, program_of
from rulelang.frontends.cli.progress import work_line
from rulelang.frontends.cli.refusals import refusal
from rulelang.frontends.cli.tables import check_csv, write_csv
from rulelang.frontends.cli.terminal import print_json, say, to_paste, to_stderr
from rulelang.game import Game
from rulelang.language.declarations import types
from rulelang.language.diagnostics import folded, nearest

Result = TypeVar("Result")
_MOST_VALUES = 100
_SEED = 1


@click.command()
@options.scenario
@click.argument("action", required=False, help="An action, or a named step.")
@click.option("--measure", metavar="NAME", help="What to count; else the first measure that fits.")
@options.choices
@click.option("--times", type=int, metavar="N", default=1, help="Take the action this many times in a row.")
@click.option("--sweep", "swept", metavar="STAT=1..6", help="A table over a range, or over values a,b,c.")
@click.option("--set", "stats", metavar="STAT=VALUE", multiple=True, help="Change a printed stat. Repeatable.")
@click.option("--fact", "facts", metavar="QUESTION=ANSWER", multiple=True, help="About a real table. Repeatable.")
@click.option("--samples", type=int, metavar="N", help="Estimate from this many plays, with an interval.")
@options.forces
@click.option("--attacker", metavar="ID", help="Stand this model or unit and the target alone on open ground.")
@options.gap
@options.flag("--exact", "Never estimate, however long it takes.")
@options.seed
@options.flag("--best", "Rank the options of the choice that a save waits at.")
@options.house_rules
@options.ignore_limits
@options.as_json
@click.option("--csv", metavar="FILE", help="Also write the distribution for a spreadsheet.")
def command(
    scenario: str,
    action: str | None,
    measure: str | None,
    target: str | None,
    weapon: str | None,
    choose: Sequence[str],
    times: int,
    swept: str | None,
    stats: Sequence[str],
    facts: Sequence[str],
    samples: int | None,
    forces: Sequence[str],
    attacker: str | None,
    gap: float | None,
    exact: bool,
    seed: int | None,
    best: bool,
    house_rules: Sequence[str],
    ignore_limits: bool,
    as_json: bool,
    csv: str | None,
) -> None:
    choices = options.chosen(target, weapon, choose)
    printed, known = options.pairs(stats, "--set"), options.pairs(facts, "--fact", str.rpartition)
    if best and (action or choices or swept or stats or times != 1):
        raise click.BadParameter("the question comes from the save, with --measure and --fact", param_hint="--best")
    if not best and action is None:
        raise click.BadParameter("name an action or a step, or ask for --best", param_hint="ACTION")
    if exact and (seed is not None or samples is not None):
        raise click.BadParameter("exact odds need neither --samples nor --seed", param_hint="--exact")
    values = None if swept is None else _values(swept)
    if csv is not None:
        check_csv(csv)
    if forces or attacker is not None or gap is not None:
        game, choices = open_duel(scenario, house_rules, forces, attacker, gap, action, choices, ignore_limits)
    else:
        game = open_game(scenario, house_rules, None if is_save(scenario) else _SEED, ignore_limits=ignore_limits)
    try:
        how: Samples = None if exact else "auto" if samples is None else samples
        method = questions.checked(Method(how, seed or 0, survives_interruption=True))
        if action is None:
            report = _ranked(game, measure, method, known)
        else:
            report = _report(game, subject_for(game, action, measure, choices), method, known)
            report.chosen, report.left_to_best_play = _choices(game, report.subject, choices)
            report.stats, report.times, report.swept = printed, times, values and values[0]
            report.rows = _asking(lambda: _rows(game, report, measure, values[1] if values else ()), method, known)
    except OddsError as error:
        raise refusal(str(error), _hint(error, game, action, known)) from None
    if csv is not None:
        write_csv(csv, report.rows_for_csv())
    if as_json:
        print_json(not method.is_interrupted, **report.as_data())
    else:
        report.show()
    if method.is_interrupted:
        raise click.exceptions.Exit(INTERRUPTED)


def _values(swept: str) -> tuple[str, list[str]]:
    """A stat and its values. The ends of a range may be written as target rolls or distances: 2+..6+."""
    [(stat, text)] = options.pairs([swept], "--sweep").items()
    values = [value.strip() for value in text.split(",")]
    if ends := re.fullmatch(r'(-?\d{1,9})([+"]?)\s*\.\.\s*(-?\d{1,9})[+"]?', text):
        first, last = int(ends[1]), int(ends[3])
        step = 1 if first <= last else -1
        values = [f"{value}{ends[2]}" for value in range(first, last + step, step)[: _MOST_VALUES + 1]]
    elif ".." in text or not all(values):
        raise click.BadParameter(f'"{text}" is neither a range like 1..6 nor a list like 1,2,4', param_hint="--sweep")
    if len(values) > _MOST_VALUES:
        raise click.BadParameter(f"a table has at most {_MOST_VALUES} rows", param_hint="--sweep")
    return stat, values


def _rows(game: Game, report: Report, measure: str | None, swept: Sequence[str]) -> list[Row]:
    """One for each swept value, or as many as were reached before Ctrl-C."""
    rows, method = list[Row](), report.method
    try:
        for value in dict.fromkeys(swept) or [None]:
            stats = {**report.stats, report.swept: value} if report.swept and value else report.stats
            subject = questions.prepared(game, report.subject, measure, report.chosen, report.times, stats)
            method.progress(f"row {len(rows) + 1}")
            rows.append(Row(value, questions.answered(subject, method.answers, report.times, report.facts)))
            if method.is_interrupted:
                break
    except KeyboardInterrupt:
        if not rows:
            raise
        method.is_interrupted = True
    return rows


def _ranked(game: Game, measure: str | None, method: Method, facts: dict[str, str]) -> Report:
    ranked = _asking(lambda: questions.ranked(game, measure, method, facts), method, facts)
    report = _report(game, subject_under_way(game, measure), method, facts)
    report.prompt, report.rows = game.prompt, [Row(entry.option.id, entry.odds, entry.option.label) for entry in ranked]
    return report


def _report(game: Game, subject: Subject, method: Method, facts: dict[str, str]) -> Report:
    name = subject.start.frames[subject.depth].routine.name
    return Report(program_of(game), name, subject.side, subject.measure.type == types.TRUTH, method, facts)


def _choices(game: Game, action: str, given: dict[str, str]) -> tuple[dict[str, str], dict[str, list[str]]]:
    """The action's choices that are settled, and those that still have several legal values."""
    wanted = {folded(name): folded(value) for name, value in given.items()}
    bindings = [
        binding
        for offered in game.actions()
        if offered.name == action
        for binding in offered.options
        if all(wanted.get(folded(name)) in (None, folded(str(value))) for name, value in binding.items())
    ]
    values = {name: list(dict.fromkeys(str(b[name]) for b in bindings)) for name in (bindings[0] if bindings else ())}
    settled = {name: some[0] for name, some in values.items() if len(some) == 1 and folded(name) not in wanted}
    return given | settled, {name: some for name, some in values.items() if len(some) > 1}


def _asking(work: Callable[[], Result], method: Method, facts: dict[str, str]) -> Result:
    """At a terminal, each fact that turns out to matter is asked for, and added to `facts`."""
    while True:
        try:
            with work_line() as method.progress:
                return work()
        except OddsError as need:
            if not need.question or not sys.stdin.isatty() or need.question in facts:
                raise
            with to_stderr():
                say((need.question, "bold"))
            if not (answer := sys.stdin.readline().strip()):
                raise
            facts[need.question] = {"y": "yes", "n": "no"}.get(answer.lower(), answer)


def _hint(error: OddsError, game: Game, action: str | None, facts: dict[str, str]) -> str | None:
    if isinstance(error, TooManyStates):
        return "leave out --exact, or give --samples 2000 in its place, for an estimate with an interval"
    if error.question:
        close = nearest(error.question, facts, 0.95)
        misspelt = f'; "{close}" is not quite that question' if close else ""
        return f"add --fact {to_paste(f'{error.question}=ANSWER')}, with yes, no, a number or ids{misspelt}"
    is_action = folded(action or "") in map(folded, program_of(game).actions)
    if is_action and not isinstance(game.prompt, ActionPrompt):
        return 'use a scenario with a line like "start: {active: a model\'s id}", or --best for a save in mid-action'
    return None
