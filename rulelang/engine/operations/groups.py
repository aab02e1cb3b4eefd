"""Groups of any kind of value: narrowing, joining, counting and ranking them."""

import math
from abc import abstractmethod
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from rulelang.engine.operations.amounts import plus
from rulelang.engine.operations.conditions import Not, negation
from rulelang.engine.operations.expression import Calculation, Closures, Expr, Function, applied
from rulelang.engine.operations.geometry import Within
from rulelang.engine.operations.names import HasTrait, is_slot
from rulelang.engine.operations.notes import Same, unwrapped
from rulelang.engine.operations.phrase import Gives, Part, Phrase, Use
from rulelang.engine.operations.pools import CountDice, Faces, FacesByNumber
from rulelang.engine.operations.unknowns import decided_by, has_a_member, sifted
from rulelang.engine.world.aspects import Aspect
from rulelang.engine.world.values import default_of
from rulelang.engine.world.world import Locals, World
from rulelang.language.declarations.types import DICE, NUMBER, TARGET_ROLL, TRUTH, Type
from rulelang.language.source import Span
from rulelang.table.things import NOBODY

Members = tuple[Any, ...]


class OverMembers(Expr):
    """Works its second argument out for each member of its first."""

    looks_at = Aspect.NOTHING

    def __init__(self, type: Type, span: Span, member: int, group: Expr, each: Expr) -> None:
        self.binds: int = member
        super().__init__(type, span, group, each)

    @classmethod
    def of(cls, use: Use) -> Expr:
        return cls(use.gives, use.span, use.member, *use.args)

    @property
    def group(self) -> Expr:
        return self.args[0]

    @property
    def each(self) -> Expr:
        return self.args[1]


class Filter(OverMembers):
    def likely_size(self) -> int:
        return self.group.likely_size()

    def build(self, code: Closures) -> Function:
        (group, test), slot = code.arguments(self), self.binds
        if isinstance(self.each, HasTrait) and is_slot(self.each.owner, slot):
            trait = self.each.label
            return lambda world, names: tuple([one for one in group(world, names) if trait in world.roster[one].traits])

        def members(world: World, names: Locals) -> Members:
            kept = []
            for member in group(world, names):
                names[slot] = member
                if test(world, names):
                    kept.append(member)
            return tuple(kept)

        return members

    def build_asking(self, code: Closures) -> Function | None:
        group, test = code.arguments(self)
        return partial(sifted, self, group, test) if self.reads & Aspect.TABLE else None


class AnyOf(Expr):
    """Whether a group has a member. It stops at the first that passes the group's test."""

    looks_at = Aspect.NOTHING

    @property
    def group(self) -> Expr:
        return self.args[0]

    def build(self, code: Closures) -> Function:
        counts_lines = code.reached is not None
        members = self.group if counts_lines else unwrapped(self.group)
        if not isinstance(members, Filter):
            return applied(bool, code.arguments(self))
        (group, test), slot = code.arguments(members), members.binds
        if not counts_lines and (ends := _nearness_to_one(members.each, slot)):
            limit, thing = map(code.function, ends)
            return lambda world, names: world.table.within(
                thing(world, names), limit(world, names), group(world, names)
            )
        denied = unwrapped(members.each)
        if not counts_lines and isinstance(denied, Not) and (ends := _nearness_to_one(denied.args[0], slot)):
            return _any_beyond(group, *map(code.function, ends))
        if not counts_lines and (ends := _nearness_to_a_group(members.each, slot)):
            return _any_near(group, *map(code.function, ends))

        def some(world: World, names: Locals) -> bool:
            for member in group(world, names):
                names[slot] = member
                if test(world, names):
                    return True
            return False

        return some

    def build_asking(self, code: Closures) -> Function:
        if not isinstance(self.group, Filter):
            return partial(has_a_member, self.group, code.function(self.group))
        (group, test), slot = code.arguments(self.group), self.group.binds

        def tests(world: World, names: Locals) -> Iterator[Callable[[], bool]]:
            for member in group(world, names):
                names[slot] = member
                yield partial(test, world, names)

        return lambda world, names: decided_by(True, tests(world, names))


