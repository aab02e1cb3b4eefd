"""Instructions that move things, set them down and take them away."""

from typing import Any, NamedTuple

from rulelang.engine import moving
from rulelang.engine.asking import confirm
from rulelang.engine.explain import Explainer
from rulelang.engine.instruction import Instruction, resumes, runs
from rulelang.engine.prompts import DECLINE, DECLINED, Accepted, Choice, Option, Prompt
from rulelang.engine.state import Frame, State
from rulelang.engine.table_prompts import MovePrompt, PlacePrompt, written_point
from rulelang.engine.values import as_data, shown
from rulelang.language import limits, types
from rulelang.language.diagnostics import mistake
from rulelang.language.program import Clause, Movement
from rulelang.table.legs import Leg, Route
from rulelang.table.measured import MeasuredTable
from rulelang.table.shapes import Base, Piece, Point, Shape, misfit
from rulelang.table.things import NOBODY, Thing

_ANYWHERE: Point = (0, 0, 0)


class _Way(NamedTuple):
    in_hand: Leg | None
    to_come: tuple[Leg, ...]
    reached: Shape | None  # where the path last left the model


def _with_demands(text: str, must: tuple[Clause, ...]) -> str:
    return "; it ".join([text, *moving.demands(must)])


def _by_hand(this: Instruction, state: State, frame: Frame, text: str, options: list[Option]) -> Choice:
    """On a real table the players move the thing, and say so. That is never taken for granted."""
    options += [DECLINE] if this.op.optional else []
    prompt = Choice(this.op.kind, this.side(state, frame), text, options)
    prompt.always_ask = True
    return prompt


# ---- Moves


@runs("move")
def _move(this: Instruction, state: State, frame: Frame) -> Prompt | None:
    movement: Movement = this.data
    if this.who(state, frame) not in state.table.placed:
        frame.pc = this.jump
        return None
    notes = Explainer(state, frame.locals).modifiers(this.op.args[0]) if state.log is not None else []
    allowance = shown(max(0, this.args[0](state, frame.locals)), types.DISTANCE) + "".join(f" ({n})" for n in notes)
    text = this.heading(state, frame, _with_demands(f"move up to {allowance}", movement.must))
    if state.code.asks:
        options = [Option("done", "Done", value=_by_hand_route("level"))]
        for kind, passage in movement.passages.items():
            if passage.hooks:
                options.append(Option(passage.name, f"With {passage.name}", value=_by_hand_route(kind)))
        return _by_hand(this, state, frame, text, options)
    move = moving.Move(state, frame.locals, this.op)
    if move.some_route() is None:
        if not this.op.optional:
            this.tell(state, frame, "announcement", _with_demands(f"{move.model} has nowhere to move", movement.must))
        frame.pc = this.jump
        return None
    return MovePrompt(state, move, this.side(state, frame), text, this.op.optional)


def _by_hand_route(kind: Any) -> Route:
    return Route((), (Leg(kind, _ANYWHERE, _ANYWHERE, None, 0, 0, 0),), 0)


@resumes("move")
def _path_given(this: Instruction, state: State, frame: Frame, answer: Accepted) -> None:
    if answer.value is DECLINED:
        frame.pc = this.jump
    else:
        frame.locals[this.slot] = _Way(None, answer.value.legs, state.table.placed[this.who(state, frame)])
        frame.pc += 1


@runs("walk")
def _walk(this: Instruction, state: State, frame: Frame) -> None:
    """Goes on to the end of the path, or to the start of a leg that some rule hooks."""
    movement, route = this.data, this.op.args[0].data
    legs = frame.locals[route].to_come if _is_on_its_way(this, state, frame) else ()
    hooked = next((i for i, leg in enumerate(legs) if leg.kind != "level" and movement.passages[leg.kind].hooks), None)
    if plain := legs[:hooked]:
        _go(this, state, frame, plain)
    if hooked is None:
        for clause in movement.must if state.code.asks else ():
            confirm(state, frame.locals, state.code.function(clause.test))
        frame.pc = this.jump
        return
    leg, table = legs[hooked], state.table
    piece = table.thing_with(leg.shape) if isinstance(table, MeasuredTable) else None
    frame.locals.update(zip(movement.slots, (piece or NOBODY, leg.height, leg.gap), strict=True))
    frame.locals[route] = frame.locals[route]._replace(in_hand=leg, to_come=legs[hooked + 1 :])
    frame.pc = movement.passages[leg.kind].hooks.pc


@runs("stride")
def _stride(this: Instruction, state: State, frame: Frame) -> None:
    if _is_on_its_way(this, state, frame):
        _go(this, state, frame, (frame.locals[this.op.args[0].data].in_hand,))
    frame.pc += 1


def _is_on_its_way(this: Instruction, state: State, frame: Frame) -> bool:
    """A hook may have taken the model off its path, or off the table."""
    model, placed = this.who(state, frame), state.table.placed
    return model in placed and placed[model] == frame.locals[this.op.args[0].data].reached


