"""Moves and placements of a whole unit. Its models go one after another, and the `must` lines judge the result.

The `must` lines are about the whole unit, so they cannot be put to one model at a time. To find a place worth going
to, the search supposes that the models which have yet to go are all heaped on one spot. A heap is always in coherency,
so what is left to fail is the spot itself: too near an enemy, or outside a zone. Each model then takes a place that
keeps the lines true. If no heap can meet the lines, a unit that moves can still keep its shape.
"""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence, Set
from functools import cache, cached_property, partial
from itertools import chain, islice, pairwise
from typing import NamedTuple, cast

from rulelang.engine.judging.explain import Explainer
from rulelang.engine.judging.moving import Ending, Movement, Moving
from rulelang.engine.program.offer import Clause
from rulelang.engine.program.state import State
from rulelang.engine.world.world import Locals
from rulelang.language.source import Span
from rulelang.table import shapes
from rulelang.table.legs import LegKind, Route, flat_length
from rulelang.table.measured import MeasuredTable
from rulelang.table.paths import Wanted
from rulelang.table.rings import Ring, ring_curves
from rulelang.table.shapes import Base, Obstruction, Point, Shape
from rulelang.table.spots import spots
from rulelang.table.suggestions import Guide
from rulelang.table.things import Thing

Plan = tuple[tuple[Thing, Route], ...]  # in the order in which the models go
Search = Callable[[Guide], Route | None]
_BACK_STEP = 0.5  # between the stops that are tried along a suggested way
_GAP = 0.1  # between the bases of a unit that is packed together
_APART = 3.0  # between the formations that are suggested for a placement
_MOST_MEETING_POINTS = 3  # tried for each model, in search of the least move
_MOST_ANCHORS = 300
_ANCHORS_FOR_VARIETY = 40  # past these, one formation is enough


class Blocked(NamedTuple):
    model: Thing
    obstruction: Obstruction
    allowance: float
    table: MeasuredTable


class _Together:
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

    def _suits(self, table: MeasuredTable, heap: Sequence[Thing], point: Point) -> bool:
        """Whether the `must` lines would hold with these models all on the first one's base, at that point."""
        return self.holds(_heaped(table, heap, self._supposed.roster[heap[0]].base_at(point)))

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


