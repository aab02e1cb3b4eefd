"""Which declaration each word of the rules stands for."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from rulelang.analysis.symbols.declared import ACTION_KIND, FIELDS, MOMENTS, STEPS, Symbol, declared_by, written_lines
from rulelang.compiler.phrases.phrasebook import Phrasebook
from rulelang.compiler.phrases.reading import Reading
from rulelang.compiler.phrases.text import read_text
from rulelang.engine.vocabulary import NOUNS, PATTERNS, SUPPLIED_NAMES
from rulelang.language import limits
from rulelang.language.declarations.rulebook import BUILT_IN_TRAITS, MOVING, PASSAGES, Precedence
from rulelang.language.diagnostics import Report
from rulelang.language.house_rules.renaming import Renaming
from rulelang.language.source import NOWHERE, Source, Span
from rulelang.language.syntax.lines import atoms_of, names_given, pattern_items
from rulelang.language.syntax.tree import Atoms, Node

VALUES = FIELDS | {"trait", "rule", "card", "word", "neutral side"}
# The kinds of thing that a name can stand for, by the part of a line that it is in.
_NAMED_IN: dict[str, Collection[str]] = {
    **dict.fromkeys(("during", "resets", "end", "allow", "hook", "role"), MOMENTS | {ACTION_KIND}),
    **dict.fromkeys(("after", "perform"), ("action", ACTION_KIND)),
    "do": STEPS | {"action"},
    "counts_as": ("trait", "rule", ACTION_KIND),
    **dict.fromkeys(("choose_state", "bookkeeping"), ("state",)),
}
_BUILT_IN = (
    *PATTERNS,
    *(*NOUNS, *SUPPLIED_NAMES, MOVING, *PASSAGES.values(), *BUILT_IN_TRAITS),
)


class Mention(NamedTuple):
    span: Span
    symbols: tuple[Symbol, ...]  # several where kinds of thing share a name, or a house rule declares it anew
    declares: bool = False

    def declarations(self) -> list[Span]:
        """A house rule's `replace` leads to what it replaces."""
        spans = [symbol.span for symbol in self.symbols if symbol.span is not NOWHERE]
        return [span for span in spans if span != self.span] or spans


def _pieces(phrases: Phrasebook, atoms: Atoms, is_sentence: bool) -> Iterator[Reading]:
    """The whole run if it can be read, and else its longest stretches that can."""
    if len(atoms) > limits.PHRASE_WORDS:
        return
    matcher = phrases.matcher(atoms[0].span)
    if is_sentence and (whole := matcher.sentence(atoms)):
        yield whole
        return
    while atoms:
        reading = next(filter(None, (matcher.phrase(atoms[:end]) for end in range(len(atoms), 0, -1))), None)
        if reading:
            yield reading
        atoms = atoms[len(reading.atoms) if reading else 1 :]


