"""`rulelang odds`: the exact odds of an action or a step."""

import re
import shlex
import sys
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

import click

from rulelang.analysis.odds import Odds, OddsError, TooManyStates, advice, odds
from rulelang.analysis.odds.subject import Subject, subject_for, subject_under_way
from rulelang.engine.prompts.offer_prompts import ActionPrompt
from rulelang.frontends.cli import options
from rulelang.frontends.cli.duel import open_duel
from rulelang.frontends.cli.odds_report import Report, Row
from rulelang.frontends.cli.opening import is_save, open_game, program_of
from rulelang.frontends.cli.tables import check_csv, refusal, write_csv
from rulelang.frontends.cli.terminal import print_json, say, to_stderr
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
@click.option("--attacker", metavar="ID", help="Stand this model and the target alone on open ground.")
@options.gap
@options.seed
@options.flag("--best", "Rank the options of the choice that a save waits at.")
@options.house_rules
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
    seed: int | None,
    best: bool,
    house_rules: Sequence[str],
    as_json: bool,
    csv: str | None,
) -> None:
    choices = options.chosen(target, weapon, choose)
    question = {"stats": options.pairs(stats, "--set"), "facts": options.pairs(facts, "--fact", str.rpartition)}
    if best and (action or choices or swept or stats or samples is not None or times != 1):
        raise click.BadParameter("the question comes from the save, with --measure and --fact", param_hint="--best")
    if not best and action is None:
        raise click.BadParameter("name an action or a step, or ask for --best", param_hint="ACTION")
    if seed is not None and samples is None:
        raise click.BadParameter("exact odds need none; it goes with --samples", param_hint="--seed")
    values = None if swept is None else _values(swept)
    if csv is not None:
        check_csv(csv)
    if forces or attacker is not None or gap is not None:
        game = open_duel(scenario, house_rules, forces, attacker, gap, action, choices)
    else:
        game = open_game(scenario, house_rules, None if is_save(scenario) else _SEED)
    try:
        if action is None:
            report = _ranked(game, measure, question["facts"])
        else:
            settings = {**question, "times": times, "samples": samples, "seed": seed or 0}
            report = _asked(game, action, measure, choices, settings, values)
    except OddsError as error:
        raise refusal(str(error), _hint(error, game, action, question["facts"])) from None
    if csv is not None:
        write_csv(csv, report.rows_for_csv())
    if as_json:
        print_json(**report.as_data())
    else:
        report.show()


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


def _asked(
    game: Game,
    action: str,
    measure: str | None,
    choices: dict[str, str],
    settings: dict[str, Any],
    swept: tuple[str, list[str]] | None,
) -> Report:
    report = _report(game, subject_for(game, action, measure, choices), [])
    report.chosen, report.left_to_best_play = _choices(game, report.subject, choices)

    def asked(**more_stats: str) -> Odds:
        stats = settings["stats"] | more_stats
        return odds(game, action, measure, choices=report.chosen, **{**settings, "stats": stats})

    def rows() -> list[Row]:
        return (
            [Row(value, asked(**{swept[0]: value})) for value in dict.fromkeys(swept[1])]
            if swept
            else [Row(None, asked())]
        )

    report.rows = _asking(rows, settings["facts"])
    report.swept, report.times = swept[0] if swept else None, settings["times"]
    report.stats, report.facts = settings["stats"], settings["facts"]
    report.seed = settings["seed"] if settings["samples"] else None
    return report


def _ranked(game: Game, measure: str | None, facts: dict[str, str]) -> Report:
    ranked = _asking(lambda: advice(game, measure, facts=facts), facts)
    rows = [Row(entry.option.id, entry.odds, entry.option.label) for entry in ranked]
    report = _report(game, subject_under_way(game, measure), rows)
    report.prompt = game.prompt
    return report


def _report(game: Game, subject: Subject, rows: list[Row]) -> Report:
    name = subject.start.frames[subject.depth].routine.name
    return Report(program_of(game), name, subject.side, subject.measure.type == types.TRUTH, rows)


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


def _asking(work: Callable[[], Result], facts: dict[str, str]) -> Result:
    """At a terminal, each fact that turns out to matter is asked for, and added to `facts`."""
    while True:
        try:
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
    if isinstance(error, TooManyStates) and action:
        return "add --samples 2000 --seed 1 for an estimate with an interval"
    if error.question:
        close = nearest(error.question, facts, 0.95)
        misspelt = f'; "{close}" is not quite that question' if close else ""
        return f"add --fact {shlex.quote(f'{error.question}=ANSWER')}, with yes, no, a number or ids{misspelt}"
    is_action = folded(action or "") in map(folded, program_of(game).actions)
    if is_action and not isinstance(game.prompt, ActionPrompt):
        return 'use a scenario with a line like "start: {active: a model\'s id}", or --best for a save in mid-action'
    return None
