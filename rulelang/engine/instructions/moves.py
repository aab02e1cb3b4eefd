"""The instruction that asks for a model's path."""

from collections.abc import Iterable, Sequence, Set
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from typing import Any, NamedTuple, cast

from rulelang.engine.instructions.instruction import Attempt, instruction
from rulelang.engine.judging.explain import Explainer
from rulelang.engine.judging.moving import Movement, Moving, demands, setting_out
from rulelang.engine.operations.expression import Expr, Name
from rulelang.engine.program.offer import Clause
from rulelang.engine.program.op import Facts, Forking, Role
from rulelang.engine.program.state import Frame, State
from rulelang.engine.prompts.prompt import DECLINE, DECLINED, Accepted, Choice, Option, Prompt
from rulelang.engine.prompts.table_prompts import MovePrompt
from rulelang.engine.world.aspects import Aspect
from rulelang.engine.world.values import shown
from rulelang.engine.world.world import Locals
from rulelang.language.declarations.types import DISTANCE
from rulelang.language.source import Span
from rulelang.table.asked import AskedTable
from rulelang.table.measured import MeasuredTable
from rulelang.table.routes import Leg, LegKind, Route
from rulelang.table.shapes import Base, Point, Shape, stands_in
from rulelang.table.table import Question, Unknown
from rulelang.table.things import Thing

_ANYWHERE: Point = (0, 0, 0)


class Way(NamedTuple):
    in_hand: Leg | None
    to_come: tuple[Leg, ...]
    reached: Shape | None  # where the path last left the model
    untold: tuple[Leg, ...] = ()  # taken since then, to spots where it could not rest
    # The `as soon as` hooks, each by its number and with its holder.
    due: tuple[tuple[int, Thing], ...] = ()  # at the end of `to_come`
    beyond: tuple[Leg, ...] = ()  # what is to come after those
    fired: frozenset[tuple[int, Thing]] = frozenset()


def with_demands(text: str, must: tuple[Clause, ...]) -> str:
    return "; it ".join([text, *demands(must)])


def by_hand(name: str, side: str, text: str, options: list[Option], optional: bool) -> Choice:
    """On a real table the players move the thing, and say so. That is never taken for granted."""
    options = [replace(option, kind=name) for option in options]
    prompt = Choice(name, side, text, [*options, DECLINE] if optional else options)
    prompt.always_ask = True
    return prompt


def _by_hand_route(kind: Any) -> Route:
    return Route((), (Leg(kind, _ANYWHERE, _ANYWHERE, None, 0, 0, 0),), 0)


