"""The things that a game is played with."""

from rulelang.table.shapes import Shape


class Thing:
    """A side, unit, model, weapon, terrain piece, marker or card, or the game itself.

    It is only an identity. Its stats, traits, owners and parts are in the roster, which is part of the state.
    """

    __slots__ = ("kind", "id", "shape")

    def __init__(self, kind: str, id: str, shape: Shape | None = None) -> None:
        self.kind, self.id = kind, id
        self.shape = shape  # only for a crossing, which is never put on a table

    def __repr__(self) -> str:
        return self.id


NOBODY = Thing("nobody", "nobody")  # what an empty choice or an unset state holds
