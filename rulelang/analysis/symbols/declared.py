"""The things that lines of rules text declare, and a file's outline."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from rulelang.language.declarations.action_kinds import declares_kinds
from rulelang.language.diagnostics import Report
from rulelang.language.source import Source, Span
from rulelang.language.syntax.kinds import KIND_OF_WORD
from rulelang.language.syntax.parser import parse
from rulelang.language.syntax.tree import ABSENT, NAMED_BLOCKS, WRAPPERS, Node

FIELDS = frozenset({"stat", "state"})
STEPS = frozenset({"step", "phase"})
ACTION_KIND = "kind of action"
MOMENTS = STEPS | {"game", "action", "option"}


@dataclass(frozen=True, eq=False)
class Symbol:
    kind: str  # the keyword that declares it, or "term", "stat", "state", "word", "given", "built-in" or ACTION_KIND
    name: str
    span: Span  # of the name
    line: Node = ABSENT  # that declares it
    owners: tuple[str, ...] = ()  # the kinds of thing that have it


class Heading(NamedTuple):
    kind: str
    name: str
    span: Span  # of the name
    last_line: int
    under: list["Heading"]


def unwrapped(line: Node) -> Node:
    """The line that a house rule's `replace`, `add` or `with` brings."""
    while line.kind in WRAPPERS:
        line = line[0]
    return line


def written_lines(lines: Iterable[Node], parent: Node = ABSENT) -> Iterator[tuple[Node, Node]]:
    """Every line with the line above it, as written: house rules are not applied."""
    for line in map(unwrapped, lines):
        yield line, parent
        yield from written_lines(line.body, line)


def declared_by(line: Node, parent: Node) -> Iterator[Symbol]:
    if line.kind == "define":
        yield Symbol("term", line[0].span.text, line[0].span, line)
    elif line.kind in NAMED_BLOCKS or line.kind == "house_rule":
        yield Symbol(line.kind.replace("_", " "), line[0].text, line[0].span, line, _owners(line))
    elif line.kind == "neutral":
        yield Symbol("neutral side", line[0].text, line[0].span, line)
    elif line.kind == "die":
        yield Symbol("die", line[0].text, line[0].span, line)
        faces = {name.text: name for name in reversed(line[2].parts)}
        yield from (Symbol("word", name.text, name.span, line) for name in faces.values())
    elif line.kind == "traits" and declares_kinds(line):
        yield from (Symbol(ACTION_KIND, name.text, name.span, line) for name in line[0])
    elif line.kind == "traits":
        yield from (Symbol("trait", name.text, name.span, line, _owners(line)) for name in line[0])
    elif line.kind == "field":
        kind, owners = "stat" if parent.kind == "stats" else "state", _owners(parent)
        yield from (Symbol(kind, name.text, name.span, line, owners) for name in line[0])
        yield from (Symbol("word", name.text, name.span, line, owners) for name in line[2].part("names"))


def _owners(line: Node) -> tuple[str, ...]:
    return tuple(KIND_OF_WORD[word.text] for word in line.part("kinds") if word.text in KIND_OF_WORD)


def outline(source: Source) -> list[Heading]:
    return _headings(parse(source, Report()), ABSENT)


def _headings(lines: Iterable[Node], parent: Node) -> list[Heading]:
    found = []
    for line in map(unwrapped, lines):
        under = _headings(line.body, line)
        named = [(s.kind, s.name, s.span) for s in declared_by(line, parent) if s.kind != "word"]
        if line.kind in ("amend", "delete", "rename"):
            named = [("change", line.span.text, line.span)]
        last = max(inner.span.line for inner, _ in written_lines([line])) if named else 0
        found += [Heading(kind, name, span, last, under) for kind, name, span in named] or under
    return found
