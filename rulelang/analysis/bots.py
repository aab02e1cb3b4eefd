"""Players that answer any prompt of any game."""

from collections.abc import Callable
from random import Random
from typing import Any

from rulelang.game import Game
from rulelang.language.diagnostics import suggestion

Bot = Callable[[Game], Any]


def _random_bot(random: Random) -> Bot:
    return lambda game: game.prompt.at_random(random)


def _greedy_bot(random: Random) -> Bot:
    from rulelang.analysis.greedy import Greedy  # it brings the odds with it

    return Greedy(random)


BOTS: dict[str, Callable[[Random], Bot]] = {"random": _random_bot, "greedy": _greedy_bot}


def bot(name: str, seed: int | None = None) -> Bot:
    """A function that gives an answer to a game's prompt."""
    if name not in BOTS:
        raise ValueError(f'there is no bot called "{name}"; {suggestion(name, BOTS)}')
    return BOTS[name](Random(seed))
