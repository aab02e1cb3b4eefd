"""Moves and placements of a whole unit. Its models go one after another, and the `must` lines judge the result."""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence, Set
from functools import cached_property
from itertools import chain, islice
from typing import NamedTuple, cast

from rulelang.engine.judging.explain import Explainer
from rulelang.engine.judging.moving import Ending, Movement, Moving
from rulelang.engine.program.offer import Clause
from rulelang.engine.program.state import State
from rulelang.engine.world.world import Locals
from rulelang.language.source import Span
from rulelang.table import shapes
from rulelang.table.legs import LegKind, Route
from rulelang.table.measured import MeasuredTable
from rulelang.table.rings import ring_curves
from rulelang.table.shapes import Base, Obstruction, Point, Shape
from rulelang.table.spots import spots
from rulelang.table.suggestions import Guide
from rulelang.table.things import Thing

Plan = tuple[tuple[Thing, Route], ...]  # in the order in which the models go
Search = Callable[[Guide], Route | None]
STAY = Route((), (), 0)
_SHARES = (1, 0.8, 0.6, 0.3)  # of a suggested move, tried in turn until the `must` lines hold
_GAP = 0.1  # between the bases of a unit that is set down together
_MOST_ANCHORS = 300


class Blocked(NamedTuple):
    model: Thing
    obstruction: Obstruction
    allowance: float
    table: MeasuredTable


class _Together:
    def __init__(self, state: State, names: Locals, models: Sequence[Thing], must: tuple[Clause, ...]) -> None:
        self.table, self.models, self.must = cast(MeasuredTable, state.table), models, must
        self._supposed, self._names = state.copy(len(state.frames)), dict(names)

    def holds(self, table: MeasuredTable) -> bool:
        self._supposed.table = table
        return all(self._supposed.value(clause.test, self._names) for clause in self.must)

    def broken(self, table: MeasuredTable) -> list[tuple[Span, str]]:
        self._supposed.table = table
        explainer = Explainer(self._supposed, self._names)
        return [(clause.span, explainer.why(clause.test)) for clause in self.must if not explainer.value(clause.test)]

    def _with(self, table: MeasuredTable, model: Thing, point: Point) -> MeasuredTable:
        return table.placing(model, self._supposed.roster[model].base_at(point))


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
        """Staying put, or else closing up."""
        if self.holds(self.table):
            return ()
        return self._first_legal([self._closing_up(self.nearest_to(self.centre), STAY)])

    def heading(self, degrees: float) -> Plan | None:
        far = (
            self.centre[0] + 1e6 * math.cos(math.radians(degrees)),
            self.centre[1] + 1e6 * math.sin(math.radians(degrees)),
        )
        return self._led_by(self.nearest_to((*far, 0)), lambda guide: guide.heading(degrees, _anywhere))

    def toward(self, goal: Shape) -> Plan | None:
        leader = min(self.models, key=lambda model: shapes.rough_clearance(goal, *self.starts[model][:2]))
        return self._led_by(leader, lambda guide: guide.toward(goal, _anywhere))

    def centred_on(self, point: Point) -> Plan:
        """It may break the `must` lines."""
        return self._shifted(point[0] - self.centre[0], point[1] - self.centre[1], {})

    def nearest_to(self, point: Point) -> Thing:
        return min(self.models, key=lambda model: math.dist(self.starts[model], point))

    def _led_by(self, leader: Thing, search: Search) -> Plan | None:
        return self._first_legal(self._ways_after(leader, search))

    def _ways_after(self, leader: Thing, search: Search) -> Iterator[Plan]:
        """The rest keep formation with the leader, or else close up on it. It goes no faster than the slowest."""
        reach, (x, y, _) = min(self.allowances.values()), self.starts[leader]
        for share in _SHARES:
            route = search(self.guide(self.table, leader, reach * share))
            if route is None or not route.points:
                return
            reach = min(reach, route.cost / share)
            yield self._shifted(route.points[-1][0] - x, route.points[-1][1] - y, {leader: route})
            yield self._closing_up(leader, route)

    def _first_legal(self, plans: Iterable[Plan]) -> Plan | None:
        return next((plan for plan in plans if self.holds(self.after(plan))), None)

    def _shifted(self, east: float, north: float, settled: Mapping[Thing, Route]) -> Plan:
        """Those in front go first. One that cannot keep its place comes as near to it as it can."""
        table, plan = self.after(tuple(settled.items())), list(settled.items())
        for model in sorted(self.models, key=lambda m: -(self.starts[m][0] * east + self.starts[m][1] * north)):
            if model not in settled:
                (x, y, z), guide = self.starts[model], self.guide(table, model)
                route = guide.follow([place := (x + east, y + north, z)])
                found = guide.toward(Base(place, 0, 0), _anywhere) if isinstance(route, Obstruction) else route
                if found and found.points:
                    table = self._with(table, model, found.points[-1])
                    plan.append((model, found))
        return tuple(plan)

    def _closing_up(self, leader: Thing, route: Route) -> Plan:
        plan = [(leader, route)] if route.points else []
        table = self.after(tuple(plan))
        goal = cast(Base, table.placed[leader])
        for model in sorted(set(self.models) - {leader}, key=lambda m: (math.dist(self.starts[m], goal.at), m.id)):
            if (found := self.guide(table, model).toward(goal, _anywhere)) and found.points:
                table = self._with(table, model, found.points[-1])
                plan.append((model, found))
        return tuple(plan)


