"""The instruction that stops a model part of the way along its path, for the hooks that start `as soon as`."""

import math
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple, cast

from rulelang.engine.instructions.instruction import instruction
from rulelang.engine.instructions.moves import Way, by_hand
from rulelang.engine.instructions.walking import OnItsWay
from rulelang.engine.judging.moving import Movement
from rulelang.engine.judging.vouching import confirm
from rulelang.engine.operations.conditions import AllOf
from rulelang.engine.operations.expression import Expr, Name
from rulelang.engine.operations.names import Local
from rulelang.engine.operations.notes import unwrapped
from rulelang.engine.program.op import Facts, Forking, Label, Role
from rulelang.engine.program.state import Frame, State
from rulelang.engine.prompts.prompt import Accepted, Option, Prompt
from rulelang.engine.world.aspects import Aspect
from rulelang.engine.world.world import Locals
from rulelang.table.measured import MeasuredTable
from rulelang.table.routes import Leg, flat_length
from rulelang.table.shapes import TOLERANCE, Base, Point
from rulelang.table.sweeps import STEP, Stroke, Sweep, strokes_between
from rulelang.table.table import Unknown
from rulelang.table.things import NOBODY, Thing

Alarm = tuple[int, Thing]  # the number of a watch, and its holder or nobody


class Watch(NamedTuple):
    """One `as soon as` line."""

    test: Expr
    holders: tuple[Local, Expr] | None  # each is tested by itself, under this name
    hook: Label
    rule: str
    words: str
    is_about_the_holder: bool  # whether "it" in the words is, and not the model that moves


def _steady_parts(test: Expr) -> Iterator[Expr]:
    """The tests that it needs to hold, and that are the same all along a path."""
    if not test.reads & (Aspect.TABLE | Aspect.PATHS):
        yield test
    elif isinstance(whole := unwrapped(test), AllOf):
        yield from (part for one in whole.args for part in _steady_parts(one))


class _Mark(NamedTuple):
    """A place on a path. Of two, the lesser comes first."""

    stretch: int
    along: float


