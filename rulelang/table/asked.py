"""A real table, with no coordinates. It knows what is on it, and what the players have said that is still so."""

import copy
import math
from collections.abc import Hashable, Mapping, Sequence
from typing import NamedTuple, Self

from rulelang.table.shapes import TOLERANCE, Shape
from rulelang.table.table import Relation, Table, Unknown
from rulelang.table.things import Spot, Thing


class Fact(NamedTuple):
    answer: object
    about: frozenset[Thing] | None  # it holds until one of these moves; with None, until anything does


class Gap(NamedTuple):
    """What is known of the distance between two things. Both ends are the same once it has been measured."""

    beyond: float = -math.inf
    at_most: float = math.inf

    def is_within(self, limit: float) -> bool | None:
        if self.at_most <= limit + TOLERANCE:
            return True
        return False if self.beyond >= limit else None


_ANY_GAP = Gap()


class AskedTable(Table):
    def __init__(self, placed: Mapping[Thing, Shape | None]) -> None:
        self.placed = placed
        self.facts: Mapping[Hashable, Fact] = {}
        self._gaps: Mapping[frozenset[Thing], Gap] = {}

    def _holding(self, placed: Mapping[Thing, Shape | None], changed: Thing) -> Self:
        """Terrain bears on sight and height whether or not a question names it, so nothing outlasts a change to it."""
        table = type(self)(placed)
        if changed.kind != "terrain":
            table.facts = {key: f for key, f in self.facts.items() if f.about is not None and changed not in f.about}
            table._gaps = {pair: gap for pair, gap in self._gaps.items() if changed not in pair}
        return table

    def knowing(self, key: Hashable, answer: object, about: frozenset[Thing] | None = None) -> Self:
        table = copy.copy(self)
        table.facts = {**self.facts, key: Fact(answer, about)}
        return table

    def narrowing(self, thing: Thing, others: Sequence[Thing], gap: Gap) -> Self:
        """With more known of how far it is from each of the others. Of two statements that clash, the later wins."""
        table, gaps = copy.copy(self), dict(self._gaps)
        for other in others:
            if isinstance(thing, Spot) or isinstance(other, Spot):
                continue  # it is only words, which may mean somewhere else next time
            known = self.gap(thing, other)
            both = Gap(max(known.beyond, gap.beyond), min(known.at_most, gap.at_most))
            gaps[frozenset((thing, other))] = both if both.beyond < both.at_most else gap
        table._gaps = gaps
        return table

    def gap(self, thing: Thing, other: Thing) -> Gap:
        return self._gaps.get(frozenset((thing, other)), _ANY_GAP)

    def key(self) -> Hashable:
        return super().key(), frozenset(self.facts.items()), frozenset(self._gaps.items())

    def forgetting(self) -> Self:
        table = type(self)(self.placed)
        table.fallen = self.fallen
        return table

    def present(self, thing: Thing, others: Sequence[Thing]) -> list[Thing]:
        """Those of the others that it can be measured to."""
        return list(filter(self._is_here, others)) if self._is_here(thing) else []

    def _is_here(self, thing: Thing) -> bool:
        return thing in self.placed or thing in self.fallen or isinstance(thing, Spot)

    def within(self, thing: Thing, limit: float, others: Sequence[Thing]) -> bool:
        if not (others := self.present(thing, others)):
            return False
        if math.isinf(limit) or thing in others:
            return True
        answers = {self.gap(thing, other).is_within(limit) for other in others}
        if True not in answers and None in answers:
            raise Unknown
        return True in answers

    def distance(self, thing: Thing, others: Sequence[Thing]) -> float:
        gaps = [self.gap(thing, other) for other in self.present(thing, others)]
        nearest = min((gap.at_most for gap in gaps), default=math.inf)
        if any(gap.beyond < nearest for gap in gaps):
            raise Unknown
        return nearest

    def relates(self, thing: Thing, relation: Relation, others: Sequence[Thing]) -> bool:
        if all(isinstance(other, Spot) and other.source is thing for other in self.present(thing, others)):
            return False
        raise Unknown

    def elevation(self, thing: Thing) -> float:
        raise Unknown

    def crossings(self, target: Thing, obstacles: Sequence[Thing], viewers: Sequence[Thing]) -> tuple[Thing, ...]:
        if not self.present(target, viewers):
            return ()
        raise Unknown
