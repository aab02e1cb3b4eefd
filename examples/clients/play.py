"""Plays one side of a game at random against the server's bot, with nothing but HTTP and the standard library.

rulelang serve &
python play.py http://127.0.0.1:8000 last-nerve
"""

import json
import random
import sys
from urllib.error import HTTPError
from urllib.request import Request, urlopen

server = sys.argv[1] if len(sys.argv) > 1 else "http://127.0.0.1:8000"
game = sys.argv[2] if len(sys.argv) > 2 else "last-nerve"


def call(path, body=None, token=""):
    headers = {"Content-Type": "application/json", "Authorization": f"Bearer {token}"}
    try:
        with urlopen(Request(f"{server}/api{path}", body and json.dumps(body).encode(), headers)) as reply:
            return json.load(reply)
    except HTTPError as refusal:
        sys.exit(json.load(refusal)["message"])


def decide(prompt):
    """A real frontend shows prompt["text"] and each option's "label" here."""
    ids = [option["id"] for option in prompt["options"]]
    match prompt["expects"]:
        case "faces":
            return [random.randint(1, prompt["die"]) for _ in range(prompt["dice"])]
        case "number":
            return random.randrange(3)
        case "options":
            return [id for id in ids if random.random() < 0.5]
        case _:
            return random.choice(ids)  # a move or a place suggests some options too


created = call("/games", {"game": game, "bots": {"Blue": "random"}})
path, token = f"/games/{created['id']}", created["tokens"]["seats"]["Red"]
log = call(f"{path}/events", token=token)
while True:
    for event in log["events"]:
        print(event["text"])
    state = call(path, token=token)
    prompt = state["view"]["prompt"]
    if prompt["kind"] == "over" and log["version"] == state["version"]:
        break
    if state["may_answer"]:
        call(f"{path}/answer", {"version": state["version"], "answer": decide(prompt)}, token)
    log = call(f"{path}/events?cursor={log['cursor']}&wait=30", token=token)  # returns once something changes
print("Result:", prompt["text"])
