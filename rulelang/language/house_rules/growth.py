"""Keeps a house rule's names apart from those that its game gains later.

Where both have a name, the house rule keeps it, and the game's lines go on with their own:

- A declared name of the game is renamed in the game's lines, to `Name (Game)`.
- The game's action, card, measure or plain rule of that name is switched off, or the club would get it twice.
- A term, a sentence or a given name is hidden from the other's lines.

For a shipped game, `first-release.json` says which names are later ones. The rest stay shared, as
house rules may lean on them. Of any other game that is not known, so only a name that would be
declared twice is kept apart.
"""

import json
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import combinations
from typing import NamedTuple

from rulelang.data import DATA
from rulelang.language.diagnostics import folded
from rulelang.language.source import Span
from rulelang.language.syntax.kinds import KIND_OF_WORD
from rulelang.language.syntax.lines import DECLARING, HOLE, names_given, pattern_items
from rulelang.language.syntax.tree import RUNS, Atoms, Lines, Node, text_of

Words = tuple[str, ...]  # of a term, a sentence or a given name


class Declared(NamedTuple):
    name: Node
    sort: Hashable  # two of one name and sort cannot both be declared. None for what can be repeated
    line: Node


@dataclass
class KeptApart:
    renamed: dict[str, str] = field(default_factory=dict)  # the game's names, and what each is now
    from_the_game: set[Words] = field(default_factory=set)  # the house rules' own, which the game's lines do not see
    from_the_club: set[Words] = field(default_factory=set)  # the game's own, which the house rules' lines do not see
    clashes: list[tuple[Span, Span]] = field(default_factory=list)  # a house rule's declaration, and the game's

    def __bool__(self) -> bool:
        return bool(self.renamed or self.from_the_game or self.from_the_club)


class _Released(NamedTuple):
    names: frozenset[str]
    words: frozenset[str]


@cache
def _first_release() -> dict[str, _Released]:
    games = json.loads((DATA / "rules" / "first-release.json").read_text(encoding="utf-8"))
    return {name: _Released(frozenset(game["names"]), frozenset(game["words"].split())) for name, game in games.items()}


def keep_apart(tree: Lines, is_clubs: Callable[[Span], bool]) -> tuple[Lines, KeptApart]:
    game = next((node[0].text for node in tree if node.kind == "game"), "")
    released, apart = _first_release().get(game), KeptApart()
    lines = [line for top in tree for line in top.lines()]
    clubs, games = [line for line in lines if is_clubs(line.span)], [line for line in lines if not is_clubs(line.span)]
    _hide_words(clubs, games, released, apart)
    declared = list(declarations(lines))
    own: dict[str, list[Declared]] = defaultdict(list)
    for mine in declared:
        if is_clubs(mine.name.span):
            own[folded(mine.name.text)].append(mine)
    twins: list[Node] = []
    for theirs in declared:
        name = theirs.name.text
        if (
            is_clubs(theirs.name.span)
            or theirs.line.kind == "field_type"
            or (released and folded(name) in released.names)
        ):
            continue
        for mine in (mine for key in _would_take(name, released) for mine in own.get(key, ())):
            is_twin = mine.sort is not None and mine.sort == theirs.sort and folded(mine.name.text) == folded(name)
            if released or is_twin:
                apart.renamed[name] = f"{name} ({game})"
                apart.clashes.append((mine.name.span, theirs.name.span))
            if is_twin and mine.line.kind == theirs.line.kind:
                twins.append(theirs.line)
    if not apart.renamed:
        return tree, apart
    renamer = Renamer(apart.renamed, {one.name.text for one in declared}, is_clubs)
    kept = [node for top in tree for node in (renamer.switched_off(top, tree) if top in twins else [top])]
    return tuple(map(renamer.renamed, kept)), apart


def _would_take(name: str, released: _Released | None) -> list[str]:
    """The names whose uses a later one could take: `Fresh Leader` those of `Fresh`, and `Token` those of `Tokens`."""
    words = name.split()
    parts = [folded(" ".join(words[start:end])) for start, end in combinations(range(len(words) + 1), 2)]
    alike = [key for part in parts for key in (part, f"{part}s") if released and key not in released.names]
    return list(dict.fromkeys((folded(name), *alike)))


def declarations(lines: Iterable[Node]) -> Iterator[Declared]:
    """The names in capitals that these lines declare."""
    for line in lines:
        match line.kind:
            case "action" | "step" | "phase":
                yield Declared(line[0], "block", line)
            case "card" | "measure" | "neutral" | "die" | "force_limit":
                yield Declared(line[0], line.kind, line)
                yield from (Declared(face, None, line[2]) for face in (line[2] if line.kind == "die" else ()))
            case "option":
                yield Declared(line[0], None, line)
            case "rule":
                yield from (Declared(line[0], kind, line) for kind in _kinds(line[2]) or ["rule"])
            case "traits":
                yield from (Declared(name, kind, line) for name in line[0] for kind in _kinds(line[1]))
            case "stats" | "state":
                for entry in (entry for entry in line.body if entry.kind == "field"):
                    yield from (Declared(name, kind, entry) for name in entry[0] for kind in _kinds(line[0]))
                    yield from (Declared(word, None, entry[2]) for word in entry[2].part("names"))


