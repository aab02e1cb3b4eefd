"""The header of an action or an option."""

from dataclasses import dataclass, field
from typing import NamedTuple

from rulelang.engine.operations.amounts import Modified
from rulelang.engine.operations.expression import Expr
from rulelang.engine.operations.names import Variable
from rulelang.engine.operations.quoting import Wording
from rulelang.engine.program.op import Label, Op, slots_in
from rulelang.language.source import Span


class Clause(NamedTuple):
    test: Expr
    span: Span
    rule: str = ""


class Cost(NamedTuple):
    account: Variable
    amount: Modified  # from 0, by its own line and by those that rules add
    span: Span


class Parameter(NamedTuple):
    name: str
    slot: int
    choices: Expr
    span: Span
    wording: Wording | None = None


@dataclass(eq=False)
class Offer:
    """An action, or an option of a menu: what must be picked, hold and be paid before its effects."""

    name: str
    span: Span
    subject: Expr
    parameters: list[Parameter] = field(default_factory=list)
    clauses: list[Clause] = field(default_factory=list)
    costs: list[Cost] = field(default_factory=list)
    opening: Op | None = None  # a first effect that has to be possible, such as a move
    entry: Label = field(default_factory=Label)
    menu: Label | None = None  # where an option is offered
    wording: Wording | None = None

    def conditions(self) -> list[Expr]:
        """All that decides whether it can be taken, but for its opening."""
        choices = [parameter.choices for parameter in self.parameters]
        costs = [expr for cost in self.costs for expr in (cost.account, cost.amount)]
        return [*choices, *(clause.test for clause in self.clauses), *costs]

    def clauses_but(self, waived: frozenset[Span]) -> list[Clause]:
        return [clause for clause in self.clauses if clause.span not in waived]

    @property
    def is_secret(self) -> bool:
        """Whether even knowing that it can be taken would tell another side a secret."""
        return bool(self.opening and self.opening.secret) or any(expr.is_secret for expr in self.conditions())

    def slots_needed(self, bound: int) -> frozenset[int]:
        """To judge it, once that many of its parameters are picked."""
        opening = self.opening.slots_needed() if self.opening else frozenset()
        return (slots_in(self.conditions()) | opening) - {parameter.slot for parameter in self.parameters[bound:]}
