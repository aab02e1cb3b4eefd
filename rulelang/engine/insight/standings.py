"""How a game stands, as plain data and as far as a side may know it."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from rulelang.engine.insight.health import health
from rulelang.engine.insight.secrets import with_secrets_of
from rulelang.engine.insight.victory import lead, tallies
from rulelang.engine.program.state import State
from rulelang.engine.world.values import as_data
from rulelang.language.diagnostics import suggestion
from rulelang.table.table import Unknown
from rulelang.table.things import NOBODY, Thing


def side_called(state: State, id: str | None) -> Thing:
    return next((side for side in state.sides if side.id == id), NOBODY)


@contextmanager
def _as_known_to(state: State, side: str | None) -> Iterator[State]:
    """Other sides' secrets count as their first values until the game is over."""
    try:
        yield state if state.winners is not None else with_secrets_of(state, side_called(state, side), None)
    except Unknown:
        raise ValueError("this hangs on where things stand, and the table has no coordinates") from None


def scores(state: State, side: str | None) -> list[dict[str, Any]]:
    with _as_known_to(state, side) as known:
        return [
            {
                "name": tally.amount.span.text,
                "best": "highest" if tally.sign > 0 else "lowest",
                "sides": {one.id: as_data(amount) for one, amount in tally.by_side(known).items()},
            }
            for tally in tallies(state.code)
        ]


def margin(state: State, side: str) -> float | None:
    with _as_known_to(state, side) as known:
        return next((lead(tally, known, side_called(state, side)) for tally in tallies(state.code)), None)


def health_of(state: State, id: str, side: str | None) -> float:
    models = {model.id: model for model in state.roster.every("model")}
    if id not in models:
        raise ValueError(f'there is no model called "{id}"; {suggestion(str(id), models)}')
    with _as_known_to(state, side) as known:
        return health(known, models[id])
