"""Positions as the plain data of a scenario file, so that each can be opened by both versions and be saved."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from copy import deepcopy
from typing import Any

from rulelang.analysis.diff.report import Data
from rulelang.engine.program.state import State
from rulelang.engine.world.roster import NEUTRAL, Roster
from rulelang.engine.world.setup import Done, Setup
from rulelang.engine.world.values import as_data
from rulelang.files.entries import written_base, written_stats, written_traits
from rulelang.language.declarations.literals import MM_PER_INCH
from rulelang.language.declarations.rulebook import Field, Rulebook
from rulelang.table.shapes import Base, Piece, Shape
from rulelang.table.things import NOBODY, Spot, Thing

_SECTIONS = {"sides": "side", "models": "model", "weapons": "weapon", "terrain": "terrain", "markers": "marker"}


def entries(entry: Data, kind: str = "game") -> Iterator[tuple[str, Data]]:
    """Every thing's kind and entry."""
    yield kind, entry
    yield from (("unit", unit) for unit in entry.get("units", {}).values())
    for section, inner in _SECTIONS.items():
        for member in entry.get(section, ()):
            yield from entries(member, inner)


def of_kind(position: Data, wanted: str) -> list[Data]:
    return [entry for kind, entry in entries(position) if kind == wanted]


def active_in(position: Data) -> str:
    return str(position.get("start", {}).get("active", ""))


def acting_in(position: Data) -> list[Data]:
    """The active model, or else the models of the active unit."""
    models, active = of_kind(position, "model"), active_in(position)
    return [m for m in models if m["id"] == active] or [m for m in models if m.get("unit") == active]


def radius_of(entry: Data) -> float:
    return float(entry["base"].removesuffix("mm")) / MM_PER_INCH / 2


def is_trait(written: str, name: str) -> bool:
    return written == name or (written.startswith(f"{name} ") and written[len(name) + 1] in "-0123456789")


def fitted(position: Data, book: Rulebook) -> Data:
    """Without what these rules do not declare, and without what no longer has a use."""
    position = deepcopy(position)
    for kind, entry in entries(position):
        traits = [name for owner, name in book.traits if owner == kind]
        entry["traits"] = [t for t in entry.get("traits", ()) if any(is_trait(t, name) for name in traits)]
        entry["cards"] = [card for card in entry.get("cards", ()) if card in book.cards]
        for section in ("stats", "state"):
            entry[section] = {name: v for name, v in entry.get(section, {}).items() if (kind, name) in book.fields}
        for key in [key for key, value in entry.items() if value in ([], {}) and key != "models"]:
            del entry[key]
    if start := position.get("start"):
        done = [e for e in start.pop("done", ()) if (e if isinstance(e, str) else e["action"]) in book.actions]
        start |= {"done": done} if done else {}
    _tidy_groups(position)
    return position


def _tidy_groups(position: Data) -> None:
    models = of_kind(position, "model")
    shared = Counter(model.get("profile") for model in models)
    for model in models:
        if shared[model.get("profile")] == 1:
            model.pop("profile", None)
    position.pop("profiles", None)
    if profiles := {model["profile"]: dict[str, Any]() for model in models if "profile" in model}:
        position["profiles"] = profiles
    for side in position["sides"]:
        used = {model.get("unit", model["id"]) for model in side["models"]}
        if units := {name: unit for name, unit in side.pop("units", {}).items() if unit and name in used}:
            side["units"] = units


# ---- From the engine to plain data


def of_setup(setup: Setup, book: Rulebook) -> Data:
    scenario = _Writer(setup.roster, book, setup.state, setup.cards, setup.placed).scenario(setup.size, ())
    _add_facings(scenario, setup.facings)
    if setup.start:
        scenario["start"] = _start(setup.start.active, setup.start.done)
    return scenario


def of_state(state: State) -> Data:
    """The position at a choice of action. State that each activation works out afresh is left to be so again."""
    program = state.code.program
    afresh = {field for field in program.starts if field.resets and program.worked_out_start(field)}
    values = {(f, thing): v for f, held in state.values.items() if f not in afresh for thing, v in held.items()}
    writer = _Writer(state.roster, program.book, values, state.cards, state.table.placed)
    position = writer.scenario(state.setup.size, state.removed)
    _add_facings(position, state.facings or {})
    for model in (model for model in of_kind(position, "model") if model["at"] != "off"):
        model["at"] = [round(part, 3) for part in model["at"]]
    return {**position, "start": _start(state.active, state.done.get(state.active, ()))}


