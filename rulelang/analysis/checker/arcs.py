"""Tests for a flank or the rear, which a base that is mostly in another arc passes too."""

import re
from collections.abc import Iterator

from rulelang.analysis.checker.findings import Hole
from rulelang.analysis.checker.survey import Survey

_IN_AN_ARC = re.compile(r"(?:^|\(|\b(?:and|or) )(?P<who>\w+) is in (?:its|\w+'s) (?P<side>left|right|rear) \d+ degrees")


def holes(survey: Survey) -> Iterator[Hole]:
    tests = (line[0] for line in survey.book.lines() if line.kind in ("if", "otherwise", "while") and line[0])
    for test in tests:
        if (arc := _IN_AN_ARC.search(test.span.text)) and " is not in " not in test.span.text:
            message = f"any part of a base counts, so one that is mostly in another arc is in the {arc['side']} arc too"
            hint = f'write "centre of {arc["who"]} is in", or "{arc["who"]} is wholly inside"'
            yield Hole("only-one", test.span, "", message, hint)
