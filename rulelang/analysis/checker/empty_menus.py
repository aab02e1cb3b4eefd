"""Menus that may have no legal option, in an action that is taken all the same."""

from collections.abc import Iterator, Sequence

from rulelang.analysis.checker.findings import Hole
from rulelang.analysis.checker.in_vain import is_always_possible
from rulelang.analysis.checker.logic import Logic
from rulelang.analysis.checker.ranges import Ranges
from rulelang.analysis.checker.survey import Survey
from rulelang.engine.instructions.options import Menu
from rulelang.engine.operations.conditions import negation
from rulelang.engine.operations.expression import Expr
from rulelang.engine.program.offer import Clause, Offer
from rulelang.language.declarations.rulebook import Field


def holes(survey: Survey, ranges: Ranges) -> Iterator[Hole]:
    for menu, routine, _ in survey.sites(Menu):
        action = routine.offer
        if not action or menu.optional or menu.is_foreseen:
            continue
        lines = [line.span for line in survey.book.actions[action.name].body]
        if menu.span in lines and len(lines) > 1 and _may_all_be_barred(menu.offers, ranges):
            needed = {name for offer in menu.offers for name in _fields(offer.conditions())}
            if needed.isdisjoint(_fields([clause.test for clause in action.clauses])):
                message = f"if no option is legal, this is skipped, and {action.name} is still taken and paid for"
                hint = f'give {action.name} the clauses that it needs, or follow this with "otherwise:"'
                yield Hole("skipped-in-silence", menu.span, action.name, message, hint)


def _may_all_be_barred(options: Sequence[Offer], ranges: Ranges) -> bool:
    if not options or any(map(is_always_possible, options)):
        return False
    plain = [option.clauses[0] for option in options if len(option.conditions()) == len(option.clauses) == 1]
    denials = [Clause(negation(clause.test), clause.span) for clause in plain]
    first = options[0]
    return not Logic(ranges).clash(Offer(first.name, first.span, first.subject, clauses=denials))


def _fields(tests: Sequence[Expr]) -> set[Field]:
    return {name for test in tests for name in test.free if isinstance(name, Field)}
