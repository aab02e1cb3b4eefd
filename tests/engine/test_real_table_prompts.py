"""What Kill Team asks at a real table, of whom, and the way back."""

import json

import pytest
import yaml
from frontends.command_line import run
from support import POSITIONS, action, model, play, statuses

from rulelang import Game, IllegalAnswer


@pytest.fixture
def scenario(tmp_path):
    """Scout, who has one friend, acts against a, b and c."""
    position = yaml.safe_load((POSITIONS / "real-table.yaml").read_text())
    position["sides"][0]["models"].append({"id": "mate", "profile": "Trooper"})
    position["sides"][1]["models"] = [{"id": id, "profile": "Trooper"} for id in "abc"]
    (path := tmp_path / "table.yaml").write_text(json.dumps({**position, "start": {"active": "scout"}}))
    return path


@pytest.fixture
def game(scenario):
    return Game.open(scenario, seed=1, dice="manual")


def test_an_action_asks_of_its_target_and_not_of_every_enemy(game):
    assert action(game, "Fight").questions == [
        "Is scout within engagement range? (needs yes)",
        "Is the target engaged with scout? (needs yes)",
    ]


def test_each_side_is_asked_for_its_own_supporters_within_bounds_and_told_what_they_are(game):
    play(game, {"action": "Fight", "target": "a"}, [4, 4, 4], [4, 4, 4])
    prompt = game.view("Red")["prompt"]
    assert (prompt["side"], prompt["most"], [term["term"] for term in prompt["terms"]]) == ("Red", 1, ["supporters"])
    for wrong in (99, 0.5, -1):
        with pytest.raises(IllegalAnswer):
            game.answer(wrong)
    game.answer(1)
    assert (game.prompt.side, game.prompt.as_data()["most"]) == ("Blue", 2)


def test_two_that_were_just_engaged_still_are(game):
    play(game, {"action": "Fight", "target": "a"}, [1, 1, 1], [1, 1, 1], 0, 0, "end", "a")
    assert (statuses(game)["Shoot"], statuses(game)["Fight"]) == ("illegal", "legal")


def test_a_player_backs_out_until_a_die_is_rolled(game):
    game.answer("Shoot")
    assert game.view("Red")["prompt"]["back"] == game.can_back_out_of == "Shoot"
    game.answer("back")
    assert (game.prompt.name, model(game, "scout")["state"]["AP"], statuses(game)["Fight"]) == ("action", 2, "depends")
    assert Game.load(game.as_save()).history == game.history
    play(game, "Shoot", "a", [6, 6, 6, 6])
    with pytest.raises(IllegalAnswer, match="no action to back out of"):
        game.answer("back")


def test_a_move_can_be_given_with_its_action(game):
    game.answer({"action": "Dash", "move": "done"})
    assert (game.prompt.name, model(game, "scout")["done"]) == ("action", ["Dash"])


def test_the_terminal_offers_shortcuts_and_the_way_back(scenario):
    out = run("play", scenario, "--seed", 1, typed=["Shoot", "back", "1a"]).out
    assert "Red backs out of Shoot" in out and "scout performs Normal Move (1 AP)\n  scout moves\n" in out
