"""Tests of whether two sides picked the same card, where each side has a deck of its own."""

import re
from collections.abc import Iterator
from itertools import permutations

from rulelang.analysis.checker.findings import Hole
from rulelang.analysis.checker.survey import Survey
from rulelang.language.declarations.rulebook import Rulebook
from rulelang.language.syntax.lines import names_given
from rulelang.language.syntax.tree import Node

_PICKS = ("choose", "choose_several", "draw")


def holes(survey: Survey) -> Iterator[Hole]:
    book = survey.book
    for block in book.tree if any(card.holder != "game" for card in book.cards.values()) else ():
        picks = [line for line in block.lines() if line.kind in _PICKS and re.search(r"\bcards\b", line.span.text)]
        theirs = [pick for pick in picks if _is_by_an_enemy(pick, book)]
        pairs = (pair for pair in permutations(picks, 2) if (pair[0] in theirs) != (pair[1] in theirs))
        for one, other in pairs:
            first, second = (re.escape(next(names_given(pick))) for pick in (one, other))
            same = re.compile(rf"\b{first} (?:that )?(?:is |are )?(?:not )?(?:one of |other than )?{second}\b(?!')")
            for line in (line for line in block.lines() if same.search(line.span.text)):
                message = "each side has its own deck, so one side's card is never the same as another's"
                hint = 'compare a stat of the two cards; or make them cards "for the game"'
                yield Hole("always-the-same", line.span, "", message, hint)


def _is_by_an_enemy(deed: Node, book: Rulebook) -> bool:
    doer = deed[0].part("sentence").span.text
    picked = re.compile(rf"\b{re.escape(doer)} (from|among) .*\b(enem|other side)")
    return bool(doer) and any(picked.search(line.span.text) for line in book.lines())
