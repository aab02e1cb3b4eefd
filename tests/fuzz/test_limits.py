"""Input past a limit is refused by name, in a process with little time and memory."""

import json
import math
import os
import subprocess
import sys

import pytest
from rosters import gun, model, roster, selection, zipped
from support import YARD, yard_scenario

resource = pytest.importorskip("resource")

SECONDS, BYTES = 40, 1_500_000_000
PROGRAM = """
import json, os, sys
from rulelang import Game, IllegalAnswer, OddsError, RulesError, odds
for folder, attempt in json.loads(sys.argv[1]):
    os.chdir(folder)
    try:
        exec(attempt)
    except (RulesError, OddsError, IllegalAnswer) as refusal:
        print(refusal)
    print(end="\\f")
"""
OPEN = "game = Game.open('scenario.yaml', seed=1)"
TRY = f"{OPEN}; game.answer('Try')"
IMPORT = "from rulelang.files.mustering import muster; muster('kill-team', ['team'])"
MATCH_UP = f"""{OPEN}
from rulelang.analysis.matchups import match_up
from rulelang.game import state_of
match_up([state_of(game).code.program], state_of(game).setup, workers=1)"""


def action(*lines):
    return "action Try:\n" + "".join(f"    {line}\n" for line in lines)


def crowd(models=1, pieces=0):
    scenario = yard_scenario(table={"width": 200, "depth": 200})
    red = scenario["sides"][0]["models"]
    red += [{**red[0], "id": f"m{n}", "at": [20 + n % 40 * 2, 20 + n // 40 * 2]} for n in range(models - 1)]
    outlines = ([[x, y], [x + 1, y], [x, y + 1]] for x in range(110, 190, 2) for y in range(2, 190, 2))
    scenario["terrain"] = [{"id": f"t{n}", "height": 1, "outline": next(outlines)} for n in range(pieces)]
    return json.dumps({**scenario, "rules": "yard.rules"})


def scenario_with(**keys):
    return {"scenario.yaml": json.dumps({**yard_scenario(**keys), "rules": "yard.rules"})}


def many(count, **more):
    """One entry for that many models, which wait off the table."""
    return {"id": "many", "at": "off", "count": count, "stats": {"Speed": 4, "Might": 2, "Aim": "4+"}, **more}


def with_models(red, blue=(), **keys):
    sides = yard_scenario()["sides"]
    sides[0]["models"] += red
    sides[1]["models"] += blue
    return scenario_with(sides=sides, **keys)


def kinds_of_model(name):
    return [many(1, id=f"{name}{n}", stats={"Speed": n, "Might": 2, "Aim": "4+"}) for n in range(10, 60)]


def word(number):
    return "".join(chr(ord("a") + int(digit)) for digit in str(number))


def chain(form, last, length):
    return "".join(form.format(word(n), word(n + 1)) for n in range(length)) + last.format(word(length))


ALIASES = "rules: yard.rules\nla: &la [x, x]\n" + chain("l{1}: &l{1} [*l{0}, *l{0}]\n", "", 40)
BLOCKS = action(*("    " * depth + "if Hurt is 0:" for depth in range(60)), "    " * 60 + "nothing")
TERMS = chain("define t{}: t{} + 1\n", "define t{}: 1\n", 60) + action("set Hurt to ta")
CALLS = chain("step S{}:\n    do S{}\n", "step S{}:\n    nothing\n", 60) + action("do Sa")
DOUBLING = chain("step S{0}:\n    do S{1}\n    do S{1}\n", "step S{}:\n    nothing\n", 30) + action("do Sa")
MANY_STATES = action(
    "choose target from enemies", "roll 40 d20 as lots", "set target's Hurt to number of matching lots"
)
BUSY = action(
    "choose target from enemies",
    "repeat 60 times:",
    "    draw luck from 1 to 50",
    "    set target's Hurt to (target's Hurt + luck * luck)",
)

# What is added to the rules, other files, what is done, and what the refusal says.
CASES = {
    "rules file": ("# padding\n" * 100_001, {}, OPEN, "limit of 1,000,000 bytes"),
    "scenario file": ("", {"scenario.yaml": "# padding\n" * 100_001}, OPEN, "limit of 1,000,000 bytes"),
    "aliases": ("", {"scenario.yaml": ALIASES}, OPEN, "1,000,000"),
    "save": ("", {"save.json": " " * 20_000_001}, "Game.load('save.json')", "limit of 20,000,000 bytes"),
    "nested save": ("", {"save.json": "[" * 100_000}, "Game.load('save.json')", "nested too deep"),
    "nested scenario": ("", {"scenario.yaml": "rules: " + "[" * 100_000}, OPEN, "50"),
    "blocks": (BLOCKS, {}, OPEN, "50 deep"),
    "brackets": (action(f"set Hurt to {'(' * 60}1{')' * 60}"), {}, OPEN, "50 deep"),
    "terms": (TERMS, {}, OPEN, "50 deep"),
    "calls": (CALLS, {}, OPEN, "50 deep"),
    "doubling calls": (DOUBLING, {}, OPEN, "100,000 parts"),
    "triggers": (action("perform Try"), {}, TRY, "50 deep"),
    "dice": (action("roll (Might * 501) dice as lots"), {}, TRY, "limit is 1,000"),
    "faces": (action("roll d1001 as lots"), {}, OPEN, "1,000"),
    "models": ("", {"scenario.yaml": crowd(models=1_001)}, OPEN, "limit of 1,000"),
    "terrain": ("", {"scenario.yaml": crowd(pieces=1_001)}, OPEN, "limit of 1,000"),
    "instructions": (action("repeat while Hurt is 0:", "    nothing"), {}, TRY, "1,000,000 instructions"),
    "rolls in a loop": (action("repeat while Hurt is 0:", "    roll d6 as luck"), {}, TRY, "1,000,000 instructions"),
    "states": (MANY_STATES, {}, f"{OPEN}; odds(game, 'Try')", "2,000,000 states; it can be estimated by sampling"),
    "work on odds": (
        BUSY,
        {},
        f"{OPEN}; print(odds(game, 'Try', samples='auto').interval and 'estimated')",
        "estimated",
    ),
}

IMP = """rule Imp for models:
    measures 1" by 1"
    its Speed is 1"
    its Might is 1
    its Aim is 4+
"""
FLAG = 'rule Flag for markers:\n    measures 1" by 1"\n'
CHOICES = action(*(f"choose {name} from 1 to 50" for name in ("red", "green", "blue")), "only if red + green is -blue")
COSTLY = chain("define t{}: total t{} of models\n", "define t{}: Hurt\n", 8) + action("set Hurt to ta")
KEYWORDS = "define role: 1\nstep Cast means role (x): nothing\n" + action(*(f"role {n}" for n in range(2_100)))
IN_A_ROW = action(
    "choose target from enemies", "repeat 501 times:", "    draw luck from 1 to 2", "    set Hurt to luck"
)
LUCK = "state of models:\n    Luck: dice\n"
RING = [[10 + 2 * math.cos(n / 160), 15 + 2 * math.sin(n / 160)] for n in range(1_001)]
ODD_MARKERS = [{"id": f"k{n}", "at": [1, 1], "traits": [f"Odd{word(n)}"]} for n in range(400)]
COUNT_MISTAKES = f"try: {OPEN}\nexcept RulesError as refusal: print(f'shown: {{len(refusal.diagnostics)}}.')"
HEADINGS = "Name,M,APL,GA,DF,SV,W,Weapon,A,BS,D,SR\n"
LACKING = HEADINGS + 'Scout,6,2,1,3,4+,8,Gun,4,3+,3/4,"' + ",".join(f"Qq{word(n)}" for n in range(1_001)) + '"'

# These take less time than a process takes to start, so they share one.
QUICK_CASES = {
    "roster": ("", {"team": " " * 5_000_001}, IMPORT, "limit of 5,000,000 bytes"),
    "unpacked roster": ("", {"team": zipped(a_ros=" " * 5_000_001)}, IMPORT, "more than the limit of 5,000,000 bytes"),
    "selections": ("", {"team": roster(selection("a") * 20_001)}, IMPORT, "limit of 20,000 entries"),
    "cells": ("", {"team": HEADINGS + "a\n" * 9_000}, IMPORT, "limit of 100,000 cells"),
    "weapons on a model": ("", {"team": roster(model("Scout", gun() * 101))}, IMPORT, "limit of 100 weapons"),
    "lacking rules": ("", {"team": LACKING}, IMPORT, "limit of 1,000 rules that the game lacks"),
    "match-ups": ("", with_models(kinds_of_model("r"), kinds_of_model("b")), MATCH_UP, "limit of 2,500 pairs"),
    "line": (action(f'announce "{"o" * 1_000}"'), {}, OPEN, "1,000 characters"),
    "phrase": (action(f"remove {'Tough ' * 40}models"), {}, OPEN, "40 words"),
    "keywords": (KEYWORDS, {}, OPEN, "2,000 tries"),
    "choices": (CHOICES, {}, TRY, "100,000 ways"),
    "work": (COSTLY, {}, OPEN, "5,000,000 steps"),
    "written number": (action("set Hurt to 1000000001"), {}, OPEN, "limit of 1,000,000,000"),
    "worked number": (action("set Hurt to Might * 500000001"), {}, TRY, "limit of 1,000,000,000"),
    "kept dice": (LUCK + action("repeat 2 times: add 501 dice showing 1 to Luck"), {}, TRY, "1,000 dice can be kept"),
    "range": (action("draw luck from 1 to 1001"), {}, TRY, "1,000 numbers"),
    "copies": ("card Boon for sides:\n    101 copies\n", {}, OPEN, "1 to 100 copies"),
    "new models": (IMP + action("put a new Imp at table centre"), with_models([many(998)]), TRY, "of 1,000 models"),
    "new markers": (FLAG + action("repeat 1001 times: put a new Flag at it"), {}, TRY, "1,000 pieces"),
    "markers": ("", scenario_with(markers=[{"id": f"k{n}"} for n in range(1_001)]), OPEN, "limit of 1,000"),
    "sides": ("", scenario_with(sides=[{"name": f"s{n}"} for n in range(1_001)]), OPEN, "limit of 1,000"),
    "profiles": ("", scenario_with(profiles={f"p{n}": {} for n in range(1_001)}), OPEN, "limit of 1,000"),
    "corners": ("", scenario_with(terrain=[{"id": "t", "height": 1, "outline": RING}]), OPEN, "limit of 1,000"),
    "path": ("", {}, f"{OPEN}; game.answer('Walk'); game.answer([[5, 5]] * 1_001)", "up to 1,000 points"),
    "weapons": ("", with_models([many(500, weapons=[{"name": f"w{n}"} for n in range(41)])]), OPEN, "20,000 weapons"),
    "mistakes": ("", scenario_with(markers=ODD_MARKERS), COUNT_MISTAKES, "shown: 300."),
    "rolls in a row": (IN_A_ROW, {}, f"{OPEN}; odds(game, 'Try')", "500 rolls and choices in a row"),
}


def capped():
    resource.setrlimit(resource.RLIMIT_CPU, (SECONDS, SECONDS))
    resource.setrlimit(resource.RLIMIT_AS, (BYTES, BYTES))


def refusals_of(cases, folder):
    """What each case prints, in one capped process."""
    attempts = []
    for number, (rules, files, attempt, *_) in enumerate(cases):
        (home := folder / str(number)).mkdir()
        for name, text in {"yard.rules": YARD + rules, "scenario.yaml": crowd(), **files}.items():
            (home / name).write_bytes(text if isinstance(text, bytes) else text.encode())
        attempts.append([str(home), attempt])
    one_thread = {**os.environ, "OPENBLAS_NUM_THREADS": "1"}  # each of numpy's threads reserves address space
    command = [sys.executable, "-c", PROGRAM, json.dumps(attempts)]
    result = subprocess.run(command, cwd=folder, env=one_thread, preexec_fn=capped, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    return result.stdout.split("\f")[:-1]


@pytest.mark.parametrize("limit", CASES)
def test_past_a_limit(limit, tmp_path):
    assert CASES[limit][-1] in refusals_of([CASES[limit]], tmp_path)[0]


def test_past_each_limit_that_is_quick_to_reach(tmp_path):
    refusals = dict(zip(QUICK_CASES, refusals_of(QUICK_CASES.values(), tmp_path), strict=True))
    assert {limit: said[:300] for limit, said in refusals.items() if QUICK_CASES[limit][-1] not in said} == {}
