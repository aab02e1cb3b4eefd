"""Ways to get as far as possible past what only the players of a real table can say."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, cast

from rulelang.engine.operations.expression import Expr, Function
from rulelang.engine.operations.notes import unwrapped
from rulelang.engine.world.world import Locals, World
from rulelang.table.asked import AskedTable
from rulelang.table.table import Question, Unknown

_MOST_SUPPOSED = 50  # the answers to one question that are tried, to learn whether it matters


class PartlyKnown(Unknown):
    """A group is not known, but it holds all that are `sure` and nothing that is not `possible`."""

    def __init__(self, group: Expr, sure: list[Any], possible: list[Any], *questions: Question) -> None:
        super().__init__(*questions)
        self.group, self.sure, self.possible = group, sure, possible

    @property
    def unsure(self) -> list[Any]:
        return [member for member in self.possible if member not in self.sure]

    def asking(self, question: Question) -> Unknown:
        return PartlyKnown(self.group, self.sure, self.possible, question)


def as_far_as_known(group: Expr, members: Function, world: World, names: Locals) -> PartlyKnown:
    """With no questions, if the whole group is known. Raises Unknown if none of it is."""
    try:
        known = list(members(world, names))
    except PartlyKnown as partly:
        if partly.group is not unwrapped(group):
            raise
        return partly
    return PartlyKnown(group, known, known)


def sifted(narrowed: Expr, members: Function, test: Function, world: World, names: Locals) -> tuple[Any, ...]:
    """The members that pass a test. Raises PartlyKnown only once every one has been tried."""
    wider, slot = as_far_as_known(narrowed.args[0], members, world, names), cast(int, narrowed.binds)
    sure, possible, pending = [], [], []
    for member in wider.possible:
        names[slot] = member
        try:
            if not test(world, names):
                continue
            sure += [member] if member in wider.sure else []
        except Unknown as unknown:
            pending.append(unknown)
        possible.append(member)
    if sure != possible:
        raise PartlyKnown(narrowed, sure, possible, *wider.questions, *questions_in(pending))
    return tuple(sure)


def has_a_member(group: Expr, members: Function, world: World, names: Locals) -> bool:
    so_far = as_far_as_known(group, members, world, names)
    if so_far.possible and not so_far.sure:
        raise so_far
    return bool(so_far.sure)


def questions_in(pending: Iterable[Unknown]) -> list[Question]:
    return [question for unknown in pending for question in unknown.questions]


def decided_by(decisive: bool, tests: Iterable[Callable[[], bool]]) -> bool:
    """A test that only the players can answer is passed over, in case another settles it."""
    pending: list[Unknown] = []
    for test in tests:
        try:
            if test() == decisive:
                return decisive
        except Unknown as unknown:
            pending.append(unknown)
    if pending:
        raise Unknown(*questions_in(pending))
    return not decisive


def all_known(values: Sequence[Function], world: World, names: Locals) -> list[Any]:
    """Raises Unknown with the questions of every one, so that those that are alike can be asked as one."""
    known, pending = [], []
    for value in values:
        try:
            known.append(value(world, names))
        except Unknown as unknown:
            pending.append(unknown)
    if pending:
        raise Unknown(*questions_in(pending))
    return known


def supposing(question: Question, answer: object, test: Function, world: World, names: Locals) -> bool | None:
    """What the test would come to. None if it would still hang on something."""
    supposed = world.copy()
    supposed.table = cast(AskedTable, world.table).knowing(question.key, answer)
    try:
        return bool(test(supposed, names))
    except Unknown:
        return None


def whatever_the_number(test: Function) -> Function:
    """The test, but it asks for no number if it comes to the same for all that are possible."""

    def settled(world: World, names: Locals) -> bool:
        try:
            return bool(test(world, names))
        except Unknown as unknown:
            question = unknown.questions[0] if len(unknown.questions) == 1 else None
            if not (question and question.possible and len(question.possible) <= _MOST_SUPPOSED):
                raise
            outcomes = {supposing(question, number, test, world, names) for number in question.possible}
            if len(outcomes) > 1 or None in outcomes:
                raise
            return True in outcomes

    return settled
