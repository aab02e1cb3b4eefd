"""Adds models, units and weapons to a game that is under way."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace

from rulelang.engine.program.state import State
from rulelang.engine.world.roster import Sheet
from rulelang.language.declarations.rulebook import Rulebook, Trait
from rulelang.table.table import Unknown
from rulelang.table.things import Thing


def sheet_for(book: Rulebook, pattern: Trait) -> Sheet:
    """Of a new thing, as its trait describes it."""
    traits = book.implied(pattern.kind, pattern.name)
    size = pattern.size or (0, 0)
    stats = book.stats_given_by(pattern.kind, traits)
    return Sheet(
        stats=stats, traits=dict.fromkeys(traits, True), profile=pattern.name, radius=size[0] / 2, height=size[-1]
    )


def add(state: State, thing: Thing, sheet: Sheet, owner: Thing) -> None:
    state.change_roster(state.roster.adding(thing, sheet, owner))
    program = state.code.program
    for field in (field for field in program.starts if field.kind == thing.kind and program.worked_out_start(field)):
        with suppress(Unknown):
            state.reset(field, [thing])


def add_model(state: State, model: Thing, sheet: Sheet, side: Thing) -> None:
    """As a unit of one."""
    unit = Sheet(stats=state.code.program.book.traits["model", sheet.profile].unit_stats)
    add(state, model, sheet, unit_of_its_own(state, model, unit, side))
    lend_weapons(state, [model])


def unit_of_its_own(state: State, model: Thing, like: Sheet, side: Thing) -> Thing:
    """An empty unit of the side, with the model's name if that is free. It is the model's old one, if it had one."""
    roster = state.roster
    unit = next((unit for unit in roster.every("unit") if unit.id == model.id), None)
    if unit and not set(roster.parts(unit, "model")) - {model}:
        state.change_roster(roster.transferring(unit, side))
        return unit
    unit = roster.newcomer("unit", model.id) if unit else roster.called("unit", model.id)
    add(state, unit, replace(like, profile=unit.id), side)
    return unit


def arm(state: State, model: Thing, pattern: Trait, is_lent: bool = False) -> None:
    weapon = state.roster.called("weapon", pattern.name, model)
    add(state, weapon, replace(sheet_for(state.code.program.book, pattern), is_lent=is_lent), model)


def lend_weapons(state: State, models: Iterable[Thing]) -> None:
    for model in models:
        for pattern in state.code.program.lent_weapons:
            if all(weapon.id != pattern.name for weapon in state.roster.parts(model, "weapon")):
                arm(state, model, pattern, is_lent=True)
