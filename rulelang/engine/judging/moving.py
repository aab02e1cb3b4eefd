"""Joins the rules of a move or a placement to the table's search: prices for legs, and where it may end."""

from collections.abc import Callable, Iterator, Sequence, Set
from functools import cache, cached_property, partial
from typing import NamedTuple, cast

from rulelang.engine.judging.endings import Ending
from rulelang.engine.judging.figures import Figure
from rulelang.engine.operations.expression import Expr
from rulelang.engine.program.offer import Clause
from rulelang.engine.program.op import Label
from rulelang.engine.program.state import State
from rulelang.engine.world.aspects import Aspect
from rulelang.engine.world.values import shown
from rulelang.engine.world.world import Locals
from rulelang.language import limits
from rulelang.language.declarations import types
from rulelang.language.declarations.rulebook import PASSAGES
from rulelang.language.source import NOWHERE, Span
from rulelang.table.measured import MeasuredTable
from rulelang.table.routes import LegKind, LocalPrice, Price, Rate, Route
from rulelang.table.shapes import TOLERANCE, Base, Obstruction, Piece, Point, Shape
from rulelang.table.spots import spots
from rulelang.table.suggestions import Guide
from rulelang.table.things import NOBODY, Thing


class Passage(NamedTuple):
    """One kind of leg of a move: the rules that allow it, each with its price, and where its hooks are."""

    name: str
    prices: tuple[tuple[Expr, Expr], ...]
    hooks: Label | None
    rates: tuple[tuple[Expr, Expr], ...] = ()  # as `prices`, for each inch inside a piece

    def expressions(self) -> list[Expr]:
        return [expr for price in (*self.prices, *self.rates) for expr in price]


class Movement(NamedTuple):
    allowance: Expr
    must: tuple[Clause, ...]
    passages: dict[str, Passage]  # by the table's name for the leg
    slots: tuple[int, int, int]  # the piece, height and gap of the leg in hand
    height: Expr | None = None  # the model's, if some rule changes it

    def priced_by_place(self) -> set[LegKind]:
        """The kinds of leg that some rule prices, or allows, by where things are."""
        return {
            cast(LegKind, kind)
            for kind, passage in self.passages.items()
            if any(expr.reads & Aspect.TABLE for expr in passage.expressions())
        }

    def expressions(self) -> list[Expr]:
        prices = [expr for passage in self.passages.values() for expr in passage.expressions()]
        return [self.allowance, *(clause.test for clause in self.must), *prices, *filter(None, [self.height])]

    def is_uneven(self) -> bool:
        """Whether two straight paths of one length that meet no obstacle can differ in being legal."""
        return bool(self.passages["across"].rates) or self.hangs_on_the_path()

    def hangs_on_the_path(self) -> bool:
        return any(expr.reads & Aspect.PATHS for expr in (self.allowance, *(clause.test for clause in self.must)))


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
    piece = cast(MeasuredTable, state.table).thing_with(shape)
    names.update(zip(movement.slots, (piece or NOBODY, height, gap), strict=True))
    return _lowest(state, names, movement.passages[kind].prices)


def _lowest(state: State, names: Locals, prices: Sequence[tuple[Expr, Expr]]) -> float | None:
    function = state.code.function
    return min([function(p)(state, names) for guard, p in prices if function(guard)(state, names)], default=None)


def setting_out(state: State, *models: Thing) -> State:
    """As a move begins, a model's path is no longer that of the move before."""
    if state.trails and not state.trails.keys().isdisjoint(models):
        trails, state = state.trails, state.copy(len(state.frames))
        state.trails = {other: trail for other, trail in trails.items() if other not in models}
    return state


def too_far_by_its_path(table: MeasuredTable, route: Route, allowance: float) -> str | None:
    if route.cost <= (allowance := max(allowance, 0)) + TOLERANCE:
        return None
    return f"{obstructed(table, Obstruction('too far', length=route.cost), allowance)} by that path"


