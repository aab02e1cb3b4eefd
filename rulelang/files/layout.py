"""The table: its terrain and markers, where the models stand, and whether all of it fits."""

from collections.abc import Iterable

from rulelang.files import spellings
from rulelang.files.documents import Document
from rulelang.files.measurements import SHAPES, base_width, extent, facing, outline_of, point
from rulelang.files.sheets import Sheets
from rulelang.files.spellings import distance, quoted
from rulelang.language.declarations.literals import MM_PER_INCH
from rulelang.language.declarations.rulebook import OPAQUE, PASSABLE, TRANSPARENT, Rulebook
from rulelang.language.diagnostics import folded, mistake
from rulelang.language.source import Span
from rulelang.table.shapes import Base, Ground, Obstruction, Piece, Shape, holds, misfit, unsupported
from rulelang.table.things import NOBODY, Thing

ON_THE_TABLE = "models, terrain and markers"
MODEL_SIZE = (32 / MM_PER_INCH, 1.5)
MARKER_SIZE = (1.0, 0.0)


def is_off(at: Document) -> bool:
    return folded(at.text) in ("off", "false")  # a YAML library writes "off" back as "false"


def usual_size(book: Rulebook, kind: str, traits: Iterable[str]) -> tuple[float, ...]:
    """The width and the height of a model or a marker, where its own entry gives none."""
    sizes = (book.traits[kind, name].size for name in traits)
    return next(filter(None, sizes), MODEL_SIZE if kind == "model" else MARKER_SIZE)


