"""What a run of words means."""

import pytest
from support import YARD, hurt, model, opened, play, statuses, value_of, yard, yard_scenario

import rulelang


def hurt_after(line, starting_at):
    game = yard(f"action Probe:\n    {line}\n", red={"state": {"Hurt": starting_at}})
    game.answer("Probe")
    return hurt(game, "ann")


@pytest.mark.parametrize(
    ("expression", "value"),
    [
        ("1 + 2 * 3 - 4 / 2", 5),
        ("half of 5", 2.5),
        ("5 rounded up to 2", 6),
        ("5 rounded down to 2", 4),
        ("half of 3 rounded up to 1", 2),
        ("half of 7 rounded down", 3),
        ("twice 1.25 rounded up", 3),
        ('3 inches / 1.5"', 2),
        ("number of (friends or enemies)", 1),
        ("number of (models and enemies)", 2),
        ("number of all models", 2),
        ("7, at most Might", 2),
        ("-3, at least -1, at most 1", -1),
        ("1 / 0", 0),
        ('distance to enemies / 1"', 2),
        ('number of models within 2"', 2),
        ('number of other models within 1.98"', 0),
        ("total Might of models", 4),
        ("number of sides with highest Score", 2),
        ("number of 2 to 5", 4),
        ("(first Tough enemy)'s Might", 0),
    ],
)
def test_values(expression, value):
    assert value_of(expression) == value


@pytest.mark.parametrize(("group", "count"), [("friends", 1), ("enemies", 2), ("its side's models", 3)])
def test_friends_and_enemies_leave_out_models_that_are_off_the_table(group, count):
    scenario = yard_scenario()
    red, blue = (side["models"] for side in scenario["sides"])
    red += [{**red[0], "id": "amy", "at": [5, 9]}, {**red[0], "id": "abe", "at": "off"}]
    blue += [{**blue[0], "id": "bea", "at": [8, 9]}, {**blue[0], "id": "ben", "at": "off"}]
    game = opened(scenario, YARD, f"action Probe:\n    set Hurt to number of {group}\n")
    game.answer("Probe")
    assert hurt(game, "ann") == count


@pytest.mark.parametrize(
    ("test", "holds"),
    [
        ("any enemy is Tough", True),
        ("any enemy is not Tough", False),
        ("no enemy is Tough", False),
        ("any model is not Tough", True),
        ("all enemies are Tough", True),
        ("every model is Tough", False),
        ("all friends are Tough", True),
        ('any enemy is within 2"', True),
        ('any enemy is within 1"', False),
        ("any of 1 to 3 is above Might", True),
        ("first model is an enemy", False),
        ("first Tough model is an enemy", True),
        ("it is a tough one", False),
        ("it has a weapon", False),
        ("Tough is no", True),
        ('any enemy within 2" of it that is Tough', True),
        ('any model within 2" of (first enemy) other than (first enemy)', True),
        ("any enemy that has a weapon", False),
        ("any enemy that has no weapon", True),
        ("any (every unit of enemies)", True),
    ],
)
def test_is_says_a_test_of_one_of_any_of_none_or_of_all(test, holds):
    rules = f"define tough ones: Tough models\naction Probe:\n    only if {test}\n"
    assert statuses(yard(rules, blue={"traits": ["Tough"]}))["Probe"] == ("legal" if holds else "illegal")


@pytest.mark.parametrize(
    "near", ['target is within {}"', 'target is within {}" of it', 'not target is more than {}" from it']
)
@pytest.mark.parametrize(("inches", "hurt_by"), [(1, 2), (2, 3)])
def test_a_modifier_of_the_targets_stat_never_measures_from_the_target_to_itself(near, inches, hurt_by):
    rules = f"""
        step Bruising means (victim) is bruised:
            increase Hurt by Might
        action Jab:
            choose target from enemies
            target is bruised
        rule Close Up:
            during Jab:
                while {near.format(inches)}:
                    increase Might by 1
    """
    game = yard(rules)
    game.answer("Jab")
    assert hurt(game) == hurt_by


def test_a_sentence_is_said_of_every_member():
    bruising = "step Bruising means (victim) is bruised:\n    increase Hurt by Might\n"
    game = yard(
        bruising + "action Quake:\n    every model is bruised\n",
        blue={"stats": {"Speed": 4, "Might": 5, "Aim": 4}},
    )
    game.answer("Quake")
    assert (hurt(game, "ann"), hurt(game, "bob")) == (2, 5)