def _anywhere(point: Point) -> bool:
    return True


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
        """Each model takes the nearest free place of a honeycomb."""
        roster, table, places = self._supposed.roster, self.table, dict[Thing, Point]()
        step = 2 * max(roster[model].radius for model in self.models) + _GAP
        free = ((round(anchor[0] + x * step, 2), round(anchor[1] + y * step, 2), anchor[2]) for x, y in self._honeycomb)
        for model in self.models:
            place = next((point for point in free if not table.misfit(model, roster[model].base_at(point))), None)
            if place is None:
                return None
            table, places[model] = self._with(table, model, place), place
        return places

    def legal_round(self, anchor: Point) -> dict[Thing, Point] | None:
        places = self.packed_round(anchor)
        table = self.setting_down(places) if places else None
        return places if isinstance(table, MeasuredTable) and self.holds(table) else None

    def formations(self) -> Iterator[dict[Thing, Point]]:
        return filter(None, map(self.legal_round, islice(self._anchors(), _MOST_ANCHORS))) if self.models else iter(())

    @cached_property
    def _honeycomb(self) -> list[tuple[float, float]]:
        reach = range(-(side := math.isqrt(len(self.models)) + 2), side + 1)
        cells = [(column + row % 2 / 2, row * math.sqrt(3) / 2) for row in reach for column in reach]
        return sorted(cells, key=lambda cell: round(math.hypot(*cell), 6))

    def _anchors(self) -> Iterator[Point]:
        """Spots for the first model: well inside any range that the `must` lines ask about, and then anywhere."""
        first, sheet = self.models[0], self._supposed.roster[self.models[0]]
        self._supposed.table = self.table
        rings = Ending(self._supposed, self._names, first, self.must).rings(sheet.base_at((0, 0, 0)))
        inner = [ring._replace(distance=ring.distance / 4) for ring in rings if isinstance(ring.shape, Base)]
        close = ((x, y, 0.0) for curve in ring_curves(inner, sheet.radius, 0) for x, y in curve.samples(2.0))
        anywhere = spots(sheet.base_at, self.table.ground_for(first), rings, _anywhere, thorough=False)
        return chain(islice(anywhere, _MOST_ANCHORS // 10), islice(close, _MOST_ANCHORS // 3), anywhere)
