"""Exact odds by running the machine down every branch.


A chance prompt averages its outcomes, and a choice takes the one that is best for the side that
makes it. The tree is small only because equal states are merged, in three ways:

- Dice are rolled as coarsely as the rules allow (engine/world/sites.py).
- Names that no later instruction reads are left out of a state's key (liveness.py).
- State is in the key only if it was read. Each node notes the cells that its whole subtree read
  before writing them. Play is deterministic, so any state at that instruction which agrees on those
  cells has the same subtree. This adapts to the weapon and its hooks with no analysis of them.
"""

import math
import sys
from collections import defaultdict
from collections.abc import Callable, Hashable
from fractions import Fraction
from typing import Any, cast

from rulelang.analysis.liveness import live_slots
from rulelang.analysis.odds.courses import MERGE, ToTheNextFork, ToTheNextInstruction, run_for_odds
from rulelang.analysis.odds.outcomes import Node, average
from rulelang.analysis.odds.subject import Subject
from rulelang.analysis.odds.watching import OddsError, Watch, WatchedState, watched_code
from rulelang.engine import machine
from rulelang.engine.instructions.instruction import Instruction
from rulelang.engine.instructions.options import Menu
from rulelang.engine.instructions.rolls import PickDice, Reroll, RollDice, Rolling
from rulelang.engine.program.op import Op
from rulelang.engine.program.program import Routine
from rulelang.engine.program.state import Frame, State
from rulelang.engine.prompts.dice_prompts import DiceChoice, Roll
from rulelang.engine.prompts.prompt import DECLINED, Accepted, Choice, Option
from rulelang.engine.world.dice import NO_DICE, Pool
from rulelang.engine.world.die import Die
from rulelang.engine.world.sites import Refined, Site
from rulelang.engine.world.world import Cell
from rulelang.language import limits
from rulelang.memo import Memo

_DEEPEST = 500  # choices and rolls in a row
_CALLS_PER_NODE = 8


class TooManyStates(OddsError):
    pass


