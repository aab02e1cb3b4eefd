"""Sorts a game's rules into the sections of a card, with what a player needs most first."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import groupby, takewhile

from rulelang.analysis.symbols import Index
from rulelang.analysis.symbols.declared import STEPS
from rulelang.engine.program.program import Program
from rulelang.frontends.card.contents import Card, Entry, Paragraph, Run, Section, plain
from rulelang.frontends.card.phrasing import capitalised, sentence
from rulelang.frontends.card.prose import Writer, finished
from rulelang.frontends.card.summaries import changed_by, dice_and_neutral_sides, house_rule_changes, profiles
from rulelang.language.declarations.action_kinds import kinds_of
from rulelang.language.diagnostics import listed
from rulelang.language.syntax.kinds import PLURALS
from rulelang.language.syntax.lines import gives_a_stat, is_header
from rulelang.language.syntax.tree import ABSENT, ARTICLES, CLAUSES, NAMED_BLOCKS, Node

_MOST_STEPS_IN_A_PHASE = 3
_SWITCHES = ("yes", "no", "0")  # a term defined as one of these is only there for rules to modify


def make_card(program: Program) -> Card:
    return Maker(index := Index(program.sources), Writer(index)).card()


def entries_of(program: Program) -> Callable[[Node], Entry]:
    """What the card says of any one rule or card."""
    maker = Maker(index := Index(program.sources), Writer(index))
    return lambda block: maker._card(block) if block.kind == "card" else maker._entry(block)


class Maker:
    def __init__(self, index: Index, writer: Writer) -> None:
        self.index, self.book, self.writer = index, index.book, writer
        self._unplaced = {node[0].text: node for node in self.book.tree if node.kind in STEPS}
        self._changed = changed_by(index)
        self._loops: dict[Node, Node] = {}  # for a step shown in place of a `for each` that only calls it, that loop

    def card(self) -> Card:
        book, game = self.book, self.book.game
        notes = self.writer.notes((*game.body, *(node for node in book.tree if node.kind == "assume")), book.name)
        round_ = self._round()
        sections = [
            Section("Turn sequence", self._sequence(round_.body if round_ else game.body), "steps"),
            Section("Actions", list(map(self._entry, book.actions.values())), "boxes"),
            Section("Resolving actions", self._steps_reached(book.actions.values()), "steps"),
            *self._rules(),
            Section("Terms", [self._term(term) for term in self._terms()], "glossary"),
            Section("Setting up and winning", self._sequence(game.body) if round_ else [], "steps"),
            Section("Limits on a force", list(map(self._limit, book.force_limits.values())), "glossary"),
            Section("Other steps", list(map(self._entry, self._unplaced.values())), "steps"),
            *self._cards(),
            Section("Profiles and counters", [*profiles(self.writer), *dice_and_neutral_sides(book)], "glossary"),
            Section("What the house rules change", house_rule_changes(self.index, self.writer), "steps"),
        ]
        for top in book.tree:  # so that no assumption is lost with a block that is left out
            for line in top.lines():
                if line.kind in (*NAMED_BLOCKS, "define", "stats", "state"):
                    self.writer.notes(line.body, line[0].text or line[0].span.text)
        return Card(book.name, book.house_rules, [s for s in sections if s.entries], self.writer.assumptions, notes)

    # ---- The sequence

    def _round(self) -> Node:
        waiting = [self.book.game]
        for block in waiting:
            for line in block.lines():
                if line.kind == "each_round":
                    return line
                waiting += [step for step in self._called(line) if step not in waiting]
        return ABSENT

    def _called(self, line: Node) -> Iterator[Node]:
        names = [line[1].text] if line.kind == "do" else []
        if line.kind == "sentence":
            mentions = self.index.on_line(line.span.file, line.span.line)
            names = [s.name for m in mentions if not m.declares for s in m.symbols if s.kind in STEPS]
        return (self.book.steps[name] for name in names if name in self.book.steps)

    def _sequence(self, body: Sequence[Node]) -> list[Entry]:
        entries, parts = [], list(self._parts(body))
        numbers = iter(range(1, len(parts) + 1))
        for is_step, nodes in groupby(parts, key=lambda node: node.kind in STEPS):
            if not is_step and (lines := self.writer.paragraphs(list(nodes), None)):
                entries.append(Entry("", lines, number=next(numbers)))
            for step in nodes if is_step else ():
                is_a_heading = self._is_opened_up(step)
                entry = self._entry(step, [n for n in step.body if n.kind == "assume"] if is_a_heading else None)
                entries.append(entry if is_a_heading else replace(entry, number=next(numbers)))
        return entries + self._steps_reached(parts)

    def _parts(self, body: Sequence[Node]) -> Iterator[Node]:
        """Replaces a plain `do STEP` with the step. A step made of phases is followed by its own parts."""
        for line in body:
            call = line.body[0] if line.kind == "for_each" and len(line.body) == 1 else line
            if _is_plain_call(call) and not self.writer.origin(call) and call[1].text in self._unplaced:
                step = self._unplaced.pop(call[1].text)
                if call is not line:
                    self._loops[step] = line
                line = step
            yield line
            if self._is_opened_up(line):
                yield from self._parts(line.body)

    def _is_opened_up(self, line: Node) -> bool:
        return line.kind in STEPS and _has_phases(line) and line not in self._loops

    def _steps_reached(self, blocks: Iterable[Node]) -> list[Entry]:
        entries = []
        for line in (line for block in blocks for line in block.lines()):
            for step in self._called(line):
                if self._unplaced.pop(step[0].text, None):
                    entries += [self._entry(step), *self._steps_reached([step])]
        return entries

    # ---- Entries

    def _entry(self, node: Node, body: Sequence[Node] | None = None) -> Entry:
        name, origin = node[0].text, self.writer.origin(node)
        title = f"{name} {node[1].text}" if node.kind == "rule" and node[1] else name
        entry = Entry(title, [], declares=node[0].span, notes=self.writer.notes(node.body, name))
        change = self._changed.get(node[0].span)
        entry.house_rule = change.house_rule if change else origin
        body = node.body if body is None else body
        if change and change.removes:
            return replace(entry, paragraphs=[Paragraph((Run("Removed."),))], notes=[])
        if node.kind == "action":
            kinds, is_for_units = kinds_of(node), self.book.actor_of(name) == "unit"
            entry.subtitle = ", ".join([*kinds, *["for units"] * is_for_units])
            body = self._header_sorted(entry, [line for line in body if line.kind != "counts_as"], origin)
        elif node.kind in STEPS and node[1]:
            said = node[1].span.text
            entry.subtitle = said.replace("(", "").replace(")", "") if node[1].kind == "pattern" else f"for {said}"
        if loop := self._loops.get(node):
            entry.subtitle = plain(capitalised(self.writer.phraser.line(loop)))
        entry.paragraphs = self.writer.paragraphs(body, origin)
        if not entry.paragraphs and node.kind in STEPS and not _has_phases(node):
            entry.paragraphs = finished(self.writer.purpose(node))
        entry.paragraphs += self._own_terms(node)
        return entry

    def _header_sorted(self, entry: Entry, body: Sequence[Node], origin: str | None) -> list[Node]:
        """Costs go beside the name, and clauses that need no choice go first."""
        costs = [line for line in takewhile(is_header, body) if line.kind == "cost"]
        entry.tags = list(map(self.writer.phraser.cost, costs))
        early = [line for line in self._needing_no_choice(body) if line.kind in CLAUSES]
        return early + [line for line in body if line not in costs and line not in early]

    def _needing_no_choice(self, body: Sequence[Node]) -> list[Node]:
        """Of the lines of an action's header."""
        header = list(takewhile(is_header, body))
        given = {word for line in header if line.kind == "choose" for word in line[1].text.split()} - ARTICLES
        return [line for line in header if not given & set(re.findall(r"[\w-]+", line.span.text))]

    def _rules(self) -> Iterator[Section]:
        by_owner: dict[str | None, list[Node]] = {kind: [] for kind in (None, *PLURALS)}
        for (_, kind), rule in self.book.rules.items():
            by_owner[kind].append(rule)
        for kind, rules in by_owner.items():
            ordered = sorted(rules, key=lambda rule: rule[0].text.casefold()) if kind else rules
            entries = [entry for entry in map(self._entry, ordered) if entry.paragraphs]
            yield Section(f"{kind.title()} rules" if kind else "General rules", entries, "glossary")

    def _own_terms(self, rule: Node) -> Iterator[Paragraph]:
        for term in (self._term(line) for line in rule.body if line.kind == "define" and self._is_worth_saying(line)):
            text, under = (Run(term.title, "term", term.declares), Run(":")), term.paragraphs
            mark = term.house_rule if term.house_rule != self.writer.origin(rule) else None
            if len(under) == 1 and not under[0].house_rule:
                yield Paragraph((*text, Run(" "), *under[0].text), [], mark, term.notes, term.declares)
            else:
                yield Paragraph(text, under, mark, term.notes, term.declares)

    def _is_worth_saying(self, term: Node) -> bool:
        return term[2].span.text not in _SWITCHES or bool(self.writer.origin(term))

    def _terms(self) -> list[Node]:
        """Leaves out a term defined inside a rule or a card, as it is shown there."""
        in_rules = {line for top in self.book.tree if top.kind in ("rule", "card") for line in top.body}
        said = [term for term in self.book.terms if term not in in_rules and self._is_worth_saying(term)]
        return sorted(said, key=lambda term: re.sub(r"^(an?|the) ", "", term[0].span.text.casefold()))

    def _term(self, term: Node) -> Entry:
        name, origin = term[0].span.text, self.writer.origin(term)
        entry = Entry(name[:1].upper() + name[1:], [], notes=self.writer.notes(term.body, name), declares=term[0].span)
        change = self._changed.get(term[0].span)
        entry.house_rule = change.house_rule if change else origin
        entry.paragraphs = self.writer.paragraphs(term.body, origin)
        if term[2]:
            entry.paragraphs = [Paragraph(sentence(self.writer.phraser.words(term[2].span)))]
        return entry

    def _limit(self, limit: Node) -> Entry:
        said = [Paragraph(sentence(self.writer.phraser.words(limit[2].span)))]
        return Entry(limit[0].text, said, declares=limit[0].span, house_rule=self.writer.origin(limit))

    def _cards(self) -> Iterator[Section]:
        decks: dict[str, list[Node]] = defaultdict(list)
        for node in (node for node in self.book.tree if node.kind == "card"):
            decks[listed(self.book.cards[node[0].text].traits, "and")].append(node)
        for deck, nodes in decks.items():
            yield Section(f"{deck} cards" if deck else "Cards", list(map(self._card, nodes)), "glossary")

    def _card(self, node: Node) -> Entry:
        stats = [line for line in node.body if gives_a_stat(line)]
        entry = self._entry(node, [line for line in node.body if line.kind != "counts_as" and line not in stats])
        entry.tags = [(Run(" ".join(word.text for word in line.parts[1:] if word.text != "is")),) for line in stats]
        return entry


def _has_phases(step: Node) -> bool:
    """A phase with many steps counts too, as it reads better as a sequence of its own."""
    kinds = [line.kind for line in step.body]
    return "phase" in kinds or (step.kind == "phase" and kinds.count("step") > _MOST_STEPS_IN_A_PHASE)


def _is_plain_call(line: Node) -> bool:
    return line.kind == "do" and not line[0].parts
