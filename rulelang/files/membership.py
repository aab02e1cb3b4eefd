"""Which game a file belongs to. An editor's unsaved text counts, and so does a heading that is half typed."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from rulelang.files.rules import SHIPPED, shipped_games
from rulelang.files.text import Files
from rulelang.language.diagnostics import RulesError
from rulelang.language.source import Source

GAME_HEADING = re.compile(r'^game[ \t]+(?:"([^"\n]+)"|(\w[^:#\n]*))', re.MULTILINE)
HOUSE_RULE_HEADING = re.compile(
    r'^house\s+rule\s(?:(?:"[^"\n]*"|[^":#\n])*?\sfor\s+(?:"([^"\n]+)"|(\w[^,:#\n]*)))?', re.MULTILINE
)
_NAME = re.compile(r"\b[A-Z][\w-]+(?: [A-Z][\w-]*)*")
_PROSE = re.compile(r"#.*|assume .*")
_LEVELS_UP = 4


class Membership(NamedTuple):
    game: tuple[Path, ...]  # empty if none was found
    added: tuple[Path, ...] = ()  # the file itself, if it is a house rule or an extension
    guessed: bool = False  # from the names that it uses


class Buffers(Files):
    """The disk, with the editor's open files in front of it."""

    def __init__(self, open_texts: Mapping[Path, str]) -> None:
        super().__init__()
        self._open = open_texts

    def read(self, path: Path) -> Source:
        if path not in self._open:
            return super().read(path)
        text = self._open[path]
        return Files({str(path): text}).read(path) if text.strip() else Source(str(path), text)

    def text(self, path: Path) -> str:
        with suppress(RulesError):
            return self.read(path).text
        return ""

    def rules_in(self, folder: Path) -> list[Path]:
        paths = {folder / name for name in self.names_in(folder)} | {p for p in self._open if p.parent == folder}
        return sorted(path for path in paths if path.suffix.lower() == ".rules" and not path.name.startswith("."))


def has_heading(text: str) -> bool:
    return bool(GAME_HEADING.search(text) or HOUSE_RULE_HEADING.search(text))


def game_named_in(text: str) -> str:
    """By its own heading, or by a house rule's."""
    heading = GAME_HEADING.search(text) or HOUSE_RULE_HEADING.search(text)
    return " ".join((heading[1] or heading[2] or "").split()) if heading else ""


def membership(path: Path, files: Buffers) -> Membership:
    text, own = files.text(path), _games_in(path.parent, files)
    if game := next((game for game in own if path in game), None):
        return Membership(game)
    if GAME_HEADING.search(text):
        return Membership((path,))
    if wanted := game_named_in(text):
        games = (game for game in games_near(path, files) if game_named_in(files.text(game[0])) == wanted)
        return Membership(next(games, ()), (path,))
    above = _games_above(path, files)
    if len(above) == 1:
        return Membership(above[0], (path,))
    return Membership(_likeliest(text, list(games_near(path, files)), files), (path,), guessed=True)


def games_near(path: Path, files: Buffers) -> Iterator[tuple[Path, ...]]:
    """The files of each game that a house rule might mean, the nearest first."""
    return chain(_games_above(path, files), _further_off(path, files))


def _games_above(path: Path, files: Buffers) -> list[tuple[Path, ...]]:
    return [game for folder in path.parents[:_LEVELS_UP] for game in _games_in(folder, files)]


def _games_in(folder: Path, files: Buffers) -> list[tuple[Path, ...]]:
    """The files with no heading are parts of the folder's game: its only one, or the one named after it."""
    texts = {path: files.text(path) for path in files.rules_in(folder)}
    mains = [path for path, text in texts.items() if GAME_HEADING.search(text)]
    main = mains[0] if len(mains) == 1 else folder / f"{folder.name}.rules"
    parts = [path for path, text in texts.items() if not has_heading(text)]
    return [(path, *parts) if path == main else (path,) for path in mains]


def _further_off(path: Path, files: Buffers) -> Iterator[tuple[Path, ...]]:
    beside = [folder / name for folder in path.parents[:3] for name in files.names_in(folder)]
    for folder in (*beside, *(SHIPPED / name for name in shipped_games())):
        if files.has(folder / f"{folder.name}.rules"):
            yield from _games_in(folder, files)


def _likeliest(text: str, games: list[tuple[Path, ...]], files: Buffers) -> tuple[Path, ...]:
    used = _names_in(text)
    shared = {game: len(used & _names_in("\n".join(map(files.text, game)))) for game in games}
    return max((game for game in games if shared[game]), key=shared.__getitem__, default=())


def _names_in(text: str) -> set[str]:
    return set(_NAME.findall(_PROSE.sub("", text)))
