"""A table with coordinates, which works out every answer itself."""

import copy
import math
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple, Self, cast

from rulelang.table import areas, plane, shapes, sight
from rulelang.table.crossings import crossing
from rulelang.table.shapes import TOLERANCE, Base, Ground, Obstruction, Piece, Point, Shape
from rulelang.table.table import Relation, Table
from rulelang.table.things import Spot, Thing

_TO_A_PIECE = {"inside": shapes.inside, "wholly inside": shapes.wholly_inside, "under": shapes.under}
_NO_BASE = Base((0, 0, math.nan), 0, 0)  # it is level with nothing
_FLAT = ("marker", "point")


class _Terrain(NamedTuple):
    """Tables share this while only models and markers move."""

    things: dict[Piece, Thing]
    pieces: tuple[Piece, ...]
    screens: tuple[Piece, ...]

    @classmethod
    def of(cls, placed: Mapping[Thing, Shape | None]) -> Self:
        things = {shape: thing for thing, shape in placed.items() if isinstance(shape, Piece)}
        return cls(things, tuple(things), tuple(piece for piece in things if not piece.transparent))


def _is_within(own: Shape, limit: float, other: Shape) -> bool:
    """Most things are far apart, and their boxes show it."""
    return plane.boxes_meet(shapes.bounds(other), shapes.bounds(own, limit)) and shapes.distance(own, other) <= limit


