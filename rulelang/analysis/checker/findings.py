"""The kinds of finding, and the comment that marks one as intended."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from rulelang.engine.program.program import Program
from rulelang.language.declarations.rulebook import Remark
from rulelang.language.diagnostics import Diagnostic, is_marked_as_intended

KINDS = (
    *("too-costly", "contradiction", "impossible-order", "never-offered", "one-sided-exclusion"),
    *("unused-step", "unused-term", "unused-trait", "unused-stat", "unattached", "circular-terms"),
    *("unused-state", "never-read", "never-set"),
    *("endless-game", "endless-loop", "endless-activation", "no-victory"),
    *("own-name", "shared-name", "whose-rule", "ignored-condition", "chain-reaction", "skipped-in-silence"),
    *("no-effect", "always-the-same", "ends-only", "unmatched-dice", "unknown-word", "odd-value", "unusable-weapon"),
    *("unclear-roll", "only-one", "not-yet-done", "unmodified-value", "force-limit"),
)
# What a house rule leaves lying about does no harm, and a club cannot always remove it.
_LEFTOVERS = ("unused-term", "unused-trait", "unused-stat", "unused-state")


class Finding(NamedTuple):
    kind: str  # one of KINDS
    diagnostic: Diagnostic


Hole = Remark


def unless_intended(holes: Iterable[Hole], program: Program) -> list[Finding]:
    sources = {source.file: source for source in program.sources}
    rank = {file: place for place, file in enumerate(sources)}
    club_lines = (sources[file].lines[line - 1] for file, line in program.book.origins)
    club_marks = "\n".join(filter(is_marked_as_intended, club_lines))
    distinct = {(hole.kind, hole.span, hole.message): hole for hole in holes}.values()
    return [
        _finding(hole, program)
        for hole in sorted(
            distinct, key=lambda hole: (rank.get(hole.span.file, len(rank)), hole.span.line, hole.span.column)
        )
        if not is_marked_as_intended(hole.span.whole_line)
        and not (_is_inherited(hole, program) and _is_excused(hole, club_marks))
    ]


def _is_inherited(hole: Hole, program: Program) -> bool:
    is_in_the_rules = hole.span.source in program.sources
    return is_in_the_rules and bool(program.book.house_rules) and not program.book.house_rule_at(hole.span)


def _is_excused(hole: Hole, marks: str) -> bool:
    return hole.kind in _LEFTOVERS or bool(marks and re.search(rf"(?<!\w){re.escape(hole.about)}(?!\w)", marks))


def _finding(hole: Hole, program: Program) -> Finding:
    mark = 'end the line with "# intended: why"'
    if _is_inherited(hole, program):
        mark = f'end a line of the house rule with "# intended: why", and name {hole.about} on it'
    return Finding(hole.kind, Diagnostic.at(hole.span, hole.message, f"{hole.hint}; if it is meant, {mark}", "warning"))
