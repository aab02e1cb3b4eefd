"""Runs a state on until it needs something.

The machine is a stack of frames: the game's sequence at the bottom, and a frame above it for each
action under way. It runs the top frame's instructions until one returns a prompt. That
instruction stays current, so the prompt can be made again from the state alone, and an answer goes
to the same instruction's `resume`. The machine decides nothing. Its caller says which prompts it
answers without asking (dice, and choices with one option), and those count towards the limit on
instructions, so that a loop cannot hide behind them.

This is the only loop over instructions. A caller that must count them or stop at some, as coverage
and the odds do, gives it a Course.
"""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Self, cast

from rulelang.engine.instructions.acting import TakeActions
from rulelang.engine.instructions.control import Loop
from rulelang.engine.instructions.instruction import Instruction
from rulelang.engine.program.code import Code
from rulelang.engine.program.op import Op, Role
from rulelang.engine.program.program import Routine
from rulelang.engine.program.state import Frame, State
from rulelang.engine.prompts.prompt import Accepted, Prompt
from rulelang.engine.prompts.question_prompts import Asking
from rulelang.language import limits
from rulelang.language.diagnostics import Diagnostic, RulesError
from rulelang.language.source import Span
from rulelang.memo import Memo
from rulelang.pacing import pacer
from rulelang.table.table import Unknown

COST_OF_AN_ANSWER = 50
_WORK_PER_INSTRUCTION = 200
_PACE_EVERY = 500
_WATCH_FROM = limits.INSTRUCTIONS * 9 // 10

Step = Callable[[State, Frame], Prompt | None]
Lane = Memo[int, tuple[int, Step, int]]  # from a program counter: the first one that is not skipped, its step and cost


class Pause(Prompt):
    """A course returns one in place of an instruction's own result. It is never answered."""

    def __init__(self, why: str) -> None:
        super().__init__("pause", None, why)


FLOOR_REACHED = Pause("the frames that were to be run have ended")


class Endless(RulesError):
    """The rules ran past the limit on instructions with no choice for any player."""


class Course:
    """How the machine takes each instruction. This one just runs it, and skips those that do nothing."""

    def __init__(self) -> None:
        self.lanes: Memo[Routine, Lane] = Memo(lambda routine: Memo(partial(self._entry, routine)))

    @classmethod
    def of(cls, code: Code) -> Self:
        course: Self = code.plans.get(cls) or code.plans.setdefault(cls, cls())
        return course

    def skips(self, op: Op) -> bool:
        return op.is_idle

    def step(self, routine: Routine, op: Instruction, skipped: Sequence[int]) -> Step:
        """What to call at an instruction, which was reached past those at the `skipped` counters."""
        return op.run

    def _entry(self, routine: Routine, pc: int) -> tuple[int, Step, int]:
        skipped = []
        while self.skips(op := routine.ops[pc]):
            skipped.append(pc)
            [pc] = op.successors(pc)
        work = sum(expr.work for expr in op.works_out())
        return pc, self.step(routine, cast(Instruction, op), skipped), 1 + work // _WORK_PER_INSTRUCTION


class _Counting(Course):
    """Counts the lines that are reached, for the coverage of examples."""

    def skips(self, op: Op) -> bool:
        return op.is_idle and op.facts.role is Role.PLUMBING

    def step(self, routine: Routine, op: Instruction, skipped: Sequence[int]) -> Step:
        def counted(state: State, frame: Frame) -> Prompt | None:
            if state.code.reached is not None:
                state.code.reached[op.span] += 1
            return op.run(state, frame)

        return op.run if op.facts.role is Role.PLUMBING else counted


def run(
    state: State,
    answer_for: Callable[[Prompt], Accepted | None] | None = None,
    course: Course | None = None,
    floor: int = 0,
) -> Prompt:
    """Changes `state`, and returns the first pause, or the first prompt that `answer_for` leaves unanswered.

    The lowest `floor` frames are never run. Raises Endless.
    """
    if course is None:
        usual = Course if state.code.reached is None else _Counting
        course = state.code.plans.get(usual) or usual.of(state.code)
    lanes = course.lanes
    frames, frame, spent, next_look = state.frames, None, 0, _PACE_EVERY
    loops: dict[tuple[int, int], Span] = {}
    while True:
        if frames[-1] is not frame:
            if len(frames) <= floor:
                return FLOOR_REACHED
            frame = frames[-1]
            lane = lanes[frame.routine]
        frame.pc, take, cost = lane[frame.pc]
        spent += cost
        if (work := spent + state.effort) > next_look:
            next_look = min(work + _PACE_EVERY, _WATCH_FROM)
            if pace := pacer.get():
                pace()
            if work > _WATCH_FROM:
                _watch_for_loops(state, spent, loops)
        try:
            prompt = take(state, frame)
        except Unknown as unknown:
            prompt = _asking(state, unknown)
        if prompt is None:
            continue
        if type(prompt) is Pause:
            state.effort += spent
            return prompt
        answer = answer_for(prompt) if answer_for else None
        if answer is None:
            state.effort = 0
            return prompt
        spent += COST_OF_AN_ANSWER
        resume(state, prompt, answer)


def step(state: State) -> Prompt | None:
    """Runs the current instruction alone."""
    try:
        return current(state).run(state, state.frames[-1])
    except Unknown as unknown:
        return _asking(state, unknown)


def resume(state: State, prompt: Prompt, answer: Accepted) -> None:
    frame, op = state.frames[-1], current(state)
    if isinstance(prompt, Asking):
        prompt.teach(state, answer.value)
        only_for = prompt.side if prompt.secret else None
        op.tell(state, frame, "fact", f"{prompt.text} {answer.label}", only_for, value=answer.record)
    else:
        op.resume(state, frame, answer)


def current(state: State) -> Instruction:
    return cast(Instruction, state.frames[-1].op)


def _asking(state: State, unknown: Unknown) -> Asking:
    op = current(state)
    return Asking.about(state, unknown, op.side(state, state.frames[-1]), op.secret)


def _watch_for_loops(state: State, spent: int, loops: dict[tuple[int, int], Span]) -> None:
    """Near the limit, notes each loop that is still going round, so that the outermost can be blamed."""
    frame = state.frames[-1]
    if isinstance(op := frame.op, Loop | TakeActions):
        loops[len(state.frames), op.to.pc if isinstance(op, Loop) else frame.pc] = op.span
    if spent + state.effort > limits.INSTRUCTIONS:
        message = f"this loop does not end: it ran {limits.INSTRUCTIONS:,} instructions without a choice for any player"
        hint = 'something in it has to change its condition, or "end" a block round it'
        raise Endless([Diagnostic.at(loops[min(loops)] if loops else op.span, message, hint)])
