"""A designer's own name wins over every word that the language has, so a new word changes no old rules.

The words come from the grammar and the vocabulary, so one that is added later is tried with no new test.
"""

import re

import pytest
from support import ROOT, compiled, hurt, opened, play, value_of, yard

from rulelang import RulesError
from rulelang.analysis.checker import find_holes
from rulelang.engine import vocabulary
from rulelang.language import limits
from rulelang.language.declarations import rulebook
from rulelang.language.syntax.tree import ARTICLES


def words_of_the_language():
    grammar = re.sub(r"(?m)^//.*", "", (ROOT / "grammar" / "rules.lark").read_text("utf-8"))
    words = set(re.findall(r'"([a-z]+)"', grammar))
    for token in re.findall(r"(?m)^\w+\.\d: /(.*)/$", grammar):
        words.update(re.findall(r"(?<![\\a-z-])[a-z]{2,}", token))
    for pattern in vocabulary.PATTERNS:
        words.update(word for word in pattern.split() if word.isalpha())
    in_pieces = {"more", "less", "new", "up"}  # of costs, placing and picks of dice
    return sorted(words | in_pieces | {*vocabulary.NOUNS, *vocabulary.SUPPLIED_NAMES, *ARTICLES})


WORDS = words_of_the_language()
BUILT_IN_NAMES = [rulebook.MOVING, *rulebook.PASSAGES.values(), *rulebook.BUILT_IN_TRAITS]

GAME = """\
game Trial:
    for each side:
        for each of friends:
            take actions
stats of models:
    Might: a number
state of models:
    Hurt, Tally: a number
"""
# W stands for the word. Each has it first, last and in the middle of a run, and next to keywords.
USES = {
    "a test": """\
define W: Might is above 2
action Probe:
    only if W
    increase Tally by number of W enemies
    increase Tally by 10 * number of enemies that are W
    if W: increase Tally by 100
    if W and Might is 3: increase Tally by 1000
    for each W enemy: increase Hurt by 1
""",
    "an amount": """\
define W: Might + 4
rule Boost:
    increase W by 1
action Probe:
    increase Tally by W
    increase Tally by 10 * W + 1
    if W is above 2: increase Tally by 1000
    repeat W times: increase Hurt by 1
""",
    "a group": """\
define W: enemies with a Might above 2
action Probe:
    choose prey from W
    increase Tally by number of W
    if any W: increase Tally by 100
    for each foe among W: increase foe's Hurt by 1
""",
    "a group, in the singular": """\
define Ws: enemies with a Might above 2
action Probe:
    increase Tally by number of Ws
    if number of W is 1: increase Tally by 100
    for each W: increase Hurt by 1
""",
    "a given number": """\
action Probe:
    let W be 4
    increase Tally by W
    if W is 4: increase Tally by 10 * W
    increase W by 1
    increase Hurt by W + 1
""",
    "a given group": """\
action Probe:
    let W be enemies with a Might above 2
    increase Tally by number of W
    for each foe among W: increase foe's Hurt by 1
""",
    "a chosen thing": """\
step Harm means (victim) suffers (damage) wounds:
    increase Hurt by damage
action Probe:
    choose W from enemies with a Might above 2
    increase W's Hurt by 1
    W suffers 2 wounds
    if W is within 30": increase Tally by 1
""",
    "a member": """\
action Probe:
    for each W among 1 to 3: increase Tally by W
""",
    "a roll": """\
action Probe:
    roll 3d1 as W
    increase Tally by number of W showing 1
    discard 1 of W
    increase Hurt by W
""",
    "a stat": """\
state of models:
    "W": a number, starts 3
action Probe:
    costs 1 W
    increase W by 5
    set Tally to W
""",
    "a verb": """\
step Harm means (victim) W (damage) wounds:
    increase Hurt by damage
action Probe:
    choose prey from enemies with a Might above 2
    prey W 2 wounds
""",
    "a sentence": """\
step Harm means W (victim):
    increase victim's Hurt by 1
action Probe:
    choose prey from enemies with a Might above 2
    W prey
""",
    "a sentence of one word": """\
step Harm means W:
    increase Hurt by 1
action Probe:
    W
""",
}


def army(name, *models):
    return {"name": name, "models": [{"id": id, "at": at, "stats": {"Might": might}} for id, at, might in models]}


TABLE = {
    "table": {"width": 20, "depth": 20},
    "sides": [army("Red", ("ann", [2, 2], 3)), army("Blue", ("bob", [9, 2], 4), ("cat", [9, 9], 1))],
    "start": {"active": "ann"},
}


def outcome(use, word):
    rules = GAME + USES[use]
    stem = word.removesuffix("s")
    # Where the word is one that the trial itself needs, the trial says the same in other words.
    if word in ("enemy", "enemies"):
        rules = re.sub(r"\benem(y|ies)\b", "(other models)", rules)
    if stem == "friend":
        rules = rules.replace("of friends", "of its models")
    if stem == "side":
        rules = rules.replace(
            "    for each side:\n        for each of friends:", "    step All:\n        for each model:"
        )
    game = opened(TABLE, re.sub(r"\bW(?=s?\b)", word, rules), dice="auto")
    game.answer("Probe")
    models = [model for side in game.view()["sides"] for model in side["models"]]
    return [(model["state"]["Hurt"], model["state"]["Tally"]) for model in models]


