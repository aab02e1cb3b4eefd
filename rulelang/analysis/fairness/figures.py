"""Means over seeds, with their 95% intervals."""

import math
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from statistics import fmean, stdev
from typing import NamedTuple

from rulelang.analysis.fairness.playing import Played
from rulelang.analysis.simulation import SimulationError

_Z = 1.96
_FEWEST_SEEDS = 4  # for a margin's interval
FEWEST_TO_STOP = 10  # seeds, as a few can agree by chance

Games = Sequence[Played]  # of one seed


@dataclass(frozen=True)
class Estimate:
    mean: float
    interval: tuple[float, float] | None  # None if there are too few games to tell

    @classmethod
    def of_amounts(cls, amounts: Sequence[float]) -> "Estimate":
        mean = fmean(amounts)
        if len(amounts) < _FEWEST_SEEDS:
            return cls(mean, None)
        reach = _student(len(amounts) - 1) * stdev(amounts) / math.sqrt(len(amounts))
        return cls(mean, (mean - reach, mean + reach))

    @classmethod
    def of_shares(cls, shares: Sequence[float], least: float = 0) -> "Estimate":
        """Two made-up seeds, one at each end of the range, keep the interval honest for few games."""
        mean, reach = fmean(shares), _Z * stdev([*shares, least, 1]) / math.sqrt(len(shares))
        return cls(mean, (max(least, mean - reach), min(1, mean + reach)))

    def side_of(self, even: float) -> int:
        """1 if the whole interval is above `even`, -1 if it is below, and else 0."""
        low, high = self.interval or (even, even)
        return (low > even) - (high < even)

    @property
    def reach(self) -> float:
        return max(abs(end - self.mean) for end in self.interval) if self.interval else math.inf


def _student(freedom: int) -> float:
    """Student's t at 95%, by the first terms of its series. It is within 1% from 3 degrees of freedom on."""
    terms = (
        (_Z**3 + _Z) / 4,
        (5 * _Z**5 + 16 * _Z**3 + 3 * _Z) / 96,
        (3 * _Z**7 + 19 * _Z**5 + 17 * _Z**3 - 15 * _Z) / 384,
    )
    return _Z + sum(term / freedom**power for power, term in enumerate(terms, 1))


@dataclass(frozen=True)
class Edge:
    """How one force, or the first seat, does. For a house rule, how much better it does with it."""

    share: Estimate  # of the games, with a draw counting half
    margin: Estimate | None  # None if the victory compares no amount
    leans: int  # 1 if it is ahead beyond the luck of the dice, -1 if it is behind, and else 0

    @classmethod
    def of(cls, seeds: Sequence[Sequence[Games]], whose: Callable[[Played], str]) -> "Edge":
        """Each seed has the games of one version of the rules, or of two to compare."""
        is_a_change = len(seeds[0]) > 1

        def by_seed(value: Callable[[Played], float]) -> list[float]:
            means = [[fmean(map(value, games)) for games in versions] for versions in seeds]
            return [one[-1] - one[0] if is_a_change else one[0] for one in means]

        share = Estimate.of_shares(by_seed(lambda game: game.points(whose(game))), -1 if is_a_change else 0)
        margins = [game.margins.get(whose(game)) for versions in seeds for games in versions for game in games]
        margin = None
        if all(amount is not None and math.isfinite(amount) for amount in margins):
            margin = Estimate.of_amounts(by_seed(lambda game: game.margins[whose(game)]))
        return cls(share, margin, share.side_of(0 if is_a_change else 0.5) or (margin.side_of(0) if margin else 0))


class Within(NamedTuple):
    """How narrow an interval is wanted: of the share of games, or of the margin."""

    reach: float
    is_of_share: bool

    @classmethod
    def read(cls, said: str | float) -> "Within":
        found = re.fullmatch(r"\s*±?\s*(\d{0,6}\.?\d{1,6})\s*(%?)\s*", str(said))
        if not found or not float(found[1]):
            raise SimulationError(f'"{str(said)[:40]}" is not a width; write 5% for the wins, or 0.5 for the margin')
        return cls(float(found[1]) / (100 if found[2] else 1), bool(found[2]))

    def is_met_by(self, edge: Edge) -> bool:
        estimate = edge.share if self.is_of_share else edge.margin
        return estimate is not None and estimate.reach <= self.reach

    def __str__(self) -> str:
        return f"±{100 * self.reach:g}%" if self.is_of_share else f"±{self.reach:g}"
