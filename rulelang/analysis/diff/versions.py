"""A scenario's rules without and with the house rules."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from rulelang.analysis.diff.positions import fitted, of_setup
from rulelang.analysis.diff.report import Data
from rulelang.analysis.symbols.declared import declared_by, written_lines
from rulelang.engine.force_limits import broken_limits, refuse_for
from rulelang.engine.program.program import Program
from rulelang.engine.world.setup import Setup
from rulelang.files.documents import Document, read_document
from rulelang.files.rules import load_program
from rulelang.files.saves import Origin
from rulelang.files.scenario import find_scenario, game_of, read_setup, rules_of
from rulelang.files.text import Files, Overlay, start_of
from rulelang.game import Game, code_for
from rulelang.language.declarations.rulebook import Remark, Rulebook
from rulelang.language.diagnostics import RulesError, mistake
from rulelang.language.source import Source

_NEW_NAMES = "The new names"


@dataclass(frozen=True)
class Versions:
    scenario: Path
    game: Path
    before: Program  # with the scenario's own house rules, and with the new names, so that a name is no difference
    after: Program
    setup: Setup  # read with the house rules, as it may use what only they declare
    texts: Mapping[Path, str] = field(default_factory=dict)  # files that stand in front of the others
    others: Files = field(default_factory=Files)

    def files(self) -> Files:
        return Overlay(self.texts, self.others)

    @property
    def programs(self) -> tuple[Program, Program]:
        return self.before, self.after

    @property
    def house_rules(self) -> list[str]:
        """The names of those that are being compared."""
        return [name for name in self.after.book.house_rules if name not in self.before.book.house_rules]

    def setups(self, position: Data) -> list[Setup]:
        """One for each version, or none if either refuses the position."""
        before, after = (fitted(position, program.book) for program in self.programs)
        try:
            old = Document.of(before, "position")
            new = old if after == before else Document.of(after, "position")
            return [read_setup(old, self.before.book, Files()), read_setup(new, self.after.book, Files())]
        except RulesError:
            return []

    def limits_broken(self) -> tuple[list[Remark], list[Remark]]:
        """By the scenario's forces, before and after."""
        if not any(program.force_limits for program in self.programs):
            return [], []
        asks, setups = self.setup.size is None, self.setups(of_setup(self.setup, self.after.book))
        before = broken_limits(code_for(self.before, asks), setups[0]) if setups else []
        return before, broken_limits(code_for(self.after, asks), self.setup)

    def games(self, position: Data) -> list[Game]:
        """Likewise, with the dice left to the caller."""
        setups, origin = self.setups(position), Origin("position", (), {}, 0, "manual")
        return [Game(code_for(p, False), setup, origin) for p, setup in zip(self.programs, setups, strict=False)]


def house_rule_files(program: Program) -> list[str]:
    files = {file for file, _ in program.book.origins} - {program.book.game.span.file}
    return [source.file for source in program.sources if source.file in files]


def _renamed(before: Rulebook, after: Rulebook) -> dict[str, str]:
    known = {symbol.name for line in written_lines(before.tree) for symbol in declared_by(*line)}
    return {old: new for old, new in after.former_names.items() if old in known}


def open_versions(
    scenario: str | Path,
    house_rules: Sequence[str | Path],
    texts: Mapping[Path, str] | None = None,
    ignore_limits: bool = False,
    others: Files | None = None,
) -> Versions:
    """A force is refused only for a limit that it breaks under both. Any other is part of what the change does."""
    files, path = Overlay(texts or {}, others), Path(scenario) if texts or others else find_scenario(scenario)
    document = read_document(files.read(path))
    old, new = rules_of(document, (), files), rules_of(document, house_rules, files)
    if len(new) == len(old):
        hint = 'name a house rule that is not in the scenario\'s own "with"'
        raise mistake(start_of(path), "there is nothing to compare: both versions have the same rules", hint)
    before, after = load_program(old), load_program(new)
    if renamed := _renamed(before.book, after.book):
        lines = [f'house rule "{_NEW_NAMES}":', *(f'    rename "{was}" to "{now}"' for was, now in renamed.items())]
        before = load_program([*old, Source(f"{_NEW_NAMES}.rules", "\n".join(lines))])
    setup = read_setup(document, after.book, files)
    versions = Versions(path, game_of(document, files), before, after, setup, texts or {}, others or Files())
    if not ignore_limits:
        was, now = versions.limits_broken()
        refuse_for([limit for limit in now if limit.about in {other.about for other in was}])
    return versions
