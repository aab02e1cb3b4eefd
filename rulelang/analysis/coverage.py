"""Which lines of rules text can do something, and which of them the examples leave alone."""

from collections.abc import Iterable, Iterator, Mapping

from rulelang.engine.program.program import Program
from rulelang.language.source import Span
from rulelang.language.syntax.lines import gives_a_stat
from rulelang.language.syntax.tree import Node

_DECLARATIONS = frozenset(
    {"stats", "state", "traits", "counts_as", "size", "assume", "role", "neutral", "die", "force_limit", "copies"}
)
_HEADINGS = frozenset({"game", "house_rule", "rule", "card", "during", "in_role", "value_table"})


def coverable_lines(program: Program) -> list[Span]:
    """One span for each line, in the order of the files. It comes from the text, so it includes what nothing uses."""
    # On a line such as `if A: B` the last statement stands for the line, so it is not enough that A was tested.
    by_line = {(span.file, span.line): span for span in _statements(program.book.tree)}
    order = {source.file: index for index, source in enumerate(program.sources)}
    return sorted(by_line.values(), key=lambda span: (order[span.file], span.line))


def unreached(program: Program, reached: Mapping[Span, int]) -> list[Span]:
    furthest: dict[tuple[str, int], int] = {}
    for span, count in reached.items():
        if count > 0:
            furthest[span.file, span.line] = max(span.column, furthest.get((span.file, span.line), 0))
    return [span for span in coverable_lines(program) if furthest.get((span.file, span.line), 0) < span.column]


def _statements(lines: Iterable[Node], describes: bool = False) -> Iterator[Span]:
    for line in lines:
        if line.kind not in _DECLARATIONS and not (describes and (gives_a_stat(line) or line.kind == "nothing")):
            if line.kind not in _HEADINGS:
                yield line.span
            yield from _statements(line.body, describes=line.kind in ("card", "rule"))
