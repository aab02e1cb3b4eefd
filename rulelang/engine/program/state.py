"""A world, and how far its rules have got."""

from collections.abc import Iterable
from typing import Any, NamedTuple, Self

from rulelang.engine.operations.expression import Expr, Lookup
from rulelang.engine.operations.names import Local, Variable
from rulelang.engine.program.code import Code
from rulelang.engine.program.events import Event
from rulelang.engine.program.op import Op
from rulelang.engine.program.program import ACTOR, Routine
from rulelang.engine.world.aspects import Aspect
from rulelang.engine.world.dice import Pool
from rulelang.engine.world.setup import Done, Setup
from rulelang.engine.world.world import Locals, World
from rulelang.language.declarations.rulebook import Field
from rulelang.language.declarations.types import TRUTH
from rulelang.language.source import Span
from rulelang.table.table import Table
from rulelang.table.things import NOBODY, Thing


class Grant(NamedTuple):
    """The terms on which an action is being performed."""

    free: bool = False
    given: tuple[tuple[str, object], ...] = ()
    set_aside: tuple[Done, ...] | None = None  # the action history, kept during a reaction and restored after it
    waived: frozenset[Span] = frozenset()  # the clauses that do not count this time
    then_ends: str = ""  # a block round the action, which one of its lines has ended


class Frame:
    __slots__ = ("routine", "pc", "locals", "grant")

    def __init__(self, routine: Routine, pc: int, locals: Locals, grant: Grant) -> None:
        self.routine, self.pc, self.locals, self.grant = routine, pc, locals, grant

    @property
    def op(self) -> Op:
        return self.routine.ops[self.pc]


class Activating(Op):
    """An instruction at which its subject takes its activation."""


class State(World):
    __slots__ = ("code", "frames", "winners", "log")

    def __init__(self, code: Code, setup: Setup, table: Table) -> None:
        super().__init__(setup, table, code.defaults)
        self.code = code
        self.frames = [Frame(code.program.sequence, 0, {}, Grant())]
        self.winners: tuple[Thing, ...] | None = None
        self.log: list[Event] | None = None

    def copy(self, idle_frames: int = 0) -> Self:
        """`idle_frames` at the bottom are shared, for a caller that will never return to them."""
        new = World.copy(self)
        new.code, new.winners, new.log = self.code, self.winners, None
        new.frames = frames = self.frames[:idle_frames]
        for frame in self.frames[idle_frames:]:
            frames.append(Frame(frame.routine, frame.pc, frame.locals.copy(), frame.grant))
        return new

    def copy_into(self, other: "State") -> None:
        """For a subclass that watches a game under way."""
        copied = self.copy()
        for name in (*World.__slots__, *State.__slots__):
            setattr(other, name, getattr(copied, name))

    def value(self, expr: Expr, names: Locals) -> Any:
        return self.code.function(expr)(self, names)

    def store(self, variable: Variable, names: Locals, value: object) -> None:
        if type(value) is Pool:
            self.effort += len(value.dice)
        if isinstance(variable, Local):
            names[variable.slot] = value
        else:
            self.set(variable.field, self.code.function(variable.args[0])(self, names), value)

    def reset(self, field: Field, owners: Iterable[Thing]) -> None:
        """Every first value is worked out before any is set, as one may read another's."""
        slot, start = self.code.program.starts.get(field, (0, None))
        first = self.code.function(start) if start else lambda world, names: self.defaults[field]
        firsts = [(owner, first(self, {slot: owner})) for owner in owners]
        for owner, value in firsts:
            self.set(field, owner, value)

    def owners_of(self, field: Field) -> tuple[Thing, ...]:
        return (self.game,) if field.kind == "game" else self.things(field.kind, self.game)

    @property
    def active(self) -> Thing:
        for frame in reversed(self.frames):
            if isinstance(op := frame.op, Activating):
                model: Thing = self.value(op.subject, frame.locals)
                return model
        return NOBODY

    def push_action(self, routine: Routine, model: Thing, grant: Grant) -> None:
        if grant.set_aside is not None:
            self.done = {**self.done, model: ()}
        if len(self.frames) == 1:
            self.forget_losses()
        self.frames.append(Frame(routine, 0, {ACTOR: model}, grant))

    def pop_action(self, performed: bool = True) -> None:
        frame = self.frames.pop()
        if len(self.frames) == 1:
            self.forget_losses()
        model, offer = frame.locals[ACTOR], frame.routine.offer
        if frame.grant.set_aside is not None:
            self.done = {**self.done, model: frame.grant.set_aside}
        elif performed and offer:
            done = Done(offer.name, tuple((p.name, frame.locals.get(p.slot, NOBODY)) for p in offer.parameters))
            self.done = {**self.done, model: (*self.done.get(model, ()), done)}


class During(Lookup):
    """Whether the game's sequence is inside one of some blocks. It is for an action, whose routine cannot know."""

    looks_at = Aspect.SEQUENCE

    def __init__(self, blocks: tuple[str, ...], span: Span) -> None:
        super().__init__(TRUTH, span)
        self.blocks = blocks

    def result(self, state: State) -> bool:
        return any(region.name in self.blocks for region in state.frames[0].op.within)
