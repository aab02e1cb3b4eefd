"""A* over the graph, pricing an edge only when it is the most promising one left. See the comment atop paths.py."""

import heapq
import math
from collections import defaultdict
from collections.abc import Callable, Sequence
from itertools import count
from typing import NamedTuple

from rulelang.table.graph import Graph, Portal, Post, portal_length, tangents
from rulelang.table.legs import Mover
from rulelang.table.plane import EPSILON
from rulelang.table.routes import flat_length, same_level
from rulelang.table.shapes import Point, Shape

Node = tuple[Post, int]
_Link = tuple[Node, float]  # where it leads, and the least that it costs on top of its length
Estimate = Callable[[float, float], float]

_SPARE_LENGTHS = (0.5, 2.5)


class _Visit(NamedTuple):
    cost: float
    parent: Node | None
    points: tuple[Point, ...]


# The bound on the whole path, a tie-breaker, the node left, the node sought (None for all the portals from the node
# left), the portal between them, and the visit once the edge is priced.
_Entry = tuple[float, int, Node, Node | None, Portal | None, _Visit | None]


class RouteSearch:
    """Finds the cheapest way to any of `ends`. With none, it finds the cheapest way to every node in the budget."""

    def __init__(self, mover: Mover, budget: float, ends: Sequence[Point], estimate: Estimate) -> None:
        self._mover = mover
        self._budget = min(budget, 1e300)
        self._estimate = estimate
        self._ends = dict.fromkeys(Post(end) for end in ends)
        self._graph = Graph(mover, _ellipse(mover.base.at, estimate, self._budget))
        if not ends:
            self._graph.heed_all()
        self._queue: list[_Entry] = []
        self._order = count()
        self._links: dict[Post, defaultdict[int, list[_Link]]] = {}
        self._portal_links: dict[Post, dict[int, list[Portal]]] = {}
        self._reached: dict[Node, _Visit] = {}
        self._start = Post(mover.base.at)
        self.arrival = self._run()

    def path(self) -> list[Point] | None:
        return None if self.arrival is None else tightened(self._mover, self._trace(self.arrival))

    def path_to_nearest(self, remaining: Callable[[Point], float]) -> list[Point]:
        """The way to the node reached that leaves the least."""
        return self._trace(min(self._reached, key=lambda node: remaining(node[0].points[node[1]])))

    def path_to(self, destination: Point) -> list[Point] | None:
        """After a search with no ends: the way to a point by one more line from a node reached."""
        best, last = self._budget, None
        for bound, _, node in sorted(self._approaches(destination)):
            if bound >= best:
                break
            cost, points = self._mover.beeline(node[0].points[node[1]], destination)
            if self._reached[node].cost + cost < best:
                best, last = self._reached[node].cost + cost, (node, points)
        return None if last is None else tightened(self._mover, [*self._trace(last[0]), *last[1]])

    def posts_reached(self) -> list[Post]:
        return list(self._links)

    def departures(self, post: Post, target: Post) -> list[tuple[Node, float]]:
        """The nodes reached on a post from which a path would leave it for the target, with their costs."""
        nodes = [(post, index) for index, _ in tangents(post, target)]
        return [(node, self._reached[node].cost) for node in nodes if node in self._reached]

    def _approaches(self, destination: Point) -> list[tuple[float, int, Node]]:
        target, found = Post(destination), list[tuple[float, int, Node]]()
        for post in self._links:
            if post.radius or post is self._start or same_level(post.points[0][2], destination[2]):
                for node, cost in self.departures(post, target):
                    point = post.points[node[1]]
                    bound = cost + flat_length(point, destination)
                    if bound <= self._budget:
                        found.append((bound + self._mover.least_extra(point, destination), len(found), node))
        return found

    def _run(self) -> Node | None:
        self._settle((self._start, 0), _Visit(0.0, None, ()))
        while self._queue:
            bound, _, parent, node, portal, visit = heapq.heappop(self._queue)
            if node is None:
                self._open_portals(parent)
            elif node not in self._reached:
                visit = visit or self._priced(parent, node, portal)
                x, y, _ = node[0].points[node[1]]
                total = visit.cost + self._estimate(x, y)
                if total > bound + EPSILON:
                    self._push(total, parent, node, portal, visit)
                elif node[0] in self._ends:
                    self._reached[node] = visit
                    return node
                elif portal and self._can_walk_to(node[0], visit.cost):
                    self._reached[node] = visit
                else:
                    self._settle(node, visit)
        return None

    def _can_walk_to(self, target: Post, budget: float) -> bool:
        end = target.points[0]
        for post in self._links:
            if same_level(post.points[0][2], end[2]):
                for (_, index), cost in self.departures(post, target):
                    start, left = post.points[index], budget - cost + EPSILON
                    if flat_length(start, end) <= left and self._mover.cost(start, end) <= left:
                        return True
        return False

    def _push(self, bound: float, parent: Node, node: Node | None, portal: Portal | None, visit: _Visit | None) -> None:
        if bound <= self._budget:
            heapq.heappush(self._queue, (bound, next(self._order), parent, node, portal, visit))

    def _priced(self, parent: Node, node: Node, portal: Portal | None) -> _Visit:
        start, end, in_the_way = parent[0].points[parent[1]], node[0].points[node[1]], list[Shape]()
        if portal is None:
            cost, points = self._mover.beeline(start, end, in_the_way)
        else:
            entry = portal.entry.points[0]
            cost, points = self._mover.cost(entry, end), (entry, end)
            if cost < math.inf:
                cost += self._mover.cost(start, entry, in_the_way)
        for shape in in_the_way:
            for elevation, posts in self._graph.heed(shape):
                self._link_to_new(posts, elevation)
        return _Visit(self._reached[parent].cost + cost, parent, points)

    def _link_to_new(self, posts: list[Post], elevation: float) -> None:
        for post, links in self._links.items():
            if post.points[0][2] == elevation:
                for other in posts:
                    for i, j in tangents(post, other):
                        links[i].append(link := ((other, j), 0.0))
                        if (post, i) in self._reached:
                            self._follow((post, i), [link])

    def _settle(self, node: Node, visit: _Visit) -> None:
        self._reached[node] = visit
        post, index = node
        x, y, z = post.points[index]
        if post not in self._links:
            self._links[post] = self._links_from(post)
        self._follow(node, [((post, other), 0.0) for other in post.neighbours(index)] + self._links[post][index])
        self._push(visit.cost + self._estimate(x, y) + self._graph.least_portal_extra(z), node, None, None, None)

    def _follow(self, node: Node, links: list[_Link]) -> None:
        (x, y, _), spent = node[0].points[node[1]], self._reached[node].cost
        for other, extra in links:
            if other not in self._reached:
                to_x, to_y, _ = other[0].points[other[1]]
                bound = spent + math.hypot(to_x - x, to_y - y) + extra + self._estimate(to_x, to_y)
                self._push(bound, node, other, None, None)

    def _links_from(self, post: Post) -> defaultdict[int, list[_Link]]:
        links = defaultdict(list)
        for other in self._graph.posts(post.points[0][2]):
            if other is not post:
                for i, j in tangents(post, other):
                    links[i].append(((other, j), 0.0))
        for end in self._ends:
            for i, _ in tangents(post, end):
                links[i].append(((end, 0), self._mover.least_extra(post.points[i], end.points[0])))
        return links

    def _open_portals(self, node: Node) -> None:
        post, index = node
        point = post.points[index]
        if post not in self._portal_links:
            links = self._portal_links[post] = defaultdict(list)
            for portal in self._graph.portals(point[2]):
                for i, _ in tangents(post, portal.entry):
                    links[i].append(portal)
        spent = self._reached[node].cost
        for portal in self._portal_links[post].get(index, ()):
            if (portal.exit, 0) not in self._reached:
                length = flat_length(point, portal.entry.points[0]) + portal_length(portal)
                bound = spent + length + self._estimate(portal.exit.x, portal.exit.y)
                self._push(bound, node, (portal.exit, 0), portal, None)

    def _trace(self, last: Node) -> list[Point]:
        points: list[Point] = []
        visit = self._reached[last]
        while visit.parent is not None:
            points[:0] = visit.points
            visit = self._reached[visit.parent]
        return points


