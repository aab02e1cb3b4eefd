"""A program made ready to run."""

from collections import Counter
from typing import Any

from rulelang.engine.operations.expression import Closures
from rulelang.engine.operations.names import Constant
from rulelang.engine.program.program import Program
from rulelang.engine.world.values import default_of
from rulelang.language.declarations.rulebook import Field
from rulelang.language.source import Span


class Code(Closures):
    def __init__(self, program: Program, asks: bool = False, reached: Counter[Span] | None = None) -> None:
        tracked = [field for field in program.book.fields.values() if field.tracked]
        super().__init__({field: _first_value(program, field) for field in tracked}, asks, reached)
        self.program = program
        self.secret_actions = {
            name for name, action in program.actions.items() if action.offer and action.offer.is_secret
        }
        self.plans: dict[object, Any] = {}  # what other modules work out once about a part of the program


def _first_value(program: Program, field: Field) -> object:
    _, start = program.starts.get(field, (0, None))
    return start.value if isinstance(start, Constant) else default_of(field.type)