def _nearness_to_one(test: Expr, member: int) -> tuple[Expr, Expr] | None:
    """The limit and the thing of a test like `within 1" of it`, which the table can put to a whole group at once."""
    ends = _nearness_to_a_group(test, member)
    return (ends[0], ends[1].args[0]) if ends and isinstance(ends[1], Alone) else None


def _nearness_to_a_group(test: Expr, member: int) -> tuple[Expr, Expr] | None:
    """The limit and the group of a test like `within 1" of any enemy`, if they are the same for every member."""
    test = unwrapped(test)
    if not isinstance(test, Within):
        return None
    subject, limit, others = map(unwrapped, test.args)
    return (limit, others) if is_slot(subject, member) and member not in limit.free | others.free else None


def _any_near(group: Function, limit: Function, others: Function) -> Function:
    def any_near(world: World, names: Locals) -> bool:
        members = group(world, names)
        return bool(members) and world.table.any_within(members, limit(world, names), others(world, names))

    return any_near


def _any_beyond(group: Function, limit: Function, thing: Function) -> Function:
    def any_beyond(world: World, names: Locals) -> bool:
        members = group(world, names)
        return bool(members) and not world.table.all_within(members, limit(world, names), thing(world, names))

    return any_beyond


class _Summary(OverMembers):
    @abstractmethod
    def result(self, members: Members, values: list[Any]) -> Any: ...

    def build(self, code: Closures) -> Function:
        (group, each), slot, result = code.arguments(self), self.binds, self.result

        def combined(world: World, names: Locals) -> Any:
            members, values = group(world, names), []
            for member in members:
                names[slot] = member
                values.append(each(world, names))
            return result(members, values)

        return combined


class TotalOver(_Summary):
    def result(self, members: Members, values: list[float]) -> float:
        return plus(sum(values), 0)


class Highest(_Summary):
    def result(self, members: Members, values: list[float]) -> float:
        return max(values, default=0)


class Lowest(_Summary):
    def result(self, members: Members, values: list[float]) -> float:
        """The best target roll of nobody is one that no roll reaches."""
        return min(values, default=math.inf if self.type == TARGET_ROLL else 0)


class Every(_Summary):
    def result(self, members: Members, values: list[Any]) -> Members:
        return tuple(dict.fromkeys(values))


class AllTheirs(_Summary):
    """`passengers' weapons`"""

    def result(self, members: Members, values: list[Members]) -> Members:
        return tuple(dict.fromkeys(part for group in values for part in group))


class Ranking(_Summary):
    """All the members that tie for one end."""

    @abstractmethod
    def _end(self, values: list[float]) -> float: ...

    def result(self, members: Members, values: list[float]) -> Members:
        wanted = self._end(values) if values else None
        return tuple(member for member, value in zip(members, values, strict=True) if value == wanted)


class WithHighest(Ranking):
    def _end(self, values: list[float]) -> float:
        return max(values)


class WithLowest(Ranking):
    def _end(self, values: list[float]) -> float:
        return min(values)


class First(Expr):
    looks_at = Aspect.NOTHING

    def build(self, code: Closures) -> Function:
        default = default_of(self.type)
        return applied(lambda group: group[0] if group else default, code.arguments(self))


class FirstHolder(First):
    """The one that a rule's line speaks of, where several may hold the rule and none is in hand."""


class Alone(Expr):
    """One value as a group. Nobody is the empty group."""

    looks_at = Aspect.NOTHING

    def build(self, code: Closures) -> Function:
        value = code.function(self.args[0])
        return lambda world, names: () if (member := value(world, names)) is NOBODY else (member,)


class Together(Calculation):
    def result(self, *groups: Members) -> Members:
        return tuple(dict.fromkeys(member for group in groups for member in group))


class WithTheRemoved(Together):
    """A group, and then those of it that have been removed."""


class Without(Calculation):
    def result(self, group: Members, unwanted: object) -> Members:
        return tuple([member for member in group if member != unwanted])


class OneOf(Calculation):
    def result(self, member: object, group: Members) -> bool:
        return member in group

    def fact(self, world: World, value: Callable[[Expr], Any], holds: bool) -> str:
        return f"{value(self.args[0])} is {'' if holds else 'not '}one of {self.args[1].span.text}"


