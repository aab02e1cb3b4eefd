"""Collects the instructions of one routine, with its labels, regions and named slots."""

from abc import abstractmethod
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import TypeVar

from rulelang.compiler.expressions.values import Resolver
from rulelang.compiler.names.scope import Scope
from rulelang.engine.instructions.changes import Assign, Forget, Let, LetTwice
from rulelang.engine.instructions.choices import NEXT, Choose, TakeFirst
from rulelang.engine.instructions.control import Branch, Jump, Loop, NextRound
from rulelang.engine.instructions.instruction import Attempt, Changing, Naming
from rulelang.engine.instructions.placing import Remove
from rulelang.engine.instructions.points import ChoosePoint, ShowTemplate
from rulelang.engine.operations.amounts import Add, Modified, Subtract
from rulelang.engine.operations.directions import DIRECTION, ByCompass
from rulelang.engine.operations.expression import Expr
from rulelang.engine.operations.groups import Count, Without, widest
from rulelang.engine.operations.members import EvenIfRemoved, Gone, Remaining, StillBorne, Things
from rulelang.engine.operations.names import YES, Constant, Local
from rulelang.engine.operations.notes import Granting
from rulelang.engine.operations.quoting import Wording
from rulelang.engine.operations.templates import Template
from rulelang.engine.program.op import Forking, Label, Op, Progress, Region
from rulelang.engine.world.aspects import Aspect
from rulelang.language.declarations.rulebook import Standing
from rulelang.language.declarations.types import MODEL, NUMBER, WORD, Type
from rulelang.language.diagnostics import mistake
from rulelang.language.source import Span
from rulelang.language.syntax.tree import Node
from rulelang.table.areas import COMPASS

Emitted = TypeVar("Emitted", bound=Op)


def _check_can_be_kept(type: Type, span: Span) -> None:
    if "crossing" in type.kinds:  # on a real table, nobody could list them
        raise mistake(span, "crossings can be tested and counted, but not named or gone through")


def _templates_laid_by(expr: Expr) -> Iterator[Template]:
    """Not one for each member of a group, and not one that only some rule's condition speaks of."""
    if isinstance(expr, Template):
        yield expr
    elif expr.reads & Aspect.TEMPLATE and not isinstance(expr, Modified | Granting):
        found = (template for arg in expr.args for template in _templates_laid_by(arg))
        yield from (template for template in found if expr.binds not in template.free)


def _next_of(left: Expr, whole: Expr, span: Span) -> Progress:
    return Progress(Add(NUMBER, span, Subtract(NUMBER, span, whole, left), Constant(1, NUMBER)), whole)


