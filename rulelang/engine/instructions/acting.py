"""Instructions that have a model or a unit take actions."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from rulelang.engine.instructions.changes import Assign
from rulelang.engine.instructions.instruction import Attempt, Instruction, Offering, instruction
from rulelang.engine.judging.legality import Judge
from rulelang.engine.operations.expression import Expr, Lookup, Name
from rulelang.engine.operations.phrase import Phrase, Use
from rulelang.engine.program.offer import Clause
from rulelang.engine.program.op import Facts, Forking, Label, Op, Role
from rulelang.engine.program.state import Activating, Frame, Grant, State
from rulelang.engine.prompts.offer_prompts import ActionPrompt
from rulelang.engine.prompts.prompt import DECLINED, Accepted, Prompt
from rulelang.engine.world.aspects import Aspect
from rulelang.engine.world.world import Locals, World
from rulelang.language import limits
from rulelang.language.declarations.types import TRUTH
from rulelang.language.diagnostics import listed, mistake
from rulelang.language.source import Span
from rulelang.table.table import Unknown
from rulelang.table.things import Thing


class Activate(Instruction):
    facts = Facts(Role.EFFECT, Forking.STRAIGHT, Aspect.HISTORY, shows_values=False)

    def reads(self) -> Sequence[Expr]:
        return ()

    def writes(self) -> Iterable[Name]:
        return ()

    def run(self, state: State, frame: Frame) -> None:
        model = self.who(state, frame)
        state.done = {**state.done, model: ()}
        if state.standing(model):
            self.tell(
                state, frame, "activation", f"{model} activates", thing=model.id, side=state.roster[model].side.id
            )
        frame.pc += 1


class BeginsActions(Offering):
    """What the action goes on to change is said by the action's own instructions."""

    facts = Facts(Role.OFFER, Forking.BEGINS_ACTIONS, Aspect.HISTORY, shows_values=False)

    def writes(self) -> Iterable[Name]:
        return ()

    def exits(self) -> Iterable[Label]:
        return [region.end for region in self.within]

    def _begin(self, state: State, frame: Frame, action: str, grant: Grant) -> None:
        if len(state.frames) > limits.NESTING:
            raise mistake(self.span, f"actions have set each other off more than {limits.NESTING} deep")
        state.push_action(state.code.program.actions[action], self.who(state, frame), grant)


@instruction
class TakeActions(BeginsActions, Activating):
    must: tuple[Clause, ...]
    phase: str  # the node of the action graph that offers the actions
    lead_in: tuple[Op, ...]  # the lines on the way here that name things or count rounds
    guards: tuple[Expr, ...]  # of the hooks that it stands in

    def reads(self) -> Sequence[Expr]:
        return [clause.test for clause in self.must]

    def works_out(self) -> Sequence[Expr]:
        return ()

    def ways_here(self) -> int:
        """How many ways through `lead_in` a position tries, to find one on which the rules would pick its model."""
        return 10_000

    def things_named(self) -> list[Assign]:
        """The lines of `lead_in` that keep a thing in state."""
        return [op for op in self.lead_in if isinstance(op, Assign)]

    def is_reached(self, state: State, names: Locals) -> bool:
        """Whether a position may start here. A guard that needs a question to the players counts as false."""
        with suppress(Unknown):
            return all(state.value(guard, dict(names)) for guard in self.guards)
        return False

    def run(self, state: State, frame: Frame) -> Prompt | None:
        if not state.can_act(self.who(state, frame)):
            frame.pc += 1
            return None
        text, offered = self.heading(state, frame, "choose an action"), state.code.program.graph.offered_by(self.phase)
        prompt = ActionPrompt(state, frame, text, offered, Grant())
        prompt.can_end(self.must)
        self.make_sure_of_one(prompt)
        return prompt

    def resume(self, state: State, frame: Frame, answer: Accepted) -> None:
        if answer.value is DECLINED:
            frame.pc += 1
        else:
            self._begin(state, frame, answer.value, Grant())


class Performance(NamedTuple):
    actions: tuple[str, ...]
    parameters: tuple[str, ...]  # those that the line fixes
    free: bool
    waived: frozenset[Span]

    def grant(self, state: State, model: Thing, values: Sequence[object]) -> Grant:
        own_history = None if model is state.active else state.done.get(model, ())
        return Grant(self.free, tuple(zip(self.parameters, values, strict=True)), own_history, self.waived)


@instruction
class Perform(BeginsActions, Attempt):
    performance: Performance
    values: Sequence[Expr]
    is_by_the_actor: bool  # of the action that this line is in
    is_volunteered: bool  # whether a player has just picked the model for it, and could have declined

    def reads(self) -> Sequence[Expr]:
        return self.values

    def exits(self) -> Iterable[Label]:
        return self.failed, *super().exits()

    def _grant(self, state: State, frame: Frame) -> Grant:
        values = [state.value(value, frame.locals) for value in self.values]
        return self.performance.grant(state, self.who(state, frame), values)

    def run(self, state: State, frame: Frame) -> Prompt | None:
        text, grant = self.heading(state, frame, "choose an action"), self._grant(state, frame)
        prompt = ActionPrompt(state, frame, text, self.performance.actions, grant, self.optional)
        model = self.who(state, frame)
        if state.can_act(model) and not self.is_volunteered:
            self.make_sure_of_one(prompt)
        if not state.can_act(model) or prompt.is_empty:
            if not prompt.secret:
                why = "" if state.can_act(model) else ", as it is not on the table"
                actions = listed(self.performance.actions, most=3)
                self.tell_skipped(state, frame, f"{model} cannot perform {actions}{why}")
            frame.pc = self.failed.pc
            return None
        return prompt

    def resume(self, state: State, frame: Frame, answer: Accepted) -> None:
        if answer.value is DECLINED:
            frame.pc = self.failed.pc
        else:
            self._begin(state, frame, answer.value, self._grant(state, frame))


class Able(Lookup):
    """Whether a model could make a performance. Its arguments are the model and the performance's values."""

    looks_at = Aspect.HISTORY | Aspect.PRESENCE

    def __init__(self, performance: Performance, span: Span, *args: Expr) -> None:
        super().__init__(TRUTH, span, *args)
        self.performance = performance

    def result(self, state: State, model: Thing, *values: object) -> bool:
        grant = self.performance.grant(state, model, values)
        judges = (Judge.of_action(state, action, model, grant) for action in self.performance.actions)
        return state.can_act(model) and any(judge.may_be_legal() for judge in judges)


class Reacting(Lookup):
    looks_at = Aspect.SEQUENCE | Aspect.SHEETS

    def result(self, world: World, thing: Thing) -> bool:
        active, roster = world.active, world.roster
        return active not in (thing, roster[thing].unit) and roster[active].unit is not thing

    def fact(self, world: World, value: Callable[[Expr], Any], holds: bool) -> str:
        return f"this is {'not ' if holds else ''}{value(self.args[0])}'s own activation"


def _reacting(use: Use) -> Expr:
    return Reacting(TRUTH, use.span, use.in_hand("model", "unit"))


PHRASES = (Phrase("as a reaction", _reacting, TRUTH, "It is acting outside its own activation."),)
