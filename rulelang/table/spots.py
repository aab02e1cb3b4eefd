"""Places to set a base or a piece down."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, islice

from rulelang.table import plane
from rulelang.table.plane import XY, Box
from rulelang.table.rings import Curve, Ring, contour, grid, meetings, ring_curves, table_curves
from rulelang.table.shapes import TOLERANCE, Base, Ground, Piece, Point, Shape, bounds, holds, misfit, rounded

_SCATTERED = 128
_MOST_GRID_POINTS = 2600
_MOST_OF_A_KIND = 3000  # of likely points, and of corners: the rim of a round piece gives tens of thousands
_CORNERS_A_SHAPE = 100
_FIRST_TRIES = 32
_MENU = 8
_SPREAD_STEPS = (0.7548776662466927, 0.5698402909980532)  # inverse powers of the plastic number: they fill a box evenly


def spots(
    shape_at: Callable[[Point], Shape],
    ground: Ground,
    rings: Sequence[Ring],
    wanted: Callable[[Point], bool],
    thorough: bool = True,
) -> Iterator[Point]:
    """Distinct points where the shape fits and `wanted` holds: well spread first, and on the ground before on top.

    Unless `thorough`, `wanted` changes only at the rings, so a round base needs no grid: any room for it has a corner.
    """
    search = _Placing(shape_at((0.0, 0.0, 0.0)), ground, rings)
    verdicts: dict[Point, bool] = {}
    given: set[Point] = set()

    def will_do(point: Point) -> bool:
        if point not in verdicts:
            verdicts[point] = search.on_table(point) and not misfit(shape_at(point), ground) and wanted(point)
        return verdicts[point]

    def acceptable(points: Iterable[Point]) -> Iterator[Point]:
        for point in filter(will_do, points):
            if (key := rounded(point)) not in given:
                given.add(key)
                yield point

    def corners() -> Iterator[Point]:
        return islice(search.corners(), _MOST_OF_A_KIND + _CORNERS_A_SHAPE * (len(ground.bases) + len(ground.pieces)))

    thorough = thorough or not search.round
    if thorough or any(map(will_do, chain(islice(search.likely(), _FIRST_TRIES), corners()))):
        likely = islice(search.likely(), _MOST_OF_A_KIND)
        yield from _spread(acceptable(likely), apart=max(2 * max(search.radii), 1.0))
        yield from acceptable(chain(corners(), search.on_tops(), search.grids() if thorough else ()))


def _spread(points: Iterable[Point], apart: float) -> Iterator[Point]:
    """Holds back points that crowd earlier ones until a menu's worth has been given."""
    given: list[Point] = []
    held = []
    for point in points:
        if len(given) >= _MENU or all(math.dist(point, other) >= apart for other in given):
            given.append(point)
            yield point
        else:
            held.append(point)
    while held and len(given) < _MENU:
        given.append(max(held, key=lambda point: min(math.dist(point, other) for other in given)))
        held.remove(given[-1])
        yield given[-1]
    yield from held


class _Placing:
    """Candidates for a shape, given as it is at the origin. A piece is treated as bases as wide and as deep as it."""

    def __init__(self, shape: Shape, ground: Ground, rings: Sequence[Ring]) -> None:
        self._ground = ground
        self._rings = rings
        left, near, right, far = bounds(shape)
        self._margins = (-left, -near, right, far)
        self._table = (-left, -near, ground.width - right, ground.depth - far)
        self.radii = sorted({(right - left) / 2, (far - near) / 2})
        self.round = isinstance(shape, Base)
        self._tops = [piece for piece in ground.pieces if piece.height > TOLERANCE and self.round]
        self._zones = [ring for ring in rings if isinstance(ring.shape, Piece)]

    def on_table(self, point: Point) -> bool:
        left, near, right, far = self._table
        return left - TOLERANCE <= point[0] <= right + TOLERANCE and near - TOLERANCE <= point[1] <= far + TOLERANCE

    def likely(self) -> Iterator[Point]:
        boxes = [*self._zone_boxes(), self._table]
        for i in range(_SCATTERED):
            yield from ((*_scattered(box, i), 0.0) for box in boxes)
        yield from ((*ring.shape.at[:2], 0.0) for ring in self._rings if isinstance(ring.shape, Base))
        yield from ((x, y, 0.0) for curve in self._curves(0.0) for x, y in curve.samples(1.0))

    def corners(self) -> Iterator[Point]:
        """A point of each ring, and where rings and borders meet: on the ground, and then on each top."""
        yield from ((x, y, 0.0) for x, y in self._corners(0.0, self._table, ()))
        for top in self._tops:
            points = chain([top.centre], self._corners(top.height, top.box, contour(top, 0.0)))
            yield from ((x, y, top.height) for x, y in points if holds(top, x, y))

    def on_tops(self) -> Iterator[Point]:
        for top in self._tops:
            along = (xy for curve in self._curves_over(top.height, top.box) for xy in curve.samples(1.0))
            yield from ((x, y, top.height) for x, y in chain(along, grid(top.box, 0.5, 100)) if holds(top, x, y))

    def grids(self) -> Iterator[Point]:
        boxes = self._zone_boxes()
        for box in boxes:
            yield from ((x, y, 0.0) for x, y in grid(box, 0.125, max(_MOST_GRID_POINTS // 2 // len(boxes), 1)))
        yield from ((x, y, 0.0) for x, y in grid(self._table, 0.25, _MOST_GRID_POINTS))

    def _corners(self, z: float, box: Box, edges: Sequence[Curve]) -> Iterator[XY]:
        curves = self._curves_over(z, box)
        yield from (curve.nearest(box[0], box[1]) for curve in curves)
        curves += [*edges, *(self._borders(z, box) if self.round else ())]
        yield from meetings([*table_curves(self._ground, self._margins), *curves])

    def _curves_over(self, z: float, box: Box) -> list[Curve]:
        return [curve for curve in self._curves(z) if plane.boxes_meet(curve.box(), plane.grown(box, TOLERANCE))]

    def _zone_boxes(self) -> list[Box]:
        boxes = [bounds(shape, limit) for shape, limit in self._zones]
        left, near, right, far = self._table
        return [(max(box[0], left), max(box[1], near), min(box[2], right), min(box[3], far)) for box in boxes]

    def _curves(self, z: float) -> list[Curve]:
        """Where the shape is just wholly inside a ring's piece, and where it is on a ring."""
        curves = [curve for radius in self.radii for ring in self._zones for curve in contour(ring.shape, -radius)]
        return curves + [curve for radius in self.radii for curve in ring_curves(self._rings, radius, z)]

    def _borders(self, z: float, box: Box) -> list[Curve]:
        pieces = [piece for piece in self._ground.pieces if piece.height > z + TOLERANCE and not piece.passable]
        solid: list[Shape] = [*pieces, *self._ground.bases]
        near = [shape for shape in solid if plane.boxes_meet(bounds(shape), plane.grown(box, self.radii[-1]))]
        return [curve for shape in near for curve in contour(shape, self.radii[-1])]


def _scattered(box: Box, i: int) -> XY:
    """The i-th of a sequence that starts in the middle of the box."""
    left, near, right, far = box
    across, up = ((0.5 + step * i) % 1 for step in _SPREAD_STEPS)
    return left + (right - left) * across, near + (far - near) * up
