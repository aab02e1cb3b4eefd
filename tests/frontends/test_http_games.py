"""Kept games: answers, versions, bots, undo, events, the referee and saves."""

import json
from concurrent.futures import ThreadPoolExecutor
from random import Random
from threading import Barrier

import pytest
from http_server import OPEN_GROUND, ok, refused, shared_server, yard_files
from support import POSITIONS, ROOT, YARD

import rulelang
from rulelang.data import SHIPPED

SPIN = "action Spin:\n    repeat while Energy is above 0:\n        roll 1 die as luck\n"


@pytest.fixture
def server():
    return shared_server()


@pytest.fixture
def game(server):
    return server.create(**yard_files(), dice="manual")


def prompt(state):
    return state["view"]["prompt"]


def model(state, id):
    return next(m for side in state["view"]["sides"] for m in side["models"] if m["id"] == id)


def test_a_game_over_http_is_the_game_in_python(server):
    local, kept = rulelang.Game.open("last-nerve", seed=3), server.create(game="last-nerve", seed=3)
    random = Random(1)
    for _ in range(25):
        side, answer = local.prompt.side, random.choice(local.prompt.options).id
        local.answer(answer)
        assert ok(kept.answer(side, answer))["view"] == json.loads(
            json.dumps(local.view(side)).replace(f"{SHIPPED}/", "")
        )
    assert kept.log("Red") == [event.text for event in local.events("Red")]


def test_refusals_leave_the_game_as_it_was(game):
    ok(game.answer("Red", "Strike"))
    before = game.snapshot()
    assert refused(game.answer("Red", [7, 1]), 422, "illegal")["message"] == "a d6 has no face 7"
    assert "waiting for Red" in refused(game.answer("Blue", [6, 1]), 403, "forbidden")["message"]
    refused(game.answer("spectator", [6, 1]), 403, "forbidden")
    refused(game.change("Red", "/edit", thing="bob", name="Hurt", value=9), 403, "forbidden")
    refused(game.change("Red", "/edit", thing="bob", at="removed"), 403, "forbidden")
    refused(game.change("host", "/edit", thing="bob", name="Stance", value="Flying"), 422, "illegal")
    refused(game.get("Red", "/save"), 403, "forbidden")
    refused(game.get("Red", side="Blue"), 403, "forbidden")
    refused(game.request("DELETE", "Red"), 403, "forbidden")
    assert "did you mean Blue" in refused(game.get("host", side="Bleu"), 400, "bad_request")["message"]
    assert game.snapshot() == before


def test_a_refused_action_cites_its_clause_in_the_games_own_rules(game):
    for answer in ("Strike", [1, 1]):
        ok(game.answer("Red", answer))
    (reason,) = refused(game.answer("Red", "Walk"), 422, "illegal")["reasons"]
    text = ok(game.get("host", "/save"))["files"][reason["file"]]
    assert text.splitlines()[reason["line"] - 1].strip() == reason["text"] == "not after Walk or Strike"


def test_a_token_opens_only_its_own_game(server, game):
    other = server.create(**yard_files())
    refused(server.client.get(f"/games/{game.id}"), 401, "bad_token")
    game.tokens["stranger"] = other.tokens["host"]
    refused(game.get("stranger"), 401, "bad_token")
    assert game.request("DELETE", "host").status_code == 204
    refused(game.get("host"), 404, "not_found")
    assert other.state()["may_answer"]


def test_a_repeated_answer_changes_nothing_even_after_undo(game):
    first = game.state("Red")["version"]
    second = ok(game.post("Red", "/answer", version=first, answer="Walk"))["version"]
    assert (
        f"version {second}"
        in refused(game.post("Red", "/answer", version=first, answer="Walk"), 409, "stale")["message"]
    )
    undone = ok(game.change("Red", "/undo"))
    assert undone["version"] > second > first and prompt(undone)["name"] == "action"
    refused(game.post("Red", "/answer", version=first, answer="Walk"), 409, "stale")
    refused(game.post("Red", "/undo", version=second), 409, "stale")


@pytest.mark.parametrize("senders", [("Red", "Red"), ("Red", "host")])
def test_of_two_answers_at_once_one_wins(game, senders):
    def send(who, answer):
        version = game.state(who)["version"]
        together.wait()
        return game.post(who, "/answer", version=version, answer=answer)

    together, answers = Barrier(2), ["Walk", "Strike"]
    for _ in range(5):
        with ThreadPoolExecutor(2) as pool:
            statuses = [reply.status_code for reply in pool.map(send, senders, answers)]
        assert sorted(statuses) == [200, 409]
        history = ok(game.get("host", "/save"))["history"]
        assert [entry["value"] for entry in history if entry["asked"]] == [answers[statuses.index(200)]]
        ok(game.change("host", "/undo"))


