"""The open files, their games, and what is wrong with them."""

from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from rulelang.analysis.checker import find_holes
from rulelang.analysis.symbols import Index, builds_on, mended, parses
from rulelang.engine.world.setup import Setup
from rulelang.files.finding import FoundRules
from rulelang.files.membership import Buffers, Membership, game_named_in, heading_of, house_rules_near, membership
from rulelang.language.diagnostics import Diagnostic, Report, RulesError
from rulelang.language.source import Source, Span
from rulelang.language.syntax.parser import parse


class Problem(NamedTuple):
    diagnostic: Diagnostic
    code: str | None = None  # the checker's kind of finding
    cause: Diagnostic | None = None  # the game's own line, where a house rule is what broke it


class Project:
    def __init__(self) -> None:
        self._open: dict[Path, str] = {}
        self._files = Buffers(self._open)
        self._last_good: dict[Path, Source] = {}
        self._memberships: dict[Path, Membership] = {}
        self._under: dict[Path, list[Path]] = {}  # the house rules that each builds on, as of its last check

    def change(self, path: Path, text: str) -> None:
        if path not in self._last_good:
            with suppress(RulesError):
                self._mended(self._files.read(path))  # as it was saved
        self._open[path] = text

    def close(self, path: Path) -> None:
        self._open.pop(path, None)
        self._memberships.pop(path, None)
        self._under.pop(path, None)

    def source(self, path: Path) -> Source:
        return Source(str(path), self._files.text(path))

    def readable(self, path: Path) -> Source:
        """With the last good version of each line that has a mistake."""
        return self._mended(self.source(path))

    def index(self, path: Path) -> Index:
        found = self._membership(path)
        return self._index_of(*found.game, *self._under.get(path, ()), *filter(None, [found.added]))

    def indexes_with(self, path: Path) -> list[Index]:
        """Its own, and those of the open house rules for the same game."""
        game = self._membership(path).game
        others = [other for other in self._open if game and self._membership(other).game == game]
        return list(dict.fromkeys(map(self.index, (path, *others))))

    def problems(self) -> dict[Path, list[Problem]]:
        """In every file of every game that has a file open."""
        found: dict[Path, list[Problem]] = {path: [] for path in self._open}
        memberships = dict.fromkeys(map(self._membership, self._open))
        for problem in dict.fromkeys(problem for each in memberships for problem in self._problems(each)):
            found.setdefault(Path(problem.diagnostic.file), []).append(problem)
        for path in self._open:
            self.readable(path)
        return found

    def _index_of(self, *paths: Path) -> Index:
        return _index(tuple(map(self.readable, paths)))

    def _mended(self, source: Source) -> Source:
        readable = mended(source, self._last_good.get(Path(source.file)))
        if parses(readable):
            self._last_good[Path(source.file)] = readable
        return readable

    def _membership(self, path: Path) -> Membership:
        source = self.source(path)
        if path not in self._memberships or heading_of(source.text) or parses(source):  # else the heading is mistyped
            self._memberships[path] = membership(path, self._files)
        return self._memberships[path]

    def _problems(self, found: Membership) -> list[Problem]:
        try:
            game = tuple(map(self._files.read, found.game))
            added = self._files.read(found.added) if found.added else None
        except RulesError as error:
            return [Problem(fault) for fault in error.diagnostics]
        if not added:
            return _check(game, ())
        if not game:
            return _without_a_game(added)
        new = _brought_by(added, game, self._built_on(added, game))
        note = f'read as an addition to {game_named_in(game[0].text)}; a house rule can say "for Its Game"'
        return _check(game, ()) + [_noted(problem, note) if found.guessed else problem for problem in new]

    def _built_on(self, house_rule: Source, game: tuple[Source, ...]) -> tuple[Source, ...]:
        """Looked for only if the house rule does not stand on the game alone."""
        path, game_paths = Path(house_rule.file), [Path(source.file) for source in game]
        self._under[path] = []
        if any(problem.diagnostic.severity == "error" for problem in _check(game, (house_rule,))):
            others = house_rules_near(path, game_paths[0], self._files)
            files = builds_on(self._index_of(*game_paths, path, *others), house_rule.file, list(map(str, others)))
            self._under[path] = list(map(Path, files))
        return tuple(map(self.readable, self._under[path]))


_index = lru_cache(maxsize=16)(Index)


@lru_cache(maxsize=32)
def _check(game: tuple[Source, ...], added: tuple[Source, ...]) -> list[Problem]:
    found = FoundRules(Path(game[0].file), game, added)
    try:
        program = found.program()
    except RulesError as error:
        return [Problem(fault) for fault in error.diagnostics]
    return [Problem(hole.diagnostic, hole.kind) for hole in find_holes(program, _sample_battle(found))]


def _brought_by(house_rule: Source, game: tuple[Source, ...], under: tuple[Source, ...]) -> list[Problem]:
    known = set(map(_identity, _check(game, under)))
    problems = _check(game, (*under, house_rule))
    return [_moved_to(house_rule, problem) for problem in problems if _identity(problem) not in known]


def _sample_battle(found: FoundRules) -> Setup | None:
    with suppress(RulesError):
        return found.setup()
    return None


def _without_a_game(source: Source) -> list[Problem]:
    report, wanted = Report(), game_named_in(source.text)
    parse(source, report)
    message, hint = "this file has no game, so only its grammar is checked", "write: house rule Its Name for Its Game:"
    if wanted:
        message = f'there is no game called "{wanted}" near this file or among the shipped games'
        hint = "check the name, or put this file in the game's house-rules folder"
    return [Problem(fault) for fault in (Diagnostic.at(_heading(source), message, hint, "warning"), *report.found)]


def _heading(source: Source) -> Span:
    return source.span(next((n for n, line in enumerate(source.lines, 1) if line.partition("#")[0].strip()), 1))


def _identity(problem: Problem) -> tuple[str, int, int, str]:
    fault = problem.diagnostic
    return fault.file, fault.line, fault.column, fault.message


def _moved_to(house_rule: Source, problem: Problem) -> Problem:
    """The game is sound without the house rule, so it is the house rule that gets the mark."""
    fault = problem.diagnostic
    if fault.file == house_rule.file:
        return problem
    message = f"in {Path(fault.file).name}, line {fault.line}: {fault.message}"
    return Problem(Diagnostic.at(_heading(house_rule), message, fault.hint, fault.severity), problem.code, fault)


def _noted(problem: Problem, note: str) -> Problem:
    fault = problem.diagnostic
    hint = f"{fault.hint}\n  note: {note}" if fault.hint else note
    return problem._replace(diagnostic=replace(fault, hint=hint))
