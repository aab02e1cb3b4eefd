"""Each house rule in examples/forms says one common rule in few lines, and does what its examples say."""

from pathlib import Path

import pytest
import yaml
from support import ROOT

from rulelang import Game, RulesError
from rulelang.analysis.examples import find_examples, run_examples
from rulelang.files.rules import find_rules, game_sources, load_program
from rulelang.files.text import Files

FOLDER = ROOT / "examples" / "forms"
HOUSE_RULES = sorted(FOLDER.glob("*.rules"))


@pytest.mark.parametrize("path", HOUSE_RULES, ids=lambda path: path.stem)
def test_its_examples_pass(path):
    position = yaml.safe_load(path.with_suffix(".examples.yaml").read_text("utf-8"))["position"]
    game, files = find_rules(Path(position).stem), Files()
    examples = [example for example in find_examples(game, [path]) if example.house_rule]
    outcomes = run_examples(load_program([*game_sources(game, files), files.read(path)]), examples)
    assert outcomes
    assert [f"{fault}" for outcome in outcomes for fault in outcome.diagnostics] == []


def test_a_force_past_a_limit_is_refused():
    """An example cannot say this, as its game would not open."""
    with pytest.raises(RulesError, match="breaks the limit Muscle: total Might of its models is"):
        Game.open("last-nerve", [FOLDER / "force-limits.rules"])
