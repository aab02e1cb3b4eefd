"""Areas that are laid out from a thing: templates, and the arcs round a model."""

import math
from abc import abstractmethod
from collections.abc import Callable, Sequence
from typing import Any

from rulelang.engine.operations.conditions import AllOf
from rulelang.engine.operations.expression import Expr, Lookup
from rulelang.engine.operations.geometry import Relates
from rulelang.engine.operations.names import Constant, Local, is_slot
from rulelang.engine.operations.notes import unwrapped
from rulelang.engine.operations.phrase import Part, Phrase, Use
from rulelang.engine.operations.places import is_anywhere, nearest
from rulelang.engine.world.aspects import Aspect
from rulelang.engine.world.values import shown
from rulelang.engine.world.world import World
from rulelang.language.declarations.types import AREA, DISTANCE, MODEL, NUMBER, POINT, TRUTH
from rulelang.language.diagnostics import mistake
from rulelang.language.source import Span
from rulelang.table import areas
from rulelang.table.shapes import TOLERANCE, Base, Piece, Shape
from rulelang.table.table import Unknown
from rulelang.table.things import NOBODY, Spot, Thing

USUAL_CONE = 45  # degrees
SIDES = {"front": 0, "left": 90, "rear": 180, "right": 270}  # degrees from the way that a model faces
_ON_THE_LINE = 1e-6  # degrees
_SHAPES: dict[str, Callable[..., Piece]] = {"cone": areas.cone, "teardrop": areas.teardrop, "line": areas.strip}


class Template(Lookup):
    """Its first argument is what it is laid from. One that cannot be laid is nobody."""

    looks_at = Aspect.PLACES | Aspect.TEMPLATE

    @abstractmethod
    def words(self, *values: Any) -> str: ...

    @abstractmethod
    def outline(self, world: World, origin: Shape, *values: Any) -> Piece | None:
        """None if it has no direction."""

    def lack(self, world: World, *values: Any) -> str:
        """Why it cannot be laid, if it cannot."""
        for value, expr in zip(values, self.args, strict=True):
            if expr.type.is_amount and value < TOLERANCE:
                return f"{expr.span.text} is {shown(value, expr.type)}"
            things = value if expr.type.many else (value,)
            if not expr.type.is_amount and not any(is_anywhere(world, thing) for thing in things):
                return f"there is no {expr.span.text} on the table"
        origin = world.table.whereabouts(values[0])
        return "it is aimed at its own start" if origin and not self.outline(world, origin, *values) else ""

    def result(self, world: World, *values: Any) -> Thing:
        if self.lack(world, *values):
            return NOBODY
        origin = world.table.whereabouts(values[0])
        shape = origin and self.outline(world, origin, *values)
        return Spot("area", self.words(*values), shape, NOBODY if isinstance(self, Circle) else values[0])


class Circle(Template):
    def words(self, *values: Any) -> str:
        return f"the {shown(values[1], DISTANCE)} circle on {values[0]}"

    def outline(self, world: World, origin: Shape, *values: Any) -> Piece:
        return areas.disc(areas.centre_of(origin), values[1])


class Pointing(Template):
    """From the edge of a base, the way that it faces. After that thing come its sizes."""

    looks_at = Template.looks_at | Aspect.FACING

    def __init__(self, noun: str, span: Span, *args: Expr) -> None:
        super().__init__(AREA, span, *args)
        self.noun = noun

    def words(self, *values: Any) -> str:
        return f"the {shown(values[1], DISTANCE)}{self._breadth(values)} from {values[0]}"

    def _breadth(self, values: Sequence[Any]) -> str:
        if self.noun == "cone":
            return f" cone of {shown(values[2])} degrees"
        is_wide = self.args[2:] and self.args[2].type == DISTANCE
        return f" by {shown(values[2], DISTANCE)} {self.noun}" if is_wide else f" {self.noun}"

    def _degrees(self, world: World, origin: Shape, values: Sequence[Any]) -> float | None:
        return (world.facings or {}).get(values[0], 0)

    def outline(self, world: World, origin: Shape, *values: Any) -> Piece | None:
        if (degrees := self._degrees(world, origin, values)) is None:
            return None
        start = areas.ahead(areas.centre_of(origin), degrees, origin.radius if isinstance(origin, Base) else 0)
        sizes = (value for value, expr in zip(values, self.args, strict=True) if expr.type.is_amount)
        return _SHAPES[self.noun](start, degrees, *sizes)


