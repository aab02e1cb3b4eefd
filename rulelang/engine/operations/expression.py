"""An expression, and how it becomes a closure.

Each operation is a subclass of Expr, and states there all that the rest of the project needs:

- `looks_at`: which aspects of the game it reads. One that reads the table is asked of the players
  where there are no coordinates. The checker learns from it which instructions can change its value.
- `build`: how it is worked out in play. A Calculation or a Lookup gives only `result`.
- `build_for_odds`: how it is worked out from coarse dice. By default it has them rolled exactly.

The first two are abstract, so mypy refuses an operation that leaves one out.
"""

import copy
from abc import abstractmethod
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any, Self

from rulelang.engine.world.aspects import Aspect
from rulelang.engine.world.dice import Pool
from rulelang.engine.world.world import Locals, World
from rulelang.language.declarations.rulebook import Field
from rulelang.language.declarations.types import DICE, Type
from rulelang.language.source import Span
from rulelang.memo import Memo

Function = Callable[[World, Locals], Any]
Name = int | Field  # a slot, or a piece of state
_USUAL_GROUP = 10
_NO_NAMES: frozenset[Name] = frozenset()
_OF_EVERY_EXPRESSION = frozenset({"type", "span", "args", "binds", "reads", "free", "work"})


@lru_cache(maxsize=4096)
def _shared(names: frozenset[Name]) -> frozenset[Name]:
    """Most expressions read the same few names as their neighbours, and a set is larger than an expression."""
    return names


@lru_cache(maxsize=4096)
def _with_name(names: frozenset[Name], name: Name) -> frozenset[Name]:
    return _shared(names | {name})


class Expr:
    binds: int | None = None  # the slot that takes each member of the first argument in turn
    hands_dice_on = False  # whether its value is dice that it was given, which it has not looked at

    def __init__(self, type: Type, span: Span, *args: "Expr") -> None:
        self.type, self.span, self.args = type, span, args
        reads, free, work, binds = self.looks_at, _NO_NAMES, 1, self.binds
        for arg in args:
            work += arg.work if binds is None or arg is args[0] else arg.work * args[0].likely_size()
            reads |= arg.reads
            if not arg.free <= free:
                free = arg.free if free <= arg.free else _shared(free | arg.free)
        self.reads: int = reads  # the aspects that it and its arguments look at
        self.work: int = work  # roughly how many steps one evaluation takes
        self.free: frozenset[Name] = _shared(free - {binds}) if binds in free else free  # the names that it reads

    def _also_reads(self, name: Name, secret: bool) -> None:
        self.free = _with_name(self.free, name)
        self.reads |= Aspect.SECRET if secret else Aspect.NOTHING

    @property
    @abstractmethod
    def looks_at(self) -> int:
        """The aspects that it reads itself, apart from its arguments."""

    @abstractmethod
    def build(self, code: "Closures") -> Function: ...

    def build_asking(self, code: "Closures") -> Function | None:
        """How it is worked out on a table without coordinates, where that differs."""
        return None

    def build_for_odds(self, code: "Closures") -> Function:
        if self.hands_dice_on or not any(arg.type == DICE for arg in self.args):
            return self.build(code)
        exact = self.with_args(*[_Exactly(DICE, arg.span, arg) if arg.type == DICE else arg for arg in self.args])
        return exact.build(code)

    def fact(self, world: World, value: "Callable[[Expr], Any]", holds: bool) -> str:
        """For a test: what makes it hold or fail, as a refusal says it."""
        return f'"{self.span.text}" {"holds" if holds else "does not hold"}'

    def likely_size(self) -> int:
        """For a group: about how many members it has."""
        return _USUAL_GROUP

    @property
    def is_secret(self) -> bool:
        return bool(self.reads & Aspect.SECRET)

    @property
    def detail(self) -> Hashable:
        """All that tells it from another operation on the same arguments."""
        own: list[Hashable] = [value for name, value in vars(self).items() if name not in _OF_EVERY_EXPRESSION]
        return type(self).__name__, *own

    def at(self, span: Span) -> Self:
        """The same value, spoken of at another place."""
        moved = copy.copy(self)
        moved.span = span
        return moved

    def with_args(self, *args: "Expr") -> Self:
        """The same operation on other arguments."""
        other = copy.copy(self)
        Expr.__init__(other, self.type, self.span, *args)
        return other

    def walk(self) -> Iterator["Expr"]:
        return walk([self])

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self.span.text}>"


def walk(roots: Iterable[Expr]) -> Iterator[Expr]:
    """Each distinct node once, as terms share their arguments."""
    waiting = list(dict.fromkeys(roots))
    seen = set(waiting)
    while waiting:
        expr = waiting.pop()
        yield expr
        for arg in expr.args:
            if arg not in seen:
                seen.add(arg)
                waiting.append(arg)


class Calculation(Expr):
    """An operation that needs only the values of its arguments."""

    looks_at = Aspect.NOTHING

    @abstractmethod
    def result(self, *values: Any, **never: Any) -> Any: ...

    def build(self, code: "Closures") -> Function:
        return applied(self.result, code.arguments(self))


class Lookup(Expr):
    """An operation that needs the world too."""

    @abstractmethod
    def result(self, *world_and_values: Any, **never: Any) -> Any: ...

    def build(self, code: "Closures") -> Function:
        result, args = self.result, code.arguments(self)
        if len(args) == 1:
            only = args[0]
            return lambda world, names: result(world, only(world, names))
        if len(args) == 2:
            left, right = args
            return lambda world, names: result(world, left(world, names), right(world, names))
        return lambda world, names: result(world, *[arg(world, names) for arg in args])


def applied(result: Callable[..., Any], args: Sequence[Function]) -> Function:
    if len(args) == 1:
        only = args[0]
        return lambda world, names: result(only(world, names))
    if len(args) == 2:
        left, right = args
        return lambda world, names: result(left(world, names), right(world, names))
    return lambda world, names: result(*[arg(world, names) for arg in args])


class _Exactly(Calculation):
    hands_dice_on = True

    def result(self, pool: Pool) -> Pool:
        return pool.exactly()


class Closures:
    """Makes each expression's closure the first time that it is needed."""

    def __init__(self, defaults: Mapping[Field, object], asks: bool, reached: Counter[Span] | None) -> None:
        """`asks` is for a table without coordinates. `reached`, if given, counts the lines that have their say."""
        self.defaults, self.asks, self.reached = defaults, asks, reached
        self.function: Callable[[Expr], Function] = Memo(self.make).__getitem__

    def make(self, expr: Expr) -> Function:
        return (expr.build_asking(self) if self.asks else None) or self.make_plainly(expr)

    def make_plainly(self, expr: Expr) -> Function:
        return expr.build(self)

    def arguments(self, expr: Expr) -> list[Function]:
        return [self.function(arg) for arg in expr.args]
