"""Which game a file belongs to. An editor's unsaved text counts, and so does a heading that is half typed."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import lru_cache
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from rulelang.data import SHIPPED
from rulelang.files.rules import HOUSE_RULES, shipped_games
from rulelang.files.text import Files
from rulelang.language.diagnostics import RulesError
from rulelang.language.source import Source

_GAME = re.compile(r'game +(?:"([^"]+)"|(\w[^:#]*))')
_HOUSE_RULE = re.compile(r'house +rule (?:(?:"[^"]*"|[^":#])*? for +(?:"([^"]+)"|(\w[^,:#]*)))?')
_AS_TYPED = str.maketrans("“”„″‘’′\t\u00a0", '""""\'\'\'  ')
_NAME = re.compile(r"\b[A-Z][\w-]+(?: [A-Z][\w-]*)*")
_PROSE = re.compile(r"#.*|(assume|says) .*")
_LEVELS_UP = 4


class Heading(NamedTuple):
    is_house_rule: bool
    game: str  # empty for a house rule that does not say
    line: int


class Membership(NamedTuple):
    game: tuple[Path, ...]  # empty if none was found
    added: Path | None = None  # the file itself, if it is a house rule or an extension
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


@lru_cache(maxsize=256)
def heading_of(text: str) -> Heading | None:
    """A game's if there is one, as a file may have house rules under its game."""
    lines = Source("", unicodedata.normalize("NFC", text).translate(_AS_TYPED)).lines
    margin = next((len(line) - len(line.lstrip()) for line in lines if line.partition("#")[0].strip()), 0)
    for pattern in (_GAME, _HOUSE_RULE):
        for number, line in enumerate(lines, 1):
            if found := pattern.match(line, margin):
                return Heading(pattern is _HOUSE_RULE, " ".join((found[1] or found[2] or "").split()), number)
    return None


def game_named_in(text: str) -> str:
    heading = heading_of(text)
    return heading.game if heading else ""


def membership(path: Path, files: Buffers) -> Membership:
    text = files.text(path)
    if game := next((game for game in games_in(path.parent, files) if path in game), None):
        return Membership(game)
    if (heading := heading_of(text)) and not heading.is_house_rule:
        return Membership((path,))
    if heading and heading.game:
        games = (game for game in games_near(path, files) if game_named_in(files.text(game[0])) == heading.game)
        return Membership(next(games, ()), path)
    above = _games_above(path, files)
    if len(above) == 1:
        return Membership(above[0], path)
    return Membership(_likeliest(text, list(games_near(path, files)), files), path, guessed=True)


def games_near(path: Path, files: Buffers) -> Iterator[tuple[Path, ...]]:
    """The files of each game that a house rule might mean, the nearest first."""
    return chain(_games_above(path, files), _further_off(path, files))


def house_rules_near(path: Path, game: Path, files: Buffers) -> list[Path]:
    """The others that are for the game whose main file this is: beside the path, or with the game."""
    name, found = game_named_in(files.text(game)), []
    for other in dict.fromkeys([*files.rules_in(path.parent), *files.rules_in(game.parent / HOUSE_RULES)]):
        heading = heading_of(files.text(other))
        if other != path and heading and heading.is_house_rule and heading.game in (name, ""):
            found.append(other)
    return found


def _games_above(path: Path, files: Buffers) -> list[tuple[Path, ...]]:
    return [game for folder in path.parents[:_LEVELS_UP] for game in games_in(folder, files)]


def games_in(folder: Path, files: Buffers) -> list[tuple[Path, ...]]:
    """The files with no heading are parts of the folder's game: its only one, or the one named after it."""
    headings = {path: heading_of(files.text(path)) for path in files.rules_in(folder)}
    mains = [path for path, heading in headings.items() if heading and not heading.is_house_rule]
    main = mains[0] if len(mains) == 1 else folder / f"{folder.name}.rules"
    parts = [path for path, heading in headings.items() if not heading]
    return [(path, *parts) if path == main else (path,) for path in mains]


def _further_off(path: Path, files: Buffers) -> Iterator[tuple[Path, ...]]:
    beside = [folder / name for folder in path.parents[:3] for name in files.names_in(folder)]
    for folder in (*beside, *(SHIPPED / name for name in shipped_games())):
        if files.has(folder / f"{folder.name}.rules"):
            yield from games_in(folder, files)


def _likeliest(text: str, games: list[tuple[Path, ...]], files: Buffers) -> tuple[Path, ...]:
    used = _names_in(text)
    shared = {game: len(used & _names_in("\n".join(map(files.text, game)))) for game in games}
    return max((game for game in games if shared[game]), key=shared.__getitem__, default=())


def _names_in(text: str) -> set[str]:
    return set(_NAME.findall(_PROSE.sub("", text)))
