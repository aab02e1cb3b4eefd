"""The table of match-ups agrees with the odds asked one by one."""

import csv
import json
import re
from fractions import Fraction
from pathlib import Path

import pytest
from frontends.command_line import run, run_json
from support import GAMES, YARD, yard_scenario

from rulelang.analysis.matchups import table
from rulelang.analysis.matchups.likeness import Likeness

HEADINGS = "Name,M,APL,GA,DF,SV,W,Keywords,Weapon,A,BS,D,SR\n"
OURS = """=Ann,6,2,1,3,4+,4,,⌖ Gun,2,3+,2/3,AP1
,,,,,,,,⚔ Axe,1,3+,4/5,
Bo,4,3,1,3,5+,4,Leader,⌖ Gun,2,3+,2/3,AP1
,,,,,,,,⌖ Dart,1,3+,2/3,Rng 3
,,,,,,,,⚔ Axe,1,3+,4/5,
"""
THEIRS = """Cy,6,2,1,1,4+,4,,⚔ Club,1,3+,4/4,
Di,6,2,1,1,4+,4,,⚔ Club,2,3+,4/4,
Ed,6,2,1,1,4+,4,Invulnerable Save 3+,⚔ Club,1,3+,4/4,
,,,,,,,,⌖ Bow,1,3+,1/1,
"""
FORCES = ("kill-team", "--force", "ours.csv", "--force", "theirs.csv")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("ours.csv").write_text(HEADINGS + OURS, encoding="utf-8")
    Path("theirs.csv").write_text(HEADINGS + THEIRS, encoding="utf-8")


def matchups(*arguments):
    return run_json("matchups", *arguments, "--workers", 1)


def cell(report, attacker, weapon, target):
    [found] = [
        one
        for one in report["matchups"]
        if (one["attacker"]["id"], one["weapon"], one["target"]["id"]) == (attacker, weapon, target)
    ]
    return found


def means(figures):
    return [Fraction(measure["mean_fraction"]) for measure in figures["measures"].values()]


def house_rule(*lines):
    Path("mine.rules").write_text("house rule Mine:\n" + "".join(f"    {line}\n" for line in lines))
    return "--with", "mine.rules"


def test_each_weapon_meets_each_profile_at_a_gap_that_suits_it():
    report = matchups(*FORCES)
    assert len(report["matchups"]) == 5 * 3
    assert {one["weapon"]: one["after"]["gap"] for one in report["matchups"]} == {"Gun": 4, "Axe": 0, "Dart": 2}
    # AP 1 leaves no defence die. Each die does 2 on a 3 to 5 and 3 on a 6, and any two hits kill.
    one_hit, two_hits = 2 * Fraction(2, 6) * Fraction(3 * 2 + 3, 6), Fraction(4, 6) ** 2
    assert means(cell(report, "ann", "Gun", "cy")["after"]) == [one_hit + 4 * two_hits, two_hits]
    question = ("Fight", "--attacker", "bo", "--target", "di", "--measure")
    asked = [
        json.loads(run("odds", *FORCES, *question, name, "--json").out)["odds"]["mean_fraction"]
        for name in ("Damage", "Kill")
    ]
    assert means(cell(report, "bo", "Axe", "di")["after"]) == list(map(Fraction, asked))


@pytest.mark.parametrize(
    "lines",
    [
        [
            "while it is a Leader:",
            "    its weapons gain Lethal 4+",
            "during Shoot:",
            "    increase Attacks by number of target's Ranged weapons",
        ],
        ['while it is called "Bo": improve Skill by 1'],
        ["state of models:", "    Vim: a number, starts APL", "increase Normal Damage by Vim - 2"],
    ],
    ids=["a grant and other weapons", "a name", "a first value"],
)
def test_sharing_questions_changes_no_figure(lines, monkeypatch):
    shared = matchups(*FORCES, *house_rule(*lines))
    monkeypatch.setattr(Likeness, "key", lambda self, position, attack: repr([id(self.program), position, attack]))
    assert matchups(*FORCES, *house_rule(*lines)) == shared


def yard_harm(extra, declaration, sides):
    """By target: the mean Harm of Red's Strike, which is 1 and the extra."""
    harm = "number of blow showing Aim"
    Path("yard.rules").write_text(YARD.replace(harm, f"({harm}) + {extra}") + declaration)
    Path("yard.yaml").write_text(json.dumps({**yard_scenario(), "rules": "yard.rules", "sides": sides}))
    return {one["target"]["id"]: means(one["after"])[0] for one in matchups("yard.yaml")["matchups"]}


