"""Exact odds before and after, for as many of the scenario's attacks as a budget allows."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import product, zip_longest

from rulelang.analysis.diff.duels import GAPS, Duels
from rulelang.analysis.diff.flips import game_at
from rulelang.analysis.diff.positions import of_kind
from rulelang.analysis.diff.reach import all_expressions
from rulelang.analysis.diff.report import Chances, Data, Flip, Looked, Shift
from rulelang.analysis.diff.search import Search
from rulelang.analysis.odds import OddsError, TooManyStates, odds
from rulelang.analysis.sequences import action_sequences
from rulelang.game import Game
from rulelang.language import types
from rulelang.language.diagnostics import RulesError, listed
from rulelang.language.program import Routine
from rulelang.language.rulebook import Field

_IN_A_FLIP = 3
_PATIENCE = 6  # questions in a row with no shift, of those that the change does not name
_LARGE, _LARGE_ONE_IN = 5, 8  # a few attacks that the change names may take this many times the limit
_TOO_BIG = 2  # questions of one action that may pass the limit before the rest are let go


@dataclass(frozen=True)
class _Attack:
    games: Sequence[Game]
    action: str
    model: str
    choices: Data
    where: str
    is_named: bool


class Shifts:
    def __init__(self, search: Search, duels: Duels, looked: Looked, questions: int, limit: int) -> None:
        self.search, self.duels, self.looked, self.left, self.limit = search, duels, looked, questions, limit
        self.programs = search.versions.programs
        measured = {
            name for program in self.programs for name, routine in program.actions.items() if _is_a_gamble(routine)
        }
        self.measured = [name for name in self.programs[1].actions if name in measured]
        self.reached = [name for name in self.measured if name in search.reach.effects]
        sequences = action_sequences(self.programs[1], setup=search.versions.setup) if self.reached else []
        # What has to come first, in a game where an attack cannot open an activation.
        self.lead_ins = {name: next((s[:-1] for s in sequences if s[-1] == name), ()) for name in self.reached}
        self.read = {name: _fields_read(self.programs[1].actions[name]) for name in self.reached}
        self.large_left = 1 + questions // _LARGE_ONE_IN
        self.found: list[Shift] = []
        self.too_big = Counter[str]()

    def worked_out(self, flips: Sequence[Flip]) -> list[Shift]:
        if self.left and "start" in self.duels.scenario and "table" in self.duels.scenario:
            self._ask(self._attacks(self.duels.scenario, "as the scenario stands", self.reached), self.left // 2)
        if self.left and self.reached:
            self._ask(self._in_duels(), self.left)
        moved = {shift.action for shift in self.found}
        for index, flip in enumerate(flips if self.left or self.looked.odds else ()):
            if "start" in flip.position:
                rest = [name for name in self.measured if name in self.search.reach.actions and name not in moved]
                attacks = self._attacks(flip.position, f"in position {index + 1}", rest)
                self._ask([replace(attack, is_named=True) for attack in attacks], _IN_A_FLIP)
        self._note()
        return sorted(self.found, key=lambda shift: (shift.is_chance, -abs(shift.change)))

    def _attacks(self, position: Data, where: str, actions: Sequence[str]) -> list[_Attack]:
        setups = self.search.setups(position) if actions else None
        try:
            games = list(map(game_at, self.programs, setups or ()))
            legal = [(a.name, option) for g in games for a in g.actions() if a.name in actions for option in a.options]
        except RulesError:
            return []
        active, found = position["start"]["active"], []
        for action, choices in {repr(pair): pair for pair in legal}.values():
            weapons = [w for w in of_kind(position, "weapon") if w["name"] in choices.values()][:1]
            models = [{**model, "weapons": []} for model in of_kind(position, "model")]
            is_named = any(map(self.duels.relevance, models)) or any(self.duels.relevance(w, "weapon") for w in weapons)
            found.append(_Attack(games, action, active, choices, where, is_named and not self.duels.lent))
        return found

    def _in_duels(self) -> Iterator[_Attack]:
        """Every attacker comes once before any comes again, but those that the change names come first."""
        duels, later, seen = self.duels, list[_Attack](), set[str]()
        rows = [[(a, t) for t in _turned(duels.enemies_of(a), index)] for index, a in enumerate(duels.models)]
        pairs = [pair for column in zip_longest(*rows) for pair in column if pair]
        named = [pair for pair in pairs if any(map(duels.relevance, pair))]
        for actor, target in [*named, *(pair for pair in pairs if pair not in named)]:
            if (actor, target) not in named:
                yield from (later.pop(0) for _ in range(len(later)))
            for attack in self._between(actor, target):
                likeness = self._likeness(attack, actor, target)
                if likeness not in seen:
                    seen.add(likeness)
                    if attack.is_named or (actor, target) not in named:
                        yield attack
                    else:
                        later.append(attack)
        yield from later

    def _likeness(self, attack: _Attack, actor: Data, target: Data) -> str:
        """Equal for attacks that differ only in stats that the action does not read, or in the target's weapons."""
        weapons = [weapon for weapon in actor["weapons"] if weapon["name"] in attack.choices.values()]
        stats = [{n: v for n, v in m["stats"].items() if n in self.read[attack.action]} for m in (actor, target)]
        return repr([attack.action, weapons, stats, actor["traits"], target["traits"]])

    def _between(self, actor: Data, target: Data) -> Iterator[_Attack]:
        waiting = list(self.reached)
        for gap, done in product(GAPS, dict.fromkeys(self.lead_ins[name] for name in waiting)):
            position = self.duels.duel(actor, target, gap)
            position["start"]["done"] = list(done)
            one, other = of_kind(position, "model")
            lent = [*self.duels.lend(one, "model"), *self.duels.lend(other, "model")]
            lent += [trait for weapon in one["weapons"] for trait in self.duels.lend(weapon, "weapon")]
            where = (f'at {gap}"' if gap else "in contact") + (f", after {listed(done, 'and')}" if done else "")
            where += f", given {listed(dict.fromkeys(lent), 'and')}" if lent else ""
            attacks = self._attacks(position, where, [name for name in waiting if self.lead_ins[name] == done])
            waiting = [name for name in waiting if all(attack.action != name for attack in attacks)]
            yield from attacks

    def _ask(self, attacks: Iterator[_Attack] | Sequence[_Attack], most: int) -> None:
        unmoved = 0
        for attack in attacks:
            if most <= 0 or unmoved >= _PATIENCE:
                self._say("Odds were worked out for a sample of the attacks, those that the change names first.")
                return
            if attack.is_named or self.too_big[attack.action] < _TOO_BIG:
                shift = self._shift(attack)
                self.found += [shift] if shift else []
                most, self.left = most - 1, max(0, self.left - 1)
                unmoved = 0 if shift or attack.is_named else unmoved + 1

    def _shift(self, attack: _Attack) -> Shift | None:
        name, measure = next(iter(self.programs[1].actions[attack.action].measures.items()), ("", None))
        try:
            after, before = (self._chances(game, attack, name) for game in attack.games[::-1])
        except TooManyStates:
            self.too_big[attack.action] += 1
            return None
        except (OddsError, RulesError) as error:
            self._say(f"Some odds of {attack.action} could not be worked out: {str(error).splitlines()[0]}")
            return None
        self.looked.odds += 1
        if before == after or measure is None:
            return None
        choices = {key: str(value) for key, value in attack.choices.items()}
        return Shift(
            attack.action, name, measure.type == types.TRUTH, attack.model, choices, attack.where, before, after
        )

    def _chances(self, game: Game, attack: _Attack, measure: str) -> Chances | None:
        if not any(action.name == attack.action and attack.choices in action.options for action in game.actions()):
            return None
        try:
            found = odds(game, attack.action, measure, limit=self.limit, **attack.choices)
        except TooManyStates:
            if not attack.is_named or not self.large_left:
                raise
            self.large_left -= 1
            found = odds(game, attack.action, measure, limit=self.limit * _LARGE, **attack.choices)
        return Chances(
            float(found.mean), str(found.mean), [(float(v), float(p)) for v, p in found.distribution.items()]
        )

    def _say(self, note: str) -> None:
        self.looked.notes += [] if note in self.looked.notes else [note]

    def _note(self) -> None:
        if beyond := [name for name in self.measured if name not in self.reached]:
            self._say(f"No odds were sought for {listed(beyond)} on open ground: no changed line is among the effects.")
        if self.too_big:
            self._say(f"Some odds of {listed(self.too_big, 'and')} were skipped, as they pass {self.limit:,} states.")


def _fields_read(action: Routine) -> set[str]:
    return {expr.data.name for expr in all_expressions([action]) if isinstance(expr.data, Field)}


def _is_a_gamble(action: Routine) -> bool:
    return bool(action.measures) and any(op.kind == "roll" for op in action.ops)


def _turned(models: list[Data], by: int) -> list[Data]:
    return [models[(index + by) % len(models)] for index in range(len(models))]
