"""Checks of state, cards and where things are."""

import math
from collections.abc import Iterable, Iterator

from rulelang.analysis.examples.matching import (
    differs,
    log_hint,
    same_names,
    several,
    unmet,
    written,
)
from rulelang.engine.program.state import State
from rulelang.engine.world.values import shown, written_point
from rulelang.files import spellings
from rulelang.files.documents import Document
from rulelang.files.spellings import Names
from rulelang.game import Game, state_of
from rulelang.language.declarations.rulebook import Field
from rulelang.language.diagnostics import Diagnostic, mistake
from rulelang.language.syntax.kinds import PLURALS
from rulelang.table.shapes import Base
from rulelang.table.things import Thing

_NEAR_ENOUGH = 0.01  # inches


def _things(state: State, name: Document, kinds: Iterable[str] = PLURALS) -> list[Thing]:
    """All that go by a name: a lone model shares its id with its unit, and weapons share theirs."""
    named = Names[list[Thing]]()
    for thing in state.roster.by_kind():
        alias = "game" if thing is state.game else state.roster.full_name(thing)
        for id in dict.fromkeys([thing.id, alias]) if thing.kind in kinds else ():
            named[id] = [*named.get(id, []), thing]
    return named.find(name, "there is nothing")


def check_state(game: Game, wanted: Document, step: Document) -> Iterator[Diagnostic]:
    state = state_of(game)
    for name, values in wanted.pairs():
        things = _things(state, name)
        for key, value in values.pairs():
            field, thing = _field(state, things, name, key)
            if differs(found := state.get(field, thing), value, field.type, field.name, state):
                expected = f"{name.text}'s {field.name} to be {written(value)}"
                yield unmet(value, expected, f"it is {shown(found, field.type)}", log_hint(game.events()))


def _field(state: State, things: list[Thing], name: Document, key: Document) -> tuple[Field, Thing]:
    fields = [field for field in state.values if any(thing.kind == field.kind for thing in things)]
    field = Names((field.name, field) for field in fields).find(key, f"{name.text} has no state")
    return field, _only(state, [thing for thing in things if thing.kind == field.kind], name)


def _only(state: State, things: list[Thing], name: Document) -> Thing:
    if len(things) > 1:
        message = f'{len(things)} things are called "{name.text}"'
        raise mistake(name.span(), message, f"say whose, as in {state.roster.full_name(things[0])}")
    return things[0]


def check_cards(game: Game, wanted: Document, step: Document) -> Iterator[Diagnostic]:
    state = state_of(game)
    for name, cards in wanted.pairs():
        held = [card.id for holder in _things(state, name) for card in state.cards.get(holder, ())]
        if not same_names(cards, held):
            yield unmet(name, f"{name.text} to have the cards {written(cards)}", f"it has [{', '.join(held)}]")


def check_at(game: Game, wanted: Document, step: Document) -> Iterator[Diagnostic]:
    for name, place in wanted.pairs():
        if place.is_single:
            status = Names((status, status) for status in ("on table", "off table", "removed"))
            yield from _placed(game, name, status.find(place, "there is no place"))
        else:
            yield from _placed(game, name, [spellings.distance(part, "a place") for part in place.entries()])


def check_removed(game: Game, wanted: Document, step: Document) -> Iterator[Diagnostic]:
    for name in several(wanted):
        yield from _placed(game, name, "removed")


def _placed(game: Game, name: Document, wanted: str | list[float]) -> Iterator[Diagnostic]:
    state = state_of(game)
    thing = _things(state, name, ("model", "marker", "terrain"))[0]
    status = "removed" if thing in state.removed else "on table" if thing in state.table.placed else "off table"
    base = state.table.placed.get(thing)
    point = base.at if isinstance(base, Base) else None
    if isinstance(wanted, str):
        holds, expected = status == wanted, wanted
    else:
        holds = point is not None and math.dist(point, [*wanted, 0][:3]) <= _NEAR_ENOUGH
        expected = f"at {', '.join(map(shown, wanted))}"
    if not holds:
        found = f"it is at {written_point(point)}" if point else f"it is {status}"
        yield unmet(name, f"{thing} to be {expected}", found, log_hint(game.events()))
