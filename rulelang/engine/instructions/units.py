"""Instructions that move or place a whole unit at one prompt."""

from collections.abc import Iterable, Sequence

from rulelang.engine.instructions.instruction import Attempt, instruction
from rulelang.engine.instructions.moves import AskingTheWay, by_hand, with_demands
from rulelang.engine.instructions.placing import SettingDown
from rulelang.engine.judging.figures import Figure
from rulelang.engine.judging.formations import Deploying
from rulelang.engine.judging.marching import Marching
from rulelang.engine.judging.moving import Movement, setting_out
from rulelang.engine.operations.expression import Expr, Name
from rulelang.engine.program.offer import Clause
from rulelang.engine.program.op import Facts, Forking, Role
from rulelang.engine.program.state import Frame, State
from rulelang.engine.prompts.prompt import DECLINED, Accepted, Option, Prompt
from rulelang.engine.prompts.unit_prompts import UnitMovePrompt, UnitPlacePrompt
from rulelang.engine.world.aspects import Aspect
from rulelang.engine.world.values import shown, written_point
from rulelang.engine.world.world import Locals
from rulelang.language.declarations.types import DISTANCE
from rulelang.language.source import Span
from rulelang.table.routes import Route


@instruction
class MoveUnit(AskingTheWay):
    """Its subject is the unit. It only settles a way for each model, which `NextToGo` then hands out."""

    slot: int
    movement: Movement  # of the model in the slot `member`
    decider: Expr
    member: int
    must: tuple[Clause, ...]  # of the unit, once all its models have moved

    def reads(self) -> Sequence[Expr]:
        return *super().reads(), *(clause.test for clause in self.must)

    def works_out(self) -> Sequence[Expr]:
        return ()

    def shown(self) -> Sequence[Expr]:
        return *super().shown(), *(clause.test for clause in self.must)

    def _allowances(self, state: State, names: Locals) -> list[float]:
        models = state.standing(state.value(self.subject, names))
        state = setting_out(state, *models)
        return [max(0, state.value(self.movement.allowance, {**names, self.member: model})) for model in models]

    def _furthest(self, state: State, names: Locals) -> float:
        return max(self._allowances(state, names), default=0)

    def _prompt(self, state: State, names: Locals, side: str = "", text: str = "") -> UnitMovePrompt:
        unit = state.value(self.subject, names)
        march = Marching(state, names, unit, self.member, self.movement, self.must, self.priced_by_place)
        return UnitMovePrompt(state, march, self, side, text, self.optional)

    def is_possible(self, state: State, names: Locals) -> bool:
        if not (models := state.standing(state.value(self.subject, names))):
            return False
        if state.code.asks:
            return all(self._players_can_meet(clause, state, names) for clause in self.must)
        unmoved = setting_out(state, *models)
        may_stay = all(unmoved.value(clause.test, names) for clause in self.must)
        return may_stay or self.searched(state, not self._prompt(state, names).is_empty)

    def why_impossible(self, state: State, names: Locals) -> list[tuple[Span, str]]:
        unit = state.value(self.subject, names)
        if not state.standing(unit):
            return [(self.span, f"{unit} is off the table")]
        why = f"no way was found for {unit} to end so with a move of {shown(self._furthest(state, names), DISTANCE)}"
        return [(clause.span, why) for clause in self.must]

    def run(self, state: State, frame: Frame) -> Prompt | None:
        if allowances := sorted(set(self._allowances(state, frame.locals))):
            how_far = " or ".join(shown(inches, DISTANCE) for inches in allowances)
            text = self.heading(state, frame, with_demands(f"move each model up to {how_far}", self.must))
            if state.code.asks:
                return by_hand("move", self.side(state, frame), text, self._by_hand_options(), self.optional)
            prompt = self._prompt(state, frame.locals, self.side(state, frame), text)
            if self.searched(state, not prompt.is_empty):
                return prompt
            self.tell_skipped(state, frame, with_demands(f"{self.who(state, frame)} has nowhere to move", self.must))
        frame.pc = self.failed.pc
        return None

    def resume(self, state: State, frame: Frame, answer: Accepted) -> None:
        if answer.value is DECLINED:
            frame.pc = self.failed.pc
            return
        plan = answer.value
        if isinstance(plan, Route):  # on a real table, one answer stands for every model
            plan = [(model, plan) for model in state.standing(self.who(state, frame))]
        # Even a model that stays has a new path.
        state.trails = setting_out(state, *state.standing(self.who(state, frame))).trails
        frame.locals[self.slot] = tuple((model, self.set_out(state, model, route)) for model, route in plan)
        frame.pc += 1


@instruction
class NextToGo(Attempt):
    """Takes the next model, and its way, from a unit's move."""

    ways: Expr
    slots: tuple[int, int, int]  # of the ways that are left, the model and its way
    facts = Facts(Role.PLUMBING, Forking.STRAIGHT, Aspect.NOTHING, shows_values=False)

    def reads(self) -> Sequence[Expr]:
        return (self.ways,)

    def writes(self) -> Iterable[Name]:
        return self.slots

    def run(self, state: State, frame: Frame) -> None:
        if ways := state.value(self.ways, frame.locals):
            frame.locals.update(zip(self.slots, (ways[1:], *ways[0]), strict=True))
            frame.pc += 1
        else:
            frame.pc = self.failed.pc


@instruction
class PlaceUnit(SettingDown, Attempt):
    unit: Expr
    must: tuple[Clause, ...]
    facts = Facts(Role.EFFECT, Forking.FORKS, Aspect.PLACES | Aspect.MEMBERS, shows_values=True)

    def reads(self) -> Sequence[Expr]:
        return self.unit, *(clause.test for clause in self.must)

    def works_out(self) -> Sequence[Expr]:
        return (self.unit,)

    def _deploying(self, state: State, names: Locals) -> Deploying:
        return Deploying(state, names, state.value(self.unit, names), self.must)

    def is_possible(self, state: State, names: Locals) -> bool:
        return state.code.asks or self.searched(state, any(self._deploying(state, names).formations()))

    def why_impossible(self, state: State, names: Locals) -> list[tuple[Span, str]]:
        return [(span, "no such place was found") for span in [clause.span for clause in self.must] or [self.span]]

    def run(self, state: State, frame: Frame) -> Prompt | None:
        unit, side = state.value(self.unit, frame.locals), self.side(state, frame)
        text = self.heading(state, frame, with_demands(f"place {unit}", self.must))
        if state.things("model", unit):
            if state.code.asks:
                return by_hand("place", side, text, [Option("done", "Done")], self.optional)
            prompt = UnitPlacePrompt(state, self._deploying(state, frame.locals), self, side, text, self.optional)
            if self.searched(state, not prompt.is_empty):
                return prompt
            self.tell_skipped(state, frame, with_demands(f"There is nowhere to place {unit}", self.must))
        frame.pc = self.failed.pc
        return None

    def resume(self, state: State, frame: Frame, answer: Accepted) -> None:
        if answer.value is DECLINED:
            frame.pc = self.failed.pc
            return
        for model in state.things("model", state.value(self.unit, frame.locals)):
            figure, point = Figure.of(state, model), answer.value and answer.value[model]
            self._set_down(
                state, frame, figure, point and figure.shape_at(point), written_point(point) if point else ""
            )
        frame.pc += 1
