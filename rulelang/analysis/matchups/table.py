"""Finds every attack of one side, and works out the odds of each distinct one."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from itertools import product
from typing import NamedTuple

from rulelang.analysis.diff.changes import edits
from rulelang.analysis.diff.duels import Pairings
from rulelang.analysis.diff.reach import Influence
from rulelang.analysis.diff.report import Data
from rulelang.analysis.matchups.ground import Attack, Duel, OpenGround
from rulelang.analysis.matchups.likeness import Likeness
from rulelang.analysis.matchups.report import Figures, Matchup, Matchups, Measure, Party
from rulelang.analysis.odds import OddsError, odds
from rulelang.analysis.odds.subject import spelled
from rulelang.analysis.simulation.workers import in_processes
from rulelang.engine.program.program import Program
from rulelang.engine.world.setup import Setup
from rulelang.files.rules import load_program
from rulelang.language import limits
from rulelang.language.declarations import types
from rulelang.language.diagnostics import RulesError, listed
from rulelang.language.source import Source

_WORTH_PROCESSES = 30  # questions; each process has to compile the rules first


class _Question(NamedTuple):
    sources: tuple[Source, ...]
    position: Data
    attack: Attack
    measures: tuple[str, ...]


class _Pairing(NamedTuple):
    action: str
    attacker: Party
    weapon: str
    target: Party


def match_up(
    programs: Sequence[Program],
    setup: Setup,
    side: str | None = None,
    measures: Sequence[str] = (),
    gap: float | None = None,
    workers: int | None = None,
    progress: Callable[[int, int], None] = lambda done, total: None,
) -> Matchups:
    """`programs` is the rules, or the rules without and with some house rules. `setup` was read with the last.

    `side` attacks, by default the first. Raises OddsError and RulesError.
    """
    pairings = Pairings(setup, programs[-1].book)
    sides = [entry["name"] for entry in pairings.scenario["sides"]]
    side = spelled(side, sides, "side") if side else sides[0]
    plan = _Plan(pairings, side, [OpenGround(program, pairings, gap) for program in programs], measures)
    answers = dict(zip(plan.questions, _answers(list(plan.questions.values()), workers, progress), strict=True))
    matchups = []
    for pairing, keys in plan.keys.items():
        figures = [answers[keys[version]] if version in keys else None for version in range(len(programs))]
        matchups.append(Matchup(*pairing, figures[0] if len(programs) > 1 else None, figures[-1]))
    return Matchups(
        game=programs[-1].name,
        house_rules=[name for name in programs[-1].book.house_rules if name not in programs[0].book.house_rules],
        attackers=side,
        defenders=[name for name in sides if name != side],
        measures=plan.measures,
        matchups=matchups,
        notes=[*plan.unused_weapons(), *_of_units(programs[-1], matchups), *_faults(matchups)],
    )


class _Plan:
    """The distinct questions, and which of them answers each pairing under each version of the rules."""

    def __init__(self, pairings: Pairings, side: str, grounds: list[OpenGround], measures: Sequence[str]) -> None:
        self.attackers = [model for model in pairings.models if pairings.side_of[model["id"]]["name"] == side]
        targets = [model for model in pairings.targets if pairings.side_of[model["id"]]["name"] != side]
        if len(self.attackers) * len(targets) > limits.MATCHUPS:
            pairs = f"{len(self.attackers):,} kinds of model against {len(targets):,}"
            raise OddsError(f"{pairs} is past the limit of {limits.MATCHUPS:,} pairs")
        self.parties, self.measures = _parties(self.attackers) | _parties(targets), _measures(grounds, measures)
        self.questions: dict[tuple[int, str], _Question] = {}
        self.keys: dict[_Pairing, dict[int, tuple[int, str]]] = {}
        self.used: set[tuple[str, str]] = set()  # each attacker's id with each thing that it chooses
        offers = [ground.program.actions[action].offer for ground in grounds for action in ground.actions]
        self._picks_weapons = any(
            p.choices.type.kind == "weapon" for offer in offers if offer for p in offer.parameters
        )
        changed = _changed_actions(grounds[0].program, grounds[-1].program)
        for version, ground in enumerate(grounds):
            self._add(version, ground, list(product(self.attackers, targets)), changed)
        if not self.keys:
            gaps = listed(f'{gap:g}"' for gap in grounds[0].gaps)
            raise OddsError(f"the rules let no model of {side} attack on open ground, at {gaps}")

    def _add(self, version: int, ground: OpenGround, pairs: list[tuple[Data, Data]], changed: set[str]) -> None:
        """Both versions share the questions of an action that is the same in both."""
        likenesses = {action: Likeness(ground.program, action) for action in ground.actions}
        for attacker, target in pairs:
            duel = ground.duel(attacker, target)
            for attack in ground.attacks(duel):
                likeness = likenesses[attack.action]
                is_shared = attack.action not in changed and not likeness.reads_a_start
                key = 0 if is_shared else version, likeness.key(duel.position, attack)
                self.keys.setdefault(self._pairing(attack, attacker, target), {})[version] = key
                self.questions.setdefault(key, self._question(duel, attack))

    def _pairing(self, attack: Attack, attacker: Data, target: Data) -> _Pairing:
        chosen = [value for value in attack.choices.values() if value not in (target["id"], target.get("unit"))]
        self.used.update((attacker["id"], value) for value in chosen)
        return _Pairing(attack.action, self.parties[attacker["id"]], ", ".join(chosen), self.parties[target["id"]])

    def _question(self, duel: Duel, attack: Attack) -> _Question:
        fitting = duel.program.actions[attack.action].measures
        measures = tuple(measure.name for measure in self.measures if measure.name in fitting)
        return _Question(duel.program.sources, duel.position, attack, measures)

    def unused_weapons(self) -> list[str]:
        unused = [
            f"{self.parties[model['id']].name}'s {weapon['name']}"
            for model in self.attackers
            for weapon in model["weapons"]
            if self._picks_weapons and (model["id"], weapon["name"]) not in self.used
        ]
        return [f"No attack that is legal here chooses {listed(unused, most=1000)}."] if unused else []


def _changed_actions(before: Program, after: Program) -> set[str]:
    if before is after:
        return set()
    reach = Influence([before, after], edits(before.book, after.book))
    return reach.actions | reach.effects


def _parties(models: list[Data]) -> dict[str, Party]:
    kinds = Counter(model["profile"] for model in models)
    return {m["id"]: Party(m["profile"] if kinds[m["profile"]] == 1 else m["id"], m["id"]) for m in models}


def _measures(grounds: list[OpenGround], wanted: Sequence[str]) -> list[Measure]:
    """By default, the attacks' first measure that is a number and their first that is yes or no."""
    fitting = {
        name: Measure(name, expr.type == types.TRUTH)
        for ground in reversed(grounds)
        for action in ground.actions
        for name, expr in ground.program.actions[action].measures.items()
    }
    if not fitting:
        raise OddsError("no action rolls dice and has a measure; write one like: measure Harm: change in target's Hurt")
    if wanted:
        return list(dict.fromkeys(fitting[spelled(name, fitting, "measure of an attack")] for name in wanted))
    by_sort = ([measure for measure in fitting.values() if measure.is_chance == sort] for sort in (False, True))
    return [measures[0] for measures in by_sort if measures]


