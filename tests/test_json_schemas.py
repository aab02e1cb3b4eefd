"""Real prompts, events, views and reports fit the schemas that describe them."""

import json
from functools import cache

import pytest
from frontends.command_line import run_json
from jsonschema import Draft202012Validator
from support import without_coordinates, yard

from rulelang import Game, bot
from rulelang.data import DATA
from rulelang.files.rules import shipped_games
from rulelang.files.schemas import _validator, first_fault

SCHEMAS = DATA / "schemas"


@cache
def samples_from(scenario):
    """The first of each sort of prompt and event in one game, as JSON, with a few views."""
    game, player, found = Game.open(scenario, seed=1, dice="manual"), bot("random", 1), {}
    side = game.view()["sides"][0]
    game.put(side["models"][-1]["id"], "removed")
    while True:
        prompt = game.prompt
        if (sort := ("prompt", prompt.kind, prompt.expects, type(prompt), prompt.secret)) not in found:
            found[sort] = prompt.as_data()
            if prompt.secret or prompt.kind == "over":
                found["view", sort] = game.view(next(side for side in game.sides if side != prompt.side))
        if prompt.kind == "over":
            break
        game.answer(player(game))
    for event in (event for side in game.sides for event in game.events(side)):
        found.setdefault(("event", event.kind, *((key, type(v)) for key, v in event.data.items())), event.as_data())
    return [(sort[0], json.loads(json.dumps(data, allow_nan=False))) for sort, data in found.items()]


@pytest.fixture(scope="module")
def scenarios(tmp_path_factory):
    folder = tmp_path_factory.mktemp("real-tables")
    return {game: (game, without_coordinates(game, folder)) for game in shipped_games()}


@pytest.mark.parametrize("file", sorted(SCHEMAS.glob("*.schema.json")), ids=lambda file: file.name)
def test_each_schema_is_a_schema(file):
    Draft202012Validator.check_schema(json.loads(file.read_text()))


@pytest.mark.parametrize("game", shipped_games())
def test_whole_games_fit_with_and_without_a_table(game, scenarios):
    for scenario in scenarios[game]:
        for schema, data in samples_from(scenario):
            _validator(schema).validate(data)


def test_those_games_have_every_kind_that_the_schemas_name(scenarios):
    samples = [sample for pair in scenarios.values() for scenario in pair for sample in samples_from(scenario)]
    seldom = yard("action Gauge:\n    let power be Might\nrule Strong:\n    increase Might by 1\n").answer("Gauge")
    samples += [("event", event.as_data()) for event in seldom]
    assert all(first_fault(event.as_data(), "event") is None for event in seldom)
    turning = yard("action Wheel:\n    turn\n")
    turning.answer("Wheel")
    _validator("prompt").validate(turning.prompt.as_data())
    samples.append(("prompt", turning.prompt.as_data()))
    for schema, key in (("event", "kind"), ("prompt", "kind"), ("prompt", "expects")):
        named = json.loads((SCHEMAS / f"{schema}.schema.json").read_text())["properties"][key]["enum"]
        assert {data[key] for kind, data in samples if kind == schema} == set(named)


@pytest.mark.parametrize("game", shipped_games())
def test_reports_fit(game):
    assert run_json("actions", game)["actions"]
    assert "assumptions" in run_json("check", game, "--assumptions")
    assert run_json("graph", game, "--sequences")["activations"]["sequences"]


def test_the_schemas_refuse_what_is_missing_or_extra():
    game = Game.open("street-brawl", seed=1)
    view, event = game.view(), game.events()[0].as_data()
    assert first_fault(view, "view") is None and first_fault(event, "event") is None
    view["sides"][0]["models"][0]["colour"] = "red"
    assert first_fault(view, "view") == "$.sides[0].models[0]"
    assert first_fault({**event, "data": {}}, "event") == "$.data"
    assert first_fault({"ok": True, "diagnostics": []}, "check") == "$"
