"""Checking and finding the paths of one base.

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

from rulelang.table.legs import Mover
from rulelang.table.plane import EPSILON
from rulelang.table.reach import Reachable
from rulelang.table.rings import Ring
from rulelang.table.routes import LocalPrice, Price, Rate, Route, flat_length, same_level
from rulelang.table.search import RouteSearch, widening_search
from rulelang.table.shapes import (
    TOLERANCE,
    Base,
    Ground,
    Obstruction,
    Point,
    rounded,
)

Wanted = Callable[[Point], bool]

_SLACK = 0.75
_SEARCHES_BEFORE_A_FLOOD = 2


class Walker:
    """The moves of one base with one allowance on a table that stays as it is."""

    def __init__(
        self,
        base: Base,
        allowance: float,
        ground: Ground,
        price: Price,
        local: LocalPrice | None = None,
        rate: Rate | None = None,
    ) -> None:
        self.base = base
        self.allowance = allowance
        # No legal path meets a base beyond this. The way to a far goal ignores such bases too, as they will move.
        horizon = allowance + base.radius + _SLACK
        x, y, _ = base.at
        near = [
            other for other in ground.bases if math.hypot(other.at[0] - x, other.at[1] - y) - other.radius <= horizon
        ]
        self.ground = ground._replace(bases=tuple(near))
        self._mover = Mover(base, self.ground, price, local, rate)
        self._reach = Reachable(self._mover, allowance)

    def follow(self, points: Sequence[Point]) -> Route | Obstruction:
        """Check and price a given path. Staying put is always legal."""
        return (self._mover.misfit(points[-1]) if points else None) or self._priced(points)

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

    def can_reach(self, destination: Point) -> bool:
        """For asking of many points, which share one flood of the reach."""
        if self._mover.misfit(destination):
            return False
        return isinstance(self._straight(destination), Route) or bool(self._legal(self._flood.path_to(destination)))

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

    def _priced(self, points: Sequence[Point]) -> Route | Obstruction:
        route = self._mover.route(points)
        if isinstance(route, Route) and route.cost > self.allowance + TOLERANCE:
            return Obstruction("too far", length=route.cost)
        return route

    def _legal(self, points: Sequence[Point] | None) -> Route | None:
        route = None if points is None else self._priced(points)
        return route if isinstance(route, Route) else None

    def _straight(self, destination: Point) -> Route | Obstruction:
        if same_level(self.base.at[2], destination[2]):
            return self._priced(() if destination == self.base.at else (destination,))
        return self._priced(self._mover.beeline(self.base.at, destination)[1])

    def _detour(self, destination: Point, budget: float) -> Route | None:
        to_x, to_y, _ = destination
        search = widening_search(self._mover, budget, [destination], lambda x, y: math.hypot(x - to_x, y - to_y))
        return self._legal(search.path())

    @cached_property
    def _flood(self) -> RouteSearch:
        return RouteSearch(self._mover, self.allowance + 2 * TOLERANCE, [], lambda x, y: 0.0)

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

    def _nearest_first(self, points: Iterable[Point]) -> list[Point]:
        return sorted(points, key=partial(flat_length, self.base.at))
