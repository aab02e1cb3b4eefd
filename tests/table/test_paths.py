import math
import random
from itertools import combinations, islice

import networkx
import pytest
import shapely
from layouts import RADIUS, agile, anywhere, block, model, on_foot, random_model, random_table, table, unhindered

from rulelang.table.rings import Ring
from rulelang.table.routes import Route
from rulelang.table.shapes import TOLERANCE, Obstruction, Piece, distance, inside, stands_on
from rulelang.table.suggestions import Guide

WALL = block(6, 2, 7, 12)


def walker(start, allowance, *shapes, price=on_foot):
    return Guide(model(*start), allowance, table(*shapes), price)


def within(limit, *shapes):
    return lambda point: any(distance(model(*point), shape) <= limit + TOLERANCE for shape in shapes)


def beyond(limit, *shapes):
    return lambda point: not within(limit, *shapes)(point)


def first(routes):
    return next(routes, None)


def circle_of_bases(x, y, count, radius):
    angles = [math.tau * i / count for i in range(count)]
    return [model(x + radius * math.cos(angle), y + radius * math.sin(angle)) for angle in angles]


def suggestions(mover, goals, wanted):
    routes = [mover.toward(goal, wanted) for goal in goals]
    routes += [mover.heading(degrees, wanted) for degrees in range(0, 360, 45)]
    return [route for route in routes + [mover.onto(piece, wanted) for piece in mover.ground.pieces] if route]


def shortest_by_brute_force(start, end, ground):
    grown = [piece.polygon.buffer(RADIUS, quad_segs=4) for piece in ground.pieces]
    grown += [shapely.Point(base.at[:2]).buffer(base.radius + RADIUS, quad_segs=5) for base in ground.bases]
    free = shapely.box(RADIUS, RADIUS, ground.width - RADIUS, ground.depth - RADIUS) - shapely.union_all(grown)
    nodes = [start[:2], end[:2], *map(tuple, shapely.get_coordinates(free).tolist())]
    pairs, free = list(combinations(nodes, 2)), free.buffer(1e-6, join_style="mitre")
    shapely.prepare(free)
    graph = networkx.Graph()
    graph.add_nodes_from(nodes)
    clear = shapely.covers(free, shapely.linestrings(pairs))
    graph.add_weighted_edges_from((a, b, math.dist(a, b)) for (a, b), ok in zip(pairs, clear, strict=True) if ok)
    return networkx.single_source_dijkstra_path_length(graph, start[:2]).get(end[:2], math.inf)


@pytest.mark.parametrize("seed", range(25))
def test_routes_are_as_short_as_brute_force_finds(seed):
    rng = random.Random(seed)
    ground = random_table(rng, pieces=3, bases=4, width=11, depth=9)
    base, end = random_model(rng, ground), random_model(rng, ground).at
    route = Guide(base, math.inf, ground, on_foot).route_to(end)
    cost = route.cost if isinstance(route, Route) else math.inf
    assert cost == pytest.approx(shortest_by_brute_force(base.at, end, ground), rel=0.005)


@pytest.mark.parametrize("seed", range(30))
def test_every_route_found_can_be_followed_at_its_cost(seed):
    rng = random.Random(seed)
    ground, price = random_table(rng, tops=True), (on_foot, agile, unhindered)[seed % 3]
    base, allowance = random_model(rng, ground, tops=True), rng.choice([3, 6, 9])
    mover, enemies = Guide(base, allowance, ground, price), ground.bases[:2]
    routes = [mover.route_to(random_model(rng, ground, tops=True).at) for _ in range(5)]
    routes += islice(mover.reachable([Ring(enemy, 1) for enemy in enemies], within(1, *enemies)), 20)
    routes += suggestions(mover, enemies, beyond(1, *enemies))
    for route in routes:
        if isinstance(route, Route):
            assert Guide(base, allowance, ground, price).follow(route.points) == route


