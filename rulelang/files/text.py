"""Text from the disk, or from a store that stands in for it."""

import os
import secrets
import shutil
import stat
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from rulelang.language import limits
from rulelang.language.diagnostics import RulesError, mistake, nearest
from rulelang.language.source import Source, Span


class Unreadable(RulesError):
    """A file that gave no text at all, so the mistake is best shown where the file was named."""


def start_of(path: str | Path) -> Span:
    return Source(str(path), "").span()


def _unreadable(path: Path, cause: str, hint: str | None) -> Unreadable:
    return Unreadable(mistake(start_of(path), f'"{path}" {cause}', hint).diagnostics)


def read_source(path: Path, limit: int = limits.FILE_BYTES) -> Source:
    return decoded(path, read_bytes(path, limit))


def decoded(path: Path, content: bytes) -> Source:
    try:
        return _unless_empty(path, content.decode("utf-8-sig"))
    except UnicodeDecodeError as error:
        before = Source(str(path), error.object[: error.start].decode())
        span = before.span(len(before.lines), len(before.lines[-1]) + 1)
        raise mistake(span, "this file is not UTF-8 text", "save it again with the encoding UTF-8") from None


def file_has(path: str | Path, mark: str, within: int) -> bool:
    """Whether the mark is in the file's first so many bytes."""
    with suppress(OSError):
        if os.path.isfile(path):
            with open(path, "rb") as file:
                return mark.encode() in file.read(within)
    return False


def read_bytes(path: Path, limit: int) -> bytes:
    try:
        mode = path.stat().st_mode
        if not stat.S_ISREG(mode):
            what = "a folder, not a file" if stat.S_ISDIR(mode) else "not an ordinary file"
            raise _unreadable(path, f"is {what}", "name a text file")
        with path.open("rb") as file:
            content = file.read(limit + 1)
    except (FileNotFoundError, NotADirectoryError, ValueError):
        raise _missing(path, _names_in(path.parent)) from None
    except OSError as error:
        raise _unreadable(path, "cannot be read", (error.strerror or "check the name").lower()) from None
    if len(content) > limit:
        raise _too_large(path, limit)
    return content


def write_whole(path: Path, text: str, newline: str | None = None) -> None:
    """The old file stays whole until the new one is. Raises OSError."""
    temporary = path.parent / f".rulelang-{secrets.token_hex(8)}"
    try:
        with temporary.open("x", encoding="utf-8", newline=newline) as file:
            if path.exists():
                shutil.copymode(path, temporary)
            file.write(text)
            file.flush()
            os.fsync(file.fileno())
        os.replace(temporary, path)
    finally:
        temporary.unlink(missing_ok=True)


def _unless_empty(path: Path, text: str) -> Source:
    if not text.strip():
        raise _unreadable(path, "is empty", "check that it was saved")
    return Source(str(path), text)


def _missing(path: Path, neighbours: list[str]) -> Unreadable:
    close = nearest(path.name, neighbours)
    return _unreadable(path, "does not exist", f"did you mean {close}?" if close else "check the name and the folder")


def _too_large(path: Path, limit: int) -> Unreadable:
    return _unreadable(path, f"is larger than the limit of {limit:,} bytes", "split it into smaller files")


def _names_in(folder: Path) -> list[str]:
    try:
        return sorted(os.listdir(folder))
    except (OSError, ValueError):
        return []


def joined(folder: Path | None, relative: str | Path) -> Path:
    """A path as a file gives it. A backslash separates folders everywhere, so that files can be shared."""
    if isinstance(relative, str):
        relative = relative.replace("\\", "/")
    return Path(os.path.normpath((folder or Path()) / relative))


def _key(file: str | Path) -> Path:
    return joined(None, str(file))


class Files:
    """The one way that loaders reach other files: on the disk, or among `stored` alone."""

    def __init__(self, stored: Mapping[str, str] | None = None) -> None:
        self._stored = None if stored is None else {_key(file): text for file, text in stored.items()}
        self._names = frozenset(stored or ())
        self.served: dict[str, str] = {}

    def read(self, path: Path) -> Source:
        source = read_source(path) if self._stored is None else self._from_store(path, self._stored)
        self.served[source.file] = source.text
        return source

    @property
    def is_the_disk(self) -> bool:
        return self._stored is None

    def beside(self, source: Source, relative: str, span: Span) -> Source:
        return self.named_at(joined(joined(None, source.file).parent, relative), span)

    def named_at(self, path: Path, span: Span) -> Source:
        try:
            return self.read(path)
        except Unreadable as error:
            raise mistake(span, error.diagnostics[0].message, error.diagnostics[0].hint) from None

    def has(self, path: Path) -> bool:
        return os.path.isfile(path) if self._stored is None else _key(path) in self._stored

    def names_in(self, folder: Path) -> list[str]:
        if self._stored is None:
            return _names_in(folder)
        return sorted(path.name for path in self._stored if path.parent == _key(folder))

    def _from_store(self, path: Path, stored: dict[Path, str]) -> Source:
        text = stored.get(_key(path))
        if text is None:
            raise _missing(path, self.names_in(path.parent))
        if len(text) > limits.FILE_BYTES:
            raise _too_large(path, limits.FILE_BYTES)
        source = _unless_empty(path, text.removeprefix("\ufeff"))
        # A name that was stored with slashes is cited with them, on Windows too.
        return Source(path.as_posix(), source.text) if path.as_posix() in self._names else source


class Overlay(Files):
    """Some texts in front of other files, which are by default the disk's."""

    def __init__(self, texts: Mapping[Path, str], behind: Files | None = None) -> None:
        super().__init__()
        self._texts, self._behind = {_key(path): text for path, text in texts.items()}, behind or Files()

    def read(self, path: Path) -> Source:
        source = Source(str(path), self._texts[_key(path)]) if _key(path) in self._texts else self._behind.read(path)
        self.served[source.file] = source.text
        return source

    def has(self, path: Path) -> bool:
        return self._behind.has(path)

    def names_in(self, folder: Path) -> list[str]:
        return self._behind.names_in(folder)
