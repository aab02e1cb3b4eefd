"""Operations that have the value of their one argument, and only say where it came from."""

from typing import Any

from rulelang.engine.operations.expression import Closures, Expr, Function
from rulelang.engine.operations.quoting import Wording
from rulelang.engine.world.aspects import Aspect
from rulelang.engine.world.world import Locals, World
from rulelang.language.declarations.types import Type
from rulelang.language.source import Span
from rulelang.language.syntax.tree import Node


class Wrapper(Expr):
    looks_at = Aspect.NOTHING
    hands_dice_on = True

    @property
    def inner(self) -> Expr:
        return self.args[0]

    def build(self, code: Closures) -> Function:
        return code.function(self.inner)


class Same(Wrapper):
    """The value under another type, or under the words of a whole phrase."""


class Granting(Same):
    """Whether one line of a rule gives or takes away a trait or a weapon just now."""

    def __init__(self, rule: str, line: Span, holds: Expr) -> None:
        super().__init__(holds.type, line, holds)
        self.rule = rule


class Note(Wrapper):
    """Says which words of the rules a value came from."""

    def _counting(self, code: Closures, line: Span, wanted: bool | None) -> Function:
        inner, reached = code.function(self.inner), code.reached
        if reached is None:
            return inner

        def counted(world: World, names: Locals) -> Any:
            value = inner(world, names)
            if wanted is None or value == wanted:
                reached[line] += 1
            return value

        return counted


class Term(Note):
    def __init__(self, definition: Node, span: Span, meaning: Expr, wording: Wording | None = None) -> None:
        super().__init__(meaning.type, span, meaning)
        self.definition, self.wording = definition, wording

    def build(self, code: Closures) -> Function:
        return self._counting(code, self.definition.span, None)


class RuleLine(Note):
    """A line of rules text. Coverage counts it when its value is `counts_when`, or always if that is None."""

    def __init__(self, type: Type, span: Span, value: Expr, counts_when: bool | None = None) -> None:
        super().__init__(type, span, value)
        self.counts_when = counts_when

    def build(self, code: Closures) -> Function:
        return self._counting(code, self.span, self.counts_when)


def unwrapped(expr: Expr) -> Expr:
    """An expression without the notes that say which words it came from."""
    while isinstance(expr, Note):
        expr = expr.inner
    return expr
