"""What to colour in one rules file.

Few words are reserved: `to` is a keyword in `set Roll to 3` and part of a term in `distance to target`.
So the parser says which is which, and in a line that it cannot read, the grammar's own words are keywords.
"""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache
from typing import Literal, NamedTuple, get_args

from rulelang.data import DATA
from rulelang.language import limits
from rulelang.language.diagnostics import Report
from rulelang.language.source import Source
from rulelang.language.syntax.parser import parse
from rulelang.language.syntax.tree import ARTICLES, NAMED_BLOCKS, Node, all_lines

Kind = Literal["keyword", "name", "term", "number", "string", "comment", "declaration"]
KINDS: tuple[Kind, ...] = get_args(Kind)

_QUOTES = '"“”„″'
_LETTERS = r"[\w\u0300-\u036f]*"
_LEXEME = re.compile(
    rf"""(?P<comment>\#.*)
    |(?P<number>\d*[dD]\d+\b|(?:\d*\.)?\d+(?:[{_QUOTES}]|['‘’′]{{2}}|in\b|[mc]m\b|\+(?![\w(])|s\b)?
        |x[+{_QUOTES}](?=[\s:]))
    |(?P<string>[{_QUOTES}][^{_QUOTES}]*[{_QUOTES}]?)
    |(?P<possessive>['‘’′]s\b)
    |(?P<word>[^\W\d_]{_LETTERS}(?:-[^\W\d]{_LETTERS})*)""",
    re.VERBOSE,
)
_DECLARES_FIRST_PART = NAMED_BLOCKS | {"house_rule", "traits", "field", "die", "neutral"}


class Token(NamedTuple):
    line: int  # from 1, as in a diagnostic
    column: int  # from 1, in characters
    length: int
    kind: Kind


def tokens(text: str) -> list[Token]:
    """In order, and never overlapping. Any text will do. Neighbouring words of one kind make one token."""
    source = Source("", re.sub("^\ufeff", " ", text))
    statements: dict[int, Node] = {}
    for top in parse(source, Report()):
        for node in all_lines(top):
            if node.kind != "broken":
                statements.setdefault(node.span.line, node)
    return [
        token for number, line in enumerate(source.lines, 1) for token in _line(number, line, statements.get(number))
    ]


def _line(number: int, text: str, statement: Node | None) -> list[Token]:
    marks = None
    if statement and unicodedata.is_normalized("NFC", text):  # or else the parser's columns are not the text's
        marks = {column: kind for node, kind in _marks(statement) for column in range(node.span.column, node.span.end)}
    prose = [part.span for part in statement or () if part.kind.startswith("PROSE")] if marks is not None else []
    for span in prose:
        text = text[: span.column - 1] + "\0" * (span.end - span.column) + text[span.end - 1 :]
    found: list[Token] = []
    for lexeme in _LEXEME.finditer(text, 0, 2 * limits.LINE_LENGTH):
        if lexeme.lastgroup == "possessive":
            continue
        column, kind = lexeme.start() + 1, _kind(lexeme, marks)
        if found and found[-1].kind == kind and text[found[-1].column + found[-1].length - 1 : column - 1] == " ":
            column = found.pop().column
        found.append(Token(number, column, lexeme.end() + 1 - column, kind))
    return sorted([*found, *(Token(number, span.column, span.end - span.column, "string") for span in prose)])


def _kind(lexeme: re.Match[str], marks: dict[int, Kind] | None) -> Kind:
    marked = (marks or {}).get(lexeme.start() + 1)
    if marked in ("declaration", "name", "number"):
        return marked
    if lexeme.lastgroup != "word":
        return next(kind for kind in KINDS if kind == lexeme.lastgroup)
    if not lexeme[0][0].islower():
        return "name"
    if marks is None:
        return "keyword" if lexeme[0] in _keywords() else "term"
    return marked or "keyword"


def _marks(node: Node) -> Iterator[tuple[Node, Kind]]:
    """The parts of one line that are not keywords. A later mark covers an earlier one."""
    if node.kind in ("WORD", "words", "THAT_IS"):
        yield node, "term"
    elif node.kind == "name":
        yield node, "name"
    elif node.kind == "PLACEHOLDER":
        yield node, "number"
    for part in (*node.parts, *(inline for inline in node.body[:1] if inline.span.line == node.span.line)):
        yield from _marks(part)
    if node.kind in _DECLARES_FIRST_PART:
        yield node[0], "declaration"
    if node.kind in ("define", "step", "phase"):
        yield from ((word, "declaration") for word in node.part("pattern") if word.kind != "parameter")


@cache
def _keywords() -> frozenset[str]:
    grammar = re.sub(r"//.*", "", (DATA / "grammar" / "rules.lark").read_text(encoding="utf-8"))
    quoted = re.findall(r'"([a-z]+)"', grammar)
    in_patterns = re.findall(r"(?<![\\a-z])[a-z]{2,}", " ".join(re.findall(r"(?m)^\w+\.\d: /(.*)/$", grammar)))
    return frozenset({*quoted, *in_patterns} - ARTICLES - {"mm", "cm"})
