"""What is asked of the table."""

import math
from collections.abc import Callable, Sequence
from typing import Any

from rulelang.engine.operations.conditions import negation
from rulelang.engine.operations.expression import Closures, Expr, Function, Lookup
from rulelang.engine.operations.names import Constant
from rulelang.engine.operations.notes import Same, unwrapped
from rulelang.engine.operations.phrase import OfAUnit, Phrase, Use
from rulelang.engine.world.aspects import Aspect
from rulelang.engine.world.values import shown
from rulelang.engine.world.world import Locals, World
from rulelang.language.declarations import types
from rulelang.language.declarations.rulebook import HEIGHT
from rulelang.language.declarations.types import DISTANCE, TRUTH
from rulelang.language.source import Span
from rulelang.table import areas
from rulelang.table.table import Relation
from rulelang.table.things import Spot, Thing

WITHIN_OF_SOMETHING = 'within 2" of target, or within (Pace + 2") of it'  # for hints
_A_LINE_OF_SIGHT = 2  # instructions


class Within(Expr):
    """Its arguments are a thing, a limit, and the group that it must be near any one of."""

    looks_at = Aspect.TABLE

    def build(self, code: Closures) -> Function:
        thing, limit, others = code.arguments(self)
        if isinstance(inches := unwrapped(self.args[1]), Constant) and code.reached is None:
            fixed = inches.value
            return lambda world, names: world.table.within(thing(world, names), fixed, others(world, names))
        return lambda world, names: world.table.within(thing(world, names), limit(world, names), others(world, names))

    def fact(self, world: World, value: Callable[[Expr], Any], holds: bool) -> str:
        table, thing, others = world.table, value(self.args[0]), value(self.args[2])
        nearest = min(others, key=lambda other: table.distance(thing, (other,)), default=None)
        gap = table.distance(thing, others)
        if not math.isinf(gap):
            return f"{thing} is {shown(gap, DISTANCE)} from {nearest}"
        if thing in table.placed:
            return f"there is no {self.args[2].span.text} on the table"
        return f"{thing} is off the table"


class Relates(Lookup):
    looks_at = Aspect.TABLE

    def __init__(self, relation: Relation, span: Span, thing: Expr, others: Expr) -> None:
        super().__init__(TRUTH, span, thing, others)
        self.relation = relation

    def result(self, world: World, thing: Thing, others: Sequence[Thing]) -> bool:
        if world.table.relates(thing, self.relation, others):
            return True
        if self.relation == "visible":  # each line of sight was tried, which counts toward the limit on a loop
            world.effort += _A_LINE_OF_SIGHT * len(others)
        return False

    def fact(self, world: World, value: Callable[[Expr], Any], holds: bool) -> str:
        thing, others = map(value, self.args)
        relation = "visible to" if self.relation == "visible" else self.relation
        place = others[0] if len(others) == 1 else f"any {self.args[1].span.text}"
        return f"{thing} {'is' if holds else 'is not'} {relation} {place}"


class VisibleIgnoring(Lookup):
    looks_at = Aspect.TABLE

    def result(self, world: World, thing: Thing, ignored: Sequence[Thing], viewers: Sequence[Thing]) -> bool:
        return world.table.seen_with({}, ignored).relates(thing, "visible", viewers)


class HeightOf(Lookup):
    looks_at = Aspect.SHEETS

    def result(self, world: World, thing: Thing) -> float:
        return world.roster[thing].height


class AtTheirHeights(Expr):
    """Its last argument, worked out while each model of its first is as tall as its second says."""

    looks_at = Aspect.NOTHING

    def __init__(self, member: int, things: Expr, height: Expr, value: Expr) -> None:
        self.binds: int = member
        super().__init__(value.type, value.span, things, height, value)

    def build(self, code: Closures) -> Function:
        (things, height, value), slot = code.arguments(self), self.binds

        def at_their_heights(world: World, names: Locals) -> Any:
            table, heights = world.table, {}
            for thing in (thing for thing in things(world, names) if thing.kind == "model"):
                names[slot] = thing
                heights[thing] = max(height(world, names), 0)
            world.table = table.seen_with(heights, ())
            try:
                return value(world, names)
            finally:
                world.table = table

        return at_their_heights

    def fact(self, world: World, value: Callable[[Expr], Any], holds: bool) -> str:
        return self.args[2].fact(world, value, holds)


class WhollyWithin(Lookup):
    looks_at = Aspect.TABLE

    def result(self, world: World, thing: Thing, limit: float, others: Sequence[Thing]) -> bool:
        return world.table.wholly_within(thing, limit, others)


class PointOnTheTable(Lookup):
    looks_at = Aspect.TABLE

    def result(self, world: World, point: Thing) -> bool:
        size = world.setup.size
        whole = size and areas.strip((0, size[1] / 2), 0, *size)
        return world.table.relates(point, "inside", (Spot("area", "the table", whole),))


class DistanceTo(Lookup):
    looks_at = Aspect.TABLE

    def result(self, world: World, thing: Thing, others: Sequence[Thing]) -> float:
        return world.table.distance(thing, others)


class Elevation(Lookup):
    looks_at = Aspect.TABLE

    def result(self, world: World, thing: Thing) -> float:
        return world.table.elevation(thing)


