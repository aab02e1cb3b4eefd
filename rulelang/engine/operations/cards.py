"""Which cards are in play, and for whom."""

from collections.abc import Callable
from typing import Any

from rulelang.engine.operations.expression import Expr, Lookup
from rulelang.engine.operations.phrase import Phrase
from rulelang.engine.world.aspects import Aspect
from rulelang.engine.world.world import World
from rulelang.language.declarations import types
from rulelang.language.declarations.types import TRUTH
from rulelang.language.source import Span
from rulelang.table.things import NOBODY, Thing


class CardNamed(Lookup):
    """A side's copy of a card, or the game's."""

    looks_at = Aspect.SHEETS

    def __init__(self, name: str, span: Span, owner: Expr) -> None:
        super().__init__(types.one("card"), span, owner)
        self.name = name

    def result(self, world: World, owner: Thing) -> Thing:
        return next((card for card in world.roster.parts(owner, "card") if card.id == self.name), NOBODY)


class CopyNamed(CardNamed):
    """Of a card with several copies: one that is in play, or else the first that has not been removed."""

    looks_at = Aspect.SHEETS | Aspect.CARDS | Aspect.MEMBERS

    def result(self, world: World, owner: Thing) -> Thing:
        copies = [card for card in world.roster.parts(owner, "card") if card.id == self.name]
        in_play = {card for cards in world.cards.values() for card in cards}
        return min(copies, key=lambda card: (card not in in_play, card in world.removed), default=NOBODY)


class SameCard(Lookup):
    """Whether two are copies of one card of one side."""

    looks_at = Aspect.SHEETS

    def result(self, world: World, card: Thing, other: Thing) -> bool:
        return card.id == other.id and world.roster[card].side is world.roster[other].side


def _has_card(world: World, holder: Thing, name: str) -> bool:
    return any(card.id == name for card in world.cards.get(holder, ()))


class HasCard(Lookup):
    """Whether any side's copy is in play for a thing."""

    looks_at = Aspect.CARDS

    def __init__(self, name: str, span: Span, holder: Expr) -> None:
        super().__init__(TRUTH, span, holder)
        self.name = name

    def result(self, world: World, holder: Thing) -> bool:
        return holder in world.cards and _has_card(world, holder, self.name)

    def fact(self, world: World, value: Callable[[Expr], Any], holds: bool) -> str:
        return f"{value(self.args[0])} {'has' if holds else 'does not have'} {self.name}"


class Holding(Lookup):
    looks_at = Aspect.CARDS

    def result(self, world: World, holder: Thing, card: Thing) -> bool:
        return _has_card(world, holder, card.id)

    def fact(self, world: World, value: Callable[[Expr], Any], holds: bool) -> str:
        return f"{value(self.args[0])} {'has' if holds else 'does not have'} {value(self.args[1])}"


class InPlay(Lookup):
    looks_at = Aspect.CARDS

    def result(self, world: World, card: Thing) -> bool:
        return any(card in held for held in world.cards.values())

    def fact(self, world: World, value: Callable[[Expr], Any], holds: bool) -> str:
        return f"{value(self.args[0])} is {'' if holds else 'not '}in play"


class PlayerOf(Lookup):
    """The side whose copy a card is, or else the game."""

    looks_at = Aspect.SHEETS

    def result(self, world: World, card: Thing) -> Thing:
        side = world.roster[card].side
        return world.game if side is NOBODY else side


PHRASES = (
    Phrase("in play", InPlay, TRUTH, "The card has been played or given, and not withdrawn.", about="card"),
    Phrase("holding {card}", Holding, TRUTH, "The card is in play for it.", about="thing"),
)
