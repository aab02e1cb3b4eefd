"""Picks the few moves that a search tries, out of all that there could be."""

import math
from collections.abc import Hashable, Iterator
from itertools import islice

from rulelang.analysis.planner.lures import Lure, Lures
from rulelang.engine.insight.more_moves import (
    Aim,
    Moves,
    at_a_gap,
    bases_of,
    cover_from,
    enemies_by_distance,
    move_to,
    mover_of,
)
from rulelang.engine.program.state import State
from rulelang.engine.prompts.prompt import Option
from rulelang.engine.prompts.table_prompts import LEAST, MovePrompt
from rulelang.table.shapes import Base, Piece
from rulelang.table.table import Table
from rulelang.table.things import Thing

_INSIDE = 0.1  # of a range
_NEAR = 2.0  # a range that is no longer than this is reached by going toward the enemy


class Aims:
    """It keeps the paths that it finds, as the options of one choice often lead to the same moves."""

    def __init__(self, effort: int) -> None:
        self._effort = effort
        self._found: dict[Hashable, tuple[Table, Option | None]] = {}

    def forget(self) -> None:
        self._found.clear()

    def moves(self, prompt: Moves, lures: Lures, widely: bool = True) -> list[Option]:
        """At least one, if there is any legal move."""
        state, mover = prompt.state, mover_of(prompt)
        is_a_model = isinstance(prompt, MovePrompt)
        # A move such as a charge has few places to end, and a way toward anything else takes a long search.
        is_bound = isinstance(prompt, MovePrompt) and not prompt.move.may_end_at(prompt.move.base.at)
        breadth = self._effort + (widely and is_a_model and not is_bound)
        aims = [
            *_toward_places(state, mover, lures, breadth - is_bound),
            *_toward_enemies(state, mover, lures, breadth),
        ]
        moves = [self._move(prompt, aim) for aim in aims]
        if breadth > 1 and (enemies := enemies_by_distance(state, mover)):
            shelters = (self._move(prompt, aim) for aim in cover_from(state, mover, enemies[0]))
            moves += islice(filter(None, shelters), breadth - 1)
        if is_bound or not any(moves):
            moves.append(prompt.checked(LEAST))
        return list({(move.path, *(move.paths or {}).values()): move for move in moves if move}.values())

    def _move(self, prompt: Moves, aim: Aim) -> Option | None:
        state = prompt.state
        allowances = (prompt.allowance,) if isinstance(prompt, MovePrompt) else prompt.march.allowances.values()
        if (key := (id(state.table), state.frames[-1].op, mover_of(prompt), aim, *allowances)) not in self._found:
            self._found[key] = state.table, move_to(prompt, aim)  # the table keeps its id in use
        return self._found[key][1]


def _strongest(lures: Lures, kind: list[Lure], bases: list[Base]) -> list[Lure]:
    return sorted(kind, key=lambda lure: -lures.felt(lure, bases))


def _toward_places(state: State, mover: Thing, lures: Lures, breadth: int) -> Iterator[Aim]:
    for lure in _strongest(lures, lures.places, bases_of(state, mover))[:breadth]:
        is_solid = isinstance(lure.shape, Piece) and not lure.shape.passable
        if isinstance(lure.shape, Piece) and is_solid and state.table.distance(mover, [lure.thing]) < lures.pace:
            yield Aim(f"onto {lure.thing}", (*lure.shape.centre, lure.shape.height))
        yield Aim(f"toward {lure.thing}", lure.shape)


def _toward_enemies(state: State, mover: Thing, lures: Lures, breadth: int) -> Iterator[Aim]:
    """Into contact or as near as it gets, and to the edge of a range."""
    bases = bases_of(state, mover)
    strongest = _strongest(lures, lures.enemies, bases)
    for enemy, shape in list({lure.thing: lure.shape for lure in strongest}.items())[: max(1, breadth - 1)]:
        yield Aim(f"toward {enemy}", shape)
    for lure in [lure for lure in strongest if _NEAR < lure.range < math.inf][: breadth - 1]:
        yield at_a_gap(state, mover, lure.thing, lure.range - _INSIDE, "in range")