def fighter(id, x, **more):
    return {"id": id, "at": [x, 5], "stats": {"Speed": 4, "Might": 2, "Aim": "4+"}, **more}


def test_like_models_of_two_sides_have_their_own_odds():
    sides = [
        {"name": name, "stats": {"Curse": curse}, "models": [fighter(id, x)]}
        for name, curse, id, x in (("Red", 0, "ann", 2), ("Blue", 0, "bob", 8), ("Green", 5, "cy", 14))
    ]
    assert yard_harm("target's side's Curse", "stats of sides:\n    Curse: a number\n", sides) == {"bob": 1, "cy": 6}


def test_like_models_of_unlike_units_are_both_in_the_table():
    units = {"hale": {"state": {"Curse": 0}}, "hexed": {"state": {"Curse": 5}}}
    blue = {"name": "Blue", "units": units, "models": [fighter("bob", 8, unit="hale"), fighter("cy", 14, unit="hexed")]}
    sides = [{"name": "Red", "models": [fighter("ann", 2)]}, blue]
    assert yard_harm("target's unit's Curse", "state of units:\n    Curse: a number\n", sides) == {"bob": 1, "cy": 6}


@pytest.mark.parametrize("facing", [{}, {"facing": "north"}], ids=["as by default", "as the scenario says"])
def test_the_two_face_each_other(facing):
    term = "define stare:\n    if target is in its front 90 degrees and it is in target's front 90 degrees: 5\n"
    sides = [{"name": n, "models": [fighter(id, x, **facing)]} for n, id, x in (("Red", "ann", 2), ("Blue", "bob", 8))]
    assert yard_harm("stare", term + "    otherwise: 0\n", sides) == {"bob": 6}


def test_attacks_that_are_alike_are_worked_out_once(monkeypatch):
    asked, answer = [], table._answer
    monkeypatch.setattr(table, "_answer", lambda question: asked.append(question.attack.action) or answer(question))
    matchups(*FORCES, *house_rule('increase Movement by 1"'))
    assert (asked.count("Shoot"), asked.count("Fight")) == (6, 2)  # of 18 shots and 12 fights


def test_a_house_rule_shows_before_and_after_with_the_largest_shift_first():
    call = (*FORCES, *house_rule("remove rule AP", "during Fight:", "    not if it is a Leader"))
    report = matchups(*call, "--csv", "table.csv", "--html", "table.html")
    assert cell(report, "bo", "Axe", "cy")["after"] is None
    rows = list(csv.DictReader(Path("table.csv").read_text().splitlines()))
    sizes = [abs(float(row["Damage change"])) for row in rows]
    assert sizes == sorted(sizes, reverse=True) and sizes[0] > sizes[-1] == 0
    assert {row["attacker"] for row in rows} == {"'=Ann", "Bo"}
    assert "-> not allowed" in run("matchups", *call, "--workers", 1).out
    assert "background: rgb(var(--fall)" in Path("table.html").read_text(encoding="utf-8")


def test_what_is_left_out_is_said():
    assert matchups(*FORCES, "--gap", 6)["notes"] == [
        "No attack that is legal here chooses =Ann's Axe, Bo's Dart or Bo's Axe."
    ]
    too_many_dice = house_rule("increase Attacks by 2000")
    report = matchups(*FORCES, *too_many_dice, "--gap", 6, "--side", "blue", "--measure", "kill")
    assert cell(report, "ed", "Bow", "bo")["after"]["fault"] and "Some odds of Ed's Bow" in report["notes"][-1]


@pytest.mark.parametrize("game", [game for game in GAMES if game != "kill-team"])
def test_any_game_has_a_table(game):
    shown = run("matchups", game, "--workers", 1)
    assert shown.status == 0 and re.search(r"Against 1.*\n.*\d(%|\.\d\d)", shown.out) and "No attack" not in shown.out


@pytest.mark.parametrize(
    ("more", "cause"),
    [
        (["--side", "Green"], 'no side called "Green"'),
        (["--measure", "Kil"], "did you mean Kill?"),
        (["--gap", "nan"], "not a number"),
        (["--html", "ours.csv"], "is already there"),
    ],
)
def test_a_refusal_names_its_cause(more, cause):
    result = run("matchups", *FORCES, *more)
    assert result.status and cause in result.err
