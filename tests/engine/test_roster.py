"""Things that are made, moved between owners or changed in play are state like any other.

Some of these changes have no words in the language, so the tests add sentences of their own.
"""

from dataclasses import replace
from fractions import Fraction

import pytest
from support import hurt, model, option_ids, play, yard

from rulelang import Game, odds
from rulelang.compiler.phrases import lexicon
from rulelang.compiler.phrases.reading import Pattern
from rulelang.engine.instructions.instruction import Instruction
from rulelang.engine.instructions.sentence import Sentence
from rulelang.engine.program.op import Facts, Forking, Role
from rulelang.engine.world.aspects import Aspect
from rulelang.game import state_of


class Change(Instruction):
    facts = Facts(Role.EFFECT, Forking.STRAIGHT, Aspect.MEMBERS | Aspect.SHEETS, shows_values=False)

    def __init__(self, change, args):
        self.change, self.args = change, args

    def reads(self):
        return self.args

    def writes(self):
        return ()

    def run(self, state, frame):
        state.change_roster(self.change(state.roster, *(state.value(arg, frame.locals) for arg in self.args)))
        frame.pc += 1


def cloned(roster, original):
    return roster.adding(roster.newcomer("model", "clone"), replace(roster[original]), roster[original].unit)


CHANGES = {
    "{thing} toughens": lambda roster, thing: roster.with_traits(thing, {**roster[thing].traits, "Tough": True}),
    "{thing} grows": lambda roster, thing: roster.with_stats(thing, {"Might": roster[thing].stats["Might"] + 1}),
    "{thing} splits": cloned,
}
RULES = """\
state of models:
    Plan: a number, secret, starts 7
action Charm:
    choose target from enemies
    target's unit joins its side
action Enlist:
    choose target from enemies
    target joins its unit
action Steal:
    choose target from enemies
    let loot be first of target's weapons
    loot joins it
action Harden:
    it toughens
    it grows
action Split:
    it splits
action Count:
    set Hurt to 100 * number of its side's models + 10 * number of enemies + number of Tough models
action Gamble:
    choose target from enemies
    roll 1d3 as luck
    if luck is 1: it splits
    if luck is 2: target toughens
    roll 1d2 as more
    increase target's Hurt by more * (number of models + 10 * number of Tough models)
"""


@pytest.fixture
def game(monkeypatch):
    sentences = [
        Sentence(pattern, lambda said, change=change: said.emit(Change(change, said.args)), "")
        for pattern, change in CHANGES.items()
    ]
    patterns = [Pattern.of(tuple(sentence.pattern.split()), sentence) for sentence in sentences]
    monkeypatch.setattr(lexicon, "_SENTENCES", [*lexicon._SENTENCES, *patterns])
    return yard(RULES, blue={"weapons": [{"name": "Club"}]})


def members(game):
    return {side["id"]: [(m["id"], m["unit"]) for m in side["models"]] for side in game.view()["sides"]}


@pytest.mark.parametrize(
    ("action", "count"), [("Charm", 200), ("Enlist", 200), ("Harden", 111), ("Split", 210), ("Steal", 110)]
)
def test_groups_copies_undo_and_saves_follow_a_change(game, action, count):
    before, twin = game.view(), game.copy()
    play(game, action)
    changed = game.view()
    assert changed["sides"] != before["sides"]
    assert twin.view() == before
    assert Game.load(game.as_save()).view() == changed
    play(game, "Count")
    assert hurt(game, "ann") == count
    game.undo()
    game.undo()
    assert game.view() == before


def test_what_is_given_to_another_takes_its_parts_along(game):
    play(game, "Charm")
    assert members(game) == {"Red": [("ann", "ann"), ("bob", "bob")], "Blue": []}
    roster = state_of(game).roster
    assert [roster.parts(side, "weapon") for side in state_of(game).sides] == [roster.every("weapon"), []]


def test_a_unit_that_has_lost_its_models_is_gone(game):
    play(game, "Enlist")
    state = state_of(game)
    assert members(game)["Red"] == [("ann", "ann"), ("bob", "ann")]
    assert [unit.id for unit in state.things("unit", state.game)] == ["ann"]


def test_a_weapon_and_a_stat_change_in_play(game):
    play(game, "Steal", "Harden", "Strike")
    assert [weapon["id"] for weapon in model(game, "ann")["weapons"]] == ["Club"]
    assert (model(game, "bob")["weapons"], game.prompt.dice) == ([], 3)


def test_a_models_secrets_and_choices_go_with_it(game):
    def knows_bobs_plan(side):
        return any(
            "Plan" in m["state"] for army in game.view(side)["sides"] for m in army["models"] if m["id"] == "bob"
        )

    assert (knows_bobs_plan("Red"), knows_bobs_plan("Blue")) == (False, True)
    play(game, "Charm")
    assert (knows_bobs_plan("Red"), knows_bobs_plan("Blue")) == (True, False)
    assert "Strike" not in option_ids(game)


def test_the_odds_tell_apart_states_that_differ_only_in_their_things(game):
    sixth = Fraction(1, 6)
    assert odds(game, "Gamble").distribution == dict.fromkeys([2, 3, 4, 6, 12, 24], sixth)


def test_equal_changes_make_equal_states(game):
    one, other = game.copy(), game.copy()
    play(one, "Split", "Harden")
    play(other, "Split", "Harden")
    assert state_of(one).roster.key() == state_of(other).roster.key() != state_of(game).roster.key()
