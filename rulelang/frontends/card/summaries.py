"""The parts of a card that sum up declarations: what profiles have, and what house rules change."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Literal, NamedTuple

from rulelang.analysis.symbols import Index
from rulelang.analysis.symbols.declared import unwrapped
from rulelang.frontends.card.contents import Entry, Paragraph, Run, Text
from rulelang.frontends.card.phrasing import joined, sentence
from rulelang.frontends.card.prose import Writer
from rulelang.language.declarations.rulebook import Field, Rulebook
from rulelang.language.diagnostics import listed
from rulelang.language.source import NOWHERE, Span
from rulelang.language.syntax.kinds import PLURALS
from rulelang.language.syntax.tree import NAMED_BLOCKS, Node

_EDITS = {"add": "; adds", "drop": "; drops", "swap": "; swaps", "swap_in": " for"}


class Change(NamedTuple):
    house_rule: str
    removes: bool


def profiles(writer: Writer) -> list[Entry]:
    book = writer.book
    entries = []
    for kind, plural in PLURALS.items():
        fields = [field for field in book.fields.values() if field.kind == kind]
        traits = [trait for trait in book.traits.values() if trait.kind == kind and trait.span is not NOWHERE]
        lists = {
            "Stats": [field.name for field in fields if not field.tracked],
            "Traits": [trait.name for trait in traits if (trait.name, kind) not in book.rules],
        }
        lines = [Paragraph((Run(f"{title}: {', '.join(names)}."),)) for title, names in lists.items() if names]
        lines += _counters(writer, fields)
        if lines:
            entries.append(Entry("The game" if kind == "game" else plural.title(), lines))
    return entries


def _counters(writer: Writer, fields: list[Field]) -> Iterator[Paragraph]:
    """Fields that start and reset alike share a paragraph."""
    alike: dict[tuple[Text, str | None], list[str]] = defaultdict(list)
    for field in (field for field in fields if field.starts or field.resets or field.kept):
        facts: list[Text] = [(Run("starts at "), *writer.phraser.words(field.starts.span))] if field.starts else []
        facts += [(Run(f"reset {reset.when} {'its ' * reset.own}{listed(reset.moments)}"),) for reset in field.resets]
        facts += [(Run("kept between games"),)] if field.kept else []
        alike[joined(facts, "; "), writer.book.house_rule_at(field.span)].append(field.name)
    for (said, origin), names in alike.items():
        yield Paragraph(sentence((Run(f"{', '.join(names)}: "), *said)), house_rule=origin)


def dice_and_neutral_sides(book: Rulebook) -> Iterator[Entry]:
    for die in book.dice.values():
        yield Entry(f"{die.name} die", [Paragraph((Run(f"Faces: {', '.join(die.faces)}."),))])
    for name, line in book.neutral.items():
        said = "A neutral side, which is everyone’s enemy. The first player makes its choices."
        yield Entry(name, [Paragraph((Run(said),))], declares=line[0].span, house_rule=book.house_rule_at(line.span))


def changed_by(index: Index) -> dict[Span, Change]:
    """The blocks that house rules change, keyed by where each is declared."""
    return {
        symbol.span: Change(house_rule[0].text, line.kind == "delete")
        for house_rule, line, patched in index.patches()
        for symbol in patched
    }


def house_rule_changes(index: Index, writer: Writer) -> list[Entry]:
    """What a house rule takes out of a block can be seen nowhere else on the card."""
    entries = []
    for rule in (node for node in index.tree if node.kind == "house_rule"):
        notes = writer.notes([line for line in rule.body if line.kind == "assume"], rule[0].text)
        lines = [_amendment(writer, line) for line in rule.body if line.kind == "amend"]
        entries.append(Entry(rule[0].text, [*lines, *_whole_blocks(writer, rule)], notes=notes))
    return entries


def _amendment(writer: Writer, amend: Node) -> Paragraph:
    runs: list[Run] = []
    for edit in amend.body:
        if edit.kind == "cost":
            runs += [Run("; now "), *writer.phraser.line(edit)]
        elif edit.kind in _EDITS:
            runs += [Run(f"{_EDITS[edit.kind]} “"), *writer.phraser.line(edit[0]), Run("”")]
    said = (Run(runs[0].text.replace(";", ":")), *runs[1:]) if runs else ()
    return Paragraph(sentence((*writer.phraser.words(amend[0][1].span), *said)))


def _whole_blocks(writer: Writer, house_rule: Node) -> Iterator[Paragraph]:
    named: dict[str, list[Text]] = defaultdict(list)
    for line in house_rule.body:
        block = unwrapped(line)
        verb = "Rewrites" if line.kind == "replace" else "Adds"
        if line.kind == "delete":
            named["Removes"].append(writer.phraser.words(line[0][1].span))
        elif line.kind == "rename":
            named["Renames"].append((Run(f"{line[1].text} to "), Run(line[2].text, "name")))
        elif block.kind in ("die", "neutral"):
            named[verb].append((Run(f"the {block[0].text} {'die' if block.kind == 'die' else 'side'}"),))
        elif block.kind in (*NAMED_BLOCKS, "define"):
            style: Literal["name", "term"] = "term" if block.kind == "define" else "name"
            named[verb].append((Run(block[0].text or block[0].span.text, style, block[0].span),))
        elif block.kind in ("stats", "state"):
            named[verb] += [(Run(name.text),) for field in block.body if field.kind == "field" for name in field[0]]
    own = writer.book.rules.get((house_rule[0].text, None))
    if own and any(line.kind != "assume" for line in own.body):
        named["Adds"].append((Run("the general rule "), Run(own[0].text, "name", own[0].span)))
    return (Paragraph(sentence((Run(f"{verb} "), *joined(names, ", ")))) for verb, names in named.items())
