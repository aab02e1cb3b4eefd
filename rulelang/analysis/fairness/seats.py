"""Lets two sides change seats. A side keeps its name and its force.

A seat is a place in the order of the sides, and the ground that goes with it: the terrain and markers that the scenario
gives to the side, and the places where it sets the side's models, with the way that they face.
"""

from typing import Literal, cast

from rulelang.engine.world.setup import Setup
from rulelang.table.measured import MeasuredTable
from rulelang.table.shapes import Base, Shape
from rulelang.table.things import Thing

Seats = Literal["order and ground", "order", "kept"]  # what the sides exchange
_SCENERY = ("terrain", "marker")


def seats_in(setup: Setup) -> Seats:
    """A position has begun already. Models cannot take each other's places unless they match one for one, and fit."""
    if setup.start or len(setup.roster.every("side")) != 2:
        return "kept"
    return "order" if _exchanged_places(setup) is None else "order and ground"


def change_seats(setup: Setup) -> None:
    """For a setup that has just been read, and whose seats can be changed."""
    roster, places = setup.roster, _exchanged_places(setup)
    first, second = roster.every("side")
    if places is not None:
        setup.placed.update(places)
        counterparts = _counterparts(setup)
        setup.facings = {counterparts.get(model, model): degrees for model, degrees in setup.facings.items()}
        _exchange_scenery(setup, first, second)
    for (field, owner), value in setup.state.items():
        if owner.kind in ("game", *_SCENERY) and value in (first, second):  # such as who has the initiative
            setup.state[field, owner] = second if value is first else first
    rank = {second: 0, first: 1}
    for kind in ("side", "unit", "model", "weapon"):
        roster[roster.game].parts.get(kind, []).sort(key=lambda thing: rank.get(roster[thing].side, 2))
    for thing in [thing for kind in ("unit", "model") for thing in roster.every(kind)]:
        roster[thing] = roster.pop(thing)  # a change of owner in play lists things again in this order


def _counterparts(setup: Setup) -> dict[Thing, Thing]:
    """For each model on the table, the other side's whose place it would take."""
    ours, theirs = _on_the_table(setup)
    return dict(zip(ours + theirs, theirs + ours, strict=True))


def _on_the_table(setup: Setup) -> list[list[Thing]]:
    roster = setup.roster
    return [[m for m in roster.parts(side, "model") if setup.placed.get(m)] for side in roster.every("side")]


def _exchanged_places(setup: Setup) -> dict[Thing, Shape | None] | None:
    ours, theirs = _on_the_table(setup)
    if len(ours) != len(theirs):
        return None
    places = {
        model: setup.roster[model].base_at(cast(Base, setup.placed[other]).at)
        for model, other in _counterparts(setup).items()
    }
    table = MeasuredTable(setup.size or (0, 0), {**setup.placed, **places})
    return None if any(table.misfit(model, base) for model, base in places.items()) else dict(places)


def _exchange_scenery(setup: Setup, first: Thing, second: Thing) -> None:
    roster = setup.roster
    for kind in _SCENERY:
        owned = {side: roster[side].parts.pop(kind, []) for side in (first, second)}
        for side, other in ((first, second), (second, first)):
            roster[side].parts[kind] = owned[other]
            for thing in owned[other]:
                roster[thing].side = side
    named = {key: value for key, value in setup.state.items() if isinstance(value, Thing) and value.kind in _SCENERY}
    for field, side in [key for key in named if key[1] in (first, second)]:  # such as a side's zone
        del setup.state[field, side]
    setup.state |= {
        (f, second if s is first else first): value for (f, s), value in named.items() if s in (first, second)
    }
