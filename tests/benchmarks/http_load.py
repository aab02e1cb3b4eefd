"""Plays many games at once on a server of its own, and times each answer.

python tests/benchmarks/http_load.py [--games 50] [--pause SECONDS] [--endless N]
"""

import argparse
import statistics
import sys
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from http.client import HTTPConnection
from json import dumps, loads
from pathlib import Path
from random import Random

import httpx

TESTS = Path(__file__).parents[1]
sys.path[:0] = [str(TESTS), str(TESTS / "frontends")]

from http_server import Server  # noqa: E402
from support import GAMES  # noqa: E402
from test_http_slow_rules import FILES, created, ponder  # noqa: E402


def play(address, game, seed, pause, times):
    """Both sides answer at random, each with its own token, to the end of the game."""
    connection, random = HTTPConnection(address, timeout=300), Random(seed)

    def call(path, token="", body=None):
        headers = {"Content-Type": "application/json", "Authorization": f"Bearer {token}"}
        connection.request("POST" if body else "GET", f"/api/games{path}", body and dumps(body), headers)
        reply = connection.getresponse()
        text = reply.read()
        if reply.status >= 300:
            raise RuntimeError(f"{game}, seed {seed}: {reply.status} {text[:200]}")
        return loads(text)

    created = call("", body={"game": game, "seed": seed})
    id, seats = created["id"], created["tokens"]["seats"]
    state = call(f"/{id}", created["tokens"]["host"])
    while (side := state["view"]["prompt"]["side"]) is not None:
        if state["view"]["side"] != side:
            state = call(f"/{id}", seats[side])
        answer = random.choice(state["view"]["prompt"]["options"])["id"]
        time.sleep(random.uniform(0, 2 * pause))
        started = time.perf_counter()
        state = call(f"/{id}/answer", seats[side], {"version": state["version"], "answer": answer})
        times.append(time.perf_counter() - started)


def hog(server, number, stop):
    """Sends one request after another that runs to the time limit: in a kept game, or for a position."""
    position = {"files": FILES, "scenario": "battle.yaml", "steps": [{"answer": "Ponder"}]}
    game = created(server) if number % 2 else None
    with suppress(httpx.TransportError, RuntimeError):  # the server stops before it replies
        while not stop.is_set():
            reply = ponder(server, game) if game else server.post("/actions", **position)
            stop.wait(int(reply.headers.get("Retry-After", 0)))


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=50, help="shared evenly among the shipped games")
    parser.add_argument("--pause", type=float, default=0, help="mean seconds that a player thinks before an answer")
    parser.add_argument("--endless", type=int, default=0, help="clients whose requests never end")
    options, times = parser.parse_args(), []
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder) / "games.sqlite") as server:
        server.client.get("/shipped")
        stop = threading.Event()
        for number in range(options.endless):
            threading.Thread(target=hog, args=(server, number, stop), daemon=True).start()
        time.sleep(8 if options.endless else 0)
        address, started = server.url.removeprefix("http://"), time.perf_counter()
        with ThreadPoolExecutor(options.games) as pool:
            games = [
                pool.submit(play, address, GAMES[seed % len(GAMES)], seed, options.pause, times)
                for seed in range(options.games)
            ]
        elapsed = time.perf_counter() - started
        stop.set()
    errors = [game.exception() for game in games if game.exception()]
    print(*map(repr, errors), sep="\n", end="\n" if errors else "")
    print(f"{options.games} games at once: {len(times):,} answers in {elapsed:.0f} s, {len(errors)} errors")
    if len(times) > 1:
        median, slow = statistics.median(times), statistics.quantiles(times, n=100)[-1]
        print(f"an answer: median {median * 1000:.0f} ms, 99th percentile {slow * 1000:.0f} ms")
    return bool(errors)


if __name__ == "__main__":
    sys.exit(main())
