"""Blocks of rules as paragraphs: short blocks run into one sentence, and what only the engine needs is left out."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from rulelang.analysis.symbols import Index
from rulelang.analysis.symbols.declared import STEPS
from rulelang.frontends.card.contents import Note, Paragraph, Run, Text, plain
from rulelang.frontends.card.phrasing import Phraser, capitalised, joined, stopped
from rulelang.language.declarations.rulebook import moment_names
from rulelang.language.diagnostics import listed
from rulelang.language.syntax.tree import CLAUSES, Node

_NOT_PROSE = frozenset({"stats", "state", "traits", "define", "measure", "die", "assume", "nothing"})
_LEADS_IN = ("hook", "if", "otherwise", "while", "during", "in_role", "for_each", "in_secret", "each_round")
_RUN_IN = 150  # characters


class Writer:
    """An `origin` argument is the enclosing block's house rule. Only a line from a different one is marked."""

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

    def paragraphs(self, body: Sequence[Node], origin: str | None) -> list[Paragraph]:
        return finished(self._lines(body, origin))

    def purpose(self, step: Node) -> list[Paragraph]:
        """An empty step is there for the state that resets at it, and for the rules that hook it."""
        name = step[0].text
        lines = []
        if reset := {f.name: f for f in self.book.fields.values() if any(name in r.moments for r in f.resets)}:
            lines.append(Paragraph((Run(f"reset {listed(reset, 'and', most=len(reset))}"),)))
        hooks = [s for s in self.book.standing if s.node.kind == "hook" and name in moment_names(s.node[1])]
        if rules := dict.fromkeys(hook.rule.name for hook in hooks):
            lines.append(Paragraph((Run(f"see {listed(rules, 'and', most=len(rules))}"),)))
        return lines

    def is_prose(self, node: Node) -> bool:
        """A card leaves out declarations, and `let NAME be 0`."""
        return node.kind not in _NOT_PROSE and not (node.kind == "let" and node[1].span.text == "0")

    def _lines(self, body: Sequence[Node], origin: str | None) -> list[Paragraph]:
        lines: list[Paragraph] = []
        follows_a_choice = False
        for node in filter(self.is_prose, body):
            line = self._line(node, origin)
            if follows_a_choice and line.is_condition and line.house_rule == lines[-1].house_rule:
                lines[-1].text += (Run(", and " if lines[-1].has_block else ", "), *line.text)
                lines[-1].has_block = True
            else:
                lines.append(line)
                follows_a_choice = node.kind == "choose" and not node.body
        return lines

    def _line(self, node: Node, origin: str | None) -> Paragraph:
        own = self.origin(node)
        mark = own if own != origin else None
        if node.kind in (*STEPS, "option"):
            return replace(self._named(node, own), house_rule=mark)
        text = self.phraser.line(node)
        under = self._lines(node.body, own)
        if node.body and not under:
            under = [Paragraph((Run("nothing happens"),))]
        joint = _joint_after(node)
        if node.kind == "menu" and len(under) == 1:
            how_often = "" if node[1].text == "one" else ", again and again,"
            text = (*self.phraser.words(node[0].span), Run(how_often))
            joint = " "
        has_block = bool(under) or node.kind in ("case", "last_case")
        return _run_in(Paragraph(text, under, mark, is_condition=node.kind in CLAUSES, has_block=has_block), joint)

    def _named(self, node: Node, origin: str | None) -> Paragraph:
        text: Text = (Run(node[0].text, "lead"),)
        body = node.body
        if node.kind == "option" and (costs := [n for n in body if n.kind == "cost" and self.origin(n) == origin]):
            paid = joined((self.phraser.words(cost[0].span) for cost in costs), " and ")
            text += (Run(" (spend "), *paid, Run(")"))
            body = tuple(n for n in body if n not in costs)
        elif node.kind != "option" and node[1]:
            text += (Run(" (for "), *self.phraser.words(node[1].span), Run(")"))
        notes = self.notes(node.body, node[0].text)
        under = self._under(node, body, origin)
        return _run_in(Paragraph(text, under, notes=notes, declares=node[0].span, has_block=True), ": ")

    def _under(self, node: Node, body: Sequence[Node], origin: str | None) -> list[Paragraph]:
        return self._lines(body, origin) or self.purpose(node)


def _joint_after(heading: Node) -> str:
    if heading.kind in _LEADS_IN:
        return ", "
    return "; " if heading.body and heading.body[0].kind == "must" else ": "


def _is_simple(line: Paragraph) -> bool:
    return not (line.has_block or line.house_rule)


def _run_in(line: Paragraph, joint: str) -> Paragraph:
    """Joins a short block onto its heading. A block is short if it has one line, or a few plain ones."""
    first = line.under[0] if line.under else None
    if first and len(line.under) == 1 and not first.house_rule and not (first.declares and line.declares):
        text = (*line.text, Run(joint), *first.text)
        notes = line.notes + first.notes
        return replace(line, text=text, under=first.under, notes=notes, declares=line.declares or first.declares)
    if first and all(map(_is_simple, line.under)) and sum(len(plain(u.text)) for u in line.under) <= _RUN_IN:
        return replace(line, text=(*line.text, Run(": "), *joined((u.text for u in line.under), "; ")), under=[])
    return line


def finished(lines: list[Paragraph]) -> list[Paragraph]:
    """Adds capitals and full stops. Plain sentences in a row make one paragraph."""
    paragraphs = []
    for is_plain, group in groupby(lines, key=lambda line: _is_simple(line) and not line.is_condition):
        row = [
            replace(line, text=stopped(capitalised(line.text), ":" if line.under else "."), under=finished(line.under))
            for line in group
        ]
        paragraphs += [Paragraph(joined((line.text for line in row), " "))] if is_plain else row
    return paragraphs
