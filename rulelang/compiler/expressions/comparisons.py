"""What `is` means: a comparison, or a test said of one thing, of any, of none or of all."""

import re
from contextlib import suppress

from rulelang.compiler.expressions.doubts import note_test_of
from rulelang.compiler.expressions.filters import narrowed
from rulelang.compiler.expressions.paths import Paths
from rulelang.compiler.expressions.resolving import Resolving
from rulelang.compiler.names import operators
from rulelang.compiler.names.scope import Scope
from rulelang.compiler.phrases.ambiguities import ends_in_a_test
from rulelang.compiler.phrases.phrasebook import Phrasebook, is_yes_or_no
from rulelang.compiler.phrases.reading import OWNED, Reading
from rulelang.engine.operations.amounts import RANGE
from rulelang.engine.operations.asking import Said
from rulelang.engine.operations.conditions import AllOf, Not, negation
from rulelang.engine.operations.expression import Expr
from rulelang.engine.operations.groups import AnyOf, OneOf, widest
from rulelang.engine.operations.members import Enemies, Friends
from rulelang.engine.operations.phrase import QUANTIFIERS, Part
from rulelang.engine.operations.places import tied_for_nearest
from rulelang.engine.world.aspects import Aspect
from rulelang.language.declarations.rulebook import Remark
from rulelang.language.declarations.types import DICE, NUMBER, TARGET_ROLL, TRUTH, WORD
from rulelang.language.diagnostics import RulesError, mistake
from rulelang.language.syntax.tree import ABSENT, Node, says_one

_SOME_OR_NONE = (Part.SOME, Part.NONE)
_AFTER_HAS = (*_SOME_OR_NONE, Part.HOW_MANY)
# What each comparison means of two target rolls, and what it may have been meant to.
_AS_ROLLS = {
    "above": ("worse than", "better than"),
    "below": ("better than", "worse than"),
    "at least": ("not better than", "not worse than"),
    "at most": ("not worse than", "not better than"),
}


def resolve(resolver: Resolving, node: Node, scope: Scope) -> Expr:
    left = resolver.phrases.reading_of(node[0])
    if left and left.part is Part.ANY_POINT:
        paths = Paths(resolver, node.span)
        test = _said_of(resolver, paths.point_of(resolver.reading(left, scope)), node, scope)
        return paths.somewhere(test)
    if left is None or left.part not in QUANTIFIERS:
        return _said_of(resolver, resolver.value(node[0], scope), node, scope)
    group = operators.members(resolver.reading(left.holes[0], scope, "group"))
    if (right := resolver.phrases.reading_of(node[4])) and right.part is Part.REMOVED:
        hint = 'write it like "any removed enemy", or "no enemy" for when all of them are'
        raise mistake(node.span, f'"{left.holes[0].span.text}" leaves out what has been removed', hint)
    member = resolver.member(group, left.span)
    test = _said_of(resolver, member, node, scope)
    _note_if_its_could_be_the_members(resolver, member, node, scope)
    sought = negation(test) if left.part is Part.ALL else test
    found = narrowed(resolver, group, member, sought, node.span)
    some = AnyOf(TRUTH, node.span, found)
    whole = some if left.part is Part.SOME else negation(some)
    if not whole.reads & Aspect.TABLE:
        return whole
    return Said(whole, node.span, None, (node.span.text,))


def _note_if_its_could_be_the_members(resolver: Resolving, member: Expr, node: Node, scope: Scope) -> None:
    """`any enemy is within its Reach`"""
    kind, said = member.type.kind, node[4].span.text
    if kind not in scope.subject.type.kinds or "its " not in said:
        return
    stats = [name for of, name in resolver.book.fields if of == kind]
    stats += (term[0].span.text for term in resolver.book.terms if resolver.phrases.category(term) == "value")
    if stat := next((name for name in stats if re.search(rf"\bits {re.escape(name)}\b", said)), None):
        message = f'"its {stat}" is that of the {kind} that this line is about, and not of "{node[0].span.text}"'
        hint = f'for each one\'s own, write "their {stat}"; if it is meant as it stands, write just "{stat}"'
        resolver.remarks.append(Remark("whose-rule", node[4].span, scope.rule or scope.block, message, hint))


