"""No request gives a server error, and every reply is as the OpenAPI document says."""

import subprocess
import sys
from pathlib import Path

import jsonschema
import pytest
from http_server import OPEN_GROUND, ok, shared_server, yard_files
from hypothesis import given, settings
from hypothesis import strategies as st

CHECKS = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance"
WORDS = st.sampled_from(["action", "target", "move", "at", "turned", "Strike", "Walk", "ann", "bob", "Hurt", "off"])
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False, allow_infinity=False) | st.text() | WORDS,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(WORDS, inner, max_size=2),
    max_leaves=6,
)


def test_schemathesis_finds_no_server_error(tmp_path):
    server = shared_server()
    game = server.create(scenario=OPEN_GROUND, seed=1)
    (tmp_path / "schemathesis.toml").write_text(f'[parameters]\n"path.id" = "{game.id}"\n"query.wait" = 0\n')
    command = [
        *(Path(sys.executable).with_name("schemathesis"), "run", f"{server.url}/api/openapi.json"),
        *("--checks", CHECKS, "--seed", "1", "--max-examples", "15", "--phases", "examples,fuzzing"),
        *("--header", f"Authorization: Bearer {game.tokens['host']}", "--exclude-method", "DELETE"),
        *("--suppress-health-check", "all", "--generation-database", "none"),
    ]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr


@pytest.fixture(scope="module")
def waiting_games():
    """At a choice of action, a move, a roll, a place and a question. Schemathesis seldom guesses a version."""
    server, rules = shared_server(), yard_files("action Hop:\n    place it\n")
    steps = [[], *([{"answer": action}] for action in ("Walk", "Strike", "Hop"))]
    real_table = yard_files(table=None, red={"at": None}, blue={"at": None})
    games = [server.create(**rules, dice="manual", steps=some) for some in steps]
    return [*games, server.create(**real_table, steps=[{"answer": "Strike"}])]


@settings(max_examples=25, derandomize=True, deadline=None, database=None)
@given(value=VALUES, word=WORDS)
def test_any_value_is_taken_or_refused(waiting_games, value, word):
    for game in waiting_games:
        assert game.post("host", "/path", path=value).status_code in (200, 422)
        for route, body in [("/answer", {"answer": value}), ("/edit", {"thing": "bob", "name": word, "value": value})]:
            reply = game.change("host", route, **body)
            assert reply.status_code in (200, 422), reply.text
            if reply.is_success:
                ok(game.change("host", "/undo", confirm=True))


def test_replies_with_real_content_fit_the_document():
    server = shared_server()
    document, game = ok(server.client.get("/openapi.json")), server.create(scenario=OPEN_GROUND, seed=1)
    replies = [
        server.post("/odds", scenario=OPEN_GROUND, action="Shoot"),
        game.post("Red", "/odds", action="Shoot"),
        server.post("/check", **yard_files()),
        game.get("Red", "/actions"),
        game.answer("Red", "Fight"),
        game.answer("Red", "Dash"),
        game.post("Red", "/path", path=[6, 11]),
        game.answer("Red", [6, 11]),
        game.answer("Red", "Shoot"),
        game.change("host", "/undo"),
        *(game.get("host", route) for route in ("/events", "/save")),
    ]
    assert [reply.status_code for reply in replies if not reply.is_success] == [422, 409]
    for reply in replies:
        route = document["paths"][reply.url.path.replace(game.id, "{id}")][reply.request.method.lower()]
        schema = route["responses"][str(reply.status_code)]["content"]["application/json"]["schema"]
        jsonschema.Draft202012Validator({**schema, "components": document["components"]}).validate(reply.json())
