import math

import pytest
from layouts import agile, block, model, on_foot, table, unhindered

from rulelang.table.paths import Walker
from rulelang.table.routes import Route
from rulelang.table.shapes import Obstruction, Piece, misfit

FENCE, TOWER, NEXT_TOWER = block(4, 0, 4.2, 22, 1), block(10, 2, 14, 8), block(16, 2, 20, 8)


def follow(start, points, *shapes, price=agile, allowance=math.inf):
    return Walker(model(*start), allowance, table(*shapes), price).follow(points)


def summary(route):
    return [(leg.kind, leg.shape, leg.height, pytest.approx(leg.gap)) for leg in route.legs]


def test_staying_put_costs_nothing():
    assert follow((2, 5), [], allowance=0) == Route((), (), 0)


def test_the_allowance_includes_its_limit():
    assert follow((2, 5), [(5, 9, 0), (6.005, 9, 0)], allowance=6).cost == pytest.approx(6.005)
    assert follow((2, 5), [(5, 9, 0), (7, 9, 0)], allowance=6) == Obstruction("too far", length=7)


def test_a_waypoint_off_the_table_is_refused():
    assert follow((2, 5), [(0, 6, 0), (2, 7, 0)]) == Obstruction("edge")


def test_the_first_thing_in_the_way_is_named():
    other = model(8, 5.9)
    assert follow((2, 5), [(9, 5, 0)], other, FENCE, price=on_foot) == Obstruction("piece", FENCE, leg="across")
    assert follow((2, 5), [(9, 5, 0)], other, FENCE) == Obstruction("base", other, leg="through")


def test_a_piece_is_paid_for_once_for_each_entry():
    assert follow((2, 5), [(4.1, 5, 0), (6, 5, 0)], FENCE).cost == pytest.approx(6)
    assert follow((2, 5), [(3.51, 5, 0), (6, 5, 0)], FENCE).cost == pytest.approx(6)
    assert follow((2, 5), [(6, 5, 0), (2, 5, 0)], FENCE).cost == pytest.approx(12)
    horseshoe = Piece(((4, 0), (9, 0), (9, 9), (8, 9), (8, 1), (5, 1), (5, 9), (4, 9)), 1.0)
    assert follow((2, 5), [(11, 5, 0)], horseshoe).cost == pytest.approx(13)


def test_passable_pieces_are_asked_about_but_never_bar():
    zone = block(4, 0, 6, 22, 0, passable=True)
    assert follow((2, 5), [(8, 5, 0)], zone, price=on_foot).cost == pytest.approx(6)
    assert follow((2, 5), [(8, 5, 0)], zone).cost == pytest.approx(8)
    assert follow((5, 5), [(8, 5, 0)], zone).cost == pytest.approx(3)


def test_several_passages_come_in_order_and_join_up():
    other = model(7, 5)
    route = follow((2, 5), [(16, 5, 0)], TOWER, other, FENCE, price=unhindered)
    assert [(leg.kind, leg.shape) for leg in route.legs] == [("across", FENCE), ("through", other), ("across", TOWER)]
    assert [leg.start for leg in route.legs] == [(2, 5, 0), *(leg.end for leg in route.legs[:-1])]
    assert route.cost == pytest.approx(14)


def test_up_and_down():
    route = follow((9, 5), [(11, 5, 3), (14.75, 5, 0)], TOWER)
    assert summary(route) == [("up", TOWER, 3, 0.5), ("down", TOWER, 3, 0.25)]
    assert route.cost == pytest.approx(5.75 + 4 + 2)
    assert follow((7, 5), [(11, 5, 3)], TOWER) == Obstruction("piece", TOWER, leg="up")
    assert follow((11, 5, 3), [(7, 5, 0)], TOWER) == Obstruction("piece", TOWER, leg="down")


def test_a_drop_needs_room_below_even_in_mid_move():
    other = model(9.5, 5)
    assert follow((11, 5, 3), [(9.5, 5.2, 0), (9.5, 9, 0)], TOWER, other).shape == other
    assert follow((11, 5, 3), [(9.9, 5, 0), (8, 5, 0)], TOWER).shape == TOWER


def test_a_climb_does_not_pass_through_a_base_at_the_edge():
    other = model(10, 5, 3)
    assert follow((9.5, 5), [(10, 7, 3)], TOWER, other) == Obstruction("base", other, leg="through")


def test_walking_off_an_edge_is_refused():
    assert follow((11, 5, 3), [(15, 5, 3), (17, 5, 3)], TOWER, NEXT_TOWER) == Obstruction("air")
    assert follow((11, 5, 3), [(17, 5, 3)], TOWER, NEXT_TOWER, price=on_foot).leg == "gap"


def test_a_gap_starts_at_the_brink():
    route = follow((11, 5, 3), [(17, 5, 3)], TOWER, NEXT_TOWER)
    assert summary(route) == [("level", None, 0, 0), ("gap", NEXT_TOWER, 0, 2)]
    assert route.legs[1].start == pytest.approx((14, 5, 3))


def test_a_gap_starts_further_back_when_the_brink_is_taken():
    shapes = (TOWER, NEXT_TOWER, model(14, 5, 3))
    route = follow((11, 5, 3), [(17, 5, 3)], *shapes, price=unhindered)
    (start,) = (leg.start for leg in route.legs if leg.kind == "gap")
    assert misfit(model(*start), table(*shapes)) is None


def test_a_gap_between_different_heights():
    lower = block(16, 2, 20, 8, 2)
    assert summary(follow((11, 5, 3), [(17, 5, 2)], TOWER, lower))[-1] == ("gap", lower, 1, 2)
    assert summary(follow((17, 5, 2), [(11, 5, 3)], TOWER, lower)) == [("gap", TOWER, 1, 2)]


def test_tops_that_touch_have_no_gap():
    assert summary(follow((11, 5, 3), [(15, 5, 3)], TOWER, block(14, 2, 16, 8))) == [("level", None, 0, 0)]
    assert summary(follow((15, 5, 2), [(13, 5, 3)], TOWER, block(14, 2, 16, 8, 2))) == [("up", TOWER, 1, 0.5)]


def test_each_price_is_asked_for_once():
    asked = []
    walker = Walker(model(2, 5), 20, table(FENCE), lambda *question: asked.append(question) or 1.0)
    walker.follow([(6, 5, 0), (2, 6, 0), (6, 7, 0)])
    assert asked == [("across", FENCE, 1, 0)]
