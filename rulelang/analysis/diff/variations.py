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
from rulelang.engine.operations.geometry import Elevation, Relates
from rulelang.engine.operations.names import Constant, FieldOf, HasTrait
from rulelang.engine.program.program import Program
from rulelang.language.declarations import types
from rulelang.language.declarations.rulebook import ANY_ACTION, PASSABLE, Field

T = TypeVar("T")
_FURTHEST = 48  # inches
_JUST_OVER = 0.25
_SCREENED_GAPS = (4, 5, 8)
_HEIGHTS = (1, 1, 2, 4)
_SMALL_EXPRESSION = 12


class Variations:
    def __init__(self, duels: Duels, is_narrow: bool = False) -> None:
        """`is_narrow` is for one change: the actor mostly has only the weapons that it names, and more company."""
        self.is_narrow = is_narrow
        versions, reach, book = duels.versions, duels.reach, duels.book
        self.duels, self.reach, self.book = duels, reach, book
        self.implied = reach.implied(dict.fromkeys(name for _, name in book.traits), is_narrow)
        self.is_about_terrain = any(("terrain", name) in book.traits for name in self.implied)
        everything = all_expressions(routine for program in versions.programs for routine in program.routines)
        self.distances, self.near_distances = _distances(everything), _distances(reach.nearby)
        self.footings = _footings(everything) if any(map(_is_about_height, reach.nearby)) else []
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
        actor = self._actor(random)
        target = self._pick(self.duels.enemies_of(actor), random)
        is_screened = self.is_narrow and self.is_about_terrain and random.random() < 0.7
        gap = random.choice(_SCREENED_GAPS) if is_screened else self._gap(actor, random)
        position = self.duels.duel(actor, target, gap)
        if is_screened:
            self._add_screen(position, actor, gap, random)
        else:
            self._add_company(position, actor, target, gap, random)
            self._add_scenery(position, actor, gap, random)
        if self.footings and random.random() < 0.7:
            self._raise(position, random)
        for kind, entry in entries(position):
            if self.duels.lent and random.random() < 0.7:
                self.duels.lend(entry, kind)
            if not (is_screened and entry.get("id") == actor["id"]):  # its own state would mostly stop it from acting
                self._vary(entry, kind, random, often=0.7 if is_screened else 0.4)
        history = random.choices((0, 1, 2), (5, 4, 1))[0] if self.actions and not is_screened else 0
        named = self.reach.named(self.actions)
        position["start"]["done"] = list({_leaning(random, named, self.actions): None for _ in range(history)})
        return position

    def _actor(self, random: Random) -> Data:
        if self.is_narrow and (armed := self.duels.armed_as_named()) and random.random() < 0.8:
            return random.choice(armed)
        return self._pick(self.duels.models, random)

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
            if random.random() < (0.8 if self.is_narrow else 0.6):
                other = random.choice(self.duels.side_of[own["id"]]["models"])
                size, own_x = radius[other["id"]], x if own is target else MARGIN
                beside = [own_x, rounded_up(y + step * (size + radius[own["id"]] + 0.005))]
                away = [rounded_up(own_x + step * 4), rounded_up(y + step * (y - size - 1))]
                between = [rounded_up(x - radius[target["id"]] - size - 0.25), y]
                has_room = own is target and gap > 2 * size + 0.5
                self.duels.add(position, other, random.choice([beside, away, *[between] * 2 * has_room]))
        if self.is_narrow and random.random() < 0.3:
            self._add_enemy_behind(position, actor, target, random)

    def _add_enemy_behind(self, position: Data, actor: Data, target: Data, random: Random) -> None:
        other, radius = random.choice(self.duels.side_of[target["id"]]["models"]), self.duels.radius
        distance = radius[actor["id"]] + radius[other["id"]] + random.choice((0.5, 1.5))
        self.duels.add(position, other, [round(MARGIN - distance, 3), DEPTH // 2])

    def _add_scenery(self, position: Data, actor: Data, gap: float, random: Random) -> None:
        edge, y = MARGIN + self.duels.radius[actor["id"]], DEPTH // 2
        target, *others = position["sides"][1]["models"]
        crowded = any(other["at"][1] == y and MARGIN < other["at"][0] < target["at"][0] for other in others)
        if gap >= 2 and not crowded and random.random() < (0.7 if self.is_about_terrain else 0.45):
            piece = self._scenery("terrain", random)
            left = round(edge + random.choice((0.005, (gap - 0.5) / 2, (gap - 0.5) / 2, gap - 1)) + 0.005, 2)
            position["terrain"] = [_across_the_line(piece, left, random)]
        if any(kind == "marker" for kind, _ in self.book.traits) and random.random() < 0.2:
            position["markers"] = [{"id": "the marker", **self._scenery("marker", random), "at": [MARGIN - 0.5, y]}]

    def _add_screen(self, position: Data, actor: Data, gap: float, random: Random) -> None:
        """A piece that the change speaks of: close to either model, or near one of the change's distances."""
        traits = [name for name in self.implied if self._is_plain_terrain(name) and (name,) not in self.footings]
        piece = {**self._scenery("terrain", random), "traits": random.sample(traits, min(1, len(traits)))}
        distance = random.choice([*self.near_distances, 1]) + random.choice((-0.5, -0.5, _JUST_OVER))
        distance = _JUST_OVER if random.random() < 0.5 else distance
        offset = min(max(distance, 0.01), gap - 0.52)
        from_actor = gap - 0.5 - offset if random.random() < 0.75 else offset
        left = round(MARGIN + self.duels.radius[actor["id"]] + from_actor, 3)
        position["terrain"] = [_across_the_line(piece, left, random)]

    def _is_plain_terrain(self, name: str) -> bool:
        return ("terrain", name) in self.book.traits and not self.book.traits["terrain", name].value

    def _raise(self, position: Data, random: Random) -> None:
        """Stands the actor, or sometimes the target, on a piece that is just as wide as its base."""
        model = position["sides"][random.random() < 0.2]["models"][0]
        (x, y), reach, height = model["at"], self.duels.radius[model["id"]] - 0.01, random.choice(_HEIGHTS)
        outline = [[round(x + a * reach, 3), round(y + b * reach, 3)] for a, b in ((-1, -1), (1, -1), (1, 1), (-1, 1))]
        piece = {**self._scenery("terrain", random), "traits": list(random.choice(self.footings))}
        position.setdefault("terrain", []).append({"id": "the perch", **piece, "height": height, "outline": outline})
        model["at"] = [x, y, height]

    def _scenery(self, kind: str, random: Random) -> Data:
        own = [self.duels.sheet(entry, kind) for entry in of_kind(self.duels.scenario, kind)]
        plain = {"stats": own[0]["stats"]} if own else {}
        kinds = [{**plain, "traits": [name]} for (k, name), t in self.book.traits.items() if k == kind and not t.value]
        spoken_of = [entry for entry in kinds if entry["traits"][0] in self.implied]
        return deepcopy(_leaning(random, spoken_of, [*own, *kinds, {**plain, "traits": []}]))

    def _vary(self, entry: Data, kind: str, random: Random, often: float) -> None:
        for field in (field for field in self.fields if field.kind == kind):
            if random.random() < (often if (kind, field.name) in self.reach.state else 0.06):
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


def _across_the_line(piece: Data, left: float, random: Random) -> Data:
    right, y = left + (3 if PASSABLE in piece["traits"] else 0.5), DEPTH // 2
    outline = [[left, y - 2], [right, y - 2], [right, y + 2], [left, y + 2]]
    return {"id": "the piece", **piece, "height": random.choice((1, 1, 1, 4)), "outline": outline}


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


def _is_about_height(expr: Expr) -> bool:
    return isinstance(expr, Elevation) or (isinstance(expr, Relates) and expr.relation == "standing on")


def _footings(exprs: Sequence[Expr]) -> list[tuple[str, ...]]:
    """The traits of each kind of terrain that the rules ask about standing on."""

    def traits(test: Expr) -> tuple[str, ...]:
        return tuple(e.label for e in test.walk() if isinstance(e, HasTrait) and e.owner.type.kind == "terrain")

    return sorted(set(filter(None, map(traits, filter(_is_about_height, exprs))))) or [()]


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
