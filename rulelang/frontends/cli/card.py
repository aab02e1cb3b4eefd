"""`rulelang card`: a printable reference card."""

import os
from collections.abc import Sequence
from pathlib import Path

import click

from rulelang.files.finding import find
from rulelang.files.text import file_has
from rulelang.frontends import card
from rulelang.frontends.cli import options
from rulelang.frontends.cli.tables import refusal
from rulelang.frontends.cli.terminal import harmless, say, title


@click.command()
@options.rules
@options.house_rules
@click.option("--format", type=click.Choice(["html", "markdown"]), help="HTML, unless the file's name ends in .md.")
@options.file("--output", "-o", help="Write the card there instead of printing it.")
def command(rules: str, house_rules: Sequence[str], format: str | None, output: Path | None) -> None:
    program = find(rules, house_rules).program()
    as_markdown = format == "markdown" if format else output and output.suffix.lower() in (".md", ".markdown")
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
