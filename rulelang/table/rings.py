"""The curves on which a base's centre just touches something, or is just at some distance from it."""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from rulelang.table import plane
from rulelang.table.plane import EPSILON, XY, Box
from rulelang.table.shapes import TOLERANCE, Base, Ground, Piece, Shape, vertical_gap

_JUST_OUTSIDE = 2 * TOLERANCE
_MOST_SAMPLES = 64


class Ring(NamedTuple):
    """A condition may change its answer where the distance to `shape` passes `distance`."""

    shape: Shape
    distance: float


class Circle(NamedTuple):
    x: float
    y: float
    radius: float

    def box(self) -> Box:
        return self.x - self.radius, self.y - self.radius, self.x + self.radius, self.y + self.radius

    def nearest(self, x: float, y: float) -> XY:
        ux, uy, _ = plane.direction(self.x, self.y, x, y)
        return self.x + ux * self.radius, self.y + uy * self.radius

    def samples(self, spacing: float) -> list[XY]:
        count = min(4 * max(math.ceil(math.tau * self.radius / spacing / 4), 2), _MOST_SAMPLES)
        angles = (math.tau * i / count for i in range(count))
        return [(self.x + self.radius * math.cos(angle), self.y + self.radius * math.sin(angle)) for angle in angles]


class Straight(NamedTuple):
    ax: float
    ay: float
    bx: float
    by: float

    def box(self) -> Box:
        ax, ay, bx, by = self
        return min(ax, bx), min(ay, by), max(ax, bx), max(ay, by)

    def nearest(self, x: float, y: float) -> XY:
        return plane.nearest_on((self,), x, y)

    def samples(self, spacing: float) -> list[XY]:
        ax, ay, bx, by = self
        count = min(max(math.ceil(math.hypot(bx - ax, by - ay) / spacing), 1), _MOST_SAMPLES)
        return [(ax + (bx - ax) * i / count, ay + (by - ay) * i / count) for i in range(count + 1)]


Curve = Circle | Straight


def contour(shape: Shape, offset: float) -> tuple[Curve, ...]:
    """Curves that include every point at that offset from the shape's edge (inside it, if negative), and some more."""
    if isinstance(shape, Base):
        return (Circle(shape.at[0], shape.at[1], shape.radius + offset),)
    return _piece_contour(shape, offset)


@lru_cache(maxsize=4096)
def _piece_contour(piece: Piece, offset: float) -> tuple[Curve, ...]:
    curves: list[Curve] = []
    for edge in piece.edges:
        dx, dy = (part * offset for part in plane.outward(edge))
        curves.append(Straight(edge[0] + dx, edge[1] + dy, edge[2] + dx, edge[3] + dy))
    curves += [Circle(x, y, abs(offset)) for x, y, _, turn in plane.corners(piece.edges) if turn * offset > EPSILON]
    return tuple(curves)


def ring_curves(rings: Sequence[Ring], radius: float, elevation: float) -> list[Curve]:
    """Where a base at that elevation is on each ring, and where it is just outside."""
    curves: list[Curve] = []
    for beyond in (0.0, _JUST_OUTSIDE):
        for shape, limit in rings:
            rise = vertical_gap(elevation, shape)
            if rise <= limit + TOLERANCE < math.inf:
                curves += contour(shape, radius + math.sqrt(max((limit + beyond) ** 2 - rise**2, 0.0)))
    return list(dict.fromkeys(curves))


def table_curves(ground: Ground, margins: Box) -> list[Curve]:
    left, near, right, far = margins[0], margins[1], ground.width - margins[2], ground.depth - margins[3]
    corners = [(left, near), (right, near), (right, far), (left, far)]
    return [Straight(*corners[i - 1], *corners[i]) for i in range(4)]


def meetings(curves: Sequence[Curve], others: Sequence[Curve] = ()) -> Iterator[XY]:
    """Where the curves meet each other or meet the others. A miss within the tolerance is a meeting."""
    boxed = [(curve.box(), curve) for curve in (*curves, *others)]
    for i, curve in enumerate(curves):
        left, near, right, far = plane.grown(boxed[i][0], TOLERANCE)
        for box, other in boxed[i + 1 :]:
            if box[0] <= right and box[2] >= left and box[1] <= far and box[3] >= near:
                yield from _meet(curve, other)


def _meet(a: Curve, b: Curve) -> list[XY]:
    if isinstance(a, Circle):
        return _circles_meet(a, b) if isinstance(b, Circle) else _line_meets_circle(b, a)
    return _line_meets_circle(a, b) if isinstance(b, Circle) else _lines_meet(a, b)


def _circles_meet(a: Circle, b: Circle) -> list[XY]:
    ux, uy, apart = plane.direction(a.x, a.y, b.x, b.y)
    if not apart or not abs(a.radius - b.radius) - TOLERANCE <= apart <= a.radius + b.radius + TOLERANCE:
        return []
    along = min(max((apart**2 + a.radius**2 - b.radius**2) / (2 * apart), -a.radius), a.radius)
    half = math.sqrt(a.radius**2 - along**2)
    return [(a.x + ux * along - uy * aside, a.y + uy * along + ux * aside) for aside in (half, -half)]


def _line_meets_circle(line: Straight, circle: Circle) -> list[XY]:
    ux, uy, length = plane.direction(*line)
    dx, dy = circle.x - line.ax, circle.y - line.ay
    along, aside = dx * ux + dy * uy, dy * ux - dx * uy
    if abs(aside) > circle.radius + TOLERANCE:
        return []
    half = math.sqrt(max(circle.radius**2 - aside**2, 0.0))
    cuts = (along - half, along + half)
    return [(line.ax + ux * cut, line.ay + uy * cut) for cut in cuts if -TOLERANCE <= cut <= length + TOLERANCE]


def _lines_meet(a: Straight, b: Straight) -> list[XY]:
    (ux, uy, length), (vx, vy, other_length) = plane.direction(*a), plane.direction(*b)
    sine, dx, dy = ux * vy - uy * vx, b.ax - a.ax, b.ay - a.ay
    if abs(sine) < EPSILON:
        return []
    along, along_other = (dx * vy - dy * vx) / sine, (dx * uy - dy * ux) / sine
    if -TOLERANCE <= along <= length + TOLERANCE and -TOLERANCE <= along_other <= other_length + TOLERANCE:
        return [(a.ax + ux * along, a.ay + uy * along)]
    return []


def grid(box: Box, finest: float, most: int) -> Iterator[XY]:
    """Points over the box, halving the step until it is `finest` or there would be more than `most` of them."""
    left, near, right, far = box
    width, depth = right - left, far - near
    if width < 0 or depth < 0:
        return
    step = max(finest, math.sqrt(width * depth / most), max(width, depth) / most)
    columns, rows = max(math.ceil(width / step), 1), max(math.ceil(depth / step), 1)
    for stride in (8, 4, 2, 1):
        for i in range(0, columns + 1, stride):
            for j in range(0, rows + 1, stride):
                if stride == 8 or i % (2 * stride) or j % (2 * stride):
                    yield left + width * i / columns, near + depth * j / rows
