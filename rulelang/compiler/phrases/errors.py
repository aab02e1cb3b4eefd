"""Says why a run of words has no reading: an unknown name, a strange word, or known words in no known order."""

import difflib
from collections.abc import Iterator
from typing import Protocol

from rulelang.compiler.phrases.reading import PRONOUNS, Pattern, Reading, is_hole
from rulelang.engine.vocabulary import NOUNS
from rulelang.language.declarations.rulebook import Rulebook
from rulelang.language.diagnostics import RulesError, mistake, suggestion
from rulelang.language.syntax.errors import opening_hint, usual_way
from rulelang.language.syntax.parser import grammar_words
from rulelang.language.syntax.tree import Atoms, Node, text_of


class Known(Protocol):
    """The words that some rules can use."""

    book: Rulebook
    terms: list[Pattern]
    sentences: list[Pattern]
    names: set[str]
    locals: set[str]

    def single(self, atoms: Atoms) -> Reading | None: ...

    def phrase(self, atoms: Atoms) -> Reading | None: ...


def not_understood(book: Known, atoms: Atoms, is_sentence: bool) -> RulesError:
    what, patterns = ("instruction", book.sentences) if is_sentence else ("term", book.terms)
    span = atoms[0].span.through(atoms[-1].span)
    if usual := usual_way(text_of(atoms)):
        return mistake(span, f'there is no {what} that reads "{span.text}"', usual)
    for run in _capitalised_runs(atoms):
        may_be_a_keyword = is_sentence and run[0] is atoms[0] and len(atoms) > 1
        if not may_be_a_keyword and not _is_made_of_known(book, run):
            return _unknown_name(book, run)
    phrases = [pattern.text for pattern in (*book.terms, *patterns)] + [*book.locals, *book.names, *NOUNS]
    known = {word for phrase in phrases for word in phrase.split()} | set(PRONOUNS)
    known |= {word for pattern in book.sentences for word in pattern.words} | grammar_words()
    strange = [a for a in atoms if a.kind in ("WORD", "CAPITALISED") and not {a.text, f"{a.text}s"} & known]
    hint = _closest(book, atoms, strange[0], phrases) if strange else None
    is_own_start = any(atoms[0].text == name.split()[0] for name in (*book.locals, *book.names) if name.strip())
    if is_sentence and not is_own_start and (not strange or strange[0] is atoms[0]):
        hint = opening_hint(span.text) or hint
    if strange:
        return mistake(strange[0].span, f'there is no {what} with the word "{strange[0].text}"', hint)
    if nameless := next(_unknown_fillers(book, atoms, patterns), None):
        return mistake(nameless.span, f'nothing is called "{nameless.text}"', 'name a value with "let" or "choose"')
    if counted := _count_before(span.text, book.locals):
        hint = f'for that many, write "({counted}) {span.text}" there'
        return mistake(
            span, f'nothing is called "{span.text}", but a line gives the name "{counted} {span.text}"', hint
        )
    said = {atom.text for atom in atoms}
    shapes = [p.text for p in patterns if len(p.items) > 1 and 2 * len(p.words & said) >= len(p.words)]
    close = difflib.get_close_matches(span.text, shapes, n=1, cutoff=0.3)
    hint = hint or (f'the nearest is "{close[0]}"' if close else None)
    return mistake(span, f'there is no {what} that reads "{span.text}"', hint)


def _count_before(name: str, given: set[str]) -> str | None:
    """In `choose kills fallen from`, the name of a number has become a part of the new name."""
    return next((first for first in sorted(given) if f"{first} {name}" in given), None)


def _unknown_fillers(book: Known, atoms: Atoms, patterns: list[Pattern]) -> Iterator[Node]:
    """Where the words are a pattern's but for one in each hole, those that are known only as parts of phrases."""
    for pattern in patterns:
        if len(pattern.items) == len(atoms) and len(pattern.words) > 1:
            pairs = list(zip(pattern.items, atoms, strict=True))
            if all(is_hole(item) or item == atom.text for item, atom in pairs):
                yield from (a for item, a in pairs if is_hole(item) and a.kind == "WORD" and not book.phrase((a,)))


def _unknown_name(book: Known, run: Atoms) -> RulesError:
    name, span = text_of(run), run[0].span.through(run[-1].span)
    if (name, None) in book.book.rules:
        hint = 'to exempt some from it, "amend" it, and "replace" its "while" line'
        return mistake(span, f"{name} is a rule for everyone, and not a trait", hint)
    if name in book.book.measures:
        hint = 'name the value in a "before" hook with "let", and compare it in the "after" hook'
        return mistake(span, f"{name} is a measure, which rules cannot read", hint)
    hint = suggestion(name, sorted(book.names)) or ""
    if "did you mean" not in hint:
        hint = "declare it as a stat, state or trait; a plain word goes in quotes"
    return mistake(span, f'nothing is called "{name}"', hint)


def _is_made_of_known(book: Known, run: Atoms) -> bool:
    words = {item for pattern in (*book.terms, *book.sentences) for item in pattern.items}
    reached = {0}
    for end in range(1, len(run) + 1):
        if any(book.single(run[start:end]) or text_of(run[start:end]) in words for start in reached):
            reached.add(end)
    return len(run) in reached


def _closest(book: Known, atoms: Atoms, strange: Node, phrases: list[str]) -> str | None:
    """The known phrase that is most like some stretch of words round the strange one."""
    at, said = atoms.index(strange), {"...", *(atom.text for atom in atoms)}
    phrases = [phrase for phrase in phrases if not said.issuperset(phrase.split())]  # those are spelt right already
    stretches = {text_of(atoms[start:end]) for start in range(max(0, at - 3), at + 1) for end in range(at + 1, at + 5)}
    scored = [
        (difflib.SequenceMatcher(None, stretch.casefold(), phrase.casefold()).ratio(), phrase)
        for stretch in stretches
        for phrase in difflib.get_close_matches(stretch, phrases, n=2, cutoff=0.72)
        + [name for name in book.names if name.casefold() == stretch.casefold()]
    ]
    if not scored:
        return None
    score, phrase = max(scored)
    return f'{"letter case matters: " if score == 1 else ""}did you mean "{phrase}"?'


def _capitalised_runs(atoms: Atoms) -> Iterator[Atoms]:
    run: Atoms = ()
    for atom in (*atoms, None):
        if atom is not None and atom.kind == "CAPITALISED":
            run += (atom,)
        elif run:
            yield run
            run = ()
