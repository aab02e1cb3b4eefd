"""Refusals that several commands make."""

import os
from pathlib import Path

from rulelang.files.text import file_has
from rulelang.language.diagnostics import Diagnostic, RulesError


def refusal(message: str, hint: str | None = None) -> RulesError:
    """A fault in the input that is at no place in a file."""
    return RulesError([Diagnostic("", 0, 0, message, hint)])


def check_folder_of(file: Path) -> None:
    if not os.path.isdir(file.parent):
        raise refusal(f'there is no folder "{file.parent}"', "make it first")


def check_unused(file: Path, opening: str | None = None) -> None:
    """A file that starts with `opening` is the command's own earlier output, which may be written over."""
    if os.path.lexists(file) and not (opening and file_has(file, opening, within=len(opening.encode()))):
        raise refusal(f'"{file}" is already there', "name a new file, or delete that one")