class Marching(_Together):
    """One `move` line, for a unit on a table with coordinates."""

    def __init__(
        self,
        state: State,
        names: Locals,
        unit: Thing,
        member: int,
        movement: Movement,
        must: tuple[Clause, ...],
        by_place: Set[LegKind],
    ) -> None:
        """`movement` is each model's, whom it knows by the slot `member`."""
        super().__init__(state, names, state.standing(unit), must)
        self.unit, self._member, self._movement, self._by_place = unit, member, movement, by_place
        self.starts = {model: cast(Base, state.table.placed[model]).at for model in self.models}

    @cached_property
    def allowances(self) -> dict[Thing, float]:
        """As they are before any model has moved."""
        self._supposed.table, allowance = self.table, self._movement.allowance
        return {m: max(0, self._supposed.value(allowance, {**self._names, self._member: m})) for m in self.models}

    @cached_property
    def centre(self) -> Point:
        x, y, z = (sum(part) / len(self.models) for part in zip(*self.starts.values(), strict=True))
        return x, y, z

    def guide(self, table: MeasuredTable, model: Thing, allowance: float | None = None) -> Guide:
        allowance = self.allowances[model] if allowance is None else allowance
        state = self._supposed.copy(len(self._supposed.frames))
        state.table = table
        moving = Moving(state, {**self._names, self._member: model}, model, self._movement, self._by_place)
        moving.allowance = allowance
        return moving.walker

    def after(self, plan: Plan) -> MeasuredTable:
        table = self.table
        for model, route in plan:
            table = self._with(table, model, route.points[-1]) if route.points else table
        return table

    def following(self, wishes: Mapping[Thing, Callable[[Guide], Route | Obstruction]]) -> Plan | Blocked:
        """A model that is in another's way goes first, whatever the order of the wishes."""
        table, plan, waiting = self.table, list[tuple[Thing, Route]](), list(wishes)
        while waiting:
            blocked: list[Blocked] = []
            for model in waiting:
                route = wishes[model](self.guide(table, model))
                if isinstance(route, Obstruction):
                    blocked.append(Blocked(model, route, self.allowances[model], table))
                elif route.points:
                    table = self._with(table, model, route.points[-1])
                    plan.append((model, route))
            if len(blocked) == len(waiting):
                return blocked[0]
            waiting = [one.model for one in blocked]
        return tuple(plan)

    # ---- Suggestions

    def least(self) -> Plan | None:
        """Staying put, or else gathering at the nearest place that will do."""
        if self.holds(self.table):
            return ()
        return self._first_legal(map(self._gathered, self._meeting_points()))

    def heading(self, degrees: float) -> Plan | None:
        east, north = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
        return self._led_by(self._front_first(east, north)[0], lambda guide: guide.heading(degrees, _anywhere))

    def toward(self, goal: Shape) -> Plan | None:
        """If the others cannot keep up with the nearest model, the unit forms up on the way of the furthest."""
        order = sorted(self.models, key=lambda model: shapes.rough_clearance(goal, *self.starts[model][:2]))
        search = partial(Guide.toward, goal=goal, wanted=_anywhere)
        plan = self._led_by(order[0], search)
        return self._led_by(order[-1], search) if not plan and order[1:] and self.holds(self.table) else plan

    def centred_on(self, point: Point) -> Plan:
        """It may break the `must` lines."""
        return self._shifted(point[0] - self.centre[0], point[1] - self.centre[1])

    def nearest_to(self, point: Point) -> Thing:
        return self._nearest_first(point)[0]

    def _nearest_first(self, point: Point) -> list[Thing]:
        return sorted(self.models, key=lambda model: math.dist(self.starts[model], point))

    def _front_first(self, east: float, north: float) -> list[Thing]:
        return sorted(self.models, key=lambda model: -(self.starts[model][0] * east + self.starts[model][1] * north))

    def _first_legal(self, plans: Iterable[Plan | None]) -> Plan | None:
        return next((plan for plan in plans if plan and self.holds(self.after(plan))), None)

    def _scouting(self, model: Thing, allowance: float) -> tuple[Guide, Wanted]:
        """A guide that the model's own unit does not hinder, and a test of where the unit might end."""
        mates, table = [mate for mate in self.models if mate is not model], self.table
        for mate in mates:
            table = table.without(mate)
        return self.guide(table, model, allowance), cache(partial(self._suits, table, [model, *mates]))

    def _meeting_points(self) -> Iterator[Point]:
        for model in self._nearest_first(self.centre):
            guide, suits = self._scouting(model, self.allowances[model])
            for route in islice(guide.reachable(self._rings, suits), _MOST_MEETING_POINTS):
                yield route.points[-1] if route.points else self.starts[model]

    def _led_by(self, leader: Thing, search: Search) -> Plan | None:
        """The unit goes no faster than its slowest model."""
        guide, suits = self._scouting(leader, min(self.allowances.values()))
        route = search(guide)
        return self._first_legal(self._plans_along([self.starts[leader], *route.points], suits)) if route else None

    def _plans_along(self, way: list[Point], suits: Wanted) -> Iterator[Plan | None]:
        """To the way's end, or else two thirds or one third as far. At each, the unit keeps its shape or closes up."""
        stops = _stops_from_the_end(way)
        third = len(stops) // 3 + 1
        for first in range(0, len(stops), third):
            east, north = stops[first][0] - way[0][0], stops[first][1] - way[0][1]
            if self.holds(self._slid(east, north)):
                yield self._shifted(east, north)
            if anchor := next(filter(suits, stops[first : first + third]), None):
                yield self._gathered(anchor)

    def _slid(self, east: float, north: float) -> MeasuredTable:
        """As if nothing were in the way."""
        table = self.table
        for model, (x, y, z) in self.starts.items():
            table = self._with(table, model, (x + east, y + north, z))
        return table

    def _shifted(self, east: float, north: float) -> Plan:
        """Those in front go first. One that cannot keep its place comes as near to it as it can."""
        table, plan = self.table, list[tuple[Thing, Route]]()
        for model in self._front_first(east, north):
            x, y, z = self.starts[model]
            route = self._near(self.guide(table, model), (x + east, y + north, z), 1, _anywhere)
            if route and route.points:
                table = self._with(table, model, route.points[-1])
                plan.append((model, route))
        return tuple(plan)

    def _gathered(self, anchor: Point) -> Plan | None:
        """The nearest model goes to the anchor, and the others close up on it."""
        table, plan, order = self.table, list[tuple[Thing, Route]](), self._nearest_first(anchor)
        for count, model in enumerate(order):
            if count:
                heaped = _heaped(table, order[count + 1 :], cast(Base, table.placed[order[0]]))
                wanted = partial(self._suits, heaped, [model])
            else:
                wanted = partial(self._suits, table, order)
            if (route := self._near(self.guide(table, model), anchor, len(order), cache(wanted))) is None:
                return None
            if route.points:
                table = self._with(table, model, route.points[-1])
                plan.append((model, route))
        return tuple(plan)

    def _near(self, guide: Guide, place: Point, crowd: int, wanted: Wanted) -> Route | None:
        """Straight to the place or beside it, if it can: a search for a way round takes many times as long."""
        for point in self._places_round(place, crowd):
            if flat_length(guide.base.at, point) <= guide.allowance + shapes.TOLERANCE:
                route = guide.follow([] if point == guide.base.at else [point])
                if isinstance(route, Route) and wanted(point):
                    return route
        return guide.toward(Base(place, 0, 0), wanted)


