"""The OpenAPI document uses only forms from which a generator makes usable types."""

import json

import jsonschema
import pytest

import rulelang
from rulelang.frontends.http.app import create_app


@pytest.fixture(scope="module")
def document():
    return create_app(None, None, [], 1).openapi()


def nodes(node):
    if isinstance(node, dict):
        yield node
    for inner in node.values() if isinstance(node, dict) else node if isinstance(node, list) else ():
        yield from nodes(inner)


def variant(document, union, tag):
    schemas = document["components"]["schemas"]
    return schemas[schemas[union]["discriminator"]["mapping"][tag].rpartition("/")[2]]


def test_nothing_is_said_in_a_way_that_a_generator_drops(document):
    for node in nodes(document["components"]):
        assert not ("$ref" in node and "properties" in node)
        assert not node.keys() & {"then", "unevaluatedProperties"}


def test_a_field_that_may_be_left_out_has_no_default_which_would_make_it_required(document):
    for schema in document["components"]["schemas"].values():
        optional = schema.get("properties", {}).keys() - schema.get("required", ())
        assert [name for name in optional if "default" in schema["properties"][name]] == []


def test_a_tag_settles_which_keys_are_there(document):
    assert {"dice", "die"} <= set(variant(document, "prompt", "faces")["required"])
    assert "must" in variant(document, "prompt", "path")["required"]
    assert "dice" not in variant(document, "prompt", "option")["required"]
    assert "faces" in variant(document, "event", "roll")["properties"]["data"]["required"]
    assert "path" in variant(document, "event", "move")["properties"]["data"]["required"]
    assert {"id", "at", "status", "weapons"} <= set(document["components"]["schemas"]["view.model"]["required"])


def test_a_game_fits_the_unions(document):
    game, player = rulelang.Game.open("last-nerve", seed=1, dice="manual"), rulelang.bot("random", 1)
    for _ in range(30):
        game.answer(player(game))
    events = {event.kind: event.as_data() for event in game.events()}
    for name, data in [("view", game.view()), *(("event", event) for event in events.values())]:
        schema = {"$ref": f"#/components/schemas/{name}", "components": document["components"]}
        jsonschema.Draft202012Validator(schema).validate(json.loads(json.dumps(data)))
