"""The amounts that `victory goes to` compares, as they stand in the middle of a game."""

from collections.abc import Iterator
from typing import NamedTuple

from rulelang.engine.insight.reading import bare, every, guards, parts_of, read_once, slot_of_a, written_out
from rulelang.engine.instructions.control import Victory
from rulelang.engine.operations.conditions import Compare
from rulelang.engine.operations.expression import Expr
from rulelang.engine.operations.groups import Alone, Filter, First, Ranking, WithHighest, widest
from rulelang.engine.operations.names import Constant, OwnerOf
from rulelang.engine.program.program import Program, Routine
from rulelang.engine.program.state import State
from rulelang.engine.world.aspects import Aspect
from rulelang.table.things import Thing

_CHANGES_IN_PLAY = Aspect.VALUES | Aspect.MEMBERS | Aspect.PLACES | Aspect.CARDS


class Ranked(NamedTuple):
    """As in `sides with highest VP`. Where models or units are ranked, a side has the amount of its best."""

    amount: Expr
    sign: int  # 1 if more is better, and else -1
    slot: int
    members: Expr

    def by_side(self, state: State) -> dict[Thing, float]:
        amount, found = state.code.function(self.amount), {side: list[float]() for side in state.sides}
        for member in state.value(self.members, {}):
            found.get(state.roster[member].side, []).append(amount(state, {self.slot: member}))
        best = max if self.sign > 0 else min
        return {side: best(amounts, default=0) for side, amounts in found.items()}


class Race(NamedTuple):
    """As in `if Score is at least 5: victory goes to it`. The amount counts for the side that it would make win."""

    amount: Expr
    sign: int
    slot: int | None  # of the side that the test is about
    winners: Expr

    def by_side(self, state: State) -> dict[Thing, float]:
        found: dict[Thing, float] = dict.fromkeys(state.sides, 0)
        for names in [{}] if self.slot is None else [{self.slot: side} for side in state.sides]:
            for winner in state.value(self.winners, names):
                found[winner] = state.value(self.amount, names)
        return {side: found[side] for side in state.sides}


Tally = Ranked | Race


@read_once
def tallies(program: Program) -> list[Tally]:
    """The one that decides comes first, and then those that break ties. Rankings come before races."""
    victories = list(every(program, Victory))
    found: list[Tally] = []
    for routine, pc, op in reversed(victories):
        found += _in_group(written_out(op.sides, routine, pc))
    for routine, pc, op in victories:
        found += _races_to(op, routine, pc)
    distinct: dict[str, Tally] = {}
    for tally in sorted(found, key=lambda tally: isinstance(tally, Race)):
        distinct.setdefault(tally.amount.span.text, tally)
    return list(distinct.values())


def lead(tally: Tally, state: State, side: Thing) -> float:
    """How far a side is ahead of the best of the others."""
    amounts = tally.by_side(state)
    own = tally.sign * amounts.pop(side)
    return own - max((tally.sign * amount for amount in amounts.values()), default=0)


def _in_group(group: Expr) -> Iterator[Tally]:
    group = bare(group)
    if isinstance(group, Alone | First | OwnerOf | Filter | Ranking):
        yield from _in_group(group.args[0])
    if isinstance(group, Ranking):
        yield Ranked(group.each, 1 if isinstance(group, WithHighest) else -1, group.binds, widest(group))
    elif isinstance(group, Filter) and (side := slot_of_a({"side"}, group.each)):
        for amount, sign in _thresholds(group.each, True):
            yield Race(amount, sign, side.slot, Alone(group.type, group.span, side))


def _races_to(victory: Victory, routine: Routine, pc: int) -> Iterator[Race]:
    winners = written_out(victory.sides, routine, pc)
    for at, branch, wanted in guards(routine, pc):
        for amount, sign in _thresholds(written_out(branch.test, routine, at), wanted):
            side = slot_of_a({"side"}, amount)
            slots = {name for name in amount.free | winners.free if isinstance(name, int)}
            if slots == ({side.slot} if side else set()) and not isinstance(bare(winners), Ranking | Filter):
                yield Race(amount, sign, side.slot if side else None, winners)


def _thresholds(test: Expr, wanted: bool) -> Iterator[tuple[Expr, int]]:
    """Each amount that is held against a limit, and whether more of it or less is the way to pass."""
    for part, holds in parts_of(test, wanted):
        if isinstance(part, Compare) and part.args[0].reads & _CHANGES_IN_PLAY:
            limit = bare(part.args[1])
            runs_down = part.how == "is" and isinstance(limit, Constant) and limit.value == 0
            wants_less = runs_down or part.how in ("below", "at most")
            yield part.args[0], -1 if wants_less == holds else 1
