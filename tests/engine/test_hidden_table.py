"""A real table never guesses: answered from a hidden table, a game plays as it does with that table's coordinates."""

import copy
import os
from random import Random

import pytest
import yaml
from hidden_table import decisions, follow, played_on
from support import POSITIONS, YARD, opened

from rulelang import Game
from rulelang.game import state_of

TIMES = int(os.environ.get("RULELANG_FUZZ", "1"))
SIZE = 9, 9
PROBES = """
state of models:
    Marked: yes or no
    Quarry: a model, starts first enemy
define crowded: number of other models within 2" is at least 2
define screened from (foe): any crossing of Low terrain from foe within 2"
define open to (foe):
    only if visible to foe
    not screened from foe
    not Marked
action Sneak:
    costs 1 Energy
    not engaged
    move up to 3":
        must not end engaged
action Close:
    costs 1 Energy
    move up to 4":
        must end within 1" of any enemy
action Mark:
    not after Mark
    choose foe from enemies within 4"
    if foe is Marked: foe is no longer Marked
    otherwise: foe becomes Marked
    set Quarry to foe
action Sense:
    not after Sense
    if within 3" of any Marked enemy: increase Score by 1
    if Quarry is within 2": increase Score by 2
    if crowded or any Low terrain is within 1": increase Score by 4
    increase Score by number of enemies within 1" + total Might of friends within 3"
    for each enemy that is open to it: increase Hurt by 1
action Huddle:
    not after Huddle
    only if crowded or not engaged
    increase Score by number of friends that are engaged
    if all enemies are within 4": increase Score by 1
action Gauge:
    not after Gauge
    choose foe from enemies
    if distance to foe is above 3": increase Score by 1
    choose one:
        option Lunge:
            only if foe is within 2"
            increase foe's Hurt by 2
        option Hurl:
            only if foe is open to it
            increase foe's Hurt by 1
rule Falling:
    after Harm:
        remove enemies with Hurt above 4
"""


def scattered(random, profiles, terrain):
    """Three models a side, on a table so small that they meet."""
    squares = random.sample([(x, y) for x in range(5) for y in range(4)], 6)
    places = [[1 + 1.7 * x + random.random() * 0.3, 1 + 1.6 * y + random.random() * 0.2] for x, y in squares]
    places = [[x, y + 1.4 * (y > 3.5)] for x, y in places]  # clear of the wall
    models = [{"id": f"m{n}", "at": at, **random.choice(profiles)} for n, at in enumerate(places)]
    wall = {"id": "wall", "height": 2, "traits": terrain, "outline": [[3, 4], [6, 4], [6, 4.4], [3, 4.4]]}
    sides = [{"name": "Red", "models": models[:3]}, {"name": "Blue", "models": models[3:]}]
    return {"table": {"width": SIZE[0], "depth": SIZE[1]}, "sides": sides, "terrain": [wall], "start": {"active": "m0"}}


def on_a_real_table(scenario):
    real = copy.deepcopy(scenario)
    del real["table"]
    for thing in [*real["terrain"], *real.get("markers", ()), *(m for side in real["sides"] for m in side["models"])]:
        thing.pop("at", None), thing.pop("outline", None)
    return real


def eager(random):
    """It ends an activation only when it must."""

    def answer(game):
        picked = game.prompt.at_random(random)
        return game.prompt.at_random(random) if getattr(picked, "id", "") in ("end", "Pass") else picked

    return answer


def outcome(game):
    view = game.view()
    models = [(m["id"], m["status"], m["state"]) for side in view["sides"] for m in side["models"]]
    rolls = [event.data["faces"] for event in game.events() if event.kind == "roll"]
    return view["round"], [side["state"] for side in view["sides"]], models, rolls


def check_they_agree(measured, real, seed, answers):
    end = played_on(measured, eager(Random(seed)), lambda game: len(game.history) > answers)
    asked = 0
    for prompt, due in follow(real, decisions(measured, end, with_options=True), SIZE):
        asked += prompt.kind == "question"
        if due and due.legal is not None:
            offered = {option.id: option.questions for option in prompt.options}
            assert {id for id in offered if not offered[id]} <= due.legal <= set(offered), prompt
    assert outcome(real) == outcome(end)
    assert Game.load(real.as_save()).history == real.history
    return asked


@pytest.mark.parametrize("seed", range(6 * TIMES))
def test_every_kind_of_question(seed):
    random = Random(seed)
    profiles = [{"base": "1in", "stats": {"Speed": 4, "Might": might, "Aim": "4+"}} for might in (1, 2, 3)]
    scenario = scattered(random, profiles, ["Low"])
    measured, real = (opened(s, YARD, PROBES, dice="auto", seed=seed) for s in (scenario, on_a_real_table(scenario)))
    assert check_they_agree(measured, real, seed, answers=90) > 5


@pytest.mark.parametrize("seed", range(2 * TIMES))
def test_kill_team(seed, tmp_path):
    random, trooper = Random(seed), yaml.safe_load((POSITIONS / "real-table.yaml").read_text())["profiles"]["Trooper"]
    rifle, blade = trooper["weapons"]
    profiles = [
        {**trooper, "weapons": [{**rifle, "traits": ["Ranged", trait]}, {**blade, "traits": ["Melee", "Reap 1"]}]}
        for trait in ('Torrent 2"', 'Blast 2"', "Fusillade", "Splash 1", 'Rng 4"')
    ]
    scenario = scattered(random, profiles, [random.choice(["Light", "Heavy"])])
    scenario |= {"rules": "kill-team", "markers": [{"id": "crate", "traits": ["Objective"], "at": [4.5, 3]}]}
    games = []
    for name, document in (("measured", scenario), ("real", on_a_real_table(scenario))):
        (tmp_path / f"{name}.yaml").write_text(yaml.safe_dump(document))
        games.append(Game.open(tmp_path / f"{name}.yaml", seed=seed))
    check_they_agree(*games, seed, answers=120)
    assert state_of(games[1]).round >= 2
