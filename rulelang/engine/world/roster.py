"""Which things there are, what each is like, and whose it is.

A roster is filled in while a scenario is read, and is never changed after that: a change in play
gives a new roster, which shares every sheet that it leaves alone.
"""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import chain, count

from rulelang.table.shapes import Base, Point
from rulelang.table.things import NOBODY, Thing


@dataclass(eq=False, slots=True)
class Sheet:
    """One thing's entry. A model is its own `model`, and likewise a unit and a side."""

    model: Thing = NOBODY
    unit: Thing = NOBODY
    side: Thing = NOBODY
    stats: dict[str, object] = field(default_factory=dict)
    traits: dict[str, object] = field(default_factory=dict)  # a trait's value, or True
    parts: dict[str, list[Thing]] = field(default_factory=dict)  # what belongs to it, however indirectly, by kind
    profile: str = ""
    radius: float = 0.0
    height: float = 0.0
    is_lent: bool = False  # a weapon that its model has only while some rule says so

    def owner(self, kind: str) -> Thing:
        """Its "model", "unit" or "side"."""
        return self.model if kind == "model" else self.unit if kind == "unit" else self.side

    def base_at(self, point: Point) -> Base:
        return Base(point, self.radius, self.height)

    def key(self) -> Hashable:
        parts = frozenset((kind, tuple(things)) for kind, things in self.parts.items())
        described = (
            frozenset(self.stats.items()),
            frozenset(self.traits.items()),
            self.profile,
            self.radius,
            self.height,
        )
        return self.model, self.unit, self.side, parts, described


NEUTRAL = "neutral side"
_BLANK = Sheet(profile=NOBODY.id)
_OWNERS = ("model", "unit", "side")


