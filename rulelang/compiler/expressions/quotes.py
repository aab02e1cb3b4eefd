"""Reads the values that wording quotes, at each place where the thing that it words is written out."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, suppress

from rulelang.compiler.expressions.resolving import Resolving
from rulelang.compiler.names.scope import Scope
from rulelang.engine.operations.expression import Expr
from rulelang.engine.operations.quoting import Wording
from rulelang.language.diagnostics import Diagnostic, RulesError, mistake
from rulelang.language.source import Span
from rulelang.language.syntax.tree import Node
from rulelang.language.syntax.wordings import quotes_in


class Quotes:
    def __init__(self, resolver: Resolving, aside: Callable[[], AbstractContextManager[None]]) -> None:
        """Within `aside`, the resolver keeps no trace of what it reads."""
        self._resolver, self._aside = resolver, aside
        self.first: dict[Span, Wording] = {}  # by the line that is worded, as read at its first use
        self._faults: dict[Node, list[Diagnostic]] = {}
        self._understood: set[Node] = set()
        self._is_reading = False

    def wording(self, worded: Node, scope: Scope) -> Wording | None:
        """None if it has no `says` line. A term's wording may quote the term, so quotes have no wording inside them."""
        if not worded.says or self._is_reading:
            return None
        quoted = {quote: value for quote in quotes_in(worded.says) if (value := self._read(quote, scope))}
        wording = Wording(worded.span, worded.says, quoted)
        self.first.setdefault(worded.span, wording)
        return wording

    def _read(self, quote: Node, scope: Scope) -> Expr | None:
        self._is_reading = True
        try:
            with self._aside():
                value = _fit_to_show(self._resolver.value(quote, scope.but(expanding=(), speaker=None)), quote)
        except RulesError as error:
            self._faults.setdefault(quote, list(error.diagnostics))
            return None
        finally:
            self._is_reading = False
        self._understood.add(quote)
        return value

    def mistakes(self) -> Iterator[Diagnostic]:
        """Of quotes that can be read nowhere. The game's wording never stops a house rule from loading."""
        book = self._resolver.book
        for quote, faults in self._faults.items():
            if quote not in self._understood and (book.house_rule_at(quote.span) or not book.house_rules):
                yield from faults

    def without_a_place(self, worded: Node) -> None:
        """For what nothing in play uses. Its constants can still be worked out."""
        quoted = {}
        for quote in quotes_in(worded.says):
            with suppress(RulesError), self._aside():
                quoted[quote] = self._resolver.value(quote, Scope())
        self.first[worded.span] = Wording(worded.span, worded.says, quoted)


def _fit_to_show(value: Expr, quote: Node) -> Expr:
    if value.is_secret:
        raise mistake(quote.span, "this hangs on a secret, which wording would give away", "say it without the braces")
    if "crossing" in value.type.kinds:
        raise mistake(quote.span, "crossings can be tested and counted, but not shown")
    return value
