"""The way that a model goes or turns, when the rules say which."""

import cmath
import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from rulelang.engine.operations.expression import Calculation, Closures, Expr, Function, Lookup
from rulelang.engine.operations.groups import OverMembers
from rulelang.engine.operations.places import is_anywhere, nearest
from rulelang.engine.operations.templates import nearest_in_words
from rulelang.engine.world.aspects import Aspect
from rulelang.engine.world.world import Locals, World
from rulelang.language.declarations import types
from rulelang.language.source import Span
from rulelang.table import areas
from rulelang.table.areas import COMPASS
from rulelang.table.shapes import TOLERANCE, Shape
from rulelang.table.things import Thing

DIRECTION = types.one("direction")
_AS_NEAR = 0.25  # inches by which a gap may be wider than the narrowest, so that a ragged rank goes straight


@dataclass(frozen=True)
class Heading:
    words: str
    degrees: float | None = None  # a real table has none
    goal: Shape | None = None  # a move stops on touching it
    lack: str = ""  # why there is no such way


class Toward(Lookup):
    """From a model, toward the nearest of a group, or away from it."""

    looks_at = Aspect.PLACES | Aspect.MEMBERS | Aspect.SHEETS

    def __init__(self, is_away: bool, span: Span, model: Expr, group: Expr) -> None:
        super().__init__(DIRECTION, span, model, group)
        self.is_away, self._way = is_away, "away from" if is_away else "toward"

    def result(self, world: World, model: Thing, group: Sequence[Thing]) -> Heading:
        way = self._way
        if not (others := [one for one in group if one is not model and is_anywhere(world, one)]):
            lack = "that is the model itself" if model in group else "there is none on the table"
            return Heading(f"{way} {self.args[1].span.text}", lack=lack)
        if (base := world.table.whereabouts(model)) is None:
            return Heading(f"{way} {nearest_in_words(others)}")
        goal = nearest(world, others, (model,))[0]
        shape = world.table.whereabouts(goal)
        if shape is None or (degrees := areas.bearing(areas.centre_of(base), shape)) is None:
            return Heading(f"{way} {goal}", lack="they are on the same spot")
        return Heading(f"{way} {goal}", (degrees + 180 * self.is_away) % 360, None if self.is_away else shape)


class AsABlock(Toward):
    """One direction for all of a unit's models: the mean of those across the narrowest gaps."""

    def result(self, world: World, unit: Thing, group: Sequence[Thing]) -> Heading:
        models, table = world.standing(unit), world.table
        others = [one for one in group if one not in models and is_anywhere(world, one)]
        if group and not others and not set(models).isdisjoint(group):
            return Heading(f"{self._way} {self.args[1].span.text}", lack="that is the unit itself")
        if not (models and others and table.whereabouts(models[0])):
            return super().result(world, next(iter(models), unit), others)
        gaps = {(model, other): table.distance(model, (other,)) for model in models for other in others}
        world.effort += len(gaps)
        widest = min(gaps.values()) + _AS_NEAR
        own = {model: min(gaps[model, other] for other in others) + TOLERANCE for model in models}
        pairs = sorted((pair for pair, gap in gaps.items() if gap <= min(widest, own[pair[0]])), key=gaps.__getitem__)
        headings = [Toward.result(self, world, model, (other,)) for model, other in pairs]
        ways = [cmath.rect(1, math.radians(way.degrees)) for way in headings if way.degrees is not None]
        if headings[0].degrees is None:
            return headings[0]
        mean = sum(way for way in ways if (way / ways[0]).real > 0)  # not those on the unit's far side
        return replace(headings[0], degrees=math.degrees(cmath.phase(mean)) % 360)


class FromItsFacing(Lookup):
    """So many degrees to a model's left."""

    looks_at = Aspect.TABLE | Aspect.FACING

    def result(self, world: World, model: Thing, leftward: float) -> Heading:
        facing = (world.facings or {}).get(model)
        return Heading(self.span.text, None if facing is None else (facing + leftward) % 360)


class ByCompass(Calculation):
    def result(self, word: str) -> Heading:
        return Heading(word, 45 * COMPASS.index(word))


class FrontFirst(OverMembers):
    """A unit's models in an order in which they do not stand in each other's way, given each one's direction."""

    looks_at = Aspect.TABLE

    def build(self, code: Closures) -> Function:
        (group, direction), slot = code.arguments(self), self.binds

        def ordered(world: World, names: Locals) -> tuple[Any, ...]:
            models = [model for model in group(world, names) if model in world.table.placed]
            names[slot] = next(iter(models), None)
            if not models or (degrees := direction(world, names).degrees) is None:
                return tuple(models)
            east, north = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))

            def lead(model: Thing) -> float:
                x, y = areas.centre_of(base) if (base := world.table.whereabouts(model)) else (0, 0)
                return x * east + y * north

            return tuple(sorted(models, key=lead, reverse=True))

        return ordered
