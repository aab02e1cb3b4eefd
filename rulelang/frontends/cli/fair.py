"""`rulelang fair`: whether two forces are even."""

from collections.abc import Sequence

import click

from rulelang.analysis.fairness import Fairness, fairness, wording
from rulelang.frontends.cli import FAULT, INTERRUPTED, options
from rulelang.frontends.cli.contests import as_a_wrong_call, contest_options, most_games
from rulelang.frontends.cli.opening import is_save, open_game
from rulelang.frontends.cli.progress import games_bar
from rulelang.frontends.cli.tables import show_table
from rulelang.frontends.cli.terminal import print_json, say, show_diagnostics, title, to_stderr
from rulelang.language.diagnostics import Diagnostic, counted

_GAMES = 100


@click.command()
@click.argument("scenario", help="A scenario, or a game's name or folder for its sample battle.")
@options.forces
@options.house_rules
@options.ignore_limits
@options.number("--games", None, f"How many games to play; else {_GAMES}.", most=1_000_000)
@contest_options
@options.seed
@options.as_json
def command(
    scenario: str,
    forces: Sequence[str],
    house_rules: Sequence[str],
    ignore_limits: bool,
    games: int | None,
    bot: str,
    within: str | None,
    workers: int | None,
    cluster: str | None,
    seed: int | None,
    as_json: bool,
) -> None:
    if is_save(scenario):
        raise click.BadParameter("a save has begun, so its sides cannot change seats; name its scenario")
    game = open_game(scenario, house_rules, 0, "manual", forces, ignore_limits)
    games = most_games(games, within, _GAMES)
    with as_a_wrong_call(), games_bar(games + games % 2, "Ctrl-C stops early") as advance:
        result = fairness(
            game, games=games, seed=seed, bot=bot, within=within, workers=workers, cluster=cluster, progress=advance
        )
    left_out = wording.left_out(result)
    faults = [Diagnostic("", 0, 0, left_out)] if left_out else []
    if as_json:
        print_json(not faults and result.ending != "interrupted", faults, **result.as_data())
    else:
        _show(result)
        with to_stderr():
            show_diagnostics(faults)
    raise click.exceptions.Exit(INTERRUPTED if result.ending == "interrupted" else FAULT if faults else 0)


def _show(result: Fairness) -> None:
    for verdict in wording.verdicts(result):
        say((verdict, "bold"))
    say()
    games, contest, wins = counted(len(result.games()), "game"), result.contest, result.wins
    say(f"{title(result.code.program)}: {games} between {contest.bot} bots, seed {contest.seed}")
    if result.seeds:
        say(", ".join([*(f"{side} won {wins[side]:,}" for side in wins if side), f"{wins[None]:,} drawn"]))
        say()
        edges = (result.sides[0], result.force), ("First seat", result.first_seat)
        rows = [(name, wording.share(edge.share), wording.margin(edge.margin)) for name, edge in edges if edge]
        show_table(("", "Share of games", wording.margin_heading(result.margin_of)), rows)
        say()
        say((wording.method(contest.seats), "dim"))
    if ending := wording.ending(result):
        say(ending)
