"""Rolls and choices that can come round again without end.

The solver cannot finish such a branch before it takes the next. So an instruction that it meets
again and again on one path becomes a gate. A state at a gate is only noted, as an open node, and
is followed later, the likelier ones first. If play comes back to states that it has been in, the
gates run out, and the graph is solved exactly (cycles.py). If a number grows for ever they do
not, and play is followed until next to no chance is left.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable
from contextlib import suppress
from functools import lru_cache

from rulelang.analysis.odds.budget import Budget
from rulelang.analysis.odds.cycles import Graph
from rulelang.analysis.odds.outcomes import Node, Open, Raised
from rulelang.analysis.odds.states import States
from rulelang.analysis.odds.subject import Subject
from rulelang.analysis.odds.tallies import Tallies
from rulelang.analysis.odds.watching import Found, WatchedState
from rulelang.engine.instructions.changes import Let
from rulelang.engine.instructions.choices import Choose
from rulelang.engine.instructions.control import Loop
from rulelang.engine.instructions.rolls import Rolling
from rulelang.engine.program.op import Op
from rulelang.engine.program.program import Routine
from rulelang.engine.program.state import Activating
from rulelang.engine.world.sites import Refined
from rulelang.engine.world.world import Cell
from rulelang.language import limits
from rulelang.language.diagnostics import RulesError
from rulelang.table.things import Thing

ROLLS_BEFORE_A_GATE = 12
_CHOICES_BEFORE_A_GATE = 100  # a long fight has many, and is quicker without gates
_WORK_TO_GO_FURTHER = 200_000
_FURTHEST = 1e-60


class Loops:
    def __init__(
        self, subject: Subject, budget: Budget, states: States, follow: Callable[[WatchedState], Found]
    ) -> None:
        self.subject, self.budget, self._states, self._follow = subject, budget, states, follow
        self.for_the_mean_alone = False  # whether tallies are set aside, which leaves no true distribution
        self.has_sums = False  # whether there were any that could be
        self.gates: dict[Op, tuple[Cell, ...]] = {}  # each with the cells that are read from there on
        self.unfollowed = 0.0  # the chance of the plays that the answers so far leave out, at most
        self._tallies: dict[Hashable, Tallies] = {}
        self._nodes: dict[Hashable, Open] = {}
        self._waiting: dict[Node, WatchedState] = {}

    def forget(self) -> None:
        self._nodes.clear()
        self._waiting.clear()

    def notice(self, state: WatchedState, path: list[Op]) -> None:
        """Raises Refined if the last instruction of the path is to be a gate."""
        op = path[-1]
        is_luck = isinstance(op, Rolling) or (isinstance(op, Choose) and op.at_random)
        if path.count(op) > (ROLLS_BEFORE_A_GATE if is_luck else _CHOICES_BEFORE_A_GATE) and _may_never_end(state):
            self.gates[op] = ()
            raise Refined

    def at_gate(self, state: WatchedState) -> Found:
        cells, bare, worth, set_aside = self.gates[state.frames[-1].op], state, 0.0, 0.0
        reads = frozenset(cells)
        if tallies := self._tallies_of(state):
            worth = tallies.take_from(bare := state.copy(state.depth))
            reads = reads.union(tally for tally in tallies.weights if not isinstance(tally, int))
            self.has_sums |= tallies.make_a_sum and worth != 0
            if tallies.make_a_sum and self.for_the_mean_alone:
                state, worth, set_aside = bare, 0, worth
        key = self._states.key(bare), worth, tuple([bare.values[field].get(thing) for field, thing in cells])
        if key not in self._nodes:
            self._nodes[key] = Open([])
            self._waiting[self._nodes[key]] = state
        return Raised(self._nodes[key], set_aside) if set_aside else self._nodes[key], reads

    def _tallies_of(self, state: WatchedState) -> Tallies | None:
        if state.repeats or len(state.frames) - 1 > state.depth:
            return None
        key = state.frames[-1].op, *[value for value in self._states.live_names(state) if type(value) is Thing]
        if key not in self._tallies:
            self._tallies[key] = Tallies(self.subject, state)
            self.budget.work += 10 * len(state.frames[-1].routine.ops)
        return self._tallies[key] if self._tallies[key].weights else None

    def closed(self, root: Open) -> Node:
        chances: dict[Node, float] = defaultdict(float, {root: 1.0})  # of the plays that have got as far as each node
        least, has_gone_further = limits.ODDS_UNFOLLOWED, False
        while True:
            least /= 10
            self._spread(chances, least)
            if self._waiting and sum(chances.values()) > limits.ODDS_UNFOLLOWED:
                continue
            if not has_gone_further:
                least, has_gone_further = self._go_further(chances, least), True
            graph = Graph(root, self.budget)
            if (unfollowed := graph.chance_unfollowed()) <= limits.ODDS_UNFOLLOWED:
                self.unfollowed = max(self.unfollowed, unfollowed)
                return graph.played_best()
            least /= 1_000  # the sides can make play last longer than choices at random do

    def _go_further(self, chances: dict[Node, float], least: float) -> float:
        """While it is cheap. It may find that the loop has an end after all."""
        enough = self.budget.work + _WORK_TO_GO_FURTHER
        with suppress(RulesError):  # so far out, a number may pass its limit
            while self._waiting and least > _FURTHEST and self.budget.work < enough:
                least /= 10
                self._spread(chances, least)
        return least

    def _spread(self, chances: dict[Node, float], least: float) -> None:
        """Passes each chance above `least` on, and follows the gates that it comes to. A choice shares it evenly."""
        self.budget.spend_on_sums(len(chances) // 4)
        wave = [node for node, chance in chances.items() if chance > least]
        while wave and self._waiting:
            reached: dict[Node, None] = {}
            for node in wave:
                if node in self._waiting:
                    self._open(node)
                chance = chances.pop(node)
                for ways, child in node.branches:
                    if not child.denominator:
                        chances[child] += chance * (ways / node.ways)
                        reached[child] = None
            self.budget.spend_on_sums(sum(len(node.branches) + 2 for node in wave))
            wave = [node for node in reached if chances.get(node, 0) > least]

    def _open(self, node: Node) -> None:
        state = self._waiting[node]
        op = state.frames[-1].op
        following, reads = self._follow(state.copy(state.depth))
        if more := reads.difference(self.gates[op]):
            self.gates[op] += tuple(more)
            raise Refined
        node.branches, node.ways = [(1, following)], 1
        del self._waiting[node]


def _may_never_end(state: WatchedState) -> bool:
    """Whether it is in a loop with no fixed count, or in an action that has set itself off."""
    frames = state.frames[state.depth :]
    in_a_loop = any(frame.pc in _uncounted(frame.routine) or isinstance(frame.op, Activating) for frame in frames)
    return in_a_loop or len({frame.routine for frame in frames}) < len(frames)


@lru_cache(maxsize=64)
def _uncounted(routine: Routine) -> frozenset[int]:
    """The counters inside such loops. A `for each` or a `repeat 3 times` starts by taking one from what is left."""
    found: set[int] = set()
    for pc, op in enumerate(routine.ops):
        if isinstance(op, Loop):
            second = routine.ops[op.to.pc + 1]
            if not (isinstance(second, Let) and second.slot in second.value.free):
                found.update(range(op.to.pc, pc))
    return frozenset(found)
