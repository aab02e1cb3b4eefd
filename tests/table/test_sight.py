import math
import random

import pytest
import shapely
from layouts import block, model, random_model, random_table

from rulelang.table import crossings
from rulelang.table.crossings import crossing
from rulelang.table.shapes import Piece, distance, rectangle
from rulelang.table.sight import visible

VIEWER, TARGET = model(2, 5), model(12, 5)


@pytest.mark.parametrize(
    ("pieces", "expected"),
    [
        ((), True),
        ((block(6, 0, 7, 10),), False),
        ((block(6, 0, 7, 10, 1.5),), True),
        ((block(6, 0, 7, 10, 1.6),), False),
        ((block(6, 0, 7, 5.1),), True),
        ((block(6, 0, 7, 5), block(6, 5, 7, 10)), False),
        ((block(6, 0, 6.01, 5.071), block(6, 5.073, 6.01, 10)), True),
        ((block(1, 0, 3, 10, passable=True), block(11, 0, 13, 10, passable=True)), True),
        ((block(6, 0, 7, 10, passable=True),), False),
    ],
)
def test_visible_on_the_ground(pieces, expected):
    assert visible(VIEWER, TARGET, pieces) == expected


def test_a_roof_hides_what_is_back_from_its_edge():
    tower = block(4, 0, 14, 10, 6)
    assert visible(VIEWER, model(4.5, 5, 6), (tower,)) and not visible(VIEWER, model(12, 5, 6), (tower,))
    assert visible(model(4.2, 5, 6), VIEWER, (tower,)) and not visible(model(12, 5, 6), VIEWER, (tower,))


def test_a_piece_is_seen_by_any_part():
    target = block(10, 0, 11, 10, 1)
    assert visible(VIEWER, target, (target, block(9, 0, 10, 9)))
    assert not visible(VIEWER, target, (target, block(9, -1, 10, 11)))


def sees_by_brute_force(viewer, target, pieces):
    (x, y, z), (tx, ty, tz) = viewer.at, target.at
    rim = [(tx + target.radius * math.cos(i / 10), ty + target.radius * math.sin(i / 10)) for i in range(63)]
    lines = shapely.linestrings([[(x, y, z + viewer.height), (*xy, tz + target.height)] for xy in rim])
    blocked = set()
    for piece in pieces:
        cuts, which = shapely.get_coordinates(shapely.intersection(lines, piece.polygon), return_index=True)
        for cut, i in zip(cuts, which, strict=True):
            share = math.dist(cut, (x, y)) / math.dist(rim[i], (x, y))
            if z + viewer.height + share * (tz + target.height - z - viewer.height) < piece.height - 0.01:
                blocked.add(i)
    return len(blocked) < len(rim)


def test_visible_agrees_with_brute_force():
    rng = random.Random(2)
    for _ in range(150):
        ground = random_table(rng, bases=2, tops=True)
        assert visible(*ground.bases, ground.pieces) == sees_by_brute_force(*ground.bases, ground.pieces)


def test_crossing_is_only_the_part_in_the_fan():
    wall = Piece(((4, 0), (13, 0), (13, 4), (12, 4), (12, 1), (5, 1), (5, 10), (4, 10)), 1.0)
    assert distance(TARGET, wall) == pytest.approx(0.5)
    assert distance(TARGET, crossing(VIEWER, TARGET, wall)) == pytest.approx(6.5)


def test_a_piece_crossed_twice_is_measured_to_both_parts_and_not_between():
    horseshoe = Piece(((4, 0), (11, 0), (11, 10), (10, 10), (10, 1), (5, 1), (5, 10), (4, 10)), 1.0)
    part = crossing(VIEWER, TARGET, horseshoe)
    assert [distance(base, part) for base in (VIEWER, model(7.5, 5), TARGET)] == pytest.approx([1.5, 2, 0.5])
    assert distance(block(7, 4, 8, 6), part) == pytest.approx(2)


@pytest.mark.parametrize(
    "obstacle",
    [block(12.5, 0, 13, 10), block(11, 5.5, 13, 6), block(1, 0, 1.5, 10), block(6, 0, 7, 10, 0), model(13, 5)],
)
def test_touching_and_zones_are_no_crossing(obstacle):
    assert crossing(VIEWER, TARGET, obstacle) is None


def test_sloping_lines_pass_over_what_is_low():
    tower, viewer = block(0, 0, 3, 10, 4), model(2, 5, 4)
    assert crossing(viewer, TARGET, tower) is None
    assert crossing(viewer, TARGET, block(5, 0, 6, 10, 1)) is None
    assert crossing(viewer, TARGET, model(5, 5)) is None
    assert crossing(viewer, TARGET, block(10, 0, 11, 10, 1))
    assert crossing(viewer, TARGET, model(10.5, 5))


def test_crossing_a_base_agrees_with_shapely():
    rng = random.Random(3)
    for _ in range(300):
        ground = random_table(rng, pieces=0, bases=2, width=6, depth=4)
        (viewer, target), other = ground.bases, random_model(rng, ground)
        disc = shapely.Point(target.at[:2]).buffer(0.49)
        apex = shapely.LineString([viewer.at[:2], target.at[:2]]).interpolate(0.5)
        gap = disc.union(apex).convex_hull.distance(shapely.Point(other.at[:2])) - other.radius
        assert abs(gap) < 0.002 or (crossing(viewer, target, other) == other) == (gap < 0)


def test_the_quick_cut_of_a_convex_piece_agrees_with_shapely():
    rng, cut = random.Random(1), 0
    for _ in range(400):
        piece = Piece(
            rectangle((rng.uniform(2, 8), rng.uniform(-2, 2)), 3, rng.uniform(0.2, 2), rng.uniform(0, 180)), 1
        )
        discs = (0, 0, rng.choice([0, 0.3])), (10, rng.uniform(-1, 1), rng.uniform(0.4, 1))
        if all(crossings._is_clear_of(piece, disc) for disc in discs):
            areas = [
                (part.polygon.area if part else 0)
                for part in (crossings._between_the_discs(piece, *discs), crossings._clipped(piece, *discs))
            ]
            assert areas[0] == pytest.approx(areas[1], abs=0.01)
            cut += areas[0] > 0
    assert cut > 100
