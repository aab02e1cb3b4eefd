"""Finds and reads example files. An example's position is its file's, with the example's changes made."""

from collections.abc import Iterator, Sequence
from copy import copy
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from rulelang.files.documents import Document, read_document
from rulelang.files.schemas import check
from rulelang.files.spellings import Names, name_in, quoted
from rulelang.files.text import Files
from rulelang.language.diagnostics import Report, folded, mistake
from rulelang.language.source import Span

FOLDER = "examples"
_BESIDE = ".examples"
SUFFIX = f"{_BESIDE}.yaml"
PLAYS = ("answer", "roll", "skip to")  # the keys of a step that move the game on
QUALIFIERS = {"because": ("refused",), "seen by": ("log", "not in log")}  # each with the keys that it goes with
_SCENARIO_KEYS = ("table", "stats", "state", "cards", "terrain", "markers")
_REPLACED_WHOLE = ("at", "outline")
_SET_UP = "set-up"
KNOWN_TO_FAIL = "known to fail"


class KnownFailure(NamedTuple):
    reason: str
    span: Span  # of the mark


@dataclass(frozen=True, eq=False)
class Example:
    name: str
    span: Span
    house_rule: Path | None  # the house rule that it came with
    game: Path = field(repr=False)
    position: Document = field(repr=False)
    house_rules: tuple[Document, ...] = field(repr=False)  # every `with` that applies to it
    steps: tuple[Document, ...] = field(repr=False)
    seed: int = 0
    known_to_fail: KnownFailure | None = None
    files: Files = field(default_factory=Files, repr=False)  # where it was found

    @property
    def file(self) -> str:
        return self.span.file

    @property
    def line(self) -> int:
        return self.span.line

    def scenario(self) -> Document:
        """A copy, as reading a scenario marks what is wrong with it under one set of rules."""
        return _copied(self.position)


def find_examples(rules_path: Path, house_rule_paths: Sequence[Path] = (), files: Files | None = None) -> list[Example]:
    """The game's examples, then each house rule's. Raises RulesError with the mistakes of every file."""
    report, files, examples = Report(), files or Files(), []
    for house_rule in (None, *dict.fromkeys(house_rule_paths)):
        for path in _files_of(house_rule or rules_path, files):
            with report.catching():
                examples += _read_file(read_document(files.read(path)), rules_path, house_rule, files)
    report.raise_if_any()
    return examples


def _files_of(rules: Path, files: Files) -> list[Path]:
    if files.names_in(rules):
        beside = [path for path in _yaml_files(rules, files) if path.stem.lower().endswith(_BESIDE)]
        return beside + _yaml_files(rules / FOLDER, files)
    return [path for path in _yaml_files(rules.parent, files) if path.stem.lower() == rules.stem.lower() + _BESIDE]


def _yaml_files(folder: Path, files: Files) -> list[Path]:
    names = files.names_in(folder)
    return [folder / name for name in names if name.lower().endswith((".yaml", ".yml")) and not name.startswith(".")]


def _read_file(file: Document, game: Path, house_rule: Path | None, files: Files) -> list[Example]:
    report, examples, lines = Report(), [], Names[int]()
    _check_file(file)
    for entry in file.get("examples").entries():
        with report.catching():
            name, span = name_in(entry.get("name")), entry.span(["name"])
            if name in lines:
                report.add(span, f"two examples are called {quoted(name)}", f"the first is on line {lines[name]}")
            lines[name] = span.line
            steps, position = _steps(entry, report), _position(entry, file, files)
            house_rules = tuple(rule for holder in (position, file, entry) for rule in holder.get("with").entries())
            seed = (entry.get("seed") or file.get("seed")).data or 0
            mark = _known_failure(entry)
            examples.append(Example(name, span, house_rule, game, position, house_rules, steps, int(seed), mark, files))
    report.raise_if_any()
    return examples


def _known_failure(entry: Document) -> KnownFailure | None:
    if KNOWN_TO_FAIL not in entry.keys:
        return None
    span, reason = entry.keys[KNOWN_TO_FAIL].span(), " ".join(entry.get(KNOWN_TO_FAIL).text.split())
    if not reason:
        raise mistake(span, f'"{KNOWN_TO_FAIL}" has no reason after it', "say why it fails, or take the mark off")
    return KnownFailure(reason, span)


def _check_file(file: Document) -> None:
    """Elsewhere a key with nothing after it is as good as left out. In a step, that would check nothing."""
    report = Report()
    steps = [step for entry in file.get("examples").entries() for step in entry.get("steps").entries()]
    for key in (key for step in steps for key in _bare_keys(step)):
        report.add(key.span(), f'"{key.text}" has nothing after it', "say what it should be, or take it out")
    report.raise_if_any()
    check(file, "examples", report)
    report.raise_if_any()


