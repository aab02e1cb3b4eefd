"""Where a game is scored: which stretches of its sequence, and at which things on the table.

The sequence is cut at each activation, and at both ends of each jump that passes over one. What lies between two
cuts is a *stretch*, which can be run by itself on any position, with nobody taking an action.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from rulelang.engine.insight.reading import every, fields_in, guards, read_once, written_out
from rulelang.engine.insight.victory import tallies
from rulelang.engine.instructions.acting import BeginsActions, TakeActions
from rulelang.engine.instructions.changes import Assign, ResetState
from rulelang.engine.instructions.choices import Pick
from rulelang.engine.instructions.control import End, NextRound, Victory
from rulelang.engine.operations.expression import Expr, walk
from rulelang.engine.operations.names import Called, HasTrait
from rulelang.engine.program.code import Code
from rulelang.engine.program.op import Op
from rulelang.engine.program.program import Program, Routine
from rulelang.engine.program.state import State
from rulelang.engine.world.aspects import Aspect
from rulelang.language.declarations.rulebook import Field
from rulelang.table.things import Thing

_OF_THE_TABLE = ("marker", "terrain")


class Scoring(NamedTuple):
    fields: list[Field]  # the state that the victory compares
    stretches: list[range]  # of the sequence: each can change that state or give the victory
    kinds: frozenset[str]  # whether the lines that score speak of markers, of terrain, or of both
    traits: frozenset[str]  # that those lines test markers and terrain for
    traits_of_models: frozenset[str]
    bearing: list[Field]  # the other state that they read, but for what starts afresh now and then
    actions: frozenset[str]  # those that change the victory's state, or state by which it scores
    by_name: bool  # whether those lines pick anything by what it is called


@read_once
def scoring(program: Program) -> Scoring:
    amounts = [tally.amount for tally in tallies(Code(program))]
    fields = fields_in(amounts)
    stretches = _scoring_stretches(program.sequence, fields, [])
    read = [*amounts, *_read_in_scoring(program, stretches, fields)]
    claims = [field for field in fields_in(read) if field.kind in _OF_THE_TABLE]  # such as who last held a marker
    stretches = _scoring_stretches(program.sequence, fields, claims)
    read += _read_in_scoring(program, stretches, fields + fields_in(read))
    things = [expr for expr in walk(read) if not expr.type.kinds.isdisjoint(_OF_THE_TABLE)]
    traits = {
        expr.label for expr in walk(read) if isinstance(expr, HasTrait) and expr.owner.type.kinds <= {*_OF_THE_TABLE}
    }
    kinds = frozenset(kind for expr in things for kind in expr.type.kinds)
    of_models = frozenset(expr.label for expr in walk(read) if isinstance(expr, HasTrait)) - traits
    bearing = [field for field in fields_in(read) if field not in fields and not field.resets]
    deeds = _scoring_lines(program, fields + [field for field in bearing if field.kind in _OF_THE_TABLE])
    actions = frozenset(action.name for action, _ in deeds)
    by_name = any(isinstance(expr, Called) for expr in walk(read))
    return Scoring(fields, stretches, kinds, frozenset(traits), of_models, bearing, actions, by_name)


def scoring_places(state: State) -> list[Thing]:
    """The markers and terrain on the table that the lines which score could be speaking of."""
    found = scoring(state.code)
    named = {value for column in state.values.values() for value in column.values() if isinstance(value, Thing)}

    def counts(thing: Thing) -> bool:
        if thing.kind not in _OF_THE_TABLE or thing.kind not in found.kinds:
            return False
        is_picked = thing in named or not found.traits.isdisjoint(state.roster[thing].traits)
        return (
            is_picked
            or not found.traits
            or found.by_name
            or (thing.kind == "marker" and not state.roster[thing].traits)
        )

    return list(filter(counts, state.table.placed))


def _read_in_scoring(program: Program, stretches: Sequence[range], fields: Sequence[Field]) -> Iterator[Expr]:
    """All of the stretches, and of each action what leads to a change in one of the fields."""
    for stretch in stretches:
        yield from (expr for pc in stretch for expr in program.sequence.ops[pc].reads())
    victories = [(routine, pc) for routine, pc, _ in every(program, Victory)]
    for routine, pc in (*_scoring_lines(program, fields), *victories):
        yield from routine.offer.conditions() if routine.offer else ()
        lines = [routine.ops[pc], *(branch for _, branch, _ in guards(routine, pc))]
        yield from (written_out(expr, routine, pc) for op in lines for expr in op.reads())
        yield from (op.source for op in routine.ops[:pc] if isinstance(op, Pick) and routine.offer)


def _scoring_lines(program: Program, fields: Sequence[Field]) -> Iterator[tuple[Routine, int]]:
    """In actions other than attacks."""
    for routine, pc, _ in every(program, Assign):
        if routine.offer and _scores(routine, pc, fields) and not _is_an_attack(routine):
            yield routine, pc


def _is_an_attack(action: Routine) -> bool:
    parameters = action.offer.parameters if action.offer else ()
    return any(parameter.choices.type.kinds <= {"model", "unit"} for parameter in parameters)


def _scores(routine: Routine, pc: int, fields: Sequence[Field]) -> bool:
    op = routine.ops[pc]
    if isinstance(op, Victory):
        return any(branch.test.reads & ~Aspect.ROUND for _, branch, _ in guards(routine, pc))
    return not isinstance(op, ResetState) and any(name in fields for name in op.writes())


def _scoring_stretches(sequence: Routine, fields: Sequence[Field], claims: Sequence[Field]) -> list[range]:
    """A change in one of the claims counts too, if it hangs on where things stand."""
    ops = sequence.ops
    activations = [pc for pc, op in enumerate(ops) if isinstance(op, TakeActions | NextRound)]
    cuts, inner = {0, len(ops), *activations, *(pc + 1 for pc in activations)}, []
    for jump in _jumps(ops):
        if any(pc in jump for pc in activations):
            cuts |= {jump.start, jump.stop}
        else:
            inner.append(jump)
    found = []
    for start, stop in pairwise(sorted(cuts)):
        scores, measures = [], False
        for pc in range(start, stop):
            measures |= any(expr.reads & Aspect.TABLE for expr in ops[pc].reads())
            if _scores(sequence, pc, [*fields, *claims] if measures else fields):
                scores.append(pc)
        if scores:
            found.append(range(start, max([scores[-1] + 1, *(jump.stop for jump in inner if scores[-1] in jump)])))
    return found


def _jumps(ops: Sequence[Op]) -> Iterator[range]:
    """The instructions that each jump passes over or goes back through."""
    for pc, op in enumerate(ops):
        if not isinstance(op, End | BeginsActions):
            yield from (range(pc + 1, to.pc) if to.pc > pc else range(to.pc, pc + 1) for to in op.exits())
