"""A table with coordinates, which works out every answer itself."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Self

from rulelang.language.rulebook import TRANSPARENT
from rulelang.table import shapes, sight
from rulelang.table.shapes import TOLERANCE, Base, Ground, Piece, Shape
from rulelang.table.table import Relation, Table
from rulelang.table.things import Thing

_TO_A_PIECE: dict[str, Callable[[Base, Piece], bool]] = {"standing on": shapes.stands_on, "under": shapes.under}
_ANY_SHAPE_TO_A_PIECE = {"inside": shapes.inside, "wholly inside": shapes.wholly_inside}


class MeasuredTable(Table):
    def __init__(self, size: tuple[float, float], placed: Mapping[Thing, Shape | None]) -> None:
        self.size, self.placed = size, placed

    def _holding(self, placed: Mapping[Thing, Shape | None]) -> Self:
        return type(self)(self.size, placed)

    @cached_property
    def pieces(self) -> tuple[Piece, ...]:
        return tuple(shape for shape in self.placed.values() if isinstance(shape, Piece))

    @cached_property
    def _screens(self) -> tuple[Piece, ...]:
        return tuple(s for thing, s in self.placed.items() if isinstance(s, Piece) and TRANSPARENT not in thing.traits)

    def shape(self, thing: Thing) -> Shape | None:
        return self.placed.get(thing) or self.fallen.get(thing) or thing.shape

    def thing_with(self, shape: Shape | None) -> Thing | None:
        return next((thing for thing, other in self.placed.items() if other == shape and thing.kind != "marker"), None)

    def ground_for(self, thing: Thing) -> Ground:
        """Markers lie flat: they obstruct nothing, and no base is in their way."""
        models = () if thing.kind == "marker" else self.placed.items()
        bases = tuple(s for other, s in models if other.kind == "model" and other is not thing and isinstance(s, Base))
        return Ground(*self.size, self.pieces, bases)

    def _pairs(self, thing: Thing, others: Sequence[Thing]) -> Iterator[tuple[Shape, Shape]]:
        if own := self.shape(thing):
            for other in others:
                if shape := self.shape(other):
                    yield own, shape

    def within(self, thing: Thing, limit: float, others: Sequence[Thing]) -> bool:
        own = self.placed.get(thing) or self.shape(thing)
        if own is None:
            return False
        for other in others:
            shape = self.placed.get(other) or self.shape(other)
            if shape is not None and shapes.distance(own, shape) <= limit + TOLERANCE:
                return True
        return False

    def distance(self, thing: Thing, others: Sequence[Thing]) -> float:
        return min((shapes.distance(*pair) for pair in self._pairs(thing, others)), default=math.inf)

    def relates(self, thing: Thing, relation: Relation, others: Sequence[Thing]) -> bool:
        return any(self._relates(own, relation, other) for own, other in self._pairs(thing, others))

    def _relates(self, own: Shape, relation: Relation, other: Shape) -> bool:
        if relation == "visible":
            return isinstance(other, Base) and sight.visible(other, own, self._screens)
        if not isinstance(other, Piece):
            return False
        if relation in _TO_A_PIECE:
            return isinstance(own, Base) and _TO_A_PIECE[relation](own, other)
        return _ANY_SHAPE_TO_A_PIECE[relation](own, other)

    def elevation(self, thing: Thing) -> float:
        shape = self.shape(thing)
        return shape.at[2] if isinstance(shape, Base) else 0

    def crossings(self, target: Thing, obstacles: Sequence[Thing], viewers: Sequence[Thing]) -> tuple[Thing, ...]:
        found = []
        for seen, viewer in self._pairs(target, viewers):
            if not isinstance(seen, Base) or not isinstance(viewer, Base):
                continue
            for obstacle in obstacles:
                shape = self.placed.get(obstacle)
                if (
                    shape
                    and shape is not seen
                    and shape is not viewer
                    and (part := sight.crossing(viewer, seen, shape))
                ):
                    found.append(crossing := Thing("crossing", f"the crossing of {obstacle.id}"))
                    crossing.shape = part
        return tuple(found)
