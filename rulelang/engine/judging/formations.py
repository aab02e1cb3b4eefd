"""Placing a whole unit, and what that shares with moving one. Models go in turn, and `must` lines judge the result.

The `must` lines are about the whole unit, so they cannot be put to one model at a time. To find a place worth going
to, the search supposes that the models which have yet to go are all heaped on one spot. A heap is always in coherency,
so what is left to fail is the spot itself: too near an enemy, or outside a zone. Each model then takes a place that
keeps the lines true. If no heap can meet the lines, a unit that moves can still keep its shape.
"""

import math
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, cached_property
from itertools import chain, islice
from typing import NamedTuple, cast

from rulelang.engine.judging.endings import Ending
from rulelang.engine.judging.explain import Explainer
from rulelang.engine.program.offer import Clause
from rulelang.engine.program.state import State
from rulelang.engine.world.world import Locals
from rulelang.language.source import Span
from rulelang.table import shapes
from rulelang.table.measured import MeasuredTable
from rulelang.table.rings import Ring, ring_curves
from rulelang.table.shapes import Base, Obstruction, Point
from rulelang.table.spots import spots
from rulelang.table.things import Thing

_GAP = 0.1  # between the bases of a unit that is packed together
_APART = 3.0  # between the formations that are suggested for a placement
_MOST_ANCHORS = 300
_ANCHORS_FOR_VARIETY = 40  # past these, one formation is enough


class Blocked(NamedTuple):
    model: Thing
    obstruction: Obstruction
    allowance: float
    table: MeasuredTable


class Together:
    def __init__(self, state: State, names: Locals, models: Sequence[Thing], must: tuple[Clause, ...]) -> None:
        self.table, self.models, self.must = cast(MeasuredTable, state.table), models, must
        self._supposed, self._names = state.copy(len(state.frames)), dict(names)
        self._tests = [state.code.function(clause.test) for clause in must]

    def holds(self, table: MeasuredTable) -> bool:
        """The line that failed last is tried first, as it is the likeliest to fail again."""
        self._supposed.table = table
        for index, test in enumerate(self._tests):
            if not test(self._supposed, self._names):
                self._tests.insert(0, self._tests.pop(index))
                return False
        return True

    def broken(self, table: MeasuredTable) -> list[tuple[Span, str]]:
        self._supposed.table = table
        explainer = Explainer(self._supposed, self._names)
        return [(clause.span, explainer.why(clause.test)) for clause in self.must if not explainer.value(clause.test)]

    def _with(self, table: MeasuredTable, model: Thing, point: Point) -> MeasuredTable:
        return table.placing(model, self._supposed.roster[model].base_at(point))

    def _with_all(self, places: Mapping[Thing, Point]) -> MeasuredTable:
        roster = self._supposed.roster
        return self.table.placing_bases({model: roster[model].base_at(point) for model, point in places.items()})

    def _suits(self, table: MeasuredTable, heap: Sequence[Thing], point: Point) -> bool:
        """Whether the `must` lines would hold with these models all on the first one's base, at that point."""
        return self.holds(heaped(table, heap, self._supposed.roster[heap[0]].base_at(point)))

    @cached_property
    def _rings(self) -> list[Ring]:
        """Those round things outside the unit, at which the `must` lines may change their answer."""
        self._supposed.table, model = self.table, self.models[0]
        base, own = self._supposed.roster[model].base_at((0, 0, 0)), set(map(self.table.shape, self.models))
        rings = Ending(self._supposed, self._names, model, self.must).rings(base)
        return [ring for ring in rings if ring.shape not in own]

    def _places_round(self, anchor: Point, count: int) -> Iterator[Point]:
        """The anchor, and then the nearest cells of a honeycomb that the largest base fits."""
        (x, y, z), step = anchor, 2 * max(self._supposed.roster[model].radius for model in self.models) + _GAP
        yield anchor
        yield from ((round(x + east * step, 2), round(y + north * step, 2), z) for east, north in _honeycomb(count)[1:])


