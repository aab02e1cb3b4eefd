"""Gives each built-in phrase of the vocabulary its arguments and its type."""

import re
from typing import TYPE_CHECKING

from rulelang.language import operators, types
from rulelang.language.diagnostics import mistake
from rulelang.language.identities import widest
from rulelang.language.operators import as_amount, as_group, as_thing, constant, convert, negation, wrong_type
from rulelang.language.phrases import Reading
from rulelang.language.program import Expr
from rulelang.language.scope import Scope, as_kind
from rulelang.language.types import DICE, DISTANCE, NUMBER, TARGET_ROLL, TRUTH, Type
from rulelang.language.vocabulary import PHRASES, SENTENCES, Phrase

if TYPE_CHECKING:
    from rulelang.language.expressions import Resolver

MEASURING = "a measure"
_CONSTANTS = {"yes": True, "no": False, "unlimited": float("inf"), "nobody": None}
_HOLES = {phrase.pattern: re.findall(r"\{(\w+)\}", phrase.pattern) for phrase in (*PHRASES, *SENTENCES)}
_PLAIN_HOLES = {"number": NUMBER, "distance": DISTANCE, "dice": DICE, "test": TRUTH, "card": types.one("card")}


def hole_kinds(phrase: Phrase) -> list[str]:
    return _HOLES[phrase.pattern]


def resolve(resolver: "Resolver", reading: Reading, scope: Scope) -> Expr:
    phrase: Phrase = reading.data
    kinds, span = hole_kinds(phrase), reading.span
    if "each" in kinds:
        return _over_members(resolver, reading, scope)
    if "own" in kinds:
        own = resolver.reading(reading.holes[0], scope)
        return operators.comparison(phrase.op, own, resolver.compared_with(own, reading.holes[1], scope.spoken), span)
    whole = phrase.op in ("any", "none", "all of", "not", "other", "first", "count")  # these pass a possessive on
    args = [
        fill(resolver, kind, hole, scope if whole else resolver.hole_scope(reading, hole, scope))
        for kind, hole in zip(kinds, reading.holes, strict=True)
    ]
    if phrase.about:
        args.insert(0, _subject(phrase, reading, scope))
    if kinds[-1:] == ["place"]:
        args[-1] = _other_end(resolver, reading, args[0], args[-1], scope)
    match phrase.op:
        case "constant":
            return constant(_CONSTANTS[phrase.pattern], _gives(phrase, args), span)
        case "it":
            return scope.spoken.subject.at(span)
        case "all of":
            return args[0]
        case "inches":
            return operators.arithmetic("*", args[0], constant(1, DISTANCE), span)
        case "allowance":
            raise mistake(span, "the move allowance can be changed by a rule, but not read")
        case "change" if MEASURING not in scope.expanding:
            raise mistake(span, '"change in" can be used only in a measure')
        case "none":
            return Expr("same", TRUTH, span, (negation(Expr("any", TRUTH, span, tuple(args))),))
        case "handful":
            return Expr("same", types.HANDFUL, span, tuple(args))
        case "count" if args[0].type == DICE:
            return Expr("count dice", NUMBER, span, tuple(args))
        case "other":
            return Expr("without", args[0].type, span, (args[0], _excluded(args[0], reading, scope)))
        case "other than":
            return negation(Expr("one of", TRUTH, span, (args[0], as_group(args[1]))))
        case "half" | "twice":
            return operators.arithmetic("/" if phrase.op == "half" else "*", args[0], constant(2, NUMBER), span)
        case "round up" | "round down":
            args[1:] = [convert(args[1], args[0].type) if args[1:] else constant(1, args[0].type)]
        case "beyond":
            return Expr("same", TRUTH, span, (negation(Expr("within", TRUTH, span, tuple(args), reads=phrase.reads)),))
        case "touching":
            return Expr("within", TRUTH, span, (args[0], constant(0, DISTANCE), args[1]), reads=phrase.reads)
        case "within" | "visible" if "place" not in kinds:
            args.append(_reference(resolver, reading, scope))
    return Expr(phrase.op, _gives(phrase, args), span, tuple(args), reads=phrase.reads)


