"""What is on a card, before it is set in either format."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from rulelang.language.source import Span

MARK = "<!-- Made by rulelang card. Edit the rules, not this file. -->"


class Run(NamedTuple):
    text: str
    style: Literal["", "name", "term", "lead"] = ""
    refers_to: Span | None = None  # the name in its declaration


Text = tuple[Run, ...]


@dataclass
class Line:
    text: Text
    under: list["Line"] = field(default_factory=list)
    house_rule: str | None = None  # that brought it, if the lines round it are not from the same
    notes: list[int] = field(default_factory=list)  # the numbers of its assumptions
    declares: Span | None = None
    is_condition: bool = False
    has_block: bool = False  # even if that has been run into its text


@dataclass
class Entry:
    title: str
    lines: list[Line]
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
    notes: list[int]  # those about the whole game


def plain(text: Text) -> str:
    return "".join(run.text for run in text)
