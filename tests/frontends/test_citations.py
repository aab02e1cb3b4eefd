"""People read a shipped file's name from its game's folder. Programs get its whole path."""

import re
from pathlib import Path

import pytest
from command_line import POSITIONS, run, run_json

from rulelang import Game
from rulelang.data import SHIPPED
from rulelang.language.source import citation

CHARGED = POSITIONS / "after-charge.yaml"
CITED = r"[ (]kill-team/[\w-]+\.rules:\d+"


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    ("file", "cited"),
    [
        (str(SHIPPED / "game" / "combat.rules"), "game/combat.rules:41"),
        ("/env/lib/site-packages/rulelang/_data/rules/game/combat.rules", "game/combat.rules:41"),
        (r"C:\env\Lib\site-packages\rulelang\_data\rules\game\combat.rules", "game/combat.rules:41"),
        ("/club/rules/game/combat.rules", "/club/rules/game/combat.rules:41"),
    ],
)
def test_only_shipped_files_are_shortened(file, cited):
    assert citation(file, 41) == cited


@pytest.mark.parametrize(
    ("rules", "call"),
    [
        ("", ["actions", CHARGED]),
        ("", ["check", "kill-team", "--assumptions"]),
        ("action Dash: nothing", ["check", "kill-team", "--with", "club.rules"]),
        ("replace define within engagement range: 3", ["check", "kill-team", "--with", "club.rules"]),
    ],
)
def test_the_terminal_cites_a_shipped_file_briefly(rules, call):
    Path("club.rules").write_text(f"house rule Club:\n    {rules}\n")
    printed = "".join(run(*call)[1:])
    assert re.search(CITED, printed) and "rules/kill-team" not in printed


def test_a_reason_is_short_to_read_and_whole_as_data():
    reason = next(action for action in Game.open(CHARGED).actions() if action.name == "Dash").reasons[0]
    assert re.search(CITED, str(reason)) and Path(reason.file).is_file()
    listed = next(action for action in run_json("actions", CHARGED)["actions"] if action["name"] == "Dash")
    assert listed["reasons"][0]["file"] == reason.file
