"""Exact odds by running the machine down every branch.

A chance prompt averages its outcomes, and a choice takes the one that is best for the side that
makes it. The tree is small only because equal states are merged, in three ways:

- Dice are rolled as coarsely as the rules allow (engine/world/sites.py).
- Names that no later instruction reads are left out of a state's key (liveness.py).
- State is in the key only if it was read. Each node notes the cells that its whole subtree read
  before writing them. Play is deterministic, so any state at that instruction which agrees on those
  cells has the same subtree. This adapts to the weapon and its hooks with no analysis of them.

A side stops trying the options of a menu at one that cannot be bettered (bounds.py).

A question that proves large also has its big rolls veiled (veiled.py) and its like models sorted
(like_models.py). One that can go on without end is handed to loops.py.
"""

import math
import sys
from functools import cached_property
from typing import Any, cast

from rulelang.analysis.odds.bounds import Bounds, reaches
from rulelang.analysis.odds.budget import Budget, TooManyStates, work_of
from rulelang.analysis.odds.courses import MERGE, ToTheNextFork, ToTheNextInstruction, run_for_odds
from rulelang.analysis.odds.like_models import LikeModels
from rulelang.analysis.odds.loops import ROLLS_BEFORE_A_GATE, Loops
from rulelang.analysis.odds.measuring import NotingTable, Places
from rulelang.analysis.odds.outcomes import Node, Open, average, best, leaf
from rulelang.analysis.odds.rolling import Rolls, blank_the_picked_dice, past_a_reroll
from rulelang.analysis.odds.states import States
from rulelang.analysis.odds.subject import Subject
from rulelang.analysis.odds.veiled import Look, narrowed
from rulelang.analysis.odds.watching import Found, OddsError, Watch, WatchedState, watched_code
from rulelang.engine import machine
from rulelang.engine.instructions.choices import Choose
from rulelang.engine.instructions.instruction import Instruction
from rulelang.engine.instructions.options import Menu
from rulelang.engine.instructions.rolls import PickDice, Reroll, Rolling
from rulelang.engine.program.code import Code
from rulelang.engine.program.op import Op
from rulelang.engine.program.state import State
from rulelang.engine.prompts.dice_prompts import DiceChoice, Roll
from rulelang.engine.prompts.prompt import DECLINED, Accepted, Choice, Option
from rulelang.engine.world.dice import Pool
from rulelang.engine.world.sites import Refined
from rulelang.engine.world.world import Cell
from rulelang.language import limits
from rulelang.language.declarations.rulebook import Field
from rulelang.table.measured import MeasuredTable
from rulelang.table.things import Thing

Values = dict[Field, dict[Thing, Any]]
_DEEPEST = 500  # choices and rolls in a row
_CALLS_PER_NODE = 12


class Solver:
    def __init__(self, subject: Subject, budget: Budget) -> None:
        self.subject, self.budget = subject, budget
        self.watch, self.code = Watch(), watched_code(subject.program, subject.start.code.asks)
        self._to_a_fork, self._to_the_next = ToTheNextFork.of(self.code), ToTheNextInstruction.of(self.code)
        self._states, self._places = States(self.code, budget), Places()
        self.loops = Loops(subject, budget, self._states, self._expanded)
        self._rolls = Rolls(budget, self._stretch, self._states.key)
        self._path: list[Op] = []  # the instructions whose branches are being worked out
        self._leaves: dict[float, Node] = {}

    @cached_property
    def _like_models(self) -> LikeModels:
        return LikeModels(self.subject, self.budget, self._places)

    @cached_property
    def _bounds(self) -> Bounds:
        return Bounds(self.subject)

    def solve(self, state: State, repeats: int = 0) -> Node:
        sys.setrecursionlimit(max(sys.getrecursionlimit(), 1_000 + _DEEPEST * _CALLS_PER_NODE))
        while True:
            watched = self._watched(state, self._rolls.veiled_code or self.code, self.watch, repeats)
            watched.baseline = self._watched(self.subject.baseline, self.code, Watch(), 0)
            self._path.clear()
            self.watch.afresh()
            try:
                root = self._stretch(watched, set())
                return self.loops.closed(root) if isinstance(root, Open) else root
            except Refined:
                self.forget()

    def forget(self) -> None:
        self._states.forget()
        self._rolls.forget()
        self.loops.forget()

    def _watched(self, state: State, code: Code, watch: Watch, repeats: int) -> WatchedState:
        watched = WatchedState.of(state, code, watch, self.subject.depth, repeats)
        if isinstance(watched.table, MeasuredTable):
            watched.table = NotingTable.of(watched.table, self._places)
        return watched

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
            end, look = self._run(state, merging), None
        except Look as needed:
            end, look = None, needed.with_traceback(None)
        self.budget.work += state.effort - effort
        into |= read
        if end:
            return end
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
            node = leaf(value)
            self._leaves[value] = self._leaves.setdefault(float(node.mean), node)
        return self._leaves[value]

    # ---- Equal states

    def _sorted_node(self, state: WatchedState, look: Look | None) -> Found:
        is_in_order = self._path and isinstance(self._path[-1], Choose)  # it was sorted for that pick
        swaps = {} if is_in_order else self._like_models.sort(state)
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
            return self.loops.at_gate(state)
        return self._states.found(state, self._expanded, look)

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
        branches, dice = [], len(look.bunch.bounds)
        for ways, branch in narrowed(state, look):
            self.budget.spend(1, dice + dice**2 // 20)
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
        options, own_reads = tuple(prompt.legal()), self.watch.read
        if len(options) > 1 and prompt.kind == "choice":
            self._show_the_dice(state)
        groups = self._like_models.twins(state, options) if is_sorted else [[option] for option in options]
        branches = self.budget.each(
            groups, lambda twins: (len(twins), self._after(op, state, prompt.accepted(twins[0]), reads))
        )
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
        enough = math.inf if side is None else self._bounds.unbeatable(self.subject.sign(side), state)
        for option in options:
            self.watch.afresh()
            branch = state if option is options[-1] else state.copy(self.subject.depth)  # the last can use it up
            op.take(branch.frames[-1], option)
            outcomes.append(self._stretch(branch, reads, merging=option is DECLINED))
            if reaches(outcomes[-1], enough):
                break
        return self._best(side, outcomes, values, reads)

    def _show_the_dice(self, state: WatchedState) -> None:
        """A side chooses having seen the dice, so those that some name still holds cannot stay veiled."""
        if code := self._rolls.veiled_code:
            for value in self._states.live_names(state):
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
