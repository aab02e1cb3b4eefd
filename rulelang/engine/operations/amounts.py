"""Arithmetic and modifiers."""

import math
from abc import abstractmethod
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from rulelang.engine.operations.expression import Calculation, Closures, Expr, Function, applied
from rulelang.engine.operations.names import YES, Constant
from rulelang.engine.operations.phrase import Gives, Part, Phrase, Use
from rulelang.engine.world.aspects import Aspect
from rulelang.engine.world.world import Locals, World
from rulelang.language import limits
from rulelang.language.declarations.types import DISTANCE, NUMBER, Type
from rulelang.language.diagnostics import mistake
from rulelang.language.source import Span
from rulelang.table.shapes import TOLERANCE


def plus(left: float, right: float) -> float:
    total = left + right
    return 0 if math.isnan(total) else total  # unlimited less unlimited


def _scale(how: str, left: float, right: float) -> float:
    """Dividing by 0 gives 0."""
    if not left or not right:
        return 0
    value = left * right if how == "multiply" else left / right
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _capped(value: float) -> float:
    if math.isnan(value):
        return 0
    return value if math.isinf(value) else max(-limits.LARGEST_NUMBER, min(value, limits.LARGEST_NUMBER))


# What each kind of modifier does to a value, but for "set".
CHANGES: dict[str, Callable[[Any, Any], Any]] = {
    "add": plus,
    "subtract": lambda left, right: plus(left, -right),
    "multiply": lambda left, right: _capped(_scale("multiply", left, right)),
    "divide": lambda left, right: _capped(_scale("divide", left, right)),
    "round up": lambda value, slack: value if math.isinf(value) else math.ceil(value - slack),
    "round down": lambda value, slack: value if math.isinf(value) else math.floor(value + slack),
    "at least": max,
    "at most": min,
}


class Arithmetic(Expr):
    looks_at = Aspect.NOTHING

    @property
    @abstractmethod
    def how(self) -> str: ...

    def _within_limit(self, value: float) -> float:
        if limits.LARGEST_NUMBER < abs(value) < math.inf:
            raise mistake(self.span, f"this comes to more than the limit of {limits.LARGEST_NUMBER:,}")
        return 0 if math.isnan(value) else value


class Sum(Arithmetic):
    @property
    def sign(self) -> int:
        return 1 if self.how == "add" else -1

    def build(self, code: Closures) -> Function:
        (left, right), sign, largest = code.arguments(self), self.sign, limits.LARGEST_NUMBER

        def total(world: World, names: Locals) -> float:
            value: float = left(world, names) + sign * right(world, names)
            return value if -largest <= value <= largest else self._within_limit(value)

        return total


class Add(Sum):
    how = "add"


class Subtract(Sum):
    how = "subtract"


class _Product(Arithmetic):
    def build(self, code: Closures) -> Function:
        how = self.how
        return applied(lambda left, right: self._within_limit(_scale(how, left, right)), code.arguments(self))


class Multiply(_Product):
    how = "multiply"


class Divide(_Product):
    how = "divide"


class AtLeast(Arithmetic):
    how = "at least"

    def build(self, code: Closures) -> Function:
        amount, floor = code.arguments(self)
        return lambda world, names: b if (a := amount(world, names)) < (b := floor(world, names)) else a


class AtMost(Arithmetic):
    how = "at most"

    def build(self, code: Closures) -> Function:
        amount, ceiling = code.arguments(self)
        return lambda world, names: b if (a := amount(world, names)) > (b := ceiling(world, names)) else a


ARITHMETIC: dict[str, type[Arithmetic]] = {op.how: op for op in (Add, Subtract, Multiply, Divide, AtLeast, AtMost)}


class Modifier(NamedTuple):
    how: str  # "set", or a key of CHANGES
    rule: str
    span: Span


Modifying = tuple[Modifier, Expr, Expr]  # with the test under which it applies, and its amount
_STAGES = {"set": 0, "add": 1, "subtract": 1, "at least": 3, "at most": 3}
_STAGES |= dict.fromkeys(("multiply", "divide", "round up", "round down"), 2)