class Solver:
    def __init__(self, subject: Subject, limit: int = limits.ODDS_STATES) -> None:
        self.subject, self.limit = subject, limit
        self.watch, self.code = Watch(), watched_code(subject.program, subject.start.code.asks)
        self._to_a_fork, self._to_the_next = ToTheNextFork.of(self.code), ToTheNextInstruction.of(self.code)
        self._live: Memo[Routine, list[tuple[int, ...]]] = self.code.plans.setdefault(live_slots, Memo(live_slots))
        self._sites: dict[Op, Site] = {}
        self.states = self._depth = 0
        self._known: dict[Hashable, dict[tuple[Cell, ...], dict[tuple[Any, ...], Node]]] = defaultdict(dict)
        self._rerolled: dict[Hashable, dict[Pool, tuple[Node, set[Cell]]]] = {}
        self._leaves: dict[float, Node] = {}
        self._surroundings: dict[tuple[int, ...], tuple[int, object]] = {}
        self._numbered: dict[Hashable, int] = {}

    def solve(self, state: State, repeats: int = 0) -> Node:
        sys.setrecursionlimit(max(sys.getrecursionlimit(), 1_000 + _DEEPEST * _CALLS_PER_NODE))
        while True:
            watched = WatchedState.of(state, self.code, self.watch, self.subject.depth, repeats)
            watched.baseline = WatchedState.of(self.subject.baseline, self.code, Watch())
            self._depth = 0
            self._watch_afresh()
            try:
                return self._stretch(watched, set())
            except Refined:
                self._known.clear()
                self._rerolled.clear()

    def ranked(self, state: State, prompt: Choice, repeats: int = 0) -> list[tuple[Option, Node]]:
        """A choice's options, the best for its side first."""
        branches = []
        for option in prompt.options:
            branches.append(branch := state.copy())
            machine.resume(branch, prompt, prompt.accepted(option))
        nodes = [self.solve(branch, repeats) for branch in branches]
        sign = -1 if prompt.side == self.subject.side else 1
        return sorted(zip(prompt.options, nodes, strict=True), key=lambda pair: sign * pair[1].mean)

    def _watch_afresh(self) -> None:
        self.watch.read, self.watch.written = set(), set()

    def _stretch(self, state: WatchedState, into: set[Cell], merging: bool = False) -> Node:
        """Runs on to the next instruction that may branch, or to the end. Adds all that it read to `into`.

        With `merging` it first looks for an equal state, as after a choice whose leavings no longer matter.
        """
        subject, read, written = self.subject, self.watch.read, self.watch.written
        course = self._to_the_next if merging else self._to_a_fork
        while True:
            own = state.frames[subject.depth]
            if run_for_odds(state, course) is MERGE:
                node = self._node(state)
                into |= read | (node.reads - written)
                return node
            if not (state.repeats and subject.again(state, own)):
                node = self._leaf(subject.value(state, own))
                into |= read
                return node
            state.repeats -= 1

    def _leaf(self, value: float) -> Node:
        if value not in self._leaves:
            if not math.isfinite(value):
                raise OddsError("the measure is unlimited")
            exact = Fraction(value).limit_denominator(10**6)
            self._leaves[value] = self._leaves.setdefault(float(exact), Node(exact.numerator, exact.denominator, []))
        return self._leaves[value]

    def _key(self, state: WatchedState) -> Hashable:
        key: tuple[Hashable, ...] = self._number_of_the_rest(state), state.repeats, state.round
        leeway = self.watch.leeway
        for frame in state.frames[self.subject.depth :]:
            known = frame.locals
            names = tuple(map(known.get, self._live[frame.routine][frame.pc]))
            if leeway.room and any(isinstance(value, Pool) and value.site is leeway.site for value in names):
                leeway.room = 0  # the total is still to be read
            key += frame.routine, frame.pc, frame.grant, names
        return key

    def _number_of_the_rest(self, state: State) -> int:
        """The surroundings seldom change, so they are looked up by identity first. The entry keeps them alive."""
        identity = state.surroundings_identity()
        if identity not in self._surroundings:
            number = self._numbered.setdefault(state.surroundings_key(), len(self._numbered))
            self._surroundings[identity] = number, state.copy()
        return self._surroundings[identity][0]

    def _node(self, state: WatchedState) -> Node:
        frame = state.frames[-1]
        op = frame.routine.ops[frame.pc]
        if isinstance(op, Reroll):
            _blank_the_picked_dice(op, state, frame)
        values, by_reads = state.values, self._known[self._key(state)]
        for cells, nodes in by_reads.items():
            if node := nodes.get(tuple([values[field].get(thing) for field, thing in cells])):
                return node
        self._spend(1)
        self._depth += 1
        if self._depth > _DEEPEST:
            raise TooManyStates(f"there can be more than {_DEEPEST} rolls and choices in a row")
        values, leeway = values.copy(), self.watch.leeway
        room, site, leeway.room = leeway.room, leeway.site, 0
        node, reads = self._expand(cast(Instruction, op), state, frame)
        leeway.room, leeway.site = room, site
        self._depth -= 1
        node = Node(node.numerator, node.denominator, [(1, node)])  # what it led to may be shared, and read less
        node.reads = frozenset(reads)
        same_cells = (cells for cells in by_reads if len(cells) == len(reads) and reads.issuperset(cells))
        cells = next(same_cells, tuple(reads))
        by_reads.setdefault(cells, {})[tuple([values[field].get(thing) for field, thing in cells])] = node
        return node

    def _spend(self, states: int) -> None:
        self.states += states
        if self.states > self.limit:
            raise TooManyStates(f"this question has more than {self.limit:,} states")

    def _expand(self, op: Instruction, state: WatchedState, frame: Frame) -> tuple[Node, set[Cell]]:
        reads: set[Cell] = set()
        self._watch_afresh()
        read = self.watch.read
        # Most of a question's states are menus, and wording a prompt for each would take most of the time.
        if isinstance(op, Menu) and (options := op.open_options(state, frame)) is not None:
            return self._best_option(op, state, options, reads), reads | read
        prompt = op.run(state, frame)
        if prompt is None:
            return self._stretch(state, reads, merging=_past_a_reroll(op, state)), reads
        if isinstance(op, Rolling) and isinstance(prompt, Roll):
            return average(self._rolls(op, state, prompt, reads)), reads | read
        assert isinstance(prompt, Choice)
        if isinstance(prompt, DiceChoice) and prompt.is_cut:
            raise TooManyStates(
                f"there are more than {limits.THINGS:,} ways to pick among {len(prompt.pool.dice)} dice"
            )
        outcomes = [self._after(op, state, prompt.accepted(option), reads) for option in prompt.options]
        if prompt.kind == "chance":
            return average([(1, node) for node in outcomes]), reads | read
        return self._best(prompt.side, outcomes), reads | read

    def _best_option(self, op: Menu, state: WatchedState, options: list[Any], reads: set[Cell]) -> Node:
        self._spend(len(options))
        side = op.side(state, state.frames[-1]) if len(options) > 1 else None
        outcomes = []
        for option in options:
            self._watch_afresh()
            branch = state if option is options[-1] else state.copy(self.subject.depth)  # the last can use it up
            op.take(branch.frames[-1], option)
            outcomes.append(self._stretch(branch, reads, merging=option is DECLINED))
        return outcomes[0] if side is None else self._best(side, outcomes)

    def _after(self, op: Instruction, state: WatchedState, answer: Accepted, reads: set[Cell]) -> Node:
        self._spend(1)
        self._watch_afresh()
        branch = state.copy(self.subject.depth)
        op.resume(branch, branch.frames[-1], answer)
        if answer.value is DECLINED:
            _past_a_reroll(op, branch)
        return self._stretch(branch, reads, merging=answer.value is DECLINED)

    def _best(self, side: str | None, outcomes: list[Node]) -> Node:
        sign, best = 1 if side == self.subject.side else -1, outcomes[0]
        for node in outcomes[1:]:
            if sign * (node.numerator * best.denominator - best.numerator * node.denominator) > 0:
                best = node
        return best

    def _rolls(self, op: Rolling, state: WatchedState, prompt: Roll, reads: set[Cell]) -> list[tuple[int, Node]]:
        leeway, frame = self.watch.leeway, state.frames[-1]

        def rolled(pool: Pool, room: float = 0, into: set[Cell] = reads) -> Node:
            self._watch_afresh()
            leeway.room, leeway.site = room, pool.site
            branch = state.copy(self.subject.depth)
            op.land(branch, branch.frames[-1], pool)
            return self._stretch(branch, into, merging=isinstance(op, Reroll))

        if isinstance(op, Reroll):
            return self._rerolls(op, state, reads, rolled)
        site = self._sites.get(op) or self._sites.setdefault(op, Site(prompt.die, leeway))
        blank = Pool((), prompt.die, cast(RollDice, op).bonuses(state, frame), site)
        if site.totals_only:
            if prompt.dice**2 * prompt.die**2 > 100 * limits.ODDS_STATES:
                raise TooManyStates(f"{prompt.dice}d{prompt.die} has too many totals")
            return self._totals(site, prompt.dice, blank, rolled)
        self._spend_on_outcomes(site, prompt.dice, kept=0)
        return [(ways, rolled(blank.holding(dice))) for ways, dice in site.outcomes(prompt.dice, False)]

    def _spend_on_outcomes(self, site: Site, dice: int, kept: int) -> None:
        weight = 1 + (kept + dice) // 10  # a big pool takes longer to handle
        self._spend(site.how_many_outcomes(dice) * weight)

    def _rerolls(
        self, op: Reroll, state: WatchedState, reads: set[Cell], rolled: Callable[[Pool, float, set[Cell]], Node]
    ) -> list[tuple[int, Node]]:
        pool, picked = op.pool_and_picked(state, state.frames[-1])
        site, kept = pool.site or Site.exact(pool.sides), _as_if_rerolled(pool.less(picked))
        self._spend_on_outcomes(site, len(picked.dice), len(kept.dice))
        known, branches = self._rerolls_like(op, state), []
        for ways, fresh in site.outcomes(len(picked.dice), True):
            pool = kept.holding(kept.dice + fresh)
            if (found := known.get(pool)) is None:
                read: set[Cell] = set()
                found = known[pool] = rolled(pool, 0, read), read
            reads |= found[1]
            branches.append((ways, found[0]))
        return branches

    def _rerolls_like(self, op: Reroll, state: WatchedState) -> dict[Pool, tuple[Node, set[Cell]]]:
        """Many picks lead to the same dice. These are the outcomes of re-rolls whose states differed only in those."""
        blank = state.copy(self.subject.depth)
        op.land(blank, blank.frames[-1], NO_DICE)
        owners = tuple(state.value(owner, state.frames[-1].locals) for owner in op.variable.args)
        values = tuple([frozenset(column.items()) if column else None for column in blank.values.values()])
        return self._rerolled.setdefault((self._key(blank), owners, values), {})

    def _totals(
        self, site: Site, dice: int, blank: Pool, rolled: Callable[[Pool, float], Node]
    ) -> list[tuple[int, Node]]:
        """One run stands for all the higher totals that would have compared the same way."""
        branches: list[tuple[int, Node]] = []
        highest_alike = -math.inf
        for total, ways in site.totals(dice):
            if total <= highest_alike:
                branches[-1] = branches[-1][0] + ways, branches[-1][1]
            else:
                self._spend(1)
                branches.append((ways, rolled(blank._replace(dice=(Die(total),)), math.inf)))
                highest_alike = total + self.watch.leeway.room
        return branches


def _blank_the_picked_dice(op: Reroll, state: State, frame: Frame) -> None:
    """What a die showed no longer matters once it is picked up."""
    pool, picked = op.pool_and_picked(state, frame)
    blanks = pool.only((Die(0),) * len(picked.dice))
    state.store(op.variable, frame.locals, pool.less(picked).more(blanks))
    frame.locals[op.picked.slot] = blanks


def _past_a_reroll(op: Op, state: State) -> bool:
    """Dice that could have been re-rolled and were not are made like those that were, so that the two merge."""
    if not isinstance(op, PickDice) or op.verb != "reroll":
        return False
    names = state.frames[-1].locals
    state.store(op.pool, names, _as_if_rerolled(state.value(op.pool, names)))
    return True


def _as_if_rerolled(pool: Pool) -> Pool:
    return pool._replace(hides_rerolls=True) if pool.site and not pool.site.remembers_rerolls else pool
