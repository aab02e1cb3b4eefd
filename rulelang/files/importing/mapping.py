"""How a roster's columns and words become one game's stats and traits: by name, and by the game's rosters.yaml."""

from collections.abc import Iterable
from pathlib import Path

from rulelang.files import spellings
from rulelang.files.documents import BoundedReport, Document, read_document
from rulelang.files.importing.army_list import key_of
from rulelang.files.schemas import check
from rulelang.files.spellings import Names, quoted
from rulelang.files.text import Files
from rulelang.language.declarations.rulebook import Field, Rulebook, Trait
from rulelang.language.diagnostics import Report, mistake
from rulelang.language.source import Source

MAPPING = "rosters.yaml"
BASE = "base"
_TRAIT_COLUMNS = ("traits", "keywords", "abilities", "rules", "special rules", "type")


class Terms:
    """What a roster's words mean for one kind of thing: models, weapons or sides."""

    def __init__(self, kind: str, book: Rulebook) -> None:
        self.kind = kind
        self.stats = [field for field in book.fields.values() if field.kind == kind and not field.tracked]
        self.required = [stat for stat in self.stats if not stat.optional]
        self.columns = {key_of(stat.name): [stat] for stat in self.stats}
        self.trait_columns = set(map(key_of, _TRAIT_COLUMNS))
        self.own_trait_columns: set[str] = set()  # those that the mapping gives to this kind
        self.traits = {key_of(trait.name): trait for trait in book.traits.values() if trait.kind == kind}
        self.cards = {key_of(card.name): card.name for card in book.cards.values() if card.holder == kind}
        self.marks: dict[str, Trait] = {}
        self.sorts: dict[str, list[str]] = {}  # each thing has one of these traits; each with the traits that show it
        self._declared = Names((trait.name, trait) for trait in book.traits.values() if trait.kind == kind)

    def stats_in(self, columns: Iterable[str]) -> set[Field]:
        return {stat for column in columns for stat in self.columns.get(key_of(column), ())}

    def knows(self, column: str) -> bool:
        """Whether the column is this kind's in particular."""
        return key_of(column) in self.columns or key_of(column) in self.own_trait_columns

    def read(self, section: Document, report: Report) -> None:
        stats = Names((stat.name, stat) for stat in self.stats)
        for column, named in section.get("columns").pairs():
            with report.catching():
                found = [stats.find(name, f"{self.kind}s have no stat") for name in named.entries() or [named]]
                self.columns[key_of(column.text)] = found
        self.own_trait_columns = {key_of(column.text) for column in section.get("traits").entries()}
        self.trait_columns |= self.own_trait_columns
        for word, name in section.get("words").pairs():
            with report.catching():
                self.traits.setdefault(key_of(word.text), self._trait(name))
        for mark, name in section.get("marks").pairs():
            with report.catching():
                self.marks[mark.text] = self._plain_trait(name)
        for name, signs in section.get("sorts").pairs():
            with report.catching():
                self.sorts[self._plain_trait(name).name] = [self._trait(sign).name for sign in signs.entries()]

    def _trait(self, name: Document) -> Trait:
        return self._declared.find(name, f"{self.kind}s have no trait")

    def _plain_trait(self, name: Document) -> Trait:
        if (trait := self._trait(name)).value:
            raise mistake(name.span(), f"{trait.name} needs a value, so it cannot stand here", "name a plain trait")
        return trait


class Mapping:
    def __init__(self, book: Rulebook, source: Source | None) -> None:
        self.book = book
        self.models, self.weapons, self.sides = (Terms(kind, book) for kind in ("model", "weapon", "side"))
        self.systems: list[str] = []
        self.name_columns: list[str] = []  # besides Name and Model
        self.symbols: dict[str, float] = {}  # in inches
        if source:
            self._read(read_document(source))

    @classmethod
    def beside(cls, game: Path, book: Rulebook, files: Files) -> "Mapping":
        path = (game.parent if files.has(game) else game) / MAPPING
        return cls(book, files.read(path) if files.has(path) else None)

    def _read(self, document: Document) -> None:
        report = BoundedReport()
        check(document, "rosters", report)
        report.raise_if_any()
        self.systems = [system.text for system in document.get("systems").entries()]
        self.name_columns = [column.text for column in document.at(["models", "names"]).entries()]
        for symbol, length in document.get("symbols").pairs():
            with report.catching():
                self.symbols[symbol.text] = spellings.distance(length, quoted(symbol.text))
        self.models.read(document.get("models"), report)
        self.weapons.read(document.get("weapons"), report)
        report.raise_if_any()

    def is_for(self, system: str) -> bool:
        return not (system and self.systems) or any(key_of(ours) in key_of(system) for ours in self.systems)

    def kind_of(self, columns: Iterable[str]) -> str | None:
        """Whether a profile with these columns is a model's or a weapon's: the kind whose stats it has most of."""
        names, shares = list(columns), {}
        for terms in (self.models, self.weapons):
            wanted = set(terms.required or terms.stats)
            shares[terms.kind] = len(wanted & terms.stats_in(names)) / max(1, len(wanted))
        return max(shares, key=shares.__getitem__) if any(shares.values()) else None
