"""Looks for forks: in small positions, and in the scenario itself."""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from random import Random

from rulelang.analysis.diff import crowds, players, positions
from rulelang.analysis.diff.duels import Duels
from rulelang.analysis.diff.forks import Fork, forks, refused
from rulelang.analysis.diff.report import Data, Looked
from rulelang.analysis.diff.twins import Anchor, Given, Twins
from rulelang.analysis.diff.variations import Variations
from rulelang.engine.program.code import Code
from rulelang.engine.program.events import Event
from rulelang.engine.world.setup import Setup
from rulelang.game import code_for
from rulelang.language.diagnostics import RulesError
from rulelang.language.source import Span

_SHORT_PLAY, _LONG_PLAY = 14, 100  # answers
_LONG_ONE_IN = 10
_PLAYS_A_POSITION = 2
_TRIES_A_SEQUENCE = 8
_CLUTTER = {"model": 6, "terrain": 3, "marker": 3, "weapon": 1}


@dataclass(frozen=True)
class Witness:
    fork: Fork
    position: Data
    given: tuple[Given, ...]
    anchors: tuple[Anchor, ...]
    story: tuple[Event, ...]  # the log that both versions share
    branches: tuple[tuple[Event, ...], ...]  # the rest of it, before and after
    is_asked: bool  # whether a game stops here after the change, so that an example can look

    @classmethod
    def of(cls, fork: Fork, position: Data, twins: Twins) -> "Witness":
        old, new = twins.before.latest, twins.after.latest
        same = [*(a.text == b.text for a, b in zip(old, new, strict=False)), False].index(False)
        story, branches = tuple(twins.after.log[: twins.after.mark + same]), (tuple(old[same:]), tuple(new[same:]))
        is_asked = bool(twins.after.fault) or twins.after.is_asked
        return cls(fork, position, tuple(twins.given), tuple(twins.anchors), story, branches, is_asked)

    @property
    def size(self) -> int:
        """Roughly how much a reader has to take in."""
        clutter = sum(_clutter(kind, entry) for kind, entry in positions.entries(self.position))
        done = len(self.position.get("start", {}).get("done", ()))
        return clutter + 2 * (done + len(self.given)) + 8 * (not self.is_asked)


def _clutter(kind: str, entry: Data) -> int:
    traits, state, cards = (len(entry.get(section, ())) for section in ("traits", "state", "cards"))
    return _CLUTTER.get(kind, 0) + traits + 2 * (state + cards)


class WitnessSearch:
    def __init__(self, duels: Duels, looked: Looked, until_found: bool = False) -> None:
        """With `until_found` it stops at the first fork, and counts the lines that play reaches until then."""
        self.duels, self.versions, self.reach, self.looked = duels, duels.versions, duels.reach, looked
        self.found: dict[Hashable, Witness] = {}
        self.until_found, self.reached = until_found, Counter[Span]()
        programs = self.versions.programs
        self.codes = [Code(p, False, self.reached) if until_found else code_for(p, False) for p in programs]

    @property
    def is_done(self) -> bool:
        return self.has_failed or (self.until_found and bool(self.found))

    @property
    def has_failed(self) -> bool:
        """An endless loop is slow to meet, so once is enough."""
        return any(witness.fork.kind == "fault" for witness in self.found.values())

    def play(self, position: Data, setups: Sequence[Setup], player: players.Player, longest: int) -> Iterator[Witness]:
        try:
            twins = Twins(self.codes, setups)
            yield from (Witness.of(fork, position, twins) for fork in self._forks_met(twins, player, longest))
        except RulesError as error:
            self.looked.note(f"Some positions could not be played: {error.diagnostics[0].message}.")

    def _forks_met(self, twins: Twins, player: players.Player, longest: int) -> Iterator[Fork]:
        while True:
            self.looked.prompts += 1
            found = forks(twins, self.reach)
            yield from found
            parted = twins.after.fault or not all(fork.goes_on for fork in found)
            if parted or twins.after.prompt.kind == "over" or len(twins.given) >= longest:
                return
            if (answer := player(twins)) is None:
                return
            if twins.after.prompt.expects in players.ON_THE_TABLE and any(twin.refusal(answer) for twin in twins):
                yield refused(twins, answer)
                return
            twins.take(answer)

    def _try(self, position: Data, setups: Sequence[Setup], player: players.Player, longest: int) -> list[Witness]:
        """Plays, and keeps the smallest witness of each fork."""
        witnesses = list(self.play(position, setups, player, longest))
        for witness in witnesses:
            key = witness.fork.likeness
            if key not in self.found or witness.size < self.found[key].size:
                self.found[key] = witness
        return witnesses

    def in_sequences(self, sequences: Sequence[Sequence[str]]) -> None:
        """For each sequence, looks for a model that can show it: one that has done all but its last action."""
        for *done, last in sequences:
            for position in islice(self.duels.after(done), _TRIES_A_SEQUENCE):
                if setups := self.versions.setups(position):
                    self.looked.positions += 1
                    checks = [w.fork.check for w in self._try(position, setups, players.idle(Random(0)), 0)]
                    if {"legal": [last]} in checks or {"illegal": [last]} in checks:
                        break

    def in_duels(self, count: int, random: Random) -> None:
        """Play has dice of its own, so that the positions do not hang on how the earlier ones went."""
        variations, dice = Variations(self.duels, self.until_found), Random(random.random())
        eager, idle = players.eager(dice, self.reach), players.idle(dice)
        for index in range(count):
            if not self.is_done and (setups := self.versions.setups(position := variations.at_random(random))):
                self.looked.positions += 1
                for _ in range(1 if self.until_found else _PLAYS_A_POSITION):
                    self._try(position, setups, eager, _SHORT_PLAY)
                if index % _LONG_ONE_IN == _LONG_ONE_IN - 1:
                    self._try(position, setups, eager if index // _LONG_ONE_IN % 2 else idle, _LONG_PLAY)

    def in_crowds(self, count: int, random: Random) -> None:
        for _ in range(count if crowds.is_about_bystanders(self.duels) else 0):
            if not self.is_done and (setups := self.versions.setups(position := crowds.crowd(self.duels, random))):
                self.looked.positions += 1
                self._try(position, setups, players.lucky(random, self.reach), _SHORT_PLAY)

    def at_a_glance(self, count: int, random: Random) -> None:
        """Compares only what is legal. It is for a change about terrain, which few layouts show."""
        variations = Variations(self.duels, is_narrow=True)
        for _ in range(count if variations.is_about_terrain else 0):
            if not self.is_done and (setups := self.versions.setups(position := variations.at_random(random))):
                self.looked.positions += 1
                self._try(position, setups, players.idle(random), 0)

    def in_scenario(self, answers: int, random: Random) -> None:
        """Plays it again and again, as play ends where the versions part."""
        scenario, stop = self.duels.scenario, self.looked.prompts + answers
        if "table" not in scenario:
            self.looked.note("The scenario itself was not played, as it has no table; its models were.")
        elif not (setups := self.versions.setups(scenario)):
            self.looked.note("The scenario itself was not played: it does not fit the rules without the change.")
        else:
            for _ in range(answers // _SHORT_PLAY):
                if self.looked.prompts < stop and not self.is_done:
                    self.looked.plays += 1
                    self._try(scenario, setups, players.eager(random, self.reach), stop - self.looked.prompts)
