"""A bot that knows no game. It does what scores best on the first measure, and else closes in.

It looks ahead on a state with the other sides' secrets blanked, and stops at the first roll.
"""

import math
from collections import Counter
from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from itertools import islice
from random import Random
from typing import Any, NamedTuple

from rulelang.analysis.odds import OddsError
from rulelang.analysis.odds.budget import Budget, TooManyStates
from rulelang.analysis.odds.sampling import Sampler
from rulelang.analysis.odds.solver import Solver
from rulelang.analysis.odds.subject import Subject, subject_of
from rulelang.engine import machine
from rulelang.engine.insight.secrets import with_secrets_of
from rulelang.engine.insight.standings import side_called
from rulelang.engine.instructions.options import Bind
from rulelang.engine.program.offer import Offer
from rulelang.engine.program.program import ACTOR
from rulelang.engine.program.state import State
from rulelang.engine.prompts.offer_prompts import ActionPrompt
from rulelang.engine.prompts.point_prompts import PointPrompt
from rulelang.engine.prompts.prompt import DECLINED, Accepted, Choice, Option, Prompt
from rulelang.engine.prompts.table_prompts import MovePrompt
from rulelang.engine.prompts.unit_prompts import UnitMovePrompt
from rulelang.game import Game, state_of
from rulelang.table.measured import MeasuredTable
from rulelang.table.table import Unknown
from rulelang.table.things import Thing

_STATES = 1_200  # the most that one decision is worth
_WORK = 80_000  # more than that many states take, unless they have moves in them
_CHEAP = 60  # a question this small is asked afresh each time
_SAMPLES, _DEAR_SAMPLES = 24, 4
_PATIENCE = 100_000  # the work on one action, after which models with no profile are known by their stats
_OBJECTIVE = 1_000.0  # an action on a marker or on terrain comes before any attack
_CLAIMED = 1.0  # a marker this near a friend needs nobody else
_MOST_REPEATS = 30  # in one activation, so that an attack which costs nothing does not go on for ever


class Plan(NamedTuple):
    worth: float
    nearness: float
    first: Option


