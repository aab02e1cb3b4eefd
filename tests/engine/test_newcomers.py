"""Models that arrive, change side or belong to nobody; and traits and weapons that come and go."""

import pytest
from support import YARD, action, hurt, model, opened, play, played, statuses, value_of, yard, yard_scenario

from rulelang import Game, RulesError, odds
from rulelang.files.schemas import first_fault
from rulelang.language import limits

ZOMBIE = """\
rule Zombie for models:
    measures 1" by 1.5"
    its Speed is 3"
    its Might is 1
    its Aim is 5+
    counts as Tough
"""
RAISE = (
    ZOMBIE
    + "action Raise:\n    place a new Zombie as risen:\n        must be touching it\n        set risen's Hurt to 2\n"
)


def side_of(game, id):
    return model(game, id)["side"]


def test_a_spell_brings_a_new_model_that_then_acts():
    game = yard(RAISE)
    play(game, "Raise", [5, 6])
    risen = model(game, "zombie-1")
    assert (risen["side"], risen["stats"]["Might"], risen["state"]["Hurt"], risen["state"]["Energy"]) == (
        "Red",
        1,
        2,
        2,
    )
    assert set(risen["traits"]) == {"Zombie", "Tough"} and Game.load(game.as_save()).view() == game.view()
    play(game, "end", "end", "end")
    assert game.prompt.model == "zombie-1"


def test_a_new_model_brings_the_stats_of_its_unit():
    morale = "stats of units:\n    Morale: a number, optional\n"
    game = yard(morale, RAISE.replace("    counts as", "    its Morale is 7\n    counts as"))
    play(game, "Raise", [5, 6])
    assert game.view()["sides"][0]["units"][-1]["stats"] == {"Morale": 7}
    with pytest.raises(RulesError, match="would have no Morale"):
        yard(morale.replace(", optional", ""), RAISE)


def test_new_models_count_towards_the_limit(monkeypatch):
    game = yard(RAISE)
    monkeypatch.setattr(limits, "THINGS", 2)
    game.answer("Raise")
    with pytest.raises(RulesError, match=r"(?s)limit of 2 models.*1.rules:8"):
        game.answer([5, 6])


def test_a_scenarios_model_takes_its_stats_from_its_trait():
    assert model(yard(ZOMBIE, blue={"stats": {}, "traits": ["Zombie"]}), "bob")["stats"]["Speed"] == 3


def test_a_model_changes_side():
    game = yard("action Charm:\n    choose thrall from enemies\n    thrall joins its side\n")
    assert "bob joins Red" in play(game, "Charm")
    assert side_of(game, "bob") == "Red" and statuses(game)["Strike"] == "illegal"
    assert first_fault(game.view(), "view") is None


WILDS = (
    ZOMBIE
    + """\
neutral side Wilds
rule Wandering:
    before Match:
        Wilds places a new Zombie
        set Wilds' Score to 9
    after Turn:
        for each of Wilds' models: it may perform Strike for free
"""
)


def test_neutral_models_are_everyones_enemies_and_never_win():
    game = played(yard(WILDS, dice="auto", start=None))
    assert game.sides == ["Red", "Blue"] == game.prompt.drawn and side_of(game, "zombie-1") == "Wilds"
    assert game.view()["sides"][-1]["neutral"] and first_fault(game.view(), "view") is None


def test_a_scenario_can_list_a_neutral_sides_models():
    scenario = yard_scenario()
    scenario["sides"].insert(0, {"name": "wilds", "models": [{"id": "wolf", "at": [5, 7], "traits": ["Zombie"]}]})
    game = opened(scenario, YARD, WILDS)
    assert game.sides == ["Red", "Blue"] and {"target": "wolf"} in action(game, "Strike").options


KEEN = "rule Keen x for models:\n    increase Might by x\n"


