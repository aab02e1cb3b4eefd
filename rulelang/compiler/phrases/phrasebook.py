"""Finds the structure of a run of words, such as `any Ready enemy within 2" of target`.

A run is tried, in this order, as: a single name or value; one of the game's terms or a built-in
phrase that starts with a word; a possessive; a phrase that starts with a hole; a group followed
by a test; a test followed by a group. The first reading that accounts for every word wins, so a
trailing test attaches to the nearest group. Articles are ignored. This needs no types, so each run
is read once, however many places its term or step is expanded in.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from rulelang.compiler.phrases.errors import not_understood
from rulelang.compiler.phrases.reading import Pattern, Reading, is_hole
from rulelang.engine.instructions.sentence import Sentence
from rulelang.engine.operations.phrase import Category, Phrase
from rulelang.engine.vocabulary import NOUNS, PHRASES, SENTENCES, SUPPLIED_NAMES
from rulelang.language import limits
from rulelang.language.declarations import types
from rulelang.language.declarations.literals import LITERAL_TYPES
from rulelang.language.declarations.rulebook import Rulebook
from rulelang.language.diagnostics import Report, RulesError, mistake
from rulelang.language.syntax.lines import atoms_of, names_given, pattern_items, without_articles
from rulelang.language.syntax.tree import Atoms, Node, text_of

_THAT_HAS = ("that has", "that have")
_RESERVED = frozenset({"and", "or", "is", "are", "has", "have", "as", "among", "times", "while"})


def _suits(hole: str, reading: "Reading") -> bool:
    if hole in ("{number}", "{amount}", "{distance}", "{face}", "{dice}"):
        return reading.category == "value" or reading.form not in ("phrase", "filter", "noun")
    if hole in ("{place}", "{value}") and reading.form == "filter" and reading.holes[0].category != "group":
        return False  # in `enemies near target that are Ready`, the test is not about the one target
    return hole != "{test}" or reading.category == "test"


class Phrasebook:
    def __init__(self, book: Rulebook, report: Report) -> None:
        self.locals = {
            name for top in (*book.written, *book.tree) for line in top.lines() for name in names_given(line)
        }
        self.locals.update(SUPPLIED_NAMES)
        self.names = {name for _, name in (*book.fields, *book.traits)} | book.words | set(book.cards)
        self._tests = {name for _, name in book.traits}
        self._tests |= {field.name for field in book.fields.values() if field.type == types.TRUTH}
        verbs = [step for step in book.steps.values() if step[1].kind == "pattern"]
        self.terms = _patterns([(term[0], term) for term in book.terms], PHRASES, report)
        self.sentences = _patterns([(step[1], step) for step in verbs], SENTENCES, report)
        self._by_first_word: dict[str, list[Pattern]] = {}
        for pattern in self.terms:
            self._by_first_word.setdefault("" if is_hole(pattern.items[0]) else pattern.items[0], []).append(pattern)
        self._roundings = [pattern for pattern in self._by_first_word[""] if "rounded" in pattern.items]
        self._read: dict[Atoms, Reading | None] = {}
        self._read_as_sentences: dict[Atoms, Reading] = {}
        self._categories: dict[Node, Category] = {}

    def read(self, atoms: Atoms) -> Reading:
        self._check_length(atoms)
        if reading := self._expression(atoms):
            return reading
        raise not_understood(self, atoms, is_sentence=False)

    def reading_of(self, node: Node) -> Reading | None:
        """None for a value that is not one run of words, or is not understood."""
        is_a_run = node.kind == "phrase" and len(node.parts) <= limits.PHRASE_WORDS
        return self._expression(atoms_of(node)) if is_a_run else None

    def read_sentence(self, atoms: Atoms) -> Reading:
        return self._read_as_sentences.get(atoms) or self._read_as_sentences.setdefault(atoms, self._sentence(atoms))

    def is_nonsense(self, line: Node) -> bool:
        try:
            return line.kind == "sentence" and not self.read_sentence(atoms_of(line))
        except RulesError:
            return True

    def _sentence(self, atoms: Atoms) -> Reading:
        self._check_length(atoms)
        plural = (*atoms[:-1], replace(atoms[-1], text=f"{atoms[-1].text}s"))  # `suffers 1 wound`
        for pattern in self.sentences:
            said = plural if pattern.items[-1] == plural[-1].text else atoms
            if atoms[0].text == "all":  # `all enemies suffer`
                said = tuple(
                    replace(a, text=f"{a.text}s") if (f"{a.text}s",) == pattern.items[1:2] else a for a in said
                )
            if reading := self._match(pattern, said):
                return reading
        raise not_understood(self, atoms, is_sentence=True)

    def _check_length(self, atoms: Atoms) -> None:
        if len(atoms) > limits.PHRASE_WORDS:
            message = f"this phrase has more than {limits.PHRASE_WORDS} words"
            raise mistake(atoms[0].span.through(atoms[-1].span), message, "name its parts with define")

    def _expression(self, atoms: Atoms) -> Reading | None:
        if atoms not in self._read:
            self._read[atoms] = next(filter(None, self._readings(atoms)), None) if atoms else None
        return self._read[atoms]

    def _readings(self, atoms: Atoms) -> Iterator[Reading | None]:
        yield self.single(atoms)
        if any(atom.text == "rounded" for atom in atoms):  # it takes in all that goes before it: `half of 7 rounded up`
            rounded = (self._match(pattern, atoms) for pattern in self._roundings)
            yield from (reading for reading in rounded if reading and reading.holes[0].category == "value")
        for pattern in self._by_first_word.get(atoms[0].text, ()) if atoms[0].text else ():
            yield self._match(pattern, atoms)
        if len(atoms) > 1:
            yield self._possessive(atoms)
            for pattern in self._by_first_word.get("", ()):
                yield self._match(pattern, atoms)
            yield self._handful(atoms)
            yield from self._filters(atoms)

    def single(self, atoms: Atoms) -> Reading | None:
        first, text = atoms[0], text_of(atoms)
        if len(atoms) == 1:
            if first.kind == "brackets":
                return Reading("brackets", self.category(first[0]), atoms, first[0])
            if (
                first.kind in LITERAL_TYPES
                or first.kind == "DICE"
                or (first.kind == "STRING" and text not in self.names)
            ):
                return Reading("token", "value", atoms, first)
        if any(atom.kind == "brackets" for atom in atoms):
            return None
        for said, singular in ((text, False), (f"{text}s", True)):
            for pattern in self._by_first_word.get(said.split()[0], ()):
                if isinstance(pattern.meaning, Node) and pattern.items == tuple(said.split()):
                    category = self._term_category(pattern.meaning)
                    if not singular or (category == "group" and text not in self.locals):
                        return Reading("term", category, atoms, (pattern.meaning, singular))
            if said in self.names:
                return Reading("name", "test" if said in self._tests else "value", atoms, said)
            if said in NOUNS:
                return Reading("noun", "group", atoms, NOUNS[said])
            if said in self.locals:
                return Reading("local", "value", atoms, said)
        return None

    def _match(self, pattern: Pattern, atoms: Atoms) -> Reading | None:
        said = {atom.text for atom in atoms}
        if any(item not in said for item in pattern.items if not is_hole(item)):
            return None
        holes = self._fill(pattern.items, atoms, {})
        if holes is None:
            return None
        meaning = pattern.meaning
        if isinstance(meaning, Phrase):
            return Reading("phrase", meaning.category, atoms, meaning, holes)
        if isinstance(meaning, Sentence):
            return Reading("sentence", "sentence", atoms, meaning, holes)
        category = self._term_category(meaning) if meaning.kind == "define" else "sentence"
        return Reading("term", category, atoms, (meaning, False), holes)

    def _fill(
        self, items: tuple[str, ...], atoms: Atoms, failed: dict[tuple[int, int], None]
    ) -> tuple[Reading, ...] | None:
        if not items or len(atoms) < len(items) or (len(items), len(atoms)) in failed:
            return None if items or atoms else ()
        if not is_hole(items[0]):
            matches = atoms[0].text == items[0] and atoms[0].kind != "STRING"
            return self._fill(items[1:], atoms[1:], failed) if matches else None
        for cut in range(1, len(atoms) - len(items) + 2):
            if (rest := self._fill(items[1:], atoms[cut:], failed)) is not None:
                hole = self._expression(atoms[:cut])
                if hole and _suits(items[0], hole):
                    return hole, *rest
        failed[len(items), len(atoms)] = None
        return None

    def _possessive(self, atoms: Atoms) -> Reading | None:
        if atoms[0].text == "its":
            rest = self._expression(atoms[1:])
            return Reading("its", rest.category, atoms, holes=(rest,)) if rest else None
        cut = next((index for index, atom in enumerate(atoms) if atom.kind == "POSSESSIVE"), 0)
        owner, rest = self.single(atoms[:cut]) if cut else None, self._expression(atoms[cut + 1 :]) if cut else None
        return Reading("possessive", rest.category, atoms, holes=(owner, rest)) if owner and rest else None

    def _handful(self, atoms: Atoms) -> Reading | None:
        count = self._expression(atoms[:-1]) if atoms[-1].kind == "DICE" else None
        return Reading("handful", "value", atoms, atoms[-1], (count,)) if count else None

    def _filters(self, atoms: Atoms) -> Iterator[Reading]:
        for cut in range(1, len(atoms)):
            linked = atoms[cut].kind == "THAT_IS"
            group = self._expression(atoms[:cut])
            if group and (group.category == "group" or linked or atoms[cut].text in ("with", "not", "other")):
                test = self._expression(atoms[cut + linked :])
                if test and (test.category == "test" or (test.category == "group" and atoms[cut].text in _THAT_HAS)):
                    yield Reading("filter", "group", atoms, holes=(group, test))
        for cut in range(len(atoms) - 1, 0, -1):
            test, group = self._expression(atoms[:cut]), self._expression(atoms[cut:])
            if test and group and test.category == "test" and group.category == "group":
                yield Reading("filter", "group", atoms, holes=(group, test))

    def category(self, node: Node) -> Category:
        if node.kind == "phrase":
            reading = self.reading_of(node)
            return reading.category if reading and reading.text not in ("yes", "no") else "test"
        if node.kind in ("all", "either") and any(self.category(part) == "group" for part in node):
            return "group" if all(self.category(part) != "test" for part in node) else "test"
        if node.kind == "arithmetic":
            return "group" if "group" in (self.category(node[0]), self.category(node[2])) else "value"
        return "value" if node.kind in ("bound", "negative") else "test"

    def _term_category(self, term: Node) -> Category:
        if term not in self._categories:
            self._categories[term] = "test"  # stands in while a term is defined by itself, which is refused later
            cases = [line for line in term.body if line.kind in ("case", "last_case")]
            meaning = term[2] or (cases[-1][-1] if cases else None)
            self._categories[term] = self.category(meaning) if meaning else "test"
        return self._categories[term]


def _patterns(
    declared: list[tuple[Node, Node]], built_in: Sequence[Phrase | Sentence], report: Report
) -> list[Pattern]:
    patterns: dict[tuple[str, ...], Pattern] = {}
    for written, meaning in declared:
        items = pattern_items(written)
        if all(map(is_hole, items)):
            report.add(written.span, "this needs a word of its own beside its brackets")
        elif meaning.kind == "define" and (taken := [w for w in written if w.text in _RESERVED]):
            report.add(
                taken[0].span, f'a term cannot have the word "{taken[0].text}" in it', "it joins or compares terms"
            )
        elif items in patterns:
            earlier = next(other.span for other, _ in declared if pattern_items(other) == items)
            report.add(written.span, f'"{written.span.text}" is defined twice', f"the first is at {earlier!r}")
        else:
            patterns[items] = Pattern(items, meaning)
    longest_first = sorted(patterns.values(), key=lambda pattern: -len(pattern.items))
    return longest_first + [Pattern(tuple(without_articles(p.pattern).split()), p) for p in built_in]
