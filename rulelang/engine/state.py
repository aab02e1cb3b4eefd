"""All that play changes, as plain data. A copy shares whatever it does not go on to change."""

from collections.abc import Callable
from functools import lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple, Self

from rulelang.engine.events import Event
from rulelang.engine.setup import Done, Setup
from rulelang.engine.values import WordForAmount
from rulelang.language.program import ACTOR, Op, Routine
from rulelang.language.rulebook import Field
from rulelang.table.shapes import Shape
from rulelang.table.table import Table
from rulelang.table.things import NOBODY, Thing

if TYPE_CHECKING:
    from rulelang.engine.code import Code

Locals = dict[int, Any]
Function = Callable[["State", Locals], Any]


class Grant(NamedTuple):
    """The terms on which an action is being performed."""

    free: bool = False
    given: tuple[tuple[str, object], ...] = ()
    set_aside: tuple[Done, ...] | None = None  # a reaction has a history of its own, and then this one returns
    then_ends: str = ""  # a block round the action, which one of its lines has ended


class Frame:
    __slots__ = ("routine", "pc", "locals", "grant")

    def __init__(self, routine: Routine, pc: int, locals: Locals, grant: Grant) -> None:
        self.routine, self.pc, self.locals, self.grant = routine, pc, locals, grant

    @property
    def op(self) -> Op:
        return self.routine.ops[self.pc]


class State:
    """Its dictionaries are replaced and never changed, except `values` itself and the frames' locals."""

    __slots__ = (
        *("code", "setup", "frames", "values", "table", "removed", "made", "done", "cards"),
        *("round", "winners", "log", "baseline", "effort"),
    )

    def __init__(self, code: "Code", setup: Setup, table: Table) -> None:
        self.code, self.setup, self.table = code, setup, table
        self.frames = [Frame(code.program.sequence, 0, {}, Grant())]
        self.values: dict[Field, dict[Thing, Any]] = dict(code.blank_columns)
        self.removed: frozenset[Thing] = frozenset()
        self.made: tuple[Thing, ...] = ()  # terrain and markers that the rules have added
        self.done: dict[Thing, tuple[Done, ...]] = {}  # by each model, in its latest activation
        self.cards: dict[Thing, tuple[Thing, ...]] = {holder: tuple(cards) for holder, cards in setup.cards.items()}
        self.round = 0
        self.winners: tuple[Thing, ...] | None = None
        self.log: list[Event] | None = None
        self.baseline: State | None = None  # what a measure's `change in` is counted from
        self.effort = 0  # work in the present run that the count of instructions does not show

    def copy(self, idle_frames: int = 0) -> Self:
        """`idle_frames` at the bottom are shared, for a caller that will never return to them."""
        new = object.__new__(type(self))
        new.code, new.setup, new.table = self.code, self.setup, self.table
        new.frames = frames = self.frames[:idle_frames]
        for frame in self.frames[idle_frames:]:
            frames.append(Frame(frame.routine, frame.pc, frame.locals.copy(), frame.grant))
        new.values = self.values.copy()
        new.removed, new.made, new.done, new.cards = self.removed, self.made, self.done, self.cards
        new.round, new.winners, new.log, new.baseline = self.round, self.winners, None, self.baseline
        new.effort = 0
        return new

    def get(self, field: Field, owner: Thing) -> Any:
        return self.values[field].get(owner, self.code.defaults[field])

    def set(self, field: Field, owner: Thing, value: object) -> None:
        if owner.kind != field.kind:
            return
        column = self.values[field].copy()
        if value == self.code.defaults[field] and not isinstance(value, WordForAmount):
            column.pop(owner, None)
        else:
            column[owner] = value
        self.values[field] = column

    def things(self, kind: str, owner: Thing) -> tuple[Thing, ...]:
        """Those that have not been removed."""
        return _remaining(kind, owner, self.made, self.removed)

    def is_removed(self, thing: Thing) -> bool:
        return _is_removed(thing, self.removed)

    def remove(self, thing: Thing) -> None:
        self.removed |= {thing}
        if thing in self.table.placed:
            self.table = self.table.without(thing, falls=True)
        self.withdraw(thing)

    def withdraw(self, card: Thing, holder: Thing | None = None) -> None:
        """This copy from everyone, or any side's copy from one holder."""

        def goes(held: Thing, other: Thing) -> bool:
            return held is card if holder is None else other is holder and held.id == card.id

        kept = {other: tuple(held for held in cards if not goes(held, other)) for other, cards in self.cards.items()}
        self.cards = {other: cards for other, cards in kept.items() if cards}

    def set_down(self, thing: Thing, shape: Shape | None) -> None:
        self.table, self.removed = self.table.placing(thing, shape), self.removed - {thing}

    @property
    def sides(self) -> list[Thing]:
        return self.setup.game.parts["side"]

    def decider(self, subject: Thing) -> Thing:
        """The first side speaks for what belongs to none."""
        return self.sides[0] if subject.side is NOBODY else subject.side

    @property
    def active(self) -> Thing:
        """The model whose activation this is."""
        for frame in reversed(self.frames):
            if frame.op.kind == "actions":
                model: Thing = self.code.function(frame.op.subject)(self, frame.locals)
                return model
        return NOBODY

    def push_action(self, routine: Routine, model: Thing, grant: Grant) -> None:
        if grant.set_aside is not None:
            self.done = {**self.done, model: ()}
        self.frames.append(Frame(routine, 0, {ACTOR: model}, grant))

    def pop_action(self, performed: bool = True) -> None:
        frame = self.frames.pop()
        model, offer = frame.locals[ACTOR], frame.routine.offer
        if frame.grant.set_aside is not None:
            self.done = {**self.done, model: frame.grant.set_aside}
        elif performed and offer:
            done = Done(offer.name, tuple((p.name, frame.locals.get(p.slot, NOBODY)) for p in offer.parameters))
            self.done = {**self.done, model: (*self.done.get(model, ()), done)}


@lru_cache(maxsize=1024)
def _remaining(kind: str, owner: Thing, made: tuple[Thing, ...], removed: frozenset[Thing]) -> tuple[Thing, ...]:
    found = (*owner.parts.get(kind, ()), *(thing for thing in made if thing.kind == kind and owner.kind == "game"))
    if kind == "weapon" and owner.kind == "model":
        return found
    return tuple(thing for thing in found if not _is_removed(thing, removed))


def _is_removed(thing: Thing, removed: frozenset[Thing]) -> bool:
    if thing.kind == "unit":
        return removed.issuperset(thing.parts.get("model", ()))
    return thing in removed or (thing.kind == "weapon" and thing.model in removed)
