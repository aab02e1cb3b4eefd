"""How much a question may cost. It is counted and never timed, so the same call always gives the same answer."""

import math
from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import TypeVar

from rulelang.analysis.odds.watching import OddsError
from rulelang.engine.prompts.prompt import Prompt
from rulelang.language import limits

# Work is in instructions of the machine. All else is priced by how long it takes beside one.
_STATE = 10
_SUMS_IN_A_STATE = 32
_PROMPT = 15
_SEARCHES = {"path": 150, "place": 150, "paths": 750, "places": 750}  # by what a prompt expects; a unit has several
_CHECK_EVERY = 50_000
_HOPELESS = 3  # times the limit. A forecast runs high, as later branches meet states that are known
_SMALL = 2_000  # states

Branch = TypeVar("Branch")
Result = TypeVar("Result")


class TooManyStates(OddsError):
    pass


class Budget:
    def __init__(
        self, states: int = limits.ODDS_STATES, work: float = math.inf, report: Callable[[], None] | None = None
    ) -> None:
        """`report` is called now and then as work is done."""
        self.most_states, self.most_work, self._report = states, work, report
        self.states = self.work = 0
        self.heeds_forecasts = False
        self._next_check = _CHECK_EVERY
        self._forks: list[tuple[int, list[int]]] = []  # under way: how many branches, and the work as each began

    def spend(self, states: int, work: int = 0) -> None:
        """Raises TooManyStates."""
        self.states += states
        self.work += work + _STATE * states
        if self.states > self.most_states:
            raise TooManyStates(f"this question has more than {self.most_states:,} states")
        if self.work > self.most_work:
            raise TooManyStates("this question is too much work to answer exactly")
        if self.work >= self._next_check:
            self._next_check = self.work + _CHECK_EVERY
            if self._report:
                self._report()
            if self.work > self.most_work / _HOPELESS and self._forecast() > self.most_work * _HOPELESS:
                raise TooManyStates("this question is too much work to answer exactly")

    def each(self, branches: Sequence[Branch], work_out: Callable[[Branch], Result]) -> list[Result]:
        """Works out the branches of one roll or choice, and notes what each costs."""
        if not self.heeds_forecasts:
            return [work_out(branch) for branch in branches]
        starts, results = list[int](), []
        self._forks.append((len(branches), starts))
        try:
            for branch in branches:
                starts.append(self.work)
                results.append(work_out(branch))
        finally:
            self._forks.pop()
        return results

    def _forecast(self) -> float:
        """The most work that any unfinished roll or choice is likely to take, from the mean of its branches so far.

        The dearest branch is left out of the mean, as it works out states that the others reuse.
        """
        worst = 0.0
        for branches, starts in self._forks:
            if costs := sorted(end - start for start, end in pairwise([*starts, self.work]))[:-1]:
                worst = max(worst, sum(costs) / len(costs) * branches)
        return worst

    def is_large(self, more_states: int = 0) -> bool:
        """Whether the question has proved large enough for methods that would only slow a small one."""
        return self.states + more_states > _SMALL and self.most_states > _SMALL

    def spend_on_sums(self, sums: int) -> None:
        """For arithmetic on states that are known already."""
        self.spend(1 + sums // _SUMS_IN_A_STATE)


def work_of(prompt: Prompt, options: int = 1) -> int:
    """To make a prompt and judge some of its options. Finding a path or a place costs the most by far."""
    return _PROMPT + _SEARCHES.get(prompt.expects, 1) * (1 + options)
