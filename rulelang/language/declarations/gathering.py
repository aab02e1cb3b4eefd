"""Gathers a game's declarations into a Rulebook, and checks that each stands where it may."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import groupby
from typing import TypeVar

from rulelang.language.declarations import details, types
from rulelang.language.declarations.action_kinds import declares_kinds, with_kinds_written_out
from rulelang.language.declarations.dice import NamedDie
from rulelang.language.declarations.roles import misplaced_role, parties_of, roles_in
from rulelang.language.declarations.rulebook import (
    BUILT_IN_TRAITS,
    PART_WAY,
    PLAYED,
    Assumption,
    Card,
    Field,
    Precedence,
    Reset,
    Rule,
    Rulebook,
    Standing,
    Trait,
    moment_names,
)
from rulelang.language.diagnostics import Report, folded, mistake, suggestion
from rulelang.language.house_rules.patches import apply_house_rules
from rulelang.language.source import NOWHERE, Span
from rulelang.language.syntax.errors import AURA, opening_hint
from rulelang.language.syntax.kinds import KIND_OF_WORD, PLURALS
from rulelang.language.syntax.lines import DECLARING, STANDING, gives_a_stat, is_grant, pattern_items
from rulelang.language.syntax.tree import ABSENT, NAMED_BLOCKS, Lines, Node

Rewrite = Callable[[Lines], Lines]
Key = TypeVar("Key")
Named = TypeVar("Named", Node, Field, Trait, Card)

_FIELD_TYPES = {
    "number": types.NUMBER,
    "distance": types.DISTANCE,
    "target roll": types.TARGET_ROLL,
    "word": types.WORD,
    "yes or no": types.TRUTH,
    "dice": types.DICE,
    "table": types.BANDS,
    "point": types.POINT,
    **{kind: types.one(kind) for kind in PLURALS if kind != "game"},
}
_INSTEAD = {
    "if": 'in a rule, write "while"',
    "must": 'it goes under a move or "take actions": "amend" that block, or restate it under "instead of"',
    "for_each": f'put it under "before" or "after" a step; or, for an aura, {AURA}',
}
_PLACEHOLDERS = {"x": types.NUMBER, "x+": types.TARGET_ROLL, 'x"': types.DISTANCE}


def declare(
    written: Sequence[Node], report: Report, precedence: Precedence, rewrite: Rewrite | None = None
) -> Rulebook:
    """What the files' lines declare, once the house rules among them are applied, and then `rewrite`."""
    patched = apply_house_rules(written, report, precedence.own_names_win)
    book = Rulebook(
        written=tuple(written),
        tree=with_kinds_written_out(rewrite(patched.tree) if rewrite else patched.tree, report),
        former_names=patched.former_names,
        house_rules=patched.house_rules,
        origins=patched.origins,
    )
    book.apart, book.precedence = patched.apart, precedence
    book.traits |= {("terrain", name): Trait("terrain", name, NOWHERE) for name in BUILT_IN_TRAITS}
    book.roles = roles_in(book.tree, report, book.house_rule_at)
    gatherer = _Gatherer(book, report)
    for node in book.tree:
        with report.catching():
            gatherer.declaration(node)
        gatherer.named_blocks(node, "")
    for block, marking in gatherer.bookkeeping:
        with report.catching():
            details.mark_as_bookkeeping(book, marking, _kinds(block[0]), is_state=block.kind == "state")
    book.standing = _in_written_order(book)
    for line in gatherer.details:
        with report.catching():
            details.take_in(book, line)
    details.fix_what_the_table_must_know(book)
    for name in book.actions.keys() & book.steps.keys():
        report.add(book.steps[name].span, f"{name} is the name of an action as well", "give the step another name")
    return book


def _in_written_order(book: Rulebook) -> list[Standing]:
    """A house rule's loose lines were gathered after the rules that it declares, wherever they were written."""
    ordered: list[Standing] = []
    for house_rule, run in groupby(book.standing, key=lambda line: book.house_rule_at(line.node.span)):
        lines = list(run)
        ordered += sorted(lines, key=lambda line: line.node.span.line) if house_rule else lines
    return ordered


def _add(known: dict[Key, Named], key: Key, new: Named, what: str) -> None:
    if key in known:
        raise mistake(new.span, f"{what} is declared twice", f"the first is at {known[key].span!r}")
    known[key] = new


def _kinds(node: Node) -> list[str]:
    for word in node:
        if word.text not in KIND_OF_WORD:
            hint = suggestion(word.text, PLURALS.values())
            raise mistake(word.span, f'there is no kind of thing called "{word.text}"', hint)
    return [KIND_OF_WORD[word.text] for word in node]


