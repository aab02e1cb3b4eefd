"""Cases and rows that are never reached, as an earlier one takes all that they would."""

from collections.abc import Iterator, Sequence

from rulelang.analysis.checker.findings import Hole
from rulelang.analysis.checker.logic import Logic
from rulelang.analysis.checker.ranges import Ranges
from rulelang.analysis.checker.survey import Survey
from rulelang.engine.instructions.control import Branch
from rulelang.engine.operations.conditions import Cases
from rulelang.engine.operations.expression import Expr
from rulelang.engine.operations.notes import RuleLine
from rulelang.language.source import Span

_MOST_EARLIER = 20  # cases that each is compared with
Case = tuple[Span, Expr]


def holes(survey: Survey, ranges: Ranges) -> Iterator[Hole]:
    logic, covered_by = Logic(ranges), dict[Span, Span | None]()
    for chain in (*_of_terms(survey), *_of_lines(survey)):
        for place, (span, test) in enumerate(chain):
            earlier = chain[max(place - _MOST_EARLIER, 0) : place]
            if covered_by.get(span, span):  # a line that is written out in several places must be covered in each
                covered_by[span] = next((line for line, other in earlier if logic.covers(other, test)), None)
    for span, first in covered_by.items():
        if first:
            message = f'this is never reached, as "{first.text}" comes first, and holds whenever this does'
            yield Hole("no-effect", span, first.text, message, "put the narrower case first")


def _of_terms(survey: Survey) -> Iterator[Sequence[Case]]:
    for cases in (part for part in survey.every_operation if isinstance(part, Cases)):
        yield [(value.span, test) for test, value in cases.cases if isinstance(value, RuleLine)]


def _of_lines(survey: Survey) -> Iterator[Sequence[Case]]:
    for routine in survey.program.routines:
        leading_to: dict[int, list[Case]] = {}
        chains: list[list[Case]] = []
        for pc, op in enumerate(routine.ops):
            if isinstance(op, Branch):
                if pc in leading_to and (op.is_a_row or op.span.text.startswith("otherwise")):
                    chain = leading_to[pc]
                else:
                    chain = []
                    chains.append(chain)
                chain.append((op.span, op.test))
                leading_to.setdefault(op.otherwise.pc, chain)
        yield from chains
