"""Constants, given names, stats, state and traits."""

import math
import operator
from collections.abc import Callable
from typing import Any, Self

from rulelang.engine.operations.expression import Calculation, Closures, Expr, Function, Lookup, Name
from rulelang.engine.operations.phrase import Part, Phrase, Use
from rulelang.engine.world.aspects import Aspect
from rulelang.engine.world.roster import NEUTRAL
from rulelang.engine.world.values import WordForAmount, default_of
from rulelang.engine.world.world import World
from rulelang.language.declarations import types
from rulelang.language.declarations.rulebook import Field
from rulelang.language.declarations.types import DISTANCE, NUMBER, TARGET_ROLL, TRUTH, WORD, Type
from rulelang.language.diagnostics import folded, mistake
from rulelang.language.source import NOWHERE, Span
from rulelang.table.things import NOBODY, Thing


class Constant(Expr):
    looks_at = Aspect.NOTHING

    def __init__(self, value: Any, type: Type, span: Span = NOWHERE) -> None:
        super().__init__(type, span)
        self.value = value

    def build(self, code: Closures) -> Function:
        value = self.value
        return lambda world, names: value

    def fact(self, world: World, value: Callable[[Expr], Any], holds: bool) -> str:
        return ""


YES = Constant(True, TRUTH)


class Local(Expr):
    """A name that a line has given, or a value that the compiler holds on to."""

    looks_at = Aspect.NOTHING

    def __init__(self, slot: int, type: Type, span: Span, secret: bool = False) -> None:
        super().__init__(type, span)
        self.slot = slot
        self._also_reads(slot, secret)

    @property
    def name(self) -> Name:
        return self.slot

    def at(self, span: Span) -> Self:
        return type(self)(self.slot, self.type, span, self.is_secret)

    def build(self, code: Closures) -> Function:
        slot, default = self.slot, default_of(self.type)
        return lambda world, names: names.get(slot, default)


def is_slot(expr: Expr, slot: int | None) -> bool:
    return isinstance(expr, Local) and expr.slot == slot


def open_slot(thing: Expr) -> int | None:
    """Reading a slot in place saves a call. A secret one is read through its own closure, which the odds guard."""
    return thing.slot if isinstance(thing, Local) and not thing.is_secret else None


class Attribute(Expr):
    """Something that one thing has, by its declared name."""

    def __init__(self, label: str, type: Type, span: Span, owner: Expr) -> None:
        super().__init__(type, span, owner)
        self.label = label

    @property
    def owner(self) -> Expr:
        return self.args[0]

    @property
    def missing(self) -> object:
        """Its value for a thing that lacks it. No roll reaches a target that a thing does not have."""
        return math.inf if self.type == TARGET_ROLL else default_of(self.type)

    def fact(self, world: World, value: Callable[[Expr], Any], holds: bool) -> str:
        return f"{value(self.owner)} {'is' if holds else 'is not'} {self.label}"


class FieldOf(Attribute):
    def __init__(self, field: Field, span: Span, owner: Expr) -> None:
        super().__init__(field.name, field.type, span, owner)
        self.field = field


class StateOf(FieldOf):
    looks_at = Aspect.VALUES

    def __init__(self, field: Field, span: Span, owner: Expr) -> None:
        super().__init__(field, span, owner)
        self._also_reads(field, field.secret)

    @property
    def name(self) -> Name:
        return self.field

    def build(self, code: Closures) -> Function:
        owner, field, default = code.function(self.owner), self.field, code.defaults[self.field]
        if (slot := open_slot(self.owner)) is not None:
            return lambda world, names: world.values[field].get(names.get(slot, NOBODY), default)
        return lambda world, names: world.values[field].get(owner(world, names), default)


Variable = Local | StateOf  # what a line can change


class StatOf(FieldOf):
    """As the scenario gives it, without modifiers."""

    looks_at = Aspect.SHEETS

    def build(self, code: Closures) -> Function:
        owner, label, missing = code.function(self.owner), self.label, self.missing
        if (slot := open_slot(self.owner)) is not None:
            return lambda world, names: world.roster[names.get(slot, NOBODY)].stats.get(label, missing)
        return lambda world, names: world.roster[owner(world, names)].stats.get(label, missing)


