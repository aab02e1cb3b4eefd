"""Moves that a prompt does not suggest unasked: to what scores, into cover, and to the edge of a range."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from rulelang.engine.insight.actions import armaments
from rulelang.engine.insight.scoring import scoring_places
from rulelang.engine.judging.marching import Marching, Plan
from rulelang.engine.judging.moving import Moving
from rulelang.engine.program.state import State
from rulelang.engine.prompts.prompt import Option
from rulelang.engine.prompts.table_prompts import MovePrompt
from rulelang.engine.prompts.unit_prompts import UnitMovePrompt
from rulelang.engine.world.values import shown, written_point
from rulelang.language.declarations.types import DISTANCE
from rulelang.table import shapes
from rulelang.table.routes import Route
from rulelang.table.shapes import Base, Obstruction, Piece, Point, Shape
from rulelang.table.things import Thing

Moves = MovePrompt | UnitMovePrompt
_CLEAR_OF = 0.1  # the gap that is left to a wall or to the edge of a range
_NEAREST = 3


class Aim(NamedTuple):
    id: str
    goal: Shape | Point  # a shape to go toward, or a point to stand on
    start: Point | None = None  # for a point: where the model that is to stand there is now


class MoreMove(Option):
    """It is in no prompt's list, so a game takes it as its path."""

    @property
    def as_answer(self) -> object:
        return self.path if self.paths is None else self.paths


def mover_of(prompt: Moves) -> Thing:
    return prompt.move.model if isinstance(prompt, MovePrompt) else prompt.march.unit


def more_moves(prompt: Moves) -> list[MoreMove]:
    """Each is legal, and ends where no other suggestion does."""
    state, mover = prompt.state, mover_of(prompt)
    toward = [
        Aim(f"toward {place.id}", shape) for place in scoring_places(state) if (shape := state.table.placed[place])
    ]
    found = [move_to(prompt, aim) for aim in toward]
    for enemy in enemies_by_distance(state, mover)[:_NEAREST]:
        found += [move_to(prompt, aim) for aim in cover_from(state, mover, enemy)]
        found += [move_to(prompt, aim) for aim in edges_of_range(state, mover, enemy)]
    seen = {key for option in prompt.options for key in (option.id, _ends(option))}
    fresh = []
    for move in filter(None, found):
        if seen.isdisjoint(keys := (move.id, _ends(move))):
            seen.update(keys)
            fresh.append(move)
    return fresh


def move_to(prompt: Moves, aim: Aim) -> MoreMove | None:
    """As far toward a shape as the move allows. A point has to be reached."""
    label = aim.id[0].upper() + aim.id[1:]
    if isinstance(prompt, UnitMovePrompt):
        if not (plan := _plan_to(prompt.march, aim)):
            return None
        furthest = shown(max(route.cost for _, route in plan), DISTANCE)
        return MoreMove(aim.id, f"{label}: up to {furthest}", value=plan, paths={m.id: way.points for m, way in plan})
    route = _route_to(prompt.move, aim.goal)
    if not isinstance(route, Route) or not route.points:
        return None
    label = f"{label}: {shown(route.cost, DISTANCE)} to {written_point(route.points[-1])}"
    return MoreMove(aim.id, label, path=route.points, value=route)


def _route_to(move: Moving, goal: Shape | Point) -> Route | Obstruction | None:
    if isinstance(goal, Base | Piece):
        return move.walker.toward(goal, move.may_end_at)
    is_in_reach = math.dist(move.base.at[:2], goal[:2]) <= move.allowance
    return move.walker.route_to(goal) if is_in_reach and move.may_end_at(goal) else None


def _plan_to(march: Marching, aim: Aim) -> Plan | None:
    """A point is for the unit's front model, and the others keep their places round it."""
    if isinstance(aim.goal, Base | Piece):
        return march.toward(aim.goal)
    start, (x, y, z) = aim.start or march.centre, march.centre
    if math.dist(start, aim.goal) > min(march.allowances.values()):
        return None
    plan = march.centred_on((x + aim.goal[0] - start[0], y + aim.goal[1] - start[1], z))
    arrives = any(math.dist(route.points[-1], aim.goal) < _CLEAR_OF / 2 for _, route in plan)
    return plan if arrives and march.is_legal(plan) else None


