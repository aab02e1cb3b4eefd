import math
import random
import subprocess
import sys

import pytest
import shapely
from layouts import block, model, random_piece, table

from rulelang.table.shapes import (
    Obstruction,
    Piece,
    distance,
    inside,
    misfit,
    outline_fault,
    rectangle,
    spans,
    stands_on,
    under,
    wholly_inside,
)

HORSESHOE = Piece(((0, 0), (5, 0), (5, 5), (4, 5), (4, 1), (1, 1), (1, 5), (0, 5)), 2.0)


@pytest.mark.parametrize(
    ("a", "b", "expected"),
    [
        (model(0, 0), model(3, 4), 4),
        (model(0, 0), model(0.2, 0), 0),
        (model(0, 0), model(4, 0, 4), 5),
        (model(0, 0), block(2, -1, 3, 1), 1.5),
        (model(0, 0, 7), block(3.5, -1, 5, 1), 5),
        (model(0, 0, 3), block(-1, -1, 1, 1), 0),
        (block(0, 0, 1, 1), block(4, 5, 6, 6), 5),
    ],
)
def test_distance_is_from_edge_to_edge(a, b, expected):
    assert distance(a, b) == distance(b, a) == pytest.approx(expected)


def test_distances_and_spans_agree_with_shapely():
    rng = random.Random(1)
    for _ in range(300):
        piece, x, y, angle = random_piece(rng, 6, 6), rng.uniform(0, 6), rng.uniform(0, 6), rng.uniform(0, 7)
        assert distance(model(x, y), piece) == pytest.approx(max(piece.polygon.distance(shapely.Point(x, y)) - 0.5, 0))
        ux, uy = math.cos(angle), math.sin(angle)
        found = spans(piece, x, y, ux, uy, 0.5)
        for along in (rng.uniform(-5, 5) for _ in range(10)):
            near = piece.polygon.distance(shapely.Point(x + ux * along, y + uy * along)) < 0.5
            assert any(start < along < end for start, end in found) == near


@pytest.mark.parametrize(
    ("outline", "word"),
    [
        ((), "three"),
        (((0, 0), (1, 1), (0, 0)), "three"),
        (((0, 0), (1, 1), (2, 2)), "area"),
        (((0, 0), (1, 1), (1, 0), (0, 1)), "crosses"),
        (((0, 0), (1, math.nan), (1, 0)), "finite"),
    ],
)
def test_faulty_outlines(outline, word):
    assert word in outline_fault(outline)


def test_an_outline_may_be_concave_clockwise_or_closed():
    outline = (*HORSESHOE.outline[::-1], HORSESHOE.outline[-1])
    assert outline_fault(outline) is None
    assert inside(model(*Piece(outline, 1).centre), HORSESHOE)


def test_rectangle_turns_about_its_centre():
    assert set(rectangle((5, 5), 4, 2, 90)) == set(block(4, 3, 6, 7).outline)


@pytest.mark.parametrize(
    ("outline", "convex"),
    [
        (rectangle((3, 3), 2, 1, 30), True),
        (rectangle((3, 3), 2, 1, 30)[::-1], True),
        (HORSESHOE.outline, False),
        (((0, 0), (1, 0), (2, 0)), False),
        (((0, 0), (2, 2), (2, 0), (0, 2)), False),
        (tuple((math.cos(n * 0.8 * math.pi), math.sin(n * 0.8 * math.pi)) for n in range(5)), False),
    ],
)
def test_only_a_simple_outline_with_no_dent_is_convex(outline, convex):
    assert Piece(outline, 1).is_convex == convex


def test_containment_includes_the_limit():
    piece = block(0, 0, 4, 4)
    assert inside(model(4.005, 2), piece) and not inside(model(4.02, 2), piece)
    assert wholly_inside(model(3.505, 2), piece) and not wholly_inside(model(3.52, 2), piece)
    assert wholly_inside(block(1, 1, 4.005, 2), piece) and not wholly_inside(block(1, 1, 4.02, 2), piece)
    assert stands_on(model(4, 2, 3), piece) and not stands_on(model(2, 2), piece)
    assert under(model(4.4, 2), piece) and not under(model(4.5, 2), piece) and not under(model(2, 2, 2), piece)


WALL, OTHER = block(10, 10, 12, 12), model(5, 5)


@pytest.mark.parametrize(
    ("shape", "expected"),
    [
        (model(0.495, 1), None),
        (model(0.4, 1), Obstruction("edge")),
        (model(math.nan, 1), Obstruction("edge")),
        (model(5.995, 5), None),
        (model(5.9, 5), Obstruction("base", OTHER)),
        (model(5, 5, radius=0.2, height=0), Obstruction("base", OTHER)),
        (model(9.505, 11), None),
        (model(9.6, 11), Obstruction("piece", WALL)),
        (model(11, 11, radius=0), Obstruction("piece", WALL)),
        (model(10, 11, 3), None),
        (model(9.9, 11, 3), Obstruction("air")),
        (model(2, 2, -1), Obstruction("air")),
        (model(21, 11), None),
        (block(8, 10, 10.005, 11), None),
        (block(8, 10, 10.1, 11), Obstruction("piece", WALL)),
        (block(4, 4, 5, 5), Obstruction("base", OTHER)),
        (block(4, 4, 11, 11, passable=True), None),
        (block(-1, 4, 1, 5, passable=True), Obstruction("edge")),
    ],
)
def test_misfit(shape, expected):
    assert misfit(shape, table(WALL, OTHER, block(20, 10, 22, 12, passable=True))) == expected


def test_a_table_with_only_convex_terrain_never_imports_shapely():
    script = """
import sys
from rulelang.table import crossings, paths, shapes, sight, spots
a, b = shapes.Base((2, 2, 0), 0.5, 1), shapes.Base((4, 2, 0), 0.5, 1)
assert paths.Walker(a, 9, shapes.Ground(9, 9, (), (b,)), lambda *_: None).route_to((6, 2, 0)).cost > 4
wall = shapes.Piece(shapes.rectangle((3, 2), 0.2, 3, 0), 3)
assert not shapes.outline_fault(wall.outline) and crossings.crossing(a, b, wall)
assert not sight.visible(a, b, (wall,)) and "shapely" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", script], check=True)
