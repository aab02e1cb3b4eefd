"""A game's folder as one zip file."""

import io
import os
import zipfile
import zlib
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from rulelang.files.documents import read_document
from rulelang.files.kinds import RULES_SUFFIX, SCENARIOS, kind_of
from rulelang.files.scenario import SUFFIXES
from rulelang.files.text import joined
from rulelang.frontends.http.refusals import refusal
from rulelang.frontends.http.responses import Left
from rulelang.language import limits
from rulelang.language.diagnostics import RulesError
from rulelang.language.source import Source

NOT_TEXT = "It cannot be read as UTF-8 text."
TOO_LARGE = f"It is larger than the limit of {limits.FILE_BYTES:,} bytes."


def packed(folder: str, files: Mapping[str, str]) -> bytes:
    """Of the files that are in the folder."""
    home, content = joined(None, folder), io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in files.items():
            path = joined(None, name)
            within = path.relative_to(home) if path.is_relative_to(home) else None
            if within and within.name and ".." not in within.parts:
                archive.writestr(f"{home.name or 'game'}/{within.as_posix()}", _self_contained(within, text, home))
    return content.getvalue()


def _self_contained(path: Path, text: str, home: Path) -> str:
    """A scenario in a copy of a shipped game would otherwise go on naming the shipped one."""
    source = Source(path.as_posix(), text)
    with suppress(RulesError):
        if kind_of(source) in SCENARIOS and (rules := read_document(source).get("rules")).text == home.as_posix():
            span, lines = rules.span(), list(source.lines)
            up = Path(os.path.relpath(".", path.parent)).as_posix()
            lines[span.line - 1] = f'{span.whole_line[: span.column - 1]}"{up}"{span.whole_line[span.end - 1 :]}'
            return "\n".join(lines)
    return text


def unpacked(content: bytes) -> tuple[dict[str, str], list[Left]]:
    """The rules and YAML files, and which of them cannot be read. Nothing is written to a disk."""
    texts, left = {}, []
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            for member in _wanted(archive):
                name = joined(None, member.filename).as_posix()
                try:
                    with io.TextIOWrapper(archive.open(member), encoding="utf-8-sig") as file:
                        texts[name] = file.read(limits.FILE_BYTES + 1)
                except UnicodeDecodeError:
                    left.append(Left(name=name, why=NOT_TEXT))
    except (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, ValueError):
        raise refusal("bad_request", "this is not a whole zip file, or it has a password") from None
    return texts, left


def _wanted(archive: zipfile.ZipFile) -> list[zipfile.ZipInfo]:
    def is_wanted(path: Path) -> bool:
        is_hidden = path.is_absolute() or any(part.startswith(".") for part in path.parts)
        return path.suffix.lower() in (RULES_SUFFIX, *SUFFIXES) and not is_hidden

    members = [member for member in archive.infolist() if is_wanted(joined(None, member.filename))]
    if len(members) > limits.THINGS or sum(member.file_size for member in members) > limits.SAVE_BYTES:
        raise refusal("too_large", f"it holds more than {limits.THINGS:,} files or {limits.SAVE_BYTES:,} bytes")
    return members
