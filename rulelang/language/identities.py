"""What is sure to be so of the things that names stand for, whatever happens in play."""

from rulelang.language.operators import unwrapped
from rulelang.language.program import Expr


class Identities:
    def __init__(self) -> None:
        self._copies: dict[int, int] = {}  # a slot that holds what another does, and that other
        self._sources: dict[int, Expr] = {}  # a slot that holds a member, and its group

    def copied(self, copy: Expr, value: Expr) -> None:
        if value.op == "local":
            self._copies[copy.data] = self._slot(value)

    def drawn(self, member: Expr, group: Expr) -> Expr:
        self._sources[member.data] = widest(group)
        return member

    def changed(self, place: Expr) -> None:
        if place.op == "local":
            self._copies = {copy: of for copy, of in self._copies.items() if place.data not in (copy, of)}
            self._sources.pop(place.data, None)

    def _slot(self, local: Expr) -> int:
        slot: int = self._copies.get(local.data, local.data)
        return slot

    def are_one(self, a: Expr, b: Expr) -> bool:
        return self._slot(a) == self._slot(b) if a.op == b.op == "local" else a is b

    def is_always_in(self, model: Expr, group: Expr) -> bool:
        group = unwrapped(group)
        if group.op == "things" and group.data == "model" == model.type.kind:
            owner = group.args[0]
            return owner.op == "game" or (owner.op == "owner" and self.are_one(owner.args[0], model))
        source = self._sources.get(self._slot(model)) if model.op == "local" else None
        if source is None or source.op != group.op or group.op not in ("enemy", "friend"):
            return False
        return self.are_one(source.args[0], group.args[0])


def widest(group: Expr) -> Expr:
    """A group before any test narrowed it."""
    while (group := unwrapped(group)).op in ("filter", "without", "with highest", "with lowest"):
        group = group.args[0]
    return group
