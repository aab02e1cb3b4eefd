"""Deeds whose doer, `must` or `otherwise` means something else than the lines round them suggest."""

import re
from collections.abc import Iterator
from itertools import pairwise

from rulelang.analysis.checker.findings import Hole
from rulelang.analysis.checker.survey import Survey
from rulelang.language.declarations.rulebook import Rulebook
from rulelang.language.syntax.tree import Node

_ABOUT_IT = ("change", "sentence")


def holes(survey: Survey) -> Iterator[Hole]:
    for block in survey.book.lines():
        yield from _short_of_the_distance(block)
        for line in block.body:
            if line.parts and line[0].kind == "doer":
                yield from _state_of_the_doer(line, block, survey.book)
            if line.kind in ("place", "move"):
                yield from _measured_from_the_new_spot(line)
                yield from _nearest_from_the_new_spot(line)


def _state_of_the_doer(deed: Node, block: Node, book: Rulebook) -> Iterator[Hole]:
    """On a line such as `target chooses`, and under it, "it" is the target. Round it, "it" is another."""
    doer = deed[0].part("sentence").span.text
    if not doer or doer.split()[0] in ("it", "its", "one"):
        return
    own = [deed, *(line for line in deed.body if line.kind in _ABOUT_IT)]
    beside = [line for line in block.body if line.kind in _ABOUT_IT] + [block] * (block.kind == "if")
    is_a_friend = any(
        re.search(rf"\b{re.escape(doer)} from (its |.*\bfriend)", line.span.text) for line in book.lines()
    )
    shared = ("game", "side") if is_a_friend else ("game",)
    states = (field for field in book.fields.values() if field.tracked and field.kind not in shared)
    for name in dict.fromkeys(field.name for field in states):
        line, other = (next((line for line in lines if _is_of_it(name, line)), None) for lines in (own, beside))
        if line and other:
            message = f'{name} is {doer}\'s on this line, but not in "{other.span.text}"'
            hint = f'name the other first, as in "let owner be it", and write "owner" or "{doer}" here'
            yield Hole("whose-rule", line.span, name, message, hint)


def _is_of_it(state: str, line: Node) -> bool:
    """Whether the line speaks of that state, and names no owner but "it"."""
    lead = r"(?:\bits?(?: is| is no longer| becomes)?|\b(?:if|not|and|or|set|increase|reduce|to|by|rolls)|[-+*/(]) ?"
    return bool(re.search(rf"{lead}{re.escape(state)}\b(?! [A-Z])", re.sub(r"\bis not\b", "is", line.span.text)))


def _short_of_the_distance(block: Node) -> Iterator[Hole]:
    """`move 1" away from winner`, and then `otherwise`."""
    for move, following in pairwise(block.body):
        is_a_retreat = "away from" in move.span.text and all(line.kind != "must" for line in move.body)
        if move.kind == "march" and is_a_retreat and following.kind == "otherwise":
            message = "this runs only if the model cannot move at all, and not if it is stopped part of the way"
            hint = 'for the whole distance, put "must end (length of its path is at least ...)" under the move'
            yield Hole("ends-only", following.span, "", message, hint)


def _measured_from_the_new_spot(deed: Node) -> Iterator[Hole]:
    """`must be touching where patient stands`, under `place patient`."""
    who = deed[1].span.text if deed[1] else "it"
    for must in (line for line in deed.body if line.kind == "must"):
        if found := re.search(rf"\b(?:of|from|touching) \(?(where {re.escape(who)} stands)", must.span.text):
            message = f'"{found[1]}" is the new spot here, so this measures from that spot to itself'
            yield Hole("always-the-same", must.span, "", message, f'keep the old one first: "let spot be {found[1]}"')


def _nearest_from_the_new_spot(deed: Node) -> Iterator[Hole]:
    """`must end touching nearest enemy`"""
    for must in (line for line in deed.body if line.span.text.startswith("must end")):
        if found := re.search(r"\bnearest (?!.* to )[^:()]+?(?= and | or |\)|$)", must.span.text):
            message = f'"{found[0]}" is judged from where the move ends, so it is whichever the model goes to'
            hint = f'pick it first, as in "choose foe from {found[0]}"'
            yield Hole("ends-only", must.span, "", message, hint)
