"""An estimate by seeded play, for a question that is too large to solve."""

import math
from functools import partial
from random import Random

from rulelang.analysis.odds.budget import Budget, TooManyStates, work_of
from rulelang.analysis.odds.courses import ToTheEnd, run_for_odds
from rulelang.analysis.odds.solver import Solver
from rulelang.analysis.odds.subject import Subject
from rulelang.analysis.odds.watching import Watch, WatchedState, guarded_code
from rulelang.engine.program.op import Op
from rulelang.engine.program.state import State
from rulelang.engine.prompts.prompt import Accepted, Choice, Prompt

_WORK_FOR_A_CHOICE = 250_000


class Sampler:
    """Plays a choice best where what is left of the question is small enough to solve, and else at random."""

    def __init__(
        self, subject: Subject, seed: int, states_for_a_choice: int = 5_000, work_for_choices: float = math.inf
    ) -> None:
        self.subject, self.random = subject, Random(seed)
        self._states_for_a_choice, self._work_for_choices = states_for_a_choice, work_for_choices
        self._solver = Solver(subject, Budget())
        self._work_of_play = 0
        self.guessed: set[Op] = set()

    @property
    def work(self) -> int:
        return self._work_of_play + self._solver.budget.work

    def play(self, start: State, repeats: int = 0) -> float:
        """Gives the measure at the end."""
        subject, code = self.subject, guarded_code(self.subject.program, self.subject.start.code.asks)
        state = WatchedState.of(start, code, Watch(), subject.depth, repeats)
        while True:
            own = state.frames[subject.depth]
            run_for_odds(state, ToTheEnd.of(code), partial(self._answer, state))
            if not (state.repeats and subject.again(state, own)):
                self._work_of_play += state.effort
                return subject.value(state, own)
            state.repeats -= 1

    def _answer(self, state: WatchedState, prompt: Prompt) -> Accepted | None:
        if prompt.kind in ("over", "question"):
            return None
        op, budget = state.frames[-1].op, self._solver.budget
        self._work_of_play += work_of(prompt)
        if isinstance(prompt, Choice) and prompt.kind == "choice" and not prompt.forced and op not in self.guessed:
            budget.most_states = budget.states + self._states_for_a_choice
            budget.most_work = min(budget.work + _WORK_FOR_A_CHOICE, self._work_for_choices)
            try:
                return prompt.accepted(self._solver.ranked(state, prompt, state.repeats)[0][0])
            except TooManyStates:
                self.guessed.add(op)
        return prompt.accept(prompt.at_random(self.random))
