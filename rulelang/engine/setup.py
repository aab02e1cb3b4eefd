"""A scenario as the engine takes it: the things, where they are, and what is already so."""

from dataclasses import dataclass, field
from typing import NamedTuple

from rulelang.language.rulebook import Field, Rulebook
from rulelang.language.source import Span
from rulelang.table.shapes import Shape
from rulelang.table.things import Thing


class Done(NamedTuple):
    """An action that a model has performed, with what it was given: ("weapon", the rifle) and so on."""

    action: str
    arguments: tuple[tuple[str, object], ...] = ()


class Start(NamedTuple):
    active: Thing
    done: tuple[Done, ...]
    span: Span


@dataclass
class Setup:
    size: tuple[float, float] | None  # None for a real table, which has no coordinates
    game: Thing = field(default_factory=lambda: Thing("game", "the game"))  # its parts are all the things there are
    placed: dict[Thing, Shape | None] = field(default_factory=dict)  # all that is on the table
    state: dict[tuple[Field, Thing], object] = field(default_factory=dict)
    cards: dict[Thing, list[Thing]] = field(default_factory=dict)  # the cards in play, by holder
    start: Start | None = None

    def add(self, thing: Thing) -> Thing:
        self.game.parts.setdefault(thing.kind, []).append(thing.join_owners())
        return thing

    def deal_cards(self, book: Rulebook) -> None:
        """Call once, when the sides are there. Each side has its own copy of a card, unless it is for the game."""
        sides = self.game.parts.get("side", [])
        for declared in book.cards.values():
            for side in [None] if declared.holder == "game" else sides:
                card = self.add(Thing("card", declared.name, side))
                card.stats = dict(declared.stats)
                card.traits = {implied: True for name in declared.traits for implied in book.implied("card", name)}
                for borrower in sides if side is None else ():
                    borrower.parts.setdefault("card", []).append(card)
