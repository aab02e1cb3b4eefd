import math
from fractions import Fraction
from random import Random

import icepool
import pytest
from brute_force import as_if_large, as_if_small
from squads import field
from support import YARD, opened

import rulelang

STATE = """
state of models:
    Mark: a model
state of weapons:
    Jams: a number
state of units:
    Fear: a number
"""


def squad(lines, measure, blues):
    stats = {"Speed": 4, "Might": 2, "Aim": "4+"}
    models = [
        {"id": f"b{n}", "at": [2 + 2 * (n % 9), 9 + 2 * (n // 9)], "stats": stats, "weapons": [{"name": "Gun"}], **more}
        for n, more in enumerate(blues)
    ]
    red = {"name": "Red", "models": [{"id": "ann", "at": [2, 5], "stats": stats}]}
    scenario = {"table": {"width": 20, "depth": 20}, "sides": [red, {"name": "Blue", "models": models}]}
    action = "action Volley:\n    choose foe from other sides\n    let shooter be it\n" + "".join(
        f"    {line}\n" for line in lines
    )
    return opened({**scenario, "start": {"active": "ann"}}, YARD, f"{STATE}{action}measure Toll: {measure}\n")


PICKS = [
    "draw victim from enemies",
    "foe chooses victim from foe's models",
    "choose victim from enemies",
    "foe chooses victim from foe's models with highest Hurt",
    "draw victim from enemies other than Mark",
    "for each victim among enemies",
    "for each victim among enemies, in random order",
    'draw victim from enemies within 4"',
    "if any enemy:\n        let victim be first enemy\n        if yes",
]
EFFECTS = [
    "increase victim's Hurt by luck",
    "if luck is 2: remove victim",
    "if victim's Hurt + luck is above victim's Might: remove victim",
    "if luck is 2: set shooter's Mark to victim",
    "increase shooter's Mark's Hurt by 1",
    "increase victim's unit's Fear by luck",
    "for each of victim's weapons: increase Jams by luck",
    "if shooter's Hurt is below 2: increase victim's Hurt by 1",
    "increase shooter's Hurt by victim's Hurt + victim's unit's Fear",
    "if victim is within 5in of shooter: increase shooter's Hurt by 1",
    "if luck is 1: victim leaves the table",
    'if victim is called "b1": increase shooter\'s Hurt by 1',
]
MEASURES = [
    "change in number of removed models",
    "Hurt + highest Hurt of enemies",
    "number of enemies with a Hurt of 1 + Mark's Hurt",
    "change in (total Hurt of models) + highest (total Jams of its weapons) of enemies",
    "(first enemy)'s Hurt",
]
ODD_ONES = [{}, {}, {}, {"state": {"Hurt": 1}}, {"stats": {"Speed": 4, "Might": 1, "Aim": "4+"}}]


@pytest.mark.parametrize("seed", range(40))
def test_sorted_models_give_the_odds_that_listed_models_do(seed):
    random, lines = Random(seed), []
    for pick in random.choices(PICKS, k=3 - seed % 2):
        indent = " " * (12 if "\n" in pick else 8)
        body = ["roll d2 as luck", *random.sample(EFFECTS, 2)]
        lines.append(f"{pick}:" + "".join(f"\n{indent}{line}" for line in body))
    unit = random.choice([{}, {"unit": "mob"}])
    game = squad(lines, random.choice(MEASURES), [{**unit, **random.choice(ODD_ONES)} for _ in range(3)])
    with as_if_small():
        listed = rulelang.odds(game, "Volley", "Toll")
    with as_if_large():
        counted = rulelang.odds(game, "Volley", "Toll")
    assert counted.mean == listed.mean, lines
    assert counted.distribution == listed.distribution or any("choose" in line for line in lines), lines


def test_a_roll_for_each_of_twenty_models():
    lines = ["for each enemy:", "    roll d6 as luck", "    if luck is 4+: remove it"]
    game = squad(lines, "change in number of removed models", [{}] * 20)
    found = rulelang.odds(game, "Volley", "Toll", limit=5_000).distribution
    assert found == {slain: Fraction(math.comb(20, slain), 2**20) for slain in range(21)}


def test_twenty_dice_at_a_squad():
    lines = [
        "roll 20 dice as attack",
        "repeat (number of attack showing 5+) times:",
        "    foe chooses victim from foe's models with highest Hurt:",
        "        roll d3 as harm",
        "        increase victim's Hurt by harm",
        "        if victim's Hurt is at least victim's Might: remove victim",
    ]
    game = squad(lines, "change in number of removed models", [{"unit": "mob"}] * 20)

    def shot(slain, hurt, die, harm):
        return (slain, hurt) if die < 5 else (slain + 1, 0) if hurt + harm >= 2 else (slain, hurt + harm)

    toll = icepool.Die([(0, 0)])
    for _ in range(20):
        toll = icepool.map(lambda so_far, die, harm: shot(*so_far, die, harm), toll, icepool.d6, icepool.d3, star=False)
    assert rulelang.odds(game, "Volley", "Toll", limit=10_000).mean == toll.marginals[0].mean()


def test_a_units_action_can_be_taken_several_times():
    assert [rulelang.odds(field(), "Volley", times=times).mean for times in (1, 2)] == [Fraction(3, 2), 3]


def test_each_time_is_an_action_of_its_own_for_where_a_unit_fell():
    cutting = """
action Cut for units:
    choose foe from enemy units
    repeat 2 times: remove first of foe's models
    if foe is removed and any friend is within 1" of foe: increase (first of its models)'s Hurt by 1
measure Near: change in total Hurt of its models
"""
    game = field(cutting, red=[{"id": "spy", "base": "1in", "at": [4.5, 14], "stats": {"Speed": 4}}])
    assert rulelang.odds(game, "Cut", "Near", times=2).mean == 0
