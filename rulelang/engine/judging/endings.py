"""Tries the `must` lines of a move or a placement, and learns where they can hold."""

from collections.abc import Hashable, Sequence
from typing import Any, cast

from rulelang.engine.judging.explain import Explainer
from rulelang.engine.operations.expression import Expr
from rulelang.engine.operations.geometry import Within
from rulelang.engine.program.offer import Clause
from rulelang.engine.program.state import State
from rulelang.engine.world.aspects import Aspect
from rulelang.engine.world.world import Locals
from rulelang.language.source import Span
from rulelang.table.measured import MeasuredTable
from rulelang.table.rings import Ring
from rulelang.table.shapes import Base, Point, Shape
from rulelang.table.table import Relation, Table
from rulelang.table.things import Thing

_MOST_SUPPOSITIONS = 64
_TRYING_A_SPOT = 6  # instructions


class _Listening(MeasuredTable):
    """Makes up the answers about one thing, and notes the lines at which the true ones change."""

    def __init__(self, table: MeasuredTable, thing: Thing, answers: dict[Hashable, bool], usual: bool) -> None:
        super().__init__(table.size, table.placed, table.terrain)
        self.fallen, self.thing, self.answers, self._usual = table.fallen, thing, dict(answers), usual
        self.rings: list[Ring] = []

    def within(self, thing: Thing, limit: float, others: Sequence[Thing]) -> bool:
        far_ends = others if thing is self.thing else (thing,) if self.thing in others else None
        if far_ends is None:
            return super().within(thing, limit, others)
        rings = [Ring(shape, limit) for end in far_ends if end is not self.thing and (shape := self.shape(end))]
        if not rings and far_ends:  # mates that are still to be set down: no other answer need be tried
            return self._usual
        self.rings += rings
        return self.answers.setdefault((limit, *far_ends), self._usual)

    def wholly_within(self, thing: Thing, limit: float, others: Sequence[Thing]) -> bool:
        if thing is self.thing and isinstance(base := self.placed[thing], Base):
            return self.within(thing, max(limit - 2 * base.radius, 0), others)
        return super().wholly_within(thing, limit, others)

    def any_within(self, things: Sequence[Thing], limit: float, others: Sequence[Thing]) -> bool:
        """With no short cut, as it has to hear every question."""
        return Table.any_within(self, things, limit, others)

    def relates(self, thing: Thing, relation: Relation, others: Sequence[Thing]) -> bool:
        if thing is self.thing and relation != "visible":
            return self.within(thing, 0, others)
        return super().relates(thing, relation, others)


class Ending:
    """The `must` lines of a move or a placement, tried with the thing at one spot after another."""

    def __init__(self, state: State, names: Locals, thing: Thing, must: tuple[Clause, ...]) -> None:
        self.table, self.thing, self.must = cast(MeasuredTable, state.table), thing, must
        self._supposed, self._names = state.copy(len(state.frames)), dict(names)
        self._tests = [state.code.function(clause.test) for clause in must]

    @property
    def effort(self) -> int:
        """The work of the search so far, in instructions."""
        return self._supposed.effort

    def spend(self, instructions: int) -> None:
        self._supposed.effort += instructions

    def holds(self, shape: Shape) -> bool:
        if not self._tests:
            return True
        self.spend(_TRYING_A_SPOT)
        self._suppose(shape)
        for test in self._tests:  # noqa: SIM110 (a generator costs as much as the test)
            if not test(self._supposed, self._names):
                return False
        return True

    def _suppose(self, shape: Shape, way: Sequence[Point] = ()) -> None:
        """Until the way there is known, the thing is taken to go straight."""
        supposed = self._supposed
        supposed.table = self.table.placing(self.thing, shape)
        if supposed.trails is not None and isinstance(start := self.table.placed.get(self.thing), Base):
            assert isinstance(shape, Base)
            supposed.trails = {**supposed.trails, self.thing: (start.at, *(way or (shape.at,)))}

    def value_after(self, expr: Expr, shape: Shape, way: Sequence[Point]) -> Any:
        """With the thing's path known, but the thing still at its start."""
        self._suppose(shape, way)
        self._supposed.table = self.table
        return self._supposed.value(expr, self._names)

    def broken(self, shape: Shape, way: Sequence[Point] = ()) -> list[tuple[Span, str]]:
        self._suppose(shape, way)
        explainer = Explainer(self._supposed, self._names)
        return [(clause.span, explainer.why(clause.test)) for clause in self.must if not explainer.value(clause.test)]

    def rings(self, shape: Shape) -> list[Ring]:
        """The rings round other things at which these lines may change their answer.

        It runs the lines on a table that notes each distance asked about, once answering no to
        everything and once yes. That reaches every question of a line that has at most two. A longer
        line is run again with each of its answers changed, one at a time.
        """
        found: list[Ring] = []
        table = self.table.placing(self.thing, shape)
        waiting: list[tuple[dict[Hashable, bool], bool]] = [({}, False), ({}, True)]
        for given, usual in waiting if self._tests else ():
            self._supposed.table = listening = _Listening(table, self.thing, given, usual)
            for test in self._tests:
                test(self._supposed, self._names)
            found += listening.rings
            if self.needs_a_grid and len(waiting) < _MOST_SUPPOSITIONS:
                said = list(listening.answers.items())
                for changed in range(len(given), len(said)):
                    question, _ = said[changed]
                    waiting.append(({**dict(said[:changed]), question: not usual}, usual))
        return [ring for ring in dict.fromkeys(found) if ring.distance < sum(self.table.size)]

    @property
    def needs_a_grid(self) -> bool:
        """Whether some line asks more than two things, or something that is not a distance."""
        plans = self._supposed.code.plans
        if self.must not in plans:
            asked = [[expr for expr in clause.test.walk() if expr.looks_at & Aspect.TABLE] for clause in self.must]
            plans[self.must] = any(len(line) > 2 or not all(isinstance(one, Within) for one in line) for line in asked)
        return bool(plans[self.must])
