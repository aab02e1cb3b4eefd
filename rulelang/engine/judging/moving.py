"""Joins the rules of a move or a placement to the table's search: prices for legs, and where it may end."""

from collections.abc import Hashable, Iterator, Sequence, Set
from functools import cached_property, partial
from typing import NamedTuple, cast

from rulelang.engine.judging.explain import Explainer
from rulelang.engine.judging.figures import Figure
from rulelang.engine.operations.expression import Expr
from rulelang.engine.operations.geometry import Within
from rulelang.engine.program.offer import Clause
from rulelang.engine.program.op import Label
from rulelang.engine.program.state import State
from rulelang.engine.world.aspects import Aspect
from rulelang.engine.world.values import shown
from rulelang.engine.world.world import Locals
from rulelang.language.declarations import types
from rulelang.language.declarations.rulebook import PASSAGES
from rulelang.language.source import Span
from rulelang.table.legs import LegKind, LocalPrice, Price, Route
from rulelang.table.measured import MeasuredTable
from rulelang.table.rings import Ring
from rulelang.table.shapes import Base, Obstruction, Point, Shape
from rulelang.table.spots import spots
from rulelang.table.suggestions import Guide
from rulelang.table.table import Relation, Table
from rulelang.table.things import NOBODY, Thing

_MOST_SUPPOSITIONS = 64


class Passage(NamedTuple):
    """One kind of leg of a move: the rules that allow it, each with its price, and where its hooks are."""

    name: str
    prices: tuple[tuple[Expr, Expr], ...]
    hooks: Label | None


class Movement(NamedTuple):
    allowance: Expr
    must: tuple[Clause, ...]
    passages: dict[str, Passage]  # by the table's name for the leg
    slots: tuple[int, int, int]  # the piece, height and gap of the leg in hand

    def priced_by_place(self) -> set[LegKind]:
        """The kinds of leg that some rule prices, or allows, by where things are."""
        return {
            cast(LegKind, kind)
            for kind, passage in self.passages.items()
            if any(expr.reads & Aspect.TABLE for price in passage.prices for expr in price)
        }

    def expressions(self) -> list[Expr]:
        prices = [expr for passage in self.passages.values() for price in passage.prices for expr in price]
        return [self.allowance, *(clause.test for clause in self.must), *prices]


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
        self.rings += [Ring(shape, limit) for end in far_ends if end is not self.thing and (shape := self.shape(end))]
        return self.answers.setdefault((limit, *far_ends), self._usual)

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

    def holds(self, shape: Shape) -> bool:
        if not self._tests:
            return True
        self._supposed.table = self.table.placing(self.thing, shape)
        for test in self._tests:  # noqa: SIM110 (a generator costs as much as the test)
            if not test(self._supposed, self._names):
                return False
        return True

    def broken(self, shape: Shape) -> list[tuple[Span, str]]:
        self._supposed.table = self.table.placing(self.thing, shape)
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


def obstructed(table: MeasuredTable, obstruction: Obstruction, allowance: float = 0) -> str:
    if obstruction.kind == "too far":
        return f"that takes {shown(obstruction.length, types.DISTANCE)}, and it has {shown(allowance, types.DISTANCE)}"
    if obstruction.kind in ("edge", "air"):
        return "that is off the table" if obstruction.kind == "edge" else "there is nothing to stand on there"
    barred = f", and no rule allows {PASSAGES[obstruction.leg]} there" if obstruction.leg in PASSAGES else ""
    return f"{table.thing_with(obstruction.shape) or 'something'} is in the way{barred}"


def _price(
    state: State, names: Locals, movement: Movement, kind: LegKind, shape: Shape, height: float, gap: float
) -> float | None:
    """The lowest that any rule asks."""
    function, piece = state.code.function, cast(MeasuredTable, state.table).thing_with(shape)
    names.update(zip(movement.slots, (piece or NOBODY, height, gap), strict=True))
    prices = movement.passages[kind].prices
    return min([function(p)(state, names) for guard, p in prices if function(guard)(state, names)], default=None)


class Moving:
    """One `move` line, for one model on a table with coordinates."""

    def __init__(self, state: State, names: Locals, model: Thing, movement: Movement, by_place: Set[LegKind]) -> None:
        self._by_place = by_place
        self._state, self._names, self.model, self.movement = state, dict(names), model, movement
        self.base_at = state.roster[model].base_at
        self.allowance: float = max(0, state.value(movement.allowance, self._names))
        self.ending = Ending(state, names, self.model, self.movement.must)
        self.base = cast(Base, state.table.placed[self.model])

    @cached_property
    def walker(self) -> Guide:
        price = partial(_price, self._state, self._names, self.movement)
        local = LocalPrice(self._by_place, self._price_at) if self._by_place else None
        return Guide(self.base, self.allowance, self.ending.table.ground_for(self.model), price, local)

    def _price_at(self, point: Point) -> Price:
        supposed = self._state.copy(len(self._state.frames))
        supposed.table = self.ending.table.placing(self.model, self.base_at(point))
        return partial(_price, supposed, self._names, self.movement)

    def may_end_at(self, point: Point) -> bool:
        return self.ending.holds(self.base_at(point))

    def some_route(self) -> Route | None:
        if self.may_end_at(self.base.at):
            return Route((), (), 0)
        return next(
            self.walker.reachable(self.ending.rings(self.base), self.may_end_at, self.ending.needs_a_grid), None
        )


class Placing:
    """One `place` line, for a model, a marker or a new piece."""

    def __init__(self, state: State, names: Locals, figure: Figure, must: tuple[Clause, ...]) -> None:
        self.thing, self.shape_at = figure.thing, figure.shape_at
        self.ending = Ending(state, names, self.thing, must)

    @property
    def angles(self) -> tuple[float, ...]:
        return (90, 0) if self.thing.kind == "terrain" else (0,)

    def has_room(self) -> bool:
        return any(next(self.spots(degrees), None) is not None for degrees in self.angles)

    def spots(self, degrees: float = 0) -> Iterator[Point]:
        def shape_at(point: Point) -> Shape:
            return self.shape_at(point, degrees)

        ground, rings = self.ending.table.ground_for(self.thing), self.ending.rings(shape_at((0, 0, 0)))
        return spots(
            shape_at, ground, rings, lambda point: self.ending.holds(shape_at(point)), self.ending.needs_a_grid
        )


def demands(must: tuple[Clause, ...]) -> list[str]:
    return [clause.span.text for clause in must]
