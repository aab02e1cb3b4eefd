"""Instructions that set things down and take them away."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from rulelang.engine.instructions.instruction import Attempt, Instruction, instruction
from rulelang.engine.instructions.moves import by_hand, with_demands
from rulelang.engine.instructions.sentence import Saying, Sentence
from rulelang.engine.judging.figures import Figure
from rulelang.engine.judging.moving import Placing
from rulelang.engine.operations.expression import Expr, Name
from rulelang.engine.operations.names import Local
from rulelang.engine.operations.places import CentreOf, is_anywhere
from rulelang.engine.program.newcomers import add_model
from rulelang.engine.program.offer import Clause
from rulelang.engine.program.op import Facts, Forking, Role
from rulelang.engine.program.state import Frame, State
from rulelang.engine.prompts.prompt import DECLINED, Accepted, Option, Prompt
from rulelang.engine.prompts.table_prompts import PlacePrompt
from rulelang.engine.world.aspects import Aspect
from rulelang.engine.world.values import as_data, shown, written_point
from rulelang.engine.world.world import Locals
from rulelang.language import limits
from rulelang.language.declarations.rulebook import Trait
from rulelang.language.declarations.types import POINT
from rulelang.language.diagnostics import mistake
from rulelang.language.source import Span
from rulelang.table.measured import MeasuredTable
from rulelang.table.shapes import Base, Piece, Shape, unsupported
from rulelang.table.table import Table
from rulelang.table.things import NOBODY, Thing


class SettingDown(Instruction):
    def writes(self) -> Iterable[Name]:
        return ()

    def _set_down(self, state: State, frame: Frame, figure: Figure, shape: Shape | None, where: str) -> None:
        thing, roster = figure.thing, state.roster
        if thing not in roster and thing.kind == "model":
            if len(roster.every("model")) >= limits.THINGS:
                raise mistake(self.span, f"this takes the game past the limit of {limits.THINGS:,} models")
            add_model(state, thing, figure.sheet, figure.sheet.side)
        elif thing not in roster:
            if (
                sum(one not in roster.original for one in (*roster.every("marker"), *roster.every("terrain")))
                >= limits.THINGS
            ):
                raise mistake(self.span, f"the rules have set up more than {limits.THINGS:,} pieces")
            state.change_roster(roster.adding(thing, figure.sheet))
        state.set_down(thing, shape)
        spot: dict[str, Any] = {}
        if shape:
            spot = {"outline": as_data(shape.outline)} if isinstance(shape, Piece) else {"at": list(shape.at)}
        text = f"{thing} is set down" + (f" at {where}" if where else "")
        self.tell(state, frame, "place", text, thing=thing.id, **spot)


@instruction
class Place(SettingDown, Attempt):
    """The player picks the spot."""

    thing: Expr  # for a new thing, the name that the `must` lines know it by
    must: tuple[Clause, ...]
    new: Trait | None
    facts = Facts(Role.EFFECT, Forking.FORKS, Aspect.PLACES | Aspect.MEMBERS, shows_values=True)

    def reads(self) -> Sequence[Expr]:
        return self.thing, *(clause.test for clause in self.must)

    def works_out(self) -> Sequence[Expr]:
        return (self.thing,)

    def writes(self) -> Iterable[Name]:
        return (self.thing.slot,) if self.new and isinstance(self.thing, Local) else ()

    def figure(self, state: State, names: Locals) -> Figure:
        if self.new:
            return Figure.new(state, self.new, state.roster[state.value(self.subject, names)].side)
        return Figure.of(state, state.value(self.thing, names))

    def _placing(self, state: State, names: Locals, figure: Figure) -> Placing:
        if self.new and isinstance(self.thing, Local):
            state, names = state.copy(len(state.frames)), {**names, self.thing.slot: figure.thing}
            state.roster = state.roster.supposing(figure.thing, figure.sheet)
        return Placing(state, names, figure, self.must)

    def is_possible(self, state: State, names: Locals) -> bool:
        if state.code.asks:
            return True
        placing = self._placing(state, names, self.figure(state, names))
        return self.searched(state, placing.has_room(), placing.ending)

    def why_impossible(self, state: State, names: Locals) -> list[tuple[Span, str]]:
        spans = [clause.span for clause in self.must] or [self.span]
        return [(span, "there is no such place") for span in spans]

    def run(self, state: State, frame: Frame) -> Prompt | None:
        figure, side = self.figure(state, frame.locals), self.side(state, frame)
        text = self.heading(state, frame, with_demands(f"place {figure.thing}", self.must))
        if figure.thing is not NOBODY:
            if state.code.asks:
                return by_hand("place", side, text, [Option("done", "Done")], self.optional)
            placing = self._placing(state, frame.locals, figure)
            prompt = PlacePrompt(state, placing, self.span, side, text, self.optional)
            if self.searched(state, not prompt.is_empty, placing.ending):
                return prompt
            self.tell_skipped(state, frame, with_demands(f"There is nowhere to place {figure.thing}", self.must))
        frame.pc = self.failed.pc
        return None

    def resume(self, state: State, frame: Frame, answer: Accepted) -> None:
        if answer.value is DECLINED:
            frame.pc = self.failed.pc
            return
        shape, figure = answer.value, self.figure(state, frame.locals)
        self._set_down(state, frame, figure, shape, answer.label if shape else "")
        if self.new and isinstance(self.thing, Local):
            frame.locals[self.thing.slot] = figure.thing
        frame.pc += 1


class Putting(SettingDown, Attempt):
    """Nobody picks the spot."""

    def _fail(self, state: State, frame: Frame, why: str) -> None:
        self.tell(state, frame, "announcement", why)
        frame.pc = self.failed.pc


@instruction
class PutNew(Putting):
    trait: Trait
    spot: Sequence[Expr]  # across, deep and perhaps degrees
    facts = Facts(Role.EFFECT, Forking.STRAIGHT, Aspect.PLACES | Aspect.MEMBERS, shows_values=False)

    def reads(self) -> Sequence[Expr]:
        return self.spot

    def fits(self, table: MeasuredTable, thing: Thing, shape: Shape) -> bool:
        return table.misfit(thing, shape) is None

    def run(self, state: State, frame: Frame) -> None:
        x, y, *turned = [min(abs(state.value(part, frame.locals)), limits.LARGEST_NUMBER) for part in self.spot]
        figure = Figure.new(state, self.trait, state.roster[self.who(state, frame)].side)
        table, degrees = state.table, turned[0] if turned else 0
        where = written_point((x, y, 0)) + (f" turned {shown(degrees)}" if degrees else "")
        shape = figure.shape_at((x, y, 0), degrees)
        if isinstance(table, MeasuredTable) and not self.fits(table, figure.thing, shape):
            self._fail(state, frame, f"There is no room for {self.trait.name} at {where}")
        else:
            self._set_down(state, frame, figure, None if state.code.asks else shape, where)
            frame.pc += 1


@instruction
class PutNewAt(Putting):
    trait: Trait
    at: Expr
    facts = Facts(Role.EFFECT, Forking.STRAIGHT, Aspect.PLACES | Aspect.MEMBERS, shows_values=False)

    def reads(self) -> Sequence[Expr]:
        return (self.at,)

    def run(self, state: State, frame: Frame) -> None:
        at, table = state.value(self.at, frame.locals), state.table
        figure = Figure.new(state, self.trait, state.roster[self.who(state, frame)].side)
        there, shape = table.whereabouts(at), None
        if isinstance(there, Base) and isinstance(table, MeasuredTable):
            shape = figure.shape_at(table.floor_under(there.at))  # a point may be on a roof that has gone
        if not is_anywhere(state, at):
            self._fail(state, frame, f"No {self.trait.name} is put down: there is no {self.at.span.text}")
        elif isinstance(table, MeasuredTable) and shape and not self._fits(table, figure.thing, shape):
            self._fail(state, frame, f"There is no room for {self.trait.name} at {at}")
        else:
            self._set_down(state, frame, figure, shape, str(at))
            frame.pc += 1

    def _fits(self, table: MeasuredTable, thing: Thing, shape: Shape) -> bool:
        """A cloud may hang over the table's edge."""
        if isinstance(shape, Piece) and shape.passable:
            return all(0 <= part <= most for part, most in zip(shape.centre, table.size, strict=True))
        return table.misfit(thing, shape) is None


