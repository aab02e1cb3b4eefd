"""Points worth trying as the end of a move. The comment atop paths.py says why these are enough."""

import math
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

from rulelang.table import plane
from rulelang.table.graph import Post, rim
from rulelang.table.legs import Mover
from rulelang.table.plane import XY, Box
from rulelang.table.rings import Circle, Curve, Ring, contour, grid, meetings, ring_curves, table_curves
from rulelang.table.routes import flat_length, same_level
from rulelang.table.search import RouteSearch
from rulelang.table.shapes import TOLERANCE, Base, Piece, Point, Shape, bounds, clearance, distance, holds

_SAMPLE_SPACING = 0.75
_GRID_SPACING = 0.5
_MOST_GRID_POINTS = 2500


class Reachable:
    """The disc that a base could get to if nothing were in its way, on every level that it might get to."""

    def __init__(self, mover: Mover, allowance: float) -> None:
        self._mover = mover
        self._x, self._y, self._z = mover.base.at
        self._radius = mover.base.radius
        self.length = min(allowance, math.hypot(mover.ground.width, mover.ground.depth))

    def includes(self, point: Point) -> bool:
        return math.hypot(point[0] - self._x, point[1] - self._y) <= self.length + TOLERANCE

    def crosses(self, ring: Ring) -> bool:
        gap = clearance(ring.shape, self._x, self._y) - self._radius
        if gap - self.length > ring.distance + 2 * TOLERANCE:
            return False
        heights = [piece.height for piece in self._mover.ground.pieces]
        highest = max(self._z, ring.shape.at[2] if isinstance(ring.shape, Base) else 0.0, *heights)
        return math.hypot(max(gap + self.length + TOLERANCE, 0.0), highest) >= ring.distance

    @cached_property
    def tops(self) -> list[Piece]:
        """The pieces that it might end on: none when it is on the ground and cannot afford to climb anything."""
        gaps = [(self._gap(piece), piece) for piece in self._mover.ground.pieces if piece.height > TOLERANCE]
        near = [(gap, piece) for gap, piece in gaps if gap <= self.length + 2 * TOLERANCE]
        if self._z > TOLERANCE or any(self._can_climb(piece, gap) for gap, piece in near):
            return [piece for _, piece in near]
        return []

    @cached_property
    def levels(self) -> list[float]:
        others = [0.0, *(piece.height for piece in self.tops)]
        return [self._z, *dict.fromkeys(level for level in others if not same_level(level, self._z))]

    def candidates(self, rings: Sequence[Ring], thorough: bool) -> Iterator[Point]:
        """Likeliest first. Some are out of reach, repeated, or no place to rest."""
        yield self._mover.base.at
        for z in self._each_level():
            nearest = [self._pulled_in(curve.nearest(self._x, self._y)) for curve in self._ring_curves(rings, z)]
            yield from self._nearest_first(nearest, z)
        for z in self.levels:
            curves, limits = self._ring_curves(rings, z), self._limits(z)
            yield from self._nearest_first(meetings(curves, limits), z)
            yield from self._nearest_first((curve.nearest(self._x, self._y) for curve in limits), z)
            yield from self._nearest_first(meetings(limits), z)
            yield from self._placed(Circle(self._x, self._y, self.length).samples(2 * _SAMPLE_SPACING), z)
            yield from self._nearest_first((xy for curve in curves for xy in curve.samples(_SAMPLE_SPACING)), z)
        if thorough:
            yield from self._thorough_candidates()

    def candidates_round_corners(self, rings: Sequence[Ring], flood: RouteSearch) -> Iterator[Point]:
        """The points of the rings that are nearest to the nodes reached, and the places where a climb or drop ends."""
        curves = [(z, curve) for z in self.levels for curve in self._ring_curves(rings, z)]
        for post in flood.posts_reached():
            z = post.points[0][2]
            if not post.radius:
                yield post.points[0]
            for level, curve in curves:
                if not post.radius and not same_level(level, z):
                    continue
                for (_, index), cost in flood.departures(post, Post((*curve.nearest(post.x, post.y), z))):
                    point = (*curve.nearest(*post.points[index][:2]), level)
                    if cost + flat_length(post.points[index], point) <= self.length + TOLERANCE:
                        yield point

    def scattered(self) -> Iterator[Point]:
        """A coarse spread over the reach, and the points where it would touch each base."""
        yield self._mover.base.at
        for z in self.levels:
            circles = [Circle(self._x, self._y, self.length * share) for share in (1.0, 0.67, 0.33)]
            yield from self._placed((xy for circle in circles for xy in circle.samples(self.length / 3 + 0.1)), z)
        for base in self._mover.ground.bases:
            if self._gap(base) <= self.length + self._radius + TOLERANCE:
                yield self.contact(base, self._mover.base.at, base.at[2])
                yield from self.round_about(base, 0.0, base.at[2])

    def contact(self, goal: Shape, start: Point, z: float) -> Point:
        """The point nearest to the start at which the base touches the goal, seen from above."""
        x, y, _ = start
        if isinstance(goal, Base):
            touching = Circle(goal.at[0], goal.at[1], goal.radius + self._radius)
        else:
            touching = Circle(*plane.nearest_on(goal.edges, x, y), self._radius)
        return (*touching.nearest(x, y), z)

    def round_about(self, goal: Shape, gap: float, z: float) -> list[Point]:
        """Points at that gap from the goal: samples, and those wedged against something else."""
        curves = contour(goal, self._radius + gap)
        near = bounds(goal, 2 * self._radius + gap)
        others = [shape for box, shape in self._mover.obstacles(z) if shape != goal and plane.boxes_meet(box, near)]
        points = [xy for curve in curves for xy in curve.samples(_SAMPLE_SPACING + gap)]
        points += meetings(curves, self._borders(others, z))
        return [(x, y, z) for x, y in dict.fromkeys(points)]

    def on_top(self, piece: Piece) -> Iterator[Point]:
        """Wholly on it if may be, else at its edge."""
        z, inset = piece.height, contour(piece, -self._radius)
        inner = [*(curve.nearest(self._x, self._y) for curve in inset), *meetings(inset)]
        inner = [(x, y) for x, y in inner if clearance(piece, x, y) <= TOLERANCE - self._radius]
        yield from self._nearest_first([*inner, piece.centre], z)
        edge = [plane.nearest_on(piece.edges, self._x, self._y), *(xy for xy, _ in rim(piece, 0.0))]
        yield from self._nearest_first(edge, z)
        yield from self._nearest_first((xy for xy in grid(piece.box, _GRID_SPACING, 100) if holds(piece, *xy)), z)

    def remaining(self, point: Point, goal: Shape) -> float:
        return distance(Base(point, self._radius, self._mover.base.height), goal)

    def _each_level(self) -> Iterator[float]:
        """The levels, without asking the rules about climbing until the first has been used up."""
        yield self._z
        yield from self.levels[1:]

    def _gap(self, shape: Shape) -> float:
        return max(clearance(shape, self._x, self._y), 0.0)

    def _can_climb(self, piece: Piece, gap: float) -> bool:
        extra = self._mover.extra("up", piece, piece.height - self._z, 0.0)
        return extra is not None and gap + extra <= self.length + 2 * TOLERANCE

    def _box(self, z: float) -> Box:
        """Where the base's centre might be on that level."""
        ground, radius = self._mover.ground, self._radius
        left, near, right, far = radius, radius, ground.width - radius, ground.depth - radius
        if z > TOLERANCE and (tops := self._mover.tops(z)):
            left, near, right, far = plane.box_of(corner for piece in tops for corner in piece.outline)
        x, y, length = self._x, self._y, self.length
        return max(left, x - length), max(near, y - length), min(right, x + length), min(far, y + length)

    def _in_reach(self, curves: Iterable[Curve], z: float) -> list[Curve]:
        box, start, limit = plane.grown(self._box(z), 3 * TOLERANCE), (self._x, self._y), self.length + 3 * TOLERANCE
        near = (curve for curve in curves if plane.boxes_meet(curve.box(), box))
        return [curve for curve in near if math.dist(curve.nearest(*start), start) <= limit]

    def _ring_curves(self, rings: Sequence[Ring], z: float) -> list[Curve]:
        return self._in_reach(ring_curves(rings, self._radius, z), z)

    def _limits(self, z: float) -> list[Curve]:
        near = plane.grown(self._box(z), self._radius)
        shapes = [shape for box, shape in self._mover.obstacles(z) if plane.boxes_meet(box, near)]
        return self._in_reach(self._borders(shapes, z), z)

    def _borders(self, obstacles: Iterable[Shape], z: float) -> list[Curve]:
        """The curves that bound where the base can rest."""
        solid = (shape for shape in obstacles if isinstance(shape, Base) or not shape.passable)
        curves = [curve for shape in solid for curve in contour(shape, self._radius)]
        if z > TOLERANCE:
            curves += [curve for piece in self._mover.tops(z) for curve in contour(piece, 0.0)]
        return curves + table_curves(self._mover.ground, (self._radius,) * 4)

    def _thorough_candidates(self) -> Iterator[Point]:
        offsets = (-self._radius, 0.0, self._radius)
        outlines = [curve for piece in self._mover.ground.pieces for by in offsets for curve in contour(piece, by)]
        for z in self.levels:
            near = self._in_reach(outlines, z)
            yield from self._nearest_first((curve.nearest(self._x, self._y) for curve in near), z)
            yield from self._placed(grid(self._box(z), _GRID_SPACING, _MOST_GRID_POINTS), z)

    def _pulled_in(self, xy: XY) -> XY:
        """A point that is barely too far is moved into reach, as it may still be within the tolerance of its ring."""
        longest = self.length + 0.99 * TOLERANCE
        return Circle(self._x, self._y, longest).nearest(*xy) if math.dist(xy, (self._x, self._y)) > longest else xy

    def _placed(self, points: Iterable[XY], z: float) -> Iterator[Point]:
        return (point for x, y in points if self.includes(point := (x, y, z)))

    def _nearest_first(self, points: Iterable[XY], z: float) -> list[Point]:
        return sorted(self._placed(points, z), key=lambda point: flat_length(point, self._mover.base.at))
