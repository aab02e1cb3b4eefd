"""When two states are the same to the odds, and what is known of each."""

from collections import defaultdict
from collections.abc import Callable, Hashable
from typing import Any

from rulelang.analysis.liveness import live_slots
from rulelang.analysis.odds.budget import Budget
from rulelang.analysis.odds.watching import Found, WatchedState
from rulelang.engine.program.code import Code
from rulelang.engine.program.program import Routine
from rulelang.engine.program.state import State
from rulelang.engine.world.dice import Pool
from rulelang.engine.world.world import Cell
from rulelang.memo import Memo


class States:
    def __init__(self, code: Code, budget: Budget) -> None:
        self._budget = budget
        self._live: Memo[Routine, list[tuple[int, ...]]] = code.plans.setdefault(live_slots, Memo(live_slots))
        self._known: dict[Hashable, dict[tuple[Cell, ...], dict[tuple[Any, ...], Found]]] = defaultdict(dict)
        self._surroundings: dict[tuple[int, ...], tuple[int, object]] = {}
        self._numbered: dict[Hashable, int] = {}

    def forget(self) -> None:
        self._known.clear()
        self._surroundings.clear()

    def live_names(self, state: WatchedState) -> list[Any]:
        """The values of the names that may still be read."""
        frames = state.frames[state.depth :]
        return [frame.locals.get(slot) for frame in frames for slot in self._live[frame.routine][frame.pc]]

    def key(self, state: WatchedState) -> Hashable:
        """All of it but the cells."""
        key: tuple[Hashable, ...] = self._number_of_the_rest(state), state.repeats, state.round
        leeway = state.watch.leeway
        for frame in state.frames[state.depth :]:
            names = tuple(map(frame.locals.get, self._live[frame.routine][frame.pc]))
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
            self._budget.work += len(state.table.placed)
        return self._surroundings[identity][0]

    def found(self, state: WatchedState, work_out: Callable[[WatchedState, Any], Found], more: object) -> Found:
        """What is known of a state that agrees with this one on all that it read, or else `work_out(state, more)`."""
        values, by_reads = state.values, self._known[self.key(state)]
        for cells, nodes in by_reads.items():
            if found := nodes.get(tuple([values[field].get(thing) for field, thing in cells])):
                return found
        values = values.copy()
        _, reads = found = work_out(state, more)
        same_cells = (cells for cells in by_reads if len(cells) == len(reads) and reads.issuperset(cells))
        cells = next(same_cells, tuple(reads))
        by_reads.setdefault(cells, {})[tuple([values[field].get(thing) for field, thing in cells])] = found
        return found
