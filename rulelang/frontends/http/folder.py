"""The one folder that `rulelang serve FOLDER` may read and write, and of it only the rules and YAML files."""

import hashlib
import hmac
import os
import secrets
import threading
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from rulelang.files.kinds import RULES_SUFFIX
from rulelang.files.text import write_whole
from rulelang.frontends.http.archives import NOT_TEXT, TOO_LARGE
from rulelang.frontends.http.refusals import refusal
from rulelang.frontends.http.responses import Left
from rulelang.language import limits

_SUFFIXES = (RULES_SUFFIX, ".yaml", ".yml")
_MOST_ENTRIES = 20 * limits.THINGS
_LINK = "It is a link that leads out of the folder, or to another kind of file."


def kept_secret(file: Path) -> bytes:
    """It outlasts the server, so that a page that is left open can save again after a restart."""
    if not file.exists() or not file.read_bytes():
        with open(os.open(file, os.O_CREAT | os.O_WRONLY, 0o600), "wb") as new:
            new.write(secrets.token_bytes(32))
    return file.read_bytes()


class Folder:
    def __init__(self, path: Path, secret: bytes) -> None:
        self.path = path.resolve()
        self.name = f"disk/{self.path.name}"  # in requests
        # Each folder has its own key, so that edits meant for one are never saved to another.
        self.key = hmac.new(secret, os.fsencode(self.path), "sha256").hexdigest()[:32]
        self._writing = threading.Lock()

    def stamp(self) -> str:
        """It changes when any file does."""
        found = [(name, self._times(name)) for name in self._names()]
        return hashlib.sha256(ascii(found).encode()).hexdigest()[:16]

    def texts(self) -> tuple[dict[str, str], list[Left]]:
        """By their names within the folder; and the files that cannot be read."""
        texts, left, size = {}, [], 0
        for name in self._names():
            try:
                if (path := self._real(name)) is None:
                    left.append(Left(name=name, why=_LINK))
                elif path.stat().st_size > limits.FILE_BYTES:
                    left.append(Left(name=name, why=TOO_LARGE))
                else:
                    texts[name] = path.read_text(encoding="utf-8-sig")
                    size += len(texts[name])
            except UnicodeDecodeError:
                left.append(Left(name=name, why=NOT_TEXT))
            except OSError as error:
                left.append(Left(name=name, why=f"{error.strerror}."))
            if size > limits.SAVE_BYTES // 2:
                raise refusal("too_large", f'"{self.path.name}" holds too much text to be one game\'s folder')
        return texts, left

    def write(self, name: str, text: str | None, was: str | None) -> None:
        """Only if the file still holds `was`. None stands for no file."""
        path = self._real(name)
        if path is None:
            raise refusal("forbidden", f'"{name[:100]}" is not a rules or YAML file inside the folder')
        try:
            with self._writing:
                old = path.read_bytes() if path.exists() else None
                now = None if old is None else path.read_text(encoding="utf-8-sig", errors="replace")
                if now not in (was, text):
                    raise refusal("stale", f"{path.name} has changed on the disk")
                if now != text:
                    _replace(path, text, "\r\n" if old and b"\r\n" in old else "\n")
        except OSError as error:
            raise refusal("unavailable", f"{path.name} cannot be written: {str(error.strerror).lower()}") from None

    def _real(self, name: str) -> Path | None:
        """Where a name leads, if the name and the place are both ours."""
        try:
            given, path = Path(name), Path(os.path.realpath(self.path / name))
            is_inside = path.is_relative_to(self.path) and _is_ours(given) and _is_ours(path.relative_to(self.path))
        except (OSError, ValueError):
            return None
        return path if is_inside and (os.path.isfile(path) or not os.path.lexists(path)) else None

    def _names(self) -> list[str]:
        entries = list(islice(self._entries(), _MOST_ENTRIES + 1))
        names = sorted(path.as_posix() for path in entries if _is_ours(path))
        if len(entries) > _MOST_ENTRIES or len(names) > limits.THINGS // 2:
            raise refusal("too_large", f'"{self.path.name}" holds too many files to be one game\'s folder')
        return names

    def _entries(self) -> Iterator[Path]:
        for folder, folders, files in os.walk(self.path):
            folders[:] = [name for name in folders if not name.startswith(".")]
            within = Path(folder).relative_to(self.path)
            yield from (within, *(within / name for name in files))

    def _times(self, name: str) -> tuple[int, int, int] | None:
        try:
            found = path.stat() if (path := self._real(name)) else None
        except OSError:
            return None
        return found and (found.st_mtime_ns, found.st_ctime_ns, found.st_size)


def _is_ours(path: Path) -> bool:
    is_plain = not path.anchor and not any(part.startswith(".") or not part.isprintable() for part in path.parts)
    return is_plain and path.suffix.lower() in _SUFFIXES


def _replace(path: Path, text: str | None, newline: str) -> None:
    if text is None:
        return path.unlink()
    if path.exists() and not os.access(path, os.W_OK):
        raise PermissionError(0, "It is read-only")
    path.parent.mkdir(parents=True, exist_ok=True)
    return write_whole(path, text, newline)
