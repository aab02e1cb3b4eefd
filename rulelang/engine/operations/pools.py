"""What can be asked of rolled dice."""

import math
import operator
from typing import TYPE_CHECKING

from rulelang.engine.dice import Bonus, Pool, whole
from rulelang.engine.operations.building import builds, by_values, of_values
from rulelang.engine.state import Function
from rulelang.language import limits, types
from rulelang.language.diagnostics import mistake
from rulelang.language.program import Expr

if TYPE_CHECKING:
    from rulelang.engine.code import Code


@builds("showing", "showing less")
def _showing(code: "Code", expr: Expr) -> Function:
    if expr.op == "showing less":
        return of_values(lambda pool, face: pool.between(-math.inf, face - 1e-9))(code, expr)
    or_better = expr.args[1].type == types.TARGET_ROLL
    return of_values(lambda pool, face: pool.between(face, math.inf if or_better else face))(code, expr)


@builds("bonus")
def _bonus(code: "Code", expr: Expr) -> Function:
    sign, rule = expr.data

    def with_bonus(pool: Pool, amount: float) -> Pool:
        return pool._replace(bonuses=(*pool.bonuses[-limits.DICE :], Bonus.of(sign * amount, rule)))

    return of_values(with_bonus)(code, expr)


@builds("more dice")
def _more_dice(code: "Code", expr: Expr) -> Function:
    def joined(pool: Pool, other: Pool) -> Pool:
        if len(pool.dice) + len(other.dice) > limits.DICE:
            raise mistake(expr.span, f"at most {limits.DICE:,} dice can be kept together")
        return pool.more(other)

    return of_values(joined)(code, expr)


by_values(
    {
        "total": operator.attrgetter("total"),
        "count dice": lambda pool: len(pool.dice),
        "faces": lambda pool: tuple(dict.fromkeys(pool.faces)),
        "best": lambda number, pool: pool.best(whole(number)),
        "worst": lambda number, pool: pool.worst(whole(number)),
        "matching": Pool.matching,
        "not rerolled": Pool.not_rerolled,
        "treat": Pool.treating,
        "less dice": Pool.less,
    }
)
