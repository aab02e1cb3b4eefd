"""Refuses text that parses one way but could be read aloud another, rather than let it mean something by surprise.

These look at the words alone, so each line is checked once, whether or not anything uses it.
"""

from collections.abc import Iterator
from itertools import pairwise

from rulelang.compiler.phrases.phrasebook import Phrasebook
from rulelang.compiler.phrases.reading import OWNED, Reading
from rulelang.engine.operations.phrase import QUANTIFIERS, Part, holes_in
from rulelang.language.diagnostics import mistake
from rulelang.language.syntax.tree import Node


def check(phrases: Phrasebook, node: Node) -> None:
    if node.kind == "arithmetic":
        _check_rounding(phrases, node)
        _check_last_amount(phrases, node)
    elif node.kind == "negative" and (amount := phrases.reading_of(node[1])) and amount.part is Part.ROUNDING:
        raise mistake(node.span, "it is unclear how much of this is rounded", "put brackets round what is rounded")
    elif node.kind == "comparison":
        _check_range(node)
        _check_its(phrases, node)
    elif node.kind in ("all", "either"):
        _check_last_test(phrases, node)
        _check_first_test(phrases, node)
        _check_shared_place(phrases, node)
        _check_negation(phrases, node)
    elif node.kind == "hook":
        _check_replacement(node)
    elif reading := phrases.reading_of(node):
        check_words(reading)


def check_words(reading: Reading) -> None:
    _check_trailing_test(reading)
    for hole in reading.holes:
        check_words(hole)


def _parts(reading: Reading) -> Iterator[Reading]:
    yield reading
    for hole in reading.holes:
        yield from _parts(hole)


def _endings(reading: Reading | None) -> Iterator[Reading]:
    """It, and each part of it that runs to its last word."""
    while reading:
        yield reading
        reading = reading.holes[-1] if reading.holes and reading.holes[-1].atoms[-1] is reading.atoms[-1] else None


def _group_in(reading: Reading) -> Reading:
    while reading.part in (*QUANTIFIERS, Part.OTHER) or reading.form in OWNED:
        reading = reading.holes[-1]
    return reading


def ends_in_a_test(reading: Reading | None) -> bool:
    group = reading and _group_in(reading)
    return group is not None and group.form == "filter" and group.leading_hole is not None


# ---- Amounts


def _check_rounding(phrases: Phrasebook, node: Node) -> None:
    """`7 / 2 rounded down`"""
    left, sign, right = node
    if (last := phrases.reading_of(right)) and last.part is Part.ROUNDING:
        amount, rounding = last.holes[0].span, right.span.text.removeprefix(last.holes[0].span.text)
        whole, part = f"({left.span.through(amount).text}){rounding}", f"{sign.text} ({right.span.text})"
        hint = f"write {whole}, or {left.span.text} {part}"
        raise mistake(node.span, "it is unclear how much of this is rounded", hint)


def _ends_in_an_amount(reading: Reading) -> bool:
    """As `showing 4` and `with a Might above 3` do."""
    holes = holes_in(reading.phrase.pattern) if reading.phrase else ()
    return "face" in holes or "own" in holes


def _check_last_amount(phrases: Phrasebook, node: Node) -> None:
    """`number of hits showing Aim + 1`"""
    left, sign, right = node
    while left.kind == "arithmetic":
        left = left[2]
    for reading in _endings(phrases.reading_of(left)) if sign.text in "+-" else ():
        if _ends_in_an_amount(reading) and reading.holes[-1].form not in ("token", "brackets"):
            last = reading.holes[-1].span
            hint = f"write ({left.span.text}), or ({last.through(right.span).text})"
            raise mistake(sign.span, f"it is unclear whether this changes {last.text} or the whole", hint)


def _check_range(node: Node) -> None:
    """`luck is at least 2, at most 4`"""
    if (right := node[4]).kind == "bound":
        hint = f'for a range, join two tests with "and"; for a limit write ({right.span.text})'
        raise mistake(right[1].span, "it is unclear whether this is a second test or a limit", hint)


def _check_its(phrases: Phrasebook, node: Node) -> None:
    """`target's Hurt is half of its Wounds`"""
    left, right = phrases.reading_of(node[0]), phrases.reading_of(node[4])
    if not (left and right and left.form == "possessive"):
        return
    for part in _parts(right):
        if part.form == "its" and part.holes[0].form in ("name", "term"):
            name = part.holes[0].span.text
            theirs = f"{left.holes[0].span.text}'s {name}"
            hint = f"for the one that this line is about, write just {name}"
            if theirs != left.span.text:
                hint = f"write {theirs}; or, for the one that this line is about, just {name}"
            raise mistake(part.span, "it is unclear whose this is", hint)