class _Gatherer:
    def __init__(self, book: Rulebook, report: Report) -> None:
        self.book, self.report = book, report
        self._claimed: dict[tuple[str, str], tuple[str, Span]] = {}
        self.details: list[Standing] = []  # read last, as they name what may be declared later
        self.bookkeeping: list[tuple[Node, Node]] = []  # each such line after its block, and read last too

    def declaration(self, node: Node) -> None:
        book = self.book
        match node.kind:
            case "game":
                if book.game:
                    raise mistake(node.span, f"these rules already have a game, {book.name}")
                book.name, book.game = node[0].text, node
            case "stats" | "state":
                self.bookkeeping += [(node, line) for line in node.body if line.kind == "bookkeeping"]
                for line in node.body:
                    if line.kind == "field":
                        with self.report.catching():
                            self._fields(line, _kinds(node[0]), tracked=node.kind == "state")
            case "traits" if declares_kinds(node):
                pass
            case "force_limit":
                _add(book.force_limits, node[0].text, node, f"the force limit {node[0].text}")
            case "traits":
                for kind in _kinds(node[1]):
                    for name in node[0]:
                        self._trait(Trait(kind, name.text, name.span))
            case "rule":
                self._rule(node)
            case "card":
                self._card(node)
            case "action":
                _add(book.actions, node[0].text, node, f"the action {node[0].text}")
                if _kinds(node[1]) not in ([], ["model"], ["unit"]):
                    raise mistake(node[1].span, "an action is for models, or for units")
            case "die":
                faces = [face.text for face in node[2]]
                if node[0].text in book.dice:
                    raise mistake(node.span, f"the die {node[0].text} is declared twice")
                book.dice[node[0].text] = NamedDie.of(node[0].text, faces)
                book.words.update(faces)
            case "neutral":
                _add(book.neutral, node[0].text, node, f"the side {node[0].text}")
            case "define":
                book.terms.append(node)
            case "measure":
                _add(book.measures, node[0].text, node, f"the measure {node[0].text}")
            case "step" | "phase" | "role" | "assume" | "broken":
                pass
            case "in_role":
                raise misplaced_role(node, book)
            case _:
                hint = opening_hint(node.span.text) if node.kind == "sentence" else None
                if node.kind == "for_each":
                    hint = 'say when it runs, under "before" or "after" a step; or count with "number of"'
                hint = hint or "put it inside the game, a step, an action or a rule, and check its indentation"
                raise mistake(node.span, "this line cannot stand on its own", hint)

    def named_blocks(self, node: Node, about: str) -> None:
        """Steps, options and assumptions count wherever they are nested."""
        with self.report.catching():
            if node.kind in ("step", "phase"):
                _add(self.book.steps, node[0].text, node, f"the step {node[0].text}")
            elif node.kind == "option":
                self.book.options.setdefault(node[0].text, node)
            elif node.kind == "assume":
                self.book.assumptions.append(Assumption(about or self.book.name, node[0].text, node.span))
        if node.kind in NAMED_BLOCKS or node.kind == "define":
            about = node[0].text or node[0].span.text
        for line in node.body:
            self.named_blocks(line, about)

    def _fields(self, line: Node, kinds: list[str], tracked: bool) -> None:
        names, _, written, *options = line.parts
        value_type = self._field_type(written)
        for option in options:
            if (option.kind == "optional") == tracked:
                only = "stats" if tracked else "state"
                raise mistake(option.span, f'"{option.span.text}" can be said only of {only}')
        if value_type.is_thing if not tracked else value_type == types.BANDS:
            wrong, right = ("state", "stats") if tracked else ("a stat", "state")
            raise mistake(written.span, f"{wrong} cannot be {value_type}", f'declare it under "{right} of"')
        value_type = types.PRINTED_DICE if value_type == types.DICE and not tracked else value_type
        if (kept := line.part("kept")) and (value_type.is_thing or not {*kinds} <= {"side", "unit", "model", "weapon"}):
            message = "only values of sides, units, models and weapons can be kept, and not those that name a thing"
            raise mistake(kept.span, message)
        starts = line.part("starts")
        resets = tuple(Reset(o[0].text, moment_names(o[2]), bool(o[1])) for o in options if o.kind == "resets")
        for kind in kinds:
            for name in names:
                self._unclaimed(kind, name.text, name.span)
                self.book.fields[kind, name.text] = Field(
                    kind,
                    name.text,
                    value_type,
                    name.span,
                    tracked,
                    starts=starts[0] if starts else ABSENT,
                    resets=resets,
                    secret=bool(line.part("secret")),
                    optional=bool(line.part("optional")),
                    kept=bool(line.part("kept")),
                )

    def _field_type(self, written: Node) -> types.Type:
        said = " ".join(word.text for word in written if word.kind == "WORD" and word.text not in ("a", "an"))
        words = tuple(name.text for name in written.part("names"))
        self.book.words.update(words)
        if said not in _FIELD_TYPES and (said or not words):
            raise mistake(written.span, f'there is no kind of value called "{said}"', suggestion(said, _FIELD_TYPES))
        base = _FIELD_TYPES[said] if said else types.WORD
        if said and words and not base.is_amount:
            raise mistake(written.span, "only a number, a distance or a target roll can have words beside it")
        return types.Type(base.kinds, words=words)

    def _unclaimed(self, kind: str, name: str, span: Span) -> None:
        # Scenarios ignore letter case and spacing, so names that differ only in those would collide there.
        if (kind, folded(name)) in self._claimed:
            other, earlier = self._claimed[kind, folded(name)]
            where = f"it is at {earlier!r}"
            raise mistake(span, f"{PLURALS[kind]} already have something called {other}", where)
        self._claimed[kind, folded(name)] = name, span
        for built_in in BUILT_IN_TRAITS if kind == "terrain" else ():
            if folded(built_in) == folded(name):
                del self.book.traits[kind, built_in]

    def _trait(self, trait: Trait) -> None:
        self._unclaimed(trait.kind, trait.name, trait.span)
        self.book.traits[trait.kind, trait.name] = trait

    def _rule(self, node: Node) -> None:
        name, placeholder, kinds = node
        if placeholder and not kinds:
            raise mistake(placeholder.span, "a rule with a value is a trait", 'say whose: "for weapons"')
        for position, kind in enumerate(_kinds(kinds) or [None]):
            _add(self.book.rules, (name.text, kind), node, f"the rule {name.text}")
            if kind:
                self._trait(Trait(kind, name.text, name.span, _PLACEHOLDERS.get(placeholder.text)))
            self._standing(node.body, Standing(node, Rule(name.text, kind)), declares=position == 0)

    def _card(self, node: Node) -> None:
        name, holders = node[0].text, _kinds(node[1])
        if len(holders) > 1 or holders[0] not in ("game", "side", "unit", "model"):
            raise mistake(node[1].span, "a card is for the game, for sides, for units or for models")
        _add(self.book.cards, name, Card(name, node.span, holders[0], block=node), f"the card {name}")
        self._standing(node.body, Standing(node, Rule(name, holders[0], card=True)), declares=True)

    def _standing(self, body: tuple[Node, ...], around: Standing, declares: bool) -> None:
        for line in body:
            with self.report.catching():
                self._standing_line(replace(around, node=line), declares)

    def _standing_line(self, here: Standing, declares: bool) -> None:
        line, rule = here.node, here.rule
        if line.kind == "nothing":
            return
        if line.kind == "while":
            self._standing(line.body, replace(here, conditions=(*here.conditions, line[0])), declares)
        elif line.kind == "during":
            self._standing(line.body, replace(here, during=(*here.during, moment_names(line[0]))), declares)
        elif line.kind == "in_role" and pattern_items(line[0]) == ("when", "played"):
            if not rule.card:
                raise mistake(line.span, "only a card is played", 'put this under "card"')
            self.book.standing.append(replace(here, node=_as_a_hook(line, PLAYED)))
        elif line.kind == "in_role":
            if here.party:
                raise mistake(line.span, "this is under a role already", "give each role a block of its own")
            for number, party in enumerate(parties_of(line, self.book)):
                self._standing(line.body, replace(here, party=party), declares and not number)
        elif line.kind == "as_soon_as":
            conditions = (*here.conditions, line[0])
            self.book.standing.append(replace(here, node=_as_a_hook(line, PART_WAY), conditions=conditions))
        elif line.kind in STANDING or is_grant(line):
            self.book.standing.append(here)
        elif line.kind in ("counts_as", "size", "copies") or (rule.kind and gives_a_stat(line)):
            self.details.append(here)
        elif line.kind in (*DECLARING, "assume", "broken"):
            if declares:
                self.declaration(line)
            if line.kind in ("define", "measure"):
                details.note_if_conditional(
                    self.book,
                    here,
                    "a term holds everywhere",
                    'declare it outside with a usual value, and "set" it here',
                )
        elif line.kind == "action":
            test = f"holding {rule.name}" if rule.card else rule.name
            hint = f'move it to the left margin, and start it with "only if {test}"' if rule.kind else None
            raise mistake(line.span, "an action cannot stand inside a rule", hint or "move it to the left margin")
        else:
            hint = _INSTEAD.get(line.kind, 'put it under "before" or "after" a step')
            hint = (opening_hint(line.span.text) if line.kind == "sentence" else None) or hint
            raise mistake(line.span, "a rule must say when this happens", hint)


def _as_a_hook(line: Node, moment: str) -> Node:
    moments = Node("names", line.span, (Node("name", line.span, text=moment),))
    return replace(line, kind="hook", parts=(Node("AFTER", line.span, text="after"), moments, ABSENT))
