"""The rules of typing: conversions, arithmetic, comparisons and changes."""

from collections.abc import Sequence

from rulelang.engine.operations.amounts import Add, Divide, Multiply, Rounded, Subtract
from rulelang.engine.operations.asking import Said
from rulelang.engine.operations.cards import CopyNamed, SameCard
from rulelang.engine.operations.conditions import Compare, Equal, SameWord
from rulelang.engine.operations.expression import Expr
from rulelang.engine.operations.groups import Alone, Filter, First, Together, Without
from rulelang.engine.operations.members import Gone, Population, Things, Whereabouts, WhereaboutsOfAll
from rulelang.engine.operations.names import Constant, Variable, WordAsAmount
from rulelang.engine.operations.notes import Same, Term, unwrapped
from rulelang.engine.operations.pools import ByFace, Faces, Selection, Total
from rulelang.language.declarations.types import (
    DICE,
    DISTANCE,
    HANDFUL,
    MODEL,
    NUMBER,
    PRINTED_DICE,
    TARGET_ROLL,
    TRUTH,
    UNIT,
    WORD,
    Type,
)
from rulelang.language.diagnostics import RulesError, listed, mistake
from rulelang.language.source import Span
from rulelang.language.syntax.tree import Node

_SIGNS: dict[str, type[Expr]] = {"+": Add, "-": Subtract, "*": Multiply, "/": Divide}

_ONE_THING = "one thing, such as a model or a side,"


def word(text: str, span: Span) -> Expr:
    return Constant(text, Type(WORD.kinds, words=(text,)), span)


def wrong_type(expr: Expr, wanted: object) -> RulesError:
    hint = None
    if expr.type == NUMBER and wanted in (DISTANCE, TARGET_ROLL):
        hint = 'write a distance as 2"' if wanted == DISTANCE else "write a target roll as 4+"
    elif expr.type == DISTANCE and wanted == NUMBER:
        hint = 'for its number of inches, divide it by 1"'
    elif expr.type == DICE and wanted == DISTANCE:
        hint = f"write: {expr.span.text} inches"
    elif expr.type.many and (wanted == _ONE_THING or (isinstance(wanted, Type) and wanted.is_thing)):
        hint = 'for one of them write "first" or "choose"; for all of them, "for each"'
    elif expr.type.many and isinstance(wanted, Type) and not wanted.many:
        hint = 'start with "any", "no", "all", "number of" or "first"'
    elif expr.type == NUMBER and wanted == DICE:
        hint = f"give the number a name of its own, as in: let result be {expr.span.text}"
    elif expr.type.kinds == {"card"} and wanted == DICE:
        hint = 'a card leaves play with "withdraw", and the game with "remove"'
    elif expr.type.kinds == {"weapon"} and wanted == MODEL:
        hint = 'for its bearer, write "its model"'
    elif expr.type == DICE and wanted == TRUTH:
        hint = 'test dice with "any" and "showing"; for two rolls together, count each and add the numbers'
    elif expr.type.is_amount and wanted == TRUTH:
        example = f"{expr.span.text} is {'4+' if expr.type == TARGET_ROLL else 'above 0'}"
        hint = (
            'say what is compared with it, with "is"' if isinstance(expr, Constant) else f"compare it, as in: {example}"
        )
    elif expr.type in (PRINTED_DICE, HANDFUL):
        hint = f"roll them first: roll {expr.span.text} as result"
    quoted = expr.span.text if expr.span.text.startswith('"') else f'"{expr.span.text}"'
    return mistake(expr.span, f"{quoted} is {expr.type}, but {wanted} is needed here", hint)


