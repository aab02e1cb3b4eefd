"""The places where a shortest path can bend, and the lines between them. The comment atop paths.py explains."""

import math
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import NamedTuple

from rulelang.table import plane
from rulelang.table.legs import Mover
from rulelang.table.plane import EPSILON, XY
from rulelang.table.rings import Straight, contour, meetings
from rulelang.table.routes import flat_length, same_level
from rulelang.table.shapes import TOLERANCE, Base, Piece, Point, Shape, bounds, holds, support

_SAG = 0.8 * TOLERANCE  # how far the chord between two neighbouring nodes cuts into their post
_PAST_AN_ARC = 0.15  # radians by which a tangent may miss a corner's arc and still take its last node
_RIM_SPACING = 0.75


class Post:
    """An arc of nodes that the base's centre can swing round, or with no radius a single point."""

    __slots__ = ("closed", "first", "points", "radius", "step", "x", "y")

    def __init__(self, centre: Point, radius: float = 0.0, first: float = 0.0, turn: float = math.tau) -> None:
        self.x, self.y, z = centre
        self.radius, self.first, self.closed = radius, first, turn == math.tau
        if not radius:
            self.step, self.points = turn, [centre]
            return
        chords = math.ceil(turn / (2 * math.acos(1 - _SAG / radius)))
        self.step = turn / chords
        angles = [first + self.step * i for i in range(chords if self.closed else chords + 1)]
        self.points = [(self.x + radius * math.cos(angle), self.y + radius * math.sin(angle), z) for angle in angles]

    def nodes_at(self, angle: float, both_sides: bool) -> tuple[int, ...]:
        if not self.radius:
            return (0,)
        count = len(self.points)
        if self.closed:
            place = angle / self.step
            return (math.floor(place) % count, math.ceil(place) % count) if both_sides else (round(place) % count,)
        place = ((angle - self.first + _PAST_AN_ARC) % math.tau - _PAST_AN_ARC) / self.step
        if place <= 0:
            return (0,)
        if place >= count - 1:
            return (count - 1,) if (place - count + 1) * self.step <= _PAST_AN_ARC else ()
        return (math.floor(place), math.ceil(place)) if both_sides else (round(place),)

    def neighbours(self, index: int) -> list[int]:
        count = len(self.points)
        if self.closed:
            return [(index - 1) % count, (index + 1) % count] if self.radius else []
        return [other for other in (index - 1, index + 1) if 0 <= other < count]


class Portal(NamedTuple):
    """A way off a level. `extra` is the least that the rules will ask for it."""

    entry: Post
    exit: Post
    extra: float


def tangents(a: Post, b: Post) -> list[tuple[int, int]]:
    """The pairs of nodes nearest to the ends of the lines that touch both posts."""
    if not (a.radius or b.radius):
        return [(0, 0)]
    apart = math.hypot(b.x - a.x, b.y - a.y)
    if apart < EPSILON:
        return []
    bearing = math.atan2(b.y - a.y, b.x - a.x)
    chords = a.radius * a.step + b.radius * b.step
    pairs = []
    for offset, flip in ((a.radius - b.radius, 0.0), (a.radius + b.radius, math.pi)):
        if abs(offset) <= apart + 2 * TOLERANCE:
            swing = math.acos(offset / apart) if abs(offset) < apart else 0.0 if offset > 0 else math.pi
            short = apart * apart - offset * offset < 4 * chords * chords
            for angle in (bearing + swing, bearing - swing):
                for i in a.nodes_at(angle, short):
                    for j in b.nodes_at(angle + flip, short):
                        pairs.append((i, j))
        if not (a.radius and b.radius):
            break
    return pairs


@lru_cache(maxsize=4096)
def _posts_round(shape: Shape, radius: float, elevation: float) -> tuple[Post, ...]:
    if isinstance(shape, Base):
        return (Post((shape.at[0], shape.at[1], elevation), shape.radius + radius),)
    corners = plane.corners(shape.edges)
    return tuple(Post((x, y, elevation), radius, first, turn) for x, y, first, turn in corners if turn > EPSILON)


@lru_cache(maxsize=1024)
def _bends_on(tops: tuple[Piece, ...], elevation: float) -> tuple[Post, ...]:
    """The inner corners of a floor made of those tops."""
    bends = [(x, y) for piece in tops for x, y, _, turn in plane.corners(piece.edges) if turn < -EPSILON]
    joints = meetings([curve for piece in tops for curve in contour(piece, 0.0)])
    bends += [joint for joint in joints if sum(holds(piece, *joint) for piece in tops) > 1]
    return tuple(Post((x, y, elevation)) for x, y in dict.fromkeys(bends))


@lru_cache(maxsize=1024)
def rim(piece: Piece, radius: float) -> tuple[tuple[XY, XY], ...]:
    """Points along the piece's edge, each with the point outside where a base touches it there."""
    pairs = []
    for edge in piece.edges:
        nx, ny = plane.outward(edge)
        pairs += [((x, y), (x + nx * radius, y + ny * radius)) for x, y in Straight(*edge).samples(_RIM_SPACING)]
    return tuple(pairs)


