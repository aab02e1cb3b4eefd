"""Tests, and what a model has done."""

import operator
from collections.abc import Callable
from typing import TYPE_CHECKING

from rulelang.engine.operations.building import builds, by_state, by_values, of_values
from rulelang.engine.state import Function, Locals, State
from rulelang.language import types
from rulelang.language.program import Expr
from rulelang.table.shapes import TOLERANCE
from rulelang.table.things import NOBODY

if TYPE_CHECKING:
    from rulelang.engine.code import Code


@builds("all")
def _all(code: "Code", expr: Expr) -> Function:
    tests = code.arguments(expr)

    def every(state: State, names: Locals) -> bool:
        for test in tests:  # noqa: SIM110 (a generator costs more than the tests do)
            if not test(state, names):
                return False
        return True

    return every


@builds("either", "waivable")
def _either(code: "Code", expr: Expr) -> Function:
    tests = code.arguments(expr)

    def some(state: State, names: Locals) -> bool:
        for test in tests:  # noqa: SIM110
            if test(state, names):
                return True
        return False

    return some


@builds("cases")
def _cases(code: "Code", expr: Expr) -> Function:
    *parts, usual = code.arguments(expr)
    cases = list(zip(parts[::2], parts[1::2], strict=True))
    return lambda state, names: next((value for test, value in cases if test(state, names)), usual)(state, names)


def comparer(expr: Expr) -> Callable[[float, float], bool]:
    slack = TOLERANCE if expr.args[0].type == types.DISTANCE else 1e-9
    compare: dict[str, Callable[[float, float], bool]] = {
        "is": lambda left, right: left == right or abs(left - right) <= slack,
        "above": lambda left, right: left > right + slack,
        "below": lambda left, right: left < right - slack,
        "at least": lambda left, right: left >= right - slack,
        "at most": lambda left, right: left <= right + slack,
    }
    return compare[expr.data]


@builds("compare")
def _compare(code: "Code", expr: Expr) -> Function:
    return of_values(comparer(expr))(code, expr)


@builds("not")
def _not(code: "Code", expr: Expr) -> Function:
    test = code.function(expr.args[0])
    return lambda state, names: not test(state, names)


def earlier_action(state: State, names: Locals, expr: Expr) -> str | None:
    """The action in the model's history that makes an `after` true. Only the graph's edges say which count."""
    code = state.code
    for done in state.done.get(code.function(expr.args[0])(state, names), ()):
        if edge := code.program.graph.edge_from(done.action, expr.data):
            wanted = code.function(edge.guard)(state, names) if edge.guard else None
            if wanted is None or any(value in wanted for _, value in done.arguments):
                return done.action
    return None


@builds("after")
def _after(code: "Code", expr: Expr) -> Function:
    return lambda state, names: earlier_action(state, names, expr) is not None


by_values(
    {
        "equal": operator.eq,
        "same word": lambda left, right: str(left).casefold() == str(right).casefold(),
        "exists": lambda thing: thing is not NOBODY,
    }
)


by_state(
    {
        "during": lambda state, blocks: any(region.name in blocks for region in state.frames[0].op.within),
    }
)
