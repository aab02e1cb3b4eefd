"""The kinds of value that rules talk about."""

from dataclasses import dataclass
from functools import cache, cached_property

from rulelang.language.diagnostics import listed
from rulelang.language.syntax.kinds import PLURALS

# What a thing belongs to, nearest first. A name that the thing lacks is looked for there.
OWNERS = {
    "weapon": ("model", "unit", "side"),
    "model": ("unit", "side"),
    "unit": ("side",),
    "card": ("side",),
}
SPOTS = frozenset({"point", "area", "path"})  # places that are values, and are in no roster
ON_THE_TABLE = frozenset({"model", "terrain", "marker", "crossing", *SPOTS})
_THINGS = frozenset({*PLURALS, "crossing", *SPOTS})
_SAID = {
    "truth": "yes or no",
    "dice": "rolled dice",
    "handful": "dice to roll",
    "printed dice": "dice to roll",
    "terrain": "a piece of terrain",
    "area": "an area",
}


@dataclass(frozen=True, eq=False)
class Type:
    """Two are equal whatever their words and faces."""

    kinds: frozenset[str]  # more than one only for a mixed group, or a member of one
    many: bool = False
    words: tuple[str, ...] = ()  # the words that it can be, where they are declared
    faces: int = 6  # of each die in a handful

    def __eq__(self, other: object) -> bool:
        return self is other or (type(other) is Type and self.kinds == other.kinds and self.many == other.many)

    def __hash__(self) -> int:
        return hash(self.kinds)

    @cached_property
    def kind(self) -> str:
        return min(self.kinds)

    @cached_property
    def kinds_and_owners(self) -> tuple[str, ...]:
        """Where a name is looked for on a thing of this type, in order."""
        return *sorted(self.kinds), *OWNERS.get(self.kind, ())

    @cached_property
    def is_thing(self) -> bool:
        return not self.many and self.kinds <= _THINGS

    @cached_property
    def is_amount(self) -> bool:
        return self in (NUMBER, DISTANCE, TARGET_ROLL)

    @cached_property
    def member(self) -> "Type":
        return Type(self.kinds, False, self.words)

    @cached_property
    def group(self) -> "Type":
        return Type(self.kinds, True, self.words)

    def accepts(self, other: "Type") -> bool:
        return self.many == other.many and (other.kinds <= self.kinds or (self.is_thing and other == NO_THING))

    def __str__(self) -> str:
        if self.many:
            return "a group of " + listed((PLURALS.get(kind, f"{kind}s") for kind in sorted(self.kinds)), "and")
        return "nobody" if self == NO_THING else listed(_SAID.get(kind, f"a {kind}") for kind in sorted(self.kinds))


@cache
def one(kind: str) -> Type:
    return Type(frozenset({kind}))


NUMBER = one("number")
DISTANCE = one("distance")
TARGET_ROLL = one("target roll")
TRUTH = one("truth")
WORD = one("word")
DICE = one("dice")
HANDFUL = one("handful")
PRINTED_DICE = one("printed dice")
BANDS = one("table")
MODEL = one("model")
UNIT = one("unit")
SIDE = one("side")
POINT = one("point")
AREA = one("area")
PATH = one("path")
NO_THING = Type(_THINGS)  # the type of `nobody`, which any kind of thing accepts
