"""Exact odds by running the machine down every branch.

A chance prompt averages its outcomes, and a choice takes the one that is best for the side that
makes it. The tree is small only because equal states are merged, in three ways:

- Dice are rolled as coarsely as the rules allow (coarse.py).
- Names that no later instruction reads are left out of a state's key (liveness.py).
- State is in the key only if it was read. Each node notes the cells that its whole subtree read
  before writing them. Play is deterministic, so any state at that instruction which agrees on those
  cells has the same subtree. This adapts to the weapon and its hooks with no analysis of them.

Means are exact, as unreduced integer fractions. The distribution comes afterwards, by sending
weight down the branches that were chosen.
"""

import math
import sys
from collections import defaultdict
from collections.abc import Callable, Hashable
from fractions import Fraction
from typing import Any

from rulelang.analysis.odds.coarse import Refined, Site
from rulelang.analysis.odds.listing import Listed, Listings, Stop
from rulelang.analysis.odds.subject import Subject
from rulelang.analysis.odds.watching import Cell, OddsError, Watch, WatchedState, watched_code
from rulelang.engine import machine
from rulelang.engine.dice import NO_DICE, Die, Pool
from rulelang.engine.dice_prompts import DiceChoice, Roll
from rulelang.engine.instruction import Instruction
from rulelang.engine.instructions.changes import store
from rulelang.engine.instructions.rolls import bonuses_of
from rulelang.engine.legality import is_barred
from rulelang.engine.prompts import DECLINED, Choice, Option
from rulelang.engine.state import Frame, State
from rulelang.language import limits
from rulelang.language.effects import pool_of
from rulelang.language.program import Op

ENDLESS = "these odds have no end: the rules loop for ever"
_DEEPEST = 500  # choices and rolls in a row
_CALLS_PER_NODE = 8
_NOTHING: frozenset[Cell] = frozenset()


class TooManyStates(OddsError):
    pass


class Node:
    __slots__ = ("numerator", "denominator", "branches", "ways", "reads")

    def __init__(self, numerator: int, denominator: int, branches: list[tuple[int, "Node"]], ways: int = 1) -> None:
        self.numerator, self.denominator = numerator, denominator  # of the mean; every path's chance divides the latter
        self.branches, self.ways = branches, ways
        self.reads = _NOTHING

    @property
    def mean(self) -> Fraction:
        return Fraction(self.numerator, self.denominator)


def distribution(root: Node) -> dict[Fraction, Fraction]:
    order: list[Node] = []
    seen, path = {root}, [(root, iter(root.branches))]
    while path:
        child = next((node for _, node in path[-1][1] if node not in seen), None)
        if child is None:
            order.append(path.pop()[0])
        else:
            seen.add(child)
            path.append((child, iter(child.branches)))
    weights = dict.fromkeys(order, 0) | {root: root.denominator}
    for node in reversed(order):
        for ways, child in node.branches:
            weights[child] += weights[node] // node.ways * ways
    return dict(sorted((node.mean, Fraction(weights[node], root.denominator)) for node in order if not node.branches))


