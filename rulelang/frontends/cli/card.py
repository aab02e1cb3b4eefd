"""`rulelang card`: a printable reference card."""

import os
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from rulelang.files.text import start_of
from rulelang.frontends import card
from rulelang.frontends.cli import options
from rulelang.frontends.cli.finding import find
from rulelang.frontends.cli.terminal import harmless, say, title
from rulelang.language.diagnostics import mistake


class Format(StrEnum):
    html = "html"
    markdown = "markdown"


def command(
    rules: options.Rules,
    house_rules: options.HouseRules = None,
    format: Annotated[Format | None, typer.Option(help="HTML, unless the file's name ends in .md.")] = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FILE", help="Write the card there instead of printing it.")
    ] = None,
) -> None:
    program = find(rules, house_rules).program()
    if format is None:
        format = Format.markdown if output and output.suffix.lower() in (".md", ".markdown") else Format.html
    text = harmless((card.html if format == Format.html else card.markdown)(card.make_card(program)))
    if output:
        _check_file(output)
        output.write_text(text, encoding="utf-8")
        say(f"Wrote the card for {title(program)} to {output}")
    else:
        # The page says that it is UTF-8, whatever the terminal's encoding is; entities are right in any.
        say(
            text.rstrip("\n").encode("ascii", "xmlcharrefreplace").decode()
            if format == Format.html
            else text.rstrip("\n")
        )


def _check_file(file: Path) -> None:
    """Only an earlier card is ever written over."""
    if file.suffix.lower() == ".pdf":
        raise mistake(
            start_of(file),
            "a card is written as HTML or Markdown",
            "write card.html, and print it to PDF from a browser",
        )
    if not os.path.isdir(file.parent):
        raise mistake(start_of(file), f'there is no folder "{file.parent}"', "make it first")
    if os.path.lexists(file) and not _is_card(file):
        raise mistake(
            start_of(file), f'"{file}" is already there, and is not a card', "name a new file, or delete that one"
        )


def _is_card(file: Path) -> bool:
    if not file.is_file():
        return False
    with file.open("rb") as stream:
        opening = stream.read(200)
    return not opening or card.MARK.encode() in opening