def _said_of(resolver: Resolving, left: Expr, node: Node, scope: Scope) -> Expr:
    _, verb, denied, how, right = node
    category = resolver.phrases.category(right)
    if not how and left.type.is_thing and category == "test":
        test = _test_of(resolver, left, node, scope)
    elif not how and left.type.is_thing and category == "group" and says_one(right):
        group = resolver.group(right, scope.testing(left, owned=True) if verb.kind == "HAS" else scope)
        test = AnyOf(TRUTH, node.span, group) if verb.kind == "HAS" else _among(left, group, node)
        if verb.kind == "IS":
            _note_if_its_own(resolver, left, group, node, scope)
    else:
        test = _compared(resolver, left, node, scope)
    return Not(TRUTH, node.span, test) if denied else test


def _test_of(resolver: Resolving, thing: Expr, node: Node, scope: Scope) -> Expr:
    verb, right = node[1], node[4]
    reading = resolver.phrases.reading_of(right)
    if verb.kind == "IS" and reading and reading.part in _SOME_OR_NONE:
        hint = f"write: {'is a' if reading.part is Part.SOME else 'is not a'} {reading.holes[0].span.text}"
        raise mistake(right.span, f"this says nothing about {node[0].span.text}", hint)
    if verb.kind == "IS" and reading and reading.part is Part.HOW_MANY:
        raise mistake(right.span, f"this says nothing about {node[0].span.text}", f"write: has {right.span.text}")
    if right.kind == "after" and thing.type.kinds.isdisjoint(("model", "unit", "weapon")):
        raise mistake(node.span, f'"{node[0].span.text}" is {thing.type}, which takes no actions')
    test = resolver.typed(right, scope.testing(thing, owned=verb.kind == "HAS"), TRUTH)
    note_test_of(resolver, thing, test, scope)
    return test


def _note_if_its_own(resolver: Resolving, thing: Expr, group: Expr, node: Node, scope: Scope) -> None:
    """`it is an enemy`"""
    if isinstance(whole := widest(group), Enemies | Friends) and resolver.identities.are_one(whole.whose, thing):
        message = f'"{whole.span.text}" means those of {node[0].span.text} itself, so it is never one of them'
        hint = (
            'say whose, as in attacker\'s enemies; to reach bystanders, use a rule for everyone, with "for each enemy:"'
        )
        if owner := next((name for name in ("marker", "piece") if name in scope.names), None):
            hint = f"say whose, as in: it is one of {owner}'s side's enemies"
        resolver.remarks.append(Remark("always-the-same", node.span, scope.rule or scope.block, message, hint))
    if scope.rule and scope.within and isinstance(whole, Friends):
        message = f"this is about whoever takes {scope.within[0]}, so {node[0].span.text} is never one of its friends"
        hint = 'for a bystander, use a rule for everyone, with "for each" of the target\'s friends'
        remark = Remark("whose-rule", node.span, scope.rule, message, hint)
        resolver.remark_if_always(remark, resolver.identities.are_enemies(thing, whole.whose))


def _among(thing: Expr, group: Expr, node: Node) -> Expr:
    """A Leader that has been removed is still a Leader."""
    if not thing.type.kinds & group.type.kinds:
        raise operators.wrong_type(thing, group.type.member)
    with suppress(RulesError):
        group = operators.union([group, operators.the_removed(group, node.span)], group.span)
    return OneOf(TRUTH, node.span, thing, group)