def _anywhere(point: Point) -> bool:
    return True


def _heaped(table: MeasuredTable, models: Sequence[Thing], base: Base) -> MeasuredTable:
    for model in models:
        table = table.placing(model, base)
    return table


@cache
def _honeycomb(count: int) -> list[tuple[float, float]]:
    """Cells round the origin, the nearest first: room for so many bases, even if most of it is taken."""
    reach = range(-(side := math.isqrt(count) + 2), side + 1)
    cells = [(column + row % 2 / 2, row * math.sqrt(3) / 2) for row in reach for column in reach]
    return sorted(cells, key=lambda cell: round(math.hypot(*cell), 6))[: 4 * count + 15]


def _stops_from_the_end(way: Sequence[Point]) -> list[Point]:
    stops = []
    for (x, y, z), (back_x, back_y, _) in pairwise(reversed(way)):
        steps = math.ceil(math.hypot(back_x - x, back_y - y) / _BACK_STEP)
        stops += [(x + (back_x - x) * step / steps, y + (back_y - y) * step / steps, z) for step in range(steps)]
    return stops


class Deploying(_Together):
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
        return self._legal_round(anchor) or self._packed(anchor, careful=False)

    def formations(self) -> Iterator[dict[Thing, Point]]:
        """Legal ones, well apart from each other."""
        used: list[Point] = []
        for tried, anchor in enumerate(islice(self._anchors(), _MOST_ANCHORS) if self.models else ()):
            if used and tried > _ANCHORS_FOR_VARIETY:
                return
            if all(math.dist(anchor, other) >= _APART for other in used) and (places := self._legal_round(anchor)):
                used.append(anchor)
                yield places

    def _legal_round(self, anchor: Point) -> dict[Thing, Point] | None:
        if not self._suits(self.table, self.models, anchor):
            return None
        return next(filter(self._is_legal, self._packings(anchor)), None)

    def _packings(self, anchor: Point) -> Iterator[dict[Thing, Point]]:
        return filter(None, (self._packed(anchor, careful) for careful in (False, True)))

    def _is_legal(self, places: Mapping[Thing, Point]) -> bool:
        table = self.table
        for model, point in places.items():
            table = self._with(table, model, point)
        return self.holds(table)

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
            table, places[model] = self._with(table, model, place), place
        return places

    def _anchors(self) -> Iterator[Point]:
        """Spots for the first model: close to whatever the `must` lines measure from, and then anywhere."""
        first, sheet = self.models[0], self._supposed.roster[self.models[0]]
        rings, ground = self._rings, self.table.ground_for(first)
        inner = [ring._replace(distance=ring.distance / 4) for ring in rings if isinstance(ring.shape, Base)]
        close = ((x, y, 0.0) for curve in ring_curves(inner, sheet.radius, 0) for x, y in curve.samples(2.0))
        anywhere = spots(sheet.base_at, ground, rings, _anywhere, thorough=False)
        return chain(islice(close, _MOST_ANCHORS // 3), anywhere)
