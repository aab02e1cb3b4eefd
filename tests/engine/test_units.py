"""A unit can do what a model does: act, move, be set down and be a target."""

import pytest
from squads import FIELD, field, field_scenario, squad
from support import action, model, opened, option_ids, play, played, statuses

from rulelang import Game, IllegalAnswer, RulesError, odds
from rulelang.files.schemas import first_fault

WALL = {"id": "wall", "height": 5, "outline": [[7.4, 5], [8.6, 5], [8.6, 6], [7.4, 6]]}
HERO = {"id": "hero", "base": "1in", "at": [12, 4], "stats": {"Speed": 6}}


def places(game, unit="a"):
    return [model(game, f"{unit}{n}")["at"] for n in (1, 2, 3)]


def probe(*lines):
    return "action Probe for units:\n" + "".join(f"    {line}\n" for line in lines)


def test_a_unit_takes_an_action_and_remembers_it():
    game = field()
    assert (game.prompt.model, statuses(game)) == ("a", {"Advance": "legal", "Volley": "legal"})
    play(game, "Advance", "north")
    assert places(game) == [[6, 8, 0], [8, 8, 0], [10, 8, 0]]
    assert statuses(game)["Advance"] == "illegal" and game.view()["sides"][0]["units"][0]["done"] == ["Advance"]


@pytest.mark.parametrize(
    ("answer", "ends"),
    [
        ([8, 7], [[6, 7, 0], [8, 7, 0], [10, 7, 0]]),
        ({"a1": [6.5, 5]}, [[6.5, 5, 0], [8, 4, 0], [10, 4, 0]]),
        ({"a1": [8, 4], "a2": [9, 6]}, [[8, 4, 0], [9, 6, 0], [10, 4, 0]]),  # a2 has to go first
        ("north; a3 9.5, 7", [[6, 8, 0], [8, 8, 0], [9.5, 7, 0]]),
        ({}, [[6, 4, 0], [8, 4, 0], [10, 4, 0]]),
    ],
)
def test_a_move_is_one_prompt_that_can_be_changed_model_by_model(answer, ends):
    game = field()
    game.answer("Advance")
    assert first_fault(game.prompt.as_data(), "prompt") is None
    game.answer(answer)
    assert places(game) == places(Game.load(game.as_save())) == ends


@pytest.mark.parametrize(
    ("answer", "why"),
    [
        ({"a1": [2.5, 4]}, "must end in coherency"),
        ({"a1": [6, 9]}, 'that takes 5", and it has 4"'),
        ({"a1": [8, 4]}, "a2 is in the way"),
        ({"b1": [8, 6]}, 'no model called "b1"'),
        ("sideways", "a point for each model"),
    ],
)
def test_a_move_that_breaks_a_rule_is_refused_with_the_reason(answer, why):
    game = field()
    game.answer("Advance")
    with pytest.raises(IllegalAnswer, match=why):
        game.answer(answer)


def test_each_suggestion_is_legal_as_its_own_paths_even_round_a_wall():
    game = field(terrain=[WALL])
    game.answer("Advance")
    assert {"north", "toward b2", "least"} <= set(option_ids(game))
    for option in game.prompt.options:
        by_id, by_paths = game.copy(), game.copy()
        by_id.answer(option.id), by_paths.answer(option.as_data()["paths"])
        assert places(by_id) == places(by_paths)


def test_a_unit_that_is_out_of_coherency_is_offered_a_way_to_close_up():
    game = field()
    game.put("a3", [13, 4])
    play(game, "Advance", "least")
    assert places(game)[2][0] <= 11


def test_each_model_has_its_own_allowance_and_sets_off_the_hooks_on_moves():
    rules = (
        'rule Lame:\n    while Hurt is above 0: reduce move allowance by 3"\n    after Moving: increase Hurt by 10\n'
    )
    game = field(rules)
    game.set("a1", "Hurt", 1)
    game.answer("Advance")
    assert game.prompt.as_data()["allowances"] == {"a1": 1, "a2": 4, "a3": 4}
    game.answer({"a2": [8, 5]})
    assert [model(game, id)["state"]["Hurt"] for id in ("a1", "a2")] == [1, 10]


