"""A force's datacards: each kind of model's stats and weapons, and the text of just the rules that it has."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from rulelang.engine.program.program import Program
from rulelang.engine.world.setup import Setup
from rulelang.engine.world.values import shown
from rulelang.frontends.card.contents import Entry, Paragraph, Run
from rulelang.frontends.card.sections import entries_of
from rulelang.language.syntax.tree import Node
from rulelang.table.things import Thing


class Datacard(NamedTuple):
    title: str
    ids: list[str]
    stats: dict[str, str]
    traits: list[str]  # with its cards
    weapons: list[list[str]]  # a table, whose first row is the headings; empty if it has none
    rules: list[Entry]


class Deck(NamedTuple):
    force: str
    cards: list[Datacard]


def make_deck(program: Program, setup: Setup) -> Deck:
    """`setup` has one side. It and its units get a card too, if they have anything to put on one."""
    maker, roster = _Maker(program, setup), setup.roster
    [side] = roster.every("side")
    groups = [maker.card(thing, thing.id, []) for thing in (side, *roster.every("unit"))]
    alike: dict[str, Datacard] = {}
    for model in roster.every("model"):
        card = maker.card(model, roster[model].profile, roster.parts(model, "weapon"))
        alike.setdefault(repr([card.title, card.stats, card.traits, card.weapons]), card).ids.append(model.id)
    return Deck(side.id, [*(card for card in groups if card.stats or card.traits), *alike.values()])


class _Maker:
    def __init__(self, program: Program, setup: Setup) -> None:
        self.book, self.setup, self.roster = program.book, setup, setup.roster
        self.blocks: dict[tuple[str, str | None], Node] = dict(self.book.rules)
        self.blocks |= {(node[0].text, "held"): node for node in self.book.tree if node.kind == "card"}
        self.entries = entries_of(program)

    def card(self, thing: Thing, title: str, weapons: Sequence[Thing]) -> Datacard:
        cards = [card.id for card in self.setup.cards.get(thing, ())]
        keys = [(name, holder.kind) for holder in (thing, *weapons) for name in self.roster[holder].traits]
        keys += [(name, "held") for name in cards]
        rules = [self._rule(self.blocks[key]) for key in dict.fromkeys(keys) if key in self.blocks]
        return Datacard(title, [], self._stats(thing), [*self._traits(thing), *cards], self._table(weapons), rules)

    def _stats(self, thing: Thing) -> dict[str, str]:
        stats = self.roster[thing].stats
        return {name: shown(value, self.book.fields[thing.kind, name].type) for name, value in stats.items()}

    def _traits(self, thing: Thing) -> Iterator[str]:
        for name, value in self.roster[thing].traits.items():
            type = self.book.traits[thing.kind, name].value
            yield f"{name} {shown(value, type)}" if type else name

    def _table(self, weapons: Sequence[Thing]) -> list[list[str]]:
        stats = list(map(self._stats, weapons))
        columns = list(dict.fromkeys(name for own in stats for name in own))
        rows = [
            [weapon.id, *(own.get(name, "-") for name in columns), ", ".join(self._traits(weapon))]
            for weapon, own in zip(weapons, stats, strict=True)
        ]
        return [["Weapon", *columns, "Rules"], *rows] if rows else []

    def _rule(self, block: Node) -> Entry:
        """Assumptions are for the reference card, unless they are all that a rule has, as in one not yet written."""
        entry = self.entries(block)
        assumed = " ".join(line[0].text.strip('"') for line in block.body if line.kind == "assume")
        if not entry.paragraphs:
            return Entry(entry.title, [Paragraph((Run(assumed or "No effect."),))])
        return replace(entry, notes=[], paragraphs=_without_notes(entry.paragraphs))


def _without_notes(paragraphs: list[Paragraph]) -> list[Paragraph]:
    return [replace(paragraph, notes=[], under=_without_notes(paragraph.under)) for paragraph in paragraphs]
