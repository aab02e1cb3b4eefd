"""Where the machine pauses for the odds: at the end of the question, and wherever equal states should be merged."""

from collections.abc import Callable, Sequence
from typing import Any

from rulelang.analysis.odds.watching import OddsError, WatchedState
from rulelang.engine import machine
from rulelang.engine.instructions.changes import Assign, Let
from rulelang.engine.instructions.control import Enter, Return
from rulelang.engine.instructions.instruction import Instruction
from rulelang.engine.instructions.options import Menu
from rulelang.engine.machine import Course, Endless, Pause, Step
from rulelang.engine.program.op import Forking, Op
from rulelang.engine.program.program import Routine
from rulelang.engine.program.state import Frame
from rulelang.engine.prompts.prompt import Accepted, Prompt
from rulelang.engine.prompts.question_prompts import Asking
from rulelang.language.declarations.types import DICE, NUMBER
from rulelang.memo import Memo
from rulelang.table.table import Unknown

THE_END = Pause("the action or the step that the question is about is over")
MERGE = Pause("the state may branch here, or many states may have become one")


class ToTheEnd(Course):
    def step(self, routine: Routine, op: Instruction, skipped: Sequence[int]) -> Step:
        def return_unless_it_is_the_end(state: Any, frame: Frame) -> Prompt | None:
            return THE_END if len(state.frames) - 1 == state.depth else op.run(state, frame)

        return return_unless_it_is_the_end if isinstance(op, Return) else op.run


class ToTheNextFork(ToTheEnd):
    def __init__(self) -> None:
        super().__init__()
        self._after_counting = Memo(_steps_after_counting)

    def skips(self, op: Op) -> bool:
        return op.is_idle or isinstance(op, Enter)  # with no log to write, a phase's heading does nothing

    def step(self, routine: Routine, op: Instruction, skipped: Sequence[int]) -> Step:
        if isinstance(op, Menu) and len(op.offers) == 1:  # it is seldom open
            return lambda state, frame: None if op.passes_by(state, frame) else MERGE
        if op.facts.forking is Forking.LEAVES or not self._merges_at(routine, op, skipped):
            return super().step(routine, op, skipped)
        return lambda state, frame: MERGE

    def _merges_at(self, routine: Routine, op: Op, skipped: Sequence[int]) -> bool:
        return op.facts.forking is not Forking.STRAIGHT or not self._after_counting[routine].isdisjoint(skipped)


class ToTheNextInstruction(ToTheNextFork):
    """Pauses after a choice once the options not taken cannot matter, so that equal states merge."""

    def _merges_at(self, routine: Routine, op: Op, skipped: Sequence[int]) -> bool:
        return True


def _steps_after_counting(routine: Routine) -> set[int]:
    """Once dice have been counted their faces seldom matter, so the next step is a good place to merge."""
    found, counted = set(), False
    for pc, op in enumerate(routine.ops):
        if isinstance(op, Enter):
            if counted:
                found.add(pc)
            counted = False
        elif isinstance(op, Let | Assign) and op.value.type == NUMBER:
            counted |= any(expr.type == DICE for expr in op.value.walk())
    return found


def run_for_odds(
    state: WatchedState, course: Course, answer_for: Callable[[Prompt], Accepted | None] | None = None
) -> Prompt:
    """Raises Unknown for a fact that a real table must give."""
    try:
        stop = machine.run(state, answer_for, course, floor=state.depth)
    except Endless:
        raise OddsError("these odds have no end: the rules loop for ever") from None
    if isinstance(stop, Asking):
        raise Unknown(stop.first)
    return stop
