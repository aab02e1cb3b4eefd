"""Instructions that take a model along its path, leg by leg."""

from collections.abc import Iterable, Sequence
from typing import cast

from rulelang.engine.instructions.instruction import Instruction, instruction
from rulelang.engine.judging.moving import Movement, obstructed
from rulelang.engine.judging.vouching import confirm
from rulelang.engine.operations.expression import Expr, Name
from rulelang.engine.operations.names import Local
from rulelang.engine.program.op import Facts, Forking, Label, Role
from rulelang.engine.program.state import Frame, State
from rulelang.engine.world.aspects import Aspect
from rulelang.engine.world.values import as_data, shown, written_point
from rulelang.language.declarations.types import DISTANCE
from rulelang.table.legs import with_its_approach
from rulelang.table.measured import MeasuredTable
from rulelang.table.routes import Leg, flat_length
from rulelang.table.shapes import TOLERANCE, Base, Obstruction, misfit
from rulelang.table.things import NOBODY


class OnItsWay(Instruction):
    facts = Facts(Role.PLUMBING, Forking.STRAIGHT, Aspect.PLACES, shows_values=False)
    way: Local
    movement: Movement

    def reads(self) -> Sequence[Expr]:
        return self.way, *self.movement.expressions()

    def works_out(self) -> Sequence[Expr]:
        return ()

    def writes(self) -> Iterable[Name]:
        return self.way.slot, *self.movement.slots

    def _is_on_its_way(self, state: State, frame: Frame) -> bool:
        """A hook may have taken the model off its path, or off the table."""
        model, placed = self.who(state, frame), state.table.placed
        return model in placed and placed[model] == frame.locals[self.way.slot].reached

    def legs_ahead(self, state: State, frame: Frame) -> tuple[Leg, ...]:
        """A hook on a leg runs where the model meets the piece, and not at the waypoint before it."""
        legs, radius = frame.locals[self.way.slot].to_come, state.roster[self.who(state, frame)].radius
        hooked = {kind for kind, passage in self.movement.passages.items() if passage.hooks}
        return tuple(
            part for leg in legs for part in (with_its_approach(leg, radius) if leg.kind in hooked else (leg,))
        )

    def _misfit(self, state: State, frame: Frame, base: Base) -> Obstruction | None:
        if height := self.movement.height:
            base = base._replace(height=max(state.value(height, frame.locals), 0))
        return misfit(base, cast(MeasuredTable, state.table).ground_for(self.who(state, frame)))

    def _go(self, state: State, frame: Frame, legs: tuple[Leg, ...], is_last: bool = False) -> None:
        """The model only ever rests where it fits, so a move that is cut short leaves it at the last such spot."""
        model, table = self.who(state, frame), state.table
        if not isinstance(table, MeasuredTable):
            state.table = table.placing(model, None)
            self.tell(state, frame, "move", f"{model} moves", thing=model.id, path=[])
            return
        base = state.roster[model].base_at(legs[-1].end)
        if state.trails is not None:
            so_far = state.trails.get(model, (cast(Base, table.placed[model]).at,))
            state.trails = {**state.trails, model: (*so_far, *(leg.end for leg in legs))}
        way = frame.locals[self.way.slot]
        legs = (*way.untold, *legs)
        if obstruction := self._misfit(state, frame, base):
            frame.locals[self.way.slot] = way._replace(untold=legs)
            if is_last:  # a hook has put something there since the path was given
                self.tell(state, frame, "announcement", f"{model} goes no further: {obstructed(table, obstruction)}")
            return
        state.table = table.placing(model, base)
        frame.locals[self.way.slot] = way._replace(reached=base, untold=())
        if state.log is not None:
            cost, path = sum(leg.cost for leg in legs), as_data(tuple(leg.end for leg in legs))
            ways = dict.fromkeys(self.movement.passages[leg.kind].name for leg in legs if leg.kind != "level")
            # With a price by the inch, nobody could tell the one from the other.
            gone = (
                sum(flat_length(leg.start, leg.end) for leg in legs) if self.movement.passages["across"].rates else cost
            )
            text = f"{model} moves {shown(gone, DISTANCE)} to {written_point(base.at)}"
            text += f", at a cost of {shown(cost, DISTANCE)}" if cost - gone > TOLERANCE else ""
            self.tell(state, frame, "move", text + (f" ({', '.join(ways)})" if ways else ""), thing=model.id, path=path)


@instruction
class Walk(OnItsWay):
    """Goes on to the end of the path, or to the start of a leg that some rule hooks."""

    way: Local
    movement: Movement
    arrived: Label
    onward: Label  # where an `as soon as` hook that is due is sent off from
    falls_through = False

    def exits(self) -> Iterable[Label]:
        return (
            self.arrived,
            self.onward,
            *(passage.hooks for passage in self.movement.passages.values() if passage.hooks),
        )

    def run(self, state: State, frame: Frame) -> None:
        way, is_on_its_way = frame.locals[self.way.slot], self._is_on_its_way(state, frame)
        legs = self.legs_ahead(state, frame) if is_on_its_way else ()
        for index, leg in enumerate(legs):
            if leg.kind != "level" and (hooks := self.movement.passages[leg.kind].hooks):
                self._stop_before(state, frame, legs, index)
                frame.pc = hooks.pc
                return
        if legs:
            self._go(state, frame, legs, is_last=not way.due)
        if way.due and is_on_its_way:
            frame.locals[self.way.slot] = frame.locals[self.way.slot]._replace(to_come=())
            frame.pc = self.onward.pc
            return
        for clause in self.movement.must if state.code.asks else ():
            confirm(state, frame.locals, clause.test)
        frame.pc = self.arrived.pc

    def leave_the_spot(self, state: State, frame: Frame) -> None:
        """On a real table the model has gone as far as the leg, even if a hook then ends the move."""
        if state.code.asks:
            state.table = state.table.placing(self.who(state, frame), None)

    def _stop_before(self, state: State, frame: Frame, legs: tuple[Leg, ...], index: int) -> None:
        if index:
            self._go(state, frame, legs[:index])
        self.leave_the_spot(state, frame)
        leg, table = legs[index], state.table
        piece = table.thing_with(leg.shape) if isinstance(table, MeasuredTable) else None
        frame.locals.update(zip(self.movement.slots, (piece or NOBODY, leg.height, leg.gap), strict=True))
        frame.locals[self.way.slot] = frame.locals[self.way.slot]._replace(in_hand=leg, to_come=legs[index + 1 :])


@instruction
class Stride(OnItsWay):
    """Takes the one leg that is in hand."""

    way: Local
    movement: Movement

    def run(self, state: State, frame: Frame) -> None:
        if self._is_on_its_way(state, frame):
            way = frame.locals[self.way.slot]
            self._go(state, frame, (way.in_hand,), is_last=not (way.to_come or way.due))
        frame.pc += 1
