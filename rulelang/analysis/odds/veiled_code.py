"""What each operation must know of veiled dice. One that is not named here sees all of their faces."""

import math
from collections import Counter, defaultdict
from collections.abc import Hashable
from functools import partial
from itertools import pairwise
from typing import Any

from rulelang.analysis.odds.veiled import Bunch, Look, Veiled, veiled_in
from rulelang.analysis.odds.watching import WatchedCode
from rulelang.engine.operations import pools
from rulelang.engine.operations.conditions import Compare
from rulelang.engine.operations.expression import Calculation, Expr, Function, applied
from rulelang.engine.operations.groups import AnyOf
from rulelang.engine.operations.notes import unwrapped
from rulelang.engine.program.program import Program
from rulelang.engine.world.dice import Pool
from rulelang.engine.world.sites import Refined
from rulelang.language.declarations.types import DICE, NUMBER

_MOST_TO_UNVEIL = 3  # more at once are quicker to roll openly


class VeiledCode(WatchedCode):
    """It belongs to one question, as it learns about that question's rolls."""

    def __init__(self, program: Program, asks: bool) -> None:
        super().__init__(program, asks)
        self.open_lines: set[int] = set()  # those whose dice were not worth veiling
        self._cuts: dict[int, set[int]] = defaultdict(set)  # by line: faces to look for before a total is taken
        self._results: dict[Hashable, Any] = {}

    def make_plainly(self, expr: Expr) -> Function:
        if isinstance(expr, AnyOf) and isinstance(faces := unwrapped(expr.group), pools.Faces):
            return applied(bool, [self.function(pools.CountDice(NUMBER, expr.span, *faces.args))])
        if isinstance(expr, Compare):
            return expr.build(self)
        needs_nothing = expr.hands_dice_on or isinstance(expr, pools.CountDice | pools.NotRerolled)
        if needs_nothing or not any(arg.type == DICE for arg in expr.args):
            return super().make_plainly(expr)
        if isinstance(expr, pools.DiceOperation):
            return applied(partial(self._recalled, expr), self.arguments(expr))
        seen = [_Unveiled(self, arg) if arg.type == DICE else arg for arg in expr.args]
        return expr.with_args(*seen).build_for_odds(self)

    def _recalled(self, expr: pools.DiceOperation, *values: Any) -> Any:
        """The same pools come up very often. One with a site is worked out each time, as that tells the site."""
        if (found := self._results.get(key := (expr, values))) is None:
            found = self._worked_out(expr, *values)
            if not any(isinstance(value, Pool) and value.site for value in values):
                self._results[key] = found
        return found

    def _worked_out(self, expr: pools.DiceOperation, *values: Any) -> Any:
        if isinstance(expr, pools.FacesBetween):
            lowest, highest = expr.bounds(values[1])
            self._cut(values[0], lowest, math.floor(min(highest, values[0].sides or 10**9)) + 1)
        elif isinstance(expr, pools.Treated):
            self._cut(values[0], values[1], math.floor(min(values[1], 10**9)) + 1)
        elif isinstance(expr, pools.Best | pools.Worst):
            self._put_in_order(values[1])
        elif isinstance(expr, pools.Total) and veiled_in(values[0]):
            return self._total(values[0])
        elif not (isinstance(expr, pools.LessDice) and Counter(values[1].dice) <= Counter(values[0].dice)):
            for pool in values:
                if isinstance(pool, Pool):
                    self.unveil(pool)
        return expr.coarsely(*values)

    def _cut(self, pool: Pool, *faces: float) -> None:
        """Makes sure that each die is known to be below each of the faces, or not to be."""
        for die in veiled_in(pool):
            for face in faces:
                if die.face < face <= die.highest:
                    self._must_have_no_total(die.bunch, {math.ceil(face)})
                    raise Look(die.bunch, "below", math.ceil(face))

    def unveil(self, pool: Pool) -> None:
        dice = veiled_in(pool)
        if len(dice) > _MOST_TO_UNVEIL:
            self.roll_openly(pool)
        if dice:
            self._look_at(dice[-1])

    def roll_openly(self, pool: Pool) -> None:
        """Starts again without a veil on the lines that rolled these, if any had one."""
        if dice := veiled_in(pool):
            self.open_lines.update(die.bunch.line for die in dice)
            raise Refined

    def _look_at(self, die: Veiled) -> None:
        self._must_have_no_total(die.bunch, set(range(die.face + 1, die.highest + 1)))
        raise Look(die.bunch, "face", die.rank)

    def _must_have_no_total(self, bunch: Bunch, cuts: set[int]) -> None:
        if bunch.total:
            self._cuts[bunch.line] |= cuts
            raise Refined

    def _put_in_order(self, pool: Pool) -> None:
        """Dice of one bunch are in order already. A die that has joined them may not be."""
        dice: tuple[Any, ...] = pool.dice
        for die, above in pairwise(dice):
            is_alike = type(die) is type(above) is Veiled and die.bunch == above.bunch
            if type(die) is Veiled and die.highest > above.face and not is_alike:
                self._look_at(die)

    def _total(self, pool: Pool) -> float:
        """A whole bunch with the same bounds is added up at once, and any other is looked at die by die."""
        dice, total = veiled_in(pool), pool.total
        for bunch, size in Counter(die.bunch for die in dice).items():
            own = [die for die in dice if die.bunch == bunch]
            if (
                size == 1
                or sorted(die.rank for die in own) != list(range(len(bunch.bounds)))
                or len(set(bunch.bounds)) > 1
            ):
                self._look_at(own[-1])
            if not bunch.total:
                self._cut(pool, *sorted(self._cuts[bunch.line]))
                raise Look(bunch, "total")
            total += bunch.total - size * own[0].face
        return total


class _Unveiled(Calculation):
    hands_dice_on = True

    def __init__(self, code: VeiledCode, dice: Expr) -> None:
        super().__init__(DICE, dice.span, dice)
        self._code = code

    def result(self, pool: Pool) -> Pool:
        self._code.unveil(pool)
        return pool
