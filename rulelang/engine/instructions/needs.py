"""What a roll needs, found by reading on to the lines that will test its dice.

Only lines that are sure to run are read, so a test under an `if` or in a choice claims nothing. The amount is worked
out as things stand, with the names that steps will be given on the way.
"""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from rulelang.engine.instructions.changes import Assign, Let
from rulelang.engine.instructions.control import Branch, Jump
from rulelang.engine.instructions.instruction import Attempt, Changing
from rulelang.engine.judging.verdicts import Need, contest_in
from rulelang.engine.operations.amounts import Modified
from rulelang.engine.operations.conditions import Cases, Connective, Exists
from rulelang.engine.operations.expression import Expr, Name
from rulelang.engine.operations.names import Local, StateOf, Variable
from rulelang.engine.operations.notes import unwrapped
from rulelang.engine.operations.pools import Showing, ShowingAtLeast, ShowingAtMost, ShowingLess, Total
from rulelang.engine.program.op import Forking, Op
from rulelang.engine.program.state import Frame, State
from rulelang.engine.world.world import Locals
from rulelang.language.declarations.types import TARGET_ROLL
from rulelang.language.diagnostics import RulesError
from rulelang.table.table import Unknown

_MOST_READ = 300  # instructions
_ENDS = (Forking.LEAVES, Forking.BEGINS_ACTIONS)
_BY_FACE = Showing | ShowingAtLeast | ShowingAtMost | ShowingLess


class _Test(NamedTuple):
    dice: Variable
    need: Need  # but for its amount


class _Rolled(NamedTuple):
    """State is rolled into again, which may be another thing's."""

    dice: Variable


Plan = Sequence[Let | _Test | _Rolled]


def need_of(state: State, frame: Frame, dice: Variable) -> Need | None:
    """Of several tests that it can pass, such as for a hit and for a critical hit, the easiest."""
    plans, key = state.code.plans, (frame.op, dice)
    if key not in plans:
        plans[key] = _plan(frame.routine.ops, frame.pc, dice)
    with suppress(Unknown, RulesError):
        if plans[key] and (found := list(_needs(state, dict(frame.locals), dice, plans[key]))):
            first = found[0]
            alike = [need for need in found if need.of_each_die == first.of_each_die and _is_a_floor(need)]
            return min(alike, key=lambda need: (need.amount, need.how == "above")) if _is_a_floor(first) else first
    return None


def _is_a_floor(need: Need) -> bool:
    return need.is_a_goal and need.how in ("at least", "above")


def _needs(state: State, names: Locals, dice: Variable, plan: Plan) -> Iterator[Need]:
    def owner(variable: Variable) -> Any:
        return state.value(variable.owner, names) if isinstance(variable, StateOf) else None

    whose = owner(dice)
    for step in plan:
        if isinstance(step, Let):
            names[step.slot] = state.value(step.value, names)
        elif owner(step.dice) is whose:
            if isinstance(step, _Rolled):
                return
            yield step.need._replace(amount=state.value(step.need.source, names), names=names)


def _plan(ops: Sequence[Op], start: int, dice: Variable) -> Plan:
    steps: list[Let | _Test | _Rolled] = []
    unsettled: set[Name] = set()  # what lines on the way may change, but for the names that a `Let` gives
    for op, is_sure in _ahead(ops, start):
        if is_sure:
            steps += [test for test in _tests_in(op, dice) if _can_be_known(test, unsettled)]
        if isinstance(op, Changing) and not isinstance(op, Assign) and op.variable.name == dice.name:
            if is_sure and isinstance(dice, Local):
                break
            if is_sure:
                steps.append(_Rolled(op.variable))
                unsettled.add(dice.name)
        elif is_sure and isinstance(op, Let) and unsettled.isdisjoint(op.value.free) and dice.name not in op.value.free:
            steps.append(op)
            unsettled.discard(op.slot)
        elif is_sure or not op.rule:
            unsettled.update(name for name in op.writes() if name != dice.name)
    return _without_idle_steps(steps)


def _can_be_known(test: _Test, unsettled: set[Name]) -> bool:
    source, dice = test.need.source, test.dice
    reads = source.free | (dice.free - {dice.name})
    return (
        unsettled.isdisjoint(reads)
        and not source.is_secret
        and not (isinstance(dice, Local) and dice.name in source.free)
    )


def _without_idle_steps(steps: Plan) -> Plan:
    kept: list[Let | _Test | _Rolled] = []
    wanted: set[Name] = set()
    for step in reversed(steps):
        if isinstance(step, _Test):
            wanted |= step.dice.free | step.need.source.free
        elif not kept or (isinstance(step, Let) and step.slot not in wanted):
            continue
        else:
            wanted |= step.value.free if isinstance(step, Let) else step.dice.free
        kept.append(step)
    return kept[::-1]


def _ahead(ops: Sequence[Op], start: int) -> Iterator[tuple[Op, bool]]:
    """Those after one, each with whether it is sure to run. It goes past what is optional, and out of loops."""
    pc, seen = _after(ops, start), {start}
    while pc not in seen and len(seen) < _MOST_READ and ops[pc].facts.forking not in _ENDS:
        seen.add(pc)
        yield ops[pc], True
        following = _after(ops, pc)
        if not isinstance(ops[pc], Jump):
            yield from ((skipped, False) for skipped in ops[pc + 1 : following])
        pc = following


def _after(ops: Sequence[Op], pc: int) -> int:
    op = ops[pc]
    if isinstance(op, Jump):
        return op.to.pc
    if isinstance(op, Branch) and not isinstance(op.test, Exists):
        past = op.otherwise.pc
    elif isinstance(op, Attempt):
        past = op.failed.pc
    else:
        return pc + 1
    last = ops[past - 1]  # if there is an `otherwise`, the block before it ends with a jump over it
    return last.to.pc if past - 1 > pc and isinstance(last, Jump) and last.to.pc > past else past


def _tests_in(op: Op, dice: Variable) -> Iterator[_Test]:
    if isinstance(op, Branch) and not op.is_a_row and (contest := contest_in(op.test, op.verdict)):
        for side, compared in enumerate(contest.compare.args):
            if isinstance(compared, Total) and (tested := _as_variable(compared.args[0], dice)):
                yield _Test(tested, contest.need_of(side))
    for selection in _worked_out(op.reads() if isinstance(op, Let | Assign | Branch) else ()):
        if isinstance(selection, _BY_FACE) and (tested := _as_variable(selection.args[0], dice)):
            face = selection.args[1]
            if face.type == TARGET_ROLL or isinstance(selection, ShowingAtLeast):
                yield _Test(tested, Need("at least", face, of_each_die=True, is_a_goal=True))
            elif not isinstance(selection, Showing):
                how = "below" if isinstance(selection, ShowingLess) else "at most"
                yield _Test(tested, Need(how, face, of_each_die=True, is_a_goal=False))


def _as_variable(expr: Expr, dice: Variable) -> Variable | None:
    expr = unwrapped(expr)
    return expr if isinstance(expr, Local | StateOf) and expr.name == dice.name else None


def _worked_out(exprs: Sequence[Expr]) -> Iterator[Expr]:
    """Each part that is sure to be worked out, once."""
    for expr in exprs:
        yield expr
        is_conditional = isinstance(expr, Cases | Connective | Modified) or expr.binds is not None
        yield from _worked_out(expr.args[:1] if is_conditional else expr.args)
