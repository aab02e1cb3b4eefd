"""Moves worth a look: toward something, straight on, or onto a piece. They are legal, but need not be the shortest."""

import math
from collections.abc import Callable, Iterator
from functools import cache, cached_property

from rulelang.table.paths import Walker, Wanted
from rulelang.table.plane import EPSILON
from rulelang.table.reach import Reachable
from rulelang.table.routes import Route, flat_length, same_level
from rulelang.table.search import RouteSearch, widening_search
from rulelang.table.shapes import (
    TOLERANCE,
    Base,
    Obstruction,
    Piece,
    Point,
    Shape,
    clearance,
    holds,
)

_HASTE = 1.4  # overrating what is left makes a suggested way a little longer, and much quicker to find
_BACK_STEP = 0.25
_HALVINGS = 5


class Guide(Walker):
    _remembered: tuple[Wanted, Wanted] | None = None

    def toward(self, goal: Shape, wanted: Wanted) -> Route | None:
        """As far along a short way to the goal as is wanted; failing that, to the wanted point nearest to it."""
        route = self._farthest_along(self._way_to(goal), wanted)
        if route is None or (not route.points and self._reach.remaining(self.base.at, goal) > TOLERANCE):
            points = sorted(self._scattered, key=lambda point: self._reach.remaining(point, goal))
            return next(self._detours(filter(self._remembering(wanted), points)), None)
        if isinstance(goal, Piece) and goal.passable and self._reach.remaining(self._end(route), goal) <= TOLERANCE:
            deeper = self._farthest_along([*route.points, (*goal.centre, 0.0)], wanted)
            if deeper and self._reach.remaining(self._end(deeper), goal) <= TOLERANCE:
                return deeper
        return route

    def heading(self, degrees: float, wanted: Wanted, most: float = math.inf) -> Route | None:
        """Straight on as far as is legal, without climbing. 0 degrees is along the x axis, and 90 along the y axis."""
        x, y, z = self.base.at
        ux, uy = round(math.cos(math.radians(degrees)), 15), round(math.sin(math.radians(degrees)), 15)
        room = min(self._room(x, ux, self.ground.width), self._room(y, uy, self.ground.depth))
        length = min(self._reach.length, room, most)
        length = self._mover.free_length(self.base.at, (x + ux * length, y + uy * length, z)) if length > 0 else 0.0

        def route_at(along: float) -> Route | None:
            points = [(x + ux * along, y + uy * along, level) for level in self._floors(x + ux * along, y + uy * along)]
            points = [point for point in points if self._mover.least_extra(self.base.at, point) < math.inf]
            routes = (self._straight(point) for point in points if not self._mover.misfit(point) and wanted(point))
            return next(filter(None, map(self._within_allowance, routes)), None)

        return _last_success(route_at, length)

    def onto(self, piece: Piece, wanted: Wanted) -> Route | None:
        """To a spot on top of the piece."""
        if piece not in self._reach.tops:
            return None
        return next(self._detours(self._acceptable(self._reach.on_top(piece), wanted, set())), None)

    def _end(self, route: Route) -> Point:
        return route.points[-1] if route.points else self.base.at

    def _within_allowance(self, route: Route | Obstruction) -> Route | None:
        """Leaves the tolerance unspent, or backing off by halves would end at the very brink of being refused."""
        return route if isinstance(route, Route) and route.cost <= self.allowance + EPSILON else None

    @cached_property
    def _scattered(self) -> list[Point]:
        return list(self._acceptable(self._reach.scattered(), lambda point: True, set()))

    def _remembering(self, wanted: Wanted) -> Wanted:
        """The test is dear, and each goal asks it of the same points."""
        if self._remembered is None or self._remembered[0] != wanted:
            self._remembered = wanted, cache(wanted)
        return self._remembered[1]

    def _way_to(self, goal: Shape) -> list[Point]:
        """A short path into contact with the goal, however long; failing that, one that ends near it."""
        if self._reach.remaining(self.base.at, goal) <= TOLERANCE:
            return []
        level = goal.at[2] if isinstance(goal, Base) else 0.0
        if straight := self._straight_into_contact(self.base.at, goal, level):
            return straight
        if level != self.base.at[2] and not any(same_level(level, z) for z in Reachable(self._mover, math.inf).levels):
            level = self.base.at[2]
        ends = self._resting_points_near(goal, level)
        if (nearest := next(ends, None)) is None:
            return []
        search = self._search_toward(goal, [nearest])
        if not search.arrival and (others := list(ends)):
            search = self._search_toward(goal, others)
        path = search.path()
        if path is None:
            return search.path_to_nearest(lambda point: self._reach.remaining(point, goal))
        return self._cut_short(path, goal, level)

    def _straight_into_contact(self, start: Point, goal: Shape, level: float) -> list[Point]:
        contact = self._reach.contact(goal, start, level)
        cost, points = self._mover.beeline(start, contact)
        return list(points) if cost <= flat_length(start, contact) + EPSILON and not self._mover.misfit(contact) else []

    def _resting_points_near(self, goal: Shape, level: float) -> Iterator[Point]:
        """Those at the least gap from the goal that has any, the nearest first."""
        if found := not self._mover.misfit(contact := self._reach.contact(goal, self.base.at, level)):
            yield contact
        for gap in (0.0, 0.5, 1.0, 2.0, 4.0, 8.0):
            for point in self._nearest_first(self._reach.round_about(goal, gap, level)):
                if not self._mover.misfit(point):
                    found = True
                    yield point
            if found:
                return

    def _search_toward(self, goal: Shape, ends: list[Point]) -> RouteSearch:
        if len(ends) == 1:
            to_x, to_y, _ = ends[0]
            return widening_search(self._mover, math.inf, ends, lambda x, y: _HASTE * math.hypot(x - to_x, y - to_y))
        offset = clearance(goal, *ends[0][:2])
        return RouteSearch(self._mover, math.inf, ends, lambda x, y: _HASTE * max(clearance(goal, x, y) - offset, 0.0))

    def _cut_short(self, path: list[Point], goal: Shape, level: float) -> list[Point]:
        """A way round something may come at the goal from another side, and need not go on round to the near one."""
        walked = 0.0
        for count, (before, point) in enumerate(zip((self.base.at, *path), path[:-1], strict=False), 1):
            walked += flat_length(before, point)
            if walked > self.allowance:
                break
            if self._reach.remaining(point, goal) <= TOLERANCE and not self._mover.misfit(point):
                return path[:count]
            if rest := self._straight_into_contact(point, goal, level):
                return path[:count] + rest
        return path

    def _farthest_along(self, points: list[Point], wanted: Wanted) -> Route | None:
        path = [self.base.at, *points]
        lengths = [flat_length(a, b) for a, b in zip(path, points, strict=False)]

        def route_at(along: float) -> Route | None:
            i = 0
            while i < len(points) - 1 and along > lengths[i] + EPSILON:
                along, i = along - lengths[i], i + 1
            for end in _points_between(path[i], path[i + 1], along):
                fits = not self._mover.misfit(end) and wanted(end)
                if fits and (route := self._within_allowance(self._mover.route([*points[:i], end]))):
                    return route
            return None

        if points and sum(lengths) <= self.allowance + TOLERANCE:
            whole = self.follow(points)
            if isinstance(whole, Route) and wanted(points[-1]):
                return whole
        route = _last_success(route_at, min(sum(lengths), self.allowance))
        if route is None and not self._mover.misfit(self.base.at) and wanted(self.base.at):
            return Route((), (), 0.0)
        return route

    def _room(self, position: float, step: float, size: float) -> float:
        """How far the base can go before it meets the table's edge on one axis."""
        if not step:
            return math.inf
        return ((size - self.base.radius if step > 0 else self.base.radius) - position) / step

    def _floors(self, x: float, y: float) -> list[float]:
        """The elevations at a point that are no higher than the base, highest first."""
        z = self.base.at[2]
        if z <= TOLERANCE:
            return [z]
        tops = {piece.height for piece in self.ground.pieces if piece.height <= z + TOLERANCE and holds(piece, x, y)}
        return sorted(tops | {0.0}, reverse=True)


def _points_between(a: Point, b: Point, along: float) -> list[Point]:
    length = flat_length(a, b)
    if along >= length - EPSILON:
        return [b]
    x, y = a[0] + (b[0] - a[0]) * along / length, a[1] + (b[1] - a[1]) * along / length
    return [(x, y, z) for z in dict.fromkeys((b[2], a[2]))]


def _last_success(attempt: Callable[[float], Route | None], length: float) -> Route | None:
    """The route for the greatest distance up to `length` that has one, found by stepping back and then halving."""
    step = max(_BACK_STEP, length / 200)
    good = bad = length
    while good > TOLERANCE and (route := attempt(good)) is None:
        bad, good = good, max(good - step, good / 2)
    if good <= TOLERANCE:
        return None
    for _ in range(_HALVINGS if bad > good else 0):
        middle = (good + bad) / 2
        if better := attempt(middle):
            good, route = middle, better
        else:
            bad = middle
    return route
