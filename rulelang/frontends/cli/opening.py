"""From a SCENARIO argument to a game."""

from collections.abc import Sequence
from pathlib import Path

import click

from rulelang.engine.program.program import Program
from rulelang.files.saves import MARK, Dice, bots_in
from rulelang.files.text import file_has, read_source
from rulelang.frontends.cli.forces import mustered
from rulelang.frontends.cli.terminal import say_notices
from rulelang.game import Game, open_from, state_of
from rulelang.language import limits


def is_save(name: str) -> bool:
    """By its mark and not by reading it, so that a damaged save is reported as one."""
    return file_has(name, MARK, within=limits.SAVE_BYTES)


def open_game(
    name: str,
    house_rules: Sequence[str] | None,
    seed: int | None = None,
    dice: Dice | None = None,
    forces: Sequence[str] = (),
    ignore_limits: bool = False,
) -> Game:
    """A scenario, a game's sample battle or a save."""
    if forces and is_save(name):
        raise click.BadParameter("a save carries its own forces", param_hint="--force")
    if forces:
        muster = mustered(name, forces, house_rules or ())
        game = open_from(muster.files(), muster.scenario, house_rules or (), seed, dice or "auto", ignore_limits)
        return with_notices_said(game)
    if not is_save(name):
        return with_notices_said(Game.open(name, house_rules or (), seed, dice or "auto", ignore_limits))
    for option, value in (("--with", house_rules or None), ("--seed", seed), ("--dice", dice)):
        if value is not None:
            raise click.BadParameter("a save carries its own rules, seed and dice", param_hint=option)
    return with_notices_said(Game.load(name))


def saved_bots(name: str) -> list[str]:
    """As --bot would give them. The game must have been opened."""
    bots = bots_in(read_source(Path(name), limits.SAVE_BYTES)) if is_save(name) else {}
    return [f"{side}={bot}" for side, bot in bots.items()]


def with_notices_said(game: Game) -> Game:
    say_notices(game.notices)
    return game


def program_of(game: Game) -> Program:
    return state_of(game).code.program
