"""The routes that keep no game, and what is refused before any route."""

import base64
import json
import re
from http.client import HTTPConnection

import pytest
from http_server import OPEN_GROUND, ok, refused, shared_server, yard_files
from rosters import KILN, WARDENS, imported, zipped
from support import GAMES, POSITIONS, ROOT, YARD

from rulelang.data import SHIPPED
from rulelang.language import limits

JSON = {"Content-Type": "application/json"}
WALL = {"id": "wall", "height": 5, "outline": [[6.2, 3], [6.8, 3], [6.8, 7], [6.2, 7]]}


@pytest.fixture
def server():
    return shared_server()


def by_name(reply):
    return {action["name"]: action for action in ok(reply)["actions"]}


def test_every_shipped_file_is_listed_and_every_scenario_opens(server):
    games = ok(server.client.get("/shipped"))["games"]
    assert [game["game"] for game in games] == GAMES
    for game in games:
        assert all(text == (SHIPPED / name).read_text(encoding="utf-8") for name, text in game["files"].items())
        assert {*game["rules"], *game["house_rules"], game["battle"], *game["positions"]} <= set(game["files"])
        for battle in (game["battle"], *game["scenarios"]):
            assert ok(server.post("/actions", scenario=battle))["view"]["game"] == game["title"]
        assert all(by_name(server.post("/actions", scenario=position)) for position in game["positions"])


def test_a_posted_house_rule_makes_a_refused_action_legal(server):
    files = {
        "here/charged.yaml": (POSITIONS / "after-charge.yaml").read_text(),
        "mine.rules": (ROOT / "examples/house-rules/dash-after-charge.rules").read_text(),
    }
    position = {"scenario": "here/charged.yaml", "files": files, "steps": [{"thing": "grunt", "at": [25, 11]}]}
    before = by_name(server.post("/actions", **position))["Dash"]
    assert (before["status"], before["reasons"][0]["file"]) == ("illegal", "kill-team/kill-team.rules")
    after = by_name(server.post("/actions", **position, house_rules=["mine.rules"]))["Dash"]
    assert (after["status"], after["move"]["allowance"]) == ("legal", 3)


def test_a_lead_in_reaches_a_choice_of_action_and_a_bad_step_is_numbered(server):
    assert by_name(server.post("/actions", game="street-brawl")) == {}
    assert "Walk" in by_name(server.post("/actions", game="street-brawl", lead_in=True))
    reply = server.post("/actions", **yard_files(), steps=[{"answer": "Walk"}, {"answer": [19, 19]}])
    assert refused(reply, 422, "illegal")["message"] == "step 2: ann cannot move there"


def test_a_roster_is_imported_from_text_or_from_bytes(server):
    sheet = ok(server.post("/import", game="kill-team", name="a.csv", text=WARDENS.read_text(), stubs=True))
    assert sheet["force"]["profiles"]["Trapper"]["traits"] == ["Mudwalker"] and "rule Mudwalker" in sheet["stubs"]
    packed = base64.b64encode(zipped(a_ros=KILN.read_bytes())).decode()
    assert ok(server.post("/import", game="kill-team", base64=packed))["force"] == imported(KILN.read_bytes()).force
    assert (
        "it has no Mv" in refused(server.post("/import", game="shockforce", base64=packed), 422, "mistakes")["message"]
    )
    refused(server.post("/import", game="kill-team"), 400, "bad_request")


def test_check_gives_errors_and_warnings_with_their_places(server):
    assert ok(server.post("/check", game="kill-team", house_rules=["published"]))["diagnostics"] == []
    broken = ok(server.post("/check", game="a.rules", files={"a.rules": YARD.replace("or Strike", "or Strke")}))
    assert not broken["ok"]
    assert [(d["file"], d["hint"]) for d in broken["diagnostics"]] == [("a.rules", "did you mean Strike?")]
    holed = ok(server.post("/check", **yard_files("action Feast:\n    costs 9 Energy\n    nothing\n")))
    assert holed["ok"] and ("more-0.rules", "warning") in [(d["file"], d["severity"]) for d in holed["diagnostics"]]
    misplaced = ok(server.post("/check", **yard_files(red={"traits": ["Tuogh"]})))
    assert (misplaced["ok"], misplaced["diagnostics"][0]["file"]) == (False, "yard.yaml")