def test_who_may_undo(game):
    def may_undo():
        return [who for who in game.tokens if game.state(who)["may_undo"]]

    assert may_undo() == []
    assert refused(game.change("host", "/undo"), 422, "illegal")["message"] == "there is nothing to undo"
    ok(game.answer("Red", "Strike"))
    assert may_undo() == ["host", "Red"]
    refused(game.change("Blue", "/undo"), 403, "forbidden")
    ok(game.answer("Red", [6, 6]))
    assert "only the host" in refused(game.change("Red", "/undo", confirm=True), 403, "forbidden")["message"]
    crosses = refused(game.change("host", "/undo"), 409, "unconfirmed")["crosses"]
    assert [event["data"]["faces"] for event in crosses] == [[6, 6]]
    assert may_undo() == ["host"]
    state = ok(game.change("host", "/undo", confirm=True))
    assert prompt(state)["expects"] == "faces" and model(state, "bob")["state"]["Hurt"] == 0


def test_a_bot_replies_and_undo_takes_its_answers_back(server):
    game = server.create(**yard_files(), bots={"Blue": "greedy"}, seed=1)
    before = game.state("Red")
    assert "Blue" not in game.tokens
    state = ok(game.answer("Red", "end"))
    assert state["may_answer"] and state["view"]["round"] == 2
    refused(game.change("Red", "/undo"), 409, "unconfirmed")
    assert ok(game.change("Red", "/undo", confirm=True))["view"] == before["view"]


def test_a_person_throws_a_bots_real_dice(server):
    game = server.create(**yard_files(), bots={"Blue": "greedy"}, dice="manual")
    state = ok(game.answer("Red", "end"))
    assert (prompt(state)["side"], prompt(state)["expects"], state["may_answer"]) == ("Blue", "faces", True)
    assert model(ok(game.answer("Red", [6, 6])), "ann")["state"]["Hurt"] == 2


def test_bots_alone_finish_while_someone_watches(server):
    game = server.create(game="last-nerve", bots={"Red": "random", "Blue": "random"}, seed=1)
    assert any(prompt(game.state("spectator"))["kind"] == "over" for _ in range(60))
    refused(game.answer("host", "end"), 422, "illegal")


def test_an_endless_loop_is_refused_and_names_its_line(server):
    game = server.create(**yard_files(SPIN))
    before = game.snapshot()
    (fault,) = refused(game.answer("Red", "Spin"), 422, "mistakes")["diagnostics"]
    assert (fault["file"], fault["line"]) == ("more-0.rules", 2)
    assert game.snapshot() == before


def test_an_answer_that_leads_to_a_broken_prompt_is_refused(server):
    game = server.create(**yard_files("action Boast:\n    only if Hurt * 999999999 is 0\n    nothing\n"))
    before = game.snapshot()
    refused(game.change("host", "/edit", thing="ann", name="Hurt", value=2), 422, "mistakes")
    assert game.snapshot() == before


def test_a_mistake_that_stops_a_bot_is_shown_and_the_host_can_play_on(server):
    boast = "action Boast:\n    set Hurt to Might * 999999999\n"
    trap = "house rule Trap for Yard:\n    remove action Walk\n    remove action Strike\n    remove measure Harm\n"
    game = server.create(**yard_files(boast, trap), bots={"Red": "random", "Blue": "random"}, seed=2)
    state = game.state()
    assert "limit of 1,000,000,000" in state["stalled"][0]["message"]
    assert game.state()["version"] == state["version"]
    assert ok(game.answer("host", "end"))["version"] > state["version"]


def test_no_change_leaves_a_game_at_a_bots_prompt_that_cannot_be_shown(server):
    rules = yard_files("action Boast:\n    only if Hurt * 999999999 is 0\n    nothing\naction Wait:\n    nothing\n")
    hurt = [{"thing": "bob", "name": "Hurt", "value": 2}]
    game = server.create(**rules, bots={"Blue": "greedy"}, steps=hurt)
    before = game.snapshot()
    refused(game.answer("Red", "end"), 422, "mistakes")
    assert game.snapshot() == before

    state = server.create(**rules, bots={"Red": "greedy", "Blue": "greedy"}, steps=hurt).state()
    assert "limit of 1,000,000,000" in state["stalled"][0]["message"] and prompt(state)["side"] == "Red"


def test_events_follow_from_a_cursor_and_start_again_after_undo(game):
    start = ok(game.get("Blue", "/events"))
    assert ok(game.get("Blue", "/events", cursor=start["cursor"], wait=0.01))["events"] == []
    with ThreadPoolExecutor(1) as pool:
        waiting = pool.submit(game.get, "Blue", "/events", cursor=start["cursor"], wait=60)
        ok(game.answer("Red", "Strike"))
        struck = ok(waiting.result(timeout=30))
    assert [event["kind"] for event in struck["events"]] == ["action"] and not struck["reset"]
    ok(game.change("Red", "/undo"))
    ok(game.answer("Red", "Walk"))
    again = ok(game.get("Blue", "/events", cursor=struck["cursor"]))
    assert again["reset"] and [event["text"] for event in again["events"]] == game.log("Blue")
    refused(game.get("Blue", "/events", cursor="7"), 400, "bad_request")


