"""Rolls only the coarsest outcome that the rules can tell apart.

Each `roll` line is a Site that starts as coarse as can be, and is refined whenever an operation
looks at its dice more closely than it has rolled them. The question then starts again.

1. Totals. The pool is one number. A `treat` is folded into the dice before they are added up.
2. Classes. Faces between two cuts are alike, and each die shows the lowest face of its class.
   `showing 5+` cuts at 5; a total, or a search for matches, cuts everywhere.

A site also forgets which dice were re-rolled, until something asks. A pool carries its site in
`sides`, above the number of faces, so that pools of different sites are never taken for equal.
Dice that were rolled before the question began have no site, and are exact.
"""

import math
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise

from rulelang.engine.dice import Die, Pool, whole

_SITE = 2048  # above the limit on faces
_FORGETFUL = 1024  # set where some dice were re-rolled and no longer say so
Outcomes = tuple[tuple[int, tuple[Die, ...]], ...]


class Refined(Exception):
    """A site has become finer, so all that was worked out so far is void."""


class Site:
    def __init__(self, number: int, faces: int) -> None:
        self.faces, self.tag = faces, faces + number * _SITE
        self.totals_only = True
        self.treats: list[tuple[float, float]] = []  # under totals_only, in the order that the rules apply them
        self.total_read = False
        self.cuts = {1, faces + 1}
        self.remembers_rerolls = False

    def cut_at(self, *faces: float) -> None:
        """From here on, a face below one of these is told from those at or above it."""
        cuts = {math.ceil(face) for face in faces if 1 < face <= self.faces}
        if self.totals_only or not cuts <= self.cuts:
            self.totals_only = False
            self.cuts |= cuts
            raise Refined

    def cut_everywhere(self) -> None:
        self.cut_at(*range(2, self.faces + 1))

    def lowest_like(self, face: int) -> int:
        return max(cut for cut in self.cuts if cut <= face) if 1 <= face <= self.faces else face

    def outcomes(self, dice: int, rerolled: bool) -> Outcomes:
        return _by_class(tuple(sorted(self.cuts)), dice, rerolled and self.remembers_rerolls)

    def how_many_outcomes(self, dice: int) -> int:
        return math.comb(dice + len(self.cuts) - 2, dice)

    def totals(self, dice: int) -> tuple[tuple[int, int], ...]:
        values = list(range(1, self.faces + 1))
        for face, counts_as in self.treats:
            values = [whole(counts_as) if value == face else value for value in values]
        return _by_total(tuple(values), dice)


class Sites:
    def __init__(self) -> None:
        self._by_line: dict[object, Site] = {}
        self._picked: dict[tuple[Pool, float, float], Pool] = {}
        self._by_number: dict[int, Site] = {}

    def at(self, line: object, faces: int) -> Site:
        if line not in self._by_line:
            number = len(self._by_line) + 1
            self._by_line[line] = self._by_number[number] = Site(number, faces)
        return self._by_line[line]

    def of(self, pool: Pool) -> Site:
        if site := self._by_number.get(pool.sides // _SITE):
            return site
        exact = Site(0, pool.sides)
        exact.totals_only, exact.cuts, exact.remembers_rerolls = False, set(range(1, pool.sides + 2)), True
        return exact

    # Each of these is the engine's own operation, once it is sure to give the true result.

    def as_dice(self, pool: Pool) -> Pool:
        self.of(pool).cut_at()
        return pool

    def exactly(self, pool: Pool) -> Pool:
        if pool.dice:
            self.of(pool).cut_everywhere()
        return pool

    def between(self, pool: Pool, lowest: float, highest: float) -> Pool:
        found = self._picked.get((pool, lowest, highest))
        if found is None:
            if pool.dice:
                self.of(pool).cut_at(lowest, math.floor(min(highest, _SITE)) + 1)
            found = self._picked[pool, lowest, highest] = pool.between(lowest, highest)
        return found

    def not_rerolled(self, pool: Pool) -> Pool:
        if pool.sides & _FORGETFUL:
            self.of(pool).remembers_rerolls = True
            raise Refined
        return self.as_dice(pool).not_rerolled()

    def rerolled(self, kept: Pool, outcomes: Outcomes) -> list[tuple[int, Pool]]:
        sides = kept.sides if self.of(kept).remembers_rerolls else kept.sides | _FORGETFUL
        return [(ways, Pool(tuple(sorted(kept.dice + fresh)), sides, kept.bonuses)) for ways, fresh in outcomes]

    def total(self, pool: Pool) -> float:
        site = self.of(pool)
        if pool.dice and site.totals_only and len(pool.dice) - 1 == len(site.treats):
            site.total_read = True
            return pool.total
        return self.exactly(pool).total

    def treating(self, pool: Pool, face: float, counts_as: float) -> Pool:
        site, done = self.of(pool), len(pool.dice) - 1  # a total has a blank die after it for each treat so far
        if pool.dice and site.totals_only:
            if site.treats[done : done + 1] == [(face, counts_as)]:
                return pool._replace(dice=(*pool.dice, Die(0)))
            if done == len(site.treats) and not site.total_read:
                site.treats.append((face, counts_as))
                raise Refined
        if pool.dice:
            site.cut_at(face, face + 1)
        return pool.treating(face, site.lowest_like(whole(counts_as)))

    def joined(self, pool: Pool, other: Pool) -> Pool:
        """Dice from two rolls can only share a pool if both are exact."""
        for part in (pool, other):
            if part.dice and part.sides & _FORGETFUL:
                self.not_rerolled(part)
        plain = [self.exactly(part)._replace(sides=part.sides % _FORGETFUL) for part in (pool, other)]
        return plain[0].more(plain[1])


@lru_cache(maxsize=512)
def _by_class(cuts: tuple[int, ...], dice: int, rerolled: bool) -> Outcomes:
    """Each multiset of classes, with how many rolls of the faces give it."""
    return tuple(_spread([(Die(low, rerolled), high - low) for low, high in pairwise(cuts)], dice))


def _spread(classes: list[tuple[Die, int]], dice: int) -> Iterator[tuple[int, tuple[Die, ...]]]:
    partial: list[tuple[int, tuple[Die, ...]]] = [(1, ())]
    for die, width in classes[:-1]:
        partial = [
            (ways * math.comb(dice - len(rolled), count) * width**count, rolled + (die,) * count)
            for ways, rolled in partial
            for count in range(dice - len(rolled) + 1)
        ]
    die, width = classes[-1]
    return ((ways * width ** (dice - len(rolled)), rolled + (die,) * (dice - len(rolled))) for ways, rolled in partial)


@lru_cache(maxsize=512)
def _by_total(values: tuple[int, ...], dice: int) -> tuple[tuple[int, int], ...]:
    """Each total from the lowest up, with how many rolls give it."""
    one, ways = Counter(values).items(), {0: 1}
    for _ in range(dice):
        more: dict[int, int] = {}
        for total, count in ways.items():
            for value, times in one:
                more[total + value] = more.get(total + value, 0) + count * times
        ways = more
    return tuple(sorted(ways.items()))
