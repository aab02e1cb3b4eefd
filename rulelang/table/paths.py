"""Checking, finding and suggesting the paths of one base.

A path is a list of waypoints. `legs.py` prices the segment between two of them, and is the only judge of what is
legal: everything here proposes waypoints and has them priced, so a weakness of the search can lose a route but can
never allow a wrong one. An obstacle is paid for by the segment that enters it, so costs simply add up.

The search follows the base's centre, with obstacles grown by its radius. A shortest path then bends only round
*posts*: the circle round another base, and the arc round a convex corner. A post carries nodes exactly on it, so
close together that the chord between two cuts in by less than the tolerance. That is why a base can slide along what
it touches and pass a gap of exactly its width, which nodes set safely outside would not allow. Edges join neighbours
on a post, and the nodes nearest to the common tangents of two posts. An obstacle that can be crossed for a price keeps
its posts, and the edges through it just cost more. One that is free has none.

Each elevation is a level with posts of its own. *Portals* join levels: a climb, drop or jump at points sampled along
a piece's edge. The last line to a destination may change level as well, at the point where it meets the wall, so a
single climb does not depend on the samples. The search assumes that no rule asks less for a wider gap.

Most moves need none of this: a straight line that pays nothing extra is the answer. Otherwise A* queues each edge at
its bare length and prices it only when it comes to the front. A node's portals wait behind one entry at the price of
the cheapest climb, so they are seldom even listed, and a portal to a point that is as cheap to walk to is a dead end.
An obstacle gets its posts only once it has been in the way of an edge: a path that is shortest among those obstacles
and meets no other is shortest among all. Only what is inside the ellipse that the budget allows is looked at, so a
large budget is tried small first. Tightening the path afterwards can shorten it a little, so the search is given some
slack over the allowance.

"Is there anywhere to end this move?" is a question about a region bounded by rings, obstacles and edges. If the
region has a point in straight-line reach, then its nearest point is one: the start, the nearest point of one of those
curves, or a place where two of them meet. So when none of these is wanted and fits, the answer is no, without any
search. Those that are get a straight line first, then a search. The first few searches are A*, and the rest share one
flood of the whole reach, whose nodes also say which point of a ring is nearest by way of a corner.
"""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property, partial

from rulelang.table.legs import Mover, Price, Route, flat_length, same_level
from rulelang.table.plane import EPSILON
from rulelang.table.reach import Reach
from rulelang.table.rings import Ring
from rulelang.table.search import Search, widening_search
from rulelang.table.shapes import (
    TOLERANCE,
    Base,
    Ground,
    Obstruction,
    Piece,
    Point,
    Shape,
    clearance,
    holds,
    rounded,
)

Wanted = Callable[[Point], bool]

_SLACK = 0.75
_HASTE = 1.4  # overrating what is left makes a suggested way a little longer, and much quicker to find
_SEARCHES_BEFORE_A_FLOOD = 2
_BACK_STEP = 0.25
_HALVINGS = 5


