"""Rules text to a syntax tree. Indentation nests the lines here; Lark parses each one.

A designer's name may be spelt like a keyword. The caller says which words of which lines are such
names, and they are hidden from Lark behind other letters, so the grammar need not know of them.
"""

import re
import unicodedata
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache, lru_cache
from typing import NamedTuple

from lark import Lark, Token, Tree, UnexpectedInput

from rulelang.data import DATA, cache_folder
from rulelang.language import limits
from rulelang.language.diagnostics import Diagnostic, Report, RulesError, mistake
from rulelang.language.source import Source, Span
from rulelang.language.syntax.errors import describe
from rulelang.language.syntax.tree import ABSENT, Node
from rulelang.language.syntax.wordings import OPENING, misplaced_wording, with_wording, without_prose

# What word processors substitute while typing, one character for one so that columns hold.
_AS_TYPED = str.maketrans("“”„″‘’′–−×\t\u00a0", '""""\'\'\'--*  ')
WORDS = re.compile(r"(?<![\w'])[^\W\d_]\w*(?:-[^\W\d]\w*)*")
CENTIMETRES = re.compile(r"(?:(?<=\d)|(?<=\d ))cm\b")
_HIDEABLE = re.compile(f"{WORDS.pattern}|{CENTIMETRES.pattern}")
_NOT_CODE = re.compile(r'#.*|(?<!\d)".*?"')  # comments and quotations
_NESTS = re.compile(r"[-+*/(,]|\bnot\b|\badd\b|\bwith\b")  # each may make the tree one level deeper
_START_UNDER = {"stats": "field", "state": "field", "define": "meaning", "amend": "edit"}
_START_UNDER |= {"table": "row", "value_table": "value_row"}
_OPENS_A_BLOCK = frozenset(
    {"game", "house_rule", "stats", "state", "rule", "card", "action", "amend", "replace", "step", "phase", "option"}
    | {"hook", "during", "while", "if", "otherwise", "for_each", "alternate", "each_round", "in_secret", "menu"}
    | {"in_role", "table", "value_table", "band", "band_up_to", "last_band"}
    | {"repeat_times", "repeat_while", "repeat_until", "as_soon_as"}
)
_MAY_OPEN_A_BLOCK = frozenset(
    ["choose", "choose_several", "draw", "reroll", "discard", "move", "place", "take_actions", "perform"]
    + ["choose_point", "march"]
)
_NEEDS_MORE_THAN_WORDING = frozenset({"define", "menu", "for_each"})
_OPENS_NO_BLOCK = "this line is indented, but the line above opens no block"


@cache
def _grammar() -> str:
    return (DATA / "grammar" / "rules.lark").read_text(encoding="utf-8")


@cache
def grammar_words() -> frozenset[str]:
    """Every word in the grammar's strings and patterns, and so every word that it could take as a keyword."""
    literals = re.findall(r'"[a-z]+"|(?<=: )/.*/', re.sub(r"(?m)^//.*", "", _grammar()))
    return frozenset(re.findall(r"(?<![\\a-z])[a-z]+", " ".join(literals)))


def build_parser(strict: bool = False) -> Lark:
    starts, folder = ["line", "says", *dict.fromkeys(_START_UNDER.values())], cache_folder()
    return Lark(
        _grammar(),
        parser="lalr",
        start=starts,
        postlex=_WordsStayWhole(),
        propagate_positions=True,
        strict=strict,
        cache=str(folder / "grammar.lark.cache") if folder and not strict else False,
    )


class _WordsStayWhole:
    """Keeps the lexer from reading `ordered` as `or` and `dered` where no word is expected."""

    always_accept = ("WORD",)

    def process(self, stream: object) -> object:
        return stream


_parser = cache(build_parser)


@dataclass
class _Indented:
    span: Span
    indent: str
    under: list["_Indented"] = field(default_factory=list)
    is_stray: bool = False  # its indentation is a mistake, so it is not read
    is_worded: bool = False  # it had `says` lines under it, which have been taken out


class WrittenLine(NamedTuple):
    span: Span
    start: str  # the rule of the grammar that it is parsed by
    node: Node | None  # without the lines under it; None if it does not parse


class Parsed(NamedTuple):
    tree: tuple[Node, ...]  # the top-level lines. One with a mistake is a `broken` node
    lines: list[WrittenLine]
    faults: list[Diagnostic]


OwnWords = frozenset[int]  # where the words of a line that are not keywords start, counted from its first


def parse(source: Source, report: Report) -> tuple[Node, ...]:
    """With every keyword taken as one."""
    parsed = parse_file(source)
    report.extend(parsed.faults)
    return parsed.tree


@lru_cache(maxsize=64)
def parse_file(source: Source, own_words: frozenset[tuple[int, OwnWords]] = frozenset()) -> Parsed:
    """`own_words` is by line number."""
    reader = _Reader(dict(own_words))
    tree = tuple(reader.read(line, "line") for line in _nest(source, reader.report))
    return Parsed(tree, reader.lines, reader.report.found)