def test_highlighting_takes_broken_text(server):
    tokens = ok(server.post("/highlight", text="action ((\n# why"))["tokens"]
    assert tokens[-1] == {"line": 2, "column": 1, "length": 5, "kind": "comment"}


def test_the_graph_has_the_edges_of_the_rules(server):
    graph = ok(server.post("/graph", **yard_files()))
    names = {action["id"]: action["name"] for action in graph["actions"]}
    forbids = [(names[edge["from"]], names[edge["to"]]) for edge in graph["edges"] if edge["kind"] == "forbids"]
    assert forbids == [("Strike", "Walk")]


def test_odds_follow_the_rules_and_the_question(server):
    def chances(**more):
        odds = ok(server.post("/odds", **yard_files(), action="Strike", **more))
        return {row["value"]: row["fraction"] for row in odds["distribution"]}

    assert chances(choices={"target": "bob"}) == {0: "1/4", 1: "1/2", 2: "1/4"}
    assert chances(stats={"Might": 1, "Aim": "6+"}) == {0: "5/6", 1: "1/6"}
    refused(server.post("/odds", **yard_files(), action="Strike", choices={"limit": 9}), 422, "no_odds")
    assert (
        "did you mean Strike"
        in refused(server.post("/odds", **yard_files(), action="Strke"), 422, "no_odds")["message"]
    )


def test_odds_that_are_too_large_are_estimated_unless_exact_ones_are_asked_for(server):
    spray = "rule Spray:\n    after Harm:\n        roll 300 dice as spray\n"
    question = {
        **yard_files(spray + "        increase target's Hurt by number of faces of spray\n"),
        "action": "Strike",
    }
    estimate = ok(server.post("/odds", **question))
    assert not estimate["exact"] and estimate["interval"][0] < 7 < estimate["interval"][1]
    assert "sampling" in refused(server.post("/odds", **question, exact=True), 422, "no_odds")["message"]


def test_odds_on_a_real_table_say_what_they_need(server):
    question = {"scenario": "a.yaml", "files": {"a.yaml": (POSITIONS / "real-table.yaml").read_text()}}
    needed = refused(server.post("/odds", **question, action="Shoot"), 422, "no_odds")
    assert needed["question"].endswith("?") and needed["message"].count(needed["question"]) == 1


def test_distance_and_sight(server):
    game = server.create(**yard_files(terrain=[WALL]))

    def seen(**more):
        headers = {"Authorization": f"Bearer {game.tokens['Red']}"}
        reply = server.client.post(f"/games/{game.id}/sight", json={"model": "ann", **more}, headers=headers)
        return ok(reply)["others"]

    assert seen() == [{"id": "bob", "distance": 2, "visible": False}]
    assert seen(at=[8, 15]) == [{"id": "bob", "distance": 9, "visible": True}]


def test_the_manual_lists_just_the_routes_that_are_promised(server):
    paths = ok(server.client.get("/openapi.json"))["paths"]
    promised = {f"{method.upper()} {path}" for path, methods in paths.items() for method in methods}
    manual = (ROOT / "docs/http.md").read_text(encoding="utf-8")
    assert set(re.findall(r"^\| `([A-Z]+ /api[^`?]*)", manual, re.MULTILINE)) == promised


def test_no_request_reads_a_file_of_the_host(server, tmp_path):
    """Each of these would open if the disk were read."""
    yard = yard_files()["files"]
    force = "name: Red\nmodels: [{id: zed, at: [1, 1], stats: {Speed: 1, Might: 1, Aim: 1}}]"
    for name, text in {**yard, "more.rules": "trait Odd for models", "force.yaml": force}.items():
        (tmp_path / name).write_text(text)
    scenario, save = json.loads(yard["yard.yaml"]), ok(server.create(**yard_files()).get("host", "/save"))

    def scenario_with(**changes):
        return {"scenario": "yard.yaml", "files": {**yard, "yard.yaml": json.dumps(scenario | changes)}}

    for folder in (f"{tmp_path}/", "../" * 20 + f"{tmp_path}/"):
        for body in [
            {"scenario": folder + "yard.yaml"},
            {"game": folder + "yard.rules"},
            {**yard_files(), "house_rules": [folder + "more.rules"]},
            scenario_with(rules=folder + "yard.rules"),
            scenario_with(**{"with": [folder + "more.rules"]}),
            scenario_with(sides=[*scenario["sides"], {"name": "Green", "force": folder + "force.yaml"}]),
            {"save": {**save, "rules": [folder + "yard.rules"], "files": {"yard.yaml": yard["yard.yaml"]}}},
        ]:
            message = refused(server.post("/games", **body), 422, "mistakes")["message"]
            assert "does not exist" in message or "there is no" in message


