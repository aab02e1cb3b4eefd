"""What users stored with a release opens whole in every later one. The files in released/ are never rewritten."""

import json
import shutil
from pathlib import Path

import pytest
from frontends.http_server import Kept, Server, ok
from support import played

from rulelang import Game

RELEASED = Path(__file__).parent / "released"
each_game = pytest.mark.parametrize(
    "folder", sorted(path.parent for path in RELEASED.glob("*/*/save.json")), ids=lambda f: f"{f.parent.name}-{f.name}"
)


def summary(view):
    """What must come back. A later release may add to a view, and may word a prompt differently."""
    models = [model for side in view["sides"] for model in side["models"]]
    return {
        "round": view["round"],
        "prompt": [view["prompt"][key] for key in ("kind", "side", "name")],
        "sides": {side["id"]: side["state"] for side in view["sides"]},
        "models": {m["id"]: [m["status"], m["at"] and [round(n, 3) for n in m["at"]], m["state"]] for m in models},
    }


@each_game
def test_a_save_opens_where_it_was_left_and_plays_on(folder):
    game = Game.load(folder / "save.json")
    assert summary(game.view()) == json.loads((folder / "expected.json").read_text())
    assert played(game).prompt.kind == "over"


@each_game
def test_a_scenario_and_a_house_rule_still_play_with_the_shipped_game(folder):
    game = Game.open(folder / "scenario.yaml", [folder / "house.rules"], seed=1)
    assert len(game.view()["house_rules"]) == 1
    assert played(game).prompt.kind == "over"


@pytest.mark.parametrize("database", sorted(RELEASED.glob("*/games.sqlite")), ids=lambda path: path.parent.name)
def test_a_servers_games_open_with_their_tokens(database, tmp_path):
    shutil.copy(database, tmp_path)
    with Server(tmp_path / database.name) as server:
        for stored in json.loads(database.with_suffix(".json").read_text()):
            game = Kept(server, stored["created"])
            view = game.state()["view"]
            assert summary(view) == stored["expected"]
            assert ok(
                game.answer(
                    view["prompt"]["side"], game.state(view["prompt"]["side"])["view"]["prompt"]["options"][0]["id"]
                )
            )
