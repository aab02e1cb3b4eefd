"""One line of rules as the words of a sentence. They stay the designer's words, but for the stiffest forms."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby

from rulelang.analysis.highlighting import tokens
from rulelang.analysis.symbols import Index, Symbol
from rulelang.engine.vocabulary import NOUNS
from rulelang.frontends.card.contents import Run, Text, plain
from rulelang.language.diagnostics import listed
from rulelang.language.source import Source, Span
from rulelang.language.syntax.lines import clauses_on_itself
from rulelang.language.syntax.tree import Node, requirement

_SIGNS = {" * ": " × ", " - ": " − ", " / ": " ÷ ", "'": "’"}
_NEEDS_NO_ARTICLE = re.compile(r"(\b(an?|the|any|no|each|every|first|other|its|new|\d+|[A-Z][\w-]*)|['’]s?) +$")


class Phraser:
    def __init__(self, index: Index) -> None:
        self._index = index
        self._given = set(index.given_names("", 0))
        menus = (line for line in index.book.lines() if line.part("REPEATEDLY"))
        self._of_options = {test for menu in menus for option in menu.body for test in clauses_on_itself(option)}
        self._kinds: dict[Source, dict[int, list[tuple[range, str]]]] = {}

    def line(self, node: Node) -> Text:
        """Without the block under it."""
        match node.kind:
            case "do" if not node[0].parts:
                return self._said("resolve ", node[1])
            case "do" if node[0].span.text.split()[-1] == "does":
                return self._said(node[0][0], " resolves ", node[1])
            case "only" | "unless":
                return self._clause(node)
            case "never":
                return self._said("not allowed")
            case "waive":
                return self._said("ignore “", self.line(node[0]), "”")
            case "change" if node[0].text == "set" and node[2].span.text in ("yes", "no") and self._is_term(node[1]):
                return self._said("counts as " if node[2].span.text == "yes" else "does not count as ", node[1])
            case "change" if node[0].text in ("increase", "reduce") and _is_literal(node[2]):
                sign = "+" if node[0].text == "increase" else "−"
                return self._said(sign + node[2].span.text, " ", *self._owned(node[1]))
            case "allow" if node[2]:
                return self._said(node[0], " is allowed, and each inch counts as ", node[1])
            case "allow":
                return self._said(node[0], " is allowed, and counts as ", node[1])
            case "case":
                return self._said("if ", node[0], ": ", node[2])
            case "last_case":
                return self._said("otherwise: ", node[1])
            case "sentence" if node[0].text == "announce" and node[-1].kind == "STRING":
                return self._said(f"announce “{node[-1].text}”")
        return self.words(node.span)

    def cost(self, node: Node) -> Text:
        return (Run(plain(self.words(node[0].span))),)

    def words(self, span: Span) -> Text:
        """Names and terms are told apart, and lead to their declarations."""
        if span.source not in self._kinds:
            lines = groupby(tokens(span.source.text), key=lambda token: token.line)
            self._kinds[span.source] = {
                line: [(range(t.column, t.column + t.length), t.kind) for t in found] for line, found in lines
            }
        looks = [self._look(span, column) for column in range(span.column, span.end)]
        letters = list(span.text)
        for name, new in self._renamed(span):
            letters[name.column - span.column : name.end - span.column] = [new, *[""] * (name.end - name.column - 1)]
        for column in self._wanting_an_article(span):
            letters[column - span.column] = f"the {letters[column - span.column]}"
        pieces = groupby(zip(letters, looks, strict=False), key=lambda pair: pair[1])
        return tuple(_set("".join(letter for letter, _ in piece), look) for look, piece in pieces)

    def _renamed(self, span: Span) -> Iterator[tuple[Span, str]]:
        """Players see the name that a house rule has given, whichever one a line has."""
        for mention in self._index.on_line(span.file, span.line):
            old = mention.symbols[-1].name
            new = self._index.book.former_names.get(old) if mention.span.text.strip('"') in (old, old[:-1]) else None
            if new and span.column <= mention.span.column and mention.span.end <= span.column + len(span.text):
                yield mention.span, new

    def _wanting_an_article(self, span: Span) -> set[int]:
        """The language ignores articles, so designers leave them out: `target's Save` is "the target's Save"."""
        columns, end = set(), span.column + len(span.text)
        for mention in self._index.on_line(span.file, span.line):
            symbol, column = mention.symbols[-1], mention.span.column
            is_chosen = symbol.kind == "given" and symbol.line.kind not in ("let", "roll")
            is_in_hand = symbol.kind == "built-in" and symbol.name in self._given and symbol.name in NOUNS
            if (is_chosen or is_in_hand) and span.column <= column < end:
                columns |= set() if _NEEDS_NO_ARTICLE.search(span.whole_line[: column - 1]) else {column}
        return columns

    def _look(self, line: Span, column: int) -> Run:
        kind = next((kind for columns, kind in self._kinds[line.source].get(line.line, ()) if column in columns), "")
        symbol = self._symbol_at(line, column)
        if kind == "string" and not symbol:
            return Run("", "name")
        if symbol and (symbol.kind == "term" or (symbol.kind == "step" and kind != "name")):
            return Run("", "term", symbol.span)
        if kind == "name" or (symbol and symbol.span.text.startswith('"')):
            return Run("", "name", symbol.span if symbol else None)
        return Run("")

    def _symbol_at(self, line: Span, column: int) -> Symbol | None:
        mention = self._index.at(line.file, line.line, column)
        return mention.symbols[-1] if mention and column < mention.span.end else None

    def _is_term(self, target: Node) -> bool:
        symbol = self._symbol_at(target.span, target.span.column)
        return bool(symbol and symbol.kind == "term")

    def _owned(self, target: Node) -> tuple[str | Node, ...]:
        return ("to ", target) if any(part.kind == "POSSESSIVE" for part in target) else (target,)

    def _clause(self, node: Node) -> Text:
        """A house rule can take a name out of a list, or make a clause of a term's value, so the text won't do."""
        wanted, test = requirement(node)
        if test.kind == "after" and test[0].kind == "names":
            names = [self.words(span) for span in dict.fromkeys(name.span for name in test[0])]  # a kind is named once
            joints = listed(["\0"] * len(names), most=len(names)).split("\0")
            items = [part for pair in zip(joints, names, strict=False) for part in pair]
            return self._said(
                "only after " if wanted else "not after ", *items, *((" with ", test[1]) if test[1] else ())
            )
        if test.kind == "after" and not wanted and not test[1]:
            return self._said("only once each time" if test in self._of_options else "not twice in one activation")
        return self._said("only if ", node[0]) if node.span == node[0].span else self.words(node.span)

    def _said(self, *parts: str | Node | Text) -> Text:
        texts = ((Run(p),) if isinstance(p, str) else self.words(p.span) if isinstance(p, Node) else p for p in parts)
        return tuple(run for text in texts for run in text)


def _is_literal(value: Node) -> bool:
    return value.kind == "phrase" and len(value.parts) == 1 and value[0].kind in ("NUMBER", "DISTANCE")


def _set(text: str, look: Run) -> Run:
    if look.style == "name":
        return look._replace(text=text.strip('"“”'))
    for typed, printed in _SIGNS.items():
        text = text.replace(typed, printed)
    return look._replace(text=text)


def capitalised(text: Text) -> Text:
    first = text[0].text
    return text if first.split()[:1] == ["x"] else (text[0]._replace(text=first[:1].upper() + first[1:]), *text[1:])


def stopped(text: Text, mark: str) -> Text:
    return text if text[-1].text.endswith((".", ".”")) else (*text, Run(mark))


def sentence(text: Text) -> Text:
    return stopped(capitalised(text), ".")


def joined(texts: Iterable[Text], joint: str) -> Text:
    return tuple(run for text in texts for run in (Run(joint), *text))[1:]
