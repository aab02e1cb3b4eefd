"""An instruction, as the machine runs it.

`run` either moves its frame on and returns None, or changes nothing and returns a prompt; `resume`
then carries on with the answer. `run` may raise Unknown before it has changed anything, and is run
again once the players have answered. So it must ask all that `resume` will need.
"""

from abc import abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar, dataclass_transform

from rulelang.engine.judging.endings import Ending
from rulelang.engine.operations.expression import Expr, Name
from rulelang.engine.operations.names import Local, Variable
from rulelang.engine.program.events import Event
from rulelang.engine.program.op import Label, Op, slots_in
from rulelang.engine.program.state import Frame, State
from rulelang.engine.prompts.offer_prompts import Offers
from rulelang.engine.prompts.prompt import Accepted, Prompt
from rulelang.table.things import Thing

Record = TypeVar("Record")
_SEARCH_IN_VAIN = 500  # instructions


@dataclass_transform(eq_default=False)
def instruction(cls: type[Record]) -> type[Record]:
    """Makes a record that is equal only to itself, as the same words on two lines are two instructions."""
    cls.__doc__ = cls.__doc__ or cls.__name__  # or dataclass spends half of its time in making one up
    return dataclass(eq=False, repr=False, match_args=False)(cls)


class Instruction(Op):
    @abstractmethod
    def run(self, state: State, frame: Frame) -> Prompt | None: ...

    def resume(self, state: State, frame: Frame, answer: Accepted) -> None:
        raise NotImplementedError("an instruction that returns a prompt must take its answer")

    def who(self, state: State, frame: Frame) -> Thing:
        subject: Thing = state.code.function(self.subject)(state, frame.locals)
        return subject

    def side(self, state: State, frame: Frame) -> str:
        """The side that decides."""
        return state.decider(self.who(state, frame)).id

    def heading(self, state: State, frame: Frame, text: str) -> str:
        """A prompt's text, led by whom it is about and by the rule or the block that asks."""
        block = self.within[-1].name if self.within else frame.routine.name
        about, who = self.rule if self.in_hook else block, self.who(state, frame)
        return f"{about}: {text}" if who.kind == "game" else f"{who}, {about}: {text}"

    def tell(self, state: State, frame: Frame, kind: str, text: str, only_for: str | None = None, **data: Any) -> None:
        if state.log is not None:
            span, book = self.span, state.code.program.book
            house_rule = book.house_rule_at(span) if book.house_rules else None
            only_for = only_for or (self.side(state, frame) if self.secret else None)
            state.log.append(Event(kind, text, span.file, span.line, self.rule or None, house_rule, only_for, data))


class Attempt(Instruction):
    """One that a player may decline, or that may come to nothing. The assembler sets these."""

    failed: Label  # where play then goes on
    optional: bool
    is_foreseen = False  # whether the rules say what happens if it comes to nothing

    def tell_skipped(self, state: State, frame: Frame, text: str) -> None:
        """The players expect a line that they had no say in to happen, so the log says when it cannot."""
        if state.log is not None and not (self.optional or self.is_foreseen or _hangs_on_a_secret(frame)):
            self.tell(state, frame, "announcement", text)

    def searched(self, state: State, has_found: bool, ending: Ending | None = None) -> bool:
        """Counts a search of the table that found nothing as work, or a loop round it would run for hours."""
        if not has_found:
            state.effort += _SEARCH_IN_VAIN + (ending.effort if ending else 0)
        return has_found

    def exits(self) -> Iterable[Label]:
        return (self.failed,)


def _hangs_on_a_secret(frame: Frame) -> bool:
    """Whether play is under a test of a secret, or under the `otherwise` of one."""
    ops, here = frame.routine.ops, frame.pc
    tests = (op for op in ops[:here] if any(op.exits()) and any(expr.is_secret for expr in op.reads()))
    ways_past = (label.pc for op in tests for label in op.exits())
    return any(pc > here or any(label.pc > here for label in ops[pc - 1].exits()) for pc in ways_past)


class Offering(Instruction):
    """One that offers actions or options."""

    def make_sure_of_one(self, prompt: Offers) -> None:
        prompt.make_sure_of_one()


class Naming(Instruction):
    """One that gives a name its value. A position runs these on its way to the acting model, and skips the rest."""

    slot: int

    @property
    @abstractmethod
    def source(self) -> Expr:
        """The value, or the group that it is picked from."""

    def reads(self) -> Sequence[Expr]:
        return (self.source,)

    def writes(self) -> Iterable[Name]:
        return (self.slot,)

    def slots_overwritten(self) -> Iterable[int]:
        return (self.slot,)


class Changing(Instruction):
    """One that puts a new value in a variable."""

    variable: Variable

    @abstractmethod
    def sources(self) -> Sequence[Expr]:
        """What the new value is made from."""

    def reads(self) -> Sequence[Expr]:
        return self.variable, *self.sources()

    def writes(self) -> Iterable[Name]:
        return (self.variable.name,)

    def slots_needed(self) -> frozenset[int]:
        return slots_in([self.subject, *self.variable.args, *self.sources()])

    def slots_overwritten(self) -> Iterable[int]:
        return (self.variable.slot,) if isinstance(self.variable, Local) else ()
