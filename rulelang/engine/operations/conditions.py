"""Tests, and ways to join them."""

import operator
from abc import abstractmethod
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from rulelang.engine.operations.expression import Calculation, Closures, Expr, Function, applied
from rulelang.engine.operations.names import YES, Constant
from rulelang.engine.operations.phrase import Phrase, Use
from rulelang.engine.operations.pools import Total, coarse_total
from rulelang.engine.operations.unknowns import all_known, decided_by, whatever_the_number
from rulelang.engine.world.aspects import Aspect
from rulelang.engine.world.dice import Pool
from rulelang.engine.world.world import Locals, World
from rulelang.language.declarations.types import DISTANCE, TRUTH
from rulelang.language.source import Span
from rulelang.table.shapes import TOLERANCE
from rulelang.table.things import NOBODY, Thing


class Connective(Expr):
    looks_at = Aspect.NOTHING

    def __init__(self, span: Span, *tests: Expr) -> None:
        super().__init__(TRUTH, span, *tests)

    @property
    @abstractmethod
    def decisive(self) -> bool:
        """The answer of one test that is then the answer of the whole."""

    def build_asking(self, code: Closures) -> Function:
        tests = code.arguments(self)
        return lambda world, names: decided_by(self.decisive, (partial(test, world, names) for test in tests))


class AllOf(Connective):
    decisive = False

    def build(self, code: Closures) -> Function:
        tests = code.arguments(self)

        def every(world: World, names: Locals) -> bool:
            for test in tests:  # noqa: SIM110 (a generator costs more than the tests do)
                if not test(world, names):
                    return False
            return True

        return every


class Either(Connective):
    decisive = True

    def build(self, code: Closures) -> Function:
        tests = code.arguments(self)

        def some(world: World, names: Locals) -> bool:
            for test in tests:  # noqa: SIM110
                if test(world, names):
                    return True
            return False

        return some


class Waivable(Either):
    """A clause, which comes last, and the tests under which it counts as met."""

    @property
    def waivers(self) -> tuple[Expr, ...]:
        return self.args[:-1]

    @property
    def clause(self) -> Expr:
        return self.args[-1]


class Not(Expr):
    looks_at = Aspect.NOTHING

    def build(self, code: Closures) -> Function:
        test = code.function(self.args[0])
        return lambda world, names: not test(world, names)


def negation(test: Expr) -> Expr:
    return Not(TRUTH, test.span, test)


def all_of(tests: Sequence[Expr], span: Span) -> Expr:
    tests = [test for test in tests if test is not YES]
    if len(tests) > 1:
        return AllOf(span, *tests)
    return tests[0] if tests else YES


class Cases(Expr):
    """Its arguments are a test and a value for each case, and then the value for when no test holds."""

    looks_at = Aspect.NOTHING
    hands_dice_on = True

    @property
    def cases(self) -> list[tuple[Expr, Expr]]:
        return list(zip(self.args[:-1:2], self.args[1::2], strict=True))

    @property
    def otherwise(self) -> Expr:
        return self.args[-1]

    def build(self, code: Closures) -> Function:
        cases = [(code.function(test), code.function(value)) for test, value in self.cases]
        usual = code.function(self.otherwise)
        return lambda world, names: next((value for test, value in cases if test(world, names)), usual)(world, names)


class Comparison(Expr):
    """Of two values, which a refusal states."""

    looks_at = Aspect.NOTHING


class Equal(Comparison):
    def build(self, code: Closures) -> Function:
        return applied(operator.eq, code.arguments(self))


class SameWord(Comparison):
    def build(self, code: Closures) -> Function:
        return applied(lambda left, right: str(left).casefold() == str(right).casefold(), code.arguments(self))


class Compare(Comparison):
    """Of two amounts. `how` is "is", "above", "below", "at least" or "at most"."""

    def __init__(self, how: str, span: Span, left: Expr, right: Expr) -> None:
        super().__init__(TRUTH, span, left, right)
        self.how = how

    def _comparer(self) -> Callable[[float, float], bool]:
        slack = TOLERANCE if self.args[0].type == DISTANCE else 1e-9
        compare: dict[str, Callable[[float, float], bool]] = {
            "is": lambda left, right: left == right or abs(left - right) <= slack,
            "above": lambda left, right: left > right + slack,
            "below": lambda left, right: left < right - slack,
            "at least": lambda left, right: left >= right - slack,
            "at most": lambda left, right: left <= right + slack,
        }
        return compare[self.how]

    def build(self, code: Closures) -> Function:
        compare, (left, right) = self._comparer(), self.args
        if isinstance(right, Constant):
            amount, fixed = code.function(left), right.value
            return lambda world, names: compare(amount(world, names), fixed)
        return applied(compare, code.arguments(self))

    def build_asking(self, code: Closures) -> Function | None:
        if not self.reads & Aspect.TABLE or any(isinstance(arg, Total) for arg in self.args):
            return None
        compare, sides = self._comparer(), code.arguments(self)
        return whatever_the_number(lambda world, names: compare(*all_known(sides, world, names)))

    def build_for_odds(self, code: Closures) -> Function:
        """Comparing a total tells only which side of the other value it is on, so higher totals may go the same way."""
        if not any(isinstance(arg, Total) for arg in self.args):
            return self.build(code)
        sides = [code.function(arg.args[0] if isinstance(arg, Total) else arg) for arg in self.args]
        compare = self._comparer()

        def compared(world: World, names: Locals) -> bool:
            pair = [side(world, names) for side in sides]
            amounts = [coarse_total(value) if isinstance(value, Pool) else value for value in pair]
            for value, own, other in zip(pair, amounts, reversed(amounts), strict=True):
                site = value.site if isinstance(value, Pool) else None
                if site and site is site.leeway.site and own <= other + 0.5:
                    site.leeway.room = min(site.leeway.room, max(0, other - own - 0.5))
            return compare(*amounts)

        return compared


class Exists(Calculation):
    def result(self, thing: Thing) -> bool:
        return thing is not NOBODY

    def fact(self, world: World, value: Callable[[Expr], Any], holds: bool) -> str:
        return f"{self.args[0].span.text} is {value(self.args[0])}"


class OptionTaken(Calculation):
    """An option's `after itself`, of the flag that its menu keeps."""

    def result(self, is_taken: bool) -> bool:
        return is_taken

    def fact(self, world: World, value: Callable[[Expr], Any], holds: bool) -> str:
        return "this option has been taken already" if holds else "this option has not been taken yet"


def _unlike(use: Use) -> Expr:
    return Not(TRUTH, use.span, use.compared("is", *use.args))


def _own_value(words: str, how: str, meaning: str) -> Phrase:
    return Phrase(f"with {{own}} {words} {{value}}", lambda use: use.compared(how, *use.args), TRUTH, meaning)


PHRASES = (
    Phrase("not {test}", Not, TRUTH, "The opposite of the test.", passes_owner_on=True),
    _own_value("of", "is", "Whether its own value is this one."),
    Phrase("with {own} other than {value}", _unlike, TRUTH, "Whether its own value is any but this one."),
    _own_value("above", "above", "Whether its own value is greater."),
    _own_value("at least", "at least", "Whether its own value is this or greater."),
    _own_value("at most", "at most", "Whether its own value is this or smaller."),
    _own_value("below", "below", "Whether its own value is smaller."),
)
