import math
from itertools import combinations, islice

import pytest
from layouts import anywhere, block, model, table

from rulelang.table.rings import Ring
from rulelang.table.shapes import TOLERANCE, Piece, distance, misfit, rectangle, wholly_inside
from rulelang.table.spots import spots


def model_at(point):
    return model(*point)


def in_zone(zone, ground):
    return spots(model_at, ground, [Ring(zone, 0)], lambda point: wholly_inside(model_at(point), zone))


def test_the_first_spots_are_well_spread():
    menu = list(islice(in_zone(block(0, 0, 30, 3, 0, passable=True), table()), 8))
    assert min(math.dist(a, b) for a, b in combinations(menu, 2)) >= 1
    assert max(menu)[0] - min(menu)[0] > 20


def test_a_zone_exactly_as_wide_as_the_base():
    zone = Piece(rectangle((10, 10), 8, 1, 30), 0, passable=True)
    assert next(in_zone(zone, table(zone)))


def test_the_last_place_in_a_zone():
    zone = block(0, 0, 5, 1, 0, passable=True)
    ground = table(zone, *(model(x, 0.5) for x in (0.5, 1.5, 2.5, 4.5)))
    assert next(in_zone(zone, ground)) == pytest.approx((3.5, 0.5, 0), abs=0.02)


@pytest.mark.parametrize("z", [0, 3])
def test_touching_a_small_marker(z):
    marker = model(7.123, 9.456, z, radius=0.1, height=0)
    ground = table(marker, block(5, 5, 10, 12, z))
    assert next(spots(model_at, ground, [Ring(marker, 0)], lambda at: distance(model_at(at), marker) <= TOLERANCE))


def test_pieces_are_placed_where_they_fit():
    def piece_at(point):
        return Piece(rectangle(point[:2], 2, 0.25, 90), 1.0)

    ground = table(block(3, 3, 27, 19), model(1, 1))
    found = list(islice(spots(piece_at, ground, [], anywhere), 50))
    assert len(set(found)) == 50 and not any(misfit(piece_at(point), ground) for point in found)


def test_it_ends_when_there_is_no_place():
    assert list(spots(model_at, table(block(3, 3, 9, 9)), [Ring(model(5, 5), 1)], lambda point: False)) == []
    assert list(spots(model_at, table(width=0.5), [], anywhere)) == []