@lru_cache(maxsize=4096)
def _leaps(piece: Piece, other: Piece) -> tuple[tuple[float, XY, XY], ...]:
    """The shortest lines from points on one piece's edge to the other piece, with their lengths, shortest first."""
    pairs = [(edge, plane.nearest_on(other.edges, *edge)) for edge, _ in rim(piece, 0.0)]
    pairs += [(plane.nearest_on(piece.edges, *corner), corner) for corner in other.outline]
    leaps = {(math.dist(start, end), start, end) for start, end in pairs}
    return tuple(sorted(leap for leap in leaps if leap[0] > 2 * TOLERANCE))


class Graph:
    """The posts and portals of each level, built when first asked for and only where `matters(x, y, margin)`."""

    def __init__(self, mover: Mover, matters: Callable[[float, float, float], bool]) -> None:
        self._mover = mover
        self._matters = matters
        self._radius = max(mover.base.radius, TOLERANCE)
        self._heeded: dict[Shape, None] = {}
        self._posts: dict[float, list[Post]] = {}
        self._portals: dict[float, list[Portal]] = {}
        self._exits: dict[Point, Post] = {}
        self._cheapest_climbs: dict[float, float] = {}

    def heed(self, shape: Shape) -> Iterator[tuple[float, list[Post]]]:
        """Gives an obstacle its posts. Yields those that are new to each level built so far."""
        if shape not in self._heeded:
            self._heeded[shape] = None
            for elevation, posts in self._posts.items():
                if new := self._round(shape, elevation):
                    posts += new
                    yield elevation, new

    def heed_all(self) -> None:
        shapes: list[Shape] = [*self._mover.ground.pieces, *self._mover.ground.bases]
        self._heeded = dict.fromkeys(filter(self._is_near, shapes))

    def posts(self, elevation: float) -> list[Post]:
        if elevation not in self._posts:
            bends = _bends_on(tuple(self._mover.tops(elevation)), elevation) if elevation > TOLERANCE else ()
            posts = [post for shape in self._heeded for post in self._round(shape, elevation)]
            self._posts[elevation] = posts + [bend for bend in bends if self._matters(bend.x, bend.y, 0.0)]
        return self._posts[elevation]

    def _round(self, shape: Shape, elevation: float) -> list[Post]:
        posts = _posts_round(shape, self._radius, elevation) if self._mover.hinders(shape, elevation) else ()
        return [post for post in posts if self._matters(post.x, post.y, post.radius)]

    def least_portal_extra(self, elevation: float) -> float:
        if elevation > TOLERANCE:
            return 0.0
        if elevation not in self._cheapest_climbs:
            extras = [self._climb_extra(piece, elevation) for piece in self._pieces()]
            self._cheapest_climbs[elevation] = min(extras, default=math.inf)
        return self._cheapest_climbs[elevation]

    def portals(self, elevation: float) -> list[Portal]:
        if elevation not in self._portals:
            self._portals[elevation] = [
                Portal(Post(start), self._exits.setdefault(end, Post(end)), extra)
                for start, end, extra in self._ways_off(elevation)
                if extra < math.inf and self._matters(end[0], end[1], 0.0)
            ]
        return self._portals[elevation]

    def _is_near(self, shape: Shape) -> bool:
        left, near, right, far = bounds(shape)
        margin = math.hypot(right - left, far - near) / 2 + self._radius
        return self._matters((left + right) / 2, (near + far) / 2, margin)

    def _pieces(self) -> list[Piece]:
        return [piece for piece in self._mover.ground.pieces if piece.height > TOLERANCE and self._is_near(piece)]

    def _climb_extra(self, piece: Piece, elevation: float) -> float:
        extra = 0.0 if elevation > TOLERANCE else self._mover.extra("up", piece, piece.height - elevation, 0.0)
        return math.inf if extra is None else extra

    def _ways_off(self, elevation: float) -> Iterator[tuple[Point, Point, float]]:
        pieces = self._pieces()
        for piece in pieces:
            if same_level(piece.height, elevation):
                yield from self._drops(piece, elevation, pieces)
                yield from self._jumps(piece, elevation, pieces)
            elif piece.height > elevation:
                yield from self._climbs(piece, elevation)

    def _climbs(self, piece: Piece, elevation: float) -> Iterator[tuple[Point, Point, float]]:
        extra = self._climb_extra(piece, elevation)
        for edge, foot in rim(piece, self._radius) if extra < math.inf else ():
            if elevation <= TOLERANCE or support((*foot, elevation), self._mover.ground.pieces):
                yield (*foot, elevation), (*edge, piece.height), extra

    def _drops(self, piece: Piece, elevation: float, pieces: list[Piece]) -> Iterator[tuple[Point, Point, float]]:
        lower = [other for other in pieces if other.height < elevation - TOLERANCE]
        for edge, foot in rim(piece, self._radius):
            for level in (0.0, *(other.height for other in lower if holds(other, *foot))):
                start, end = (*edge, elevation), (*foot, level)
                yield start, end, self._mover.least_extra(start, end)

    def _jumps(self, piece: Piece, elevation: float, pieces: list[Piece]) -> Iterator[tuple[Point, Point, float]]:
        for other in pieces:
            for length, start, end in _leaps(piece, other) if other is not piece else ():
                extra = self._mover.extra("gap", other, abs(other.height - elevation), length)
                if extra is None:
                    break
                yield (*start, elevation), (*end, other.height), 0.0


def portal_length(portal: Portal) -> float:
    return flat_length(portal.entry.points[0], portal.exit.points[0]) + portal.extra