def _ends(option: Option) -> object:
    paths = option.paths or {"": option.path or ()}
    return frozenset((id, written_point(path[-1])) for id, path in paths.items() if path)


def bases_of(state: State, thing: Thing) -> list[Base]:
    return [base for model in state.standing(thing) if isinstance(base := state.table.placed[model], Base)]


def enemies_by_distance(state: State, actor: Thing) -> list[Thing]:
    """Models on the table, the nearest first."""
    own, placed = [base.at for base in bases_of(state, actor)], state.table.placed
    gaps = {
        enemy: min(math.dist(base.at, at) for at in own)
        for enemy in state.roster.opponents(state.roster[actor].side)
        if own and isinstance(base := placed.get(enemy), Base)
    }
    return sorted(gaps, key=gaps.__getitem__)


def _facing(state: State, actor: Thing, enemy: Thing) -> tuple[Base, Base]:
    """The base of the actor's that is nearest to the enemy, and the enemy's."""
    [theirs] = bases_of(state, enemy)
    return min(bases_of(state, actor), key=lambda base: math.dist(base.at, theirs.at)), theirs


def _along(start: Point, through: tuple[float, ...], inches: float) -> Point:
    length = math.dist(start[:2], through[:2]) or 1
    return (
        start[0] + (through[0] - start[0]) * inches / length,
        start[1] + (through[1] - start[1]) * inches / length,
        0.0,
    )


def cover_from(state: State, actor: Thing, enemy: Thing) -> Iterator[Aim]:
    """Into each of the nearest pieces that can be entered, and behind each of the others."""
    own, theirs = _facing(state, actor, enemy)
    pieces = [
        (thing, piece)
        for thing, piece in state.table.placed.items()
        if isinstance(piece, Piece) and (piece.height or (state.roster[thing].traits and not _is_a_zone(state, thing)))
    ]
    for thing, piece in sorted(pieces, key=lambda pair: shapes.rough_clearance(pair[1], *own.at[:2]))[:_NEAREST]:
        if piece.passable:
            yield Aim(f"into {thing.id}", _just_inside(piece, own), own.at)
            continue
        x, y, _ = theirs.at
        ahead = _along((0, 0, 0), (piece.centre[0] - x, piece.centre[1] - y), 1)
        if crossed := shapes.spans(piece, x, y, ahead[0], ahead[1], own.radius + _CLEAR_OF):
            far_side = max(end for _, end in crossed)
            yield Aim(f"behind {thing.id} from {enemy.id}", _along(theirs.at, piece.centre, far_side), own.at)


def _is_a_zone(state: State, piece: Thing) -> bool:
    return state.roster[piece].side in state.sides


def _just_inside(piece: Piece, own: Base) -> Point:
    x, y, _ = own.at
    ahead = _along((0, 0, 0), (piece.centre[0] - x, piece.centre[1] - y), 1)
    to_the_centre = math.dist((x, y), piece.centre)
    crossed = shapes.spans(piece, x, y, ahead[0], ahead[1], 0) if to_the_centre else []
    entry = max((start for start, _ in crossed if start < to_the_centre), default=to_the_centre)
    return _along(own.at, piece.centre, min(to_the_centre, max(0, entry + own.radius)))


def edges_of_range(state: State, actor: Thing, enemy: Thing) -> Iterator[Aim]:
    """Just inside each of the actor's ranges, and just outside each of the enemy's."""
    attacker = state.roster[enemy].unit if actor.kind == "unit" else enemy
    for way in armaments(state, actor, enemy):
        if _CLEAR_OF < way.range < math.inf:
            yield at_a_gap(state, actor, enemy, way.range - _CLEAR_OF, f"just within {shown(way.range, DISTANCE)}")
    for way in armaments(state, attacker, state.standing(actor)[0]):
        if _CLEAR_OF < way.range < math.inf:
            yield at_a_gap(state, actor, enemy, way.range + _CLEAR_OF, f"just beyond {shown(way.range, DISTANCE)}")


def at_a_gap(state: State, actor: Thing, enemy: Thing, inches: float, words: str) -> Aim:
    own, theirs = _facing(state, actor, enemy)
    return Aim(f"{words} of {enemy.id}", _along(theirs.at, own.at, own.radius + theirs.radius + inches), own.at)
