"""What the rest of a routine may do that bears on telling like models apart."""

from enum import Flag, auto
from functools import lru_cache

from rulelang.analysis.liveness import live_slots
from rulelang.engine.instructions.acting import Able, BeginsActions, Reacting
from rulelang.engine.instructions.changes import Assign, Let, ResetState
from rulelang.engine.instructions.choices import Pick, TakeFirst
from rulelang.engine.instructions.placing import Remove
from rulelang.engine.operations.expression import Expr, walk
from rulelang.engine.operations.groups import First, StartingWith
from rulelang.engine.operations.members import Gone, Population
from rulelang.engine.operations.names import Called, Profile, StateOf
from rulelang.engine.program.op import Op
from rulelang.engine.program.program import Program, Routine
from rulelang.engine.world.aspects import Aspect


class Ahead(Flag):
    NOTHING = 0
    PICKS = auto()  # it picks among models, or goes through them
    PLACES = auto()  # it asks where some things stand
    ANYTHING = auto()  # it moves things, or does something else that may tell any two apart
    ORDER = auto()  # it takes the first of a group
    LISTING = auto()  # it makes a group in the scenario's order, whose first may be taken


class Foresight:
    def __init__(self, program: Program, routine: Routine, measure: Expr) -> None:
        ops, self.live = routine.ops, live_slots(routine)
        held = [_expressions(op, program) for op in ops]
        parts = list(walk([measure, *(expr for exprs in held for expr in exprs)]))
        self.reads_profiles = any(isinstance(expr, Profile) for expr in parts)
        self.reads_names = any(isinstance(expr, Called) for expr in parts)
        self.fields = list(dict.fromkeys(expr.field for expr in parts if isinstance(expr, StateOf)))

        at_the_end = _of_expressions([measure])
        self._ahead = [_of_op(op) | _of_expressions(exprs) | at_the_end for op, exprs in zip(ops, held, strict=True)]
        before = None
        while before != self._ahead:
            before = self._ahead.copy()
            for pc in reversed(range(len(ops))):
                for following in ops[pc].successors(pc):
                    self._ahead[pc] |= self._ahead[following]

    def ahead(self, pc: int, again: bool) -> Ahead:
        """From an instruction to the end, and with `again` through the whole routine once more."""
        return self._ahead[pc] | self._ahead[0] if again else self._ahead[pc]


foresight = lru_cache(maxsize=16)(Foresight)


def _expressions(op: Op, program: Program) -> list[Expr]:
    first_value = program.starts.get(op.field, (0, None))[1] if isinstance(op, ResetState) else None
    return [op.subject, *op.reads(), *([first_value] if first_value else [])]


def _of_op(op: Op) -> Ahead:
    removes_no_terrain = isinstance(op, Remove) and "terrain" not in op.things.type.kinds  # or models would drop
    moves_things = op.facts.alters & (Aspect.TABLE | Aspect.SHEETS) and not removes_no_terrain
    if moves_things or isinstance(op, BeginsActions):
        return Ahead.ANYTHING
    if isinstance(op, Let | Assign) and op.value.type.many:
        return _of_listing(op.value)
    if isinstance(op, Pick):
        picks = Ahead.PICKS if op.group.type.kinds & {"model", "unit", "weapon"} else Ahead.NOTHING
        return picks | Ahead.ORDER | _of_listing(op.group) if isinstance(op, TakeFirst) else picks
    return Ahead.NOTHING


def _of_expressions(exprs: list[Expr]) -> Ahead:
    found = Ahead.NOTHING
    for expr in walk(exprs):
        if isinstance(expr, Able | Reacting):
            return Ahead.ANYTHING
        if expr.looks_at & Aspect.TABLE:
            found |= Ahead.PLACES
        if isinstance(expr, First | StartingWith):
            found |= Ahead.ORDER | _of_listing(expr)
    return found


def _of_listing(group: Expr) -> Ahead:
    """Sorting keeps the order of the living at most, so a list of the removed could tell them apart."""
    parts = list(group.walk())
    if any(isinstance(expr, Gone) for expr in parts):
        return Ahead.ANYTHING
    return Ahead.LISTING if any(isinstance(expr, Population) for expr in parts) else Ahead.NOTHING
