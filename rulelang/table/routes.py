"""A path as the rules see it: legs, each with its price."""

import math
from collections.abc import Callable, Set
from typing import Literal, NamedTuple

from rulelang.table.shapes import TOLERANCE, Piece, Point, Shape

LegKind = Literal["level", "across", "through", "up", "down", "gap"]

Price = Callable[[LegKind, Shape, float, float], float | None]
"""Given kind, shape, height and gap: the cost on top of horizontal length, or None when no rule allows the passage."""


Rate = Callable[[Piece, Point], float | None]
"""Given a piece and where the base goes into it: what an inch inside costs, or None when no rule prices it so."""


class LocalPrice(NamedTuple):
    """For the kinds of leg whose price hangs on where the base is as the leg begins."""

    kinds: Set[LegKind]
    at: Callable[[Point], Price]


class Leg(NamedTuple):
    """`height` and `gap` are never negative. `cost` is the horizontal length plus the price."""

    kind: LegKind
    start: Point
    end: Point
    shape: Shape | None
    height: float
    gap: float
    cost: float


class Route(NamedTuple):
    """`points` are the waypoints after the start: none for staying put."""

    points: tuple[Point, ...]
    legs: tuple[Leg, ...]
    cost: float


def flat_length(a: Point, b: Point) -> float:
    return math.hypot(b[0] - a[0], b[1] - a[1])


def same_level(a: float, b: float) -> bool:
    return abs(a - b) <= TOLERANCE
