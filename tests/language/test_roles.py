"""A line under a role is that party's, whoever "it" is where the value is read."""

import pytest
from support import POSITIONS, YARD, hurt, model, opened, play, yard, yard_scenario

from rulelang import Game, RulesError

DUEL = """\
role when it duels: it during Duel with it as challenger
role when it is challenged: target during Duel with it as challenger
role in either role: when it duels or when it is challenged
define guard: 0
step Parry:
    increase Hurt by guard
action Duel:
    choose target from enemies
    increase target's Hurt by Might
    increase Hurt by target's Might
    target does Parry
"""


def hurts(role, line, holder):
    """Of ann, who starts the duel, and of bob. Both are 2 with no rule."""
    game = yard(DUEL, f"rule Keen for models:\n    {role}:\n        {line}\n", **{holder: {"traits": ["Keen"]}})
    play(game, "Duel")
    if game.prompt.name == "target":
        play(game, "bob")
    return hurt(game, "ann"), hurt(game, "bob")


@pytest.mark.parametrize(
    ("role", "line", "red_has_it", "blue_has_it"),
    [
        ("when it duels", "increase Might by 1", (2, 3), (2, 2)),
        ("when it is challenged", "increase Might by 1", (2, 2), (3, 2)),
        ("in either role", "increase Might by 1", (2, 3), (3, 2)),
        ("when it duels", "increase guard by 5", (2, 7), (2, 2)),
        ("when it is challenged", "increase guard by 5", (2, 2), (2, 7)),
        ("when it duels", "after Parry: increase Hurt by 5", (7, 2), (2, 2)),
        ("when it is challenged", "after Duel: increase Hurt by 5", (2, 2), (2, 7)),
        ("in either role", "after Duel: increase Hurt by 5", (7, 2), (2, 7)),
        ("in either role", "increase guard by 5", (2, 2), (2, 7)),
        ("when it is challenged", "increase challenger's Might by 1", (2, 2), (2, 3)),
        ("when it duels", "increase target's Might by 1", (3, 2), (2, 2)),
    ],
)
def test_a_line_holds_only_for_the_party_that_has_the_rule(role, line, red_has_it, blue_has_it):
    assert (hurts(role, line, "red"), hurts(role, line, "blue")) == (red_has_it, blue_has_it)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("rule Keen for models:\n    when it duel:\n        increase Might by 1\n", "when it duels"),
        ("role when it duels: target during Duel\n", "declared twice"),
        ("role at all: when it duel or when it is challenged\n", "did you mean when it duels"),
        ("role at all: target\n", 'needs a "during"'),
        ("role at all: in either role or when it duels\n", "joins others itself"),
        ("role at all: it during Duel with rival as foe\n", 'no line gives the name "rival"'),
        ("action Probe:\n    when it duels:\n        nothing\n", "stands in a rule"),
    ],
)
def test_a_mistake_with_a_role_is_named(text, message):
    with pytest.raises(RulesError, match=message):
        yard(DUEL, text)


def test_whoever_acts_pays_a_cost_that_the_other_party_adds():
    rule = "rule Keen for models:\n    when it is challenged:\n        costs 1 more Energy\n"
    game = yard(DUEL, rule, blue={"traits": ["Keen"]})
    play(game, "Duel")
    assert [model(game, id)["state"]["Energy"] for id in ("ann", "bob")] == [1, 2]


def test_a_role_reaches_a_card_for_the_game_and_a_units_trait():
    card = "card Fog for the game:\n    when it is challenged:\n        after Duel: increase Hurt by 5\n"
    unit = "trait Calm for units\nrule Old for units:\n    when it duels:\n        counts as Calm\n"
    game = yard(DUEL, card, cards=["Fog"])
    play(game, "Duel")
    assert hurt(game) == 7
    scenario = yard_scenario()
    scenario["sides"][0]["units"] = {"ann": {"traits": ["Old"]}}
    game = opened(scenario, YARD, DUEL, unit + "rule R:\n    while Calm: increase Might by 10\n")
    play(game, "Duel")
    assert hurt(game) == 12


def test_a_hook_on_the_whole_attack_runs_once_for_each_of_its_targets():
    rules = """\
        role when it is hit: target during Sweep or Swipe
        step Swipe means (one) swipes at (target): nothing
        action Sweep:
            choose target from enemies
            repeat 2 times:
                for each victim among models: it swipes at victim
        rule Sore:
            when it is hit:
                after Sweep: increase Hurt by 1
    """
    game = yard(rules)
    play(game, "Sweep")
    assert (hurt(game, "ann"), hurt(game, "bob")) == (1, 1)


