"""Cuts the house rules into their changes, and makes a pair of versions that differ in just one.

A change is left out by blanking its lines, so that all the others keep their numbers.
"""

from collections.abc import Collection
from dataclasses import replace
from typing import NamedTuple

from rulelang.analysis.diff.changes import Edit, edits
from rulelang.analysis.diff.positions import fitted, of_setup
from rulelang.analysis.diff.versions import Versions
from rulelang.engine.program.program import Program
from rulelang.files.documents import Document
from rulelang.files.rules import load_program
from rulelang.files.scenario import read_setup
from rulelang.files.text import Files
from rulelang.language.diagnostics import RulesError
from rulelang.language.source import Source
from rulelang.language.syntax.lines import DECLARING
from rulelang.language.syntax.tree import Node, all_lines


def parts_of(versions: Versions) -> list[Node]:
    """Each block that stands directly in a house rule, or in an added file that has no heading."""
    added = {source.file for source in versions.after.sources} - {source.file for source in versions.before.sources}
    tops = [node for node in versions.after.book.written if node.span.file in added]
    parts = [part for top in tops for part in (top.body if top.kind == "house_rule" else [top])]
    return [part for part in parts if part.kind != "assume"]


def only_declares(part: Node) -> bool:
    """Such a part does nothing until another uses it, so it is never left out. Both versions have a new name."""
    return part.kind in DECLARING or part.kind in ("step", "phase", "rename")


def is_empty(part: Node) -> bool:
    return part.kind == "rule" and all(line.kind == "assume" for line in part.body)


def title_of(part: Node) -> str:
    return part.span.text.partition(":")[0].strip()


class Isolated(NamedTuple):
    versions: Versions
    edits: list[Edit]  # those of the one part, without the declarations that come with it
    is_alone: bool


def isolated(versions: Versions, part: Node) -> Isolated | None:
    """One that does not load by itself is tried with all the other changes in both versions. None if that fails too."""
    others = [one for one in parts_of(versions) if one is not part and not (only_declares(one) or is_empty(one))]
    for is_alone, left_out in ((True, others), (False, [])):
        try:
            without, after = (_without(versions.after, parts) for parts in ([*left_out, part], left_out))
            scenario = fitted(of_setup(versions.setup, versions.after.book), after.book)
            setup = read_setup(Document.of(scenario, "position"), after.book, Files())
        except RulesError:
            continue
        pair = replace(versions, before=versions.before if is_alone else without, after=after, setup=setup)
        return Isolated(pair, edits(without.book, after.book), is_alone)
    return None


def _without(program: Program, parts: Collection[Node]) -> Program:
    return load_program([_blanked(s, [p for p in parts if p.span.file == s.file]) for s in program.sources])


def _blanked(source: Source, parts: Collection[Node]) -> Source:
    """An `assume` takes the place of each part, so that no house rule is left with an empty body."""
    lines = list(source.lines)
    for part in parts:
        for line in all_lines(part):
            lines[line.span.line - 1] = ""
        lines[part.span.line - 1] = part.span.whole_line[: part.span.column - 1] + 'assume "Left out."'
    return Source(source.file, "\n".join(lines)) if parts else source
