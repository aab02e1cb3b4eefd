"""Tests of whether two sides picked the same card, where each side has a deck of its own."""

import re
from collections.abc import Iterator
from itertools import permutations

from rulelang.analysis.checker.findings import Hole
from rulelang.analysis.checker.survey import Survey
from rulelang.language.syntax.lines import names_given
from rulelang.language.syntax.tree import Node

_PICKS = ("choose", "choose_several", "draw")


def holes(survey: Survey) -> Iterator[Hole]:
    book = survey.book
    for block in book.tree if any(card.holder != "game" for card in book.cards.values()) else ():
        picks = [line for line in block.lines() if line.kind in _PICKS and re.search(r"\bcards\b", line.span.text)]
        for one, other in (pair for pair in permutations(picks, 2) if _doer(pair[0]) != _doer(pair[1])):
            first, second = (re.escape(next(names_given(pick))) for pick in (one, other))
            same = re.compile(rf"\b{first} (?:that )?(?:is |are )?(?:not )?(?:one of |other than )?{second}\b(?!')")
            for line in (line for line in block.lines() if same.search(line.span.text)):
                message = "each side has its own deck, so one side's card is never the same as another's"
                hint = 'compare a stat of the two cards; or make them cards "for the game"'
                yield Hole("always-the-same", line.span, "", message, hint)


def _doer(deed: Node) -> str:
    return deed[0].part("sentence").span.text or "it"
