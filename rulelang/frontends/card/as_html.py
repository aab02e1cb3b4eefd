"""A card as one web page that needs no other file, and no script."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from xml.etree.ElementTree import Element

from rulelang.frontends.card.contents import MARK, Card, Entry, Note, Paragraph, Run, Section, Text
from rulelang.frontends.markup import Content, document, separated, tag
from rulelang.language.diagnostics import listed
from rulelang.language.source import Span

_STYLE = Path(__file__).with_name("card.css")
_SHARED_STYLE = Path(__file__).with_name("shared.css")


def html(card: Card) -> str:
    return whole_page(f"{card.game} reference card", _STYLE, _Page(card).body())


def entry_alone(entry: Entry) -> Element:
    """With no link, for a page that is not the card."""
    return _Page(Card("", [], [], [], []))._entry(entry)


def whole_page(title: str, stylesheet: Path, body: Content) -> str:
    """In ASCII, so that it reads the same whichever encoding a shell saves it in."""
    page = document(title, [_SHARED_STYLE, stylesheet], body)
    return f"<!doctype html>\n{MARK}\n{page}".encode("ascii", "xmlcharrefreplace").decode()


def _declared(parts: Sequence[Entry] | Sequence[Paragraph]) -> Iterator[Span]:
    for part in parts:
        if part.declares:
            yield part.declares
        yield from _declared(part.paragraphs if isinstance(part, Entry) else part.under)


class _Page:
    def __init__(self, card: Card) -> None:
        self.card = card
        declared = _declared([entry for section in card.sections for entry in section.entries])
        self._anchors = {span: f"r{number}" for number, span in enumerate(declared)}
        self._unplaced = dict(self._anchors)

    def body(self) -> Content:
        sections = [self._section(number, section) for number, section in enumerate(self.card.sections)]
        main = tag(
            "main", _one_per_line([*sections, self._assumptions()]), class_="roomy" if self.card.is_short else None
        )
        return [self._header(), _one_per_line([self._navigation(), main])]

    def _header(self) -> Element:
        card = self.card
        keys = []
        if card.house_rules:
            keys.append(tag("span", tag("mark", "House rule"), " ", listed(card.house_rules, "and", most=100)))
        if card.assumptions:
            link = tag("a", "assumptions", href="#assumptions")
            keys.append(tag("span", "Small numbers", tag("sup", "1"), " are ", link))
        keys.append(tag("span", tag("i", "Italics"), " are defined on this card"))
        keys += [tag("span", card.left_out)] if card.left_out else []
        title = tag("h1", card.game, _note_links(card.notes), " ", tag("small", "Reference card"))
        return tag("header", title, tag("p.key", separated(keys, " ")))

    def _navigation(self) -> Element:
        links = [tag("a", section.title, href=f"#s{number}") for number, section in enumerate(self.card.sections)]
        return tag("nav", links, aria_label="Sections")

    def _section(self, number: int, section: Section) -> Element:
        entries = tag("div", _one_per_line([self._entry(entry) for entry in section.entries]))
        return tag("section", tag("h2", section.title), entries, id=f"s{number}", class_=section.look)

    def _entry(self, entry: Entry) -> Element:
        classes = _classes(
            house=bool(entry.house_rule),
            numbered=bool(entry.number),
            bare=not entry.paragraphs,
            short=len(entry.paragraphs) == 1 and not entry.paragraphs[0].under,
        )
        return tag(
            "article",
            tag("span.number", str(entry.number)) if entry.number else None,
            self._heading(entry),
            self._paragraphs(entry.paragraphs),
            id=self._own_id(entry.declares),
            class_=classes,
        )

    def _heading(self, entry: Entry) -> Content:
        house_rule = "House rule" if entry.house_rule == entry.title else entry.house_rule
        parts: list[Content] = [
            entry.title,
            _note_links(entry.notes),
            [" ", tag("small", entry.subtitle)] if entry.subtitle else None,
            _house_rule_mark(house_rule),
            [[" ", tag("span.cost", self._text(text))] for text in entry.tags],
        ]
        return [tag("h3", parts), " "] if any(parts) else None

    def _paragraphs(self, paragraphs: list[Paragraph]) -> Element | None:
        return tag("ul", map(self._paragraph, paragraphs)) if paragraphs else None

    def _paragraph(self, paragraph: Paragraph) -> Element:
        classes = _classes(house=bool(paragraph.house_rule), condition=paragraph.is_condition)
        return tag(
            "li",
            self._text(paragraph.text),
            _note_links(paragraph.notes),
            _house_rule_mark(paragraph.house_rule),
            self._paragraphs(paragraph.under),
            id=self._own_id(paragraph.declares),
            class_=classes or None,
        )

    def _text(self, text: Text) -> Content:
        return [self._run(run) for run in text]

    def _run(self, run: Run) -> Content:
        anchor = self._anchor(run.refers_to)
        text = tag("a", run.text, href=f"#{anchor}") if anchor else run.text
        if run.style == "lead":
            return tag("b", text)
        if run.style == "term" and anchor:  # italics promise a definition on this card
            return tag("i", text)
        return text

    def _own_id(self, declaration: Span | None) -> str | None:
        """A step in a round is shown twice, and links lead to the first."""
        return self._unplaced.pop(declaration, None) if declaration else None

    def _anchor(self, declaration: Span | None) -> str | None:
        return self._anchors.get(declaration) if declaration else None

    def _assumptions(self) -> Element | None:
        if not self.card.assumptions:
            return None
        items = [_assumption(number, note) for number, note in enumerate(self.card.assumptions, 1)]
        return tag("section", tag("h2", "Assumptions"), tag("ol", _one_per_line(items)), id="assumptions")


def _assumption(number: int, note: Note) -> Element:
    return tag("li", tag("b", f"{note.about}."), " ", note.text, _house_rule_mark(note.house_rule), id=f"a{number}")


def _note_links(numbers: list[int]) -> Content:
    links = [tag("a", str(number), href=f"#a{number}") for number in numbers]
    return [tag("sup", separated(links, ","))] if links else None


def _house_rule_mark(name: str | None) -> Content:
    return [" ", tag("mark", name)] if name else None


def _classes(**applies: bool) -> str:
    return " ".join(name for name in applies if applies[name])


def _one_per_line(parts: Sequence[Content]) -> Content:
    return ["\n", separated(parts, "\n"), "\n"]