def test_the_referee_edits_and_the_log_shows_it(game):
    ok(game.change("host", "/edit", thing="bob", name="Hurt", value=3))
    state = ok(game.change("host", "/edit", thing="bob", at=[15, 5]))
    assert (model(state, "bob")["state"]["Hurt"], model(state, "bob")["at"]) == (3, [15, 5, 0])
    assert game.log("Blue")[-2:] == ["The referee sets bob's Hurt to 3", "The referee moves bob to 15, 5"]
    refused(game.change("Red", "/undo"), 403, "forbidden")
    assert model(ok(game.change("host", "/undo")), "bob")["at"] == [8, 5, 0]


def test_questions_about_a_game_change_nothing(game):
    before = game.snapshot()
    assert [action["name"] for action in ok(game.get("Red", "/actions"))["actions"]] == ["Walk", "Strike"]
    assert ok(game.post("Red", "/odds", action="Strike"))["mean_fraction"] == "1"
    assert ok(game.get("Blue", "/actions"))["actions"] == []
    refused(game.post("Blue", "/path", path=[5, 8]), 403, "forbidden")
    refused(game.post("Blue", "/odds", action="Strike"), 403, "forbidden")
    assert game.snapshot() == before


def test_a_path_is_checked_as_its_answer_would_be(game):
    refused(game.post("Red", "/path", path=[5, 7]), 422, "illegal")
    ok(game.answer("Red", "Walk"))
    before = game.snapshot()
    assert ok(game.post("Red", "/path", path=[[5, 7], [6, 7]])) == {"path": [[5, 7, 0], [6, 7, 0]], "cost": 3}
    too_far = refused(game.post("Red", "/path", path=[5, 15]), 422, "illegal")
    assert too_far["reasons"][0]["text"] == "move up to Speed" and too_far == game.answer("Red", [5, 15]).json()
    assert game.snapshot() == before


def test_a_place_is_checked_too(server):
    game = server.create(**yard_files("action Hop:\n    place it\n"), steps=[{"answer": "Hop"}])
    assert ok(game.post("Red", "/path", path=[15, 15])) == {"path": [[15, 15, 0]], "cost": None}
    refused(game.post("Red", "/path", path=[8, 5]), 422, "illegal")


def test_a_wrong_edit_or_step_is_faulted_for_its_own_kind(server, game):
    for reply in (
        game.change("host", "/edit", thing="bob", name="Hurt"),
        server.post("/actions", **yard_files(), steps=[{"thing": "bob", "name": "Hurt"}]),
    ):
        assert refused(reply, 400, "bad_request")["message"].endswith(".set.value: Field required")


def test_a_save_goes_to_python_and_back_without_a_path_of_the_host(server, tmp_path):
    game = server.create(scenario=OPEN_GROUND, house_rules=["published"], steps=[{"answer": "Shoot"}])
    saved = game.get("host", "/save")
    assert str(SHIPPED) not in saved.text and "attachment" in saved.headers["content-disposition"]
    (tmp_path / "a.json").write_bytes(saved.content)
    assert [event.text for event in rulelang.Game.load(tmp_path / "a.json").events()] == game.log()
    assert server.create(save=saved.json()).state()["view"] == game.state()["view"]


@pytest.mark.parametrize(
    ("scenario", "house_rules"),
    [("shockforce", []), (POSITIONS / "duel.yaml", [ROOT / "examples/house-rules/dash-after-charge.rules"])],
)
def test_a_save_made_at_a_terminal_loses_its_folders(server, tmp_path, scenario, house_rules):
    rulelang.Game.open(scenario, house_rules).save(tmp_path / "a.json")
    game = server.create(save=json.loads((tmp_path / "a.json").read_text()))
    assert str(ROOT) not in game.get("host", "/save").text + game.get("host", "/events").text


def test_a_damaged_or_newer_save_is_refused(server, game):
    ok(game.answer("Red", "Strike"))
    save = ok(game.get("host", "/save"))
    for damage, words in [
        ({"version": 2}, "format version 2"),
        ({"seed": "x"}, "damaged"),
        ({"files": {}}, "does not exist"),
        ({"history": [{**save["history"][0], "value": "Fly"}]}, "does not fit"),
        ({"format": None}, "not a rulelang save"),
    ]:
        assert words in refused(server.post("/games", save=save | damage), 422, "mistakes")["message"]
    for name, value in {"seed": 0, "house_rules": ["published"]}.items():
        assert f'"{name}"' in refused(server.post("/games", save=save, **{name: value}), 400, "bad_request")["message"]


def test_a_history_is_replayed_under_edited_rules_as_far_as_it_fits(server, game):
    for answer in ("Walk", [5, 8]):
        ok(game.answer("Red", answer))
    position = {**yard_files(), "dice": "manual", "history": ok(game.get("host", "/save"))["history"]}
    assert ok(server.post("/actions", **position, partial=True))["view"] == game.state("Blue")["view"]
    position["files"]["yard.rules"] = YARD.replace("to Speed", 'to 1"')
    refused(server.post("/games", **position), 422, "mistakes")
    assert prompt(server.create(**position, partial=True).state())["allowance"] == 1