class AskingTheWay(Attempt):
    """What a model's move and a unit's have in common."""

    slot: int  # takes the way that is left to go
    movement: Movement
    decider: Expr  # who gives the path, which for a push is not the mover
    facts = Facts(Role.EFFECT, Forking.FORKS, Aspect.PLACES, shows_values=True)

    def reads(self) -> Sequence[Expr]:
        return *self.movement.expressions(), self.decider

    def works_out(self) -> Sequence[Expr]:
        return (self.movement.allowance,)

    def shown(self) -> Sequence[Expr]:
        return self.movement.expressions()

    def writes(self) -> Iterable[Name]:
        return (self.slot,)

    def slots_overwritten(self) -> Iterable[int]:
        return (self.slot,)

    def side(self, state: State, frame: Frame) -> str:
        return state.decider(state.value(self.decider, frame.locals)).id

    @cached_property
    def priced_by_place(self) -> Set[LegKind]:
        return self.movement.priced_by_place()

    def _players_can_meet(self, clause: Clause, state: State, names: Locals) -> bool:
        with suppress(Unknown):
            if state.value(clause.test, names):
                return True
        if not clause.test.reads & Aspect.TABLE:
            return False
        model, allowance = state.value(self.subject, names), self._furthest(state, names)
        text = f"Can {model} move up to {shown(allowance, DISTANCE)} and {clause.span.text.removeprefix('must ')}?"
        facts = cast(AskedTable, state.table).facts
        if text not in facts:
            raise Unknown(Question(text, text, "yes or no"))
        return bool(facts[text].answer)

    def _by_hand_options(self) -> list[Option]:
        """The players say which leg was taken, if some rule hooks it."""
        hooked = [(kind, passage.name) for kind, passage in self.movement.passages.items() if passage.hooks]
        with_a_leg = [Option(name, f"With {name}", value=_by_hand_route(kind)) for kind, name in hooked]
        return [Option("done", "Done", value=_by_hand_route("level")), *with_a_leg]

    def set_out(self, state: State, model: Thing, route: Route) -> Way:
        base = state.table.placed[model]
        state.trails = setting_out(state, model).trails
        return Way(None, self.legs_from(state, base, route.legs), base)

    def legs_from(self, state: State, base: Shape | None, legs: tuple[Leg, ...]) -> tuple[Leg, ...]:
        """A move that starts inside a piece crosses it too. That costs nothing, so it matters only to hooks."""
        if not (legs and isinstance(base, Base) and self.movement.passages["across"].hooks):
            return legs
        pieces = cast(MeasuredTable, state.table).terrain.pieces
        entered_at_once = legs[0].shape if legs[0].kind == "across" and legs[0].start == base.at else None
        started_in = [
            piece for piece in pieces if piece.passable and piece is not entered_at_once and stands_in(base, piece)
        ]
        crossings = [Leg("across", base.at, base.at, piece, piece.height, 0.0, 0.0) for piece in started_in]
        if crossings and legs[0].kind == "level":
            return *crossings[:-1], crossings[-1]._replace(end=legs[0].end, cost=legs[0].cost), *legs[1:]
        return *crossings, *legs

    def _furthest(self, state: State, names: Locals) -> float:
        allowance: float = state.value(self.movement.allowance, names)
        return allowance


@instruction
class Move(AskingTheWay):
    """Its subject is the model that moves."""

    slot: int
    movement: Movement
    decider: Expr

    def _allowance(self, state: State, names: Locals) -> str:
        state = setting_out(state, state.value(self.subject, names))
        return shown(max(0, state.value(self.movement.allowance, names)), DISTANCE)

    def is_possible(self, state: State, names: Locals) -> bool:
        model = state.value(self.subject, names)
        if model not in state.table.placed or not self.movement.must:
            return model in state.table.placed
        if state.code.asks:
            return all(self._players_can_meet(clause, state, names) for clause in self.movement.must)
        moving = Moving(state, names, model, self.movement, self.priced_by_place)
        return self.searched(state, moving.some_route() is not None, moving.ending)

    def why_impossible(self, state: State, names: Locals) -> list[tuple[Span, str]]:
        model = state.value(self.subject, names)
        if model not in state.table.placed:
            return [(self.span, f"{model} is off the table")]
        why = f"{model} cannot reach such a place with a move of {self._allowance(state, names)}"
        return [(clause.span, why) for clause in self.movement.must] or [(self.span, why)]

    def run(self, state: State, frame: Frame) -> Prompt | None:
        model, movement = self.who(state, frame), self.movement
        if model not in state.table.placed:
            frame.pc = self.failed.pc
            return None
        explainer = Explainer(setting_out(state, model), frame.locals)
        working = explainer.working(movement.allowance) if state.log is not None else ""
        allowance = self._allowance(state, frame.locals) + working
        text = self.heading(state, frame, with_demands(f"move up to {allowance}", movement.must))
        if state.code.asks:
            return by_hand("move", self.side(state, frame), text, self._by_hand_options(), self.optional)
        moving = Moving(state, frame.locals, model, movement, self.priced_by_place)
        if not self.searched(state, moving.some_route() is not None, moving.ending):
            if not self.optional:
                self.tell(state, frame, "announcement", with_demands(f"{model} has nowhere to move", movement.must))
            frame.pc = self.failed.pc
            return None
        return MovePrompt(state, moving, self, self.side(state, frame), text, self.optional)

    def resume(self, state: State, frame: Frame, answer: Accepted) -> None:
        if answer.value is DECLINED:
            frame.pc = self.failed.pc
        else:
            frame.locals[self.slot] = self.set_out(state, self.who(state, frame), answer.value)
            frame.pc += 1
