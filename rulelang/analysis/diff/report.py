"""What a comparison found. Every frontend shows this one object."""

from dataclasses import asdict, dataclass, field
from typing import Any, Literal

from rulelang.analysis.fairness.figures import Edge
from rulelang.analysis.fairness.seats import Seats

Data = dict[str, Any]
Status = Literal["shown", "not reached", "declaration"]


@dataclass(frozen=True)
class QuotedLine:
    mark: Literal[" ", "-", "+"]
    text: str


@dataclass(frozen=True)
class RuleChange:
    name: str
    how: Literal["added", "removed", "changed"]
    file: str
    line: int
    lines: list[QuotedLine]  # the text before is the lines without a "+", and the text after is those without a "-"


@dataclass(frozen=True)
class SequenceList:
    all: list[list[str]]
    core: list[list[str]]  # those that contain no shorter one of the list


@dataclass(frozen=True)
class Sequences:
    gained: SequenceList
    lost: SequenceList
    compared: int
    budget: str | None


@dataclass(frozen=True)
class Branch:
    """What one version of the rules does from the point where the two part."""

    says: str
    log: list[str]


@dataclass(frozen=True)
class Flip:
    kind: str
    title: str
    setting: list[str]
    story: list[str]  # the log that both versions share
    before: Branch
    after: Branch
    sequel: list[str]  # one way that play goes on from something new
    position: Data
    steps: list[Any] | None  # with `position`, an example that passes only with the house rules


@dataclass(frozen=True)
class Chance:
    value: float
    chance: float


@dataclass(frozen=True)
class Chances:
    mean: float
    mean_fraction: str
    distribution: list[Chance]
    interval: tuple[float, float] | None = None  # only for an estimate: 95%, of the mean


@dataclass(frozen=True)
class Shift:
    action: str
    measure: str
    is_chance: bool  # the measure is yes or no, so its mean is a chance
    model: str
    choices: dict[str, str]
    where: str
    before: Chances | None  # None where the action is not allowed
    after: Chances | None

    @property
    def is_estimate(self) -> bool:
        return any(chances and chances.interval for chances in (self.before, self.after))

    @property
    def change(self) -> float:
        return (self.after.mean if self.after else 0) - (self.before.mean if self.before else 0)

    @property
    def rank(self) -> tuple[bool, float]:
        """The largest shift first, but amounts before chances."""
        return self.is_chance, -abs(self.change)


@dataclass(frozen=True)
class Outcome:
    """What came of one change in the house rules."""

    name: str
    file: str
    line: int
    status: Status
    says: str  # where it is shown, or why it is not


@dataclass(frozen=True)
class BrokenExample:
    name: str
    file: str
    line: int
    message: str


@dataclass(frozen=True)
class WinRate:
    side: str | None  # None for a draw
    before: int
    after: int
    change: float
    interval: tuple[float, float]  # 95%, of the change in the share of games, taken seed by seed


@dataclass(frozen=True)
class Wins:
    games: int
    bot: str
    other_result: int  # games in which the winner is not the same
    rates: list[WinRate]
    seats: Seats
    unused: list[str]  # the changed rules that these games tell nothing about
    favours: str | None
    margin_of: str | None
    force: Edge | None  # how much better the first side does with the change, from both seats
    first_seat: Edge | None


@dataclass
class Looked:
    positions: int = 0
    plays: int = 0  # of the scenario itself
    prompts: int = 0
    odds: int = 0
    examples: int = 0
    interrupted: bool = False
    notes: list[str] = field(default_factory=list)  # what was skipped or assumed

    def note(self, text: str) -> None:
        if text not in self.notes:
            self.notes.append(text)


@dataclass(frozen=True)
class Diff:
    game: str
    house_rules: list[str]
    scenario: str
    sides: list[str]
    seed: int
    rules: list[RuleChange]
    dependents: list[str]
    limits: list[str]  # each force limit that the scenario breaks under only one version
    sequences: Sequences
    flips: list[Flip]
    odds: list[Shift]
    broken_examples: list[BrokenExample]
    wins: Wins | None
    looked: Looked
    outcomes: list[Outcome] = field(default_factory=list)

    @property
    def differs(self) -> bool:
        """Whether a difference in play was found. False does not prove that there is none."""
        in_sequences = self.sequences.gained.all or self.sequences.lost.all
        in_games = self.wins and self.wins.other_result
        return bool(self.limits or in_sequences or self.flips or self.odds or self.broken_examples or in_games)

    def as_data(self) -> Data:
        return {"differs": self.differs, **asdict(self)}