@instruction
class PutAt(Putting):
    thing: Expr
    at: Expr
    facts = Facts(Role.EFFECT, Forking.STRAIGHT, Aspect.PLACES, shows_values=False)

    def reads(self) -> Sequence[Expr]:
        return self.thing, self.at

    def run(self, state: State, frame: Frame) -> None:
        thing, at = state.value(self.thing, frame.locals), state.value(self.at, frame.locals)
        if thing is NOBODY:
            frame.pc = self.failed.pc
            return
        figure, there = Figure.of(state, thing), at.shape or self.spots(state.table).get(at)
        base = figure.shape_at(there.at) if isinstance(there, Base) else None
        if why_not := self._obstacle(state, thing, at, base):
            self._fail(state, frame, f"{thing} is not set down: {why_not}")
        else:
            self._set_down(state, frame, figure, base, str(at))
            frame.pc += 1

    def spots(self, table: Table) -> Mapping[Thing, Shape | None]:
        """What has been removed is still where it fell."""
        return {**table.fallen, **table.placed}

    def _obstacle(self, state: State, thing: Thing, at: Thing, base: Shape | None) -> str:
        table = state.table
        if thing in state.removed:
            return "it has been removed"
        if at not in self.spots(table) and at.kind != "point":
            return f"there is no {self.at.span.text} on the table" if at is NOBODY else f"{at} is off the table"
        if (
            base
            and (thing.kind == "model" or at.kind == "point")
            and isinstance(table, MeasuredTable)
            and table.misfit(thing, base)
        ):
            return f"it does not fit at {at}"
        return ""


