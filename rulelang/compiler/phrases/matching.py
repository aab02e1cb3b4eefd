"""Finds the structure of a run of words, such as `any Ready enemy within 2" of target`.

A run is tried, in this order, as: a single name or value; one of the game's terms or a built-in
phrase that starts with a word; a possessive; a phrase that starts with a hole; a group followed
by a test; a test followed by a group. The first reading that accounts for every word wins, so a
trailing test attaches to the nearest group. Articles are ignored. This needs no types, so each run
is read once, however many places its term or step is expanded in.

One thing comes before that order: a reading in which a built-in phrase takes the words of a
designer's name gives way to one in which it does not.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace

from rulelang.compiler.phrases.lexicon import Lexicon
from rulelang.compiler.phrases.reading import OWNED, PRONOUNS, Pattern, Reading, built_in_words, is_hole
from rulelang.engine.instructions.sentence import Sentence
from rulelang.engine.operations.phrase import Category, Part, Phrase
from rulelang.engine.vocabulary import NOUNS
from rulelang.language.declarations.literals import LITERAL_TYPES
from rulelang.language.declarations.rulebook import Rulebook
from rulelang.language.syntax.tree import Atoms, Node, text_of

_THAT_HAS = ("that has", "that have")


def _line_of(atoms: Atoms) -> tuple[str, int]:
    return atoms[0].span.file, atoms[0].span.line


def _suits(hole: str, reading: "Reading") -> bool:
    if hole in ("{number}", "{amount}", "{distance}", "{face}", "{dice}"):
        return reading.category == "value" or reading.form not in ("phrase", "filter", "noun")
    if hole in ("{place}", "{spot}", "{value}") and reading.form == "filter" and reading.holes[0].category != "group":
        return False  # in `enemies near target that are Ready`, the test is not about the one target
    if hole == "{each}" and (reading.holes[0] if reading.part is Part.OTHER else reading).form == "filter":
        return False  # `every model within 2" of it` has no `every ... of`
    if hole == "{arc}":
        return (reading.holes[-1] if reading.form in OWNED else reading).part is Part.ARC
    if hole == "{trait}":
        return reading.form == "name"
    return hole != "{test}" or reading.category == "test"


def _link_at(atoms: Atoms, cut: int) -> tuple[str, int]:
    """`that is` or the like, and how many atoms it is. In a sentence the grammar passes it on as two words."""
    if atoms[cut].kind == "THAT_IS":
        return atoms[cut].text, 1
    if atoms[cut].text == "that" and (link := text_of(atoms[cut : cut + 2])) in ("that is", "that are", *_THAT_HAS):
        return link, 2
    return "", 0


class Matcher:
    def __init__(self, book: Rulebook, lexicon: Lexicon, category: Callable[[Node], Category]) -> None:
        """`category` is of a value or of a term, which another author may have written."""
        self.book, self.lexicon, self._category = book, lexicon, category
        self.terms, self.sentences = lexicon.terms, lexicon.sentences
        self.names, self.locals = lexicon.names, lexicon.given
        self._by_first_word: dict[str, list[Pattern]] = {}
        for pattern in self.terms:
            self._by_first_word.setdefault("" if is_hole(pattern.items[0]) else pattern.items[0], []).append(pattern)
        self._roundings = [pattern for pattern in self._by_first_word[""] if "rounded" in pattern.items]
        self._read: dict[Atoms, Reading | None] = {}
        self._read_as_sentences: dict[Atoms, Reading | None] = {}
        self._claimed: set[Node] = set()  # words of built-in phrases that spell out a designer's name
        self._own_terms = {
            pattern.items: pattern.meaning for pattern in self.terms if isinstance(pattern.meaning, Node)
        }

    def phrase(self, atoms: Atoms) -> Reading | None:
        if atoms in self._read:
            return self._read[atoms]
        self._claim(atoms)
        return self._expression(atoms)

    def sentence(self, atoms: Atoms) -> Reading | None:
        if atoms not in self._read_as_sentences:
            self._claim(atoms)
            self._read_as_sentences[atoms] = self._preferred(atoms, filter(None, self._as_sentences(atoms)))
        return self._read_as_sentences[atoms]

    # ---- The designer's names against the built-in words

    def _claim(self, atoms: Atoms) -> None:
        for declared, places in self.lexicon.spelt_out([atom.text for atom in atoms]):
            spelt = [atoms[place] for place in places]
            self._claimed.update(atom for atom in spelt if self.book.may_prefer(declared, atoms[0].span, atom.text))

    def hidden_by(self, given: Reading) -> Reading | None:
        """The built-in phrase that is spelt like a given name."""
        said = tuple(atom.text for atom in given.atoms)
        alike = (pattern for pattern in self._by_first_word.get(said[0], ()) if pattern.items == said)
        return next((self._match(pattern, given.atoms, set(said)) for pattern in alike), None)

    def has_a_rival(self, atoms: Atoms) -> bool:
        """Whether a designer's name competes with a built-in phrase for one of these words."""
        return bool(self._claimed) and not self._claimed.isdisjoint(atoms)

    def usurped(self, reading: Reading) -> int:
        """How many words of a designer's name this reading takes for those of a built-in phrase."""
        return sum(atom in self._claimed for atom in built_in_words(reading))

    def _preferred(self, atoms: Atoms, readings: Iterator[Reading]) -> Reading | None:
        first = next(readings, None)
        if first is None or self._claimed.isdisjoint(atoms) or not self.usurped(first):
            return first
        best = min((first, *readings), key=self.usurped)
        best.is_contested |= best is not first
        return best

    # ---- Readings, in the order in which they are tried

    def _as_sentences(self, atoms: Atoms) -> Iterator[Reading | None]:
        plural = (*atoms[:-1], replace(atoms[-1], text=f"{atoms[-1].text}s"))  # `suffers 1 wound`
        for pattern in self.sentences:
            said = plural if pattern.items[-1] == plural[-1].text else atoms
            if atoms[0].text == "all":  # `all enemies suffer`
                verb = pattern.items[1:2]
                said = tuple(replace(atom, text=verb[0]) if (f"{atom.text}s",) == verb else atom for atom in said)
            yield self._match(pattern, said, {atom.text for atom in said})

    def _expression(self, atoms: Atoms) -> Reading | None:
        if atoms not in self._read:
            self._read[atoms] = self._preferred(atoms, filter(None, self._readings(atoms))) if atoms else None
        return self._read[atoms]

    def _readings(self, atoms: Atoms) -> Iterator[Reading | None]:
        yield self.single(atoms)
        said = {atom.text for atom in atoms}
        if "rounded" in said:  # it takes in all that goes before it: `half of 7 rounded up`
            rounded = (self._match(pattern, atoms, said) for pattern in self._roundings)
            yield from (reading for reading in rounded if reading and reading.holes[0].category == "value")
        for pattern in self._by_first_word.get(atoms[0].text, ()) if atoms[0].text else ():
            yield self._match(pattern, atoms, said)
        if len(atoms) > 1:
            yield from self._named_dice(atoms)
            yield from self._possessives(atoms)
            for pattern in self._by_first_word[""]:
                if pattern.words <= said:
                    yield self._match(pattern, atoms, said)
            yield self._handful(atoms)
            yield self._parts_of(atoms)
            yield from self._filters(atoms)

    def single(self, atoms: Atoms) -> Reading | None:
        first, text = atoms[0], text_of(atoms)
        if len(atoms) == 1:
            if first.kind == "brackets":
                return Reading("brackets", self._category(first[0]), atoms, first[0])
            if (
                first.kind in LITERAL_TYPES
                or first.kind == "DICE"
                or (first.kind == "STRING" and text not in self.names)
            ):
                return Reading("token", "value", atoms, first)
        if any(atom.kind == "brackets" for atom in atoms):
            return None
        return self._named(atoms, text) or self._singular(atoms, text)

    def _named(self, atoms: Atoms, text: str) -> Reading | None:
        if term := self._own_terms.get(tuple(text.split())):
            return Reading("term", self._category(term), atoms, (term, False))
        if text in self.names:
            return Reading("name", "test" if text in self.lexicon.tests else "value", atoms, text)
        is_built_in = text in self.lexicon.only_supplied or (text in NOUNS and text not in self.locals)
        own = self._singular(atoms, text) if is_built_in else None
        if own and own.form == "term" and self.book.may_prefer(own.data[0].span, atoms[0].span, text):
            own.is_contested = True
            return own
        is_out_of_reach = self.book.precedence.singular and _line_of(atoms) in self.book.precedence.singular
        if is_out_of_reach and (own := self._singular(atoms, text)) and own.form == "term":
            return own
        if text in NOUNS:
            return Reading("noun", "group", atoms, NOUNS[text])
        return Reading("local", "value", atoms, text) if text in self.locals else None

    def _singular(self, atoms: Atoms, text: str) -> Reading | None:
        """`any straggler`, of a term `stragglers`."""
        plural = f"{text}s"
        plurals = (plural, f"{text}es", *([f"{text[:-1]}ies"] if text.endswith("y") else ()))
        term = next(filter(None, (self._own_terms.get(tuple(words.split())) for words in plurals)), None)
        if term and self._category(term) == "group":
            return Reading("term", "group", atoms, (term, True))
        if plural in self.names:
            return Reading("name", "test" if plural in self.lexicon.tests else "value", atoms, plural)
        if plural in NOUNS:
            return Reading("noun", "group", atoms, NOUNS[plural])
        return Reading("local", "value", atoms, plural) if plural in self.locals else None

    def _match(self, pattern: Pattern, atoms: Atoms, said: set[str]) -> Reading | None:
        if not pattern.words <= said:
            return None
        holes = self._fill(pattern.items, atoms, {})
        if holes is None:
            return None
        meaning = pattern.meaning
        if isinstance(meaning, Phrase):
            return Reading("phrase", meaning.category, atoms, meaning, holes)
        if isinstance(meaning, Sentence):
            return Reading("sentence", "sentence", atoms, meaning, holes)
        category = self._category(meaning) if meaning.kind == "define" else "sentence"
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
                if hole and hole.form == "noun" and self._may_be_an_amount(hole):
                    return replace(hole, is_contested=True), *rest
        failed[len(items), len(atoms)] = None
        return None

    def _may_be_an_amount(self, noun: Reading) -> bool:
        """As `cards` is after `roll 3 dice as cards`."""
        given = self.lexicon.worked_out.get(noun.text)
        return given is not None and self.book.may_prefer(given, noun.span, noun.text)

    def _possessives(self, atoms: Atoms) -> Iterator[Reading]:
        if atoms[0].text in PRONOUNS and (rest := self._expression(atoms[1:])):
            yield Reading(atoms[0].text, rest.category, atoms, holes=(rest,))
        cut = next((index for index, atom in enumerate(atoms) if atom.kind == "POSSESSIVE"), 0)
        if cut and (owner := self.single(atoms[:cut])) and (rest := self._expression(atoms[cut + 1 :])):
            yield Reading("possessive", rest.category, atoms, holes=(owner, rest))

    def _parts_of(self, atoms: Atoms) -> Reading | None:
        """`weapons of enemies` is `enemies' weapons`, unless a term starts with that `of`."""
        parts = self.single(atoms[:1]) if atoms[1].text == "of" else None
        if not parts or parts.form != "noun" or parts.data[0] not in ("model", "unit", "weapon", "card"):
            return None
        owner = None if self._expression(atoms[1:]) else self._expression(atoms[2:])
        return owner and Reading("possessive", "group", atoms, holes=(owner, parts))

    def _named_dice(self, atoms: Atoms) -> Iterator[Reading]:
        """`3 Battle dice`"""
        for cut in range(1, len(atoms) - 1) if self.book.dice and atoms[-1].text in ("dice", "die") else ():
            if (name := text_of(atoms[cut:-1])) in self.book.dice and (count := self._expression(atoms[:cut])):
                yield Reading("handful", "value", atoms, name, (count,))

    def _handful(self, atoms: Atoms) -> Reading | None:
        count = self._expression(atoms[:-1]) if atoms[-1].kind == "DICE" else None
        return Reading("handful", "value", atoms, atoms[-1], (count,)) if count else None

    def _filters(self, atoms: Atoms) -> Iterator[Reading]:
        for cut in range(1, len(atoms)):
            link, linked = _link_at(atoms, cut)
            group = self._expression(atoms[:cut])
            if group and (group.category == "group" or linked or atoms[cut].text in ("with", "not", "other")):
                test = self._expression(atoms[cut + linked :])
                if test and (test.category == "test" or (test.category == "group" and link in _THAT_HAS)):
                    yield Reading("filter", "group", atoms, link in _THAT_HAS, (group, test))
        for cut in range(len(atoms) - 1, 0, -1):
            test, group = self._expression(atoms[:cut]), self._expression(atoms[cut:])
            if test and group and test.category == "test" and group.category == "group":
                yield Reading("filter", "group", atoms, holes=(group, test))