@pytest.mark.parametrize(
    ("rule", "red", "might"),
    [
        ("rule Fury:\n    it gains Keen 3", [], 5),
        ("rule Fury:\n    while Hurt is above 0: it gains Keen 3", [], 2),
        ("rule Fury:\n    it gains Keen 3", ["Keen 1"], 5),
        ("rule Fury:\n    it gains Keen 3", ["Keen 4"], 6),
        ("rule Fury:\n    during Walk: it gains Keen 3", [], 2),
        ("rule Dull:\n    it loses Keen", ["Keen 4"], 2),
        ('rule Aura for models:\n    enemies within 2" gain Keen 3', [], 5),
        ('rule Aura for models:\n    enemies within 1" gain Keen 3', [], 2),
        ("rule Aura for models:\n    friends gain Keen 3", [], 2),
        ("rule Aura for models:\n    it gains Keen 3", [], 2),
    ],
)
def test_a_trait_is_gained_with_its_value_for_as_long_as_the_line_holds(rule, red, might):
    blue = {"traits": ["Aura"] if "Aura" in rule else []}
    assert value_of("Might", KEEN + rule + "\n", red={"traits": red}, blue=blue) == might


def test_among_effects_a_trait_is_gained_for_good():
    game = yard(KEEN + "action Train:\n    it gains Keen 2\n    it gains Tough\naction Forget:\n    it loses Keen\n")
    assert play(game, "Train")[1:] == ["ann gains Keen 2", "ann gains Tough"] and odds(game, "Strike").mean == 2
    play(game, "Forget")
    assert model(game, "ann")["traits"] == {"Tough": True}


GRENADE = """\
stats of weapons:
    Power: a number
rule Grenade for weapons:
    its Power is 5
action Hurl:
    choose weapon from weapons
    increase Hurt by weapon's Power
"""
KNIFE = {"weapons": [{"name": "Bone Knife", "stats": {"Power": 1}}]}


def carried(game):
    offered = [option["weapon"] for option in action(game, "Hurl").options]
    assert offered == [weapon["id"] for weapon in model(game, "ann")["weapons"]]
    return offered


def test_a_card_lends_a_weapon_while_it_is_in_play():
    rules = "card Belt for models:\n    it gains a Grenade\naction Don: play Belt\naction Doff: withdraw Belt\n"
    game = yard(GRENADE, rules, red=KNIFE)
    assert carried(game) == ["Bone Knife"]
    play(game, "Don", {"action": "Hurl", "weapon": "Grenade"})
    assert (carried(game), hurt(game, "ann"), model(game, "bob")["weapons"]) == (["Bone Knife", "Grenade"], 5, [])
    play(game, "Doff")
    assert carried(game) == ["Bone Knife"]


def test_among_effects_a_weapon_is_gained_and_lost_for_good():
    game = yard(GRENADE, "action Find: it gains a Grenade\naction Drop: it loses the Grenade\n")
    play(game, "Find", "Find")
    assert carried(game) == ["Grenade"]
    play(game, "Drop")
    assert carried(game) == []


def test_a_rule_names_a_weapon_and_gives_it_a_trait():
    rules = "rule Sharp x for weapons:\n    increase Power by x\nrule Honed:\n"
    game = yard(GRENADE, rules + '    while after Walk: its weapons called "bone knife" gain Sharp 2\n', red=KNIFE)
    play(game, "Hurl", "Walk", "least", "Hurl")
    assert hurt(game, "ann") == 1 + 3


@pytest.mark.parametrize(
    ("rules", "message"),
    [
        (
            'rule Wisp for models:\n    measures 1" by 1"\naction Call: place a new Wisp',
            "would have no Speed, Might or Aim",
        ),
        (ZOMBIE + "rule R:\n    before Match: place a new Zombie", "needs a side"),
        (KEEN + "action Train: it gains Keen", "Keen needs a value"),
        ("action Train:\n    in secret: it gains Tough", "cannot be secret"),
        ("action Train: it gains Tough 2", "takes no value"),
        ("action Train: it gains Low", "Low is a trait of terrain"),
        ("action Train: it gains Might 2", "not a trait"),
        (ZOMBIE + "action Turn Undead: it gains Zombie", "cannot come and go"),
    ],
)
def test_mistakes(rules, message):
    with pytest.raises(RulesError, match=message):
        yard(rules)


@pytest.mark.parametrize("line", ["first side places a new Zombie", "step Arrival for first side: place a new Zombie"])
def test_each_way_that_is_offered_gives_a_new_model_a_side(line):
    with pytest.raises(RulesError) as refused:
        yard(ZOMBIE + "rule R:\n    before Match: place a new Zombie")
    assert line.partition(":")[0] in refused.value.diagnostics[0].hint
    assert yard(ZOMBIE + f"rule R:\n    before Match:\n        {line}", start=None).prompt.side == "Red"
