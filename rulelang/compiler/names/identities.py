"""What is sure to be so of the things that names stand for, whatever happens in play."""

from rulelang.engine.operations.expression import Expr
from rulelang.engine.operations.groups import First, WithTheRemoved, widest
from rulelang.engine.operations.members import Enemies, Friends, Gone, Things
from rulelang.engine.operations.names import Local, OwnerOf, TheGame, Variable
from rulelang.engine.operations.notes import unwrapped
from rulelang.engine.program.program import ACTOR
from rulelang.language.declarations.types import MODEL
from rulelang.language.source import NOWHERE

THE_ACTOR = Local(ACTOR, MODEL, NOWHERE)


class Identities:
    def __init__(self) -> None:
        self._copies: dict[int, int] = {}  # a slot that holds what another does, and that other
        self._sources: dict[int, Expr] = {}  # a slot that holds a member, and its group
        self._names: dict[int, str] = {}
        self._values: dict[int, Expr] = {}  # a slot that holds what was worked out, and how
        self._of_the_removed: set[int] = set()

    def named(self, local: Local, value: Expr) -> None:
        if value.type.many and self.is_of_the_removed(value):
            self._of_the_removed.add(local.slot)
        else:
            self._of_the_removed.discard(local.slot)

    def is_of_the_removed(self, group: Expr) -> bool:
        """Whether a group's members were picked from the removed, under whatever names it has had since."""
        whole = widest(group)
        return isinstance(whole, Gone | WithTheRemoved) or (
            isinstance(whole, Local) and whole.slot in self._of_the_removed
        )

    def called(self, local: Local, name: str) -> Local:
        self._names[local.slot] = name
        return local

    def copied(self, copy: Local, value: Expr) -> None:
        if isinstance(value, Local):
            self._copies[copy.slot] = self._slot(value)
        else:
            self._values[copy.slot] = value

    def drawn(self, member: Local, group: Expr) -> Local:
        self._sources[member.slot] = group
        return member

    def changed(self, variable: Variable) -> None:
        if isinstance(variable, Local):
            self._copies = {copy: of for copy, of in self._copies.items() if variable.slot not in (copy, of)}
            self._sources.pop(variable.slot, None)
            self._values.pop(variable.slot, None)

    def _slot(self, local: Local) -> int:
        return self._copies.get(local.slot, local.slot)

    def are_one(self, a: Expr, b: Expr) -> bool:
        return self._slot(a) == self._slot(b) if isinstance(a, Local) and isinstance(b, Local) else a is b

    def source_of(self, member: Expr) -> Expr | None:
        """The group that it was picked from, before any test narrowed that."""
        group = self._sources.get(self._slot(member)) if isinstance(member, Local) else None
        return group and widest(group)

    def bearer(self, thing: Expr) -> Expr:
        """The model that a weapon is sure to be of, or the thing that an owner was asked of; or else the thing."""
        while isinstance(thing, OwnerOf):
            thing = thing.args[0]
        source = self.source_of(thing)
        is_a_models_weapon = isinstance(source, Things) and source.kind == "weapon" and source.whose.type == MODEL
        return self.bearer(source.args[0]) if source and is_a_models_weapon else thing

    def belongs_to(self, thing: Expr, whole: Expr) -> bool:
        """Whether it is sure to be that thing, or one of its models or weapons."""
        thing = self.bearer(thing)
        source = self.source_of(thing)
        return self.are_one(thing, whole) or (isinstance(source, Things) and self.belongs_to(source.whose, whole))

    def are_enemies(self, a: Expr, b: Expr) -> bool:
        """Whether one was picked from the enemies of the other. A weapon stands for its bearer."""
        a, b = self.bearer(a), self.bearer(b)
        pairs = ((self.source_of(a), b), (self.source_of(b), a))
        return any(isinstance(group, Enemies) and self.are_one(group.whose, other) for group, other in pairs)

    def is_each_enemy(self, thing: Expr) -> bool:
        """Whether it has no name, and stands for each of some enemies in turn."""
        is_unnamed = isinstance(thing, Local) and thing.slot in self._sources and thing.slot not in self._names
        return is_unnamed and isinstance(self.source_of(thing), Enemies)

    def is_always_in(self, model: Expr, group: Expr) -> bool:
        group = unwrapped(group)
        if isinstance(group, Things) and group.kind == "model" == model.type.kind:
            owner = group.whose
            return isinstance(owner, TheGame) or (isinstance(owner, OwnerOf) and self.are_one(owner.args[0], model))
        source = self.source_of(model)
        if not isinstance(group, Enemies | Friends) or not isinstance(source, type(group)):
            return False
        return self.are_one(source.whose, group.whose)

    def in_words(self, thing: Expr) -> str:
        """Who a thing is, traced back through the steps that passed it on under other names."""
        if isinstance(thing, TheGame):
            return "the game"
        if isinstance(thing, OwnerOf):
            bearer = self.bearer(thing)
            whose = self.in_words(bearer)
            return whose if bearer.type == thing.type else f"the {thing.kind} of {whose}"
        if isinstance(thing, First) and isinstance(every := widest(thing.args[0]), Things):
            return f"the first such {every.kind} of {self.in_words(every.whose)}"
        if not isinstance(thing, Local):
            return f'"{thing.span.text}"'
        slot, kind = self._slot(thing), thing.type.kind
        if slot == ACTOR:
            return f"the acting {kind}"
        if slot in self._values:
            return self.in_words(self._values[slot])
        if name := self._names.get(slot):
            bearer = self.bearer(thing)
            return f"the {name}" if bearer is thing else f"the {name} of {self.in_words(bearer)}"
        group = self._sources[slot].span.text if slot in self._sources else kind
        return f"each {kind} in turn" + ("" if group.startswith(kind) and " " not in group else f" ({group})")