def kill_team_with(tmp_path, holder, lines):
    """The scout and the grunt are engaged. One of them is Keen."""
    rule = "".join(f"{'    ' * depth}{line}\n" for depth, line in enumerate(lines, 2))
    (tmp_path / "keen.rules").write_text(f"house rule Club:\n    rule Keen for models:\n{rule}")
    scenario = (POSITIONS / "duel.yaml").read_text().replace("[17, 11]", "[6.5, 11]")
    (tmp_path / "duel.yaml").write_text(scenario.replace(f"id: {holder},", f"id: {holder}, traits: [Keen],"))
    return Game.open(tmp_path / "duel.yaml", [tmp_path / "keen.rules"], dice="manual")


@pytest.mark.parametrize(
    ("role", "whose", "scout_has_it", "grunt_has_it"),
    [
        ("when it starts a fight", "", "scout", None),
        ("when it starts a fight", "target's ", "grunt", None),
        ("when it starts a fight", "attacker's ", "scout", None),
        ("when it fights back", "", None, "grunt"),
        ("when it fights back", "attacker's ", None, "scout"),
        ("when it fights", "target's ", "grunt", "scout"),
        ("when it is attacked", "attacker's ", None, "scout"),
        ("when it is attacked", "weapon's ", None, "scout"),
        ("when it fights", "weapon's ", "scout", "grunt"),
    ],
)
def test_names_do_not_swap_under_a_role_though_they_do_in_a_fight(tmp_path, role, whose, scout_has_it, grunt_has_it):
    def who_rolls_more(holder):
        game = kill_team_with(tmp_path, holder, [f"{role}:", f"increase {whose}Attacks by 2"])
        game.answer("Fight")
        counts = {}
        for fighter in ("scout", "grunt"):
            counts[fighter] = game.prompt.dice
            game.answer([1] * counts[fighter])
        return next((fighter for fighter, count in counts.items() if count == 5), None)

    assert (who_rolls_more("scout"), who_rolls_more("grunt")) == (scout_has_it, grunt_has_it)


def test_a_rule_answers_the_other_fighters_strike(tmp_path):
    game = kill_team_with(tmp_path, "grunt", ["when it is struck:", "after Normal Strike:", "attacker suffers 1 wound"])
    play(game, "Fight", [4, 1, 1], [1, 1, 1])
    assert [model(game, id)["state"]["Wounds Lost"] for id in ("scout", "grunt")] == [1, 2]


@pytest.mark.parametrize(("holder", "left"), [("scout", [1, 0]), ("grunt", [0, 1])])
def test_a_cost_on_an_option_that_both_parties_have_is_the_holders(tmp_path, holder, left):
    game = kill_team_with(tmp_path, holder, ["when it fights:", "during Command Re-roll:", "costs 0 CP"])
    for side in game.sides:
        game.set(side, "CP", 1)
    play(game, "Fight", [1, 2, 2], [1, 2, 2])
    for side in game.sides:
        play(game, "Command Re-roll", "1", [1])
        if game.prompt.side == side:
            game.answer("none")
    assert [side["state"]["CP"] for side in game.view()["sides"]] == left


CROSSING_BLADES = """
define bite: weapon's Heft
stats of weapons:
    Heft: a number, optional
role when it parries: target during Cross with it as attacker and counter as weapon
step Clash:
    nothing
action Cross:
    choose weapon from weapons
    choose target from enemies
    target chooses counter from its weapons
    do Clash
rule Riposte:
    when it parries:
        after Clash: increase Hurt by {}
"""


@pytest.mark.parametrize(("amount", "wanted"), [("bite", 1), ("attacker's bite", 2)])
def test_a_term_about_the_weapon_is_of_the_party_that_it_is_said_of(amount, wanted):
    armed = {who: {"weapons": [{"name": "Blade", "stats": {"Heft": heft}}]} for who, heft in (("red", 2), ("blue", 1))}
    game = yard(CROSSING_BLADES.format(amount), **armed)
    play(game, "Cross")
    if game.prompt.name == "target":
        play(game, "bob")
    assert hurt(game, "bob") == wanted


def test_a_modifier_of_the_other_partys_term_leaves_the_partys_own_alone_where_a_rule_reads_that():
    slippery = "rule Slippery:\n    when it duels:\n        increase guard by 5\n"
    vain = "rule Vain:\n    when it duels:\n        after Duel: increase Hurt by its guard\n"
    game = yard(DUEL, slippery, vain)
    play(game, "Duel")
    assert (hurt(game, "ann"), hurt(game, "bob")) == (2, 7)
