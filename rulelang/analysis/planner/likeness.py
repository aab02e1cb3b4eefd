"""When two attacks are the same question, so that one mean serves for both."""

import threading
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator
from functools import lru_cache
from typing import NamedTuple

from rulelang.analysis.planner.trying import Trial
from rulelang.analysis.planner.worth import Worth
from rulelang.engine.insight.actions import Outline, outlines
from rulelang.engine.insight.reading import bare, fields_in, read_once, written_out
from rulelang.engine.instructions.control import Branch
from rulelang.engine.instructions.options import Bind, Pay
from rulelang.engine.instructions.rolls import RollDice
from rulelang.engine.operations.expression import walk
from rulelang.engine.operations.names import Local, StatOf
from rulelang.engine.operations.notes import Term
from rulelang.engine.program.code import Code
from rulelang.engine.program.program import Program, Routine
from rulelang.engine.program.state import State
from rulelang.engine.world.world import Locals
from rulelang.language.declarations.rulebook import Field
from rulelang.language.declarations.types import DICE, TRUTH, WORD
from rulelang.language.source import Span
from rulelang.table.things import Thing


class _Reads(NamedTuple):
    """What the effects of an action read."""

    marks: list[Field]  # the state that is a word, or yes or no
    stats: dict[int | None, set[str]]  # other than for a roll, by the slot of their owner if it is plain
    ignored: frozenset[Span]  # lines that say nothing of the odds: terms, and what comes of a good roll


@read_once
def _reads(program: Program) -> dict[Routine, _Reads]:
    found = {}
    for action in program.actions.values():
        effects = [(pc, op) for pc, op in enumerate(action.ops) if not isinstance(op, Bind | Pay)]
        read = [expr for _, op in effects for expr in op.reads()]
        stats: dict[int | None, set[str]] = defaultdict(set)
        for pc, op in effects:
            for stat in walk(() if isinstance(op, RollDice) else op.reads()):
                if isinstance(stat, StatOf):
                    owner = bare(written_out(stat.owner, action, pc))
                    stats[owner.slot if isinstance(owner, Local) else None].add(stat.label)
        marks = [field for field in fields_in(read) if field.type in (TRUTH, WORD) and not field.secret]
        terms = [expr.definition.span for expr in walk(read) if isinstance(expr, Term)]
        found[action] = _Reads(marks, stats, frozenset([*terms, *_up_to_the_dice(action)]))
    return found


def _up_to_the_dice(action: Routine) -> Iterator[Span]:
    for pc, op in enumerate(action.ops):
        if isinstance(op, Branch) and any(expr.type == DICE for expr in op.test.walk()):
            yield from (inner.span for inner in action.ops[pc + 1 : op.otherwise.pc] if inner.span != op.span)


def marks_in_attacks(code: Code) -> list[Field]:
    """The words and the yes-or-no state that can change how an attack goes."""
    attacks = [action.routine for action in outlines(code).values() if action.target]
    return list(dict.fromkeys(field for attack in attacks for field in _reads(code)[attack].marks))


@lru_cache(maxsize=16)
def _counting(program: Program, thread: int) -> Code:
    """One for each thread, as a cluster's worker plays several games at once."""
    return Code(program, False, Counter[Span]())


def by_sheets(state: State, action: Outline, names: Locals, worth: Worth, with_state: bool) -> Hashable:
    """Equal for two attacks between things of the same kinds and in the same state, wherever they stand."""

    def described(thing: Thing) -> Iterator[object]:
        sheet = state.roster[thing]
        yield from (thing, (len(state.standing(thing)) + 1) // 2) if thing.kind == "unit" else ()
        yield from (sheet.side, *sheet.stats.items(), *sheet.traits.items())
        if with_state:
            yield from worth.wounds_of(state, thing)
            marks = _reads(state.code)[action.routine].marks
            yield from (
                state.cards.get(thing),
                *(state.get(field, thing) for field in marks if field.kind == thing.kind),
            )

    return (
        action.routine,
        with_state,
        *(tuple(described(one)) if isinstance(one, Thing) else one for one in names.values()),
    )


def by_a_sample(state: State, action: Outline, names: Locals, worth: Worth) -> Hashable:
    """Equal for two attacks that roll the same dice, and in which the same lines have their say on one sample."""
    trial, code = Trial(state, worth.luck), _counting(state.code.program, threading.get_ident())
    assert code.reached is not None
    code.reached.clear()
    trial.state.code, reads = code, _reads(state.code)[action.routine]
    trial.begin(action, names, free=True).run(len(state.frames))
    of_others = {label for slot, labels in reads.stats.items() if slot not in names for label in labels}

    def described(slot: int, thing: Thing) -> Iterator[object]:
        sheet, is_the_target = state.roster[thing], action.target and slot == action.target.slot
        labels = reads.stats.get(slot, set()) | (set() if thing.kind == "model" else of_others)
        yield from (thing, (len(state.standing(thing)) + 1) // 2) if thing.kind == "unit" and is_the_target else ()
        yield from (sheet.side, *(item for item in sheet.stats.items() if item[0] in labels))
        yield from worth.wounds_of(state, thing) if is_the_target else ()
        yield from (item for item in sheet.traits.items() if item[1] is not True)

    things = (tuple(described(slot, one)) if isinstance(one, Thing) else one for slot, one in names.items())
    return action.routine, frozenset(code.reached.keys() - reads.ignored), tuple(trial.rolls), *things
