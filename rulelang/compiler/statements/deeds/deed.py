"""One line that someone carries out, as it is being compiled."""

from dataclasses import dataclass

from rulelang.compiler.names.scope import Scope
from rulelang.compiler.statements.assembler import Assembler
from rulelang.engine.instructions.instruction import Attempt
from rulelang.engine.operations.conditions import negation
from rulelang.engine.operations.expression import Expr
from rulelang.engine.operations.notes import RuleLine
from rulelang.engine.program.offer import Clause
from rulelang.engine.program.op import Label, Op
from rulelang.language.declarations.rulebook import Remark
from rulelang.language.declarations.types import TRUTH, UNIT
from rulelang.language.diagnostics import mistake
from rulelang.language.syntax.tree import Node


@dataclass
class Deed:
    builder: Assembler
    line: Node
    scope: Scope  # with whoever does it as the subject
    speaker: Scope  # where the line stands
    optional: bool
    failed: Label  # where play goes on if it is declined or comes to nothing
    is_foreseen: bool  # it has an `otherwise`, or lines that run only if it is done
    is_volunteered: bool = False  # a player picks who does it, and could pick nobody

    def attempt(self, op: Attempt, secret: bool = False) -> Attempt:
        op.is_foreseen = self.is_foreseen
        return self.builder.attempt(op, self.failed, self.line.span, self.scope, self.optional, secret)

    def emit(self, op: Op) -> None:
        self.builder.emit(op, self.line.span, self.scope)

    def actor(self) -> Expr:
        """The unit that the line is about, or else the model in hand."""
        if found := self.scope.subject if self.scope.subject.type == UNIT else self.scope.current("model"):
            return found
        message = "only a model or a unit can do this, and there is none here"
        raise mistake(self.line.span, message, 'use "for each", or name one')

    def must(self, scope: Scope) -> tuple[Clause, ...]:
        clauses = []
        for line in self.line.body:
            if line.kind == "must":
                self.builder.resolver.witness.line(line.span, scope)
                self._note_the_pushers_path(line, scope)
                with self.builder.resolver.report.catching():
                    test = self.builder.resolver.typed(line[1], scope, TRUTH)
                    test = RuleLine(TRUTH, line.span, negation(test) if line[0] else test, counts_when=False)
                    clauses.append(Clause(test, line.span, scope.rule))
        return tuple(clauses)

    def _note_the_pushers_path(self, must: Node, scope: Scope) -> None:
        resolver, it = self.builder.resolver, scope.spoken.subject
        if "its path" in must.span.text and not resolver.identities.belongs_to(scope.subject, it):
            message = '"its path" is that of the one that pushes, and not of the one that moves'
            hint = 'name the one that moves, as in "target\'s path"'
            resolver.remarks.append(Remark("whose-rule", must.span, scope.rule, message, hint))
