"""The lines of a rule or a card that say what its things are like: their size, their stats and what they count as."""

from dataclasses import replace

from rulelang.language import limits
from rulelang.language.declarations import literals, types
from rulelang.language.declarations.dice import PrintedDice
from rulelang.language.declarations.rulebook import BUILT_IN_TRAITS, Remark, Rule, Rulebook, Standing
from rulelang.language.diagnostics import listed, mistake, suggestion
from rulelang.language.syntax.kinds import PLURALS
from rulelang.language.syntax.lines import DECLARING
from rulelang.language.syntax.tree import Node

_MEASUREMENTS = {"terrain": 3, "marker": 2, "model": 2}


def take_in(book: Rulebook, here: Standing) -> None:
    line, rule = here.node, here.rule
    if line.kind == "sentence" and rule.card:
        _stat(book, line, "card", book.cards[rule.name].stats)
        note_if_conditional(book, here, "a card's stat is printed on it", 'give it outside, and "set" it in a rule')
    elif line.kind == "sentence":
        if here.is_conditional:
            raise mistake(line.span, "a printed stat holds always", 'for a value that holds only here, use "set"')
        trait, name = book.traits[rule.kind or "", rule.name], _stat_named(line)
        is_its_units = trait.kind == "model" and ("model", name) not in book.fields and ("unit", name) in book.fields
        _stat(book, line, *(("unit", trait.unit_stats) if is_its_units else (trait.kind, trait.stats)))
    elif line.kind == "copies":
        copies = literals.amount(line[0])
        if not rule.card or here.is_conditional or copies not in range(1, limits.COPIES + 1):
            raise mistake(line.span, f"this stands directly under a card, which has from 1 to {limits.COPIES} copies")
        book.cards[rule.name].copies = int(copies)
    elif line.kind == "size":
        _size(book, line, rule)
        note_if_conditional(book, here, "a piece has one size", "move it out, or declare a second kind of piece")
    elif rule.kind is None:
        raise mistake(line.span, "only a trait or a card can count as something", 'say whose: "for terrain"')
    else:
        _counts_as(book, here, "card" if rule.card else rule.kind)


def note_if_conditional(book: Rulebook, here: Standing, why: str, hint: str) -> None:
    """Under `during` alone, a declaration is only kept beside its uses."""
    if here.conditions or (here.is_conditional and here.node.kind not in DECLARING):
        message = f"this line takes no notice of the lines round it: {why}"
        book.remarks.append(Remark("ignored-condition", here.node.span, here.rule.name, message, hint))


def mark_as_bookkeeping(book: Rulebook, line: Node, kinds: list[str], is_state: bool) -> None:
    if not is_state:
        raise mistake(line.span, "only state can be bookkeeping", 'put this under "state of"')
    for kind in kinds:
        state = [field.name for field in book.fields.values() if field.kind == kind and field.tracked]
        for name in line[0]:
            if name.text not in state:
                message = f'{PLURALS[kind]} have no state called "{name.text}"'
                raise mistake(name.span, message, suggestion(name.text, state))
            book.fields[kind, name.text] = replace(book.fields[kind, name.text], bookkeeping=True)


def fix_what_the_table_must_know(book: Rulebook) -> None:
    """Paths and sight are worked out from the pieces alone, so these traits cannot come and go."""
    for here in (line for line in book.standing if line.node.kind == "counts_as" and line.rule.kind == "terrain"):
        implied = [trait for name in here.node[0] for trait in book.implied("terrain", name.text)]
        if fixed := [trait for trait in BUILT_IN_TRAITS if book.has_built_in(implied, trait)]:
            book.traits["terrain", here.rule.name].implies += fixed
            hint = 'for a way through that comes and goes, put "allow Crossing" here; to bar a way, use "must not end"'
            note_if_conditional(book, here, f"a piece is always {listed(fixed, 'and')}, or never", hint)


def _counts_as(book: Rulebook, here: Standing, kind: str) -> None:
    rule = here.rule
    known = [name for (owner, name), trait in book.traits.items() if owner == kind and not trait.value]
    for name in here.node[0]:
        if name.text not in known:
            message = f'{PLURALS[kind]} have no plain trait called "{name.text}"'
            raise mistake(name.span, message, _how_to_gain(book, kind, name.text) or suggestion(name.text, known))
    if here.is_conditional:
        book.standing.append(here)
    else:
        always = book.cards[rule.name].traits if rule.card else book.traits[kind, rule.name].implies
        always += [name.text for name in here.node[0]]


def _how_to_gain(book: Rulebook, kind: str, name: str) -> str | None:
    if (kind, name) in book.traits:
        return f'for a trait with a value, use "it gains {name}", and then the value'
    other = next((owner for owner, known in book.traits if known == name), None)
    return other and f'{name} is for {PLURALS[other]}; say which of them "gain {name}"'


def _size(book: Rulebook, line: Node, rule: Rule) -> None:
    size = tuple(literals.amount(token) for token in line if token.kind == "DISTANCE")
    is_round = rule.kind in _MEASUREMENTS and bool(line.part("ACROSS"))
    if rule.card or rule.kind is None or not (is_round or len(size) == _MEASUREMENTS.get(rule.kind)):
        hint = (
            "terrain measures length by width by height; a marker or a model measures width by height; "
            'a round piece measures like 4" across by 2"'
        )
        raise mistake(line.span, "these measurements do not fit this rule", hint)
    if min(size[:-1]) < 0.05:
        raise mistake(line.span, 'a piece is at least 0.05" across')
    book.traits[rule.kind, rule.name].size = size


def _stat_named(line: Node) -> str:
    said = [part.text for part in line]
    return " ".join(said[1 : said.index("is")])


def _stat(book: Rulebook, line: Node, kind: str, given: dict[str, object]) -> None:
    name, value = _stat_named(line), line.parts[[part.text for part in line].index("is") + 1 :]
    stats = {field.name: field for field in book.fields.values() if field.kind == kind and not field.tracked}
    if name not in stats:
        raise mistake(line.span, f'{PLURALS[kind]} have no stat called "{name}"', suggestion(name, stats))
    wanted, word = stats[name].type, " ".join(part.text for part in value)
    if len(value) == 1 and literals.LITERAL_TYPES.get(value[0].kind) == wanted:
        given[name] = literals.amount(value[0])
    elif wanted == types.PRINTED_DICE and (printed := PrintedDice.read(word)):
        given[name] = printed
    elif wanted == types.TRUTH and word in ("yes", "no"):
        given[name] = word == "yes"
    elif wanted == types.WORD and word and (word in wanted.words or not wanted.words):
        given[name] = word
        book.words.add(word)
    else:
        raise mistake(line.span, f"{name} is {listed(wanted.words) or wanted}")
