"""Instructions that choose a point, scatter one, and show a template."""

from collections.abc import Iterable, Sequence
from dataclasses import field
from functools import cached_property
from typing import Any, cast

from rulelang.engine.instructions.instruction import Attempt, Changing, Instruction, instruction
from rulelang.engine.instructions.moves import by_hand, with_demands
from rulelang.engine.instructions.sentence import Saying, Sentence
from rulelang.engine.judging.figures import Figure
from rulelang.engine.judging.moving import Placing
from rulelang.engine.judging.vouching import confirm
from rulelang.engine.operations.directions import Heading
from rulelang.engine.operations.expression import Expr, Name
from rulelang.engine.operations.names import Variable
from rulelang.engine.operations.places import point_at
from rulelang.engine.operations.templates import Template
from rulelang.engine.program.offer import Clause
from rulelang.engine.program.op import Facts, Forking, Role
from rulelang.engine.program.state import Frame, State
from rulelang.engine.prompts.point_prompts import PointPrompt
from rulelang.engine.prompts.prompt import DECLINED, Accepted, Option, Prompt
from rulelang.engine.world.aspects import Aspect
from rulelang.engine.world.roster import Sheet
from rulelang.engine.world.values import as_data, shown
from rulelang.engine.world.world import Locals
from rulelang.language import limits
from rulelang.language.declarations.types import DISTANCE
from rulelang.language.source import Span
from rulelang.table import areas
from rulelang.table.measured import MeasuredTable
from rulelang.table.plane import Outline
from rulelang.table.shapes import Base, Piece, Point
from rulelang.table.things import NOBODY, Spot, Thing


def _whereabouts(point: Thing) -> dict[str, Any]:
    return {"at": list(point.shape.at)} if isinstance(point.shape, Base) else {}


@instruction
class ChoosePoint(Attempt):
    slot: int
    name: str
    must: tuple[Clause, ...]
    templates: list[Template] = field(default_factory=list)  # later lines' that hang on it alone, for aiming
    facts = Facts(Role.PREPARING, Forking.FORKS, Aspect.TABLE, shows_values=True)

    def reads(self) -> Sequence[Expr]:
        return [*(clause.test for clause in self.must), *self.templates]

    def works_out(self) -> Sequence[Expr]:
        return ()

    def writes(self) -> Iterable[Name]:
        return (self.slot,)

    @cached_property
    def _figure(self) -> Figure:
        return Figure(Thing("point", self.name), Sheet())

    def _placing(self, state: State, names: Locals) -> Placing:
        return Placing(state, {**names, self.slot: self._figure.thing}, self._figure, self.must)

    def is_possible(self, state: State, names: Locals) -> bool:
        if state.code.asks:
            return True
        placing = self._placing(state, names)
        return self.searched(state, placing.has_room(), placing.ending)

    def why_impossible(self, state: State, names: Locals) -> list[tuple[Span, str]]:
        return [(clause.span, "there is no such point") for clause in self.must]

    def run(self, state: State, frame: Frame) -> Prompt | None:
        side, what = self.side(state, frame), self.span.text[self.span.text.index("choose") :].split(" ", 1)[1]
        own_lines = tuple(clause for clause in self.must if clause.span.text.startswith("must"))
        text = self.heading(state, frame, with_demands(f"choose {what.rstrip(':')}", own_lines))
        if state.code.asks:
            return by_hand("point", side, f"{text}, and mark it", [Option("done", "Done")], self.optional)
        names = dict(frame.locals)

        def outlines(at: Point) -> list[Outline]:
            public = (template for template in self.templates if not template.is_secret)
            laid = (state.value(template, {**names, self.slot: point_at(at)}) for template in public)
            return [area.shape.outline for area in laid if isinstance(area.shape, Piece)]

        placing = self._placing(state, frame.locals)
        prompt = PointPrompt(state, placing, self, side, text, self.optional, self.who(state, frame), outlines)
        if self.searched(state, not prompt.is_empty, placing.ending):
            return prompt
        self.tell_skipped(state, frame, f"There is no such point: {self.span.text}")
        self._come_to_nothing(frame)
        return None

    def _come_to_nothing(self, frame: Frame) -> None:
        frame.locals[self.slot], frame.pc = NOBODY, self.failed.pc

    def resume(self, state: State, frame: Frame, answer: Accepted) -> None:
        if answer.value is DECLINED:
            self._come_to_nothing(frame)
            return
        point = point_at(answer.value.at) if answer.value else Spot("point", f"the {self.name}", None)
        frame.locals[self.slot], state.table = point, state.table.forgetting()
        for clause in self.must if state.code.asks else ():
            confirm(state, frame.locals, clause.test)
        text = f"{self.who(state, frame)} chooses {self.name}" + (f": {point}" if point.shape else "")
        self.tell(state, frame, "point", text, name=self.name, **_whereabouts(point))
        frame.pc += 1


