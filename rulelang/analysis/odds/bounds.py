"""The most and the least that a measure can come to. A side that has found such an option need try no other."""

import math
from collections.abc import Callable

from rulelang.analysis.odds.outcomes import Node
from rulelang.analysis.odds.subject import Subject
from rulelang.engine.instructions.options import Bind
from rulelang.engine.operations.amounts import AtMost, ChangeIn
from rulelang.engine.operations.expression import Expr
from rulelang.engine.operations.names import Constant, Local, StatOf
from rulelang.engine.operations.notes import unwrapped
from rulelang.engine.program.state import State
from rulelang.engine.world.aspects import Aspect
from rulelang.language.declarations.types import TRUTH

Value = Callable[[Expr], float]


class Bounds:
    def __init__(self, subject: Subject) -> None:
        self._subject, self._is_chance = subject, subject.measure.type == TRUTH
        self._slots = [name for name in subject.measure.free if isinstance(name, int)]
        self._has_a_ceiling = not self._is_chance and self._things_stay_the_same()
        self._ceilings: dict[tuple[object, ...], float] = {}

    def _things_stay_the_same(self) -> bool:
        """Whether the things that the measure names, and their stats, are settled once the action has chosen them."""
        subject = self._subject
        own = subject.start.frames[subject.depth].routine.ops
        every = [*own, *(op for action in subject.program.actions.values() for op in action.ops)]
        written = {name for op in own if not isinstance(op, Bind) or op.offer.menu for name in op.writes()}
        return written.isdisjoint(self._slots) and not any(op.facts.alters & Aspect.SHEETS for op in every)

    def unbeatable(self, sign: int, state: State) -> float:
        """The mean that is the best there can be for the side with this sign. It is infinite if none is known."""
        if self._is_chance:
            return 1 if sign > 0 else 0
        if sign < 0 or not self._has_a_ceiling:
            return math.inf
        names = state.frames[self._subject.depth].locals
        things = tuple(map(names.get, self._slots))
        if things not in self._ceilings:
            baseline = self._subject.baseline
            self._ceilings[things] = (
                math.inf if None in things else _ceiling(self._subject.measure, lambda e: baseline.value(e, names))
            )
        return self._ceilings[things]


def reaches(node: Node, mean: float) -> bool:
    return node.denominator > 0 and mean % 1 == 0 and node.numerator == int(mean) * node.denominator


def _ceiling(expr: Expr, at_the_start: Value) -> float:
    expr = unwrapped(expr)
    if isinstance(expr, AtMost):
        return min(_ceiling(arg, at_the_start) for arg in expr.args)
    if isinstance(expr, ChangeIn):
        most = _ceiling(expr.args[0], at_the_start)
        return most if math.isinf(most) else most - at_the_start(expr.args[0])
    is_fixed = isinstance(expr, Constant) or (isinstance(expr, StatOf) and isinstance(unwrapped(expr.owner), Local))
    value = at_the_start(expr) if is_fixed else None
    return value if isinstance(value, int | float) else math.inf
