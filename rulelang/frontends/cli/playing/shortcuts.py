"""On a real table, the ways to pick an option together with the choices and the move that would follow it."""

from collections.abc import Iterator
from typing import NamedTuple

from rulelang.engine.prompts.offer_prompts import Offers, ParameterPrompt
from rulelang.engine.prompts.prompt import DECLINED, IllegalAnswer, Option, Prompt
from rulelang.game import Game, state_of
from rulelang.language.diagnostics import RulesError

MOST = 26  # for one option, as each has a letter


class Shortcut(NamedTuple):
    answer: dict[str, str]  # for `Game.answer`
    prompts: tuple[Prompt, ...]  # those that it saves
    options: tuple[Option, ...]  # what it picks at each


def shortcuts(game: Game, option: Option) -> list[Shortcut]:
    """None at all if there would be too many to list."""
    if not (state_of(game).code.asks and isinstance(game.prompt, Offers)) or option.value is DECLINED:
        return []
    found = []
    for shortcut in _going_on(game, Shortcut({game.prompt.name: option.id}, (), ())):
        found.append(shortcut)
        if len(found) > MOST:
            return []
    return [shortcut for shortcut in found if shortcut.options]


def _going_on(game: Game, so_far: Shortcut) -> Iterator[Shortcut]:
    prompt = _next_of_the_same(game, so_far)
    if prompt is None:
        yield so_far
        return
    for option in prompt.options:
        longer = Shortcut(
            {**so_far.answer, prompt.name: option.id}, (*so_far.prompts, prompt), (*so_far.options, option)
        )
        yield from [longer] if prompt.name == "move" else _going_on(game, longer)


def _next_of_the_same(game: Game, so_far: Shortcut) -> Prompt | None:
    """The next prompt, if it is the same side's and nothing has happened that could change their mind."""
    trial = game.copy()
    try:
        events = trial.answer(so_far.answer)
    except (IllegalAnswer, RulesError):
        return None
    prompt, kinds = trial.prompt, [event.kind for event in events]
    if prompt.side != game.prompt.side or prompt.secret > game.prompt.secret or prompt.name in so_far.answer:
        return None
    if isinstance(prompt, ParameterPrompt):
        return None if kinds else prompt
    return prompt if prompt.name == "move" and kinds in (["action"], ["option"]) else None
