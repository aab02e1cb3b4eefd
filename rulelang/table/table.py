"""The interface between the rules and a table. A table never changes: moving something gives a new one."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Mapping, Sequence
from typing import Literal, NamedTuple, Self

from rulelang.table.shapes import Shape
from rulelang.table.things import Thing

Relation = Literal["visible", "inside", "wholly inside", "standing on", "under"]


class Question(NamedTuple):
    key: Hashable
    text: str
    answer: Literal["yes or no", "number", "which"]
    candidates: tuple[Thing, ...] = ()


class Unknown(Exception):
    """Only the players can say. The engine adds the questions, in the designer's words: the first is asked first."""

    def __init__(self, *questions: Question) -> None:
        self.questions = questions


class Table(ABC):
    placed: Mapping[Thing, Shape | None]

    @abstractmethod
    def changed(self, placed: Mapping[Thing, Shape | None]) -> Self: ...

    def placing(self, thing: Thing, shape: Shape | None) -> Self:
        return self.changed({**self.placed, thing: shape})

    def without(self, thing: Thing) -> Self:
        return self.changed({other: shape for other, shape in self.placed.items() if other is not thing})

    @abstractmethod
    def within(self, thing: Thing, limit: float, others: Sequence[Thing]) -> bool:
        """Of any of the others. What is off the table is near nothing."""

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