def _ellipse(start: Point, estimate: Estimate, budget: float) -> Callable[[float, float, float], bool]:
    """Whether a path within the budget could come within a margin of a point."""

    def matters(x: float, y: float, margin: float) -> bool:
        return max(math.hypot(x - start[0], y - start[1]) - margin, 0) + max(estimate(x, y) - margin, 0) <= budget

    return matters if budget < 1e300 else lambda x, y, margin: True


def widening_search(mover: Mover, budget: float, ends: Sequence[Point], estimate: Estimate) -> RouteSearch:
    """Most detours are slight, and a search with little to spare has few posts to look at."""
    least = estimate(mover.base.at[0], mover.base.at[1])
    for spare in _SPARE_LENGTHS:
        if least + 3 * spare < budget and (search := RouteSearch(mover, least + spare, ends, estimate)).arrival:
            return search
    return RouteSearch(mover, budget, ends, estimate)


def tightened(mover: Mover, points: list[Point]) -> list[Point]:
    """The path without the waypoints that it costs nothing to leave out."""
    path = [mover.base.at, *points[:1]]
    for point in points[1:]:
        cost, shortcut = mover.beeline(path[-2], point)
        if cost <= mover.cost(path[-2], path[-1]) + mover.cost(path[-1], point) + EPSILON:
            path[-1:] = shortcut
        else:
            path.append(point)
    return path[1:]