# ---- Groups and tests


def _check_trailing_test(reading: Reading) -> None:
    """`enemies inside Woods terrain within 3"`, and `enemies with highest Might within 8"`."""
    if reading.form != "filter" or not ends_in_a_test(reading):
        return
    group, test = reading.holes
    if group.part is Part.RANKING:
        ranking = group.span.text.removeprefix(group.holes[0].span.text)
        hint = f"write ({group.holes[0].span.text} {test.span.text}){ranking}, or ({group.span.text}) {test.span.text}"
        raise mistake(test.span, "it is unclear whether this is tested before or after the ranking", hint)
    for inner in _endings(test):
        if inner.form == "filter" and ends_in_a_test(inner):
            near, last = inner.holes
            rest = (
                inner.span.text.removeprefix(near.span.text)
                if near.atoms[0] is inner.atoms[0]
                else f" {last.span.text}"
            )
            hint = f"write ({inner.span.text}), or ({reading.span.through(near.span).text}){rest}"
            groups = f"{near.span.text} or {group.span.text}"
            raise mistake(last.span, f"it is unclear whether this is said of {groups}", hint)


def _check_last_test(phrases: Phrasebook, node: Node) -> None:
    """`friends or enemies within 2"`, and `any friend or any enemy is within 2"`."""
    *earlier, last = node
    some = phrases.reading_of(last[0]) if last.kind == "comparison" else None
    if not ends_in_a_test(phrases.reading_of(last)) and not (some and some.part in (Part.SOME, Part.NONE)):
        return
    for reading in filter(None, map(phrases.reading_of, earlier)):
        if _could_share_a_test(reading, joined_by_or=node.kind == "either"):
            hint = f"say the test of each, or put brackets round ({last.span.text})"
            if reading.part in (Part.SOME, Part.NONE) and last.kind == "phrase":
                hint = f'for both, bracket the two groups, as in: {reading.atoms[0].text} (friend or enemy) within 3"'
                hint += "; or else say a whole test of each"
            raise mistake(reading.span, "it is unclear whether the last test is said of this too", hint)


def _could_share_a_test(reading: Reading, joined_by_or: bool) -> bool:
    if reading.form == "brackets" or ends_in_a_test(reading):
        return False
    if reading.part in (
        Part.SOME,
        Part.NONE,
    ):  # `any Ready friend and ...` is a whole test, but `any friend and ...` seldom is
        return joined_by_or or _group_in(reading).form != "filter"
    return reading.category == "group"


def _check_first_test(phrases: Phrasebook, node: Node) -> None:
    """`wounded friends and enemies`"""
    first, *later = map(phrases.reading_of, node)
    if not first or first.form != "filter" or ends_in_a_test(first):
        return
    test = first.holes[1].span.text
    for noun in (reading.span for reading in later if reading and reading.form == "noun"):
        hint = f"write {test} {noun.text}, or all {noun.text}"
        raise mistake(noun, f'it is unclear whether "{test}" is said of this too', hint)


def _check_shared_place(phrases: Phrasebook, node: Node) -> None:
    """`enemies within 2" of target or it`"""
    for part, following in pairwise(node):
        group, more = phrases.reading_of(part), phrases.reading_of(following)
        if not (group and more and group.category == "group" and ends_in_a_test(group)) or ends_in_a_test(more):
            continue
        if more.form != "brackets" and any(
            end.phrase and end.phrase.pattern.endswith("{place}") for end in _endings(group)
        ):
            hint = f"put it first, or write ({part.span.text})"
            raise mistake(following.span, "it is unclear whether this joins the group or the place", hint)


def _check_negation(phrases: Phrasebook, node: Node) -> None:
    """`not Leader or Ready`"""
    if node.kind == "either" and node[0].kind == "negation" and node[0][0].kind == node[1].kind == "phrase":
        denied, other = node[0][0].span.text, node[1].span.text
        if all((reading := phrases.reading_of(part)) and reading.form != "brackets" for part in (node[0][0], node[1])):
            hint = f"write not ({denied} or {other}), or (not {denied}) or {other}"
            raise mistake(node.span, 'it is unclear how much "not" covers', hint)


def _check_replacement(hook: Node) -> None:
    """An `instead of` always takes the step's place, even where its one `if` does not hold."""
    lines = [line for line in hook.body if line.kind != "assume"]
    if hook[0].kind == "INSTEAD_OF" and len(lines) == 1 and lines[0].kind == "if":
        hint = (
            f'if that is meant, add "otherwise: nothing"; if not, put the hook under "while {lines[0][0].span.text}:"'
        )
        raise mistake(lines[0].span, f"when this does not hold, {hook[1].span.text} would be skipped too", hint)