class Crossings(Lookup):
    looks_at = Aspect.TABLE

    def result(self, world: World, target: Thing, obstacles: Sequence[Thing], viewers: Sequence[Thing]) -> Any:
        return world.table.crossings(target, obstacles, viewers)


class OnTheTable(Lookup):
    looks_at = Aspect.PRESENCE | Aspect.SHEETS

    def result(self, world: World, thing: Thing) -> bool:
        return bool(world.standing(thing)) if thing.kind == "unit" else thing in world.table.placed

    def fact(self, world: World, value: Callable[[Expr], Any], holds: bool) -> str:
        return f"{value(self.args[0])} is {'on' if holds else 'off'} the table"


def _within_of_the_earlier(use: Use) -> Expr:
    place = use.earlier_subject(WITHIN_OF_SOMETHING)
    return Within(TRUTH, use.span, *use.args, place)


def _wholly_within_of_the_earlier(use: Use) -> Expr:
    return WhollyWithin(TRUTH, use.span, *use.args, use.earlier_subject(f"wholly {WITHIN_OF_SOMETHING}"))


def _visible_to_the_earlier(use: Use) -> Expr:
    return Relates("visible", use.span, use.args[0], use.earlier_subject("visible to target"))


def _beyond(use: Use) -> Expr:
    return Same(TRUTH, use.span, negation(Within(TRUTH, use.span, *use.args)))


def _touching(use: Use) -> Expr:
    thing, others = use.args
    return Within(TRUTH, use.span, thing, Constant(0, DISTANCE), others)


def _visible_ignoring(use: Use) -> Expr:
    thing, viewers, ignored = use.args
    return VisibleIgnoring(TRUTH, use.span, thing, use.converted(ignored, types.one("terrain").group), viewers)


def _on_the_table(use: Use) -> Expr:
    return (PointOnTheTable if use.args[0].type == types.POINT else OnTheTable)(TRUTH, use.span, *use.args)


def _height(use: Use) -> Expr:
    return use.height_of(use.args[0])


def _relation(pattern: str, relation: Relation, meaning: str, of_a_unit: OfAUnit = "any") -> Phrase:
    def make(use: Use) -> Expr:
        return Relates(relation, use.span, *use.args)

    minds_heights = relation in ("visible", "under")
    return Phrase(pattern, make, TRUTH, meaning, "place", of_a_unit=of_a_unit, minds_heights=minds_heights)


_WITHIN = "No further than this, between the nearest edges."
_VISIBLE = "Terrain does not block the line of sight."
_WHOLLY_WITHIN = "All of its base is no further than this from one of them."
_IGNORING = "It would be visible if that terrain were not there."
_CROSSINGS = types.one("crossing").group, "Where lines from the second place to it cross the first."
PHRASES = (
    Phrase("within {distance} of {place}", Within, TRUTH, _WITHIN, about="place"),
    Phrase("within {distance}", _within_of_the_earlier, TRUTH, _WITHIN, about="place"),
    Phrase(
        "more than {distance} from {place}",
        _beyond,
        TRUTH,
        "Further than this, between the nearest edges.",
        "place",
        of_a_unit="all",
    ),
    Phrase("touching {place}", _touching, TRUTH, "Their edges meet.", about="place"),
    Phrase(
        "distance to {place}", DistanceTo, DISTANCE, "Between the nearest edges.", about="place", of_a_unit="lowest"
    ),
    Phrase("wholly within {distance} of {place}", WhollyWithin, TRUTH, _WHOLLY_WITHIN, "place", of_a_unit="all"),
    Phrase("wholly within {distance}", _wholly_within_of_the_earlier, TRUTH, _WHOLLY_WITHIN, "place", of_a_unit="all"),
    Phrase("visible to {place} ignoring {group}", _visible_ignoring, TRUTH, _IGNORING, "place", minds_heights=True),
    _relation("visible to {place}", "visible", _VISIBLE),
    _relation("visible from {place}", "visible", _VISIBLE),
    Phrase("visible", _visible_to_the_earlier, TRUTH, _VISIBLE, about="place", minds_heights=True),
    _relation("wholly inside {place}", "wholly inside", "All of its base is in the piece's outline.", "all"),
    _relation("inside {place}", "inside", "Its centre is in the piece's outline."),
    _relation("standing on {place}", "standing on", "It is on top of the piece."),
    _relation("under {place}", "under", "Some of its base is beneath the piece or the template."),
    _relation("wholly under {place}", "wholly inside", "All of its base is in the template's outline.", "all"),
    Phrase(HEIGHT, _height, DISTANCE, "How tall it is. A rule can modify a model's.", "place", of_a_unit="highest"),
    Phrase("elevation", Elevation, DISTANCE, "Its height above the table.", about="place", of_a_unit="highest"),
    Phrase(
        "crossings of {place} from {place}", Crossings, *_CROSSINGS, about="place", of_a_unit="none", minds_heights=True
    ),
    Phrase(
        "crossing of {place} from {place}", Crossings, *_CROSSINGS, about="place", of_a_unit="none", minds_heights=True
    ),
    Phrase("on the table", _on_the_table, TRUTH, "It has been set down, and has not left.", about="place"),
)
