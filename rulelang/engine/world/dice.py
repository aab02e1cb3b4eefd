"""A pool of rolled dice."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from rulelang.engine.world.die import Die, whole
from rulelang.engine.world.sites import Refined, Site
from rulelang.language import limits

MIXED = 0  # the sides of a pool whose dice are of several sizes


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
    # Only in the odds: the line that rolled these coarsely, and whether it forgot that some were re-rolled.
    site: Site | None = None
    hides_rerolls: bool = False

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
        """Other dice, with the same bonuses."""
        return Pool(tuple(sorted(dice)), self.sides, self.bonuses, self.site, self.hides_rerolls)

    def only(self, dice: Iterable[Die]) -> "Pool":
        """Some of these dice, in order, without the bonuses."""
        return Pool(tuple(dice), self.sides, (), self.site, self.hides_rerolls)

    def between(self, lowest: float, highest: float) -> "Pool":
        return self.only([die for die in self.dice if lowest <= die.face <= highest])

    def treating(self, face: float, counts_as: float) -> "Pool":
        return self.holding(Die(whole(counts_as), die.rerolled) if die.face == face else die for die in self.dice)

    def less(self, other: "Pool") -> "Pool":
        left = list(self.dice)
        for die in other.dice:
            if die in left:
                left.remove(die)
        return self.holding(left)

    def more(self, other: "Pool") -> "Pool":
        if not self.dice:
            return other._replace(bonuses=self.bonuses)
        joined = self.holding(self.dice + other.dice)
        return joined._replace(sides=MIXED) if other.dice and other.sides != self.sides else joined

    def selections(self, fewest: int, most: int) -> Iterator["Pool"]:
        """Each distinct handful of these dice once, the smaller first."""
        kinds = [(die, self.dice.count(die)) for die in dict.fromkeys(self.dice)]
        for size in range(fewest, most + 1):
            yield from map(self.only, _handfuls(kinds, size))

    # ---- For the odds. Each gives the pool once its site is fine enough, and else raises Refined.

    def as_dice(self) -> "Pool":
        """It can be counted and sorted, though its faces may be only classes."""
        if self.site:
            self.site.tell_dice_apart()
        return self

    def with_true_faces(self) -> "Pool":
        if self.site and self.dice:
            self.site.cut_everywhere()
        return self

    def with_rerolls_known(self) -> "Pool":
        if self.site and self.hides_rerolls:
            self.site.remembers_rerolls = True
            raise Refined
        return self.as_dice()

    def exactly(self) -> "Pool":
        """Just as it would be in play."""
        pool = self.with_rerolls_known().with_true_faces() if self.dice else self
        return Pool(pool.dice, pool.sides, pool.bonuses)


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


NO_DICE = Pool(())