class MeasuredTable(Table):
    def __init__(
        self, size: tuple[float, float], placed: Mapping[Thing, Shape | None], terrain: _Terrain | None = None
    ) -> None:
        self.size, self.placed, self.terrain = size, placed, terrain or _Terrain.of(placed)
        self._last_ground: tuple[Thing, Ground] | None = None  # one move asks for it several times

    def _holding(self, placed: Mapping[Thing, Shape | None], changed: Thing) -> Self:
        return type(self)(self.size, placed, None if changed.kind == "terrain" else self.terrain)

    def without(self, thing: Thing, falls: bool = False) -> Self:
        """Whatever stood on a piece drops to the floor beneath, if it fits there."""
        table, piece = super().without(thing, falls), self.placed.get(thing)
        for other, base in table.placed.items() if isinstance(piece, Piece) and piece.height > TOLERANCE else ():
            if isinstance(base, Base) and base.at[2] > TOLERANCE and not shapes.support(base.at, table.terrain.pieces):
                dropped = base._replace(at=table.floor_under(base.at))
                table = table if shapes.misfit(dropped, table.ground_for(other)) else table.placing(other, dropped)
        return table

    def floor_under(self, point: Point) -> Point:
        x, y, z = point
        tops = (top.height for top in self.terrain.pieces if top.height <= z + TOLERANCE and shapes.holds(top, x, y))
        return x, y, max(tops, default=0.0)

    def placing_bases(self, bases: Mapping[Thing, Base]) -> Self:
        """Several at once, for the cost of one."""
        table = type(self)(self.size, {**self.placed, **bases}, self.terrain)
        is_back = not self.fallen.keys().isdisjoint(bases)
        table.fallen = (
            {thing: at for thing, at in self.fallen.items() if thing not in bases} if is_back else self.fallen
        )
        return table

    def shape(self, thing: Thing) -> Shape | None:
        return self.placed.get(thing) or self.fallen.get(thing) or thing.shape

    def whereabouts(self, thing: Thing) -> Shape | None:
        return self.shape(thing)

    def watched(self) -> None:
        """Says that anything on it may be measured on a copy, for a subclass that keeps track."""

    def seen_with(self, heights: Mapping[Thing, float], ignored: Sequence[Thing]) -> Self:
        changed = {
            thing: base._replace(height=height)
            for thing, height in heights.items()
            if isinstance(base := self.placed.get(thing), Base) and base.height != height
        }
        if not (changed or ignored):
            return self
        table, placed = copy.copy(self), {**self.placed, **changed}
        left_out = {placed.get(thing) for thing in ignored}
        screens = tuple(piece for piece in self.terrain.screens if piece not in left_out)
        table.placed, table.terrain, table._last_ground = placed, self.terrain._replace(screens=screens), None
        return table

    def thing_with(self, shape: Shape | None) -> Thing | None:
        if isinstance(shape, Piece):
            return self.terrain.things.get(shape)
        return next((thing for thing, other in self.placed.items() if other == shape and thing.kind == "model"), None)

    def ground_for(self, thing: Thing) -> Ground:
        """Markers lie flat: they obstruct nothing, and no base is in their way."""
        if (last := self._last_ground) and last[0] is thing:
            return last[1]
        models = () if thing.kind in _FLAT else self.placed.items()
        bases = [shape for other, shape in models if other.kind == "model" and other is not thing]
        ground = Ground(*self.size, self.terrain.pieces, cast("tuple[Base, ...]", tuple(bases)))
        self._last_ground = thing, ground
        return ground

    def misfit(self, thing: Thing, shape: Shape) -> Obstruction | None:
        """Why a thing cannot be set down so. A marker lies flat, so only its centre need be clear."""
        if thing.kind in _FLAT and isinstance(shape, Base):
            shape = shape._replace(radius=0)
        return shapes.misfit(shape, self.ground_for(thing))

    def resting_point(self, x: float, y: float, near: float = 0) -> Point:
        """On top of what is solid there. Where floors give a choice, on the one that is nearest to an elevation."""
        solid = [piece for piece in self.terrain.pieces if not piece.passable and shapes.holds(piece, x, y)]
        levels = [0.0, *(piece.height for piece in solid)]
        clear = [z for z in levels if not any(piece.bottom <= z + TOLERANCE and z < piece.height for piece in solid)]
        return x, y, min(clear, key=lambda z: (abs(z - near), z))

    def _pairs(self, thing: Thing, others: Sequence[Thing]) -> Iterator[tuple[Shape, Shape]]:
        if own := self.shape(thing):
            for other in others:
                if shape := self.shape(other):
                    yield own, shape

    def within(self, thing: Thing, limit: float, others: Sequence[Thing]) -> bool:
        """The commonest question, so two bases on one level are measured in place."""
        placed, limit = self.placed, limit + TOLERANCE
        if (own := placed.get(thing) or self.shape(thing)) is None or limit < 0:
            return False
        (x, y, z), radius, _ = own if isinstance(own, Base) else _NO_BASE
        for other in others:
            shape = placed.get(other) or self.shape(other)
            if isinstance(shape, Base) and shape[0][2] == z:
                if math.hypot(x - shape[0][0], y - shape[0][1]) - (radius + shape[1]) <= limit:
                    return True
            elif shape and _is_within(own, limit, shape):
                return True
        return False

    def any_within(self, things: Sequence[Thing], limit: float, others: Sequence[Thing]) -> bool:
        """The models of a unit stand together, so one box round them all rules out most of the others."""
        bases = [base for base in map(self.placed.get, things) if isinstance(base, Base)]
        if len(things) < 2 or len(bases) < len(things):
            return super().any_within(things, limit, others)
        places, radii, _ = zip(*bases, strict=True)
        (xs, ys, _), reach = zip(*places, strict=True), max(radii) + limit + TOLERANCE
        near = self._meeting((min(xs) - reach, min(ys) - reach, max(xs) + reach, max(ys) + reach), others)
        return bool(near) and super().any_within(things, limit, near)

    def all_within(self, things: Sequence[Thing], limit: float, other: Thing) -> bool:
        """Coherency asks this at each spot. A subclass may listen to `within`, so it gets no short cut."""
        placed = self.placed
        if type(self) is not MeasuredTable or not isinstance(own := placed.get(other), Base):
            return super().all_within(things, limit, other)
        (x, y, z), radius, _ = own
        for thing in things:
            shape, gap = placed.get(thing), math.inf
            if isinstance(shape, Base) and shape[0][2] == z:
                gap = math.hypot(x - shape[0][0], y - shape[0][1]) - radius - shape[1]
            if (gap >= limit or limit < 0) and not self.within(thing, limit, (other,)):
                return False
        return True

    def _meeting(self, box: plane.Box, things: Sequence[Thing]) -> list[Thing]:
        """Without the bases that lie clear of the box."""
        (left, near, right, far), placed, found = box, self.placed, []
        for thing in things:
            if isinstance(shape := placed.get(thing), Base):
                (x, y, _), radius, _ = shape
                if x + radius < left or x - radius > right or y + radius < near or y - radius > far:
                    continue
            found.append(thing)
        return found

    def wholly_within(self, thing: Thing, limit: float, others: Sequence[Thing]) -> bool:
        return any(shapes.wholly_within(own, limit, other) for own, other in self._pairs(thing, others))

    def distance(self, thing: Thing, others: Sequence[Thing]) -> float:
        return min((shapes.distance(*pair) for pair in self._pairs(thing, others)), default=math.inf)

    def relates(self, thing: Thing, relation: Relation, others: Sequence[Thing]) -> bool:
        if own := self.shape(thing):
            for other in others:
                if (shape := self.shape(other)) and self._relates(own, relation, shape):  # noqa: SIM102
                    if type(other) is not Spot or other.source is not thing:
                        return True
            if relation == "wholly inside" and len(others) > 1 and isinstance(own, Base):
                pieces = (self.shape(other) for other in others if other.kind == "terrain")
                return shapes.covered_between(own, (piece for piece in pieces if isinstance(piece, Piece)))
        return False

    def _relates(self, own: Shape, relation: Relation, other: Shape) -> bool:
        if relation == "visible":
            seen = areas.on_the_ground(own) if own.height == math.inf and isinstance(own, Piece) else own
            return isinstance(other, Base) and sight.visible(other, seen, self.terrain.screens)
        if not isinstance(other, Piece):
            return False
        if relation == "standing on":
            return isinstance(own, Base) and shapes.stands_on(own, other)
        return _TO_A_PIECE[relation](own, other)

    def elevation(self, thing: Thing) -> float:
        shape = self.shape(thing)
        if isinstance(shape, Piece):
            return shape.bottom or 0
        return shape.at[2] if shape else 0

    def crossings(self, target: Thing, obstacles: Sequence[Thing], viewers: Sequence[Thing]) -> tuple[Thing, ...]:
        found = []
        for seen, viewer in self._pairs(target, viewers):
            if not isinstance(seen, Base) or not isinstance(viewer, Base):
                continue
            for obstacle in obstacles:
                shape = self.placed.get(obstacle)
                if shape and shape is not seen and shape is not viewer and (part := crossing(viewer, seen, shape)):
                    found.append(Thing("crossing", f"the crossing of {obstacle.id}", part))
        return tuple(found)
