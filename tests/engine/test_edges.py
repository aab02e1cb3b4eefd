"""Corners of cards, dice, moves, the log and the graph."""

import pytest
from support import YARD, action, compiled, hurt, model, opened, play, statuses, yard, yard_scenario

from rulelang.analysis.drawing import graph_data


def test_a_card_applies_to_its_holder_and_not_to_the_holder_of_another():
    game = yard("""
        card Rage for models:
            increase Might by 2
        card Haste for models:
            increase Speed by 1"
        action Bless:
            give Rage to it
            give Haste to first enemy
    """)
    game.answer("Bless")
    assert (model(game, "ann")["modified"], model(game, "bob")["modified"]) == ({"Might": 4}, {"Speed": 5})


@pytest.mark.parametrize(("sign", "faces"), [("+", [1, 2, 3, 4]), ("-", [1, 2])])
def test_dice_add_to_dice_before_they_are_rolled(sign, faces):
    game = yard(f"action Heave:\n    roll 3 dice {sign} 1 die as heave\n    set Hurt to total of heave\n")
    play(game, "Heave", faces)
    assert hurt(game, "ann") == sum(faces)


def test_a_model_that_is_off_the_table_cannot_be_pushed():
    game = yard("""
        action Shove:
            choose target from other models
            move target up to Speed:
                must end more than 3" from it
    """)
    assert action(game, "Shove").options == [{"target": "bob"}]
    game.put("bob", "off")
    assert statuses(game)["Shove"] == "illegal"


@pytest.mark.parametrize("answer", ["10, 15 turned 90", {"at": [10, 15], "turned": 90}])
def test_a_piece_is_turned_as_the_answer_says(answer):
    game = yard('rule Fence for terrain:\n    measures 6" by 1" by 1"\naction Build:\n    place a new Fence\n')
    play(game, "Build", answer)
    [fence] = game.view()["terrain"]
    corners = {(round(x, 2), round(y, 2)) for x, y in fence["outline"]}
    assert corners == {(9.5, 12), (10.5, 12), (10.5, 18), (9.5, 18)}


def test_a_phase_shows_in_the_log_with_whose_it_is_and_a_step_does_not():
    rules = """
        phase Upkeep: nothing
        step Tidy: nothing
        rule Chores:
            after Turn:
                for each side:
                    do Upkeep
                    do Tidy
    """
    game = opened(yard_scenario(start=None), YARD, rules)
    play(game, "end", "end")
    phases = [event.text for event in game.events() if event.kind == "phase"]
    assert phases == ["Turn", "Red: Upkeep", "Blue: Upkeep", "Turn"]


@pytest.mark.parametrize("hook", ["before", "after"])
def test_an_action_that_a_hook_grants_is_drawn_from_the_action_that_is_hooked(hook):
    data = graph_data(compiled(YARD, f"rule Follow Up:\n    {hook} Strike: may perform Walk for free\n"))
    names = {node["id"]: node["name"] for node in (*data["phases"], *data["actions"])}
    grants = [(names[edge["from"]], names[edge["to"]]) for edge in data["edges"] if edge["kind"] == "grants"]
    assert grants == [("Strike", "Walk")]
