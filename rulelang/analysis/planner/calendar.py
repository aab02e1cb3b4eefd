"""When a game will next be scored, found by playing it to its end with everyone passing."""

from collections.abc import Hashable, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from rulelang.analysis.planner.trying import Luck, Trial
from rulelang.engine import machine
from rulelang.engine.insight.reading import read_once
from rulelang.engine.insight.scoring import scoring
from rulelang.engine.instructions.acting import TakeActions
from rulelang.engine.instructions.changes import Assign
from rulelang.engine.instructions.control import NextRound
from rulelang.engine.instructions.instruction import Instruction
from rulelang.engine.operations.expression import Name
from rulelang.engine.operations.names import Constant
from rulelang.engine.program.code import Code
from rulelang.engine.program.op import Op
from rulelang.engine.program.program import Program, Routine
from rulelang.engine.program.state import Frame, State
from rulelang.engine.world.aspects import Aspect
from rulelang.language.diagnostics import RulesError
from rulelang.table.things import Thing

_MOST_ROUNDS = 8
_MOST_STOPS = 1_000
_MOST_VISITS = 24
_SURE = 0.8  # how much of the next scoring is counted on, as the enemy can still move
_FADING = 0.55  # the same for each round after that
_LEAST_WEIGHT = 0.25  # of a last scoring, however far off
_MOST_WEIGHT = 3.0
_STOP = machine.Pause("the planner looks at this line")


class Visit(NamedTuple):
    """The sequence coming to a stretch that scores."""

    stretch: range
    frame: Frame
    round: int
    weight: float


class Stopping(machine.Course):
    """Pauses before some instructions of the sequence."""

    def __init__(self, ops: Sequence[Op]) -> None:
        super().__init__()
        self._ops = frozenset(ops)

    @classmethod
    def outside(cls, code: Code, stretch: range) -> "Stopping":
        if (cls, stretch) not in code.plans:
            code.plans[cls, stretch] = cls([op for pc, op in enumerate(code.program.sequence.ops) if pc not in stretch])
        course: Stopping = code.plans[cls, stretch]
        return course

    @classmethod
    def at_landmarks(cls, code: Code) -> "Stopping":
        if cls not in code.plans:
            ops = code.program.sequence.ops
            starts = [ops[stretch.start] for stretch in scoring(code).stretches]
            code.plans[cls] = cls([*starts, *(op for op in ops if isinstance(op, TakeActions | NextRound))])
        course: Stopping = code.plans[cls]
        return course

    def skips(self, op: Op) -> bool:
        return op.is_idle and op not in self._ops

    def step(self, routine: Routine, op: Instruction, skipped: Sequence[int]) -> machine.Step:
        return (lambda state, frame: _STOP) if op in self._ops else op.run


def passing(state: State, luck: Luck) -> Iterator[State]:
    """Goes on with no actions. Gives one changing state at each activation, new round and stretch that scores."""
    trial, course = Trial(state, luck), Stopping.at_landmarks(state.code)
    state = trial.state
    del state.frames[1:]
    with suppress(RulesError):  # a mistake in the rules is for real play to report
        for _ in range(_MOST_STOPS):
            trial.answers = 0
            if trial.run(course=course) is not _STOP:
                return
            yield state
            if isinstance(state.frames[0].op, TakeActions):
                state.frames[0].pc += 1
            elif prompt := machine.step(state):
                if not (answer := trial.answer(prompt)):
                    return
                machine.resume(state, prompt, answer)


def activations_left(state: State, side: Thing, luck: Luck, known: dict[Thing, int]) -> int:
    """How many more a side has in this round than the others have. `known` keeps that by who acts second."""
    actors: list[Thing] = []
    for later in passing(state, luck):
        if isinstance(later.frames[0].op, NextRound):
            break
        if isinstance(later.frames[0].op, TakeActions):
            actors.append(later.active)
            if len(actors) == 2 and later.active in known:
                return known[later.active]
    lead = sum(1 if state.decider(actor) is side else -1 for actor in actors)
    return known.setdefault(actors[1], lead) if actors[1:] else lead


@read_once
def set_between_activations(program: Program) -> set[Name]:
    """The state that the sequence sets by itself, where no player chooses the value."""
    fixed = [op for op in program.sequence.ops if isinstance(op, Assign) and isinstance(op.value, Constant)]
    return {op.variable.name for op in fixed}


def next_round(state: State, luck: Luck) -> State | None:
    """The state as the next round begins, if there is one."""
    return next((later for later in passing(state, luck) if isinstance(later.frames[0].op, NextRound)), None)


class Calendar:
    def __init__(self, state: State, luck: Luck) -> None:
        self.first_round = self.last_round = max(1, state.round)
        starts = {stretch.start: stretch for stretch in scoring(state.code).stretches}
        found: dict[Hashable, list[Visit]] = {}
        for later in passing(_past_the_set_up(state), luck):
            frame, self.last_round = later.frames[0], max(1, later.round)
            if frame.pc in starts:
                weight = _SURE * _FADING ** (self.last_round - self.first_round)
                kept = Frame(frame.routine, frame.pc, dict(frame.locals), frame.grant)
                about = later.value(frame.op.subject, frame.locals)
                found.setdefault((frame.pc, about), []).append(Visit(starts[frame.pc], kept, later.round, weight))
            if later.round >= self.first_round + _MOST_ROUNDS:
                break
        self.visits = sorted(_merged(state, list(found.values())), key=lambda visit: visit.round)[:_MOST_VISITS]

    @property
    def rounds_left(self) -> int:
        """With this one."""
        return self.last_round - self.first_round + 1


def _past_the_set_up(state: State) -> State:
    """Setting models down is dear, and does not change when the game is scored."""
    starts = [pc for pc, op in enumerate(state.code.program.sequence.ops) if isinstance(op, NextRound)]
    if state.round or not starts or state.frames[0].pc > starts[0]:
        return state
    state = state.copy()
    state.frames[0].pc = starts[0]
    return state


def _merged(state: State, series: list[list[Visit]]) -> Iterator[Visit]:
    """One visit to a stretch stands for all. If the round makes a difference there, the next is run apart."""
    for visits in series:
        if visits[1:] and _minds_the_round(state, visits[0].stretch):
            yield visits.pop(0)
        yield visits[-1]._replace(weight=min(_MOST_WEIGHT, max(_LEAST_WEIGHT, sum(one.weight for one in visits))))


def _minds_the_round(state: State, stretch: range) -> bool:
    program = state.code.program
    idle = program.book.cards.keys() - {card.id for held in state.cards.values() for card in held}
    ops = [op for pc in stretch if (op := program.sequence.ops[pc]).rule not in idle]
    return any(expr.reads & Aspect.ROUND for op in ops for expr in op.reads())
