"""The groups that the game itself has: each kind of thing, enemies and friends, and those that are removed."""

from abc import abstractmethod
from collections.abc import Callable, Hashable, Sequence
from typing import Any

from rulelang.engine.operations.expression import Closures, Expr, Function, Lookup
from rulelang.engine.operations.groups import Members
from rulelang.engine.operations.phrase import Part, Phrase, Use
from rulelang.engine.world.aspects import Aspect
from rulelang.engine.world.world import World
from rulelang.language.declarations import types
from rulelang.language.declarations.types import TRUTH
from rulelang.language.source import Span
from rulelang.pacing import pacer
from rulelang.table.things import NOBODY, Thing

_MEMBERS_AN_INSTRUCTION = 8


def _as_work(world: World, members: tuple[Thing, ...]) -> tuple[Thing, ...]:
    """Whatever asks for a group goes on to look at its members, which counts toward the limit between two prompts."""
    world.effort += len(members) // _MEMBERS_AN_INSTRUCTION
    if pace := pacer.get():
        pace()
    return members


class Population(Expr):
    """A group that no test has narrowed yet. Its one argument says whose it is."""

    @property
    def whose(self) -> Expr:
        return self.args[0]

    @abstractmethod
    def all_there_are(self, world: World, whose: Thing) -> Sequence[Thing]:
        """Removed or not."""


class Things(Population):
    looks_at = Aspect.MEMBERS

    def __init__(self, kind: str, span: Span, owner: Expr) -> None:
        super().__init__(types.one(kind).group, span, owner)
        self.kind = kind

    def build(self, code: Closures) -> Function:
        kind, owner = self.kind, code.function(self.whose)
        return lambda world, names: _as_work(world, world.things(kind, owner(world, names)))

    def all_there_are(self, world: World, whose: Thing) -> Sequence[Thing]:
        return world.roster.parts(whose, self.kind)


class WeaponsInHand(Things):
    """Bare `weapons`, where a unit is in hand."""


class Enemies(Population, Lookup):
    looks_at = Aspect.MEMBERS | Aspect.PRESENCE | Aspect.SHEETS

    def result(self, world: World, of: Thing) -> tuple[Thing, ...]:
        roster, placed = world.roster, world.table.placed
        return _as_work(world, tuple([model for model in roster.opponents(roster[of].side) if model in placed]))

    def all_there_are(self, world: World, whose: Thing) -> Sequence[Thing]:
        return world.roster.opponents(world.roster[whose].side)


class Friends(Population, Lookup):
    looks_at = Aspect.MEMBERS | Aspect.PRESENCE | Aspect.SHEETS

    def result(self, world: World, of: Thing) -> tuple[Thing, ...]:
        placed = world.table.placed
        friends = [model for model in self.all_there_are(world, of) if model is not of and model in placed]
        return _as_work(world, tuple(friends))

    def all_there_are(self, world: World, whose: Thing) -> Sequence[Thing]:
        return world.roster.parts(world.roster[whose].side, "model")


class EnemyUnits(Enemies):
    def result(self, world: World, of: Thing) -> tuple[Thing, ...]:
        return _units_of(world, super().result(world, of))

    def all_there_are(self, world: World, whose: Thing) -> Sequence[Thing]:
        return _units_of(world, super().all_there_are(world, whose))


class FriendlyUnits(Friends):
    def result(self, world: World, of: Thing) -> tuple[Thing, ...]:
        own = world.roster[of].unit
        return tuple([unit for unit in self.all_there_are(world, of) if unit is not own and world.standing(unit)])

    def all_there_are(self, world: World, whose: Thing) -> Sequence[Thing]:
        return world.roster.parts(world.roster[whose].side, "unit")


def _units_of(world: World, models: Sequence[Thing]) -> tuple[Thing, ...]:
    return tuple(dict.fromkeys([world.roster[model].unit for model in models]))


class WhereaboutsOfAll(Lookup):
    """The models by which a group of units is measured."""

    looks_at = Aspect.MEMBERS | Aspect.SHEETS | Aspect.PRESENCE

    def result(self, world: World, units: Sequence[Thing]) -> tuple[Thing, ...]:
        return tuple([model for unit in units for model in world.whereabouts(unit)])


class Whereabouts(Things):
    """The models by which a unit is measured."""

    looks_at = Aspect.MEMBERS | Aspect.SHEETS | Aspect.PRESENCE

    def build(self, code: Closures) -> Function:
        unit = code.function(self.whose)
        return lambda world, names: world.whereabouts(unit(world, names))


class Gone(Lookup):
    """The members that a population leaves out because they have been removed."""

    looks_at = Aspect.MEMBERS | Aspect.SHEETS

    def __init__(self, population: Population, span: Span) -> None:
        super().__init__(population.type, span, population.whose)
        self._population = population

    @property
    def detail(self) -> Hashable:
        return Gone, self._population.detail

    def result(self, world: World, whose: Thing) -> tuple[Thing, ...]:
        return tuple(filter(world.is_removed, self._population.all_there_are(world, whose)))


class Remaining(Lookup):
    """A group that was worked out earlier, less what has been removed since."""

    looks_at = Aspect.MEMBERS

    def result(self, world: World, group: Members) -> Members:
        if not world.removed:
            return group
        return tuple([member for member in group if not (isinstance(member, Thing) and world.is_removed(member))])


class StillBorne(Remaining):
    """One model's weapons, which it keeps even when it has been removed."""

    looks_at = Aspect.MEMBERS | Aspect.SHEETS

    def result(self, world: World, group: Members) -> Members:
        return tuple([weapon for weapon in group if world.roster[weapon].model is not NOBODY])


class EvenIfRemoved(Remaining):
    """A named group that was picked from the removed."""

    def result(self, world: World, group: Members) -> Members:
        return group


class Removed(Lookup):
    looks_at = Aspect.MEMBERS

    def result(self, world: World, thing: Thing) -> bool:
        return world.is_removed(thing)

    def fact(self, world: World, value: Callable[[Expr], Any], holds: bool) -> str:
        return f"{value(self.args[0])} has {'' if holds else 'not '}been removed"


class NextSide(Lookup):
    looks_at = Aspect.MEMBERS

    def result(self, world: World, side: Thing) -> Thing:
        sides = world.sides
        return sides[(sides.index(world.decider(side)) + 1) % len(sides)]


def _units(words: str, group: type[Population], meaning: str) -> list[Phrase]:
    def make(use: Use) -> Expr:
        return group(types.UNIT.group, use.span, use.in_hand("unit", "side"))

    return [Phrase(f"{words} {noun}", make, types.UNIT.group, meaning) for noun in ("units", "unit")]


_REMOVED = "It is out of the game. A unit is when all its models are."
PHRASES = (
    Phrase("removed", Removed, TRUTH, _REMOVED, about="thing", part=Part.REMOVED),
    *_units("enemy", EnemyUnits, "The other sides' units that are on the table."),
    *_units("friendly", FriendlyUnits, "The side's other units that are on the table."),
)
