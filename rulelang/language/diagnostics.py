"""The one record of a mistake, for the terminal, JSON and editors alike."""

import difflib
import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, Self

from rulelang.language.source import Span, citation

Severity = Literal["error", "warning"]
_LONGEST_QUOTE = 160


@dataclass(frozen=True)
class Diagnostic:
    file: str
    line: int
    column: int
    message: str
    hint: str | None = None
    source_line: str = ""
    length: int = 1
    severity: Severity = "error"

    @classmethod
    def at(cls, span: Span, message: str, hint: str | None = None, severity: Severity = "error") -> "Diagnostic":
        length = max(1, span.end - span.column)
        return cls(span.file, span.line, span.column, message, hint, span.whole_line, length, severity)

    def __str__(self) -> str:
        lines = [f"{self.severity}: {self.message}", f"  {citation(self.file, self.line)}:{self.column}"]
        if self.source_line.strip():
            skipped = max(0, self.column - _LONGEST_QUOTE + 40)
            quote = self.source_line[skipped : skipped + _LONGEST_QUOTE]
            lead = quote[: self.column - 1 - skipped]
            marks = "^" * max(1, min(self.length, len(quote) - len(lead)))
            margin = " " * len(f"  {self.line} ")
            lines += [
                f"{margin}|",
                f"  {self.line} | {quote.expandtabs(4).rstrip()}",
                f"{margin}| {' ' * len(lead.expandtabs(4))}{marks}",
            ]
        if self.hint:
            lines.append(f"  hint: {self.hint}")
        return "\n".join(lines)


class RulesError(Exception):
    """Mistakes in rules text, a scenario or a save."""

    def __init__(self, diagnostics: Iterable[Diagnostic]) -> None:
        self.diagnostics = list(diagnostics)
        super().__init__(self.diagnostics)

    def __str__(self) -> str:
        return "\n\n".join(map(str, self.diagnostics))

    @property
    def in_brief(self) -> str:
        """The first mistake and its place, on one line."""
        first = self.diagnostics[0]
        return f"{first.message} ({citation(first.file, first.line)})"


def mistake(span: Span, message: str, hint: str | None = None) -> RulesError:
    return RulesError([Diagnostic.at(span, message, hint)])


class Report:
    """Collects mistakes, so that one run shows them all. Each place is reported once."""

    def __init__(self) -> None:
        self._found: dict[tuple[str, int, int], Diagnostic] = {}

    def add(self, span: Span, message: str, hint: str | None = None) -> None:
        self.extend([Diagnostic.at(span, message, hint)])

    def extend(self, diagnostics: Iterable[Diagnostic]) -> None:
        for diagnostic in diagnostics:
            self._found.setdefault((diagnostic.file, diagnostic.line, diagnostic.column), diagnostic)

    def withdraw(self, diagnostics: Iterable[Diagnostic]) -> None:
        for diagnostic in diagnostics:
            del self._found[diagnostic.file, diagnostic.line, diagnostic.column]

    def catching(self) -> Self:
        """For a `with` block, whose mistakes are added. It is used too often for `contextmanager`, which is slow."""
        return self

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> bool:
        if isinstance(error, RulesError):
            self.extend(error.diagnostics)
        return isinstance(error, RulesError)

    @property
    def found(self) -> list[Diagnostic]:
        return [self._found[place] for place in sorted(self._found)]

    def raise_if_any(self) -> None:
        if self._found:
            raise RulesError(self.found)


def listed(names: Iterable[str], joiner: str = "or", most: int = 12) -> str:
    items = list(names)
    if len(items) > most:
        items[most:] = [f"{len(items) - most} more"]
    return f"{', '.join(items[:-1])} {joiner} {items[-1]}" if len(items) > 1 else "".join(items)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def folded(name: str) -> str:
    """A name as people type it, whatever its letter case, spacing and kind of apostrophe."""
    return "".join(unicodedata.normalize("NFKC", name).casefold().replace("’", "'").split())


def nearest(wrong: str, names: Iterable[str], likeness: float = 0.6) -> str | None:
    by_folded = {name.casefold(): name for name in names}
    close = difflib.get_close_matches(wrong[:200].casefold(), by_folded, n=1, cutoff=likeness)
    return by_folded[close[0]] if close else None


def suggestion(wrong: str, names: Iterable[str]) -> str | None:
    """A hint for a name that is not among `names`: the nearest, or else what there is."""
    known = list(dict.fromkeys(names))
    if close := nearest(wrong, known):
        case = "letter case matters: " if close.casefold() == wrong.casefold() else ""
        return f"{case}did you mean {close}?"
    return f"the choices are {listed(known, 'and')}" if known else None


_TEXT = re.compile(r'(?<![\d.])"[^"]*"')  # a quote after a digit is inches
_MARK = re.compile(r"#\s*intended\b", re.IGNORECASE)


def is_marked_as_intended(line: str) -> bool:
    return bool(_MARK.search(_TEXT.sub("", line)))
