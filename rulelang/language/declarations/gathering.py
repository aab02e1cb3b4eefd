"""Gathers a game's declarations into a Rulebook, and checks that each stands where it may."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import groupby
from typing import TypeVar

from rulelang.language.declarations import literals, types
from rulelang.language.declarations.roles import misplaced_role, parties_of, roles_in
from rulelang.language.declarations.rulebook import (
    BUILT_IN_TRAITS,
    Assumption,
    Card,
    Field,
    Precedence,
    Remark,
    Reset,
    Rule,
    Rulebook,
    Standing,
    Trait,
    moment_names,
)
from rulelang.language.diagnostics import Report, folded, listed, mistake, suggestion
from rulelang.language.house_rules.patches import apply_house_rules
from rulelang.language.source import NOWHERE, Span
from rulelang.language.syntax.errors import opening_hint
from rulelang.language.syntax.kinds import KIND_OF_WORD, PLURALS
from rulelang.language.syntax.lines import DECLARING, STANDING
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
    **{kind: types.one(kind) for kind in PLURALS if kind != "game"},
}
_PLACEHOLDERS = {"x": types.NUMBER, "x+": types.TARGET_ROLL, 'x"': types.DISTANCE}


def declare(
    written: Sequence[Node], report: Report, precedence: Precedence, rewrite: Rewrite | None = None
) -> Rulebook:
    """What the files' lines declare, once the house rules among them are applied, and then `rewrite`."""
    patched = apply_house_rules(written, report, precedence.own_names_win)
    book = Rulebook(
        written=tuple(written),
        tree=rewrite(patched.tree) if rewrite else patched.tree,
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
    book.standing = _in_written_order(book)
    for line in gatherer.details:
        with report.catching():
            gatherer.detail(line)
    gatherer.fix_what_the_table_must_know()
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

    def declaration(self, node: Node) -> None:
        book = self.book
        match node.kind:
            case "game":
                if book.game:
                    raise mistake(node.span, f"these rules already have a game, {book.name}")
                book.name, book.game = node[0].text, node
            case "stats" | "state":
                for line in node.body:
                    if line.kind == "field":
                        with self.report.catching():
                            self._fields(line, _kinds(node[0]), tracked=node.kind == "state")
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
        if not tracked and (value_type.is_thing or value_type == types.DICE):
            raise mistake(written.span, f"a stat cannot be {value_type}", 'declare it under "state of"')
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
        _add(self.book.cards, name, Card(name, node.span, holders[0]), f"the card {name}")
        self._standing(node.body, Standing(node, Rule(name, holders[0], card=True)), declares=True)

    def _standing(self, body: tuple[Node, ...], around: Standing, declares: bool) -> None:
        for line in body:
            with self.report.catching():
                self._standing_line(replace(around, node=line), declares)

    def _standing_line(self, here: Standing, declares: bool) -> None:
        line, rule = here.node, here.rule
        if line.kind == "while":
            self._standing(line.body, replace(here, conditions=(*here.conditions, line[0])), declares)
        elif line.kind == "during":
            self._standing(line.body, replace(here, during=(*here.during, moment_names(line[0]))), declares)
        elif line.kind == "in_role":
            if here.party:
                raise mistake(line.span, "this is under a role already", "give each role a block of its own")
            for number, party in enumerate(parties_of(line, self.book)):
                self._standing(line.body, replace(here, party=party), declares and not number)
        elif line.kind in STANDING:
            self.book.standing.append(here)
        elif line.kind in ("counts_as", "size") or (rule.card and _is_card_stat(line)):
            self.details.append(here)
        elif line.kind in (*DECLARING, "assume", "broken"):
            if declares:
                self.declaration(line)
            if line.kind in ("define", "measure"):
                self._note_if_conditional(
                    here, "a term holds everywhere", 'declare it outside with a usual value, and "set" it here'
                )
        else:
            hint = 'in a rule, write "while"' if line.kind == "if" else 'put it under "before" or "after" a step'
            hint = (opening_hint(line.span.text) if line.kind == "sentence" else None) or hint
            raise mistake(line.span, "a rule must say when this happens", hint)

    def _note_if_conditional(self, here: Standing, why: str, hint: str) -> None:
        """Under `during` alone, a declaration is only kept beside its uses."""
        if here.conditions or (here.is_conditional and here.node.kind not in DECLARING):
            message = f"this line takes no notice of the lines round it: {why}"
            self.book.remarks.append(Remark("ignored-condition", here.node.span, here.rule.name, message, hint))

    def detail(self, here: Standing) -> None:
        line, rule = here.node, here.rule
        if line.kind == "sentence":
            self._card_stat(line, self.book.cards[rule.name])
            self._note_if_conditional(here, "a card's stat is printed on it", 'give it outside, and "set" it in a rule')
        elif line.kind == "size":
            self._size(line, rule)
            self._note_if_conditional(here, "a piece has one size", "move it out, or declare a second kind of piece")
        elif rule.kind is None:
            raise mistake(line.span, "only a trait or a card can count as something", 'say whose: "for terrain"')
        else:
            self._counts_as(here, "card" if rule.card else rule.kind)

    def _counts_as(self, here: Standing, kind: str) -> None:
        book, rule = self.book, here.rule
        known = [name for (owner, name), trait in book.traits.items() if owner == kind and not trait.value]
        for name in here.node[0]:
            if name.text not in known:
                message = f'{PLURALS[kind]} have no plain trait called "{name.text}"'
                raise mistake(name.span, message, _why_not_plain(book, kind, name.text) or suggestion(name.text, known))
        if here.is_conditional:
            book.standing.append(here)
        else:
            always = book.cards[rule.name].traits if rule.card else book.traits[kind, rule.name].implies
            always += [name.text for name in here.node[0]]

    def fix_what_the_table_must_know(self) -> None:
        """Paths and sight are worked out from the pieces alone, so these two traits cannot come and go."""
        book = self.book
        for here in (line for line in book.standing if line.node.kind == "counts_as" and line.rule.kind == "terrain"):
            implied = [trait for name in here.node[0] for trait in book.implied("terrain", name.text)]
            if fixed := [trait for trait in BUILT_IN_TRAITS if book.has_built_in(implied, trait)]:
                book.traits["terrain", here.rule.name].implies += fixed
                hint = 'for a way through that comes and goes, put an "allow Crossing" here instead'
                self._note_if_conditional(here, f"a piece is always {listed(fixed, 'and')}, or never", hint)

    def _size(self, line: Node, rule: Rule) -> None:
        size = tuple(literals.amount(token) for token in line if token)
        if rule.card or rule.kind is None or len(size) != {"terrain": 3, "marker": 2}.get(rule.kind):
            hint = "terrain measures length by width by height; a marker measures width by height"
            raise mistake(line.span, "these measurements do not fit this rule", hint)
        if min(size[:-1]) < 0.05:
            raise mistake(line.span, 'a piece is at least 0.05" across')
        self.book.traits[rule.kind, rule.name].size = size

    def _card_stat(self, line: Node, card: Card) -> None:
        said = [part.text for part in line]
        name, value = " ".join(said[1 : said.index("is")]), line.parts[said.index("is") + 1 :]
        stats = {field.name: field for field in self.book.fields.values() if field.kind == "card" and not field.tracked}
        if name not in stats:
            raise mistake(line.span, f'cards have no stat called "{name}"', suggestion(name, stats))
        wanted, word = stats[name].type, " ".join(part.text for part in value)
        if len(value) == 1 and literals.LITERAL_TYPES.get(value[0].kind) == wanted:
            card.stats[name] = literals.amount(value[0])
        elif wanted == types.TRUTH and word in ("yes", "no"):
            card.stats[name] = word == "yes"
        elif wanted == types.WORD and word and (word in wanted.words or not wanted.words):
            card.stats[name] = word
            self.book.words.add(word)
        else:
            raise mistake(line.span, f"{name} is {listed(wanted.words) or wanted}")


def _is_card_stat(line: Node) -> bool:
    return line.kind == "sentence" and line[0].text == "its" and any(part.text == "is" for part in line)


def _why_not_plain(book: Rulebook, kind: str, name: str) -> str | None:
    if (kind, name) in book.traits:
        return f"{name} takes a value, which only a scenario can give; copy its lines here instead"
    other = next((owner for owner, known in book.traits if known == name), None)
    return (
        other and f"{name} is for {PLURALS[other]}: write this in a rule for {PLURALS[other]}, or copy its lines here"
    )