def _steps(entry: Document, report: Report) -> tuple[Document, ...]:
    steps = entry.get("steps").entries()
    for step in steps:
        for key in step.keys.values():
            partners = QUALIFIERS.get(key.text)
            if partners and not any(partner in step.keys for partner in partners):
                hint = f'put it under "{partners[0]}", with no dash of its own'
                report.add(key.span(), f'"{key.text}" cannot stand alone', hint)
    if all(key in ("answer", "roll") for step in steps for key in step.keys):
        report.add(entry.span(["name"]), "this example checks nothing", 'add what must follow, such as "- log: ..."')
    return tuple(steps)


def _bare_keys(document: Document) -> Iterator[Document]:
    for key, value in document.pairs():
        yield from _bare_keys(value) if value else [key]


# ---- Positions


def _position(entry: Document, file: Document, files: Files) -> Document:
    given = entry.get("position") or file.get("position")
    if not given:
        hint = 'give it a "position", or put one at the top of the file for every example'
        raise mistake(entry.span(["name"]), "this example has no position", hint)
    if given.is_single:
        given = read_document(files.beside(given.source, name_in(given), given.span()))
        if not isinstance(given.data, dict):
            raise mistake(given.span(), "this is not a scenario", 'a scenario lists its "sides"')
    position = _copied(given)
    for key, value in entry.pairs():
        if key.text in _SCENARIO_KEYS and value:
            _amend_key(position, key, value)
    for name, change in entry.get("change").pairs():
        for _, thing in _named(position, name):
            _amend(thing, change)
    for name in entry.get("without").entries():
        _leave_out(position, name)
    _restart(position, entry)
    return _copied(position)


def _copied(document: Document) -> Document:
    """Also brings the plain data of every level into line with what is under it."""
    twin = copy(document)
    twin.keys = dict(document.keys)
    if isinstance(document.data, list):
        twin.children = dict(enumerate(map(_copied, document.children.values())))
        twin.data = [child.data for child in twin.children.values()]
    elif isinstance(document.data, dict):
        twin.children = {key: _copied(child) for key, child in document.children.items()}
        twin.data = {key: child.data for key, child in twin.children.items()}
    return twin


def _amend(thing: Document, change: Document) -> None:
    for key, value in change.pairs():
        _amend_key(thing, key, value)


def _amend_key(thing: Document, key: Document, value: Document, whole: bool = False) -> None:
    """Names with values are changed name by name, a list is added to, and anything else is replaced."""
    key = next((old for old in thing.keys.values() if folded(old.text) == folded(key.text)), key)
    old = thing.get(key.text)
    if whole or key.text in _REPLACED_WHOLE or old.is_single or not old or type(old.data) is not type(value.data):
        thing.put(key, _copied(value))
    elif isinstance(old.data, list):
        for entry in value.entries():
            _amend_list(old, entry)
    else:
        for name, inner in value.pairs():
            _amend_key(old, name, inner, whole=key.text in ("stats", "state"))


def _amend_list(members: Document, entry: Document) -> None:
    name = folded(_name_of(entry))
    same = [member for member in members.entries() if name and folded(_name_of(member)) == name]
    if same:
        _amend(same[0], entry)
    else:
        members.children[len(members.children)] = _copied(entry)


def _name_of(entry: Document) -> str:
    return (entry.get("id") or entry.get("name")).text


def _things(holder: Document) -> Iterator[tuple[str, Document, Document]]:
    """Each side, model, profile, unit, weapon, piece and marker: its name, what lists it, and its entry."""
    for key, section in holder.pairs():
        if key.text in ("profiles", "units"):
            found = [(name.text, entry) for name, entry in section.pairs()]
        else:
            found = [(_name_of(entry), entry) for entry in section.entries()]
        for name, entry in found:
            if name and isinstance(entry.data, dict):
                yield name, section, entry
                yield from _things(entry)


def _named(position: Document, name: Document) -> list[tuple[Document, Document]]:
    """An exact spelling wins, and a model wins over a profile of the same name."""
    things = list(_things(position))
    meant = Names((spelt, folded(spelt)) for spelt, _, _ in things).find(name, "the position has nothing")
    exact = [(section, entry) for spelt, section, entry in things if spelt == name.text]
    found = exact or [(section, entry) for spelt, section, entry in things if folded(spelt) == meant]
    return [(section, entry) for section, entry in found if isinstance(section.data, list)] or found


def _leave_out(position: Document, name: Document) -> None:
    for section, thing in _named(position, name):
        _drop(section, next(key for key, child in section.children.items() if child is thing))


def _drop(section: Document, key: str | int) -> None:
    section.children.pop(key, None)
    section.keys.pop(str(key), None)


def _restart(position: Document, entry: Document) -> None:
    start = entry.get("start")
    if start.text == _SET_UP:
        _drop(position, "start")
    elif start.is_single:
        hint = f"write {{active: {start.text}}}, or {_SET_UP} to begin with the game's set-up"
        raise mistake(start.span(), f'"start" cannot be {quoted(start.text)}', hint)
    elif start:
        position.put(entry.keys["start"], start)
