"""Exact odds by running the machine down every branch.

A chance prompt averages its outcomes, and a choice takes the one that is best for the side that
makes it. The tree is small only because equal states are merged, in three ways:

- Dice are rolled as coarsely as the rules allow (engine/world/sites.py).
- Names that no later instruction reads are left out of a state's key (liveness.py).
- State is in the key only if it was read. Each node notes the cells that its whole subtree read
  before writing them. Play is deterministic, so any state at that instruction which agrees on those
  cells has the same subtree. This adapts to the weapon and its hooks with no analysis of them.

A question that proves large also has its big rolls veiled (veiled.py) and its like models sorted
(like_models.py). One that can go on without end is handed to loops.py.
"""

import math
import sys
from collections import defaultdict
from collections.abc import Hashable
from fractions import Fraction
from functools import cached_property
from typing import Any, cast

from rulelang.analysis.liveness import live_slots
from rulelang.analysis.odds.budget import Budget, TooManyStates, work_of
from rulelang.analysis.odds.courses import MERGE, ToTheNextFork, ToTheNextInstruction, run_for_odds
from rulelang.analysis.odds.like_models import LikeModels
from rulelang.analysis.odds.loops import ROLLS_BEFORE_A_GATE, Loops
from rulelang.analysis.odds.outcomes import Node, Open, average, best
from rulelang.analysis.odds.rolling import Rolls, blank_the_picked_dice, past_a_reroll
from rulelang.analysis.odds.subject import Subject
from rulelang.analysis.odds.veiled import Look, narrowed
from rulelang.analysis.odds.watching import Found, OddsError, Watch, WatchedState, watched_code
from rulelang.engine import machine
from rulelang.engine.instructions.choices import Choose
from rulelang.engine.instructions.instruction import Instruction
from rulelang.engine.instructions.options import Menu
from rulelang.engine.instructions.rolls import PickDice, Reroll, Rolling
from rulelang.engine.program.op import Op
from rulelang.engine.program.program import Routine
from rulelang.engine.program.state import State
from rulelang.engine.prompts.dice_prompts import DiceChoice, Roll
from rulelang.engine.prompts.prompt import DECLINED, Accepted, Choice, Option
from rulelang.engine.world.dice import Pool
from rulelang.engine.world.sites import Refined
from rulelang.engine.world.world import Cell
from rulelang.language import limits
from rulelang.language.declarations.rulebook import Field
from rulelang.memo import Memo
from rulelang.table.things import Thing

Values = dict[Field, dict[Thing, Any]]
_DEEPEST = 500  # choices and rolls in a row
_CALLS_PER_NODE = 10


