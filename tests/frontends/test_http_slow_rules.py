"""No rules text can hold the server."""

import json
import signal
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from types import SimpleNamespace

import pytest
from http_server import Server, ok
from support import YARD, opened, yard_scenario

from rulelang import RulesError
from rulelang.engine import machine
from rulelang.frontends.http import giving_way
from rulelang.language import limits
from rulelang.pacing import pacer

# One test, which looks at the models to the fourth power. It is within every limit, and takes minutes.
COSTLY = """
define crowded: number of models that are engaged is above 999
define jammed: number of models that are crowded is above 999
action Ponder:
    set Hurt to number of models that are jammed
"""


def crowd():
    scenario = yard_scenario(table={"width": 60, "depth": 60}, rules="game.rules")
    for row, side in enumerate(scenario["sides"]):
        places = ([2 + 2 * (n % 25), 20 + 20 * row + 2 * (n // 25)] for n in range(99))
        side["models"] += [{**side["models"][0], "id": f"m{row}-{n}", "at": at} for n, at in enumerate(places)]
    return scenario


FILES = {"game.rules": YARD + COSTLY, "battle.yaml": json.dumps(crowd())}


def ponder(server, game):
    headers = {"Authorization": f"Bearer {game['tokens']['host']}"}
    return server.client.post(f"/games/{game['id']}/answer", json={"version": 1, "answer": "Ponder"}, headers=headers)


def state(server, game, method="GET"):
    headers = {"Authorization": f"Bearer {game['tokens']['host']}"}
    return server.client.request(method, f"/games/{game['id']}", headers=headers)


def created(server):
    return ok(server.post("/games", files=FILES, scenario="battle.yaml"))


def test_an_endless_loop_over_a_costly_test_is_refused_long_before_a_million_turns():
    rules = "action Volley:\n    repeat while no model is engaged: increase Hurt by 1\n"
    with pytest.raises(RulesError, match="this loop does not end") as refused:
        opened({**crowd(), "rules": None}, YARD, rules).answer("Volley")
    assert refused.value.diagnostics[0].line == 2


@pytest.mark.parametrize(
    "line",
    ["set Hurt to number of (models visible to enemies)", 'place it: must be more than 99" from enemies'],
    ids=["sight", "rings"],
)
def test_work_that_grows_with_the_square_of_a_crowd_is_counted_so(line, monkeypatch):
    monkeypatch.setattr(limits, "INSTRUCTIONS", 15_000)
    monkeypatch.setattr(machine, "_WATCH_FROM", 10_000)
    wall = {"id": "wall", "outline": [[0, 33], [60, 33], [60, 34], [0, 34]], "height": 5}
    scenario = {**crowd(), "rules": None, "terrain": [wall]}
    for row, side in enumerate(scenario["sides"]):
        side["models"][0]["at"] = [58, 20 + 20 * row]
    with pytest.raises(RulesError, match="this loop does not end"):
        opened(scenario, YARD, f"action Try:\n    repeat 2 times:\n        {line}\n").answer("Try")


@pytest.mark.parametrize(
    "effect", ["repeat 2000 times: increase Hurt by 1", "set Hurt to number of models that are engaged"]
)
def test_long_work_can_be_held_back(effect):
    game, calls = opened({**crowd(), "rules": None}, YARD, f"action Volley:\n    {effect}\n"), []
    context = copy_context()
    context.run(pacer.set, lambda: calls.append(1))
    context.run(game.answer, "Volley")
    assert len(calls) >= 10


def test_a_long_request_rests_only_while_short_ones_are_coming(monkeypatch):
    clock = SimpleNamespace(now=100.0, rests=[])
    fake = SimpleNamespace(monotonic=lambda: clock.now, thread_time=lambda: clock.now, sleep=clock.rests.append)
    monkeypatch.setattr(giving_way, "time", fake)
    traffic = giving_way.Traffic()

    def works(pace, seconds):
        clock.now += seconds
        pace()
        return len(clock.rests)

    long = giving_way.Pace(traffic)
    assert [works(long, 0.09), works(long, 0.02)] == [0, 0]
    short = giving_way.Pace(traffic)
    assert [works(short, 0.02), works(long, 0.02), works(long, 1)] == [0, 1, 1]
    assert (short.rested, long.rested) == (0, clock.rests[0])


def test_a_slow_answer_is_refused_and_the_game_is_as_it_was(tmp_path):
    with Server(tmp_path / "games.sqlite", "--time-limit", "12") as server, ThreadPoolExecutor() as pool:
        games = [created(server) for _ in range(2)]
        before = [ok(state(server, game)) for game in games]
        replies = sorted(pool.map(lambda game: ponder(server, game), games), key=lambda reply: reply.status_code)
        assert [reply.json()["error"] for reply in replies] == ["too_slow", "unavailable"]
        assert replies[1].headers["Retry-After"]
        assert [ok(state(server, game)) for game in games] == before


def test_delete_and_ctrl_c_do_not_wait_for_a_slow_answer(tmp_path):
    with Server(tmp_path / "games.sqlite", "--time-limit", "600") as server, ThreadPoolExecutor() as pool:
        games = [created(server) for _ in range(2)]
        answering = pool.submit(ponder, server, games[0])
        with pytest.raises(TimeoutError):
            answering.result(timeout=1)
        assert state(server, games[0], "DELETE").status_code == 204
        assert answering.result().status_code == 404

        answering = pool.submit(ponder, server, games[1])
        with pytest.raises(TimeoutError):
            answering.result(timeout=1)
        server.process.send_signal(signal.SIGTERM)
        server.process.wait(timeout=60)
