"""Conditions, loops and ways out of them."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from rulelang.language import operators
from rulelang.language.diagnostics import mistake
from rulelang.language.operators import constant
from rulelang.language.phrases import names_given
from rulelang.language.program import Expr, Label
from rulelang.language.rulebook import ANY_ACTION
from rulelang.language.scope import GAME, Scope
from rulelang.language.syntax import Node
from rulelang.language.types import NUMBER, SIDE, TRUTH

if TYPE_CHECKING:
    from rulelang.language.statements import Builder

Handler = Callable[["Builder", Node, Scope], Scope | None]


def conditional(builder: "Builder", test: Node, line: Node, alternatives: Sequence[Node], scope: Scope) -> Scope:
    failed = Label()
    with builder.resolver.report.catching():
        builder.emit("branch", line.span, scope, builder.resolver.typed(test, scope, TRUTH), jump=failed)
    with builder.sometimes():
        taken = builder.block(line.body, scope)
    other = otherwise(builder, failed, alternatives, scope)
    return scope.naming({name: value for name, value in taken.names.items() if other.names.get(name) is value})


def otherwise(builder: "Builder", failed: Label, alternatives: Sequence[Node], scope: Scope) -> Scope:
    """Places `failed`, with the `otherwise` lines that only it leads to."""
    if not alternatives:
        builder.mark(failed)
        return scope
    line, past = alternatives[0], Label()
    builder.jump(past, line.span, scope)
    builder.mark(failed)
    with builder.sometimes():
        if line[0]:
            scope = conditional(builder, line[0], line, alternatives[1:], scope)
        else:
            builder.emit("mark", line.span, scope)
            scope = builder.block(line.body, scope)
    builder.mark(past)
    return scope


def _for_each(builder: "Builder", line: Node, scope: Scope) -> None:
    resolver, (first, among, manner) = builder.resolver, line
    group = resolver.group(among or first, scope)
    if manner and manner.kind != "ORDER":
        start = resolver.typed(manner, scope, group.type.member)
        group = Expr("starting with", group.type, group.span, (group, start))
    order = manner.text.split()[-2] if manner.kind == "ORDER" else "listed"
    member = resolver.member(group, line.span)
    if among:
        if first.kind != "phrase" or any(atom.kind != "WORD" for atom in first):
            raise mistake(first.span, "the name of each member goes here, in lower case")
        inside = scope.naming(dict.fromkeys(names_given(line), member))
    elif member.type.is_thing:
        inside = scope.about(member)
    else:
        raise mistake(first.span, "each of these needs a name", f"write: for each value among {first.span.text}")
    with builder.each(member, group, order, line.span, scope):
        builder.block(line.body, inside)


def _repeat_times(builder: "Builder", line: Node, scope: Scope) -> None:
    left = builder.hold(builder.resolver.typed(line[0], scope, NUMBER), line.span, scope)
    one = constant(1, NUMBER)
    with builder.loop(line.span, scope) as past:
        builder.emit("branch", line.span, scope, operators.comparison("at least", left, one, line.span), jump=past)
        builder.emit("let", line.span, scope, operators.arithmetic("-", left, one, line.span), slot=left.data)
        builder.block(line.body, scope)


def _repeat_while(builder: "Builder", line: Node, scope: Scope) -> None:
    with builder.loop(line.span, scope) as past:
        builder.emit("branch", line.span, scope, builder.resolver.typed(line[0], scope, TRUTH), jump=past)
        builder.block(line.body, scope)


def _repeat_until(builder: "Builder", line: Node, scope: Scope) -> Scope:
    with builder.loop(line.span, scope) as past:
        scope = builder.block(line.body, scope)
        done = builder.resolver.typed(line[0], scope, TRUTH)
        builder.emit("branch", line.span, scope, operators.negation(done), jump=past)
    return scope


def _alternate(builder: "Builder", line: Node, scope: Scope) -> None:
    span, sides = line.span, Expr("things", SIDE.group, line.span, (GAME,), "side")
    in_order = Expr("starting with", sides.type, span, (sides, builder.resolver.typed(line[0], scope, SIDE)))
    side = builder.resolver.local(SIDE, span)
    builder.emit("choose", span, scope, in_order, slot=side.data, jump=(start := Label()), data=("listed", "side"))
    builder.mark(start)
    with builder.loop(span, scope) as past:
        builder.emit("branch", span, scope, builder.resolver.typed(line[1], scope, TRUTH), jump=past)
        builder.block(line.body, scope.about(side))
        builder.emit("let", span, scope, Expr("next side", SIDE, span, (side,)), slot=side.data)


def _each_round(builder: "Builder", line: Node, scope: Scope) -> None:
    with builder.loop(line.span, scope):
        builder.emit("round", line.span, scope)
        builder.block(line.body, scope)


def _in_secret(builder: "Builder", line: Node, scope: Scope) -> Scope:
    if scope.current("side") is None:
        raise mistake(line.span, "a secret belongs to a side, and there is none here", 'put it under "for each side:"')
    builder.emit("mark", line.span, scope)
    return scope.naming(builder.block(line.body, scope.but(secret=True)).names)


def _end(builder: "Builder", line: Node, scope: Scope) -> None:
    name = ANY_ACTION if line[0].kind == "THE_ACTION" else line[0].text
    if name not in scope.within and ANY_ACTION not in scope.within:
        raise mistake(line.span, f"this line is not inside {line[0].text}, so it cannot end it")
    builder.emit("end", line.span, scope, data=name)


def _nothing(builder: "Builder", line: Node, scope: Scope) -> None:
    builder.emit("mark", line.span, scope)


HANDLERS: dict[str, Handler] = {
    "for_each": _for_each,
    "repeat_times": _repeat_times,
    "repeat_while": _repeat_while,
    "repeat_until": _repeat_until,
    "alternate": _alternate,
    "each_round": _each_round,
    "in_secret": _in_secret,
    "end": _end,
    "nothing": _nothing,
}