class Aimed(Pointing):
    """Toward the nearest of its last argument."""

    looks_at = Template.looks_at | Aspect.MEMBERS | Aspect.SHEETS

    def words(self, *values: Any) -> str:
        return f"{super().words(*values)} toward {nearest_in_words(values[-1])}"

    def _degrees(self, world: World, origin: Shape, values: Sequence[Any]) -> float | None:
        goals = nearest(world, values[-1], values[:1])
        goal = world.table.whereabouts(goals[0]) if goals else None
        return areas.bearing(areas.centre_of(origin), goal) if goal else None


class LineBetween(Template):
    def words(self, *values: Any) -> str:
        return f"the line from {values[0]} to {values[1]}"

    def outline(self, world: World, origin: Shape, *values: Any) -> Piece | None:
        end = world.table.whereabouts(values[1])
        return end and areas.line(areas.centre_of(origin), areas.centre_of(end))


class Arc(Lookup):
    looks_at = Aspect.PLACES | Aspect.FACING

    def __init__(self, side: str, span: Span, model: Expr, spread: Expr) -> None:
        super().__init__(AREA, span, model, spread)
        self.side = side

    def result(self, world: World, model: Thing, spread: float) -> Thing:
        if spread <= 0 or not is_anywhere(world, model):
            return NOBODY
        base, degrees = world.table.whereabouts(model), (world.facings or {}).get(model, 0) + SIDES[self.side]
        shape = base and areas.wedge(areas.centre_of(base), degrees, min(spread, 360))
        return Spot("area", f"{model}'s {self.side} {shown(spread)} degrees", shape, model)


class BearsInto(Lookup):
    """Whether a point is in an arc, by its angle. On the line between two, it is in the one nearer the front."""

    looks_at = Aspect.PLACES | Aspect.FACING

    def __init__(self, side: str, span: Span, point: Expr, model: Expr, spread: Expr) -> None:
        super().__init__(TRUTH, span, point, model, spread)
        self.side = side

    def result(self, world: World, point: Thing, model: Thing, spread: float) -> bool:
        if not (is_anywhere(world, point) and is_anywhere(world, model)):
            return False
        spot, base = world.table.whereabouts(point), world.table.whereabouts(model)
        if not (spot and base):
            raise Unknown
        if (bearing := areas.bearing(areas.centre_of(base), spot)) is None:
            return True
        from_the_front = bearing - (world.facings or {}).get(model, 0)
        from_the_middle = abs(math.remainder(from_the_front - SIDES[self.side], 360))
        forward_edge = abs(math.remainder(SIDES[self.side], 360)) - spread / 2
        is_on_that_edge = abs(abs(math.remainder(from_the_front, 360)) - forward_edge) < _ON_THE_LINE
        return from_the_middle < spread / 2 + _ON_THE_LINE and not (forward_edge > 0 and is_on_that_edge)


class WentInto(Lookup):
    """Whether a model's latest move ended in one of its own arcs, as that lay when it set out. Staying put does."""

    looks_at = Aspect.PLACES | Aspect.FACING | Aspect.PATHS

    def __init__(self, side: str, span: Span, model: Expr, spread: Expr) -> None:
        super().__init__(TRUTH, span, model, spread)
        self.side = side

    def result(self, world: World, model: Thing, spread: float) -> bool:
        if not is_anywhere(world, model):
            return False
        if not isinstance(base := world.table.whereabouts(model), Base):
            raise Unknown
        start = (world.trails or {}).get(model, (base.at,))[0]
        middle = (world.facings or {}).get(model, 0) + SIDES[self.side]
        went = areas.bearing(start[:2], Base(base.at, 0, 0))
        return went is None or abs(math.remainder(went - middle, 360)) <= spread / 2 + TOLERANCE


