"""Odds before and after, for as many of the scenario's attacks as a budget allows.

The attacks are those of the scenario's own position, then those of duels on open ground, and last those in the
positions of the flips, which can show what open ground does not, such as a change to cover.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import product, zip_longest

from rulelang.analysis.diff.duels import GAPS, Duels
from rulelang.analysis.diff.positions import acting_in, of_kind
from rulelang.analysis.diff.reach import all_expressions
from rulelang.analysis.diff.report import Chance, Chances, Data, Flip, Looked, Shift
from rulelang.analysis.odds import OddsError, TooManyStates
from rulelang.analysis.odds.method import Method
from rulelang.analysis.odds.questions import Answering, answered, prepared
from rulelang.analysis.sequences import activations
from rulelang.engine.instructions.rolls import RollDice
from rulelang.engine.operations.names import FieldOf
from rulelang.engine.program.program import Routine
from rulelang.game import Game
from rulelang.language.declarations import types
from rulelang.language.diagnostics import RulesError, listed

_IN_A_FLIP = 3
_PATIENCE = 6  # attacks in a row with no shift, of those that the change does not name
_TOO_BIG = 2  # weapons that may pass the limit on states before the rest of their action is only estimated
_WORK_FOR_A_STATE, _WORK_TO_ESTIMATE = 40, 8  # each for every state of the limit


@dataclass(frozen=True)
class _Attack:
    games: Sequence[Game]
    action: str
    model: str
    choices: Data
    weapon: Data | None
    where: str
    is_named: bool  # whether it has a trait that the change names

    @property
    def means(self) -> str:
        """What it has in common with the same attack on other targets."""
        return f"{self.model}'s {self.weapon['name']}" if self.weapon else self.model


class Shifts:
    def __init__(self, duels: Duels, looked: Looked, limit: int, working: Callable[[str], None]) -> None:
        self.duels, self.versions, self.looked, self.limit = duels, duels.versions, looked, limit
        self._working = working
        gambles = {name for p in self.versions.programs for name, action in p.actions.items() if is_a_gamble(action)}
        self.actions = self.versions.after.actions
        self.gambles = [name for name in self.actions if name in gambles]
        self.reached = [name for name in self.gambles if name in duels.reach.effects]
        self.found: list[Shift] = []
        self.too_big: dict[str, list[str]] = {name: [] for name in self.gambles}

    def work_out(self, most: int, flips: Sequence[Flip]) -> None:
        if most:
            asked = self._ask(self._attacks(self.duels.scenario, "as the scenario stands", self.reached), most // 2)
            self._ask(self._in_duels() if self.reached else (), most - asked)
            self._ask_in(flips)
        self._note_omissions()

    def largest_first(self) -> list[Shift]:
        return sorted(self.found, key=lambda shift: shift.rank)

    # ---- Which attacks

    def _attacks(self, position: Data, where: str, actions: Sequence[str]) -> list[_Attack]:
        """Those that either version allows."""
        if not (actions and "start" in position and "table" in position):
            return []
        try:
            games = self.versions.games(position)
            legal = [(a.name, option) for g in games for a in g.actions() if a.name in actions for option in a.options]
        except RulesError:
            return []
        duels, active, found = self.duels, position["start"]["active"], []
        models = [{**model, "weapons": []} for model in of_kind(position, "model")]
        weapons = [weapon for model in acting_in(position) for weapon in model.get("weapons", ())]
        for action, choices in {repr(pair): pair for pair in legal}.values():
            weapon = next((weapon for weapon in weapons if weapon["name"] in choices.values()), None)
            is_named = any(map(duels.has_named_trait, models)) or duels.has_named_trait(weapon or {}, "weapon")
            found.append(_Attack(games, action, active, choices, weapon, where, is_named and not duels.lent))
        return found

    def _in_duels(self) -> Iterator[_Attack]:
        """Every attacker comes once before any comes again, but attacks that the change names come first."""
        duels, later = self.duels, []
        rows = [[(a, t) for t in _turned(duels.enemies_of(a), index)] for index, a in enumerate(duels.models)]
        pairs = [pair for column in zip_longest(*rows) for pair in column if pair]
        named = [pair for pair in pairs if any(map(duels.has_named_trait, pair))]
        lead_ins, seen = self._lead_ins(), set[str]()
        for attack in self._unseen(named, lead_ins, seen):
            if attack.is_named:
                yield attack
            else:
                later.append(attack)
        yield from later
        yield from self._unseen([pair for pair in pairs if pair not in named], lead_ins, seen)

    def _lead_ins(self) -> dict[str, Sequence[str]]:
        """What has to come first, in a game where an attack cannot open an activation."""
        sequences = activations(self.versions.after, setup=self.versions.setup).sequences
        return {name: next((s[:-1] for s in sequences if s[-1] == name), ()) for name in self.reached}

    def _unseen(
        self, pairs: Sequence[tuple[Data, Data]], lead_ins: dict[str, Sequence[str]], seen: set[str]
    ) -> Iterator[_Attack]:
        """Attacks are alike if they differ only in stats that the action does not read, or in the target's weapons."""
        read = {name: _fields_read(self.actions[name]) for name in self.reached}
        for pair in pairs:
            for attack in self._between(*pair, lead_ins):
                stats = [{n: v for n, v in model["stats"].items() if n in read[attack.action]} for model in pair]
                likeness = repr([attack.action, attack.weapon, stats, [model["traits"] for model in pair]])
                if likeness not in seen:
                    seen.add(likeness)
                    yield attack

    def _between(self, actor: Data, target: Data, lead_ins: dict[str, Sequence[str]]) -> Iterator[_Attack]:
        """Each action at the first gap that allows it."""
        waiting = list(self.reached)
        for gap, done in product(GAPS, dict.fromkeys(lead_ins.values())):
            position = self.duels.duel(actor, target, gap, done)
            lent = [
                trait
                for kind in ("model", "unit")
                for entry in of_kind(position, kind)
                for trait in self.duels.lend(entry, kind)
            ]
            weapons = [weapon for model in position["sides"][0]["models"] for weapon in model["weapons"]]
            lent += [trait for weapon in weapons for trait in self.duels.lend(weapon, "weapon")]
            where = (f'at {gap}"' if gap else "in contact") + (f", after {listed(done, 'and')}" if done else "")
            where += f", given {listed(dict.fromkeys(lent), 'and')}" if lent else ""
            attacks = self._attacks(position, where, [name for name in waiting if lead_ins[name] == done])
            waiting = [name for name in waiting if all(attack.action != name for attack in attacks)]
            yield from attacks

    # ---- Their odds

    def _ask_in(self, flips: Sequence[Flip]) -> None:
        moved = {shift.action for shift in self.found}
        unmoved = [name for name in self.gambles if name in self.duels.reach.actions and name not in moved]
        for number, flip in enumerate(flips, 1):
            attacks = self._attacks(flip.position, f"in position {number}", unmoved)
            self._ask([replace(attack, is_named=True) for attack in attacks], _IN_A_FLIP)

    def _ask(self, attacks: Iterable[_Attack], most: int) -> int:
        """Gives how many were asked about."""
        asked = unmoved = 0
        for attack in filter(self._is_worth_asking, attacks):
            if asked >= most or unmoved >= _PATIENCE:
                self.looked.note("Odds were worked out for a sample of the attacks, those that the change names first.")
                break
            if shift := self._shift(attack):
                self.found.append(shift)
            asked, unmoved = asked + 1, 0 if shift or attack.is_named else unmoved + 1
        return asked

    def _is_worth_asking(self, attack: _Attack) -> bool:
        """A weapon that has to be estimated gets one target."""
        return attack.means not in self.too_big[attack.action]

    def _shift(self, attack: _Attack) -> Shift | None:
        measures = self.actions[attack.action].measures
        name = next(iter(measures), "")
        try:
            after, before = self._both(attack, name)
        except (OddsError, RulesError) as error:
            cause = error.in_brief if isinstance(error, RulesError) else str(error).splitlines()[0]
            self.looked.note(f"Some odds of {attack.action} could not be worked out: {cause}")
            return None
        if not (measures and _differ(before, after)):
            return None
        is_chance, choices = measures[name].type == types.TRUTH, {k: str(v) for k, v in attack.choices.items()}
        return Shift(attack.action, name, is_chance, attack.model, choices, attack.where, before, after)

    def _both(self, attack: _Attack, measure: str) -> list[Chances | None]:
        """After, and before. If either is too large both are estimated, so that like is compared with like."""
        too_big = self.too_big[attack.action]
        method = Method(limit=self.limit, progress=lambda words: self._working(f"the odds of {attack.action}, {words}"))
        method.work, method.work_to_estimate = self.limit * _WORK_FOR_A_STATE, self.limit * _WORK_TO_ESTIMATE
        if len(too_big) < _TOO_BIG:
            with suppress(TooManyStates):
                both = [self._chances(game, attack, measure, method.exact) for game in attack.games[::-1]]
                self.looked.odds += 1
                return both
        too_big.append(attack.means)
        return [self._chances(game, attack, measure, method.estimates) for game in attack.games[::-1]]

    def _chances(self, game: Game, attack: _Attack, measure: str, answer: Answering) -> Chances | None:
        if not any(action.name == attack.action and attack.choices in action.options for action in game.actions()):
            return None
        found = answered(prepared(game, attack.action, measure, attack.choices, 1, {}), answer, 1, {})
        distribution = [Chance(float(value), float(chance)) for value, chance in found.distribution.items()]
        return Chances(float(found.mean), str(found.mean), distribution, found.interval)

    def _note_omissions(self) -> None:
        note = self.looked.note
        if beyond := [name for name in self.gambles if name not in self.reached]:
            note(f"No odds were sought for {listed(beyond)} on open ground: no changed line is among the effects.")
        for action, means in self.too_big.items():
            if means:
                note(
                    f"Some odds of {action} were too large, and were estimated: those for {listed(means, 'and')}. "
                    "That misses a small shift, and may guess at some choices. A higher --effort allows more."
                )


def _differ(before: Chances | None, after: Chances | None) -> bool:
    if before and after and before.interval and after.interval:
        return before.interval[1] < after.interval[0] or after.interval[1] < before.interval[0]
    return before != after


def _fields_read(action: Routine) -> set[str]:
    return {expr.label for expr in all_expressions([action]) if isinstance(expr, FieldOf)}


def is_a_gamble(action: Routine) -> bool:
    return bool(action.measures) and any(isinstance(op, RollDice) for op in action.ops)


def _turned(models: list[Data], by: int) -> list[Data]:
    return [models[(index + by) % len(models)] for index in range(len(models))]
