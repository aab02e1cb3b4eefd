"""Loops of activations whose group is fixed at the start, though an earlier member can take a later one out of it."""

from collections.abc import Iterator, Sequence

from rulelang.analysis.checker.findings import Hole
from rulelang.analysis.checker.survey import Found, Survey
from rulelang.engine.insight.reading import parts_of
from rulelang.engine.instructions.acting import TakeActions
from rulelang.engine.instructions.changes import Assign, Let
from rulelang.engine.instructions.control import Branch, Loop
from rulelang.engine.instructions.placing import Lift
from rulelang.engine.operations.expression import Expr, walk
from rulelang.engine.operations.geometry import OnTheTable
from rulelang.engine.operations.groups import Filter
from rulelang.engine.operations.names import Constant, StateOf, is_slot
from rulelang.engine.operations.notes import unwrapped
from rulelang.engine.program.op import Op
from rulelang.engine.program.program import ACTOR


def holes(survey: Survey) -> Iterator[Hole]:
    for loop, routine, pc in survey.sites(Loop):
        start, body = routine.ops[loop.to.pc - 1], routine.ops[loop.to.pc : pc]
        group = unwrapped(start.value) if isinstance(start, Let) and start.span == loop.span else None
        turn = next((place for place, op in enumerate(body) if isinstance(op, TakeActions)), None)
        if isinstance(group, Filter) and turn is not None:
            tested_again = _facts([op.test for op in body[:turn] if isinstance(op, Branch) and op.rule == loop.rule])
            changes = _changes_to_others(survey, _facts([group.each]) - tested_again)
            if change := next((op for op in changes if not _only_lets_in(op, group.each)), None):
                message = f'the group is fixed at the start, so a member keeps its turn even after "{change.span.text}"'
                hint = f'put the lines of the loop under "if {group.each.span.text}:"'
                yield Hole("not-yet-done", group.span, loop.rule, message, hint)


def _facts(tests: Sequence[Expr]) -> set[object]:
    """The state that they read, and `OnTheTable` if they ask that."""
    parts = list(walk(tests))
    states = {part.field for part in parts if isinstance(part, StateOf)}
    return {*states, *(OnTheTable for part in parts if isinstance(part, OnTheTable))}


def _only_lets_in(change: Op, test: Expr) -> bool:
    """`pal is no longer Down`, where the group is of those that are not Down."""
    if not (isinstance(change, Assign) and isinstance(change.value, Constant)):
        return False
    state = change.variable.name
    wanted = [holds for part, holds in parts_of(test) if isinstance(part, StateOf) and part.name == state]
    return wanted == [change.value.value]


def _changes_to_others(survey: Survey, facts: set[object]) -> Iterator[Op]:
    sites: list[Found[Assign | Lift]] = [*survey.sites(Assign), *survey.sites(Lift)]
    for op, routine, _ in sites:
        fact: object
        if isinstance(op, Lift):
            fact, whom = OnTheTable, op.thing
        elif isinstance(op.variable, StateOf):
            fact, whom = op.variable.field, op.variable.owner
        else:
            continue
        if routine.offer and fact in facts and not is_slot(whom, ACTOR) and whom.type == routine.offer.subject.type:
            yield op
