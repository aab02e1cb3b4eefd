"""All that rules can read, as plain data. A copy shares whatever it does not go on to change."""

from collections.abc import Hashable, Mapping, Sequence
from typing import Any, Self

from rulelang.engine.world.roster import Roster
from rulelang.engine.world.setup import Done, Setup
from rulelang.engine.world.values import WordForAmount, default_of
from rulelang.language.declarations.rulebook import Field
from rulelang.table.areas import bearing, centre_of
from rulelang.table.shapes import Base, Point, Shape
from rulelang.table.table import Table
from rulelang.table.things import NOBODY, Thing

Locals = dict[int, Any]  # the values of the names that a routine has given, by slot
Cell = tuple[Field, Thing]  # one thing's value of one piece of state


class World:
    """`values` is changed in place. Every other part is replaced by a new one, so copies can share the old."""

    __slots__ = (
        *("setup", "defaults", "baseline", "effort"),
        *("values", "round", "roster", "table", "facings", "trails", "removed", "last_to_fall", "done", "cards"),
    )

    def __init__(self, setup: Setup, table: Table, defaults: Mapping[Field, object]) -> None:
        self.setup, self.defaults = setup, defaults
        self.baseline: World | None = None  # what a measure's `change in` is counted from
        self.effort = 0  # the work that has been done since the last prompt that someone was asked
        self.values: dict[Field, dict[Thing, Any]] = {field: self.blank_column(field) for field in defaults}
        self.round = 0
        self.roster, self.table = setup.roster, table
        # These two are None in a game that never speaks of them.
        self.facings: dict[Thing, float] | None = None  # degrees from east toward north
        self.trails: dict[Thing, tuple[Point, ...]] | None = None  # each model's latest move, from where it began
        self.removed: frozenset[Thing] = frozenset()
        self.last_to_fall: frozenset[Thing] = frozenset()  # a unit's losses in this action, or in its last one
        self.done: dict[Thing, tuple[Done, ...]] = {}  # by each model, in its latest activation
        self.cards: dict[Thing, tuple[Thing, ...]] = {holder: tuple(cards) for holder, cards in setup.cards.items()}

    def copy(self) -> Self:
        new = object.__new__(type(self))
        new.setup, new.defaults, new.baseline = self.setup, self.defaults, self.baseline
        new.values, new.round, new.effort = self.values.copy(), self.round, 0
        new.roster, new.table, new.removed, new.last_to_fall = self.roster, self.table, self.removed, self.last_to_fall
        new.done, new.cards, new.facings, new.trails = self.done, self.cards, self.facings, self.trails
        return new

    def surroundings_identity(self) -> tuple[int, ...]:
        """Equal for two worlds that share every part but `values` and `round`. It holds only while they live."""
        table, facings, trails = id(self.table), id(self.facings), id(self.trails)
        return (
            id(self.roster),
            table,
            facings,
            trails,
            id(self.removed),
            id(self.last_to_fall),
            id(self.done),
            id(self.cards),
        )

    def surroundings_key(self) -> Hashable:
        """Equal for two worlds in which those parts are equal, shared or not."""
        done, cards = frozenset(self.done.items()), frozenset(self.cards.items())
        facings, trails = (frozenset(part.items()) if part else None for part in (self.facings, self.trails))
        return self.roster.key(), self.table.key(), facings, trails, self.removed, self.last_to_fall, done, cards

    # ---- State

    def blank_column(self, field: Field) -> dict[Thing, Any]:
        """A column holds only what differs from the first value. Nobody has none of anything."""
        empty = default_of(field.type)
        return {} if self.defaults[field] == empty else {NOBODY: empty}

    def get(self, field: Field, owner: Thing) -> Any:
        return self.values[field].get(owner, self.defaults[field])

    def set(self, field: Field, owner: Thing, value: object) -> None:
        if owner.kind != field.kind:
            return
        column = self.values[field].copy()
        if value == self.defaults[field] and not isinstance(value, WordForAmount):
            column.pop(owner, None)
        else:
            column[owner] = value
        self.values[field] = column

    # ---- Things

    @property
    def game(self) -> Thing:
        return self.roster.game

    @property
    def sides(self) -> Sequence[Thing]:
        return self.roster.every("side")

    @property
    def active(self) -> Thing:
        """The model or unit whose activation this is. Only a world whose rules are running has one."""
        return NOBODY

    def decider(self, subject: Thing) -> Thing:
        """The side that makes a thing's choices and knows its secrets. The first speaks for what is no player's."""
        side = self.roster[subject].side
        return side if side in self.sides else self.sides[0]

    def things(self, kind: str, owner: Thing) -> tuple[Thing, ...]:
        """Those that have not been removed. A model keeps its weapons even when it has been."""
        parts = self.roster[owner].parts.get(kind, ())
        removed = self.removed
        if kind == "weapon" and owner.kind == "model":
            return tuple(parts)
        if kind in ("unit", "weapon"):
            return tuple([thing for thing in parts if not self.is_removed(thing)])
        return tuple(parts if removed.isdisjoint(parts) else [thing for thing in parts if thing not in removed])

    def is_removed(self, thing: Thing) -> bool:
        if thing.kind == "unit":
            return self.removed.issuperset(self.roster.parts(thing, "model"))
        if thing.kind == "weapon":
            return (bearer := self.roster[thing].model) is NOBODY or bearer in self.removed
        return thing in self.removed

    def standing(self, thing: Thing) -> tuple[Thing, ...]:
        """The thing itself, or a unit's models, as far as they are on the table."""
        placed = self.table.placed
        return tuple(
            [one for one in (self.roster.parts(thing, "model") if thing.kind == "unit" else (thing,)) if one in placed]
        )

    def whereabouts(self, unit: Thing) -> tuple[Thing, ...]:
        """Its models on the table. Once it has been removed, it is the models that fell in the action that ended it."""
        models, placed, removed = self.roster.parts(unit, "model"), self.table.placed, self.removed
        if removed.issuperset(models):
            return tuple([model for model in models if model in self.last_to_fall] or models)
        # A removed model is on the table only while a place for its return is being tried.
        return tuple([model for model in models if model in placed and model not in removed])

    def can_act(self, actor: Thing) -> bool:
        """A unit that is off the table may have an action that sets it down."""
        return not self.is_removed(actor) if actor.kind == "unit" else actor in self.table.placed

    def change_roster(self, roster: Roster) -> None:
        """What the players of a real table have said may be of things that are now different, so it is dropped."""
        self.roster, self.table = roster, self.table.forgetting()

    def forget_losses(self) -> None:
        """As an action begins or ends: a unit that still stands is no longer measured from its fallen."""
        if lost := [model for model in self.last_to_fall if not self.is_removed(self.roster[model].unit)]:
            self.last_to_fall = self.last_to_fall.difference(lost)

    def remove(self, thing: Thing) -> None:
        self.removed |= {thing}
        if thing.kind == "model" and len(self.roster.parts(self.roster[thing].unit, "model")) > 1:
            self.last_to_fall |= {thing}
        if thing in self.table.placed:
            self.table = self.table.without(thing, falls=True)
        self.withdraw(thing)

    def set_down(self, thing: Thing, shape: Shape | None) -> None:
        self.table, self.removed = self.table.placing(thing, shape), self.removed - {thing}
        if self.trails:
            self.trails = {model: trail for model, trail in self.trails.items() if model is not thing}
        self.give_a_facing(thing)

    def give_a_facing(self, thing: Thing) -> None:
        """Until something turns it, a model faces the centre of the table from where it was first set down."""
        base, size = self.table.placed.get(thing), self.setup.size
        if self.facings is not None and thing.kind == "model" and thing not in self.facings and base and size:
            centre = Base((size[0] / 2, size[1] / 2, 0), 0, 0)
            self.facings = {**self.facings, thing: round(bearing(centre_of(base), centre) or 0)}

    def withdraw(self, card: Thing, holder: Thing | None = None) -> None:
        """With no holder, this copy leaves everyone. A holder loses one copy from each side's deck that it has."""
        if holder is None:
            kept = {other: tuple(held for held in cards if held is not card) for other, cards in self.cards.items()}
        else:
            cards = self.cards.get(holder, ())
            going = {self.roster[held].side: held for held in cards if held.id == card.id}
            if card in cards:
                going[self.roster[card].side] = card
            kept = {**self.cards, holder: tuple(held for held in cards if held not in going.values())}
        self.cards = {other: cards for other, cards in kept.items() if cards}