def _answers(
    questions: list[_Question], workers: int | None, progress: Callable[[int, int], None]
) -> Iterator[Figures]:
    workers = workers or (None if len(questions) >= _WORTH_PROCESSES else 1)
    with closing(in_processes(_answer, [(question,) for question in questions], workers)) as answers:
        for done, answer in enumerate(answers, 1):
            progress(done, len(questions))
            yield answer


def _answer(question: _Question) -> Figures:
    action, choices, stand = question.attack
    try:
        game = Duel(load_program(question.sources), question.position).game(stand)
        return Figures(stand.gap, {name: odds(game, action, name, choices=choices).mean for name in question.measures})
    except (OddsError, RulesError) as error:
        return Figures(stand.gap, {}, error.in_brief if isinstance(error, RulesError) else str(error).splitlines()[0])


def _of_units(program: Program, matchups: list[Matchup]) -> list[str]:
    offers = [action.offer for name, action in program.actions.items() if any(one.action == name for one in matchups)]
    names = [offer.name for offer in offers if offer and offer.subject.type == types.UNIT]
    return [f"Whole units take {listed(names, 'and')}, but each unit here has only one model."] if names else []


def _faults(matchups: list[Matchup]) -> list[str]:
    faults = [(one, figures.fault) for one in matchups for figures in (one.before, one.after) if figures]
    notes = (
        f"Some odds of {one.attacker.name}'s {one.weapon or one.action} are missing: {f}." for one, f in faults if f
    )
    return list(dict.fromkeys(notes))