class Walker:
    """The moves of one base with one allowance on a table that stays as it is."""

    def __init__(self, base: Base, allowance: float, ground: Ground, price: Price) -> None:
        self.base = base
        self.allowance = allowance
        # No legal path meets a base beyond this, and one that is further along the way to a goal will have moved.
        horizon = allowance + base.radius + _SLACK
        near = [other for other in ground.bases if flat_length(base.at, other.at) - other.radius <= horizon]
        self.ground = ground._replace(bases=tuple(near))
        self._mover = Mover(base, self.ground, price)
        self._reach = Reach(self._mover, allowance)
        self._scattered: tuple[Wanted, list[Point]] | None = None

    def follow(self, points: Sequence[Point]) -> Route | Obstruction:
        """Check and price a given path."""
        return self._mover.misfit(points[-1] if points else self.base.at) or self._priced(points)

    def route_to(self, destination: Point) -> Route | Obstruction:
        """The cheapest legal path, or the most telling reason that there is none."""
        if obstruction := self._mover.misfit(destination):
            return obstruction
        straight, length = self._straight(destination), flat_length(self.base.at, destination)
        if isinstance(straight, Route):
            if straight.cost <= length + EPSILON:
                return straight
            cheaper = self._detour(destination, straight.cost - TOLERANCE / 10)
            return cheaper or straight
        if length > self.allowance + TOLERANCE:
            return straight if straight.kind == "too far" else Obstruction("too far", length=length)
        return self._detour(destination, self.allowance + _SLACK) or straight

    def reachable(self, rings: Sequence[Ring], wanted: Wanted, thorough: bool = False) -> Iterator[Route]:
        """Routes to distinct resting points where `wanted` holds, likeliest first. They are legal, not always cheapest.

        `wanted` may change its answer only at the rings, unless `thorough` asks for a grid over the reach as well.
        """
        seen: set[Point] = set()
        if any(self._acceptable([self.base.at], wanted, seen)):
            yield Route((), (), 0.0)
        rings = [ring for ring in rings if self._reach.crosses(ring)]
        if not rings and not thorough:
            return
        hidden = []
        for point in self._acceptable(self._reach.candidates(rings, thorough), wanted, seen):
            if isinstance(route := self._straight(point), Route):
                yield route
            else:
                hidden.append(point)
        if hidden:
            yield from self._detours(self._nearest_first(hidden))
            round_corners = self._reach.candidates_round_corners(rings, self._flood)
            yield from self._detours(self._acceptable(round_corners, wanted, seen), searches=0)

    def toward(self, goal: Shape, wanted: Wanted) -> Route | None:
        """As far along the shortest way to the goal as is wanted; failing that, to the wanted point nearest to it."""
        route = self._farthest_along(self._way_to(goal), wanted)
        if route is None or (not route.points and self._reach.remaining(self.base.at, goal) > TOLERANCE):
            points = sorted(self._wanted_points(wanted), key=lambda point: self._reach.remaining(point, goal))
            return next(self._detours(points), None)
        if isinstance(goal, Piece) and goal.passable and self._reach.remaining(self._end(route), goal) <= TOLERANCE:
            deeper = self._farthest_along([*route.points, (*goal.centre, 0.0)], wanted)
            if deeper and self._reach.remaining(self._end(deeper), goal) <= TOLERANCE:
                return deeper
        return route

    def heading(self, degrees: float, wanted: Wanted) -> Route | None:
        """Straight on as far as is legal, without climbing. 0 degrees is along the x axis, and 90 along the y axis."""
        x, y, z = self.base.at
        ux, uy = round(math.cos(math.radians(degrees)), 15), round(math.sin(math.radians(degrees)), 15)
        length = min(self._reach.length, self._room(x, ux, self.ground.width), self._room(y, uy, self.ground.depth))
        length = self._mover.free_length(self.base.at, (x + ux * length, y + uy * length, z)) if length > 0 else 0.0

        def route_at(along: float) -> Route | None:
            points = [(x + ux * along, y + uy * along, level) for level in self._floors(x + ux * along, y + uy * along)]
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

    def _priced(self, points: Sequence[Point]) -> Route | Obstruction:
        route = self._mover.route(points)
        if isinstance(route, Route) and route.cost > self.allowance + TOLERANCE:
            return Obstruction("too far", length=route.cost)
        return route

    def _legal(self, points: Sequence[Point] | None) -> Route | None:
        route = None if points is None else self._priced(points)
        return route if isinstance(route, Route) else None

    def _within_allowance(self, route: Route | Obstruction) -> Route | None:
        """Leaves the tolerance unspent, or backing off by halves would end at the very brink of being refused."""
        return route if isinstance(route, Route) and route.cost <= self.allowance + EPSILON else None

    def _straight(self, destination: Point) -> Route | Obstruction:
        if same_level(self.base.at[2], destination[2]):
            return self._priced(() if destination == self.base.at else (destination,))
        return self._priced(self._mover.beeline(self.base.at, destination)[1])

    def _detour(self, destination: Point, budget: float) -> Route | None:
        to_x, to_y, _ = destination
        search = widening_search(self._mover, budget, [destination], lambda x, y: math.hypot(x - to_x, y - to_y))
        return self._legal(search.path())

    @cached_property
    def _flood(self) -> Search:
        return Search(self._mover, self.allowance + 2 * TOLERANCE, [], lambda x, y: 0.0)

    def _detours(self, points: Iterable[Point], searches: int = _SEARCHES_BEFORE_A_FLOOD) -> Iterator[Route]:
        """Routes to those of the points that have one."""
        for i, point in enumerate(points):
            route = self.route_to(point) if i < searches else self._legal(self._flood.path_to(point))
            if isinstance(route, Route):
                yield Route((), (), 0.0) if point == self.base.at else route

    def _acceptable(self, points: Iterable[Point], wanted: Wanted, seen: set[Point]) -> Iterator[Point]:
        for point in points:
            key = rounded(point)
            if key not in seen:
                seen.add(key)
                if self._reach.includes(point) and not self._mover.misfit(point) and wanted(point):
                    yield point

    def _wanted_points(self, wanted: Wanted) -> list[Point]:
        if self._scattered is None or self._scattered[0] != wanted:
            self._scattered = wanted, list(self._acceptable(self._reach.scattered(), wanted, set()))
        return self._scattered[1]

    def _way_to(self, goal: Shape) -> list[Point]:
        """A short path into contact with the goal, however long; failing that, one that ends near it."""
        if self._reach.remaining(self.base.at, goal) <= TOLERANCE:
            return []
        level = goal.at[2] if isinstance(goal, Base) else 0.0
        if straight := self._straight_into_contact(self.base.at, goal, level):
            return straight
        if level != self.base.at[2] and not any(same_level(level, z) for z in Reach(self._mover, math.inf).levels):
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

    def _search_toward(self, goal: Shape, ends: list[Point]) -> Search:
        if len(ends) == 1:
            to_x, to_y, _ = ends[0]
            return widening_search(self._mover, math.inf, ends, lambda x, y: _HASTE * math.hypot(x - to_x, y - to_y))
        offset = clearance(goal, *ends[0][:2])
        return Search(self._mover, math.inf, ends, lambda x, y: _HASTE * max(clearance(goal, x, y) - offset, 0.0))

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

    def _nearest_first(self, points: Iterable[Point]) -> list[Point]:
        return sorted(points, key=partial(flat_length, self.base.at))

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
