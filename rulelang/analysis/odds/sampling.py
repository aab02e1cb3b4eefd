"""An estimate by seeded play, for a question with too many states."""

from collections import Counter
from fractions import Fraction
from random import Random

from rulelang.analysis.odds.solver import ENDLESS, Solver, TooManyStates
from rulelang.analysis.odds.subject import Subject
from rulelang.analysis.odds.watching import OddsError, Watch, WatchedState, watched_code
from rulelang.engine import machine
from rulelang.engine.instruction import instruction_for
from rulelang.engine.prompts import Accepted, Choice, Prompt
from rulelang.engine.state import State
from rulelang.language import limits
from rulelang.language.program import Op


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
        subject = self.subject
        code = watched_code(subject.program, subject.start.code.asks, exact=False, sweeps=bool(subject.stats))
        state = WatchedState.of(subject.start, code, watch := Watch(subject.stats))
        state.baseline, own = WatchedState.of(state.baseline or state, code, watch), state.frames[subject.depth]
        state.effort = 0
        while state.effort < limits.INSTRUCTIONS:
            state.effort += 1
            frame = state.frames[-1]
            if subject.is_over(state, own):
                if not (repeats and subject.again(state, own)):
                    return subject.value(state, own)
                own, repeats = state.frames[-1], repeats - 1
                continue
            instruction = instruction_for(frame.op, state.code)
            if (prompt := instruction.run(instruction, state, frame)) and prompt.kind != "over":
                machine.resume(state, prompt, self._answer(state, prompt, repeats))
                state.effort += machine.COST_OF_AN_ANSWER
        raise OddsError(ENDLESS)

    def _answer(self, state: State, prompt: Prompt, repeats: int) -> Accepted:
        op = state.frames[-1].op
        if isinstance(prompt, Choice) and prompt.kind == "choice" and not prompt.forced and op not in self.guessed:
            self.solver.limit = self.solver.states + self.effort
            try:
                return prompt.accepted(self.solver.ranked(state, prompt, repeats)[0][0])
            except TooManyStates:
                self.guessed.add(op)
        return prompt.accept(prompt.at_random(self.random))
