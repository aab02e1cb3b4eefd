"""Tries each change of the house rules by itself, so that none hides another, and says what came of each."""

from dataclasses import replace
from random import Random

from rulelang.analysis.diff.budget import Budget
from rulelang.analysis.diff.duels import Duels
from rulelang.analysis.diff.flips import flip_of
from rulelang.analysis.diff.parts import is_empty, isolated, only_declares, parts_of, title_of
from rulelang.analysis.diff.reach import Influence
from rulelang.analysis.diff.report import Flip, Looked, Outcome, Shift, Status
from rulelang.analysis.diff.search import WitnessSearch
from rulelang.analysis.diff.shifts import Shifts
from rulelang.analysis.diff.shrinking import shrunk
from rulelang.analysis.diff.versions import Versions
from rulelang.language.diagnostics import counted, listed
from rulelang.language.syntax.tree import Node

_SHARE = 5  # a trial has one part in this many of the budget for odds, and for the scenario itself


class Trials:
    def __init__(self, versions: Versions, budget: Budget, seed: int, looked: Looked) -> None:
        self.versions, self.budget, self.seed, self.looked = versions, budget, seed, looked
        self.parts = parts_of(versions)
        self.changes = [part for part in self.parts if not (only_declares(part) or is_empty(part))]
        self.flips: list[Flip] = []
        self.shifts: list[Shift] = []

    def outcomes(self, shown: list[Flip], differs: bool, has_failed: bool) -> list[Outcome]:
        """`shown` is what all the changes together gave. Adds to `flips` and `shifts`."""
        self.flips = list(shown)
        outcomes = []
        for part in self.parts:
            status, says = self._without_a_trial(part, differs, has_failed) or self._tried(part)
            outcomes.append(Outcome(title_of(part), part.span.file, part.span.line, status, says))
        return outcomes

    def _without_a_trial(self, part: Node, differs: bool, has_failed: bool) -> tuple[Status, str] | None:
        if part.kind == "rename":
            return "declaration", "it changes only a name"
        if only_declares(part):
            return "declaration", "it counts only through the rules that use it"
        if is_empty(part):
            return "not reached", "it has no lines yet"
        if len(self.changes) == 1 and differs:
            return "shown", "all of the above"
        if has_failed:
            return "not reached", "the search stopped where the rules failed"
        if self.changes.index(part) >= self.budget.trials:
            return "not reached", f"only the first {self.budget.trials} changes are tried; a higher --effort tries more"
        return None

    def _tried(self, part: Node) -> tuple[Status, str]:
        if not (found := isolated(self.versions, part)):
            return "not reached", "it cannot be tried by itself, as it and another change need each other"
        versions, edits, is_alone = found
        duels = Duels(versions, Influence(versions.programs, edits))
        if not duels.reach.edits:
            return "not reached", "it leaves the rules as they were"
        how = (
            f'with only "{title_of(part)}" changed' if is_alone else f'with every change but "{title_of(part)}" in both'
        )
        search = self._searched(duels, Random(f"{self.seed}/{title_of(part)}"))
        shifts = self._odds(duels, how) if duels.lent and len(self.changes) > 1 and not search.has_failed else []
        given = f"; nothing in the scenario has {listed(n for _, n in duels.lent)}, so it was given" * bool(duels.lent)
        if search.found:
            return "shown", f"in play, number {self._flip_number(search, how)}{given}"
        return ("shown", f"in the odds{given}") if shifts else ("not reached", _why_not(search) + given)

    def _searched(self, duels: Duels, random: Random) -> WitnessSearch:
        search = WitnessSearch(duels, Looked(), until_found=True)
        if all(map(duels.enemies_of, duels.models)):
            crowds = Random(f"{self.seed}/crowds")  # a few come first, as they soon show what they can
            search.in_crowds(self.budget.positions // 10, crowds)
            search.in_duels(self.budget.positions, random)
            search.in_crowds(self.budget.positions // 2, crowds)
            search.at_a_glance(3 * self.budget.positions, random)
        search.in_scenario(self.budget.answers // _SHARE, random)
        self.looked.positions += search.looked.positions
        self.looked.plays += search.looked.plays
        self.looked.prompts += search.looked.prompts
        return search

    def _odds(self, duels: Duels, how: str) -> list[Shift]:
        looked = Looked()
        finder = Shifts(duels, looked, self.budget.states, lambda words: None)
        finder.work_out(self.budget.odds // _SHARE, ())
        shifts = finder.largest_first()
        self.looked.odds += looked.odds
        self.shifts += [replace(shift, where=f"{shift.where}, {how}") for shift in shifts]
        return shifts

    def _flip_number(self, search: WitnessSearch, how: str) -> int:
        """Each change gets a position of its own, as one that only looks alike may come of another change."""
        witness = min(search.found.values(), key=lambda witness: witness.size)
        flip = flip_of(shrunk(witness, search.duels, self.budget.shrinks), search.duels, self.versions)
        self.flips.append(replace(flip, setting=[*flip.setting, how]))
        return len(self.flips)


def _why_not(search: WitnessSearch) -> str:
    reach, tried = search.reach, counted(search.looked.positions, "position")
    if not reach.is_used:
        return "no action and no step of the game uses it"
    if any(count and reach.is_changed(span) for span, count in search.reached.items()):
        return f"its lines applied, but made no difference in {tried}"
    return f"its lines never applied in {tried}; name a scenario that is close to the case"
