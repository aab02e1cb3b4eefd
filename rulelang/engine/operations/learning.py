"""What follows from an answer about a real table.

An answer is kept as it was asked. It is also followed down into the phrases that it is made of, as
far as it forces their values: "no enemy within 1 inch" says of each enemy that it is further off,
which answers that enemy's own question later. Nothing is kept that the answer does not prove.
"""

from contextlib import suppress
from typing import Any, cast

from rulelang.engine.operations.amounts import Modified
from rulelang.engine.operations.asking import Posed, Said, names_terrain
from rulelang.engine.operations.conditions import Connective, Not
from rulelang.engine.operations.expression import Closures, Expr
from rulelang.engine.operations.geometry import DistanceTo, Within
from rulelang.engine.operations.groups import AnyOf, Count, Filter
from rulelang.engine.operations.notes import Wrapper, unwrapped
from rulelang.engine.operations.unknowns import PartlyKnown, as_far_as_known
from rulelang.engine.world.world import Locals, World
from rulelang.table.asked import AskedTable, Gap
from rulelang.table.table import Question, Unknown


def learn(code: Closures, world: World, question: Question, answer: object) -> None:
    """Changes the world's table to one that knows the answer."""
    if isinstance(question, Posed):
        _Learner(code, world, dict(question.names)).told(question, answer)
    else:
        world.table = cast(AskedTable, world.table).knowing(question.key, answer)


class _Learner:
    def __init__(self, code: Closures, world: World, names: Locals) -> None:
        self.code, self.world, self.names = code, world, names

    @property
    def _table(self) -> AskedTable:
        return cast(AskedTable, self.world.table)

    def _value(self, expr: Expr) -> Any:
        return self.code.function(expr)(self.world, self.names)

    def _is_known_to_be(self, test: Expr, wanted: bool) -> bool:
        with suppress(Unknown):
            return bool(self._value(test)) == wanted
        return False

    def _so_far(self, group: Expr) -> PartlyKnown:
        return as_far_as_known(group, self.code.function(group), self.world, self.names)

    def told(self, question: Posed, answer: object) -> None:
        said = cast(Said, question.value)
        if not said.always_asks:
            self._follow(said.inner, answer)
        self.world.table = self._table.knowing(question.key, answer, question.about)

    def _follow(self, expr: Expr, value: Any) -> None:
        """A part that hangs on something else that is unknown teaches nothing."""
        with suppress(Unknown):
            match expr:
                case Said():
                    self._said(expr, value)
                case Wrapper():
                    self._follow(expr.inner, value)
                case Not():
                    self._follow(expr.args[0], not value)
                case Modified() if not any(self._value(guard) for _, guard, _ in expr.entries):
                    self._follow(expr.base, value)
                case Connective():
                    self._joined(expr, value)
                case AnyOf() | Count():
                    self._counted(expr.args[0], value, is_exact=isinstance(expr, Count))
                case Filter():
                    self._sifted(expr, value)
                case Within():
                    self._near(expr, value)
                case DistanceTo():
                    self._measured(expr, value)

    def _said(self, said: Said, value: object) -> None:
        try:
            self._value(said)
        except Unknown as unknown:
            question = unknown.questions[0]
            if isinstance(question, Posed) and question.value is said:
                self.told(question, value)
            else:
                self._follow(said.inner, value)

    def _joined(self, joined: Connective, holds: bool) -> None:
        """If one test was enough to settle it, that one is known only when all the others are ruled out."""
        unsettled = [test for test in joined.args if not self._is_known_to_be(test, not joined.decisive)]
        if holds != joined.decisive or len(unsettled) == 1:
            for test in unsettled:
                self._follow(test, holds)

    def _counted(self, group: Expr, count: int, is_exact: bool) -> None:
        so_far = self._so_far(group)
        if not count or (is_exact and count == len(so_far.sure)):
            members = so_far.sure if count else []
        elif count == len(so_far.possible):
            members = so_far.possible
        else:
            return
        if not (count and names_terrain(group)):  # what was counted may be a piece that the scenario does not list
            self._follow(group, tuple(members))

    def _sifted(self, group: Filter, members: tuple[Any, ...]) -> None:
        wider = self._so_far(group.group)
        for candidate in wider.possible:
            if candidate in members or candidate in wider.sure:
                self.names[group.binds] = candidate
                self._follow(group.each, candidate in members)
        while isinstance(narrowed := unwrapped(group.group), Filter):
            group = narrowed
            for self.names[group.binds] in members:
                self._follow(group.each, True)

    def _near(self, within: Within, holds: bool) -> None:
        thing, limit, others = map(self._value, within.args)
        table = self._table
        others = table.present(thing, others)
        if not holds:
            self.world.table = table.narrowing(thing, others, Gap(beyond=limit))
            return
        possible = [other for other in others if table.gap(thing, other).is_within(limit) is not False]
        if len(possible) == 1 and not names_terrain(within):
            self.world.table = table.narrowing(thing, possible, Gap(at_most=limit))

    def _measured(self, distance: DistanceTo, inches: float) -> None:
        thing, others = map(self._value, distance.args)
        if len(others := self._table.present(thing, others)) == 1 and not names_terrain(distance):
            self.world.table = self._table.narrowing(thing, others, Gap(inches, inches))