def _compared(resolver: Resolving, left: Expr, node: Node, scope: Scope) -> Expr:
    _, verb, _, how, right = node
    reading, said = resolver.phrases.reading_of(right), right.span.text
    is_a_value = reading is not None and (is_yes_or_no(reading) or reading.form in (*OWNED, "local"))
    if left.type == TRUTH and not is_a_value:
        hint = f'a test is said of a thing, as in "target is {said}"; two tests are joined with "and"'
        raise mistake(node.span, f'"{left.span.text}" is a test already', hint)
    if left.type == DICE and verb.text != "is":
        dice, face = left.span.text, said.removeprefix("a ")
        hint = f'write "any {dice} showing {face}", or compare "total of {dice}"'
        raise mistake(node.span, "it is unclear whether this is about each die or the total", hint)
    if reading and not how and reading.is_built_in(RANGE):
        low, high = (resolver.reading(end, scope) for end in reading.holes)
        ends = (
            operators.comparison("at least", left, low, node.span),
            operators.comparison("at most", left, high, node.span),
        )
        return AllOf(node.span, *ends)
    other = resolver.compared_with(left, reading, scope) if reading else resolver.value(right, scope)
    if left.type in (DICE, NUMBER) and other.type == WORD and _is_a_face(resolver, said):
        dice = left.span.text if left.type == DICE else "attack"
        hint = f'test the dice, as in "any {dice} showing {said}"; to pick one, first "discard" the others'
        raise mistake(right.span, f"{said} is a face of a die, and cannot be compared with a number", hint)
    for one, nearest in ((left, other), (other, left)) if not how and left.type == other.type else ():
        if tied := tied_for_nearest(nearest):
            return OneOf(TRUTH, node.span, one, tied)
    if left.type == other.type == TARGET_ROLL and how.text in _AS_ROLLS:
        means, opposite = _AS_ROLLS[how.text]
        message = f'a higher target roll is a worse one, so "{how.text}" means "{means}" here'
        hint = f'write "{means} {said}", or "{opposite} {said}"'
        resolver.remarks.append(Remark("unclear-roll", how.span, scope.rule or scope.block, message, hint))
    return operators.comparison(how.text or "is", left, other, node.span)


def _is_a_face(resolver: Resolving, word: str) -> bool:
    return any(die.numbers_of(word) for die in resolver.book.dice.values())


def check_subjects(phrases: Phrasebook, parts: Node, tests: list[Expr], scope: Scope) -> None:
    """In `target is visible and wounded`, the second test could be about the target or about "it"."""
    another, latest = None, ABSENT
    for part, test in zip(parts, tests, strict=True):
        inner = part
        while inner.kind == "negation":
            inner = inner[0]
        reading, owns = phrases.reading_of(inner), bool(latest) and latest[1].kind == "HAS"
        is_bare = _says_no_whose(reading, owns) if reading else latest and latest[4].kind == inner.kind == "after"
        if another and is_bare and scope.subject.free & test.free:
            verb, said = "has" if reading and reading.part in _AFTER_HAS else "is", part.span.text
            hint = f'write "{another} {verb} {said}", or "it {verb} {said}"'
            if latest and latest[2] and parts.kind == "either":
                hint = f'for neither, write "{another} {verb} not ({latest[4].span.text} or {said})"; or else {hint}'
            raise mistake(part.span, "it is unclear whom this is about", hint)
        if inner.kind == "comparison":
            another, latest = _spoken_of(phrases, inner), inner
        elif reading and reading.part in _SOME_OR_NONE and ends_in_a_test(reading):
            another, latest = reading.span.text, ABSENT


def _spoken_of(phrases: Phrasebook, comparison: Node) -> str | None:
    left, right = phrases.reading_of(comparison[0]), comparison[4]
    if left is None or left.is_built_in("it"):
        return None
    if not comparison[3] and (phrases.category(right) == "test" or says_one(right)):
        return comparison[0].span.text
    return left.holes[0].span.text if left.form == "possessive" else None


def _says_no_whose(test: Reading, after_has: bool) -> bool:
    if test.leading_hole:
        return False
    return after_has if test.part in _AFTER_HAS else test.form in ("name", "term", "phrase")