class Solver:
    def __init__(self, subject: Subject, limit: int = limits.ODDS_STATES) -> None:
        self.subject, self.limit = subject, limit
        self.watch = Watch(subject.stats)
        self.code = watched_code(subject.program, subject.start.code.asks, sweeps=bool(subject.stats))
        self._listings = Listings.of(self.code)
        self.states = self._depth = 0
        self._known: dict[Hashable, dict[tuple[Cell, ...], dict[tuple[Any, ...], Node]]] = defaultdict(dict)
        self._rerolled: dict[Hashable, dict[Pool, tuple[Node, set[Cell]]]] = {}
        self._leaves: dict[float, Node] = {}
        self._surroundings: dict[tuple[int, ...], tuple[int, object]] = {}
        self._numbered: dict[Hashable, int] = {}

    def solve(self, state: State, repeats: int = 0) -> Node:
        sys.setrecursionlimit(max(sys.getrecursionlimit(), 1_000 + _DEEPEST * _CALLS_PER_NODE))
        while True:
            watched = WatchedState.of(state, self.code, self.watch)
            watched.repeats, self._depth = repeats, 0
            watched.baseline = WatchedState.of(state.baseline or state, self.code, Watch(self.subject.stats))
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
            branch.baseline = self.subject.start.baseline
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
        frames, subject, read, written = state.frames, self.subject, self.watch.read, self.watch.written
        own = frames[subject.depth]
        for _ in range(limits.INSTRUCTIONS):
            frame = frames[-1]
            if frame is own or not subject.is_over(state, own):
                _, instruction, stop = self._run_plain(state, frame, merging)
                if stop is not Stop.LEAVE:
                    node = self._node(instruction, state, frame)
                    into |= read | (node.reads - written)
                    return node
                if not subject.is_over(state, own):
                    instruction.run(instruction, state, frame)
                    continue
            if not (state.repeats and subject.again(state, own)):
                node = self._leaf(subject.value(state, own))
                into |= read
                return node
            own = frames[-1]
            state.repeats -= 1
        raise OddsError(ENDLESS)

    def _run_plain(self, state: WatchedState, frame: Frame, merging: bool) -> Listed:
        """Runs the frame's instructions up to one at which it has to stop."""
        listing = self._listings[frame.routine]
        for _ in range(limits.INSTRUCTIONS):
            frame.pc, instruction, stop = listed = listing[frame.pc]
            if stop is None and not merging:
                instruction.run(instruction, state, frame)
            elif stop is Stop.MERGE_IF_OPEN and is_barred(state, frame.locals, instruction.data[0]):
                frame.pc = instruction.jump
            else:
                return listed
        raise OddsError(ENDLESS)

    def _leaf(self, value: float) -> Node:
        if value not in self._leaves:
            if not math.isfinite(value):
                raise OddsError("the measure is unlimited")
            exact = Fraction(value).limit_denominator(10**6)
            self._leaves[value] = self._leaves.setdefault(float(exact), Node(exact.numerator, exact.denominator, []))
        return self._leaves[value]

    def _key(self, state: WatchedState) -> Hashable:
        key: tuple[Hashable, ...] = self._number_of_the_rest(state), state.repeats, state.round
        for frame in state.frames[self.subject.depth :]:
            known = frame.locals
            names = tuple([known.get(slot) for slot in self._listings[frame.routine].live[frame.pc]])
            if self.watch.room and any(isinstance(v, Pool) and v.sides == self.watch.total_tag for v in names):
                self.watch.room = 0
            key += frame.routine, frame.pc, frame.grant, names
        return key

    def _number_of_the_rest(self, state: State) -> int:
        """These seldom change, so they are looked up by identity first. The entry keeps them alive."""
        identity = (id(state.table), id(state.removed), id(state.done), id(state.cards), id(state.made))
        if identity not in self._surroundings:
            table = state.table
            mappings = table.placed, table.fallen, state.done, state.cards, getattr(table, "facts", {})
            key: tuple[object, ...] = (state.removed, state.made, *(frozenset(mapping.items()) for mapping in mappings))
            self._surroundings[identity] = self._numbered.setdefault(key, len(self._numbered)), state.copy()
        return self._surroundings[identity][0]

    def _node(self, instruction: Instruction, state: WatchedState, frame: Frame) -> Node:
        if instruction.op.kind == "reroll":
            self._blank_the_picked_dice(instruction, state, frame)
        values, by_reads = state.values, self._known[self._key(state)]
        for cells, nodes in by_reads.items():
            if node := nodes.get(tuple([values[field].get(thing) for field, thing in cells])):
                return node
        self._spend(1)
        self._depth += 1
        if self._depth > _DEEPEST:
            raise TooManyStates(f"there can be more than {_DEEPEST} rolls and choices in a row")
        values, room, tag = values.copy(), self.watch.room, self.watch.total_tag
        self.watch.room = 0
        node, reads = self._expand(instruction, state, frame)
        self.watch.room, self.watch.total_tag = room, tag
        self._depth -= 1
        node = Node(node.numerator, node.denominator, [(1, node)])  # what it led to may be shared, and read less
        node.reads = frozenset(reads)
        cells = next(
            (cells for cells in by_reads if len(cells) == len(reads) and reads.issuperset(cells)), tuple(reads)
        )
        by_reads.setdefault(cells, {})[tuple([values[field].get(thing) for field, thing in cells])] = node
        return node

    def _spend(self, states: int) -> None:
        self.states += states
        if self.states > self.limit:
            raise TooManyStates(f"this question has more than {self.limit:,} states")

    def _blank_the_picked_dice(self, this: Instruction, state: WatchedState, frame: Frame) -> None:
        """What a die showed no longer matters once it is picked up."""
        pool, picked = this.values(state, frame)
        blanks = Pool((Die(0),) * len(picked.dice), pool.sides)
        store(state, frame.locals, this.op.args[0], pool.less(picked).more(blanks))
        frame.locals[this.op.args[1].data] = blanks

    def _expand(self, this: Instruction, state: WatchedState, frame: Frame) -> tuple[Node, set[Cell]]:
        reads: set[Cell] = set()
        self._watch_afresh()
        read = self.watch.read
        if (
            this.op.kind == "menu"
            and not this.op.secret
            and not self.code.asks
            and not any(o.parameters for o in this.data)
        ):
            return self._menu(this, state, frame, reads), reads | read
        prompt = this.run(this, state, frame)
        if prompt is None:
            return self._stretch(state, reads, merging=self._past_a_reroll(this.op, state)), reads
        if isinstance(prompt, Roll):
            node = _average(self._rolls(this, state, frame, prompt, reads))
        else:
            assert isinstance(prompt, Choice)
            if isinstance(prompt, DiceChoice) and prompt.is_cut:
                raise TooManyStates(
                    f"there are more than {limits.THINGS:,} ways to pick among {len(prompt.pool.dice)} dice"
                )
            outcomes = [self._after(state, prompt, option, reads) for option in prompt.options]
            node = (
                _average([(1, node) for node in outcomes])
                if prompt.kind == "chance"
                else self._best(prompt.side, outcomes)
            )
        return node, reads | read

    def _after(self, state: WatchedState, prompt: Choice, option: Option, reads: set[Cell]) -> Node:
        self._spend(1)
        self._watch_afresh()
        machine.resume(branch := state.copy(self.subject.depth), prompt, prompt.accepted(option))
        if option.value is DECLINED:
            self._past_a_reroll(state.frames[-1].op, branch)
        return self._stretch(branch, reads, merging=option.value is DECLINED)

    def _past_a_reroll(self, op: Op, state: WatchedState) -> bool:
        """Dice that could have been re-rolled and were not are made like those that were, so that the two merge."""
        if op.kind != "pick dice" or op.data[0] != "reroll":
            return False
        place, names = pool_of(op.args[0].args[0]), state.frames[-1].locals
        [(_, pool)] = self.watch.sites.rerolled(self.code.function(place)(state, names), ((1, ()),))
        store(state, names, place, pool)
        return True

    def _menu(self, this: Instruction, state: WatchedState, frame: Frame, reads: set[Cell]) -> Node:
        """As the menu's prompt would, without the cost of wording it. Most of a question's states are these."""
        entries = [offer.entry.pc for offer in this.data if not is_barred(state, frame.locals, offer)]
        outcomes = []
        for pc in [*entries, *([this.jump] if this.op.optional or not entries else [])]:
            self._spend(1)
            self._watch_afresh()
            branch = state.copy(self.subject.depth)
            branch.frames[-1].pc = pc
            outcomes.append(self._stretch(branch, reads, merging=pc == this.jump))
        return outcomes[0] if len(outcomes) == 1 else self._best(this.side(state, frame), outcomes)

    def _best(self, side: str | None, outcomes: list[Node]) -> Node:
        sign, best = 1 if side == self.subject.side else -1, outcomes[0]
        for node in outcomes[1:]:
            if sign * (node.numerator * best.denominator - best.numerator * node.denominator) > 0:
                best = node
        return best

    def _rolls(
        self, this: Instruction, state: WatchedState, frame: Frame, prompt: Roll, reads: set[Cell]
    ) -> list[tuple[int, Node]]:
        sites, place = self.watch.sites, this.op.args[0]

        def rolled(pool: Pool, room: float = 0, into: set[Cell] = reads) -> Node:
            self._watch_afresh()
            self.watch.room, self.watch.total_tag = room, pool.sides
            branch = state.copy(self.subject.depth)
            store(branch, branch.frames[-1].locals, place, pool)
            branch.frames[-1].pc += 1
            return self._stretch(branch, into, merging=this.op.kind == "reroll")

        if this.op.kind == "reroll":
            pool, picked = this.values(state, frame)
            site, kept = sites.of(pool), pool.less(picked)
        else:
            site = sites.at(this.op, prompt.die)
            kept = Pool((), site.tag, bonuses_of(this, state, frame))
        if site.totals_only:
            if prompt.dice**2 * prompt.die**2 > 100 * limits.ODDS_STATES:
                raise TooManyStates(f"{prompt.dice}d{prompt.die} has too many totals")
            return self._totals(site, prompt.dice, kept, rolled)
        self._spend(
            site.how_many_outcomes(prompt.dice) * (1 + (len(kept.dice) + prompt.dice) // 10)
        )  # big pools weigh more
        if this.op.kind == "reroll":
            known, branches = self._rerolls_like(this, state, frame), []
            for ways, pool in sites.rerolled(kept, site.outcomes(prompt.dice, True)):
                if (found := known.get(pool)) is None:
                    read: set[Cell] = set()
                    found = known[pool] = rolled(pool, into=read), read
                reads |= found[1]
                branches.append((ways, found[0]))
            return branches
        return [(n, rolled(Pool(dice, kept.sides, kept.bonuses))) for n, dice in site.outcomes(prompt.dice, False)]

    def _rerolls_like(self, this: Instruction, state: WatchedState, frame: Frame) -> dict[Pool, tuple[Node, set[Cell]]]:
        """Many picks lead to the same dice. These are the outcomes of re-rolls whose states differed only in those."""
        blank = state.copy(self.subject.depth)
        store(blank, blank.frames[-1].locals, this.op.args[0], NO_DICE)
        blank.frames[-1].pc += 1
        owners = tuple(self.code.function(owner)(state, frame.locals) for owner in this.op.args[0].args)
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
                highest_alike = total + self.watch.room
        return branches


def _average(branches: list[tuple[int, Node]]) -> Node:
    ways, common = sum(ways for ways, _ in branches), math.lcm(*{node.denominator for _, node in branches})
    numerator = sum([count * node.numerator * (common // node.denominator) for count, node in branches])
    return Node(numerator, ways * common, branches, ways)
