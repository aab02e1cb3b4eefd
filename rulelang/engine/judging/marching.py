"""Moves of a whole unit: checked, and suggested. The comment atop formations.py says how places are found."""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence, Set
from functools import cache, cached_property, partial
from itertools import islice, pairwise
from typing import cast

from rulelang.engine.judging.formations import Blocked, Together, anywhere, heaped
from rulelang.engine.judging.moving import Movement, Moving, setting_out, too_far_by_its_path
from rulelang.engine.program.offer import Clause
from rulelang.engine.program.state import State
from rulelang.engine.world.aspects import Aspect
from rulelang.engine.world.world import Locals
from rulelang.language.source import NOWHERE, Span
from rulelang.table import shapes
from rulelang.table.measured import MeasuredTable
from rulelang.table.paths import Wanted
from rulelang.table.routes import LegKind, Route, flat_length
from rulelang.table.shapes import Base, Obstruction, Point, Shape
from rulelang.table.suggestions import Guide
from rulelang.table.things import Thing

Plan = tuple[tuple[Thing, Route], ...]  # in the order in which the models go
Search = Callable[[Guide], Route | None]
_BACK_STEP = 0.5  # between the stops that are tried along a suggested way
_MOST_MEETING_POINTS = 3  # tried for each model, in search of the least move


class Marching(Together):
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
        models = state.standing(unit)
        super().__init__(setting_out(state, *models), names, models, must)
        self._hangs_on_paths = movement._replace(must=must).hangs_on_the_path()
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

    @cached_property
    def _may_stay(self) -> bool:
        return self.holds(self.table)

    def guide(self, table: MeasuredTable, model: Thing, allowance: float | None = None) -> Guide:
        allowance = self.allowances[model] if allowance is None else allowance
        state = self._supposed.copy(len(self._supposed.frames))
        state.table = table
        moving = Moving(state, {**self._names, self._member: model}, model, self._movement, self._by_place)
        moving.allowance = allowance
        return moving.walker

    def after(self, plan: Plan) -> MeasuredTable:
        return self._with_all({model: route.points[-1] for model, route in plan if route.points})

    def is_legal(self, plan: Plan) -> bool:
        return not self.objections(plan, NOWHERE) if self._hangs_on_paths else self.holds(self.after(plan))

    def objections(self, plan: Plan, line: Span) -> list[tuple[Span, str]]:
        """Why the rules forbid a plan that fits the table. Each allowance is read as if all had taken their paths."""
        if not self._hangs_on_paths:
            return self.broken(self.after(plan))
        supposed, trails = self._supposed, self._supposed.trails
        supposed.table = self.table
        supposed.trails = {**(trails or {}), **{model: (self.starts[model], *route.points) for model, route in plan}}
        try:
            for model, route in plan:
                allowance = supposed.value(self._movement.allowance, {**self._names, self._member: model})
                if why := too_far_by_its_path(self.table, route, allowance):
                    return [(line, f"for {model}, {why}")]
            return self.broken(self.after(plan))
        finally:
            supposed.trails = trails

    def following(self, wishes: Mapping[Thing, Callable[[Guide], Route | Obstruction]]) -> Plan | Blocked:
        """A model that is in another's way goes first, whatever the order of the wishes."""
        table, plan, waiting = self.table, list[tuple[Thing, Route]](), list(wishes)
        earned = sum(table.size) if self._movement.allowance.reads & Aspect.PATHS else 0  # `objections` tests it
        while waiting:
            blocked: list[Blocked] = []
            for model in waiting:
                route = wishes[model](self.guide(table, model, self.allowances[model] + earned))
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
        if self._may_stay:
            return ()
        return self._first_legal(map(self._gathered, self._meeting_points()))

    def heading(self, degrees: float) -> Plan | None:
        east, north = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
        return self._led_by(self._front_first(east, north)[0], lambda guide: guide.heading(degrees, anywhere))

    def toward(self, goal: Shape) -> Plan | None:
        """If the others cannot keep up with the nearest model, the unit forms up on the way of the furthest."""
        order = sorted(self.models, key=lambda model: shapes.rough_clearance(goal, *self.starts[model][:2]))
        search = partial(Guide.toward, goal=goal, wanted=anywhere)
        plan = self._led_by(order[0], search)
        return self._led_by(order[-1], search) if not plan and order[1:] and self._may_stay else plan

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
        return next((plan for plan in plans if plan and self.is_legal(plan)), None)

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
        return self._with_all({model: (x + east, y + north, z) for model, (x, y, z) in self.starts.items()})

    def _shifted(self, east: float, north: float) -> Plan:
        """Those in front go first. One that cannot keep its place comes as near to it as it can."""
        table, plan = self.table, list[tuple[Thing, Route]]()
        for model in self._front_first(east, north):
            x, y, z = self.starts[model]
            route = self._near(self.guide(table, model), (x + east, y + north, z), 1, anywhere)
            if route and route.points:
                table = self._with(table, model, route.points[-1])
                plan.append((model, route))
        return tuple(plan)

    def _gathered(self, anchor: Point) -> Plan | None:
        """The nearest model goes to the anchor, and the others close up on it."""
        table, plan, order = self.table, list[tuple[Thing, Route]](), self._nearest_first(anchor)
        for count, model in enumerate(order):
            if count:
                so_far = heaped(table, order[count + 1 :], cast(Base, table.placed[order[0]]))
                wanted = partial(self._suits, so_far, [model])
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


def _stops_from_the_end(way: Sequence[Point]) -> list[Point]:
    stops = []
    for (x, y, z), (back_x, back_y, _) in pairwise(reversed(way)):
        steps = math.ceil(math.hypot(back_x - x, back_y - y) / _BACK_STEP)
        stops += [(x + (back_x - x) * step / steps, y + (back_y - y) * step / steps, z) for step in range(steps)]
    return stops
