"""A small game of our own, so that these tests don't change when a shipped game does."""

import textwrap

import pytest

from rulelang.files.documents import read_document
from rulelang.files.rules import load_program
from rulelang.files.scenario import read_setup
from rulelang.files.text import Files
from rulelang.language.diagnostics import RulesError
from rulelang.language.source import Source

RULES = """\
game Test:
    each round:
        for each model:
            take actions

stats of models:
    Speed: a distance
    Armour: a target roll, optional
    Nerve: a number or Fearless, optional
    Clan: a word, optional

stats of weapons:
    Power: a number

state of models:
    Stunned: yes or no
    Stance: Upright or Prone
    Rolled: dice
    Rival: a model
    Drawn: a weapon

state of weapons:
    Shots: a number

state of sides and units:
    Score: a number

state of the game:
    First: a side

trait Brave for models and units and sides
trait Wood for terrain

rule Hedge for terrain:
    counts as Wood, Passable

rule Flag for markers:
    measures 2" by 3"

rule Pierce x for weapons:
    increase Power by x

rule Deadly x+ for weapons:
    assume "Nothing."

rule Reach x" for weapons:
    assume "Nothing."

card Night for the game:
    assume "Nothing."

card Ambush for sides:
    assume "Nothing."

card Shield for models:
    assume "Nothing."

action Step Aside:
    move up to Speed

action Strike:
    choose weapon from weapons
    choose victim from enemies
    victim becomes Stunned
"""
BOOK = load_program([Source("test.rules", RULES)]).book
TABLE = "table: {width: 20, depth: 20}\n"


def document(text):
    return read_document(Source("s.yaml", textwrap.dedent(text)))


def load(text, **stored):
    files = Files({f"{name}.yaml": textwrap.dedent(content) for name, content in stored.items()})
    return read_setup(document(text), BOOK, files)


def scenario(model="", more="", side="", stats="Speed: 6"):
    """The model `a` is on line 4, `b` on line 7, and `more` starts on line 8."""
    return (
        "sides:\n"
        "  - name: Red\n"
        "    models:\n"
        f"      - {{id: a, stats: {{{stats}}}, {model}}}\n"
        f"    {side}\n"
        "  - name: Blue\n"
        f"    models: [{{id: b, stats: {{Speed: 4}}{', at: [18, 18]' if TABLE in more else ''}}}]\n"
        f"{more}\n"
    )


def thing(setup, kind, id):
    return next(found for found in setup.roster.every(kind) if found.id == id)


def sheet(setup, kind, id):
    return setup.roster[thing(setup, kind, id)]


def state(setup, owner, name):
    return setup.state[BOOK.fields[owner.kind, name], owner]


def mistakes(read, *arguments, **named):
    with pytest.raises(RulesError) as caught:
        read(*arguments, **named)
    assert all(found.hint for found in caught.value.diagnostics)
    return caught.value.diagnostics


def assert_one(found, line, *words):
    assert [mistake.line for mistake in found] == [line], found
    for word in words:
        assert word in f"{found[0].message} / {found[0].hint}"
