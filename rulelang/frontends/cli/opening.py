"""From a SCENARIO argument to a game."""

import os
from collections.abc import Sequence
from contextlib import suppress

import typer

from rulelang.files.saves import FORMAT, Dice
from rulelang.game import Game, state_of
from rulelang.language.program import Program


def is_save(name: str) -> bool:
    """By how it starts, so that a save that was cut short is reported as one."""
    with suppress(OSError, ValueError):
        if os.path.isfile(name):
            with open(name, "rb") as file:
                start = file.read(200)
            return start.lstrip().startswith(b"{") and any(
                key in start for key in (f'"{FORMAT}"'.encode(), b'"files"', b'"dice"')
            )
    return False


def open_game(name: str, house_rules: Sequence[str] | None, seed: int | None = None, dice: Dice | None = None) -> Game:
    """A scenario, a game's sample battle or a save."""
    if not is_save(name):
        return Game.open(name, house_rules or (), seed, dice or "auto")
    for option, value in (("--with", house_rules or None), ("--seed", seed), ("--dice", dice)):
        if value is not None:
            raise typer.BadParameter("a save carries its own rules, seed and dice", param_hint=option)
    return Game.load(name)


def program_of(game: Game) -> Program:
    return state_of(game).code.program
