"""The things that a game is played with."""

from rulelang.table.shapes import Point, Shape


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


class Spot(Thing):
    """A point, an area or a path. It is a value: in no roster, and equal to any other that is just the same.

    On a real table it has no shape, and its id is the words by which the players know it.
    """

    __slots__ = ("source", "way")

    def __init__(
        self, kind: str, id: str, shape: Shape | None, source: Thing = NOBODY, way: tuple[Point, ...] = ()
    ) -> None:
        super().__init__(kind, id, shape)
        self.source = source  # whose template or arc it is, who is never under it
        self.way = way  # of a path: the points after its start, which is its shape

    def _key(self) -> object:
        return self.kind, self.id, self.shape, self.way

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Spot) and self._key() == other._key()

    def __hash__(self) -> int:
        return hash(self._key())