def parse_again(line: WrittenLine, own_words: OwnWords) -> Node | None:
    with suppress(RulesError):
        return _parse_line(line.span, line.start, own_words)
    return None


def as_parsed(span: Span) -> str:
    text = span.text
    return text.replace("\t", " ") if text.isascii() else unicodedata.normalize("NFC", text.translate(_AS_TYPED))


def _nest(source: Source, report: Report) -> list[_Indented]:
    top = _Indented(source.span(), "")
    open_blocks = [top]
    stray, last_fault = top, ""
    for number, text in enumerate(source.lines, 1):
        content = text.lstrip()
        if not content or content.startswith("#"):
            continue
        indent = text[: len(text) - len(content)].replace("\u00a0", " ")
        line = _Indented(source.span(number, len(indent) + 1), indent)
        try:
            depth = _depth(line, open_blocks)
        except RulesError as error:
            if error.diagnostics[0].message == last_fault:  # a run of such lines is one mistake
                stray.under.append(line)
                continue
            report.extend(error.diagnostics)
            stray, last_fault, line.is_stray = line, error.diagnostics[0].message, True
            # It still stands for a line of its block, which would otherwise be called empty.
            above = _NOT_CODE.sub("", as_parsed(open_blocks[-1].span)).rstrip()
            open_blocks[-1 if above.endswith(":") else -2].under.append(line)
        else:
            open_blocks[depth - 1].under.append(line)
            open_blocks[depth:], last_fault = [line], ""
    return top.under


def _depth(line: _Indented, open_blocks: list[_Indented]) -> int:
    indents = [block.indent for block in open_blocks[1:]]
    if line.indent in indents:
        return indents.index(line.indent) + 1
    if not indents or line.indent.startswith(indents[-1]):
        if len(indents) > limits.NESTING:
            hint = 'move the inner lines to a step of their own, and call it with "do"'
            raise mistake(line.span, f"blocks are nested more than {limits.NESTING} deep", hint)
        return len(open_blocks)
    if {"\t", " "} <= set(line.indent + indents[-1]):
        raise mistake(line.span, "tabs and spaces are mixed, so the nesting is unclear", "indent with one or the other")
    raise mistake(line.span, "this line's indentation matches no line above it", "line it up with its block")


class _Reader:
    def __init__(self, own_words: Mapping[int, OwnWords]) -> None:
        self.own_words, self.report = own_words, Report()
        self.lines: list[WrittenLine] = []

    def read(self, line: _Indented, start: str) -> Node:
        if line.is_stray:
            return Node("broken", line.span, text=_all_text(line))
        if self._is_wording(line):
            self.report.extend(misplaced_wording(line.span).diagnostics)
            self._parsed(line, "says")
            return Node("broken", line.span)
        node, wording = self._parsed(line, start), [under for under in line.under if self._is_wording(under)]
        says = tuple(filter(None, map(self._says, wording)))
        if wording:
            line = replace(line, under=[under for under in line.under if under not in wording], is_worded=True)
        if node:
            with self.report.catching():
                node = self._with_body(node, line)
                with self.report.catching():
                    return with_wording(node, says) if says else node
                return node  # its wording is misplaced, and reported
        first_word = line.span.text.split()[0].lower()
        if first_word != "depending" and (first_word in _START_UNDER or start == "line"):
            for under in line.under:
                self.read(under, _START_UNDER.get(first_word, "line"))
        return Node("broken", line.span, text=_all_text(line))

    def _parsed(self, line: _Indented, start: str) -> Node | None:
        node = None
        with self.report.catching():
            node = _parse_line(line.span, start, self.own_words.get(line.span.line, frozenset()))
        self.lines.append(WrittenLine(line.span, start, node))
        return node

    def _is_wording(self, line: _Indented) -> bool:
        opening = "says" in line.span.text and not line.is_stray and OPENING.match(as_parsed(line.span))
        return bool(opening and opening.start(1) not in self.own_words.get(line.span.line, ()))

    def _says(self, line: _Indented) -> Node | None:
        if line.under:
            self.report.add(line.under[0].span, _OPENS_NO_BLOCK, 'start each line of wording with "says"')
        return self._parsed(line, "says")

    def _with_body(self, node: Node, line: _Indented) -> Node:
        """The statement of a parsed line, holding the lines under it. The grammar's wrappers are dropped."""
        if node.kind == "swap_in" and node[0].kind == "line" and not node[0][2] and not line.under:
            return replace(node, parts=(node[0][0],))  # a heading alone keeps the block of the one that it replaces
        if node.kind in ("add", "swap_in"):
            return replace(node, parts=(self._with_body(node[0], line),))
        if node.kind == "replace_definition":
            return replace(node, kind="replace", parts=(self._with_body(node[0], line),))
        colon, inline = ABSENT, ABSENT
        if node.kind in ("line", "edit", "meaning", "row") or (node.kind == "field" and len(node.parts) == 1):
            node, colon, inline = (*node.parts, ABSENT, ABSENT)[:3]
        if node.kind == "define" and not node[2]:
            colon = node[1]
        if node.kind == "sentence" and colon:  # only the game can say whether it is one of its roles
            node = Node("in_role", node.span, (Node("pattern", node.span, node.parts),))
        _check_block(node, colon, inline, line)
        block = node[0] if node.kind == "replace" else node
        start = _START_UNDER.get(block.kind, "line")
        if inline and (start != "line" or inline.kind in _OPENS_A_BLOCK):
            raise mistake(inline.span, "this needs a line of its own", "move it to the next line, indented")
        block = replace(block, body=(inline,) if inline else tuple(self.read(under, start) for under in line.under))
        return replace(node, parts=(block,)) if node.kind == "replace" else block