def convert(expr: Expr, wanted: Type) -> Expr:
    if expr.type == HANDFUL == wanted and expr.type.faces != wanted.faces:
        raise mistake(
            expr.span,
            f"these dice have {expr.type.faces} faces, but the others have {wanted.faces}"
            if int(expr.type.faces) != int(wanted.faces)
            else "these dice are of another kind than the others",
            'a term holds dice of one kind; for several kinds, give models a stat that is "dice", or roll under "if"',
        )
    if wanted == WORD and wanted.words and (strangers := [w for w in expr.type.words if w not in wanted.words]):
        raise mistake(expr.span, f"{strangers[0]} is not one of {listed(wanted.words)}")
    if wanted.is_amount and expr.type == WORD and isinstance(expr, Constant) and expr.value in wanted.words:
        return WordAsAmount(wanted, expr.span, expr)
    if wanted.accepts(expr.type):
        return expr
    if wanted == NUMBER and expr.type == DICE:
        if isinstance(unwrapped(expr), ByFace):
            hint = f'write "number of {expr.span.text}", or "total of {expr.span.text}"'
            raise mistake(expr.span, "it is unclear whether these dice are counted or added up", hint)
        return Total(NUMBER, expr.span, expr)
    is_zero = isinstance(expr, Constant) and expr.value == 0
    if expr.type == NUMBER and (wanted == HANDFUL or (wanted == DISTANCE and is_zero)):
        return Same(wanted, expr.span, expr)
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
    return Alone(expr.type.group, expr.span, expr)


def members(expr: Expr) -> Expr:
    """Of a group, or the faces of some dice."""
    return Faces(NUMBER.group, expr.span, expr) if expr.type == DICE else as_group(expr)


def union(parts: Sequence[Expr], span: Span) -> Expr:
    groups = [Alone(NUMBER.group, part.span, part) if part.type == NUMBER else as_group(part) for part in parts]
    first = groups[0].type
    for group in groups[1:]:
        are_things = group.type.member.is_thing and first.member.is_thing
        if group.type.kinds != first.kinds and not are_things:
            raise wrong_type(group, first)
    constants = [part for part in parts if isinstance(part, Constant)]
    for index, constant in enumerate(constants):
        if any(constant.value == earlier.value for earlier in constants[:index]):
            hint = "a group holds each member once; for uneven chances, roll a die"
            raise mistake(constant.span, "this is in the list already", hint)
    kinds = frozenset().union(*(group.type.kinds for group in groups))
    words = tuple(word for group in groups for word in group.type.words)
    return Together(Type(kinds, True, words), span, *groups)


def the_removed(group: Expr, span: Span) -> Expr:
    """Groups leave out what has been removed, except where they are asked for just that."""
    if isinstance(group, Population):
        return Gone(group, span)
    if not isinstance(group, Filter | Term | Said | Without):
        raise mistake(span, "this group never holds anything that is removed", "start from one such as: removed models")
    wider, *rest = group.args
    return group.at(span).with_args(the_removed(wider, span), *rest)


def models_of_a_unit(expr: Expr) -> Expr:
    """Anything else stays as it is."""
    return Things("model", expr.span, expr) if expr.type == UNIT else expr


def where_it_is(expr: Expr) -> Expr:
    """A unit, or a group of them, is where its models are. Anything else stays as it is."""
    if expr.type == UNIT.group:
        return WhereaboutsOfAll(MODEL.group, expr.span, expr)
    return Whereabouts("model", expr.span, expr) if expr.type == UNIT else expr


def member_of(group: Expr) -> Expr:
    return First(group.type.member, group.span, group)


def as_thing(expr: Expr) -> Expr:
    if not expr.type.is_thing:
        raise wrong_type(expr, _ONE_THING)
    return expr


def arithmetic(sign: str, left: Expr, right: Expr, span: Span) -> Expr:
    if sign == "+" and (left.type.many or left.type.is_thing or left.type == WORD):
        if right.type.is_amount:
            raise mistake(
                span, "a number cannot be added to a group", "a sum in a range needs brackets: 0 to (Might + 1)"
            )
        return union([left, right], span)
    if left.type == HANDFUL == right.type and sign in "+-":
        return _SIGNS[sign](left.type, span, left, convert(right, left.type))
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
    return _SIGNS[sign](Type(result.kinds), span, left, right)


