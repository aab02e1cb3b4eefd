"""Typing of arithmetic, comparisons and changes, and small builders of expressions."""

from collections.abc import Sequence

from rulelang.language.diagnostics import RulesError, listed, mistake
from rulelang.language.program import Expr, Reads
from rulelang.language.rulebook import Field
from rulelang.language.source import NOWHERE, Span
from rulelang.language.syntax import Node
from rulelang.language.types import DICE, DISTANCE, HANDFUL, MODEL, NUMBER, TARGET_ROLL, TRUTH, WORD, Type, one

_SIGNS = {"+": "add", "-": "subtract", "*": "multiply", "/": "divide"}


def constant(value: object, type: Type, span: Span = NOWHERE) -> Expr:
    return Expr("constant", type, span, data=value)


def word(text: str, span: Span) -> Expr:
    return constant(text, Type(WORD.kinds, words=(text,)), span)


YES = constant(True, TRUTH)


def negation(test: Expr) -> Expr:
    return Expr("not", TRUTH, test.span, (test,))


def all_of(tests: Sequence[Expr], span: Span) -> Expr:
    tests = [test for test in tests if test is not YES]
    return Expr("all", TRUTH, span, tuple(tests)) if len(tests) > 1 else tests[0] if tests else YES


def state(field: Field, owner: Expr, span: Span) -> Expr:
    return Expr("state", field.type, span, (owner,), field, reads=Reads.STATE | (Reads.SECRET if field.secret else 0))


def unwrapped(expr: Expr) -> Expr:
    """An expression without the notes that say which words it came from."""
    while expr.op in ("term", "said", "line"):
        expr = expr.args[0]
    return expr


def wrong_type(expr: Expr, wanted: object) -> RulesError:
    hint = None
    if expr.type == NUMBER and wanted in (DISTANCE, TARGET_ROLL):
        hint = 'write a distance as 2"' if wanted == DISTANCE else "write a target roll as 4+"
    elif expr.type == DICE and wanted == DISTANCE:
        hint = f"write: {expr.span.text} inches"
    elif expr.type.many and isinstance(wanted, Type) and wanted.is_thing:
        hint = 'for one of them write "first" or "choose"; for all of them, "for each"'
    elif expr.type.many and isinstance(wanted, Type) and not wanted.many:
        hint = 'start with "any", "no", "all", "number of" or "first"'
    elif expr.type.kinds == {"card"} and wanted == DICE:
        hint = 'a card leaves play with "withdraw", and the game with "remove"'
    elif expr.type.is_amount and (wanted == TRUTH or "one thing" in str(wanted)):
        example = (
            f"round is 1 or round is {expr.span.text}" if expr.op == "constant" else f"{expr.span.text} is above 0"
        )
        hint = f"compare it, as in: {example}"
    elif expr.type == HANDFUL:
        hint = "roll them first: roll 2 dice as result"
    return mistake(expr.span, f'"{expr.span.text}" is {expr.type}, but {wanted} is needed here', hint)


def convert(expr: Expr, wanted: Type) -> Expr:
    if expr.type == HANDFUL == wanted and expr.type.faces != wanted.faces:
        raise mistake(expr.span, f"these dice have {expr.type.faces} faces, but the others have {wanted.faces}")
    if wanted == WORD and wanted.words and (strangers := [w for w in expr.type.words if w not in wanted.words]):
        raise mistake(expr.span, f"{strangers[0]} is not one of {listed(wanted.words)}")
    if wanted.is_amount and expr.type == WORD and expr.op == "constant" and expr.data in wanted.words:
        return Expr("word for amount", wanted, expr.span, (expr,))
    if wanted.accepts(expr.type):
        return expr
    if wanted == NUMBER and expr.type == DICE:
        if unwrapped(expr).op in ("showing", "showing less", "matching"):
            hint = f'write "number of {expr.span.text}", or "total of {expr.span.text}"'
            raise mistake(expr.span, "it is unclear whether these dice are counted or added up", hint)
        return Expr("total", NUMBER, expr.span, (expr,))
    if expr.type == NUMBER and (wanted == HANDFUL or (wanted == DISTANCE and expr.op == "constant" and not expr.data)):
        return Expr("same", wanted, expr.span, (expr,))
    if wanted.many and wanted.member.accepts(expr.type):
        return as_group(expr)
    raise wrong_type(expr, wanted)


def as_amount(expr: Expr) -> Expr:
    if expr.type == DICE:
        return convert(expr, NUMBER)
    if not expr.type.is_amount:
        raise wrong_type(expr, "a number, a distance or a target roll")
    return expr


def as_group(expr: Expr) -> Expr:
    if expr.type.many:
        return expr
    if not expr.type.is_thing and expr.type != WORD:
        raise wrong_type(expr, "a group")
    return Expr("alone", expr.type.group, expr.span, (expr,))


def members(expr: Expr) -> Expr:
    """Of a group, or the faces of some dice."""
    return Expr("faces", NUMBER.group, expr.span, (expr,)) if expr.type == DICE else as_group(expr)


def union(parts: Sequence[Expr], span: Span) -> Expr:
    groups = [Expr("alone", NUMBER.group, p.span, (p,)) if p.type == NUMBER else as_group(p) for p in parts]
    for group in groups[1:]:
        if group.type.kinds != groups[0].type.kinds and not (
            group.type.member.is_thing and groups[0].type.member.is_thing
        ):
            raise wrong_type(group, groups[0].type)
    listed_twice = [p for n, p in enumerate(parts) if p.op == "constant" and any(p.data == q.data for q in parts[:n])]
    if listed_twice:
        hint = "a group holds each member once; for uneven chances, roll a die"
        raise mistake(listed_twice[0].span, "this is in the list already", hint)
    kinds = frozenset().union(*(group.type.kinds for group in groups))
    return Expr("union", Type(kinds, True, tuple(w for group in groups for w in group.type.words)), span, tuple(groups))


