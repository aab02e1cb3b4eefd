"""What every instruction says about itself, for those who read a routine without running it."""

from abc import abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import Enum
from typing import ClassVar, NamedTuple

from rulelang.engine.operations.expression import Expr, Name
from rulelang.engine.operations.quoting import Wording
from rulelang.language.declarations.rulebook import ANY_ACTION
from rulelang.language.source import Span


@dataclass(eq=False, slots=True)
class Label:
    pc: int = -1


@dataclass(frozen=True, eq=False, slots=True)
class Region:
    """The code of a named block. `end NAME` jumps to its end."""

    kind: str
    name: str
    end: Label
    wording: Wording | None = None

    def answers_to(self, name: str) -> bool:
        return self.name == name or (name == ANY_ACTION and self.kind == "action")


@dataclass(frozen=True)
class Progress:
    """Of a choice that is repeated. It is only shown, so it is not among what an instruction reads."""

    number: Expr  # which this one is, from 1
    of: Expr


class Role(Enum):
    """What it counts as, to the coverage of examples and to a simulation's count of the rules that fired."""

    PLUMBING = "the compiler's own, with no line of rules text to stand for"
    HEADING = "a line that does nothing by itself"
    PREPARING = "a line that tests or picks, and has no effect yet"
    OFFER = "it judges candidates, most of which are never picked"
    EFFECT = "it does something"


class Forking(Enum):
    """What the odds must expect of it."""

    STRAIGHT = "it never waits for an answer"
    FORKS = "it may wait for a choice or a roll"
    LEAVES = "it may end the action, and so the question"
    BEGINS_ACTIONS = "it may wait for a choice of action, and that action may end a block round it"


class Facts(NamedTuple):
    role: Role
    forking: Forking
    alters: int  # the aspects of the game that it can change
    shows_values: bool  # whether its prompt or its line of the log gives away what it reads


class Op:
    """An instruction as data. All that is abstract here must be stated, or mypy refuses the instruction."""

    # The assembler sets these.
    span: Span
    within: tuple[Region, ...]
    subject: Expr  # whose side decides, and whom the log speaks of
    secret: bool
    rule: str  # the rule whose hook this line is in, or is reached from
    in_hook: bool  # it is the rule's own line
    wording: Wording | None = None  # of its line
    rule_wording: Wording | None = None  # of the rule or the card whose own line it is
    progress: Progress | None = None

    @property
    @abstractmethod
    def facts(self) -> Facts: ...

    @abstractmethod
    def reads(self) -> Sequence[Expr]:
        """Every expression that it holds, but for its subject."""

    @abstractmethod
    def writes(self) -> Iterable[Name]:
        """The slots and the state that it may change."""

    def exits(self) -> Iterable[Label]:
        """Where it may go on, other than at the next instruction."""
        return ()

    falls_through: ClassVar[bool] = True  # whether it can go on at the next instruction
    is_idle = False  # it only goes on to one place, so the machine need not run it

    def successors(self, pc: int) -> list[int]:
        return [pc + 1] * self.falls_through + [label.pc for label in self.exits()]

    def works_out(self) -> Sequence[Expr]:
        """What it is sure to work out each time, which is charged to the limit on instructions."""
        return self.reads()

    def shown(self) -> Sequence[Expr]:
        """What a player would learn from it. If any of this is secret, so is the instruction."""
        return self.reads() if self.facts.shows_values else ()

    # The odds merge states that differ only in slots which nothing will read. Narrowing these two merges more.

    def slots_needed(self) -> frozenset[int]:
        return slots_in([self.subject, *self.reads()])

    def slots_overwritten(self) -> Iterable[int]:
        """Those whose old value is sure to be lost."""
        return ()


def slots_in(exprs: Iterable[Expr]) -> frozenset[int]:
    return frozenset(name for expr in exprs for name in expr.free if isinstance(name, int))
