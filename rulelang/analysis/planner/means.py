"""The mean change that one attack makes in the planner's standing: exact where that is cheap, and else sampled."""

from contextlib import suppress
from statistics import fmean
from typing import cast

from rulelang.analysis.odds.budget import Budget, TooManyStates
from rulelang.analysis.odds.solver import Solver
from rulelang.analysis.odds.subject import Subject
from rulelang.analysis.odds.watching import OddsError, WatchedState
from rulelang.analysis.planner.trying import ROUND_OF_SAMPLES, Trial
from rulelang.analysis.planner.worth import Worth
from rulelang.engine.insight.actions import Outline
from rulelang.engine.operations.names import YES
from rulelang.engine.program.program import ACTOR
from rulelang.engine.program.state import Frame, State
from rulelang.engine.world.world import Locals
from rulelang.table.things import Thing

_STATES, _WORK = 40, 10_000  # the most that an exact mean may take
_ANSWERS = 24  # for a sampled one, so a short attack gets more samples than a long one
_ANSWERS_FOR_A_MOVE = 20
_LONG = 7  # answers in one attack


class _Standing(Subject):
    """A question for the odds, whose measure is the planner's own."""

    def __init__(self, begun: State, worth: Worth, names: Locals) -> None:
        super().__init__(begun.code.program, begun, len(begun.frames) - 1, "standing", YES, worth.side.id)
        things = [value for value in names.values() if isinstance(value, Thing)]
        models = [model for thing in things for model in begun.standing(thing) if model.kind == "model"]
        self._worth, self._cells = worth, worth.cells_read(begun, models)

    def value(self, state: State, frame: Frame) -> float:
        watch = cast(WatchedState, state).watch  # the solver merges states that agree on all that was read
        watch.read |= self._cells - watch.written
        return self._worth.standing(state)


class Means:
    def __init__(self, effort: int) -> None:
        self._effort = effort
        self._answers: dict[str, int] = {}  # the most that a sample of each action has taken
        self._too_large: set[str] = set()

    def is_long(self, action: Outline) -> bool:
        return bool(action.move) or self._answers.get(action.offer.name, 0) >= _LONG

    def of(self, state: State, action: Outline, names: Locals, worth: Worth) -> float:
        """The enemy's attacks are only sampled, unless there is effort to spare."""
        is_worth_solving = self._effort > 1 or state.decider(names[ACTOR]) is worth.side
        if is_worth_solving and not (action.move or action.offer.name in self._too_large):
            subject = _Standing(Trial(state, worth.luck).begin(action, names, free=True).state, worth, names)
            with suppress(TooManyStates, OddsError):
                solver = Solver(subject, Budget(_STATES * self._effort, _WORK * self._effort))
                return float(solver.solve(subject.start).mean) - worth.standing(state)
            self._too_large.add(action.offer.name)
        return self._sampled(state, action, names, worth) - worth.standing(state)

    def _sampled(self, state: State, action: Outline, names: Locals, worth: Worth) -> float:
        name, standings, answers = action.offer.name, list[float](), 0
        while answers < _ANSWERS * self._effort or len(standings) % (2 if action.move else ROUND_OF_SAMPLES):
            trial = Trial(state, worth.luck, len(standings)).begin(action, names, free=True)
            trial.run(len(state.frames))
            standings.append(worth.standing(trial.state))
            answers += max(1, trial.answers) + _ANSWERS_FOR_A_MOVE * bool(action.move)
            self._answers[name] = max(self._answers.get(name, 0), trial.answers)
            if not trial.rolls:
                break
        return fmean(standings)
