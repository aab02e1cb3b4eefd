"""A built-in phrase: the words for an operation, which stand in the same file as the operation.

Each hole in braces says what goes in it:

| Hole | Takes |
|---|---|
| number, distance, dice, test, card, thing, group | A value of that type. One thing counts as a group |
| amount | A number, a distance or a target roll |
| face | A number or a target roll |
| several | A group, or dice |
| place | Anything on the table, or any one of a group of such things. It is passed on as a group |
| spot | One thing on the table, or one point |
| arc | One of a model's arcs |
| each | A value that is worked out for every member of the phrase's group |
| own | A value of the subject, which the next hole is compared with |
| value | Anything |
"""

import re
from collections.abc import Callable
from enum import Enum, auto
from functools import cache
from typing import Literal, NamedTuple, Protocol

from rulelang.engine.operations.expression import Expr
from rulelang.language.declarations.types import TRUTH, Type
from rulelang.language.source import Span

Category = Literal["value", "group", "test", "sentence"]
OfAUnit = Literal["any", "all", "lowest", "highest", "none"]


class Gives(Enum):
    """A type that is taken from what fills the holes."""

    SAME = "that of the first hole"
    GROUP = "that of the first hole, which is a group"
    MEMBER = "that of a member of the first hole"
    EACH = "that of the `each` hole"
    GROUP_OF_EACH = "a group of what the `each` hole gives"


class Part(Enum):
    """The part that a phrase plays in a longer one, for those that change how the words round them are read."""

    PLAIN = auto()
    CONSTANT = auto()
    SOME = auto()  # `any enemy is Ready` says its test of the members, and so do the next two
    NONE = auto()
    ALL = auto()
    HOW_MANY = auto()  # after `has`, its group is the subject's own, as with SOME and NONE
    OTHER = auto()  # its group is the one in its hole, less a member
    RANKING = auto()
    ROUNDING = auto()  # it takes in all the words before it
    REMOVED = auto()  # beside a group, it asks for the members that groups leave out
    ARC = auto()  # it can follow `in`
    ANY_POINT = auto()  # before `is`, the whole test is said of one point of a path
    ONE_OF = auto()  # before a deed, it lets the members' side pick who does it


QUANTIFIERS = (Part.SOME, Part.NONE, Part.ALL)


class Use(Protocol):
    """One use of a phrase, as the compiler hands it over."""

    span: Span
    args: list[Expr]  # the subject if the phrase is about one, and then what fills the holes
    gives: Type
    member: int  # with an `each` hole, the slot that takes each member
    it: Expr
    owner: Expr | None  # what a possessive before it names
    in_a_measure: bool

    def converted(self, value: Expr, wanted: Type) -> Expr: ...

    def as_group(self, value: Expr) -> Expr: ...

    def as_place(self, value: Expr) -> Expr:
        """As if it had filled a `place` hole."""

    def height_of(self, model: Expr) -> Expr:
        """With the rules that change it."""

    def compared(self, how: str, left: Expr, right: Expr) -> Expr: ...

    def earlier_subject(self, example: str) -> Expr:
        """The place that is meant where the words give none. `example` is for the hint if there is no such place."""

    def in_hand(self, *kinds: str) -> Expr:
        """The thing that the line is about, of the first of these kinds that it has."""

    def one_in_hand(self, group: Expr) -> Expr:
        """The member of a group that the line is about."""


class Phrase(NamedTuple):
    pattern: str
    make: type[Expr] | Callable[[Use], Expr]  # an operation on its arguments as they are, or a way to make one
    gives: Type | Gives
    meaning: str  # for an editor's hover
    about: str = ""  # what its subject must be: "thing", "place" or a kind. The subject is the first argument
    part: Part = Part.PLAIN
    passes_owner_on: bool = False  # whether `target's` before it reaches its holes, but for a place
    of_a_unit: OfAUnit = (
        "any"  # for a phrase about a place: which of a unit's models, or a path's points, it is said of
    )
    minds_heights: bool = False  # whether its answer hangs on how tall the models are

    @property
    def category(self) -> Category:
        if self.gives in (Gives.GROUP, Gives.GROUP_OF_EACH) or (isinstance(self.gives, Type) and self.gives.many):
            return "group"
        return "test" if self.gives == TRUTH and self.part is not Part.CONSTANT else "value"


@cache
def holes_in(pattern: str) -> tuple[str, ...]:
    return tuple(re.findall(r"\{(\w+)\}", pattern))
