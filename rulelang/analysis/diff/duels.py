"""Small positions made of the scenario's own models: two of them, or two units, on open ground."""

import math
from collections.abc import Iterator, Sequence
from copy import deepcopy

from rulelang.analysis.diff import positions
from rulelang.analysis.diff.positions import entries, is_trait
from rulelang.analysis.diff.reach import Influence
from rulelang.analysis.diff.report import Data
from rulelang.analysis.diff.versions import Versions
from rulelang.analysis.sequences import actors_of
from rulelang.engine.world.setup import Setup
from rulelang.language.declarations import types
from rulelang.language.declarations.rulebook import Rulebook

GAPS = (4, 0)  # inches: near enough for most that has a range, and in contact
MARGIN = 7  # inches of table behind each of the two
DEPTH = 16
_ELBOW_ROOM = 0.1  # inches between the bases of a unit
_FILES = (0, -1, 1, -2, 2)
_LENT_VALUES = {types.NUMBER: " 1", types.DISTANCE: ' 3"', types.TARGET_ROLL: " 5+"}
_SHEET = ("stats", "state", "traits", "cards")


class Pairings:
    def __init__(self, setup: Setup, book: Rulebook) -> None:
        self.setup, self.book = setup, book
        self.scenario = positions.of_setup(setup, book)
        sides = self.scenario["sides"]
        players = sides[: len(setup.roster.every("side"))]  # the neutral ones come last
        self.side_of = {model["id"]: side for side in sides for model in side["models"]}
        self.radius = {model.id: setup.roster[model].radius for model in setup.roster.every("model")}
        self.models, self.targets = _one_of_each_kind(players), _one_of_each_kind(sides)

    def enemies_of(self, model: Data) -> list[Data]:
        return [other for other in self.targets if self.side_of[other["id"]] is not self.side_of[model["id"]]]

    def duel(self, actor: Data, target: Data, gap: float, done: Sequence[str] = ()) -> Data:
        """Two models on open ground, with `gap` between their bases."""
        far = rounded_up(MARGIN + self.radius[actor["id"]] + gap + self.radius[target["id"]])
        position = {
            "table": {"width": math.ceil(far) + MARGIN, "depth": DEPTH},
            **self.sheet(self.scenario, "game"),
            "sides": [self._side(model) for model in (actor, target)],
            "start": {"active": actor["id"], "done": list(done)},
        }
        self.add(position, actor, [MARGIN, DEPTH // 2])
        self.add(position, target, [far, DEPTH // 2])
        return position

    def after(self, done: Sequence[str]) -> Iterator[Data]:
        return (self.duel(actor, self.enemies_of(actor)[0], gap, done) for actor in self.models for gap in GAPS)

    def sheet(self, entry: Data, kind: str) -> Data:
        """Without state that names a thing, which may not be in the duel."""
        sheet = deepcopy({key: entry[key] for key in _SHEET})
        sheet["state"] = {n: v for n, v in sheet["state"].items() if not self.book.fields[kind, n].type.is_thing}
        return sheet

    def _side(self, model: Data) -> Data:
        side = self.side_of[model["id"]]
        return {"name": side["name"], **self.sheet(side, "side"), "models": [], "units": {}}

    def add(self, position: Data, model: Data, at: list[float]) -> None:
        home, unit = self.side_of[model["id"]], model.get("unit", model["id"])
        side = next(side for side in position["sides"] if side["name"] == home["name"])
        twin = {**deepcopy(model), **self.sheet(model, "model"), "at": at}
        if copies := sum(other["id"].split(" #")[0] == model["id"] for other in side["models"]):
            twin["id"] = f"{model['id']} #{copies + 1}"
        side["models"].append(twin)
        side["units"][twin.get("unit", twin["id"])] = self.sheet(home["units"][unit], "unit")

    def add_mates(self, position: Data, leader: Data) -> None:
        """Stands the rest of a duellist's unit in ranks behind it, as far as there is room."""
        index = [side["models"][0]["id"] for side in position["sides"]].index(leader["id"])
        (x, y), away = position["sides"][index]["models"][0]["at"], 1 if index else -1
        unit = [m for m in self.side_of[leader["id"]]["models"] if "unit" in m and m["unit"] == leader.get("unit")]
        step = 2 * max(self.radius[model["id"]] for model in (leader, *unit)) + _ELBOW_ROOM
        files = [file for file in _FILES if (abs(file) + 0.5) * step < DEPTH / 2]
        spots = ((rank, file) for rank in range(1, int(MARGIN / step - 0.5) + 1) for file in files)
        for mate, (rank, file) in zip((m for m in unit if m["id"] != leader["id"]), spots, strict=False):
            self.add(position, mate, [round(x + away * rank * step, 3), round(y + file * step, 3)])


class Duels(Pairings):
    """With the traits that a change is about."""

    def __init__(self, versions: Versions, reach: Influence, lends: bool = True) -> None:
        super().__init__(versions.setup, versions.after.book)
        self.versions, self.reach = versions, reach
        self.named = reach.named_traits(self.book)
        self.lent = [(kind, name) for kind, name in self.named if lends and self._is_lacking(kind, name)]

    def _is_lacking(self, kind: str, name: str) -> bool:
        roster = self.versions.setup.roster
        owned = any(name in roster[thing].traits for thing in roster.parts(roster.game, kind))
        return kind in ("model", "weapon", "unit", "side") and not (owned or self.book.traits[kind, name].stats)

    def duel(self, actor: Data, target: Data, gap: float, done: Sequence[str] = ()) -> Data:
        """Where units act, each of the two has its unit behind it, and the first one's unit is active."""
        position = super().duel(actor, target, gap, done)
        if any(self.book.actor_of(action) == "unit" for action in self.book.actions):
            self.add_mates(position, actor)
            self.add_mates(position, target)
            if actors_of(self.versions.after) == ["unit"]:
                position["start"]["active"] = actor.get("unit", actor["id"])
        return position

    def has_named_trait(self, entry: Data, kind: str = "model") -> bool:
        """Whether it, or a weapon of its, has a trait that the change names."""
        traits = [(owner, trait) for owner, part in entries(entry, kind) for trait in part.get("traits", ())]
        return any(owner == k and is_trait(trait, name) for owner, trait in traits for k, name in self.named)

    def armed_as_named(self) -> list[Data]:
        """The models with a weapon that has a trait which the change names, each without its other weapons."""
        kept = ([w for w in model["weapons"] if self.has_named_trait(w, "weapon")] for model in self.models)
        return [{**model, "weapons": weapons} for model, weapons in zip(self.models, kept, strict=True) if weapons]

    def lend(self, entry: Data, kind: str) -> list[str]:
        """Gives it the traits that the change is about and that nothing in the scenario has."""
        traits = [self.book.traits[key] for key in self.lent if key[0] == kind]
        lent = [trait.name + _LENT_VALUES.get(trait.value or types.TRUTH, "") for trait in traits]
        entry["traits"] = [*entry.get("traits", ()), *lent]
        return lent

    def is_lent(self, trait: str) -> bool:
        return any(is_trait(trait, name) for _, name in self.lent)


def rounded_up(inches: float) -> float:
    """So that bases that touch do not overlap."""
    return math.ceil(round(inches * 1000, 6)) / 1000


def _one_of_each_kind(sides: Sequence[Data]) -> list[Data]:
    alike: dict[str, Data] = {}
    for side in sides:
        for model in side["models"]:
            alike.setdefault(_likeness(model, side), model)
    return list(alike.values())


def _likeness(model: Data, side: Data) -> str:
    unit = side["units"][model.get("unit", model["id"])]
    return repr([side["name"], unit, model["base"], model["weapons"], *(model[key] for key in _SHEET)])
