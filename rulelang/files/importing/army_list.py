"""A roster in its own words, whichever kind of file it came from."""

import re
import unicodedata
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from rulelang.language.diagnostics import folded

LONGEST_NAME = 150  # a force allows 200 letters, and a name may still gain a number or a side's name
_BLANKS = ("", "-", "–", "—", "n/a")
_JOINERS = "\u200c\u200d"  # invisible, but part of some scripts and emoji
_INVISIBLE = re.compile(
    "[\ufe00-\ufe0f\u2800\ufffe\uffff]"
)  # what asks for an emoji's look, and blanks used as spacers

_PUNCTUATION = ("Pc", "Pd", "Ps", "Pe", "Pi", "Pf", "Po")  # Unicode's categories


class Ability(NamedTuple):
    name: str
    text: str = ""


@dataclass
class Listing:
    """A model or a weapon."""

    name: str
    cells: dict[str, str]  # by column
    line: int
    abilities: list[Ability] = field(default_factory=list)


@dataclass
class ListedModel(Listing):
    profile: str = ""
    count: str = "1"
    unit: str = ""
    keywords: list[str] = field(default_factory=list)
    weapons: list[Listing] = field(default_factory=list)


@dataclass
class ArmyList:
    name: str
    models: list[ListedModel] = field(default_factory=list)
    abilities: list[Ability] = field(default_factory=list)
    keywords: list[str] = field(default_factory=list)


def cleaned(text: str | None) -> str:
    """On one line, and without invisible characters."""
    line = " ".join(_INVISIBLE.sub("", unicodedata.normalize("NFC", text or "")).split())
    if not line.isprintable():
        line = " ".join(
            "".join(c for c in line if c in _JOINERS or unicodedata.category(c) not in ("Cc", "Cf", "Cs")).split()
        )
    return line


def as_name(text: str | None) -> str:
    return cleaned(text)[:LONGEST_NAME].strip()


def is_blank(cell: str) -> bool:
    return cell.strip().casefold() in _BLANKS


@lru_cache(maxsize=4096)
def key_of(name: str) -> str:
    """Equal for names that differ only in letter case, spacing and punctuation."""
    return "".join(c for c in folded(name) if unicodedata.category(c) not in _PUNCTUATION) or folded(name)
