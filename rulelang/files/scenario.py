"""From a scenario file to the rules that it names and the Setup that it describes."""

import os
from collections.abc import Sequence
from pathlib import Path

from rulelang.data import SHIPPED
from rulelang.engine.world.setup import Setup
from rulelang.files import saves
from rulelang.files.documents import BoundedReport, Document
from rulelang.files.forces import Forces
from rulelang.files.layout import Layout
from rulelang.files.position import read_start
from rulelang.files.rules import find_rules, game_sources, house_rule_path, shipped_games
from rulelang.files.schemas import check
from rulelang.files.sheets import Sheets
from rulelang.files.spellings import name_in
from rulelang.files.text import Files, joined, start_of
from rulelang.language.declarations.rulebook import Rulebook
from rulelang.language.diagnostics import listed, mistake, nearest
from rulelang.language.source import Source

SAMPLE_BATTLE = "battle.yaml"
SUFFIXES = (".yaml", ".yml", ".json")


def find_scenario(name_or_path: str | Path) -> Path:
    path, span = Path(name_or_path), start_of(name_or_path)
    if os.path.isfile(path / SAMPLE_BATTLE):
        return path / SAMPLE_BATTLE
    if str(name_or_path) in shipped_games() and not os.path.isfile(path):
        return SHIPPED / path / SAMPLE_BATTLE
    if os.path.isdir(path):
        raise mistake(span, f'the folder "{path}" has no {SAMPLE_BATTLE}', "name a scenario file")
    if path.suffix.lower() == ".rules":
        hint = f'name a scenario whose "rules" is this file; for a house rule, name its game and add --with {path}'
        raise mistake(span, f'"{path}" is a rules file, not a scenario', hint)
    if os.path.exists(path):
        return path
    neighbours = [name for name in Files().names_in(path.parent) if name.lower().endswith(SUFFIXES)]
    if str(game := path.parent) in shipped_games():  # another scenario that comes with it, as GAME/NAME
        if os.path.isfile(shipped := SHIPPED / path.with_suffix(".yaml")):
            return shipped
        neighbours += [f"{game}/{file.stem}" for file in (SHIPPED / game).glob("*.yaml")]
    close = nearest(path.name, [*shipped_games(), *neighbours]) or nearest(str(path), neighbours)
    hint = f"did you mean {close}?" if close else f"name a scenario file, or one of {listed(shipped_games())}"
    raise mistake(span, f'there is no scenario or game called "{name_or_path}"', hint)


def game_of(scenario: Document, files: Files) -> Path:
    name = scenario.get("rules")
    if name.is_single:
        return find_rules(name_in(name), _folder_of(scenario), files, name.span())
    if scenario.get("files") and scenario.get("seed"):
        if scenario.get("format").text != saves.FORMAT:
            raise mistake(scenario.span(), f'this looks like a save, but its "format" is not "{saves.FORMAT}"')
        hint = "name the scenario that it began with; Game.load, play, actions, odds and simulate can open a save"
        raise mistake(start_of(scenario.source.file), "this is a save, not a scenario", hint)
    report = BoundedReport()
    check(scenario, "scenario", report)
    report.raise_if_any()
    hint = f'add a line like "rules: {next(iter(shipped_games()), "my-game")}", or give a path from this file'
    raise mistake(scenario.span(), "this scenario does not say which rules it is for", hint)


def rules_of(document: Document, house_rules: Sequence[str | Path], files: Files) -> list[Source]:
    """The game, then the scenario's own `with`, then `house_rules`."""
    report, game = BoundedReport(), game_of(document, files)
    sources = game_sources(game, files)
    for entry in document.get("with").entries():
        with report.catching():
            path = house_rule_path(name_in(entry), game, _folder_of(document), files, entry.span())
            sources.append(files.named_at(path, entry.span()))
    with report.catching():
        sources = with_house_rules(sources, house_rules, game, files)
    report.raise_if_any()
    return sources


def with_house_rules(sources: Sequence[Source], names: Sequence[str | Path], game: Path, files: Files) -> list[Source]:
    """A file that is named twice counts once."""
    report, added = BoundedReport(), []
    for name in names:
        with report.catching():
            added.append(files.read(house_rule_path(name, game, None, files)))
    report.raise_if_any()
    return list({os.path.abspath(source.file): source for source in (*sources, *added)}.values())


def _folder_of(scenario: Document) -> Path:
    return joined(None, scenario.source.file).parent


def read_setup(document: Document, book: Rulebook, files: Files) -> Setup:
    """The readers go on past what the schema has reported, so that one run shows every mistake."""
    report, setup = BoundedReport(), Setup(None)
    check(document, "scenario", report)
    sheets = Sheets(book, setup, report)
    sheets.fill(setup.roster.game, [document], document.span())
    layout = Layout(document, sheets)
    forces = Forces(document, sheets, layout, files)
    forces.read()
    if not forces.complete or not setup.roster.every("side"):
        report.raise_if_any()
    if forces.complete and not book.neutral and len(setup.roster.every("side")) == 1:
        hint = 'add another; for a solo game, the rules declare a "neutral side"'
        report.add(document.key_span(["sides"]), "this scenario needs two or more sides", hint)
    layout.read_scenery()
    layout.check_fit()
    setup.deal_cards(book)
    sheets.resolve()
    if document.get("start"):
        setup.start = read_start(document.get("start"), sheets, layout)
    report.raise_if_any()
    if not setup.roster.every("model"):
        raise mistake(document.key_span(["sides"]), "this scenario has no models", 'list some in a side\'s "models"')
    return setup