@pytest.mark.parametrize("seed", range(40))
def test_reachable_finds_a_point_whenever_random_tries_do(seed):
    rng = random.Random(seed)
    ground = random_table(rng, bases=6, tops=seed % 2)
    mover = Guide(random_model(rng, ground), rng.uniform(1, 7), ground, agile if seed % 2 else on_foot)
    enemies, limit = ground.bases[:2], rng.choice([1, 6])
    wanted = (within if limit == 1 else beyond)(limit, *enemies)
    if found := first(mover.reachable([Ring(enemy, limit) for enemy in enemies], wanted)):
        assert wanted(found.points[-1] if found.points else mover.base.at)
    else:
        points = (random_model(rng, ground, tops=True).at for _ in range(200))
        assert not any(wanted(point) and isinstance(mover.route_to(point), Route) for point in points)


def test_a_clear_line_is_one_waypoint():
    assert walker((2, 2), 6).route_to((5, 6, 0)).points == ((5, 6, 0),)
    assert walker((2, 2), 0).route_to((2, 2, 0)) == Route((), (), 0)


def test_failures_are_telling():
    assert walker((4, 7), 6, WALL).route_to((6.5, 7, 0)) == Obstruction("piece", WALL)
    assert walker((4, 7), 6, WALL).route_to((14, 7, 0)) == Obstruction("too far", length=10)
    assert walker((4, 7), 6, WALL).route_to((9, 7, 0)) == Obstruction("piece", WALL, leg="across")


@pytest.mark.parametrize("overlap", [0, 0.009])
@pytest.mark.parametrize("degrees", range(0, 360, 37))
def test_from_contact_to_contact_round_a_base(degrees, overlap):
    dx, dy = (1 - overlap) * math.cos(math.radians(degrees)), (1 - overlap) * math.sin(math.radians(degrees))
    route = walker((5 + dx, 5 + dy), 4, model(5, 5)).route_to((5 - dx, 5 - dy, 0))
    assert route.cost == pytest.approx(math.pi, rel=0.01)


@pytest.mark.parametrize(
    "gate",
    [
        lambda width: [block(6, 0, 8, 10), block(6, 10 + width, 8, 22)],
        lambda width: [block(6, 0, 8, 10), model(7, 10.5 + width), block(6.9, 11 + width, 7.1, 22)],
        lambda width: [block(6.9, 0, 7.1, 9), model(7, 9.5), model(7, 10.5 + width), block(6.9, 11 + width, 7.1, 22)],
        lambda width: [block(6, width, 8, 22)],
    ],
)
def test_a_gap_of_exactly_the_width_of_the_base(gate):
    assert isinstance(walker((3, 6), 30, *gate(1.0)).route_to((11, 15, 0)), Route)
    assert isinstance(walker((3, 6), 30, *gate(0.97)).route_to((11, 15, 0)), Obstruction)


def test_a_piece_is_crossed_only_when_that_is_cheaper():
    fence = block(6, 2, 6.2, 12, 1)
    assert walker((4, 7), 20, fence, price=agile).route_to((8, 7, 0)).cost == pytest.approx(6)
    assert walker((4, 11.5), 20, fence, price=agile).route_to((8, 11.5, 0)).cost < 5


def test_a_climb_goes_straight_to_the_wall():
    route = walker((2, 2), 20, block(8, 0, 14, 22), price=agile).route_to((10, 8, 3))
    assert [leg.kind for leg in route.legs] == ["level", "up"]
    assert route.cost == pytest.approx(14)


def test_over_a_piece_that_cannot_be_walked_round():
    route = walker((2, 2), 20, block(5, 0, 7, 22), price=agile).route_to((10, 8, 0))
    assert [leg.kind for leg in route.legs if leg.kind != "level"] == ["up", "down"]
    assert route.cost == pytest.approx(16, rel=0.01)


def test_a_tall_piece_is_climbed_by_way_of_a_low_one():
    def short_climbs(kind, shape, height, gap):
        return height if kind == "up" and height <= 2 and gap == 0 else None

    route = walker((2, 2), 20, block(8, 0, 12, 9, 4), block(6, 6, 8, 9, 2), price=short_climbs).route_to((10, 2, 4))
    assert [leg.height for leg in route.legs if leg.kind == "up"] == [2, 2]


