"""An estimate by seeded play, for a question with too many states."""

from collections import Counter
from fractions import Fraction
from functools import partial
from random import Random

from rulelang.analysis.odds.courses import ToTheEnd, run_for_odds
from rulelang.analysis.odds.solver import Solver, TooManyStates
from rulelang.analysis.odds.subject import Subject
from rulelang.analysis.odds.watching import Watch, WatchedState, guarded_code
from rulelang.engine.program.op import Op
from rulelang.engine.prompts.prompt import Accepted, Choice, Prompt


class Sampler:
    """Plays a choice best where what is left of the question is small enough to solve, and else at random."""

    def __init__(self, subject: Subject, seed: int, states_for_a_choice: int = 5_000) -> None:
        self.subject, self.random, self.effort = subject, Random(seed), states_for_a_choice
        self.solver = Solver(subject)
        self.guessed: set[Op] = set()

    def distribution(self, samples: int, repeats: int) -> dict[Fraction, Fraction]:
        counts = Counter(self._play(repeats) for _ in range(samples))
        return {Fraction(value).limit_denominator(10**6): Fraction(n, samples) for value, n in sorted(counts.items())}

    def _play(self, repeats: int) -> float:
        subject, code = self.subject, guarded_code(self.subject.program, self.subject.start.code.asks)
        state = WatchedState.of(subject.start, code, Watch(), subject.depth, repeats)
        while True:
            own = state.frames[subject.depth]
            run_for_odds(state, ToTheEnd.of(code), partial(self._answer, state))
            if not (state.repeats and subject.again(state, own)):
                return subject.value(state, own)
            state.repeats -= 1

    def _answer(self, state: WatchedState, prompt: Prompt) -> Accepted | None:
        if prompt.kind in ("over", "question"):
            return None
        op = state.frames[-1].op
        if isinstance(prompt, Choice) and prompt.kind == "choice" and not prompt.forced and op not in self.guessed:
            self.solver.limit = self.solver.states + self.effort
            try:
                return prompt.accepted(self.solver.ranked(state, prompt, state.repeats)[0][0])
            except TooManyStates:
                self.guessed.add(op)
        return prompt.accept(prompt.at_random(self.random))
