"""What each action is for, as far as its lines show: whom it is aimed at, from how far, and how far it moves."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from rulelang.engine.insight.reading import bare, read_once
from rulelang.engine.instructions.moves import AskingTheWay
from rulelang.engine.instructions.units import MoveUnit
from rulelang.engine.operations.amounts import Modified
from rulelang.engine.operations.conditions import AllOf, Waivable
from rulelang.engine.operations.expression import Expr
from rulelang.engine.operations.geometry import Within
from rulelang.engine.operations.groups import AnyOf, Filter
from rulelang.engine.operations.members import Enemies, Friends
from rulelang.engine.program.offer import Offer, Parameter
from rulelang.engine.program.program import ACTOR, Program, Routine
from rulelang.engine.program.state import State
from rulelang.engine.world.world import Locals
from rulelang.table.things import Thing

_MOST_WEAPONS = 6


class Outline(NamedTuple):
    routine: Routine
    offer: Offer
    target: Parameter | None  # the choice of a model or a unit that may be an enemy
    limits: list[Expr]  # the distances within which that target must be
    move: AskingTheWay | None  # the first line that moves the one who acts

    def is_for(self, actor: Thing) -> bool:
        return actor.kind in self.offer.subject.type.kinds


class Armament(NamedTuple):
    """One way to make an attack, with all of its choices made but for the target."""

    action: Outline
    names: Locals
    range: float


@read_once
def outlines(program: Program) -> dict[str, Outline]:
    found = {}
    for name, routine in program.actions.items():
        if offer := routine.offer:
            target = next(filter(_may_be_an_enemy, offer.parameters), None)
            moves = (op for op in routine.ops if isinstance(op, AskingTheWay) and ACTOR in op.subject.free)
            found[name] = Outline(routine, offer, target, _limits(offer, target) if target else [], next(moves, None))
    return found


def armaments(state: State, actor: Thing, target: Thing) -> Iterator[Armament]:
    """Each attack that the one could make on the other, whether or not it is allowed just now."""
    for action in outlines(state.code).values():
        if action.target and action.is_for(actor):
            aimed_at = state.roster[target].unit if "model" not in action.target.choices.type.kinds else target
            ways: list[Locals] = [{ACTOR: actor, action.target.slot: aimed_at}]
            for parameter in action.offer.parameters:
                if parameter is not action.target:
                    ways = [{**way, parameter.slot: one} for way in ways for one in state.value(parameter.choices, way)]
                    del ways[_MOST_WEAPONS:]
            for names in ways:
                inches = min((state.value(limit, dict(names)) for limit in action.limits), default=math.inf)
                yield Armament(action, names, inches)


def paces(state: State, actor: Thing) -> list[float]:
    """How far each of its actions would move it."""
    found = []
    for action in outlines(state.code).values():
        if (move := action.move) and action.is_for(actor) and not action.target:
            models = state.things("model", actor)[:1] if isinstance(move, MoveUnit) else ()
            names = {ACTOR: actor} | ({move.member: models[0]} if isinstance(move, MoveUnit) and models else {})
            found.append(min(state.value(move.movement.allowance, names), sum(state.setup.size or (math.inf,))))
    return found


def _may_be_an_enemy(parameter: Parameter) -> bool:
    if not parameter.choices.type.kinds <= {"model", "unit"}:
        return False
    groups = [type(expr) for expr in parameter.choices.walk()]
    return any(issubclass(group, Enemies) for group in groups) or not any(issubclass(g, Friends) for g in groups)


def _limits(offer: Offer, target: Parameter) -> list[Expr]:
    tests = [clause.test for clause in offer.clauses if target.slot in clause.test.free]
    return [limit for test in (target.choices, *tests) for limit in _limits_in(test)]


def _limits_in(test: Expr) -> Iterator[Expr]:
    """Only from the tests that have to hold, and not from those that must not."""
    test = bare(test)
    if isinstance(test, Within):
        yield test.args[1]
    elif isinstance(test, Waivable | Modified):
        yield from _limits_in(test.clause if isinstance(test, Waivable) else test.base)
    elif isinstance(test, AllOf | AnyOf | Filter):
        for part in test.args:
            yield from _limits_in(part)