def _go(this: Instruction, state: State, frame: Frame, legs: tuple[Leg, ...]) -> None:
    """The model only ever rests where it fits, so a move that is cut short leaves it at the last such spot."""
    model, table = this.who(state, frame), state.table
    if not isinstance(table, MeasuredTable):
        state.table = table.placing(model, None)
        this.tell(state, frame, "move", f"{model} moves", thing=model.id)
    elif not misfit(base := model.base_at(legs[-1].end), table.ground_for(model)):
        state.table, route = table.placing(model, base), this.op.args[0].data
        frame.locals[route] = frame.locals[route]._replace(reached=base)
        if state.log is not None:
            cost, path = sum(leg.cost for leg in legs), as_data(tuple(leg.end for leg in legs))
            ways = dict.fromkeys(this.data.passages[leg.kind].name for leg in legs if leg.kind != "level")
            text = f"{model} moves {shown(cost, types.DISTANCE)} to {written_point(base.at)}"
            this.tell(state, frame, "move", text + (f" ({', '.join(ways)})" if ways else ""), thing=model.id, path=path)


# ---- Setting down and taking away


@runs("place")
def _place(this: Instruction, state: State, frame: Frame) -> Prompt | None:
    placing = moving.Placing(state, frame.locals, this.op)
    text = this.heading(state, frame, _with_demands(f"place {placing.thing}", this.data.must))
    prompt: Choice | None = None
    if placing.thing is not NOBODY:
        if state.code.asks:
            return _by_hand(this, state, frame, text, [Option("done", "Done", value=(placing.thing, None))])
        prompt = PlacePrompt(state, placing, this.op.span, this.side(state, frame), text, this.op.optional)
    if prompt is None or prompt.is_empty:
        frame.pc = this.jump
        return None
    return prompt


@resumes("place")
def _placed(this: Instruction, state: State, frame: Frame, answer: Accepted) -> None:
    if answer.value is DECLINED:
        frame.pc = this.jump
        return
    thing, shape = answer.value
    _set_down(this, state, frame, thing, shape, answer.label if shape else "", new=bool(this.data.new))
    frame.pc += 1


def _set_down(
    this: Instruction, state: State, frame: Frame, thing: Thing, shape: Shape | None, where: str, new: bool
) -> None:
    if new:
        if len(state.made) >= limits.THINGS:
            raise mistake(this.op.span, f"the rules have set up more than {limits.THINGS:,} pieces")
        state.made += (thing,)
    state.set_down(thing, shape)
    spot = {"outline": as_data(shape.outline)} if isinstance(shape, Piece) else {"at": list(shape.at)} if shape else {}
    this.tell(state, frame, "place", f"{thing} is set down" + (f" at {where}" if where else ""), thing=thing.id, **spot)


@runs("put new")
def _put_new(this: Instruction, state: State, frame: Frame) -> None:
    x, y, degrees = (*(min(abs(value), limits.LARGEST_NUMBER) for value in this.values(state, frame)), 0)[:3]
    thing, table = moving.new_thing(state, this.data), state.table
    where = written_point((x, y, 0)) + (f" turned {shown(degrees)}" if degrees else "")
    shape = moving.shape_of(thing, this.data, (x, y, 0), degrees)
    if isinstance(table, MeasuredTable) and misfit(shape, table.ground_for(thing)):
        this.tell(state, frame, "announcement", f"There is no room for {this.data.name} at {where}")
    else:
        _set_down(this, state, frame, thing, None if state.code.asks else shape, where, new=True)
    frame.pc += 1


@runs("put")
def _put(this: Instruction, state: State, frame: Frame) -> None:
    thing, at = this.values(state, frame)
    table, there = state.table, state.table.placed.get(at)
    if thing is not NOBODY and thing not in state.removed and at in table.placed:
        base = thing.base_at(there.at) if isinstance(there, Base) else None
        blocked = (
            base
            and thing.kind == "model"
            and isinstance(table, MeasuredTable)
            and misfit(base, table.ground_for(thing))
        )
        if not blocked:
            _set_down(this, state, frame, thing, base, str(at), new=False)
    frame.pc += 1


@runs("lift")
def _lift(this: Instruction, state: State, frame: Frame) -> None:
    thing = this.args[0](state, frame.locals)
    if thing in state.table.placed:
        state.table = state.table.without(thing)
        this.tell(state, frame, "lift", f"{thing} leaves the table", thing=thing.id)
    frame.pc += 1


@runs("remove")
def _remove(this: Instruction, state: State, frame: Frame) -> None:
    for thing in this.args[0](state, frame.locals):
        if thing not in state.removed:
            state.remove(thing)
            this.tell(state, frame, "removal", f"{thing} is removed", thing=thing.id)
    frame.pc += 1
