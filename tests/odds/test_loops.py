from fractions import Fraction
from random import Random

import icepool
import pytest
from support import yard

import rulelang
from rulelang import OddsError
from rulelang.analysis.odds import TooManyStates, loops


@pytest.fixture(autouse=True)
def go_less_far(monkeypatch):
    monkeypatch.setattr(loops, "_WORK_TO_GO_FURTHER", 20_000)


def trial(body, measure="Hurt", **question):
    return rulelang.odds(yard(f"action Try:{body}\nmeasure Result: {measure}\n"), "Try", "Result", **question)


EXPLODING = """
    repeat until throw is below 6:
        roll d6 as throw
        increase Hurt by throw"""


def test_a_tie_is_rolled_again():
    found = trial(
        """
    repeat until Hurt is not 0:
        roll 3d6 as mine
        roll 2d8 as theirs
        set Hurt to mine - theirs"""
    )
    expected = (3 @ icepool.d6 - 2 @ icepool.d8).reroll([0], depth="inf")
    assert found.distribution == {lead: expected.probability(lead) for lead in expected.outcomes()}
    assert (found.unfollowed, found.cut, found.remainder) == (0, None, 0)


def test_a_tug_of_war_is_the_gamblers_ruin():
    found = trial(
        """
    set Hurt to 4
    repeat until Hurt is 0 or Hurt is 25:
        roll d3 as pull
        if pull is 1: reduce Hurt by 1
        otherwise: increase Hurt by 1""",
        "Hurt is 25",
    )
    assert found.mean == (1 - Fraction(1, 2) ** 4) / (1 - Fraction(1, 2) ** 25)


@pytest.mark.parametrize("seed", range(15))
def test_choices_in_a_cycle_agree_with_value_iteration(seed):
    """Play hops among five places. At each, one side picks a row of a table, and a die picks the next place in it."""
    random = Random(seed)
    ends = {5: 0, 6: 1, 7: 3}
    movers = [random.choice(["it", "target"]) for _ in range(5)]
    table = [[[*random.choices(range(7), k=2), random.choice([5, 6, 7])] for _ in range(2)] for _ in movers]
    lines = ["choose target from enemies", "repeat while Hurt is below 5:", "    let place be Hurt"]
    for place, (mover, rows) in enumerate(zip(movers, table, strict=True)):
        lines += [f"    if place is {place}:", f"        {mover} chooses row from 0 to 1", "        roll d3 as luck"]
        for row, hops in enumerate(rows):
            lines += [f"        if row is {row} and luck is {n}: set Hurt to {to}" for n, to in enumerate(hops, 1)]
    lines += ["if Hurt is 7: increase Hurt by 1"]
    worth = dict.fromkeys(range(5), 0) | ends
    for _ in range(100):
        for place, (mover, rows) in enumerate(zip(movers, table, strict=True)):
            worth[place] = (max if mover == "it" else min)(sum(worth[to] for to in hops) / 3 for hops in rows)
    found = trial("".join(f"\n    {line}" for line in lines), "Hurt - 5")
    assert float(found.mean) == pytest.approx(worth[0], abs=1e-12)
    assert sum(found.distribution.values()) == 1


def test_a_side_that_may_roll_again_for_ever_stops_at_its_best():
    body = "\n    repeat until more is 0:\n        roll d6 as throw\n        set Hurt to throw"
    assert trial(body + "\n        choose more from 1 or 0").distribution == {6: 1}


def test_an_exploding_die_has_its_mean_and_a_cut_distribution():
    found = trial(EXPLODING)
    assert found.is_exact and found.mean == Fraction(21, 5)
    listed = {6 * sixes + last: Fraction(1, 6 ** (sixes + 1)) for sixes in range(7) for last in range(1, 6)}
    assert found.distribution == listed
    assert (found.cut, found.remainder) == (1e-6, Fraction(1, 6**7))


def test_an_exploding_die_against_a_target():
    found = trial(EXPLODING, "Hurt is at least 9")
    assert (found.distribution, found.remainder) == ({0: Fraction(8, 9), 1: Fraction(1, 9)}, 0)


def test_two_exploding_dice_opposed():
    found = trial(
        EXPLODING.replace("6", "12") + EXPLODING.replace("6", "20").replace("increase", "reduce"), "Hurt is above 0"
    )
    expected = (icepool.d12.explode(depth=15) > icepool.d20.explode(depth=15)).probability(True)
    assert abs(found.mean - expected) < 1e-12
    assert 0 < found.unfollowed <= 1e-12 and not found.is_exact


def test_sixes_that_give_more_dice():
    body = """
    let left be 3
    repeat while left is above 0:
        roll left dice as throw
        increase Hurt by number of throw showing 4+
        set left to number of throw showing 6"""
    assert trial(body).mean == Fraction(9, 5)


