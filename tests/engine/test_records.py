"""Each operation and instruction states its own facts, and what it states is so."""

import importlib
import inspect
import pkgutil
from contextlib import suppress
from fractions import Fraction

import pytest
from support import GAMES, ROOT, hurt, play, played, yard

import rulelang
from rulelang import Game
from rulelang.compiler.phrases import lexicon
from rulelang.compiler.phrases.reading import Pattern
from rulelang.engine import machine
from rulelang.engine.instructions.instruction import Instruction
from rulelang.engine.operations.expression import Calculation, Expr, walk
from rulelang.engine.operations.phrase import Phrase
from rulelang.engine.program.offer import Offer
from rulelang.engine.program.op import Forking, Op
from rulelang.engine.program.program import ACTOR
from rulelang.engine.program.state import State
from rulelang.engine.world.aspects import Aspect
from rulelang.engine.world.world import World
from rulelang.game import state_of
from rulelang.language.declarations.types import NUMBER
from rulelang.language.source import Span

for module in pkgutil.walk_packages([str(ROOT / "rulelang" / "engine")], "rulelang.engine."):
    importlib.import_module(module.name)


def leaves(base):
    kinds = [kind for kind in base.__subclasses__() if kind.__module__.startswith("rulelang.engine")]
    return [leaf for kind in kinds for leaf in leaves(kind) or [kind]]


@pytest.mark.parametrize("kind", dict.fromkeys(leaves(Expr) + leaves(Op)), ids=lambda kind: kind.__name__)
def test_no_fact_is_left_unstated(kind):
    members = {name: inspect.getattr_static(kind, name) for name in dir(kind)}
    assert [name for name, member in members.items() if getattr(member, "__isabstractmethod__", False)] == []


def held_by(value):
    if isinstance(value, Expr):
        return {value}
    if isinstance(value, Offer):
        return held_by([value.parameters, value.clauses, value.costs])
    if isinstance(value, list | tuple | dict) and not isinstance(value, Span):
        return set().union(*map(held_by, value.values() if isinstance(value, dict) else value))
    return set()


@pytest.mark.parametrize("name", GAMES)
def test_an_instruction_lists_every_expression_that_it_holds(name):
    for routine in state_of(Game.open(name)).code.program.routines:
        for op in routine.ops:
            assert held_by([value for key, value in vars(op).items() if key != "subject"]) == set(op.reads()), op


# The aspects, any one of which lets an operation read, or an instruction change, each part of the world.
PARTS = {
    "table": Aspect.PLACES | Aspect.SHEETS,
    "facings": Aspect.TABLE,
    "trails": Aspect.TABLE,
    "roster": Aspect.MEMBERS | Aspect.SHEETS,
    "removed": Aspect.MEMBERS,
    "last_to_fall": Aspect.MEMBERS | Aspect.HISTORY,  # forgotten between actions, for a unit that still stands
    "values": Aspect.VALUES,
    "done": Aspect.HISTORY,
    "cards": Aspect.CARDS,
    "round": Aspect.ROUND,
}


def test_every_part_of_the_world_is_copied_and_tells_states_apart():
    state = state_of(played(Game.open("kill-team", seed=1), answers=80))
    assert set(World.__slots__) == {*PARTS, "setup", "defaults", "baseline", "effort"}
    assert [name for name in World.__slots__ if getattr(state.copy(), name) != getattr(state, name)] == []
    assert len(state.surroundings_identity()) == len(state.surroundings_key()) == len(PARTS) - len(["values", "round"])


class Spy(State):
    def __getattribute__(self, name):
        if name in PARTS:
            object.__getattribute__(self, "seen").add(name)
        return object.__getattribute__(self, name)


@pytest.mark.parametrize("name", GAMES)
def test_an_operation_reads_only_the_aspects_that_it_states(name):
    state, spy = state_of(played(Game.open(name, seed=1), answers=150)), object.__new__(Spy)
    state.copy_into(spy)
    program, model = state.code.program, next(thing for thing in state.table.placed if thing.kind == "model")
    tried = set()
    for expr in walk(expr for routine in program.routines for op in routine.ops for expr in op.reads()):
        if type(expr).__name__ != "Able":  # what it reads is said by the actions that it judges
            spy.seen = set()
            with suppress(ValueError):  # a direction that has not been drawn
                state.code.function(expr)(spy, {ACTOR: model})
            assert [part for part in spy.seen if not PARTS[part] & expr.reads] in ([], ["roster"]), expr
            tried.add(type(expr))
    assert len(tried) > 25


class Auditing(machine.Course):
    def step(self, routine, op, skipped):
        def run(state, frame):
            self.before, self.op, self.pc, self.frame = state.copy(), op, frame.pc, frame
            prompt = op.run(state, frame)
            assert prompt is None or prompt.kind == "over" or op.facts.forking is not Forking.STRAIGHT, op
            return prompt or machine.Pause("to be checked")

        return run

    def check(self, state):
        op, before, names = self.op, self.before, self.before.frames[-1].locals
        changed = [part for part in PARTS if getattr(state, part) != getattr(before, part)]
        assert [part for part in changed if not PARTS[part] & op.facts.alters] == [], op
        written = {field for field, column in state.values.items() if column != before.values[field]}
        if len(state.frames) == len(before.frames):
            assert self.frame.pc in op.successors(self.pc) or self.frame.pc == self.pc, op
            lost = {slot for slot in names if slot not in self.frame.locals}
            tested = {expr.binds for expr in walk([op.subject, *op.reads()])}
            written |= {slot for slot, value in self.frame.locals.items() if names.get(slot) != value} - tested | lost
        assert written <= set(op.writes()), op


@pytest.mark.parametrize("name", GAMES)
def test_an_instruction_changes_only_what_it_states_and_goes_only_where_it_states(name):
    game, course = played(Game.open(name, seed=2), seed=2), Auditing()
    state, answers = state_of(Game.open(name, seed=2, dice="manual")), list(game.history)
    state = rulelang.engine.starting.first_state(state.code, state.setup)
    while (prompt := machine.run(state, course=course)).kind != "over":
        if not isinstance(prompt, machine.Pause):
            machine.resume(state, prompt, prompt.accept(answers.pop(0).value))
        course.check(state)
    assert answers == [] and isinstance(course.op, Instruction)


class Spread(Calculation):
    def result(self, pool):
        return max(pool.faces, default=0) - min(pool.faces, default=0)


def test_a_new_phrase_needs_only_its_operation_and_its_words(monkeypatch):
    phrase = Phrase("spread of {dice}", Spread, NUMBER, "The highest face less the lowest.")
    monkeypatch.setattr(lexicon, "_PHRASES", [*lexicon._PHRASES, Pattern.of(tuple(phrase.pattern.split()), phrase)])
    rules = "action Fling:\n    choose target from enemies\n    roll 2d3 as throw\n"
    game = yard(rules + "    increase target's Hurt by spread of throw\n")
    ninths = {0: 3, 1: 4, 2: 2}
    assert rulelang.odds(game, "Fling").distribution == {value: Fraction(n, 9) for value, n in ninths.items()}
    play(game, "Fling", [1, 3])
    assert hurt(game) == 2
