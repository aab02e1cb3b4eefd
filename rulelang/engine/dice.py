"""Rolled dice, and the closed set of things that rules can do with them."""

from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from rulelang.language import limits

MIXED = 0  # the sides of a pool whose dice are of several sizes


class Die(NamedTuple):
    face: int
    rerolled: bool = False


class Bonus(NamedTuple):
    amount: float
    source: str

    @classmethod
    def of(cls, amount: float, source: str) -> "Bonus":
        """One that can be added to a roll, even if the amount is unlimited."""
        return cls(max(-limits.LARGEST_NUMBER, min(amount, limits.LARGEST_NUMBER)), source)


class Pool(NamedTuple):
    dice: tuple[Die, ...]  # sorted, so that equal pools are equal
    sides: int = 6
    bonuses: tuple[Bonus, ...] = ()

    @classmethod
    def of(cls, faces: Iterable[int], sides: int = 6, rerolled: bool = False) -> "Pool":
        return cls(tuple([Die(face, rerolled) for face in sorted(faces)]), sides)

    @property
    def faces(self) -> tuple[int, ...]:
        return tuple([die.face for die in self.dice])

    @property
    def total(self) -> float:
        return sum(die.face for die in self.dice) + sum(bonus.amount for bonus in self.bonuses)

    def holding(self, dice: Iterable[Die]) -> "Pool":
        return Pool(tuple(sorted(dice)), self.sides, self.bonuses)

    def between(self, lowest: float, highest: float) -> "Pool":
        return Pool(tuple([die for die in self.dice if lowest <= die.face <= highest]), self.sides)

    def best(self, number: float) -> "Pool":
        return self.holding(self.dice[::-1][: whole(number, len(self.dice))])

    def worst(self, number: float) -> "Pool":
        return self.holding(self.dice[: whole(number, len(self.dice))])

    def matching(self) -> "Pool":
        counts = Counter(self.faces)
        return Pool(tuple([die for die in self.dice if counts[die.face] > 1]), self.sides)

    def not_rerolled(self) -> "Pool":
        return Pool(tuple([die for die in self.dice if not die.rerolled]), self.sides)

    def treating(self, face: float, counts_as: float) -> "Pool":
        return self.holding(Die(whole(counts_as), die.rerolled) if die.face == face else die for die in self.dice)

    def less(self, other: "Pool") -> "Pool":
        left = list(self.dice)
        for die in other.dice:
            if die in left:
                left.remove(die)
        return Pool(tuple(left), self.sides, self.bonuses)

    def more(self, other: "Pool") -> "Pool":
        sides = other.sides if not self.dice else MIXED if other.dice and other.sides != self.sides else self.sides
        return Pool(tuple(sorted(self.dice + other.dice)), sides, self.bonuses)

    def selections(self, fewest: int, most: int) -> Iterator["Pool"]:
        """Each distinct handful of these dice once, the smaller first."""
        kinds = [(die, self.dice.count(die)) for die in dict.fromkeys(self.dice)]
        for size in range(fewest, most + 1):
            for dice in _handfuls(kinds, size):
                yield Pool(dice, self.sides)


def _handfuls(kinds: list[tuple[Die, int]], size: int) -> Iterator[tuple[Die, ...]]:
    waiting: list[tuple[tuple[Die, ...], int, int]] = [((), 0, sum(count for _, count in kinds))]
    while waiting:
        taken, position, left = waiting.pop()
        if len(taken) == size:
            yield taken
        elif left >= size - len(taken):
            die, count = kinds[position]
            for more in range(min(count, size - len(taken)) + 1):
                waiting.append((taken + (die,) * more, position + 1, left - count))


def whole(number: float, most: int = 10**9) -> int:
    """A count of dice: rounded down, and never below none."""
    return int(max(0, min(number, most)))


NO_DICE = Pool(())
