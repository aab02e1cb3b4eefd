"""One import from start to end."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path, PurePath
from typing import Any

from rulelang.files.importing.army_list import ArmyList, as_name
from rulelang.files.importing.battlescribe import read_battlescribe, unzipped
from rulelang.files.importing.findings import Findings
from rulelang.files.importing.fitting import Fitter
from rulelang.files.importing.mapping import Mapping
from rulelang.files.importing.spreadsheet import read_spreadsheet
from rulelang.files.importing.stubs import stubs_text
from rulelang.files.importing.writing import force_of, force_text
from rulelang.files.rules import load_program
from rulelang.files.text import Files, decoded, read_bytes
from rulelang.language import limits
from rulelang.language.source import Source

_ZIP = (b"PK\x03\x04", b"PK\x05\x06")


@dataclass(frozen=True)
class Imported:
    game: str
    force: dict[str, Any]
    text: str  # the force as a file
    findings: Findings
    stubs: str | None = None

    @property
    def models(self) -> int:
        return sum(entry.get("count", 1) for entry in self.force["models"])

    def as_data(self) -> dict[str, Any]:
        return {
            "game": self.game,
            "models": self.models,
            "force": self.force,
            "text": self.text,
            "lacking": list(map(asdict, self.findings.lacks)),
            "unplaced": list(map(asdict, self.findings.unplaced)),
            "stubs": self.stubs,
        }


def read_roster(path: Path) -> bytes:
    return read_bytes(path, limits.ROSTER_BYTES)


def import_roster(
    file: str, content: bytes, game: Path, rules: Sequence[Source], files: Files, stubs: str | None = None
) -> Imported:
    """`stubs` names a house rule to start. The force then has that rule's traits, and loads only with it."""
    heading = [f"Imported from {as_name(PurePath(file).name)}. A model has its profile's weapons as well as its own."]
    plain = _imported(file, content, Mapping.beside(game, load_program(rules).book, files), heading)
    if stubs is None:
        return plain
    text = stubs_text(plain.force["name"], plain.findings.lacks, load_program(rules).book)
    book = load_program([*rules, Source(stubs, text)]).book
    heading += [f"It needs the house rule {as_name(PurePath(stubs).name)}."] * bool(plain.findings.lacks)
    whole = _imported(file, content, Mapping.beside(game, book, files), heading)
    for warning in whole.findings.warnings:
        plain.findings.warn(warning.line, warning.message, warning.hint)
    return replace(whole, findings=plain.findings, stubs=text)


def _imported(file: str, content: bytes, mapping: Mapping, heading: list[str]) -> Imported:
    findings = Findings(file)
    army = _army_list(content, mapping, findings)
    _check_size(army, findings)
    fitter = Fitter(army, mapping, findings)
    models = fitter.models()
    findings.check_limit(sum(model.count for model in models), limits.THINGS, "models")
    force = force_of(army.name or _name_of(file), fitter.side(), models)
    if not all(model.base for model in models):
        heading = [*heading, 'A base is 32mm wide unless its profile has a line such as "base: 25mm".']
    text = force_text(force, heading, findings)
    if len(text.encode()) > limits.FILE_BYTES:
        raise findings.refusal(f"the force would be larger than the limit of {limits.FILE_BYTES:,} bytes")
    return Imported(mapping.book.name, force, text, findings)


def _army_list(content: bytes, mapping: Mapping, findings: Findings) -> ArmyList:
    path = Path(findings.file)
    if len(content) > limits.ROSTER_BYTES:
        raise findings.refusal(f'"{path}" is larger than the limit of {limits.ROSTER_BYTES:,} bytes')
    if content.startswith(_ZIP):
        return read_battlescribe(unzipped(content, findings), mapping, findings)
    if path.suffix.lower() in (".ros", ".rosz", ".xml") or content.startswith(b"<"):
        return read_battlescribe(content, mapping, findings)
    return read_spreadsheet(decoded(path, content).text, mapping, findings)


def _check_size(army: ArmyList, findings: Findings) -> None:
    """What a unit shares counts once for each of its models."""
    listings = [listing for model in army.models for listing in (model, *model.weapons)]
    texts = [text for one in listings for text in (*one.cells.values(), *(a.text for a in one.abilities))]
    findings.check_limit(len(army.models), limits.THINGS, "models")
    findings.check_limit(
        max((len(m.weapons) for m in army.models), default=0), limits.ROSTER_WEAPONS, "weapons on one model"
    )
    findings.check_limit(sum(map(len, texts)), limits.ROSTER_BYTES, "characters")
    commas = sum(cell.count(mark) for one in listings for cell in one.cells.values() for mark in ",;\n(")
    findings.check_limit(commas + sum(1 + len(one.abilities) for one in listings), limits.ROSTER_ENTRIES, "entries")


def _name_of(file: str) -> str:
    words = as_name(PurePath(file).stem.replace("-", " ").replace("_", " "))
    return (words.title() if words.islower() else words) or "Force"
