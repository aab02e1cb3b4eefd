"""How the odds roll only the coarsest outcome that the rules can tell apart.

Each `roll` line is a Site. It starts as coarse as can be, and is refined whenever an operation
looks at its dice more closely than it has rolled them. The question then starts again.

1. Totals. The pool is one number. A `treat` is folded into the dice before they are added up.
2. Classes. Faces between two cuts are alike, and each die shows the lowest face of its class.
   `showing 5+` cuts at 5; a total, or a search for matches, cuts everywhere.

A site also forgets which dice were re-rolled, until something asks. Dice that were rolled in play,
before the question began, have no site, and are exact.
"""

import math
from collections import Counter
from collections.abc import Hashable, Iterator
from functools import lru_cache
from itertools import pairwise
from typing import Any

from rulelang.engine.world.die import Die, whole

Outcomes = tuple[tuple[int, tuple[Die, ...]], ...]  # each with how many rolls of the faces give it


class Refined(Exception):
    """A site has become finer, so all that was worked out so far is void."""


class Leeway:
    """How much higher the total that was just rolled could be, with nothing turning out differently."""

    def __init__(self) -> None:
        self.site: Site | None = None
        self.room: float = 0


class Site:
    def __init__(self, faces: int, leeway: Leeway) -> None:
        self.faces, self.leeway = faces, leeway
        self.totals_only = True
        self.treats: list[tuple[float, float]] = []  # under totals_only, in the order that the rules apply them
        self.total_read = False
        self.cuts = {1, faces + 1}
        self.remembers_rerolls = False
        self.selections: dict[Hashable, Any] = {}  # what `showing` has picked before, as it is asked very often

    @classmethod
    def exact(cls, faces: int) -> "Site":
        """For rolling again dice that have no site."""
        site = cls(faces, Leeway())
        site.totals_only, site.cuts, site.remembers_rerolls = False, set(range(1, faces + 2)), True
        return site

    def tell_dice_apart(self) -> None:
        """From here on it rolls dice, and not only their total."""
        if self.totals_only:
            self.cut_at()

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
        return by_total(tuple(values), dice)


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
def by_total(values: tuple[int, ...], dice: int) -> tuple[tuple[int, int], ...]:
    """Each total from the lowest up, with how many rolls give it."""
    one, ways = Counter(values).items(), {0: 1}
    for _ in range(dice):
        more: dict[int, int] = {}
        for total, count in ways.items():
            for value, times in one:
                more[total + value] = more.get(total + value, 0) + count * times
        ways = more
    return tuple(sorted(ways.items()))
