"""From whatever names some rules, such as a game, a scenario or a house rule, to the game and the house rules on it."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from rulelang.engine.program.program import Program
from rulelang.engine.world.setup import Setup
from rulelang.files.documents import Document, read_document
from rulelang.files.membership import Buffers, Heading, game_named_in, games_in, games_near, heading_of
from rulelang.files.rules import find_rules, game_sources, load_program
from rulelang.files.scenario import (
    SAMPLE_BATTLE,
    SUFFIXES,
    game_of,
    read_setup,
    rules_of,
    shipped_scenario,
    with_house_rules,
)
from rulelang.files.text import Files, read_source
from rulelang.language.diagnostics import mistake, nearest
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

    def setup(self) -> Setup | None:
        """Of the scenario that was named, or else of the game's sample battle."""
        battle = self.scenario or self._sample_battle()
        return read_setup(battle, self.program().book, Files()) if battle else None

    def _sample_battle(self) -> Document | None:
        """One that brings other house rules is checked under them, but says nothing about these rules."""
        file = (self.game if self.game.is_dir() else self.game.parent) / SAMPLE_BATTLE
        if not file.is_file():
            return None
        battle = read_document(read_source(file))
        its_rules, ours = rules_of(battle, (), Files()), set(map(_real_path, (*self.base, *self.house_rules)))
        if ours.issuperset(map(_real_path, its_rules)):
            return battle
        if _real_path(its_rules[0]) in ours:
            read_setup(battle, load_program(its_rules).book, Files())
        return None


def find(name: str, house_rules: Sequence[str] | None = None) -> FoundRules:
    if Path(name).suffix.lower() in SUFFIXES:
        return _of_scenario(read_document(read_source(Path(name))), house_rules or ())
    if shipped := shipped_scenario(Path(name)):
        return _of_scenario(read_document(read_source(shipped)), house_rules or ())
    game, added = find_rules(name), list(house_rules or ())
    if game.is_file():
        source = read_source(game)
        if (heading := heading_of(source.text)) and heading.is_house_rule:
            added.insert(0, str(game))
            game = _game_for(source, heading)
        game = _whole_game(game)
    base = game_sources(game, Files())
    return FoundRules(game, tuple(base), tuple(with_house_rules(base, added, game, Files())[len(base) :]))


def _of_scenario(scenario: Document, house_rules: Sequence[str]) -> FoundRules:
    game = game_of(scenario, Files())
    base, sources = game_sources(game, Files()), rules_of(scenario, house_rules, Files())
    found = FoundRules(game, tuple(base), tuple(sources[len(base) :]), scenario)
    found.setup()  # or a mistyped "with" would silently leave its house rules out
    return found


def _real_path(source: Source) -> str:
    return os.path.realpath(source.file)


def _whole_game(file: Path) -> Path:
    """A file of a game's own folder stands for the folder, unless all that lies beside it is whole in itself."""
    path = Path(os.path.abspath(file))
    parts = next((game[1:] for game in games_in(path.parent, _DISK) if path in game), ())
    is_main = path.stem == path.parent.name and (parts or _DISK.rules_in(path.parent) == [path])
    return file.parent if is_main or path in parts else file


def _game_for(house_rule: Source, heading: Heading) -> Path:
    span, call = house_rule.span(heading.line), f"name the game first, and add this with --with {house_rule.file}"
    if not heading.game:
        hint = f"write: house rule Its Name for Its Game; or {call}"
        raise mistake(span, "this house rule does not say which game it is for", hint)
    known = []
    places = (Path(os.path.abspath(house_rule.file)), Path.cwd() / Path(house_rule.file).name)
    for main, *_ in (game for place in places for game in games_near(place, _DISK)):
        if (name := game_named_in(_DISK.text(main))) == heading.game:
            return main
        known.append(name)
    message = f'there is no game called "{heading.game}" near this file or among the shipped games'
    close = nearest(heading.game, known)
    raise mistake(span, message, f"did you mean {close}?" if close else call)
