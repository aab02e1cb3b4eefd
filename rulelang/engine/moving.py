"""Joins the rules of a move or a placement to the table's search: prices for legs, and where it may end."""

from collections.abc import Hashable, Iterator, Sequence
from functools import cached_property, partial
from typing import cast

from rulelang.engine.explain import Explainer
from rulelang.engine.state import Locals, State
from rulelang.engine.values import shown
from rulelang.language import types
from rulelang.language.program import Clause, Movement, Op, Placement, Reads
from rulelang.language.rulebook import PASSABLE, PASSAGES, Trait
from rulelang.language.source import Span
from rulelang.language.vocabulary import PHRASES
from rulelang.table.asked import AskedTable
from rulelang.table.legs import LegKind, Route
from rulelang.table.measured import MeasuredTable
from rulelang.table.rings import Ring
from rulelang.table.shapes import Base, Obstruction, Piece, Point, Shape, rectangle
from rulelang.table.spots import spots
from rulelang.table.suggestions import Guide
from rulelang.table.table import Question, Relation, Unknown
from rulelang.table.things import NOBODY, Thing

_GEOMETRY = frozenset(phrase.op for phrase in PHRASES if phrase.reads & Reads.TABLE)
_MOST_SUPPOSITIONS = 64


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
        """All noes, and then all yeses, reach both questions of a line. A longer one has each answer turned in turn."""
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
                waiting += [(dict([*said[:n], (said[n][0], not usual)]), usual) for n in range(len(given), len(said))]
        return [ring for ring in dict.fromkeys(found) if ring.distance < sum(self.table.size)]

    @property
    def needs_a_grid(self) -> bool:
        """Whether some line asks more than two things, or something that is not a distance."""
        plans = self._supposed.code.plans
        if self.must not in plans:
            asked = [[expr.op for expr in clause.test.walk() if expr.op in _GEOMETRY] for clause in self.must]
            plans[self.must] = any(len(ops) > 2 or set(ops) - {"within"} for ops in asked)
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


class Move:
    """One `move` line, for one model on a table with coordinates."""

    def __init__(self, state: State, names: Locals, op: Op) -> None:
        self._state, self._names, self.op = state, dict(names), op
        self.movement: Movement = op.data
        self.model: Thing = state.code.function(op.subject)(state, self._names)
        self.allowance: float = max(0, state.code.function(op.args[0])(state, self._names))
        self.ending = Ending(state, names, self.model, self.movement.must)
        self.base = cast(Base, state.table.placed[self.model])

    @cached_property
    def walker(self) -> Guide:
        price = partial(_price, self._state, self._names, self.movement)
        return Guide(self.base, self.allowance, self.ending.table.ground_for(self.model), price)

    def may_end_at(self, point: Point) -> bool:
        return self.ending.holds(self.model.base_at(point))

    def some_route(self) -> Route | None:
        if self.may_end_at(self.base.at):
            return Route((), (), 0)
        return next(
            self.walker.reachable(self.ending.rings(self.base), self.may_end_at, self.ending.needs_a_grid), None
        )


class Placing:
    """One `place` line, for a model, a marker or a new piece."""

    def __init__(self, state: State, names: Locals, op: Op) -> None:
        placement: Placement = op.data
        self.new = placement.new
        self.thing: Thing = new_thing(state, self.new) if self.new else state.code.function(op.args[0])(state, names)
        self.names = {**names, op.args[0].data: self.thing} if self.new else names
        self.ending = Ending(state, self.names, self.thing, placement.must)

    @property
    def angles(self) -> tuple[float, ...]:
        return (90, 0) if self.thing.kind == "terrain" else (0,)

    def has_room(self) -> bool:
        return any(next(self.spots(degrees), None) is not None for degrees in self.angles)

    def shape_at(self, point: Point, degrees: float = 0) -> Shape:
        return shape_of(self.thing, self.new, point, degrees)

    def spots(self, degrees: float = 0) -> Iterator[Point]:
        def shape_at(point: Point) -> Shape:
            return self.shape_at(point, degrees)

        ground, rings = self.ending.table.ground_for(self.thing), self.ending.rings(shape_at((0, 0, 0)))
        return spots(
            shape_at, ground, rings, lambda point: self.ending.holds(shape_at(point)), self.ending.needs_a_grid
        )


def new_thing(state: State, trait: Trait) -> Thing:
    book, stem = state.code.program.book, trait.name.lower().replace(" ", "-")
    taken = {thing.id for things in (state.made, *state.setup.game.parts.values()) for thing in things}
    thing = Thing(trait.kind, next(f"{stem}-{n}" for n in range(1, len(taken) + 2) if f"{stem}-{n}" not in taken))
    thing.traits = dict.fromkeys(book.implied(trait.kind, trait.name), True)
    thing.radius, thing.height = trait.size[0] / 2, trait.size[-1]
    return thing


def shape_of(thing: Thing, trait: Trait | None, point: Point, degrees: float) -> Shape:
    if trait is None or trait.kind == "marker":
        return thing.base_at(point)
    return Piece(rectangle(point[:2], trait.size[0], trait.size[1], degrees), trait.size[2], PASSABLE in thing.traits)


def demands(must: tuple[Clause, ...]) -> list[str]:
    return [clause.span.text for clause in must]


def is_possible(state: State, names: Locals, op: Op) -> bool:
    """Whether a `move` or a `place` can be made at all."""
    if op.kind == "place":
        return state.code.asks or Placing(state, names, op).has_room()
    model = state.code.function(op.subject)(state, names)
    if model not in state.table.placed or not op.data.must:
        return model in state.table.placed
    if not state.code.asks:
        return Move(state, names, op).some_route() is not None
    for clause in op.data.must:
        try:
            if state.code.function(clause.test)(state, names):
                continue
        except Unknown:
            pass
        if not clause.test.reads & Reads.TABLE:
            return False
        allowance = shown(state.code.function(op.args[0])(state, names), types.DISTANCE)
        text = f"Can {model} move up to {allowance} and {clause.span.text.removeprefix('must ')}?"
        facts = cast(AskedTable, state.table).facts
        if text not in facts:
            raise Unknown(Question(text, text, "yes or no"))
        if not facts[text]:
            return False
    return True


def why_impossible(state: State, names: Locals, op: Op) -> list[tuple[Span, str]]:
    spans = [clause.span for clause in op.data.must] or [op.span]
    if op.kind == "place":
        return [(span, "there is no such place") for span in spans]
    model = state.code.function(op.subject)(state, names)
    if model not in state.table.placed:
        return [(op.span, f"{model} is off the table")]
    allowance = shown(max(0, state.code.function(op.args[0])(state, names)), types.DISTANCE)
    return [(span, f"{model} cannot reach such a place with a move of {allowance}") for span in spans]
