"""Instructions that pick one member of a group."""

from rulelang.engine.instructions.instruction import Attempt, Naming, instruction
from rulelang.engine.operations.expression import Expr
from rulelang.engine.program.op import Facts, Forking, Role
from rulelang.engine.program.state import Frame, State
from rulelang.engine.prompts.prompt import DECLINE, DECLINED, Accepted, Choice, Draw, Prompt, options_for
from rulelang.engine.world.aspects import Aspect
from rulelang.engine.world.values import as_data, default_of
from rulelang.table.things import Thing

NEXT = "next"  # the name of the choice that a `for each` makes


class Pick(Attempt, Naming):
    group: Expr

    @property
    def source(self) -> Expr:
        return self.group

    def _come_to_nothing(self, frame: Frame) -> None:
        frame.locals[self.slot] = default_of(self.group.type.member)
        frame.pc = self.failed.pc


@instruction
class TakeFirst(Pick):
    """Nobody chooses: the members come in the order in which they are listed."""

    slot: int
    group: Expr
    facts = Facts(Role.PREPARING, Forking.STRAIGHT, Aspect.NOTHING, shows_values=True)

    def run(self, state: State, frame: Frame) -> None:
        if members := state.code.function(self.group)(state, frame.locals):
            frame.locals[self.slot] = members[0]
            frame.pc += 1
        else:
            self._come_to_nothing(frame)


@instruction
class Choose(Pick):
    slot: int
    group: Expr
    name: str
    at_random: bool = False
    facts = Facts(Role.PREPARING, Forking.FORKS, Aspect.NOTHING, shows_values=True)

    @property
    def _verb(self) -> str:
        return "draw" if self.at_random else "choose"

    def run(self, state: State, frame: Frame) -> Prompt | None:
        members = state.value(self.group, frame.locals)
        hides_that_there_are_none = self.secret and self.optional
        if not members and not hides_that_there_are_none:
            if self.name != NEXT:
                self.tell_skipped(state, frame, f"There is no {self.name} to {self._verb}: {self.span.text}")
            self._come_to_nothing(frame)
            return None
        if len(members) == 1 and self.name == NEXT:
            frame.locals[self.slot] = members[0]
            frame.pc += 1
            return None
        options = options_for(members, self.group.type, state.roster) + ([DECLINE] if self.optional else [])
        what = f"the next {self.group.type.kind}" if self.name == NEXT else self.name
        text = self.heading(state, frame, f"{self._verb} {what}")
        return (Draw if self.at_random else Choice)(self.name, self.side(state, frame), text, options, self.secret)

    def resume(self, state: State, frame: Frame, answer: Accepted) -> None:
        if answer.value is DECLINED:
            self._come_to_nothing(frame)
            return
        if state.log is not None and (self.at_random or self.name != NEXT):
            self._tell_picked(state, frame, answer)
        frame.locals[self.slot] = answer.value
        frame.pc += 1

    def _tell_picked(self, state: State, frame: Frame, answer: Accepted) -> None:
        who = self.who(state, frame)
        chooser = who if who.kind in ("model", "unit") else state.decider(who)
        kind, text = "choice", f"{chooser} chooses {self.name}: {answer.label}"
        if self.at_random:
            drawn = state.roster.full_name(answer.value) if isinstance(answer.value, Thing) else answer.label
            kind, text = "draw", f"{drawn} is drawn"
        self.tell(state, frame, kind, text, thing=chooser.id, name=self.name, value=as_data(answer.value))
