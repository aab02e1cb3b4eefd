"""`rulelang diff` as a club calls it."""

import os
import subprocess
import sys
from functools import partial
from html.parser import HTMLParser

import pytest
import yaml
from frontends.command_line import run, run_json

from rulelang.analysis.diff import Budget

NAME = "<img src=x>[red]&"
TOUGH = {"base": "1in", "stats": {"Move": 4, "Fight": 2, "Dodge": 2, "Throw": 1, "Wounds": 2, "Faction": "Rats"}}
CALL = ("diff", "duel.yaml", "--with", "brawny.rules")


@pytest.fixture(autouse=True)
def club(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("rulelang.frontends.cli.diff.Budget", partial(Budget, 8, 30, 3, 5, 2, examples=False))
    sides = [
        {"name": "Red", "models": [{"id": NAME, **TOUGH, "at": [11, 12]}]},
        {"name": "Blue", "models": [{"id": "lookout", **TOUGH, "at": [12, 12]}]},
    ]
    scenario = {"rules": "street-brawl", "table": {"width": 24, "depth": 24}, "sides": sides}
    (tmp_path / "duel.yaml").write_text(yaml.safe_dump({**scenario, "start": {"active": NAME, "done": ["Stay"]}}))
    lines = [
        "house rule Brawny for Street Brawl:",
        "increase Fight by 1",
        "amend action Throw:",
        "    remove not after Run",
    ]
    (tmp_path / "brawny.rules").write_text("\n    ".join(lines) + "\n")


def test_the_terminal_has_each_part():
    status, out, _ = run(*CALL)
    assert status == 0 and out.startswith("What Brawny changes in Street Brawl\n")
    for words in (
        "-     not after Run",
        "Run > Throw",
        "may now Throw after Run",
        f"then: {NAME} performs Throw",
        "0.45 -> 0.55  +0.10",
        NAME,
        "Looked at",
    ):
        assert words in out


def test_json_fits_its_schema():
    report = run_json("diff", *CALL[1:], "--games", 2, "--bot", "random")
    assert report["differs"] and report["sequences"]["gained"]["core"] == [["Run", "Throw"]]
    assert "11/20" in [shift["after"]["mean_fraction"] for shift in report["odds"]] and report["wins"]["games"] == 2


def test_games_show_their_progress():
    assert "2 of 2 games" in run(*CALL, "--games", 1, "--bot", "random").err


def test_the_report_does_not_hang_on_the_hash_seed():
    call = "compare(open_versions('duel.yaml', ['brawny.rules']), Budget(6, 30, 3, 5, 2, examples=False))"
    code = f"from rulelang.analysis.diff import *; print({call})"
    runs = [
        subprocess.run([sys.executable, "-c", code], env=os.environ | {"PYTHONHASHSEED": seed}, capture_output=True)
        for seed in "12"
    ]
    assert b"Throw" in runs[0].stdout and runs[0].stdout == runs[1].stdout


def test_the_page_stands_alone_and_names_stay_text(tmp_path):
    class Reader(HTMLParser):
        def handle_starttag(self, tag, attributes):
            seen.update([tag, *(name for name, _ in attributes)])

        def handle_data(self, data):
            texts.append(data)

    seen, texts = set(), []
    assert run(*CALL, "--html", "report.html").status == run(*CALL, "--html", "report.html").status == 0
    Reader().feed((tmp_path / "report.html").read_text())
    assert {"svg", "rect", "circle"} <= seen and not {"script", "img", "link", "src", "href"} & seen
    assert NAME in texts and "prefers-color-scheme" in "".join(texts)


def test_saved_examples_pass_with_the_house_rule():
    assert "Wrote" in run(*CALL, "--save-examples", "brawny.examples.yaml").err
    own = [e for e in run_json("test", "brawny.rules")["examples"] if e["file"].endswith("brawny.examples.yaml")]
    assert own and {example["status"] for example in own} == {"passed"}


@pytest.mark.parametrize(
    "arguments, status, words",
    [
        (CALL[:2], 2, "name the house rule"),
        ((*CALL[:3], "brawn.rules"), 1, "did you mean brawny.rules?"),
        (("diff", "shockforce", *CALL[2:]), 1, "is a house rule for Street Brawl"),
        ((*CALL, "--html", "duel.yaml"), 1, "is already there"),
        ((*CALL, "--save-examples", "brawny.rules"), 1, "is already there"),
        ((*CALL, "--html", "none/report.html"), 1, "there is no folder"),
        ((*CALL, "--bot", "gredy"), 2, "did you mean greedy?"),
        ((*CALL, "--effort", 0), 2, "--effort"),
    ],
)
def test_a_bad_call_is_refused_and_nothing_is_lost(arguments, status, words, tmp_path):
    files = {file: file.read_text() for file in tmp_path.iterdir()}
    result = run(*arguments)
    assert result.status == status and words in result.err
    assert files == {file: file.read_text() for file in tmp_path.iterdir()}


def test_a_house_rule_that_the_scenario_already_has_is_refused(tmp_path):
    with (tmp_path / "duel.yaml").open("a") as file:
        file.write("with: [brawny.rules]\n")
    assert "nothing to compare" in run(*CALL).err
