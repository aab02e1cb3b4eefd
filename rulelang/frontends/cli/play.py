from typing import Annotated

import typer

from rulelang.frontends.cli import options
from rulelang.frontends.cli.opening import open_game, title
from rulelang.frontends.cli.playing.log import show_events
from rulelang.frontends.cli.playing.seats import Seats
from rulelang.frontends.cli.terminal import say


def command(
    scenario: options.Scenario,
    house_rules: options.HouseRules = None,
    auto: Annotated[bool, typer.Option("--auto", help="Let bots play every side.")] = False,
    seed: options.Seed = None,
) -> None:
    """Play in the terminal."""
    game = open_game(scenario, house_rules, seed)
    seats = Seats(game, (), auto=True)
    say(f"{title(game)}, seed {game.seed}")
    show_events(game.events())
    while game.prompt.kind != "over" and (player := seats.bot_for(game.prompt)):
        show_events(event for event in game.answer(player(game)) if not event.only_for)
