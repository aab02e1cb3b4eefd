"""A thing that is about to be set down, which may not be in the roster yet."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from rulelang.engine.program.newcomers import sheet_for
from rulelang.engine.program.state import State
from rulelang.engine.world.roster import Sheet
from rulelang.language.declarations.rulebook import BUILT_IN_TRAITS, Trait
from rulelang.table.shapes import Piece, Point, Shape, circle, rectangle
from rulelang.table.things import NOBODY, Thing


class Figure(NamedTuple):
    thing: Thing
    sheet: Sheet
    piece: Callable[[Point, float], Piece] | None = None  # for terrain: its shape at a point, turned by some degrees

    @classmethod
    def of(cls, state: State, thing: Thing) -> "Figure":
        return cls(thing, state.roster[thing])

    @classmethod
    def new(cls, state: State, trait: Trait, side: Thing = NOBODY) -> "Figure":
        """A new model, marker or piece of terrain, as its trait describes it."""
        book = state.code.program.book
        thing = state.roster.newcomer(trait.kind, trait.name.lower().replace(" ", "-"))
        sheet = sheet_for(book, trait)
        if trait.kind == "model":
            return cls(thing, replace(sheet, model=thing, side=side))
        sheet, traits = replace(sheet, profile=thing.id), sheet.traits
        if trait.kind == "marker":
            return cls(thing, sheet)
        length, *width, height = trait.size
        passable, transparent, opaque = (book.has_built_in(traits, name) for name in BUILT_IN_TRAITS)

        def piece(point: Point, degrees: float) -> Piece:
            x, y, z = point
            outline = rectangle((x, y), length, width[0], degrees) if width else circle((x, y), length / 2)
            return Piece(outline, z + height, passable, transparent, opaque, bottom=z)

        return cls(thing, sheet, piece)

    def shape_at(self, point: Point, degrees: float = 0) -> Shape:
        return self.piece(point, degrees) if self.piece else self.sheet.base_at(point)
