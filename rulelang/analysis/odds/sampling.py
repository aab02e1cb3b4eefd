"""An estimate by seeded play, for a question that is too large to solve.

A choice is played best where what is left of the question is small enough to solve. Any other is
guessed: by habit if the sampler has practised it, and else at random.
"""

import math
from collections import defaultdict
from functools import partial
from random import Random
from statistics import fmean

from rulelang.analysis.odds.budget import Budget, TooManyStates, work_of
from rulelang.analysis.odds.courses import ToTheEnd, run_for_odds
from rulelang.analysis.odds.solver import Solver, after
from rulelang.analysis.odds.subject import Subject
from rulelang.analysis.odds.watching import Watch, WatchedState, guarded_code
from rulelang.engine.program.op import Op
from rulelang.engine.program.state import State
from rulelang.engine.prompts.prompt import Accepted, Choice, Option, Prompt

_WORK_FOR_A_CHOICE = 250_000
_OPTIONS_COMPARED = 4


class Sampler:
    def __init__(
        self, subject: Subject, seed: int, states_for_a_choice: int = 5_000, work_for_choices: float = math.inf
    ) -> None:
        self.subject, self.random = subject, Random(seed)
        self._states_for_a_choice, self._work_for_choices = states_for_a_choice, work_for_choices
        self._solver = Solver(subject, Budget())
        self._work_of_play = self._practise_until = 0
        self.guessed: set[Op] = set()
        # By choice and side, and then by option: how much better than the others it did in each comparison.
        self._gains: dict[tuple[Op, str | None], dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))

    @property
    def work(self) -> int:
        return self._work_of_play + self._solver.budget.work

    def practise(self, start: State, repeats: int, work: int) -> None:
        """Learns which options of the guessed choices tend to do well, whatever the state."""
        self._practise_until = self.work + work
        while self.work < self._practise_until:
            self.play(start, repeats)

    def play(self, start: State, repeats: int = 0) -> float:
        """Gives the measure at the end."""
        subject, code = self.subject, guarded_code(self.subject.program, self.subject.start.code.asks)
        state = WatchedState.of(start, code, Watch(), subject.depth, repeats)
        while True:
            own = state.frames[subject.depth]
            run_for_odds(state, ToTheEnd.of(code), partial(self._answer, state))
            if not (state.repeats and subject.again(state, own)):
                value = subject.value(state, own)
                self._work_of_play += state.effort + 1
                return value
            state.repeats -= 1

    def _answer(self, state: WatchedState, prompt: Prompt) -> Accepted | None:
        if prompt.kind in ("over", "question"):
            return None
        self._work_of_play += work_of(prompt)
        if isinstance(prompt, Choice) and prompt.kind == "choice" and not prompt.forced:
            option = self._best(state, prompt) or self._usual(state, prompt)
            if option:
                return prompt.accepted(option)
        return prompt.accept(prompt.at_random(self.random))

    def _best(self, state: WatchedState, prompt: Choice) -> Option | None:
        op, budget = state.frames[-1].op, self._solver.budget
        if op in self.guessed:
            return None
        budget.most_states = budget.states + self._states_for_a_choice
        budget.most_work = min(budget.work + _WORK_FOR_A_CHOICE, self._work_for_choices)
        try:
            return self._solver.ranked(state, prompt, state.repeats)[0][0]
        except TooManyStates:
            self.guessed.add(op)
            return None

    def _usual(self, state: WatchedState, prompt: Choice) -> Option | None:
        gains = self._gains[state.frames[-1].op, prompt.side]
        if self.work < self._practise_until:
            for option, gain in self._compared(state, prompt):
                gains[option.id].append(gain)
        known = [candidate for candidate in prompt.candidates if candidate.id in gains]
        known.sort(key=lambda candidate: -sum(gains[candidate.id]) / (len(gains[candidate.id]) + 1))
        return next(filter(None, map(prompt.checked, known)), None)

    def _compared(self, state: WatchedState, prompt: Choice) -> list[tuple[Option, float]]:
        """Plays a few options out, each with the same luck."""
        self._work_of_play += work_of(prompt, len(prompt.candidates))
        options = self.random.sample(legal := prompt.options, min(len(legal), _OPTIONS_COMPARED))
        luck, until, values = self.random.getrandbits(32), self._practise_until, []
        self._practise_until = 0
        for option in options:
            self.random.seed(luck)
            values.append(self.subject.sign(prompt.side) * self.play(after(state, prompt, option), state.repeats))
        self._practise_until = until
        return [(option, value - fmean(values)) for option, value in zip(options, values, strict=True)]
