"""Bases and pieces, the distances between them, and where they can rest. Units are inches."""

from __future__ import annotations

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Literal, NamedTuple

from rulelang.table import plane
from rulelang.table.plane import XY, Box, Edge, Outline, Span

if TYPE_CHECKING:
    from shapely.geometry.base import BaseGeometry

TOLERANCE = 0.01
_MOST_CHORDS = 256  # enough for a circle 130 inches across

Point = tuple[float, float, float]


class Base(NamedTuple):
    """An upright cylinder: a model or a marker."""

    at: Point
    radius: float
    height: float


@dataclass(frozen=True, eq=False)
class Piece:
    """An upright prism. Its outline may be concave, and its height 0. Each is only itself."""

    outline: Outline
    height: float  # of its top, above the table
    passable: bool = False
    transparent: bool = False
    opaque: bool = False  # it blocks sight into it and out of it, and not only through it
    bottom: float = 0.0  # above 0 for a floor, a bridge or an arch

    def is_above(self, elevation: float) -> bool:
        """Whether it is raised, and all of it is at least that high."""
        return self.bottom > 0 and self.bottom >= elevation - TOLERANCE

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


def circle(centre: XY, radius: float) -> Outline:
    return tuple(arc(centre, radius, 0, 360)[:-1])


def arc(centre: XY, radius: float, first: float, last: float) -> list[XY]:
    """Points from one angle to the other, in degrees. No chord strays from the curve by half the tolerance."""
    widest = 2 * math.degrees(math.acos(max(1 - TOLERANCE / 2 / radius, 0.9)))
    chords = min(max(math.ceil((last - first) / widest), 1), _MOST_CHORDS)
    angles = (math.radians(first + (last - first) * i / chords) for i in range(chords + 1))
    return [(centre[0] + radius * math.cos(angle), centre[1] + radius * math.sin(angle)) for angle in angles]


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
        return max(0.0, elevation - shape.height, shape.bottom - elevation)
    return abs(elevation - shape.at[2])


def distance(a: Shape, b: Shape) -> float:
    """From edge to edge. A base counts as flat."""
    if isinstance(a, Piece):
        if isinstance(b, Base):
            return distance(b, a)
        return math.hypot(a.polygon.distance(b.polygon), max(0.0, a.bottom - b.height, b.bottom - a.height))
    x, y, z = a.at
    if isinstance(b, Piece):
        gap, rise = plane.clearance(b.edges, x, y) - a.radius, max(0.0, z - b.height, b.bottom - z)
    else:
        gap, rise = math.hypot(x - b.at[0], y - b.at[1]) - (a.radius + b.radius), z - b.at[2]
    return math.hypot(gap, rise) if gap > 0 else abs(float(rise))


def wholly_within(a: Shape, limit: float, b: Shape) -> bool:
    """Whether every part of the first is within that distance of the second."""
    if isinstance(a, Base) and (isinstance(b, Base) or b.is_convex):
        far_side = max(clearance(b, *a.at[:2]) + a.radius, 0)
        return math.hypot(far_side, vertical_gap(a.at[2], b)) <= limit + TOLERANCE
    import shapely

    own, other = (s.polygon if isinstance(s, Piece) else shapely.Polygon(_rim(s)) for s in (a, b))
    flat = (limit + TOLERANCE) ** 2 - vertical_gap(a.bottom if isinstance(a, Piece) else a.at[2], b) ** 2
    return math.isinf(limit) or (flat >= 0 and bool(other.buffer(math.sqrt(flat), quad_segs=32).covers(own)))


def _rim(base: Base) -> Outline:
    return circle(base.at[:2], max(base.radius, TOLERANCE / 10))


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


def covered_between(base: Base, pieces: Iterable[Piece]) -> bool:
    """Whether it lies across a join, and wholly on the pieces that meet there."""
    x, y, _ = base.at
    box = bounds(base)
    under = [piece for piece in pieces if plane.boxes_meet(box, piece.box) and clearance(piece, x, y) < base.radius]
    if len(under) < 2:
        return False
    import shapely

    ground, centre = shapely.union_all([piece.polygon.buffer(TOLERANCE) for piece in under]), shapely.Point(x, y)
    return bool(ground.contains(centre) and ground.boundary.distance(centre) >= base.radius)


def is_level_with(piece: Piece, elevation: float, height: float) -> bool:
    """Whether a base that stands there is neither above the piece nor beneath it. A flat piece has to be passable."""
    if piece.passable and abs(elevation - piece.bottom) <= TOLERANCE:
        return True
    return piece.height > elevation + TOLERANCE and not piece.is_above(elevation + height)


def stands_in(base: Base, piece: Piece) -> bool:
    """Whether any of it is in a passable piece, and not only touching it, above it or beneath it."""
    x, y, z = base.at
    return is_level_with(piece, z, base.height) and clearance(piece, x, y) < base.radius - TOLERANCE


def stands_on(base: Base, piece: Piece) -> bool:
    return abs(base.at[2] - piece.height) <= TOLERANCE and inside(base, piece)


def under(shape: Shape, piece: Piece) -> bool:
    top = shape.height if isinstance(shape, Piece) else shape.at[2] + shape.height
    if piece.height <= top + TOLERANCE and not math.isinf(piece.height):  # a template lies over another one too
        return False
    if isinstance(shape, Piece):
        inner = shape.polygon.buffer(-TOLERANCE)  # nothing is left of a line
        return bool((shape.polygon if inner.is_empty else inner).intersects(piece.polygon))
    return _overlaps(shape, piece) if shape.radius else holds(piece, *shape.at[:2])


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
            if is_level_with(piece, z, height) and plane.clearance(piece.edges, x, y) < radius - TOLERANCE:
                return Obstruction("piece", piece)
    return None if abs(z) <= TOLERANCE or support(at, ground.pieces) else Obstruction("air")


def _piece_misfit(piece: Piece, ground: Ground) -> Obstruction | None:
    if not on_table(piece.box, ground):
        return Obstruction("edge")
    if piece.passable:
        return None
    for base in ground.bases:
        is_low_enough = base.at[2] < max(piece.height - TOLERANCE, TOLERANCE)
        if is_low_enough and not piece.is_above(base.at[2] + base.height) and _overlaps(base, piece):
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
    if a.is_above(b.height) or b.is_above(a.height):
        return False
    if not plane.boxes_meet(a.box, b.box) or not a.polygon.intersects(b.polygon):
        return False
    return not a.polygon.intersection(b.polygon).buffer(-TOLERANCE / 2).is_empty


def unsupported(pieces: Sequence[Piece]) -> list[Piece]:
    """The raised pieces that no chain of touching, solid pieces joins to the ground."""
    held = [piece for piece in pieces if not piece.bottom and not piece.passable]
    waiting = [piece for piece in pieces if piece.bottom]
    for holder in held if waiting else ():
        near = plane.grown(holder.box, TOLERANCE)
        joined = [one for one in waiting if plane.boxes_meet(one.box, near) and distance(one, holder) <= TOLERANCE]
        waiting = [one for one in waiting if one not in joined]
        held += [one for one in joined if not one.passable]
    return waiting
