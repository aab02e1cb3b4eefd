"""Choices that are not of an action, a path or a place. Each option is played a little way on, on the same dice."""

from collections.abc import Callable, Sequence
from statistics import fmean

from rulelang.analysis.planner.cards import Cards
from rulelang.analysis.planner.trying import ROUND_OF_SAMPLES, Trial, fingerprint
from rulelang.analysis.planner.worth import Worth
from rulelang.engine import machine
from rulelang.engine.insight.actions import outlines
from rulelang.engine.insight.scoring import scoring
from rulelang.engine.program.program import ACTOR
from rulelang.engine.program.state import State
from rulelang.engine.prompts.offer_prompts import ActionPrompt, ParameterPrompt
from rulelang.engine.prompts.prompt import DECLINE, Choice, Option, Prompt
from rulelang.engine.world.aspects import Aspect
from rulelang.table.things import NOBODY, Thing

_OPTIONS = 8
_PARAMETERS = 12
_MOST_DECLINED = 30
_REACTION = 0.1  # what a reaction must gain if it is paid for, as the points could have gone on an action
_CHANGE = 0.001  # for an option that does something, at no cost that can be seen
_OPENING = 0.01  # for each kind of attack that a choice leaves open


def few(options: Sequence[Option], worth: Worth, most: int) -> list[Option]:
    """In a random order, which breaks ties. Declining is always among them."""
    others = [option for option in options if option is not DECLINE]
    return worth.luck.random.sample(others, min(most, len(others))) + [DECLINE] * (len(others) < len(options))


def mean_of(state: State, worth: Worth, samples: int, outcome: Callable[[Trial], float]) -> float:
    """One sample is enough if it meets no dice."""
    values = []
    for sample in range(samples):
        values.append(outcome(trial := Trial(state, worth.luck, sample)))
        if not trial.rolls:
            break
    return fmean(values)


def in_an_action(state: State, prompt: Choice, worth: Worth, effort: int) -> Option:
    """Each option is played to the action's end. Of equals it takes the first, as a designer lists the best first."""
    is_an_attack = any(outlines(state.code)[frame.routine.name].target for frame in state.frames[1:])
    value = worth.standing if is_an_attack else worth.total

    def mean(option: Option) -> float:
        def outcome(trial: Trial) -> float:
            trial.take(prompt, option).run(floor=1)
            return value(trial.state) - _CHANGE * (not is_an_attack and _gives_something_up(state, trial.state))

        is_paid_for = isinstance(prompt, ActionPrompt) and option is not DECLINE and _costs_something(prompt, option)
        return round(mean_of(state, worth, ROUND_OF_SAMPLES * effort, outcome), 9) - _REACTION * is_paid_for

    options = prompt.options
    return max(options if len(options) <= _OPTIONS * effort else few(options, worth, _OPTIONS * effort), key=mean)


def _gives_something_up(before: State, after: State) -> bool:
    """Whether it lets go of a thing that scoring hangs on, such as a marker that a model carries."""
    return any(
        isinstance(held, Thing) and held is not NOBODY and after.get(field, owner) is NOBODY
        for field in scoring(before.code).bearing
        for owner, held in before.values[field].items()
    )


def _attacks_open(state: State, actor: Thing) -> int:
    """Those that nothing about the actor itself rules out."""
    attacks = (action.offer for action in outlines(state.code).values() if action.target and action.is_for(actor))
    return sum(
        all(
            state.value(clause.test, {ACTOR: actor})
            for clause in offer.clauses
            if clause.test.free <= {ACTOR} and not clause.test.reads & (Aspect.TABLE | Aspect.HISTORY)
        )
        for offer in attacks
    )


def _costs_something(prompt: ActionPrompt, action: Option) -> bool:
    judge = prompt.judge(action.id)
    return bool(judge.offer.costs) and not judge.grant.free


class InTheSequence:
    """Each option is played on to the next choice that cannot be declined."""

    def __init__(self, worth: Worth, cards: Cards, effort: int) -> None:
        self._worth, self._cards, self._effort = worth, cards, effort

    def best(self, state: State, prompt: Choice, repeats: bool) -> Option:
        """`repeats` says that this choice has come up very often, so an option is taken only if it gains."""
        options = few(prompt.options, self._worth, _PARAMETERS * self._effort)
        values = {option.id: self._value(state, prompt, option, 0 if repeats else _CHANGE) for option in options}
        return max(reversed(options), key=lambda option: round(values[option.id], 9))

    def _value(self, state: State, prompt: Choice, option: Option, for_a_change: float, depth: int = 0) -> float:
        chosen = Trial(state, self._worth.luck).take(prompt, option).state
        following = machine.run(chosen)
        if isinstance(following, ParameterPrompt) and following.side == prompt.side:
            options = few(following.options, self._worth, _PARAMETERS // (1 + 5 * depth))
            return max(self._value(chosen, following, one, for_a_change, depth + 1) for one in options)
        value = mean_of(chosen, self._worth, ROUND_OF_SAMPLES * self._effort, self._outcome)
        if option is DECLINE:
            return value
        if chosen.cards != state.cards:
            return value + self._cards.gain(state, chosen)
        if _gives_something_up(state, chosen):
            return value - _CHANGE
        subject = state.value(state.frames[-1].op.subject, state.frames[-1].locals)
        if subject.kind in ("model", "unit") and state.decider(subject) is self._worth.side:
            value += _OPENING * (_attacks_open(chosen, subject) - _attacks_open(state, subject))
        return value + for_a_change * (fingerprint(chosen) != fingerprint(state))

    def _outcome(self, trial: Trial) -> float:
        for _ in range(_MOST_DECLINED):
            prompt = trial.run(until=_is_a_real_choice)
            if not (isinstance(prompt, Choice) and prompt.candidates and prompt.candidates[-1] is DECLINE):
                break
            trial.take(prompt, DECLINE)
        return self._worth.total(trial.state)


def _is_a_real_choice(prompt: Prompt) -> bool:
    return not prompt.forced
