"""Dice that are rolled only as far as the rules look at them.

Four d20s fall in 8,855 ways, but rules seldom ask more than which is highest, or how many beat some
number. So a big roll starts veiled: its dice are in order, and each is known only to lie between
two faces. An operation that needs more raises a Look. The solver then branches on that one
question, narrows those dice wherever they are held, and runs the instruction again.
"""

import math
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import count, pairwise
from typing import Any, Literal, NamedTuple

from rulelang.engine.program.state import State
from rulelang.engine.world.dice import Pool
from rulelang.engine.world.die import Die
from rulelang.engine.world.sites import by_total
from rulelang.engine.world.world import Cell, World
from rulelang.language.declarations.types import DICE

Bounds = tuple[tuple[int, int], ...]  # the lowest and the highest face that each die may show, the lowest die first


class Bunch(NamedTuple):
    """Dice of one roll, whose faces are independent of all the others'."""

    line: int  # tells apart the lines that roll
    serial: int  # tells apart the rolls of one line
    bounds: Bounds
    total: int = 0  # once that has been looked at, after which they can be narrowed no more


class Veiled(NamedTuple):
    """It starts as a Die does, so that the two can be sorted together."""

    face: int  # the lowest that it may show
    rerolled: bool
    highest: int
    bunch: Bunch
    rank: int


class Look(Exception):
    """The rules need to know how many of a bunch are below a face, the face of the die at a rank, or their total."""

    def __init__(self, bunch: Bunch, what: Literal["below", "face", "total"], at: int = 0) -> None:
        self.bunch, self.what, self.at = bunch, what, at


def veiled_in(pool: Pool) -> list[Veiled]:
    dice: tuple[Any, ...] = pool.dice
    return [die for die in dice if type(die) is Veiled]


def fresh_dice(state: State, line: int, dice: int, faces: int) -> tuple[Die, ...]:
    pools = [pool for _, pool in _in_names(state)] + [pool for _, pool in _in_cells(state)]
    taken = {die.bunch.serial for pool in pools for die in veiled_in(pool) if die.bunch.line == line}
    serial = next(number for number in count() if number not in taken)
    return _dice_of(Bunch(line, serial, ((1, faces),) * dice))


def narrowed(state: State, look: Look) -> Iterator[tuple[int, Any]]:
    """A copy of the state for each answer, with the ways that give it. To the watch, nothing has been written."""

    def is_looked_at(pool: Pool) -> bool:
        return any(die.bunch == look.bunch for die in veiled_in(pool))

    names = [entry for entry in _in_names(state) if is_looked_at(entry[1])]
    cells = [entry for entry in _in_cells(state) if is_looked_at(entry[1])]
    for ways, becomes in answers(look.bunch, look.what, look.at):
        branch = state.copy()
        for (frame, slot), pool in names:
            branch.frames[frame].locals[slot] = pool.holding([becomes.get(die, die) for die in pool.dice])
        for (field, owner), pool in cells:
            World.set(branch, field, owner, pool.holding([becomes.get(die, die) for die in pool.dice]))
        yield ways, branch


def _in_names(state: State) -> Iterator[tuple[tuple[int, int], Pool]]:
    for number, frame in enumerate(state.frames):
        yield from (((number, slot), value) for slot, value in frame.locals.items() if type(value) is Pool)


def _in_cells(state: State) -> Iterator[tuple[Cell, Pool]]:
    for field, column in state.values.items():
        if column and field.type == DICE:
            yield from (((field, owner), pool) for owner, pool in column.items())


@lru_cache(maxsize=4096)
def answers(bunch: Bunch, what: str, at: int) -> list[tuple[int, dict[Die, Die]]]:
    """What each die becomes under each answer to a look, with how many rolls of the faces give that answer."""
    bounds, size = bunch.bounds, len(bunch.bounds)
    if what == "total":
        totals = by_total(tuple(range(bounds[0][0], bounds[0][1] + 1)), size)
        found = [(ways, bunch._replace(total=total)) for total, ways in totals]
    else:
        if what == "below":
            options = [_limited(bounds, below, at - 1, below, at) for below in range(size + 1)]
        else:
            options = [_limited(bounds, at + 1, face, at, face) for face in range(bounds[at][0], bounds[at][1] + 1)]
        found = [(ways, bunch._replace(bounds=option)) for option in options if (ways := _ways(option))]
    return [(ways, dict(zip(_dice_of(bunch), _dice_of(narrower), strict=True))) for ways, narrower in found]


def _limited(bounds: Bounds, first: int, at_most: int, rest: int, at_least: int) -> Bounds:
    """The `first` few dice are at most one face, and those from the rank `rest` on are at least another."""
    return tuple(
        (max(low, at_least) if rank >= rest else low, min(high, at_most) if rank < first else high)
        for rank, (low, high) in enumerate(bounds)
    )


def _ways(bounds: Bounds) -> int:
    """How many rolls lie within the bounds once they are sorted. It deals the dice to each run of faces in turn."""
    if any(low > high for low, high in bounds):
        return 0
    size, dealt = len(bounds), Counter({0: 1})
    for first, past in pairwise(sorted({edge for low, high in bounds for edge in (low, high + 1)})):
        fewest, most = sum(high < past for _, high in bounds), sum(low <= first for low, _ in bounds)
        before, dealt = dealt, Counter()
        for done, ways in before.items():
            for more in range(max(0, fewest - done), most - done + 1):
                dealt[done + more] += ways * math.comb(size - done, more) * (past - first) ** more
    return dealt[size]


def _dice_of(bunch: Bunch) -> tuple[Any, ...]:
    """Where one die is sure to be below the next, the bunch falls into two that are independent."""
    bounds = bunch.bounds
    gaps = [rank for rank in range(1, len(bounds)) if bounds[rank - 1][1] < bounds[rank][0]]
    parts = [bunch._replace(bounds=bounds[first:past]) for first, past in pairwise([0, *gaps, len(bounds)])]
    return tuple(
        Die(low) if low == high else Veiled(low, False, high, part, rank)
        for part in parts
        for rank, (low, high) in enumerate(part.bounds)
    )
