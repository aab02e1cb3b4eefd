"""A save: the text of the rules and the scenario, the seed, and every answer so far."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Literal, NamedTuple

from rulelang.files.schemas import first_fault
from rulelang.files.text import read_source, start_of, write_whole
from rulelang.language import limits
from rulelang.language.diagnostics import mistake
from rulelang.language.source import Source

FORMAT = "rulelang save"
MARK = f'"{FORMAT}"'  # even a damaged save is known by it
VERSION = 1
Dice = Literal["auto", "manual"]


class Answer(NamedTuple):
    """One entry of a game's history."""

    prompt: str  # the prompt's name
    side: str | None
    value: Any
    asked: bool = True  # false for dice that the game rolled, and for a choice with one option


class Origin(NamedTuple):
    """All that a game starts from."""

    scenario: str
    rules: tuple[str, ...]
    files: dict[str, str]  # the text of those, and of the forces
    seed: int
    dice: Dice
    corrections: tuple[str, ...] = ()  # those that it is played under; the first release had none

    @classmethod
    def of(cls, stored: Mapping[str, Any]) -> "Origin":
        """From its fields as JSON holds them."""
        rules, corrections = tuple(stored["rules"]), tuple(stored.get("corrections", ()))
        return cls(stored["scenario"], rules, dict(stored["files"]), int(stored["seed"]), stored["dice"], corrections)


def as_document(origin: Origin, history: list[Answer], bots: Mapping[str, str] | None = None) -> dict[str, Any]:
    heading = {"format": FORMAT, "version": VERSION}
    lists = {"rules": list(origin.rules), "corrections": list(origin.corrections)}
    seats = {"bots": dict(bots)} if bots else {}
    return {**heading, **origin._asdict(), **lists, **seats, "history": [a._asdict() for a in history]}


def write_save(path: Path, document: dict[str, Any]) -> None:
    try:
        write_whole(path, json.dumps(document))
    except OSError as error:
        raise mistake(start_of(path), f'"{path}" cannot be written', (error.strerror or "").lower()) from None


def read_save(path: Path) -> tuple[Origin, list[Answer]]:
    return parse_save(read_source(path, limits.SAVE_BYTES))


def bots_in(save: Source) -> dict[str, str]:
    """The bot of each side that had one. The save must be one that opens."""
    return dict(json.loads(save.text).get("bots", {}))


def parse_save(source: Source) -> tuple[Origin, list[Answer]]:
    try:
        document = json.loads(source.text)
    except json.JSONDecodeError as error:
        span = source.span(error.lineno, error.colno, error.colno + 1)
        raise mistake(span, "this is not a whole save: it is damaged here, or is another kind of file") from None
    except (RecursionError, ValueError):
        raise mistake(
            start_of(source.file), "this is not a save: it is nested too deep, or has a huge number"
        ) from None
    return from_document(document, source.file)


def from_document(document: object, file: str) -> tuple[Origin, list[Answer]]:
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise mistake(start_of(file), "this is not a rulelang save")
    if isinstance(version := document.get("version"), int) and version > VERSION:
        message = f"this save has format version {version}, and this rulelang reads up to {VERSION}"
        raise mistake(start_of(file), message, "install a newer rulelang")
    if fault := first_fault(document, "save"):
        raise mistake(start_of(file), f"this save is damaged at {fault[:80]}")
    return Origin.of(document), [Answer(**entry) for entry in document["history"]]
