"""What is on a card, before it is written as HTML or Markdown."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from rulelang.language.source import Span

MARK = "<!-- Made by rulelang card. Edit the rules, not this file. -->"


class Run(NamedTuple):
    """A stretch of text in one style."""

    text: str
    style: Literal["", "name", "term", "lead"] = ""
    refers_to: Span | None = None  # where the name or term is declared


Text = tuple[Run, ...]


@dataclass
class Paragraph:
    """One or more lines of rules as prose. It is shown as a list item, with others indented under it."""

    text: Text
    under: list["Paragraph"] = field(default_factory=list)
    house_rule: str | None = None  # the one that added it; None if the enclosing block is from the same one
    notes: list[int] = field(default_factory=list)  # the numbers of its assumptions
    declares: Span | None = None
    is_condition: bool = False
    has_block: bool = False  # its rules line has a block, which may now be part of `text`


@dataclass
class Entry:
    title: str
    paragraphs: list[Paragraph]
    tags: list[Text] = field(default_factory=list)  # costs, and a card's stats
    subtitle: str = ""
    number: int | None = None  # its place in a sequence
    house_rule: str | None = None
    notes: list[int] = field(default_factory=list)
    declares: Span | None = None


class Section(NamedTuple):
    title: str
    entries: list[Entry]
    look: Literal["steps", "boxes", "glossary"]


class Note(NamedTuple):
    about: str
    text: str
    house_rule: str | None


class Card(NamedTuple):
    game: str
    house_rules: list[str]
    sections: list[Section]
    assumptions: list[Note]  # numbered from 1
    notes: list[int]  # the numbers of the assumptions about the whole game
    is_short: bool = False  # it has room for larger print
    left_out: str = ""  # a sentence that says where the rest is


def plain(text: Text) -> str:
    return "".join(run.text for run in text)
