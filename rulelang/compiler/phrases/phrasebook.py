"""Reads each run of words with the names that its author can use."""

import re

from rulelang.compiler.phrases.errors import not_understood
from rulelang.compiler.phrases.lexicon import Lexicon
from rulelang.compiler.phrases.matching import Matcher
from rulelang.compiler.phrases.reading import Reading
from rulelang.engine.operations.phrase import Category
from rulelang.language import limits
from rulelang.language.declarations.rulebook import Rulebook
from rulelang.language.diagnostics import Report, mistake
from rulelang.language.source import Span
from rulelang.language.syntax.errors import FORMS
from rulelang.language.syntax.lines import atoms_of, pattern_items
from rulelang.language.syntax.tree import Atoms, Node


class Phrasebook:
    def __init__(self, book: Rulebook, report: Report) -> None:
        self.book = book
        self._categories: dict[Node, Category] = {}
        self._for_the_game = self._for_the_club = Matcher(book, Lexicon(book, report, False), self.category)
        if book.apart:
            self._for_the_club = Matcher(book, Lexicon(book, report, True), self.category)
        self.names = self._for_the_game.names
        self.locals = self._for_the_game.locals | self._for_the_club.locals

    def matcher(self, line: Span) -> Matcher:
        if self._for_the_club is self._for_the_game or not self.book.house_rule_at(line):
            return self._for_the_game
        return self._for_the_club

    def read(self, atoms: Atoms) -> Reading:
        return self._read(atoms, is_sentence=False)

    def read_sentence(self, atoms: Atoms) -> Reading:
        return self._read(atoms, is_sentence=True)

    def _read(self, atoms: Atoms, is_sentence: bool) -> Reading:
        _check_length(atoms)
        span, precedence = atoms[0].span, self.book.precedence
        matcher = self.matcher(span)
        reading = matcher.sentence(atoms) if is_sentence else matcher.phrase(atoms)
        if matcher.has_a_rival(atoms):
            precedence.rivalled.add((span.file, span.line))
        if reading is None and is_sentence and atoms[0].text == "says":
            raise mistake(atoms[0].span, "wording goes in quotes", f"such a line reads like: {FORMS['says']}")
        if reading is None:
            raise not_understood(matcher, atoms, is_sentence=is_sentence)
        if reading.is_contested:
            precedence.contested.setdefault((span.file, span.line), reading.span)
        return reading

    def reading_of(self, node: Node) -> Reading | None:
        """None for a value that is not one run of words, or is not understood."""
        is_a_run = node.kind == "phrase" and len(node.parts) <= limits.PHRASE_WORDS
        return self.matcher(node.span).phrase(atoms_of(node)) if is_a_run else None

    def hides_a_singular(self, line: str) -> bool:
        """Whether the line has a given name that is also the singular of a term for a group."""
        groups = [pattern_items(term[0]) for term in self.book.terms if self.category(term) == "group"]
        singulars = (" ".join(items).removesuffix("s") for items in groups)
        return any(name in self.locals and re.search(rf"\b{re.escape(name)}\b", line) for name in singulars)

    def is_nonsense(self, line: Node) -> bool:
        if line.kind != "sentence":
            return False
        atoms = atoms_of(line)
        return len(atoms) > limits.PHRASE_WORDS or not self.matcher(line.span).sentence(atoms)

    def category(self, node: Node) -> Category:
        """Of a value, or of what a term stands for."""
        if node.kind == "define":
            return self._term_category(node)
        if node.kind == "phrase":
            reading = self.reading_of(node)
            return reading.category if reading and not is_yes_or_no(reading) else "test"
        if node.kind in ("all", "either") and any(self.category(part) == "group" for part in node):
            return "group" if all(self.category(part) != "test" for part in node) else "test"
        if node.kind == "either" and all(map(self._is_a_quoted_word, node)):
            return "group"
        if node.kind == "arithmetic":
            return "group" if "group" in (self.category(node[0]), self.category(node[2])) else "value"
        return "value" if node.kind in ("bound", "negative") else "test"

    def _is_a_quoted_word(self, node: Node) -> bool:
        reading = self.reading_of(node) if node.kind == "phrase" else None
        return reading is not None and reading.form == "token" and reading.data.kind == "STRING"

    def _term_category(self, term: Node) -> Category:
        if term not in self._categories:
            self._categories[term] = "test"  # stands in while a term is defined by itself, which is refused later
            cases = [line for line in term.lines() if line.kind in ("case", "last_case", "value_row")]
            meaning = term[2] or (cases[-1][-1] if cases else None)
            self._categories[term] = self.category(meaning) if meaning else "test"
        return self._categories[term]


def is_yes_or_no(reading: Reading) -> bool:
    return reading.is_built_in("yes") or reading.is_built_in("no")


def _check_length(atoms: Atoms) -> None:
    if len(atoms) > limits.PHRASE_WORDS:
        message = f"this phrase has more than {limits.PHRASE_WORDS} words"
        raise mistake(atoms[0].span.through(atoms[-1].span), message, "name its parts with define")
