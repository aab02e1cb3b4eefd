"""What one base passes on the way between two waypoints, and what the rules ask for it."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from rulelang.table import plane
from rulelang.table.plane import EPSILON, Span
from rulelang.table.routes import Leg, LegKind, LocalPrice, Price, Rate, Route, flat_length, same_level
from rulelang.table.shapes import (
    TOLERANCE,
    Base,
    Ground,
    Obstruction,
    Piece,
    Point,
    Shape,
    base_misfit,
    bounds,
    clearance,
    is_level_with,
    on_table,
    shares_height,
    spans,
    support,
)


class _Passage(NamedTuple):
    along: float
    kind: LegKind
    shape: Shape | None
    height: float
    gap: float
    extra: float


class _Segment(NamedTuple):
    """The way between two waypoints, which is travelled at the higher of their elevations."""

    start: Point
    end: Point
    ux: float
    uy: float
    length: float
    elevation: float

    def at(self, along: float) -> Point:
        return self.start[0] + self.ux * along, self.start[1] + self.uy * along, self.elevation

    def spans(self, shape: Shape, margin: float) -> list[Span]:
        found = spans(shape, self.start[0], self.start[1], self.ux, self.uy, margin)
        return [span for span in found if span[1] > -EPSILON and span[0] < self.length + EPSILON] if found else found


class _Refused(Exception):
    def __init__(self, obstruction: Obstruction) -> None:
        self.obstruction = obstruction


def _segment(a: Point, b: Point) -> _Segment:
    return _Segment(a, b, *plane.direction(a[0], a[1], b[0], b[1]), max(a[2], b[2]))


def _way_in(shape: Shape, elevation: float) -> tuple[LegKind, Shape, float]:
    if isinstance(shape, Piece):
        return "across", shape, max(shape.height - elevation, 0.0)
    return "through", shape, max(shape.at[2] + shape.height - elevation, 0.0)


def _barred(shape: Shape) -> Obstruction:
    if isinstance(shape, Piece):
        return Obstruction("piece", shape, leg="across")
    return Obstruction("base", shape, leg="through")


def with_its_approach(leg: Leg, radius: float) -> tuple[Leg, ...]:
    """A leg into or up something, as the level way to where the base meets it, and then the rest."""
    if leg.shape is None or leg.kind not in ("across", "through", "up"):
        return (leg,)
    way = _segment(leg.start, (leg.end[0], leg.end[1], leg.start[2]))
    met = way.spans(leg.shape, radius) if way.length > TOLERANCE else []
    along = min((start for start, end in met if end > TOLERANCE), default=0)
    if along <= TOLERANCE:
        return (leg,)
    edge = way.at(along)
    return Leg("level", leg.start, edge, None, 0.0, 0.0, along), leg._replace(start=edge, cost=leg.cost - along)


class Mover:
    """Prices segments for one base on one table. A segment's cost never depends on those before it."""

    def __init__(
        self, base: Base, ground: Ground, price: Price, local: LocalPrice | None = None, rate: Rate | None = None
    ) -> None:
        self.base = base
        self.ground = ground
        self._price, self._local, self._rate = price, local, rate
        self._swept = max(base.radius - TOLERANCE, 0.0)
        self._extras: dict[tuple[LegKind, Shape, float, float, Point | None], float | None] = {}
        self._tolls: dict[tuple[Shape, float], float | None] = {}
        self._obstacles: dict[float, list[tuple[plane.Box, Shape]]] = {}
        self._costs: dict[tuple[Point, Point], tuple[float, tuple[Shape, ...]]] = {}

    def misfit(self, point: Point) -> Obstruction | None:
        return base_misfit(point, self.base.radius, self.base.height, self.ground)

    def _is_local(self, kind: LegKind) -> bool:
        return self._local is not None and kind in self._local.kinds

    def extra(self, kind: LegKind, shape: Shape, height: float, gap: float, at: Point | None = None) -> float | None:
        """With no `at`, a price that hangs on the place is taken to be nothing, which is never too much."""
        local = self._local if self._is_local(kind) else None
        if local and at is None:
            return 0.0
        key = (kind, shape, height, gap, at if local else None)
        if key not in self._extras:
            price = local.at(at) if local and at else self._price
            extra = price(kind, shape, round(height, 6), round(gap, 6))
            self._extras[key] = None if extra is None else max(extra, 0.0)
        return self._extras[key]

    def toll(self, shape: Shape, elevation: float, at: Point | None = None) -> float | None:
        """The price of entering an obstacle."""
        if self._local or (shape, elevation) not in self._tolls:
            extra = self.extra(*_way_in(shape, elevation), 0.0, at)
            if (
                extra is None
                and isinstance(shape, Piece)
                and (shape.passable or self._by_the_inch(shape, elevation, at))
            ):
                extra = 0.0
            self._tolls[shape, elevation] = extra
        return self._tolls[shape, elevation]

    def _by_the_inch(self, shape: Shape, elevation: float, at: Point | None) -> float | None:
        """What an inch inside costs. A flat price takes the place of that."""
        if self._rate is None or isinstance(shape, Base):
            return None
        at = at or self.base.at
        has_a_flat_price = self.extra(*_way_in(shape, elevation), 0.0, at) is not None
        return None if has_a_flat_price else self._rate(shape, at)

    def hinders(self, shape: Shape, elevation: float) -> bool:
        """Whether it is an obstacle at that elevation, and not a free one."""
        there = (
            is_level_with(shape, elevation, self.base.height)
            if isinstance(shape, Piece)
            else shares_height(shape, elevation, self.base.height)
        )
        if not there or self.toll(shape, elevation) != 0 or self._is_local(_way_in(shape, elevation)[0]):
            return there
        return (self._by_the_inch(shape, elevation, None) or 1) > 1

    def obstacles(self, elevation: float) -> list[tuple[plane.Box, Shape]]:
        """Whatever the base has to go round, across or through at that elevation."""
        if elevation not in self._obstacles:
            height = self.base.height
            found: list[tuple[plane.Box, Shape]] = [
                (piece.box, piece) for piece in self.ground.pieces if is_level_with(piece, elevation, height)
            ]
            for base in self.ground.bases:
                (x, y, z), radius, _ = base
                if z == elevation or shares_height(base, elevation, height):
                    found.append(((x - radius, y - radius, x + radius, y + radius), base))
            self._obstacles[elevation] = found
        return self._obstacles[elevation]

    def tops(self, elevation: float) -> list[Piece]:
        return [piece for piece in self.ground.pieces if same_level(piece.height, elevation)]

    def route(self, points: Sequence[Point]) -> Route | Obstruction:
        """Price a path from the base's position, whatever its length and whether or not the base fits at its end."""
        legs: list[Leg] = []
        try:
            for a, b in zip((self.base.at, *points), points, strict=False):
                legs += self._legs(_segment(a, b))
        except _Refused as refusal:
            return refusal.obstruction
        return Route(tuple(points), tuple(legs), math.fsum([leg.cost for leg in legs]))

    def cost(self, a: Point, b: Point, in_the_way: list[Shape] | None = None) -> float:
        """Infinite when the segment is not allowed. `in_the_way` gains what bars it, or else all that it enters."""
        known = self._costs.get((a, b))
        if known is None:
            known = self._costs[a, b] = self._cost_and_causes(_segment(a, b))
        if in_the_way is not None:
            in_the_way += known[1]
        return known[0]

    def _cost_and_causes(self, segment: _Segment) -> tuple[float, tuple[Shape, ...]]:
        try:
            passages = self._passages(segment, explain=False)
        except _Refused as refusal:
            return math.inf, (refusal.obstruction.shape,) if refusal.obstruction.shape else ()
        if not passages:
            return segment.length, ()
        return segment.length + sum([p.extra for p in passages]), tuple([p.shape for p in passages if p.shape])

    def beeline(self, a: Point, b: Point, in_the_way: list[Shape] | None = None) -> tuple[float, tuple[Point, ...]]:
        """The cost and waypoints of going straight, with a stop at the foot of the wall if that makes it cheaper."""
        cost = self.cost(a, b, in_the_way)
        if same_level(a[2], b[2]) or cost <= flat_length(a, b) + EPSILON or (foot := self._foot(a, b)) is None:
            return cost, (b,)
        by_the_foot = self.cost(a, foot, in_the_way) + self.cost(foot, b, in_the_way)
        return (by_the_foot, (foot, b)) if by_the_foot < cost - EPSILON else (cost, (b,))

    def least_extra(self, a: Point, b: Point) -> float:
        """What a change of elevation costs at best, taking it that no rule favours a wider gap."""
        low, high = (a, b) if a[2] < b[2] else (b, a)
        if high[2] - low[2] <= TOLERANCE or low[2] > TOLERANCE:
            return 0.0
        piece = support(high, self.ground.pieces)
        extra = self.extra("up" if low is a else "down", piece, high[2] - low[2], 0.0) if piece else None
        return math.inf if extra is None else extra

    def free_length(self, a: Point, b: Point) -> float:
        """How far the base gets along a level line before it touches something that bars it."""
        segment = _segment(a, b)
        length = segment.length
        for along, shape in self._met(segment):
            if self.toll(shape, a[2], segment.at(max(along, 0.0))) is None:
                touches = [start for start, _ in segment.spans(shape, self.base.radius) if start <= along]
                length = min(length, max(touches, default=0.0))
        return max(length, 0.0)

    def _foot(self, a: Point, b: Point) -> Point | None:
        low, high = (a, b) if a[2] < b[2] else (b, a)
        piece = support(high, self.ground.pieces)
        segment = _segment(low, high)
        touching = segment.spans(piece, self.base.radius) if piece else []
        return (*segment.at(touching[-1][0])[:2], low[2]) if touching and touching[-1][0] > EPSILON else None

    def _legs(self, segment: _Segment) -> list[Leg]:
        passages = self._passages(segment, explain=True)
        if not passages:
            return [Leg("level", segment.start, segment.end, None, 0.0, 0.0, segment.length)]
        passages.sort(key=lambda passage: passage.along)
        first = passages[0]
        if first.along > 0 and (first.kind == "gap" or (first.kind == "down" and self.misfit(segment.start))):
            passages.insert(0, _Passage(0.0, "level", None, 0.0, 0.0, 0.0))
        marks = [0.0, *(passage.along for passage in passages[1:]), segment.length]
        points = [segment.start, *map(segment.at, marks[1:-1]), segment.end]
        return [
            Leg(kind, points[i], points[i + 1], shape, height, gap, marks[i + 1] - marks[i] + extra)
            for i, (_, kind, shape, height, gap, extra) in enumerate(passages)
        ]

    def _passages(self, segment: _Segment, explain: bool) -> list[_Passage]:
        """With `explain`, a refusal names the first thing in the way rather than any."""
        (x, y, z), radius = segment.end, self.base.radius
        if not on_table((x - radius, y - radius, x + radius, y + radius), self.ground):
            raise _Refused(Obstruction("edge"))
        if not abs(z) <= TOLERANCE and not support(segment.end, self.ground.pieces):
            raise _Refused(Obstruction("air"))
        if not same_level(segment.start[2], z):
            return self._change_of_level(segment) + self._column(segment) + self._sweep(segment, explain)
        if segment.elevation > TOLERANCE:
            return self._gaps(segment, 0.0, segment.length) + self._sweep(segment, explain)
        return self._sweep(segment, explain)

    def _met(self, segment: _Segment, stop_when_barred: bool = False) -> list[tuple[float, Shape]]:
        """Where the swept base enters each obstacle: a negative distance for one that it starts in."""
        (ax, ay, _), (bx, by, _), ux, uy, length, elevation = segment
        swept = self._swept
        left, right = (ax - swept, bx + swept) if ax < bx else (bx - swept, ax + swept)
        near, far = (ay - swept, by + swept) if ay < by else (by - swept, ay + swept)
        met = []
        for box, shape in self.obstacles(elevation):
            if box[0] < right and box[2] > left and box[1] < far and box[3] > near:
                if plane.box_is_aside(box, ax, ay, ux, uy, swept):
                    continue
                for start, end in spans(shape, ax, ay, ux, uy, swept):
                    if end > EPSILON and start < length - EPSILON:
                        if stop_when_barred and self.toll(shape, elevation) is None:
                            return [(start, shape)]
                        met.append((start, shape))
        return sorted(met, key=lambda entry: entry[0]) if len(met) > 1 else met

    def _sweep(self, segment: _Segment, explain: bool) -> list[_Passage]:
        passages, met = [], self._met(segment, stop_when_barred=not explain)
        for along, shape in met:
            passage = self._entry(segment, max(along, 0.0), shape, segment.elevation)
            if passage is None:
                raise _Refused(_barred(shape))
            if along >= -EPSILON:
                passages.append(passage)
        return self._with_inches(segment, met, passages) if self._rate and met else passages

    def _with_inches(
        self, segment: _Segment, met: list[tuple[float, Shape]], passages: list[_Passage]
    ) -> list[_Passage]:
        """Adds what the way of the base's centre costs inside pieces. Where they overlap, the dearest counts."""
        rates = {
            shape: rate
            for along, shape in reversed(met)
            if (rate := self._by_the_inch(shape, segment.elevation, segment.at(max(along, 0.0))))
        }
        paid: list[Span] = []
        for piece in sorted(rates, key=rates.__getitem__, reverse=True):
            before = sum(end - start for start, end in paid)
            inside = [(max(start, 0.0), min(end, segment.length)) for start, end in segment.spans(piece, 0.0)]
            paid = plane.merged(paid + inside)
            extra = (sum(end - start for start, end in paid) - before) * (rates[piece] - 1)
            entry = next((index for index, passage in enumerate(passages) if passage.shape is piece), None)
            if entry is not None:
                passages[entry] = passages[entry]._replace(extra=passages[entry].extra + extra)
            elif extra > 0:
                passages.insert(0, _Passage(0.0, "level", piece, 0.0, 0.0, extra))
        return passages

    def _entry(self, segment: _Segment, along: float, shape: Shape, elevation: float) -> _Passage | None:
        toll = self.toll(shape, elevation, (*segment.at(along)[:2], elevation))
        return None if toll is None else _Passage(along, *_way_in(shape, elevation), 0.0, toll)

    def _column(self, segment: _Segment) -> list[_Passage]:
        """What the base enters as it rises or drops."""
        rising = segment.end[2] > segment.start[2]
        (x, y, low), along = (segment.start, 0.0) if rising else (segment.end, segment.length)
        height, box = segment.elevation - low + self.base.height, plane.grown((x, y, x, y), self._swept)
        shapes: list[Shape] = [] if rising else [shape for _, shape in self.obstacles(low) if isinstance(shape, Piece)]
        shapes += [p for p in self.ground.pieces if p.bottom and p not in shapes and is_level_with(p, low, height)]
        shapes += [base for base in self.ground.bases if shares_height(base, low, height)]
        passages = []
        for shape in shapes:
            if not plane.boxes_meet(box, bounds(shape)) or clearance(shape, x, y) >= self.base.radius - TOLERANCE:
                continue
            if all(shape is not other for _, other in self.obstacles(segment.start[2])):
                passage = self._entry(segment, along, shape, low)
                if passage is None:
                    raise _Refused(_barred(shape))
                passages.append(passage)
        return passages

    def _change_of_level(self, segment: _Segment) -> list[_Passage]:
        rising = segment.end[2] > segment.start[2]
        low, high = (segment.start, segment.end) if rising else (segment.end, segment.start)
        piece = support(high, self.ground.pieces)
        if piece is None:
            raise _Refused(Obstruction("air"))
        over = segment.spans(piece, TOLERANCE + EPSILON)
        if rising:
            brink = max(over[0][0], 0.0)
            step = self._step(segment, piece, low, (0.0, brink))
            return [step, *self._gaps(segment, brink, segment.length)]
        brink = min(over[-1][1], segment.length)
        step = self._step(segment, piece, low, (brink, segment.length))
        take_off = self._take_off(segment, max(over[-1][0], 0.0), brink)
        return [*self._gaps(segment, 0.0, brink), step._replace(along=take_off)]

    def _step(self, segment: _Segment, piece: Piece, low: Point, stretch: Span) -> _Passage:
        """The passage between the low end and the high piece: a gap if there is one that the rules allow."""
        rising, height = low is segment.start, round(segment.elevation - low[2], 6)
        kind: LegKind = "up" if rising else "down"
        refusal = Obstruction("piece", piece, leg=kind)
        if low[2] > TOLERANCE and (holes := self._holes(segment, *stretch, (low[2], segment.elevation))):
            landing = support(segment.end, self.ground.pieces) or piece
            gap = round(sum(end - start + 2 * TOLERANCE for (start, end), _ in holes), 6)
            extra = self.extra("gap", landing, height, gap, segment.start)
            if extra is not None and not (rising and self.misfit(low)):
                return _Passage(0.0, "gap", landing, height, gap, extra)
            refusal = Obstruction("air", landing, leg="gap")
        gap = round(max(clearance(piece, low[0], low[1]) - self.base.radius, 0.0), 6)
        begins = None
        if self._is_local(kind):  # a climb begins at the foot of the wall, and a drop at the brink
            begins = (self._foot(segment.start, segment.end) or low) if rising else segment.at(stretch[0])
        extra = self.extra(kind, piece, height, gap, begins)
        if extra is None:
            raise _Refused(refusal)
        return _Passage(0.0, kind, piece, height, gap, extra)

    def _holes(self, segment: _Segment, start: float, end: float, levels: Sequence[float]) -> list[tuple[Span, Piece]]:
        """The stretches between start and end that are over no top at those levels, each with the piece after it."""
        tops = [piece for level in levels for piece in self.tops(level)]
        over = [(span, piece) for piece in tops for span in segment.spans(piece, TOLERANCE + EPSILON)]
        holes = []
        for (first, last), piece in sorted(over, key=lambda entry: entry[0]):
            if start + EPSILON < first <= end + EPSILON:
                holes.append(((start, first), piece))
            start = max(start, last)
        return holes

    def _gaps(self, segment: _Segment, start: float, end: float) -> list[_Passage]:
        passages = []
        for (brink, landing), piece in self._holes(segment, start, end, (segment.elevation,)):
            gap = round(landing - brink + 2 * TOLERANCE, 6)  # tops are swept with a margin at both ends
            extra = self.extra("gap", piece, 0.0, gap, segment.at(brink))
            if extra is None:
                raise _Refused(Obstruction("air", piece, leg="gap"))
            passages.append(_Passage(self._take_off(segment, start, brink), "gap", piece, 0.0, gap, extra))
            start = landing + TOLERANCE
        return passages

    def _take_off(self, segment: _Segment, start: float, brink: float) -> float:
        """A spot as near the brink as may be where the base can rest."""
        last = max(brink - TOLERANCE - 2 * EPSILON, start)
        obstruction = None
        for share in (0.0, 0.125, 0.25, 0.5, 0.75, 1.0):
            along = last + (start - last) * share
            obstruction = self.misfit(segment.at(along))
            if obstruction is None:
                return along if along > EPSILON else 0.0
        raise _Refused(obstruction or Obstruction("air"))
