"""Stands the last good version of a line in for one that is half typed."""

import difflib

from rulelang.language.diagnostics import Report
from rulelang.language.source import Source
from rulelang.language.syntax.parser import parse

_MOST_COMPARED = 50


def parses(source: Source) -> bool:
    return not _faulty_lines(source)


def mended(source: Source, last_good: Source | None) -> Source:
    """Every line keeps its number. A bad line takes its block with it, so this saves the block too."""
    faulty = _faulty_lines(source)
    if not faulty:
        return source
    lines, old = list(source.lines), last_good.lines if last_good else []
    for change, old_start, old_end, start, end in difflib.SequenceMatcher(None, old, source.lines).get_opcodes():
        earlier = [line for line in old[old_start:old_end][:_MOST_COMPARED] if line.strip()]
        for at in faulty.intersection(range(start, end)) if change != "equal" else ():
            if close := difflib.get_close_matches(lines[at][:200], earlier, n=1, cutoff=0.2):
                lines[at] = close[0]
            elif not _heads_a_block(source.lines, at):
                lines[at] = ""
    attempt = Source(source.file, "\n".join(lines))
    return attempt if len(_faulty_lines(attempt)) < len(faulty) else source


def _faulty_lines(source: Source) -> set[int]:
    report = Report()
    tops = [top for top in parse(source, report) if top.kind not in ("rule", "card", "house_rule")]
    # A heading with a mistyped keyword parses as a role, though none can stand here.
    mistyped = {line.span.line - 1 for top in tops for line in top.lines() if line.kind == "in_role"}
    return mistyped | {fault.line - 1 for fault in report.found}


def _heads_a_block(lines: list[str], at: int) -> bool:
    following = next((lines[n] for n in range(at + 1, len(lines)) if lines[n].partition("#")[0].strip()), "")
    return indent_of(following) > indent_of(lines[at])


def indent_of(line: str) -> int:
    return len(line) - len(line.lstrip())
