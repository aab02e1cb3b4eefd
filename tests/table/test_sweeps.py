"""Paths, templates and floors against brute force, on seeded random tables."""

import math
from random import Random

import pytest
import shapely
from fuzz.fuzzing import SCALE

from rulelang.table import areas, shapes, sight
from rulelang.table.legs import Mover
from rulelang.table.measured import MeasuredTable
from rulelang.table.shapes import TOLERANCE, Base, Ground, Piece, circle, rectangle
from rulelang.table.sweeps import Sweep, strokes_between
from rulelang.table.things import Thing

MOVER, OTHER = Thing("model", "mover"), Thing("model", "other")


def spot(random, z=0):
    return random.uniform(1, 11), random.uniform(1, 11), z


def some_piece(random):
    centre, kind = spot(random)[:2], random.choice(["wall", "wall", "low", "smoke", "wood", "floor"])
    outline = rectangle(centre, random.uniform(1, 5), random.uniform(0.2, 1.5), random.uniform(0, 180))
    if kind in ("smoke", "wood"):
        return Piece(circle(centre, 1), 3, passable=True, opaque=kind == "smoke")
    return Piece(outline, 2.2, bottom=2) if kind == "floor" else Piece(outline, 3 if kind == "wall" else 1.2)


def some_table(random):
    """With a stroke that goes through nothing solid."""
    while True:
        pieces = {Thing("terrain", str(n)): some_piece(random) for n in range(4)}
        other = Base(spot(random, random.choice([0, 0, 2.5])), 0.5, random.choice([0.8, 1.5, 2.5]))
        mover = Base(spot(random), random.choice([0.3, 0.6]), random.choice([0.8, 1.5]))
        (stroke,) = strokes_between(mover.at, spot(random))
        swept = shapely.LineString([mover.at[:2], stroke.at(stroke.length)[:2]]).buffer(mover.radius)
        there = shapely.Point(other.at[:2]).buffer(0.5)
        solid = [piece.polygon for piece in pieces.values() if not piece.passable and not piece.bottom]
        if not any(shape.intersects(swept) or shape.intersects(there) for shape in solid):
            return Sweep(MeasuredTable((12, 12), {**pieces, OTHER: other}), MOVER, mover, stroke), tuple(pieces)


TESTS = {
    "within": lambda table, pieces: table.within(MOVER, 2, (OTHER, *pieces[:1])),
    "wholly within": lambda table, pieces: table.wholly_within(MOVER, 3, (OTHER, *pieces[:1])),
    "inside": lambda table, pieces: table.relates(MOVER, "inside", pieces),
    "wholly inside": lambda table, pieces: table.relates(MOVER, "wholly inside", pieces),
    "under": lambda table, pieces: table.relates(MOVER, "under", pieces),
    "seen": lambda table, pieces: table.relates(MOVER, "visible", (OTHER,)),
    "seeing": lambda table, pieces: table.relates(OTHER, "visible", (MOVER,)),
}


@pytest.mark.parametrize("name", TESTS)
def test_the_first_change_along_a_path_is_the_one_that_small_steps_find(name):
    changes = 0
    for seed in range(int(25 * SCALE)):
        sweep, pieces = some_table(Random(seed))
        at_first = TESTS[name](sweep.at(0), pieces)

        def has_changed(table, pieces=pieces, at_first=at_first):
            return TESTS[name](table, pieces) != at_first

        steps = (step / 20 for step in range(int(sweep.stroke.length * 20)))
        stepped, found = next((t for t in steps if has_changed(sweep.at(t))), None), sweep.first(has_changed)
        assert found is None or has_changed(sweep.at(found)), seed
        assert stepped is None or (found is not None and found <= stepped + TOLERANCE), seed
        changes += found is not None
    assert changes or name == "wholly inside"


@pytest.mark.parametrize("gap", [0.1, 0.02])
@pytest.mark.parametrize("name", ["seen", "seeing"])
def test_a_narrow_gap_shows_a_path_that_passes_it(name, gap):
    for seed in range(10):
        random = Random(seed)
        x = random.uniform(4, 8)
        walls = [Piece(rectangle((x + side * (10 + gap / 2), 6), 20, 0.5, 0), 3) for side in (-1, 1)]
        placed = {Thing("terrain", str(n)): wall for n, wall in enumerate(walls)} | {OTHER: Base((x, 11, 0), 0.05, 1)}
        mover = Base((0.5, random.uniform(1, 5), 0), 0.05, 1)
        (stroke,) = strokes_between(mover.at, (11.5, random.uniform(1, 5), 0))
        along = Sweep(MeasuredTable((12, 12), placed), MOVER, mover, stroke).first(lambda t: TESTS[name](t, ()))
        assert along is not None and stroke.at(along)[0] == pytest.approx(x, abs=0.25)


