"""A state in words and numbers, so that those of two compilings of the same rules can be compared."""

from collections.abc import Mapping, Set
from typing import Any

from rulelang.engine.program.state import State
from rulelang.table.shapes import Piece
from rulelang.table.things import Thing


def position_of(state: State) -> object:
    """Equal for two states only if the players would find everything the same, secrets and given names included."""
    name = state.roster.full_name

    def plain(value: Any) -> object:
        if isinstance(value, Thing):
            return value.kind, name(value)
        if isinstance(value, Piece):
            return value.outline, value.height
        if isinstance(value, Mapping):
            return sorted(repr(plain(pair)) for pair in value.items())
        if isinstance(value, Set):
            return sorted(repr(plain(member)) for member in value)
        return [plain(member) for member in value] if isinstance(value, tuple | list) else value

    values = {(field.kind, field.name): column for field, column in state.values.items()}
    sheets = {thing: (sheet.unit, sheet.side, sheet.stats, sheet.traits) for thing, sheet in state.roster.items()}
    # Slots are numbered afresh by each compiling, so only what they hold can be compared.
    frames = [(frame.op.span, sorted(repr(plain(held)) for held in frame.locals.values())) for frame in state.frames]
    table = state.table.placed, state.table.fallen, state.facings, state.trails, state.last_to_fall
    return frames, plain((state.round, state.winners, state.removed, state.done, state.cards, table, values, sheets))
