"""One pass over a program: what each instruction reads and what it changes."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

from rulelang.engine.setup import Setup
from rulelang.language.program import Activation, Expr, Movement, Offer, Op, Placement, Program, Routine
from rulelang.language.rulebook import Field

STARTS_ACTIONS = ("actions", "perform")
CHANGING = ("assign", "roll", "reroll")  # their first argument is what they change
_WITH_CLAUSES = ("pay", "move", "place", "actions")


class Site(NamedTuple):
    routine: Routine
    pc: int

    @property
    def op(self) -> Op:
        return self.routine.ops[self.pc]


def conditions_of(offer: Offer) -> list[Expr]:
    """All that decides whether an action or an option can be taken."""
    choices = [parameter.choices for parameter in offer.parameters]
    return [*choices, *(c.test for c in offer.clauses), *(e for c in offer.costs for e in (c.account, c.amount))]


def _inner_expressions(op: Op) -> Iterator[Expr]:
    if op.kind == "pay":
        yield from conditions_of(op.data)
    else:
        data: Movement | Placement | Activation = op.data
        yield from (clause.test for clause in data.must)
        if isinstance(data, Movement):
            yield from (expr for passage in data.passages.values() for price in passage.prices for expr in price)


def places_changed_by(op: Op) -> list[Expr]:
    if op.kind == "pay":
        return [cost.account for cost in op.data.costs]
    return [op.args[0]] if op.kind in CHANGING else []


def nodes_of(roots: Iterable[Expr]) -> set[Expr]:
    """Like `Expr.walk`, for many trees that share their parts."""
    seen: set[Expr] = set()
    layer = set(roots)
    while layer:
        seen |= layer
        layer = {arg for expr in layer for arg in expr.args} - seen
    return seen


class Survey:
    def __init__(self, program: Program, setup: Setup | None = None) -> None:
        self.program, self.book, self.setup = program, program.book, setup
        self.sites: dict[str, list[Site]] = defaultdict(list)  # by the kind of instruction
        self.changes: dict[Field, list[Site]] = defaultdict(list)  # all but resets
        for routine in (program.sequence, *program.actions.values()):
            for pc, op in enumerate(routine.ops):
                self.sites[op.kind].append(Site(routine, pc))
        for site in (site for kind in (*CHANGING, "pay") for site in self.sites[kind]):
            for place in places_changed_by(site.op):
                if place.op == "state":
                    self.changes[place.data].append(site)

    @cached_property
    def expressions(self) -> list[Expr]:
        """Every tree in the program, but for those of the instructions that change state."""
        program = self.program
        found = [measure for routine in program.actions.values() for measure in routine.measures.values()]
        found += [start for _, start in program.starts.values()]
        for kind, sites in self.sites.items():
            found += [arg for routine, pc in sites for arg in routine.ops[pc].args] if kind not in CHANGING else []
            found += [expr for site in sites for expr in _inner_expressions(site.op)] if kind in _WITH_CLAUSES else []
        return found

    @cached_property
    def changing(self) -> list[Op]:
        return [site.op for kind in CHANGING for site in self.sites[kind]]

    @cached_property
    def given(self) -> dict[Field, list[object]]:
        """The state that the scenario sets."""
        values = defaultdict(list)
        for (field, _), value in self.setup.state.items() if self.setup else ():
            values[field].append(value)
        return values
