"""Input past a limit is refused by name, in a process with little time and memory."""

import json
import os
import subprocess
import sys

import pytest
from support import YARD, yard_scenario

resource = pytest.importorskip("resource")

SECONDS, BYTES = 40, 1_500_000_000
PROGRAM = """
import sys
from rulelang import Game, OddsError, RulesError, odds
try:
    exec(sys.argv[1])
except (RulesError, OddsError) as refusal:
    print(refusal)
"""
OPEN = "game = Game.open('scenario.yaml', seed=1)"
TRY = f"{OPEN}; game.answer('Try')"


def action(*lines):
    return "action Try:\n" + "".join(f"    {line}\n" for line in lines)


def crowd(models=1, pieces=0):
    scenario = yard_scenario(table={"width": 200, "depth": 200})
    red = scenario["sides"][0]["models"]
    red += [{**red[0], "id": f"m{n}", "at": [20 + n % 40 * 2, 20 + n // 40 * 2]} for n in range(models - 1)]
    outlines = ([[x, y], [x + 1, y], [x, y + 1]] for x in range(110, 190, 2) for y in range(2, 190, 2))
    scenario["terrain"] = [{"id": f"t{n}", "height": 1, "outline": next(outlines)} for n in range(pieces)]
    return json.dumps({**scenario, "rules": "yard.rules"})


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
}


def capped():
    resource.setrlimit(resource.RLIMIT_CPU, (SECONDS, SECONDS))
    resource.setrlimit(resource.RLIMIT_AS, (BYTES, BYTES))


@pytest.mark.parametrize("limit", CASES)
def test_past_a_limit(limit, tmp_path):
    rules, files, attempt, refusal = CASES[limit]
    for name, text in {"yard.rules": YARD + rules, "scenario.yaml": crowd(), **files}.items():
        (tmp_path / name).write_text(text)
    one_thread = {**os.environ, "OPENBLAS_NUM_THREADS": "1"}  # each of numpy's threads reserves address space
    command = [sys.executable, "-c", PROGRAM, attempt]
    result = subprocess.run(command, cwd=tmp_path, env=one_thread, preexec_fn=capped, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    assert refusal in result.stdout
