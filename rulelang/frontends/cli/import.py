"""`rulelang import`: a force from a BattleScribe roster or a spreadsheet."""

import shlex
from collections.abc import Sequence
from pathlib import Path

import click

from rulelang.files.finding import find
from rulelang.files.importing import Imported, import_roster, read_roster
from rulelang.files.scenario import SUFFIXES
from rulelang.files.text import Files
from rulelang.frontends.cli import options
from rulelang.frontends.cli.refusals import check_folder_of, check_unused, refusal
from rulelang.frontends.cli.terminal import print_json, say, show_diagnostics, to_stderr
from rulelang.language.diagnostics import counted


@click.command()
@click.argument("roster", help="A BattleScribe roster (.ros or .rosz), or a CSV file.")
@click.option("--game", metavar="RULES", required=True, help="A shipped game, or a game's folder or file.")
@options.house_rules
@options.file("--output", "-o", help="Write the force to this new file instead of printing it.")
@options.file("--stubs", help="Start a house rule, in this new file, for the abilities that the game lacks.")
@options.as_json
def command(
    roster: str, game: str, house_rules: Sequence[str], output: Path | None, stubs: Path | None, as_json: bool
) -> None:
    _check_new(output, SUFFIXES[:2])
    _check_new(stubs, (".rules",))
    content, found = read_roster(Path(roster)), find(game, house_rules)
    rules = [*found.base, *found.house_rules]
    imported = import_roster(roster, content, found.game, rules, Files(), str(stubs) if stubs else None)
    for file, text in ((stubs, imported.stubs), (output, imported.text)):
        if file and text:
            with file.open("x", encoding="utf-8") as stream:
                stream.write(text)
    if as_json:
        print_json(True, imported.findings.warnings, **imported.as_data())
        return
    if not output:
        say(imported.text.rstrip("\n"))
    with to_stderr():
        _show_findings(imported)
        _show_files(imported, output, stubs)


def _check_new(file: Path | None, suffixes: Sequence[str]) -> None:
    if file is None:
        return
    check_unused(file)
    if file.suffix.lower() not in suffixes:
        raise refusal(f'"{file}" should end in {suffixes[0]}', "other commands tell what a file is by its ending")
    check_folder_of(file)


def _show_findings(imported: Imported) -> None:
    findings = imported.findings
    if findings.warnings:
        show_diagnostics(findings.warnings)
        say()
    if findings.lacks:
        say((f"Abilities and special rules that {imported.game} lacks:", "bold"))
        for lack in findings.lacks:
            say("  ", lack.heading)
            for text in lack.texts:
                say("    ", (text, "dim"))
        say()
    for sentence in findings.passed_over():
        say(sentence)


def _show_files(imported: Imported, output: Path | None, stubs: Path | None) -> None:
    lacks = len(imported.findings.lacks)
    if output:
        say(f"Wrote {counted(imported.models, 'model')} to {output}")
    if stubs:
        needed = f"; the force needs --with {shlex.quote(str(stubs))}" * bool(lacks)
        say(f"Wrote {counted(lacks, 'empty rule')} to {stubs}{needed}")
    elif lacks:
        say("To write the rules that it lacks, import it again with --stubs abilities.rules")
