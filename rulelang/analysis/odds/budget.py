"""How much a question may cost. It is counted and never timed, so the same call always gives the same answer."""

import math
from collections.abc import Callable

from rulelang.analysis.odds.watching import OddsError
from rulelang.engine.prompts.prompt import Prompt
from rulelang.language import limits

# Work is in instructions of the machine. All else is priced by how long it takes beside one.
_STATE = 10
_SUMS_IN_A_STATE = 32
_PROMPT = 15
_SEARCHES = {"path": 150, "place": 150, "paths": 750, "places": 750}  # by what a prompt expects; a unit has several
_REPORT_EVERY = 50_000
_SMALL = 2_000  # states


class TooManyStates(OddsError):
    pass


class Budget:
    def __init__(
        self, states: int = limits.ODDS_STATES, work: float = math.inf, report: Callable[[], None] | None = None
    ) -> None:
        """`report` is called now and then as work is done."""
        self.most_states, self.most_work, self._report = states, work, report
        self.states = self.work = 0
        self._next_report = _REPORT_EVERY

    def spend(self, states: int, work: int = 0) -> None:
        """Raises TooManyStates."""
        self.states += states
        self.work += work + _STATE * states
        if self.states > self.most_states:
            raise TooManyStates(f"this question has more than {self.most_states:,} states")
        if self.work > self.most_work:
            raise TooManyStates("this question is too much work to answer exactly")
        if self._report and self.work >= self._next_report:
            self._next_report = self.work + _REPORT_EVERY
            self._report()

    def is_large(self, more_states: int = 0) -> bool:
        """Whether the question has proved large enough for methods that would only slow a small one."""
        return self.states + more_states > _SMALL and self.most_states > _SMALL

    def spend_on_sums(self, sums: int) -> None:
        """For arithmetic on states that are known already."""
        self.spend(1 + sums // _SUMS_IN_A_STATE)


def work_of(prompt: Prompt, options: int = 1) -> int:
    """To make a prompt and judge some of its options. Finding a path or a place costs the most by far."""
    return _PROMPT + _SEARCHES.get(prompt.expects, 1) * (1 + options)