class Greedy:
    def __init__(self, random: Random) -> None:
        self.random = random
        self._means: dict[Hashable, float] = {}
        self._work: Counter[str] = Counter()  # by action
        self._too_dear: set[str] = set()  # actions that once took more work than a decision is worth

    def __call__(self, game: Game) -> Any:
        prompt = game.prompt
        if not isinstance(prompt, Choice) or prompt.kind != "choice":
            return prompt.at_random(self.random)
        state = state_of(game)
        try:
            option = self._decide(with_secrets_of(state, side_called(state, prompt.side), None), prompt)
        except (OddsError, Unknown):
            option = None
        return option or prompt.at_random(self.random)

    def _decide(self, state: State, prompt: Choice) -> Option | None:
        if isinstance(prompt, ActionPrompt):
            return self._action(state, prompt)
        if isinstance(prompt, MovePrompt | UnitMovePrompt):
            best = max(self._moves(state, prompt), key=lambda plan: plan[:2], default=None)
            return best.first if best else None
        if isinstance(prompt, PointPrompt):
            return prompt.at_the_nearest_enemy()
        if prompt.expects in ("place", "places"):
            return None
        if state.frames[-1].routine.offer and self._first_measure(state) in state.frames[-1].routine.measures:
            return self._in_an_attack(state, prompt)
        return self._elsewhere(state, prompt)

    def _first_measure(self, state: State) -> str | None:
        return next(iter(state.code.program.book.measures), None)

    # ---- Actions and moves

    def _action(self, state: State, prompt: ActionPrompt) -> Option | None:
        if attack := self._best_attack(state, prompt)[1]:
            return attack
        model, plans, others = state.active, [], []
        for option in prompt.options:
            is_repeat = option.id in (done.action for done in state.done.get(model, ()))
            if option.value is DECLINED or (is_repeat and model.kind != "unit"):
                continue
            after, following = _supposing(state, prompt, option)
            if isinstance(following, MovePrompt | UnitMovePrompt):
                plans += [plan._replace(first=option) for plan in self._moves(after, following)]
            elif not is_repeat and not _takes_a_unit_off(state, after, model):
                others.append(option)
                plans.append(self._plan(after, following, model, option))
        best = max(plans, key=lambda plan: plan[:2], default=None)
        if best and (best.worth or best.nearness > _nearness(state, model) + 0.1):
            return best.first
        endings = [option for option in prompt.options if option.value is DECLINED]
        return self.random.choice(others + endings) if others or endings else None

    def _moves(self, state: State, prompt: MovePrompt | UnitMovePrompt) -> Iterator[Plan]:
        model = prompt.move.model if isinstance(prompt, MovePrompt) else prompt.march.unit
        goals = offered = _goals(state, model)
        if model.kind == "unit":  # its suggestions are those of its middle model
            ids = {option.id for option in prompt.candidates}
            offered = [goal for goal in goals if f"toward {goal}" in ids]
        nearest = [next((goal for goal in offered if goal.kind == kind), None) for kind in ("model", "marker")]
        wanted = [
            option for option in prompt.candidates if option.id in ("least", *(f"toward {goal}" for goal in nearest))
        ]
        for option in filter(None, map(prompt.checked, wanted)):
            after, following = _supposing(state, prompt, option)
            if following.kind == "chance" and model.kind == "model" and option.path:  # it expects to get past the dice
                after.table = after.table.placing(model, state.roster[model].base_at(option.path[-1]))
            yield self._plan(after, following, model, option, goals)

    def _plan(
        self, state: State, prompt: Prompt, model: Thing, option: Option, goals: list[Thing] | None = None
    ) -> Plan:
        worth = (
            self._best_attack(state, prompt)[0] if isinstance(prompt, ActionPrompt) and prompt.model == model.id else 0
        )
        return Plan(worth, _nearness(state, model, goals), option)

    def _best_attack(self, state: State, prompt: ActionPrompt) -> tuple[float, Option | None]:
        best: tuple[float, Option | None] = (0, None)
        times = Counter(done.action for done in state.done.get(prompt.actor, ()))
        for candidate in prompt.candidates:
            routine = state.code.program.actions.get(candidate.id)
            if candidate.value is DECLINED or routine is None or routine.offer is None:
                continue
            if times[candidate.id] >= _MOST_REPEATS:
                continue
            if _is_about_an_objective(routine.offer):
                worth = _OBJECTIVE if prompt.checked(candidate) else 0
            elif self._first_measure(state) in routine.measures:
                judge = prompt.judge(candidate.id)
                bindings = list(islice(judge.bindings(), 12))
                worth = max((self._mean(state, prompt, candidate, b.values) for b in bindings), default=0)
            else:
                continue
            best = max(best, (worth, candidate), key=lambda pair: pair[0])
        return best

    def _mean(self, state: State, prompt: ActionPrompt, action: Option, values: tuple[Any, ...]) -> float:
        """A costly question is asked once for each pair of profiles, wherever they stand."""
        judge = prompt.judge(action.id)
        model = judge.names[ACTOR]
        known_by = _likeness if self._work[action.id] > _PATIENCE else _profile
        key = action.id, *(known_by(state, one) if isinstance(one, Thing) else one for one in (model, *values))
        if key in self._means:
            return self._means[key]
        begun, names = state.copy(), [parameter.name for parameter in judge.offer.parameters]
        begun.baseline = state
        grant = judge.grant._replace(given=tuple(zip(names, values, strict=True)))
        begun.push_action(state.code.program.actions[action.id], model, grant)
        mean, states = self._estimate(action.id, subject_of(begun, self._first_measure(state)))
        if states > _CHEAP:
            self._means[key] = mean
        return mean

    @contextmanager
    def _solver(self, action: str, subject: Subject) -> Iterator[Solver]:
        budget = Budget(_STATES, 0 if action in self._too_dear else _WORK)
        try:
            yield Solver(subject, budget)
        finally:
            self._work[action] += budget.work
            if budget.work > _WORK:
                self._too_dear.add(action)

    def _estimate(self, action: str, subject: Subject) -> tuple[float, int]:
        try:
            with self._solver(action, subject) as solver:
                return float(solver.solve(subject.start).mean), solver.budget.states
        except TooManyStates:
            sampler = Sampler(subject, self.random.getrandbits(32), states_for_a_choice=0)
            samples = _DEAR_SAMPLES if action in self._too_dear else _SAMPLES
            mean = sum(sampler.play(subject.start) for _ in range(samples)) / samples
            self._work[action] += sampler.work
            return mean, _STATES
        except Unknown:
            return 1e-3, _STATES  # on a real table, any attack is better than none

    # ---- Other choices

    def _in_an_attack(self, state: State, prompt: Choice) -> Option | None:
        frame = state.frames[-1]
        if isinstance(op := frame.op, Bind) and op.offer is frame.routine.offer:
            return self._parameter(state, prompt, op.offer, op.index)
        state.baseline = state.copy()
        try:
            with self._solver(frame.routine.name, subject_of(state, self._first_measure(state))) as solver:
                ranked = solver.ranked(state, prompt)
        except TooManyStates:
            return prompt.options[0 if prompt.name == "option" else -1]
        as_good = [option for option, node in ranked if node.mean == ranked[0][1].mean]
        return next((option for option in as_good if option.value is DECLINED), as_good[0])

    def _parameter(self, state: State, prompt: Choice, offer: Offer, index: int) -> Option:
        """Steps back to the choice of action, and keeps to the best binding that agrees with what is picked so far."""
        frame, before = state.frames[-1], state.copy()
        before.pop_action(performed=False)
        actions = machine.run(before)
        assert isinstance(actions, ActionPrompt)
        picked, action = tuple(frame.locals[p.slot] for p in offer.parameters[:index]), Option(offer.name, "")
        bindings = [b.values for b in actions.judge(offer.name).bindings() if b.values[:index] == picked]
        best = max(bindings[:12], key=lambda values: self._mean(before, actions, action, values))
        return next(option for option in prompt.options if option.value == best[index])

    def _elsewhere(self, state: State, prompt: Choice) -> Option | None:
        options = prompt.options
        if len(options) <= 3 and all(isinstance(option.value, str) for option in options):
            freedom = [_freedom(_supposing(state, prompt, option)[1]) for option in options]
            return self.random.choice([o for o, free in zip(options, freedom, strict=True) if free == max(freedom)])
        wanted = [option for option in options if _seems_worth_having(option.value)]
        return self.random.choice(wanted) if wanted else options[-1]


