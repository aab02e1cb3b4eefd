"""What a unit, or a group of units, has: its models and its weapons."""

import pytest
from squads import FIELD, field, field_scenario, squad
from support import model, opened, play

from rulelang import RulesError

SCOUTS = {"red": squad("c", 8, size=2), "blue": squad("d", 20, size=1)}


def counted(amount, *rules):
    action = f"action Count for units:\n    let tally be {amount}\n    for each of its models: set Hurt to tally\n"
    game = field(action, *rules, **SCOUTS)
    play(game, "Count")
    return model(game, "a1")["state"]["Hurt"]


@pytest.mark.parametrize(
    ("amount", "expected"),
    [
        ("number of weapons", 3),
        ("number of its side's weapons", 5),
        ("number of enemies' weapons", 4),
        ("total Shots of weapons of enemy units", 4),
        ("number of Ranged weapons of friendly units", 2),
        ('number of models of enemy units within 9"', 3),
        ("number of (enemy units within 9\")'s models", 3),
        ("number of models of first enemy unit", 3),
        ("number of units that have more than 1 Ranged weapon", 3),
        ("number of units that have more than 2 models", 2),
        ("number of units that have fewer than 2 models", 1),
        ("number of models with a Hurt other than 1", 9),
        ("number of models with a Hurt other than 0", 0),
        ("number of heavily armed units", 2),
    ],
)
def test_what_is_counted(amount, expected):
    assert counted(amount, "define heavily armed: number of Ranged weapons is above 2\n") == expected


@pytest.mark.parametrize(
    ("test", "holds"),
    [
        ("it has more than 2 models", True),
        ("it has more than 3 models", False),
        ("any unit has fewer than 2 weapons", True),
        ("all units have fewer than 3 weapons", False),
        ("any unit has fewer than (number of its models) weapons", False),
        ("more than 2 of its models", True),
        ('it is more than 8" from all enemies', True),
        ('it is more than 10" from every enemy', False),
        ("more than 3 enemies", True),
        ("fewer than 4 enemies", False),
    ],
)
def test_how_many(test, holds):
    assert counted("verdict", f"define verdict:\n    if {test}: 1\n    otherwise: 0\n") == holds


@pytest.mark.parametrize("stat", ["Shots", "weapon's Shots"])
@pytest.mark.parametrize("actor", ["units", "models"])
def test_under_a_role_a_weapons_rule_leaves_its_bearers_other_weapons_alone(actor, stat):
    rules = f"""
        action Blaze for {actor}:
            roll (total Shots of its weapons) dice as volley
        role when it blazes: it during Blaze
        rule Rapid for weapons:
            when it blazes:
                increase {stat} by 2
        rule Turns:
            before Advance: {"(first of its models) performs Blaze" if actor == "models" else "perform Blaze"}
    """
    guns = [{"name": "Pistol", "stats": {"Shots": 1}}, {"name": "Rifle", "stats": {"Shots": 1}, "traits": ["Rapid"]}]
    game = field(rules, red=squad("c", 8, size=1, weapons=guns), start={"active": "c"})
    play(game, "Advance")
    assert game.prompt.as_data()["dice"] == 4


def test_a_model_that_leaves_its_unit_has_spent_and_done_what_the_unit_had():
    rules = """
        state of units:
            Orders: a number, starts 2
        action Split for units:
            costs 1 Orders
            first of its models leaves its unit
    """
    game = field(rules)
    play(game, "Advance", [8, 6], "Split")
    units = {unit["id"]: (unit["state"], unit["done"]) for unit in game.view()["sides"][0]["units"]}
    assert units["a1"] == ({"Orders": 1}, ["Advance"])


def test_weapons_can_be_removed():
    assert counted("number of weapons", "rule Rust:\n    before Count: remove (first of its models)'s weapons\n") == 2


@pytest.mark.parametrize("kind", ["units", "sides"])
@pytest.mark.parametrize(
    ("test", "with_losses"), [("any", True), ("more than 0", True), ("a", True), ("no", False), ("fewer than 1", False)]
)
def test_the_removed_models_that_a_thing_has_are_its_own(kind, test, with_losses):
    rules = "rule Mine:\n    before Count: remove first of enemies\n"
    others = {"units": 3, "sides": 1}[kind]
    assert counted(f"number of {kind} that have {test} removed model", rules) == (1 if with_losses else others)


def test_a_removed_weapon_counts_as_removed_and_has_no_further_turn():
    rules = """
        action Jam for units:
            for each of its models:
                for each gun among its weapons:
                    remove its weapons
                    if gun is removed: increase Hurt by 1
    """
    guns = [{"name": name, "stats": {"Shots": 1}} for name in ("Pistol", "Rifle")]
    game = field(rules, red=squad("c", 8, size=1, weapons=guns), start={"active": "c"})
    play(game, "Jam")
    assert model(game, "c1")["state"]["Hurt"] == 1


def test_a_groups_weapons_are_not_measured_from_their_own_bearers():
    with pytest.raises(RulesError, match="from where"):
        counted("number of enemies' weapons within 9\"")
    assert counted("number of enemies' weapons within 9\" of it") == 3


def test_a_real_table_is_asked_which_members_count():
    scenario = field_scenario(table=None)
    for soldier in (soldier for side in scenario["sides"] for soldier in side["models"]):
        del soldier["at"]
    game = opened(scenario, FIELD, 'action Look for units:\n    if more than 1 enemy within 3": announce "Many"\n')
    play(game, "Look")
    assert "which count as" in game.prompt.text


def test_a_lent_weapon_that_is_removed_is_not_lent_again():
    rules = """
        rule Bomb for weapons:
            its Shots is 3
        rule Issue for units:
            its models gain a Bomb
        rule Supply:
            before Count:
                it gains Issue
                remove (first of its models)'s Bomb weapons
    """
    assert counted("number of Bomb weapons", rules) == 2


def test_the_log_says_when_a_weapon_is_not_gained_twice():
    rules = "rule Bomb for weapons:\n    its Shots is 3\naction Arm for units:\n    first of its models gains a Bomb\n"
    assert play(field(rules), "Arm", "Arm")[-1].startswith("a1 has Bomb already")


def test_a_traits_value_is_read_by_its_name():
    rules = (
        "rule Piercing x for weapons: nothing\nrule Issue:\n    before Count: first of its weapons gains Piercing 2\n"
    )
    assert counted("highest Piercing of its weapons", rules) == 2


def test_one_enemy_is_not_taken_for_all_of_them():
    with pytest.raises(RulesError, match="one thing"):
        counted("number of enemy's weapons")


@pytest.mark.parametrize(("kind", "dice"), [("weapons", 5), ("models", 5), ("units", 3)])
def test_under_a_units_role_a_rule_changes_the_stats_of_what_has_it(kind, dice):
    rules = f"""
        role when it shoots: it during Volley
        rule Rapid for {kind}:
            when it shoots:
                increase Shots by 2
        rule Issue:
            before Volley: {"first of its " + kind if kind != "units" else "target"} gains Rapid
    """
    game = field(rules)
    play(game, "Volley")
    assert game.prompt.as_data()["dice"] == dice
