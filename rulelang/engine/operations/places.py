"""Points and edges, and which thing is nearest."""

from collections.abc import Callable, Sequence

from rulelang.engine.operations.asking import Said
from rulelang.engine.operations.expression import Expr, Lookup
from rulelang.engine.operations.groups import First, widest
from rulelang.engine.operations.members import Enemies, Friends
from rulelang.engine.operations.notes import unwrapped
from rulelang.engine.operations.phrase import Gives, Phrase, Use
from rulelang.engine.world.aspects import Aspect
from rulelang.engine.world.values import written_point
from rulelang.engine.world.world import World
from rulelang.language.declarations.types import AREA, POINT, SIDE
from rulelang.language.diagnostics import mistake
from rulelang.language.source import Span
from rulelang.table import areas
from rulelang.table.shapes import TOLERANCE, Base, Piece, Point
from rulelang.table.things import NOBODY, Spot, Thing

# As shares of the table's width and depth. North is where the depth is greatest.
_CORNERS = {"south-west": (0, 0), "south-east": (1, 0), "north-east": (1, 1), "north-west": (0, 1)}
_EDGES = {"north": ((0, 1), (1, 1)), "east": ((1, 0), (1, 1)), "south": ((0, 0), (1, 0)), "west": ((0, 0), (0, 1))}
_Shares = Sequence[tuple[float, float]]


def point_at(at: Point) -> Spot:
    return Spot("point", written_point(at), Base(at, 0, 0))


def is_anywhere(world: World, thing: Thing) -> bool:
    return isinstance(thing, Spot) or thing in world.table.placed or thing in world.table.fallen


class PartsOfTheTable(Lookup):
    """Each has a name, and one end or two."""

    looks_at = Aspect.NOTHING

    def __init__(self, span: Span, parts: dict[str, _Shares]) -> None:
        super().__init__((AREA if len(next(iter(parts.values()))) > 1 else POINT).group, span)
        self.parts = tuple(parts.items())

    def result(self, world: World) -> tuple[Spot, ...]:
        return tuple(self._part(name, shares, world.setup.size) for name, shares in self.parts)

    def _part(self, name: str, shares: _Shares, size: tuple[float, float] | None) -> Spot:
        if size is None:
            return Spot(self.type.kind, name, None)
        first, *last = ((across * size[0], deep * size[1]) for across, deep in shares)
        return Spot(self.type.kind, name, areas.line(first, *last) if last else Base((*first, 0), 0, 0))


class EdgesOf(Lookup):
    looks_at = Aspect.TABLE

    def result(self, world: World, pieces: Sequence[Thing]) -> tuple[Spot, ...]:
        found = []
        for piece in (piece for piece in pieces if is_anywhere(world, piece)):
            shape = world.table.whereabouts(piece)
            for edge in areas.rim_of(shape) if isinstance(shape, Piece) else (None,):
                found.append(Spot("area", f"the edge of {piece}", edge))
        return tuple(found)


class CentreOf(Lookup):
    looks_at = Aspect.TABLE

    def result(self, world: World, thing: Thing) -> Thing:
        if (shape := world.table.whereabouts(thing)) is None:
            return Spot("point", f"the centre of {thing}", None) if is_anywhere(world, thing) else NOBODY
        if isinstance(shape, Base):
            return point_at(shape.at)
        is_stood_on = not shape.passable and shape.height < float("inf")
        return point_at((*shape.centre, shape.height if is_stood_on else shape.bottom))


class WhereItStands(Lookup):
    """A point that keeps the thing's size, so that distance and sight are as they were from there."""

    looks_at = Aspect.TABLE

    def result(self, world: World, thing: Thing) -> Thing:
        if isinstance(base := world.table.whereabouts(thing), Base):
            return Spot("point", written_point(base.at), base)
        return Spot("point", f"where {thing} stood", None) if is_anywhere(world, thing) else NOBODY


