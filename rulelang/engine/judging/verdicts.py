"""What dice need, and whether they have it, in data and in words."""

import math
from typing import Any, NamedTuple

from rulelang.engine.operations.conditions import Compare, Not
from rulelang.engine.operations.expression import Expr
from rulelang.engine.operations.notes import RuleLine, Term
from rulelang.engine.operations.pools import Total
from rulelang.engine.world.dice import Pool
from rulelang.engine.world.values import as_data, number
from rulelang.engine.world.world import Locals
from rulelang.language.declarations.types import TARGET_ROLL

_OPPOSITE = {"above": "at most", "at most": "above", "below": "at least", "at least": "below", "is": "is not"}
_MIRRORED = {"above": "below", "below": "above", "at most": "at least", "at least": "at most", "is": "is"}
_MEETS = {"above": (1,), "at least": (0, 1), "is": (0,), "is not": (-1, 1), "at most": (-1, 0), "below": (-1,)}


class Need(NamedTuple):
    how: str  # a key of _MEETS
    source: Expr  # of the amount
    of_each_die: bool  # or else of the total
    is_a_goal: bool  # whether it is known that to meet it is to succeed. Some games want a low roll, and some a high
    amount: float = 0
    names: Locals = {}  # with which the amount was worked out

    def is_met_by(self, value: float) -> bool:
        return (value > self.amount + 1e-9) - (value < self.amount - 1e-9) in _MEETS[self.how]

    def in_words(self) -> str:
        if self.is_a_goal and not self.is_met_by(0) and self.amount == math.inf:
            return "no roll can pass"
        amount = number(self.amount)
        wanted = {"at least": f"{amount}+", "is": amount, "is not": f"anything but {amount}"}.get(
            self.how, f"{self.how} {amount}"
        )
        return f"needs {wanted}" if self.is_a_goal else f"tested for {wanted}"

    def outcome(self, pool: Pool) -> str:
        """`needs 4+: 2 of 3 pass`"""
        met = self.successes(pool)
        if self.of_each_die and len(pool.dice) != 1:
            return f"{self.in_words()}: {met} of {len(pool.dice)}" + (" pass" if self.is_a_goal else "")
        return f"{self.in_words()}: {(('no', 'yes'), ('fails', 'passes'))[self.is_a_goal][met]}"

    def verdict(self, pool: Pool) -> str:
        """Of a total: `fails`, or `is above 9`."""
        if self.is_a_goal:
            return "passes" if self.successes(pool) else "fails"
        how = self.how if self.successes(pool) else _OPPOSITE[self.how]
        return f"{how if how.startswith('is') else f'is {how}'} {number(self.amount)}"

    def successes(self, pool: Pool) -> int:
        return sum(map(self.is_met_by, pool.faces if self.of_each_die else [pool.total]))

    def as_data(self) -> dict[str, Any]:
        test = {"of": "each die" if self.of_each_die else "total", "is": self.how}
        return {"needed": as_data(self.amount), "test": test}

    def outcome_as_data(self, pool: Pool) -> dict[str, Any]:
        return {**self.as_data(), "passed": self.successes(pool) > 0, "successes": self.successes(pool)}


class Contest(NamedTuple):
    """A comparison of the total of some dice."""

    compare: Compare
    is_success: bool | None  # for the first of its sides that is dice, when it holds; None if the rules do not say

    def need_of(self, side: int) -> Need:
        """For the dice on one side. Against a target roll or other dice, the higher roll is the better."""
        how, other = self.compare.how if side == 0 else _MIRRORED[self.compare.how], self.compare.args[1 - side]
        if self.is_success is not None:
            is_wanted = self.is_success == (side == 0 or not isinstance(other, Total))
        elif how != "is" and (isinstance(other, Total) or other.type == TARGET_ROLL):
            is_wanted = how in ("above", "at least")
        else:
            return Need(how, other, of_each_die=False, is_a_goal=False)
        return Need(how if is_wanted else _OPPOSITE[how], other, of_each_die=False, is_a_goal=True)


def contest_in(test: Expr, is_success: bool | None) -> Contest | None:
    """`is_success` is what the rules say of the whole test's holding."""
    while isinstance(test, Not | Term | RuleLine):
        is_success = not is_success if isinstance(test, Not) and is_success is not None else is_success
        test = test.args[0]
    if isinstance(test, Compare) and any(isinstance(side, Total) for side in test.args):
        return Contest(test, is_success)
    return None
