"""Who answers for each side, and so whose secrets the screen may show."""

from collections.abc import Mapping, Sequence

import typer

from rulelang.analysis.bots import BOTS, Bot, bot
from rulelang.engine.prompts import Prompt
from rulelang.game import Game
from rulelang.language.diagnostics import folded, suggestion

DEFAULT_BOT = "greedy"


def side_named(name: str, game: Game) -> str | None:
    return name if name in game.sides else next((side for side in game.sides if folded(side) == folded(name)), None)


class Seats:
    def __init__(self, game: Game, bots: Mapping[str, str]) -> None:
        """`bots` names the bot of each side that has one."""
        self.names = {side: bots[side] for side in game.sides if side in bots}
        self.people = [side for side in game.sides if side not in bots]
        self._bots = {side: bot(name, game.seed + game.sides.index(side)) for side, name in self.names.items()}

    @classmethod
    def from_options(cls, game: Game, given: Sequence[str], auto: bool) -> "Seats":
        """`given` is what --bot said: SIDE=NAME, or SIDE alone for the default bot."""
        everyone = dict.fromkeys(game.sides if auto else (), DEFAULT_BOT)
        return cls(game, everyone | dict(_seat(text, game) for text in given))

    def for_game(self, game: Game) -> "Seats":
        return Seats(game, self.names)

    @property
    def viewer(self) -> str | None:
        """The side whose secrets everyone at the screen may see."""
        return self.people[0] if len(self.people) == 1 else None

    def bot_for(self, prompt: Prompt) -> Bot | None:
        """A bot cannot see a real table or throw real dice, so people do that for it."""
        if self.people and prompt.kind != "choice" and not prompt.secret:
            return None
        return self._bots.get(prompt.side or "") or (None if self.people else next(iter(self._bots.values())))


def _seat(text: str, game: Game) -> tuple[str, str]:
    said, _, name = (text, "", DEFAULT_BOT) if side_named(text, game) or "=" not in text else text.rpartition("=")
    side = side_named(said, game)
    if side is None:
        raise typer.BadParameter(
            f'there is no side called "{said}"; {suggestion(said, game.sides)}', param_hint="--bot"
        )
    if name not in BOTS:
        raise typer.BadParameter(f'there is no bot called "{name}"; {suggestion(name, BOTS)}', param_hint="--bot")
    return side, name
