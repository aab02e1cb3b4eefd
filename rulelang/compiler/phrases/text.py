"""From the files to a rulebook and a phrasebook, with each word settled as a keyword or a designer's name.

Which words are names hangs on what is declared, and what is declared can hang on how lines parse.
So the files are parsed with every keyword as one, and then again until the two agree.
"""

from collections.abc import Sequence, Set
from itertools import islice
from typing import NamedTuple

from rulelang.compiler.phrases.keywords import Keywords
from rulelang.compiler.phrases.phrasebook import Phrasebook
from rulelang.language import limits
from rulelang.language.declarations.gathering import Rewrite, declare
from rulelang.language.declarations.rulebook import Precedence, Rulebook
from rulelang.language.diagnostics import Diagnostic, Report
from rulelang.language.source import Source
from rulelang.language.syntax.parser import OwnWords, parse_file
from rulelang.language.syntax.tree import Node

_MOST_ROUNDS = 6
_MOST_SUSPECTS = 20  # so that a file full of mistakes is still refused quickly
LineAt = tuple[str, int]


class ReadText(NamedTuple):
    tree: list[Node]
    phrases: Phrasebook
    unparsed: list[Diagnostic]
    report: Report  # with the mistakes in the declarations

    @property
    def book(self) -> Rulebook:
        return self.phrases.book


def read_text(
    sources: Sequence[Source], precedence: Precedence, naming: Set[LineAt] = frozenset(), rewrite: Rewrite | None = None
) -> ReadText:
    """`naming` are the lines that may give a name which is spelt like a keyword."""
    own_words: list[frozenset[tuple[int, OwnWords]]] = [frozenset()] * len(sources)
    for _ in range(_MOST_ROUNDS):
        files = [
            parse_file(source, own) if own else parse_file(source)
            for source, own in zip(sources, own_words, strict=True)
        ]
        tree, report = [node for file in files for node in file.tree], Report()
        phrases = Phrasebook(declare(tree, report, precedence, rewrite), report)
        keywords = Keywords(phrases)
        found = [_own_words(source, keywords, naming) for source in sources]
        if place := keywords.gave_up_at:
            message = f"telling names from keywords in these rules takes more than {limits.SECOND_PARSES:,} tries"
            report.add(place, message, "give other names to the terms and given names that are spelt like keywords")
            precedence.contested[place.file, place.line] = place  # so that the keywords are tried as keywords
        if found == own_words or keywords.gave_up_at:
            break
        own_words = found
    for source, own in zip(sources, own_words, strict=True):
        for number, words in own if precedence.own_names_win else ():
            indent = len(source.lines[number - 1]) - len(source.lines[number - 1].lstrip())
            start = indent + min(words) + 1
            precedence.contested.setdefault((source.file, number), source.span(number, start))
    unparsed = [] if keywords.gave_up_at else [fault for file in files for fault in file.faults]
    return ReadText(tree, phrases, unparsed, report)


def _own_words(source: Source, keywords: Keywords, naming: Set[LineAt]) -> frozenset[tuple[int, OwnWords]]:
    found = (
        (line.span.line, keywords.own_words(line, (source.file, line.span.line) in naming))
        for line in parse_file(source).lines
    )
    return frozenset((number, words) for number, words in found if words)


def lines_that_give_a_keyword(text: ReadText, sources: Sequence[Source], suspects: Set[LineAt]) -> set[LineAt]:
    keywords = Keywords(text.phrases)
    lines = (line for source in sources for line in parse_file(source).lines)
    return {
        (line.span.file, line.span.line)
        for line in islice((line for line in lines if (line.span.file, line.span.line) in suspects), _MOST_SUSPECTS)
        if keywords.own_words(line, True) not in (frozenset(), keywords.own_words(line, False))
    }
