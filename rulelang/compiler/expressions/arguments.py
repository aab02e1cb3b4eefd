"""Moves a mistake of type from inside a step or a term to the line that gave it the wrong kind of value."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import NamedTuple

from rulelang.engine.operations.expression import Expr
from rulelang.language import limits
from rulelang.language.declarations.rulebook import Rulebook
from rulelang.language.declarations.types import Type
from rulelang.language.diagnostics import Diagnostic, Report, RulesError, mistake
from rulelang.language.source import Span
from rulelang.language.syntax.tree import Node

_WRONG_TYPE = re.compile(r'".*" is (?P<found>.+?), but (?P<wanted>.+) is needed here')


class Argument(NamedTuple):
    name: str
    span: Span
    type: Type


Passed = dict[Node, dict[Argument, None]]  # by the pattern of a step or a term


def blame_callers(book: Rulebook, passed: Passed, report: Report) -> None:
    """A step can hand its value on to another, so each round moves a mistake one call outwards."""
    if not report.found:
        return
    blocks = [block for block in (*book.steps.values(), *book.terms) if block.part("pattern") in passed]
    around = {(line.span.file, line.span.line): block for block in blocks for line in block.lines()}
    blamed: set[Argument] = set()
    for _ in range(limits.NESTING):
        moves: dict[Diagnostic, list[Diagnostic]] = {}
        for fault in report.found:
            if block := around.get((fault.file, fault.line)):
                for argument, wanted in _culprits(fault, list(passed[block.part("pattern")]), blamed):
                    if book.house_rule_at(argument.span) or (fault.file, fault.line) not in book.origins:
                        blamed.add(argument)
                        moves.setdefault(fault, []).append(_at_the_call(fault, block, argument, wanted))
        if not moves:
            return
        report.withdraw(moves)
        report.extend(fault for moved in moves.values() for fault in moved)


@contextmanager
def blaming_a_group(report: Report, subject: Expr, step: Node) -> Iterator[None]:
    """Round `enemies suffers 1 wound`, where the step's lines need one thing to be about."""
    is_a_group = subject.type.many and subject.type.member.is_thing
    earlier = set(report.found) if is_a_group else set()
    yield
    caused = [fault for fault in report.found if fault not in earlier] if is_a_group else []
    if any("in hand" in fault.message for fault in caused):
        report.withdraw(caused)
        message = f'"{subject.span.text}" is a group, but {step[0].text} is about one {subject.type.kind}'
        raise mistake(subject.span, message, 'start the line with "every", or choose one first')


def blame_the_subject(book: Rulebook, error: RulesError, term: Node, use: Span) -> RulesError:
    """For a game's term that a house rule says of the wrong kind of thing."""
    if book.house_rule_at(use) and not book.house_rule_at(term.span):
        for fault in error.diagnostics:
            if fault.message.startswith('"it" is') and (said := _WRONG_TYPE.fullmatch(fault.message)):
                message = f'"{term[0].span.text}" is said of {said["wanted"]}, but this is about {said["found"]}'
                owner = "its model's" if said["found"] == "a weapon" else "its models'"
                return mistake(use, message, f"say whose, as in {owner} {use.text}")
            if "to be in hand" in fault.message:
                message = f'"{use.text}" is worked out about "it" here, and {fault.message}'
                return mistake(use, message, 'to say it of each member, put the whole test in a term, with "define"')
            if "of its own" in fault.message:
                message = f'"{term[0].span.text}" cannot be said here: {fault.message}'
                return mistake(use, message, "it is said of a unit or a side")
    return RulesError(_with_its_use(fault, term, use) for fault in error.diagnostics)


def _with_its_use(fault: Diagnostic, term: Node, use: Span) -> Diagnostic:
    """The term may be sound, and only said of the wrong kind of thing."""
    is_of_another_kind = re.search(r" belongs to .*, but this is about [\w ]+$", fault.message)
    if not (is_of_another_kind or fault.message.endswith("of its own")):
        return fault
    return replace(fault, message=f'{fault.message}, where {use!r} says "{term[0].span.text}" of it')


def _culprits(fault: Diagnostic, arguments: list[Argument], blamed: set[Argument]) -> Iterator[tuple[Argument, str]]:
    """The wrong arguments, each with the type needed. If several calls all give one type, the step is blamed."""
    said = _WRONG_TYPE.fullmatch(fault.message)
    if not said:
        return
    marked = fault.source_line[fault.column - 1 :][: fault.length]
    for name in dict.fromkeys(argument.name for argument in arguments):
        given, word = [argument for argument in arguments if argument.name == name], rf"\b{re.escape(name)}\b"
        kinds, calls = {str(argument.type) for argument in given}, {argument.span for argument in given}
        if re.search(word, marked):
            if len(calls) == 1 or len(kinds) > 1:
                yield from ((argument, said["wanted"]) for argument in given if str(argument.type) == said["found"])
        elif re.search(word, fault.source_line):  # in `damage is above 2`, the mark is on the 2
            for argument in given:
                if str(argument.type) == said["wanted"] and (said["found"] in kinds or argument in blamed):
                    yield argument, said["found"]


def _at_the_call(fault: Diagnostic, block: Node, argument: Argument, wanted: str) -> Diagnostic:
    user = f'"{block[0].span.text}"' if block.kind == "define" else block[0].text
    use = block.span._replace(line=fault.line) if block.span.file == fault.file else block.span
    message = f'"{argument.span.text}" is {argument.type}, but {wanted} is needed here'
    return Diagnostic.at(argument.span, message, f"{user} uses it as its {argument.name}, at {use!r}")
