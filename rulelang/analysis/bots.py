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
MOST_EFFORT = 10
LONGEST_LEAD_IN = 5_000


def _random_bot(random: Random) -> Bot:
    return lambda game: game.prompt.at_random(random)


def _greedy_bot(random: Random) -> Bot:
    from rulelang.analysis.greedy import Greedy  # it brings the odds with it

    return Greedy(random)


def _planner_bot(random: Random, effort: int = 1) -> Bot:
    from rulelang.analysis.planner import Planner

    return Planner(random, effort)


BOTS: dict[str, Callable[[Random], Bot]] = {"random": _random_bot, "greedy": _greedy_bot, "planner": _planner_bot}
_EFFORTS = {f"planner:{effort}": effort for effort in range(1, MOST_EFFORT + 1)}
NAMES = (*BOTS, *_EFFORTS)


def fault_in_name(name: str) -> str | None:
    """Why there is no such bot, or None if there is."""
    if name in BOTS or name in _EFFORTS:
        return None
    has_an_effort = str(name).startswith("planner:")
    hint = f"the planner's effort is from 1 to {MOST_EFFORT}" if has_an_effort else suggestion(name, BOTS)
    return f'there is no bot called "{name}"; {hint}'


def bot(name: str, seed: int | None = None) -> Bot:
    """A function that gives an answer to a game's prompt. "planner:3" is the planner with more effort."""
    if fault := fault_in_name(name):
        raise ValueError(fault)
    return BOTS[name](Random(seed)) if name in BOTS else _planner_bot(Random(seed), _EFFORTS[name])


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
