"""From a RULES argument to a game's files and the house rules on top of them."""

import os
import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from rulelang.engine.setup import Setup
from rulelang.files.documents import Document, read_document
from rulelang.files.membership import GAME_HEADING, HOUSE_RULE_HEADING, Buffers, game_named_in, games_near, has_heading
from rulelang.files.rules import find_rules, game_sources, house_rule_path, load_program
from rulelang.files.scenario import SAMPLE_BATTLE, read_setup, rules_of
from rulelang.files.text import Files, joined, read_source
from rulelang.language.diagnostics import Report, mistake, nearest
from rulelang.language.program import Program
from rulelang.language.source import Source

_DISK = Buffers({})


@dataclass(frozen=True)
class FoundRules:
    game: Path  # a folder or a file
    base: tuple[Source, ...]
    house_rules: tuple[Source, ...]
    scenario: Document | None = None  # if that is what was named

    @property
    def house_rule_paths(self) -> list[Path]:
        return [Path(source.file) for source in self.house_rules]

    def program(self) -> Program:
        return load_program([*self.base, *self.house_rules])

    def battle(self) -> Document | None:
        """The scenario that was named, or else the game's sample battle."""
        sample = (self.game if self.game.is_dir() else self.game.parent) / SAMPLE_BATTLE
        if self.scenario or not sample.is_file():
            return self.scenario
        document = read_document(read_source(sample))
        is_for_this_game = _same_file(rules_of(document, (), Files())[0], self.base[0])
        return document if is_for_this_game else None

    def setup(self) -> Setup | None:
        battle = self.battle()
        return read_setup(battle, self.program().book, Files()) if battle else None


def find(name: str, house_rules: Sequence[str] | None = None) -> FoundRules:
    files, more = Files(), list(house_rules or ())
    if Path(name).suffix.lower() in (".yaml", ".yml", ".json"):
        document = read_document(files.read(Path(name)))
        sources = rules_of(document, more, files)
        game = find_rules(document.get("rules").text, joined(None, name).parent)
        base = game_sources(game, files)
        return FoundRules(game, tuple(base), tuple(sources[len(base) :]), document)
    game = find_rules(name)
    if game.is_file():
        source = files.read(game)
        if not GAME_HEADING.search(source.text) and (heading := HOUSE_RULE_HEADING.search(source.text)):
            more.insert(0, str(game))
            game = _game_for(source, heading)
        else:
            game = _whole_game(game)
    base = game_sources(game, files)
    return FoundRules(game, tuple(base), _house_rules(more, game, base))


def _house_rules(names: Sequence[str], game: Path, base: Sequence[Source]) -> tuple[Source, ...]:
    report, sources = Report(), list(base)
    for name in names:
        with report.catching():
            source = read_source(house_rule_path(name, game))
            sources += [] if any(_same_file(source, other) for other in sources) else [source]
    report.raise_if_any()
    return tuple(sources[len(base) :])


def _same_file(one: Source, other: Source) -> bool:
    return os.path.realpath(one.file) == os.path.realpath(other.file)


def _whole_game(file: Path) -> Path:
    """A file of a game's own folder stands for the folder, unless all that lies beside it is whole in itself."""
    folder = file.parent
    main = folder / f"{Path(os.path.abspath(folder)).name}.rules"
    if not GAME_HEADING.search(_DISK.text(main)):
        return file
    others = {path: _DISK.text(path) for path in folder.glob("[!.]*.rules") if path != main}
    parts = [path for path, text in others.items() if not has_heading(text)]
    return folder if file in (main, *parts) and (parts or not others) else file


def _game_for(house_rule: Source, heading: re.Match[str]) -> Path:
    line, wanted = house_rule.text.count("\n", 0, heading.start()) + 1, game_named_in(house_rule.text)
    call = f"name the game first, and add this with --with {house_rule.file}"
    if not wanted:
        hint = f"write: house rule Its Name for Its Game; or {call}"
        raise mistake(house_rule.span(line), "this house rule does not say which game it is for", hint)
    known = []
    places = (Path(os.path.abspath(house_rule.file)), Path.cwd() / Path(house_rule.file).name)
    for main, *_ in (game for place in places for game in games_near(place, _DISK)):
        if (name := game_named_in(_DISK.text(main))) == wanted:
            return _whole_game(main)
        known.append(name)
    message = f'there is no game called "{wanted}" near this file or among the shipped games'
    close = nearest(wanted, known)
    raise mistake(house_rule.span(line), message, f"did you mean {close}?" if close else call)
