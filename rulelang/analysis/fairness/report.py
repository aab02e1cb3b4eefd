"""What the seeds of a contest add up to."""

from collections import Counter
from dataclasses import asdict, dataclass, field
from typing import Any, Literal

from rulelang.analysis.fairness.figures import Edge, Within
from rulelang.analysis.fairness.playing import Contest, Played, Seed
from rulelang.analysis.simulation.usage import named_rules
from rulelang.engine.insight.victory import tallies
from rulelang.engine.program.code import Code

Ending = Literal["played", "narrow enough", "interrupted", "workers lost"]


@dataclass
class Fairness:
    """With two versions of the rules, each edge is the change from the first to the second."""

    code: Code = field(repr=False, compare=False)  # of the last version
    contest: Contest = field(repr=False)
    sides: list[str]
    within: Within | None = None
    seeds: list[Seed] = field(default_factory=list, repr=False)  # those whose games all finished
    faults: list[str] = field(default_factory=list)
    played: int = 0  # under all versions, finished or not
    ending: Ending = "played"

    def games(self, version: int = -1) -> list[Played]:
        return [game for seed in self.seeds for game in seed.versions[version]]

    @property
    def wins(self) -> dict[str | None, int]:
        """Of the players' sides, and then of each neutral side that has won a game. None is for the draws."""
        counts = Counter(game.winner for game in self.games())
        return {side: counts[side] for side in (*self.sides, *sorted(filter(None, counts)), None)}

    @property
    def force(self) -> Edge | None:
        """Of the side that the scenario lists first, from both seats."""
        return Edge.of([seed.versions for seed in self.seeds], lambda game: self.sides[0]) if self.seeds else None

    @property
    def first_seat(self) -> Edge | None:
        """Of whichever force sits there."""
        pairs = [seed.versions for seed in self.seeds if len(seed.versions[0]) == 2]
        return Edge.of(pairs, lambda game: game.sides[0]) if pairs else None

    @property
    def favours(self) -> str | None:
        force = self.force
        return self.sides[force.leans < 0] if force and force.leans and len(self.sides) == 2 else None

    @property
    def margin_of(self) -> str | None:
        """The amount that the victory compares."""
        return next((tally.amount.span.text for tally in tallies(self.code)), None)

    @property
    def used(self) -> frozenset[str]:
        return frozenset().union(*(game.used for seed in self.seeds for games in seed.versions for game in games))

    @property
    def unused(self) -> list[str]:
        """The house rules that have lines which could have been used, and were not."""
        program = self.code.program
        countable = [name for name in program.book.house_rules if name in named_rules(program)]
        return [name for name in countable if name not in self.used] if self.seeds else []

    def as_data(self) -> dict[str, Any]:
        wins, force, seat = self.wins, self.force, self.first_seat
        return {
            "game": self.code.program.name,
            "house_rules": list(self.code.program.book.house_rules),
            "seed": self.contest.seed,
            "bot": self.contest.bot,
            "sides": self.sides,
            "seats": self.contest.seats,
            "games": {"asked": self.contest.games, "played": self.played, "finished": len(self.games())},
            "ending": self.ending,
            "unused": self.unused,
            "favours": self.favours,
            "wins": {side: games for side, games in wins.items() if side},
            "draws": wins[None],
            "margin_of": self.margin_of,
            "force": asdict(force) if force else None,
            "first_seat": asdict(seat) if seat else None,
            "faults": self.faults,
        }