class Index:
    def __init__(self, sources: Sequence[Source]) -> None:
        self.sources = tuple(sources)
        text = read_text(sources, Precedence())
        self.tree, self.book, self._phrases = text.tree, text.book, text.phrases
        self._built_in = {name: Symbol("built-in", name, NOWHERE) for name in _BUILT_IN}
        self.symbols = [symbol for line in written_lines(self.tree) for symbol in declared_by(*line)]
        self._named: dict[object, list[Symbol]] = defaultdict(list)
        self._given: dict[str, list[tuple[Node, Symbol]]] = defaultdict(list)
        self._on_line: dict[tuple[str, int], list[Mention]] = defaultdict(list)
        self._gather_names()
        for old, new in self.book.former_names.items():
            self._named[new] = self._named[old]
        self._gather_mentions()

    def at(self, file: str, line: int, column: int) -> Mention | None:
        """A cursor just past a word still counts as on it."""
        near = [m for m in self.on_line(file, line) if m.span.column <= column <= m.span.end]
        return min(near, key=lambda mention: (column == mention.span.end, not mention.declares), default=None)

    def on_line(self, file: str, line: int) -> list[Mention]:
        return self._on_line.get((file, line), [])

    def references(self, mention: Mention) -> list[Mention]:
        """The mention may come from another index of the same game."""
        wanted = {(symbol.name, symbol.span) for symbol in mention.symbols}
        mentions = (other for line in self._on_line.values() for other in line)
        return [other for other in mentions if any((symbol.name, symbol.span) in wanted for symbol in other.symbols)]

    def patches(self) -> Iterator[tuple[Node, Node, tuple[Symbol, ...]]]:
        """Each house rule's lines that amend or remove a block, with the house rule and the block."""
        for house_rule in (top for top in self.tree if top.kind == "house_rule"):
            for line in (line for line in house_rule.body if line.kind in ("amend", "delete")):
                name = line[0][1].span
                if mention := self.at(name.file, name.line, name.column):
                    yield house_rule, line, mention.symbols

    def given_names(self, file: str, line: int) -> list[str]:
        """Those given above in the block round this line come first; a hook can use the others too."""
        tops = [top for top in self.tree if top.span.file == file and top.span.line <= line][-1:]
        near = [
            name for name, givers in self._given.items() if any(t in tops and s.span.line <= line for t, s in givers)
        ]
        return list(dict.fromkeys([*near, *self._given]))

    def _gather_names(self) -> None:
        for symbol in self.symbols:
            self._named[_key(symbol)].append(symbol)
        for top in self.tree:
            for line, _ in written_lines([top]):
                for name in names_given(line):
                    self._given[name].append((top, Symbol("given", name, _where_given(line, name), line)))

    def _gather_mentions(self) -> None:
        for symbol in self.symbols:
            same = [s for s in self._named[_key(symbol)] if (s.kind, s.owners) == (symbol.kind, symbol.owners)]
            self._note(symbol.span, same, declares=True)
        for givers in self._given.values():
            for _, symbol in givers:
                self._note(symbol.span, [symbol], declares=True)
        renaming = Renaming(self.tree, Report())
        for top, renamed in zip(self.tree, renaming.with_new_names(self.tree), strict=True):
            self._top = top
            for line, _ in written_lines([renamed]):
                for written in (line, *line.says):
                    self._visit(written, written)

    def _note(self, span: Span, symbols: Sequence[Symbol], declares: bool = False) -> None:
        if symbols:
            self._on_line[span.file, span.line].append(Mention(span, tuple(symbols), declares))

    def _called(self, name: object, kinds: Collection[str]) -> list[Symbol]:
        found = [symbol for symbol in self._named.get(name, ()) if symbol.kind in kinds]
        return found or [self._built_in[name]] if isinstance(name, str) and name in self._built_in else found

    def _visit(self, node: Node, line: Node) -> None:
        if node.kind in ("phrase", "sentence", "target"):
            is_sentence = node.kind == "sentence" and (node is line or line.kind in ("drop", "swap"))
            is_changed = node.kind == "target" or line.kind == "cost"
            for reading in _pieces(self._phrases, atoms_of(node), is_sentence):
                self._reading(reading, FIELDS if is_changed else ())
        elif node.kind == "label":
            self._label(node)
        elif node.kind == "die":
            for face in node[2]:  # one that is repeated is declared only once
                if not self.at(face.span.file, face.span.line, face.span.column):
                    self._names(face, ("word",))
        elif node.kind == "rename":
            for name in node.parts[1:]:
                self._note(name.span, self._named.get(node[1].text, ()))
        elif node.kind == "house_rule":
            self._names(node[1], ("game",))
            self._names(node[2], ("house rule",))
        elif node.kind in _NAMED_IN:
            for position, part in enumerate(node):
                self._names(part, ("rule", "card") if (node.kind, position) == ("hook", 2) else _NAMED_IN[node.kind])
        for part in node:
            self._visit(part, line)

    def _label(self, label: Node) -> None:
        if label[0].text == "define":
            self._note(label[1].span, self._called(pattern_items(label[1]), ("term",)))
        else:
            self._names(
                label[1],
                STEPS if label[0].text in STEPS else ("force limit" if label[0].text == "force" else label[0].text,),
            )

    def _names(self, node: Node, kinds: Collection[str]) -> None:
        for name in node if node.kind == "names" else [node] if node.kind == "name" else ():
            self._note(name.span, self._called(name.text, kinds))

    def _reading(self, reading: Reading, likely: Collection[str]) -> None:
        """`likely` has the kinds of symbol, or of owner, that settle what a shared name means here."""
        symbols = self._meaning(reading)
        symbols = [s for s in symbols if any(kind in likely for kind in (s.kind, *s.owners))] or symbols
        for span in _own_words(reading):
            self._note(span, symbols)
        if reading.form in ("filter", "possessive") and reading.holes[0].form == "noun":
            likely = reading.holes[0].data[:1]
        for hole in reading.holes:
            self._reading(hole, likely)

    def _meaning(self, reading: Reading) -> list[Symbol]:
        match reading.form:
            case "name":
                return [s for s in self._called(reading.data, VALUES) if s.owners or s.kind != "rule"]
            case "handful" if isinstance(reading.data, str):
                return self._called(reading.data, ("die",))
            case "term" if reading.data[0].kind == "define":
                return self._called(pattern_items(reading.data[0][0]), ("term",))
            case "term":
                return self._called(reading.data[0][0].text, STEPS)
            case "phrase" | "sentence":
                return [self._built_in[reading.data.pattern]]
            case "noun":
                return self._givers(reading.text, reading.span, anywhere=False) or self._called(reading.text, ())
            case "local":
                return self._givers(reading.data, reading.span, anywhere=True) or self._called(reading.data, ())
        return []

    def _givers(self, name: str, used: Span, anywhere: bool) -> list[Symbol]:
        givers = self._given.get(name, [])
        above = [symbol for top, symbol in givers if top is self._top and symbol.span.line <= used.line]
        return above[-1:] or [symbol for _, symbol in givers if anywhere]


def _key(symbol: Symbol) -> object:
    """A term is known by its words, whatever its holes are called."""
    return pattern_items(symbol.line[0]) if symbol.kind == "term" else symbol.name


def _own_words(reading: Reading) -> list[Span]:
    """The stretches of a phrase that are not in its holes."""
    in_holes = {atom for hole in reading.holes for atom in hole.atoms}
    if reading.form == "handful":
        in_holes.add(reading.atoms[-1])  # the word "dice"
    spans: list[Span] = []
    for before, atom in zip((None, *reading.atoms), reading.atoms, strict=False):
        if atom not in in_holes:
            spans.append(spans.pop().through(atom.span) if before and before not in in_holes else atom.span)
    return spans


def _where_given(line: Node, name: str) -> Span:
    if line.kind in ("roll", "for_each"):
        return line[2 if line.kind == "roll" else 0].span
    parameters = [part for part in line.part("pattern") if part.kind == "parameter"]
    words = next((part for part in parameters if part.span.text.strip("() ").endswith(name)), None)
    return words[0].span.through(words[-1].span) if words else line.part("words").span
