"""Each player's force as a finished game leaves it, as a file for the next game."""

import os
import re
from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import count
from pathlib import Path
from typing import NamedTuple

from rulelang.engine.instructions.membership import LeaveForce
from rulelang.engine.program.program import Program
from rulelang.engine.program.state import State
from rulelang.engine.world.setup import Listing
from rulelang.engine.world.values import as_data, default_of
from rulelang.files.entries import written_base, written_stats, written_traits, written_value
from rulelang.files.layout import MODEL_SIZE, usual_size
from rulelang.files.profiles import with_profiles
from rulelang.files.spellings import plain_number
from rulelang.files.text import start_of
from rulelang.files.writing import Data, OneLine, comment, filled, sections_of, slug, unused_name
from rulelang.language.diagnostics import listed, mistake
from rulelang.table.things import Thing

_NUMBERED = re.compile(r"-after-game-(\d{1,6})\.yaml")


class Force(NamedTuple):
    side: str
    file: str  # a name for it, as in dock-rats-after-game-1.yaml
    text: str


def keeps_anything(program: Program) -> bool:
    ops = (op for routine in program.routines for op in routine.ops)
    return any(field.kept for field in program.book.fields.values()) or any(isinstance(op, LeaveForce) for op in ops)


def forces_after(state: State) -> list[Force]:
    forces = [_Veterans(state, side) for side in state.sides]
    sharing = Counter(slug(force.name) for force in forces)
    return [force.as_file(is_namesake=sharing[slug(force.name)] > 1) for force in forces]


def write_force(force: Force, folder: Path) -> Path:
    """Under the first name that is free, or that holds this very force already."""
    content = force.text.encode(errors="replace")
    stem = force.file.removesuffix(".yaml")
    paths = (folder / (f"{stem}-{copy}.yaml" if copy > 1 else force.file) for copy in count(1))
    try:
        folder.mkdir(parents=True, exist_ok=True)
        path = next(p for p in paths if not os.path.lexists(p) or (p.is_file() and p.read_bytes() == content))
        if not path.exists():
            with path.open("xb") as file:
                file.write(content)
    except OSError as error:
        message = f'{force.side}\'s force cannot be written in "{folder}"'
        raise mistake(start_of(folder), message, (error.strerror or "").lower()) from None
    return path


class _Veterans:
    """A side's force as it was listed, with what play has changed for good."""

    def __init__(self, state: State, side: Thing) -> None:
        self.state, self.side, self.book = state, side, state.code.program.book
        self.now, self.before = state.roster, state.roster.original
        self.models = self.now.parts(side, "model")
        self.name, self.came_from = state.setup.forces.get(side, (side.id, ""))
        self._sizes = Counter(map(self._unit_of, self.models))
        self._ids = {
            thing.id for model in self.models for thing in (model, self._unit_of(model), *self._weapons(model))
        }

    def as_file(self, is_namesake: bool) -> Force:
        earlier = _NUMBERED.search(self.came_from)
        games = int(earlier[1]) + 1 if earlier else 1
        stem = slug(f"{self.name} {self.side}" if is_namesake else self.name)[:60]
        text = "\n".join(["".join(map(comment, self._heading(games))), *sections_of(self._data())])
        return Force(self.side.id, f"{stem}-after-game-{games}.yaml", text)

    def _heading(self, games: int) -> Iterator[str]:
        house_rules = f", with {listed(self.book.house_rules, 'and', 100)}" if self.book.house_rules else ""
        yield f"{self.name} after game {games} of {self.book.name}{house_rules}."
        began = self.before.parts(self.side, "model")
        for heading, these, those in (("New", self.models, began), ("Gone", began, self.models)):
            if ids := [model.id for model in these if model not in those]:
                yield f"{heading}: {listed(ids, 'and', len(ids))}."

    def _data(self) -> Data:
        units = {unit.id: OneLine(self._entry(unit)) for unit in self._sizes}
        profiles, models = with_profiles(list(map(self._model, self.models)))
        head = {"name": self.name, **self._entry(self.side), "profiles": profiles, "units": filled(units)}
        return {**filled(head), "models": [model if "weapons" in model else OneLine(model) for model in models]}

    def _unit_of(self, model: Thing) -> Thing:
        """A model that joined or left a unit of its own side goes back to where it was listed."""
        was = self.before[model].unit
        return was if self.now[was].side is self.side else self.now[model].unit

    def _weapons(self, model: Thing) -> list[Thing]:
        """Not those that are lent, or that the scenario added for this battle."""
        weapons = [weapon for weapon in self.now.parts(model, "weapon") if not self.now[weapon].is_lent]
        return [w for w in weapons if w in self.state.setup.listings or w not in self.before or self.before[w].is_lent]

    def _model(self, model: Thing) -> Data:
        sheet, unit, names = self.now[model], self._unit_of(model), set[str]()
        usual = usual_size(self.book, "model", sheet.traits)
        return {
            "id": model.id,
            "profile": sheet.profile,
            "unit": "" if unit.id == model.id and self._sizes[unit] == 1 else unit.id,
            "base": written_base(sheet),
            "height": None if sheet.height == MODEL_SIZE[1] == usual[1] else plain_number(f"{sheet.height:g}"),
            **self._entry(model),
            "weapons": [{"name": unused_name(one.id, names), **self._entry(one)} for one in self._weapons(model)],
        }

    def _entry(self, thing: Thing) -> Data:
        sheet, listing = self.now[thing], self.state.setup.listings.get(thing)
        if listing:
            stats = {field.name: value for field, value in listing.values.items() if not field.tracked}
            traits = _changed_alike(listing.traits, self.before[thing].traits, sheet.traits)
        else:
            stats, traits, listing = sheet.stats, sheet.traits, Listing()
        return filled(
            {
                "stats": written_stats(self.book, thing.kind, self._completed(thing, stats), traits),
                "traits": written_traits(self.book, thing.kind, traits),
                "state": dict(self._state(thing, listing)),
                "cards": listing.cards,
            }
        )

    def _completed(self, thing: Thing, stats: Mapping[str, object]) -> dict[str, object]:
        """With each stat that a force must give. A unit made in play has none, and a trait may have given one."""
        fields = [field for field in self.book.fields.values() if field.kind == thing.kind and thing.kind != "side"]
        needed = (field for field in fields if not (field.tracked or field.optional or field.name in stats))
        return {**stats, **{f.name: self.now[thing].stats.get(f.name, default_of(f.type)) for f in needed}}

    def _state(self, thing: Thing, listing: Listing) -> Iterator[tuple[str, object]]:
        state = self.state
        for field in (field for field in state.values if field.kind == thing.kind):
            if field.kept:
                value = state.get(field, thing)
                if value != state.defaults[field] or state.code.program.worked_out_start(field):
                    yield field.name, written_value(value, field.type)
            elif field in listing.values:
                yield field.name, written_value(listing.values[field], field.type)
            elif field in listing.references and (id := as_data(state.setup.state[field, thing])) in self._ids:
                yield field.name, id


def _changed_alike(traits: Mapping[str, object], was: Mapping[str, object], now: Mapping[str, object]) -> Data:
    """The traits, with the gains and losses that lead from `was` to `now`."""
    gained = {name: value for name, value in now.items() if was.get(name) != value}
    return {name: value for name, value in traits.items() if name in now} | gained
