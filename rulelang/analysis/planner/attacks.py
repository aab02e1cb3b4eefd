"""What attacks are worth: the planner's own, and those that the enemy could make on it.

An attack is any action that is aimed at an enemy. Its mean gain is worked out once, and
serves for every attack between models of the same kinds in which the same lines of the rules have their say.
"""

import math
from collections.abc import Hashable, Iterable
from enum import Enum

from rulelang.analysis.planner.likeness import by_a_sample, by_sheets
from rulelang.analysis.planner.means import Means
from rulelang.analysis.planner.worth import Worth
from rulelang.engine.insight.actions import Armament, Outline, armaments, outlines, paces
from rulelang.engine.insight.more_moves import enemies_by_distance
from rulelang.engine.judging.legality import Judge
from rulelang.engine.program.program import ACTOR
from rulelang.engine.program.state import Grant, State
from rulelang.engine.world.world import Locals
from rulelang.table.things import Thing

_THREATS = 2  # the enemies whose attacks are counted, the nearest first
_AFTER_MOVING = 0.6  # the share of an attack that is counted if it needs a move first
_EACH_MORE = 0.5  # of each threat after the worst, as the enemy has other targets too


class Care(Enum):
    """How closely an attack is looked at before a mean that is known already is taken for it."""

    ROUGH = "only the attacker and its weapon count"
    PLACES = "where they stand counts, but for a long attack"
    ALL = "every modifier counts"


class Attacks:
    def __init__(self, worth: Worth, effort: int) -> None:
        self.worth, self._working = worth, Means(effort)
        self._means: dict[Hashable, float] = {}
        self._sampled_as: dict[Hashable, Hashable] = {}

    def gain(self, state: State, action: Outline, names: Locals, care: Care = Care.PLACES) -> float:
        """The mean change in the planner's standing."""
        worth, is_long = self.worth, self._working.is_long(action)
        is_rough = care is Care.ROUGH  # one target then stands for all
        told_by = {
            slot: one for slot, one in names.items() if not (is_rough and action.target and slot == action.target.slot)
        }
        key = by_sheets(state, action, told_by, worth, with_state=not (is_rough and is_long))
        if action.move and action.target and not is_rough:
            key = key, round(min(gap(state, names[ACTOR], names[action.target.slot]), 99) / 3)
        elif care is Care.ALL:
            key = key, by_a_sample(state, action, names, worth)
        elif not is_long:
            if care is Care.PLACES:
                places = (
                    state.table.placed.get(one)
                    for thing in names.values()
                    if isinstance(thing, Thing)
                    for one in state.standing(thing)
                )
                key = key, state.done.get(names[ACTOR]), *places
            if key not in self._sampled_as:
                self._sampled_as[key] = by_a_sample(state, action, names, worth)
            key = self._sampled_as[key]
        if key not in self._means:
            self._means[key] = self._working.of(state, action, names, worth)
        return self._means[key]

    def begin_round(self, worth: Worth) -> None:
        self.worth = worth
        self._sampled_as.clear()

    def prospects(self, state: State, actor: Thing, enemy: Thing, care: Care = Care.ROUGH) -> list[tuple[float, float]]:
        """The range and the gain of each attack that the one could make on the other in a later activation."""
        fresh = _with_nothing_done(state, actor)
        ways = _distinct(armaments(fresh, actor, enemy))
        return [(way.range, self.gain(fresh, way.action, way.names, care)) for way in ways]

    def threat(self, state: State, actor: Thing) -> float:
        """What the nearest enemies could take from the planner by attacking this model or unit. At least 0."""
        own = state.standing(actor)
        attackers = dict.fromkeys(attacker_for(state, enemy) for enemy in enemies_by_distance(state, actor))
        losses = [self._worst_from(state, attacker, own[0]) for attacker in list(attackers)[:_THREATS]]
        return sum(loss * _EACH_MORE**place for place, loss in enumerate(sorted(losses, reverse=True)))

    def _worst_from(self, state: State, attacker: Thing, victim: Thing) -> float:
        fresh, worst = _with_nothing_done(state, attacker), 0.0
        pace = max(paces(state, attacker), default=0)
        for way in _distinct(armaments(fresh, attacker, victim)):
            assert way.action.target
            inches = gap(state, attacker, way.names[way.action.target.slot])
            if inches <= way.range + pace and (loss := -self._threatened(fresh, way, inches)) > worst:
                if inches > way.range:
                    loss *= _AFTER_MOVING
                elif not _can_be_aimed(fresh, way):
                    loss *= _AFTER_MOVING / 2
                worst = max(worst, loss)
        return worst

    def _threatened(self, state: State, way: Armament, inches: float) -> float:
        is_close_look = inches <= way.range and not self._working.is_long(way.action)
        return self.gain(state, way.action, way.names, Care.PLACES if is_close_look else Care.ROUGH)


def _distinct(ways: Iterable[Armament]) -> Iterable[Armament]:
    """Of two actions that use the same weapon at the same range, the first."""
    found: dict[Hashable, Armament] = {}
    for way in ways:
        found.setdefault((way.range, *way.names.values()), way)
    return found.values()


def attacker_for(state: State, model: Thing) -> Thing:
    """The model, or its unit in a game where units make the attacks."""
    by_models = any(action.target and action.is_for(model) for action in outlines(state.code).values())
    return model if by_models else state.roster[model].unit


def gap(state: State, one: Thing, other: Thing) -> float:
    others = state.standing(other)
    return min((state.table.distance(model, others) for model in state.standing(one)), default=math.inf)


def _with_nothing_done(state: State, actor: Thing) -> State:
    fresh = state.copy(len(state.frames))
    fresh.done = {**state.done, actor: ()}
    return fresh


def _can_be_aimed(state: State, way: Armament) -> bool:
    """Only the clauses about the target count, as the attacker can see to the others."""
    offer, target = way.action.offer, way.action.target
    assert target
    waived = frozenset(clause.span for clause in offer.clauses if target.slot not in clause.test.free)
    given = tuple((parameter.name, way.names[parameter.slot]) for parameter in offer.parameters)
    judge = Judge(state, offer, {ACTOR: way.names[ACTOR]}, Grant(True, given, waived=waived))
    return judge.questions() is not None