def _kinds(node: Node) -> list[str]:
    return [KIND_OF_WORD.get(word.text, word.text) for word in node]


def patterns_in(lines: Iterable[Node]) -> dict[Words, Node]:
    """The terms, sentences and roles that these lines declare."""
    written = (line.part("pattern") for line in lines if line.kind in ("define", "step", "phase", "role"))
    return {pattern_items(pattern): pattern for pattern in written if pattern}


def given_in(lines: Iterable[Node]) -> set[Words]:
    return {tuple(name.split()) for line in lines for name in names_given(line)}


def _hide_words(clubs: list[Node], games: list[Node], released: _Released | None, apart: KeptApart) -> None:
    mine, theirs = patterns_in(clubs), patterns_in(games)
    shared = mine.keys() & theirs.keys()
    if released:
        own = {*mine, *given_in(clubs)}
        later = _not_released({*theirs, *given_in(games)}, released)
        own_or_plural = own | set(map(plural, own))
        shared = {words for words in later if words in own_or_plural or plural(words) in own}
        apart.from_the_game |= _now_said_by_the_game(own, games, released)
        apart.from_the_game |= {words for words in own if plural(words) in shared}
        # The game's `fresh operatives` must not take the club's `fresh`, followed by `operatives`.
        names = {one.name.text for one in declarations(clubs)}
        declared = {tuple(name.split()) for name in names if folded(name) not in released.names}
        at_risk = [set(words) - {HOLE} for words in _not_released(own, released) | declared]
        apart.from_the_club |= {words for words in later & theirs.keys() if any(map(set(words).issuperset, at_risk))}
    apart.from_the_game |= shared
    apart.from_the_club |= shared
    apart.clashes += [(mine[words].span, theirs[words].span) for words in shared if words in mine and words in theirs]


def _not_released(names: set[Words], released: _Released) -> set[Words]:
    return {words for words in names if " ".join(words) not in released.names}


def _now_said_by_the_game(own: set[Words], games: list[Node], released: _Released) -> set[Words]:
    """The house rules' names whose words the game's lines have all come to use since its first release."""
    new = {words for words in own if not released.words.issuperset(set(words) - {HOLE})}
    said = {word for line in games for node in line.walk() for word in node.text.split()} if new else set()
    return {words for words in new if said.issuperset(set(words) - {HOLE})}


def plural(words: Words) -> Words:
    return *words[:-1], f"{words[-1]}s"


class Renamer:
    def __init__(self, new_names: Mapping[str, str], names: set[str], is_clubs: Callable[[Span], bool]) -> None:
        self.new_names, self.names, self.is_clubs = new_names, names, is_clubs

    def switched_off(self, block: Node, tree: Lines) -> list[Node]:
        """Drops the block, or keeps an inactive one if other lines of the game name it."""
        if block.kind not in ("action", "card", "measure", "rule") or (block.kind == "rule" and block[2]):
            return [block]
        declaring = tuple(line for line in block.body if line.kind in DECLARING)
        only_this = Renamer({block[0].text: ""}, self.names, self.is_clubs)
        if not declaring and all(only_this.renamed(top) is top for top in tree if top is not block):
            return []
        return [replace(block, body=(Node("never", block.span), *block.body) if block.kind == "action" else declaring)]

    def renamed(self, node: Node) -> Node:
        """The node itself, if it has none of the names."""
        if node.kind == "name" and node.text in self.new_names and not self.is_clubs(node.span):
            return replace(node, text=self.new_names[node.text])
        parts, body = tuple(map(self.renamed, node.parts)), tuple(map(self.renamed, node.body))
        if node.kind in (*RUNS, "pattern") and not self.is_clubs(node.span):
            parts = tuple(self._in_a_run(parts))
        says = tuple(map(self.renamed, node.says))
        is_unchanged = (parts, body, says) == (node.parts, node.body, node.says)
        return node if is_unchanged else replace(node, parts=parts, body=body, says=says)

    def _in_a_run(self, atoms: Atoms) -> Iterator[Node]:
        """The longest name is taken at each word, so `Ploy` is left alone in `Tactical Ploy`."""
        while atoms:
            length = next((end for end in range(len(atoms), 0, -1) if text_of(atoms[:end]) in self.names), 1)
            name, atoms = atoms[:length], atoms[length:]
            if text_of(name) in self.new_names:
                yield Node("CAPITALISED", name[0].span.through(name[-1].span), text=self.new_names[text_of(name)])
            else:
                yield from name
