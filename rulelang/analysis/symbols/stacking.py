"""Which other house rules a house rule builds on."""

from collections.abc import Collection, Iterator

from rulelang.analysis.symbols.declared import unwrapped, written_lines
from rulelang.analysis.symbols.index import Index
from rulelang.language.syntax.tree import wording


def builds_on(index: Index, file: str, others: Collection[str]) -> list[str]:
    """Those of `others` that alone have a name or a line that the file needs, each after those that it needs itself.

    The index holds the game, the file and the others.
    """
    needed: list[str] = []
    for homes in (*_homes_of_names(index, file), *_homes_of_lines(index, file)):
        if homes and set(homes) <= set(others) and not set(homes) & set(needed):
            needed += [*builds_on(index, homes[0], [other for other in others if other != homes[0]]), homes[0]]
    return list(dict.fromkeys(needed))


def _homes_of_names(index: Index, file: str) -> Iterator[list[str]]:
    """For each name in the file, the files that declare it."""
    replacements = {unwrapped(line) for top in index.tree for line in top.body if line.kind == "replace"}
    for line, _ in written_lines(top for top in index.tree if top.span.file == file):
        for mention in index.on_line(file, line.span.line):
            yield [symbol.span.file for symbol in mention.symbols if symbol.line not in replacements]


def _homes_of_lines(index: Index, file: str) -> Iterator[list[str]]:
    """For each line that the file takes out of a block, the files that put it there."""
    patches = [(patch, set(blocks)) for _, patch, blocks in index.patches()]
    for patch, blocks in (each for each in patches if each[0].span.file == file):
        written = [*(block.line for block in blocks), *(other for other, its in patches if its & blocks)]
        for gone in (edit[0] for edit in patch.body if edit.kind in ("drop", "swap")):
            lines = (line for line, _ in written_lines(written) if line.kind == gone.kind)
            yield [line.span.file for line in lines if wording(line) == wording(gone)]
