"""Runs a state on until it needs something.

The machine is a stack of frames: the game's sequence at the bottom, and a frame above it for each
action under way. It runs the top frame's instructions until one returns a prompt. That
instruction stays current, so the prompt can be made again from the state alone, and an answer goes
to the same instruction's `resume`. The machine decides nothing. Its caller says which prompts it
answers without asking (dice, and choices with one option), and those count towards the limit on
instructions, so that a loop cannot hide behind them.
"""

from collections.abc import Callable
from typing import cast

from rulelang.engine import instructions  # noqa: F401 (fills the tables)
from rulelang.engine.asking import question_of
from rulelang.engine.instruction import RESUME, instruction_for
from rulelang.engine.prompts import Accepted, Asking, Prompt
from rulelang.engine.state import State
from rulelang.language import limits
from rulelang.language.diagnostics import RulesError, mistake
from rulelang.language.source import Span
from rulelang.table.asked import AskedTable
from rulelang.table.table import Unknown

COST_OF_AN_ANSWER = 50
_WATCH_FROM = limits.INSTRUCTIONS * 9 // 10
_BOOKKEEPING = frozenset({"jump", "loop", "reset", "forget", "finish", "return", "walk", "stride"})


def run(state: State, answer_for: Callable[[Prompt], Accepted | None] = lambda prompt: None) -> Prompt:
    """Changes `state`, and returns the first prompt that `answer_for` leaves unanswered."""
    code, frames, spent = state.code, state.frames, 0
    ready, reached = code.instructions, code.reached
    loops: dict[tuple[int, int], Span] = {}
    state.effort = 0
    while spent + state.effort < limits.INSTRUCTIONS:
        frame = frames[-1]
        ops = frame.routine.ops
        while (op := ops[frame.pc]).kind == "mark" and reached is None:
            frame.pc += 1
        instruction = ready.get(op) or instruction_for(op, code)
        spent += instruction.cost
        if spent + state.effort > _WATCH_FROM and op.kind in ("loop", "actions"):
            loops[len(frames), instruction.jump if op.kind == "loop" else frame.pc] = op.span
        if reached is not None and op.kind not in _BOOKKEEPING:
            reached[op.span] += 1
        try:
            prompt = instruction.run(instruction, state, frame)
        except Unknown as unknown:
            prompt = Asking(question_of(unknown), instruction.side(state, frame))
        if prompt is not None:
            answer = answer_for(prompt)
            if answer is None:
                return prompt
            spent += COST_OF_AN_ANSWER
            resume(state, prompt, answer)
    raise _endless(loops[min(loops)] if loops else frames[-1].op.span)


def resume(state: State, prompt: Prompt, answer: Accepted) -> None:
    frame = state.frames[-1]
    instruction = instruction_for(frame.op, state.code)
    if isinstance(prompt, Asking):
        state.table = cast(AskedTable, state.table).knowing(prompt.question.key, answer.value)
        only_for = prompt.side if prompt.secret else None
        instruction.tell(state, frame, "fact", f"{prompt.text} {answer.label}", only_for, value=answer.record)
    else:
        RESUME[frame.op.kind](instruction, state, frame, answer)


def _endless(loop: Span) -> RulesError:
    message = f"this loop does not end: it ran {limits.INSTRUCTIONS:,} instructions without a choice for any player"
    return mistake(loop, message, 'something in it has to change its condition, or "end" a block round it')
