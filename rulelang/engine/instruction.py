"""An Op made ready to run, and the table of what each kind of Op does.

A `run` function either moves its frame on and returns None, or changes nothing and returns a
prompt; `resume` then carries on with the answer. `run` may raise Unknown before it has changed
anything, and is run again once the players have answered; so it asks all that `resume` will need.
"""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from rulelang.engine.events import Event
from rulelang.engine.prompts import Accepted, Prompt
from rulelang.engine.state import Frame, State
from rulelang.language.program import Op
from rulelang.table.things import Thing

if TYPE_CHECKING:
    from rulelang.engine.code import Code

Run = Callable[["Instruction", State, Frame], Prompt | None]
Resume = Callable[["Instruction", State, Frame, Accepted], None]
RUN: dict[str, Run] = {}
RESUME: dict[str, Resume] = {}
_WORK_PER_INSTRUCTION = 200


def runs(*kinds: str) -> Callable[[Run], Run]:
    def register(run: Run) -> Run:
        RUN.update(dict.fromkeys(kinds, run))
        return run

    return register


def resumes(kind: str) -> Callable[[Resume], Resume]:
    return lambda resume: RESUME.setdefault(kind, resume)


class Instruction:
    __slots__ = ("op", "args", "subject", "run", "data", "slot", "jump", "cost")

    def __init__(self, op: Op, code: "Code") -> None:
        self.op, self.data, self.run = op, op.data, RUN[op.kind]
        self.args = [code.function(arg) for arg in op.args]
        self.subject = code.function(op.subject)
        self.slot = op.slot or 0
        self.jump = op.jump.pc if op.jump else -1
        self.cost = 1 + sum(arg.work for arg in op.args) // _WORK_PER_INSTRUCTION

    def values(self, state: State, frame: Frame) -> list[Any]:
        return [arg(state, frame.locals) for arg in self.args]

    def who(self, state: State, frame: Frame) -> Thing:
        subject: Thing = self.subject(state, frame.locals)
        return subject

    def side(self, state: State, frame: Frame) -> str:
        decider = state.code.function(self.op.decider) if self.op.decider else self.subject
        return state.decider(decider(state, frame.locals)).id

    def heading(self, state: State, frame: Frame, text: str) -> str:
        """A prompt's text, led by whom it is about and by the rule or the block that asks."""
        about = self.op.rule if self.op.in_hook else self.op.within[-1].name if self.op.within else frame.routine.name
        who = self.who(state, frame)
        return f"{about}: {text}" if who.kind == "game" else f"{who}, {about}: {text}"

    def tell(self, state: State, frame: Frame, kind: str, text: str, only_for: str | None = None, **data: Any) -> None:
        if state.log is not None:
            op = self.op
            house_rule = state.code.program.book.house_rule_at(op.span)
            only_for = only_for or (self.side(state, frame) if op.secret else None)
            state.log.append(Event(kind, text, op.span.file, op.span.line, op.rule or None, house_rule, only_for, data))


def instruction_for(op: Op, code: "Code") -> Instruction:
    return code.instructions.get(op) or code.instructions.setdefault(op, Instruction(op, code))
