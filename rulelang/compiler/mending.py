"""Names the habit behind a mistake, and offers a line to write instead, once that line has been seen to load."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from rulelang.compiler.phrases.habits import HABITS, Habit, Mend
from rulelang.language.diagnostics import Diagnostic, RulesError
from rulelang.language.source import Source, Span
from rulelang.language.syntax.parser import as_parsed

# Each trial compiles all the rules, and a file full of mistakes must still be refused quickly.
_MOST_TRIALS = 8
_MOST_LINES = 40
_LONGEST_LINE = 200
_MOST_HABITS = 3  # on one line


class _Found(NamedTuple):
    habit: Habit
    match: re.Match[str]
    faults: list[Diagnostic]  # those that it explains


def with_mends(error: RulesError, sources: Sequence[Source], load: Callable[[Sequence[Source]], object]) -> RulesError:
    by_line: dict[tuple[str, int], list[Diagnostic]] = defaultdict(list)
    for fault in error.diagnostics:
        by_line[fault.file, fault.line].append(fault)
    mender, named = _Mender(sources, load), {source.file: source for source in sources}
    for file, number in islice([place for place in by_line if place[0] in named], _MOST_LINES):
        by_line[file, number] = mender.explained(_code(named[file], number), by_line[file, number])
    return RulesError(fault for faults in by_line.values() for fault in faults)


def _code(source: Source, number: int) -> Span:
    """A line without its indent and its comment."""
    line = source.span(number).whole_line.partition("#")[0].rstrip()
    return source.span(number, len(line) - len(line.lstrip()) + 1, len(line) + 1)


def _habits(line: Span, faults: list[Diagnostic]) -> Iterator[_Found]:
    text = as_parsed(line)
    for habit in HABITS if len(text) <= _LONGEST_LINE else ():
        for match in re.finditer(habit.pattern, text):
            start = line.column + match.start("at")
            end = line.column + match.end("near" if match.groupdict().get("near") else "at")
            on_it = [fault for fault in faults if fault.column < end and start < fault.column + fault.length]
            if any(fault.message.startswith(habit.after) for fault in on_it):
                yield _Found(habit, match, on_it)


class _Mender:
    def __init__(self, sources: Sequence[Source], load: Callable[[Sequence[Source]], object]) -> None:
        self._sources, self._load, self._trials = sources, load, 0

    def explained(self, line: Span, faults: list[Diagnostic]) -> list[Diagnostic]:
        for found in _habits(line, faults):
            habit, match, [fault, *_] = found
            mend = self._mend(line, found, _MOST_HABITS)
            if habit.needs_proof and not mend:
                continue
            if habit.message:
                message = habit.message.format_map(match.groupdict())
                fault = replace(fault, message=message, column=line.column + match.start("at"), length=len(match["at"]))
            hint = habit.hint.format_map(match.groupdict()) if habit.hint else fault.hint
            fault = replace(fault, hint=f"{mend.advice}write: {mend.text}" if mend else hint)
            return sorted([fault, *(other for other in faults if other not in found.faults)], key=lambda f: f.column)
        return faults

    def _mend(self, line: Span, found: _Found, habits_left: int) -> Mend | None:
        """Its text is the whole line."""
        for mend in found.habit.mends(found.match):
            if self._trials == _MOST_TRIALS:
                break
            text = found.match.string[: found.match.start()] + mend.text + found.match.string[found.match.end() :]
            tried = _rewritten(line, text, mend.declaration)
            faults = self._faults(tried, is_added_to=bool(mend.declaration))
            if not faults:
                return mend._replace(text=text)
            further = next(_habits(tried, faults), None) if habits_left > 1 else None
            if further and (rest := self._mend(tried, further, habits_left - 1)):
                return Mend(rest.text, mend.advice + rest.advice)
        return None

    def _faults(self, line: Span, is_added_to: bool) -> list[Diagnostic]:
        """Those of this line, and of a declaration that was added as the file's last."""
        self._trials += 1
        lines = (line.line, len(line.source.lines) if is_added_to else line.line)
        try:
            self._load([line.source if source.file == line.file else source for source in self._sources])
        except RulesError as error:
            return [fault for fault in error.diagnostics if fault.file == line.file and fault.line in lines]
        return []


def _rewritten(line: Span, text: str, declaration: str) -> Span:
    lines = [*line.source.lines, *filter(None, [declaration])]
    lines[line.line - 1] = line.whole_line[: line.column - 1] + text
    return _code(Source(line.file, "\n".join(lines)), line.line)
