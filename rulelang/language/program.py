"""Checked rules, as the engine runs them.

Terms, steps, hooks and modifiers are all expanded where they are used, so what is left is small:
one routine for the game's sequence and one for each action. A routine is a flat list of `Op`s
whose arguments are pure `Expr` trees. Names have become numbered slots.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple

from rulelang.language.rulebook import Field, Rulebook, Trait
from rulelang.language.source import Source, Span
from rulelang.language.types import Type

if TYPE_CHECKING:
    from rulelang.language.graph import ActionGraph

ACTOR = 0  # the slot of the model that performs an action
_USUAL_GROUP = 10
_NOTHING: frozenset[int | Field] = frozenset()


@lru_cache(maxsize=4096)
def _shared(names: frozenset[int | Field]) -> frozenset[int | Field]:
    """Most expressions read the same few names as their neighbours, and a set is larger than an expression."""
    return names


class Reads:
    """Bits that say what an expression's value can hang on."""

    NOTHING = 0
    TABLE = 1
    STATE = 2
    SECRET = 4


class Expr:
    """`op` names an entry of the engine's operations. `binds` is the slot that takes each member of the first argument.

    A "line" marks a line of rules text. The line has had its say when its value is `data`, or any value for None.
    """

    __slots__ = ("op", "type", "span", "args", "data", "binds", "reads", "free", "work")

    def __init__(
        self,
        op: str,
        type: Type,
        span: Span,
        args: tuple["Expr", ...] = (),
        data: Any = None,
        binds: int | None = None,
        reads: int = 0,
    ) -> None:
        self.op, self.type, self.span, self.args, self.data, self.binds = op, type, span, args, data, binds
        free = _shared(frozenset((data,))) if op in ("local", "state") else _NOTHING
        work = 1
        for arg in args:
            work += arg.work if binds is None or arg is args[0] else arg.work * _likely_size(args[0])
            reads |= arg.reads
            if not arg.free <= free:
                free = arg.free if free <= arg.free else _shared(free | arg.free)
        self.reads: int = reads
        self.work: int = work  # roughly how many steps one evaluation takes
        self.free: frozenset[int | Field] = _shared(free - {binds}) if binds in free else free

    def at(self, span: Span) -> "Expr":
        """The same value, spoken of at another place."""
        return Expr(self.op, self.type, span, self.args, self.data, self.binds, self.reads)

    def walk(self) -> Iterator["Expr"]:
        """Each distinct node once; terms share their arguments."""
        seen, waiting = {self}, [self]
        while waiting:
            expr = waiting.pop()
            yield expr
            fresh = [arg for arg in expr.args if arg not in seen]
            seen.update(fresh)
            waiting += fresh

    def __repr__(self) -> str:
        return f"<{self.op} {self.span.text}>"


def _likely_size(group: Expr) -> int:
    while group.op == "filter":
        group = group.args[0]
    if group.op != "range":
        return _USUAL_GROUP
    ends = [end.data for end in group.args if end.op == "constant"]
    return max(1, int(ends[1] - ends[0]) + 1) if len(ends) == 2 else _USUAL_GROUP**2


class Wording(NamedTuple):
    """The designer's words for an expression, with the names in them left to fill in."""

    subject: Expr | None
    pieces: tuple[str | Expr, ...]


class Modifier(NamedTuple):
    how: str  # "set", "add", "subtract", "at least" or "at most"
    rule: str
    span: Span


class AfterTest(NamedTuple):
    """Names the edges of the action graph that one `after` stands for."""

    later: str
    key: int


@dataclass(eq=False, slots=True)
class Label:
    pc: int = -1


@dataclass(frozen=True, eq=False, slots=True)
class Region:
    """The code of a named block. `end NAME` jumps to its end."""

    kind: str
    name: str
    end: Label


@dataclass(eq=False, slots=True)
class Op:
    kind: str
    span: Span
    within: tuple[Region, ...]
    subject: Expr  # whose side decides, and whom the log speaks of
    args: tuple[Expr, ...] = ()
    slot: int | None = None
    jump: Label | None = None
    data: Any = None
    optional: bool = False
    decider: Expr | None = None  # where that is not the subject
    secret: bool = False
    rule: str = ""  # the rule whose hook this line is in, or is reached from
    in_hook: bool = False  # it is the rule's own line


class Clause(NamedTuple):
    test: Expr
    span: Span
    rule: str = ""


class Cost(NamedTuple):
    account: Expr  # a "state" or a "local"
    amount: Expr
    span: Span


class Parameter(NamedTuple):
    name: str
    slot: int
    choices: Expr
    span: Span


@dataclass(eq=False)
class Offer:
    """An action, or an option of a menu: what must be picked, hold and be paid before its effects."""

    name: str
    span: Span
    subject: Expr
    parameters: list[Parameter] = field(default_factory=list)
    clauses: list[Clause] = field(default_factory=list)
    costs: list[Cost] = field(default_factory=list)
    opening: Op | None = None  # a first effect that has to be possible, such as a move
    entry: Label = field(default_factory=Label)
    menu: Label | None = None  # where an option is offered


class Passage(NamedTuple):
    """One kind of leg of a move: the rules that allow it, each with its price, and where its hooks are."""

    name: str
    prices: tuple[tuple[Expr, Expr], ...]
    hooks: Label | None


class Movement(NamedTuple):
    must: tuple[Clause, ...]
    passages: dict[str, Passage]  # by the table's name for the leg
    slots: tuple[int, int, int]  # the piece, height and gap of the leg in hand


class Placement(NamedTuple):
    must: tuple[Clause, ...]
    new: Trait | None  # the trait of a piece to make, where it is not an existing thing that is placed


class Performance(NamedTuple):
    actions: tuple[str, ...]
    arguments: tuple[str, ...]
    free: bool


class Activation(NamedTuple):
    must: tuple[Clause, ...]
    phase: str  # the node of the action graph that offers the actions
    lead_in: tuple[Op, ...]  # what a position runs in order to start here


@dataclass(eq=False)
class Routine:
    name: str
    ops: list[Op] = field(default_factory=list)
    offer: Offer | None = None
    measures: dict[str, Expr] = field(default_factory=dict)
    inputs: dict[str, Expr] = field(default_factory=dict)  # of a step on its own: the names that it starts with


@dataclass(eq=False)
class Program:
    book: Rulebook
    sources: tuple[Source, ...]
    sequence: Routine
    actions: dict[str, Routine]
    starts: dict[Field, tuple[int, Expr]]  # each state's first value, given the slot of its owner
    graph: "ActionGraph"
    expanded: set[Span]  # the terms, steps, modifiers, hooks and waivers that something uses
    modified_stats: dict[Field, Expr]  # as they stand between actions, given their owner as the actor

    @property
    def name(self) -> str:
        return self.book.name
