"""Lets `explain` learn what the compiler makes of each line, so that it keeps no second reading of its own."""

from typing import NamedTuple

from rulelang.compiler.names.identities import Identities
from rulelang.compiler.names.scope import Scope
from rulelang.engine.operations.expression import Expr
from rulelang.engine.operations.names import Local
from rulelang.language.declarations.rulebook import Standing
from rulelang.language.source import Span


class Applied(NamedTuple):
    """A rule's line at one place: when it counts there, and what it can see."""

    guard: Expr
    scope: Scope
    holder: Expr | None = None  # what must have the rule's trait or card
    each: tuple[Local, Expr] | None = None  # a local and a group, where a hook runs once for each holder


class Witness:
    """Is told of each place where a line is written out. This one takes no notice."""

    def __init__(self) -> None:
        self.identities = Identities()

    def line(self, span: Span, scope: Scope) -> None:
        pass

    def name(self, name: str, value: Expr, span: Span, scope: Scope) -> None:
        """A given name, and what it stands for here."""

    def attribute(self, name: str, owner: Expr, span: Span, scope: Scope) -> None:
        """A stat, state or a trait, and whose it is here."""

    def doer(self, span: Span, scope: Scope) -> None:
        """The words that say who does a deed, who is "it" in this scope."""

    def measured_from(self, thing: Expr, span: Span, scope: Scope) -> None:
        """The other end of a distance or a line of sight, where the line leaves it unsaid."""

    def rule_line(self, standing: Standing, applied: Applied, place: Scope, changes: object = None) -> Applied:
        """`changes` is a modifier's term, or its stat's name. The result is compiled, so a guard can be watched."""
        return applied
