"""Puts forces or rosters on the sides of a battle, in place of its own, with no scenario to write.

The result is the text of a scenario and its forces, which stands in front of the disk. So a save carries it like any.
"""

import os
from collections.abc import Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from typing import Any

from rulelang.engine.world.setup import Setup
from rulelang.files.documents import BoundedReport, Document, read_document
from rulelang.files.forces import Forces
from rulelang.files.importing import Imported, import_roster, read_roster
from rulelang.files.layout import Layout
from rulelang.files.rules import load_program
from rulelang.files.scenario import SUFFIXES, find_scenario, game_of, read_setup, rules_of
from rulelang.files.schemas import check
from rulelang.files.sheets import Sheets
from rulelang.files.spellings import Names, quoted
from rulelang.files.text import Files, Overlay, start_of
from rulelang.files.writing import as_yaml, ids_of, slug
from rulelang.language.declarations.rulebook import Rulebook
from rulelang.language.diagnostics import folded, listed, mistake, suggestion
from rulelang.language.source import Source
from rulelang.table.shapes import Base
from rulelang.table.things import Thing

Data = dict[str, Any]
_YOURS = " with your forces"


@dataclass
class Muster:
    scenario: Path
    texts: dict[Path, str] = field(default_factory=dict)
    imports: list[Imported] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    names: dict[str, str] = field(default_factory=dict)  # of the forces, by side

    def files(self) -> Files:
        return Overlay(self.texts)


def is_force(file: str) -> bool:
    """Any other file is taken for a roster."""
    return Path(file).suffix.lower() in SUFFIXES


def force_alone(source: Source, book: Rulebook) -> Setup:
    """A force with no battle round it, as its only side."""
    name = read_document(source).get("name").text or Path(source.file).stem
    document = Document.of({"sides": [{"name": name, "force": source.file}]}, "the force")
    report, setup = BoundedReport(), Setup(None)
    sheets = Sheets(book, setup, report)
    Forces(document, sheets, Layout(document, sheets), Files({source.file: source.text})).read()
    report.raise_if_any()
    setup.deal_cards(book)
    sheets.resolve()
    report.raise_if_any()
    return setup


def muster(scenario: str | Path, forces: Sequence[str], house_rules: Sequence[str | Path] = ()) -> Muster:
    """Each of `forces` is SIDE=FILE, or a file for the next side that has none."""
    path = find_scenario(scenario)
    return Mustering(path, house_rules, Files()).with_forces(forces) if forces else Muster(path)


class Mustering:
    def __init__(self, path: Path, house_rules: Sequence[str | Path], files: Files) -> None:
        self.battle, self._files = read_document(files.read(path)), files
        self.game, self.rules = game_of(self.battle, files), rules_of(self.battle, house_rules, files)
        self.book = load_program(self.rules).book
        self.setup = read_setup(self.battle, self.book, files)
        self.result = Muster(path.with_name(f"{path.stem.removesuffix(_YOURS)}{_YOURS}.yaml"))
        if self.setup.start:
            hint = 'name the game, or a scenario with no "start"'
            raise mistake(self.setup.start.span, "this is a position, so its models cannot be replaced", hint)

    def with_forces(self, forces: Sequence[str]) -> Muster:
        roster, scenario = self.setup.roster, deepcopy(self.battle.data)
        sides, given = roster.every("side"), _by_side(forces, roster.every("side"), self._files)
        kept = [thing for kind in ("model", "unit") for thing in roster.every(kind) if roster[thing].side not in given]
        taken = {folded(thing.id) for thing in (*kept, *roster.every("terrain"), *roster.every("marker"))}
        neutral = set(map(folded, self.book.neutral))
        players = [i for i, entry in enumerate(scenario["sides"]) if folded(entry.get("name", "")) not in neutral]
        for index, side in zip(players, sides, strict=True):
            if side in given:
                own = {key: value for key, value in scenario["sides"][index].items() if key not in ("models", "units")}
                scenario["sides"][index] = {**own, "name": side.id, **self._enlist(side, given[side], taken)}
        self.result.texts[self.result.scenario] = as_yaml(scenario)
        return self.result

    def _enlist(self, side: Thing, file: str, taken: set[str]) -> Data:
        """The keys of the side's entry that bring the force."""
        source, report = self._force_in(file), BoundedReport()
        check(document := read_document(source), "force", report)
        report.raise_if_any()
        force, name = document.data, os.path.abspath(file) if self._files.is_the_disk else file
        self.result.names[side.id] = force.get("name", side.id)
        renamed = _rename_clashes(force, slug(side.id), taken)
        if renamed:
            names = listed(renamed.values(), "and", 3)
            self.result.notes.append(f"Some names in {file} are taken, so {side.id} has {names}")
        if renamed or not is_force(file) or Path(name) in self.result.texts:
            name = f"{name} for {slug(side.id)}.yaml"
        self.result.texts[Path(name)] = as_yaml(force) if renamed else source.text
        name = name if os.path.isabs(name) else Path(os.path.relpath(name, self.result.scenario.parent)).as_posix()
        return {"force": name, "models": self._places(side, force, file)}

    def _force_in(self, file: str) -> Source:
        if is_force(file):
            return self._files.read(Path(file))
        self.result.imports.append(import_roster(file, read_roster(Path(file)), self.game, self.rules, Files()))
        return Source(file, self.result.imports[-1].text)

    def _places(self, side: Thing, force: Data, file: str) -> list[Data]:
        """Where the battle places every model of the side, the rules may not, so the new models take those places."""
        bases = [self.setup.placed.get(model) for model in self.setup.roster.parts(side, "model")]
        places = [list(base.at) for base in bases if isinstance(base, Base)]
        ids = [id for model in force["models"] if "at" not in model for id in _ids(model)]
        if not places or len(places) < len(bases):
            return []
        if len(ids) > len(places):
            message = f"this battle has places for {len(places)} of {side.id}'s models, and {file} has {len(ids)}"
            raise mistake(self.setup.spans[side], message, "add models here, or let the rules place them")
        return [{"id": id, "at": at} for id, at in zip(ids, places, strict=False)]


