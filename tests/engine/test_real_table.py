"""A table without coordinates."""

import pytest
from support import (
    GAMES,
    POSITIONS,
    YARD,
    action,
    model,
    opened,
    option_ids,
    play,
    statuses,
    without_coordinates,
    yard_scenario,
)

import rulelang
from rulelang import Game


def real_yard(*rules):
    scenario = yard_scenario(table=None)
    for side in scenario["sides"]:
        del side["models"][0]["at"]
    return opened(scenario, YARD, *rules)


def test_one_shot_takes_one_question_after_it_is_picked():
    game = Game.open(POSITIONS / "real-table.yaml", dice="manual")
    shoot = action(game, "Shoot")
    assert shoot.status == "depends"
    assert shoot.questions == [
        "Is scout within engagement range? (needs no)",
        "Is grunt visible to scout? (needs yes)",
        "Is grunt obscured from scout? (needs no)",
    ]
    game.answer({"action": "Shoot", **shoot.options[0]})
    game.answer([6, 6, 1, 1])
    assert (game.prompt.kind, game.prompt.text) == ("question", "Is grunt in cover from scout?")
    play(game, "no", [1, 1, 1])
    assert model(game, "grunt")["state"]["Wounds Lost"] == 8
    assert sum(answer.prompt == "question" for answer in game.history) == 1


def test_picking_an_action_confirms_its_conditions_until_something_moves():
    game = real_yard("action Taunt:\n    not engaged\naction Shove:\n    only if engaged\n")
    assert statuses(game) == {"Walk": "legal", "Strike": "depends", "Taunt": "depends", "Shove": "depends"}
    game.answer("Taunt")
    assert (statuses(game)["Taunt"], statuses(game)["Shove"]) == ("legal", "illegal")
    assert "the players said no" in action(game, "Shove").reasons[0].detail
    play(game, "Walk", "done")
    assert statuses(game)["Shove"] == "depends"


@pytest.mark.parametrize("clauses", ["only if engaged\n    only if Tough", "only if engaged and Tough"])
def test_a_clause_that_fails_without_asking_decides_in_any_order(clauses):
    assert statuses(real_yard(f"action Shove:\n    {clauses}\n"))["Shove"] == "illegal"


def test_numbers_and_groups_are_asked_for():
    game = real_yard("""
        action Roar:
            set Hurt to number of enemies within 6"
            for each enemy within 2": increase Hurt by 5
    """)
    game.answer("Roar")
    assert (game.prompt.expects, game.prompt.text) == ("number", 'ann: what is the number of enemies within 6"?')
    game.answer(1)
    assert (game.prompt.expects, game.prompt.text) == ("options", 'ann: which count as enemy within 2"?')
    game.answer(["bob"])
    assert [model(game, id)["state"]["Hurt"] for id in ("ann", "bob")] == [1, 5]


def test_an_action_is_taken_back_if_the_answer_leaves_nothing_to_choose():
    game = real_yard('action Grab:\n    costs 1 Energy\n    choose foe from enemies within 1"\n    set Hurt to 1\n')
    play(game, "Grab", [])
    assert statuses(game)["Grab"] == "illegal"
    assert model(game, "ann")["state"]["Energy"] == 2


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.parametrize("bot", ["random", "greedy"])
def test_shipped_games_play_through_and_ask_nothing_twice(name, bot, tmp_path):
    for seed in range(3 if bot == "random" else 1):
        game, player, asked = Game.open(without_coordinates(name, tmp_path), seed=seed), rulelang.bot(bot, seed), set()
        while game.prompt.kind != "over":
            if game.prompt.kind == "question":
                question = game.prompt.text, *option_ids(game)
                assert question not in asked
                asked.add(question)
            if any(
                event.kind in ("move", "place", "lift", "removal", "turn", "point")
                for event in game.answer(player(game))
            ):
                asked.clear()


def test_a_modified_distance_is_asked_for_once():
    game = real_yard("""
        define reach: distance to first of enemies
        rule Long Arms:
            increase reach by 1"
        action Gauge:
            let gauged be reach
            set Hurt to gauged / 1"
    """)
    play(game, "Gauge", 4)
    assert model(game, "ann")["state"]["Hurt"] == 5


@pytest.mark.parametrize(
    "test",
    [
        'any Low terrain is within 2"',
        'all enemies are within 2"',
        'no crossing of models from enemies is within 1"',
    ],
)
def test_a_test_said_of_a_group_is_asked_in_its_own_words(test):
    probe = action(real_yard(f"action Probe:\n    only if {test}\n"), "Probe")
    assert probe.status == "depends" and test[1:] in probe.questions[0]


def test_a_range_that_hangs_on_the_table_is_asked():
    game = real_yard('action Flurry:\n    choose blows from 1 to number of enemies within 2"\n')
    assert statuses(game)["Flurry"] == "depends"
    game.answer("Flurry")
    assert game.prompt.kind == "question"


def test_a_question_names_what_is_measured_from():
    game = real_yard("action Probe:\n    remove enemies with lowest distance to it\n")
    game.answer("Probe")
    assert game.prompt.text == "bob: what is the distance to ann?"
    game.answer(0.00001)
    assert Game.load(game.as_save()).history == game.history


def test_a_question_about_a_secret_is_secret():
    rules = "state of models:\n    Quarry: a model, secret, starts first enemy\n"
    game = real_yard(rules + 'action Sniff:\n    if Quarry is within 3": increase Hurt by 1\n')
    game.answer("Sniff")
    assert game.view("Blue")["prompt"]["name"] == "secret"
    game.answer("yes")
    assert [event.kind for event in game.events("Blue")].count("fact") == 0
