"""Players that answer any prompt of any game."""

from collections.abc import Callable, Mapping, Sequence
from random import Random
from typing import Any

from rulelang.engine.prompts.offer_prompts import ActionPrompt
from rulelang.engine.prompts.prompt import Prompt
from rulelang.game import Game, state_of
from rulelang.language.diagnostics import folded, suggestion

Bot = Callable[[Game], Any]
DEFAULT_BOT = "greedy"
LONGEST_LEAD_IN = 5_000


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


def side_named(name: str, sides: Sequence[str]) -> str | None:
    return name if name in sides else next((side for side in sides if folded(side) == folded(name)), None)


def seated(game: Game, names: Mapping[str, str]) -> dict[str, Bot]:
    """Each side's bot, seeded from the game, so that one seed gives one game in every frontend."""
    return {side: bot(name, game.seed + game.sides.index(side)) for side, name in names.items()}


def needs_a_person(prompt: Prompt) -> bool:
    """A bot cannot see a real table or throw real dice, so people do that for it."""
    return prompt.kind != "choice" and not prompt.secret


def lead_in(game: Game, only_set_up: bool = False) -> int | None:
    """Answers at random until a model is to act or the game is over. Gives how many answers, or None if too many.

    The set-up ends where the first round begins.
    """
    player = bot("random", game.seed)
    for answers in range(LONGEST_LEAD_IN):
        if isinstance(game.prompt, ActionPrompt) or game.prompt.kind == "over":
            return answers
        if only_set_up and state_of(game).round > 0:
            return answers
        game.answer(player(game))
    return None
