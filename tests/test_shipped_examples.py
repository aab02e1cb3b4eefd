"""Every shipped game and house rule passes its examples, and each game's examples reach all of its rules."""

from collections import Counter
from functools import cache

import pytest

from rulelang.analysis.coverage import unreached
from rulelang.analysis.examples import find_examples, run_examples
from rulelang.data import SHIPPED
from rulelang.files.rules import HOUSE_RULES, game_sources, load_program, shipped_games
from rulelang.files.text import Files

HOUSE_RULE_FILES = sorted(SHIPPED.glob(f"*/{HOUSE_RULES}/*.rules"))


def failures(outcomes):
    return "\n\n".join(str(diagnostic) for outcome in outcomes for diagnostic in outcome.diagnostics)


@cache
def played(game):
    program, reached = load_program(game_sources(SHIPPED / game, Files())), Counter()
    return run_examples(program, find_examples(SHIPPED / game), reached), unreached(program, reached)


@pytest.mark.parametrize("game", shipped_games())
def test_a_game_passes_its_examples(game):
    outcomes, _ = played(game)
    assert outcomes
    assert not failures(outcomes), failures(outcomes)


@pytest.mark.parametrize("game", shipped_games())
def test_a_games_examples_reach_every_line(game):
    _, missed = played(game)
    assert not missed, "\n".join(f"{span!r} {span.text}" for span in missed)


@pytest.mark.parametrize("path", HOUSE_RULE_FILES, ids=lambda path: f"{path.parents[1].name}/{path.stem}")
def test_a_house_rule_passes_its_examples(path):
    game, files = path.parents[1], Files()
    program = load_program([*game_sources(game, files), files.read(path)])
    outcomes = run_examples(program, [example for example in find_examples(game, [path]) if example.house_rule])
    assert outcomes
    assert not failures(outcomes), failures(outcomes)
