"""Conditions, loops and ways out of them."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from rulelang.compiler.expressions.group_doubts import note_loop
from rulelang.compiler.names import operators
from rulelang.compiler.names.scope import Scope
from rulelang.compiler.statements.assembler import Assembler
from rulelang.compiler.statements.doubts import note_it_after_another, note_latecomers, note_tests_of_the_removed
from rulelang.engine.instructions.changes import Let
from rulelang.engine.instructions.choices import TakeFirst
from rulelang.engine.instructions.control import Branch, End, Mark, NextRound
from rulelang.engine.operations.conditions import negation
from rulelang.engine.operations.groups import StartingWith
from rulelang.engine.operations.members import NextSide, Things
from rulelang.engine.operations.names import GAME, Constant
from rulelang.engine.program.op import Label, Progress
from rulelang.language.declarations.rulebook import ANY_ACTION
from rulelang.language.declarations.types import NUMBER, SIDE, TRUTH
from rulelang.language.diagnostics import RulesError, mistake
from rulelang.language.syntax.lines import names_given, row_test
from rulelang.language.syntax.tree import Node
from rulelang.language.syntax.wordings import verdict_of

Handler = Callable[[Assembler, Node, Scope], Scope | None]


def conditional(builder: Assembler, test: Node, line: Node, alternatives: Sequence[Node], scope: Scope) -> Scope:
    failed = Label()
    with builder.resolver.report.catching():
        is_a_row = line.kind in ("band", "band_up_to")
        branch = Branch(builder.resolver.typed(test, scope, TRUTH), failed, verdict_of(line.says), is_a_row)
        builder.emit(branch, line.span, scope)
        builder.word(line, len(builder.ops) - 1, scope)
        note_tests_of_the_removed(builder, branch.test, scope)
        note_it_after_another(builder, test, line, scope)
    with builder.sometimes():
        taken = builder.block(line.body, scope)
    other = otherwise(builder, failed, alternatives, scope)
    return scope.naming({name: value for name, value in taken.names.items() if other.names.get(name) is value})


def otherwise(builder: Assembler, failed: Label, alternatives: Sequence[Node], scope: Scope) -> Scope:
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
            builder.emit(Mark(), line.span, scope)
            scope = builder.block(line.body, scope)
    builder.mark(past)
    return scope


def _table(builder: Assembler, line: Node, scope: Scope) -> Scope:
    rows = [row for row in line.body if row.kind != "broken"]
    for row in (row for row in rows[:-1] if row.kind == "last_band"):
        raise mistake(row.span, '"otherwise" is the last row')
    if not rows or rows[0].kind == "last_band":
        raise mistake(line.span, 'this needs a row such as "on 1 to 3:"') if rows else RulesError([])
    first, *others = (replace(row, parts=(row_test(line, row),)) for row in rows)
    builder.emit(Mark(), line.span, scope)
    return conditional(builder, first[0], first, others, scope)


def _for_each(builder: Assembler, line: Node, scope: Scope) -> None:
    resolver, (first, among, manner) = builder.resolver, line
    group = resolver.group(among or first, scope)
    note_loop(resolver, group, scope)
    if manner and manner.kind != "ORDER":
        start = resolver.typed(manner, scope, group.type.member)
        group = StartingWith(group.type, group.span, group, start)
    order = manner.text.split()[-2] if manner.kind == "ORDER" else "listed"
    member = resolver.member(group, line.span)
    if among:
        if first.kind != "phrase" or any(atom.kind != "WORD" for atom in first):
            raise mistake(first.span, "the name of each member goes here, in lower case")
        name = next(names_given(line))
        inside = scope.naming({name: resolver.identities.called(member, name)})
    elif member.type.is_thing:
        inside = scope.about(member)
    else:
        raise mistake(first.span, "each of these needs a name", f"write: for each value among {first.span.text}")
    heading = len(builder.ops)
    with builder.each(member, group, order, line.span, scope):
        builder.word(line, heading, scope)
        first_op = len(builder.ops)
        builder.block(line.body, inside)
    note_latecomers(builder, builder.ops[first_op:], line, group, member, scope.rule)


def _repeat_times(builder: Assembler, line: Node, scope: Scope) -> None:
    left, whole = builder.hold_a_count(builder.resolver.typed(line[0], scope, NUMBER), line.span, scope)
    one, first_op = Constant(1, NUMBER), len(builder.ops)
    with builder.loop(line.span, scope) as past:
        builder.emit(Branch(operators.comparison("at least", left, one, line.span), past), line.span, scope)
        builder.emit(Let(left.slot, operators.arithmetic("-", left, one, line.span)), line.span, scope)
        builder.block(line.body, scope)
    builder.count_choices(first_op, Progress(operators.arithmetic("-", whole, left, line.span), whole))


def _repeat_while(builder: Assembler, line: Node, scope: Scope) -> None:
    with builder.loop(line.span, scope) as past:
        builder.emit(Branch(builder.resolver.typed(line[0], scope, TRUTH), past), line.span, scope)
        builder.block(line.body, scope)


def _repeat_until(builder: Assembler, line: Node, scope: Scope) -> Scope:
    with builder.loop(line.span, scope) as past:
        scope = builder.block(line.body, scope)
        done = builder.resolver.typed(line[0], scope, TRUTH)
        builder.emit(Branch(negation(done), past), line.span, scope)
    return scope


def _alternate(builder: Assembler, line: Node, scope: Scope) -> None:
    span, sides = line.span, Things("side", line.span, GAME)
    in_order = StartingWith(sides.type, span, sides, builder.resolver.typed(line[0], scope, SIDE))
    side = builder.resolver.local(SIDE, span)
    start = Label()
    builder.attempt(TakeFirst(side.slot, in_order), start, span, scope)
    builder.mark(start)
    with builder.loop(span, scope) as past:
        builder.emit(Branch(builder.resolver.typed(line[1], scope, TRUTH), past), span, scope)
        builder.block(line.body, scope.about(side))
        builder.emit(Let(side.slot, NextSide(SIDE, span, side)), span, scope)


def _each_round(builder: Assembler, line: Node, scope: Scope) -> None:
    with builder.loop(line.span, scope):
        builder.emit(NextRound(), line.span, scope)
        builder.block(line.body, scope)


def _in_secret(builder: Assembler, line: Node, scope: Scope) -> Scope:
    if scope.current("side") is None:
        raise mistake(line.span, "a secret belongs to a side, and there is none here", 'put it under "for each side:"')
    builder.emit(Mark(), line.span, scope)
    return scope.naming(builder.block(line.body, scope.but(secret=True)).names)


def _end(builder: Assembler, line: Node, scope: Scope) -> None:
    name = ANY_ACTION if line[0].kind == "THE_ACTION" else line[0].text
    if name not in scope.within and ANY_ACTION not in scope.within:
        is_called = scope.caller and scope.block != name
        hint = f"{scope.block} is used outside {name}; end it where {scope.block} is called" if is_called else None
        raise mistake(line.span, f"this line is not inside {line[0].text}, so it cannot end it", hint)
    builder.reset_for_leaving(name)
    builder.emit(End(name), line.span, scope)


def _nothing(builder: Assembler, line: Node, scope: Scope) -> None:
    builder.emit(Mark(), line.span, scope)


HANDLERS: dict[str, Handler] = {
    "table": _table,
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
