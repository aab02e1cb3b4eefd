"""Collects the instructions of one routine, with its labels, regions and named slots."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from rulelang.language.diagnostics import mistake
from rulelang.language.expressions import Resolver
from rulelang.language.operators import YES
from rulelang.language.program import Expr, Label, Op, Reads, Region
from rulelang.language.rulebook import Standing
from rulelang.language.scope import Scope
from rulelang.language.source import Span
from rulelang.language.types import Type


def _shown(kind: str, args: tuple[Expr, ...], more: dict[str, Any]) -> Sequence[Expr]:
    """What an instruction's prompt or its line of the log would give away."""
    if kind in ("move", "place"):
        passages = more["data"].passages.values() if kind == "move" else ()
        prices = [expr for passage in passages for price in passage.prices for expr in price]
        return [*args, *(clause.test for clause in more["data"].must), *prices]
    if kind == "assign":
        return args[:1] if args[0].op == "local" else ()
    return args if kind in ("choose", "pick dice", "bind", "roll", "reroll") else ()


def _check_can_be_kept(type: Type, span: Span) -> None:
    if "crossing" in type.kinds:  # on a real table, nobody could list them
        raise mistake(span, "crossings can be tested and counted, but not named or gone through")


class Assembler:
    def __init__(self, resolver: Resolver) -> None:
        self.resolver = resolver
        self.ops: list[Op] = []
        self.regions: tuple[Region, ...] = ()
        # The lines that name things on the way to this point. A position runs these, and skips the rest.
        self.lead_in: list[Op] = []
        self._named: dict[tuple[object, str, Type, bool], Expr] = {}
        self.open_choices: set[int] = set()  # the slots of choices that every side sees

    def op(self, kind: str, span: Span, scope: Scope, *args: Expr, **more: Any) -> Op:
        secret = (
            more.pop("secret", False) or scope.secret or any(a.reads & Reads.SECRET for a in _shown(kind, args, more))
        )
        in_hook = bool(scope.expanding) and isinstance(scope.expanding[-1], Standing)
        return Op(
            kind, span, self.regions, scope.subject, args, secret=secret, rule=scope.rule, in_hook=in_hook, **more
        )

    def emit(self, kind: str, span: Span, scope: Scope, *args: Expr, **more: Any) -> Op:
        self.resolver.grow(span)
        op = self.op(kind, span, scope, *args, **more)
        self.ops.append(op)
        if kind in ("let", "choose", "round"):
            self.lead_in.append(op)
        return op

    def mark(self, label: Label | None = None) -> Label:
        label = label or Label()
        label.pc = len(self.ops)
        return label

    def jump(self, label: Label, span: Span, scope: Scope) -> None:
        self.emit("jump", span, scope, jump=label)

    def named(self, name: str, value: Expr | Type, span: Span, scope: Scope) -> Expr:
        """The slot for a given name. It is secret if it is given in secret, or its value is."""
        type = value.type if isinstance(value, Expr) else value
        _check_can_be_kept(type, span)
        secret = scope.secret or (isinstance(value, Expr) and bool(value.reads & Reads.SECRET))
        key = scope.home, name, type, secret
        if key not in self._named:
            self._named[key] = self.resolver.local(type, span, secret)
        return self._named[key]

    def forgetting(self, span: Span, scope: Scope) -> list[int]:
        """Clears the slots that are put in the list, so that a line which is skipped leaves no stale value."""
        slots: list[int] = []
        self.emit("forget", span, scope, data=slots)
        return slots

    def hold(self, value: Expr, span: Span, scope: Scope) -> Expr:
        """A value worked out once, here."""
        _check_can_be_kept(value.type, value.span)
        local = self.resolver.local(value.type, value.span, bool(value.reads & Reads.SECRET))
        self.emit("let", span, scope, value, slot=local.data)
        self.resolver.identities.copied(local, value)
        return local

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
        self.emit("branch", span, scope, test, jump=past)
        with self.sometimes():
            yield
        self.mark(past)

    @contextmanager
    def loop(self, span: Span, scope: Scope) -> Iterator[Label]:
        """Repeats its code until something jumps to the label that it gives."""
        again, past = self.mark(), Label()
        with self.sometimes():
            yield past
        self.emit("loop", span, scope, jump=again)
        self.mark(past)

    @contextmanager
    def each(self, member: Expr, group: Expr, order: str, span: Span, scope: Scope) -> Iterator[None]:
        """Runs its code once for each member that has not been removed by the time that its turn comes."""
        waiting = self.hold(group, span, scope)
        with self.loop(span, scope) as past:
            of_the_removed = any(expr.op == "gone" for expr in group.walk())
            left = waiting if of_the_removed else Expr("remaining", group.type, group.span, (waiting,))
            self.emit("choose", span, scope, left, slot=member.data, jump=past, data=(order, "next"))
            self.emit("let", span, scope, Expr("without", group.type, span, (waiting, member)), slot=waiting.data)
            yield

    @contextmanager
    def region(self, kind: str, name: str) -> Iterator[None]:
        outer = self.regions
        self.regions = (*outer, region := Region(kind, name, Label()))
        try:
            yield
        finally:
            self.regions = outer
        self.mark(region.end)
