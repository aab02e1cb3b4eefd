"""What each operation of an expression does. Every one is pure and gives a value for any arguments."""

import math
import operator
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from rulelang.engine.dice import Bonus, Pool, whole
from rulelang.engine.state import Function, Locals, State
from rulelang.engine.values import WordForAmount, default_of
from rulelang.language import limits, types
from rulelang.language.diagnostics import mistake
from rulelang.language.program import Expr
from rulelang.table.shapes import TOLERANCE
from rulelang.table.things import NOBODY, Thing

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


# ---- Names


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
    owner, default = code.function(expr.args[0]), default_of(expr.type)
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


# ---- Conditions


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


@builds("change")
def _change(code: "Code", expr: Expr) -> Function:
    def change(state: State, names: Locals) -> float:
        now, then = (at.code.function(expr.args[0])(at, names) for at in (state, state.baseline or state))
        return _sum(now, -then)

    return change


# ---- Amounts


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


# ---- Groups


@builds("filter")
def _filter(code: "Code", expr: Expr) -> Function:
    (group, test), slot = code.arguments(expr), expr.binds or 0

    def members(state: State, names: Locals) -> tuple[Any, ...]:
        kept = []
        for member in group(state, names):
            names[slot] = member
            if test(state, names):
                kept.append(member)
        return tuple(kept)

    return members


@builds("any")
def _any(code: "Code", expr: Expr) -> Function:
    if expr.args[0].op != "filter":
        return of_values(bool)(code, expr)
    (group, test), slot = code.arguments(expr.args[0]), expr.args[0].binds or 0

    def some(state: State, names: Locals) -> bool:
        for member in group(state, names):
            names[slot] = member
            if test(state, names):
                return True
        return False

    return some


def _with_extreme(extreme: Callable[[list[Any]], Any]) -> Callable[[tuple[Any, ...], list[Any]], Any]:
    def members(group: tuple[Any, ...], values: list[Any]) -> tuple[Any, ...]:
        wanted = extreme(values) if values else None
        return tuple(member for member, value in zip(group, values, strict=True) if value == wanted)

    return members


_OVER_MEMBERS: dict[str, Callable[[tuple[Any, ...], list[Any]], Any]] = {
    "sum": lambda group, values: _sum(sum(values), 0),
    "highest": lambda group, values: max(values, default=0),
    "lowest": lambda group, values: min(values, default=0),
    "every": lambda group, values: tuple(dict.fromkeys(values)),
    "with highest": _with_extreme(max),
    "with lowest": _with_extreme(min),
}


@builds(*_OVER_MEMBERS)
def _over_members(code: "Code", expr: Expr) -> Function:
    (group, each), slot, combine = code.arguments(expr), expr.binds or 0, _OVER_MEMBERS[expr.op]

    def combined(state: State, names: Locals) -> Any:
        members, values = group(state, names), []
        for member in members:
            names[slot] = member
            values.append(each(state, names))
        return combine(members, values)

    return combined


@builds("first")
def _first(code: "Code", expr: Expr) -> Function:
    default = default_of(expr.type)
    return of_values(lambda group: group[0] if group else default)(code, expr)


def _starting_with(group: tuple[Any, ...], first: object) -> tuple[Any, ...]:
    at = group.index(first) if first in group else 0
    return group[at:] + group[:at]


def _enemies(state: State, _: None, of: Thing) -> tuple[Thing, ...]:
    side, placed = of.side, state.table.placed
    return tuple(
        [model for model in state.setup.game.parts.get("model", ()) if model.side is not side and model in placed]
    )


def _friends(state: State, _: None, of: Thing) -> tuple[Thing, ...]:
    return tuple([model for model in of.side.parts.get("model", ()) if model is not of and model in state.table.placed])


def _gone(state: State, which: tuple[str, str], of: Thing) -> tuple[Thing, ...]:
    relation, kind = which
    owner = {"things": of, "friend": of.side, "enemy": state.setup.game}[relation]
    removed = (thing for thing in owner.parts.get(kind, ()) if state.is_removed(thing))
    return tuple(thing for thing in removed if relation != "enemy" or thing.side is not of.side)


def _card(state: State, name: str, owner: Thing) -> Thing:
    return next((card for card in owner.parts.get("card", ()) if card.id == name), NOBODY)


def _has_card(state: State, name: str, holder: Thing) -> bool:
    return holder in state.cards and any(card.id == name for card in state.cards[holder])


# ---- Dice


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


_OF_VALUES: dict[str, Callable[..., Any]] = {
    "at least": max,
    "at most": min,
    "word for amount": WordForAmount.of,
    "not": operator.not_,
    "equal": operator.eq,
    "same word": lambda left, right: str(left).casefold() == str(right).casefold(),
    "exists": lambda thing: thing is not NOBODY,
    "profile": operator.attrgetter("profile"),
    "alone": lambda member: () if member is NOBODY else (member,),
    "union": lambda *groups: tuple(dict.fromkeys(member for group in groups for member in group)),
    "without": lambda group, unwanted: tuple([member for member in group if member != unwanted]),
    "one of": lambda member, group: member in group,
    "count": len,
    "starting with": _starting_with,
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

_OF_STATE: dict[str, Callable[..., Any]] = {
    "game": lambda state, _: state.setup.game,
    "round": lambda state, _: state.round,
    "during": lambda state, blocks: any(region.name in blocks for region in state.frames[0].op.within),
    "things": State.things,
    "enemy": _enemies,
    "friend": _friends,
    "gone": _gone,
    "remaining": lambda state, _, group: tuple(
        [m for m in group if not (isinstance(m, Thing) and state.is_removed(m))]
    ),
    "removed": lambda state, _, thing: state.is_removed(thing),
    "next side": lambda state, _, side: state.sides[(state.sides.index(state.decider(side)) + 1) % len(state.sides)],
    "card": _card,
    "has card": _has_card,
    "holding": lambda state, _, holder, card: card in state.cards.get(holder, ()),
    "in play": lambda state, _, card: any(card in held for held in state.cards.values()),
    "player of": lambda state, _, card: state.setup.game if card.side is NOBODY else card.side,
    "on table": lambda state, _, thing: thing in state.table.placed,
    "distance": lambda state, _, thing, others: state.table.distance(thing, others),
    "elevation": lambda state, _, thing: state.table.elevation(thing),
    "crossings": lambda state, _, target, obstacles, viewers: state.table.crossings(target, obstacles, viewers),
}


@builds("within")
def _within(code: "Code", expr: Expr) -> Function:
    thing, limit, others = code.arguments(expr)
    return lambda state, names: state.table.within(thing(state, names), limit(state, names), others(state, names))


@builds("visible", "inside", "wholly inside", "standing on", "under")
def _relation(code: "Code", expr: Expr) -> Function:
    return of_state(lambda state, _, thing, others: state.table.relates(thing, expr.op, others))(code, expr)


BUILDERS.update({op: of_values(apply) for op, apply in _OF_VALUES.items()})
BUILDERS.update({op: of_state(apply) for op, apply in _OF_STATE.items()})