def nearest(world: World, group: Sequence[Thing], origins: Sequence[Thing]) -> tuple[Thing, ...]:
    """All that tie. The origins themselves, and what is off the table, are left out."""
    places = {one: world.whereabouts(one) if one.kind == "unit" else (one,) for one in group}
    others = [one for one, at in places.items() if at and is_anywhere(world, at[0]) and at[0] not in origins]
    if len(others) < 2 or not origins:
        return tuple(others) if origins else ()
    gaps = [min(world.table.distance(origin, places[one]) for origin in origins) for one in others]
    return tuple(one for one, gap in zip(others, gaps, strict=True) if gap <= min(gaps) + TOLERANCE)


class Nearest(Lookup):
    looks_at = Aspect.TABLE | Aspect.PRESENCE | Aspect.MEMBERS | Aspect.SHEETS

    def result(self, world: World, group: Sequence[Thing], origins: Sequence[Thing]) -> tuple[Thing, ...]:
        return nearest(world, group, origins)


def _nearest(use: Use) -> Expr:
    group = use.args[0]
    use.as_place(group)  # refuses a group that is nowhere, such as sides
    # `target's nearest enemy` is the nearest to target, but `target's nearest model` is the nearest to "it".
    is_from_the_owner = use.owner and use.owner.type != SIDE and isinstance(widest(group), Enemies | Friends)
    origin = use.owner if use.owner and is_from_the_owner else use.it
    origins = use.args[1] if use.args[1:] else use.as_place(origin)
    tied = Nearest(group.type, use.span, group, origins)
    return First(use.gives, use.span, Said(tied, use.span, None if use.args[1:] else origin, (use.span.text,)))


def tied_for_nearest(value: Expr) -> Expr | None:
    """Of `nearest enemy`, all that are as near."""
    first = unwrapped(value)
    return first.args[0] if isinstance(first, First) and isinstance(unwrapped(first.args[0]), Nearest) else None


def _edges_of(use: Use) -> Expr:
    if not use.args[0].type.kinds <= {"terrain", "area"}:
        raise mistake(use.args[0].span, "only terrain and areas have edges", "distances are from a base's edge anyway")
    return EdgesOf(AREA.group, use.span, *use.args)


def _parts(parts: dict[str, _Shares]) -> Callable[[Use], Expr]:
    return lambda use: PartsOfTheTable(use.span, parts)


def _part(words: str, shares: _Shares, meaning: str, name: str = "") -> Phrase:
    def make(use: Use) -> Expr:
        return First(use.gives, use.span, PartsOfTheTable(use.span, {f"the {name or words}": shares}))

    return Phrase(words, make, AREA if shares[1:] else POINT, meaning)


_ALL_EDGES = _parts({f"the {name} edge": ends for name, ends in _EDGES.items()})
_ALL_CORNERS = _parts({f"the {name} corner": (corner,) for name, corner in _CORNERS.items()})
_NEAREST = "The member that is nearest, or nobody. Of several, the first in the scenario."
PHRASES = (
    *(Phrase(f"table {noun}", _ALL_EDGES, AREA.group, "The four edges.") for noun in ("edges", "edge")),
    *(Phrase(f"table {noun}", _ALL_CORNERS, POINT.group, "The four corners.") for noun in ("corners", "corner")),
    *(_part(f"{name} edge", ends, "That edge of the table.") for name, ends in _EDGES.items()),
    *(_part(f"{name} corner", (corner,), "That corner of the table.") for name, corner in _CORNERS.items()),
    *(
        _part(words.format(centre), ((0.5, 0.5),), "The middle of the table.", "centre of the table")
        for words in ("table {}", "{} of table")
        for centre in ("centre", "center")
    ),
    *(Phrase(f"{centre} of {{spot}}", CentreOf, POINT, "The point in its middle.") for centre in ("centre", "center")),
    *(Phrase(f"{noun} of {{place}}", _edges_of, AREA.group, "The edges of its top.") for noun in ("edges", "edge")),
    Phrase("where {spot} stands", WhereItStands, POINT, "Its place now, to be kept in a name or in state."),
    *(
        Phrase(pattern, _nearest, Gives.MEMBER, _NEAREST, passes_owner_on=True)
        for pattern in (
            "nearest {group} to {place}",
            "nearest of {group} to {place}",
            "nearest of {group}",
            "nearest {group}",
        )
    ),
)
