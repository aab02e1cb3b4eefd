"""The server as a process: killed, restarted, kept busy, and used by the example clients."""

import json
import os
import shutil
import signal
import socket
import sqlite3
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from http.client import HTTPConnection
from random import Random
from select import select
from threading import Event

import anyio
import httpx
import pytest
from command_line import run
from http_server import Server, ok, shared_server, yard_files
from support import ROOT

from rulelang.frontends.http import deadlines, jobs, workers
from rulelang.frontends.http.lobby import Lobby
from rulelang.frontends.http.refusals import Refusal
from rulelang.frontends.http.requests import AnswerRequest, NewGame
from rulelang.frontends.http.store import SCHEMA_VERSION, Store
from rulelang.frontends.http.workers import Workers


def test_a_killed_server_loses_no_acknowledged_answer(tmp_path):
    acknowledged, well_under_way, random = [], Event(), Random(1)

    def play():
        state = game.state()
        with suppress(httpx.TransportError):
            while True:
                answer = random.choice(state["view"]["prompt"]["options"])["id"]
                state = ok(game.post("host", "/answer", version=state["version"], answer=answer))
                acknowledged.append(state)
                if len(acknowledged) == 20:
                    well_under_way.set()

    database = tmp_path / "games.sqlite"
    with Server(database) as server, ThreadPoolExecutor(1) as pool:
        game, undone = server.create(game="last-nerve", seed=1), server.create(**yard_files())
        ok(undone.answer("Red", "Walk"))
        after_undo = ok(undone.change("Red", "/undo"))
        playing = pool.submit(play)
        well_under_way.wait(60)
        server.process.kill()
        playing.result()
    kept = b"".join(file.read_bytes() for file in tmp_path.iterdir())
    assert not any(token.encode() in kept for token in game.tokens.values())
    with Server(database) as server:
        game.server = undone.server = server
        assert undone.state("Red") == after_undo
        if game.state()["version"] > acknowledged[-1]["version"]:  # one more was stored, but its reply never left
            ok(game.change("host", "/undo", confirm=True))
        state = game.state()
        assert len(acknowledged) >= 20 and state["view"] == acknowledged[-1]["view"]
        ok(game.answer(state["view"]["prompt"]["side"], state["view"]["prompt"]["options"][0]["id"]))


def test_slow_odds_hold_up_no_game_and_no_check():
    server, ponder = shared_server(), "action Ponder:\n    choose target from enemies\n"
    ponder += "    repeat 500 times:\n        roll 9 dice as luck\n        increase target's Hurt by total of luck\n"
    body = json.dumps({**yard_files(ponder), "action": "Ponder", "samples": 1_000_000})
    with closing(HTTPConnection(server.url.removeprefix("http://"))) as slow:
        slow.request("POST", "/api/odds", body, {"Content-Type": "application/json"})
        game = server.create(**yard_files())
        for _ in range(10):
            ok(game.answer("Red", "Walk"))
            ok(game.change("Red", "/undo"))
        assert ok(server.post("/check", **yard_files()))["ok"]
        assert ok(server.post("/odds", **yard_files(), action="Strike"))["mean"] == 1
        assert select([slow.sock], [], [], 0)[0] == [], "the slow question has been answered"


def test_ctrl_c_ends_a_long_poll_and_prints_no_traceback(tmp_path, capfd):
    with Server(tmp_path / "games.sqlite") as server:
        game = server.create(**yard_files())
        query = f"/api/games/{game.id}/events?wait=60&cursor={ok(game.get('Red', '/events'))['cursor']}"
        with closing(HTTPConnection(server.url.removeprefix("http://"))) as waiting:
            waiting.request("GET", query, headers={"Authorization": f"Bearer {game.tokens['Red']}"})
            game.state()
            server.process.send_signal(signal.SIGINT)
            assert json.load(waiting.getresponse())["message"] == "the server is stopping"
        server.process.wait()
    assert capfd.readouterr().err == ""


def test_a_job_is_ended_at_the_time_limit():
    with pytest.raises(Refusal) as raised:
        anyio.run(lambda: Workers(1, 0.2).run(time.sleep, 600))
    assert raised.value.problem.error == "too_slow"


def test_slow_jobs_are_refused_past_six_for_an_address_and_twelve_in_all(monkeypatch):
    async def served():
        pool, may_end, outcomes = Workers(1, 600), anyio.Event(), []
        monkeypatch.setattr(pool, "_in_a_process", lambda *job: may_end.wait())

        async def request(address):
            workers.client.set(address)
            try:
                await pool.run(print)
                outcomes.append(address)
            except Refusal as refusal:
                outcomes.append(f"{address} {refusal.problem.error}")

        async with anyio.create_task_group() as tasks:
            for address in ["ann"] * 7 + ["bob"] * 6 + ["cy"]:
                tasks.start_soon(request, address)
            await anyio.wait_all_tasks_blocked()
            may_end.set()
        return sorted(outcomes)

    monkeypatch.setattr(workers, "_QUICK_SECONDS", 0)
    monkeypatch.setattr(workers, "_PATIENCE", 0)
    assert anyio.run(served) == ["ann"] * 6 + ["ann unavailable"] + ["bob"] * 6 + ["cy unavailable"]


