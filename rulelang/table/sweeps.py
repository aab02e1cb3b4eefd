"""Where along a path a test first holds, for any test at all.

The test is run with the base at the start of a straight stretch, on a table that works out where each answer that it
gives could change. Up to the first of those places the test would ask the same and hear the same, so it is next run
just past there. Distances, outlines and sight are followed exactly. Where the test looks in some other way, such as
along a cone from the moving base itself, it is run at short steps instead.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from itertools import combinations, pairwise
from typing import NamedTuple

from rulelang.table import plane, shadows, shapes
from rulelang.table.measured import MeasuredTable
from rulelang.table.routes import flat_length, same_level
from rulelang.table.shapes import TOLERANCE, Base, Piece, Point, Shape
from rulelang.table.table import Relation, Table
from rulelang.table.things import Thing

STEP = 0.05
_JUST_PAST = TOLERANCE / 10

Test = Callable[[MeasuredTable], bool]


class Stroke(NamedTuple):
    """A straight and level stretch of a path."""

    start: Point
    ux: float
    uy: float
    length: float

    def at(self, along: float) -> Point:
        return self.start[0] + self.ux * along, self.start[1] + self.uy * along, self.start[2]

    @property
    def line(self) -> shadows.Line:
        return self.start[0], self.start[1], self.ux, self.uy


def strokes_between(a: Point, b: Point) -> list[Stroke]:
    """A base travels at the higher of the two elevations, so it climbs first and drops last."""
    ux, uy, length = plane.direction(a[0], a[1], b[0], b[1])
    level = Stroke((a[0], a[1], max(a[2], b[2])), ux, uy, length)
    return [level] if same_level(a[2], b[2]) else [Stroke(a, ux, uy, 0), level, Stroke(b, ux, uy, 0)]


def strokes_of(points: Sequence[Point]) -> list[Stroke]:
    return [stroke for a, b in list(pairwise(points)) or [(points[0], points[0])] for stroke in strokes_between(a, b)]


def length_of(points: Sequence[Point]) -> float:
    """Seen from above."""
    return math.fsum(flat_length(a, b) for a, b in pairwise(points))


class _Foreseeing(MeasuredTable):
    """Answers truly, and notes how far along the stroke each answer about the moving thing could change."""

    def __init__(self, table: MeasuredTable, thing: Thing, base: Base, stroke: Stroke) -> None:
        super().__init__(table.size, {**table.placed, thing: base}, table.terrain)
        table.watched()
        self.fallen, self._thing, self._stroke = table.fallen, thing, stroke
        self.changes: set[float] = set()
        self.doubts: set[str] = set()  # "sight" if that was asked, "steps" if something cannot be foreseen

    def _others(self, thing: Thing, others: Sequence[Thing]) -> list[Shape]:
        """The far ends of a question, if the moving thing is at one end."""
        ends = others if thing == self._thing else (thing,) if self._thing in others else ()
        return [shape for end in ends if end != self._thing and (shape := self.shape(end))]

    def _note(self, spans: Sequence[plane.Span]) -> None:
        self.changes.update(end for span in spans for end in span)

    @property
    def _base(self) -> Base:
        base = self.placed[self._thing]
        assert isinstance(base, Base)
        return base

    def within(self, thing: Thing, limit: float, others: Sequence[Thing]) -> bool:
        for shape in self._others(thing, others) if limit < math.inf else ():
            flat = (limit + TOLERANCE) ** 2 - shapes.vertical_gap(self._stroke.start[2], shape) ** 2
            if flat >= 0:
                self._note(shapes.spans(shape, *self._stroke.line, self._base.radius + math.sqrt(flat)))
        return super().within(thing, limit, others)

    def wholly_within(self, thing: Thing, limit: float, others: Sequence[Thing]) -> bool:
        for shape in self._others(thing, others) if limit < math.inf else ():
            if thing != self._thing or not (isinstance(shape, Base) or shape.is_convex):
                self.doubts.add("steps")
            flat = (limit + TOLERANCE) ** 2 - shapes.vertical_gap(self._stroke.start[2], shape) ** 2
            margin = math.sqrt(max(flat, 0)) - self._base.radius
            if margin < 0:
                self.doubts.add("steps")
            self._note(shapes.spans(shape, *self._stroke.line, max(margin, 0)))
        return super().wholly_within(thing, limit, others)

    def any_within(self, things: Sequence[Thing], limit: float, others: Sequence[Thing]) -> bool:
        return Table.any_within(self, things, limit, others)

    def distance(self, thing: Thing, others: Sequence[Thing]) -> float:
        x, y, ux, uy = self._stroke.line
        for shape in self._others(thing, others):
            self.doubts.add("steps")
            corners = shape.outline if isinstance(shape, Piece) else (shape.at[:2],)
            self.changes.update((px - x) * ux + (py - y) * uy for px, py in corners)
            self._note(shapes.spans(shape, x, y, ux, uy, 0))
        return super().distance(thing, others)

    def relates(self, thing: Thing, relation: Relation, others: Sequence[Thing]) -> bool:
        base, stroke, ends = self._base, self._stroke, self._others(thing, others)
        boxes = [shape.box for shape in ends if isinstance(shape, Piece)] if relation == "wholly inside" else ()
        if any(plane.boxes_meet(*pair) for pair in combinations(boxes, 2)):
            self.doubts.add("steps")  # where two outlines cross, there is a corner that neither has
        for shape in ends:
            if relation != "visible":
                edges = shape.edges if isinstance(shape, Piece) else ()
                for margin in (TOLERANCE, base.radius - TOLERANCE):
                    self._note(plane.band_spans(edges, *stroke.line, margin))
            elif isinstance(shape, Base):
                self.doubts.add("sight")
                changes = shadows.of_being_seen if thing == self._thing else shadows.of_seeing
                self.changes.update(changes(base, stroke.line, stroke.length, shape, self.terrain.screens))
            else:
                self.doubts.add("steps")
        return super().relates(thing, relation, others)

    def crossings(self, target: Thing, obstacles: Sequence[Thing], viewers: Sequence[Thing]) -> tuple[Thing, ...]:
        if self._thing in (target, *obstacles, *viewers):
            self.doubts.add("steps")
        return super().crossings(target, obstacles, viewers)

    def whereabouts(self, thing: Thing) -> Shape | None:
        if thing == self._thing:
            self.doubts.add("steps")
        return super().whereabouts(thing)


class Sweep(NamedTuple):
    """One thing, carried along one stroke."""

    table: MeasuredTable
    thing: Thing
    base: Base
    stroke: Stroke

    def at(self, along: float) -> _Foreseeing:
        return _Foreseeing(self.table, self.thing, self.base._replace(at=self.stroke.at(along)), self.stroke)

    def first(self, test: Test) -> float | None:
        """How far along the test first holds."""
        failed = 0.0
        for along, holds in self._tried(test):
            if holds:
                return self._earliest(test, failed, along)
            failed = along
        return None

    def _tried(self, test: Test) -> Iterator[tuple[float, bool]]:
        along, length = 0.0, self.stroke.length
        while True:
            table = self.at(along)
            yield along, test(table)
            if along >= length:
                return
            change = min((change for change in table.changes if change > along), default=length)
            onward = min(change + _JUST_PAST, along + STEP if "steps" in table.doubts else length, length)
            if "sight" in table.doubts and onward - along > 4 * _JUST_PAST:  # a sliver just past a corner may not show
                yield (along + onward) / 2, test(self.at((along + onward) / 2))
            along = onward

    def _earliest(self, test: Test, fails: float, holds: float) -> float:
        if holds - fails <= 2 * _JUST_PAST or not test(self.at(holds - 2 * _JUST_PAST)):
            return holds
        while holds - fails > _JUST_PAST:
            middle = (fails + holds) / 2
            fails, holds = (fails, middle) if test(self.at(middle)) else (middle, holds)
        return holds

    def amounts(self, amount: Callable[[MeasuredTable], float]) -> list[float]:
        """Its values at the ends, and wherever a distance that it asks for could be least."""
        first = amount(table := self.at(0))
        turns = [change for change in table.changes if 0 < change < self.stroke.length]
        return [first, *(amount(self.at(along)) for along in (*turns, self.stroke.length))]