def _profile(state: State, thing: Thing) -> Hashable:
    return state.roster[thing].profile


def _likeness(state: State, thing: Thing) -> Hashable:
    sheet = state.roster[thing]
    if thing.kind != "model" or sheet.profile != thing.id:
        return sheet.profile
    return sheet.side, *sheet.stats.items(), *sheet.traits.items()


def _supposing(state: State, prompt: Choice, option: Option) -> tuple[State, Prompt]:
    def only_forced(following: Prompt) -> Accepted | None:
        forced = None if following.kind != "choice" or isinstance(following, ActionPrompt) else following.forced
        return following.accept(forced) if forced else None

    after = state.copy()
    machine.resume(after, prompt, prompt.accepted(option))
    return after, machine.run(after, only_forced)


def _is_about_an_objective(offer: Offer) -> bool:
    return any(parameter.choices.type.kinds <= {"marker", "terrain"} for parameter in offer.parameters)


def _seems_worth_having(choice: object) -> bool:
    """An option with a price is taken to be good, as is one in which a side picks something."""
    if not isinstance(choice, Offer):
        return choice is not DECLINED
    return bool(choice.costs or (choice.parameters and choice.subject.type.kind == "side"))


def _freedom(prompt: Prompt) -> int:
    return len(prompt.options) if isinstance(prompt, ActionPrompt) else 0


def _goals(state: State, model: Thing) -> list[Thing]:
    """Enemies, and markers that no friend is at, the nearest first. A unit keeps to a marker that it is at."""
    table = state.table
    if not isinstance(table, MeasuredTable):
        return []
    models, side = [thing for thing in table.placed if thing.kind == "model"], state.roster[model].side
    friends = [other for other in models if state.roster[other].side is side and state.roster[other].unit is not model]
    enemies = [other for other in models if state.roster[other].side is not side]
    markers = [thing for thing in table.placed if thing.kind == "marker" and not table.within(thing, _CLAIMED, friends)]
    if markers:  # what no player owns is not worth a chase
        enemies = [enemy for enemy in enemies if state.roster[enemy].side in state.sides]
    return sorted(enemies + markers, key=lambda goal: _gap(state, model, [goal]))


def _nearness(state: State, model: Thing, goals: list[Thing] | None = None) -> float:
    goals = _goals(state, model) if goals is None else goals
    return -_gap(state, model, goals) if goals else -math.inf


def _gap(state: State, model: Thing, goals: list[Thing]) -> float:
    """A unit's is the mean of its models', so that it gains by bringing up the rear."""
    models = state.standing(model) if model.kind == "unit" else (model,)
    return sum(state.table.distance(one, goals) for one in models) / len(models) if models else math.inf


def _takes_a_unit_off(before: State, after: State, actor: Thing) -> bool:
    return actor.kind == "unit" and bool(before.standing(actor)) and not after.standing(actor)
