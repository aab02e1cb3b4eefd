"""A program made ready to run. Each expression becomes a closure the first time that it is needed."""

from collections import Counter
from typing import TYPE_CHECKING, Any

from rulelang.engine import asking, operations
from rulelang.engine.state import Function
from rulelang.engine.values import default_of
from rulelang.language.offers import is_secret
from rulelang.language.program import Expr, Op, Program
from rulelang.language.rulebook import Field
from rulelang.language.source import Span
from rulelang.table.things import NOBODY

if TYPE_CHECKING:
    from rulelang.engine.instruction import Instruction


class Code:
    def __init__(self, program: Program, asks: bool = False, reached: Counter[Span] | None = None) -> None:
        """`asks` is for a table without coordinates. `reached`, if given, counts the lines that have their say."""
        self.program, self.asks, self.reached = program, asks, reached
        self.builders = {**operations.BUILDERS, **(asking.BUILDERS if asks else {})}
        self.instructions: dict[Op, Instruction] = {}
        self.secret_actions = {
            name for name, action in program.actions.items() if action.offer and is_secret(action.offer)
        }
        self.plans: dict[object, Any] = {}  # what other modules work out once about a part of the program
        self._functions: dict[Expr, Function] = {}
        self.defaults = {field: self._default(field) for field in program.book.fields.values() if field.tracked}
        # A column holds what differs from the first value. Nobody has none of anything.
        self.blank_columns = {
            field: {} if start == default_of(field.type) else {NOBODY: default_of(field.type)}
            for field, start in self.defaults.items()
        }

    def _default(self, field: Field) -> object:
        start = self.program.starts.get(field)
        if start and start[1].op == "constant":
            return NOBODY if start[1].data is None else start[1].data
        return default_of(field.type)

    def function(self, expr: Expr) -> Function:
        function = self._functions.get(expr)
        if function is None:
            function = self._functions[expr] = self.builders[expr.op](self, expr)
        return function

    def arguments(self, expr: Expr) -> list[Function]:
        return [self.function(arg) for arg in expr.args]