def anywhere(point: Point) -> bool:
    return True


def heaped(table: MeasuredTable, models: Sequence[Thing], base: Base) -> MeasuredTable:
    return table.placing_bases(dict.fromkeys(models, base))


@cache
def _honeycomb(count: int) -> list[tuple[float, float]]:
    """Cells round the origin, the nearest first: room for so many bases, even if most of it is taken."""
    reach = range(-(side := math.isqrt(count) + 2), side + 1)
    cells = [(column + row % 2 / 2, row * math.sqrt(3) / 2) for row in reach for column in reach]
    return sorted(cells, key=lambda cell: round(math.hypot(*cell), 6))[: 4 * count + 15]


class Deploying(Together):
    """One `place` line, for a unit on a table with coordinates."""

    def __init__(self, state: State, names: Locals, unit: Thing, must: tuple[Clause, ...]) -> None:
        super().__init__(state, names, state.things("model", unit), must)
        self.unit = unit
        for model in self.models:
            self.table = self.table.without(model)

    def setting_down(self, places: Mapping[Thing, Point]) -> MeasuredTable | Blocked:
        table = self.table
        for model, point in places.items():
            if obstruction := table.misfit(model, self._supposed.roster[model].base_at(point)):
                return Blocked(model, obstruction, 0, table)
            table = self._with(table, model, point)
        return table

    def packed_round(self, anchor: Point) -> dict[Thing, Point] | None:
        """Each model takes the nearest free place of a honeycomb, within the `must` lines if they can be met."""
        return self._legal_round(anchor, careful=True) or self._packed(anchor, careful=False)

    def formations(self) -> Iterator[dict[Thing, Point]]:
        """Legal ones, well apart from each other. Only the first is worth squeezing in with care."""
        used: list[Point] = []
        for tried, anchor in enumerate(islice(self._anchors(), _MOST_ANCHORS) if self.models else ()):
            if used and tried > _ANCHORS_FOR_VARIETY:
                return
            is_apart = all(math.dist(anchor, other) >= _APART for other in used)
            if is_apart and (places := self._legal_round(anchor, careful=not used)):
                used.append(anchor)
                yield places

    def _legal_round(self, anchor: Point, careful: bool) -> dict[Thing, Point] | None:
        if not self._suits(self.table, self.models, anchor):
            return None
        packings = (self._packed(anchor, care) for care in ((False, True) if careful else (False,)))
        return next((places for places in packings if places and self.holds(self._with_all(places))), None)

    def _packed(self, anchor: Point, careful: bool) -> dict[Thing, Point] | None:
        """The cells are too far apart for two of the unit's bases to meet. Care costs a test of the lines for each."""
        roster, ground, places = self._supposed.roster, self.table.ground_for(self.models[0]), dict[Thing, Point]()
        cells, table = self._places_round(anchor, len(self.models)), self.table
        for count, model in enumerate(self.models):
            free = (point for point in cells if not shapes.misfit(roster[model].base_at(point), ground))
            if careful:
                free = (point for point in free if self._suits(table, self.models[count:], point))  # noqa: B023
            if (place := next(free, None)) is None:
                return None
            table, places[model] = self._with(table, model, place) if careful else table, place
        return places

    def _anchors(self) -> Iterator[Point]:
        """Spots for the first model: close to whatever the `must` lines measure from, and then anywhere."""
        first, sheet = self.models[0], self._supposed.roster[self.models[0]]
        rings, ground = self._rings, self.table.ground_for(first)
        inner = [ring._replace(distance=ring.distance / 4) for ring in rings if isinstance(ring.shape, Base)]
        close = ((x, y, 0.0) for curve in ring_curves(inner, sheet.radius, 0) for x, y in curve.samples(2.0))
        further = spots(sheet.base_at, ground, rings, anywhere, thorough=False)
        return chain(islice(close, _MOST_ANCHORS // 3), further)
