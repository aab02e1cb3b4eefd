"""Looks for forks: in small positions, and in the scenario itself."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from random import Random

from rulelang.analysis.diff import players, positions
from rulelang.analysis.diff.duels import Duels
from rulelang.analysis.diff.forks import Fork, forks, refused
from rulelang.analysis.diff.reach import Reach
from rulelang.analysis.diff.report import Data, Looked
from rulelang.analysis.diff.twins import Anchor, Given, Twins
from rulelang.analysis.diff.versions import Versions
from rulelang.engine.events import Event
from rulelang.engine.setup import Setup
from rulelang.language.diagnostics import RulesError

_SHORT_PLAY, _LONG_PLAY = 14, 100  # answers
_LONG_ONE_IN = 10
_PLAYS_A_POSITION = 2
_TRIES_A_SEQUENCE = 8


@dataclass(frozen=True)
class Witness:
    fork: Fork
    position: Data
    given: tuple[Given, ...]
    anchors: tuple[Anchor, ...]
    story: tuple[Event, ...]
    branches: tuple[tuple[Event, ...], ...]
    is_asked: bool  # whether a game stops here after the change, so that an example can look

    @property
    def size(self) -> int:
        weights = {"model": 6, "terrain": 3, "marker": 3, "weapon": 1}
        clutter = sum(
            weights.get(kind, 0)
            + len(entry.get("traits", ()))
            + 2 * len([*entry.get("state", ()), *entry.get("cards", ())])
            for kind, entry in positions.entries(self.position)
        )
        done = len(self.position.get("start", {}).get("done", ()))
        return clutter + 2 * (done + len(self.given)) + 8 * (not self.is_asked)


class Search:
    def __init__(self, versions: Versions, reach: Reach, looked: Looked) -> None:
        self.versions, self.reach, self.looked = versions, reach, looked
        self.found: dict[Hashable, Witness] = {}

    def setups(self, position: Data) -> list[Setup] | None:
        try:
            return positions.setups(position, [program.book for program in self.versions.programs])
        except RulesError:
            return None

    def play(self, position: Data, setups: Sequence[Setup], player: players.Player, longest: int) -> Iterator[Witness]:
        try:
            twins = Twins(self.versions.programs, setups)
            yield from self._played(twins, position, player, longest)
        except RulesError:  # these rules cannot start from this position, or cannot judge it
            return

    def _played(self, twins: Twins, position: Data, player: players.Player, longest: int) -> Iterator[Witness]:
        while True:
            self.looked.prompts += 1
            found = forks(twins, self.reach)
            yield from (_witness(fork, position, twins) for fork in found)
            parted = twins.after.fault or not all(fork.goes_on for fork in found)
            if parted or twins.after.prompt.kind == "over" or len(twins.given) >= longest:
                return
            if (answer := player(twins)) is None:
                return
            if twins.after.prompt.expects in ("path", "place") and any(twin.refusal(answer) for twin in twins):
                yield _witness(refused(twins, answer), position, twins)
                return
            twins.take(answer)

    def _keep(self, witnesses: Iterator[Witness]) -> None:
        for witness in witnesses:
            key = witness.fork.kind, witness.fork.key
            if key not in self.found or witness.size < self.found[key].size:
                self.found[key] = witness

    @property
    def has_failed(self) -> bool:
        """An endless loop is slow to meet, so once is enough."""
        return any(witness.fork.kind == "fault" for witness in self.found.values())

    def in_orders(self, duels: Duels, sequences: Sequence[Sequence[str]]) -> None:
        """For each sequence, looks for a model that can show it: one that has done all but its last action."""
        for *done, last in sequences:
            for position in islice(duels.after(done), _TRIES_A_SEQUENCE):
                setups = self.setups(position)
                self.looked.positions += bool(setups)
                found = list(self.play(position, setups, players.idle(Random(0)), 0)) if setups else []
                self._keep(iter(found))
                if any(witness.fork.check in ({"legal": [last]}, {"illegal": [last]}) for witness in found):
                    break

    def in_duels(self, duels: Duels, count: int, random: Random) -> None:
        eager, idle = players.eager(random, self.reach), players.idle(random)
        for index in range(count):
            position = duels.at_random(random)
            if not self.has_failed and (setups := self.setups(position)):
                self.looked.positions += 1
                for _ in range(_PLAYS_A_POSITION):
                    self._keep(self.play(position, setups, eager, _SHORT_PLAY))
                if index % _LONG_ONE_IN == _LONG_ONE_IN - 1:
                    self._keep(self.play(position, setups, eager if index // _LONG_ONE_IN % 2 else idle, _LONG_PLAY))

    def in_scenario(self, scenario: Data, answers: int, random: Random) -> None:
        """Plays it again and again, as play ends where the versions part."""
        setups, stop = self.setups(scenario), self.looked.prompts + answers
        if not setups:
            self.looked.notes.append(
                "The scenario itself was not played: it does not fit the rules without the change."
            )
        for _ in range(answers // _SHORT_PLAY if setups else 0):
            if setups and self.looked.prompts < stop and not self.has_failed:
                self.looked.plays += 1
                self._keep(self.play(scenario, setups, players.eager(random, self.reach), stop - self.looked.prompts))


def _witness(fork: Fork, position: Data, twins: Twins) -> Witness:
    old, new = twins.before.latest, twins.after.latest
    same = next(
        (i for i, (a, b) in enumerate(zip(old, new, strict=False)) if a.text != b.text), min(len(old), len(new))
    )
    story = tuple(twins.after.log[: twins.after.mark + same])
    branches = tuple(old[same:]), tuple(new[same:])
    is_asked = bool(twins.after.fault) or twins.after.is_asked
    return Witness(fork, position, tuple(twins.given), tuple(twins.anchors), story, branches, is_asked)
