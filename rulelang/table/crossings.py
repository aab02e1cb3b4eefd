"""What lies between two bases."""

import math
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING

from rulelang.table import plane
from rulelang.table.plane import EPSILON, Edge, Outline, Span
from rulelang.table.shapes import TOLERANCE, Base, Piece, Shape, bounds, clearance, rough_clearance, spans, stands_on

if TYPE_CHECKING:
    from shapely.geometry.base import BaseGeometry

_DISC = [(math.cos(math.tau * i / 64), math.sin(math.tau * i / 64)) for i in range(64)]

_Disc = tuple[float, float, float]  # x, y, radius


@dataclass(frozen=True, eq=False)
class _Fragments(Piece):
    """Separate parts of one concave piece, measured as a whole."""

    others: tuple[Outline, ...] = ()

    @cached_property
    def edges(self) -> tuple[Edge, ...]:
        return tuple(edge for outline in (self.outline, *self.others) for edge in plane.edges_of(outline))

    @cached_property
    def polygon(self) -> "BaseGeometry":
        import shapely

        return shapely.MultiPolygon([shapely.Polygon(outline) for outline in (self.outline, *self.others)])


def crossing(viewer: Base, target: Base, obstacle: Shape) -> Shape | None:
    """The part of the obstacle that lines from the viewer's nearest point to the target's base pass through."""
    (x, y, _), ((tx, ty, _), wide, _) = viewer.at, target
    left, near, right, far = bounds(obstacle, wide)
    if (x < left and tx < left) or (x > right and tx > right) or (y < near and ty < near) or (y > far and ty > far):
        return None
    return _in_the_fan(viewer, target, obstacle)


@lru_cache(maxsize=8192)
def _in_the_fan(viewer: Base, target: Base, obstacle: Shape) -> Shape | None:
    """A given share of the way along, the lines form a disc. So the stretch low enough to matter is the hull of two."""
    (x, y, _), (tx, ty, _) = viewer.at, target.at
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
    if obstacle.is_convex and all(_is_clear_of(obstacle, disc) for disc in (first, last)):
        return _between_the_discs(obstacle, first, last)
    near_the_axis = spans(obstacle, x, y, ux, uy, radius)
    return _clipped(obstacle, first, last) if any(end > 0 and start < away for start, end in near_the_axis) else None


def _shares_within(viewer: Base, target: Base, obstacle: Shape) -> Span | None:
    """The shares of the way from viewer to target between which the lines are at the obstacle's height."""
    if isinstance(obstacle, Base):
        bottom, top = obstacle.at[2] - TOLERANCE, obstacle.at[2] + obstacle.height - TOLERANCE
    elif stands_on(viewer, obstacle) or stands_on(target, obstacle):
        return None
    else:
        bottom, top = obstacle.bottom - TOLERANCE, obstacle.height - TOLERANCE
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


def _is_clear_of(piece: Piece, disc: _Disc) -> bool:
    x, y, radius = disc
    return rough_clearance(piece, x, y) > radius or clearance(piece, x, y) >= radius


def _between_the_discs(piece: Piece, small: _Disc, large: _Disc) -> Piece | None:
    """The usual case of `_clipped`, where the hull's straight sides are all that cut the piece."""
    ux, uy, length = plane.direction(small[0], small[1], large[0], large[1])
    if length <= large[2] - small[2]:
        return None
    back = (large[2] - small[2]) / length
    aside = math.sqrt(1 - back * back)
    right, left = (-ux * back + uy * aside, -uy * back - ux * aside), (-ux * back - uy * aside, -uy * back + ux * aside)
    corners = [
        (x + r * dx, y + r * dy)
        for (x, y, r), (dx, dy) in ((small, right), (large, right), (large, left), (small, left))
    ]
    outline = piece.outline
    for index in (1, 3, 2, 0):
        if not (outline := plane.left_of(outline, *corners[index - 1], *corners[index])):
            return None
    return Piece(outline, piece.height, piece.passable, bottom=piece.bottom) if plane.area(outline) > EPSILON else None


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
        return _Fragments(parts[0], piece.height, piece.passable, bottom=piece.bottom, others=tuple(parts[1:]))
    return Piece(parts[0], piece.height, piece.passable, bottom=piece.bottom) if parts else None
