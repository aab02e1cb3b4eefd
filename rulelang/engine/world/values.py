"""Values at run time: their defaults, and how they are written for people and as JSON."""

import math
from typing import Any

from rulelang.engine.world.dice import NO_DICE, Pool
from rulelang.language.declarations import types
from rulelang.language.declarations.dice import Bands, PrintedDice, face_in_words
from rulelang.language.declarations.types import Type
from rulelang.table.shapes import Point
from rulelang.table.things import NOBODY, Thing


class WordForAmount(int):
    """A word in a stat that is otherwise a number. It counts as 0 in a sum."""

    word: str

    @classmethod
    def of(cls, word: str) -> "WordForAmount":
        value = cls(0)
        value.word = word
        return value

    def __str__(self) -> str:
        return self.word


_DEFAULTS = {
    types.TRUTH: False,
    types.DICE: NO_DICE,
    types.PRINTED_DICE: PrintedDice.of(0, 6, 0),
    types.BANDS: Bands.of([]),
}


def default_of(type: Type) -> Any:
    if type.many:
        return ()
    if type.is_thing:
        return NOBODY
    if type == types.WORD:
        return type.words[0] if type.words else ""
    return _DEFAULTS.get(type, 0)


def number(value: float) -> str:
    if isinstance(value, float) and math.isinf(value):
        return "unlimited" if value > 0 else "-unlimited"
    return str(value) if isinstance(value, int) else f"{round(value, 2):g}"


def written_point(point: Point) -> str:
    return ", ".join(number(part) for part in (point if point[2] else point[:2]))


def shown(value: Any, type: Type | None = None) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, Pool):
        return " ".join([face_in_words(face, value.sides) for face in value.faces]) or "no dice"
    if isinstance(value, tuple):
        return ", ".join(shown(member, type and type.member) for member in value) or "none"
    if isinstance(value, WordForAmount) or not isinstance(value, int | float):
        return str(value)
    suffix = '"' if type == types.DISTANCE else "+" if type == types.TARGET_ROLL else ""
    return number(value) + ("" if value in (math.inf, -math.inf) else suffix)


def as_data(value: Any) -> Any:
    if type(value) in (int, bool, str):
        return value
    if isinstance(value, Thing):
        return None if value is NOBODY else value.id
    if isinstance(value, Pool):
        return list(value.faces)
    if isinstance(value, tuple):
        return [as_data(member) for member in value]
    if isinstance(value, WordForAmount | str):
        return str(value)
    return "unlimited" if isinstance(value, float) and math.isinf(value) else value
