"""The least and the most that an amount can ever be. A range may be too wide, but is never too narrow."""

from collections.abc import Iterable, Iterator
from math import inf, isnan
from typing import NamedTuple

from rulelang.analysis.checker.survey import Found, Survey
from rulelang.engine.instructions.changes import Assign, ResetState
from rulelang.engine.instructions.control import Loop
from rulelang.engine.instructions.options import Menu
from rulelang.engine.operations.amounts import Add, Arithmetic, AtLeast, AtMost, Modified, Sum
from rulelang.engine.operations.conditions import Cases
from rulelang.engine.operations.expression import Expr
from rulelang.engine.operations.geometry import DistanceTo
from rulelang.engine.operations.groups import Alone, Count
from rulelang.engine.operations.names import YES, Constant, RoundNumber, StateOf, StatOf, Variable
from rulelang.engine.operations.notes import Wrapper
from rulelang.engine.operations.pools import CountDice
from rulelang.engine.program.op import Op
from rulelang.engine.program.program import Routine
from rulelang.language.declarations.rulebook import Field
from rulelang.memo import Memo

_DEEPEST = 8  # pieces of state that are set from each other
_MOST_CHANGES = 100  # state that more lines than this change is not worth tracing


class Range(NamedTuple):
    low: float
    high: float


ANY = Range(-inf, inf)


def spanning(ranges: Iterable[Range]) -> Range:
    lows, highs = zip(*ranges, strict=True)
    return Range(min(lows), max(highs))


def changed(how: str, left: Range, right: Range) -> Range:
    match how:
        case "set":
            return right
        case "at least":
            return Range(max(left.low, right.low), max(left.high, right.high))
        case "at most":
            return Range(min(left.low, right.low), min(left.high, right.high))
        case "round up" | "round down":
            return Range(left.low - 1, left.high + 1)
        case "add":
            ends = [left.low + right.low, left.high + right.high]
        case "subtract":
            ends = [left.low - right.high, left.high - right.low]
        case "divide" if right.low <= 0 <= right.high:
            return ANY
        case _:
            ends = [a * b if how == "multiply" else a / b for a in left for b in right]
    return ANY if any(map(isnan, ends)) else Range(min(ends), max(ends))


