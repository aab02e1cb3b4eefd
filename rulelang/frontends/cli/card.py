"""`rulelang card`: a printable reference card, or a force's datacards."""

import os
from collections.abc import Sequence
from pathlib import Path

import click

from rulelang.files.finding import FoundRules, find
from rulelang.files.importing import import_roster, read_roster
from rulelang.files.mustering import force_alone, is_force
from rulelang.files.rules import load_program
from rulelang.files.text import Files, file_has, read_source
from rulelang.frontends import card
from rulelang.frontends.cli import options
from rulelang.frontends.cli.forces import say_imports
from rulelang.frontends.cli.refusals import check_folder_of, refusal
from rulelang.frontends.cli.terminal import harmless, say, title
from rulelang.language.diagnostics import listed
from rulelang.language.source import Source

_STUBS = "abilities.rules"


@click.command()
@options.rules
@click.option("--force", "forces", metavar="FILE", multiple=True, help="Datacards for a force or a roster. Repeatable.")
@options.house_rules
@click.option("--full", is_flag=True, help="Every line of the rules, not just what players need at the table.")
@click.option("--format", type=click.Choice(["html", "markdown"]), help="HTML, unless the file's name ends in .md.")
@options.file("--output", "-o", help="Write the card there instead of printing it.")
def command(
    rules: str, forces: Sequence[str], house_rules: Sequence[str], full: bool, format: str | None, output: Path | None
) -> None:
    found = find(rules, house_rules)
    program = found.program()
    as_markdown = format == "markdown" if format else output and output.suffix.lower() in (".md", ".markdown")
    if forces:
        decks = [_deck(file, found) for file in forces]
        text = harmless((card.datacards_markdown if as_markdown else card.datacards_html)(title(program), decks))
        what = f"datacards for {listed((deck.force for deck in decks), 'and')}"
    else:
        text = harmless(card.written(program, full, bool(as_markdown)))
        what = f"card for {title(program)}"
    if output:
        _check_file(output)
        output.write_text(text, encoding="utf-8")
        say(f"Wrote the {what} to {output}")
    else:
        say(text.rstrip("\n"))


def _deck(file: str, found: FoundRules) -> card.Deck:
    """A roster is read with empty rules for what the game lacks, so that its cards have the text of those too."""
    rules = [*found.base, *found.house_rules]
    if is_force(file):
        force = read_source(Path(file))
    else:
        imported = import_roster(file, read_roster(Path(file)), found.game, rules, Files(), _STUBS)
        say_imports([imported])
        force, rules = Source(file, imported.text), [*rules, Source(_STUBS, imported.stubs or "")]
    program = load_program(rules)
    return card.make_deck(program, force_alone(force, program.book))


def _check_file(file: Path) -> None:
    """Only an earlier card is ever written over."""
    if file.suffix.lower() == ".pdf":
        raise refusal("a card is written as HTML or Markdown", "write card.html, and print it to PDF from a browser")
    check_folder_of(file)
    is_empty = file.is_file() and not file.stat().st_size
    if os.path.lexists(file) and not (is_empty or file_has(file, card.MARK, within=200)):
        raise refusal(f'"{file}" is already there, and is not a card', "name a new file, or delete that one")