def test_what_is_removed_is_still_what_it_was():
    lines = ["choose target from enemies", "remove target's unit", "if target is a Tough enemy: increase Hurt by 1"]
    game = yard("action Slay:\n" + "".join(f"    {line}\n" for line in lines), blue={"traits": ["Tough"]})
    game.answer("Slay")
    assert (hurt(game, "ann"), model(game, "bob")["status"]) == (1, "removed")


def test_a_or_an_picks_one_die():
    game = yard("action Toss:\n    roll 3 dice as luck\n    discard a luck showing 1\n    set Hurt to luck\n")
    play(game, "Toss", [1, 1, 4])
    assert hurt(game, "ann") == 5


def test_no_roll_reaches_a_target_that_a_model_lacks():
    ward = "stats of models:\n    Ward: a target roll, optional\n"
    game = yard(ward + "action Pray:\n    roll 1 die as luck\n    set Hurt to number of luck showing Ward\n")
    assert (
        rulelang.odds(
            yard(
                ward + "action Pray:\n    roll 1 die as luck\n    if luck is Ward: set Hurt to 1\nmeasure Saved: Hurt\n"
            ),
            "Pray",
        ).mean
        == 0
    )
    play(game, "Pray", [6])
    assert hurt(game, "ann") == 0


@pytest.mark.parametrize(
    ("line", "hurt_by"),
    [
        ("increase Hurt by 1, to at most 1", 2),
        ("reduce Hurt by 1, to at least 5", 2),
        ("increase Hurt by 5, to at most 3", 3),
    ],
)
def test_a_limited_change_never_goes_backwards(line, hurt_by):
    assert hurt_after(line, starting_at=2) == hurt_by


def test_modifiers_apply_as_set_then_sums_then_limits_whatever_their_order():
    rules = "rule Odd:\n    limit Might to at most 7\n    increase Might by 3\n    set Might to 5\n"
    assert value_of("Might", rules) == 7


def test_a_modifier_may_read_the_stat_that_it_changes():
    assert value_of("Might", "rule Twice:\n    while Might is 2:\n        increase Might by Might\n") == 4


def test_a_trait_can_modify_the_stat_of_a_target():
    rules = """
        rule Keen for models:
            increase target's Might by 5
        action Jab:
            choose target from enemies
            set Hurt to target's Might + Might
    """
    for traits, total in ([], 4), (["Keen"], 9):
        game = yard(rules, red={"traits": traits})
        game.answer("Jab")
        assert hurt(game, "ann") == total


@pytest.mark.parametrize(
    ("line", "left"),
    [
        ("reduce Hurt by 5, to at least 0", 0),
        ("reduce Hurt by (5, at most 1)", 1),
        ("if Might is 2+: set Hurt to 9", 9),
    ],
)
def test_a_limit_says_whether_it_is_on_the_result_or_the_amount(line, left):
    assert hurt_after(line, starting_at=2) == left


def test_a_models_possessive_reaches_its_weapons_stats():
    rules = """
        stats of weapons:
            Weight: a number
        action Swing:
            let swinger be it
            set Hurt to total Weight of weapons
        rule Strong:
            increase swinger's Weight by 1
    """
    game = yard(rules, red={"weapons": [{"name": "Axe", "stats": {"Weight": 2}}]})
    game.answer("Swing")
    assert hurt(game, "ann") == 3


def test_a_name_that_is_set_is_no_longer_what_it_was_copied_from():
    lines = ["let mark be it", "step Inner for mark:", "    set mark to first enemy", '    if mark is within 0.5":']
    lines += ["        increase Hurt by 1"]
    game = yard("action Probe:\n    for each enemy:\n" + "".join(f"        {line}\n" for line in lines))
    game.answer("Probe")
    assert hurt(game) == 0


@pytest.mark.parametrize(
    ("test", "holds"),
    [
        ("Aim is better than 5+", True),
        ("Aim is better than 4+", False),
        ("Aim is not worse than 4+", True),
        ("Aim is worse than 3+", True),
        ("Might is better than 1", True),
        ("Might is worse than 2", False),
    ],
)
def test_a_low_target_roll_and_a_high_number_are_better(test, holds):
    assert statuses(yard(f"action Probe:\n    only if {test}\n"))["Probe"] == ("legal" if holds else "illegal")


def test_a_released_term_keeps_the_words_better_than():
    rules = "define better than (rival): Hurt is 0\naction Probe:\n    only if it is better than first of enemies\n"
    assert statuses(yard(rules))["Probe"] == "legal"
