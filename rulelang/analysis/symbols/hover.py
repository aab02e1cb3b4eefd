"""What to say about the word under the pointer."""

import textwrap
from typing import NamedTuple

from rulelang.analysis.symbols import built_ins
from rulelang.analysis.symbols.declared import MOMENTS, Symbol, written_lines
from rulelang.analysis.symbols.index import Index, Mention
from rulelang.language.declarations.rulebook import moment_names
from rulelang.language.diagnostics import listed
from rulelang.language.syntax.kinds import PLURALS
from rulelang.language.syntax.tree import Node
from rulelang.language.syntax.wordings import as_written

_MOST_LINES = 24
_MOST_SYMBOLS = 4


class Description(NamedTuple):
    name: str
    what: str  # such as "stat of models"
    text: str  # the lines that declare it, without their assumptions
    notes: list[str]
    assumptions: list[str]


def describe(index: Index, mention: Mention) -> list[Description]:
    return [_description(index, symbol) for symbol in mention.symbols[:_MOST_SYMBOLS]]


def what_is(symbol: Symbol) -> str:
    owners = listed(("the game" if owner == "game" else PLURALS[owner] for owner in symbol.owners), "and")
    if symbol.kind in ("given", "word") or not owners:
        return "given name" if symbol.kind == "given" else symbol.kind
    return f"{symbol.kind} {'of' if symbol.kind in ('stat', 'state') else 'for'} {owners}"


def _description(index: Index, symbol: Symbol) -> Description:
    if symbol.kind == "built-in":
        return Description(built_ins.as_written(symbol.name), symbol.kind, "", [built_ins.meaning(symbol.name)], [])
    changes = [line for _, line, patched in index.patches() if symbol in patched]
    blocks = [symbol.line, *changes]
    lines = [symbol.line] if symbol.kind == "given" else [line for line, _ in written_lines(blocks)]
    assumed = [line for line in lines if line.kind == "assume"]
    shown = [line for line in lines if line.kind != "assume"]
    text = "\n\n".join(_quoted([line for line, _ in written_lines([block]) if line in shown]) for block in blocks)
    return Description(symbol.name, what_is(symbol), text, _notes(index, symbol, changes), [a[0].text for a in assumed])


def _quoted(lines: list[Node]) -> str:
    texts = list({line.span.line: line.span.whole_line.rstrip() for line in lines}.values())
    quote = textwrap.dedent("\n".join(texts[:_MOST_LINES]))
    return quote + (f"\n    # and {len(texts) - _MOST_LINES} more lines" if len(texts) > _MOST_LINES else "")


def _notes(index: Index, symbol: Symbol, changes: list[Node]) -> list[str]:
    book, notes = index.book, [as_written(block.says) for block in (symbol.line, *changes) if block.says]
    if origin := symbol.kind != "house rule" and book.house_rule_at(symbol.span):
        notes.append(f"From the house rule {origin}.")
    if changers := dict.fromkeys(filter(None, (book.house_rule_at(change.span) for change in changes))):
        notes.append(f"Changed by the house rule {listed(changers, 'and')}.")
    if touching := _rules_touching(index, symbol):
        notes.append(f"Rules that touch it: {listed(touching, 'and')}.")
    return notes


def _rules_touching(index: Index, symbol: Symbol) -> list[str]:
    """An action or a term never lists the rules that hook or modify it, so this is where they can be seen."""
    names = []
    for standing in index.book.standing:
        node = standing.node
        if symbol.kind in MOMENTS:
            moments = [*standing.moments, moment_names(node[1]) if node.kind == "hook" else ()]
            touches = any(symbol.name in group for group in moments)
        else:
            changed = node.part("target").span
            mentions = index.on_line(changed.file, changed.line)
            touches = any(symbol in m.symbols and m.span.end == changed.end for m in mentions)
        if touches:
            names.append(standing.rule.name)
    return list(dict.fromkeys(names))
