"""The short card: what a player needs once play has begun. What it leaves out is the same for every game.

- Wording stands for a block's lines, and for the steps that they call, unless one has wording of its own.
- A term is there if it has wording, or the card uses it. Bookkeeping and the sizes of pieces are not.
- Set-up, cards, limits on a force, profiles and assumptions are there only if they all fit.
- Whatever a house rule adds or changes is always there.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from rulelang.analysis.symbols import Index
from rulelang.analysis.symbols.declared import STEPS
from rulelang.engine.program.program import Program
from rulelang.frontends.card.as_markdown import markdown
from rulelang.frontends.card.contents import Card, Entry, Paragraph, Run, Section
from rulelang.frontends.card.prose import Writer
from rulelang.frontends.card.sections import Maker
from rulelang.frontends.card.summaries import dice_and_neutral_sides, house_rule_changes
from rulelang.language.declarations.changes import changes_to
from rulelang.language.source import Span
from rulelang.language.syntax.tree import CLAUSES, Node

MOST_WORDS = 2_200  # as Markdown; that fills two printed pages
_LEFT_OUT = "Set-up, cards, profiles and assumptions are on the full card."
_FLAGGING = re.compile(r"\b(becomes?|no longer)\b")
_SHOWN_ELSEWHERE = frozenset({"assume", "state", "stats", "define"})


def make_short_card(program: Program) -> Card:
    index = Index(program.sources)
    roomy = _ShortMaker(index, _ShortWriter(index, program, has_notes=True)).card()
    if len(markdown(roomy).split()) <= MOST_WORDS:
        return roomy._replace(is_short=True)
    return _ShortMaker(index, _ShortWriter(index, program, has_notes=False)).core()


class _ShortWriter(Writer):
    def __init__(self, index: Index, program: Program, has_notes: bool) -> None:
        super().__init__(index)
        self._index, self._has_notes = index, has_notes
        self._wordings = {repr(span): wording for span, wording in program.wordings.items()}
        self._bookkeeping = {field.name for field in self.book.fields.values() if field.bookkeeping}

    def notes(self, body: Sequence[Node], about: str) -> list[int]:
        return super().notes(body, about) if self._has_notes else []

    def worded(self, block: Node) -> list[Paragraph]:
        """Its wording, what house rules have changed in it, and the steps in it that have wording too."""
        said = Paragraph((Run(self._wordings[repr(block.span)].text_without_a_game()),))
        changes = [
            Paragraph((Run(f"Change: {'; '.join(lines)}."),), house_rule=house_rule)
            for house_rule, lines in changes_to(self.book, block, through_terms=block.kind == "define").items()
        ]
        reworded_by = self.origin(block.says[-1])
        said.house_rule = reworded_by if reworded_by != self.origin(block) else None
        return [said, *changes, *(self._line(step, self.origin(block)) for step in _worded_steps_in(block))]

    def _under(self, node: Node, body: Sequence[Node], origin: str | None) -> list[Paragraph]:
        return self.worded(node) if node.says else super()._under(node, body, origin)

    def is_prose(self, node: Node) -> bool:
        return super().is_prose(node) and bool(
            self.origin(node) or not (node.kind == "size" or self._keeps_count(node))
        )

    def _keeps_count(self, node: Node) -> bool:
        """Whether all that it does is to change state that is marked as bookkeeping."""
        if lines := [line for line in node.body if line.kind not in _SHOWN_ELSEWHERE]:
            return node.kind in ("hook", "if", "for_each") and all(map(self._keeps_count, lines))
        if node.kind == "change":
            return self.mentions_bookkeeping(node.part("target").span)
        return (
            node.kind == "sentence" and bool(_FLAGGING.search(node.span.text)) and self.mentions_bookkeeping(node.span)
        )

    def mentions_bookkeeping(self, span: Span) -> bool:
        mentions = [m for m in self._index.on_line(span.file, span.line) if span.column <= m.span.column < span.end]
        return any(s.kind == "state" and s.name in self._bookkeeping for m in mentions for s in m.symbols)


def _worded_steps_in(block: Node) -> Iterator[Node]:
    for line in block.body:
        yield from [line] if line.kind in STEPS and line.says else _worded_steps_in(line)


class _ShortMaker(Maker):
    writer: _ShortWriter

    def core(self) -> Card:
        book, round_ = self.book, self._round()
        sections = [
            Section("Turn sequence", self._sequence(round_.body if round_ else book.game.body), "steps"),
            Section("Winning", self._after(round_), "steps"),
            Section("Actions", list(map(self._entry, book.actions.values())), "boxes"),
            Section("Resolving actions", self._steps_reached(book.actions.values()), "steps"),
            *self._rules(),
            Section("Other steps", self._steps_reached(book.rules.values()), "steps"),
        ]
        cards = [entry for deck in self._cards() for entry in deck.entries]
        rest = [*map(self._entry, self._unplaced.values()), *cards, *map(self._limit, book.force_limits.values())]
        last = [
            Section("Dice and sides", list(dice_and_neutral_sides(book)), "glossary"),
            Section("Also changed by house rules", list(filter(_is_marked, rest)), "glossary"),
            Section("What the house rules change", house_rule_changes(self.index, self.writer), "steps"),
        ]
        terms = Section("Terms", self._terms_used([*sections, *last]), "glossary")
        shown = [section for section in (*sections, terms, *last) if section.entries]
        return Card(book.name, book.house_rules, shown, [], [], is_short=True, left_out=_LEFT_OUT)

    def _after(self, round_: Node) -> list[Entry]:
        """The game's own lines that come after its rounds. Those before them are the set-up."""
        lines = self.book.game.body
        last = next((at for at, line in enumerate(lines) if self._leads_to(line, round_, set())), len(lines))
        return [replace(entry, number=None) for entry in self._sequence(lines[last + 1 :])]

    def _leads_to(self, block: Node, line: Node, seen: set[Node]) -> bool:
        seen.add(block)
        steps = (step for inner in block.lines() for step in self._called(inner) if step not in seen)
        return line in block.lines() or any(self._leads_to(step, line, seen) for step in steps)

    def _steps_reached(self, blocks: Iterable[Node]) -> list[Entry]:
        return [entry for block in blocks for entry in self._steps_from(block, False, set())]

    def _steps_from(self, block: Node, is_covered: bool, seen: set[Node]) -> Iterator[Entry]:
        """`is_covered` is for lines that some wording stands for. An action's wording only sums it up."""
        is_covered = is_covered or (bool(block.says) and block.kind in (*STEPS, "option", "rule"))
        for step in self._called(block):
            if step in seen or step[0].text not in self._unplaced:
                continue
            seen.add(step)
            if step.says or not is_covered:
                yield self._entry(self._unplaced.pop(step[0].text))
            yield from self._steps_from(step, is_covered, seen)
        for line in block.body:
            yield from self._steps_from(line, is_covered, seen)

    def _entry(self, node: Node, body: Sequence[Node] | None = None) -> Entry:
        entry = super()._entry(node, body)
        change = self._changed.get(node[0].span)
        if not node.says or (change and change.removes):
            return entry
        paragraphs = self.writer.worded(node)
        if node.kind == "action":
            paragraphs[:0] = self.writer.paragraphs(self._plain_conditions(node), self.writer.origin(node))
        elif self._is_opened_up(node):
            paragraphs = [line for line in paragraphs if not line.declares]  # its steps follow it
        paragraphs += self._own_terms(replace(node, body=tuple(line for line in node.body if line.says)))
        is_a_pattern = node.kind in STEPS and node[1].kind == "pattern"
        return replace(entry, paragraphs=paragraphs, subtitle="" if is_a_pattern else entry.subtitle)

    def _plain_conditions(self, action: Node) -> list[Node]:
        """Those that need no choice. What a house rule adds is shown with its other changes."""
        writer, origin = self.writer, self.writer.origin(action)
        clauses = [line for line in self._needing_no_choice(action.body) if line.kind in (*CLAUSES, "waive")]
        return [c for c in clauses if writer.origin(c) == origin and not writer.mentions_bookkeeping(c.span)]

    def _term(self, term: Node) -> Entry:
        entry = super()._term(term)
        return replace(entry, paragraphs=self.writer.worded(term)) if term.says else entry

    def _terms_used(self, sections: list[Section]) -> list[Entry]:
        terms = {term[0].span: (term, self._term(term)) for term in self._terms()}
        used = [entry for term, entry in terms.values() if term.says or _is_marked(entry)]
        waiting = [*used, *(entry for section in sections for entry in section.entries)]
        for entry in waiting:
            for span in _references(entry.paragraphs):
                if span in terms and (found := terms[span][1]) not in used:
                    used.append(found)
                    waiting.append(found)
        return [entry for _, entry in terms.values() if entry in used]


def _everything_in(paragraphs: list[Paragraph]) -> Iterator[Paragraph]:
    for paragraph in paragraphs:
        yield paragraph
        yield from _everything_in(paragraph.under)


def _references(paragraphs: list[Paragraph]) -> Iterator[Span]:
    return (run.refers_to for paragraph in _everything_in(paragraphs) for run in paragraph.text if run.refers_to)


def _is_marked(entry: Entry) -> bool:
    return bool(entry.house_rule) or any(paragraph.house_rule for paragraph in _everything_in(entry.paragraphs))