@pytest.mark.parametrize("use", USES)
def test_each_word_of_the_language_can_be_a_name(use):
    expected, wrong = outcome(use, "zorp"), {}
    assert any(map(any, expected))
    for word in WORDS:
        try:
            if (found := outcome(use, word)) != expected:
                wrong[word] = found
        except RulesError as error:
            wrong[word] = f"{error.diagnostics[0].message}: {error.diagnostics[0].source_line.strip()}"
    assert wrong == {}


@pytest.mark.parametrize("name", [word.capitalize() for word in WORDS] + BUILT_IN_NAMES)
def test_each_word_in_capitals_can_be_a_stat_of_any_kind(name):
    rules = f"state of models and terrain:\n    {name}: a number, starts 3\n"
    assert value_of(f"{name} + 1", rules) == 4


def test_a_term_can_hold_a_word_that_joins_tests():
    assert value_of("number of safe and sound models", "define safe and sound: Hurt is 0\n") == 2


def test_a_name_leaves_the_built_in_word_where_only_that_makes_sense():
    rules = "define any: Hurt is 0\naction Count:\n    only if any enemy\n    set Hurt to number of any models\n"
    assert "ann's Hurt: 2" in play(yard(rules), "Count")


def test_a_step_can_wrap_the_built_in_sentence_that_it_hides():
    rules = "step Loss means remove (victim):\n    increase Score by 1\n    remove victim\n"
    game = yard(rules + "action Slay:\n    remove first enemy\n")
    assert play(game, "Slay")[1:3] == ["Red's Score: 1", "bob is removed"]


def test_a_name_of_the_groups_own_kind_leaves_the_group():
    game = yard("action Count:\n    choose enemy from enemies\n    let model be it\n    set Hurt to number of model\n")
    assert "ann's Hurt: 2" in play(game, "Count")


def test_a_house_rules_name_wins_only_in_its_own_lines():
    rules = "define rivals: other models\n"
    club = "house rule Club:\n    define other: Might is above 9\n    define strong: other models\n"
    game = yard(
        rules + "action Count:\n    set Hurt to number of rivals\n",
        club + "    after Count: set Score to 5 + number of strong\n",
    )
    assert play(game, "Count")[1:3] == ["ann's Hurt: 1", "Red's Score: 5 [house rule Club]"]


def test_a_step_called_moving_is_not_hooked_by_every_move():
    game = yard(
        "step Moving: nothing\nrule Toll:\n    before Moving: increase Hurt by 1\naction Shuffle:\n    do Moving\n"
    )
    assert not [line for line in play(game.copy(), "Walk", "north") if "Hurt" in line]
    assert "ann's Hurt: 1 [Toll]" in play(game, "Shuffle")


@pytest.mark.parametrize(("declared", "seen"), [("", 1), ("trait Transparent for terrain\n", 0)])
def test_a_declared_trait_is_not_the_built_in_one(declared, seen):
    wall = {"id": "wall", "height": 5, "traits": ["Transparent"], "outline": [[6, 0], [7, 0], [7, 20], [6, 20]]}
    assert value_of("number of visible enemies", declared, terrain=[wall]) == seen


def test_a_mistake_beside_such_a_name_is_reported_on_its_own_line():
    with pytest.raises(RulesError) as caught:
        compiled(GAME + "define and: Might is above 2\naction Probe:\n    increase Tally by number of and Foes\n")
    assert {fault.line for fault in caught.value.diagnostics} == {11}
    assert 'nothing is called "Foes"' in str(caught.value)


def test_check_warns_only_where_both_readings_load():
    def warned(line):
        program = compiled(f"{GAME}define other: Might is 2\ndefine and: Might is 3\naction Probe:\n    {line}\n")
        return [hole.diagnostic.line for hole in find_holes(program) if hole.kind == "own-name"]

    assert warned("set Tally to number of other models") == [12]
    assert warned("set Tally to number of and models") == []


@pytest.mark.parametrize("own", ["define visible: Tough", "step Look:\n    let visible be 2"])
def test_a_name_that_spoils_a_built_in_phrase_gives_way_on_that_line(own):
    assert value_of("number of enemies visible to it", own + "\n") == 1


def test_a_terms_parameter_wins_over_a_noun():
    assert value_of("doubled 3", "define doubled (cards): cards * 2\n") == 6


@pytest.mark.parametrize(
    "line",
    [
        "for each model that is engaged among enemies: nothing",
        "for each not engaged among models: nothing",
        "for each enemy or friend among models: nothing",
        "for each foe among enemies among friends: nothing",
        "choose target and victim from enemies",
    ],
)
def test_a_phrase_is_not_taken_for_a_long_name(line):
    with pytest.raises(RulesError):
        yard(f"action Probe:\n    {line}\n")


def test_a_given_name_hides_a_built_in_phrase_only_where_it_is_given():
    rules = "action Probe:\n    let round be 7\n    set Hurt to round\naction Count:\n    increase Hurt by round\n"
    game = yard(rules)
    play(game, "Probe", "Count")
    assert hurt(game, "ann") == 8


def test_rules_that_are_too_costly_to_tell_from_keywords_are_refused_by_name(monkeypatch):
    monkeypatch.setattr(limits, "SECOND_PARSES", 2)
    with pytest.raises(RulesError, match="telling names from keywords"):
        yard(
            "define role: 1\naction Probe:\n"
            + "    set Hurt to role\n    role 4\n" * 3
            + "step Cast means role (x): nothing\n"
        )
