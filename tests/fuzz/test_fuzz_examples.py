"""Mangled examples, house rules with examples, and a campaign's forces give a result or a refusal."""

from functools import cache
from pathlib import Path
from random import Random

import yaml
from fuzzing import check_forces, play_on, run_cases, unless_refused
from generating_tables import FIXED_RULES, table_scenario
from mutating import mutated_data, mutated_text, nudged_data
from support import ROOT, opened

from rulelang.analysis.examples import find_examples, run_examples
from rulelang.files.rules import find_rules, game_sources, load_program
from rulelang.files.text import Files, Overlay
from rulelang.game import open_from

FORMS = sorted((ROOT / "examples" / "forms").glob("*.rules"))


def mutated_yaml(text, random):
    if random.random() < 0.3:
        return mutated_text(text, random)
    return yaml.safe_dump(random.choice([mutated_data, mutated_data, nudged_data])(yaml.safe_load(text), random))


def outcomes_of(game, house_rule, files):
    examples = [example for example in find_examples(game, [house_rule], files) if example.house_rule]
    return run_examples(load_program([*game_sources(game, files), files.read(house_rule)]), examples)


def mutated_form(random):
    """Whether its examples could be run."""
    house_rule = random.choice(FORMS)
    examples = house_rule.with_suffix(".examples.yaml")
    game = find_rules(Path(yaml.safe_load(examples.read_text("utf-8"))["position"]).stem)
    path, mutated = random.choice([(house_rule, mutated_text), *[(examples, mutated_yaml)] * 2])
    files = Overlay({path: mutated(path.read_text("utf-8"), random)})
    outcomes = unless_refused(outcomes_of, game, house_rule, files) or []
    assert all(fault.message and fault.line >= 1 for outcome in outcomes for fault in outcome.diagnostics)
    return bool(outcomes)


@cache
def forces_after_a_game():
    scenario = table_scenario(Random(1), coordinates=False)
    for model in scenario["sides"][0]["models"]:
        model |= {"state": {"Hurt": 2, "Scars": "Dead"}, "weapons": [{"name": "Bow", "stats": {"Shots": 1}}]}
    game = opened(scenario, FIXED_RULES, dice="auto")
    while game.prompt.kind != "over":
        game.answer("end")
    return [force.text for force in game.forces()]


def mutated_force(random):
    ours, theirs = forces_after_a_game()
    battle = "rules: game.rules\nsides: [{force: ours.yaml}, {force: theirs.yaml}]\n"
    texts = {"battle.yaml": battle, "game.rules": FIXED_RULES, "theirs.yaml": theirs}
    game = unless_refused(open_from, Files({**texts, "ours.yaml": mutated_yaml(ours, random)}), "battle.yaml", seed=1)
    if game:
        check_forces(play_on(game, random, 4, looks=0))
    return game is not None


def test_mutated_forms_and_their_examples():
    assert set(run_cases(mutated_form, 8)) == {True, False}


def test_mutated_forces_of_a_campaign():
    assert set(run_cases(mutated_force, 15)) == {True, False}
