"""The state as plain data, less what a side may not know."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from rulelang.engine.program.program import ACTOR
from rulelang.engine.program.state import State
from rulelang.engine.prompts.prompt import Prompt
from rulelang.engine.world.roster import NEUTRAL
from rulelang.engine.world.values import as_data
from rulelang.language.declarations.rulebook import Rulebook
from rulelang.language.declarations.types import DISTANCE, TARGET_ROLL
from rulelang.language.diagnostics import RulesError
from rulelang.language.syntax.kinds import PLURALS
from rulelang.table.shapes import Base, Piece
from rulelang.table.table import Unknown
from rulelang.table.things import NOBODY, Thing


def view_of(state: State, side: str | None) -> dict[str, Any]:
    """With no side, only what everyone knows."""
    game, roster, size = state.game, state.roster, state.setup.size
    phases = [region.name for region in state.frames[0].op.within if region.kind == "phase"]

    def described(thing: Thing) -> dict[str, Any]:
        return _described(state, thing, side)

    def actor(thing: Thing) -> dict[str, Any]:
        return {**described(thing), "done": [done.action for done in state.done.get(thing, ())]}

    def model(thing: Thing) -> dict[str, Any]:
        weapons = [described(weapon) for weapon in roster.parts(thing, "weapon") if _is_carried(state, weapon)]
        sheet = roster[thing]
        return {**actor(thing), "unit": sheet.unit.id, "profile": sheet.profile, "weapons": weapons}

    def army(thing: Thing) -> dict[str, Any]:
        return {
            **described(thing),
            "units": [actor(unit) for unit in roster.parts(thing, "unit") if roster.parts(unit, "model")],
            "models": [model(member) for member in roster.parts(thing, "model")],
            "deck": [described(card) for card in roster.parts(thing, "card") if roster[card].side is thing],
        }

    return {
        "game": state.code.program.name,
        "house_rules": list(state.code.program.book.house_rules),
        "side": side,
        "round": state.round,
        "phase": phases[-1] if phases else None,
        "active": as_data(state.active),
        "table": {"width": size[0], "depth": size[1]} if size else None,
        **{key: value for key, value in described(game).items() if key in ("stats", "state", "cards")},
        "types": _types(state.code.program.book),
        "terrain": [described(piece) for piece in state.things("terrain", game)],
        "markers": [described(marker) for marker in state.things("marker", game)],
        "sides": [*map(army, state.sides), *({**army(thing), "neutral": True} for thing in roster.every(NEUTRAL))],
    }


def prompt_for(prompt: Prompt, side: str | None) -> dict[str, Any]:
    """Another side sees that there is a secret to pick or draw, but not what from."""
    if prompt.secret and prompt.side != side:
        hidden = {"name": "secret", "text": f"{prompt.side} is deciding in secret", "expects": "nothing", "options": []}
        return {"kind": "choice", "side": prompt.side, **hidden}
    return prompt.as_data()


def _types(book: Rulebook) -> dict[str, dict[str, str]]:
    """The numbers that people write as 6" or 4+, by kind of thing and name."""
    declared = {key: trait.value for key, trait in book.traits.items()}
    declared |= {key: field.type for key, field in book.fields.items()}
    found: dict[str, dict[str, str]] = {kind: {} for kind in PLURALS}
    for (kind, name), type in declared.items():
        if type and type in (DISTANCE, TARGET_ROLL):
            found[kind][name] = type.kind
    return found


def _is_carried(state: State, weapon: Thing) -> bool:
    """A weapon that is lent only during some action does not show between actions. Nor does one that tells a secret."""
    if state.code.program.is_carried.is_secret:
        return not state.roster[weapon].is_lent
    with suppress(Unknown, RulesError):
        return not state.roster[weapon].is_lent or bool(state.value(state.code.program.is_carried, {ACTOR: weapon}))
    return True


def _modified(state: State, thing: Thing) -> Iterator[tuple[str, Any]]:
    printed = state.roster[thing].stats
    for field, stat in state.code.program.modified_stats.items():
        if field.kind == thing.kind and field.name in printed:
            with suppress(Unknown, RulesError):
                if (value := state.code.function(stat)(state, {ACTOR: thing})) != printed[field.name]:
                    yield field.name, as_data(value)


def _described(state: State, thing: Thing, side: str | None) -> dict[str, Any]:
    sheet, knows_secrets = state.roster[thing], state.decider(thing).id == side
    fields = [field for field in state.values if field.kind == thing.kind and (knows_secrets or not field.secret)]
    described = {
        "id": thing.id,
        "stats": {name: as_data(value) for name, value in sheet.stats.items()},
        "modified": dict(_modified(state, thing)),
        "traits": {name: as_data(value) for name, value in sheet.traits.items()},
        "state": {field.name: as_data(state.get(field, thing)) for field in fields},
        "cards": as_data(state.cards.get(thing, ())),
    }
    if thing.kind in ("model", "terrain", "marker"):
        described["side"] = None if sheet.side is NOBODY else sheet.side.id
        described["status"] = (
            "removed" if thing in state.removed else "on table" if thing in state.table.placed else "off table"
        )
        shape = state.table.placed.get(thing)
        if isinstance(shape, Piece):
            described |= {"outline": as_data(shape.outline), "height": shape.height, "passable": shape.passable}
        elif thing.kind != "terrain":
            at = list(shape.at) if isinstance(shape, Base) else None
            described |= {"at": at, "base": 2 * sheet.radius, "height": sheet.height}
    return described
