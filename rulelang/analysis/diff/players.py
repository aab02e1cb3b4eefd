"""Who answers while both versions run side by side."""

from collections.abc import Callable, Sequence
from random import Random
from typing import Any

from rulelang.analysis.diff.reach import Influence
from rulelang.analysis.diff.twins import Given, Twins, option_ids
from rulelang.engine.prompts.dice_prompts import Roll
from rulelang.engine.prompts.offer_prompts import END, ActionPrompt
from rulelang.engine.prompts.prompt import DECLINE, Choice, Option, Prompt
from rulelang.engine.prompts.table_prompts import MovePrompt
from rulelang.engine.prompts.unit_prompts import UnitMovePrompt

Player = Callable[[Twins], Any]  # gives None where the two have no answer in common
# What a prompt expects whose answers are too many to list.
ON_THE_TABLE = ("path", "place", "paths", "places", "facing")


def _shared(twins: Twins) -> list[str]:
    old = set(option_ids(twins.before.prompt))
    return [id for id in option_ids(twins.after.prompt) if id in old]


def _any(twins: Twins, random: Random) -> Any:
    if twins.after.prompt.expects == "option":
        return random.choice(_shared(twins) or [None])
    prompt = random.choice(list(twins)).prompt
    return _plain(prompt, prompt.at_random(random))


def _plain(prompt: Prompt, answer: Any) -> Any:
    """An answer as a file holds it. A move keeps its name, such as "toward x", which outlasts changes to the table."""
    if not isinstance(answer, Option):
        return answer
    return prompt.accept(answer).record if prompt.expects in ("place", "places", "facing") else answer.id


def _closing_in(prompt: Prompt) -> str | None:
    if isinstance(prompt, MovePrompt | UnitMovePrompt) and prompt.checked(prompt.candidates[0]):
        return prompt.candidates[0].id
    return None


def eager(random: Random, reach: Influence) -> Player:
    """Likes the actions that the change reaches, and those with an outcome to measure."""

    def player(twins: Twins) -> Any:
        prompt, actions = twins.after.prompt, twins.after.state.code.program.actions
        if isinstance(prompt, ActionPrompt) and (ids := _shared(twins)):
            weights = [1 + 3 * (id in reach.actions) + 4 * (id in actions and bool(actions[id].measures)) for id in ids]
            return random.choices(ids, weights)[0]
        return (random.random() < 0.4 and _closing_in(prompt)) or _any(twins, random)

    return player


def lucky(random: Random, reach: Influence) -> Player:
    """Takes an action whose effects the change reaches, and often rolls every die's highest face."""

    def player(twins: Twins) -> Any:
        prompt = twins.after.prompt
        if isinstance(prompt, ActionPrompt):
            return random.choice([id for id in _shared(twins) if id in reach.effects] or [None])
        if isinstance(prompt, Roll) and random.random() < 0.5:
            return [prompt.die] * prompt.dice
        return _any(twins, random)

    return player


def idle(random: Random) -> Player:
    """Does as little as it may, and so reaches the late rounds."""

    def player(twins: Twins) -> Any:
        prompt = twins.after.prompt
        if isinstance(prompt, Choice) and prompt.kind == "choice" and prompt.expects == "option":
            ids = _shared(twins)
            return next((id for id in (END.id, DECLINE.id) if id in ids), ids[0] if ids else None)
        return _any(twins, random)

    return player


def scripted(script: Sequence[Given]) -> Player:
    """Follows earlier answers as far as they still fit a position that has been changed, and is otherwise idle."""
    left, otherwise = list(script), idle(Random(0))

    def player(twins: Twins) -> Any:
        for index, given in enumerate(left):
            if given.prompt == twins.after.prompt.name:
                refusals = [twin.refusal(given.answer) for twin in twins]
                is_last_try = index == len(left) - 1 and not all(refusals) and twins.after.prompt.expects != "option"
                if not any(refusals) or is_last_try:
                    del left[: index + 1]
                    return given.answer
            if given.prompt == "action" and twins.after.prompt.name != "action":
                break
        return otherwise(twins)

    return player