def test_a_unit_is_a_target_and_pools_its_dice():
    game = field()
    assert action(game, "Volley").options == [{"target": "b"}] and odds(game, "Volley").mean == 1.5
    game.answer("Volley")
    assert game.prompt.dice == 3


@pytest.mark.parametrize(
    ("test", "holds"),
    [
        ('within 9" of first enemy unit', True),
        ('within 8.9" of any enemy unit', False),
        ('more than 8.9" from enemies', True),
        ('distance to first enemy unit is 9"', True),
        ("first enemy unit is visible", True),
        ("inside terrain", True),
        ("wholly inside terrain", False),
        ("any friendly unit", False),
    ],
)
def test_a_unit_is_wherever_its_models_are(test, holds):
    bog = {"id": "bog", "passable": True, "outline": [[5, 3], [9, 3], [9, 5], [5, 5]]}
    assert statuses(field(probe(f"only if {test}"), terrain=[bog]))["Probe"] == ("legal" if holds else "illegal")


def test_a_removed_unit_is_measured_from_where_it_fell():
    game = field(probe("choose target from enemy units", "remove target", 'if target is within 9": announce "near"'))
    assert "near" in play(game, "Probe")


def test_each_weapon_reaches_from_its_own_bearer():
    rules = 'define reaching (foe): within 9" of foe\n'
    game = field(
        rules + probe("choose target from enemy units", "roll (number of its weapons reaching target) dice as shots")
    )
    game.put("a1", [6, 3])
    game.answer("Probe")
    assert game.prompt.dice == 2


EMBARKING = """\
state of units:
    Ride: a model
action Embark for units:
    choose carrier from friends within 3" that are not one of its models
    set Ride to carrier
    it leaves the table
action Disembark for units:
    only if Ride is not nobody
    place it:
        must be (all of its models are within 3" of Ride)
    set Ride to nobody
"""


def test_a_unit_rides_in_a_transport_and_gets_out_as_its_action():
    game = field(EMBARKING, red=[{**HERO, "base": "3in", "at": [13, 4]}])
    game.answer("Embark")
    assert [name for name, status in statuses(game).items() if status == "legal"] == ["Disembark"]
    assert action(game, "Advance").reasons[0].detail == "a is off the table"
    game.answer("Disembark")
    assert first_fault(game.prompt.as_data(), "prompt") is None
    with pytest.raises(IllegalAnswer, match='within 3" of Ride'):
        game.answer([13, 12])
    game.answer(game.prompt.options[0].as_data()["paths"])
    assert all(places(game)) and places(Game.load(game.as_save())) == places(game)


def test_on_a_real_table_a_unit_moves_at_one_prompt_and_is_asked_about_as_one():
    scenario = field_scenario(table=None)
    for one in (one for side in scenario["sides"] for one in side["models"]):
        del one["at"]
    game = opened(scenario, FIELD)
    assert len(action(game, "Volley").questions) == len(action(game, "Advance").questions) == 1
    assert play(game, "Advance", "done")[-3:] == ["a1 moves", "a2 moves", "a3 moves"]


def test_a_hero_joins_a_unit_and_leaves_it():
    rules = probe('choose hero from friends called "hero"', "hero joins it")
    game = field(
        rules, 'action Part for units:\n    for each of its models called "hero": it leaves its unit\n', red=[HERO]
    )
    play(game, "Probe", "Advance", "north")
    assert (model(game, "hero")["unit"], model(game, "hero")["at"]) == ("a", [12, 8, 0])
    assert [unit["id"] for unit in game.view()["sides"][0]["units"]] == ["a"]
    game.answer("Part")
    assert model(game, "hero")["unit"] == "hero"
    game.undo()
    assert model(game, "hero")["unit"] == "a"


def test_random_games_end_and_replay():
    for seed in range(5):
        game = played(field(EMBARKING, dice="auto", red=squad("c", 7), terrain=[WALL], start=None), seed)
        assert game.prompt.kind == "over" and Game.load(game.as_save()).view() == game.view()


@pytest.mark.parametrize(
    ("rules", "message"),
    [
        ("action Probe for sides: nothing", "for models, or for units"),
        ("action Step: nothing\n" + probe("not after Step or Advance"), "some for units"),
        ("action Step: nothing\n" + probe("perform Step"), "there is no model here"),
    ],
)
def test_mistakes(rules, message):
    with pytest.raises(RulesError, match=message):
        field(rules)
