"""Hooks that take a model to be gone, where a later hook is what removes it."""

from collections.abc import Iterator, Sequence

from rulelang.analysis.checker.findings import Hole
from rulelang.analysis.checker.survey import Survey
from rulelang.engine.instructions.acting import Perform
from rulelang.engine.instructions.changes import Let
from rulelang.engine.instructions.control import Branch
from rulelang.engine.instructions.marching import March
from rulelang.engine.instructions.moves import Move
from rulelang.engine.instructions.placing import Place, Remove
from rulelang.engine.operations.notes import Term
from rulelang.engine.program.op import Op
from rulelang.language.declarations.types import TRUTH
from rulelang.language.syntax.tree import Node


def holes(survey: Survey) -> Iterator[Hole]:
    """`after Fight: if target is incapacitated: may perform Dash`"""
    for removal in (site for site in survey.sites(Remove) if site.op.rule and site.routine.offer):
        earlier, rule = removal.routine.ops[: removal.pc], removal.op.rule
        if not removal.op.within or any(isinstance(op, Remove) and op.span == removal.op.span for op in earlier):
            continue
        marks = _terms_read([op for op in earlier if op.rule == rule and isinstance(op, Let)])
        for pc, op in enumerate(earlier):
            if isinstance(op, Perform | Move | March | Place) and op.in_hook and not op.within and op.rule != rule:
                tests = [test for test in earlier[:pc] if test.rule == op.rule and isinstance(test, Branch)]
                if marks & _terms_read(tests):
                    message = f"the fallen are still on the table here, and in the way, as {rule} removes them later"
                    hint = f'first write "do {removal.op.within[0].name}"'
                    yield Hole("not-yet-done", op.span, op.rule, message, hint)


def _terms_read(ops: Sequence[Op]) -> set[Node]:
    parts = (part for op in ops for expr in op.reads() for part in expr.walk())
    return {part.definition for part in parts if isinstance(part, Term) and part.type == TRUTH}