def test_a_jump_is_made_where_the_gap_is_narrow():
    def jumps(kind, shape, height, gap):
        return 0.0 if kind == "gap" and gap <= 1.5 else None

    far_side = Piece(((10, 0), (12, 0), (12, 10), (6, 10), (6, 9), (10, 9)), 3.0)
    route = walker((3, 2, 3), 30, block(2, 0, 5, 10), far_side, price=jumps).route_to((11, 2, 3))
    assert max(leg.gap for leg in route.legs) <= 1.5


def test_round_the_inner_corner_of_two_tops():
    route = walker((3, 9, 3), 20, block(2, 2, 4, 10), block(4, 2, 10, 4)).route_to((9, 3, 3))
    assert route.cost == pytest.approx(2 * math.hypot(1, 5))


@pytest.mark.parametrize("limit", [0, 1])
def test_a_target_at_the_very_limit_is_reached(limit):
    for spare, expected in ((0, True), (0.015, True), (0.03, False)):
        away = 7 + limit + spare
        enemy = model(2 + 0.8 * away, 2 + 0.6 * away)
        assert bool(first(walker((2, 2), 6, enemy).reachable([Ring(enemy, limit)], within(limit, enemy)))) == expected


def test_a_target_at_the_limit_round_a_corner_is_reached():
    enemy = model(10.3, 7)
    needed = walker((4, 10), 30, WALL).route_to(enemy.at).cost - 2
    for allowance, expected in ((needed, True), (needed - 0.05, False)):
        assert (
            bool(first(walker((4, 10), allowance, WALL, enemy).reachable([Ring(enemy, 1)], within(1, enemy))))
            == expected
        )


def test_the_last_place_in_contact_is_found():
    enemy = model(10, 10)
    crowd = circle_of_bases(10, 10, 6, 1.0)
    free = crowd.pop(1)
    route = first(walker((5, 10), 12, enemy, *crowd).reachable([Ring(enemy, 0)], within(0, enemy)))
    assert route.points[-1] == pytest.approx(free.at, abs=0.03)


def test_no_way_out_of_a_ring_of_bases():
    crowd = circle_of_bases(10, 10, 8, 1.8)
    rings, wanted = [Ring(base, 1) for base in crowd], beyond(1, *crowd)
    assert first(walker((10, 10), 6, *crowd).reachable(rings, wanted)) is None
    assert first(walker((10, 10), 6, *crowd, price=unhindered).reachable(rings, wanted))


def test_a_target_on_a_roof_is_reached_only_by_a_climber():
    roof, enemy = block(6, 2, 12, 12), model(8, 7, 3)
    for price, expected in ((agile, True), (on_foot, False)):
        mover = walker((4, 7), 6, roof, enemy, price=price)
        assert bool(first(mover.reachable([Ring(enemy, 1)], within(1, enemy)))) == expected


def test_with_no_ring_in_reach_only_the_start_is_tested():
    asked = []
    assert list(walker((2, 2), 6).reachable([Ring(model(20, 20), 1)], asked.append)) == []
    assert asked == [(2, 2, 0)]


def test_thorough_finds_what_no_ring_marks():
    route = first(walker((4, 4), 6).reachable([], lambda point: math.dist(point, (6.3, 7.1, 0)) < 0.4, thorough=True))
    assert route.cost < 6


def test_reachable_points_are_distinct():
    enemy = model(6, 4)
    ends = [route.points[-1] for route in walker((2, 4), 8, enemy).reachable([Ring(enemy, 1)], within(1, enemy))]
    assert len(ends) > 8 and all(math.dist(a, b) > 1e-6 for a, b in combinations(ends, 2))


