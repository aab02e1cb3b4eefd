"""The path of a model's latest move, as a place."""

from abc import abstractmethod
from collections.abc import Callable, Iterator
from typing import Any

from rulelang.engine.operations.expression import Closures, Expr, Function, Lookup
from rulelang.engine.operations.phrase import Part, Phrase, Use
from rulelang.engine.operations.places import is_anywhere
from rulelang.engine.world.aspects import Aspect
from rulelang.engine.world.values import written_point
from rulelang.engine.world.world import Locals, World
from rulelang.language.declarations.types import DISTANCE, MODEL, PATH, POINT, Type
from rulelang.language.source import Span
from rulelang.table.measured import MeasuredTable
from rulelang.table.shapes import Base
from rulelang.table.sweeps import Sweep, length_of, strokes_of
from rulelang.table.table import Unknown
from rulelang.table.things import NOBODY, Spot, Thing


class PathOf(Lookup):
    """A model that has not moved since it was set down has a path of no length."""

    looks_at = Aspect.PLACES | Aspect.PATHS

    def result(self, world: World, model: Thing, height: float) -> Thing:
        base, words = world.table.whereabouts(model), f"{model}'s path"
        if not isinstance(base, Base):
            return Spot("path", words, None, model) if is_anywhere(world, model) else NOBODY
        start, *way = (world.trails or {}).get(model, (base.at,))
        return Spot("path", words, Base(start, base.radius, height), model, tuple(way))


class StartOf(Lookup):
    looks_at = Aspect.NOTHING

    def result(self, world: World, path: Thing) -> Thing:
        if not isinstance(path, Spot):
            return NOBODY
        words = written_point(path.shape.at) if isinstance(path.shape, Base) else f"where {path.source} stood"
        return Spot("point", words, path.shape)


class LengthOf(Lookup):
    looks_at = Aspect.TABLE

    def result(self, world: World, path: Thing) -> float:
        if not isinstance(path, Spot):
            return 0
        if not isinstance(path.shape, Base):
            raise Unknown
        return round(length_of((path.shape.at, *path.way)), 6)


class Along(Expr):
    """Works its second argument out with a slot that stands for the model at one point after another of a path."""

    looks_at = Aspect.TABLE

    def __init__(self, type: Type, span: Span, member: int, path: Expr, each: Expr) -> None:
        self.binds: int = member
        super().__init__(type, span, path, each)

    @abstractmethod
    def result(self, sweeps: Iterator[Sweep], each: Callable[[MeasuredTable], Any]) -> Any: ...

    def build(self, code: Closures) -> Function:
        (path_of, each), slot = code.arguments(self), self.binds

        def along(world: World, names: Locals) -> Any:
            path, table = path_of(world, names), world.table
            names[slot] = path  # the players of a real table are asked about the path as a whole
            if not (isinstance(path, Spot) and isinstance(path.shape, Base) and isinstance(table, MeasuredTable)):
                return each(world, names)

            def on(supposed: MeasuredTable) -> Any:
                world.table = supposed
                try:
                    return each(world, names)
                finally:
                    world.table = table

            base, strokes = path.shape, strokes_of((path.shape.at, *path.way))
            return self.result((Sweep(table, path, base, stroke) for stroke in strokes), on)

        return along


class Somewhere(Along):
    def result(self, sweeps: Iterator[Sweep], each: Callable[[MeasuredTable], bool]) -> bool:
        return any(sweep.first(each) is not None for sweep in sweeps)


class LowestAlong(Along):
    def result(self, sweeps: Iterator[Sweep], each: Callable[[MeasuredTable], float]) -> float:
        return min(amount for sweep in sweeps for amount in sweep.amounts(each))


class HighestAlong(Along):
    def result(self, sweeps: Iterator[Sweep], each: Callable[[MeasuredTable], float]) -> float:
        return max(amount for sweep in sweeps for amount in sweep.amounts(each))


def _path_of(model: Expr, use: Use) -> Expr:
    return PathOf(PATH, use.span, use.converted(model, MODEL), use.height_of(model))


def _where_it_stood(use: Use) -> Expr:
    return StartOf(POINT, use.span, _path_of(use.args[0], use))


def _length(use: Use) -> Expr:
    return LengthOf(DISTANCE, use.span, use.converted(use.args[0], PATH))


_PATH = "All the places that its base has been in, in its latest move."
PHRASES = (
    Phrase("path", lambda use: _path_of(use.args[0], use), PATH, _PATH, about="model"),
    Phrase("any point of {thing}", lambda use: use.converted(use.args[0], PATH), PATH, _PATH, part=Part.ANY_POINT),
    Phrase("length of {thing}", _length, DISTANCE, "How long a path is, seen from above."),
    Phrase("where {thing} stood", _where_it_stood, POINT, "Its place when its latest move began."),
)
