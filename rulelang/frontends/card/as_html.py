"""A card as one web page that needs no other file, and no script."""

from collections.abc import Iterator, Sequence
from html import escape
from pathlib import Path

from rulelang.frontends.card.contents import MARK, Card, Entry, Line, Note, Run, Section, Text
from rulelang.language.diagnostics import listed
from rulelang.language.source import Span

_TAGS = {"term": "i", "lead": "b"}


def html(card: Card) -> str:
    """In ASCII, so that it is right whatever encoding a shell gives the file."""
    return _Page(card).text().encode("ascii", "xmlcharrefreplace").decode()


def _declared(parts: Sequence[Entry] | Sequence[Line]) -> Iterator[Span]:
    for part in parts:
        if part.declares:
            yield part.declares
        yield from _declared(part.lines if isinstance(part, Entry) else part.under)


class _Page:
    def __init__(self, card: Card) -> None:
        self.card = card
        declared = _declared([entry for section in card.sections for entry in section.entries])
        self._anchors = {span: f"r{number}" for number, span in enumerate(declared)}

    def text(self) -> str:
        card, style = self.card, (Path(__file__).parent / "card.css").read_text(encoding="utf-8")
        sections = [self._section(number, section) for number, section in enumerate(card.sections)]
        return "\n".join(
            [
                f'<!doctype html>\n{MARK}\n<html lang="en">\n<meta charset="utf-8">',
                '<meta name="viewport" content="width=device-width, initial-scale=1">',
                f"<title>{escape(card.game)} reference card</title>\n<style>\n{style}</style>",
                self._header(),
                "<main>",
                *sections,
                self._assumptions(),
                "</main>\n</html>\n",
            ]
        )

    def _header(self) -> str:
        card, keys = self.card, []
        if card.house_rules:
            keys.append(f"<span><mark>House rule</mark> {escape(listed(card.house_rules, 'and', most=100))}</span>")
        if card.assumptions:
            keys.append('<span>Small numbers<sup>1</sup> are <a href="#assumptions">assumptions</a></span>')
        keys.append("<span><i>Italics</i> are defined on this card</span>")
        links = "".join(f'<a href="#s{n}">{escape(section.title)}</a>' for n, section in enumerate(card.sections))
        title = f"<h1>{escape(card.game)}{_notes(card.notes)} <small>Reference card</small></h1>"
        return f'<header>{title}<p class="key">{" ".join(keys)}</p></header>\n<nav aria-label="Sections">{links}</nav>'

    def _section(self, number: int, section: Section) -> str:
        entries = "\n".join(map(self._entry, section.entries))
        heading = f"<h2>{escape(section.title)}</h2>"
        return f'<section id="s{number}" class="{section.look}">{heading}<div>\n{entries}\n</div></section>'

    def _entry(self, entry: Entry) -> str:
        looks = {"house": entry.house_rule, "numbered": entry.number, "bare": not entry.lines}
        looks["short"] = len(entry.lines) == 1 and not entry.lines[0].under
        classes = " ".join(look for look, applies in looks.items() if applies)
        number = f'<span class="number">{entry.number}</span>' if entry.number else ""
        tags = "".join(f' <span class="cost">{self._text(tag)}</span>' for tag in entry.tags)
        subtitle = f" <small>{escape(entry.subtitle)}</small>" if entry.subtitle else ""
        origin = "House rule" if entry.house_rule == entry.title else entry.house_rule
        title = f"{escape(entry.title)}{_notes(entry.notes)}{subtitle}{_house(origin)}{tags}"
        heading = f"<h3>{title}</h3> " if title else ""
        content = f"{number}{heading}{self._lines(entry.lines)}"
        return f'<article class="{classes}"{self._id(entry.declares)}>{content}</article>'

    def _lines(self, lines: list[Line]) -> str:
        return f"<ul>{''.join(map(self._line, lines))}</ul>" if lines else ""

    def _line(self, line: Line) -> str:
        classes = " ".join(["house"] * bool(line.house_rule) + ["condition"] * line.is_condition)
        look = f' class="{classes}"' if classes else ""
        text = f"{self._text(line.text)}{_notes(line.notes)}{_house(line.house_rule)}"
        return f"<li{look}{self._id(line.declares)}>{text}{self._lines(line.under)}</li>"

    def _text(self, text: Text) -> str:
        return "".join(map(self._run, text))

    def _run(self, run: Run) -> str:
        text = escape(run.text)
        if anchor := self._anchors.get(run.refers_to) if run.refers_to else None:
            text = f'<a href="#{anchor}">{text}</a>'
        tag = _TAGS.get(run.style) if anchor or run.style != "term" else None
        return f"<{tag}>{text}</{tag}>" if tag else text

    def _id(self, declared: Span | None) -> str:
        return f' id="{self._anchors[declared]}"' if declared else ""

    def _assumptions(self) -> str:
        items = "\n".join(_assumption(number, note) for number, note in enumerate(self.card.assumptions, 1))
        return f'<section id="assumptions"><h2>Assumptions</h2><ol>\n{items}\n</ol></section>' if items else ""


def _assumption(number: int, note: Note) -> str:
    return f'<li id="a{number}"><b>{escape(note.about)}.</b> {escape(note.text)}{_house(note.house_rule)}</li>'


def _notes(numbers: list[int]) -> str:
    links = ",".join(f'<a href="#a{number}">{number}</a>' for number in numbers)
    return f"<sup>{links}</sup>" if links else ""


def _house(name: str | None) -> str:
    return f" <mark>{escape(name)}</mark>" if name else ""
