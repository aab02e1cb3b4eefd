"""Instructions for moves and turns whose direction the rules give, and for a turn that the player picks."""

from collections.abc import Iterable, Sequence
from typing import cast

from rulelang.engine.instructions.instruction import Attempt, instruction
from rulelang.engine.instructions.moves import AskingTheWay, by_hand, with_demands
from rulelang.engine.judging.moving import Movement, Moving, setting_out
from rulelang.engine.operations.directions import Heading
from rulelang.engine.operations.expression import Expr, Name
from rulelang.engine.program.op import Facts, Forking, Role
from rulelang.engine.program.state import Frame, State
from rulelang.engine.prompts.prompt import DECLINED, Accepted, Option, Prompt
from rulelang.engine.prompts.turn_prompts import TurnPrompt, written_facing
from rulelang.engine.world.aspects import Aspect
from rulelang.engine.world.values import shown
from rulelang.language.declarations.types import DISTANCE
from rulelang.table import areas
from rulelang.table.routes import Route
from rulelang.table.shapes import TOLERANCE, clearance, distance
from rulelang.table.suggestions import Guide

_WORTH_TELLING = 0.1  # inches by which a move falls short
_FINDING_THE_WAY = 100  # instructions; no prompt follows it, so it counts toward the limit on a loop


@instruction
class March(AskingTheWay):
    """Its subject is the model that moves. It goes as far as it can."""

    slot: int
    movement: Movement
    decider: Expr
    direction: Expr
    is_direct: bool  # or else it goes round what is in its way

    def reads(self) -> Sequence[Expr]:
        return *super().reads(), self.direction

    def shown(self) -> Sequence[Expr]:
        return *super().shown(), self.direction

    def run(self, state: State, frame: Frame) -> Prompt | None:
        model = self.who(state, frame)
        if model not in state.table.placed:
            frame.pc = self.failed.pc
            return None
        heading: Heading = state.value(self.direction, frame.locals)
        inches = shown(max(0, setting_out(state, model).value(self.movement.allowance, frame.locals)), DISTANCE)
        if heading.lack:
            self._stay(state, frame, f"{model} does not move {heading.words}: {heading.lack}")
            return None
        order = with_demands(f"move {inches} {'directly ' * self.is_direct}{heading.words}", self.movement.must)
        if state.code.asks:
            text = self.heading(state, frame, f"{order}; it stops where it can go no further")
            return by_hand("move", self.side(state, frame), text, self._by_hand_options(), self.optional)
        moving = Moving(state, frame.locals, model, self.movement, self.priced_by_place)
        state.effort += _FINDING_THE_WAY
        route = moving.found_by(lambda guide: self._route(guide, heading, moving))
        if route is None or not route.points:
            state.trails = setting_out(state, model).trails
            self._stay(state, frame, f"{model} stays where it is, as it can get no further {heading.words}")
        elif self.optional:
            option = Option("move", f"Move {heading.words}", path=route.points, value=route)
            return by_hand("move", self.side(state, frame), self.heading(state, frame, order), [option], True)
        else:
            if not heading.goal and route.cost < moving.allowance - _WORTH_TELLING:
                self.tell(state, frame, "announcement", f"{model} cannot go the whole {inches} {heading.words}")
            self.resume(state, frame, Accepted(route, None))
        return None

    def _route(self, guide: Guide, heading: Heading, moving: Moving) -> Route | None:
        goal, base = heading.goal, moving.base
        if goal and not self.is_direct:
            return guide.toward(goal, moving.may_end_at)
        if goal and distance(base, goal) <= TOLERANCE:
            return None
        gap = clearance(goal, *areas.centre_of(base)) - base.radius if goal else guide.allowance
        return guide.heading(cast(float, heading.degrees), moving.may_end_at, gap)

    def _stay(self, state: State, frame: Frame, why: str) -> None:
        self.tell(state, frame, "announcement", why)
        frame.pc = self.failed.pc

    def resume(self, state: State, frame: Frame, answer: Accepted) -> None:
        if answer.value is DECLINED:
            frame.pc = self.failed.pc
        else:
            frame.locals[self.slot] = self.set_out(state, self.who(state, frame), answer.value)
            frame.pc += 1


@instruction
class Turn(Attempt):
    """Its subject is the model. With no direction the player picks one, at most `limit` degrees from the old."""

    direction: Expr | None
    limit: Expr | None
    facts = Facts(Role.EFFECT, Forking.FORKS, Aspect.PLACES, shows_values=True)

    def reads(self) -> Sequence[Expr]:
        return [expr for expr in (self.direction, self.limit) if expr]

    def writes(self) -> Iterable[Name]:
        return ()

    def run(self, state: State, frame: Frame) -> Prompt | None:
        model, side = self.who(state, frame), self.side(state, frame)
        heading: Heading | None = state.value(self.direction, frame.locals) if self.direction else None
        limit = min(max(state.value(self.limit, frame.locals), 0), 180) if self.limit else 180
        if model not in state.table.placed or (heading and heading.lack):
            if heading and heading.lack:
                self.tell(state, frame, "announcement", f"{model} does not turn {heading.words}: {heading.lack}")
            frame.pc = self.failed.pc
            return None
        how = heading.words if heading else f"up to {shown(limit)} degrees" if limit < 180 else "to face any way"
        text = self.heading(state, frame, f"turn {how}")
        if state.code.asks or (heading and self.optional):
            done = Option("done", "Done" if state.code.asks else "Turn", value=heading and heading.degrees)
            return by_hand("turn", side, text, [done], self.optional)
        if heading is None:
            return TurnPrompt(state, model, limit, self, side, text, self.optional)
        self.resume(state, frame, Accepted(heading.degrees, None))
        return None

    def resume(self, state: State, frame: Frame, answer: Accepted) -> None:
        if answer.value is DECLINED:
            frame.pc = self.failed.pc
            return
        model = self.who(state, frame)
        if state.code.asks:
            state.table = state.table.placing(model, None)
            self.tell(state, frame, "turn", f"{model} turns", thing=model.id)
        else:
            degrees = round(answer.value % 360, 4)
            state.facings = {**(state.facings or {}), model: degrees}
            text = f"{model} turns to face {written_facing(degrees)}"
            self.tell(state, frame, "turn", text, thing=model.id, facing=degrees)
        frame.pc += 1