def test_toward_ends_in_contact_or_as_near_as_is_wanted():
    enemy = model(8, 2)
    assert walker((2, 2), 6, enemy).toward(enemy, anywhere).points == ((7, 2, 0),)
    assert walker((2, 2), 3, enemy).toward(enemy, anywhere).points == ((5, 2, 0),)
    assert walker((2, 2), 6, enemy).toward(enemy, beyond(1, enemy)).cost == pytest.approx(4, abs=0.03)
    assert walker((2, 2), 3, enemy).toward(enemy, within(1, enemy)) is None


def test_toward_settles_for_a_wanted_point_off_the_way():
    goal, other = model(25, 5), model(5, 9)
    route = walker((5, 5), 6, goal, other).toward(goal, within(0, other))
    assert route.points[-1][0] > 5.8


def test_toward_meets_the_goal_on_the_side_that_it_comes_from():
    wall, goal = block(5, 0, 5.2, 8, 3), model(7, 5)
    end = walker((3, 5), 20, wall, goal).toward(goal, anywhere).points[-1]
    assert distance(model(*end), goal) <= TOLERANCE and end[1] > 5.5


def test_toward_leaves_a_dead_end():
    pocket = Piece(((4, 4), (12, 4), (12, 16), (4, 16), (4, 15), (11, 15), (11, 5), (4, 5)), 3.0)
    goal, at = model(16, 10), (10, 10, 0)
    for _ in range(9):
        at = (at, *walker(at, 3, pocket, goal).toward(goal, anywhere).points)[-1]
    assert distance(model(*at), goal) <= TOLERANCE


def test_toward_a_goal_out_of_reach_still_gets_nearer():
    goal, wall = model(20, 10, 3), block(15, 0, 25, 22)
    assert walker((2, 10), 6, wall, goal).toward(goal, anywhere).points[-1][0] > 7.5


def test_toward_a_zone_goes_into_it():
    zone = block(5, 2, 9, 6, 0, passable=True)
    assert inside(model(*walker((2, 4), 4, zone).toward(zone, anywhere).points[-1]), zone)


def test_heading_stops_at_the_allowance_an_obstacle_or_the_edge():
    mover = walker((3, 5), 6, WALL)
    assert [mover.heading(degrees, anywhere).cost for degrees in (0, 90, 180)] == pytest.approx([2.5, 6, 2.5])
    assert walker((5.5, 5), 6, WALL).heading(0, anywhere) is None
    assert walker((3, 5), math.inf).heading(90, anywhere).points == ((3, 21.5, 0),)


def test_onto_a_top_that_can_be_climbed():
    roof = block(12, 8, 15, 12, 2)
    assert stands_on(model(*walker((10, 10), 6, roof, price=agile).onto(roof, anywhere).points[-1]), roof)
    assert walker((10, 10), 6, roof).onto(roof, anywhere) is None


def test_a_route_on_foot_cuts_into_nothing_by_more_than_the_tolerance():
    rng = random.Random(4)
    for _ in range(60):
        ground = random_table(rng, bases=8)
        base = random_model(rng, ground)
        route = Guide(base, math.inf, ground, on_foot).route_to(random_model(rng, ground).at)
        if isinstance(route, Route):
            line = shapely.LineString([base.at, *route.points])
            gaps = [line.distance(piece.polygon) for piece in ground.pieces]
            gaps += [line.distance(shapely.Point(other.at)) - other.radius for other in ground.bases]
            assert min(gaps) >= RADIUS - TOLERANCE


@pytest.mark.parametrize("radius", [0.0, 0.5, 3.0])
@pytest.mark.parametrize("allowance", [0, 0.001, math.inf])
def test_extreme_sizes_and_allowances(radius, allowance):
    enemy = model(14, 7)
    mover = Guide(model(3, 7, radius=radius), allowance, table(WALL, enemy), on_foot)
    assert isinstance(mover.route_to((20, 7, 0)), Route) == (allowance == math.inf)
    assert first(mover.reachable([Ring(enemy, math.inf), Ring(WALL, 0)], anywhere, thorough=True)) == Route((), (), 0)
    assert all(mover.follow(route.points) == route for route in suggestions(mover, [enemy, WALL], anywhere))
