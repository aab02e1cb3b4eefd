"""A hand cannot drag to a hundredth of an inch, so a point that is nearly in contact or at full stretch is made so."""

import math
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import chain
from typing import cast

from rulelang.engine.prompts.prompt import IllegalAnswer, Prompt
from rulelang.engine.prompts.table_prompts import MovePrompt, PlacePrompt
from rulelang.frontends.http.refusals import check_known
from rulelang.frontends.http.requests import Drag
from rulelang.game import Game, state_of
from rulelang.table import shapes
from rulelang.table.measured import MeasuredTable
from rulelang.table.plane import XY
from rulelang.table.shapes import Base, Piece, Point, Shape
from rulelang.table.things import Thing

_HAIR = shapes.TOLERANCE / 4  # a gap that still counts as touching, and survives rounding
_HALVINGS = 9
_MOST_CONTACTS = 3


def snapped(game: Game, drag: Drag) -> Point:
    """The point as it was given, if no better one is near."""
    state, prompt, at = state_of(game), game.prompt, (drag.at[0], drag.at[1])
    if not isinstance(table := state.table, MeasuredTable):
        raise IllegalAnswer("this table has no coordinates")
    things = {thing.id: thing for kind in ("terrain", "marker", "model") for thing in state.roster.every(kind)}
    if isinstance(prompt, PlacePrompt) and prompt.thing == drag.thing:
        thing, shape = prompt.placing.thing, prompt.placing.shape_at((0, 0, 0), 0)  # it may be new, or a mere point
    else:
        check_known("thing on the table", drag.thing, things)
        thing = things[drag.thing]
        shape = state.roster[thing].base_at((0, 0, 0))
    if thing.kind == "terrain":
        return *at, 0
    base, floor = cast(Base, shape), table.elevation(thing) if drag.floor is None else drag.floor

    def fits(point: XY) -> bool:
        spot = table.resting_point(*point, floor)
        verdict = _is_legal(prompt, drag, point if drag.waypoints and drag.floor is None else spot)
        return not table.misfit(thing, base._replace(at=spot)) if verdict is None else verdict

    here = base._replace(at=table.resting_point(*at, floor))
    contacts = _contacts(table, thing, here, drag.within) if thing.kind != "point" else []
    stretches = _stretches(prompt, drag, fits) if _is_moving(prompt, drag) and drag.within else iter(())
    return table.resting_point(*next(filter(fits, chain(contacts, stretches)), at), floor)


def _is_moving(prompt: Prompt, drag: Drag) -> bool:
    return isinstance(prompt, MovePrompt) and prompt.model == drag.thing


def _is_legal(prompt: Prompt, drag: Drag, point: XY | Point) -> bool | None:
    """None if the prompt is not about this thing."""
    if not (_is_moving(prompt, drag) or (isinstance(prompt, PlacePrompt) and prompt.thing == drag.thing)):
        return None
    with suppress(IllegalAnswer):
        prompt.accept([*drag.waypoints, list(point)] if drag.waypoints else list(point))
        return True
    return False


def _contacts(table: MeasuredTable, thing: Thing, base: Base, within: float) -> list[XY]:
    """Where it would touch each model or solid piece that it nearly touches, the nearest first."""
    found, at, radius = [], base.at[:2], base.radius
    for other, shape in table.placed.items():
        if _is_a_floor_apart(table, base, shape):
            continue
        if isinstance(shape, Base) and other.kind == "model" and other is not thing:
            found.append(_along((shape.at[0], shape.at[1]), at, shape.radius + radius + _HAIR))
        elif isinstance(shape, Piece) and not shape.passable and not shapes.holds(shape, *at):
            found.append(_along(_nearest_on(shape, at), at, radius + _HAIR))
    near = [point for point in found if math.dist(point, at) <= within]
    return sorted(near, key=lambda point: math.dist(point, at))[:_MOST_CONTACTS]


def _is_a_floor_apart(table: MeasuredTable, base: Base, other: Shape | None) -> bool:
    """A model walks under a floor, and past those who stand on it, without touching either."""
    if isinstance(other, Piece):
        return other.is_above(base.at[2] + base.height)
    if other is None:
        return False
    low, high = sorted((base.at, other.at), key=lambda point: point[2])
    between = (piece for piece in table.terrain.pieces if low[2] < piece.bottom < high[2])
    return any(shapes.holds(piece, *high[:2]) for piece in between)


def _nearest_on(piece: Piece, at: XY) -> XY:
    import shapely

    edge = piece.polygon.boundary
    point = edge.interpolate(edge.project(shapely.Point(at)))
    return point.x, point.y


def _stretches(prompt: Prompt, drag: Drag, fits: Callable[[XY], bool]) -> Iterator[XY]:
    """The end of the allowance: in a straight line, or else as far as the move gets towards a point just past it."""
    assert isinstance(prompt, MovePrompt)
    *_, last = turns = [(point[0], point[1]) for point in (prompt.move.base.at, *drag.waypoints)]
    at, left = (drag.at[0], drag.at[1]), prompt.allowance - sum(map(math.dist, turns, turns[1:]))
    if abs(math.dist(last, at) - left) <= drag.within:
        yield _along(last, at, left - _HAIR / 2)
    near, far = max(math.dist(last, at) - drag.within, 0), math.dist(last, at)
    if not fits(at) and fits(_along(last, at, near)):
        for _ in range(_HALVINGS):
            middle = (near + far) / 2
            near, far = (middle, far) if fits(_along(last, at, middle)) else (near, middle)
        yield _along(last, at, near)


def _along(start: XY, towards: XY, length: float) -> XY:
    angle = math.atan2(towards[1] - start[1], towards[0] - start[0])
    return round(start[0] + length * math.cos(angle), 3), round(start[1] + length * math.sin(angle), 3)
