"""What a line of rules text can see at the place where it is expanded."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from rulelang.engine.operations.expression import Expr
from rulelang.engine.operations.names import GAME, OwnerOf
from rulelang.language import limits
from rulelang.language.declarations import types
from rulelang.language.declarations.rulebook import ANY_ACTION, Standing
from rulelang.language.diagnostics import mistake
from rulelang.language.source import Span

_HOLDERS = {"weapon": ("unit", "side"), "model": ("unit", "side"), "unit": ("side",)}


@dataclass(eq=False)
class Scope:
    names: Mapping[str, Expr] = field(default_factory=dict)
    subjects: tuple[Expr, ...] = (GAME,)  # what "it" is, innermost last
    # In `target is within Range`, the test is about the target but Range is read where the line stands.
    speaker: "Scope | None" = None
    tested: Expr | None = None  # what "their" means: the thing that the innermost test is said of
    owned: bool = False  # after a possessive, `models` means the subject's
    within: tuple[str, ...] = ()  # the action and the steps round this place
    starts: "Mapping[str, Scope]" = field(default_factory=dict)  # the scope as each of those began
    caller: "Scope | None" = None  # where the innermost step was called, before it gave its own names
    expanding: tuple[object, ...] = ()  # the terms, steps, hooks and modifiers being expanded
    home: object = None  # names given under one home share their slots; each use of a step has its own
    rule: str = ""
    holder: Expr | None = None  # of the card whose line this is
    secret: bool = False
    force: Expr | None = None  # in a force limit, the side that `models` and `units` are of

    @property
    def subject(self) -> Expr:
        return self.subjects[-1]

    @property
    def block(self) -> str:
        """The innermost action or step round this place."""
        return next((block for block in reversed(self.within) if block != ANY_ACTION), "")

    @property
    def has_a_role(self) -> bool:
        return any(isinstance(line, Standing) and line.party for line in self.expanding)

    @property
    def spoken(self) -> "Scope":
        return self.speaker or self

    def but(self, **changes: Any) -> "Scope":
        changed = object.__new__(Scope)  # `dataclasses.replace` would be a tenth of the compiler's time
        changed.__dict__ = self.__dict__ | changes
        return changed

    def naming(self, names: Mapping[str, Expr]) -> "Scope":
        return self.but(names={**self.names, **names})

    def at_the_start_of(self, blocks: tuple[str, ...]) -> "Scope":
        return self.but(starts={**self.starts, **dict.fromkeys(blocks, self)})

    def about(self, subject: Expr) -> "Scope":
        return self.but(subjects=(*self.subjects, subject), speaker=None, owned=False)

    def testing(self, subject: Expr, owned: bool = False) -> "Scope":
        tested, speaker = (self.tested, self.spoken) if owned else (subject, self.spoken.but(tested=subject))
        return self.but(subjects=(*self.subjects, subject), speaker=speaker, tested=tested, owned=owned)

    def entering(self, what: object, span: Span) -> "Scope":
        if len(self.expanding) >= limits.NESTING:
            raise mistake(span, f"terms, steps and rules are nested more than {limits.NESTING} deep here")
        return self.but(expanding=(*self.expanding, what), speaker=None, tested=None)

    def outward(self, kind: str) -> Iterator[Expr]:
        """The subjects from which one of this kind can be meant. Of a unit or a side, a model's stat is not asked."""
        holders = _HOLDERS.get(kind, ())
        for subject in reversed(self.subjects):
            if holders and subject.type.kind in holders and len(subject.type.kinds) == 1:
                return
            yield subject

    def current(self, kind: str) -> Expr | None:
        """The innermost subject of this kind, or else the one that a subject belongs to."""
        for subject in self.outward(kind):
            if found := as_kind(subject, kind):
                return found
        return None

    def leading_with(self, first: Expr) -> "Scope":
        """Inside a term or a step whose words start with this. Of a group, nothing can be said as if it were one."""
        if first.type.is_thing:
            return self.about(first)
        return self.but(subjects=(GAME,)) if first.type.many and first.type.member.is_thing else self


def as_kind(thing: Expr, kind: str) -> Expr | None:
    if kind in thing.type.kinds:
        return thing
    if any(kind in types.OWNERS.get(own, ()) for own in thing.type.kinds):
        return OwnerOf(kind, thing.span, thing)
    return None