def test_a_rush_of_jobs_that_end_is_served_whole(monkeypatch):
    async def served():
        pool, outcomes = Workers(2, 600), []
        monkeypatch.setattr(pool, "_in_a_process", lambda *job: anyio.sleep(0.05))

        async def request():
            outcomes.append(await pool.run(print))

        async with anyio.create_task_group() as tasks:
            for _ in range(50):
                tasks.start_soon(request)
        return outcomes

    monkeypatch.setattr(workers, "_QUICK_SECONDS", 0)
    monkeypatch.setattr(workers, "_PATIENCE", 600)
    assert len(anyio.run(served)) == 50


def test_kept_games_that_are_slow_only_because_they_are_many_are_all_served(monkeypatch):
    async def served():
        clock, may_end, outcomes = deadlines.Clock(600), Event(), []

        async def request():
            outcomes.append(await clock.finish(deadlines.Run(may_end.wait)))

        async with anyio.create_task_group() as tasks:
            for _ in range(200):
                tasks.start_soon(request)
            await anyio.sleep(0.5)
            may_end.set()
        return outcomes

    monkeypatch.setattr(deadlines, "_QUICK_SECONDS", 0.2)
    assert anyio.run(served) == [True] * 200


@pytest.mark.parametrize(("program", "client"), [(sys.executable, "play.py"), ("node", "play.mjs")])
def test_an_example_client_finishes_a_game(program, client):
    if not shutil.which(program) and not os.environ.get("CI"):
        pytest.skip("the JavaScript client needs node, which is not installed")
    command = [program, ROOT / "examples" / "clients" / client, shared_server().url]
    lines = subprocess.run(command, capture_output=True, text=True, check=True, timeout=300).stdout.splitlines()
    assert len(lines) > 50 and lines[-1] in ("Result: Red wins", "Result: Blue wins", "Result: The game is a draw")


def test_a_game_that_left_the_cache_comes_back_and_a_failed_write_changes_nothing(tmp_path):
    def walk(match, player):
        match.answer(player, AnswerRequest(version=1, answer="Walk"))

    def look(match, player):
        return match, match.state(player, None)

    async def play():
        lobby, record = Lobby(store, live_games=1), jobs.opening(NewGame(**yard_files()))
        first = await lobby.create(record, {})
        key = first.id, first.tokens.host
        _, unplayed = await lobby.visit(*key, look)
        store._db.execute("PRAGMA query_only = ON")
        with pytest.raises(sqlite3.OperationalError):
            await lobby.visit(*key, walk)
        assert (await lobby.visit(*key, look))[1] == unplayed
        store._db.execute("PRAGMA query_only = OFF")
        await lobby.visit(*key, walk)
        match, state = await lobby.visit(*key, look)
        await lobby.create(record, {})
        reopened, same_state = await lobby.visit(*key, look)
        assert reopened is not match and same_state == state != unplayed

    with closing(Store(tmp_path / "games.sqlite")) as store:
        anyio.run(play)


@pytest.mark.parametrize(
    ("change", "words"),
    [(f"user_version = {SCHEMA_VERSION + 1}", "schema version"), ("application_id = 7", "another program's")],
)
def test_a_newer_or_foreign_database_is_left_alone(tmp_path, change, words):
    database = tmp_path / "games.sqlite"
    Store(database).close()
    with closing(sqlite3.connect(database)) as db:
        db.execute(f"PRAGMA {change}")
    before, result = database.read_bytes(), run("serve", "--port", 0, "--database", database)
    assert result.status == 1 and words in result.err and database.read_bytes() == before


def test_what_stops_the_server_from_starting_is_named(tmp_path, monkeypatch):
    database, notes = tmp_path / "games.sqlite", tmp_path / "notes.txt"
    notes.write_text("These are not games. " * 50)
    assert "not a database" in run("serve", "--port", 0, "--database", notes).err
    with closing(Store(database)):
        assert "another server is using it" in run("serve", "--port", 0, "--database", database).err
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "cannot listen" in run("serve", "--port", taken.getsockname()[1], "--database", database).err
    assert run("serve", "--port", 0, "--database", database, "--allow-origin", "localhost").status == 2
    monkeypatch.setitem(sys.modules, "fastapi", None)
    assert 'pip install ".[web]"' in run("serve", "--port", 0, "--database", database).err