def is_its_own(area: Expr, thing: Expr) -> bool:
    """Whether an arc or a pointing template is laid from that very thing, which is then never under it."""
    origin, thing = unwrapped(area.args[0]), unwrapped(thing)
    return isinstance(area, Arc | Pointing) and isinstance(thing, Local) and is_slot(origin, thing.slot)


def nearest_in_words(group: Sequence[Thing]) -> str:
    names = list(dict.fromkeys(thing.id for thing in group))
    return names[0] if len(names) == 1 else f"the nearest of {', '.join(names)}"


def _sized(size: Expr, most: float = math.inf) -> Expr:
    if isinstance(fixed := unwrapped(size), Constant) and not TOLERANCE <= fixed.value <= most:
        limit = "" if math.isinf(most) else f" and at most {most:g}"
        raise mistake(size.span, f"an area cannot be laid out with {size.span.text}", f"it is more than 0{limit}")
    return size


def _circle(use: Use) -> Expr:
    return Circle(AREA, use.span, use.args[1], _sized(use.args[0]))


def _pointing(noun: str, is_aimed: bool) -> Callable[[Use], Expr]:
    def make(use: Use) -> Expr:
        *given, origin = use.args[:-1] if is_aimed else use.args
        sizes = [_sized(size, 360 if size.type == NUMBER else math.inf) for size in given]
        if noun == "cone" and not sizes[1:]:
            sizes.append(Constant(USUAL_CONE, NUMBER))
        if is_aimed:
            return Aimed(noun, use.span, origin, *sizes, use.args[-1])
        if origin.type != MODEL:
            raise mistake(use.span, "only a model faces some way, so this has no direction", 'add "toward" and a place')
        return Pointing(noun, use.span, origin, *sizes)

    return make


def _arc(side: str) -> Phrase:
    def make(use: Use) -> Expr:
        return Arc(side, use.span, use.args[0], _sized(use.args[1], 360))

    meaning = "An arc of that width, from the centre of the model's base."
    return Phrase(f"{side} {{number}} degrees", make, AREA, meaning, about="model", part=Part.ARC)


def _in_an_arc(use: Use) -> Expr:
    arc = next((part for part in use.args[1].walk() if isinstance(part, Arc)), None)
    if arc and is_its_own(arc, use.args[0]):
        return WentInto(arc.side, use.span, *arc.args)
    under = Relates("under", use.span, *use.args)
    if arc and use.args[0].type == POINT and arc.free <= use.args[1].free:
        # The table is asked too, as that is how paths and moves learn where the answer can change.
        return AllOf(use.span, under, BearsInto(arc.side, use.span, use.args[0], *arc.args))
    return under


_POINTING = (
    ("cone", "{distance} cone of {number} degrees", "A slice of a circle, from the edge of the base."),
    ("cone", "{distance} cone", f"A slice of a circle, {USUAL_CONE} degrees wide, from the edge of the base."),
    ("teardrop", "{distance} by {distance} teardrop", "So long and so wide, with its tip at the edge of the base."),
    ("line", "{distance} by {distance} line", "A strip so long and so wide, from the edge of the base."),
    ("line", "{distance} line", "A line of no width, from the edge of the base."),
)
PHRASES = (
    *map(_arc, SIDES),
    Phrase("in {arc}", _in_an_arc, TRUTH, "Some of its base is in that arc.", about="place"),
    Phrase("line from {spot} to {spot}", LineBetween, AREA, "From the centre of one to that of the other."),
    Phrase("{distance} circle on {spot}", _circle, AREA, "So wide, round its centre."),
    *(
        Phrase(f"{words} from {{spot}}{aim}", _pointing(noun, bool(aim)), AREA, meaning)
        for noun, words, meaning in _POINTING
        for aim in (" toward {place}", " towards {place}", "")
    ),
)
