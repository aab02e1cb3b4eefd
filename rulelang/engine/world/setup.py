"""A scenario as the engine takes it: the things, where they are, and what is already so."""

from dataclasses import dataclass, field
from typing import NamedTuple

from rulelang.engine.world.roster import NEUTRAL, Roster
from rulelang.language.declarations.rulebook import Field, Remark, Rulebook
from rulelang.language.source import Span
from rulelang.table.shapes import Shape
from rulelang.table.things import NOBODY, Thing


class Done(NamedTuple):
    """An action that a model has performed, with what it was given: ("weapon", the rifle) and so on."""

    action: str
    arguments: tuple[tuple[str, object], ...] = ()


class Start(NamedTuple):
    active: Thing
    done: tuple[Done, ...]
    span: Span


@dataclass
class Listing:
    """What a thing's own entries say, without what a scenario changes in a force for one battle."""

    values: dict[Field, object] = field(default_factory=dict)
    references: set[Field] = field(default_factory=set)  # the state that names a thing
    traits: dict[str, object] = field(default_factory=dict)
    cards: list[str] = field(default_factory=list)


@dataclass
class Setup:
    size: tuple[float, float] | None  # None for a real table, which has no coordinates
    roster: Roster = field(default_factory=Roster)
    placed: dict[Thing, Shape | None] = field(default_factory=dict)  # all that is on the table
    state: dict[tuple[Field, Thing], object] = field(default_factory=dict)
    cards: dict[Thing, list[Thing]] = field(default_factory=dict)  # the cards in play, by holder
    facings: dict[Thing, float] = field(default_factory=dict)
    start: Start | None = None
    spans: dict[Thing, Span] = field(default_factory=dict)  # where each thing is written
    listings: dict[Thing, Listing] = field(default_factory=dict)  # none for a weapon that is added to a force
    forces: dict[Thing, tuple[str, str]] = field(default_factory=dict)  # the name and the file of a side's force
    remarks: list[Remark] = field(default_factory=list)  # on entries that may not mean what they say

    def deal_cards(self, book: Rulebook) -> None:
        """Call once, when the sides are there. Each side has its own copy of a card, unless it is for the game."""
        roster, sides = self.roster, [*self.roster.every("side"), *self.roster.every(NEUTRAL)]
        for declared in book.cards.values():
            for side in (
                side for side in ([NOBODY] if declared.holder == "game" else sides) for _ in range(declared.copies)
            ):
                card = roster.enrol("card", declared.name, side)
                roster[card].stats = dict(declared.stats)
                roster[card].traits = {trait: True for name in declared.traits for trait in book.implied("card", name)}
                for borrower in sides if side is NOBODY else ():
                    roster[borrower].parts.setdefault("card", []).append(card)
