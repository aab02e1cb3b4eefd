"""A card as Markdown."""

from collections.abc import Iterator
from itertools import groupby

from rulelang.frontends.card.contents import MARK, Card, Entry, Paragraph, Section, Text, plain
from rulelang.frontends.markdown import escaped
from rulelang.language.diagnostics import listed

_EMPHASIS = {"term": "*", "lead": "**"}


def markdown(card: Card) -> str:
    blocks = [MARK, f"# {escaped(card.game)}: reference card{_notes(card.notes)}"]
    if card.house_rules:
        blocks.append(f"House rules: {escaped(listed(card.house_rules, 'and', most=100))}.")
    blocks.append(card.left_out)
    if card.assumptions:
        blocks.append("A number in square brackets marks an assumption. They are listed at the end.")
    for section in card.sections:
        blocks += [f"## {escaped(section.title)}", *_section(section)]
    if card.assumptions:
        notes = (f"**{escaped(n.about)}:** {escaped(n.text)}{_house(n.house_rule)}" for n in card.assumptions)
        blocks += ["## Assumptions", "\n".join(f"{number}. {note}" for number, note in enumerate(notes, 1))]
    return "\n\n".join(filter(None, blocks)) + "\n"


def _section(section: Section) -> Iterator[str]:
    if section.look == "glossary":
        yield "\n".join(line for entry in section.entries for line in glossary_entry(entry))
        return
    for entry in section.entries:
        number = f"{entry.number}. " if entry.number else ""
        yield f"### {number}{escaped(entry.title or 'Then')}{_after_title(entry)}"
        yield "\n".join(_lines(entry.paragraphs, ""))


def glossary_entry(entry: Entry) -> list[str]:
    title = f"- **{escaped(entry.title)}**{_after_title(entry)}"
    lines = list(_lines(entry.paragraphs, "  "))
    return [f"{title} — {lines[0].removeprefix('  - ')}"] if len(lines) == 1 else [title, *lines]


def _after_title(entry: Entry) -> str:
    details = ", ".join(filter(None, [entry.subtitle, *map(plain, entry.tags)]))
    return (f" ({escaped(details)})" if details else "") + _notes(entry.notes) + _house(entry.house_rule)


def _lines(paragraphs: list[Paragraph], indent: str) -> Iterator[str]:
    for paragraph in paragraphs:
        yield f"{indent}- {_text(paragraph.text)}{_notes(paragraph.notes)}{_house(paragraph.house_rule)}"
        yield from _lines(paragraph.under, indent + "  ")


def _text(text: Text) -> str:
    stretches = groupby(text, key=lambda run: _EMPHASIS.get(run.style, ""))
    return "".join(f"{mark}{escaped(plain(tuple(runs)))}{mark}" for mark, runs in stretches)


def _notes(numbers: list[int]) -> str:
    return f" [{', '.join(map(str, numbers))}]" if numbers else ""


def _house(name: str | None) -> str:
    return f" *(house rule: {escaped(name)})*" if name else ""
