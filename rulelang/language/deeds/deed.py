"""One line that someone carries out, as it is being compiled."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from rulelang.language.diagnostics import mistake
from rulelang.language.operators import negation
from rulelang.language.program import Clause, Expr, Label, Op
from rulelang.language.scope import Scope
from rulelang.language.syntax import Node
from rulelang.language.types import TRUTH

if TYPE_CHECKING:
    from rulelang.language.statements import Builder


@dataclass
class Deed:
    builder: "Builder"
    line: Node
    scope: Scope  # with whoever does it as the subject
    speaker: Scope  # where the line stands
    optional: bool
    failed: Label  # where play goes on if it is declined or comes to nothing

    def attempt(self, kind: str, *args: Expr, **more: Any) -> Op:
        more |= {"jump": self.failed, "optional": self.optional}
        return self.builder.emit(kind, self.line.span, self.scope, *args, **more)

    def emit(self, kind: str, *args: Expr, **more: Any) -> Op:
        return self.builder.emit(kind, self.line.span, self.scope, *args, **more)

    def model(self) -> Expr:
        if model := self.scope.current("model"):
            return model
        raise mistake(self.line.span, "only a model can do this, and there is none here", 'use "for each", or name one')

    def must(self, scope: Scope) -> tuple[Clause, ...]:
        clauses = []
        for line in self.line.body:
            if line.kind == "must":
                with self.builder.resolver.report.catching():
                    test = self.builder.resolver.typed(line[1], scope, TRUTH)
                    test = Expr("line", TRUTH, line.span, (negation(test) if line[0] else test,), data=False)
                    clauses.append(Clause(test, line.span, scope.rule))
        return tuple(clauses)
