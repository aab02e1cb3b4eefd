"""The structure that a run of words is found to have, and the patterns that it is matched against."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

from rulelang.engine.instructions.sentence import Sentence
from rulelang.engine.operations.phrase import Category, Part, Phrase
from rulelang.language.syntax.tree import Atoms, Node, text_of

PRONOUNS = ("its", "their")
OWNED = ("possessive", *PRONOUNS)  # the forms whose last hole is said of an owner


@dataclass(eq=False)
class Reading:
    form: str  # token, brackets, name, local, noun, term, phrase, sentence, possessive, its, their, filter or handful
    category: Category
    atoms: Atoms
    data: Any = None
    holes: tuple["Reading", ...] = ()
    is_contested: bool = False  # it or a part of it was taken, for a designer's name, in place of another reading

    def __post_init__(self) -> None:
        first, last = self.atoms[0].span, self.atoms[-1].span
        self.span = first if first is last else first.through(last)
        self.text = text_of(self.atoms)
        for hole in self.holes:
            self.is_contested |= hole.is_contested

    @property
    def phrase(self) -> Phrase | None:
        """The built-in phrase that it is, if it is one."""
        return self.data if self.form == "phrase" else None

    @property
    def part(self) -> Part | None:
        return self.data.part if self.form == "phrase" else None

    def is_built_in(self, pattern: str) -> bool:
        return self.form == "phrase" and self.data.pattern == pattern

    @property
    def leading_hole(self) -> "Reading | None":
        """The hole that its words start with."""
        return self.holes[0] if self.holes and self.holes[0].atoms[0] is self.atoms[0] else None


class Pattern(NamedTuple):
    items: tuple[str, ...]  # words, and holes in braces
    meaning: Node | Phrase | Sentence  # the `define` or `step` that declares it, or a built-in
    words: frozenset[str]

    @classmethod
    def of(cls, items: tuple[str, ...], meaning: Node | Phrase | Sentence) -> Self:
        return cls(items, meaning, frozenset(item for item in items if not is_hole(item)))

    @property
    def text(self) -> str:
        return " ".join("..." if is_hole(item) else item for item in self.items)


def is_hole(item: str) -> bool:
    return item.startswith("{")


def built_in_words(reading: Reading) -> Iterator[Node]:
    """Those that it takes as words of built-in phrases."""
    if reading.form in ("phrase", "sentence", "filter", *PRONOUNS):
        in_holes = {atom for hole in reading.holes for atom in hole.atoms}
        yield from (atom for atom in reading.atoms if atom not in in_holes)
    for hole in reading.holes:
        yield from built_in_words(hole)