def _by_side(forces: Sequence[str], sides: Sequence[Thing], files: Files) -> dict[Thing, str]:
    known, given, others = Names((side.id, side) for side in sides), dict[Thing, str](), []
    for said in forces:
        name, is_for_a_side, file = said.partition("=")
        if not is_for_a_side or files.has(Path(said)):
            others.append(said)
        elif name not in known:
            raise mistake(start_of(file), f"there is no side called {quoted(name)}", suggestion(name, known.names()))
        elif known[name] in given:
            raise mistake(start_of(file), f"{known[name].id} is given two forces", "give each side one")
        else:
            given[known[name]] = file
    free = [side for side in sides if side not in given]
    if len(others) > len(free):
        message = f"there are {len(forces)} forces for {len(sides)} sides"
        raise mistake(start_of(others[-1]), message, f"the sides are {listed(known.names(), 'and')}")
    return given | dict(zip(free, others, strict=False))


def _ids(model: Data) -> list[str]:
    return ids_of(model["id"], model.get("count"))


def _rename_clashes(force: Data, prefix: str, taken: set[str]) -> dict[str, str]:
    """Gives the side's name to each model and unit whose own is taken. Adds all its names to `taken`."""
    holders = [*force.get("profiles", {}).values(), *force["models"]]
    units = {holder["unit"] for holder in holders if "unit" in holder}
    own = {*units, *(id for model in force["models"] for id in _ids(model))}
    every = taken | set(map(folded, own))
    prefixes = (f"{prefix}{number if number > 1 else ''}-" for number in count(1))
    start = next(start for start in prefixes if every.isdisjoint(folded(start + name) for name in own))
    renamed = {folded(unit): start + unit for unit in sorted(units) if folded(unit) in taken}
    for model in force["models"]:
        if not taken.isdisjoint(map(folded, _ids(model))):
            renamed |= {folded(id): start + id for id in _ids(model)}
            model["id"] = start + model["id"]
    _follow(renamed, force, holders)
    taken.update(folded(renamed.get(folded(name), name)) for name in own)
    return renamed


def _follow(renamed: Mapping[str, str], force: Data, holders: list[Data]) -> None:
    """Renames what refers to the renamed."""

    def new(name: object) -> object:
        return renamed.get(folded(name), name) if isinstance(name, str) else name

    if "units" in force:
        force["units"] = {new(name): unit for name, unit in force["units"].items()}
    for holder in (force, *holders, *force.get("units", {}).values()):
        if "unit" in holder:
            holder["unit"] = new(holder["unit"])
        if "state" in holder:
            holder["state"] = {name: new(value) for name, value in holder["state"].items()}
