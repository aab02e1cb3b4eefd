"""The branches of a roll: as few as the rules can tell apart."""

import math
from collections.abc import Callable, Hashable
from typing import cast

from rulelang.analysis.odds.budget import Budget, TooManyStates
from rulelang.analysis.odds.outcomes import Branches, Node
from rulelang.analysis.odds.veiled import fresh_dice
from rulelang.analysis.odds.veiled_code import VeiledCode
from rulelang.analysis.odds.watching import WatchedState
from rulelang.engine.instructions.rolls import PickDice, Reroll, RollDice, Rolling
from rulelang.engine.operations.names import Local
from rulelang.engine.program.op import Op
from rulelang.engine.program.state import Frame, State
from rulelang.engine.prompts.dice_prompts import Roll
from rulelang.engine.world.dice import NO_DICE, Pool
from rulelang.engine.world.die import Die
from rulelang.engine.world.sites import Refined, Site
from rulelang.engine.world.world import Cell
from rulelang.language import limits

_FEW_CLASSES, _FEW_OUTCOMES = 4, 30  # a roll is veiled only if it has more than these
_MOST_VEILED_FACES = 1_000  # of all its dice together
_ADDITIONS_IN_AN_INSTRUCTION = 30


class Rolls:
    def __init__(
        self,
        budget: Budget,
        stretch: Callable[[WatchedState, set[Cell], bool], Node],
        key: Callable[[WatchedState], Hashable],
    ) -> None:
        self.budget, self._stretch, self._key = budget, stretch, key
        self.veiled_code: VeiledCode | None = None  # once some roll needs it
        self._sites: dict[Op, Site] = {}
        self._added_up: set[tuple[Op, int]] = set()
        self._lines: dict[Op, int] = {}
        self._rerolled: dict[Hashable, dict[Pool, tuple[Node, set[Cell]]]] = {}

    def forget(self) -> None:
        self._rerolled.clear()

    def branches(self, op: Rolling, state: WatchedState, prompt: Roll, reads: set[Cell]) -> Branches:
        if isinstance(op, Reroll):
            return self._rerolls(op, state, reads)
        site = self._sites.get(op) or self._sites.setdefault(op, Site(prompt.die, state.watch.leeway))
        blank = Pool((), prompt.die, cast(RollDice, op).bonuses(state, state.frames[-1]), site)
        if site.totals_only:
            return self._totals(op, state, prompt.dice, blank, reads)
        if dice := self._veiled(op, state, prompt.dice, site):
            return [(1, self._rolled(op, state, blank._replace(dice=dice, site=None), reads))]
        self._spend_on_outcomes(site, prompt.dice, kept=0)
        outcomes = site.outcomes(prompt.dice, False)
        return self.budget.each(outcomes, lambda one: (one[0], self._rolled(op, state, blank.holding(one[1]), reads)))

    def _rolled(self, op: Rolling, state: WatchedState, pool: Pool, reads: set[Cell], room: float = 0) -> Node:
        watch = state.watch
        watch.afresh()
        watch.leeway.room, watch.leeway.site = room, pool.site
        branch = state.copy(state.depth)
        op.land(branch, branch.frames[-1], pool)
        return self._stretch(branch, reads, isinstance(op, Reroll))

    def _spend_on_outcomes(self, site: Site, dice: int, kept: int) -> None:
        weight = 1 + (kept + dice) // 10  # a big pool takes longer to handle
        self.budget.spend(site.how_many_outcomes(dice) * weight)

    def _veiled(self, op: Rolling, state: WatchedState, dice: int, site: Site) -> tuple[Die, ...]:
        """No dice if it is better to list the outcomes."""
        outcomes = site.how_many_outcomes(dice)
        if dice == 1 or len(site.cuts) - 1 <= _FEW_CLASSES or outcomes <= _FEW_OUTCOMES:
            return ()
        if dice * site.faces > _MOST_VEILED_FACES or not self.budget.is_large(outcomes):
            return ()
        if _may_be_rerolled(op, state.frames[-1]):
            return ()
        if self.veiled_code is None:
            self.veiled_code = VeiledCode(state.code.program, state.code.asks)
            raise Refined
        line = self._lines.setdefault(op, len(self._lines))
        if line in self.veiled_code.open_lines:
            return ()
        cleared = state.copy(state.depth)  # the dice that are replaced need not be told from the new ones
        if isinstance(op.variable, Local):
            cleared.frames[-1].locals.pop(op.variable.slot, None)
        return fresh_dice(cleared, line, dice, site.faces)

    def _totals(self, op: Rolling, state: WatchedState, dice: int, blank: Pool, reads: set[Cell]) -> Branches:
        """One run stands for all the higher totals that would have compared the same way."""
        if (additions := dice**2 * blank.sides**2) > 100 * limits.ODDS_STATES:
            raise TooManyStates(f"{dice}d{blank.sides} has too many totals")
        if (op, dice) not in self._added_up:
            self._added_up.add((op, dice))
            self.budget.spend(0, additions // _ADDITIONS_IN_AN_INSTRUCTION)
        branches: Branches = []
        highest_alike = -math.inf
        for total, ways in cast(Site, blank.site).totals(dice):
            if total <= highest_alike:
                branches[-1] = branches[-1][0] + ways, branches[-1][1]
            else:
                self.budget.spend(1)
                branches.append((ways, self._rolled(op, state, blank.holding([Die(total)]), reads, math.inf)))
                highest_alike = total + state.watch.leeway.room
        return branches

    def _rerolls(self, op: Reroll, state: WatchedState, reads: set[Cell]) -> Branches:
        pool, picked = op.pool_and_picked(state, state.frames[-1])
        site, kept = pool.site or Site.exact(pool.sides), _as_if_rerolled(pool.less(picked))
        self._spend_on_outcomes(site, len(picked.dice), len(kept.dice))
        known, branches = self._rerolls_like(op, state), []
        for ways, fresh in site.outcomes(len(picked.dice), True):
            pool = kept.holding(kept.dice + fresh)
            if (found := known.get(pool)) is None:
                read: set[Cell] = set()
                found = known[pool] = self._rolled(op, state, pool, read), read
            reads |= found[1]
            branches.append((ways, found[0]))
        return branches

    def _rerolls_like(self, op: Reroll, state: WatchedState) -> dict[Pool, tuple[Node, set[Cell]]]:
        """Many picks lead to the same dice. These are the outcomes of re-rolls whose states differed only in those."""
        blank = state.copy(state.depth)
        op.land(blank, blank.frames[-1], NO_DICE)
        owners = tuple(state.value(owner, state.frames[-1].locals) for owner in op.variable.args)
        values = tuple([frozenset(column.items()) if column else None for column in blank.values.values()])
        return self._rerolled.setdefault((self._key(blank), owners, values), {})


def _may_be_rerolled(roll: Rolling, frame: Frame) -> bool:
    """Such dice do better in classes, where many picks are one."""
    return any(isinstance(op, Reroll) and op.variable.name == roll.variable.name for op in frame.routine.ops)


def blank_the_picked_dice(op: Reroll, state: State, frame: Frame) -> None:
    """What a die showed no longer matters once it is picked up."""
    pool, picked = op.pool_and_picked(state, frame)
    blanks = pool.only((Die(0),) * len(picked.dice))
    state.store(op.variable, frame.locals, pool.less(picked).more(blanks))
    frame.locals[op.picked.slot] = blanks


def past_a_reroll(op: Op, state: State) -> bool:
    """Dice that could have been re-rolled and were not are made like those that were, so that the two merge."""
    if not isinstance(op, PickDice) or op.verb != "reroll":
        return False
    names = state.frames[-1].locals
    state.store(op.pool, names, _as_if_rerolled(state.value(op.pool, names)))
    return True


def _as_if_rerolled(pool: Pool) -> Pool:
    return pool._replace(hides_rerolls=True) if pool.site and not pool.site.remembers_rerolls else pool
