"""Lines of sight."""

import math
from collections.abc import Iterator
from functools import lru_cache

from rulelang.table import plane
from rulelang.table.plane import EPSILON, XY, Edge, Span
from rulelang.table.shapes import TOLERANCE, Base, Piece, Point, Shape, bounds, circle, clearance, inside, spans

_PAST_A_CORNER = 1e-5  # radians
_SIGHT_SAMPLES = 16


@lru_cache(maxsize=2048)
def visible(viewer: Base, target: Shape, pieces: tuple[Piece, ...]) -> bool:
    """Does some line from the top centre of the viewer reach the target? Grazing a top is clear, a seam is not."""
    x, y, z = viewer.at
    eye = (x, y, z + viewer.height)
    if _is_in_the_dark(eye, pieces):
        return target == viewer or (isinstance(target, Piece) and _is_in(viewer, target))
    # Where pieces rise from the ground, whoever sees any of the target sees some of its top.
    top = target.height if isinstance(target, Piece) else target.at[2] + target.height
    screens = _screens(viewer, target, pieces, min(eye[2], top))
    if not screens:
        return True
    if any(piece.bottom and not piece.is_above(max(eye[2], top)) for piece in screens):
        foot = target.bottom if isinstance(target, Piece) else target.at[2]
        return _seen_among_floors(eye, target, (foot, top), _screens(viewer, target, pieces, min(eye[2], foot)))
    screens = [piece for piece in screens if not piece.bottom]
    if clearance(target, x, y) <= 0:
        return True
    if isinstance(target, Base):
        ux, uy, _ = plane.direction(x, y, target.at[0], target.at[1])
        screens = [
            piece for piece in screens if not plane.box_is_aside(piece.box, x, y, ux, uy, target.radius + TOLERANCE)
        ]
        if any(_hides(piece, eye, target) for piece in screens):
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
        and (piece.opaque or not (_is_in(viewer, piece) or _is_in(target, piece)))
    ]


def _is_in(shape: Shape, piece: Piece) -> bool:
    foot = shape.bottom if isinstance(shape, Piece) else shape.at[2]
    is_low_enough = foot < piece.height - TOLERANCE or not (isinstance(shape, Base) or foot)
    return is_low_enough and foot >= piece.bottom - TOLERANCE and inside(shape, piece)


@lru_cache(maxsize=64)
def _is_in_the_dark(eye: Point, pieces: tuple[Piece, ...]) -> bool:
    x, y, z = eye
    at_its_height = (piece for piece in pieces if piece.opaque and piece.bottom <= z < piece.height - TOLERANCE)
    return any(plane.encloses(piece.edges, x, y) for piece in at_its_height)


def _seen_among_floors(eye: Point, target: Shape, heights: Span, screens: list[Piece]) -> bool:
    """A floor can hide the target's head and leave its feet in view, so each upright line of it is looked at whole."""
    x, y, _ = eye
    if clearance(target, x, y) > 0:
        ends = (end for angle in _aims(x, y, target, screens) for end in _hits(x, y, angle, target))
    else:
        rim = target.outline if isinstance(target, Piece) else circle(target.at[:2], max(target.radius, TOLERANCE))
        ends = (end for end in ((x, y), *rim))
    for end in ends:
        hidden = plane.merged([span for piece in screens for span in _heights_hidden(piece, eye, end)])
        if not any(low <= heights[0] and heights[1] <= high for low, high in hidden):
            return True
    return False


def _heights_hidden(piece: Piece, eye: Point, end: XY) -> Iterator[Span]:
    """The elevations above a point to which the line from the eye passes through the piece."""
    x, y, z = eye
    ux, uy, length = plane.direction(x, y, *end)
    length = max(length, _PAST_A_CORNER)
    for enters, leaves in spans(piece, x, y, ux, uy, 0):
        if leaves > 0 and enters < length:
            shares = max(enters / length, EPSILON), min(leaves / length, 1.0)
            lowest = min(z + (piece.bottom + TOLERANCE - z) / share for share in shares) if piece.bottom else -math.inf
            yield lowest, max(z + (piece.height - TOLERANCE - z) / share for share in shares)


def _hides(piece: Piece, eye: Point, target: Base) -> bool:
    """A shortcut for the common case: a piece too high to see over lies across the whole of the view."""
    x, y, z = eye
    if piece.height <= max(z, target.at[2] + target.height) + TOLERANCE:
        return False
    ux, uy, away = plane.direction(x, y, target.at[0], target.at[1])
    near = away - target.radius
    slope = target.radius / math.sqrt(away * away - target.radius * target.radius)
    flanks = [(x + near * (ux - uy * side), y + near * (uy + ux * side)) for side in (slope, -slope)]
    if piece.is_convex:
        return all(any(_cut(edge, x, y, *flank) is not None for edge in piece.edges) for flank in flanks)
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
