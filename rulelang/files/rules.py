"""Finds a game's rules and its house rules, and compiles them."""

import os
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

from rulelang.compiler.compiling import compile_rules
from rulelang.data import SHIPPED as SHIPPED
from rulelang.data import cache_folder, keeps_compiled_rules
from rulelang.engine.program.program import Program
from rulelang.files.kept import compiled_once
from rulelang.files.text import Files, joined, start_of
from rulelang.language.diagnostics import Report, listed, mistake, nearest
from rulelang.language.source import Source, Span

HOUSE_RULES = "house-rules"
_SUFFIX = ".rules"


def shipped_games() -> list[str]:
    return sorted({path.parent.name for path in SHIPPED.glob(f"*/*{_SUFFIX}")})


def find_rules(
    name_or_path: str | Path, relative_to: Path | None = None, files: Files | None = None, span: Span | None = None
) -> Path:
    """`relative_to` is a folder. What is found there comes before a shipped game of the same name."""
    files, path = files or Files(), joined(relative_to, name_or_path)
    if _rules_in(path, files) or (path.suffix.lower() == _SUFFIX and files.has(path)):
        return path
    if str(name_or_path) in shipped_games():
        return SHIPPED / name_or_path
    span, games = span or start_of(name_or_path), f"the shipped games are {listed(shipped_games(), 'and')}"
    if files.has(path):
        raise mistake(span, f'"{name_or_path}" is not a rules file', f"the name of one ends in {_SUFFIX}")
    if files.names_in(path):
        raise mistake(span, f'the folder "{path}" has no {_SUFFIX} file in it', games)
    close = nearest(path.name, [*shipped_games(), *_rules_in(path.parent, files)])
    hint = f"did you mean {close}?" if close else f"name a folder or a {_SUFFIX} file; {games}"
    raise mistake(span, f'there is no game or rules file called "{name_or_path}"', hint)


def game_paths(path: Path, files: Files) -> list[Path]:
    main = Path(os.path.abspath(path)).name + _SUFFIX
    names = sorted(_rules_in(path, files), key=lambda name: (name != main, name))
    return [path / name for name in names] or [path]


def game_sources(path: Path, files: Files) -> list[Source]:
    report, sources = Report(), []
    for file in game_paths(path, files):
        with report.catching():
            sources.append(files.read(file))
    report.raise_if_any()
    return sources


def house_rule_path(
    name_or_path: str | Path,
    game: Path,
    relative_to: Path | None = None,
    files: Files | None = None,
    span: Span | None = None,
) -> Path:
    files, path = files or Files(), joined(relative_to, name_or_path)
    shelf = (game.parent if files.has(game) else game) / HOUSE_RULES
    if files.has(path):
        return path
    shelved = [name.removesuffix(_SUFFIX) for name in _rules_in(shelf, files)]
    if (name := str(name_or_path).removesuffix(_SUFFIX)) in shelved:
        return shelf / (name + _SUFFIX)
    hint = f"name a {_SUFFIX} file" + (f", or one that comes with the game: {listed(shelved)}" if shelved else "")
    close = nearest(path.name, [*shelved, *_rules_in(path.parent, files)])
    message = f'there is no house rule or file called "{name_or_path}"'
    raise mistake(span or start_of(name_or_path), message, f"did you mean {close}?" if close else hint)


def load_program(sources: Sequence[Source], uncorrected: frozenset[str] = frozenset()) -> Program:
    return _compiled(tuple(sources), uncorrected)


@lru_cache(maxsize=16)
def _compiled(sources: tuple[Source, ...], uncorrected: frozenset[str]) -> Program:
    # An old save's readings are classes made for it alone, which cannot be pickled.
    if keeps_compiled_rules.get() and not uncorrected and (folder := cache_folder()):
        return compiled_once(folder, sources)
    return compile_rules(sources, uncorrected)


def _rules_in(folder: Path, files: Files) -> list[str]:
    # Editors and archives leave hidden files such as `._game.rules` beside the real ones.
    return [name for name in files.names_in(folder) if name.lower().endswith(_SUFFIX) and not name.startswith(".")]