class Roster(dict[Thing, Sheet]):
    """Each thing's sheet, in the order in which they came. What is not listed, such as nobody, has a blank one."""

    def __init__(self) -> None:
        self.game = Thing("game", "the game")  # its parts are all the things that there are
        self.original = self  # as the scenario gave it
        self._newcomers: dict[tuple[str, str], Thing] = {}  # shared with every roster that comes of this one
        self._opponents: dict[Thing, list[Thing]] = {}
        self[self.game] = Sheet(profile=self.game.id)

    def __missing__(self, thing: Thing) -> Sheet:
        return _BLANK

    def parts(self, owner: Thing, kind: str) -> Sequence[Thing]:
        """Removed or not."""
        return self[owner].parts.get(kind, ())

    def every(self, kind: str) -> Sequence[Thing]:
        """The sides are only the players'. The others are of the kind NEUTRAL."""
        return (self.game,) if kind == "game" else self.parts(self.game, kind)

    def by_kind(self) -> list[Thing]:
        """The game, and then every other thing, with those of one kind together."""
        return [self.game, *chain.from_iterable(self[self.game].parts.values())]

    def opponents(self, side: Thing) -> Sequence[Thing]:
        """The models of every other side."""
        if side not in self._opponents:
            self._opponents[side] = [model for model in self.every("model") if self[model].side is not side]
        return self._opponents[side]

    def full_name(self, thing: Thing) -> str:
        """Weapons and sides' cards share their names, so each goes with its owner's."""
        owner = self.named_after(thing)
        return thing.id if owner is NOBODY else f"{owner}'s {thing}"

    def named_after(self, thing: Thing) -> Thing:
        """The owner whose name tells a thing from others of its id, or nobody."""
        sheet = self[thing]
        return sheet.model if thing.kind == "weapon" else sheet.side if thing.kind == "card" else NOBODY

    def key(self) -> Hashable:
        """Equal for two rosters of one game that play has changed in the same way."""
        if self is self.original:
            return frozenset()
        return frozenset((thing, sheet.key()) for thing, sheet in self.items() if sheet is not self.original.get(thing))

    # ---- While a scenario is read

    def enrol(self, kind: str, id: str, owner: Thing = NOBODY) -> Thing:
        thing = Thing(kind, id)
        self[thing] = self._owned_by(owner, thing, Sheet(profile=id))
        for holder in self._holders_of(thing):
            self[holder].parts.setdefault(kind, []).append(thing)
        return thing

    def make_neutral(self, side: Thing) -> None:
        parts = self[self.game].parts
        parts["side"].remove(side)
        parts.setdefault(NEUTRAL, []).append(side)

    # ---- In play

    def newcomer(self, kind: str, stem: str) -> Thing:
        """A thing that could be added, as `stem-1` or the next number that is free.

        Two copies of a game get the very same thing, so that their states can be equal.
        """
        taken = {thing.id for thing in self}
        id = next(id for id in (f"{stem}-{number}" for number in count(1)) if id not in taken)
        return self._newcomers.setdefault((kind, id), Thing(kind, id))

    def called(self, kind: str, id: str, owner: Thing = NOBODY) -> Thing:
        """As `newcomer`, for a thing whose id need not differ from all others."""
        return self._newcomers.setdefault((kind, f"{owner}/{id}"), Thing(kind, id))

    def adding(self, thing: Thing, sheet: Sheet, owner: Thing = NOBODY) -> "Roster":
        roster = self._copy()
        roster[thing] = roster._owned_by(owner, thing, replace(sheet, parts={}))
        roster._list_again(roster._holders_of(thing), thing.kind)
        return roster

    def supposing(self, thing: Thing, sheet: Sheet) -> "Roster":
        """For testing a thing that may yet be added: it has its sheet, but is in no group."""
        return self._with_sheet(thing, sheet)

    def transferring(self, thing: Thing, owner: Thing) -> "Roster":
        """Gives a weapon to a model, a model to a unit, or a unit or a marker to a side. Its parts go with it."""
        roster = self._copy()
        for moved in (thing, *chain.from_iterable(self[thing].parts.values())):
            roster[moved] = roster._owned_by(owner, moved, self[moved], kept_up_to=thing.kind)
            roster._list_again({*self._holders_of(moved), *roster._holders_of(moved)} - {self.game}, moved.kind)
        return roster

    def with_stats(self, thing: Thing, stats: Mapping[str, object]) -> "Roster":
        return self._with_sheet(thing, replace(self[thing], stats={**self[thing].stats, **stats}))

    def with_traits(self, thing: Thing, traits: Mapping[str, object]) -> "Roster":
        """In place of all those that it had."""
        return self._with_sheet(thing, replace(self[thing], traits=dict(traits)))

    def _with_sheet(self, thing: Thing, sheet: Sheet) -> "Roster":
        roster = self._copy()
        roster[thing] = sheet
        return roster

    def _copy(self) -> "Roster":
        roster = Roster.__new__(Roster)
        roster.update(self)
        vars(roster).update(vars(self), _opponents={})
        return roster

    def _owned_by(self, owner: Thing, thing: Thing, sheet: Sheet, kept_up_to: str = "") -> Sheet:
        """The sheet with the owner's owners, but for those up to some kind, which it has already."""
        kept = _OWNERS[: _OWNERS.index(kept_up_to) + 1] if kept_up_to in _OWNERS else ()
        above = self[owner]
        model, unit, side = (
            thing if kind == thing.kind else sheet.owner(kind) if kind in kept else above.owner(kind)
            for kind in _OWNERS
        )
        return replace(sheet, model=model, unit=unit, side=side)

    def _holders_of(self, thing: Thing) -> list[Thing]:
        """All that have it among their parts."""
        sheet = self[thing]
        return [owner for owner in (sheet.model, sheet.unit, sheet.side, self.game) if owner not in (thing, NOBODY)]

    def _list_again(self, holders: Iterable[Thing], kind: str) -> None:
        alike = [thing for thing in self if thing.kind == kind]
        for holder in holders:
            parts = [thing for thing in alike if holder in self._holders_of(thing) or self._is_lent(thing, holder)]
            self[holder] = replace(self[holder], parts={**self[holder].parts, kind: parts})

    def _is_lent(self, thing: Thing, holder: Thing) -> bool:
        """A card for the game is among every side's cards."""
        return thing.kind == "card" and holder.kind == "side" and self[thing].side is NOBODY
