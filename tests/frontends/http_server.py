"""Starts `rulelang serve` on a free loopback port, and plays through it."""

import json
import re
import subprocess
import sys
import tempfile
from functools import cache
from pathlib import Path

import httpx
from support import UNTIL_THE_LAST_TEST, YARD, yard_scenario

OPEN_GROUND = "kill-team/examples/positions/open-ground.yaml"


class Server:
    def __init__(self, database, *options):
        command = [sys.executable, "-m", "rulelang", "serve", "--port", "0", "--database", str(database), *options]
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True)
        self.url, self.key = re.search(
            r"(http://127\.0\.0\.1:\d+)/(?:#key=(\w+))?", self.process.stdout.readline()
        ).groups()
        self.client = httpx.Client(base_url=f"{self.url}/api", timeout=120, trust_env=False)

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.client.close()
        self.process.terminate()
        self.process.communicate()

    def post(self, path, /, **body):
        return self.client.post(path, json=body)

    def create(self, **body):
        return Kept(self, ok(self.post("/games", **body)))


@cache
def shared_server():
    """One for all the tests of a process that need no options of their own."""
    folder = Path(UNTIL_THE_LAST_TEST.enter_context(tempfile.TemporaryDirectory()))
    return UNTIL_THE_LAST_TEST.enter_context(Server(folder / "games.sqlite", "--allow-origin", "http://localhost:5173"))


class Kept:
    """A game on a server. `who` is a side, "host" or "spectator"."""

    def __init__(self, server, created):
        self.server, self.id, tokens = server, created["id"], created["tokens"]
        self.tokens = {"host": tokens["host"], "spectator": tokens["spectator"], **tokens["seats"]}

    def request(self, method, who, path="", **more):
        headers = {"Authorization": f"Bearer {self.tokens[who]}", **more.pop("headers", {})}
        return self.server.client.request(method, f"/games/{self.id}{path}", headers=headers, **more)

    def get(self, who, path="", **query):
        return self.request("GET", who, path, params=query)

    def post(self, who, path, /, **body):
        return self.request("POST", who, path, json=body)

    def state(self, who="host"):
        return ok(self.get(who))

    def change(self, who, path, **body):
        return self.post(who, path, version=self.state(who)["version"], **body)

    def answer(self, who, answer):
        return self.change(who, "/answer", answer=answer)

    def log(self, who="host"):
        return [event["text"] for event in ok(self.get(who, "/events"))["events"]]

    def snapshot(self):
        return self.state(), ok(self.get("host", "/save"))


def ok(response):
    assert response.is_success, response.text
    return response.json()


def refused(response, status, error):
    assert (response.status_code, response.json().get("error")) == (status, error), response.text
    return response.json()


def yard_files(*more_rules, **scenario):
    """The fields of a request for the small test game."""
    added = {f"more-{number}.rules": text for number, text in enumerate(more_rules)}
    scenario = json.dumps({**yard_scenario(**scenario), "rules": "yard.rules"})
    files = {"yard.rules": YARD, "yard.yaml": scenario, **added}
    return {"scenario": "yard.yaml", "files": files, "house_rules": list(added)}
