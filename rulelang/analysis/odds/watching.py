"""The state and the code that the odds run on, which note what is read."""

from functools import lru_cache, partial
from typing import Any, Self

from rulelang.analysis.odds.outcomes import Node
from rulelang.engine.operations.expression import Expr, Function
from rulelang.engine.operations.members import Gone, Population
from rulelang.engine.operations.names import StateOf, Variable, open_slot
from rulelang.engine.program.code import Code
from rulelang.engine.program.state import State
from rulelang.engine.world.dice import Pool
from rulelang.engine.world.sites import Leeway
from rulelang.engine.world.world import Cell, Locals, World
from rulelang.language.declarations.rulebook import Field
from rulelang.table.things import NOBODY, Thing

Found = tuple[Node, frozenset[Cell]]  # with the cells that all its branches read before writing them


class OddsError(ValueError):
    """Why there are no odds to give. `question` is a fact that a real table must give first."""

    def __init__(self, message: str, question: str | None = None) -> None:
        super().__init__(message)
        self.question = question


class Watch:
    """The cells that the stretch of instructions now running has touched."""

    def __init__(self) -> None:
        self.read: set[Cell] = set()  # before the stretch wrote them
        self.written: set[Cell] = set()
        self.leeway = Leeway()

    def afresh(self) -> None:
        self.read, self.written = set(), set()


class WatchedState(State):
    __slots__ = ("watch", "depth", "repeats")
    watch: Watch
    depth: int  # of the frame that the question is about
    repeats: int  # how many more times the action is to be performed

    @classmethod
    def of(cls, state: State, code: Code, watch: Watch, depth: int = 0, repeats: int = 0) -> Self:
        watched = object.__new__(cls)
        state.copy_into(watched)
        watched.code, watched.watch, watched.depth, watched.repeats = code, watch, depth, repeats
        return watched

    def copy(self, idle_frames: int = 0) -> Self:
        new = State.copy(self, idle_frames)
        new.watch, new.depth, new.repeats = self.watch, self.depth, self.repeats
        return new

    def set(self, field: Field, owner: Thing, value: object) -> None:
        self.watch.written.add((field, owner))
        if type(value) is Pool:
            self.watch.leeway.room = 0
        World.set(self, field, owner, value)


class GuardedCode(Code):
    """Refuses to read a secret, which the odds would give away. It counts a large group as work."""

    def make(self, expr: Expr) -> Function:
        if isinstance(expr, Population | Gone):
            return partial(_counted, super().make(expr))
        if not (expr.is_secret and isinstance(expr, Variable)):
            return super().make(expr)
        name = expr.label if isinstance(expr, StateOf) else expr.span.text

        def refuse(world: World, names: Locals) -> None:
            raise OddsError(f"these odds would give away {name}, which is secret")

        return refuse


def _counted(group: Function, world: World, names: Locals) -> Any:
    members = group(world, names)
    if isinstance(world, WatchedState):
        world.effort += len(members) // 3
    return members


class WatchedCode(GuardedCode):
    """For exact odds: it works on coarse dice, and notes each cell that it reads."""

    def make_plainly(self, expr: Expr) -> Function:
        if not isinstance(expr, StateOf):
            return expr.build_for_odds(self)
        owner, field, default = self.function(expr.owner), expr.field, self.defaults[expr.field]

        slot = open_slot(expr.owner)

        def read(state: Any, names: Locals) -> Any:
            thing = owner(state, names) if slot is None else names.get(slot, NOBODY)
            cell, watch = (field, thing), state.watch
            if cell not in watch.written:
                watch.read.add(cell)
            return state.values[field].get(thing, default)

        return read


guarded_code, watched_code = lru_cache(maxsize=16)(GuardedCode), lru_cache(maxsize=16)(WatchedCode)
