"""Groups of things, and cards."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from rulelang.engine.operations.amounts import CHANGES
from rulelang.engine.operations.building import builds, by_state, by_values, of_values
from rulelang.engine.state import Function, Locals, State
from rulelang.engine.values import default_of
from rulelang.language.operators import unwrapped
from rulelang.language.program import Expr
from rulelang.table.things import NOBODY, Thing

if TYPE_CHECKING:
    from rulelang.engine.code import Code


def _is_member(expr: Expr, slot: int) -> bool:
    return expr.op == "local" and expr.data == slot


@builds("filter")
def _filter(code: "Code", expr: Expr) -> Function:
    (group, test), slot = code.arguments(expr), expr.binds or 0
    if expr.args[1].op == "trait" and _is_member(expr.args[1].args[0], slot):
        trait = expr.args[1].data
        return lambda state, names: tuple([member for member in group(state, names) if trait in member.traits])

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
    members = expr.args[0] if code.reached is not None else unwrapped(expr.args[0])
    if members.op != "filter":
        return of_values(bool)(code, expr)
    (group, test), slot = code.arguments(members), members.binds or 0
    if code.reached is None and (ends := _nearness_to_one(members.args[1], slot)):
        limit, thing = map(code.function, ends)
        return lambda state, names: state.table.within(thing(state, names), limit(state, names), group(state, names))

    def some(state: State, names: Locals) -> bool:
        for member in group(state, names):
            names[slot] = member
            if test(state, names):
                return True
        return False

    return some


def _nearness_to_one(test: Expr, member: int) -> tuple[Expr, Expr] | None:
    """The limit and the thing of a test like `within 1" of it`, which the table can put to a whole group at once."""
    test = unwrapped(test)
    if test.op != "within":
        return None
    subject, limit, others = map(unwrapped, test.args)
    if _is_member(subject, member) and others.op == "alone" and member not in limit.free | others.free:
        return limit, others.args[0]
    return None


def _with_extreme(extreme: Callable[[list[Any]], Any]) -> Callable[[tuple[Any, ...], list[Any]], Any]:
    def members(group: tuple[Any, ...], values: list[Any]) -> tuple[Any, ...]:
        wanted = extreme(values) if values else None
        return tuple(member for member, value in zip(group, values, strict=True) if value == wanted)

    return members


_OVER_MEMBERS: dict[str, Callable[[tuple[Any, ...], list[Any]], Any]] = {
    "sum": lambda group, values: CHANGES["add"](sum(values), 0),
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


by_values(
    {
        "alone": lambda member: () if member is NOBODY else (member,),
        "union": lambda *groups: tuple(dict.fromkeys(member for group in groups for member in group)),
        "without": lambda group, unwanted: tuple([member for member in group if member != unwanted]),
        "one of": lambda member, group: member in group,
        "count": len,
        "starting with": _starting_with,
    }
)


by_state(
    {
        "things": State.things,
        "enemy": _enemies,
        "friend": _friends,
        "gone": _gone,
        "remaining": lambda state, _, group: (
            tuple([m for m in group if not (isinstance(m, Thing) and state.is_removed(m))]) if state.removed else group
        ),
        "removed": lambda state, _, thing: state.is_removed(thing),
        "next side": lambda state, _, side: state.sides[
            (state.sides.index(state.decider(side)) + 1) % len(state.sides)
        ],
        "card": _card,
        "has card": _has_card,
        "holding": lambda state, _, holder, card: _has_card(state, card.id, holder),
        "in play": lambda state, _, card: any(card in held for held in state.cards.values()),
        "player of": lambda state, _, card: state.setup.game if card.side is NOBODY else card.side,
    }
)
