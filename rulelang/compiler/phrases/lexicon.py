"""The words that one author's lines can use: the game's, or its house rules'."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from rulelang.compiler.phrases.reading import PRONOUNS, Pattern, is_hole
from rulelang.engine.vocabulary import PHRASES, SENTENCES, SUPPLIED_NAMES
from rulelang.language.declarations.rulebook import Field, Rulebook, Trait
from rulelang.language.declarations.types import TRUTH
from rulelang.language.diagnostics import Report
from rulelang.language.house_rules.growth import Words
from rulelang.language.source import Span
from rulelang.language.syntax.lines import names_given, pattern_items, without_articles
from rulelang.language.syntax.tree import ARTICLES, Node

_PHRASES = [Pattern.of(tuple(without_articles(phrase.pattern).split()), phrase) for phrase in PHRASES]
_SENTENCES = [Pattern.of(tuple(without_articles(sentence.pattern).split()), sentence) for sentence in SENTENCES]
_BUILT_IN_WORDS = frozenset(PRONOUNS).union(*(pattern.words for pattern in (*_PHRASES, *_SENTENCES)))


class OwnName(NamedTuple):
    items: Words  # with holes, for a term or a sentence
    declared: Span


class Lexicon:
    def __init__(self, book: Rulebook, report: Report, for_the_club: bool) -> None:
        self._book, self._for_the_club = book, for_the_club
        self._hidden = book.apart.from_the_club if for_the_club else book.apart.from_the_game
        self.own_names: list[OwnName] = []
        self.given, self.given_by_the_other = set(SUPPLIED_NAMES), set[str]()
        self.worked_out: dict[str, Span] = {}  # the given names that may be amounts or dice, and where
        self._gather_given()
        self.names = {name for _, name in (*book.fields, *book.traits)} | book.words | {*book.cards, *book.neutral}
        self.tests = {name for _, name in book.traits} | {f.name for f in book.fields.values() if f.type == TRUTH}
        declared: list[Field | Trait] = [*book.fields.values(), *book.traits.values()]
        self.own_names += [OwnName(tuple(one.name.split()), one.span) for one in declared if one.name[:1].islower()]
        self.own_names += [OwnName(pattern_items(role[0]), role.span) for role in book.roles]
        verbs = [step for step in book.steps.values() if step[1].kind == "pattern"]
        self.terms = self._patterns([(term[0], term) for term in book.terms], report) + _PHRASES
        self.sentences = self._patterns([(step[1], step) for step in verbs], report) + _SENTENCES
        self._rivals = by_first_word(name for name in self.own_names if not _BUILT_IN_WORDS.isdisjoint(name.items))

    def _sees(self, words: Words, declared: Span) -> bool:
        return words not in self._hidden or bool(self._book.house_rule_at(declared)) == self._for_the_club

    def _gather_given(self) -> None:
        seen: set[tuple[str, bool]] = set()
        tops = dict.fromkeys((*self._book.written, *self._book.tree))
        for line in (line for top in tops for line in top.lines()):
            for name in names_given(line):
                if not self._sees(tuple(name.split()), line.span):
                    self.given_by_the_other.add(name)
                    continue
                if line.kind in ("let", "roll", "define", "step"):
                    self.worked_out.setdefault(name, line.span)
                if (key := (name, bool(self._book.house_rule_at(line.span)))) not in seen:
                    seen.add(key)
                    self.given.add(name)
                    self.own_names.append(OwnName(tuple(name.split()), line.span))
        self.given_by_the_other -= self.given
        self.only_supplied = set(SUPPLIED_NAMES) - {name for name, _ in seen}

    def _patterns(self, declared: list[tuple[Node, Node]], report: Report) -> list[Pattern]:
        found: dict[Words, Node] = {}
        for written, meaning in declared:
            items = pattern_items(written)
            if not self._sees(items, written.span):
                continue
            if all(map(is_hole, items)):
                report.add(written.span, "this needs a word of its own beside its brackets")
            elif items in found:
                first = f"the first is at {found[items].span!r}"
                report.add(written.span, f'"{written.span.text}" is defined twice', first)
            else:
                found[items] = meaning
                self.own_names.append(OwnName(items, written.span))
                if items[-1].endswith("s") and items[-1] != "s":
                    self.own_names.append(OwnName((*items[:-1], items[-1][:-1]), written.span))
        return [Pattern.of(items, found[items]) for items in sorted(found, key=len, reverse=True)]

    def spelt_out(self, words: Sequence[str]) -> Iterator[tuple[Span, list[int]]]:
        """Where these words spell a name that shares a word with a built-in phrase."""
        return occurrences(self._rivals, words)


def by_first_word(names: Iterable[OwnName]) -> dict[str, list[OwnName]]:
    found: dict[str, list[OwnName]] = {}
    for name in names:
        found.setdefault(next(item for item in name.items if not is_hole(item)), []).append(name)
    return found


def occurrences(names: Mapping[str, list[OwnName]], words: Sequence[str]) -> Iterator[tuple[Span, list[int]]]:
    """Each name that the words spell: where it is declared, and the places of its own words among them."""
    for start, word in enumerate(words):
        for name in names.get(word, ()):
            if places := _places(name.items, words, start):
                yield name.declared, places


def _places(items: Words, words: Sequence[str], start: int) -> list[int] | None:
    """Between two words of a name there may be articles, or anything at all where it has a hole."""
    places: list[int] = []
    for run in (tuple(run) for are_holes, run in groupby(items, is_hole) if not are_holes):
        starts = range(places[-1] + 1, len(words)) if places else (start,)
        if not (found := next(filter(None, (_side_by_side(run, words, at) for at in starts)), None)):
            return None
        places += found
    return places


def _side_by_side(run: Words, words: Sequence[str], at: int) -> list[int] | None:
    places = []
    for item in run:
        while at < len(words) and words[at] != item and words[at] in ARTICLES:
            at += 1
        if at == len(words) or words[at] != item:
            return None
        places.append(at)
        at += 1
    return places
