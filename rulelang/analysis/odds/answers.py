"""The answer to a question about odds."""

import math
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from rulelang.analysis.odds.budget import TooManyStates
from rulelang.analysis.odds.outcomes import Node, distribution
from rulelang.analysis.odds.subject import Subject
from rulelang.language import limits
from rulelang.language.declarations.types import TRUTH

_LONGEST_FRACTION = 10**4_000  # Python refuses to write much longer numbers


@dataclass(frozen=True)
class Odds:
    measure: str
    distribution: dict[int | Fraction, Fraction]  # by value, rising
    samples: int | None = None  # None unless it is an estimate
    guessed: bool = False  # whether sampling had to guess at some choices
    unfollowed: float = 0  # in a loop with no bound: the chance of the plays that were not followed to their end
    mean_of_all: Fraction | None = None  # where the distribution may leave values out
    is_exact: bool = field(default=True, compare=False)  # whether the mean is
    is_yes_or_no: bool = field(default=False, compare=False)

    @property
    def mean(self) -> Fraction:
        return _mean(self.distribution) if self.mean_of_all is None else self.mean_of_all

    @property
    def cut(self) -> float | None:
        """The chance below which a value is left out of the distribution, if any may be."""
        return limits.ODDS_CUT if self.unfollowed else None

    @property
    def remainder(self) -> Fraction:
        """The chance of all the values that are left out."""
        return max(Fraction(0), 1 - sum(self.distribution.values(), Fraction(0)))

    @property
    def interval(self) -> tuple[float, float] | None:
        """For a sample, the mean give or take 1.96 standard errors."""
        if self.samples is None:
            return None
        mean = self.mean
        if self.is_yes_or_no and mean in (0, 1):  # what never came up could still have this much chance
            unseen = 1 - 0.05 ** (1 / self.samples)
            return (1 - unseen, 1) if mean else (0, unseen)
        variance = sum((value - mean) ** 2 * chance for value, chance in self.distribution.items())
        margin = 1.96 * math.sqrt(variance / max(1, self.samples - 1))
        return float(mean) - margin, float(mean) + margin

    def as_data(self) -> dict[str, Any]:
        rows = [
            {"value": value if isinstance(value, int) else float(value), "chance": float(p), "fraction": str(p)}
            for value, p in self.distribution.items()
        ]
        return {
            "measure": self.measure,
            "mean": float(self.mean),
            "mean_fraction": str(self.mean),
            "interval": self.interval and list(self.interval),
            "exact": self.is_exact,
            "samples": self.samples,
            "guessed": self.guessed,
            "unfollowed": self.unfollowed,
            "cut": self.cut,
            "remainder": float(self.remainder),
            "distribution": rows,
        }


def solved(subject: Subject, root: Node, unfollowed: float, exact_mean: Fraction | None) -> Odds:
    chances = distribution(root)
    if max(exact.denominator for exact in (root.mean, *chances.values())) > _LONGEST_FRACTION:
        raise TooManyStates("the fractions of these odds have more than 4,000 digits")
    if not unfollowed:
        return _odds(subject, chances)
    kept = {value: _simplest(chance, unfollowed) for value, chance in chances.items() if chance >= limits.ODDS_CUT}
    if exact_mean is not None:
        return _odds(subject, kept, unfollowed=unfollowed, mean_of_all=exact_mean)
    mean = _simplest(root.mean, unfollowed * 2 * max(1, *(abs(float(value)) for value in chances)))
    return _odds(subject, kept, unfollowed=unfollowed, mean_of_all=mean, is_exact=False)


def sampled(subject: Subject, counts: Counter[float], guessed: bool) -> Odds:
    samples = counts.total()
    chances = {Fraction(value).limit_denominator(10**6): Fraction(n, samples) for value, n in sorted(counts.items())}
    return _odds(subject, chances, samples=samples, guessed=guessed, is_exact=False)


def _simplest(near: Fraction, error: float) -> Fraction:
    """A short fraction that is so close to it as to be no accident, or else itself to within the error."""
    short = near.limit_denominator(max(1, int(0.01 / math.sqrt(error))))
    return short if abs(short - near) <= error * 1.001 else near.limit_denominator(math.ceil(1 / error))


def _mean(chances: Mapping[Any, Fraction]) -> Fraction:
    return sum((value * chance for value, chance in chances.items()), Fraction(0))


def _odds(subject: Subject, chances: dict[Fraction, Fraction], **more: Any) -> Odds:
    plain = {int(value) if value.denominator == 1 else value: chance for value, chance in chances.items()}
    return Odds(subject.measure_name, plain, is_yes_or_no=subject.measure.type == TRUTH, **more)
