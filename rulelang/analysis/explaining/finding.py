"""From a name, or a file and a line, to the lines of the rules that it stands for."""

import os
import re
from collections.abc import Iterator
from typing import NamedTuple

from rulelang.analysis.symbols.declared import declared_by, written_lines
from rulelang.engine.program.program import Program
from rulelang.language.declarations.rulebook import Rulebook
from rulelang.language.diagnostics import Diagnostic, RulesError, folded, listed, mistake, suggestion
from rulelang.language.source import Source, Span
from rulelang.language.syntax.lines import HOLE, pattern_items
from rulelang.language.syntax.tree import Node

_PLACE = re.compile(r"(.+):(\d{1,9})")


class Topic(NamedTuple):
    kind: str  # a kind of symbol, "role" or "line"
    name: str
    span: Span
    lines: tuple[Node, ...]
    owners: tuple[str, ...] = ()


def topics_for(program: Program, wanted: str) -> list[Topic]:
    """Several things can share a name. Raises a RulesError if none has it."""
    topics = list(all_topics(program.book))
    wanted = next((new for old, new in program.book.former_names.items() if folded(old) == folded(wanted)), wanted)
    if found := [topic for topic in topics if folded(wanted.strip('"')) in _spellings(topic)]:
        return found
    if place := _PLACE.fullmatch(wanted):
        return topics_at(program.book, _span(program, place[1], int(place[2])))
    hint = suggestion(wanted, (topic.name for topic in topics))
    raise _refusal(f'nothing in these rules is called "{wanted}"', hint)


def topics_at(book: Rulebook, place: Span) -> list[Topic]:
    """What a line declares, or else the line with those under it."""
    if declared := [topic for topic in all_topics(book) if _is_at(topic.span, place)]:
        return declared
    if line := next((line for line, _ in written_lines(book.tree) if _is_at(line.span, place)), None):
        return [Topic("line", line.span.text, line.span, (line,))]
    if not any(_is_at(line.span, place) for line, _ in written_lines(book.written)):
        raise mistake(place, "there is no rule on this line")
    if book.house_rule_at(place):
        raise mistake(place, "this line edits the game, and is not itself a rule", "ask for the block that it changes")
    raise mistake(place, f"the house rule {listed(book.house_rules)} has taken this line out of the game")


def all_topics(book: Rulebook) -> Iterator[Topic]:
    for line, parent in written_lines(book.tree):
        is_a_house_rules_own = line.kind == "rule" and line[0].text in book.house_rules
        if line.kind == "role":
            yield Topic("role", line[0].span.text, line.span, (line,))
        for symbol in declared_by(line, parent):
            if symbol.kind != "word" and not is_a_house_rules_own:
                yield Topic(symbol.kind, symbol.name, line.span, (line,), symbol.owners)
    for heading in (top for top in book.written if top.kind == "house_rule"):
        yield Topic("house rule", heading[0].text, heading.span, tuple(_brought(book, book.tree, heading[0].text)))


def _brought(book: Rulebook, lines: tuple[Node, ...], house_rule: str) -> Iterator[Node]:
    """A house rule's lines, wherever in the game it has put them."""
    for line in lines:
        holds_its_loose_lines = line.kind == "rule" and line[0].text == house_rule and not line[2]
        if book.house_rule_at(line.span) == house_rule and not holds_its_loose_lines:
            yield line
        else:
            yield from _brought(book, line.body, house_rule)


def _spellings(topic: Topic) -> set[str]:
    """A term can be asked for without its brackets, and a trait with its `x`."""
    line, spellings = next(iter(topic.lines), None), [topic.name]
    if line and line.kind == "define":
        spellings.append(" ".join(word for word in pattern_items(line[0]) if word != HOLE))
    if line and line.kind == "rule" and line[1]:
        spellings.append(f"{topic.name} {line[1].text}")
    return set(map(folded, spellings))


def _is_at(span: Span, place: Span) -> bool:
    return (span.file, span.line) == (place.file, place.line)


def _span(program: Program, file: str, line: int) -> Span:
    found = [source for source in program.sources if _is_called(source, file)]
    if len(found) != 1:
        files = [repr(source.span()).rpartition(":")[0] for source in found or program.sources]
        how_many = "several files" if found else "no file"
        raise _refusal(f'these rules have {how_many} called "{file}"', f"the choices are {listed(files, 'and')}")
    if not 1 <= line <= len(found[0].lines):
        raise _refusal(f"{file} has no line {line}", None)
    return found[0].span(line)


def _is_called(source: Source, file: str) -> bool:
    """By its path from here, or by the end of its path, as a citation gives it."""
    whole, end = (f"/{name}".replace("\\", "/") for name in (source.file, file))
    return whole.endswith(end) or os.path.abspath(file) == os.path.abspath(source.file)


def _refusal(message: str, hint: str | None) -> RulesError:
    return RulesError([Diagnostic("", 0, 0, message, hint)])
