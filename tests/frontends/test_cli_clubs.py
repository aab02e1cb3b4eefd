"""A club's own teams at the command line: import, --force and datacards."""

import json
import re
import shlex
import shutil
from pathlib import Path

import pytest
import yaml
from command_line import POSITIONS, run, run_json
from rosters import CLUB, KILN, WARDENS
from support import ROOT

from rulelang import Game
from rulelang.data import SHIPPED

BOTH = ("--force", WARDENS, "--force", KILN)
BRAWLERS = "Name,Count,Move,Fight,Dodge,Throw,Wounds,Faction\nBoss,1,4,3,2,2,2,Us\nLad,2,4,2,1,1,1,Us\n"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("gang.csv").write_text(BRAWLERS)


def models_of(*arguments):
    view = run_json("play", *arguments, "--seed", 1)["view"]
    return {side["id"]: [model["id"] for model in side["models"]] for side in view["sides"]}


def test_import_prints_the_force_or_writes_it_and_never_overwrites():
    printed = run("import", KILN, "--game", "kill-team")
    assert "Scald (Smelter's Slag gun - Jet)\n    A target that loses a wound" in printed.err
    assert run("import", KILN, "--game", "kill-team", "-o", "kiln.yaml").out == ""
    assert Path("kiln.yaml").read_text() == printed.out
    again = run("import", WARDENS, "--game", "kill-team", "-o", "kiln.yaml", "--stubs", "new.rules")
    assert (again.status, Path("kiln.yaml").read_text()) == (1, printed.out)
    assert "is already there" in again.err and not Path("new.rules").exists()


def test_a_stub_that_is_filled_in_works_for_the_force_and_for_the_roster():
    report = run_json("import", WARDENS, "--game", "kill-team", "-o", "team.yaml", "--stubs", "ours.rules")
    assert report["force"] == yaml.safe_load(report["text"]) and report["lacking"][-1]["who"] == ["Trapper"]
    Path("ours.rules").write_text(report["stubs"] + "        increase Attacks by 1\n")
    assert run_json("import", WARDENS, "--game", "kill-team", "--with", "ours.rules")["lacking"] == []
    question = ("odds", "kill-team", "Shoot", "--attacker", "trapper", "--target", "commodore")
    means = [
        json.loads(run(*question, *more, "--json").out)["odds"]["mean"]
        for more in (
            ("--force", WARDENS),
            *(("--force", file, "--with", "ours.rules") for file in (WARDENS, "team.yaml")),
        )
    ]
    assert means[0] < means[1] == means[2]


def test_a_force_goes_to_the_side_that_is_named_or_to_the_next():
    usual = models_of("street-brawl")
    assert models_of("street-brawl", "--force", "gang.csv") == {**usual, "Red": ["boss", "lad-1", "lad-2"]}
    assert models_of("street-brawl", "--force", "blue=gang.csv") == {**usual, "Blue": ["boss", "lad-1", "lad-2"]}


def test_a_force_can_meet_itself_with_its_units_kept_apart():
    force = SHIPPED / "shockforce" / "forces" / "road-wardens.yaml"
    red, blue = run_json("play", "shockforce", "--force", force, "--force", force)["view"]["sides"]
    for key in ("id", "unit"):
        assert [model[key] for model in blue["models"]] == [f"blue-{model[key]}" for model in red["models"]]


def test_a_save_opens_without_the_rosters():
    played = run_json("play", "street-brawl", *["--force", "gang.csv"] * 2, "--bot", "random", "--save", "g.json")
    Path("gang.csv").unlink()
    assert played["result"] and Game.load("g.json").view() == played["view"]


def test_simulate_and_diff_play_the_same_games_as_a_written_scenario():
    battle = yaml.safe_load((SHIPPED / "street-brawl" / "battle.yaml").read_text())
    sides = [{"name": "Red", "force": "a.yaml"}, {"name": "Blue", "force": "b.yaml"}]
    Path("battle.json").write_text(json.dumps(battle | {"rules": "street-brawl", "sides": sides}))
    Path("other.csv").write_text(BRAWLERS.replace("Boss", "Chief").replace("Lad", "Lass"))
    for roster, force in (("gang.csv", "a.yaml"), ("other.csv", "b.yaml")):
        run("import", roster, "--game", "street-brawl", "-o", force)
    Path("slow.rules").write_text('house rule Slow:\n    reduce Move by 1"\n')
    forces, games = ("street-brawl", "--force", "gang.csv", "--force", "b.yaml"), ("--bot", "random", "--seed", 1)
    ours, written = (run_json("simulate", *s, *games, "--games", 3, "--workers", 1) for s in (forces, ["battle.json"]))
    assert ours == written
    diff = run_json("diff", *forces, *games, "--with", "slow.rules", "--games", 1)
    assert diff["wins"]["games"] == 1 and re.search("boss|lad|chief|lass", json.dumps(diff["flips"][0]["position"]))