def test_a_pool_that_explodes_is_rolled_in_classes():
    body = "\n    roll 3 dice as throw\n    6s explode in throw\n    set Hurt to number of throw showing 4+"
    found = trial(body, limit=15_000)
    one = icepool.d6.map(lambda face: 1 + icepool.Again if face == 6 else int(face >= 4), again_depth=20)
    assert found.mean == Fraction(9, 5)
    assert found.distribution[5] == pytest.approx((3 @ one).probability(5), abs=1e-12)


def test_an_action_that_sets_itself_off():
    body = "\n    roll d6 as throw\n    increase Hurt by 1\n    if throw is 6: perform Try for free"
    assert trial(body).mean == Fraction(6, 5)


def test_pushing_your_luck_stops_at_twenty():
    body = """
    repeat until more is 0:
        roll d6 as throw
        if throw is 1:
            set Hurt to 0
            end the action
        increase Hurt by throw
        choose more from 0 or 1"""
    worth = {total: Fraction(total) for total in range(20, 26)}
    for total in reversed(range(20)):
        worth[total] = sum(worth[total + throw] for throw in range(2, 7)) / 6
    assert trial(body).mean == worth[0]


def test_a_long_loop_with_an_end_leaves_nothing_out():
    found = trial(
        """
    let left be 30
    repeat while left is above 0:
        reduce left by 1
        roll d2 as luck
        increase Hurt by luck"""
    )
    assert (found.unfollowed, found.distribution[60]) == (0, Fraction(1, 2**30))


def test_a_loop_with_no_way_out_is_refused():
    with pytest.raises(OddsError, match="no end"):
        trial("\n    repeat while Hurt is below 7:\n        roll d6 as luck\n        set Hurt to luck")


def test_a_side_that_can_gain_for_ever_has_no_exact_odds():
    with pytest.raises(TooManyStates):
        trial("\n    repeat until more is 0:\n        increase Hurt by 1\n        choose more from 0 or 1", limit=5_000)


IN_A_LOOP = [
    "increase sum by throw",
    "increase Hurt by throw",
    "reduce target's Hurt by 2 * throw",
    "set sum to throw",
    "increase Hurt by sum",
    "if throw is 2: increase Energy by 1",
    "if throw is 2: set Hurt to 0",
    "target does Wince",
    "set Hurt to target's Hurt + 1",
]
AFTERWARDS = [
    "nothing",
    "increase Hurt by sum",
    "set Hurt to sum, at most 7",
    "if sum is above 4: increase Hurt by 1",
    "roll d2 as luck\n    if luck is 2: set Hurt to sum",
    "choose share from 1 to 2\n    increase Hurt by share * sum",
    "choose bearer from models\n    increase bearer's Hurt by sum",
]
MEASURES = ["Hurt", "change in (Hurt - target's Hurt)", "Hurt is above target's Hurt + 3", "Hurt * Energy", "Energy"]


@pytest.mark.parametrize("seed", range(20))
def test_merging_tallies_and_setting_them_aside_change_no_odds(seed, monkeypatch):
    random = Random(seed)
    lines = ["choose target from enemies", "let sum be 1", "repeat until rare is below 100:", "    roll d2 as throw"]
    lines += [f"    {line}" for line in random.sample(IN_A_LOOP, 2)]
    lines += ["    roll d100 as rare", random.choice(AFTERWARDS)]
    body = "".join(f"\n    {line}" for line in lines) + "\nstep Wince: increase Hurt by 1"
    measure = random.choice(MEASURES)
    monkeypatch.setattr(loops, "_WORK_TO_GO_FURTHER", 0)
    merged = trial(body, measure)
    monkeypatch.setattr(loops.Loops, "_tallies_of", lambda self, state: None)
    plain = trial(body, measure)
    assert float(merged.mean) == pytest.approx(float(plain.mean), abs=1e-9), (lines, measure)
    assert merged.distribution == pytest.approx(plain.distribution, abs=1e-9), (lines, measure)


def test_the_sum_of_five_exploding_dice_is_exact():
    found = trial(
        """
    repeat 5 times:
        let sum be 0
        repeat until throw is below 10:
            roll d10 as throw
            increase sum by throw
        increase Hurt by sum"""
    )
    assert found.is_exact and found.mean == Fraction(275, 9)


def test_a_count_of_ties_that_is_not_measured_leaves_nothing_out():
    body = "\n    repeat until Hurt is not 1:\n        roll d3 as throw\n        set Hurt to throw"
    found = trial(body + "\n        increase Energy by 1")
    assert (found.unfollowed, found.mean) == (0, Fraction(5, 2))
