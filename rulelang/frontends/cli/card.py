"""`rulelang card`: a printable reference card."""

import os
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from rulelang.files.finding import find
from rulelang.files.text import file_has
from rulelang.frontends import card
from rulelang.frontends.cli import options
from rulelang.frontends.cli.tables import refusal
from rulelang.frontends.cli.terminal import harmless, say, title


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
    as_markdown = format == Format.markdown if format else output and output.suffix.lower() in (".md", ".markdown")
    text = harmless((card.markdown if as_markdown else card.html)(card.make_card(program)))
    if output:
        _check_file(output)
        output.write_text(text, encoding="utf-8")
        say(f"Wrote the card for {title(program)} to {output}")
    else:
        say(text.rstrip("\n"))


def _check_file(file: Path) -> None:
    """Only an earlier card is ever written over."""
    if file.suffix.lower() == ".pdf":
        raise refusal("a card is written as HTML or Markdown", "write card.html, and print it to PDF from a browser")
    if not os.path.isdir(file.parent):
        raise refusal(f'there is no folder "{file.parent}"', "make it first")
    is_empty = file.is_file() and not file.stat().st_size
    if os.path.lexists(file) and not (is_empty or file_has(file, card.MARK, within=200)):
        raise refusal(f'"{file}" is already there, and is not a card', "name a new file, or delete that one")