@instruction
class Lift(Instruction):
    thing: Expr
    facts = Facts(Role.EFFECT, Forking.STRAIGHT, Aspect.PLACES, shows_values=False)

    def reads(self) -> Sequence[Expr]:
        return (self.thing,)

    def writes(self) -> Iterable[Name]:
        return ()

    def run(self, state: State, frame: Frame) -> None:
        for thing in state.standing(state.value(self.thing, frame.locals)):
            state.table = state.table.without(thing)
            self.tell(state, frame, "lift", f"{thing} leaves the table", thing=thing.id)
        frame.pc += 1


@instruction
class Remove(Instruction):
    things: Expr
    facts = Facts(Role.EFFECT, Forking.STRAIGHT, Aspect.PLACES | Aspect.MEMBERS | Aspect.CARDS, shows_values=False)

    def reads(self) -> Sequence[Expr]:
        return (self.things,)

    def writes(self) -> Iterable[Name]:
        return ()

    def run(self, state: State, frame: Frame) -> None:
        going = [thing for thing in dict.fromkeys(state.value(self.things, frame.locals)) if thing not in state.removed]
        for thing in going:
            floating = _floating(state.table) if thing.kind == "terrain" else []
            stood = state.table.placed
            state.remove(thing)
            self.tell(state, frame, "removal", f"{thing} is removed", thing=thing.id)
            for other, base in state.table.placed.items() if thing.kind == "terrain" else ():
                if isinstance(base, Base) and base != stood[other]:
                    text = f"{other} is left at {written_point(base.at)}, as what it stood on is gone. That is no move"
                    self.tell(state, frame, "place", text, thing=other.id, at=list(base.at))
            for floor in _floating(state.table) if thing.kind == "terrain" else ():
                if floor not in floating:
                    self.tell(state, frame, "announcement", f"Nothing holds {floor} up now, and it stays in the air")
        frame.pc += 1


def _floating(table: Table) -> list[Thing]:
    if not isinstance(table, MeasuredTable):
        return []
    return [table.terrain.things[piece] for piece in unsupported(table.terrain.pieces)]


def _lift(said: Saying) -> None:
    said.check_kind(said.args[0], {"model", "unit", "marker"}, "a model, a unit or a marker")
    said.emit(Lift(*said.args))


def _put_at(said: Saying) -> None:
    said.check_kind(said.args[0], {"model", "marker"}, "a model or a marker")
    said.check_kind(said.args[1], *_A_SPOT)
    said.attempt(PutAt(*said.args))


def _put_new_at(said: Saying) -> None:
    at = said.args[0]
    at = CentreOf(POINT, at.span, at) if at.type.kinds == {"terrain"} else at
    said.check_kind(at, *_A_SPOT)
    said.attempt(PutNewAt(said.sized_trait(), at))


def _put_new(said: Saying) -> None:
    said.attempt(PutNew(said.sized_trait(), said.args))


_A_SPOT = {"model", "marker", "point"}, "a model, a marker or a point"
_PUT_NEW = "Sets up a new piece or marker there, with no choice."
SENTENCES = (
    Sentence("{thing} leaves the table", _lift, "It stays in the game, and can be placed again."),
    Sentence("put {name} at {distance} across {distance} deep turned {number} degrees", _put_new, _PUT_NEW),
    Sentence("put {name} at {distance} across {distance} deep", _put_new, _PUT_NEW),
    Sentence("put new {name} at {thing}", _put_new_at, _PUT_NEW),
    Sentence("put {thing} at {thing}", _put_at, "Sets the first down where the second is, if it fits."),
)