def _add_facings(position: Data, facings: Mapping[Thing, float]) -> None:
    by_id = {model.id: degrees for model, degrees in facings.items()}
    for model in (model for model in of_kind(position, "model") if model["id"] in by_id):
        model["facing"] = by_id[model["id"]]


def _start(active: Thing, history: Sequence[Done]) -> Data:
    done = [{"action": d.action, **{name: as_data(v) for name, v in d.arguments}} for d in history]
    return {"active": active.id, "done": [entry if len(entry) > 1 else entry["action"] for entry in done]}


class _Writer:
    def __init__(
        self,
        roster: Roster,
        book: Rulebook,
        values: Mapping[tuple[Field, Thing], object],
        cards: Mapping[Thing, Sequence[Thing]],
        placed: Mapping[Thing, Shape | None],
    ) -> None:
        self.roster, self.book, self.cards, self.placed = roster, book, cards, placed
        self.state: dict[Thing, Data] = {}
        for (field, thing), value in values.items():
            if value is not NOBODY and not isinstance(value, Spot):  # a scenario cannot give a point
                self.state.setdefault(thing, {})[field.name] = as_data(value)

    def scenario(self, size: tuple[float, float] | None, removed: Iterable[Thing]) -> Data:
        gone, every = set(removed), self.roster.every
        return {
            **({"table": {"width": size[0], "depth": size[1]}} if size else {}),
            **self._sheet(self.roster.game),
            "terrain": [self._scenery(piece) for piece in every("terrain") if piece not in gone],
            "markers": [self._scenery(marker) for marker in every("marker") if marker not in gone],
            "sides": [self._side(side, gone) for side in (*every("side"), *filter(self._has_models, every(NEUTRAL)))],
        }

    def _has_models(self, side: Thing) -> bool:
        return bool(self.roster.parts(side, "model"))

    def _sheet(self, thing: Thing) -> Data:
        sheet, cards = self.roster[thing], [card.id for card in self.cards.get(thing, ())]
        stats = written_stats(self.book, thing.kind, sheet.stats, sheet.traits)
        traits = written_traits(self.book, thing.kind, sheet.traits)
        return {"stats": stats, "state": self.state.get(thing, {}), "traits": traits, "cards": cards}

    def _side(self, side: Thing, gone: set[Thing]) -> Data:
        units = {unit.id: self._sheet(unit) for unit in self.roster.parts(side, "unit")}
        models = [self._model(model) for model in self.roster.parts(side, "model") if model not in gone]
        return {"name": side.id, **self._sheet(side), "models": models, "units": units}

    def _model(self, model: Thing) -> Data:
        its = self.roster[model].unit
        unit = {} if its.id == model.id and len(self.roster.parts(its, "model")) == 1 else {"unit": its.id}
        own = [weapon for weapon in self.roster.parts(model, "weapon") if not self.roster[weapon].is_lent]
        weapons = [{"name": weapon.id, **self._sheet(weapon)} for weapon in own]
        heading = {"id": model.id, "profile": self.roster[model].profile, **unit}
        return {**heading, **self._base(model), **self._sheet(model), "weapons": weapons}

    def _base(self, thing: Thing) -> Data:
        shape = self.placed.get(thing)
        at = list(shape.at if shape.at[2] else shape.at[:2]) if isinstance(shape, Base) else "off"
        place = {"at": at} if shape or thing not in self.placed else {}
        return {
            **place,
            "base": written_base(self.roster[thing]),
            "height": self.roster[thing].height,
        }

    def _scenery(self, thing: Thing) -> Data:
        shape, owner = (
            self.placed.get(thing),
            {} if self.roster[thing].side is NOBODY else {"side": self.roster[thing].side.id},
        )
        size: Data = self._base(thing) if thing.kind == "marker" else {}
        if isinstance(shape, Piece):
            size = {"height": shape.height - shape.bottom, "outline": [list(corner) for corner in shape.outline]}
            size |= {"elevation": shape.bottom} if shape.bottom else {}
        return {"id": thing.id, **owner, **size, **self._sheet(thing)}
