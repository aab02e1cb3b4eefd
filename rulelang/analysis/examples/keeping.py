"""Writes the play so far as an example, which checks where it has come to."""

from collections.abc import Iterator
from typing import Any

from rulelang.engine.program.state import State
from rulelang.engine.prompts.prompt import IllegalAnswer, Over
from rulelang.engine.world.values import shown
from rulelang.files.edits import REFEREE
from rulelang.files.saves import Answer
from rulelang.game import Game, origin_of, state_of
from rulelang.table.shapes import Base

Data = dict[str, Any]


def steps_of(game: Game) -> list[Any]:
    """Its answers and dice, and then checks of all that they changed. Raises IllegalAnswer."""
    history, state = game.history, state_of(game)
    if any(answer.prompt == REFEREE for answer in history):
        raise IllegalAnswer("an example cannot hold a referee's edit; put that in the scenario, and play again")
    again = Game(state.code, state.setup, origin_of(game)._replace(dice="manual"))
    start, steps = state_of(again), []
    while len(again.history) < len(history):
        answer = history[len(again.history)]
        steps.append(_step(answer))
        again.answer(answer.value)
    return [*steps, *_checks(start, game)]


def _step(answer: Answer) -> Any:
    if answer.prompt == "roll":
        return {"roll": answer.value}
    return answer.value if isinstance(answer.value, str) else {"answer": answer.value}


def _checks(start: State, game: Game) -> Iterator[Data]:
    now, prompt = state_of(game), game.prompt
    changed: dict[str, Data] = {}
    for field, column in now.values.items():
        for thing in dict.fromkeys((*column, *start.values[field])):
            is_told = thing.kind in ("game", "side", "model") and not field.bookkeeping and thing not in now.removed
            if is_told and (thing not in start.roster or start.get(field, thing) != now.get(field, thing)):
                value = now.get(field, thing)
                written = value if type(value) in (bool, int) else shown(value, field.type)
                changed.setdefault("game" if thing.kind == "game" else thing.id, {})[field.name] = written
    moved = {
        thing.id: [round(inches, 3) for inches in base.at]
        for thing, base in now.table.placed.items()
        if isinstance(base, Base) and base != start.table.placed.get(thing)
    }
    removed = sorted(thing.id for thing in now.removed if thing.kind == "model" and thing not in start.removed)
    yield from ({key: found} for key, found in (("state", changed), ("at", moved), ("removed", removed)) if found)
    if isinstance(prompt, Over):
        yield {"winner": prompt.winner or "draw"}
    else:
        yield {"prompt": {"side": prompt.side, "name": prompt.name}}
