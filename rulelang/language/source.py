"""A file's text, and places in it."""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from rulelang.data import shipped_name


def citation(file: str, line: int) -> str:
    """A place as people read it. Programs are given the file's whole name."""
    return f"{shipped_name(file) or file}:{line}"


@dataclass(frozen=True)
class Source:
    file: str
    text: str

    def __hash__(self) -> int:
        return hash(self.text)  # a string keeps its hash, and spans are hashed very often

    @cached_property
    def lines(self) -> list[str]:
        return re.split(r"\r\n|\r|\n", self.text)

    def span(self, line: int = 1, column: int = 1, end: int | None = None) -> "Span":
        """From `column` to just before `end`, or to the end of the line. Both count from 1."""
        line = max(1, min(line, len(self.lines)))
        return Span(self, line, column, end or len(self.lines[line - 1].rstrip()) + 1)


class Span(NamedTuple):
    source: Source
    line: int
    column: int
    end: int

    @property
    def file(self) -> str:
        return self.source.file

    @property
    def whole_line(self) -> str:
        return self.source.lines[self.line - 1]

    @property
    def text(self) -> str:
        return self.source.lines[self.line - 1][self.column - 1 : self.end - 1]

    def through(self, last: "Span") -> "Span":
        return Span(self.source, self.line, self.column, last.end)

    def __repr__(self) -> str:
        return citation(self.file, self.line)


NOWHERE = Source("", "").span()
