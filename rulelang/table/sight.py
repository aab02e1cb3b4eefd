"""Lines of sight, and what lies between two bases."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING

from rulelang.table import plane
from rulelang.table.plane import EPSILON, XY, Edge, Outline, Span
from rulelang.table.shapes import TOLERANCE, Base, Piece, Point, Shape, bounds, clearance, inside, spans, stands_on

if TYPE_CHECKING:
    from shapely.geometry.base import BaseGeometry

_PAST_A_CORNER = 1e-5  # radians
_SIGHT_SAMPLES = 16
_DISC = [(math.cos(math.tau * i / 64), math.sin(math.tau * i / 64)) for i in range(64)]

_Disc = tuple[float, float, float]  # x, y, radius


@lru_cache(maxsize=2048)
def visible(viewer: Base, target: Shape, pieces: tuple[Piece, ...]) -> bool:
    """Does some line from the top centre of the viewer reach the target? Grazing a top is clear, a seam is not."""
    x, y, z = viewer.at
    eye = (x, y, z + viewer.height)
    # Pieces rise from the ground, so whoever sees any of the target sees some of its top.
    top = target.height if isinstance(target, Piece) else target.at[2] + target.height
    screens = _screens(viewer, target, pieces, min(eye[2], top))
    if not screens or clearance(target, x, y) <= 0:
        return True
    if isinstance(target, Base) and any(_hides(piece, eye, target) for piece in screens):
        return False
    return any(
        not any(_blocks(piece, eye, (*end, top)) for piece in screens)
        for angle in _aims(x, y, target, screens)
        for end in _hits(x, y, angle, target)
    )


def _screens(viewer: Base, target: Shape, pieces: tuple[Piece, ...], lowest: float) -> list[Piece]:
    x, y, _ = viewer.at
    left, near, right, far = bounds(target)
    left, near, right, far = min(left, x), min(near, y), max(right, x), max(far, y)
    return [
        piece
        for piece in pieces
        if (box := piece.box)[0] <= right
        and box[2] >= left
        and box[1] <= far
        and box[3] >= near
        and piece.height > lowest + TOLERANCE
        and piece != target
        and not (_is_in(viewer, piece) or _is_in(target, piece))
    ]


def _is_in(shape: Shape, piece: Piece) -> bool:
    return (isinstance(shape, Piece) or shape.at[2] < piece.height - TOLERANCE) and inside(shape, piece)


def _hides(piece: Piece, eye: Point, target: Base) -> bool:
    """A shortcut for the common case: a piece too high to see over has an edge across the whole of the view."""
    x, y, z = eye
    if piece.height <= max(z, target.at[2] + target.height) + TOLERANCE:
        return False
    ux, uy, away = plane.direction(x, y, target.at[0], target.at[1])
    near = away - target.radius
    slope = target.radius / math.sqrt(away * away - target.radius * target.radius)
    flanks = [(x + near * (ux - uy * side), y + near * (uy + ux * side)) for side in (slope, -slope)]
    return any(all(_cut(edge, x, y, *flank) is not None for flank in flanks) for edge in piece.edges)


def _aims(x: float, y: float, target: Shape, screens: list[Piece]) -> Iterator[float]:
    """Angles worth trying: the middle, the flanks, each side of every corner, then even samples."""
    cx, cy = target.centre if isinstance(target, Piece) else target.at[:2]
    middle = math.atan2(cy - y, cx - x)
    yield middle

    def bearings(piece: Piece) -> list[float]:
        return [math.remainder(math.atan2(py - y, px - x) - middle, math.tau) for px, py in piece.outline]

    if isinstance(target, Piece):
        marks = bearings(target)
    else:
        half = math.asin(target.radius / math.hypot(cx - x, cy - y))
        marks = [-half, half]
    low, high = min(marks), max(marks)
    marks += [mark for piece in screens for mark in bearings(piece) if low < mark < high or isinstance(target, Piece)]
    yield from (middle + mark + side for mark in marks for side in (_PAST_A_CORNER, -_PAST_A_CORNER))
    yield from (middle + low + (high - low) * i / _SIGHT_SAMPLES for i in range(1, _SIGHT_SAMPLES))


def _hits(x: float, y: float, angle: float, target: Shape) -> list[XY]:
    """Where a ray enters and leaves the target: from below the near rim shows first, from above the far one."""
    ux, uy = math.cos(angle), math.sin(angle)
    stretches = spans(target, x, y, ux, uy, EPSILON)
    ends = [end for start, stop in stretches if start >= 0 for end in (start - _PAST_A_CORNER, stop)]
    return [(x + ux * end, y + uy * end) for end in ends]


def _blocks(piece: Piece, eye: Point, end: Point) -> bool:
    (x, y, z), top = eye, piece.height - TOLERANCE
    for edge in piece.edges:
        share = _cut(edge, x, y, end[0], end[1])
        if share is not None and z + (end[2] - z) * share < top:
            return True
    return end[2] < top and plane.encloses(piece.edges, end[0], end[1])


def _cut(edge: Edge, x: float, y: float, to_x: float, to_y: float) -> float | None:
    """The share of the way along a segment at which it meets the edge."""
    ax, ay, bx, by = edge
    dx, dy = to_x - x, to_y - y
    aside_a, aside_b = (ay - y) * dx - (ax - x) * dy, (by - y) * dx - (bx - x) * dy
    if (aside_a > EPSILON and aside_b > EPSILON) or (aside_a < -EPSILON and aside_b < -EPSILON):
        return None
    if abs(aside_a - aside_b) <= 2 * EPSILON:
        return None
    share = ((ax - x) * (by - ay) - (ay - y) * (bx - ax)) / (aside_b - aside_a)
    return share if 0 <= share <= 1 else None


@dataclass(frozen=True, eq=False)
class _Fragments(Piece):
    """Separate parts of one concave piece, measured as a whole."""

    others: tuple[Outline, ...] = ()

    @cached_property
    def edges(self) -> tuple[Edge, ...]:
        return tuple(edge for outline in (self.outline, *self.others) for edge in plane.edges_of(outline))

    @cached_property
    def polygon(self) -> BaseGeometry:
        import shapely

        return shapely.MultiPolygon([shapely.Polygon(outline) for outline in (self.outline, *self.others)])


@lru_cache(maxsize=8192)
def crossing(viewer: Base, target: Base, obstacle: Shape) -> Shape | None:
    """The part of the obstacle that lines from the viewer's nearest point to the target's base pass through.

    A given share of the way along, those lines form a disc, so the stretch of the fan that is low enough to matter is
    the hull of two discs.
    """
    (x, y, _), (tx, ty, _) = viewer.at, target.at
    left, near, right, far = plane.grown(bounds(obstacle), target.radius)
    if (x < left and tx < left) or (x > right and tx > right) or (y < near and ty < near) or (y > far and ty > far):
        return None
    shares = _shares_within(viewer, target, obstacle)
    if shares is None:
        return None
    ux, uy, away = plane.direction(x, y, tx, ty)
    apex, radius = min(viewer.radius, away), max(target.radius - TOLERANCE, TOLERANCE / 10)
    first, last = (
        (x + ux * (apex + (away - apex) * share), y + uy * (apex + (away - apex) * share), radius * share)
        for share in shares
    )
    if isinstance(obstacle, Base):
        return obstacle if _hull_clearance(first, last, *obstacle.at[:2]) < obstacle.radius - EPSILON else None
    near_the_axis = spans(obstacle, x, y, ux, uy, radius)
    return _clipped(obstacle, first, last) if any(end > 0 and start < away for start, end in near_the_axis) else None


def _shares_within(viewer: Base, target: Base, obstacle: Shape) -> Span | None:
    """The shares of the way from viewer to target between which the lines are at the obstacle's height."""
    if isinstance(obstacle, Base):
        bottom, top = obstacle.at[2] - TOLERANCE, obstacle.at[2] + obstacle.height - TOLERANCE
    elif stands_on(viewer, obstacle) or stands_on(target, obstacle):
        return None
    else:
        bottom, top = -TOLERANCE, obstacle.height - TOLERANCE
    start, rise = viewer.at[2], target.at[2] - viewer.at[2]
    if obstacle.height <= TOLERANCE:
        return None
    if abs(rise) < EPSILON:
        return (0.0, 1.0) if bottom <= start < top else None
    first, last = sorted(((bottom - start) / rise, (top - start) / rise))
    return (max(first, 0.0), min(last, 1.0)) if first < 1 and last > 0 else None


