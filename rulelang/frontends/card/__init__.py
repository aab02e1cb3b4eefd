"""A printable reference card, made from the rules text alone, and datacards for a force."""

from rulelang.engine.program.program import Program
from rulelang.frontends.card.as_html import html
from rulelang.frontends.card.as_markdown import markdown
from rulelang.frontends.card.at_the_table import make_short_card
from rulelang.frontends.card.contents import MARK, Card
from rulelang.frontends.card.datacard_pages import datacards_html, datacards_markdown
from rulelang.frontends.card.datacards import Deck, make_deck
from rulelang.frontends.card.sections import make_card

__all__ = [
    "MARK",
    "Card",
    "Deck",
    "datacards_html",
    "datacards_markdown",
    "html",
    "make_card",
    "make_deck",
    "markdown",
    "written",
]


def written(program: Program, is_full: bool, as_markdown: bool) -> str:
    card = make_card(program) if is_full else make_short_card(program)
    return markdown(card) if as_markdown else html(card)
