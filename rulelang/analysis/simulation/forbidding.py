"""Which lines are the cause when a clause refuses something. Having been read on the way is not enough."""

from collections.abc import Callable, Iterable, Set
from contextlib import suppress

from rulelang.engine.judging.legality import Judge
from rulelang.engine.operations.amounts import Modified
from rulelang.engine.operations.expression import Expr
from rulelang.engine.operations.notes import RuleLine, Term
from rulelang.engine.program.code import Code
from rulelang.language.source import Span
from rulelang.table.table import Unknown

RulesAt = Callable[[Iterable[Span]], set[str]]  # the named rules that wrote some lines


class Restriction:
    """A clause's test, with the named rules that have a hand in it."""

    def __init__(self, test: Expr, code: Code, rules_at: RulesAt) -> None:
        self._test, self._code, self._rules_at = test, code, rules_at
        spans = {modifier.span for expr in test.walk() if isinstance(expr, Modified) for modifier in expr.modifiers}
        self._modifiers = {span: rules for span in spans if (rules := rules_at([span]))}
        self._variants: dict[frozenset[Span], Expr] = {}
        # A term for an amount, such as a reach, refuses nothing itself.
        parts = [expr for expr in self._without(self._modifiers.keys()).walk() if not expr.type.is_amount]
        self._tests = {expr.definition.span for expr in parts if isinstance(expr, Term)}
        self._tests |= {expr.span for expr in parts if isinstance(expr, RuleLine)}

    def __bool__(self) -> bool:
        return bool(self._modifiers or self._rules_at(self._tests))

    def forbidders(self, judge: Judge) -> set[str]:
        reached = self._code.reached
        assert reached is not None
        reached.clear()
        if self._holds(self._test, judge) is not False:
            return set()
        testing, modifying = self._rules_at(self._tests & reached.keys()), self._modifiers.keys() & reached.keys()
        return testing | {rule for rule in self._rules_at(modifying) if self._tips_it(rule, judge)}

    def _tips_it(self, rule: str, judge: Judge) -> bool:
        """Whether the test would hold without this rule's modifiers, or they are enough alone to make it fail."""
        every = self._modifiers.keys()
        own = {span for span, rules in self._modifiers.items() if rule in rules}
        if self._holds(self._without(own), judge):
            return True
        return self._holds(self._without(every - own), judge) is False and bool(
            self._holds(self._without(every), judge)
        )

    def _holds(self, test: Expr, judge: Judge) -> bool | None:
        with suppress(Unknown):
            return bool(self._code.function(test)(judge.state, judge.names))
        return None

    def _without(self, modifiers: Set[Span]) -> Expr:
        if (key := frozenset(modifiers)) not in self._variants:
            self._variants[key] = _stripped(self._test, key, {})
        return self._variants[key]


def _stripped(expr: Expr, modifiers: Set[Span], done: dict[Expr, Expr]) -> Expr:
    if expr not in done:
        args = tuple(_stripped(arg, modifiers, done) for arg in expr.args)
        copy = expr if args == expr.args else expr.with_args(*args)
        if isinstance(copy, Modified) and any(modifier.span in modifiers for modifier in copy.modifiers):
            copy = Modified(copy.base, [entry for entry in copy.entries if entry[0].span not in modifiers])
        done[expr] = copy
    return done[expr]
