"""A real table, with no coordinates. It knows what is on it and what the players have said since anything moved."""

import math
from collections.abc import Hashable, Mapping, Sequence
from typing import Self

from rulelang.table.shapes import Shape
from rulelang.table.table import Relation, Table, Unknown
from rulelang.table.things import Spot, Thing


class AskedTable(Table):
    def __init__(self, placed: Mapping[Thing, Shape | None]) -> None:
        self.placed = placed
        self.facts: Mapping[Hashable, object] = {}

    def _holding(self, placed: Mapping[Thing, Shape | None], changed: Thing) -> Self:
        return type(self)(placed)

    def knowing(self, key: Hashable, answer: object) -> Self:
        table = type(self)(self.placed)
        table.fallen, table.facts = self.fallen, {**self.facts, key: answer}
        return table

    def key(self) -> Hashable:
        return super().key(), frozenset(self.facts.items())

    def forgetting(self) -> Self:
        table = type(self)(self.placed)
        table.fallen = self.fallen
        return table

    def _both_here(self, thing: Thing, others: Sequence[Thing]) -> bool:
        here = self.placed.keys() | self.fallen.keys()

        def is_here(one: Thing) -> bool:
            return one in here or isinstance(one, Spot)

        return is_here(thing) and any(map(is_here, others))

    def within(self, thing: Thing, limit: float, others: Sequence[Thing]) -> bool:
        if not self._both_here(thing, others):
            return False
        if math.isinf(limit) or thing in others:
            return True
        raise Unknown

    def distance(self, thing: Thing, others: Sequence[Thing]) -> float:
        if not self._both_here(thing, others):
            return math.inf
        raise Unknown

    def relates(self, thing: Thing, relation: Relation, others: Sequence[Thing]) -> bool:
        if not self._both_here(thing, others):
            return False
        raise Unknown

    def elevation(self, thing: Thing) -> float:
        raise Unknown

    def crossings(self, target: Thing, obstacles: Sequence[Thing], viewers: Sequence[Thing]) -> tuple[Thing, ...]:
        if not self._both_here(target, viewers):
            return ()
        raise Unknown
