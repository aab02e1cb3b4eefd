"""All that an import could not place, or had to assume."""

from dataclasses import dataclass, field
from typing import Literal

from rulelang.files.importing.army_list import key_of
from rulelang.language import limits
from rulelang.language.diagnostics import Diagnostic, RulesError, listed


@dataclass
class Lack:
    """An ability or a special rule that the game does not have."""

    kind: str
    name: str
    takes: str | None  # the kind of value that follows its name, such as "a number"
    values: list[str]
    texts: list[str]
    who: list[str]

    @property
    def heading(self) -> str:
        return f"{self.name} {listed(self.values)}".strip() + f" ({listed(self.who, 'and', most=1000)})"


@dataclass
class Unplaced:
    """A column or a keyword that means nothing in the game."""

    what: Literal["column", "keyword"]
    name: str
    who: list[str] = field(default_factory=list)


class Findings:
    def __init__(self, file: str) -> None:
        self.file = file
        self._warnings: dict[str, Diagnostic] = {}
        self._lacks: dict[tuple[str, str], Lack] = {}
        self._unplaced: dict[tuple[str, str], Unplaced] = {}

    def refusal(self, message: str, hint: str | None = None, line: int = 0) -> RulesError:
        return RulesError([Diagnostic(self.file, line, min(line, 1), message, hint)])

    def check_limit(self, count: int, limit: int, what: str) -> None:
        if count > limit:
            raise self.refusal(f'"{self.file}" has more than the limit of {limit:,} {what}')

    def warn(self, line: int, message: str, hint: str | None = None) -> None:
        self._warnings.setdefault(message, Diagnostic(self.file, line, 1, message, hint, severity="warning"))

    def lack(self, lack: Lack) -> None:
        first = self._lacks.setdefault((lack.kind, key_of(lack.name)), lack)
        self.check_limit(len(self._lacks), limits.THINGS, "rules that the game lacks")
        for known, more in ((first.values, lack.values), (first.texts, lack.texts), (first.who, lack.who)):
            known += [text for text in more if text not in known]
        self.check_limit(len(first.values), limits.THINGS, f"values of {lack.name}")

    def may_take(self, kind: str, name: str, takes: str) -> bool:
        """False if a rule of this name was met before with another kind of value, or with none."""
        first = self._lacks.get((kind, key_of(name)))
        return first is None or first.takes == takes

    def pass_over(self, what: Literal["column", "keyword"], name: str, who: str) -> None:
        unplaced = self._unplaced.setdefault((what, key_of(name)), Unplaced(what, name))
        if who not in unplaced.who:
            unplaced.who.append(who)

    @property
    def warnings(self) -> list[Diagnostic]:
        return list(self._warnings.values())

    @property
    def lacks(self) -> list[Lack]:
        return list(self._lacks.values())

    @property
    def unplaced(self) -> list[Unplaced]:
        return list(self._unplaced.values())

    def passed_over(self) -> list[str]:
        """A sentence for the columns, and one for the keywords."""
        names = {what: [u.name for u in self.unplaced if u.what == what] for what in ("column", "keyword")}
        return [
            f"{what.title()}s that the game has no use for: {', '.join(some)}" for what, some in names.items() if some
        ]