@instruction
class Lookout(OnItsWay):
    """Cuts the way short where a hook is first set off. Once the model has got there, it goes to that hook."""

    way: Local
    movement: Movement
    watches: tuple[Watch, ...]
    facts = Facts(Role.PLUMBING, Forking.FORKS, Aspect.PLACES, shows_values=False)

    def reads(self) -> Sequence[Expr]:
        held = (expr for watch in self.watches for expr in (watch.test, *(watch.holders or ())))
        return *super().reads(), *held

    def writes(self) -> Iterable[Name]:
        return *super().writes(), *(watch.holders[0].slot for watch in self.watches if watch.holders)

    def exits(self) -> Iterable[Label]:
        return [watch.hook for watch in self.watches]

    def run(self, state: State, frame: Frame) -> Prompt | None:
        way: Way = frame.locals[self.way.slot]
        if not self._is_on_its_way(state, frame):
            frame.pc += 1
            return None
        if state.code.asks and way.to_come and (prompt := self._asking(state, frame, way)):
            return prompt
        if not state.code.asks and way.to_come and not way.due:
            way = way._replace(to_come=self.legs_ahead(state, frame))
            way = frame.locals[self.way.slot] = self._cut_short(state, frame, way)
        if way.due and not way.to_come:
            first, *others = way.due
            rest = way._replace(due=tuple(others)) if others else way._replace(due=(), to_come=way.beyond, beyond=())
            self._set_off(state, frame, rest, first)
        else:
            frame.pc += 1
        return None

    def _set_off(self, state: State, frame: Frame, way: Way, alarm: Alarm) -> None:
        frame.locals[self.way.slot] = way._replace(fired=way.fired | {alarm})
        if alarm[1] not in state.removed:  # by a hook that was due at the same spot
            frame.locals.update(self._naming(alarm))
            frame.pc = self.watches[alarm[0]].hook.pc

    def _naming(self, alarm: Alarm) -> Locals:
        holders = self.watches[alarm[0]].holders
        return {holders[0].slot: alarm[1]} if holders else {}

    def _waiting(self, state: State, names: Locals, way: Way) -> Iterator[Alarm]:
        for number, watch in enumerate(self.watches):
            holders = state.value(watch.holders[1], names) if watch.holders else (NOBODY,)
            yield from (alarm for holder in holders if (alarm := (number, holder)) not in way.fired)

    # ---- With coordinates

    def _cut_short(self, state: State, frame: Frame, way: Way) -> Way:
        stretches = [
            (index, one) for index, leg in enumerate(way.to_come) for one in strokes_between(leg.start, leg.end)
        ]
        strokes = [stroke for _, stroke in stretches]
        alarms = self._waiting(state, frame.locals, way)
        marks = {alarm: mark for alarm in alarms if (mark := self._first_mark(state, frame, alarm, strokes))}
        if not marks:
            return way
        stop = self._room_from(state, frame, min(marks.values()), strokes)
        index, stroke = stretches[stop.stretch]
        before, beyond = _parted(way.to_come, index, stroke.at(stop.along))
        due = tuple(alarm for alarm in sorted(marks, key=marks.__getitem__) if marks[alarm] <= stop)
        return way._replace(to_come=before, due=due, beyond=beyond)

    def _first_mark(self, state: State, frame: Frame, alarm: Alarm, strokes: Sequence[Stroke]) -> _Mark | None:
        model, table, test = self.who(state, frame), cast(MeasuredTable, state.table), self.watches[alarm[0]].test
        names = frame.locals | self._naming(alarm)
        if not all(state.value(part, names) for part in _steady_parts(test)):
            return None
        supposed = state.copy(len(state.frames))
        base = cast(Base, table.placed[model])
        trail = [*(state.trails or {}).get(model, ())]

        def holds(moved: MeasuredTable) -> bool:
            supposed.table = moved
            if test.reads & Aspect.PATHS:
                supposed.trails = {**(state.trails or {}), model: (*trail, cast(Base, moved.placed[model]).at)}
            return bool(supposed.value(test, names))

        for stretch, stroke in enumerate(strokes):
            trail.append(stroke.start)
            if (along := Sweep(table, model, base, stroke).first(holds)) is not None:
                return _Mark(stretch, along)
        return None

    def _room_from(self, state: State, frame: Frame, mark: _Mark, strokes: Sequence[Stroke]) -> _Mark:
        """A model cannot stop on another's base or half way up a wall, so it goes on until it fits."""
        sheet = state.roster[self.who(state, frame)]
        for stretch in range(mark.stretch, len(strokes)):
            stroke, first = strokes[stretch], mark.along if stretch == mark.stretch else 0.0
            for step in range(math.ceil((stroke.length - first) / STEP) + 1):
                along = min(first + step * STEP, stroke.length)
                if not self._misfit(state, frame, sheet.base_at(stroke.at(along))):
                    return _Mark(stretch, along)
        return _Mark(len(strokes) - 1, strokes[-1].length)

    # ---- On a real table

    def _asking(self, state: State, frame: Frame, way: Way) -> Prompt | None:
        model, supposed = self.who(state, frame), state.copy(len(state.frames))
        supposed.table = state.table.placing(model, None)
        alarms = [alarm for alarm in self._waiting(state, frame.locals, way) if self._may_hold(supposed, frame, alarm)]
        options = [self._option(alarm, model) for alarm in alarms]
        text = f"did {model}'s move reach a point where one of these is so? If it did, put it at the first such point"
        if way.fired:
            text = f"move {model} on along its path" + (f"; {text}" if options else "")
        elif not options:
            return None
        done = Option("done", "No, the move is finished" if options else "Done")
        return by_hand(
            "interruption", self.side(state, frame), self.heading(state, frame, text), [done, *options], False
        )

    def _may_hold(self, supposed: State, frame: Frame, alarm: Alarm) -> bool:
        try:
            return bool(supposed.value(self.watches[alarm[0]].test, frame.locals | self._naming(alarm)))
        except Unknown:
            return True

    def _option(self, alarm: Alarm, model: Thing) -> Option:
        (number, holder), watch = alarm, self.watches[alarm[0]]
        it = holder if watch.is_about_the_holder else model
        meant = {"it": f"{it}", "its": f"{it}'s", "mover": f"{model}", "piece": f"{holder}", "marker": f"{holder}"}
        said = r"\b(?:the )?(its?|mover)\b" if holder is NOBODY else r"\b(?:the )?(its?|mover|piece|marker)\b"
        words = re.sub(said, lambda word: meant[word[1]], watch.words)
        is_shared = sum(other.rule == watch.rule for other in self.watches) > 1
        id = watch.rule + (f" {number + 1}" if is_shared else "") + ("" if holder is NOBODY else f" of {holder}")
        return Option(id, f"{id}: {words}", value=alarm)

    def resume(self, state: State, frame: Frame, answer: Accepted) -> None:
        if answer.value is None:
            frame.pc += 1
            return
        model, test = self.who(state, frame), self.watches[answer.value[0]].test
        state.table = state.table.placing(model, None)
        self.tell(state, frame, "announcement", f"{model}'s move is interrupted. {answer.label}")
        self._set_off(state, frame, frame.locals[self.way.slot], answer.value)
        confirm(state, frame.locals, test)


def _parted(legs: tuple[Leg, ...], index: int, point: Point) -> tuple[tuple[Leg, ...], tuple[Leg, ...]]:
    """The legs up to a point on one of them, and those from it. That one's hooks go with its first part."""
    leg, before, beyond = legs[index], legs[:index], legs[index + 1 :]
    if point == leg.start:
        return before, (leg, *beyond)
    if math.dist(point, leg.end) < TOLERANCE / 100:
        return (*before, leg), beyond
    gone, left = flat_length(leg.start, point), flat_length(point, leg.end)
    if leg.kind == "down":  # it has not dropped yet
        first, rest = Leg("level", leg.start, point, None, 0, 0, gone), leg._replace(start=point, cost=leg.cost - gone)
    else:
        first, rest = leg._replace(end=point, cost=leg.cost - left), Leg("level", point, leg.end, None, 0, 0, left)
    return (*before, first), (rest, *beyond)
