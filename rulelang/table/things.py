"""The things that a game is played with. A Thing never changes; what happens to it is in the state."""

from rulelang.table.shapes import Base, Point, Shape


class Thing:
    """A side, unit, model, weapon, terrain piece, marker or card, or the game itself."""

    __slots__ = (
        "kind",
        "id",
        "stats",
        "traits",
        "model",
        "unit",
        "side",
        "parts",
        "radius",
        "height",
        "profile",
        "shape",
    )

    def __init__(self, kind: str, id: str, owner: "Thing | None" = None) -> None:
        self.kind, self.id = kind, id
        self.stats: dict[str, object] = {}
        self.traits: dict[str, object] = {}  # a trait's value, or True
        self.parts: dict[str, list[Thing]] = {}  # what belongs to it, however indirectly, by kind
        self.radius = self.height = 0.0
        self.profile = id
        self.shape: Shape | None = None  # only for a crossing, which is never put on a table
        above = owner or (self if kind == "nobody" else NOBODY)
        self.model: Thing = self if kind in ("model", "nobody") else above.model
        self.unit: Thing = self if kind in ("unit", "nobody") else above.unit
        self.side: Thing = self if kind in ("side", "nobody") else above.side

    def join_owners(self) -> "Thing":
        for owner in (self.model, self.unit, self.side):
            if owner is not self and owner is not NOBODY:
                owner.parts.setdefault(self.kind, []).append(self)
        return self

    def base_at(self, point: Point) -> Base:
        return Base(point, self.radius, self.height)

    def __repr__(self) -> str:
        return self.id


# What an empty choice or an unset state holds. It has no traits, and all that it owns is itself.
NOBODY = Thing("nobody", "nobody")


def full_name(thing: Thing) -> str:
    """Weapons and sides' cards share their names, so each goes with its owner's."""
    owner = thing.model if thing.kind == "weapon" else thing.side if thing.kind == "card" else NOBODY
    return thing.id if owner is NOBODY else f"{owner}'s {thing}"
