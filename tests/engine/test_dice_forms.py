"""Dice as stats, named faces, changed and exploding dice, and tables. Each is played, and its odds are checked."""

from fractions import Fraction

import pytest
from support import hurt, option_ids, play, value_of, yard

from rulelang import Game, RulesError, odds
from rulelang.files.schemas import first_fault

DECLARED = """\
die Battle: Foot, Horse, Foot, Gun, Sabre, Flag
stats of models:
    Shots: dice, optional
    Bands: a table, optional
"""


def game_with(*lines, more="", **stats):
    body = "".join(f"    {line}\n" for line in ("choose target from enemies", *lines))
    return yard(f"{DECLARED}action Probe:\n{body}{more}", red={"stats": {"Speed": 4, "Might": 2, "Aim": 4, **stats}})


def harm(amount):
    return f"set target's Hurt to {amount}"


TWO = "roll 2 dice as pair"
CASES = {
    "roll under": ([TWO, harm("number of pair showing at most Aim")], [[4, 5]], 1, Fraction(4, 3)),
    "a bonus to each": ([TWO, "add 2 to each of pair", harm("number of pair showing 6+")], [[4, 5]], 2, 1),
    "a penalty to some": ([TWO, "subtract 1 from each of pair showing 6", harm("pair")], [[6, 5]], 10, Fraction(20, 3)),
    "a die with a face": ([TWO, "add a die showing 4 to pair", harm("best 1 of pair")], [[1, 2]], 4, Fraction(175, 36)),
    "some dice changed": ([TWO, "treat 1 of pair showing 6 as 1", harm("pair")], [[6, 6]], 7, 7 - Fraction(55, 36)),
    "the worst changed": ([TWO, "treat the worst 1 of pair as 6", harm("pair")], [[2, 3]], 9, 6 + Fraction(161, 36)),
    "exploding": (
        ["roll 1 die as one", "6s explode in one", harm("number of one showing 4+")],
        [6, 6, 4],
        3,
        Fraction(3, 5),
    ),
    "d66": (["roll d66 as result", harm("result")], [3, 5], 35, Fraction(77, 2)),
    "named faces": (["roll 3 Battle dice as blow", harm("number of blow showing Foot")], ["foot, Gun Foot"], 2, 1),
    "named faces match": (["roll 2 Battle dice as blow", harm("number of matching blow")], [[1, 2]], 2, Fraction(4, 9)),
    "named faces again": (
        [
            "roll 1 Battle die as blow",
            "reroll blow showing Flag",
            "treat Gun as Foot in blow",
            harm("number of blow showing Foot"),
        ],
        ["Flag", "Gun"],
        1,
        Fraction(7, 12),
    ),
    "a table": (
        [TWO, "depending on pair:", f"    on 2 to 5: {harm(1)}", f"    on 6 or 8: {harm(2)}", f"    on 12+: {harm(3)}"],
        [[4, 4]],
        2,
        Fraction(33, 36),
    ),
}


@pytest.mark.parametrize("case", CASES)
def test_a_form_plays_as_it_reads_and_has_exact_odds(case):
    lines, answers, result, mean = CASES[case]
    game = game_with(*lines)
    assert odds(game, "Probe").mean == pytest.approx(mean, abs=1e-6)
    play(game, "Probe", *answers)
    assert hurt(game) == hurt(Game.load(game.as_save())) == result


@pytest.mark.parametrize(
    ("printed", "rolls", "total", "mean"), [("D6+1", [4], 6, 5.5), ("2d3", [[1, 3]], 5, 5), (3, [], 4, 4)]
)
def test_a_stat_is_dice_and_a_modifier_adds_to_its_total(printed, rolls, total, mean):
    game = game_with("roll Shots as shots", harm("shots"), more="rule More:\n    increase Shots by 1\n", Shots=printed)
    assert odds(game, "Probe").mean == mean and first_fault(game.view(), "view") is None
    play(game, "Probe", *rolls)
    assert hurt(game) == total


def test_named_faces_are_shown_and_picked_by_name():
    game = game_with("roll 3 Battle dice as blow", "reroll one of blow")
    play(game, "Probe")
    assert game.prompt.as_data()["faces"] == ["Foot", "Foot", "Horse", "Gun", "Sabre", "Flag"]
    assert first_fault(game.prompt.as_data(), "prompt") is None
    assert play(game, [1, 2, 6]) == ["ann rolls 3 Battle dice as blow: Foot Foot Flag"]
    assert sorted(option_ids(game)) == ["Flag", "Foot"]
    assert play(game, "Foot", "Gun") == ["ann rerolls Foot into Gun, and has Foot Gun Flag"]


@pytest.mark.parametrize(("inches", "bonus"), [(2, 3), (2.5, 0), (9, -3)])
def test_a_term_is_a_table_by_range(inches, bonus):
    rules = "define bonus at (range):\n    depending on range:\n"
    rules += '        up to 2": 3\n        up to 8": 0\n        otherwise: -3\n'
    assert value_of(f'bonus at {inches}"', rules) == bonus


@pytest.mark.parametrize(
    ("amount", "value"),
    [('Bands read at 2"', 3), ("Bands read at 17", -3), ("Bands read at 49", 0), ("last limit of Bands", 48)],
)
def test_a_stat_is_a_table(amount, value):
    game = game_with(harm(amount), Bands={"48": -3, '16"': "+3"})
    play(game, "Probe")
    assert hurt(game) == value


@pytest.mark.parametrize(
    ("lines", "stats", "message"),
    [
        ([harm("Shots")], {}, "roll Shots as result"),
        ([], {"Shots": "D7"}, "with dice of 2, 3, 4, 6"),
        ([], {"Bands": 3}, "should be a table"),
        ([TWO, "treat 1 of pair as 6"], {}, "which of the dice"),
        (["roll 1 Battle die + 1 die as blow"], {}, "another kind"),
        ([TWO, "depending on pair:", "    if 3: nothing"], {}, "a row starts like"),
    ],
)
def test_mistakes(lines, stats, message):
    with pytest.raises(RulesError, match=message):
        game_with(*lines, **stats)


@pytest.mark.parametrize("test", ["if fray is Gun: nothing", "depending on fray:\n        on Gun: nothing"])
def test_a_named_face_that_is_compared_with_a_roll_is_shown_how_to_be_tested(test):
    with pytest.raises(RulesError, match="any fray showing Gun"):
        game_with("roll 1 Battle die as fray", test)
