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
from rulelang.engine.world.world import World
from rulelang.language.declarations import types
from rulelang.language.declarations.types import DISTANCE, TRUTH
from rulelang.language.source import Span
from rulelang.table.table import Relation
from rulelang.table.things import Thing

WITHIN_OF_SOMETHING = 'within 2" of target, or within (Pace + 2") of it'  # for hints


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
        return world.table.relates(thing, self.relation, others)

    def fact(self, world: World, value: Callable[[Expr], Any], holds: bool) -> str:
        thing, others = map(value, self.args)
        relation = "visible to" if self.relation == "visible" else self.relation
        place = others[0] if len(others) == 1 else f"any {self.args[1].span.text}"
        return f"{thing} {'is' if holds else 'is not'} {relation} {place}"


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


def _visible_to_the_earlier(use: Use) -> Expr:
    return Relates("visible", use.span, use.args[0], use.earlier_subject("visible to target"))


def _beyond(use: Use) -> Expr:
    return Same(TRUTH, use.span, negation(Within(TRUTH, use.span, *use.args)))


def _touching(use: Use) -> Expr:
    thing, others = use.args
    return Within(TRUTH, use.span, thing, Constant(0, DISTANCE), others)


def _relation(pattern: str, relation: Relation, meaning: str, of_a_unit: OfAUnit = "any") -> Phrase:
    def make(use: Use) -> Expr:
        return Relates(relation, use.span, *use.args)

    return Phrase(pattern, make, TRUTH, meaning, about="place", of_a_unit=of_a_unit)


_WITHIN = "No further than this, between the nearest edges."
_VISIBLE = "Terrain does not block the line of sight."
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
    _relation("visible to {place}", "visible", _VISIBLE),
    Phrase("visible", _visible_to_the_earlier, TRUTH, _VISIBLE, about="place"),
    _relation("wholly inside {place}", "wholly inside", "All of its base is in the piece's outline.", "all"),
    _relation("inside {place}", "inside", "Its centre is in the piece's outline."),
    _relation("standing on {place}", "standing on", "It is on top of the piece."),
    _relation("under {place}", "under", "It is beneath the piece."),
    Phrase("elevation", Elevation, DISTANCE, "Its height above the table.", about="place", of_a_unit="highest"),
    Phrase("crossings of {place} from {place}", Crossings, *_CROSSINGS, about="place", of_a_unit="none"),
    Phrase("crossing of {place} from {place}", Crossings, *_CROSSINGS, about="place", of_a_unit="none"),
    Phrase("on the table", OnTheTable, TRUTH, "It has been set down, and has not left.", about="place"),
)
