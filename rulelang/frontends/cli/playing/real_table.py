"""What a menu adds on a real table: what each option hangs on, its shortcuts, the terms, and the way back."""

import textwrap
from collections.abc import Mapping
from itertools import groupby
from string import ascii_lowercase

from rulelang.engine.prompts.prompt import Option
from rulelang.frontends.cli.playing.shortcuts import Shortcut, shortcuts
from rulelang.frontends.cli.terminal import say
from rulelang.game import Game

_UNBROKEN = "\0"  # stands for a space at which a line must not end


class RealTableNotes:
    def __init__(self, game: Game, options: Mapping[str, Option], explained: set[str]) -> None:
        self._prompt, self._options, self._back = game.prompt, options, game.can_back_out_of
        self._shortcuts = {
            key: {key + letter: way for letter, way in zip(ascii_lowercase, shortcuts(game, option), strict=False)}
            for key, option in options.items()
            if key.isdecimal()
        }
        terms, is_a_question = self._prompt.facts.get("terms", ()), self._prompt.kind == "question"
        self._terms = [term for term in terms if is_a_question or term["term"] not in explained]
        explained.update(term["term"] for term in terms)

    def shortcut(self, typed: str) -> dict[str, str] | None:
        key = typed.lower()
        way = self._shortcuts.get(key.rstrip(ascii_lowercase), {}).get(key)
        return way.answer if way else None

    def show_under(self, key: str, width: int, columns: int) -> None:
        indent, option = " " * (width + 6), self._options[key]
        if option.questions:
            _say_wrapped(f"depends: {' '.join(map(_unbroken, option.questions))}", indent, columns, "dim")
        for _, alike in groupby(self._shortcuts.get(key, {}).items(), lambda entry: entry[1].options[:-1]):
            ways = dict(alike)
            picks = "  ".join(_unbroken(f"{letters} {way.options[-1].label}") for letters, way in ways.items())
            _say_wrapped(f"{_what_is_picked(next(iter(ways.values())))}: {picks}", indent, columns, "cyan")

    def show_notes(self, columns: int) -> None:
        notes = [f"{term['term']}: {term['text']}" for term in self._terms]
        if known := self._prompt.kind == "question" and self._prompt.details().get("known"):
            notes.append(f"Counted already: {', '.join(known)}.")
        if any(option.questions for option in self._options.values()):
            notes.append("Check the table first: picking an option says that all it depends on is so.")
        if example := next((key for ways in self._shortcuts.values() for key in ways), None):
            notes.append(f"Type {example} to answer in one go, or a number alone to be asked the rest.")
        if self._back:
            notes.append(f"Type back to give up {self._back}.")
        for note in notes:
            _say_wrapped(note, "  ", columns, "dim")


def _what_is_picked(way: Shortcut) -> str:
    """Such as `Rifle, target`, or `move up to 6"`."""
    last = way.prompts[-1]
    what = last.plain_text.partition(": ")[2].partition("; ")[0] if last.name == "move" else last.name
    return ", ".join([*(picked.label for picked in way.options[:-1]), what])


def _unbroken(text: str) -> str:
    return text.replace(" ", _UNBROKEN)


def _say_wrapped(text: str, indent: str, columns: int, style: str) -> None:
    room = max(30, columns - len(indent) - 2)
    lines = textwrap.wrap(text, room, subsequent_indent="  ", break_long_words=False, break_on_hyphens=False)
    for line in lines:
        say((indent + line.replace(_UNBROKEN, " "), style))
