"""Dice as they are declared or printed: with named faces, or as a stat such as D6+1."""

import re
from collections.abc import Sequence
from typing import Self

from rulelang.language import limits
from rulelang.language.diagnostics import folded

STAT_DICE = (2, 3, 4, 6, 8, 10, 12, 20)  # the sizes that a stat's dice can have
_PRINTED = re.compile(r"(?:(\d{0,4})d(\d{1,3})(?=[-+]|$))?([-+]?\d{1,9})?")


class NamedDie(int):
    """How many faces it has, and their names. The faces are numbered from 1, with those of one name together."""

    name: str
    faces: tuple[str, ...]

    @classmethod
    def of(cls, name: str, faces: Sequence[str]) -> Self:
        die = cls(len(faces))
        die.name, die.faces = name, tuple(sorted(faces, key=faces.index))
        return die

    def __eq__(self, other: object) -> bool:
        return isinstance(other, NamedDie) and self.name == other.name

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return hash(self.name)

    def numbers_of(self, face: str) -> list[int]:
        return [number for number, name in enumerate(self.faces, 1) if folded(name) == folded(face)]


def face_in_words(face: int, sides: int) -> str:
    return sides.faces[face - 1] if isinstance(sides, NamedDie) and 1 <= face <= sides else str(face)


def dice_in_words(number: int, sides: int) -> str:
    return (
        f"{number} {sides.name} {'die' if number == 1 else 'dice'}"
        if isinstance(sides, NamedDie)
        else f"{number}d{sides}"
    )


class PrintedDice(str):
    """A stat such as 2D6, D3+1 or a plain 4, which is its own text."""

    number: int
    sides: int
    bonus: float

    @classmethod
    def of(cls, number: int, sides: int, bonus: float) -> Self:
        dice = f"{number if number > 1 else ''}D{sides}" if number else ""
        printed = cls(f"{dice}{bonus:+g}" if dice and bonus else dice or f"{bonus:g}")
        printed.number, printed.sides, printed.bonus = number, sides, bonus
        return printed

    @classmethod
    def read(cls, text: str) -> Self | None:
        found = _PRINTED.fullmatch(folded(text))
        if not found or not found[0]:
            return None
        number, sides = (int(found[1] or 1), int(found[2])) if found[2] else (0, 6)
        return cls.of(number, sides, int(found[3] or 0)) if sides in STAT_DICE and number <= limits.DICE else None


class Bands(str):
    """A stat that is a table, such as range bands. Each row gives its value up to some amount."""

    rows: tuple[tuple[float, float], ...]

    @classmethod
    def of(cls, rows: Sequence[tuple[float, float]]) -> Self:
        bands = cls(", ".join(f"up to {limit:g}: {value:g}" for limit, value in sorted(rows)))
        bands.rows = tuple(sorted(rows))
        return bands
