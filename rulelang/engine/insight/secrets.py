"""A state without what one side may not know."""

from contextlib import suppress

from rulelang.engine.insight.reading import read_once
from rulelang.engine.instructions.changes import Forget, Let
from rulelang.engine.operations.expression import walk
from rulelang.engine.operations.names import Local
from rulelang.engine.program.op import Op
from rulelang.engine.program.program import Program, Routine
from rulelang.engine.program.state import Frame, State
from rulelang.language.diagnostics import RulesError
from rulelang.table.table import Unknown
from rulelang.table.things import NOBODY, Thing


@read_once
def secret_slots(program: Program) -> dict[Routine, dict[int, Op]]:
    """The names that each routine gives in secret, each with the first instruction that gives it."""
    found = {}
    for routine in program.routines:
        read = walk(expr for op in routine.ops for expr in op.reads())
        slots = {expr.slot for expr in read if isinstance(expr, Local) and expr.is_secret}
        givers = found[routine] = dict[int, Op]()
        for op in (op for op in routine.ops if not isinstance(op, Forget)):
            for name in op.writes():
                if isinstance(name, int) and name in slots:
                    givers.setdefault(name, op)
    return found


def hidden_slots(state: State, frame: Frame, side: Thing) -> list[int]:
    """A name that is given in secret belongs to the side that its line is about."""
    givers = secret_slots(state.code)[frame.routine]
    return [slot for slot, op in givers.items() if state.decider(state.value(op.subject, frame.locals)) is not side]


def with_secrets_of(state: State, side: Thing, source: State | None) -> State:
    """A copy in which all that is hidden from the side is as it is in `source`, or blank if there is none."""
    copy = state.copy()
    for field, column in state.values.items():
        if field.secret:
            others = source.values[field] if source else state.blank_column(field)
            own = {thing: value for thing, value in column.items() if _is_told(state, side, thing)}
            copy.values[field] = {thing: v for thing, v in others.items() if not _is_told(state, side, thing)} | own
    for depth, frame in enumerate(copy.frames):
        alike = source.frames[depth] if source and depth < len(source.frames) else None
        for slot in hidden_slots(state, frame, side):
            frame.locals.pop(slot, None)
            if alike and alike.routine is frame.routine and slot in alike.locals:
                frame.locals[slot] = alike.locals[slot]
    _work_out_again(state, copy)
    return copy


def _work_out_again(true: State, copy: State) -> None:
    """A side's own `let` can hold what is another's secret. One that comes out the same in both is left as it is."""
    for true_frame, frame in zip(true.frames, copy.frames, strict=True):
        for slot, op in secret_slots(true.code)[frame.routine].items():
            if isinstance(op, Let) and op.value.is_secret and slot in frame.locals:
                with suppress(Unknown, RulesError):
                    value = copy.value(op.value, dict(frame.locals))
                    if value != true.value(op.value, dict(true_frame.locals)):
                        frame.locals[slot] = value


def _is_told(state: State, side: Thing, owner: Thing) -> bool:
    return owner is not NOBODY and state.decider(owner) is side