@instruction
class Scatter(Changing):
    """The point may land off the table."""

    variable: Variable
    inches: Expr
    direction: Expr
    facts = Facts(Role.EFFECT, Forking.FORKS, Aspect.VALUES | Aspect.TABLE, shows_values=True)

    def sources(self) -> Sequence[Expr]:
        return self.inches, self.direction

    def _how(self, state: State, frame: Frame) -> tuple[float, Heading]:
        inches = min(max(state.value(self.inches, frame.locals), 0), limits.LARGEST_NUMBER)
        return inches, state.value(self.direction, frame.locals)

    def run(self, state: State, frame: Frame) -> Prompt | None:
        point, (inches, heading) = state.value(self.variable, frame.locals), self._how(state, frame)
        if point is NOBODY:
            self.tell(state, frame, "announcement", f"There is no {self.variable.span.text} to scatter")
            frame.pc += 1
        elif state.code.asks:
            text = self.heading(state, frame, f"move {point} {shown(inches, DISTANCE)} {heading.words}")
            return by_hand("point", self.side(state, frame), text, [Option("done", "Done")], False)
        else:
            x, y = areas.ahead(point.shape.at[:2], cast(float, heading.degrees), inches)
            at = cast(MeasuredTable, state.table).resting_point(round(x, 6), round(y, 6), point.shape.at[2])
            self.resume(state, frame, Accepted(point_at(at), None))
        return None

    def resume(self, state: State, frame: Frame, answer: Accepted) -> None:
        name, (inches, heading) = self.variable.span.text, self._how(state, frame)
        point = answer.value or state.value(self.variable, frame.locals)
        state.store(self.variable, frame.locals, point)
        state.table = state.table.forgetting()
        text = f"{name} scatters {shown(inches, DISTANCE)} {heading.words}" + (f" to {point}" if point.shape else "")
        self.tell(state, frame, "point", text, name=name, **_whereabouts(point))
        frame.pc += 1


@instruction
class ShowTemplate(Instruction):
    """Puts in the log a template that the next line uses, or why there is none."""

    template: Template
    facts = Facts(Role.PLUMBING, Forking.STRAIGHT, Aspect.NOTHING, shows_values=True)

    def reads(self) -> Sequence[Expr]:
        return (self.template,)

    def writes(self) -> Iterable[Name]:
        return ()

    def run(self, state: State, frame: Frame) -> None:
        values = [state.value(arg, frame.locals) for arg in self.template.args] if state.log is not None else []
        if values and (lack := self.template.lack(state, *values)):
            self.tell(state, frame, "announcement", f"The {self.template.span.text} covers nothing: {lack}")
        elif values:
            area = self.template.result(state, *values)
            outline = {"outline": as_data(area.shape.outline)} if isinstance(area.shape, Piece) else {}
            self.tell(state, frame, "template", f"{area.id[0].upper()}{area.id[1:]} is laid", **outline)
        frame.pc += 1


def _scatter(said: Saying) -> None:
    point, inches = said.args
    said.check_kind(point, {"point"}, "a point")
    said.emit(Scatter(said.variable(point), inches, said.random_direction()))


_SCATTERS = "The point goes that far in one of eight directions, at random."
SENTENCES = (
    Sentence("{thing} scatters {distance}", _scatter, _SCATTERS),
    Sentence("scatter {thing} by {distance}", _scatter, _SCATTERS),
    Sentence("scatter {thing} {distance}", _scatter, _SCATTERS),
)
