"""Instructions that change names and state."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import Any

from rulelang.engine.instructions.instruction import Changing, Instruction, Naming, instruction
from rulelang.engine.instructions.sentence import Saying, Sentence
from rulelang.engine.judging.explain import Explainer, has_modifiers, worked
from rulelang.engine.operations.expression import Expr, Name
from rulelang.engine.operations.names import Constant, Local, StateOf, Variable, is_slot
from rulelang.engine.program.events import Bookkeeping
from rulelang.engine.program.op import Facts, Forking, Role
from rulelang.engine.program.state import Frame, State
from rulelang.engine.world.aspects import Aspect
from rulelang.engine.world.dice import Pool
from rulelang.engine.world.values import as_data, shown
from rulelang.language.declarations.rulebook import Field
from rulelang.language.declarations.types import DICE, TRUTH
from rulelang.table.things import NOBODY


def _notes(state: State, frame: Frame, value: Expr) -> str:
    """The modifiers that went into a value, for the log."""
    return Explainer(state, frame.locals).working(value) if has_modifiers(state, value) else ""


def _changed_dice(variable: Variable, before: Pool, after: Pool) -> str:
    name, gone = variable.span.text, before.less(after)
    if not after.dice and not after.bonuses:
        return f"{shown(gone)} {'are' if gone.dice[1:] else 'is'} taken from {name}, which leaves no dice"
    was = f" (was {shown(before)})" if before.dice and before.faces != after.faces else ""
    return f"{name} now shows {worked(after) if after.bonuses else shown(after)}{was}"


@instruction
class Let(Naming):
    slot: int
    value: Expr
    name: str = ""
    facts = Facts(Role.PREPARING, Forking.STRAIGHT, Aspect.NOTHING, shows_values=False)

    @property
    def source(self) -> Expr:
        return self.value

    def run(self, state: State, frame: Frame) -> None:
        value = state.code.function(self.value)(state, frame.locals)
        if state.log is not None and type(value) in (int, float) and (notes := _notes(state, frame, self.value)):
            text = f"{self.name or self.value.span.text} is {shown(value, self.value.type)}{notes}"
            self.tell(state, frame, "value", text)
        frame.locals[self.slot] = value
        frame.pc += 1


@instruction
class LetTwice(Let):
    """No instruction reads the copy. A prompt does, to show how far a loop has got."""

    copy: int = 0

    def writes(self) -> Iterable[Name]:
        return self.slot, self.copy

    def run(self, state: State, frame: Frame) -> None:
        super().run(state, frame)
        frame.locals[self.copy] = frame.locals[self.slot]


@instruction
class Forget(Instruction):
    """Clears some slots, so that a line which is skipped leaves no stale value."""

    slots: list[int]
    facts = Facts(Role.PLUMBING, Forking.STRAIGHT, Aspect.NOTHING, shows_values=False)

    def reads(self) -> Sequence[Expr]:
        return ()

    def writes(self) -> Iterable[Name]:
        return self.slots

    def slots_overwritten(self) -> Iterable[int]:
        return self.slots

    def run(self, state: State, frame: Frame) -> None:
        for slot in self.slots:
            frame.locals.pop(slot, None)
        frame.pc += 1


@instruction
class Assign(Changing):
    variable: Variable
    value: Expr
    quietly: bool = False
    facts = Facts(Role.EFFECT, Forking.STRAIGHT, Aspect.VALUES, shows_values=True)

    def sources(self) -> Sequence[Expr]:
        return (self.value,)

    @property
    def names_a_thing(self) -> bool:
        """As `set Active Side to it` does."""
        is_it = isinstance(self.subject, Local) and is_slot(self.value, self.subject.slot)
        return is_it and isinstance(self.variable, StateOf)

    def shown(self) -> Sequence[Expr]:
        """Setting open state from a secret reveals it on purpose, and a change of secret state hides itself."""
        return (self.variable,) if isinstance(self.variable, Local) else ()

    def run(self, state: State, frame: Frame) -> None:
        names, variable = frame.locals, self.variable
        value = state.code.function(self.value)(state, names)
        if state.log is not None and not self.quietly and (before := state.value(variable, names)) != value:
            if isinstance(variable, StateOf):
                self._tell_change(state, frame, variable, before, value)
            elif variable.type == DICE:
                self.tell(state, frame, "dice", _changed_dice(variable, before, value), faces=as_data(value))
        state.store(variable, names, value)
        frame.pc += 1

    def _tell_change(self, state: State, frame: Frame, variable: StateOf, before: Any, value: Any) -> None:
        field, owner = variable.field, state.value(variable.owner, frame.locals)
        if owner is NOBODY:
            return
        if field.type == TRUTH:
            text = f"{owner} {'becomes' if value else 'is no longer'} {field.name}"
        else:
            whose = "" if owner.kind == "game" else f"{owner}'s "
            was = f" (was {shown(before, field.type)})" if before and field.type.is_amount else ""
            text = f"{whose}{field.name}: {shown(value, field.type)}{was}{_notes(state, frame, self.value)}"
        kind = "reveal" if self.value.is_secret and not field.secret else "change"
        only_for = state.decider(owner).id if field.secret else None
        data = {"thing": owner.id, "name": field.name, "value": as_data(value), "was": as_data(before)}
        self.tell(state, frame, kind, text, only_for, **data)
        if field.bookkeeping and kind == "change" and state.log:
            state.log[-1] = Bookkeeping(*state.log[-1])


@instruction
class ResetState(Instruction):
    field: Field
    owners: Expr | None  # None for all that have such state
    facts = Facts(Role.PLUMBING, Forking.STRAIGHT, Aspect.VALUES, shows_values=False)

    def reads(self) -> Sequence[Expr]:
        return (self.owners,) if self.owners else ()

    def writes(self) -> Iterable[Name]:
        return (self.field,)

    def run(self, state: State, frame: Frame) -> None:
        if self.owners:
            state.reset(self.field, state.value(self.owners, frame.locals))
        elif state.code.program.worked_out_start(self.field):
            state.reset(self.field, state.owners_of(self.field))
        else:
            state.values[self.field] = state.blank_column(self.field)
        frame.pc += 1


class ResetOnLeaving(ResetState):
    """For a step that an `end` leaves before its own reset."""


def _set_flag(value: bool, said: Saying) -> None:
    said.emit(Assign(said.flag_of(said.args[0]), Constant(value, TRUTH)))


SENTENCES = (
    Sentence("{thing} becomes {name}", partial(_set_flag, True), "Sets yes-or-no state to yes."),
    Sentence("{thing} is no longer {name}", partial(_set_flag, False), "Sets yes-or-no state to no."),
)
