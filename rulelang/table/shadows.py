"""The places along a line at which a base that moves on it may come into sight of another, or go out of it.

Each function gives more places than matter, and never fewer: where a line of sight grazes a corner, where it grazes a
top or an underside, and where the base goes into a piece.
"""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations

from rulelang.table import plane
from rulelang.table.plane import EPSILON, XY
from rulelang.table.shapes import TOLERANCE, Base, Piece, bounds

Line = tuple[float, float, float, float]  # a point, and a unit vector
_Corner = tuple[XY, XY, XY]  # with its two neighbours


def of_being_seen(mover: Base, line: Line, length: float, viewer: Base, pieces: tuple[Piece, ...]) -> list[float]:
    return _of_being_seen(mover._replace(at=(*line[:2], mover.at[2])), line, length, viewer, pieces)


def of_seeing(mover: Base, line: Line, length: float, target: Base, pieces: tuple[Piece, ...]) -> list[float]:
    return _of_seeing(mover._replace(at=(*line[:2], mover.at[2])), line, length, target, pieces)


@lru_cache(maxsize=256)
def _of_being_seen(mover: Base, line: Line, length: float, viewer: Base, pieces: tuple[Piece, ...]) -> list[float]:
    eye, found = viewer.at[:2], list[float]()
    for piece in _between(mover, line, length, viewer, pieces):
        found += _entering(piece, line, mover.radius)
        for corner in _corners(piece):
            if _is_grazed(corner, eye):
                found += _meeting(line, eye, corner[1], mover.radius)
        for level in (mover.at[2], mover.at[2] + mover.height):
            for scale in _scales(piece, viewer.at[2] + viewer.height, level):
                found += _entering_a_shadow(piece, eye, scale, line, mover.radius)
    return found


@lru_cache(maxsize=256)
def _of_seeing(mover: Base, line: Line, length: float, target: Base, pieces: tuple[Piece, ...]) -> list[float]:
    centre, found, in_the_way = target.at[:2], list[float](), list[_Corner]()
    for piece in _between(mover, line, length, target, pieces):
        found += _entering(piece, line, 0)
        for corner in _corners(piece):
            grazing = [flank for flank in _flanks(target, corner[1]) if _is_grazed(corner, flank)]
            found += [along for flank in grazing for along in _meeting(line, flank, corner[1], 0)]
            in_the_way += [corner] if grazing or _is_grazed(corner, centre) else []
        for level in (target.at[2], target.at[2] + target.height):
            for scale in _scales(piece, level, mover.at[2] + mover.height):
                found += _entering_a_shadow(piece, centre, scale, line, (scale - 1) * target.radius)
    for one, other in combinations(in_the_way, 2):  # a gap opens as its two sides come into line
        if one[1] != other[1] and _is_grazed(one, other[1]) and _is_grazed(other, one[1]):
            found += _meeting(line, one[1], other[1], 0)
    return found


def _between(mover: Base, line: Line, length: float, other: Base, pieces: Sequence[Piece]) -> list[Piece]:
    x, y, ux, uy = line
    ends = [(x, y), (x + ux * length, y + uy * length), other.at[:2]]
    box = plane.grown(plane.box_of(ends), max(mover.radius, other.radius))
    return [piece for piece in pieces if piece.height > TOLERANCE and plane.boxes_meet(bounds(piece), box)]


def _corners(piece: Piece) -> Iterator[_Corner]:
    edges = piece.edges
    return ((edges[index - 1][:2], edge[:2], edge[2:]) for index, edge in enumerate(edges))


def _is_grazed(corner: _Corner, start: XY) -> bool:
    """Whether the line from a point through the corner has both of the corner's edges on one side."""
    before, (x, y), after = corner
    first, second = ((px - x) * (y - start[1]) - (py - y) * (x - start[0]) for px, py in (before, after))
    return first * second >= -EPSILON


def _flanks(base: Base, start: XY) -> list[XY]:
    """Where lines from a point touch the base."""
    x, y, _ = base.at
    away = math.dist(start, (x, y))
    if away <= base.radius:
        return []
    middle, half = math.atan2(start[1] - y, start[0] - x), math.acos(base.radius / away)
    return [(x + base.radius * math.cos(a), y + base.radius * math.sin(a)) for a in (middle - half, middle + half)]


def _meeting(line: Line, a: XY, b: XY, margin: float) -> list[float]:
    """How far along the line is that far to either side of the endless line through two points."""
    x, y, ux, uy = line
    vx, vy, _ = plane.direction(*a, *b)
    aside, closing = (y - a[1]) * vx - (x - a[0]) * vy, uy * vx - ux * vy
    return [(side - aside) / closing for side in (margin, -margin)] if abs(closing) > EPSILON else []


def _entering(piece: Piece, line: Line, radius: float) -> list[float]:
    return [end for by in {TOLERANCE, radius} for span in plane.band_spans(piece.edges, *line, by) for end in span]


def _scales(piece: Piece, source: float, level: float) -> list[float]:
    """How many times larger than the piece the shadows of its top and underside are on a level, lit from a height."""
    faces = (piece.height - TOLERANCE, piece.bottom + TOLERANCE) if piece.bottom else (piece.height - TOLERANCE,)
    return [(level - source) / (face - source) for face in faces if min(source, level) < face < max(source, level)]


def _entering_a_shadow(piece: Piece, source: XY, scale: float, line: Line, margin: float) -> list[float]:
    x, y = source
    edges = plane.edges_of(tuple((x + (px - x) * scale, y + (py - y) * scale) for px, py in piece.outline))
    return [end for span in plane.band_spans(edges, *line, max(margin, EPSILON)) for end in span]
