"""The least and the most that an amount can ever be. A range may be too wide, but is never too narrow."""

from collections.abc import Iterable, Iterator
from math import inf, isnan
from typing import NamedTuple

from rulelang.analysis.checker.survey import Site, Survey
from rulelang.language.operators import YES
from rulelang.language.program import Expr, Op
from rulelang.language.rulebook import Field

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

    def of(self, expr: Expr) -> Range:
        if expr not in self._known:
            self._known[expr] = self._work_out(expr)
        return self._known[expr]

    def _work_out(self, expr: Expr) -> Range:
        match expr.op:
            case "constant" if isinstance(expr.data, int | float):
                return Range(expr.data, expr.data)
            case "term" | "said" | "line" | "same":
                return self.of(expr.args[0])
            case "add" | "subtract" | "multiply" | "divide" | "at least" | "at most":
                return changed(expr.op, self.of(expr.args[0]), self.of(expr.args[1]))
            case "cases":
                return spanning(map(self.of, (*expr.args[1::2], expr.args[-1])))
            case "modified":
                value = self.of(expr.args[0])
                for modifier, guard, amount in zip(expr.data, expr.args[1::2], expr.args[2::2], strict=True):
                    new = changed(modifier.how, value, self.of(amount))
                    value = new if guard is YES else spanning((value, new))
                return value
            case "count" | "count dice" | "round" | "distance":
                return Range(0, inf)
            case "stat":
                return self.of_stat(expr.data)
            case "state":
                return self.of_state(expr.data)
        return ANY

    def of_stat(self, field: Field) -> Range:
        setup = self._setup
        things = [] if not setup else [setup.game] if field.kind == "game" else setup.game.parts.get(field.kind, [])
        return _between(thing.stats.get(field.name, 0) for thing in things) or ANY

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
            if site.op.kind != "assign":
                continue
            gain, following = self._gain(site.op), site.routine.ops[site.pc + 1]
            if _is_ceiling(site.op) or (gain is not None and gain <= 0):
                continue
            if _is_ceiling(following) and _same_place(site.op.args[0], following.args[0]):
                most = max(most, self.of(following.args[1]).high)
            elif gain is None:
                most = max(most, self.of(_cap_of(site.op)).high)
            elif len(self.survey.changes[field]) <= _MOST_CHANGES and self._comes_once(site, field):
                gains += gain
            else:
                return inf
        return most + gains

    def _gain(self, assign: Op) -> float | None:
        """The most that an `increase` or a `reduce` adds. None for any other change."""
        place, value = assign.args
        if value.op not in ("add", "subtract") or value.args[0] is not place:
            return None
        amount = self.of(value.args[1])
        return amount.high if value.op == "add" else -amount.low

    def _comes_once(self, gain: Site, field: Field) -> bool:
        """Whether every way to this increase, from the start or from itself, passes a fresh start of the state."""
        ops = gain.routine.ops
        fresh = next((pc for pc in reversed(range(gain.pc)) if _starts_afresh(ops[pc], field, gain.op.args[0])), -1)
        if fresh < 0 and gain.routine.offer:
            return False
        return all(fresh < source < gain.pc for source, target in _jumps(ops) if fresh < target <= gain.pc)


def _jumps(ops: list[Op]) -> Iterator[tuple[int, int]]:
    for pc, op in enumerate(ops):
        if op.jump:
            yield pc, op.jump.pc
        if op.kind == "end":
            yield from ((pc, region.end.pc) for region in op.within)
        elif op.kind == "menu" and op.data:
            # A menu stands after its options. Unless it repeats, it is as good as a jump from before them.
            source = pc if ops[pc - 1].kind == "loop" else op.data[0].entry.pc - 1
            yield from ((source, offer.entry.pc) for offer in op.data)


def _between(values: Iterable[object]) -> Range | None:
    amounts = [value for value in values if isinstance(value, int | float)]
    return Range(min(amounts), max(amounts)) if amounts else None


def _cap_of(assign: Op) -> Expr:
    """The limit of a limited increase, past which it only leaves what was there; or else the new value."""
    place, value = assign.args
    cap = value.args[1] if value.op == "at most" else value
    return cap.args[0] if cap is not value and cap.op == "at least" and cap.args[1] is place else value


def _is_ceiling(op: Op) -> bool:
    return op.kind == "assign" and op.args[1].op == "at most" and op.args[1].args[0] is op.args[0]


def _same_place(one: Expr, other: Expr) -> bool:
    if one.op == "alone":
        return _same_place(one.args[0], other)
    alike = (one.op, one.data, len(one.args)) == (other.op, other.data, len(other.args))
    return one is other or (alike and all(map(_same_place, one.args, other.args)))


def _starts_afresh(op: Op, field: Field, place: Expr) -> bool:
    if op.kind == "reset" and op.data is field:
        return not op.args or _same_place(op.args[0], place.args[0])
    return op.kind == "assign" and _same_place(op.args[0], place) and field not in op.args[1].free
