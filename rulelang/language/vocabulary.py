"""The phrases that every game has. A game's own terms are matched first, so it can replace any of them.

A hole says what goes in it. `{each}` is worked out for every member of the phrase's group, and
`{place}` is anything on the table, or any one of a group of such things.
"""

from typing import Literal, NamedTuple

from rulelang.language import types
from rulelang.language.program import Reads

Category = Literal["value", "group", "test", "sentence"]


class Phrase(NamedTuple):
    pattern: str
    op: str
    gives: types.Type | str = types.TRUTH  # or "first", "member", "each", "groups of each": a type taken from the holes
    about: str = ""  # what its subject must be; the subject becomes the first argument
    reads: int = Reads.NOTHING

    @property
    def category(self) -> Category:
        if self.gives == "sentence":
            return "sentence"
        if self.gives in ("group", "group of each") or (isinstance(self.gives, types.Type) and self.gives.many):
            return "group"
        return "test" if self.gives == types.TRUTH and self.op != "constant" else "value"


_TABLE, _STATE = Reads.TABLE, Reads.STATE

PHRASES = (
    Phrase("yes", "constant"),
    Phrase("no", "constant"),
    Phrase("unlimited", "constant", types.DISTANCE),
    Phrase("nobody", "constant", types.NOBODY),
    Phrase("it", "it", types.NOBODY),
    Phrase("round", "round", types.NUMBER, reads=_STATE),
    Phrase("profile", "profile", types.WORD, "model"),
    Phrase("move allowance", "allowance", types.DISTANCE),
    Phrase("change in {amount}", "change", "first"),
    # Groups
    Phrase("any of {group}", "any"),
    Phrase("any {group}", "any"),
    Phrase("no {group}", "none"),
    Phrase("all of {group}", "all of", "group"),
    Phrase("all {group}", "all of", "group"),
    Phrase("not {test}", "not"),
    Phrase("number of {several}", "count", types.NUMBER),
    Phrase("first of {group}", "first", "member"),
    Phrase("first {group}", "first", "member"),
    Phrase("one of {group}", "one of", about="thing"),
    Phrase("other than {value}", "other than", about="thing"),
    Phrase("other {group}", "other", "group"),
    Phrase("total {each} of {group}", "sum", "each"),
    Phrase("highest {each} of {group}", "highest", "each"),
    Phrase("lowest {each} of {group}", "lowest", "each"),
    Phrase("every {each} of {group}", "every", "group of each"),
    Phrase("every {group}", "all of", "group"),
    Phrase("{group} with highest {each}", "with highest", "group"),
    Phrase("{group} with lowest {each}", "with lowest", "group"),
    Phrase("with {own} of {value}", "is"),
    Phrase("with {own} above {value}", "above"),
    Phrase("with {own} below {value}", "below"),
    Phrase("{number} to {number}", "range", types.NUMBER.group),
    # Amounts
    Phrase("half of {amount}", "half", "first"),
    Phrase("twice {amount}", "twice", "first"),
    Phrase("{amount} rounded up to {amount}", "round up", "first"),
    Phrase("{amount} rounded down to {amount}", "round down", "first"),
    Phrase("{amount} rounded up", "round up", "first"),
    Phrase("{amount} rounded down", "round down", "first"),
    Phrase("{number} inches", "inches", types.DISTANCE),
    # Dice
    Phrase("{number} dice", "handful", types.HANDFUL),
    Phrase("{number} die", "handful", types.HANDFUL),
    Phrase("total of {dice}", "total", types.NUMBER),
    Phrase("faces of {dice}", "faces", types.NUMBER.group),
    Phrase("best {number} of {dice}", "best", types.DICE),
    Phrase("worst {number} of {dice}", "worst", types.DICE),
    Phrase("matching {dice}", "matching", types.DICE),
    Phrase("{dice} showing less than {face}", "showing less", types.DICE),
    Phrase("{dice} showing {face}", "showing", types.DICE),
    # The table
    Phrase("within {distance} of {place}", "within", about="place", reads=_TABLE),
    Phrase("within {distance}", "within", about="place", reads=_TABLE),
    Phrase("more than {distance} from {place}", "beyond", about="place", reads=_TABLE),
    Phrase("touching {place}", "touching", about="place", reads=_TABLE),
    Phrase("distance to {place}", "distance", types.DISTANCE, "place", _TABLE),
    Phrase("visible to {place}", "visible", about="place", reads=_TABLE),
    Phrase("visible", "visible", about="place", reads=_TABLE),
    Phrase("wholly inside {place}", "wholly inside", about="place", reads=_TABLE),
    Phrase("inside {place}", "inside", about="place", reads=_TABLE),
    Phrase("standing on {place}", "standing on", about="place", reads=_TABLE),
    Phrase("under {place}", "under", about="place", reads=_TABLE),
    Phrase("elevation", "elevation", types.DISTANCE, "place", _TABLE),
    Phrase("crossings of {place} from {place}", "crossings", types.one("crossing").group, "place", _TABLE),
    Phrase("crossing of {place} from {place}", "crossings", types.one("crossing").group, "place", _TABLE),
    Phrase("on the table", "on table", about="place"),
    Phrase("removed", "removed", about="thing"),
    # Cards
    Phrase("in play", "in play", about="card", reads=_STATE),
    Phrase("holding {card}", "holding", about="thing", reads=_STATE),
)

ROUNDINGS = ("round up", "round down")

SENTENCES = (
    Phrase("{thing} becomes {name}", "becomes", "sentence"),
    Phrase("{thing} is no longer {name}", "no longer", "sentence"),
    Phrase("{thing} leaves the table", "lift", "sentence"),
    Phrase("treat {number} as {number} in {dice}", "treat", "sentence"),
    Phrase("keep {dice} in {dice}", "keep", "sentence"),
    Phrase("keep {dice}", "keep only", "sentence"),
    Phrase("put {name} at {distance} across {distance} deep turned {number} degrees", "put new", "sentence"),
    Phrase("put {name} at {distance} across {distance} deep", "put new", "sentence"),
    Phrase("put {thing} at {thing}", "put", "sentence"),
    Phrase("play {card}", "play", "sentence"),
    Phrase("give {card} to {thing}", "give", "sentence"),
    Phrase("withdraw {card} from {thing}", "withdraw", "sentence"),
    Phrase("withdraw {card}", "withdraw", "sentence"),
    Phrase("announce {name}", "announce", "sentence"),
)

# Each noun's kind of thing, and whether it is singular. A singular alone means the one in hand.
NOUNS = {
    **{kind: (kind, True) for kind in types.PLURALS},
    **{plural: (kind, False) for kind, plural in types.PLURALS.items() if kind != "game"},
    "enemy": ("enemy", True),
    "enemies": ("enemy", False),
    "friend": ("friend", True),
    "friends": ("friend", False),
}

# Names that the engine supplies: a trait's value, and the leg of a move that is being priced or hooked.
SUPPLIED_NAMES = ("x", "piece", "height", "gap")