def fill(resolver: "Resolver", kind: str, hole: Reading, scope: Scope) -> Expr:
    if kind == "place":
        return _place(resolver, hole, scope)
    wants_group = kind in ("group", "several")
    value = resolver.reading(hole, scope, "group" if wants_group else "test" if kind == "test" else "value")
    if kind in _PLAIN_HOLES:
        return convert(value, _PLAIN_HOLES[kind])
    if kind == "face":
        return value if value.type == TARGET_ROLL else convert(value, NUMBER)
    if wants_group:
        return value if kind == "several" and value.type == DICE else operators.members(value)
    return {"amount": as_amount, "thing": as_thing}.get(kind, lambda v: v)(value)


def _place(resolver: "Resolver", hole: Reading, scope: Scope) -> Expr:
    value = operators.models_of_a_unit(resolver.any_one(hole, scope))
    if value.type == types.one("weapon"):
        value = resolver.latest[hole] = Expr("owner", types.MODEL, value.span, (value,), "model")
    if not value.type.kinds & types.ON_THE_TABLE:
        raise wrong_type(value, "something on the table")
    return as_group(value)


def _gives(phrase: Phrase, args: list[Expr]) -> Type:
    if isinstance(phrase.gives, Type):
        return phrase.gives
    return args[0].type.member if phrase.gives == "member" else args[0].type


def _placed(thing: Expr) -> Expr | None:
    return thing if thing.type.kinds & types.ON_THE_TABLE else as_kind(thing, "model")


def _subject(phrase: Phrase, reading: Reading, scope: Scope) -> Expr:
    subject = scope.subject
    found = subject if phrase.about == "thing" else _placed(subject) if phrase.about == "place" else None
    if found := found or as_kind(subject, phrase.about):
        return found
    wanted = "something on the table" if phrase.about == "place" else f"a {phrase.about}"
    raise mistake(reading.span, f'"{reading.span.text}" is said of {wanted}, but this is about {subject.type}')


def _other_end(resolver: "Resolver", reading: Reading, subject: Expr, place: Expr, scope: Scope) -> Expr:
    """`it` is not what is being measured, and a group that is sure to hold that is a mistake."""
    said = reading.holes[-1]
    if said.text == "it" and resolver.identities.are_one(scope.spoken.subject, scope.subject):
        earlier = _reference(resolver, reading, scope)
        resolver.latest[said] = earlier.args[0]
        return earlier
    if resolver.identities.is_always_in(subject, place):
        is_sided = widest(place).op in ("enemy", "friend")
        hint = "say whose, as in target's enemies" if is_sided else "write it like: any of its unit's other models"
        raise mistake(said.span, "the model is one of these itself, so the distance is always 0", hint)
    return place


def _reference(resolver: "Resolver", reading: Reading, scope: Scope) -> Expr:
    """What a bare `within 2"` or `visible` is measured from: the latest subject that is not this one."""
    for earlier in reversed(scope.subjects[:-1]):
        if earlier.type == types.SIDE:
            break
        found = operators.models_of_a_unit(earlier) if earlier.type.kinds == {"unit"} else _placed(earlier)
        if found and not resolver.identities.are_one(earlier, scope.subject):
            return as_group(found)
    example = 'within 2" of target, or within (Pace + 2") of it' if reading.op == "within" else "visible to target"
    raise mistake(reading.span, "this does not say from where", f"write it like: {example}")


def _excluded(group: Expr, reading: Reading, scope: Scope) -> Expr:
    if widest(group).op == "enemy":
        raise mistake(
            reading.span, "this does not say which enemy to leave out", "write it like: enemies other than target"
        )
    for kind in sorted(group.type.kinds):
        if found := (scope.spoken if scope.owned and kind not in scope.subject.type.kinds else scope).current(kind):
            return found
    raise mistake(reading.span, '"other" needs one of them to be in hand', 'write "other than" and name it')


def _over_members(resolver: "Resolver", reading: Reading, scope: Scope) -> Expr:
    phrase: Phrase = reading.data
    holes = dict(zip(hole_kinds(phrase), reading.holes, strict=True))
    group = fill(resolver, "group", holes["group"], resolver.hole_scope(reading, holes["group"], scope))
    member = resolver.member(group, reading.span)
    each = resolver.reading(holes["each"], scope.about(member))
    if phrase.op != "every":
        each = as_amount(each)
    elif each.type.many or each.type in (DICE, types.HANDFUL):
        raise wrong_type(each, "a single value")
    gives = {"each": Type(each.type.kinds), "group": group.type, "group of each": each.type.group}[str(phrase.gives)]
    return Expr(phrase.op, gives, reading.span, (group, each), binds=member.data)
