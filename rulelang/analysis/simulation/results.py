"""What a run of games adds up to."""

import math
from collections import Counter
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from rulelang.analysis.simulation.playing import Finished
from rulelang.analysis.simulation.usage import named_rules
from rulelang.engine.program.program import Program

_Z = 1.96


class Rate(NamedTuple):
    games: int
    of: int

    @property
    def share(self) -> float:
        return self.games / self.of if self.of else 0.0

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's, at 95%. It stays sound for few games, and for a side that never wins."""
        if not self.of:
            return 0.0, 1.0
        middle, scale = self.games + _Z**2 / 2, self.of + _Z**2
        margin = _Z * math.sqrt(self.games * (1 - self.share) + _Z**2 / 4)
        return max(0.0, (middle - margin) / scale), min(1.0, (middle + margin) / scale)

    def as_data(self) -> dict[str, Any]:
        return {"games": self.games, "share": self.share, "interval": list(self.interval)}


class Length(NamedTuple):
    mean: float
    least: int
    most: int

    @classmethod
    def of(cls, games: Counter[int]) -> "Length":
        mean = sum(length * count for length, count in games.items()) / max(1, games.total())
        return cls(mean, min(games, default=0), max(games, default=0))


@dataclass
class Use:
    games: int = 0  # in which it was used at all
    times: int = 0
    forbade: int = 0  # of a rule: how often it ruled out part of a choice


class Failure(NamedTuple):
    number: int
    seed: int
    kind: str  # "stuck" or "failed"
    message: str
    save: str | None


@dataclass
class Simulation:
    """Rates and counts are of the games that finished."""

    program: Program = field(compare=False, repr=False)
    seed: int
    bots: dict[str, str]
    asked: int
    winners: dict[int, str | None] = field(default_factory=dict)  # by the game's number, from 1; None is a draw
    failures: list[Failure] = field(default_factory=list)
    interrupted: bool = False
    fault: str | None = None  # what else went wrong: the workers were lost, or a game could not be saved

    def __post_init__(self) -> None:
        self.actions = {name: Use() for name in self.program.actions}
        self.rules = {name: Use() for name in named_rules(self.program)}
        self._rounds, self._actions = Counter[int](), Counter[int]()

    def add(self, number: int, game: Finished) -> None:
        self.winners[number] = game.winner
        self._rounds[game.rounds] += 1
        self._actions[game.usage.actions.total()] += 1
        for name, times in game.usage.actions.items():
            self.actions[name].games += 1
            self.actions[name].times += times
        for name in game.usage.fired | game.usage.forbade:
            self.rules[name].games += 1
            self.rules[name].times += game.usage.fired[name]
            self.rules[name].forbade += game.usage.forbade[name]

    @property
    def finished(self) -> int:
        return len(self.winners)

    @property
    def played(self) -> int:
        return self.finished + len(self.failures)

    @property
    def wins(self) -> dict[str, Rate]:
        """Of the players' sides, and then of each neutral side that has won a game."""
        won = Counter(self.winners.values())
        return {side: Rate(won[side], self.finished) for side in (*self.bots, *sorted(filter(None, won)))}

    @property
    def draws(self) -> Rate:
        return Rate(Counter(self.winners.values())[None], self.finished)

    @property
    def lengths(self) -> dict[str, Length]:
        return {"rounds": Length.of(self._rounds), "actions": Length.of(self._actions)}

    @property
    def never_fired(self) -> list[str]:
        return [name for name, use in self.rules.items() if not use.games] if self.finished else []

    def as_data(self) -> dict[str, Any]:
        places = named_rules(self.program)
        return {
            "game": self.program.name,
            "house_rules": list(self.program.book.house_rules),
            "seed": self.seed,
            "bots": self.bots,
            "games": {"asked": self.asked, "played": self.played, "finished": self.finished},
            "interrupted": self.interrupted,
            "wins": {side: rate.as_data() for side, rate in self.wins.items()},
            "draws": self.draws.as_data(),
            "length": {name: length._asdict() for name, length in self.lengths.items()},
            "actions": [{"name": name, "games": use.games, "times": use.times} for name, use in self.actions.items()],
            "rules": [
                {"name": name, "file": places[name].file, "line": places[name].line, **vars(use)}
                for name, use in self.rules.items()
            ],
            "never_fired": self.never_fired,
            "failures": [failure._asdict() for failure in self.failures],
        }
