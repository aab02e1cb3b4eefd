"""A scenario's `start`: who is acting, and what it has done."""

from rulelang.engine.world.setup import Done, Start
from rulelang.files import spellings
from rulelang.files.documents import Document
from rulelang.files.layout import Layout, is_off
from rulelang.files.sheets import Sheets, by_either_name
from rulelang.files.spellings import Names, name_in
from rulelang.language.declarations import types
from rulelang.language.diagnostics import mistake, suggestion
from rulelang.language.syntax.kinds import KIND_OF_WORD
from rulelang.language.syntax.lines import names_given
from rulelang.table.things import NOBODY, Thing

_KINDS = ("weapon", "model", "marker", "terrain", "unit", "side", "card")  # the first wins when a name is shared


def read_start(start: Document, sheets: Sheets, layout: Layout) -> Start:
    active, done = NOBODY, []
    if start.get("active"):
        with sheets.report.catching():
            active = _active(start.get("active"), sheets, layout)
    for entry in start.get("done").entries():
        with sheets.report.catching():
            done.append(_done(entry, active, sheets))
    return Start(active, tuple(done), start.span(["active"]))


def _active(name: Document, sheets: Sheets, layout: Layout) -> Thing:
    models, units = sheets.things("model"), sheets.things("unit")
    active = (
        units[name.text] if name.text in units and name.text not in models else models.find(name, "there is no model")
    )
    if active in layout.places and is_off(layout.places[active]):
        raise mistake(name.span(), f"{active.id} cannot be acting, as it is off the table", 'change its "at: off"')
    return active


def _done(entry: Document, active: Thing, sheets: Sheets) -> Done:
    name = entry if entry.is_single else entry.get("action")
    if not name:
        raise mistake(entry.span(), "this does not say which action", "it reads like {action: Name, target: id}")
    action = by_either_name(sheets.book, sheets.book.actions.items()).find(name, "there is no action")
    chosen = Names((name, name) for line in action.lines() if line.kind == "choose" for name in names_given(line))
    arguments: dict[str, object] = {}
    for key, value in entry.pairs():
        if key.text != "action":
            with sheets.report.catching():
                parameter = chosen.find(key, f"{action[0].text} chooses nothing")
                arguments[parameter] = _argument(parameter, value, active, sheets)
    return Done(action[0].text, tuple(arguments.items()))


def _argument(parameter: str, value: Document, active: Thing, sheets: Sheets) -> object:
    kind = KIND_OF_WORD.get(parameter)
    if kind in _KINDS:
        lacking = f"{active.id} has no weapon" if kind == "weapon" and active is not NOBODY else f"there is no {kind}"
        return sheets.things(kind, active).find(value, lacking)
    name = name_in(value)
    places: list[Names[Thing] | Names[str]] = [*(sheets.things(kind, active) for kind in _KINDS), sheets.words]
    if found := [known[name] for known in places if name in known]:
        return found[0]
    if name[0] in "0123456789+-.":
        number = spellings.plain_number(value.text)
        type = types.NUMBER if number is not None else types.TARGET_ROLL if "+" in value.text else types.DISTANCE
        return spellings.amount(value, type, parameter)
    hint = suggestion(name, (name for known in places for name in known.names()))
    raise mistake(value.span(), f"there is nothing called {spellings.quoted(name)}", hint)
