"""The moves and formations that are suggested for a unit get it where a player would want it."""

import math
from itertools import combinations
from random import Random

import pytest
from squads import field, squad
from support import model, option_ids, play, played

from rulelang import Game
from rulelang.game import state_of

STALKING = """\
define tight: all mates are within 6"
define in order: in coherency and all of its models are tight
action Stalk for units:
    move up to Speed:
        must end in order
        must not end within 1" of any enemy
action Rush for units:
    choose target from enemy units
    move up to 6":
        must end in order
        must end within 1" of target
"""


def block(id, left, near, right, far):
    return {"id": id, "height": 4, "outline": [[left, near], [right, near], [right, far], [left, far]]}


def ranks(terrain):
    """Six models in two ranks at the south edge, and one enemy at the north edge."""
    red = [{**one, "at": [10 + n % 3 * 1.5, 1 + n // 3 * 1.5]} for n, one in enumerate(squad("a", 0, size=6))]
    blue = [{**squad("b", 0)[0], "at": [12, 22]}]
    return field(STALKING, terrain=terrain, sides=[{"name": "Red", "models": red}, {"name": "Blue", "models": blue}])


def gap(game):
    return min(math.dist(model(game, f"a{n}")["at"], model(game, "b1")["at"]) for n in range(1, 7)) - 1


def scattered(seed):
    random = Random(seed)
    corners = [(random.uniform(4, 14), y, random.uniform(2, 6), random.uniform(0.5, 2)) for y in (5, 10, 15)]
    return [block(f"ruin {y}", x, y, x + width, y + depth) for x, y, width, depth in corners]


LAYOUTS = {
    "open ground": [],
    "a long wall": [block("wall", 5, 8, 19, 9)],
    "a gate": [block("west", 0, 8, 15, 9), block("east", 17, 8, 24, 9)],
    "a dead end": [block("end", 8, 12, 16, 13), block("west", 7, 6, 8, 13), block("east", 16, 6, 17, 13)],
    **{f"ruins {seed}": scattered(seed) for seed in range(6)},
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_unit_that_keeps_going_toward_an_enemy_gets_there(layout):
    game = ranks(LAYOUTS[layout])
    for _ in range(5 if layout == "open ground" else 8):
        if gap(game) > 1.6:
            play(game, "Stalk", "toward b1")
    assert 1 < gap(game) <= 1.6


def test_a_charge_is_found_at_a_target_that_is_not_the_nearest_enemy():
    lone = {**squad("c", 0)[0], "at": [16.5, 8]}
    game = field(STALKING, blue=[lone, *squad("d", 6.5, size=3)])
    play(game, {"action": "Rush", "target": "c"})
    assert game.prompt.name == "move" and "toward c1" not in option_ids(game)
    play(game, "least")
    assert min(math.dist(model(game, f"a{n}")["at"], (16.5, 8, 0)) for n in (1, 2, 3)) <= 2.01


def test_the_formations_for_a_placement_are_well_apart():
    game = Game.open("saltmarch", seed=1)
    game.answer("first file")
    anchors = [option.paths["first-1"][0] for option in game.prompt.options]
    assert len(anchors) == 6 and all(math.dist(*pair) >= 3 for pair in combinations(anchors, 2))


def test_the_short_cut_for_a_units_range_agrees_with_asking_of_each_model():
    game, random = played(Game.open("saltmarch", seed=1), answers=120), Random(1)
    table, seen = state_of(game).table, set()
    for _ in range(300):
        things, others = (random.sample(list(table.placed), random.randrange(5)) for _ in "ab")
        limit = random.uniform(0, 12)
        seen.add(expected := any(table.within(thing, limit, others) for thing in things))
        assert table.any_within(things, limit, others) == expected
    assert seen == {True, False}


def test_the_greedy_bot_brings_a_unit_into_range_and_fires():
    far = [{**one, "at": [one["at"][0], 20]} for one in squad("b", 0)]
    game = field(dice="auto", sides=[{"name": "Red", "models": squad("a", 4)}, {"name": "Blue", "models": far}])
    played(game, bot="greedy", answers=3)
    assert [event.data["name"] for event in game.events() if event.kind == "action"] == ["Advance", "Volley"]