def _hull_clearance(small: _Disc, large: _Disc, x: float, y: float) -> float:
    ux, uy, length = plane.direction(small[0], small[1], large[0], large[1])
    growth = large[2] - small[2]
    if length <= growth:
        return math.hypot(x - large[0], y - large[1]) - large[2]
    along, aside = (x - small[0]) * ux + (y - small[1]) * uy, abs((y - small[1]) * ux - (x - small[0]) * uy)
    nearest = min(max(along + aside * growth / math.sqrt(length * length - growth * growth), 0.0), length)
    return math.hypot(along - nearest, aside) - small[2] - growth * nearest / length


def _clipped(piece: Piece, small: _Disc, large: _Disc) -> Piece | None:
    import shapely

    rims = [(x + radius * cos, y + radius * sin) for x, y, radius in (small, large) if radius for cos, sin in _DISC]
    common = piece.polygon.intersection(shapely.LineString([small[:2], *rims]).convex_hull)
    parts = [
        tuple((x, y) for x, y in shapely.get_coordinates(part).tolist()[:-1])
        for part in getattr(common, "geoms", [common])
        if part.area > EPSILON
    ]
    if len(parts) > 1:
        return _Fragments(parts[0], piece.height, piece.passable, tuple(parts[1:]))
    return Piece(parts[0], piece.height, piece.passable) if parts else None
