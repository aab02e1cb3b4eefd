"""What a model could gain by going somewhere, so that a step toward it counts before it pays.

The model is supposed to stand at each place that scores. The place's lure is what the forecast gains by that, and what
the model could then gain by an action there. An action that gains nothing yet, such as picking something up, is worth
the best lure that it opens elsewhere.
"""

import math
from collections.abc import Hashable, Iterator
from itertools import islice
from statistics import fmean
from typing import NamedTuple, cast

from rulelang.analysis.planner.attacks import Attacks, attacker_for, gap
from rulelang.analysis.planner.trying import ROUND_OF_SAMPLES, Trial
from rulelang.analysis.planner.worth import accounts
from rulelang.engine.insight.actions import Outline, outlines, paces
from rulelang.engine.insight.more_moves import bases_of, enemies_by_distance
from rulelang.engine.insight.scoring import scoring, scoring_places
from rulelang.engine.judging.legality import Judge
from rulelang.engine.program.program import ACTOR
from rulelang.engine.program.state import Grant, State
from rulelang.engine.world.aspects import Aspect
from rulelang.engine.world.world import Locals
from rulelang.table import shapes
from rulelang.table.measured import MeasuredTable
from rulelang.table.shapes import Base, Piece, Shape
from rulelang.table.things import Thing

_AT_HAND = 0.6  # the share of a lure that is counted for a model that stands there
_EACH_MOVE = 0.6  # and what is left of that for each move that it is away
_TOO_LATE = 0.2
_CONTESTED = 0.3  # of what a place would score with nobody else there, for a model that does not tip it
_FOR_A_FRIEND = 0.45  # what is left of an action's lure for each friend that is nearer to it
_FOR_AN_ENEMY = 0.8
_EACH_REPEAT = 0.75
_MOST_REPEATS = 4
_PLACES = 12
_TRIED = 4
_ENEMIES = 2
_PLENTY = 9  # of action points and their like


Alone = dict[Hashable, tuple[float, float]]


class Lure(NamedTuple):
    thing: Thing
    shape: Shape
    gain: float
    range: float = 0.0  # how near is near enough


