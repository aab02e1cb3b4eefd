"""The table of operations, and the ways to add to it."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from rulelang.engine.state import Function
from rulelang.language.program import Expr

if TYPE_CHECKING:
    from rulelang.engine.code import Code

Builder = Callable[["Code", Expr], Function]
BUILDERS: dict[str, Builder] = {}


def builds(*ops: str) -> Callable[[Builder], Builder]:
    def register(builder: Builder) -> Builder:
        BUILDERS.update(dict.fromkeys(ops, builder))
        return builder

    return register


def of_values(apply: Callable[..., Any]) -> Builder:
    """An operation that needs only the values of its arguments."""

    def build(code: "Code", expr: Expr) -> Function:
        args = code.arguments(expr)
        if len(args) == 1:
            only = args[0]
            return lambda state, names: apply(only(state, names))
        if len(args) == 2:
            left, right = args
            if expr.args[1].op == "constant" and expr.args[1].data is not None:
                fixed = expr.args[1].data
                return lambda state, names: apply(left(state, names), fixed)
            return lambda state, names: apply(left(state, names), right(state, names))
        return lambda state, names: apply(*[arg(state, names) for arg in args])

    return build


def of_state(apply: Callable[..., Any]) -> Builder:
    """An operation that needs the state, the expression's data and the values of its arguments."""

    def build(code: "Code", expr: Expr) -> Function:
        args, data = code.arguments(expr), expr.data
        if len(args) == 1:
            only = args[0]
            return lambda state, names: apply(state, data, only(state, names))
        return lambda state, names: apply(state, data, *[arg(state, names) for arg in args])

    return build


def by_values(operations: dict[str, Callable[..., Any]]) -> None:
    BUILDERS.update({op: of_values(apply) for op, apply in operations.items()})


def by_state(operations: dict[str, Callable[..., Any]]) -> None:
    BUILDERS.update({op: of_state(apply) for op, apply in operations.items()})
