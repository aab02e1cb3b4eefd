"""Blocks of rules as paragraphs: short blocks run into one sentence, and what only the engine needs is left out."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from rulelang.analysis.symbols import Index
from rulelang.analysis.symbols.declared import STEPS
from rulelang.frontends.card.contents import Line, Note, Run, Text, plain
from rulelang.frontends.card.phrasing import Phraser, capitalised, joined, stopped
from rulelang.language.declarations.rulebook import moment_names
from rulelang.language.diagnostics import listed
from rulelang.language.syntax.tree import CLAUSES, Node

_NOT_PROSE = frozenset({"stats", "state", "traits", "define", "measure", "assume", "nothing"})
_LEADS_IN = ("hook", "if", "otherwise", "while", "during", "for_each", "in_secret", "each_round")
_RUN_IN = 150  # characters


class Writer:
    """`origin` is always the house rule that the lines round about are from, so that each is marked once."""

    def __init__(self, index: Index) -> None:
        self.book, self.phraser = index.book, Phraser(index)
        self.assumptions: list[Note] = []
        self._numbers: dict[Node, int] = {}

    def origin(self, node: Node) -> str | None:
        return self.book.house_rule_at(node.span)

    def notes(self, body: Sequence[Node], about: str) -> list[int]:
        """Numbers the assumptions of a block, and of the blocks in it that have no name."""
        numbers = []
        for line in body:
            if line.kind == "assume":
                if line not in self._numbers:
                    self.assumptions.append(Note(about, line[0].text, self.origin(line)))
                numbers.append(self._numbers.setdefault(line, len(self.assumptions)))
            elif line.kind not in (*STEPS, "option", "define"):
                numbers += self.notes(line.body, about)
        return numbers

    def paragraphs(self, body: Sequence[Node], origin: str | None) -> list[Line]:
        return finished(self._lines(body, origin))

    def purpose(self, step: Node) -> list[Line]:
        """An empty step is there for the state that resets at it, and for the rules that hook it."""
        name, lines = step[0].text, []
        if reset := {f.name: f for f in self.book.fields.values() if any(name in r.moments for r in f.resets)}:
            lines.append(Line((Run(f"reset {listed(reset, 'and', most=len(reset))}"),)))
        hooks = [s for s in self.book.standing if s.node.kind == "hook" and name in moment_names(s.node[1])]
        if rules := dict.fromkeys(hook.rule.name for hook in hooks):
            lines.append(Line((Run(f"see {listed(rules, 'and', most=len(rules))}"),)))
        return lines

    def _lines(self, body: Sequence[Node], origin: str | None) -> list[Line]:
        lines: list[Line] = []
        follows_a_choice = False
        for node in filter(_is_prose, body):
            line = self._line(node, origin)
            if follows_a_choice and line.is_condition and line.house_rule == lines[-1].house_rule:
                lines[-1].text += (Run(", and " if lines[-1].has_block else ", "), *line.text)
                lines[-1].has_block = True
            else:
                lines.append(line)
                follows_a_choice = node.kind == "choose" and not node.body
        return lines

    def _line(self, node: Node, origin: str | None) -> Line:
        own = self.origin(node)
        mark = own if own != origin else None
        if node.kind in (*STEPS, "option"):
            return replace(self._named(node, own), house_rule=mark)
        text, under = self.phraser.line(node), self._lines(node.body, own)
        if node.body and not under:
            under = [Line((Run("nothing happens"),))]
        joint = ", " if node.kind in _LEADS_IN else "; " if node.body and node.body[0].kind == "must" else ": "
        if node.kind == "menu" and len(under) == 1:
            text, joint = (*self.phraser.words(node[0].span), Run(", again and again," * (node[1].text != "one"))), " "
        has_block = bool(under) or node.kind in ("case", "last_case")
        return _run_in(Line(text, under, mark, is_condition=node.kind in CLAUSES, has_block=has_block), joint)

    def _named(self, node: Node, origin: str | None) -> Line:
        text: Text = (Run(node[0].text, "lead"),)
        body = node.body
        if node.kind == "option" and (costs := [n for n in body if n.kind == "cost" and self.origin(n) == origin]):
            paid = joined((self.phraser.words(cost[0].span) for cost in costs), " and ")
            text, body = (*text, Run(" (spend "), *paid, Run(")")), tuple(n for n in body if n not in costs)
        elif node.kind != "option" and node[1]:
            text += (Run(" (for "), *self.phraser.words(node[1].span), Run(")"))
        notes, under = self.notes(node.body, node[0].text), self._lines(body, origin) or self.purpose(node)
        return _run_in(Line(text, under, notes=notes, declares=node[0].span, has_block=True), ": ")


def _is_prose(node: Node) -> bool:
    """Declarations are not, nor is starting a count at nought."""
    return node.kind not in _NOT_PROSE and not (node.kind == "let" and node[1].span.text == "0")


def _is_simple(line: Line) -> bool:
    return not (line.has_block or line.house_rule)


def _run_in(line: Line, joint: str) -> Line:
    """A heading takes a few plain lines, or a single line of any sort, into its own sentence."""
    first = line.under[0] if line.under else None
    if first and len(line.under) == 1 and not first.house_rule and not (first.declares and line.declares):
        text, notes = (*line.text, Run(joint), *first.text), line.notes + first.notes
        return replace(line, text=text, under=first.under, notes=notes, declares=line.declares or first.declares)
    if first and all(map(_is_simple, line.under)) and sum(len(plain(u.text)) for u in line.under) <= _RUN_IN:
        return replace(line, text=(*line.text, Run(": "), *joined((u.text for u in line.under), "; ")), under=[])
    return line


def finished(lines: list[Line]) -> list[Line]:
    """With capitals and stops. Plain sentences in a row make one paragraph."""
    paragraphs = []
    for is_plain, group in groupby(lines, key=lambda line: _is_simple(line) and not line.is_condition):
        row = [
            replace(line, text=stopped(capitalised(line.text), ":" if line.under else "."), under=finished(line.under))
            for line in group
        ]
        paragraphs += [Line(joined((line.text for line in row), " "))] if is_plain else row
    return paragraphs