class Layout:
    def __init__(self, scenario: Document, sheets: Sheets) -> None:
        self.scenario, self.sheets = scenario, sheets
        self.setup, self.report = sheets.setup, sheets.report
        self.has_table, self.is_position = bool(scenario.get("table")), bool(scenario.get("start"))
        self.places: dict[Thing, Document] = {}
        self._all_terrain_read = True
        self._asked_for_table = scenario.faulty  # the key may be there, misspelt
        if self.has_table and not scenario.get("table").faulty:
            with self.report.catching():
                self.setup.size = self._side_of_table("width"), self._side_of_table("depth")

    def _side_of_table(self, name: str) -> float:
        return extent(self.scenario.at(["table", name]), f"the table's {name}")

    def measure(self, thing: Thing, base: Document, height: Document) -> None:
        sheet = self.setup.roster[thing]
        usual = usual_size(self.sheets.book, thing.kind, sheet.traits)
        with self.report.catching():
            sheet.radius = (base_width(base) if base else usual[0]) / 2
        with self.report.catching():
            sheet.height = float(distance(height, "the height") if height else usual[1])

    def place_model(self, model: Thing, span: Span, at: Document) -> None:
        if at or self.is_position:
            with self.report.catching():
                self._put(model, span, at)

    def turn_model(self, model: Thing, said: Document) -> None:
        if said and not said.faulty:
            with self.report.catching():
                self.setup.facings[model] = facing(said)

    def read_scenery(self) -> None:
        for section, kind, read in (("terrain", "terrain", self._terrain), ("markers", "marker", self._marker)):
            for entry in self.scenario.get(section).entries():
                if entry.get("id").is_single:
                    with self.report.catching():
                        read(self._scenery(kind, entry), entry)
        pieces = [shape for shape in self.setup.placed.values() if isinstance(shape, Piece)]
        self._all_terrain_read = len(pieces) == len(self.scenario.get("terrain").entries())

    def _scenery(self, kind: str, entry: Document) -> Thing:
        name, owner = entry.get("id"), NOBODY
        self.sheets.claim(name.text, name.span(), ON_THE_TABLE)
        if entry.get("side"):
            with self.report.catching():
                owner = self.sheets.things("side").find(entry.get("side"), "there is no side")
        return self.sheets.add(kind, spellings.tidied(name), owner, [entry], name.span())

    def _marker(self, marker: Thing, entry: Document) -> None:
        self.measure(marker, entry.get("base"), entry.get("height"))
        if entry.get("at") or not entry.faulty:
            self._put(marker, entry.span(["id"]), entry.get("at"))

    def _terrain(self, terrain: Thing, entry: Document) -> None:
        sheet, height = self.setup.roster[terrain], entry.get("height")
        outline = next(filter(None, map(entry.get, SHAPES)), None)
        passable = self._passable(terrain, entry.get("passable"))
        sheet.height = distance(height, "the height") if height else 0
        if not self.has_table:
            self.setup.placed[terrain] = None
        elif outline and (height or passable):
            self.places[terrain] = outline
            self.setup.placed[terrain] = self._piece(terrain, entry, passable)
        elif not entry.faulty:
            hint = 'give it a "height" in inches, or say "passable: true"'
            corners = 'list its corners, as in "outline: [[2, 2], [5, 2], [5, 4], [2, 4]]"'
            hint = hint if outline else f'{corners}, or give a "rectangle" or a "circle"'
            raise mistake(entry.span(["id"]), f"{quoted(terrain.id)} has no {'height' if outline else 'outline'}", hint)

    def _piece(self, terrain: Thing, entry: Document, passable: bool) -> Piece:
        sheet, book = self.setup.roster[terrain], self.sheets.book
        bottom = float(distance(entry.get("elevation"), "the elevation")) if entry.get("elevation") else 0.0
        if bottom and not passable:
            extent(entry.get("height"), "the height of a raised piece")
        transparent, opaque = (book.has_built_in(sheet.traits, trait) for trait in (TRANSPARENT, OPAQUE))
        if opaque and (transparent or not sheet.height):
            why = "it is Transparent too" if transparent else "it has no height"
            raise mistake(entry.span(["id"]), f"{quoted(terrain.id)} is Opaque, but would hide nothing: {why}")
        return Piece(outline_of(entry), bottom + sheet.height, passable, transparent, opaque, bottom)

    def _passable(self, terrain: Thing, said: Document) -> bool:
        traits, book = self.setup.roster[terrain].traits, self.sheets.book
        if said and spellings.truth(said, '"passable"'):
            if book.has_built_in([PASSABLE], PASSABLE):
                traits[PASSABLE] = True
            return True
        if said and book.has_built_in(traits, PASSABLE):
            message = f"the traits of {quoted(terrain.id)} make it passable"
            raise mistake(said.span(), message, "take out one or the other")
        return book.has_built_in(traits, PASSABLE)

    def _put(self, thing: Thing, span: Span, at: Document) -> None:
        self.places[thing] = at
        if is_off(at) or at.faulty:
            return
        if not self.has_table:
            if at and not self._asked_for_table:
                self._asked_for_table = True
                hint = 'add a table, as in "table: {width: 30, depth: 22}", or take out every "at"'
                raise mistake(at.span(), "this is a place on the table, but the scenario has no table", hint)
            self.setup.placed[thing] = None
        elif at:
            self.setup.placed[thing] = self.setup.roster[thing].base_at(point(at))
        else:
            hint = 'say where, as in "at: [5, 11]", or write "at: off" if it is not on the table'
            raise mistake(span, f"{quoted(thing.id)} has no place", hint)

    def check_fit(self) -> None:
        if self.setup.size is None:
            return
        shapes = {thing: shape for thing, shape in self.setup.placed.items() if shape is not None}
        pieces = tuple(shape for shape in shapes.values() if isinstance(shape, Piece))
        bare = Ground(*self.setup.size, (), ())
        bases: list[Base] = []
        floating = unsupported(pieces) if self._all_terrain_read else []
        for thing in (thing for thing, shape in shapes.items() if shape in floating):
            hint = "a raised piece must touch a solid one that stands on the ground, or on another such piece"
            self.report.add(self.places[thing].span(), f"nothing holds {quoted(thing.id)} up", hint)
        for thing, shape in shapes.items():
            if isinstance(shape, Piece):  # pieces may overlap, as a tower does the roof that it rises from
                fault = misfit(shape, bare)
            elif thing.kind == "marker":  # only its centre need be clear
                fault = misfit(shape._replace(radius=0), bare._replace(pieces=pieces))
            else:
                fault = misfit(shape, bare._replace(pieces=pieces, bases=tuple(bases)))
                bases.append(shape)
            if fault and (fault.kind != "air" or self._all_terrain_read):
                self.report.add(self.places[thing].span(), *self._complaint(thing, shape, fault, bare))

    def _complaint(self, thing: Thing, shape: Shape, fault: Obstruction, ground: Ground) -> tuple[str, str]:
        name, roster = quoted(thing.id), self.setup.roster
        if fault.kind == "edge" or isinstance(shape, Piece):
            hint = f"the table runs from [0, 0] to [{ground.width:g}, {ground.depth:g}]"
            centred = ', and "at" is the centre of a base' if thing.kind == "model" else ""
            return f"{name} is not wholly on the table", hint + centred
        if fault.shape is None:
            return f"{name} is in mid-air", self._footing(shape)
        other = next((other for other, its in self.setup.placed.items() if its is fault.shape), NOBODY)
        if fault.kind == "base":
            hint = f"their centres must be at least {roster[thing].radius + roster[other].radius:.2f} inches apart"
            return f"the bases of {name} and {quoted(other.id)} overlap", hint
        top = fault.shape.height
        if isinstance(fault.shape, Piece) and fault.shape.bottom > shape.at[2]:
            hint = f"it is {roster[thing].height:g} inches tall, and the underside is at {fault.shape.bottom:g}"
            return f"{name} does not fit under {quoted(other.id)}", hint
        hint = f'move it, put it on top with an elevation of {top:g}, or make the terrain "passable: true"'
        return f"{name} is inside the solid terrain {quoted(other.id)}", hint

    def _footing(self, base: Base) -> str:
        for thing, shape in self.setup.placed.items():
            if isinstance(shape, Piece) and shape.height and holds(shape, *base.at[:2]):
                return f"the third number is its elevation, and the top of {quoted(thing.id)} is at {shape.height:g}"
        return "the third number is its elevation, and there is no terrain under its centre"
