"""A designer's words for something, with the values that they quote."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, cast

from rulelang.engine.operations.expression import Closures, Expr
from rulelang.engine.world.values import shown
from rulelang.engine.world.world import Locals, World
from rulelang.language.diagnostics import RulesError
from rulelang.language.source import Span
from rulelang.language.syntax.tree import Lines, Node
from rulelang.language.syntax.wordings import pieces_in
from rulelang.table.table import Unknown

_NO_GAME = Closures({}, asks=False, reached=None)


@dataclass(frozen=True)
class Wording:
    of: Span  # the line that it words
    says: Lines
    quoted: Mapping[Node, Expr] = field(compare=False)  # as read at one place; never a secret

    def text(self, code: Closures, world: World, names: Locals) -> str:
        """A value that cannot be worked out yet, as it needs a choice or a fact of a real table, is shown by name."""

        def is_known(expr: Expr) -> bool:
            return all(name in names for name in expr.free if isinstance(name, int))

        return self._filled(is_known, lambda expr: code.function(expr)(world, names))

    def text_without_a_game(self) -> str:
        """Only constants are worked out."""
        return self._filled(lambda e: not (e.reads or e.free), lambda e: _NO_GAME.make(e)(cast(World, None), {}))

    def _filled(self, is_known: Callable[[Expr], bool], value: Callable[[Expr], Any]) -> str:
        def filled(quote: Node) -> str:
            if (expr := self.quoted.get(quote)) and is_known(expr):
                with suppress(Unknown, RulesError):
                    return shown(value(expr), expr.type)
            return quote.span.text

        return "".join(piece if isinstance(piece, str) else filled(piece) for piece in pieces_in(self.says))
