"""A routine as the solver runs it: where it can run straight on, and where it looks for equal states."""

from enum import Enum
from typing import NamedTuple

from rulelang.analysis.odds.liveness import live_slots
from rulelang.engine.code import Code
from rulelang.engine.instruction import Instruction, instruction_for
from rulelang.language import types
from rulelang.language.program import Op, Routine

_BRANCHING = frozenset({"roll", "reroll", "pick dice", "menu", "choose", "bind", "perform", "actions", "move", "place"})
_LEAVING = frozenset({"return", "victory", "end"})


class Stop(Enum):
    MERGE = "it may branch, or many states may have become one"
    MERGE_IF_OPEN = "a menu of one option, which is seldom open"
    LEAVE = "it may leave the frame"


class Listed(NamedTuple):
    pc: int
    instruction: Instruction
    stop: Stop | None


class Listing(dict[int, Listed]):
    """By program counter. With no log to write, headings do nothing, so they are stepped over along with jumps."""

    def __init__(self, code: Code, routine: Routine) -> None:
        self._code, self._ops = code, routine.ops
        self.live = live_slots(routine)
        self._after_counting = _steps_after_counting(routine.ops)

    def __missing__(self, start: int) -> Listed:
        pc, merges = start, False
        while self._ops[pc].kind in ("enter", "mark", "jump"):
            merges |= pc in self._after_counting
            pc = jump.pc if (jump := self._ops[pc].jump) else pc + 1
        op = self._ops[pc]
        branches = op.kind in _BRANCHING and not (op.kind == "choose" and op.data[0] == "listed")
        stop = Stop.LEAVE if op.kind in _LEAVING else Stop.MERGE if branches or merges else None
        stop = Stop.MERGE_IF_OPEN if op.kind == "menu" and len(op.data) == 1 else stop
        return self.setdefault(start, Listed(pc, instruction_for(op, self._code), stop))


def _steps_after_counting(ops: list[Op]) -> set[int]:
    """Once dice have been counted their faces seldom matter, so the next step is a good place to merge."""
    found, counted = set(), False
    for pc, op in enumerate(ops):
        if op.kind == "enter" and counted:
            found.add(pc)
        counts = op.kind in ("let", "assign") and op.args[-1].type == types.NUMBER
        counted = (counted and op.kind != "enter") or (counts and any(e.type == types.DICE for e in op.args[-1].walk()))
    return found


class Listings(dict[Routine, Listing]):
    def __init__(self, code: Code) -> None:
        self._code = code

    @classmethod
    def of(cls, code: Code) -> "Listings":
        listings: Listings = code.plans.setdefault(cls, cls(code))
        return listings

    def __missing__(self, routine: Routine) -> Listing:
        return self.setdefault(routine, Listing(self._code, routine))
