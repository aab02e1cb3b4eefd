"""The part of an editor's hover that comes from the compiler. Rules that have a mistake get none."""

from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache

from rulelang.analysis.explaining.reading_back import ReadBack
from rulelang.analysis.symbols import Description, Index, Mention
from rulelang.files.rules import load_program
from rulelang.language.diagnostics import RulesError
from rulelang.language.source import NOWHERE, Source, Span

_MOST_NOTES = 16


def read_back_at(index: Index, line: Span, mention: Mention | None) -> list[Description]:
    """What the name under the pointer does, and then what the line itself does."""
    if (read_back := _read_back(index.sources)) is None:
        return []
    declared = [symbol for symbol in (mention.symbols if mention else ()) if symbol.kind != "given"]
    found = [_of_a_name(read_back, symbol.name, symbol.span) for symbol in declared if symbol.span is not NOWHERE]
    if not (mention and mention.declares and declared):
        found.append(Description("This line", "read back", "", list(_of_a_line(read_back, line)), []))
    return [description for description in found if description.notes]


@lru_cache(maxsize=8)
def _read_back(sources: tuple[Source, ...]) -> ReadBack | None:
    with suppress(RulesError):
        return ReadBack(load_program(sources))
    return None


def _of_a_name(read_back: ReadBack, name: str, declared: Span) -> Description:
    notes: list[str] = []
    with suppress(RulesError):  # a house rule may have replaced it
        for explanation in (one for one in read_back.at(declared) if one.name == name):
            notes += explanation.sentences
            for line in explanation.lines[1:] if explanation.kind in ("rule", "card") else ():
                notes += [f"{line.text} \N{EM DASH} {' '.join(line.sentences)}"] if line.sentences else []
    if len(notes) > _MOST_NOTES:
        notes[_MOST_NOTES:] = ["For the rest, run rulelang explain."]
    return Description(name, "read back", "", notes, [])


def _of_a_line(read_back: ReadBack, place: Span) -> Iterator[str]:
    with suppress(RulesError):  # there may be no rule on it
        for line in read_back.at(place)[0].lines:
            yield from line.sentences if (line.file, line.line) == (place.file, place.line) else ()
