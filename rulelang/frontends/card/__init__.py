"""A printable reference card, made from the rules text alone."""

from rulelang.frontends.card.as_html import html
from rulelang.frontends.card.as_markdown import markdown
from rulelang.frontends.card.contents import MARK, Card
from rulelang.frontends.card.sections import make_card

__all__ = ["MARK", "Card", "html", "make_card", "markdown"]
