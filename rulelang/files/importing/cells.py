"""Values and special rules as rosters write them."""

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from rulelang.files import spellings
from rulelang.files.importing.army_list import Ability, as_name, cleaned, is_blank, key_of
from rulelang.files.spellings import Names
from rulelang.language import limits
from rulelang.language.declarations import types
from rulelang.language.declarations.dice import PrintedDice
from rulelang.language.declarations.types import Type
from rulelang.language.diagnostics import RulesError, folded
from rulelang.language.source import NOWHERE

_OUTSIDE_BRACKETS = re.compile(r"(?:[^,;\n()]|\([^()\n]{0,200}\)|[()])+")
_DECIMAL_COMMA = re.compile(r"(?<=\d),(?=\d\d?(?!\d))")  # before three digits it could stand between thousands
_LONGEST_VALUE = 40
_FOOTNOTES = "*†"


class Reading(NamedTuple):
    value: float | str | bool
    is_exact: bool = True  # false if something in the cell was passed over


class Word(NamedTuple):
    """A special rule, as in `Lethal 5+`."""

    name: str
    value: str = ""


class Cells:
    def __init__(self, symbols: dict[str, float]) -> None:
        self.symbols = symbols
        symbol = "|".join(map(re.escape, sorted(symbols, key=len, reverse=True))) or "(?!)"
        self._symbol = re.compile(symbol)
        self._term = re.compile(rf"(?:(\d+) ?[x×]? ?)?({symbol}) ?")
        value = rf"(?:\d|{symbol})(?:[\d.+\"”″']|{symbol}| ?(?:in|mm|cm)\b| (?=[+\d]|{symbol}))*"
        self._valued = re.compile(rf"(.*?[^\W\d_].*?)[ :(]*({value})\)?")
        self._value_first = re.compile(rf"({value}) (\D+)")
        self._after_a_value = re.compile(
            rf"(?<=[\d+\"”″.{re.escape(''.join(symbols))}]) (?=[^\W\d_]{{2}}|[^\W\d_] ?\d)"
        )

    def has_symbol(self, cell: str) -> bool:
        return bool(self._symbol.search(cell))

    def read(self, cell: str, type: Type) -> Reading | None:
        """None if the cell is not a value of that type."""
        words = Names((word, word) for word in type.words)
        if cell in words:
            return Reading(words[cell])
        if type == types.TRUTH:
            return Reading(spellings.TRUTHS[folded(cell)]) if folded(cell) in spellings.TRUTHS else None
        if type == types.PRINTED_DICE:
            return Reading(int(cell) if cell.isdecimal() else str(dice)) if (dice := PrintedDice.read(cell)) else None
        if not type.is_amount:
            return Reading(as_name(cell)) if type == types.WORD and not type.words else None
        if len(cell) > _LONGEST_VALUE:
            return None
        for text in (cell, cell.strip(_FOOTNOTES).rstrip("+")):
            if (amount := self._amount(text, type)) is not None:
                return Reading(amount, text == cell)
        return None

    def _amount(self, text: str, type: Type) -> float | None:
        if type == types.DISTANCE and self.has_symbol(text):
            terms = [self._inches(term.strip()) for term in text.split("+")]
            total = sum(term or 0 for term in terms)
            return None if None in terms or total > limits.LARGEST_NUMBER else total
        plain = unicodedata.normalize("NFKC", text)
        try:
            return spellings.amount_from(_DECIMAL_COMMA.sub(".", plain), type, NOWHERE, "")
        except RulesError:
            return None

    def _inches(self, term: str) -> float | None:
        if not self.has_symbol(term):
            return self._amount(term, types.DISTANCE)
        if self._term.sub("", term):
            return None
        return sum(int(times or 1) * self.symbols[symbol] for times, symbol in self._term.findall(term))

    def word(self, said: str) -> Word:
        said = without_footnote(said)
        if found := self._valued.fullmatch(said):
            return Word(without_footnote(found[1]), found[2])
        if found := self._value_first.fullmatch(said):
            return Word(found[2], found[1])
        return Word(said)

    def run_together(self, said: str) -> list[str]:
        """The rules that this would be if a comma were missing after each value."""
        return self._after_a_value.split(said)

    def type_of(self, value: str) -> Type:
        """What a value looks like, where no rule says."""
        if spellings.plain_number(value) is not None:
            return types.NUMBER
        return types.TARGET_ROLL if re.fullmatch(r"\d+\+", value) else types.DISTANCE


def abilities_in(cell: str) -> Iterator[Ability]:
    """A line is a list of names, or one name with a colon and its text."""
    for line in cell.splitlines():
        name, _, text = line.partition(": ")
        if len(text.split()) > 2:
            *others, name = _OUTSIDE_BRACKETS.findall(name) or [""]
            yield from (Ability(as_name(other)) for other in others if not is_blank(other))
            yield Ability(as_name(name), cleaned(text))
        else:
            yield from (Ability(as_name(name)) for name in _OUTSIDE_BRACKETS.findall(line) if not is_blank(name))


def without_footnote(name: str) -> str:
    return name.strip(f"{_FOOTNOTES}. ") or name


def stem_of(name: str) -> str:
    """A glossary writes `Blast x` or `APx` for the rule that a weapon has as `Blast 2` or `AP1`."""
    return key_of(re.sub(r"(?:(?<=[A-Z])x| \(?[xX][+\"]?\)?)[+\"]?$", "", without_footnote(name)))
