"""How two states differ, in the words that a player would use."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from rulelang.engine.program.code import Code
from rulelang.engine.program.events import Event
from rulelang.engine.program.state import State
from rulelang.engine.world.roster import Roster
from rulelang.engine.world.values import shown, written_point
from rulelang.files.entries import written_traits
from rulelang.language.declarations.rulebook import Rulebook
from rulelang.table.shapes import Base, Shape
from rulelang.table.things import Thing

PLACE = ""  # stands for where a thing is, among the names of its state
REMOVED = "removed"
_CARDS, _TRAITS, _WEAPONS = "list of cards", "list of traits", "list of weapons"


class Subject(NamedTuple):
    """A thing, and something about it."""

    thing: str
    name: str

    @classmethod
    def of(cls, event: Event) -> "Subject":
        if event.kind not in ("change", "reveal", "place", "lift", "removal", "referee"):
            return cls("", PLACE)
        return cls(event.data.get("thing", ""), event.data.get("name", PLACE))

    def being(self, value: str) -> str:
        return f"{self.thing} is {value}" if self.name == PLACE else f"{self.thing}'s {self.name} is {value}"


Differences = dict[Subject, tuple[str, str]]  # the values before and after, as they are written


def differing(before: State, after: State) -> Differences:
    """State and cards that only one version has are left out: they show once they have an effect."""
    was, now = _facts(before, after.code), _facts(after, before.code)
    old, new = _defaults(before.code), _defaults(after.code)
    subjects = sorted({Subject(*key) for key, _ in was.items() ^ now.items() if key[1] in old and key[1] in new})
    pairs = {s: (was.get(s, old[s.name]), now.get(s, new[s.name])) for s in subjects}
    return {subject: pair for subject, pair in pairs.items() if pair[0] != pair[1]}


def _facts(state: State, other: Code) -> dict[tuple[str, str], str]:
    facts = {(thing.id, PLACE): REMOVED for thing in state.removed}
    facts |= {(thing.id, PLACE): _where(shape) for thing, shape in state.table.placed.items()}
    for field, column in state.values.items():
        for thing, value in column.items():
            facts[state.roster.full_name(thing), field.name] = shown(value, field.type)
    for holder, cards in state.cards.items():
        facts[holder.id, _CARDS] = ", ".join(sorted(c.id for c in cards if c.id in other.program.book.cards)) or "none"
    return facts | dict(_of_the_roster(state.roster, other.program.book))


def _of_the_roster(roster: Roster, other: Rulebook) -> Iterator[tuple[tuple[str, str], str]]:
    """What play has changed of whose a thing is, and of its traits and weapons."""
    for thing, sheet in roster.items() if roster is not roster.original else ():
        if thing.kind != "card" and sheet is not roster.original.get(thing):
            now, was = _described(roster, thing, other), _described(roster.original, thing, other)
            yield from (((roster.full_name(thing), name), said) for name, said in now.items() if said != was[name])


def _described(roster: Roster, thing: Thing, other: Rulebook) -> dict[str, str]:
    sheet = roster[thing]
    traits = written_traits(
        other, thing.kind, {n: v for n, v in sheet.traits.items() if (thing.kind, n) in other.traits}
    )
    facts = {"side": sheet.side.id, _TRAITS: ", ".join(sorted(traits)) or "none"}
    if thing.kind == "model":
        weapons = [weapon.id for weapon in roster.parts(thing, "weapon") if not roster[weapon].is_lent]
        facts |= {"unit": sheet.unit.id, _WEAPONS: ", ".join(sorted(weapons)) or "none"}
    return facts


@lru_cache(maxsize=4096)
def _where(shape: Shape | None) -> str:
    return f"at {written_point(shape.at)}" if isinstance(shape, Base) else "on the table"


@lru_cache(maxsize=4)
def _defaults(code: Code) -> dict[str, str]:
    unchanged = dict.fromkeys(("side", "unit", _TRAITS, _WEAPONS), "as it began")
    return (
        {PLACE: "off the table", _CARDS: "none"}
        | unchanged
        | {f.name: shown(v, f.type) for f, v in code.defaults.items()}
    )
