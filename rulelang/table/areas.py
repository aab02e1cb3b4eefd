"""Templates, arcs and edges. They are laid over the table, so they reach whatever is beneath them at any height."""

import math
from functools import lru_cache

from rulelang.table import plane
from rulelang.table.plane import XY, Outline
from rulelang.table.shapes import Base, Piece, Shape, arc, circle, rectangle

COMPASS = ("east", "north-east", "north", "north-west", "west", "south-west", "south", "south-east")  # 45 degrees apart
_HAIR = 1e-4  # the width of a line
_FURTHER_THAN_ANY_TABLE = 2000


def centre_of(shape: Shape) -> XY:
    return shape.centre if isinstance(shape, Piece) else shape.at[:2]


def bearing(start: XY, goal: Shape) -> float | None:
    """Degrees toward a base's centre, or a piece's nearest part. None from the very spot."""
    if isinstance(goal, Base) or plane.encloses(goal.edges, *start):
        x, y = centre_of(goal)
    else:
        x, y = plane.nearest_on(goal.edges, *start)
    is_there = math.dist(start, (x, y)) < _HAIR
    return None if is_there else math.degrees(math.atan2(y - start[1], x - start[0])) % 360


def ahead(start: XY, degrees: float, inches: float) -> XY:
    return start[0] + inches * math.cos(math.radians(degrees)), start[1] + inches * math.sin(math.radians(degrees))


def _laid_over(outline: Outline) -> Piece:
    return Piece(outline, math.inf)


@lru_cache(maxsize=1024)
def disc(centre: XY, diameter: float) -> Piece:
    return _laid_over(circle(centre, min(diameter, _FURTHER_THAN_ANY_TABLE) / 2))


@lru_cache(maxsize=1024)
def cone(apex: XY, degrees: float, length: float, spread: float) -> Piece:
    length = min(length, _FURTHER_THAN_ANY_TABLE)
    if spread >= 360:
        return disc(apex, 2 * length)
    return _laid_over((apex, *arc(apex, length, degrees - spread / 2, degrees + spread / 2)))


@lru_cache(maxsize=1024)
def wedge(apex: XY, degrees: float, spread: float) -> Piece:
    """A cone with no end."""
    corners = [ahead(apex, degrees + spread * (i / 4 - 0.5), _FURTHER_THAN_ANY_TABLE) for i in range(5)]
    return _laid_over((apex, *corners) if spread < 360 else tuple(corners[:-1]))


@lru_cache(maxsize=1024)
def teardrop(tip: XY, degrees: float, length: float, width: float) -> Piece:
    """Straight sides from the tip to a round end of that width. One that is wider than long is only its round end."""
    length = min(length, _FURTHER_THAN_ANY_TABLE)
    radius = min(width, length) / 2
    centre, flare = ahead(tip, degrees, length - radius), math.degrees(math.asin(radius / (length - radius)))
    if width >= length:
        return disc(centre, length)
    return _laid_over((tip, *arc(centre, radius, degrees - 90 - flare, degrees + 90 + flare)))


@lru_cache(maxsize=1024)
def strip(start: XY, degrees: float, length: float, width: float = 0) -> Piece:
    length, width = min(length, _FURTHER_THAN_ANY_TABLE), min(width, _FURTHER_THAN_ANY_TABLE)
    return _laid_over(rectangle(ahead(start, degrees, length / 2), length, max(width, _HAIR), degrees))


@lru_cache(maxsize=1024)
def line(start: XY, end: XY) -> Piece:
    degrees = math.degrees(math.atan2(end[1] - start[1], end[0] - start[0]))
    return strip(start, degrees, max(math.dist(start, end), _HAIR))


@lru_cache(maxsize=1024)
def rim_of(piece: Piece) -> tuple[Piece, ...]:
    """The edges of its top. Unlike a template, they are at one height."""
    lines = (line(edge[:2], edge[2:]).outline for edge in piece.edges)
    bottom = 0.0 if math.isinf(piece.height) else piece.height
    return tuple(Piece(outline, piece.height, bottom=bottom) for outline in lines)


@lru_cache(maxsize=1024)
def on_the_ground(area: Piece) -> Piece:
    """What is looked at, when the question is whether an area can be seen."""
    return Piece(area.outline, 0.0)