class Ranges:
    def __init__(self, survey: Survey, with_stats: bool = True) -> None:
        """`with_stats` takes stats to lie within those of the survey's scenario, if it has one."""
        self.survey, self._setup = survey, survey.setup if with_stats else None
        self._known: dict[Expr | Field, Range] = {}
        self._depth = 0
        self._jumps: Memo[Routine, list[tuple[int, int]]] = Memo(lambda routine: list(_jumps(routine.ops)))

    def of(self, expr: Expr) -> Range:
        if expr not in self._known:
            self._known[expr] = self._work_out(expr)
        return self._known[expr]

    def _work_out(self, expr: Expr) -> Range:
        match expr:
            case Constant(value=int() | float() as amount):
                return Range(amount, amount)
            case Wrapper():
                return self.of(expr.inner)
            case Arithmetic():
                return changed(expr.how, self.of(expr.args[0]), self.of(expr.args[1]))
            case Cases():
                return spanning(map(self.of, [*(value for _, value in expr.cases), expr.otherwise]))
            case Modified():
                value = self.of(expr.base)
                for modifier, guard, by in expr.entries:
                    new = changed(modifier.how, value, self.of(by))
                    value = new if guard is YES else spanning((value, new))
                return value
            case Count() | CountDice() | RoundNumber() | DistanceTo():
                return Range(0, inf)
            case StatOf():
                return self.of_stat(expr.field)
            case StateOf():
                return self.of_state(expr.field)
        return ANY

    def of_stat(self, field: Field) -> Range:
        if self._setup is None:
            return ANY
        roster = self._setup.roster
        return _between(roster[thing].stats.get(field.name, 0) for thing in roster.every(field.kind)) or ANY

    def first_value(self, field: Field) -> Range:
        start = self.survey.program.starts.get(field)
        declared = self.of(start[1]) if start else Range(0, 0)
        return spanning((declared, _between(self.survey.given.get(field, ())) or declared))

    def of_state(self, field: Field) -> Range:
        if field not in self._known and self._depth < _DEEPEST:
            self._known[field] = ANY  # for the lines that set it from itself
            self._depth += 1
            first = self.first_value(field)
            self._known[field] = Range(-inf, self._most(field, first.high)) if field in self.survey.changes else first
            self._depth -= 1
        return self._known.get(field, ANY)

    def _most(self, field: Field, first: float) -> float:
        """The largest value that it is set to, plus each increase that can come only once after that."""
        most, gains = first, 0.0
        for site in self.survey.changes[field]:
            if not isinstance(op := site.op, Assign):
                continue
            gain, following = self._gain(op), site.routine.ops[site.pc + 1]
            if _is_ceiling(op) or (gain is not None and gain <= 0):
                continue
            if (
                isinstance(following, Assign)
                and _is_ceiling(following)
                and _same_place(op.variable, following.variable)
            ):
                most = max(most, self.of(following.value).high)
            elif gain is None:
                most = max(most, self.of(_cap_of(op)).high)
            elif len(self.survey.changes[field]) <= _MOST_CHANGES and self._comes_once(site, op.variable, field):
                gains += gain
            else:
                return inf
        return most + gains

    def _gain(self, assign: Assign) -> float | None:
        """The most that an `increase` or a `reduce` adds. None for any other change."""
        place, value = assign.variable, assign.value
        if not isinstance(value, Sum) or value.args[0] is not place:
            return None
        amount = self.of(value.args[1])
        return amount.high if isinstance(value, Add) else -amount.low

    def _comes_once(self, gain: Found[Op], place: Variable, field: Field) -> bool:
        """Whether every way to this increase, from the start or from itself, passes a fresh start of the state."""
        ops = gain.routine.ops
        fresh = next((pc for pc in reversed(range(gain.pc)) if _starts_afresh(ops[pc], field, place)), -1)
        if fresh < 0 and gain.routine.offer:
            return False
        return all(
            fresh < source < gain.pc for source, target in self._jumps[gain.routine] if fresh < target <= gain.pc
        )


def _jumps(ops: list[Op]) -> Iterator[tuple[int, int]]:
    for pc, op in enumerate(ops):
        source = pc
        if isinstance(op, Menu) and op.offers and not isinstance(ops[pc - 1], Loop):
            # A menu stands after its options. Unless it repeats, it is as good as a jump from before them.
            source = op.offers[0].entry.pc - 1
        for way in op.exits():
            yield source, way.pc


def _between(values: Iterable[object]) -> Range | None:
    amounts = [value for value in values if isinstance(value, int | float)]
    return Range(min(amounts), max(amounts)) if amounts else None


def _cap_of(assign: Assign) -> Expr:
    """The limit of a limited increase, past which it only leaves what was there; or else the new value."""
    place, value = assign.variable, assign.value
    cap = value.args[1] if isinstance(value, AtMost) else value
    return cap.args[0] if cap is not value and isinstance(cap, AtLeast) and cap.args[1] is place else value


def _is_ceiling(op: Assign) -> bool:
    return isinstance(op.value, AtMost) and op.value.args[0] is op.variable


def _same_place(one: Expr, other: Expr) -> bool:
    if isinstance(one, Alone):
        return _same_place(one.args[0], other)
    alike = one.detail == other.detail and len(one.args) == len(other.args)
    return one is other or (alike and all(map(_same_place, one.args, other.args)))


def _starts_afresh(op: Op, field: Field, place: Expr) -> bool:
    if isinstance(op, ResetState) and op.field is field:
        return not op.owners or _same_place(op.owners, place.args[0])
    return isinstance(op, Assign) and _same_place(op.variable, place) and field not in op.value.free
