"""Constants, names, stats, state and traits."""

import math
import operator
from typing import TYPE_CHECKING, Any

from rulelang.engine.operations.building import builds, by_state, by_values, of_values
from rulelang.engine.state import Function, Locals, State
from rulelang.engine.values import WordForAmount, default_of
from rulelang.language.program import Expr
from rulelang.language.types import TARGET_ROLL
from rulelang.table.things import NOBODY

if TYPE_CHECKING:
    from rulelang.engine.code import Code


@builds("constant")
def _constant(code: "Code", expr: Expr) -> Function:
    value = NOBODY if expr.data is None else expr.data
    return lambda state, names: value


@builds("local")
def _local(code: "Code", expr: Expr) -> Function:
    slot, default = expr.data, default_of(expr.type)
    return lambda state, names: names.get(slot, default)


def _slot_of(thing: Expr) -> int | None:
    """Reading a slot in place saves a call. A secret one is read the long way, which the odds guard."""
    return thing.data if thing.op == "local" and not thing.reads else None


@builds("state")
def _state(code: "Code", expr: Expr) -> Function:
    owner, field, default = code.function(expr.args[0]), expr.data, code.defaults[expr.data]
    if (slot := _slot_of(expr.args[0])) is not None:
        return lambda state, names: state.values[field].get(names.get(slot, NOBODY), default)
    return lambda state, names: state.values[field].get(owner(state, names), default)


@builds("stat", "trait value")
def _stat(code: "Code", expr: Expr) -> Function:
    # No roll reaches a target that a thing does not have.
    owner, default = code.function(expr.args[0]), math.inf if expr.type == TARGET_ROLL else default_of(expr.type)
    if expr.op == "stat":
        name = expr.data.name
        if (slot := _slot_of(expr.args[0])) is not None:
            return lambda state, names: names.get(slot, NOBODY).stats.get(name, default)
        return lambda state, names: owner(state, names).stats.get(name, default)
    return lambda state, names: owner(state, names).traits.get(expr.data, default)


@builds("trait")
def _trait(code: "Code", expr: Expr) -> Function:
    owner, name = code.function(expr.args[0]), expr.data
    if (slot := _slot_of(expr.args[0])) is not None:
        return lambda state, names: name in names.get(slot, NOBODY).traits
    return lambda state, names: name in owner(state, names).traits


@builds("owner")
def _owner(code: "Code", expr: Expr) -> Function:
    return of_values(operator.attrgetter(expr.data))(code, expr)


@builds("same", "said", "term", "line")
def _marked(code: "Code", expr: Expr) -> Function:
    inner, reached = code.function(expr.args[0]), code.reached
    if reached is None or expr.op in ("same", "said"):
        return inner
    span, counts = (expr.data.span, None) if expr.op == "term" else (expr.span, expr.data)

    def traced(state: State, names: Locals) -> Any:
        value = inner(state, names)
        if counts is None or value == counts:
            reached[span] += 1
        return value

    return traced


by_values(
    {
        "profile": operator.attrgetter("profile"),
        "word for amount": WordForAmount.of,
    }
)


by_state(
    {
        "game": lambda state, _: state.setup.game,
        "round": lambda state, _: state.round,
    }
)
