"""`rulelang simulate`: many games between bots."""

from collections import Counter
from collections.abc import Iterator, Sequence

import click

from rulelang.analysis.bots import DEFAULT_BOT
from rulelang.analysis.simulation import MOST_ANSWERS, Rate, Simulation, simulate
from rulelang.frontends.cli import FAULT, INTERRUPTED, options
from rulelang.frontends.cli.contests import as_a_wrong_call
from rulelang.frontends.cli.opening import is_save, open_game
from rulelang.frontends.cli.playing.seats import bots_named
from rulelang.frontends.cli.progress import games_bar
from rulelang.frontends.cli.tables import Cell, check_csv, percent, show_table, write_csv
from rulelang.frontends.cli.terminal import print_json, say, show_diagnostics, title, to_paste, to_stderr
from rulelang.game import state_of
from rulelang.language.diagnostics import Diagnostic, RulesError, counted

_FAILURES_SHOWN = 5


@click.command()
@options.scenario
@click.option("--games", type=int, metavar="N", default=100, show_default=True, help="How many games to play.")
@options.forces
@options.house_rules
@options.ignore_limits
@options.seed
@click.option("--bot", "bots", metavar="[SIDE=]NAME", multiple=True, help=f"For all sides or one; else {DEFAULT_BOT}.")
@options.number("--workers", None, "Processes to use; else one for each core.")
@click.option("--cluster", metavar="ADDRESS", help="Play on this Dask scheduler.")
@click.option(
    "--failures", metavar="FOLDER", default="failures", show_default=True, help="For games that stick or fail."
)
@options.number("--max-answers", MOST_ANSWERS, "A game is stuck after this many answers.")
@options.as_json
@click.option("--csv", metavar="FILE", help="Also write the results for a spreadsheet.")
def command(
    scenario: str,
    games: int,
    forces: Sequence[str],
    house_rules: Sequence[str],
    ignore_limits: bool,
    seed: int | None,
    bots: Sequence[str],
    workers: int | None,
    cluster: str | None,
    failures: str,
    max_answers: int,
    as_json: bool,
    csv: str | None,
) -> None:
    if csv is not None:
        check_csv(csv)
    saved = is_save(scenario)
    game = open_game(scenario, house_rules, None if saved else 0, None if saved else "manual", forces, ignore_limits)
    start, added = (game, ()) if saved or forces or ignore_limits else (scenario, house_rules)
    with as_a_wrong_call(), games_bar(games, "Ctrl-C stops early") as advance:
        result = simulate(
            start,
            added,
            games=games,
            seed=seed,
            bots=bots_named(bots, game, DEFAULT_BOT),
            workers=workers,
            cluster=cluster,
            failures=failures,
            max_answers=max_answers,
            progress=lambda result: advance(result.played),
        )
    faults = [*_faults(result), *_written(result, csv)]
    if as_json:
        print_json(not (faults or result.interrupted), faults, **result.as_data())
    else:
        _show(result, has_coordinates=not state_of(game).code.asks)
        with to_stderr():
            show_diagnostics(faults)
    raise click.exceptions.Exit(INTERRUPTED if result.interrupted else FAULT if faults else 0)


def _faults(result: Simulation) -> Iterator[Diagnostic]:
    if result.failures:
        save = next((failure.save for failure in result.failures if failure.save), None)
        hint = save and f"see one again with: {to_paste('rulelang', 'play', save, '--replay')}"
        message = f"{len(result.failures):,} of {counted(result.played, 'game')} did not finish"
        yield Diagnostic("", 0, 0, message, hint)
    if result.fault:
        yield Diagnostic("", 0, 0, result.fault)


def _written(result: Simulation, file: str | None) -> list[Diagnostic]:
    """A table that cannot be written must not cost the report too."""
    try:
        if file is not None:
            write_csv(file, _rows(result))
    except RulesError as error:
        return error.diagnostics
    return []


def _rows(result: Simulation) -> Iterator[Sequence[Cell]]:
    def row(kind: str, name: str, games: int, times: int | None = None, forbade: int | None = None) -> list[Cell]:
        rate = Rate(games, result.finished)
        return [kind, name, games, result.finished, rate.share, *rate.interval, times, forbade]

    yield "kind", "name", "games", "of", "share", "low", "high", "times", "forbade"
    yield from (row("win", side, rate.games) for side, rate in result.wins.items())
    yield row("draw", "", result.draws.games)
    for name, length in result.lengths.items():
        yield row("length", name, result.finished, round(length.mean * result.finished))
    yield from (row("action", name, use.games, use.times) for name, use in result.actions.items())
    yield from (row("rule", name, use.games, use.times, use.forbade) for name, use in result.rules.items())


def _show(result: Simulation, has_coordinates: bool) -> None:
    games = counted(result.asked, "game")
    games = games if result.played == result.asked else f"{result.played:,} of {games}"
    say((f"{title(result.program)}: {games}, seed {result.seed}", "bold"))
    if result.interrupted:
        say("Interrupted. These are the results so far.")
    if not has_coordinates:
        say("The table has no coordinates, so every question about it was answered at random.")
    if result.finished:
        _show_wins(result)
        _show_uses(result)
    if result.failures:
        _show_failures(result)


def _show_wins(result: Simulation) -> None:
    def row(name: str, bot: str, rate: Rate) -> list[str]:
        return [name, bot, f"{rate.games:,}", percent(rate.share), "{:.1%} to {:.1%}".format(*rate.interval)]

    say()
    rows = [row(f"{side} wins", result.bots.get(side, ""), rate) for side, rate in result.wins.items()]
    show_table(("Result", "Bot", "Games", "Rate", "95% interval"), [*rows, row("Draw", "", result.draws)], (0, 1))
    say()
    lengths = [f"{length.mean:.1f} {name} ({length.least} to {length.most})" for name, length in result.lengths.items()]
    say(f"A game lasts {' and '.join(lengths)}.")


def _show_uses(result: Simulation) -> None:
    def each(times: int) -> str:
        return f"{times / result.finished:.2f}" if times else "-"

    def share(games: int) -> str:
        return percent(games / result.finished)

    say()
    actions = sorted(result.actions.items(), key=lambda item: -item[1].times)
    show_table(("Action", "In games", "Times a game"), [(n, share(u.games), each(u.times)) for n, u in actions])
    used = sorted(result.rules.items(), key=lambda item: (-item[1].games, -item[1].times))
    if rows := [(n, share(u.games), each(u.times), each(u.forbade)) for n, u in used if u.games]:
        say()
        show_table(("Rule", "In games", "Fired a game", "Forbade a game"), rows)
    if result.never_fired:
        say()
        say(("Never fired: ", "bold"), ", ".join(result.never_fired))


def _show_failures(result: Simulation) -> None:
    kinds = Counter(failure.kind for failure in result.failures)
    say()
    say((f"Left out of the results: {', '.join(f'{count:,} {kind}' for kind, count in kinds.items())}", "bold red"))
    for failure in result.failures[:_FAILURES_SHOWN]:
        say(f"  Game {failure.number} (seed {failure.seed}), {failure.kind}: {failure.message}")
        if failure.save:
            say((f"    saved in {failure.save}", "dim"))
    if len(result.failures) > _FAILURES_SHOWN:
        say(f"  and {len(result.failures) - _FAILURES_SHOWN:,} more, which --json lists")