class Modified(Expr):
    """A value with its modifiers: first the last one that sets it, then sums, then products, then limits."""

    looks_at = Aspect.NOTHING
    hands_dice_on = True

    def __init__(self, base: Expr, found: Iterable[Modifying]) -> None:
        ordered = sorted(found, key=lambda entry: _STAGES[entry[0].how])
        super().__init__(
            base.type, base.span, base, *[part for _, guard, amount in ordered for part in (guard, amount)]
        )
        self.modifiers = tuple(modifier for modifier, _, _ in ordered)

    @property
    def base(self) -> Expr:
        return self.args[0]

    @property
    def entries(self) -> list[Modifying]:
        return list(zip(self.modifiers, self.args[1::2], self.args[2::2], strict=True))

    def build(self, code: Closures) -> Function:
        base, reached = code.function(self.base), code.reached
        entries = [(modifier, code.function(guard), code.function(amount)) for modifier, guard, amount in self.entries]
        setters = [(m.span, guard, amount) for m, guard, amount in reversed(entries) if m.how == "set"]
        changers = [(m.span, guard, amount, CHANGES[m.how]) for m, guard, amount in entries if m.how != "set"]
        is_a_plain_cost = len(entries) == 1 and setters and self.args[1] is YES
        if is_a_plain_cost and reached is None:
            return setters[0][2]

        def modified(world: World, names: Locals) -> Any:
            for span, guard, amount in setters:
                if guard(world, names):
                    value = amount(world, names)
                    if reached is not None:
                        reached[span] += 1
                    break
            else:
                value = base(world, names)
            for span, guard, amount, change in changers:
                if guard(world, names):
                    before, value = value, change(value, amount(world, names))
                    if reached is not None and value != before:
                        reached[span] += 1
            return value

        return modified


class ChangeIn(Expr):
    """In a measure: its argument now, less what it was at the baseline."""

    looks_at = Aspect.NOTHING

    def build(self, code: Closures) -> Function:
        amount = code.function(self.args[0])
        return lambda world, names: plus(amount(world, names), -amount(world.baseline or world, names))


def rounding_slack(of: Type) -> float:
    """How near to a whole step counts as on it, so that a third of 3 is not rounded down to 0."""
    return TOLERANCE if of == DISTANCE else 1e-9


class Rounded(Calculation):
    """To a multiple of its second argument. What is within the tolerance of a multiple counts as that multiple."""

    def result(self, value: float, step: float) -> float:
        if step < TOLERANCE or math.isinf(value) or math.isinf(step):
            return value
        return step * self._steps(value, step, rounding_slack(self.type))

    @abstractmethod
    def _steps(self, value: float, step: float, slack: float) -> int: ...

    @classmethod
    def of(cls, use: Use) -> Expr:
        amount, *given = use.args
        step = use.converted(given[0], amount.type) if given else Constant(1, amount.type)
        return cls(amount.type, use.span, amount, step)


class RoundedUp(Rounded):
    def _steps(self, value: float, step: float, slack: float) -> int:
        return math.ceil((value - slack) / step)


class RoundedDown(Rounded):
    def _steps(self, value: float, step: float, slack: float) -> int:
        return math.floor((value + slack) / step)


class NumberRange(Calculation):
    def result(self, first: float, last: float) -> tuple[int, ...]:
        if not last - first < limits.THINGS:
            raise mistake(self.span, f"a range has at most {limits.THINGS:,} numbers")
        return tuple(range(math.ceil(first), math.floor(last) + 1)) if first <= last else ()

    def likely_size(self) -> int:
        first, last = self.args
        if isinstance(first, Constant) and isinstance(last, Constant):
            return max(1, int(last.value - first.value) + 1)
        return super().likely_size() ** 2


def _change_in(use: Use) -> Expr:
    if not use.in_a_measure:
        raise mistake(use.span, '"change in" can be used only in a measure')
    return ChangeIn(use.gives, use.span, *use.args)


def _scaled(operation: type[Arithmetic], by: Constant) -> Callable[[Use], Expr]:
    return lambda use: operation(Type(use.gives.kinds), use.span, use.args[0], by)


RANGE = "{number} to {number}"
_TWO = Constant(2, NUMBER)
_UP, _DOWN = "Up to a multiple of the second amount, or of 1.", "Down to a multiple of the second amount, or of 1."
PHRASES = (
    Phrase("change in {amount}", _change_in, Gives.SAME, "In a measure: the difference that the action made."),
    Phrase(RANGE, NumberRange, NUMBER.group, "The whole numbers from the first to the second."),
    Phrase("half of {amount}", _scaled(Divide, _TWO), Gives.SAME, "Half the amount, not rounded."),
    Phrase("twice {amount}", _scaled(Multiply, _TWO), Gives.SAME, "Double the amount."),
    Phrase("{amount} rounded up to {amount}", RoundedUp.of, Gives.SAME, _UP, part=Part.ROUNDING),
    Phrase("{amount} rounded down to {amount}", RoundedDown.of, Gives.SAME, _DOWN, part=Part.ROUNDING),
    Phrase("{amount} rounded up", RoundedUp.of, Gives.SAME, _UP, part=Part.ROUNDING),
    Phrase("{amount} rounded down", RoundedDown.of, Gives.SAME, _DOWN, part=Part.ROUNDING),
    Phrase("{number} inches", _scaled(Multiply, Constant(1, DISTANCE)), DISTANCE, "That number as a distance."),
)