def _all_text(line: _Indented) -> str:
    return " ".join([line.span.text.partition("#")[0], *map(_all_text, line.under)])


def _parse_line(span: Span, start: str, own_words: OwnWords) -> Node:
    text = as_parsed(span)
    if len(text) > limits.LINE_LENGTH:
        raise mistake(span, f"this line is longer than {limits.LINE_LENGTH:,} characters")
    code = without_prose(text) if start == "says" else text
    if len(text) > limits.NESTING and len(_NESTS.findall(_NOT_CODE.sub("", code))) > limits.NESTING:
        raise mistake(span, f"this line is nested more than {limits.NESTING} deep", "name its parts with define")
    try:
        if not own_words:
            return _node(_tree(text, start), span, {})
        hidden: dict[int | None, str] = {
            word.start(): word[0] for word in _HIDEABLE.finditer(text) if word.start() in own_words
        }
        if start == "says" and text.index("says") in own_words:
            start = "edit" if text.startswith("add") else "line"
        disguised = _HIDEABLE.sub(lambda word: "q" * len(word[0]) if word.start() in hidden else word[0], text)
        return _node(_tree(disguised, start), span, hidden)
    except UnexpectedInput as error:
        raise describe(error, text, span, start) from None


def _uncached_tree(text: str, start: str) -> Tree[Token]:
    try:
        return _parser().parse(text, start)
    except UnexpectedInput as error:
        if tree := _with_a_word_after_a_bracket(text, start, error.pos_in_stream or 0):
            return tree
        raise


_tree = lru_cache(maxsize=8192)(_uncached_tree)


def _with_a_word_after_a_bracket(text: str, start: str, at: int) -> Tree[Token] | None:
    """After a bracket, LALR forgets that it is in a sentence, and takes the `as` of `treat (1 + 1) as` as a keyword."""
    word = WORDS.match(text, at)
    if not word or not word[0].islower() or set(word[0]) == {"q"} or not text[:at].rstrip().endswith(")"):
        return None
    try:
        tree = _uncached_tree(text[:at] + "q" * len(word[0]) + text[word.end() :], start)
    except UnexpectedInput as error:
        if (error.pos_in_stream or 0) > at and text.split()[0] not in grammar_words():
            raise  # it starts as a sentence, so the real mistake is this later one
        return None
    for sentence in tree.find_data("sentence"):
        for index, atom in enumerate(sentence.children):
            if isinstance(atom, Token) and atom.start_pos == at:
                sentence.children[index] = atom.update(value=word[0])
                return tree
    return None


def _node(tree: Tree[Token] | Token | None, line: Span, hidden: Mapping[int | None, str]) -> Node:
    if tree is None:
        return ABSENT
    if isinstance(tree, Token):
        start = line.column + (tree.start_pos or 0)
        text = tree[1:-1] if tree.type == "STRING" else " ".join(tree.split())
        if tree.type.startswith("PROSE"):  # as it was typed, with its dashes and curly quotes
            text = unicodedata.normalize("NFC", line.text)[start - line.column :][1 : len(tree) - 1]
        if tree.type == "DISTANCE":
            text = text.replace(" cm", "cm")  # so that a term's words match either spelling
        span, own = Span(line.source, line.line, start, start + len(tree)), hidden.get(tree.start_pos)
        return Node(tree.type, span, (), own or text, (), own is not None)
    parts, meta = tuple([_node(child, line, hidden) for child in tree.children]), tree.meta
    span = (
        line if meta.empty else Span(line.source, line.line, line.column + meta.start_pos, line.column + meta.end_pos)
    )
    if tree.data in ("name", "words"):
        return Node(str(tree.data), span, text=" ".join(part.text for part in parts))
    return Node(str(tree.data), span, parts)


def _check_block(node: Node, colon: Node, inline: Node, line: _Indented) -> None:
    takes_block = node.kind in _OPENS_A_BLOCK | _MAY_OPEN_A_BLOCK
    if not colon and (node.kind in _OPENS_A_BLOCK or (takes_block and line.under)):
        raise mistake(node.span, "this line opens a block, so it needs a colon at its end")
    if colon and not takes_block and node.kind != "define":
        raise describe(None, line.span.text, line.span, "line")
    if line.under and (inline or not colon):
        raise mistake(line.under[0].span, _OPENS_NO_BLOCK)
    if colon and not inline and not line.under and (not line.is_worded or node.kind in _NEEDS_MORE_THAN_WORDING):
        raise mistake(node.span, "there is nothing in this block", 'indent its lines under it, or write "nothing"')
