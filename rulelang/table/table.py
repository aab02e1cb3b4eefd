"""The interface between the rules and a table. A table never changes: moving something gives a new one."""

import math
from abc import ABC, abstractmethod
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, Self

from rulelang.table.shapes import Shape
from rulelang.table.things import Thing

Relation = Literal["visible", "inside", "wholly inside", "standing on", "under"]


@dataclass(frozen=True)
class Question:
    key: Hashable
    text: str
    answer: Literal["yes or no", "number", "which"]
    candidates: tuple[Thing, ...] = ()
    secret: bool = False
    known: tuple[Thing, ...] = ()  # the candidates that are in the answer already
    whole: bool = False  # it takes a whole number
    possible: range | None = None  # the numbers that agree with what is known


class Unknown(Exception):
    """Only the players can say. The engine adds the questions, in the designer's words: the first is asked first."""

    def __init__(self, *questions: Question) -> None:
        self.questions = questions

    def asking(self, question: Question) -> "Unknown":
        """The same, to be settled by another question."""
        return Unknown(question)


class Table(ABC):
    placed: Mapping[Thing, Shape | None]
    fallen: Mapping[Thing, Shape | None] = {}  # what was removed is still measured from where it last stood

    @abstractmethod
    def _holding(self, placed: Mapping[Thing, Shape | None], changed: Thing) -> Self: ...

    def placing(self, thing: Thing, shape: Shape | None) -> Self:
        table = self._holding({**self.placed, thing: shape}, thing)
        table.fallen = _less(self.fallen, thing)
        return table

    def without(self, thing: Thing, falls: bool = False) -> Self:
        table = self._holding(_less(self.placed, thing), thing)
        table.fallen = {**self.fallen, thing: self.placed[thing]} if falls and thing in self.placed else self.fallen
        return table

    def key(self) -> Hashable:
        """Equal for two tables of one game that would give the same answers."""
        return frozenset(self.placed.items()), frozenset(self.fallen.items())

    def forgetting(self) -> Self:
        """Without what the players have said, which may no longer be so."""
        return self

    def whereabouts(self, thing: Thing) -> Shape | None:
        """Its shape, for laying something out from it. A real table knows none."""
        return None

    def seen_with(self, heights: Mapping[Thing, float], ignored: Sequence[Thing]) -> Self:
        """For one question of sight: with models of other heights, and some terrain seen through."""
        return self

    @abstractmethod
    def within(self, thing: Thing, limit: float, others: Sequence[Thing]) -> bool:
        """Of any of the others. What is off the table is near nothing."""

    def any_within(self, things: Sequence[Thing], limit: float, others: Sequence[Thing]) -> bool:
        return any(self.within(thing, limit, others) for thing in things)

    def all_within(self, things: Sequence[Thing], limit: float, other: Thing) -> bool:
        return all(self.within(thing, limit, (other,)) for thing in things)

    def wholly_within(self, thing: Thing, limit: float, others: Sequence[Thing]) -> bool:
        """Of one of the others."""
        if self.within(thing, math.inf, others) and limit < math.inf:
            raise Unknown
        return self.within(thing, math.inf, others)

    @abstractmethod
    def distance(self, thing: Thing, others: Sequence[Thing]) -> float:
        """To the nearest of the others."""

    @abstractmethod
    def relates(self, thing: Thing, relation: Relation, others: Sequence[Thing]) -> bool:
        """To any of the others."""

    @abstractmethod
    def elevation(self, thing: Thing) -> float: ...

    @abstractmethod
    def crossings(self, target: Thing, obstacles: Sequence[Thing], viewers: Sequence[Thing]) -> tuple[Thing, ...]:
        """The parts of the obstacles that lie between a viewer's base and the target's."""


def _less(shapes: Mapping[Thing, Shape | None], thing: Thing) -> Mapping[Thing, Shape | None]:
    return {other: shape for other, shape in shapes.items() if other is not thing} if thing in shapes else shapes
