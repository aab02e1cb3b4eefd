"""A built-in sentence: the words for an instruction, which stand in the same file as the instruction.

Its holes are those of a phrase, and `{name}` or `{trait}`, which the compiler leaves as it is written.
"""

from collections.abc import Callable, Set
from contextlib import AbstractContextManager
from typing import NamedTuple, Protocol

from rulelang.engine.instructions.instruction import Attempt, Instruction
from rulelang.engine.operations.expression import Expr
from rulelang.engine.operations.names import Local, Variable
from rulelang.language.declarations.rulebook import Trait
from rulelang.language.source import Span


class Saying(Protocol):
    """One use of a sentence, as the compiler hands it over."""

    span: Span
    args: list[Expr]  # what fills the holes, but for `{name}`
    name: str  # what fills `{name}`

    def emit(self, instruction: Instruction) -> None: ...

    def attempt(self, instruction: Attempt) -> None:
        """Emits one that may come to nothing, so that an `otherwise` can follow the sentence."""

    def held(self, value: Expr) -> Local:
        """The value as it is now, whatever later instructions change."""

    def repeating_while(self, test: Expr) -> AbstractContextManager[None]:
        """Round instructions that run again and again, for as long as the test holds before them."""

    def random_direction(self) -> Expr:
        """Emits the draw for it."""

    def variable(self, value: Expr) -> Variable: ...

    def pool_of(self, selection: Expr) -> Variable:
        """The kept dice that a phrase such as `attack showing 1` picks from."""

    def flag_of(self, thing: Expr) -> Variable:
        """The thing's yes-or-no state that `name` names."""

    def sized_trait(self) -> Trait:
        """The trait of terrain, markers or models that `name` names, which has measurements."""

    def granted(self) -> tuple[Expr, Trait, Expr | None]:
        """Of a sentence that gains or loses: the group that does, the trait, and its value."""

    def check_kind(self, thing: Expr, kinds: Set[str], wanted: str) -> None: ...

    def playing(self, give: Callable[[Expr, int | None], Instruction]) -> None:
        """Emits what `give` makes of the card in the first hole and a slot for its holder, then its `when played`."""

    def own_holder(self) -> Expr | None:
        """In a card's own line whose first hole names that card, the card's holder."""


class Sentence(NamedTuple):
    pattern: str
    compile: Callable[[Saying], None]
    meaning: str  # for an editor's hover
