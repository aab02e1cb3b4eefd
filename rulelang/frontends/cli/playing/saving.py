"""Writes saves without ever losing what a file held before."""

import os
from itertools import count
from pathlib import Path

from rulelang.files.text import start_of
from rulelang.frontends.cli.opening import is_save
from rulelang.frontends.cli.terminal import say
from rulelang.game import Game
from rulelang.language.diagnostics import mistake


class Saver:
    def __init__(self, autosave: str | None) -> None:
        self.autosave = autosave
        self.unsaved = False
        self._own: set[str] = set()  # the files that hold the game being played

    def opened(self, file: str) -> None:
        self._own, self.unsaved = {os.path.realpath(file)} if is_save(file) else set(), False

    def write(self, game: Game, file: str) -> None:
        real = os.path.realpath(file)
        if real not in self._own and os.path.exists(real) and (os.path.getsize(real) or not os.path.isfile(real)):
            _set_aside(file)
        game.save(real if os.path.islink(file) else Path(file))
        self._own.add(real)
        self.unsaved = False

    def keep_up(self, game: Game) -> None:
        if self.autosave and self.unsaved:
            self.write(game, self.autosave)


def _set_aside(file: str) -> None:
    if not is_save(file):
        raise mistake(start_of(file), f'"{file}" is already there, and is not a save', "save under another name")
    spare = next(name for number in count(1) if not os.path.lexists(name := f"{file}.{number}.bak"))
    try:
        os.rename(file, spare)
    except OSError as error:
        raise mistake(start_of(file), f'"{file}" cannot be replaced', (error.strerror or "").lower()) from None
    say((f"The game that was in {file} is now in {spare}.", "dim"))
