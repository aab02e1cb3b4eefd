"""Each change of a house rule is tried by itself, and has a line that says what came of it."""

from dataclasses import replace

import pytest

from rulelang.analysis.diff import Budget, compare, examples_text, open_versions
from rulelang.analysis.examples import find_examples, run_examples

SMALL = Budget(positions=8, answers=0, flips=1, shrinks=0, odds=0, examples=False)
MANY = """house rule Many for Last Nerve:
    increase Pace by 1"
    rule Mighty for models:
        increase Might by 2
    rule Swift for models:
        increase Pace by 3"
    rule Unwritten for models:
        assume "Later."
    define late: round is 40
    while late:
        increase Might by 1
    action Shout:
        costs 1 AP
    during Throw:
        only after Shout
"""


def compared(game, text, tmp_path, **budget):
    (tmp_path / "mine.rules").write_text(text)
    versions = open_versions(game, [tmp_path / "mine.rules"])
    return compare(versions, replace(SMALL, **budget)), versions


def test_each_change_is_shown_or_says_why_not(tmp_path):
    diff, versions = compared("last-nerve", MANY, tmp_path, odds=5)
    assert [(one.line, one.status) for one in diff.outcomes] == [
        *((line, "shown") for line in (2, 3, 5)),
        (7, "not reached"),
        (9, "declaration"),
        (10, "not reached"),
        *((line, "shown") for line in (12, 14)),
    ]
    assert "no lines yet" in diff.outcomes[3].says and "never applied" in diff.outcomes[5].says
    settings = ["; ".join(flip.setting) for flip in diff.flips]
    assert all(sum(trait in setting for setting in settings) == 1 for trait in ("given Mighty", "given Swift"))
    assert not any("Mighty" in text and "Swift" in text for text in (*settings, *(shift.where for shift in diff.odds)))

    file = tmp_path / "found.examples.yaml"
    file.write_text(examples_text(diff.flips, versions, file))
    (tmp_path / "found.rules").touch()
    outcomes = run_examples(versions.before, find_examples(tmp_path / "found.rules"))
    assert len(outcomes) > 1 and all(outcome.passed for outcome in outcomes)


@pytest.mark.parametrize(
    "change",
    [
        'replace define splashed: target and operatives within 2" of target visible to target',
        "during Blast Attack:\n        set sheltered to no",
    ],
    ids=["splash", "blast"],
)
def test_a_change_that_only_a_bystander_feels_is_found(change, tmp_path):
    text = f'house rule Crowd:\n    {change}\n    rule Unused for terrain:\n        allow Crossing for 1"\n'
    diff, _ = compared("kill-team", text, tmp_path, positions=10, trials=1)
    assert diff.outcomes[0].status == "shown"


def test_changes_past_the_budget_say_so(tmp_path):
    diff, _ = compared("last-nerve", MANY, tmp_path, trials=1)
    assert "a higher --effort" in diff.outcomes[1].says


@pytest.mark.parametrize(
    ("change", "setting"),
    [
        ('replace define obscuring (target) from (shooter): more than 1" from target', "the piece (Heavy"),
        (
            "amend define exposed to (shooter):\n        add only if shooter's elevation is at least 2\"",
            'Point, 1" high',
        ),
    ],
    ids=["obscuring", "vantage"],
)
def test_a_change_about_terrain_is_found(change, setting, tmp_path):
    diff, _ = compared("kill-team", f"house rule Sight:\n    {change}\n", tmp_path, positions=12)
    assert diff.outcomes[0].status == "shown" and setting in "; ".join(diff.flips[0].setting)
