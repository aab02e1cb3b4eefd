"""What every part of the resolver shares. The parts call each other through this, so that none imports another."""

from abc import abstractmethod
from contextlib import AbstractContextManager
from itertools import count

from rulelang.compiler.expressions.arguments import Passed
from rulelang.compiler.names import operators
from rulelang.compiler.names.operators import convert
from rulelang.compiler.names.scope import Scope
from rulelang.compiler.names.witness import Witness
from rulelang.compiler.phrases.phrasebook import Phrasebook
from rulelang.compiler.phrases.reading import Reading
from rulelang.engine.operations.expression import Expr
from rulelang.engine.operations.geometry import HeightOf
from rulelang.engine.operations.names import Local
from rulelang.engine.operations.phrase import Category, Part
from rulelang.engine.program.program import ACTOR
from rulelang.language import limits
from rulelang.language.declarations.rulebook import HEIGHT, Remark, Rulebook
from rulelang.language.declarations.types import DISTANCE, TRUTH, Type
from rulelang.language.diagnostics import Report, mistake
from rulelang.language.source import Span
from rulelang.language.syntax.tree import Node


class TooLarge(Exception):
    def __init__(self, span: Span, limit: int) -> None:
        self.span, self.limit = span, limit


class Resolving:
    def __init__(self, book: Rulebook, phrases: Phrasebook, report: Report, witness: Witness) -> None:
        self.book, self.phrases, self.report, self.witness = book, phrases, report, witness
        self.expanded: set[Span] = set()
        self.identities = witness.identities
        self.latest: dict[Reading, Expr] = {}  # what each part of a phrase came to, for wording a question
        self.option_taken: dict[Node, Local] = {}  # for an `after itself` that is about an option
        self.passed: Passed = {}
        self.remarks: list[Remark] = []
        self.always: dict[Span, Remark | None] = {}
        self.commanded: dict[Span, tuple[str, ...]] = {}  # each `perform` by a friend, with its actions
        self.aspects = 0  # all that the lines so far look at
        self.changes_heights = False
        self._slots = count(ACTOR + 1)
        self._size, self._largest = 0, limits.expanded_size(sum(len(top.lines()) for top in book.tree))

    @abstractmethod
    def value(self, node: Node, scope: Scope, want: Category = "value") -> Expr: ...

    @abstractmethod
    def reading(self, reading: Reading, scope: Scope, want: Category = "value") -> Expr: ...

    @abstractmethod
    def modified(self, base: Expr, target: object, scope: Scope) -> Expr: ...

    @abstractmethod
    def aside(self) -> AbstractContextManager[None]: ...

    def changed_height(self, model: Expr, scope: Scope) -> Expr | None:
        """A model's height, if some rule that reaches this place changes it."""
        printed = HeightOf(DISTANCE, model.span, model)
        height = self.modified(printed, HEIGHT, scope if scope.subject is model else scope.about(model))
        return None if height is printed else height

    def remark_if_always(self, remark: Remark, holds_here: bool) -> None:
        """It is made only if it holds at every place where its line is written out."""
        self.always[remark.span] = self.always.get(remark.span, remark) if holds_here else None

    def grow(self, span: Span) -> None:
        self._size += 1
        if self._size > self._largest:
            raise TooLarge(span, self._largest)

    def local(self, type: Type, span: Span, secret: bool = False) -> Local:
        return Local(next(self._slots), type, span, secret)

    def member(self, group: Expr, span: Span) -> Local:
        return self.identities.drawn(self.local(group.type.member, span), group)

    def typed(self, node: Node, scope: Scope, wanted: Type) -> Expr:
        return convert(self.value(node, scope, "test" if wanted == TRUTH else "value"), wanted)

    def group(self, node: Node, scope: Scope) -> Expr:
        if node.kind in ("all", "either"):
            return operators.union([self.value(part, scope, "group") for part in node], node.span)
        return operators.as_group(self.value(node, scope, "group"))

    def compared_with(self, left: Expr, reading: Reading, scope: Scope) -> Expr:
        """A name beside a word-valued stat is one of its words, even if a trait has that name too."""
        if reading.form == "name" and reading.data in left.type.words:
            return operators.word(reading.data, reading.span)
        return self.reading(reading, scope)

    def any_one(self, hole: Reading, scope: Scope) -> Expr:
        """In `near any enemy`, what the phrase is given is the group."""
        if hole.part is Part.ALL:
            hint = f'write "any {hole.holes[0].span.text}"; or start with the group, as in "all models are ..."'
            raise mistake(hole.span, "a group here stands for any one of its members", hint)
        return self.reading(hole.holes[0], scope, "group") if hole.part is Part.SOME else self.reading(hole, scope)

    def hole_scope(self, reading: Reading, hole: Reading, scope: Scope) -> Scope:
        """A possessive reaches the hole that it stands beside; the others are read where the line stands."""
        return scope if hole.atoms[0] is reading.atoms[0] else scope.spoken