class Count(Calculation):
    def result(self, group: Members) -> int:
        return len(group)


class StartingWith(Calculation):
    def result(self, group: Members, first: object) -> Members:
        at = group.index(first) if first in group else 0
        return group[at:] + group[:at]


def widest(group: Expr) -> Expr:
    """A group before any test narrowed it."""
    while isinstance(group := unwrapped(group), Filter | Without | Ranking):
        group = group.args[0]
    return group


def _some(use: Use) -> Expr:
    group = use.args[0]
    return AnyOf(TRUTH, use.span, FacesByNumber(group.type, group.span, *group.args) if type(group) is Faces else group)


def _none(use: Use) -> Expr:
    return Same(TRUTH, use.span, negation(_some(use)))


def _number_of(use: Use) -> Expr:
    return (CountDice if use.args[0].type == DICE else Count)(NUMBER, use.span, *use.args)


def _how_many(words: str, how: str) -> list[Phrase]:
    def make(use: Use) -> Expr:
        return use.compared(how, Count(NUMBER, use.args[1].span, use.args[1]), use.args[0])

    meaning = f"Whether the group has {words} that many members."
    return [_leading(f"{words} {{number}}{of} {{group}}", make, TRUTH, meaning, Part.HOW_MANY) for of in (" of", "")]


def _other(use: Use) -> Expr:
    return Without(use.gives, use.span, use.args[0], use.one_in_hand(use.args[0]))


def _other_than(use: Use) -> Expr:
    return negation(OneOf(TRUTH, use.span, use.args[0], use.as_group(use.args[1])))


def _leading(
    pattern: str, make: type[Expr] | Callable[[Use], Expr], gives: Type | Gives, meaning: str, part: Part = Part.PLAIN
) -> Phrase:
    """Words before a group, which let `target's` before them reach it."""
    return Phrase(pattern, make, gives, meaning, part=part, passes_owner_on=True)


def _whole(pattern: str) -> Phrase:
    meaning = 'The whole group. Before "is" or "are", whether the test holds of every member.'
    return _leading(pattern, lambda use: use.args[0], Gives.GROUP, meaning, Part.ALL)


_ANY = "Whether the group has a member."
_FIRST = "The first member in the scenario's order, or nobody."
_LOWEST = "The lowest amount in the group. If it is empty, 0, or a target roll that no roll reaches."
_TIED = "All the members that tie for the {} amount."
PHRASES = (
    _leading("any of {group}", _some, TRUTH, _ANY, Part.SOME),
    _leading("any {group}", _some, TRUTH, _ANY, Part.SOME),
    _leading("no {group}", _none, TRUTH, "Whether the group is empty.", Part.NONE),
    *_how_many("more than", "above"),
    *_how_many("fewer than", "below"),
    _whole("all of {group}"),
    _whole("all {group}"),
    _leading("number of {several}", _number_of, NUMBER, "How many members a group has, or how many dice there are."),
    _leading("first of {group}", First, Gives.MEMBER, _FIRST),
    _leading("first {group}", First, Gives.MEMBER, _FIRST),
    Phrase("one of {group}", OneOf, TRUTH, "Whether it is a member of the group.", about="thing", part=Part.ONE_OF),
    Phrase("other than {value}", _other_than, TRUTH, "Whether it is something else.", about="thing"),
    _leading("other {group}", _other, Gives.GROUP, "The group without the one in hand.", Part.OTHER),
    Phrase("total {each} of {group}", TotalOver.of, Gives.EACH, "The amount, added up over the group."),
    Phrase("highest {each} of {group}", Highest.of, Gives.EACH, "The highest amount in the group; 0 if it is empty."),
    Phrase("lowest {each} of {group}", Lowest.of, Gives.EACH, _LOWEST),
    Phrase("every {each} of {group}", Every.of, Gives.GROUP_OF_EACH, "The different values that the members have."),
    _whole("every {group}"),
    Phrase("{group} with highest {each}", WithHighest.of, Gives.GROUP, _TIED.format("highest"), part=Part.RANKING),
    Phrase("{group} with lowest {each}", WithLowest.of, Gives.GROUP, _TIED.format("lowest"), part=Part.RANKING),
)
