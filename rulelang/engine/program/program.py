"""Compiled rules.

Terms, steps, hooks and modifiers are all expanded where they are used, so what is left is small:
one routine for the game's sequence and one for each action. A routine is a flat list of
instructions whose arguments are pure expressions. Names have become numbered slots.
"""

from dataclasses import dataclass, field

from rulelang.engine.operations.expression import Expr
from rulelang.engine.operations.graph import ActionGraph
from rulelang.engine.operations.names import Constant, Local
from rulelang.engine.operations.quoting import Wording
from rulelang.engine.program.offer import Offer
from rulelang.engine.program.op import Op
from rulelang.language.declarations.rulebook import Field, Remark, Rulebook, Trait
from rulelang.language.source import Source, Span

ACTOR = 0  # the slot of the model or unit that performs an action


@dataclass(eq=False)
class Routine:
    name: str
    ops: list[Op] = field(default_factory=list)
    offer: Offer | None = None
    measures: dict[str, Expr] = field(default_factory=dict)
    inputs: dict[str, Local] = field(default_factory=dict)  # of a step on its own: the names that it starts with


@dataclass(eq=False)
class Program:
    book: Rulebook
    sources: tuple[Source, ...]
    sequence: Routine
    actions: dict[str, Routine]
    starts: dict[Field, tuple[int, Expr]]  # each state's first value, given the slot of its owner
    force_limits: dict[str, Expr]  # given a side as the actor
    graph: ActionGraph
    expanded: set[Span]  # the terms, steps, modifiers, hooks and waivers that something uses
    modified_stats: dict[Field, Expr]  # as they stand between actions, given their owner as the actor
    lent_weapons: list[Trait]  # each model has one of each in the roster, which counts only while a rule lends it
    is_carried: Expr  # as it stands between actions, given a weapon as the actor
    height: Expr | None  # likewise, given a model, if any rule changes heights
    aspects: int  # all that its lines look at
    remarks: list[Remark]  # on lines that may not do what they say
    wordings: dict[Span, Wording]  # by the line that is worded; a rule's is given its holder as the actor
    uncorrected: frozenset[str] = frozenset()  # the corrections that it is without, for the sake of an old save

    @property
    def name(self) -> str:
        return self.book.name

    @property
    def routines(self) -> list[Routine]:
        return [self.sequence, *self.actions.values()]

    def worked_out_start(self, field: Field) -> Expr | None:
        """A state's first value, unless it is the same for every thing at all times."""
        start = self.starts[field][1] if field in self.starts else None
        return None if isinstance(start, Constant) else start
