"""What a unit, or a group of units, has: its models and its weapons."""

import pytest
from squads import field, squad
from support import model, play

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
        ("more than 3 enemies", True),
        ("fewer than 4 enemies", False),
    ],
)
def test_how_many(test, holds):
    assert counted("verdict", f"define verdict:\n    if {test}: 1\n    otherwise: 0\n") == holds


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
