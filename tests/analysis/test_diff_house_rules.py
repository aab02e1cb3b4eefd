"""The comparison says something true of each example house rule, and its positions run as examples."""

import re
from dataclasses import replace
from pathlib import Path

import pytest

from rulelang.analysis.diff import Budget, compare, examples_text, open_versions, wording
from rulelang.analysis.examples import find_examples, run_examples

FOLDER = Path(__file__).parents[2] / "examples" / "house-rules"
SMALL = Budget(positions=6, answers=0, flips=3, shrinks=0, odds=0, examples=False, trials=0)

# What the report must say, and where its budget differs.
EXPECTED = {
    "best-two-dice": (r"Kill goes from \S+% to \S+%", {"odds": 2}),
    "ceaseless-any-face": (r"Ceaseless: choose face", {}),
    "costly-retreat": (r"Fall Back is illegal: \"costs 2 AP\"", {}),
    "counteract": (r"Overwatch Chance: choose veteran", {}),
    "dash-after-charge": (r"may now Dash after Charge", {"positions": 0}),
    "event-card": (r"Sidestep", {}),
    "guard": (r"A new action in Standing Guard", {}),
    "minimum-movement": (r"may move (4|6)\" in [\w ]+, not (3|5)\"", {}),
    "no-cover-from-operatives": (r"Cover Save is gone|may now Shoot", {}),
    "no-invulnerable-saves": (r"The choice in Invulnerable Save is gone", {}),
    "one-indirect-shot": (r"may no longer \w+ with Grenade", {}),
    "parting-blows": (r"A new roll in Parting Blows", {}),
    "quick-feet": (r"may now Sprint", {"positions": 0}),
    "severe": (r"Normal Hits is \d, not \d.*given Severe", {}),
    "shoot-when-obscured": (r"may now Shoot", {}),
    "shrug-it-off": (r"A new roll in Shrug It Off", {}),
    "steeled": (r"The roll in Rout Test is gone", {}),
    "sudden-end": (r"A new roll in Last Turn Check", {"positions": 10}),
    "ties-wound-both": (r"Damage goes from 0\.\d+ to 0\.\d+ for \S+ Fight", {"odds": 2}),
    "underdog-command": (r"CP is (2, not 1|3, not 2|4, not 3)", {"positions": 10}),
    "whole-side-turns": (r"goes next, not", {}),
}


def versions_of(name):
    file = FOLDER / f"{name}.rules"
    game = re.search(r"^house rule .* for (.*):", file.read_text(), re.MULTILINE)
    return open_versions(game[1].lower().replace(" ", "-") if game else "kill-team", [file])


def said(diff):
    flips = [" ".join([flip.title, *flip.setting, flip.before.says, flip.after.says]) for flip in diff.flips]
    return "\n".join([*wording.findings(diff), *flips])


def test_every_house_rule_is_tried():
    assert {file.stem for file in FOLDER.glob("*.rules")} == {*EXPECTED, "restated"}


@pytest.mark.parametrize("name", EXPECTED)
def test_the_change_is_found_and_its_positions_run(name, tmp_path):
    (pattern, more), versions = EXPECTED[name], versions_of(name)
    # A little at a time, and at most as many positions as a default run has.
    diffs = (compare(versions, replace(SMALL, **more), seed) for seed in range(Budget().positions // SMALL.positions))
    diff = next((diff for diff in diffs if diff.flips and re.search(pattern, said(diff))), None)
    assert diff

    file = tmp_path / "found.examples.yaml"
    file.write_text(examples_text(diff.flips, versions, file))
    outcomes = run_examples(versions.before, find_examples(tmp_path / "found.rules"))
    assert [outcome.diagnostics for outcome in outcomes] == [[]] * len(diff.flips)


def test_the_usual_limit_on_states_holds_a_kill_team_fight():
    diff = compare(versions_of("severe"), replace(SMALL, positions=0, odds=2))
    assert [shift.choices["weapon"] for shift in diff.odds if shift.action == "Fight" and shift.change > 0] == ["Knife"]


def test_a_rule_that_only_restates_makes_no_difference():
    diff = compare(versions_of("restated"), replace(SMALL, positions=20, answers=100, odds=2))
    assert [rule.name for rule in diff.rules] == ["define within engagement range"]
    assert "action Charge" in diff.dependents
    assert not diff.differs and diff.looked.prompts > 500
    assert "does not prove" in wording.findings(diff)[0]
