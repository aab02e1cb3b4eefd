"""Invented rules about the table, on tables that are cluttered or mangled, give a result or a refusal."""

import json
import re
from functools import cache
from random import Random

import generating
import table_forms
from fuzzing import check_refusal, check_replay, checked_and_played, looked_at, play_on, run_cases, unless_refused
from generating_tables import FIXED_RULES, IDLE, TABLE_GAME, table_parts, table_scenario
from mutating import any_json, mutated_data, nudged_data
from support import opened

from rulelang import IllegalAnswer, RulesError
from rulelang.engine.vocabulary import PATTERNS


def emptied(part):
    return [part[0], f"    {IDLE}"] if part[0].startswith("rule") else []


def without_refused_parts(scenario, parts):
    """A part with a mistake is emptied, so that one bad line does not waste the others."""
    for _ in range(2):
        owners = [None] * TABLE_GAME.count("\n") + [part for part in parts for _ in part]
        rules = TABLE_GAME + "".join(f"{line}\n" for part in parts for line in part)
        try:
            return opened(scenario, rules, dice="auto")
        except RulesError as error:
            check_refusal(error)
            blamed = [owners[fault.line - 1] for fault in error.diagnostics if fault.file == "0.rules"]
            parts = [emptied(part) if part in blamed else part for part in parts]
    return None


def generated_table(random):
    scenario = table_scenario(random, coordinates=random.random() < 0.8)
    return checked_and_played(without_refused_parts(scenario, table_parts(random)), random, 20, looks=0.1)


def mutated_table(random):
    scenario = table_scenario(random)
    for key in random.sample(["terrain", "terrain", "sides", "markers", "table"], random.choice([1, 1, 2])):
        scenario[key] = random.choice([nudged_data, nudged_data, mutated_data])(scenario[key], random)
    game = unless_refused(opened, scenario, FIXED_RULES, dice="auto")
    return checked_and_played(game, random, 8, looks=0.1)


@cache
def table_prompts():
    """A game at each sort of prompt that takes points or angles."""
    game, found = opened({**table_scenario(Random(1)), "start": {"active": "ann"}}, FIXED_RULES, dice="auto"), []
    for answers in (["Walk"], ["Wheel"], ["Lob"], ["Build"], ["end", "end", "March"], ["end", "end", "Regroup"]):
        found.append(game.copy())
        for answer in answers:
            found[-1].answer(answer)
    return found


def any_place_as_an_answer_or_an_edit(random):
    game, taken = random.choice(table_prompts()), 0
    for _ in range(10):
        trial, option = game.copy(), game.prompt.at_random(random)
        x, y = random.uniform(0, 14), random.uniform(0, 12)
        spots = [[x, y], [[5, 6], [x, y, 2.25]], {"at": [x, y], "turned": 30}, {"ann": [5, 6], "amy": [x, y]}, [45]]
        value = random.choice([nudged_data, nudged_data, mutated_data])(random.choice(spots), random)
        value = random.choice([value, value, value, json.dumps(value).strip("[]"), any_json(random, [option, "north"])])
        thing = random.choice(["ann", "amy", "ben", "a", "trap", "roof"])
        act, *args = random.choice(
            [(trial.answer, value)] * 3
            + [(trial.put, thing, value), (trial.turn, thing, value)]
            + [(trial.set, thing, "Post", value)]
        )
        try:
            act(*args)
        except IllegalAnswer as refusal:
            assert str(refusal) and trial.history == game.history
        else:
            taken += 1
            looked_at(trial)
            if taken == 1:
                check_replay(play_on(trial, random, 2, looks=0))
    return taken


def texts_in(value):
    if isinstance(value, str):
        return [value]
    members = [*value, *value.values()] if isinstance(value, dict) else value if isinstance(value, list) else ()
    return [text for member in members for text in texts_in(member)]


def test_each_built_in_phrase_and_sentence_is_in_some_form():
    lists = [value for home in (generating, table_forms) for name, value in vars(home).items() if name.isupper()]
    forms = "\n".join(texts_in(lists)).replace("put a new", "put new")
    forms = forms.replace("<toward>", "toward") + forms.replace("<toward>", "towards")
    missing = [pattern for pattern in PATTERNS if not re.search(re.sub(r"\{\w+\}", ".+", pattern).strip(".+"), forms)]
    assert missing == [], "add a form for each of these to table_forms.py"


def test_generated_tables():
    assert True in run_cases(generated_table, 6)


def test_mutated_tables():
    assert set(run_cases(mutated_table, 8)) == {True, False}


def test_any_place_as_an_answer_or_an_edit():
    assert any(run_cases(any_place_as_an_answer_or_an_edit, 6))
