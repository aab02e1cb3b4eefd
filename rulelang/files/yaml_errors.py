"""The YAML parser's complaints, in a designer's words."""

import re

import yaml

from rulelang.language import limits
from rulelang.language.diagnostics import RulesError, mistake
from rulelang.language.source import Source, Span

_INVISIBLE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x84\x86-\x9f\ud800-\udfff\ufffe\uffff]")
_ODD_SPACE = re.compile(r"^ *[^\S ]|[-:][^\S \t]")
_CLOSERS = {"flow sequence": "]", "flow mapping": "}"}


def explained(error: Exception, source: Source) -> RulesError:
    if not isinstance(error, yaml.MarkedYAMLError) or error.problem_mark is None:
        return _invisible_character(source)
    here = _span(source, error.problem_mark)
    opened = _span(source, error.context_mark) if error.context_mark else here
    context, problem = error.context or "", error.problem or ""
    if pasted := _left_by_pasting(source, here.line):
        return pasted
    if "nesting" in problem or "flow level" in context:
        return too_deep(here)
    if "escape" in problem or "hexdecimal" in problem:
        return mistake(here, "a backslash has a special meaning in double quotes", "use single quotes, or a /")
    if "quoted scalar" in context:
        return mistake(opened, "this quotation mark is never closed", "close it, or take it out")
    for name, closer in _CLOSERS.items():
        if name in context:
            hint = f'look for a missing comma or "{closer}" before line {here.line}, column {here.column}'
            return mistake(opened, "what this bracket opens is not closed properly", hint)
    if "simple key" in context:
        return mistake(opened, "this line has no colon after its name", 'write "name: value", with the space')
    return mistake(here, *_complaint(context, problem, here))


def too_deep(span: Span) -> RulesError:
    return mistake(span, f"this is nested more than {limits.NESTING} deep", "look for brackets that are never closed")


def _left_by_pasting(source: Source, line: int) -> RulesError | None:
    if source.lines[line - 1].lstrip().startswith("```"):
        return mistake(source.span(line), "this line is Markdown, not YAML", "take out the lines with ```")
    above = next((number for number in range(line - 1, 0, -1) if source.lines[number - 1].strip()), line)
    for number in (line, above):  # the parser often notices only on the next line
        if source.lines[number - 1].lstrip().startswith(("//", "/*")):
            return mistake(source.span(number), "this is not how a comment is written", "start it with #")
        if odd := _ODD_SPACE.search(source.lines[number - 1]):
            what = "a tab" if odd[0].endswith("\t") else "a special kind of space"
            span = source.span(number, odd.end(), odd.end() + 1)
            return mistake(span, f"there is {what} here", "use ordinary spaces")
    return None


def _complaint(context: str, problem: str, here: Span) -> tuple[str, str]:
    if "mapping values" in problem:
        hint = "check the indentation, and the colon on the line above; put text that has a colon in quotes"
        return "a colon cannot stand here", hint
    if "flow node" in context:
        return "a value is missing here", "look for a doubled comma, or a bracket that is never closed"
    if here.text and not here.whole_line[: here.column - 1].strip():
        return "this line does not line up with those above it", "indent it as far as the lines that it belongs with"
    if here.text:
        return f'"{here.text}" cannot stand here', "if it is part of a text, put the whole text in single quotes"
    return "this line ends too soon", "look for a missing value or bracket"


def _span(source: Source, mark: yaml.Mark) -> Span:
    return source.span(mark.line + 1, mark.column + 1, mark.column + 2)


def _invisible_character(source: Source) -> RulesError:
    for number, line in enumerate(source.lines, 1):
        if found := _INVISIBLE.search(line):
            shown = Source(source.file, _INVISIBLE.sub("?", source.text))
            span = shown.span(number, found.end(), found.end() + 1)
            return mistake(span, f"there is an invisible character here (U+{ord(found[0]):04X})", "delete it")
    return mistake(source.span(), "this file is not YAML or JSON", "save it again as plain UTF-8 text")
