"""What is asked of the table."""

from typing import TYPE_CHECKING

from rulelang.engine.operations.building import builds, by_state, of_state
from rulelang.engine.state import Function
from rulelang.language.program import Expr

if TYPE_CHECKING:
    from rulelang.engine.code import Code


@builds("within")
def _within(code: "Code", expr: Expr) -> Function:
    thing, limit, others = code.arguments(expr)
    return lambda state, names: state.table.within(thing(state, names), limit(state, names), others(state, names))


@builds("visible", "inside", "wholly inside", "standing on", "under")
def _relation(code: "Code", expr: Expr) -> Function:
    return of_state(lambda state, _, thing, others: state.table.relates(thing, expr.op, others))(code, expr)


by_state(
    {
        "on table": lambda state, _, thing: thing in state.table.placed,
        "distance": lambda state, _, thing, others: state.table.distance(thing, others),
        "elevation": lambda state, _, thing: state.table.elevation(thing),
        "crossings": lambda state, _, target, obstacles, viewers: state.table.crossings(target, obstacles, viewers),
    }
)
