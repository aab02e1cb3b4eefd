"""The engine's own operations, watched: for what state they read, and how closely they look at dice."""

import math
from collections.abc import Callable
from functools import lru_cache
from typing import Any, Self

from rulelang.analysis.odds.coarse import Sites
from rulelang.engine import operations
from rulelang.engine.code import Code
from rulelang.engine.dice import Pool, whole
from rulelang.engine.operations.building import Builder, of_state
from rulelang.engine.state import Function, Locals, State
from rulelang.language import types
from rulelang.language.program import Expr, Program, Reads
from rulelang.language.rulebook import Field
from rulelang.table.things import Thing

Cell = tuple[Field, Thing]


class OddsError(ValueError):
    """Why there are no odds to give. `question` is a fact that a real table must give first."""

    def __init__(self, message: str, question: str | None = None) -> None:
        super().__init__(message)
        self.question = question


class Watch:
    """What the stretch of instructions now running has done."""

    def __init__(self, stats: dict[tuple[Thing, str], object]) -> None:
        self.sites, self.stats = Sites(), stats
        self.read: set[Cell] = set()  # before the stretch wrote them
        self.written: set[Cell] = set()
        self.total_tag = 0  # the site whose total was just rolled
        self.room: float = 0  # how much higher that total could be with nothing turning out differently


class WatchedState(State):
    __slots__ = ("watch", "repeats")
    watch: Watch
    repeats: int  # how many more times the action is to be performed

    @classmethod
    def of(cls, state: State, code: Code, watch: Watch) -> Self:
        watched, plain = object.__new__(cls), state.copy()
        for name in State.__slots__:
            setattr(watched, name, getattr(plain, name))
        watched.code, watched.watch, watched.repeats = code, watch, 0
        return watched

    def copy(self, idle_frames: int = 0) -> Self:
        new = State.copy(self, idle_frames)
        new.watch, new.repeats = self.watch, self.repeats
        return new

    def set(self, field: Field, owner: Thing, value: object) -> None:
        self.watch.written.add((field, owner))
        if type(value) is Pool:
            self.watch.room = 0
        State.set(self, field, owner, value)


def _unless_secret(builder: Builder) -> Builder:
    def build(code: Code, expr: Expr) -> Function:
        def refuse(state: State, names: Locals) -> None:
            raise OddsError(f"these odds would give away {getattr(expr.data, 'name', expr.span.text)}, which is secret")

        return refuse if expr.reads & Reads.SECRET else builder(code, expr)

    return build


def _state(code: Code, expr: Expr) -> Function:
    owner, field, default = code.function(expr.args[0]), expr.data, code.defaults[expr.data]

    def read(state: Any, names: Locals) -> Any:
        cell, watch = (field, thing := owner(state, names)), state.watch
        if cell not in watch.written:
            watch.read.add(cell)
        return state.values[field].get(thing, default)

    return read


def _stat(code: Code, expr: Expr) -> Callable[[Any, Locals], Any]:
    owner, printed, name = code.function(expr.args[0]), operations.BUILDERS["stat"](code, expr), expr.data.name

    return lambda state, names: state.watch.stats.get((owner(state, names), name), printed(state, names))


def _total(state: Any, _: None, pool: Pool) -> float:
    if pool.sides == state.watch.total_tag:
        state.watch.room = 0
    total: float = state.watch.sites.total(pool)
    return total


def _compare(code: Code, expr: Expr) -> Function:
    """Comparing a total tells only which side of the other value it is on, so higher totals may go the same way."""
    if not any(arg.op == "total" for arg in expr.args):
        return operations.BUILDERS["compare"](code, expr)
    sides = [code.function(arg.args[0] if arg.op == "total" else arg) for arg in expr.args]
    compare = operations.conditions.comparer(expr)

    def compared(state: Any, names: Locals) -> bool:
        watch, pair = state.watch, [side(state, names) for side in sides]
        values = [watch.sites.total(value) if isinstance(value, Pool) else value for value in pair]
        for value, own, other in zip(pair, values, reversed(values), strict=True):
            if isinstance(value, Pool) and value.sides == watch.total_tag and own <= other + 0.5:
                watch.room = min(watch.room, max(0, other - own - 0.5))
        return compare(*values)

    return compared


def _showing(code: Code, expr: Expr) -> Function:
    (pool, face), or_better = code.arguments(expr), expr.args[1].type == types.TARGET_ROLL

    def showing(state: Any, names: Locals) -> Any:
        dice, wanted = pool(state, names), face(state, names)
        if expr.op == "showing less":
            return state.watch.sites.between(dice, -math.inf, wanted - 1e-9)
        return state.watch.sites.between(dice, wanted, math.inf if or_better else wanted)

    return showing


def _count(code: Code, expr: Expr) -> Function:
    if expr.args[0].op in ("showing", "showing less"):  # they have made sure that it is dice, and not a total
        return operations.BUILDERS["count dice"](code, expr)
    return _of_sites(lambda sites, pool: len(sites.as_dice(pool).dice))(code, expr)


def _of_sites(apply: Callable[..., Any]) -> Builder:
    return of_state(lambda state, _, *values: apply(state.watch.sites, *values))


_BUILDERS: dict[str, Builder] = {
    "state": _state,
    "compare": _compare,
    "showing": _showing,
    "showing less": _showing,
    "total": of_state(_total),
    "treat": _of_sites(Sites.treating),
    "not rerolled": _of_sites(Sites.not_rerolled),
    "more dice": _of_sites(Sites.joined),
    "count dice": _count,
    "less dice": _of_sites(lambda sites, pool, other: sites.as_dice(pool).less(other)),
    "best": _of_sites(lambda sites, number, pool: sites.as_dice(pool).best(whole(number))),
    "worst": _of_sites(lambda sites, number, pool: sites.as_dice(pool).worst(whole(number))),
    "matching": _of_sites(lambda sites, pool: sites.exactly(pool).matching()),
    "faces": _of_sites(lambda sites, pool: tuple(dict.fromkeys(sites.exactly(pool).faces))),
}


@lru_cache(maxsize=32)
def watched_code(program: Program, asks: bool, exact: bool = True, sweeps: bool = False) -> Code:
    """For sampling, which is not exact, only swept stats and the guard on secrets."""
    code = Code(program, asks)
    code.builders.update((_BUILDERS if exact else {}) | ({"stat": _stat} if sweeps else {}))
    code.builders.update({op: _unless_secret(code.builders[op]) for op in ("state", "local")})
    return code
