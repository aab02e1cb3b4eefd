"""How hard a comparison looks."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Budget:
    """All are counts and none is a time, so the same call gives the same report."""

    positions: int = 80
    answers: int = 400  # in the scenario itself
    flips: int = 6
    shrinks: int = 40  # tries for each flip
    odds: int = 20
    states: int = 25_000  # for each question of odds
    examples: bool = True
    trials: int = 30  # changes that are each tried by themselves

    def times(self, effort: int) -> "Budget":
        counts = (self.positions, self.answers, self.flips, self.shrinks, self.odds, self.states)
        positions, answers, flips, shrinks, odds, states = (count * effort for count in counts)
        return Budget(positions, answers, flips, shrinks, odds, states, self.examples, self.trials * effort)
