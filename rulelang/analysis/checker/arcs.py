"""Lines for two arcs that meet, which both apply to a base on the line between them."""

import re
from collections.abc import Iterator
from itertools import combinations, product

from rulelang.analysis.checker.findings import Hole
from rulelang.analysis.checker.survey import Survey
from rulelang.engine.operations.templates import SIDES
from rulelang.language.syntax.tree import Node

_IN_AN_ARC = re.compile(
    r"(?P<centre>centre of )?(?P<who>\w+) is in (?P<whose>its|\w+'s) "
    rf"(?P<side>{'|'.join(SIDES)}) (?P<width>\d+) degrees"
)


def holes(survey: Survey) -> Iterator[Hole]:
    for block in survey.book.lines():
        tests = [line for line in block.body if line.kind in ("if", "while") and _arcs(line)]
        for earlier, later in combinations(tests, 2):
            if meeting := next((pair for pair in product(_arcs(earlier), _arcs(later)) if _meet(*pair)), None):
                one, other = meeting
                message = (
                    f"a base can be in both the {one['side']} and the {other['side']} arc, and then both lines apply"
                )
                hint = f'in each, write "centre of {other["who"]} is in"'
                yield Hole("only-one", later[0].span, "", message, hint)


def _arcs(line: Node) -> list[re.Match[str]]:
    text = line[0].span.text
    return [] if re.search(r"\bnot\b", text) else [arc for arc in _IN_AN_ARC.finditer(text) if not arc["centre"]]


def _meet(one: re.Match[str], other: re.Match[str]) -> bool:
    apart = abs(SIDES[one["side"]] - SIDES[other["side"]])
    reach = (int(one["width"]) + int(other["width"])) / 2
    return one.group("who", "whose") == other.group("who", "whose") and reach == min(apart, 360 - apart)