def test_a_mistake_names_no_path_of_the_host(server):
    for body in ({"game": "kill-tem"}, {"game": "kill-team", "house_rules": ["x"]}, {"scenario": OPEN_GROUND + "x"}):
        reply = server.post("/games", **body)
        assert refused(reply, 422, "mistakes") and str(ROOT) not in reply.text


@pytest.mark.parametrize(
    "content", [b'{"game": ', b'{"game": "\\ud800"}', b'{"seed": NaN}', b"[" * 100_000, b"\xff", b'{"gmae": 1}', b"{}"]
)
def test_a_body_that_is_not_a_request_is_refused(server, content):
    refused(server.client.post("/games", content=content, headers=JSON), 400, "bad_request")


def test_an_oversized_body_is_refused_whole_or_in_chunks(server):
    game = server.create(**yard_files())
    before, answer = game.snapshot(), b'{"version": 1, "answer": "Walk"}'
    for content in (answer + b" " * limits.SAVE_BYTES, iter([answer, *[b" " * (limits.SAVE_BYTES // 10)] * 10])):
        reply = game.request("POST", "Red", "/answer", content=content, headers=JSON)
        assert "20,000,000" in refused(reply, 413, "too_large")["message"]
    assert game.snapshot() == before


def test_only_loopback_names_and_allowed_pages_are_answered(server):
    def get(**headers):
        return server.client.get("/shipped", headers=headers)

    assert [get(Host=host).status_code for host in ("localhost:1", "[::1]:1", "[::1]", "127.0.0.1")] == [200] * 4
    for host in ("example.test", "localhost.example.test:8000", "127.0.0.1.example.test"):
        refused(get(Host=host), 403, "forbidden")
    refused(get(Origin="http://example.test"), 403, "forbidden")
    assert get(Origin=server.url).status_code == 200
    assert get(Origin="http://localhost:5173").headers["access-control-allow-origin"] == "http://localhost:5173"
    asking = {"Access-Control-Request-Method": "POST", "Access-Control-Request-Headers": "authorization"}
    assert server.client.options("/games", headers={"Origin": "http://localhost:5173", **asking}).status_code == 200


def test_the_openapi_page_needs_no_internet(server):
    page = server.client.get("/docs").text
    assert "http://" not in page and "https://" not in page and '"validatorUrl": null' in page
    assert server.client.get("/docs/static/swagger-ui-bundle.js").status_code == 200


def test_only_the_workbench_is_served_as_files(server):
    connection = HTTPConnection(server.url.removeprefix("http://"))
    for path in ("/../__init__.py", "/%2e%2e/__init__.py", "/api/nothing"):
        connection.request("GET", path)
        assert json.load(connection.getresponse())["error"] == "not_found"
    connection.close()
    refused(server.client.get("/check"), 405, "bad_request")
    assert server.client.get(f"{server.url}/js/main.js").headers["content-type"].startswith("text/javascript")


def test_a_rule_is_read_back_and_an_action_is_traced(server):
    [lethal] = ok(server.post("/explain", game="kill-team", name="Lethal"))["explanations"]
    assert (lethal["file"], lethal["actions"]) == ("kill-team/special-rules.rules", ["Shoot", "Fight", "Overwatch"])
    unknown = refused(server.post("/explain", game="kill-team", name="Lethl"), 422, "mistakes")
    assert unknown["diagnostics"][0]["hint"] == "did you mean Lethal?"
    traced = ok(server.post("/trace", scenario=OPEN_GROUND, action="Shoot", choices={"target": "grunt"}))["trace"]
    assert {rule["name"]: rule["outcome"] for rule in traced["rules"]}["Injured"] == "condition failed"
