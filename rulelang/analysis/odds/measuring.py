"""A table that notes whose place on it the rules have asked about."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Self

from rulelang.engine.world.sites import Refined
from rulelang.table.measured import MeasuredTable
from rulelang.table.shapes import Base, Shape
from rulelang.table.table import Relation
from rulelang.table.things import Thing


class Places:
    def __init__(self) -> None:
        self.asked: set[Thing] = set()
        self.ignored: dict[Thing, list[Thing]] = {}  # those that were taken for others, each with all that are like it

    def ask(self, *things: Thing) -> None:
        """If one was taken for another in the hope that nothing would ask, the question starts again."""
        self.asked.update(things)
        if self.ignored and (mistaken := self.ignored.keys() & things):
            self.asked.update(*(self.ignored[thing] for thing in mistaken))
            self.ignored.clear()
            raise Refined


class NotingTable(MeasuredTable):
    places: Places

    @classmethod
    def of(cls, table: MeasuredTable, places: Places) -> Self:
        noting = cls(table.size, table.placed, table.terrain)
        noting.fallen, noting.places = table.fallen, places
        return noting

    def _holding(self, placed: Mapping[Thing, Shape | None], changed: Thing) -> Self:
        table = super()._holding(placed, changed)
        table.places = self.places
        return table

    def placing_bases(self, bases: Mapping[Thing, Base]) -> Self:
        table = super().placing_bases(bases)
        table.places = self.places
        return table

    def _pairs(self, thing: Thing, others: Sequence[Thing]) -> Iterator[tuple[Shape, Shape]]:
        self.places.ask(thing, *others)
        return super()._pairs(thing, others)

    def within(self, thing: Thing, limit: float, others: Sequence[Thing]) -> bool:
        self.places.ask(thing, *others)
        return super().within(thing, limit, others)

    def relates(self, thing: Thing, relation: Relation, others: Sequence[Thing]) -> bool:
        self.places.ask(thing, *others)
        return super().relates(thing, relation, others)

    def whereabouts(self, thing: Thing) -> Shape | None:
        self.places.ask(thing)
        return super().whereabouts(thing)

    def watched(self) -> None:
        self.places.ask(*self.placed)

    def elevation(self, thing: Thing) -> float:
        self.places.ask(thing)
        return super().elevation(thing)

    def crossings(self, target: Thing, obstacles: Sequence[Thing], viewers: Sequence[Thing]) -> tuple[Thing, ...]:
        self.places.ask(*obstacles)
        return super().crossings(target, obstacles, viewers)