def comparison(how: str, left: Expr, right: Expr, span: Span) -> Expr:
    """`how` is "is", "above", "below", "at least", "at most", "better than" or "worse than"."""
    if how == "is" and right.type == WORD:
        if left.type != WORD and not left.type.words:
            raise wrong_type(right, left.type)
        convert(right, Type(WORD.kinds, words=left.type.words if isinstance(right, Constant) else ()))
        return SameWord(TRUTH, span, left, right)
    if how == "is" and left.type.is_thing:
        if not left.type.kinds & as_thing(right).type.kinds:
            raise wrong_type(right, left.type)
        has_copies = isinstance(left, CopyNamed) or isinstance(right, CopyNamed)
        return (SameCard if has_copies else Equal)(TRUTH, span, left, right)
    if how == "is" and left.type == TRUTH:
        return Equal(TRUTH, span, left, convert(right, TRUTH))
    if left.type.many:
        raise wrong_type(left, NUMBER)
    left = as_amount(left)
    if how in ("better than", "worse than"):  # a low target roll is good
        how = "above" if (how == "better than") != (left.type == TARGET_ROLL) else "below"
    if left.type == NUMBER and right.type == TARGET_ROLL:  # `luck is 3+`
        return Compare("at least" if how == "is" else how, span, left, right)
    return Compare(how, span, left, convert(right, left.type))


def bound_direction(said: Node, type: Type) -> str:
    """Whether `at best`, `at worst`, `at least` or `at most` is a floor or a ceiling. A low target roll is good."""
    last = said.text.split()[-1]
    if type == TARGET_ROLL and last in ("least", "most"):
        raise mistake(said.span, "it is unclear which way this limits a target roll", 'write "at best" or "at worst"')
    floor = last == "least" or last == ("best" if type == TARGET_ROLL else "worst")
    return "at least" if floor else "at most"


def change_of(line: Node, type: Type, amount: Expr, is_a_modifier: bool = False) -> tuple[str, Expr]:
    """What a line such as `set`, `increase`, `divide` or `limit` does, and its typed amount."""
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
        of_the_result = f'a "limit" line, with "to {limit}"' if is_a_modifier else f'", to {limit}"'
        hint = f"for the amount write ({said}); for the result write {of_the_result}"
        raise mistake(line[2][1].span, "it is unclear whether this limits the amount or the result", hint)
    if verb in ("multiply", "divide"):
        if type == TARGET_ROLL:
            raise mistake(line.span, f'a target roll cannot be changed with "{verb}"', 'use "improve" or "worsen"')
        return verb, convert(amount.args[0] if rounding_of(line, amount) else amount, NUMBER)
    rises = verb == "increase" or verb == ("worsen" if type == TARGET_ROLL else "improve")
    return "add" if rises else "subtract", convert(amount, NUMBER if type == TARGET_ROLL else type)


def rounding_of(line: Node, amount: Expr) -> str | None:
    """In `divide Shots by 2 rounded up`, it is the result that is rounded. Gives "up" or "down"."""
    is_a_product = line.kind == "change" and line[0].text in ("multiply", "divide")
    said, _, way = line[2].span.text.rpartition(" rounded ")
    return way if is_a_product and said and way in ("up", "down") and isinstance(amount, Rounded) else None


def changeable(expr: Expr) -> Variable:
    variable = unwrapped(expr)
    if not isinstance(variable, Variable):
        hint = 'a stat or a term is changed by a rule, under "while" or "during"; keep any amount for it in state'
        raise mistake(expr.span, f'"{expr.span.text}" is not state, so it cannot be changed here', hint)
    return variable


def changeable_as(expr: Expr, wanted: Type) -> Variable:
    return changeable(convert(changeable(expr), wanted))


def pool_of(selection: Expr) -> Variable:
    """The kept dice that a phrase such as `attack showing 1` picks from."""
    selection = unwrapped(convert(selection, DICE))
    while isinstance(selection, Selection):
        selection = unwrapped(selection.pool)
    return changeable(selection)