class Assembler:
    def __init__(self, resolver: Resolver) -> None:
        self.resolver, self.book = resolver, resolver.book
        self.ops: list[Op] = []
        self.regions: tuple[Region, ...] = ()
        # The lines that name things on the way to this point. A position runs these, and skips the rest.
        self.lead_in: list[Op] = []
        self.guards: tuple[Expr, ...] = ()  # of the hooks round this point
        self._named: dict[tuple[object, str, Type, bool], Local] = {}
        self.open_choices: set[int] = set()  # the slots of choices that every side sees
        self.rule_wording: Wording | None = None  # of the rule whose hook is being written out

    # A statement holds blocks, which hold statements. The handlers reach blocks through these.

    @abstractmethod
    def block(self, body: Sequence[Node], scope: Scope) -> Scope:
        """Compiles the lines, and returns the scope with the names that they gave."""

    @abstractmethod
    def call(self, step: Node, arguments: dict[str, Expr], span: Span, scope: Scope) -> None: ...

    @abstractmethod
    def moment(
        self,
        kind: str,
        name: str,
        span: Span,
        scope: Scope,
        body: Callable[[Scope], Scope],
        wording: Wording | None = None,
    ) -> Scope:
        """A named block, with all that rules put before it, after it and in its place."""

    @abstractmethod
    def hook(self, hook: Standing, scope: Scope, then: Label | None = None) -> Scope:
        """One rule's lines, if the rule applies here. With `then`, they stand in a block's place, and go on there."""

    @abstractmethod
    def reset_for_leaving(self, block: str) -> None:
        """The `resets after` of each step that an `end` of this block leaves on its way."""

    def emit(self, op: Emitted, span: Span, scope: Scope, secret: bool = False) -> Emitted:
        if self.resolver.aspects & Aspect.TEMPLATE and isinstance(op, Naming | Changing | Branch | Remove):
            self._show_templates(op, span, scope)
        return self._append(op, span, scope, secret)

    def _show_templates(self, op: Op, span: Span, scope: Scope) -> None:
        for template in dict.fromkeys(found for expr in op.reads() for found in _templates_laid_by(expr)):
            self._append(ShowTemplate(template), span, scope)
            for index, choice in enumerate(self.ops):
                if isinstance(choice, ChoosePoint) and choice.slot in template.free:
                    given_later = {name for later in self.ops[index:] for name in later.writes()} - {choice.slot}
                    choice.templates += [template] if given_later.isdisjoint(template.free) else []

    def _append(self, op: Emitted, span: Span, scope: Scope, secret: bool = False) -> Emitted:
        self.resolver.grow(span)
        op.span, op.within, op.subject, op.rule = span, self.regions, scope.subject, scope.rule
        op.secret = secret or scope.secret
        for expr in op.shown():
            op.secret |= expr.is_secret
        op.in_hook = bool(scope.expanding) and isinstance(scope.expanding[-1], Standing)
        if op.in_hook and self.rule_wording:
            op.rule_wording = self.rule_wording
        self.ops.append(op)
        if isinstance(op, Naming | NextRound) or (isinstance(op, Assign) and op.names_a_thing):
            self.lead_in.append(op)
        return op

    def attempt(
        self, op: Attempt, failed: Label, span: Span, scope: Scope, optional: bool = False, secret: bool = False
    ) -> Attempt:
        op.failed, op.optional = failed, optional
        return self.emit(op, span, scope, secret)

    def word(self, line: Node, start: int, scope: Scope) -> None:
        """Gives a line's wording to its own instructions, of those from `start` on."""
        if wording := self.resolver.quotes.wording(line, scope):
            for op in self.ops[start:]:
                if op.span == line.span:
                    op.wording = wording

    def mark(self, label: Label | None = None) -> Label:
        label = label or Label()
        label.pc = len(self.ops)
        return label

    def jump(self, label: Label, span: Span, scope: Scope) -> None:
        self.emit(Jump(label), span, scope)

    def named(self, name: str, value: Expr | Type, span: Span, scope: Scope) -> Local:
        """The slot for a given name. It is secret if it is given in secret, or its value is."""
        type = value.type if isinstance(value, Expr) else value
        _check_can_be_kept(type, span)
        secret = scope.secret or (isinstance(value, Expr) and value.is_secret)
        key = scope.home, name, type, secret
        if key not in self._named:
            self._named[key] = self.resolver.identities.called(self.resolver.local(type, span, secret), name)
        if isinstance(value, Expr):
            self.resolver.identities.named(self._named[key], value)
        return self._named[key]

    def forgetting(self, span: Span, scope: Scope) -> list[int]:
        """Clears the slots that are put in the list, so that a line which is skipped leaves no stale value."""
        slots: list[int] = []
        self.emit(Forget(slots), span, scope)
        return slots

    def hold(self, value: Expr, span: Span, scope: Scope) -> Local:
        """A value worked out once, here."""
        _check_can_be_kept(value.type, value.span)
        local = self.resolver.local(value.type, value.span, value.is_secret)
        self.emit(Let(local.slot, value), span, scope)
        self.resolver.identities.copied(local, value)
        return local

    def random_direction(self, span: Span, scope: Scope) -> Expr:
        drawn, onward = self.resolver.local(WORD, span), Label()
        self.attempt(Choose(drawn.slot, Constant(COMPASS, WORD.group), "direction", True), onward, span, scope)
        self.mark(onward)
        return ByCompass(DIRECTION, span, drawn)

    def hold_a_count(self, value: Expr, span: Span, scope: Scope) -> tuple[Local, Local]:
        """A number or a group that a loop uses up, and a copy that stays whole, to show how far the loop has got."""
        _check_can_be_kept(value.type, value.span)
        left, whole = (self.resolver.local(value.type, value.span, value.is_secret) for _ in range(2))
        self.emit(LetTwice(left.slot, value, copy=whole.slot), span, scope)
        self.resolver.identities.copied(left, value)
        return left, whole

    def count_choices(self, start: int, progress: Progress) -> None:
        """Gives the progress of a loop to its own choices, which are the instructions from `start` on."""
        for op in self.ops[start:]:
            is_its_own = all(region.kind == "option" for region in op.within[len(self.regions) :])
            if is_its_own and op.rule == self.ops[start].rule and op.facts.forking is Forking.FORKS:
                op.progress = op.progress or progress

    @contextmanager
    def sometimes(self) -> Iterator[None]:
        """Round code that may not run."""
        before = len(self.lead_in)
        try:
            yield
        finally:
            del self.lead_in[before:]

    @contextmanager
    def only_if(self, test: Expr, span: Span, scope: Scope) -> Iterator[None]:
        if test is YES:
            yield
            return
        past = Label()
        self._append(Branch(test, past), span, scope)
        with self.sometimes():
            yield
        self.mark(past)

    @contextmanager
    def loop(self, span: Span, scope: Scope) -> Iterator[Label]:
        """Repeats its code until something jumps to the label that it gives."""
        again, past = self.mark(), Label()
        with self.sometimes():
            yield past
        self.emit(Loop(again), span, scope)
        self.mark(past)

    @contextmanager
    def each(self, member: Local, group: Expr, order: str, span: Span, scope: Scope) -> Iterator[None]:
        """Runs its code once for each member that has not been removed by the time that its turn comes.

        `order` is "listed", "any" or "random".
        """
        waiting, whole = (
            self.hold_a_count(group, span, scope) if order == "any" else (self.hold(group, span, scope), None)
        )
        with self.loop(span, scope) as past:
            of_the_removed = any(isinstance(expr, Gone) for expr in group.walk())
            is_one_models = isinstance(whole_group := widest(group), Things) and whole_group.whose.type == MODEL
            remaining = StillBorne if is_one_models and group.type.kind == "weapon" else Remaining
            remaining = EvenIfRemoved if self.resolver.identities.is_of_the_removed(group) else remaining
            left = waiting if of_the_removed else remaining(group.type, group.span, waiting)
            if order == "listed":
                self.attempt(TakeFirst(member.slot, left), past, span, scope)
            else:
                op = self.attempt(Choose(member.slot, left, NEXT, at_random=order == "random"), past, span, scope)
                if whole:
                    op.progress = _next_of(Count(NUMBER, span, left), Count(NUMBER, span, whole), span)
            self.emit(Let(waiting.slot, Without(group.type, span, waiting, member)), span, scope)
            yield

    @contextmanager
    def region(self, kind: str, name: str, wording: Wording | None = None) -> Iterator[Region]:
        outer = self.regions
        self.regions = (*outer, region := Region(kind, name, Label(), wording))
        try:
            yield region
        finally:
            self.regions = outer
        self.mark(region.end)
