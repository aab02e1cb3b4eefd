import csv
import json
import os
import re
import select
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from frontends.command_line import run, run_json
from support import YARD, yard_scenario

QUICK = ("--bot", "random", "--workers", 1, "--seed", 1)


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("yard.rules").write_text(YARD + "rule Armour for models:\n    after Harm:\n        reduce Hurt by 1\n")
    Path("spite.rules").write_text("house rule Spite:\n    after Blow:\n        increase Score by 1\n")
    Path("yard.yaml").write_text(json.dumps({**yard_scenario(), "rules": "yard.rules"}))


def test_a_rule_of_the_set_up_is_counted_whichever_way_the_scenario_is_opened():
    rules = YARD.replace("    step Match:", "    step Prelude:\n        for each side: choose Plan\n    step Match:")
    gift = "rule Gift:\n    after Prelude:\n        for each side: increase Score by 1\n"
    Path("yard.rules").write_text(f"{rules}state of sides:\n    Plan: Feint\n{gift}")
    scenario = {key: value for key, value in yard_scenario().items() if key != "start"}
    Path("yard.yaml").write_text(json.dumps({**scenario, "rules": "yard.rules"}))
    call = "simulate", "yard.yaml", "--games", 1, *QUICK
    assert run_json(*call, "--ignore-limits")["never_fired"] == run_json(*call)["never_fired"] == []


def test_the_report_has_wins_bots_length_uses_and_what_never_fired():
    status, out, err = run(
        "simulate", "yard.yaml", "--games", 10, *QUICK, "--bot", "blue=greedy", "--with", "spite.rules"
    )
    assert status == 0 and out.startswith("Yard with Spite: 10 games, seed 1")
    assert re.search(r"Red wins +random +\d+ +[\d.]+% +[\d.]+% to [\d.]+%", out) and re.search("Blue wins +greedy", out)
    assert "A game lasts 2.0 rounds (2 to 2)" in out and "Never fired: Armour" in out
    assert re.search(r"\nStrike +100% +([\d.]+)\n.*\nSpite +100% +\1 ", out, re.DOTALL)
    assert err.endswith("10 of 10 games\n") and not Path("failures").exists()


def test_json_and_csv_agree_and_names_stay_text():
    Path("yard.yaml").write_text(Path("yard.yaml").read_text().replace('"Red"', '"=1+1"'))
    report = run_json("simulate", "yard.yaml", "--games", 8, *QUICK, "--with", "spite.rules", "--csv", "out.csv")
    rows = {(row["kind"], row["name"]): row for row in csv.DictReader(Path("out.csv").read_text().splitlines())}
    assert int(rows["win", "'=1+1"]["games"]) == report["wins"]["=1+1"]["games"] > 0
    assert int(rows["rule", "Spite"]["times"]) == report["rules"][1]["times"] > 0


def test_a_stuck_game_fails_the_run_and_can_be_played_on():
    status, out, err = run("simulate", "yard.yaml", "--games", 7, *QUICK, "--max-answers", 2, "--failures", "kept")
    assert status == 1 and "7 stuck" in out and "and 2 more" in out
    assert "rulelang play kept/seed-1-game-1.json --replay" in err
    assert run_json("play", "kept/seed-1-game-1.json", "--auto")["result"]
    assert run_json("simulate", "kept/seed-1-game-1.json", "--games", 3, *QUICK)["games"]["finished"] == 3
    assert len(run_json("simulate", "yard.yaml", "--games", 2, *QUICK, "--max-answers", 2)["failures"]) == 2


@pytest.mark.parametrize(
    ("wrong", "status", "message"),
    [
        (("--games", 0), 2, "from 1 to 1,000,000"),
        (("--bot", "Green=random"), 2, 'no side called "Green"'),
        (("--bot", "clever"), 2, "random, greedy and planner"),
        (("--cluster", " "), 2, "address is empty"),
        (("--with", "spit.rules"), 1, "spite.rules"),
        (("--csv", "yard.rules"), 1, "is already there"),
        (("--csv", "nowhere/out.csv"), 1, "cannot be written"),
    ],
)
def test_wrong_input_is_refused_before_any_game(wrong, status, message):
    result = run("simulate", "yard.yaml", *wrong)
    assert (result.status, result.out) == (status, "") and message in result.err


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal and process groups")
def test_a_terminal_gets_a_bar_and_ctrl_c_gives_the_results_so_far():
    screen, terminal = os.openpty()
    command = [sys.executable, "-m", "rulelang", "simulate", "yard.yaml", "--games", "1000000", "--workers", "2"]
    settings = {"stdout": subprocess.PIPE, "stderr": terminal, "env": {**os.environ, "TERM": "xterm"}}
    settings["preexec_fn"] = lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)  # a background job ignores it
    with subprocess.Popen([*command, "--bot", "random", "--json"], start_new_session=True, **settings) as process:
        try:
            shown = b""
            while not re.search(rb" [1-9]\d*/1000000", shown):
                assert select.select([screen], [], [], 30)[0] and len(shown) < 100_000, shown[-300:]
                shown += os.read(screen, 4096)
            os.killpg(process.pid, signal.SIGINT)  # as a terminal does: to the workers too
            report = json.loads(process.communicate(timeout=60)[0])
        finally:
            if process.poll() is None:
                os.killpg(process.pid, signal.SIGKILL)
    os.write(terminal, b".")
    shown += os.read(screen, 65536)
    os.close(screen), os.close(terminal)
    assert process.returncode == 130 and report["interrupted"] and 0 < report["games"]["finished"] < 1_000_000
    assert b"Traceback" not in shown and b"Warning" not in shown
