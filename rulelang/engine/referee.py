"""A referee's edits: they break no physics, but they need no rule."""

from typing import Any

from rulelang.engine.judging.moving import obstructed
from rulelang.engine.program.events import Event
from rulelang.engine.program.state import State
from rulelang.engine.prompts.prompt import IllegalAnswer
from rulelang.engine.prompts.table_prompts import point_from
from rulelang.engine.world.values import as_data, shown, written_point
from rulelang.language.declarations.rulebook import Field
from rulelang.language.diagnostics import folded, suggestion
from rulelang.table.measured import MeasuredTable
from rulelang.table.shapes import Base
from rulelang.table.things import Thing


def things_called(state: State, id: str) -> list[Thing]:
    """A weapon or a side's card is called `owner's name`. A unit of one shares its model's id."""
    names = {thing: state.roster.full_name(thing) for thing in state.roster.by_kind()}
    found = [thing for thing, name in names.items() if name == id]
    found = found or [thing for thing, name in names.items() if folded(name).removeprefix("the") == folded(id)]
    if not found:
        raise IllegalAnswer(f'nothing is called "{id[:100]}"; {suggestion(id, names.values())}')
    return found


def state_called(state: State, id: str, name: str) -> tuple[Thing, Field]:
    pairs = [(thing, field) for thing in things_called(state, id) for field in state.values if field.kind == thing.kind]
    for thing, field in pairs:
        if folded(field.name) == folded(name):
            return thing, field
    hint = suggestion(name, [field.name for _, field in pairs]) or "it has none"
    raise IllegalAnswer(f'{id} has no state called "{name[:100]}"; {hint}')


def set_value(state: State, thing: Thing, field: Field, value: object) -> Event:
    state.set(field, thing, value)
    text = f"The referee sets {state.roster.full_name(thing)}'s {field.name} to {shown(value, field.type)}"
    only_for = state.decider(thing).id if field.secret else None
    return Event(
        "referee", text, only_for=only_for, data={"thing": thing.id, "name": field.name, "value": as_data(value)}
    )


def put(state: State, id: str, where: Any) -> Event:
    """`where` is a point, "off" or "removed"; or "on" where the table has no coordinates."""
    thing = next((thing for thing in things_called(state, id) if thing.kind in ("model", "marker")), None)
    if thing is None:
        raise IllegalAnswer(f"only a model or a marker can be moved, and {id} is neither")
    if where == "removed":
        state.remove(thing)
        text = f"removes {thing}"
    elif where == "off":
        state.set_down(thing, None)  # so that one who had been removed is no longer measured from where it fell
        state.table, text = state.table.without(thing), f"takes {thing} off the table"
    else:
        base = _base_at(state, thing, where)
        state.set_down(thing, base)
        text = f"moves {thing}" + (f" to {written_point(base.at)}" if base else "")
        where = base.at if base else where
    return Event("referee", f"The referee {text}", data={"thing": thing.id, "at": as_data(where)})


def _base_at(state: State, thing: Thing, where: Any) -> Base | None:
    table = state.table
    if not isinstance(table, MeasuredTable):
        if where != "on":
            raise IllegalAnswer('this table has no coordinates, so a model is put "on", "off" or "removed"')
        return None
    if (point := point_from(table, where)) is None:
        raise IllegalAnswer('a model is put at a point such as 12, 8.5, or "off" or "removed"')
    base = state.roster[thing].base_at(point)
    if obstruction := table.misfit(thing, base):
        raise IllegalAnswer(f"{thing} cannot go there: {obstructed(table, obstruction)}")
    return base
