"""Mangled scenarios, saves, answers and edits give a result or a refusal, and a refusal changes nothing."""

import json
from functools import cache
from random import Random

import yaml
from fuzzing import check_replay, looked_at, play_on, run_cases, saved, unless_refused
from mutating import any_json, mutated_data, mutated_text
from squads import BARROW
from support import GAMES, POSITIONS, ROOT

from rulelang import Game, IllegalAnswer
from rulelang.files import saves
from rulelang.files.text import Files
from rulelang.game import open_from, origin_of, restored
from rulelang.language.source import Source

SCENARIOS = [
    *GAMES,
    BARROW,
    *sorted(POSITIONS.glob("*.yaml")),
    *sorted(ROOT.glob("examples/house-rules/positions/*.yaml")),
]


@cache
def begun(scenario, dice="auto"):
    return Game.open(scenario, seed=1, dice=dice)


@cache
def moments(scenario):
    """The game at each of its first prompts."""
    game, random, found = begun(scenario, "manual").copy(), Random(1), []
    while len(found) < 50 and game.prompt.kind != "over":
        found.append(game.copy())
        game.answer(game.prompt.at_random(random))
    return found


def mutated_scenario(random):
    origin = origin_of(begun(random.choice(SCENARIOS)))
    file = random.choice([file for file in origin.files if file not in origin.rules])
    text = origin.files[file]
    if random.random() < 0.5:
        text = mutated_text(text, random)
    else:
        text = yaml.safe_dump(mutated_data(yaml.safe_load(text), random))
    game = unless_refused(open_from, Files({**origin.files, file: text}), origin.scenario, seed=1)
    if game:
        unless_refused(play_on, game, random, 10)
    return game is not None


def mutated_save(random):
    document, how = saved(random.choice(moments(random.choice(SCENARIOS))[:25])), random.random()
    if how < 0.2:
        text = mutated_text(json.dumps(document, indent=1), random)
        parts = unless_refused(saves.parse_save, Source("save.json", text))
        game = parts and unless_refused(restored, *parts, "save.json")
    else:
        changed = {**document, "history": mutated_data(document["history"], random)}
        game = unless_refused(Game.load, mutated_data(document, random) if how < 0.4 else changed)
    if game:
        play_on(game, random, 3)
    return game is not None


def any_answer_or_edit(random):
    game = random.choice(moments(random.choice(SCENARIOS))).copy()
    view = game.view()
    things = [*view["sides"], *view["markers"], *(model for side in view["sides"] for model in side["models"])]
    known = [*(option.id for option in game.prompt.options), *(thing["id"] for thing in things), 3, 5, 8.5]
    before, taken = (looked_at(game), game.history), 0
    for _ in range(20):
        trial, thing, value = game.copy(), random.choice(things), any_json(random, known)
        id = thing["id"] if random.random() < 0.9 else any_json(random)
        name = random.choice([*thing["state"], any_json(random)])
        together = {game.prompt.name: random.choice(known), random.choice(["target", "weapon"]): value}
        act, *args = random.choice(
            [(trial.answer, value), (trial.answer, together), (trial.set, id, name, value), (trial.put, id, value)]
        )
        try:
            act(*args)
        except IllegalAnswer as refusal:
            assert str(refusal) and trial.history == game.history and trial.prompt.text == game.prompt.text
        else:
            taken += 1
            if unless_refused(play_on, trial, random, 3) and taken == 1:
                check_replay(trial)
    assert (looked_at(game), game.history) == before
    return taken


def test_mutated_scenarios():
    assert set(run_cases(mutated_scenario, 60)) == {True, False}


def test_mutated_saves():
    assert set(run_cases(mutated_save, 40)) == {True, False}


def test_any_value_as_an_answer_or_an_edit():
    assert any(run_cases(any_answer_or_edit, 25))
