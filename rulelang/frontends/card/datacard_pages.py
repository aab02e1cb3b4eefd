"""Datacards as one web page, or as Markdown."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from rulelang.frontends.card.as_html import entry_alone, whole_page
from rulelang.frontends.card.as_markdown import glossary_entry
from rulelang.frontends.card.contents import MARK
from rulelang.frontends.card.datacards import Datacard, Deck
from rulelang.frontends.markdown import escaped
from rulelang.frontends.markup import Content, Element, tag

_STYLE = Path(__file__).with_name("datacards.css")


def datacards_html(rules: str, decks: Sequence[Deck]) -> str:
    """`rules` names the game and its house rules."""
    sections = [
        tag("section", tag("h1", deck.force, " ", tag("small", rules)), tag("main", map(_card, deck.cards)))
        for deck in decks
    ]
    return whole_page(f"{', '.join(deck.force for deck in decks)}: datacards", _STYLE, sections)


def _card(card: Datacard) -> Content:
    stats = [tag("div", tag("dt", name), tag("dd", value)) for name, value in card.stats.items()]
    parts = [
        tag("h2", card.title, " ", tag("small", ", ".join(card.ids))),
        tag("dl", stats) if stats else None,
        tag("p", ", ".join(card.traits)) if card.traits else None,
        _weapons(card.weapons) if card.weapons else None,
        map(entry_alone, card.rules),
    ]
    return [tag("div.datacard", parts), "\n"]


def _weapons(table: list[list[str]]) -> Element:
    headings, *rows = table
    return tag(
        "table", tag("tr", [tag("th", h) for h in headings]), [tag("tr", [tag("td", c) for c in r]) for r in rows]
    )


def datacards_markdown(rules: str, decks: Sequence[Deck]) -> str:
    blocks = [MARK]
    for deck in decks:
        blocks += [f"# {escaped(deck.force)}: datacards for {escaped(rules)}"]
        blocks += [block for card in deck.cards for block in _blocks(card)]
    return "\n\n".join(filter(None, blocks)) + "\n"


def _blocks(card: Datacard) -> Iterator[str]:
    yield f"## {escaped(card.title)}" + (f" ({escaped(', '.join(card.ids))})" if card.ids else "")
    yield _table([list(card.stats), list(card.stats.values())]) if card.stats else ""
    yield escaped(", ".join(card.traits))
    yield _table(card.weapons) if card.weapons else ""
    yield "\n".join(line for rule in card.rules for line in glossary_entry(rule))


def _table(rows: list[list[str]]) -> str:
    lines = [f"| {' | '.join(map(escaped, row))} |" for row in rows]
    return "\n".join([lines[0], "|" + "---|" * len(rows[0]), *lines[1:]])
