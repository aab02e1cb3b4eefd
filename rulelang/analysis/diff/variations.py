"""Duels varied at random, leaning towards the traits, stats, state and distances that the change speaks of."""

from collections.abc import Iterator, Sequence
from copy import deepcopy
from random import Random
from typing import Any, TypeVar

from rulelang.analysis.diff.duels import DEPTH, GAPS, MARGIN, Duels, rounded_up
from rulelang.analysis.diff.positions import entries, of_kind
from rulelang.analysis.diff.reach import all_expressions
from rulelang.analysis.diff.report import Data
from rulelang.analysis.sequences import actors_of
from rulelang.engine.operations.amounts import Modified
from rulelang.engine.operations.expression import Expr
from rulelang.engine.operations.names import Constant, FieldOf
from rulelang.engine.program.program import Program
from rulelang.language.declarations import types
from rulelang.language.declarations.rulebook import ANY_ACTION, PASSABLE, Field

T = TypeVar("T")
_FURTHEST = 48  # inches
_JUST_OVER = 0.25
_SMALL_EXPRESSION = 12


class Variations:
    def __init__(self, duels: Duels) -> None:
        versions, reach, book = duels.versions, duels.reach, duels.book
        self.duels, self.reach, self.book = duels, reach, book
        self.implied = reach.implied(dict.fromkeys(name for _, name in book.traits))
        self.is_about_terrain = any(("terrain", name) in book.traits for name in self.implied)
        everything = all_expressions(routine for program in versions.programs for routine in program.routines)
        self.distances, self.near_distances = _distances(everything), _distances(reach.nearby)
        self.bounds = _bounds(everything)
        self.fields = [field for field in book.fields.values() if _can_vary(field, versions.after)]
        actors = actors_of(versions.after)
        self.actions = [
            n for n in versions.after.actions if n in versions.before.actions and book.actor_of(n) in actors
        ]
        self.cards = reach.named(book.cards) + [card for card in book.cards if f"card {card}" in reach.dependents]
        favoured = {model["id"] for model in duels.models if duels.has_named_trait(model) or self._is_extreme(model)}
        self.weights = {id: 1 + len(duels.models) / len(favoured) for id in favoured}

    def _is_extreme(self, model: Data) -> bool:
        for stat in self.reach.named(model["stats"]):
            values = [v for other in self.duels.models if isinstance(v := other["stats"].get(stat), int | float)]
            if len(set(values)) > 1 and model["stats"][stat] in (min(values), max(values)):
                return True
        return False

    def at_random(self, random: Random) -> Data:
        actor = self._pick(self.duels.models, random)
        target = self._pick(self.duels.enemies_of(actor), random)
        gap = self._gap(actor, random)
        position = self.duels.duel(actor, target, gap)
        self._add_company(position, actor, target, gap, random)
        self._add_scenery(position, actor, gap, random)
        for kind, entry in entries(position):
            if self.duels.lent and random.random() < 0.7:
                self.duels.lend(entry, kind)
            self._vary(entry, kind, random)
        history = random.choices((0, 1, 2), (5, 4, 1))[0] if self.actions else 0
        named = self.reach.named(self.actions)
        position["start"]["done"] = list({_leaning(random, named, self.actions): None for _ in range(history)})
        return position

    def _pick(self, models: Sequence[Data], random: Random) -> Data:
        return random.choices(models, [self.weights.get(model["id"], 1) for model in models])[0]

    def _gap(self, actor: Data, random: Random) -> float:
        own = [v for kind, entry in entries(actor, "model") for v in self._distance_stats(kind, entry)]
        if self.is_about_terrain and random.random() < 0.4:  # with room for a piece that is clear of both
            return min(2 * random.choice(self.near_distances or GAPS) + 3, _FURTHEST)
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
        (x, y), radius = position["sides"][1]["models"][0]["at"], self.duels.radius
        for own, step in ((actor, -1), (target, 1)):
            if random.random() < 0.6:
                other = random.choice(self.duels.side_of[own["id"]]["models"])
                size, own_x = radius[other["id"]], x if own is target else MARGIN
                beside = [own_x, rounded_up(y + step * (size + radius[own["id"]] + 0.005))]
                away = [rounded_up(own_x + step * 4), rounded_up(y + step * (y - size - 1))]
                between = [rounded_up(x - radius[target["id"]] - size - 0.25), y]
                has_room = own is target and gap > 2 * size + 0.5
                self.duels.add(position, other, random.choice([beside, away, *[between] * 2 * has_room]))

    def _add_scenery(self, position: Data, actor: Data, gap: float, random: Random) -> None:
        edge, y = MARGIN + self.duels.radius[actor["id"]], DEPTH // 2
        target, *others = position["sides"][1]["models"]
        crowded = any(other["at"][1] == y and other["at"][0] < target["at"][0] for other in others)
        if gap >= 2 and not crowded and random.random() < (0.7 if self.is_about_terrain else 0.45):
            piece = self._scenery("terrain", random)
            left = round(edge + random.choice((0.005, (gap - 0.5) / 2, (gap - 0.5) / 2, gap - 1)) + 0.005, 2)
            right = left + (3 if PASSABLE in piece["traits"] else 0.5)
            outline = [[left, y - 2], [right, y - 2], [right, y + 2], [left, y + 2]]
            position["terrain"] = [
                {"id": "the piece", **piece, "height": random.choice((1, 1, 1, 4)), "outline": outline}
            ]
        if any(kind == "marker" for kind, _ in self.book.traits) and random.random() < 0.2:
            position["markers"] = [{"id": "the marker", **self._scenery("marker", random), "at": [MARGIN - 0.5, y]}]

    def _scenery(self, kind: str, random: Random) -> Data:
        own = [self.duels.sheet(entry, kind) for entry in of_kind(self.duels.scenario, kind)]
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
        stats = [entry.get("stats", {}).get(stat) for stat in self.bounds.get(field.name, ())]
        bounds = [most for most in stats if isinstance(most, int) and most > 0]
        return [value for most in bounds for value in (most - 1, most - 1, most // 2)] or [1, 2]


def _leaning(random: Random, favoured: Sequence[T], others: Sequence[T], share: float = 0.6) -> T:
    return random.choice(favoured if favoured and random.random() < share else others)


def _can_vary(field: Field, program: Program) -> bool:
    start = program.starts.get(field)
    is_scratch = any(ANY_ACTION in reset.moments for reset in field.resets)
    is_plain = field.type.is_amount or field.type == types.TRUTH or bool(field.type.words)
    return field.tracked and is_plain and not is_scratch and (not start or isinstance(start[1], Constant))


def _distances(exprs: Sequence[Expr]) -> list[float]:
    return sorted(
        {e.value for e in exprs if isinstance(e, Constant) and e.type == types.DISTANCE and 0 < e.value <= _FURTHEST}
    )


def _bounds(exprs: Sequence[Expr]) -> dict[str, list[str]]:
    """For each state, the stats that the rules compare it with or hold it to."""
    found: dict[str, set[str]] = {}
    for expr in exprs:
        if len(expr.args) == 2 and expr.work <= _SMALL_EXPRESSION and not isinstance(expr, Modified):
            fields = [e.field for e in expr.walk() if isinstance(e, FieldOf) and e.type == types.NUMBER]
            state, stats = {f.name for f in fields if f.tracked}, {f.name for f in fields if not f.tracked}
            if len(state) == len(stats) == 1:
                found.setdefault(state.pop(), set()).update(stats)
    return {name: sorted(stats) for name, stats in found.items()}