class Solver:
    def __init__(self, subject: Subject, budget: Budget) -> None:
        self.subject, self.budget = subject, budget
        self.watch, self.code = Watch(), watched_code(subject.program, subject.start.code.asks)
        self._to_a_fork, self._to_the_next = ToTheNextFork.of(self.code), ToTheNextInstruction.of(self.code)
        self._live: Memo[Routine, list[tuple[int, ...]]] = self.code.plans.setdefault(live_slots, Memo(live_slots))
        self.loops, self._rolls = Loops(budget, self._expanded), Rolls(budget, self._stretch, self._key)
        self._path: list[Op] = []  # the instructions whose branches are being worked out
        self._known: dict[Hashable, dict[tuple[Cell, ...], dict[tuple[Any, ...], Found]]] = defaultdict(dict)
        self._leaves: dict[float, Node] = {}
        self._surroundings: dict[tuple[int, ...], tuple[int, object]] = {}
        self._numbered: dict[Hashable, int] = {}

    @cached_property
    def _like_models(self) -> LikeModels:
        return LikeModels(self.subject, self.budget)

    def solve(self, state: State, repeats: int = 0) -> Node:
        sys.setrecursionlimit(max(sys.getrecursionlimit(), 1_000 + _DEEPEST * _CALLS_PER_NODE))
        while True:
            watched = WatchedState.of(
                state, self._rolls.veiled_code or self.code, self.watch, self.subject.depth, repeats
            )
            watched.baseline = WatchedState.of(self.subject.baseline, self.code, Watch())
            self._path.clear()
            self.watch.afresh()
            try:
                root = self._stretch(watched, set())
                return self.loops.closed(root) if isinstance(root, Open) else root
            except Refined:
                self._known.clear()
                self._rolls.forget()
                self.loops.forget()

    def ranked(self, state: State, prompt: Choice, repeats: int = 0) -> list[tuple[Option, Node]]:
        """A choice's options, the best for its side first."""
        self.budget.spend(0, work_of(prompt, len(prompt.candidates)))
        options = prompt.options
        nodes = [self.solve(after(state, prompt, option), repeats) for option in options]
        return sorted(zip(options, nodes, strict=True), key=lambda pair: -self.subject.sign(prompt.side) * pair[1].mean)

    # ---- From one branching to the next

    def _stretch(self, state: WatchedState, into: set[Cell], merging: bool = False) -> Node:
        """Runs on to the next instruction that may branch, or to the end. Adds all that it read to `into`.

        With `merging` it first looks for an equal state, as after a choice whose leavings no longer matter.
        """
        read, written, effort = self.watch.read, self.watch.written, state.effort
        try:
            leaf, look = self._run(state, merging), None
        except Look as needed:
            leaf, look = None, needed.with_traceback(None)
        self.budget.work += state.effort - effort
        into |= read
        if leaf:
            return leaf
        node, reads = self._sorted_node(state, look) if self.budget.is_large() else self._node(state, look)
        into |= reads - written
        return node

    def _run(self, state: WatchedState, merging: bool) -> Node | None:
        """Gives a leaf if it comes to the end."""
        subject, course = self.subject, self._to_the_next if merging else self._to_a_fork
        while True:
            own = state.frames[subject.depth]
            if run_for_odds(state, course) is MERGE:
                return None
            if not (state.repeats and subject.again(state, own)):
                return self._leaf(subject.value(state, own))
            state.repeats -= 1

    def _leaf(self, value: float) -> Node:
        if value not in self._leaves:
            if not math.isfinite(value):
                raise OddsError("the measure is unlimited")
            exact = Fraction(value).limit_denominator(10**6)
            self._leaves[value] = self._leaves.setdefault(float(exact), Node(exact.numerator, exact.denominator, []))
        return self._leaves[value]

    # ---- Equal states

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
            self.budget.work += len(state.table.placed)
        return self._surroundings[identity][0]

    def _sorted_node(self, state: WatchedState, look: Look | None) -> Found:
        swaps = self._like_models.sort(state)
        node, reads = self._node(state, look)
        if not swaps:
            return node, reads
        back = {new: old for old, new in swaps.items()}
        return node, frozenset([(field, back.get(thing, thing)) for field, thing in reads])

    def _node(self, state: WatchedState, look: Look | None) -> Found:
        frame = state.frames[-1]
        op = frame.routine.ops[frame.pc]
        if isinstance(op, Reroll):
            blank_the_picked_dice(op, state, frame)
        if op in self.loops.gates and not look:
            return self.loops.at_gate(state, self._key(state))
        values, by_reads = state.values, self._known[self._key(state)]
        for cells, nodes in by_reads.items():
            if found := nodes.get(tuple([values[field].get(thing) for field, thing in cells])):
                return found
        values = values.copy()
        _, reads = found = self._expanded(state, look)
        same_cells = (cells for cells in by_reads if len(cells) == len(reads) and reads.issuperset(cells))
        cells = next(same_cells, tuple(reads))
        by_reads.setdefault(cells, {})[tuple([values[field].get(thing) for field, thing in cells])] = found
        return found

    # ---- Branching

    def _expanded(self, state: WatchedState, look: Look | None = None) -> Found:
        op, path, watch = cast(Instruction, state.frames[-1].op), self._path, self.watch
        self.budget.spend(1)
        path.append(op)
        if len(path) > _DEEPEST:
            raise TooManyStates(f"there can be more than {_DEEPEST} rolls and choices in a row")
        if len(path) > ROLLS_BEFORE_A_GATE and not look:
            self.loops.notice(state, path)
        room, site, watch.leeway.room = watch.leeway.room, watch.leeway.site, 0
        watch.afresh()
        reads, own_reads = set[Cell](), watch.read
        try:
            node = self._looked(state, look, reads) if look else self._branched(op, state, reads)
        except Look as needed:
            node = self._looked(state, needed, reads)
        watch.leeway.room, watch.leeway.site = room, site
        path.pop()
        return node, frozenset(reads | own_reads)

    def _looked(self, state: WatchedState, look: Look, reads: set[Cell]) -> Node:
        branches = []
        for ways, branch in narrowed(state, look):
            self.budget.spend(1, len(look.bunch.bounds))
            self.watch.afresh()
            branches.append((ways, self._stretch(branch, reads)))
        return average(branches)

    def _branched(self, op: Instruction, state: WatchedState, reads: set[Cell]) -> Node:
        frame = state.frames[-1]
        # Most of a question's states are menus, and wording a prompt for each would take most of the time.
        if isinstance(op, Menu) and (options := op.open_options(state, frame)) is not None:
            return self._best_option(op, state, options, reads)
        if isinstance(op, PickDice) and self._rolls.veiled_code:
            self._rolls.veiled_code.unveil(state.value(op.selection, frame.locals))
        prompt = op.run(state, frame)
        if prompt is None:
            return self._stretch(state, reads, merging=past_a_reroll(op, state))
        if isinstance(op, Rolling) and isinstance(prompt, Roll):
            return average(self._rolls.branches(op, state, prompt, reads))
        assert isinstance(prompt, Choice)
        return self._picked(op, state, prompt, reads)

    def _picked(self, op: Instruction, state: WatchedState, prompt: Choice, reads: set[Cell]) -> Node:
        if isinstance(prompt, DiceChoice) and prompt.is_cut:
            raise TooManyStates(
                f"there are more than {limits.THINGS:,} ways to pick among {len(prompt.pool.dice)} dice"
            )
        self.budget.spend(0, work_of(prompt, len(prompt.candidates)))
        is_sorted = isinstance(op, Choose) and self.budget.is_large()
        options, own_reads = prompt.options, self.watch.read
        if len(options) > 1 and prompt.kind == "choice":
            self._show_the_dice(state)
        groups = self._like_models.twins(state, options) if is_sorted else [[option] for option in options]
        branches = [(len(twins), self._after(op, state, prompt.accepted(twins[0]), reads)) for twins in groups]
        for twins in groups:
            if len(twins) > 1:
                reads |= self._like_models.read_of_all(twins, reads | own_reads)
        if prompt.kind == "chance":
            return average(branches)
        return self._best(prompt.side, [node for _, node in branches], state.values, reads)

    def _best_option(self, op: Menu, state: WatchedState, options: list[Any], reads: set[Cell]) -> Node:
        self.budget.spend(len(options))
        side = op.side(state, state.frames[-1]) if len(options) > 1 else None
        if side is not None:
            self._show_the_dice(state)
        outcomes, values = [], state.values.copy()
        for option in options:
            self.watch.afresh()
            branch = state if option is options[-1] else state.copy(self.subject.depth)  # the last can use it up
            op.take(branch.frames[-1], option)
            outcomes.append(self._stretch(branch, reads, merging=option is DECLINED))
        return self._best(side, outcomes, values, reads)

    def _show_the_dice(self, state: WatchedState) -> None:
        """A side chooses having seen the dice, so those that some name still holds cannot stay veiled."""
        if code := self._rolls.veiled_code:
            for frame in state.frames[state.depth :]:
                for value in map(frame.locals.get, self._live[frame.routine][frame.pc]):
                    if isinstance(value, Pool):
                        code.unveil(value)

    def _best(self, side: str | None, outcomes: list[Node], values: Values, reads: set[Cell]) -> Node:
        """Only now is it known which dice in the state the side needed to see."""
        if len(outcomes) > 1 and (code := self._rolls.veiled_code):
            for field, thing in reads:
                if isinstance(value := values[field].get(thing), Pool):
                    code.roll_openly(value)
        return best(self.subject.sign(side), outcomes)

    def _after(self, op: Instruction, state: WatchedState, answer: Accepted, reads: set[Cell]) -> Node:
        self.budget.spend(1)
        self.watch.afresh()
        branch = state.copy(self.subject.depth)
        op.resume(branch, branch.frames[-1], answer)
        if answer.value is DECLINED:
            past_a_reroll(op, branch)
        return self._stretch(branch, reads, merging=answer.value is DECLINED)


def after(state: State, prompt: Choice, option: Option) -> State:
    branch = state.copy()
    machine.resume(branch, prompt, prompt.accepted(option))
    return branch
