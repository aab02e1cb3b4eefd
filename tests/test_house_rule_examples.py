"""Every house rule in examples/house-rules does what its examples say, and leaves a game that can be finished."""

import os
from functools import cache
from pathlib import Path

import pytest
import yaml
from support import played

import rulelang
from rulelang.analysis.examples import find_examples, run_examples
from rulelang.files.rules import find_rules, game_sources, load_program
from rulelang.files.text import Files

FOLDER = Path(__file__).parent.parent / "examples" / "house-rules"
HOUSE_RULES = sorted(FOLDER.glob("*.rules"))
CHANGES_NOTHING = FOLDER / "restated.rules"


# The scope keeps one house rule's tests together, so that they share its compiled program.
@pytest.fixture(scope="module", params=HOUSE_RULES, ids=lambda path: path.stem)
def house_rule(request):
    return request.param


def game_of(house_rule):
    """Its examples start from positions/GAME.yaml."""
    return Path(yaml.safe_load(house_rule.with_suffix(".examples.yaml").read_text("utf-8"))["position"]).stem


@cache
def examples_of(house_rule):
    return [example for example in find_examples(find_rules(game_of(house_rule)), [house_rule]) if example.house_rule]


def outcomes(house_rule, applied):
    game, files = find_rules(game_of(house_rule)), Files()
    sources = game_sources(game, files) + ([files.read(house_rule)] if applied else [])
    assert examples_of(house_rule)
    return run_examples(load_program(sources), examples_of(house_rule))


def test_its_examples_pass_with_it(house_rule):
    assert [fault.message for outcome in outcomes(house_rule, applied=True) for fault in outcome.diagnostics] == []


def test_an_example_fails_without_it_unless_it_only_restates(house_rule):
    all_pass = all(outcome.passed for outcome in outcomes(house_rule, applied=False))
    assert all_pass == (house_rule == CHANGES_NOTHING)


def test_random_games_end_with_it(house_rule):
    for seed in range(int(os.environ.get("RULELANG_HOUSE_GAMES", 1))):
        assert played(rulelang.Game.open(game_of(house_rule), [house_rule], seed=seed), seed).prompt.kind == "over"
