"""Where a move may end, or a thing be set down, as polygons for a frontend to shade.

The table is cut along every line at which the answer can change: round each obstacle, and along the rings of the
`must` lines. One point of each part is then put to the judge that takes the answer itself. Where no such lines are
known, as behind an obstacle or for a line of sight, a grid cuts it too, and the border is only as fine as the grid.
"""

import math
from collections.abc import Callable, Iterator, Sequence

import shapely
from shapely import affinity
from shapely.geometry.base import BaseGeometry

from rulelang.engine.judging.moving import Moving, Placing
from rulelang.table import shapes
from rulelang.table.plane import XY
from rulelang.table.rings import Ring
from rulelang.table.shapes import Base, Ground, Piece, Shape

Polygon = list[list[list[float]]]  # its outline and then its holes, each a list of corners
_FINEST_GRID = 0.25
_MOST_CELLS = 900
_FAR = 1000  # times as far from the mover as an obstacle is


def area_of_a_move(move: Moving) -> list[Polygon]:
    ground, ending, start = move.walker.ground, move.ending, move.base.at[:2]
    footprint = _seen_from_above(move.base_at((0, 0, 0)))
    reach = shapely.Point(start).buffer(min(move.allowance, ground.width + ground.depth), quad_segs=24)
    whole = reach & _room_for(footprint, ground)
    obstacles = (_touching(shape, footprint) for shape in _things_on(ground))
    shadows = [_shadow(obstacle, start) for obstacle in obstacles if obstacle.intersects(reach)]
    uncertain = whole if ending.needs_a_grid or move.movement.is_uneven() else shapely.union_all(shadows) & whole
    borders = [*_borders(footprint, ground, ending.rings(move.base)), *_grid(uncertain)]

    def is_legal(x: float, y: float) -> bool:
        point = ending.table.resting_point(x, y, move.base.at[2])
        return move.may_end_at(point) and move.can_reach(point)

    return _legal_parts(whole, borders, is_legal)


def area_of_a_place(placing: Placing, degrees: float) -> list[Polygon]:
    ending, at_the_origin = placing.ending, placing.shape_at((0, 0, 0), degrees)
    ground, footprint = ending.table.ground_for(placing.thing), _seen_from_above(at_the_origin)
    is_round = isinstance(at_the_origin, Base)
    whole, rings = _room_for(footprint, ground), ending.rings(at_the_origin)
    borders = [*_borders(footprint, ground, rings), *(_grid(whole) if ending.needs_a_grid else ())]

    def is_legal(x: float, y: float) -> bool:
        shape = placing.shape_at(ending.table.resting_point(x, y) if is_round else (x, y, 0), degrees)
        return not shapes.misfit(shape, ground) and ending.holds(shape)

    return _legal_parts(whole, borders, is_legal)


def _things_on(ground: Ground) -> list[Shape]:
    return [*ground.pieces, *ground.bases]


def _seen_from_above(shape: Shape) -> BaseGeometry:
    return shape.polygon if isinstance(shape, Piece) else shapely.Point(shape.at[:2]).buffer(max(shape.radius, 1e-6))


def _room_for(footprint: BaseGeometry, ground: Ground) -> BaseGeometry:
    west, south, east, north = footprint.bounds
    fits = east - west <= ground.width and north - south <= ground.depth
    return shapely.box(-west, -south, ground.width - east, ground.depth - north) if fits else shapely.Polygon()


def _on_the_edge(shape: Shape, footprint: BaseGeometry) -> BaseGeometry:
    """The centres at which the footprint, which is convex, lies across the shape's outline."""
    corners = shapely.get_coordinates(_seen_from_above(shape))
    offsets = shapely.get_coordinates(footprint)
    is_small = isinstance(shape, Base)  # nothing is ever asked to be inside a base, so it can be swept whole
    strokes = [corners] if is_small else [corners[index : index + 2] for index in range(len(corners) - 1)]
    swept = (shapely.MultiPoint((stroke[:, None] - offsets).reshape(-1, 2)).convex_hull for stroke in strokes)
    return shapely.union_all(list(swept))


def _touching(shape: Shape, footprint: BaseGeometry) -> BaseGeometry:
    return _on_the_edge(shape, footprint) | _seen_from_above(shape)


def _borders(footprint: BaseGeometry, ground: Ground, rings: Sequence[Ring]) -> Iterator[BaseGeometry]:
    for shape in dict.fromkeys((*_things_on(ground), *(ring.shape for ring in rings))):
        yield _on_the_edge(shape, footprint).boundary
        if isinstance(shape, Piece):
            yield shape.polygon.boundary
    yield from (_touching(ring.shape, footprint).buffer(ring.distance).boundary for ring in rings if ring.distance > 0)


def _shadow(obstacle: BaseGeometry, start: XY) -> BaseGeometry:
    """All that cannot be reached from the start in a straight line without meeting the obstacle."""
    return shapely.GeometryCollection([obstacle, affinity.scale(obstacle, _FAR, _FAR, origin=start)]).convex_hull


def _grid(region: BaseGeometry) -> Iterator[BaseGeometry]:
    if not region.area:
        return
    step = max(_FINEST_GRID, math.sqrt(region.area / _MOST_CELLS))
    west, south, east, north = region.bounds
    across = [[(x, south), (x, north)] for x in _steps(west, east, step)]
    along = [[(west, y), (east, y)] for y in _steps(south, north, step)]
    yield shapely.MultiLineString(across + along) & region.buffer(0.01)  # so that its lines cross the border
    yield region.boundary


def _steps(first: float, last: float, step: float) -> list[float]:
    return [first + step * number for number in range(1, math.ceil((last - first) / step))]


def _legal_parts(
    whole: BaseGeometry, borders: list[BaseGeometry], is_legal: Callable[[float, float], bool]
) -> list[Polygon]:
    if not whole.area:
        return []
    near = [border & whole.buffer(0.01) for border in borders if border and border.intersects(whole)]
    parts = shapely.get_parts(shapely.polygonize([shapely.union_all([whole.boundary, *near], grid_size=1e-4)]))
    tried = zip(parts, shapely.get_coordinates(shapely.point_on_surface(parts)).tolist(), strict=True)
    legal = [part for part, (x, y) in tried if shapely.contains_xy(whole, x, y) and is_legal(x, y)]
    merged = shapely.get_parts(shapely.union_all(legal).simplify(0.005))
    return [[_corners(ring) for ring in (part.exterior, *part.interiors)] for part in merged if part.area > 1e-3]


def _corners(ring: shapely.LinearRing) -> list[list[float]]:
    return [[round(x, 3), round(y, 3)] for x, y in ring.coords[:-1]]