@pytest.mark.parametrize(("aside", "is_met"), [(3, True), (3 + TOLERANCE * 0.9, True), (3 + TOLERANCE * 1.1, False)])
def test_a_path_that_only_touches_a_distance_is_within_it(aside, is_met):
    mover, table = Base((0, 0, 0), 0.5, 1), MeasuredTable((12, 12), {OTHER: Base((6.123, aside, 0), 0.5, 1)})
    sweep = Sweep(table, MOVER, mover, *strokes_between(mover.at, (12, 0, 0)))
    assert (sweep.first(lambda table: table.within(MOVER, 2, (OTHER,))) is not None) is is_met


def is_blocked(piece, eye, end, margin):
    points = [[a + (b - a) * step / 200 for a, b in zip(eye, end, strict=True)] for step in range(201)]
    level = [point for point in points if piece.bottom - margin < point[2] < piece.height + margin]
    return any(shapes.clearance(piece, x, y) < margin for x, y, _ in level[:: 1 if len(level) < 50 else 2])


def test_sight_among_floors_agrees_with_lines_to_points_all_over_the_target():
    verdicts = set()
    for seed in range(int(40 * SCALE)):
        random = Random(seed)
        floors = tuple(
            Piece(rectangle(spot(random)[:2], 8, 6, random.uniform(0, 90)), z + 0.3, bottom=z) for z in (1.7, 3.7)
        )
        viewer, target = (Base(spot(random, z), 0.5, 1.5) for z in random.sample([0, 2, 4], 2))
        eye, (x, y, z) = (*viewer.at[:2], viewer.at[2] + 1.5), target.at
        ends = [(x + math.cos(a) / 2, y + math.sin(a) / 2, z + up) for a in range(6) for up in (0.01, 0.75, 1.5)]
        is_seen = sight.visible(viewer, target, floors)
        # The margin stands for the points that were not tried.
        assert (
            any(not any(is_blocked(floor, eye, end, -0.1 if is_seen else 0.02) for floor in floors) for end in ends)
            is is_seen
        ), seed
        verdicts.add(is_seen)
    assert verdicts == {True, False}


def in_a_teardrop(ahead, aside, length, width):
    """It is the hull of its tip and its round end, so a point is in one of the circles between the two."""
    return any(math.hypot(ahead - (length - width / 2) * k / 400, aside) <= width / 2 * k / 400 for k in range(401))


SHAPES = {
    "cone": (
        lambda *way: areas.cone(*way, 6, 70),
        lambda a, b: math.hypot(a, b) <= 6 and abs(math.atan2(b, a)) <= math.radians(35),
    ),
    "wedge": (lambda *way: areas.wedge(*way, 250), lambda a, b: abs(math.atan2(b, a)) <= math.radians(125)),
    "teardrop": (lambda *way: areas.teardrop(*way, 6, 2.5), lambda a, b: in_a_teardrop(a, b, 6, 2.5)),
    "strip": (lambda *way: areas.strip(*way, 6, 2), lambda a, b: 0 <= a <= 6 and abs(b) <= 1),
    "disc": (lambda start, degrees: areas.disc(start, 5), lambda a, b: math.hypot(a, b) <= 2.5),
}


@pytest.mark.parametrize("name", SHAPES)
def test_a_base_is_under_a_template_if_a_point_of_it_is(name):
    lay, holds = SHAPES[name]
    verdicts = []
    for seed in range(int(40 * SCALE)):
        random = Random(seed)
        degrees, ahead, aside = random.uniform(0, 360), random.uniform(-2, 7), random.uniform(-3, 3)
        at = areas.ahead(areas.ahead((6, 6), degrees, ahead), degrees + 90, aside)
        is_under = shapes.under(Base((*at, random.choice([0, 5])), 0.5, 1), lay((6, 6), degrees))
        rim = [
            (ahead + r * math.cos(a / 8), aside + r * math.sin(a / 8))
            for a in range(51)
            for r in [0.53 if is_under else 0.47]
        ]
        assert any(holds(*point) for point in rim) is is_under, seed
        verdicts.append(is_under)
    assert any(verdicts) and not all(verdicts)


@pytest.mark.parametrize(("aside", "is_under"), [(3, False), (3 - TOLERANCE / 2, False), (3 - 2 * TOLERANCE, True)])
def test_a_base_that_only_touches_a_template_is_not_under_it(aside, is_under):
    assert shapes.under(Base((aside, 0, 0), 0.5, 1), areas.disc((0, 0), 5)) is is_under


def test_a_price_by_the_inch_is_the_sum_over_small_steps():
    for seed in range(int(20 * SCALE)):
        random = Random(seed)
        rates = {Piece(some_piece(random).outline, 0, passable=True): random.choice([1.5, 2, 3]) for _ in range(4)}
        base, end = Base(spot(random), 0.5, 1), spot(random)
        mover = Mover(
            base, Ground(12, 12, tuple(rates), ()), lambda *leg: None, rate=lambda piece, at, rates=rates: rates[piece]
        )
        (stroke,) = strokes_between(base.at, end)
        points = [stroke.at(stroke.length * (step + 0.5) / 500)[:2] for step in range(500)]
        inches = [
            max([1, *(rate for piece, rate in rates.items() if shapes.clearance(piece, *xy) < 0)]) for xy in points
        ]
        assert mover.route([end]).cost == pytest.approx(sum(inches) * stroke.length / 500, abs=0.1), seed