class Lures:
    """For one model or unit, wherever it goes while all else stays as it is."""

    def __init__(self, state: State, actor: Thing, attacks: Attacks, alone: Alone) -> None:
        """`alone` keeps what each place would score for a model with no others on the table."""
        self._actor, self._worth, self._alone = actor, attacks.worth, alone
        self.pace = max([1.0, *paces(state, actor)])
        self._rounds = attacks.worth.calendar.rounds_left
        self.places = list(self._of_places(state))
        self.enemies = list(self._of_enemies(state, attacks))

    def pull(self, bases: list[Base]) -> float:
        if not bases:
            return 0.0
        return sum(max((self.felt(lure, bases) for lure in kind), default=0) for kind in (self.places, self.enemies))

    def felt(self, lure: Lure, bases: list[Base]) -> float:
        moves = (
            max(0, fmean([shapes.distance(base, lure.shape) for base in bases]) - min(lure.range, 2 * self.pace))
            / self.pace
        )
        return float(lure.gain * _AT_HAND * _EACH_MOVE**moves * (_TOO_LATE if moves > 2 * self._rounds else 1))

    def _of_enemies(self, state: State, attacks: Attacks) -> Iterator[Lure]:
        for enemy in enemies_by_distance(state, self._actor)[:_ENEMIES]:
            shape = cast(Shape, state.table.placed[enemy])
            for inches, gain in attacks.prospects(state, attacker_for(state, self._actor), enemy):
                if gain > 0:
                    yield Lure(enemy, shape, gain, inches)

    def _of_places(self, state: State) -> Iterator[Lure]:
        """Only the most promising places are tried with all the other models where they stand."""
        bases, found = bases_of(state, self._actor), []
        places = sorted(
            scoring_places(state), key=lambda place: (place.kind != "marker", gap(state, self._actor, place))
        )
        for place in places[:_PLACES]:
            holding, acting = self._by_itself(state, place)
            acting *= self._share(state, place) if acting else 0
            if holding + acting > 0:
                found.append((Lure(place, cast(Shape, state.table.placed[place]), holding + acting), holding))
        found.sort(key=lambda pair: -self.felt(pair[0], bases) if bases else 0)
        absent = _without(state, self._models(state)) if found else state
        for rank, (lure, holding) in enumerate(found):
            tips = 0.0
            if holding and rank < _TRIED:
                tips = self._worth.score(self._standing_at(state, lure.thing)) - self._worth.score(absent)
            yield lure._replace(gain=lure.gain - holding + max(tips, _CONTESTED * holding))

    def _models(self, state: State) -> tuple[Thing, ...]:
        return state.things("model", self._actor) if self._actor.kind == "unit" else (self._actor,)

    def _standing_at(self, state: State, place: Thing) -> State:
        shape, there = cast(Shape, state.table.placed[place]), state.copy(len(state.frames))
        at = (*shape.centre, 0.0 if shape.passable else shape.height) if isinstance(shape, Piece) else shape.at
        bases = {model: state.roster[model].base_at(at) for model in self._models(state)}
        there.table = cast(MeasuredTable, state.table).placing_bases(bases)
        return there

    def _by_itself(self, state: State, place: Thing) -> tuple[float, float]:
        """What it would gain by holding the place and by acting there, with no other model on the table."""
        if (key := (place, self._situation(state, place))) not in self._alone:
            empty = _without(state, tuple(thing for thing in state.table.placed if thing.kind == "model"))
            there = self._standing_at(empty, place)
            holding = self._worth.score(there) - self._worth.score(empty)
            self._alone[key] = max(0, holding), self._by_acting(there, look_further=True)
        return self._alone[key]

    def _situation(self, state: State, place: Thing) -> Hashable:
        """Equal for two models to which the place is worth the same."""
        actor, found = self._actor, scoring(state.code)
        sheet, own = state.roster[actor], (place, actor, *self._models(state))
        held = [
            (field, "it" if owner is actor else owner, "it" if value is actor else value)
            for field in found.bearing
            for owner, value in state.values[field].items()
            if owner in own or value is actor or owner.kind in ("game", "side")
        ]
        cards = state.cards.get(actor), state.cards.get(sheet.side), state.cards.get(state.game)
        return actor.kind, found.traits_of_models.intersection(sheet.traits), frozenset(held), cards

    def _share(self, state: State, place: Thing) -> float:
        """Others may get to a marker first. Terrain, such as a camp, is there for all."""
        own, side = gap(state, self._actor, place), state.roster[self._actor].side
        if place.kind != "marker" or math.isinf(own):
            return 1.0
        nearer = [model for model in state.things("model", state.game) if gap(state, model, place) < own - 0.5]
        friends = len({attacker_for(state, model) for model in nearer if state.roster[model].side is side})
        has_an_enemy = any(state.roster[model].side is not side for model in nearer)
        return _FOR_A_FRIEND ** min(friends, 2) * (_FOR_AN_ENEMY if has_an_enemy else 1)

    # ---- Actions at a place

    def _by_acting(self, there: State, look_further: bool) -> float:
        there, best = self._rested(there), 0.0
        for action, names in self._deeds(there):
            gain, after = self._until_it_pays(there, action, names)
            if gain <= 0 and look_further and not action.move and self._has_changed(there, after):
                gain += self._opened_by(there, after)
            best = max(best, gain)
        return best

    def _rested(self, state: State) -> State:
        """As at the start of an activation, with action points to spare."""
        state = state.copy(len(state.frames))
        state.done = {**state.done, self._actor: ()}
        for field in accounts(state.code):
            if field.resets:
                state.set(field, state.roster[self._actor].owner(field.kind), _PLENTY)
        return state

    def _deeds(self, there: State) -> Iterator[tuple[Outline, Locals]]:
        """The actions that are open because of where it stands, other than attacks and moves that only move."""
        for action in outlines(there.code).values():
            is_a_mere_move = action.move and action.offer.name not in scoring(there.code).actions
            if action.is_for(self._actor) and not is_a_mere_move and not action.target:
                yield from ((action, names) for names in self._ways(there, action))

    def _ways(self, there: State, action: Outline) -> Iterator[Locals]:
        offer = action.offer
        read = [*offer.conditions(), *(expr for op in action.routine.ops for expr in op.reads())]
        if not any(expr.reads & Aspect.TABLE for expr in read):
            return
        # The order of actions can be seen to.
        waived = frozenset(clause.span for clause in offer.clauses if clause.test.reads & Aspect.HISTORY)
        for binding in islice(Judge(there, offer, {ACTOR: self._actor}, Grant(waived=waived)).bindings(), 2):
            yield {ACTOR: self._actor} | {
                p.slot: value for p, value in zip(offer.parameters, binding.values, strict=True)
            }

    def _until_it_pays(self, there: State, action: Outline, names: Locals) -> tuple[float, State]:
        """Some things take several goes. Gives the gain, and the state after the first go."""
        before, states = self._worth.score(there), [there]
        for repeat in range(_MOST_REPEATS):
            outcomes = self._outcomes(states[-1], action, names)
            states.append(max(outcomes, key=lambda after: self._has_changed(states[-1], after)))
            if gain := fmean(map(self._worth.score, outcomes)) - before:
                return gain * _EACH_REPEAT**repeat, states[1]
            if not self._has_changed(*states[-2:]) or names not in self._ways(self._rested(states[-1]), action):
                break
        return 0.0, states[1]

    def _outcomes(self, state: State, action: Outline, names: Locals) -> list[State]:
        found = []
        for sample in range(ROUND_OF_SAMPLES):
            trial = Trial(state, self._worth.luck, sample).begin(action, names, free=True)
            trial.run(len(state.frames))
            found.append(trial.state)
            if not trial.rolls:
                break
        return found

    def _has_changed(self, before: State, after: State) -> bool:
        return bool(after.standing(self._actor)) and (before.values, before.cards) != (after.values, after.cards)

    def _opened_by(self, before: State, after: State) -> float:
        """The most that a place elsewhere gains from an action here, less for the way to it."""
        best, bases = 0.0, bases_of(after, self._actor)
        places = [place for place in scoring_places(after) if place in before.table.placed]
        places.sort(key=lambda place: (place.kind == "marker", gap(after, self._actor, place)))
        for place in places[: _TRIED * 2]:
            if gain := self._at(after, place):
                gain -= self._at(before, place)
                best = max(best, self.felt(Lure(place, cast(Shape, after.table.placed[place]), gain), bases))
        return best

    def _at(self, state: State, place: Thing) -> float:
        there = self._standing_at(state, place)
        return self._worth.score(there) - self._worth.score(state) + self._by_acting(there, look_further=False)


def _without(state: State, models: tuple[Thing, ...]) -> State:
    state = state.copy(len(state.frames))
    table = cast(MeasuredTable, state.table)
    placed = {thing: shape for thing, shape in table.placed.items() if thing not in models}
    state.table = MeasuredTable(table.size, placed, table.terrain)
    return state
