"""How near a model is to being removed, read from the tests that lead to a `remove` line."""

from collections.abc import Iterator
from typing import NamedTuple

from rulelang.engine.insight.reading import every, fields_in, guards, parts_of, read_once, written_out
from rulelang.engine.instructions.changes import Assign
from rulelang.engine.instructions.choices import Pick
from rulelang.engine.instructions.placing import Remove
from rulelang.engine.operations.conditions import Compare
from rulelang.engine.operations.expression import Expr
from rulelang.engine.operations.groups import Filter
from rulelang.engine.operations.names import Local, StateOf
from rulelang.engine.program.program import Program, Routine
from rulelang.engine.program.state import State
from rulelang.language.declarations.rulebook import Field
from rulelang.table.things import Thing


class Gauge(NamedTuple):
    """A comparison such as `Wounds Lost is at least Wounds`, or a mark such as `Wounded` that a second hit finds."""

    test: Compare | StateOf
    slot: int  # of the model
    fields: list[Field]

    def left(self, state: State, model: Thing) -> float:
        test, names = self.test, {self.slot: model}
        if isinstance(test, StateOf):
            return 0.5 if state.value(test, names) else 1.0
        fresh = state.copy(len(state.frames))
        for field in self.fields:
            fresh.reset(field, [model])
        now, full = (one.value(test.args[0], names) - one.value(test.args[1], names) for one in (state, fresh))
        if now == full or not full:
            return 1.0
        survives_at_the_limit = fresh.value(test, names) == (test.how not in ("above", "below"))
        spare = (1 if full > 0 else -1) * survives_at_the_limit
        return float(min(1, max(0, (now + spare) / (full + spare))))


@read_once
def gauges(program: Program) -> list[Gauge]:
    found: dict[tuple[Field, ...], Gauge] = {}
    for routine, pc, op in every(program, Remove):
        if "model" in op.things.type.kinds:
            for gauge in _gauges_before(op, routine, pc):
                found.setdefault(tuple(gauge.fields), gauge)
    return list(found.values())


def health(state: State, model: Thing) -> float:
    """From 1 when it is unhurt to 0 when it is removed."""
    if model in state.removed:
        return 0.0
    return min((gauge.left(state, model) for gauge in gauges(state.code)), default=1.0)


def _gauges_before(removal: Remove, routine: Routine, pc: int) -> Iterator[Gauge]:
    for at, branch, wanted in guards(routine, pc):
        for test, _ in parts_of(written_out(branch.test, routine, at), wanted):
            marks = [op for op in routine.ops[branch.otherwise.pc :][:2] if isinstance(op, Assign)]
            is_a_mark = wanted and isinstance(test, StateOf) and any(test.field in op.writes() for op in marks)
            if isinstance(test, Compare) or is_a_mark:
                yield from _gauge(test)
    for group in (expr for expr in _source(removal.things, routine, pc).walk() if isinstance(expr, Filter)):
        for test, _ in parts_of(group.each):
            if isinstance(test, Compare):
                yield from _gauge(test)


def _source(things: Expr, routine: Routine, pc: int) -> Expr:
    """The group that a `for each` or a choice took the thing from."""
    for at in reversed(range(pc)):
        if isinstance(op := routine.ops[at], Pick) and op.slot in things.free:
            return written_out(op.group, routine, at)
    return written_out(things, routine, pc)


def _gauge(test: Expr) -> Iterator[Gauge]:
    """Only a test of one model's own state says how that model stands."""
    slots = [name for name in test.free if isinstance(name, int)]
    owners = [expr.owner for expr in test.walk() if isinstance(expr, StateOf) and expr.field.kind == "model"]
    is_its_own = len(slots) == 1 and any(isinstance(owner, Local) and owner.slot == slots[0] for owner in owners)
    if is_its_own and isinstance(test, Compare | StateOf):
        yield Gauge(test, slots[0], [field for field in fields_in([test]) if field.kind == "model"])
