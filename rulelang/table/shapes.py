"""Bases and pieces, the distances between them, and where they can rest. Units are inches."""

from __future__ import annotations

import math
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Literal, NamedTuple

from rulelang.table import plane
from rulelang.table.plane import XY, Box, Edge, Outline, Span

if TYPE_CHECKING:
    from shapely.geometry.base import BaseGeometry

TOLERANCE = 0.01

Point = tuple[float, float, float]


class Base(NamedTuple):
    """An upright cylinder: a model or a marker."""

    at: Point
    radius: float
    height: float


@dataclass(frozen=True, eq=False)
class Piece:
    """A prism that rises from the ground. Its outline may be concave, and its height 0. Each is only itself."""

    outline: Outline
    height: float
    passable: bool = False
    transparent: bool = False

    @cached_property
    def edges(self) -> tuple[Edge, ...]:
        return plane.edges_of(self.outline)

    @cached_property
    def box(self) -> Box:
        return plane.box_of(edge[:2] for edge in self.edges)

    @cached_property
    def is_convex(self) -> bool:
        return plane.is_convex(self.edges)

    @cached_property
    def polygon(self) -> BaseGeometry:
        import shapely

        return shapely.Polygon(self.outline)

    @cached_property
    def centre(self) -> XY:
        """The centroid, or another point inside when the centroid is not."""
        point = self.polygon.centroid
        if not self.polygon.contains(point):
            point = self.polygon.representative_point()
        return round(point.x, 9), round(point.y, 9)


Shape = Base | Piece


class Ground(NamedTuple):
    """The table as one shape finds it: `bases` are all the other solid ones."""

    width: float
    depth: float
    pieces: tuple[Piece, ...]
    bases: tuple[Base, ...]


class Obstruction(NamedTuple):
    """Why not. `length` is the full cost of what is "too far"; `leg` is the kind of leg that no rule allowed."""

    kind: Literal["edge", "base", "piece", "air", "too far"]
    shape: Shape | None = None
    length: float = 0.0
    leg: str = ""


def outline_fault(outline: Outline) -> str | None:
    if not all(math.isfinite(value) for corner in outline for value in corner):
        return "A corner of the outline is not a finite number."
    if len({(x, y) for x, y in outline}) < 3:
        return "The outline needs at least three different corners."
    if plane.is_convex(plane.edges_of(outline)):
        return None
    import shapely

    polygon = shapely.Polygon(outline)
    if polygon.convex_hull.area < plane.EPSILON:
        return "The outline has no area: its corners are all on one line."
    return None if polygon.is_valid else "The outline crosses or touches itself."


def rectangle(centre: XY, length: float, width: float, degrees: float) -> Outline:
    """The length lies along the x axis at 0 degrees, and along the y axis at 90."""
    x, y = centre
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    offsets = [(along * length / 2, aside * width / 2) for along, aside in ((-1, -1), (1, -1), (1, 1), (-1, 1))]
    return tuple((round(x + u * cos - v * sin, 12), round(y + u * sin + v * cos, 12)) for u, v in offsets)


def rounded(point: Point) -> Point:
    """A key, in thousandths of an inch, under which points that are all but the same are the same."""
    return (point[0] + 5e-4) // 1e-3, (point[1] + 5e-4) // 1e-3, (point[2] + 5e-4) // 1e-3


def bounds(shape: Shape, margin: float = 0) -> Box:
    if isinstance(shape, Piece):
        return plane.grown(shape.box, margin) if margin else shape.box
    (x, y, _), reach = shape[0], shape[1] + margin
    return x - reach, y - reach, x + reach, y + reach


def clearance(shape: Shape, x: float, y: float) -> float:
    """How far a point is from the shape, seen from above. Negative inside it."""
    if isinstance(shape, Piece):
        return plane.clearance(shape.edges, x, y)
    return math.hypot(x - shape.at[0], y - shape.at[1]) - shape.radius


def rough_clearance(shape: Shape, x: float, y: float) -> float:
    """As `clearance`, but to the box round a piece."""
    if isinstance(shape, Base):
        return math.hypot(x - shape[0][0], y - shape[0][1]) - shape[1]
    left, near, right, far = shape.box
    return math.hypot(
        left - x if x < left else x - right if x > right else 0, near - y if y < near else y - far if y > far else 0
    )


def spans(shape: Shape, x: float, y: float, ux: float, uy: float, margin: float) -> list[Span]:
    """The stretches of the endless line through (x, y) along a unit vector that are within `margin` of the shape."""
    if isinstance(shape, Piece):
        return plane.outline_spans(shape.edges, x, y, ux, uy, margin)
    dx, dy = shape.at[0] - x, shape.at[1] - y
    return plane.disc_spans(dx * ux + dy * uy, dy * ux - dx * uy, shape.radius + margin)


def vertical_gap(elevation: float, shape: Shape) -> float:
    if isinstance(shape, Piece):
        return max(0.0, elevation - shape.height)
    return abs(elevation - shape.at[2])