class Moving:
    """One `move` line, for one model on a table with coordinates."""

    def __init__(self, state: State, names: Locals, model: Thing, movement: Movement, by_place: Set[LegKind]) -> None:
        self._by_place, state = by_place, setting_out(state, model)
        self._hangs_on_the_path = state.trails is not None and movement.hangs_on_the_path()
        self._state, self._names, self.model, self.movement = state, dict(names), model, movement
        self.base_at = state.roster[model].base_at
        self.allowance: float = max(0, state.value(movement.allowance, self._names))
        self.ending = Ending(state, names, self.model, self.movement.must)
        self.base = cast(Base, state.table.placed[self.model])

    @cached_property
    def walker(self) -> Guide:
        return self._guide(self.allowance)

    def _guide(self, allowance: float) -> Guide:
        movement, base = self.movement, self.base
        price = partial(_price, self._state, self._names, movement)
        local = LocalPrice(self._by_place, self._price_at) if self._by_place else None
        rate = self._rates() if movement.passages["across"].rates else None
        if movement.height:
            base = base._replace(height=max(self._state.value(movement.height, self._names), 0))
        return Guide(base, allowance, self.ending.table.ground_for(self.model), price, local, rate)

    def _with_it_at(self, point: Point) -> State:
        supposed = self._state.copy(len(self._state.frames))
        supposed.table = self.ending.table.placing(self.model, self.base_at(point))
        return supposed

    def _price_at(self, point: Point) -> Price:
        return partial(_price, self._with_it_at(point), self._names, self.movement)

    def _rates(self) -> Rate:
        @cache
        def rate(piece: Piece, point: Point | None) -> float | None:
            leg = self.ending.table.thing_with(piece), piece.height - piece.bottom, 0
            self._names.update(zip(self.movement.slots, leg, strict=True))
            state = self._with_it_at(point) if point else self._state
            lowest = _lowest(state, self._names, self.movement.passages["across"].rates)
            return None if lowest is None else min(max(lowest, 1), limits.LARGEST_NUMBER)

        return rate if "across" in self._by_place else lambda piece, point: rate(piece, None)

    def may_end_at(self, point: Point) -> bool:
        return self.ending.holds(self.base_at(point))

    def _end_of(self, route: Route) -> Base:
        return self.base_at(route.points[-1]) if route.points else self.base

    def _allowance_for(self, route: Route) -> float:
        allowance: float = self.ending.value_after(self.movement.allowance, self._end_of(route), route.points)
        return allowance

    def objections(self, route: Route, line: Span) -> list[tuple[Span, str]]:
        """To a route that the table has passed."""
        table = self.ending.table
        if self._hangs_on_the_path and (why := too_far_by_its_path(table, route, self._allowance_for(route))):
            return [(line, why)]
        return self.ending.broken(self._end_of(route), route.points)

    def found_by(self, search: Callable[[Guide], Route | None]) -> Route | None:
        """A path that cuts the allowance is looked for again, with what that leaves."""
        route = search(self.walker)
        if route and self._hangs_on_the_path and self.objections(route, NOWHERE):
            route = search(self._guide(min(max(self._allowance_for(route), 0), self.allowance)))
            return None if route is None or self.objections(route, NOWHERE) else route
        return route

    def checked(self, find: Callable[[Guide], Route | Obstruction]) -> Route | Obstruction:
        """A player's own way. One that is too long may earn a greater allowance, which `objections` then tests."""
        route = find(self.walker)
        if isinstance(route, Obstruction) and self._hangs_on_the_path and self.movement.allowance.reads & Aspect.PATHS:
            longer = find(self._guide(self.allowance + sum(self.ending.table.size)))
            return longer if isinstance(longer, Route) else route
        return route

    def can_reach(self, point: Point) -> bool:
        if not self._hangs_on_the_path:
            return self.walker.can_reach(point)
        route = self.walker.route_to(point)
        return isinstance(route, Route) and not self.objections(route, NOWHERE)

    def some_route(self) -> Route | None:
        if self.may_end_at(self.base.at):
            return Route((), (), 0)
        routes = self.walker.reachable(self.ending.rings(self.base), self.may_end_at, self.ending.needs_a_grid)
        return next((r for r in routes if not (self._hangs_on_the_path and self.objections(r, NOWHERE))), None)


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
        self.ending.spend(2 * len(rings) ** 2)  # any two rings may cross twice
        return spots(
            shape_at, ground, rings, lambda point: self.ending.holds(shape_at(point)), self.ending.needs_a_grid
        )


def demands(must: tuple[Clause, ...]) -> list[str]:
    return [clause.span.text for clause in must]