def the_removed(group: Expr, span: Span) -> Expr:
    """Groups leave out what has been removed, except where they are asked for just that."""
    if group.op in ("things", "enemy", "friend"):
        return Expr("gone", group.type, span, group.args, (group.op, group.type.kind))
    if group.op not in ("filter", "term", "said", "without"):
        raise mistake(span, "this group never holds anything that is removed", "start from one such as: removed models")
    return Expr(
        group.op, group.type, span, (the_removed(group.args[0], span), *group.args[1:]), group.data, group.binds
    )


def models_of_a_unit(expr: Expr) -> Expr:
    """Anything else stays as it is."""
    return Expr("things", MODEL.group, expr.span, (expr,), "model") if expr.type == one("unit") else expr


def member_of(group: Expr) -> Expr:
    return Expr("first", group.type.member, group.span, (group,))


def as_thing(expr: Expr) -> Expr:
    if not expr.type.is_thing:
        raise wrong_type(expr, "one thing, such as a model or a side,")
    return expr


def arithmetic(sign: str, left: Expr, right: Expr, span: Span) -> Expr:
    if sign == "+" and (left.type.many or left.type.is_thing or left.type == WORD):
        if right.type.is_amount:
            raise mistake(
                span, "a number cannot be added to a group", "a sum in a range needs brackets: 0 to (Might + 1)"
            )
        return union([left, right], span)
    if left.type == HANDFUL == right.type and sign in "+-":
        return Expr(_SIGNS[sign], left.type, span, (left, convert(right, left.type)))
    if HANDFUL in (left.type, right.type):
        hint = "for more dice write (Attacks + 1) dice; a bonus to the total goes on the roll's own line"
        raise mistake(span, "dice that are not rolled yet cannot be mixed with a number here", hint)
    left, right = as_amount(left), as_amount(right)
    if sign in "+-":
        right = convert(right, NUMBER if left.type == TARGET_ROLL else left.type)
        result = left.type
    elif sign == "/" and left.type == right.type:
        result = NUMBER
    elif sign == "*" and left.type == NUMBER:
        result = right.type
    else:
        right, result = convert(right, NUMBER), left.type
    return Expr(_SIGNS[sign], Type(result.kinds), span, (left, right))


def comparison(how: str, left: Expr, right: Expr, span: Span) -> Expr:
    """`how` is "is", "above", "below", "at least" or "at most"."""
    if how == "is" and right.type == WORD:
        if left.type != WORD and not left.type.words:
            raise wrong_type(right, left.type)
        convert(right, Type(WORD.kinds, words=left.type.words if right.op == "constant" else ()))
        return Expr("same word", TRUTH, span, (left, right))
    if how == "is" and left.type.is_thing:
        if not left.type.kinds & as_thing(right).type.kinds:
            raise wrong_type(right, left.type)
        return Expr("equal", TRUTH, span, (left, right))
    if how == "is" and left.type == TRUTH:
        return Expr("equal", TRUTH, span, (left, convert(right, TRUTH)))
    if left.type.many:
        raise wrong_type(left, NUMBER)
    left = as_amount(left)
    if left.type == NUMBER and right.type == TARGET_ROLL:  # `luck is 3+`
        return Expr("compare", TRUTH, span, (left, right), "at least" if how == "is" else how)
    return Expr("compare", TRUTH, span, (left, convert(right, left.type)), how)


def bound_direction(said: Node, type: Type) -> str:
    """Whether `at best`, `at worst`, `at least` or `at most` is a floor or a ceiling. A low target roll is good."""
    last = said.text.split()[-1]
    if type == TARGET_ROLL and last in ("least", "most"):
        raise mistake(said.span, "it is unclear which way this limits a target roll", 'write "at best" or "at worst"')
    floor = last == "least" or last == ("best" if type == TARGET_ROLL else "worst")
    return "at least" if floor else "at most"


def change_of(line: Node, type: Type, amount: Expr) -> tuple[str, Expr]:
    """What a `set`, `increase`, `reduce`, `improve`, `worsen` or `limit` line does, and its typed amount."""
    verb = "limit" if line.kind == "limit" else line[0].text
    if verb == "set":
        return "set", convert(amount, type)
    if not type.is_amount and type != HANDFUL:
        hint = '"increase" or "reduce" in a hook changes their total' if type == DICE else 'use "set"'
        raise mistake(line.span, f'{type} cannot be changed with "{verb}"', hint)
    if verb == "limit":
        return bound_direction(line[1], type), convert(amount, type)
    if line[2].kind == "bound":
        said, limit = line[2].span.text, line[2].span.whole_line[line[2][1].span.column : line[2].span.end - 1].strip()
        hint = f'for the amount write ({said}); for the result write ", to {limit}"'
        raise mistake(line[2][1].span, "it is unclear whether this limits the amount or the result", hint)
    rises = verb == "increase" or verb == ("worsen" if type == TARGET_ROLL else "improve")
    return "add" if rises else "subtract", convert(amount, NUMBER if type == TARGET_ROLL else type)


def change_target(line: Node) -> Node:
    return line.part("target")