def distance(a: Shape, b: Shape) -> float:
    """From edge to edge. A base counts as flat."""
    if isinstance(a, Piece):
        return float(a.polygon.distance(b.polygon)) if isinstance(b, Piece) else distance(b, a)
    x, y, z = a.at
    if isinstance(b, Piece):
        gap, rise = plane.clearance(b.edges, x, y) - a.radius, max(0.0, z - b.height)
    else:
        gap, rise = math.hypot(x - b.at[0], y - b.at[1]) - (a.radius + b.radius), z - b.at[2]
    return math.hypot(gap, rise) if gap > 0 else abs(float(rise))


def holds(piece: Piece, x: float, y: float) -> bool:
    left, near, right, far = piece.box
    if not (left - TOLERANCE <= x <= right + TOLERANCE and near - TOLERANCE <= y <= far + TOLERANCE):
        return False
    return plane.encloses(piece.edges, x, y) or plane.clearance(piece.edges, x, y) <= TOLERANCE


def inside(a: Shape, piece: Piece) -> bool:
    return holds(piece, *a.centre) if isinstance(a, Piece) else holds(piece, a.at[0], a.at[1])


def wholly_inside(a: Shape, piece: Piece) -> bool:
    if not plane.boxes_meet(bounds(a), plane.grown(piece.box, TOLERANCE)):
        return False
    if isinstance(a, Piece):
        return piece.polygon.covers(a.polygon) or piece.polygon.buffer(TOLERANCE).covers(a.polygon)
    return clearance(piece, a.at[0], a.at[1]) <= TOLERANCE - a.radius


def stands_in(base: Base, piece: Piece) -> bool:
    """Whether any of it is in a passable piece, and not only touching it or above it."""
    is_low_enough = base.at[2] <= TOLERANCE or base.at[2] < piece.height - TOLERANCE
    return is_low_enough and clearance(piece, base.at[0], base.at[1]) < base.radius - TOLERANCE


def stands_on(base: Base, piece: Piece) -> bool:
    return abs(base.at[2] - piece.height) <= TOLERANCE and inside(base, piece)


def under(base: Base, piece: Piece) -> bool:
    return piece.height > base.at[2] + base.height + TOLERANCE and _overlaps(base, piece)


def support(point: Point, pieces: tuple[Piece, ...]) -> Piece | None:
    """The first piece whose top the point is on."""
    x, y, z = point
    return next((piece for piece in pieces if abs(piece.height - z) <= TOLERANCE and holds(piece, x, y)), None)


def shares_height(base: Base, elevation: float, height: float) -> bool:
    """Would the base be in the way of a cylinder at that elevation? Flat ones are, on the same level."""
    rise = base.at[2] - elevation
    return abs(rise) <= TOLERANCE or TOLERANCE - base.height < rise < height - TOLERANCE


def on_table(box: Box, ground: Ground) -> bool:
    left, near, right, far = box
    return (
        left >= -TOLERANCE
        and near >= -TOLERANCE
        and right <= ground.width + TOLERANCE
        and far <= ground.depth + TOLERANCE
    )


def misfit(shape: Shape, ground: Ground) -> Obstruction | None:
    """What keeps the shape from resting where it is. Touching does not."""
    return _piece_misfit(shape, ground) if isinstance(shape, Piece) else base_misfit(*shape, ground)


def base_misfit(at: Point, radius: float, height: float, ground: Ground) -> Obstruction | None:
    """The commonest question of all, so each obstacle is first ruled out by a comparison or two."""
    x, y, z = at
    left, near, right, far = box = x - radius, y - radius, x + radius, y + radius
    if not on_table(box, ground):
        return Obstruction("edge")
    for other in ground.bases:
        centre, apart = other[0], other[1] + radius - TOLERANCE
        if -apart < centre[0] - x < apart and math.hypot(centre[0] - x, centre[1] - y) < apart:  # noqa: SIM102
            if shares_height(other, z, height):
                return Obstruction("base", other)
    for piece in ground.pieces:
        box = piece.box
        if box[0] < right and box[2] > left and box[1] < far and box[3] > near and not piece.passable:  # noqa: SIM102
            if piece.height > z + TOLERANCE and plane.clearance(piece.edges, x, y) < radius - TOLERANCE:
                return Obstruction("piece", piece)
    return None if abs(z) <= TOLERANCE or support(at, ground.pieces) else Obstruction("air")


def _piece_misfit(piece: Piece, ground: Ground) -> Obstruction | None:
    if not on_table(piece.box, ground):
        return Obstruction("edge")
    if piece.passable:
        return None
    for base in ground.bases:
        if base.at[2] < max(piece.height - TOLERANCE, TOLERANCE) and _overlaps(base, piece):
            return Obstruction("base", base)
    for other in ground.pieces:
        if other is not piece and other.height > TOLERANCE and not other.passable and _pieces_overlap(piece, other):
            return Obstruction("piece", other)
    return None


def _overlaps(base: Base, piece: Piece) -> bool:
    (x, y, _), radius, _ = base
    left, near, right, far = piece.box
    if x + radius < left or x - radius > right or y + radius < near or y - radius > far:
        return False
    return plane.clearance(piece.edges, x, y) < radius - TOLERANCE


def _pieces_overlap(a: Piece, b: Piece) -> bool:
    if not plane.boxes_meet(a.box, b.box) or not a.polygon.intersects(b.polygon):
        return False
    return not a.polygon.intersection(b.polygon).buffer(-TOLERANCE / 2).is_empty
