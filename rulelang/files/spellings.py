"""Names and values as people type them."""

import re
from collections.abc import Iterable
from typing import Generic, TypeVar

from rulelang.files.documents import Document
from rulelang.language import limits
from rulelang.language.declarations import types
from rulelang.language.declarations.literals import MM_PER_INCH
from rulelang.language.declarations.types import Type
from rulelang.language.diagnostics import RulesError, folded, mistake, suggestion
from rulelang.language.source import Span

Named = TypeVar("Named")

TRUTHS = {"yes": True, "true": True, "on": True, "no": False, "false": False, "off": False}
_NUMBER = r"[-+]?(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:e[-+]?[0-9]+)?"
_AMOUNT = re.compile(rf"({_NUMBER})\s*(.*)", re.DOTALL)
_INCHES = ("", '"', "''", "\u201d", "\u201c", "\u2033", "\u2019\u2019", "in", "inch", "inches")
# What may follow a number of each type, and how many of that make one.
_UNITS: dict[Type, dict[str, float]] = {
    types.NUMBER: {"": 1},
    types.TARGET_ROLL: {"": 1, "+": 1},
    types.DISTANCE: {**dict.fromkeys(_INCHES, 1), "mm": MM_PER_INCH, "cm": MM_PER_INCH / 10},
}
EXAMPLES = {types.NUMBER: "2", types.TARGET_ROLL: "4+", types.DISTANCE: '6"'}


def quoted(text: str) -> str:
    short = " ".join(text[:200].split())
    return f'"{short}"' if len(short) <= 60 else f'"{short[:57]}..."'


class Names(Generic[Named]):
    """Things that are found by name, whatever its letter case and spacing."""

    def __init__(self, known: Iterable[tuple[str, Named]] = ()) -> None:
        self._known = {folded(name): (name, thing) for name, thing in known}

    def __contains__(self, name: str) -> bool:
        return folded(name) in self._known

    def __getitem__(self, name: str) -> Named:
        return self._known[folded(name)][1]

    def __setitem__(self, name: str, thing: Named) -> None:
        self._known[folded(name)] = name, thing

    def get(self, name: str, otherwise: Named) -> Named:
        return self._known.get(folded(name), (name, otherwise))[1]

    def names(self) -> list[str]:
        return [name for name, _ in self._known.values()]

    def values(self) -> list[Named]:
        return [thing for _, thing in self._known.values()]

    def find(self, name: Document, lacking: str) -> Named:
        """`lacking` opens the message for a name that is not there, as in "there is no side"."""
        if name_in(name) not in self:
            hint = suggestion(name.text, self.names()) or "there are none to choose from"
            raise mistake(name.span(), f"{lacking} called {quoted(name.text)}", hint)
        return self[name.text]


def name_in(value: Document) -> str:
    if not value.is_single or not value.text.strip():
        raise mistake(value.span(), "a name is missing here", "write one name, without brackets")
    return value.text.strip()


def tidied(name: Document) -> str:
    return " ".join(name.text.split())


def slip_in(key: str) -> str | None:
    """A hint for a key that was never meant as one."""
    if ":" in key:
        return "put an ordinary space after the colon"
    return "a comma starts a new entry; write a fraction with a point, as in 1.5" if key[:1].isdigit() else None


def _tidy(number: float) -> float:
    """152.4mm is 6 inches, not a hair over."""
    return round(number) if abs(number - round(number)) < 1e-9 else number


def plain_number(text: str) -> float | None:
    found = _AMOUNT.fullmatch(text.strip().casefold())
    return _tidy(float(found[1])) if found and not found[2] and abs(float(found[1])) < 1e15 else None


def amount_from(text: str, type: Type, span: Span, what: str) -> float:
    found = _AMOUNT.fullmatch(text.strip().casefold().replace("\u2212", "-"))
    if not found or found[2] not in _UNITS[type]:
        raise _not_an_amount(text, type, span, what)
    number = float(found[1]) / _UNITS[type][found[2]]
    if abs(number) > limits.LARGEST_NUMBER:
        raise mistake(span, f"{what} is larger than the limit of {limits.LARGEST_NUMBER:,}", "use a smaller number")
    if number < 0 and type != types.NUMBER:
        raise mistake(span, f"{what} is {type}, which cannot be below 0", "take out the minus sign")
    if type == types.TARGET_ROLL and not number.is_integer():
        raise _not_an_amount(text, type, span, what)
    return _tidy(number)


def _not_an_amount(text: str, type: Type, span: Span, what: str) -> RulesError:
    hint = " or ".join([f"it reads like {EXAMPLES[type]}", *(["150mm"] * (type == types.DISTANCE)), *type.words])
    if re.search("[0-9],[0-9]", text):
        hint = "write a fraction with a point, as in 1.5, and nothing between thousands"
    return mistake(span, f"{what} should be {type}" + (f", but is {quoted(text)}" if text else ""), hint)


def amount(value: Document, type: Type, what: str) -> float:
    return amount_from(value.text, type, value.span(), what)


def distance(value: Document, what: str) -> float:
    return amount(value, types.DISTANCE, what)


def truth(value: Document, what: str) -> bool:
    if folded(value.text) not in TRUTHS:
        raise mistake(value.span(), f"{what} should be yes or no", "write yes, no, true or false")
    return TRUTHS[folded(value.text)]
