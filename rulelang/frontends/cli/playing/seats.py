"""Who answers for each side, and so whose secrets the screen may show."""

from collections.abc import Mapping, Sequence

import click

from rulelang.analysis.bots import DEFAULT_BOT, Bot, fault_in_name, needs_a_person, seated, side_named
from rulelang.engine.prompts.prompt import Prompt
from rulelang.game import Game
from rulelang.language.diagnostics import suggestion


class Seats:
    def __init__(self, game: Game, bots: Mapping[str, str]) -> None:
        """`bots` names the bot of each side that has one."""
        self.names = {side: bots[side] for side in game.sides if side in bots}
        self.people = [side for side in game.sides if side not in bots]
        self._bots = seated(game, self.names)

    @classmethod
    def from_options(cls, game: Game, given: Sequence[str], auto: bool) -> "Seats":
        return cls(game, bots_named(given, game, DEFAULT_BOT if auto else None))

    @property
    def viewer(self) -> str | None:
        """The side whose secrets everyone at the screen may see."""
        return self.people[0] if len(self.people) == 1 else None

    def bot_for(self, prompt: Prompt) -> Bot | None:
        if self.people and needs_a_person(prompt):
            return None
        return self._bots.get(prompt.side or "") or (None if self.people else next(iter(self._bots.values())))


def bots_named(given: Sequence[str], game: Game, usual: str | None) -> dict[str, str]:
    """`given` is what --bot said: SIDE=NAME, or NAME for every side that has no bot of its own."""
    named = dict(_seat(text, game) for text in given)
    return {side: name for side in game.sides if (name := named.get(side, named.get(None, usual)))}


def _seat(text: str, game: Game) -> tuple[str | None, str]:
    said, _, name = text.rpartition("=")
    side = side_named(said, game.sides)
    if said and side is None:
        message = f'there is no side called "{said}"; {suggestion(said, game.sides)}'
        raise click.BadParameter(message, param_hint="--bot")
    if fault := fault_in_name(name):
        of_a_side = f'there is no bot called "{name}"; write {text}={DEFAULT_BOT}'
        raise click.BadParameter(of_a_side if side_named(text, game.sides) else fault, param_hint="--bot")
    return side, name