def test_new_models_take_the_places_of_a_battle_that_gives_them():
    run("new", "mud")
    Path("two.csv").write_text("Name,Count,Speed,Aim,Toughness\nPal,2,5,4+,3")
    red = run_json("play", "mud", "--force", "two.csv")["view"]["sides"][0]
    assert [model["at"][:2] for model in red["models"]] == [[3, 8], [2, 3]]
    Path("four.csv").write_text("Name,Count,Speed,Aim,Toughness\nPal,4,5,4+,3")
    assert "has places for 3 of Red's models, and four.csv has 4" in run("play", "mud", "--force", "four.csv").err


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (["play", "street-brawl", "--force", "Green=gang.csv"], 'no side called "Green"'),
        (["play", "street-brawl", *["--force", "gang.csv"] * 3], "3 forces for 2 sides"),
        (["play", "street-brawl", *["--force", "Red=gang.csv"] * 2], "Red is given two forces"),
        (["play", "street-brawl", "--force", "gnag.csv"], "did you mean gang.csv?"),
        (["play", "street-brawl", "--force", SHIPPED / "shockforce/forces/road-wardens.yaml"], "road-wardens.yaml:8"),
        (["play", POSITIONS / "duel.yaml", "--force", KILN], "this is a position"),
        (["odds", "kill-team", "Shoot", *BOTH], "--attacker: name a model; the choices are reeve, fowler"),
        (["odds", "kill-team", "Shoot", *BOTH, "--attacker", "reeve", "--target", "fowler"], "choices are foreman"),
        (
            ["odds", "kill-team", "Shoot", *BOTH, "--attacker", "reeve", "--target", "foreman", "--gap", 7],
            "not allowed",
        ),
        (["import", KILN, "--game", "kill-team", "-o", "kiln.txt"], "should end in .yaml"),
    ],
)
def test_a_refusal_names_its_cause(call, cause):
    result = run(*call)
    assert result.status and cause in result.err


def test_a_datacard_has_the_text_of_just_its_own_rules():
    cards = run("card", "kill-team", "--force", KILN, "--with", CLUB / "blunt-rounds.rules", "--format", "markdown").out
    rules = {card.split()[0]: re.findall(r"(?m)^- \*\*(.+?)\*\*", card) for card in cards.split("\n## ")[1:]}
    assert rules == {
        "Foreman": ["First Blow", 'Rng x"', "P x", "Brutal", "Stun"],
        "Smelter": ['Rng x"', 'Blast x"', "AP x", "Hot", "Scald"],
        "Driller": ["Bore", "Rending"],
        "Stoker": [],
    }
    assert '| 4" | 2 | 1 | 3 | 4+ | 9 |' in cards and "| Rock drill | 4 | 4+ | 4 | 5 | Melee, Bore, Rending |" in cards
    assert "*(house rule: Blunt Rounds)*" in cards and "cannot Dash in its next activation" in cards


def test_a_name_stays_text_on_a_datacard():
    Path("gang.csv").write_text(BRAWLERS.replace("Boss", "<script>Boss|"))
    assert "&lt;script&gt;Boss" in run("card", "street-brawl", "--force", "gang.csv").out
    assert r"\<script\>Boss\|" in run("card", "street-brawl", "--force", "gang.csv", "--format", "markdown").out


def test_the_manuals_three_commands_work():
    shutil.copytree(CLUB, ".", dirs_exist_ok=True)
    block = re.search(r"```sh\n(.*?)```", (ROOT / "docs" / "clubs.md").read_text("utf-8"), re.DOTALL)[1]
    play, card, matchups = (shlex.split(line)[1:] for line in block.splitlines() if line.startswith("rulelang"))
    assert "Kill Team with Blunt Rounds" in run(*play).out
    assert run(*card).status == 0 and "Marsh Wardens" in Path("cards.html").read_text()
    shown = run(*matchups, "--gap", 4, "--workers", 1).out  # at that gap there are no fights, which take longest
    assert all(line in (ROOT / "docs" / "clubs.md").read_text("utf-8") for line in shown.splitlines()[4:7])
    assert "6.39 → 5.16" in Path("odds.html").read_text("utf-8")
