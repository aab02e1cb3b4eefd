"""Small positions made of the scenario's own models, leaning towards what the change speaks of."""

import math
from collections.abc import Iterator, Sequence
from copy import deepcopy
from random import Random
from typing import Any, TypeVar

from rulelang.analysis.diff import positions
from rulelang.analysis.diff.positions import entries, is_trait, of_kind
from rulelang.analysis.diff.reach import Reach, all_expressions, routines_of
from rulelang.analysis.diff.report import Data
from rulelang.analysis.diff.versions import Versions
from rulelang.language import types
from rulelang.language.program import Expr
from rulelang.language.rulebook import ANY_ACTION, PASSABLE, Field

T = TypeVar("T")
GAPS = (4, 0)  # inches: near enough for most that has a range, and in contact
_MARGIN = 7  # inches of table behind each of the two
_DEPTH = 16
_FURTHEST = 48
_JUST_OVER = 0.25
_SMALL_EXPRESSION = 12
_LENT_VALUES = {types.NUMBER: " 1", types.DISTANCE: ' 3"', types.TARGET_ROLL: " 5+"}
_SHEET = ("stats", "state", "traits", "cards")


class Duels:
    def __init__(self, versions: Versions, reach: Reach) -> None:
        self.reach, self.book, self.setup = reach, versions.after.book, versions.setup
        self.scenario = positions.of_setup(versions.setup, self.book)
        self.side_of = {model["id"]: side for side in self.scenario["sides"] for model in side["models"]}
        self.radius = {model.id: model.radius for model in versions.setup.game.parts["model"]}
        alike: dict[str, Data] = {}
        for model in of_kind(self.scenario, "model"):
            alike.setdefault(_likeness(model, self.side_of[model["id"]]), model)
        self.models = list(alike.values())
        names = list(dict.fromkeys(name for _, name in self.book.traits))
        self.named, self.implied = reach.named_traits(self.book), reach.implied(names)
        self.lent = [(kind, name) for kind, name in self.book.traits if self._is_lacking(kind, name)]
        everything = all_expressions(routine for program in versions.programs for routine in routines_of(program))
        self.distances, self.near_distances = _distances(everything), _distances(reach.nearby)
        self.bounds = _bounds(everything)
        self.fields = [field for field in self.book.fields.values() if self._can_vary(field, versions)]
        self.actions = [name for name in versions.after.actions if name in versions.before.actions]
        self.cards = reach.named(self.book.cards) + [c for c in self.book.cards if f"card {c}" in reach.dependents()]
        favoured = [self.relevance(model) or self._is_extreme(model) for model in self.models]
        self.weights = [1 + len(favoured) * is_favoured / max(1, sum(favoured)) for is_favoured in favoured]

    def _is_lacking(self, kind: str, name: str) -> bool:
        owned = any(name in thing.traits for thing in self.setup.game.parts.get(kind, ()))
        return kind in ("model", "weapon", "unit", "side") and (kind, name) in self.named and not owned

    def _can_vary(self, field: Field, versions: Versions) -> bool:
        start = versions.after.starts.get(field)
        is_scratch = any(ANY_ACTION in reset.moments for reset in field.resets)
        is_plain = field.type.is_amount or field.type == types.TRUTH or bool(field.type.words)
        return field.tracked and is_plain and not is_scratch and (not start or start[1].op == "constant")

    def relevance(self, entry: Data, kind: str = "model") -> bool:
        """Whether it, or a weapon of its, has a trait that the change names."""
        traits = [(owner, trait) for owner, part in entries(entry, kind) for trait in part.get("traits", ())]
        return any(owner == k and is_trait(trait, name) for owner, trait in traits for k, name in self.named)

    def _is_extreme(self, model: Data) -> bool:
        for stat in self.reach.named(model["stats"]):
            values = [v for other in self.models if isinstance(v := other["stats"].get(stat), int | float)]
            if len(set(values)) > 1 and model["stats"][stat] in (min(values), max(values)):
                return True
        return False

    # ---- The bare duel

    def enemies_of(self, model: Data) -> list[Data]:
        return [other for other in self.models if self.side_of[other["id"]] is not self.side_of[model["id"]]]

    def duel(self, actor: Data, target: Data, gap: float) -> Data:
        """Two models on open ground, with `gap` between their bases."""
        far = _up(_MARGIN + self.radius[actor["id"]] + gap + self.radius[target["id"]])
        position = {
            "table": {"width": math.ceil(far) + _MARGIN, "depth": _DEPTH},
            **self._sheet(self.scenario, "game"),
            "sides": [self._side(model) for model in (actor, target)],
            "start": {"active": actor["id"]},
        }
        self._add(position, actor, [_MARGIN, _DEPTH // 2])
        self._add(position, target, [far, _DEPTH // 2])
        return position

    def after(self, done: Sequence[str]) -> Iterator[Data]:
        for actor in self.models:
            for gap in GAPS:
                position = self.duel(actor, self.enemies_of(actor)[0], gap)
                yield {**position, "start": {"active": actor["id"], "done": list(done)}}

    def _sheet(self, entry: Data, kind: str) -> Data:
        """Without state that names a thing, which may not be in the duel."""
        sheet = deepcopy({key: entry[key] for key in _SHEET})
        sheet["state"] = {n: v for n, v in sheet["state"].items() if not self.book.fields[kind, n].type.is_thing}
        return sheet

    def _side(self, model: Data) -> Data:
        side = self.side_of[model["id"]]
        return {"name": side["name"], **self._sheet(side, "side"), "models": [], "units": {}}

    def _add(self, position: Data, model: Data, at: list[float]) -> None:
        home, unit = self.side_of[model["id"]], model.get("unit", model["id"])
        side = next(side for side in position["sides"] if side["name"] == home["name"])
        twin = {**deepcopy(model), **self._sheet(model, "model"), "at": at}
        if copies := sum(other["id"].split(" #")[0] == model["id"] for other in side["models"]):
            twin["id"] = f"{model['id']} #{copies + 1}"
        side["models"].append(twin)
        side["units"][twin.get("unit", twin["id"])] = self._sheet(home["units"][unit], "unit")

    def lend(self, entry: Data, kind: str) -> list[str]:
        """Gives it the traits that the change is about and that nothing in the scenario has."""
        lent = [
            n + _LENT_VALUES.get(self.book.traits[k, n].value or types.TRUTH, "") for k, n in self.lent if k == kind
        ]
        entry["traits"] = [*entry.get("traits", ()), *lent]
        return lent

    # ---- Variations

    def at_random(self, random: Random) -> Data:
        actor = random.choices(self.models, self.weights)[0]
        weights = [w for model, w in zip(self.models, self.weights, strict=True) if model in self.enemies_of(actor)]
        target = random.choices(self.enemies_of(actor), weights)[0]
        gap = self._gap(actor, random)
        position = self.duel(actor, target, gap)
        self._add_company(position, actor, target, gap, random)
        self._add_scenery(position, actor, gap, random)
        for kind, entry in entries(position):
            if self.lent and random.random() < 0.7:
                self.lend(entry, kind)
            self._vary(entry, kind, random)
        history = random.choices((0, 1, 2), (5, 4, 1))[0] if self.actions else 0
        named = self.reach.named(self.actions)
        position["start"]["done"] = list({_leaning(random, named, self.actions): None for _ in range(history)})
        return position

    def _gap(self, actor: Data, random: Random) -> float:
        own = [v for kind, entry in entries(actor, "model") for v in self._distance_stats(kind, entry)]
        if random.random() < 0.45:
            return random.choice(GAPS)
        distance = _leaning(random, self.near_distances, [*self.distances, *own, 4, 6], 0.3)
        return min(distance + random.choice((0, 0, _JUST_OVER)), _FURTHEST)

    def _distance_stats(self, kind: str, entry: Data) -> Iterator[float]:
        for name, value in entry["stats"].items():
            if self.book.fields[kind, name].type == types.DISTANCE and isinstance(value, int | float):
                yield value

    def _add_company(self, position: Data, actor: Data, target: Data, gap: float, random: Random) -> None:
        """Others stand in the line between the two, beside either, or out of the way."""
        (x, y), radius = position["sides"][1]["models"][0]["at"], self.radius[target["id"]]
        for index, own in enumerate((actor, target)):
            if random.random() < 0.6:
                other = random.choice(self.side_of[own["id"]]["models"])
                size, step = self.radius[other["id"]], 1 if index else -1
                spots = [[x if index else _MARGIN, _up(y + step * (size + self.radius[own["id"]] + 0.005))]]
                spots += [[_up(x + 4 if index else 3), _up(y + step * (y - size - 1))]]
                if gap > 2 * size + 0.5 and index:
                    spots += [[_up(x - radius - size - 0.25), y]] * 2
                self._add(position, other, random.choice(spots))

    def _add_scenery(self, position: Data, actor: Data, gap: float, random: Random) -> None:
        edge, y = _MARGIN + self.radius[actor["id"]], _DEPTH // 2
        crowded = any(len(side["models"]) > 1 and side["models"][1]["at"][1] == y for side in position["sides"])
        if gap >= 2 and not crowded and random.random() < 0.45:
            piece = self._scenery("terrain", random)
            left = round(edge + random.choice((0.005, (gap - 0.5) / 2, (gap - 0.5) / 2, gap - 1)) + 0.005, 2)
            right = left + (3 if PASSABLE in piece["traits"] else 0.5)
            outline = [[left, y - 2], [right, y - 2], [right, y + 2], [left, y + 2]]
            position["terrain"] = [
                {"id": "the piece", **piece, "height": random.choice((1, 1, 1, 4)), "outline": outline}
            ]
        if any(kind == "marker" for kind, _ in self.book.traits) and random.random() < 0.2:
            position["markers"] = [{"id": "the marker", **self._scenery("marker", random), "at": [_MARGIN - 0.5, y]}]

    def _scenery(self, kind: str, random: Random) -> Data:
        own = [self._sheet(entry, kind) for entry in of_kind(self.scenario, kind)]
        plain = {"stats": own[0]["stats"]} if own else {}
        kinds = [{**plain, "traits": [name]} for (k, name), t in self.book.traits.items() if k == kind and not t.value]
        spoken_of = [entry for entry in kinds if entry["traits"][0] in self.implied]
        return deepcopy(_leaning(random, spoken_of, [*own, *kinds, {**plain, "traits": []}]))

    def _vary(self, entry: Data, kind: str, random: Random) -> None:
        for field in (field for field in self.fields if field.kind == kind):
            if random.random() < (0.4 if (kind, field.name) in self.reach.state else 0.06):
                entry.setdefault("state", {})[field.name] = random.choice(self._values(field, entry))
        for card in self.cards:
            if self.book.cards[card].holder == kind and random.random() < 0.4:
                entry["cards"] = list(dict.fromkeys([*entry.get("cards", ()), card]))

    def _values(self, field: Field, entry: Data) -> list[Any]:
        if field.type == types.TRUTH:
            return [not (field.starts and field.starts.span.text.endswith("yes"))]
        if not field.type.is_amount:
            return list(field.type.words)
        bounds = [entry.get("stats", {}).get(stat) for stat in self.bounds.get(field.name, ())]
        return [
            v for most in bounds if isinstance(most, int) and most > 0 for v in (most - 1, most - 1, most // 2)
        ] or [1, 2]


def _leaning(random: Random, favoured: Sequence[T], others: Sequence[T], share: float = 0.6) -> T:
    return random.choice(favoured if favoured and random.random() < share else others)


def _up(inches: float) -> float:
    """Rounded so that bases that touch do not overlap."""
    return math.ceil(round(inches * 1000, 6)) / 1000


def _likeness(model: Data, side: Data) -> str:
    return repr([side["name"], model["base"], model["weapons"], *(model[key] for key in _SHEET)])


def _distances(exprs: Sequence[Expr]) -> list[float]:
    return sorted(
        {e.data for e in exprs if e.op == "constant" and e.type == types.DISTANCE and 0 < e.data <= _FURTHEST}
    )


def _bounds(exprs: Sequence[Expr]) -> dict[str, list[str]]:
    """For each state, the stats that the rules compare it with or hold it to."""
    found: dict[str, set[str]] = {}
    for expr in exprs:
        if len(expr.args) == 2 and expr.work <= _SMALL_EXPRESSION and expr.op != "modified":
            fields = [e.data for e in expr.walk() if isinstance(e.data, Field) and e.type == types.NUMBER]
            state, stats = {f.name for f in fields if f.tracked}, {f.name for f in fields if not f.tracked}
            if len(state) == len(stats) == 1:
                found.setdefault(state.pop(), set()).update(stats)
    return {name: sorted(stats) for name, stats in found.items()}
