"""Says why an expression has its value: for refusals, and for the modifiers shown in the log."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from typing import Any

from rulelang.engine.operations.amounts import CHANGES, Modified, Modifier, Modifying, Sum
from rulelang.engine.operations.asking import Said
from rulelang.engine.operations.conditions import Cases, Comparison, Connective, Not, Waivable
from rulelang.engine.operations.expression import Expr
from rulelang.engine.operations.groups import AnyOf, Count, Filter, OverMembers
from rulelang.engine.operations.members import Whereabouts
from rulelang.engine.operations.names import Constant, FieldOf
from rulelang.engine.operations.notes import Granting, RuleLine, Same, Term, Wrapper, unwrapped
from rulelang.engine.program.state import State
from rulelang.engine.world.dice import Bonus, Pool
from rulelang.engine.world.values import number, shown
from rulelang.engine.world.world import Locals
from rulelang.language.declarations.types import DISTANCE, TRUTH
from rulelang.table.table import Unknown

HANGS_ON_A_SECRET = "that hangs on a secret"
_FACTS_OF_A_LIST = 3  # where every test of a list had its part, this many are told
_MEMBERS_TRIED = 3


class Explainer:
    def __init__(self, state: State, names: Locals) -> None:
        self.state, self.names = state, names
        self._values: dict[Expr, Any] = {}

    def value(self, expr: Expr) -> Any:
        if expr not in self._values:
            self._values[expr] = self.state.code.function(expr)(self.state, self.names)
        return self._values[expr]

    def is_known_to_be(self, expr: Expr, wanted: bool) -> bool:
        with suppress(Unknown):
            return bool(self.value(expr)) == wanted
        return False

    # ---- Conditions

    def why(self, expr: Expr) -> str:
        """The facts that make a condition true, or false."""
        try:
            return self._why(expr, bool(self.value(expr)))
        except Unknown:
            return ""

    def _why(self, expr: Expr, holds: bool) -> str:
        if expr.is_secret and not isinstance(expr, Wrapper | Not | Connective):
            return HANGS_ON_A_SECRET
        match expr:
            case Said() if self.state.code.asks and not expr.is_secret:
                return self._told(expr, holds)
            case Granting() if not expr.is_secret:
                return f'{expr.rule} says "{expr.span.text}"' if holds else ""
            case Wrapper() | Not():
                return self.why(expr.args[0])
            case Waivable():
                return self.why(expr.clause) or _joined(map(self.why, expr.waivers))
            case Connective():
                agreeing = (test for test in expr.args if self.is_known_to_be(test, holds))
                one_settles_it = holds == expr.decisive
                return _joined(map(self.why, islice(agreeing, 1 if one_settles_it else _FACTS_OF_A_LIST)))
            case Cases():
                return self.why(next((value for test, value in expr.cases if self.value(test)), expr.otherwise))
            case Modified():
                setters = [modifier for modifier, _, _ in self.active(expr)]
                return f"{self._cited(setters[-1])} says so" if setters else self.why(expr.base)
            case AnyOf():
                return self._why_any(expr.group, holds)
            case Comparison():
                return _joined(map(self._stated, expr.args))
        return expr.fact(self.state, self.value, holds)

    def _told(self, said: Said, holds: bool) -> str:
        """On a real table: the answer that the players gave, or the one that follows from theirs."""
        text = said.words(self.value, self.names).text()
        if said.is_answered(self.state.code, self.state, self.names):
            return f"the players said {shown(holds)} to: {text}"
        return self.why(said.inner) or f"the players' answers mean {shown(holds)} to: {text}"

    def _why_any(self, group: Expr, holds: bool) -> str:
        members = unwrapped(group)
        if not holds:
            said = group.span.text
            if (
                isinstance(members, Filter)
                and isinstance(members.group, Whereabouts)
                and said == members.each.span.text
            ):
                return f"no model of {self.value(members.group.whose)} is {said}"
            if said.startswith("any "):  # the group's words are those of the whole test
                return f"it is not so that {said}"
            return f"there are none of {said}" if said.startswith("its ") or "'s " in said else f"there is no {said}"
        first = self.value(group)[0]
        if not isinstance(members, Filter):
            return f"there is {first}"
        why = Explainer(self.state, {**self.names, members.binds: first}).why(members.each)
        is_unnamed = why and first.kind == "unit" and str(first) not in why
        return f"in {first}, {why}" if is_unnamed else why or f"there is {first}"

    def why_empty(self, group: Expr) -> str:
        """Why the first few that might have been in a group are not."""
        members = unwrapped(group)
        if not isinstance(members, Filter):
            return ""
        try:
            candidates = self.value(members.group)[:_MEMBERS_TRIED]
        except Unknown:
            return ""
        tried = (Explainer(self.state, {**self.names, members.binds: one}) for one in candidates)
        return _joined(one.why(members.each) for one in tried) or self.why_empty(members.group)

    def _stated(self, expr: Expr) -> str:
        inner, value = unwrapped(expr), shown(self.value(expr), expr.type)
        if isinstance(inner, Constant | Same):
            return ""
        named = inner.base if isinstance(inner, Modified) else inner
        if isinstance(named, FieldOf):
            return f"{self.value(named.owner)}'s {named.label} is {value}"
        if isinstance(inner, Count) and expr.span == inner.args[0].span:  # as in `more than 1 model`
            return f'the count of "{expr.span.text}" is {value}'
        return f"{expr.span.text} is {value}"

    # ---- Amounts

    def active(self, expr: Modified) -> Iterator[Modifying]:
        return (entry for entry in expr.entries if self.is_known_to_be(entry[1], True))

    def _cited(self, modifier: Modifier) -> str:
        house_rule = self.state.code.program.book.house_rule_at(modifier.span)
        if house_rule and house_rule != modifier.rule:
            return f"{modifier.rule} (house rule {house_rule})".strip()
        return f"house rule {house_rule}" if house_rule else modifier.rule

    def parts(self, expr: Expr) -> list[Bonus]:
        """Amounts that add up to the value, each with the stat or the rule that it comes from."""
        if expr.is_secret or isinstance(expr, Constant):
            return [Bonus(self.value(expr), "")]
        match expr:
            case Term() if not isinstance(unwrapped(expr), Sum | Modified | FieldOf | Constant):
                pass  # it has the term's own name
            case Same() | Term() | RuleLine():
                return self.parts(expr.inner)
            case Sum():
                left, right = map(self.parts, expr.args)
                return left + [Bonus(expr.sign * amount, source) for amount, source in right]
            case Modified():
                return self._modified_parts(expr)
            case FieldOf():
                return [Bonus(self.value(expr), expr.label)]
        return [Bonus(self.value(expr), expr.span.text)]

    def _modified_parts(self, expr: Modified) -> list[Bonus]:
        active = list(self.active(expr))
        parts = [] if active and active[0][0].how == "set" else self.parts(expr.base)
        for modifier, _, amount in active:
            before = sum(part.amount for part in parts)
            if modifier.how == "set":
                parts = [Bonus(self.value(amount), self._cited(modifier))]
            elif change := CHANGES[modifier.how](before, self.value(amount)) - before:
                parts.append(Bonus(change, self._cited(modifier)))
        return parts

    def working(self, expr: Expr) -> str:
        """In brackets, the modifiers that went into an amount. A sum for only a part of it starts with "with"."""
        notes = self.modifiers(expr)
        if notes and isinstance(unwrapped(expr), Sum) and expr.type == DISTANCE:
            return f" ({written(self.parts(expr))} = {shown(self.value(expr), expr.type)})"
        is_the_whole = isinstance(unwrapped(expr), Modified)
        return f" ({'' if is_the_whole else 'with '}{'; '.join(notes)})" if notes else ""

    def modifiers(self, expr: Expr) -> list[str]:
        """Each stat or term in the expression that some rule changes just now, as a sum."""
        if not has_modifiers(self.state, expr):
            return []
        if expr.is_secret or expr.type == TRUTH or isinstance(expr, Cases | Said):
            return []
        if isinstance(expr, Modified) and expr.type.is_amount and any(self.active(expr)):
            parts = self.parts(expr)
            label = f"{expr.span.text} " if isinstance(expr.base, Term) else ""
            return [f"{label}{written(parts)} = {shown(self.value(expr), expr.type)}"] if parts[-1].source else []
        inner = expr.args[:1] if isinstance(expr, OverMembers | Modified) else expr.args
        return list(dict.fromkeys(note for arg in inner for note in self.modifiers(arg)))


def has_modifiers(state: State, expr: Expr) -> bool:
    plans = state.code.plans
    if expr not in plans:
        plans[expr] = isinstance(expr, Modified) or any(has_modifiers(state, arg) for arg in expr.args)
    return bool(plans[expr])


def written(parts: Iterable[Bonus]) -> str:
    """`3 Attacks + 1 Rage - 2 Fog`"""
    terms = [f"{'-' if amount < 0 else '+'} {number(abs(amount))} {source}".rstrip() for amount, source in parts]
    return " ".join(terms).removeprefix("+ ")


def worked(pool: Pool) -> str:
    """`7 + 2 Strength = 9`"""
    parts = [*(Bonus(face, "") for face in pool.faces), *pool.bonuses]
    return f"{written(parts)} = {number(pool.total)}" if len(parts) > 1 else number(pool.total)


def _joined(facts: Iterable[str]) -> str:
    return ", and ".join(dict.fromkeys(filter(None, facts)))
