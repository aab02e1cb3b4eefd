"""Arithmetic and modifiers."""

import math
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from rulelang.engine.operations.building import builds, of_values
from rulelang.engine.state import Function, Locals, State
from rulelang.language import limits, types
from rulelang.language.diagnostics import mistake
from rulelang.language.program import Expr
from rulelang.table.shapes import TOLERANCE

if TYPE_CHECKING:
    from rulelang.engine.code import Code


def _sum(left: float, right: float) -> float:
    total = left + right
    return 0 if total != total else total  # unlimited less unlimited


CHANGES: dict[str, Callable[[Any, Any], Any]] = {
    "add": _sum,
    "subtract": lambda left, right: _sum(left, -right),
    "at least": max,
    "at most": min,
}


@builds("modified")
def _modified(code: "Code", expr: Expr) -> Function:
    base, *parts = code.arguments(expr)
    modifiers = list(zip(expr.data, parts[::2], parts[1::2], strict=True))
    setters = [(m.span, guard, amount) for m, guard, amount in reversed(modifiers) if m.how == "set"]
    changers = [(m.span, guard, amount, CHANGES[m.how]) for m, guard, amount in modifiers if m.how != "set"]
    reached = code.reached
    if reached is None and len(modifiers) == 1 and setters and expr.args[1].op == "constant" and expr.args[1].data:
        return parts[1]  # a plain cost

    def modified(state: State, names: Locals) -> Any:
        for span, guard, amount in setters:
            if guard(state, names):
                value = amount(state, names)
                if reached is not None:
                    reached[span] += 1
                break
        else:
            value = base(state, names)
        for span, guard, amount, change in changers:
            if guard(state, names):
                before, value = value, change(value, amount(state, names))
                if reached is not None and value != before:
                    reached[span] += 1
        return value

    return modified


@builds("change")
def _change(code: "Code", expr: Expr) -> Function:
    def change(state: State, names: Locals) -> float:
        now, then = (at.code.function(expr.args[0])(at, names) for at in (state, state.baseline or state))
        return _sum(now, -then)

    return change


@builds("add", "subtract")
def _addition(code: "Code", expr: Expr) -> Function:
    (left, right), sign, largest = code.arguments(expr), 1 if expr.op == "add" else -1, limits.LARGEST_NUMBER

    def total(state: State, names: Locals) -> float:
        value: float = left(state, names) + sign * right(state, names)
        return value if -largest <= value <= largest else _within_limit(_sum(value, 0), expr)

    return total


def _within_limit(value: float, expr: Expr) -> float:
    if limits.LARGEST_NUMBER < abs(value) < math.inf:
        raise mistake(expr.span, f"this comes to more than the limit of {limits.LARGEST_NUMBER:,}")
    return value


@builds("multiply", "divide")
def _product(code: "Code", expr: Expr) -> Function:
    def product(left: float, right: float) -> float:
        if not left or not right:
            return 0
        value = _within_limit(left * right if expr.op == "multiply" else left / right, expr)
        return 0 if value != value else int(value) if isinstance(value, float) and value.is_integer() else value

    return of_values(product)(code, expr)


@builds("round up", "round down")
def _round(code: "Code", expr: Expr) -> Function:
    slack = TOLERANCE if expr.type == types.DISTANCE else 1e-9

    def to_steps(value: float, step: float) -> float:
        if step < TOLERANCE or math.isinf(value) or math.isinf(step):
            return value
        return step * (
            math.ceil((value - slack) / step) if expr.op == "round up" else math.floor((value + slack) / step)
        )

    return of_values(to_steps)(code, expr)


@builds("range")
def _range(code: "Code", expr: Expr) -> Function:
    def numbers(first: float, last: float) -> tuple[int, ...]:
        if not last - first < limits.THINGS:
            raise mistake(expr.span, f"a range has at most {limits.THINGS:,} numbers")
        return tuple(range(math.ceil(first), math.floor(last) + 1)) if first <= last else ()

    return of_values(numbers)(code, expr)


@builds("at least", "at most")
def _bound(code: "Code", expr: Expr) -> Function:
    amount, bound = code.arguments(expr)
    if expr.op == "at least":
        return lambda state, names: b if (a := amount(state, names)) < (b := bound(state, names)) else a
    return lambda state, names: b if (a := amount(state, names)) > (b := bound(state, names)) else a