class TraitValue(Attribute):
    looks_at = Aspect.SHEETS

    def build(self, code: Closures) -> Function:
        owner, label, missing = code.function(self.owner), self.label, self.missing
        return lambda world, names: world.roster[owner(world, names)].traits.get(label, missing)


class HasTrait(Attribute):
    looks_at = Aspect.SHEETS

    def build(self, code: Closures) -> Function:
        owner, label = code.function(self.owner), self.label
        if (slot := open_slot(self.owner)) is not None:
            return lambda world, names: label in world.roster[names.get(slot, NOBODY)].traits
        return lambda world, names: label in world.roster[owner(world, names)].traits


class OwnerOf(Expr):
    """The model, unit or side that a thing belongs to, whichever its type is."""

    looks_at = Aspect.SHEETS

    def __init__(self, kind: str, span: Span, thing: Expr) -> None:
        super().__init__(types.one(kind), span, thing)
        self.kind = kind

    def build(self, code: Closures) -> Function:
        thing, owner = code.function(self.args[0]), operator.attrgetter(self.kind)
        if (slot := open_slot(self.args[0])) is not None:
            return lambda world, names: owner(world.roster[names.get(slot, NOBODY)])
        return lambda world, names: owner(world.roster[thing(world, names)])


class Profile(Lookup):
    looks_at = Aspect.SHEETS

    def result(self, world: World, model: Thing) -> str:
        return world.roster[model].profile


class Called(Lookup):
    looks_at = Aspect.SHEETS

    def result(self, world: World, thing: Thing, name: str) -> bool:
        return folded(name) in (folded(thing.id), folded(world.roster[thing].profile))

    def fact(self, world: World, value: Callable[[Expr], Any], holds: bool) -> str:
        return f"{value(self.args[0])} is {'' if holds else 'not '}called {value(self.args[1])}"


class IsLent(Lookup):
    looks_at = Aspect.SHEETS

    def result(self, world: World, weapon: Thing) -> bool:
        return world.roster[weapon].is_lent


class NeutralSide(Lookup):
    looks_at = Aspect.MEMBERS

    def __init__(self, name: str, span: Span) -> None:
        super().__init__(types.SIDE, span)
        self.name = name

    def result(self, world: World) -> Thing:
        return next(side for side in world.roster.every(NEUTRAL) if folded(side.id) == folded(self.name))


class TheGame(Expr):
    looks_at = Aspect.NOTHING

    def build(self, code: Closures) -> Function:
        return lambda world, names: world.roster.game


GAME = TheGame(types.one("game"), NOWHERE)


class RoundNumber(Lookup):
    looks_at = Aspect.ROUND

    def result(self, world: World) -> int:
        return world.round


class WordAsAmount(Calculation):
    def result(self, word: str) -> WordForAmount:
        return WordForAmount.of(word)


def _constant(word: str, value: object, type: Type, meaning: str) -> Phrase:
    return Phrase(word, lambda use: Constant(value, type, use.span), type, meaning, part=Part.CONSTANT)


def _called(use: Use) -> Expr:
    return Called(TRUTH, use.span, use.args[0], use.converted(use.args[1], WORD))


def _unreadable_allowance(use: Use) -> Expr:
    raise mistake(use.span, "the move allowance can be changed by a rule, but not read")


ALLOWANCE = "move allowance"
PHRASES = (
    _constant("yes", True, TRUTH, "What a test gives when it holds."),
    _constant("no", False, TRUTH, "What a test gives when it does not hold."),
    _constant("unlimited", math.inf, DISTANCE, "A distance longer than any other."),
    _constant("nobody", NOBODY, types.NO_THING, "No thing at all. What a step or a deed says of nobody is skipped."),
    Phrase("it", lambda use: use.it.at(use.span), types.NO_THING, "The thing that this line is about."),
    Phrase("round", RoundNumber, NUMBER, "1 in the first round, and 0 before it."),
    Phrase("profile", Profile, WORD, "The name of the model's profile.", about="model"),
    Phrase("called {value}", _called, TRUTH, "Its id, its name or its profile is this word.", about="thing"),
    Phrase(ALLOWANCE, _unreadable_allowance, DISTANCE, "How far the move in hand may go. A rule can modify it."),
)
