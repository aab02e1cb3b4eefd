"""A referee's edit as a history holds it. Its value is read as a scenario's would be."""

from typing import Any

from rulelang.engine import referee
from rulelang.engine.program.events import Event
from rulelang.engine.program.state import State
from rulelang.engine.prompts.prompt import IllegalAnswer
from rulelang.files.documents import Document
from rulelang.files.sheets import Sheets
from rulelang.language.declarations.rulebook import Field
from rulelang.language.diagnostics import Report, RulesError
from rulelang.table.things import NOBODY

REFEREE = "the referee"  # no prompt has this name, as rules drop articles from the names that they give


def apply_edit(state: State, edit: Any) -> Event:
    match edit:
        case {"thing": str(id), "at": where}:
            return referee.put(state, id, where)
        case {"thing": str(id), "facing": facing}:
            return referee.turn(state, id, facing)
        case {"thing": str(id), "name": str(name), "value": value}:
            thing, field = referee.state_called(state, id, name)
            return referee.set_value(state, thing, field, typed_value(state, field, value))
    raise IllegalAnswer(
        "a referee's edit names a thing, and where it goes, its facing, or the name and value of its state"
    )


def typed_value(state: State, field: Field, value: Any) -> object:
    if field.type.is_thing:
        named = [NOBODY] if value in (None, "nobody") else referee.things_called(state, str(value))
        if found := [thing for thing in named if thing is NOBODY or thing.kind in field.type.kinds]:
            return found[0]
        raise IllegalAnswer(f"{field.name} is {field.type}")
    try:
        return Sheets(state.code.program.book, state.setup, Report()).value(
            Document.of(value, "edit"), field.type, field.name
        )
    except RulesError as error:
        fault = error.diagnostics[0]
        raise IllegalAnswer(fault.message + (f"; {fault.hint}" if fault.hint else "")) from None
