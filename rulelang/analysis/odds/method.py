"""How a question is answered: exactly, by sampling, or exactly if that is quick."""

import math
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from itertools import zip_longest
from typing import Literal

from rulelang.analysis.odds.answers import Odds, sampled, solved
from rulelang.analysis.odds.budget import Budget, TooManyStates
from rulelang.analysis.odds.sampling import Sampler
from rulelang.analysis.odds.solver import Solver
from rulelang.analysis.odds.subject import Subject
from rulelang.engine.program.state import State
from rulelang.garbage import no_collecting
from rulelang.language import limits
from rulelang.language.diagnostics import counted

Samples = int | Literal["auto"] | None
_FEWEST_SAMPLES, _MOST_SAMPLES = 20, 10_000  # of an estimate whose size nobody gave
_STATES_FOR_A_CHOICE = 1_000


@dataclass
class Method:
    samples: Samples = None  # "auto" estimates only what is too large
    seed: int = 0
    limit: int = limits.ODDS_STATES
    work: float | None = None  # for the exact answer; by default it has a limit only under "auto"
    work_to_estimate: int = limits.ODDS_WORK // 3
    progress: Callable[[str], None] = lambda words: None
    survives_interruption: bool = False  # whether Ctrl-C gives what there is
    is_interrupted: bool = False

    def answers(self, subject: Subject, starts: list[State], repeats: int = 0) -> list[Odds]:
        """The odds from each of some states. They share the budget, and are all exact or all estimates."""
        if not isinstance(self.samples, int):
            try:
                return self.exact(subject, starts, repeats)
            except TooManyStates as error:
                if self.samples is None:
                    raise TooManyStates(f"{error}; it can be estimated by sampling instead") from None
            except KeyboardInterrupt:
                if not self.survives_interruption:
                    raise
                self.is_interrupted = True
        return self.estimates(subject, starts, repeats)

    def exact(self, subject: Subject, starts: list[State], repeats: int = 0) -> list[Odds]:
        work = self.work or (limits.ODDS_WORK if self.samples == "auto" else math.inf)
        budget = Budget(self.limit, work, lambda: self.progress(f"{budget.states:,} states"))
        budget.heeds_forecasts = self.samples == "auto"
        solver = Solver(subject, budget)
        with no_collecting():
            try:
                roots = [solver.solve(start, repeats) for start in starts]
            finally:
                solver.forget()  # or the collector would have to search all that it knew
            loops = solver.loops
            means = _exact_means(subject, starts, budget) if loops.unfollowed and loops.has_sums and not repeats else ()
            return [solved(subject, root, loops.unfollowed, mean) for root, mean in zip_longest(roots, means)]

    def estimates(self, subject: Subject, starts: list[State], repeats: int = 0) -> list[Odds]:
        if isinstance(self.samples, int):
            sampler, most, work = Sampler(subject, self.seed), self.samples, math.inf
        else:
            most, work = _MOST_SAMPLES, self.work_to_estimate
            sampler = Sampler(subject, self.seed, _STATES_FOR_A_CHOICE, work / 3)
        counts, has_practised = [Counter[float]() for _ in starts], False
        try:
            while (done := counts[-1].total()) < most and (sampler.work < work or done < _FEWEST_SAMPLES):
                for start, values in zip(starts, counts, strict=True):
                    values[sampler.play(start, repeats)] += 1
                if sampler.guessed and not has_practised:
                    sampler.practise(starts[0], repeats, self.work_to_estimate // 3)
                    counts, has_practised = [Counter() for _ in starts], True
                    work = max(work, sampler.work + self.work_to_estimate / 4)
                self.progress(f"{done + 1:,} of {most:,} samples" if math.isinf(work) else counted(done + 1, "sample"))
        except KeyboardInterrupt:
            if not (self.survives_interruption and all(counts)):
                raise
            self.is_interrupted = True
        return [sampled(subject, values, bool(sampler.guessed)) for values in counts]


def _exact_means(subject: Subject, starts: list[State], budget: Budget) -> list[Fraction]:
    """For a loop with no bound. There are none unless all that grows in it is a tally."""
    solver = Solver(subject, budget)
    solver.loops.for_the_mean_alone = True
    with suppress(TooManyStates):
        means = [solver.solve(start).mean for start in starts]
        return [] if solver.loops.unfollowed else means
    return []
