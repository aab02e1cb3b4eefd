"""Says why an expression has its value: for refusals, and for the modifiers shown in the log."""

import math
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from typing import Any

from rulelang.engine.dice import Bonus, Pool
from rulelang.engine.operations.amounts import CHANGES
from rulelang.engine.operations.conditions import earlier_action
from rulelang.engine.state import Locals, State
from rulelang.engine.values import number, shown
from rulelang.language import types
from rulelang.language.operators import unwrapped
from rulelang.language.program import Expr, Modifier, Reads
from rulelang.table.table import Unknown

HANGS_ON_A_SECRET = "that hangs on a secret"
_RELATIONS = {"visible": "visible to", "inside": "inside", "wholly inside": "wholly inside"}
_RELATIONS |= {"standing on": "standing on", "under": "under"}
_CONNECTIVES = frozenset({"line", "same", "said", "term", "not", "waivable", "all", "either"})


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
        args, is_or_not = expr.args, "is" if holds else "is not"
        if expr.reads & Reads.SECRET and expr.op not in _CONNECTIVES:
            return HANGS_ON_A_SECRET
        match expr.op:
            case "said" if self.state.code.asks:
                return self.why(args[0]) or f"the players said {shown(holds)} to: {expr.span.text}"
            case "line" | "same" | "said" | "term" | "not":
                return self.why(args[0])
            case "waivable":
                return self.why(args[-1]) or _joined(map(self.why, args[:-1]))
            case "all" | "either":
                deciding = (arg for arg in args if self.is_known_to_be(arg, holds))
                return _joined(map(self.why, islice(deciding, 3 if holds == (expr.op == "all") else 1)))
            case "cases":
                tests = zip(args[:-1:2], args[1::2], strict=True)
                return self.why(next((value for test, value in tests if self.value(test)), args[-1]))
            case "modified":
                setters = [modifier for modifier, _, _ in self.active(expr)]
                return f"{self._cited(setters[-1])} says so" if setters else self.why(args[0])
            case "after":
                model, earlier = self.value(args[0]), earlier_action(self.state, self.names, expr)
                done = ", ".join(done.action for done in self.state.done.get(model, ()))
                return f"{model} performed {earlier or done or 'nothing'} in this activation"
            case "any":
                return self._why_any(args[0], holds)
            case "state" | "stat" | "trait":
                return f"{self.value(args[0])} {is_or_not} {getattr(expr.data, 'name', expr.data)}"
            case "has card":
                return f"{self.value(args[0])} {'has' if holds else 'does not have'} {expr.data}"
            case "compare" | "equal" | "same word":
                return _joined(self._stated(arg) for arg in args)
            case "within":
                return self._how_far(self.value(args[0]), self.value(args[2]), expr)
            case op if op in _RELATIONS:
                return f"{self.value(args[0])} {is_or_not} {_RELATIONS[op]} {self._group(args[1])}"
            case "constant":
                return ""
        return f'"{expr.span.text}" {"holds" if holds else "does not hold"}'

    def _why_any(self, group: Expr, holds: bool) -> str:
        members = unwrapped(group)
        if not holds:
            said = group.span.text
            return f"there are none of {said}" if said.startswith("its ") or "'s " in said else f"there is no {said}"
        first = self.value(group)[0]
        if members.op != "filter" or members.binds is None:
            return f"there is {first}"
        return Explainer(self.state, {**self.names, members.binds: first}).why(members.args[1]) or f"there is {first}"

    def why_empty(self, group: Expr) -> str:
        """Why the first few that might have been in a group are not."""
        members = unwrapped(group)
        if members.op != "filter" or members.binds is None:
            return ""
        try:
            candidates = self.value(members.args[0])[:3]
        except Unknown:
            return ""
        tried = (Explainer(self.state, {**self.names, members.binds: one}) for one in candidates)
        return _joined(one.why(members.args[1]) for one in tried) or self.why_empty(members.args[0])

    def _how_far(self, thing: Any, others: tuple[Any, ...], expr: Expr) -> str:
        nearest = min(others, key=lambda other: self.state.table.distance(thing, (other,)), default=None)
        gap = self.state.table.distance(thing, others)
        if math.isinf(gap):
            return (
                f"there is no {expr.args[2].span.text} on the table"
                if thing in self.state.table.placed
                else f"{thing} is off the table"
            )
        return f"{thing} is {shown(gap, types.DISTANCE)} from {nearest}"

    def _group(self, expr: Expr) -> str:
        members = self.value(expr)
        return str(members[0]) if len(members) == 1 else f"any {expr.span.text}"

    def _stated(self, expr: Expr) -> str:
        inner, value = unwrapped(expr), shown(self.value(expr), expr.type)
        if inner.op in ("constant", "same"):
            return ""
        named = inner.args[0] if inner.op == "modified" else inner
        if named.op in ("state", "stat"):
            return f"{self.value(named.args[0])}'s {named.data.name} is {value}"
        return f"{expr.span.text} is {value}"

    # ---- Amounts

    def active(self, expr: Expr) -> Iterator[tuple[Modifier, Expr, Expr]]:
        for entry in zip(expr.data, expr.args[1::2], expr.args[2::2], strict=True):
            if self.is_known_to_be(entry[1], True):
                yield entry

    def _cited(self, modifier: Modifier) -> str:
        house_rule = self.state.code.program.book.house_rule_at(modifier.span)
        if house_rule and house_rule != modifier.rule:
            return f"{modifier.rule} (house rule {house_rule})".strip()
        return f"house rule {house_rule}" if house_rule else modifier.rule

    def parts(self, expr: Expr) -> list[Bonus]:
        """Amounts that add up to the value, each with the stat or the rule that it comes from."""
        match "secret" if expr.reads & Reads.SECRET else expr.op:
            case "secret":
                return [Bonus(self.value(expr), "")]
            case "same" | "term" | "line":
                return self.parts(expr.args[0])
            case "add" | "subtract":
                sign = 1 if expr.op == "add" else -1
                return self.parts(expr.args[0]) + [Bonus(sign * a, source) for a, source in self.parts(expr.args[1])]
            case "modified":
                return self._modified_parts(expr)
            case "stat" | "state":
                return [Bonus(self.value(expr), expr.data.name)]
        return [Bonus(self.value(expr), "" if expr.op == "constant" else expr.span.text)]

    def _modified_parts(self, expr: Expr) -> list[Bonus]:
        active = list(self.active(expr))
        parts = [] if active and active[0][0].how == "set" else self.parts(expr.args[0])
        for modifier, _, amount in active:
            before = sum(part.amount for part in parts)
            if modifier.how == "set":
                parts = [Bonus(self.value(amount), self._cited(modifier))]
            elif change := CHANGES[modifier.how](before, self.value(amount)) - before:
                parts.append(Bonus(change, self._cited(modifier)))
        return parts

    def modifiers(self, expr: Expr) -> list[str]:
        """Each stat or term in the expression that some rule changes just now, as a sum."""
        if expr.reads & Reads.SECRET:
            return []
        if expr.op == "modified" and expr.type.is_amount and any(self.active(expr)):
            parts = self.parts(expr)
            label = f"{expr.span.text} " if expr.args[0].op == "term" else ""
            return [f"{label}{written(parts)} = {shown(self.value(expr), expr.type)}"] if parts[-1].source else []
        inner = expr.args[:1] if expr.binds is not None or expr.op == "modified" else expr.args
        if expr.op in ("cases", "said") or expr.type == types.TRUTH:
            return []
        return list(dict.fromkeys(note for arg in inner for note in self.modifiers(arg)))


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
