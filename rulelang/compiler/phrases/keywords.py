"""Finds the words of a line that are the designer's names, though the grammar would take them as keywords.

A line that spells such a name is parsed again with the name hidden from the grammar. That parse is
kept if every run of words that holds a hidden word can be read, with the word as the designer's.
The keywords are read from the grammar, so one that the grammar gains later is covered too.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import combinations, islice

from rulelang.compiler.phrases.lexicon import OwnName, by_first_word, occurrences
from rulelang.compiler.phrases.phrasebook import Phrasebook
from rulelang.compiler.phrases.reading import built_in_words
from rulelang.language import limits
from rulelang.language.source import Span
from rulelang.language.syntax.lines import READ_IN_PIECES, atoms_of, pattern_items, without_articles
from rulelang.language.syntax.parser import (
    CENTIMETRES,
    WORDS,
    OwnWords,
    WrittenLine,
    as_parsed,
    grammar_words,
    parse_again,
)
from rulelang.language.syntax.tree import ARTICLES, RUNS, Node
from rulelang.language.syntax.wordings import without_prose

_MOST_TRIES = 64  # for one line
_JOINING = frozenset({"and", "or", "not", "that", "among"})
_GIVING = ("let", "choose", "choose_several", "choose_point", "draw", "place")
_QUOTED = re.compile(r'#.*|(?<![\d.])"[^"]*"')


class Keywords:
    def __init__(self, phrases: Phrasebook) -> None:
        self.phrases, self.book = phrases, phrases.book
        self._tries_left = limits.SECOND_PARSES
        self.gave_up_at: Span | None = None
        self._names = cache(lambda lexicon: by_first_word(name for name in lexicon.own_names if _may_be_taken(name)))
        self._with_cm = cache(lambda lexicon: [name.declared for name in lexicon.own_names if _has_cm(name)])

    def own_words(self, line: WrittenLine, may_give_a_name: bool) -> OwnWords:
        """`line` is as it parses with every keyword taken as one.

        With `may_give_a_name`, the line may be the one that gives such a name, which is then not yet known.
        """
        names, text = self._names(self.phrases.matcher(line.span).lexicon), as_parsed(line.span)
        if len(text) > limits.LINE_LENGTH:
            return frozenset()
        units = self._own_units(line, text) if "cm" in text else frozenset()
        if not (may_give_a_name or any(occurrences(names, WORDS.findall(text)))):
            return units
        words = list(WORDS.finditer(_code_of(line, text)))
        spelt = [
            frozenset(words[at].start() for at in places if self.book.may_prefer(declared, line.span, words[at][0]))
            for declared, places in occurrences(names, [word[0] for word in words])
        ]
        may_displace = self.book.precedence.may_displace
        keywords = {word.start() for word in words if word[0][0].islower() and may_displace(word[0])} - _plain_words(
            line
        )
        candidates = [starts & keywords for starts in spelt if starts & keywords]
        if may_give_a_name:
            alike: dict[str, set[int]] = defaultdict(set)
            for word in words:
                if word.start() in keywords:
                    alike[word[0]].add(word.start())
            candidates += map(frozenset, alike.values())
            candidates += [frozenset({start}) for start in sorted(keywords)]
        for hidden in islice(_unions(list(dict.fromkeys(candidates)), fewest_first=may_give_a_name), _MOST_TRIES):
            self._tries_left -= 1
            if self._tries_left < 0:
                self.gave_up_at = self.gave_up_at or line.span
                break
            if (node := parse_again(line, hidden | units)) and self._makes_sense(node, line, may_give_a_name):
                return hidden | units
        return units

    def _own_units(self, line: WrittenLine, text: str) -> OwnWords:
        """Rules that have a word `cm` of their own mean it in `15cm` too, as they did before that was a distance."""
        book, declared = self.book, self._with_cm(self.phrases.matcher(line.span).lexicon)
        is_seen = any(book.house_rule_at(line.span) or not book.house_rule_at(span) for span in declared)
        if not is_seen or (line.span.file, line.span.line) in book.precedence.yielding:
            return frozenset()
        return frozenset(unit.start() for unit in CENTIMETRES.finditer(_code_of(line, text)))

    def _makes_sense(self, node: Node, line: WrittenLine, may_give_a_name: bool) -> bool:
        runs = [(run, parent) for parent in node.walk() for run in parent.parts if run.kind in (*RUNS, "words")]
        if any(_gives_a_name(run, parent) and _is_a_phrase(run) for run, parent in runs):
            return False
        # Runs that use the name which this line gives are skipped, as it is not in the lexicon yet.
        given = {atom.text for run, parent in runs if _gives_a_name(run, parent) for atom in run}
        for run, parent in runs:
            if may_give_a_name and run.parts and {atom.text for atom in run if atom.is_own} <= given:
                continue
            if run.kind == "words":
                is_changed = line.node is None or not any(other.span == run.span for other in line.node.walk())
            else:
                is_changed = any(atom.is_own for atom in run)
            if is_changed and not self._suits(run, parent, line, may_give_a_name):
                return False
        return bool(runs)

    def _suits(self, run: Node, parent: Node, line: WrittenLine, may_give_a_name: bool) -> bool:
        matcher = self.phrases.matcher(line.span)
        if _gives_a_name(run, parent):
            return (may_give_a_name or line.node is None) and not _swallows_a_keyword(run, parent, line)
        if run.kind == "words":
            return without_articles(run.text) in matcher.locals
        if parent.kind in READ_IN_PIECES:
            was_alike = line.node is None or any(other.kind == parent.kind for other in line.node.walk())
            return was_alike and all(atom.text in self._own_words(line) for atom in run if atom.is_own)
        if len(atoms := atoms_of(run)) > limits.PHRASE_WORDS:
            return False
        if parent.kind == "line" and run is parent[0] and parent[1]:
            return any(pattern_items(role[0]) == pattern_items(run) for role in self.book.roles)
        is_a_sentence = run.kind == "sentence" and parent.kind != "doer"
        reading = matcher.sentence(atoms) if is_a_sentence else matcher.phrase(atoms)
        return reading is not None and not any(atom.is_own for atom in built_in_words(reading))

    def _own_words(self, line: WrittenLine) -> set[str]:
        return {item for name in self.phrases.matcher(line.span).lexicon.own_names for item in name.items}


def _code_of(line: WrittenLine, text: str) -> str:
    """With blanks for its quotations and its comment."""
    return _QUOTED.sub(lambda quoted: " " * len(quoted[0]), without_prose(text) if line.start == "says" else text)


def _has_cm(name: OwnName) -> bool:
    """A term such as `within 15cm` works with the distance among its words. One that is only `15cm` would not."""
    return "cm" in name.items or (len(name.items) == 1 and re.fullmatch(r"[\d.]+cm", name.items[0]) is not None)


def _may_be_taken(name: OwnName) -> bool:
    return not (grammar_words().isdisjoint(name.items) and ARTICLES.isdisjoint(name.items))


def _gives_a_name(run: Node, parent: Node) -> bool:
    if parent.kind == "for_each":
        return run is parent[0] and bool(parent[1])
    return run.kind == "target" if parent.kind == "roll" else run.kind == "words" and parent.kind in _GIVING


def _is_a_phrase(name: Node) -> bool:
    """`for each enemy or friend among models` is a mistake, and gives no name of three words."""
    words = name.span.text.split()
    return len(words) > 1 and not _JOINING.isdisjoint(words)


def _swallows_a_keyword(name: Node, statement: Node, line: WrittenLine) -> bool:
    """Whether hiding a keyword only lengthens a name that already parsed, such as `cut` in `choose cut from`."""
    alike = (other for other in line.node.walk() if other.kind == statement.kind) if line.node else ()
    given = (run for other in alike for run in other.parts if _gives_a_name(run, other))
    return any(run.span.column == name.span.column and run.span.end < name.span.end for run in given)


def _plain_words(line: WrittenLine) -> set[int]:
    """Where the words start that the grammar has passed on as they are."""
    plain: set[int] = set()
    for node in line.node.walk() if line.node else ():
        if node.kind in ("words", "pattern") or (node.kind == "WORD" and not node.is_article):
            plain.update(range(node.span.column - line.span.column, node.span.end - line.span.column))
    return plain


def _unions(candidates: list[OwnWords], fewest_first: bool) -> Iterator[OwnWords]:
    sizes = range(1, len(candidates) + 1)
    for size in sizes if fewest_first else reversed(sizes):
        for chosen in combinations(candidates, size):
            yield frozenset().union(*chosen)
