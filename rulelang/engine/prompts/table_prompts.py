"""Prompts for a path or a place. They suggest a few points, and take any other that is legal."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import chain, islice, zip_longest
from random import Random
from typing import Any, cast

from rulelang.engine.judging.moving import Moving, Placing, demands, obstructed
from rulelang.engine.judging.reasons import reason_at
from rulelang.engine.program.op import Op
from rulelang.engine.program.state import State
from rulelang.engine.prompts.prompt import DECLINE, Accepted, Choice, IllegalAnswer, Option
from rulelang.engine.world.values import as_data, number, shown, written_point
from rulelang.language import limits
from rulelang.language.declarations import types
from rulelang.language.source import Span
from rulelang.table import shapes
from rulelang.table.areas import COMPASS
from rulelang.table.measured import MeasuredTable
from rulelang.table.routes import Route
from rulelang.table.shapes import Obstruction, Piece, Point, Shape
from rulelang.table.suggestions import Guide
from rulelang.table.things import Thing

_HEADINGS = [Option(name, name.capitalize(), value=(Guide.heading, 45 * n)) for n, name in enumerate(COMPASS)]
LEAST = Option("least", "As little as it may")
_NEAREST = {"model": 3, "marker": 2, "terrain": 2}
_SPOTS = 12


def _numbers(value: Any) -> list[float] | None:
    if isinstance(value, str):
        parts = value.replace(",", " ").split()
        value = [float(part) for part in parts] if all(re.fullmatch(r"-?\d*\.?\d+", part) for part in parts) else None
    if not isinstance(value, list | tuple) or not all(type(part) in (int, float) for part in value):
        return None
    fits = len(value) in (2, 3) and all(abs(part) <= limits.LARGEST_NUMBER for part in value)
    return [float(part) for part in value] if fits else None


def point_from(table: MeasuredTable, answer: Any, near: float = 0) -> Point | None:
    """A point without an elevation is on top of what is solid there, or on the floor that is nearest to `near`."""
    numbers = _numbers(answer)
    if numbers is None:
        return None
    return (
        (numbers[0], numbers[1], numbers[2]) if len(numbers) == 3 else table.resting_point(numbers[0], numbers[1], near)
    )


def refused(state: State, message: str, broken: list[tuple[Span, str]]) -> IllegalAnswer:
    return IllegalAnswer(message, [reason_at(state, span, detail) for span, detail in broken])


def goals_near(state: State, model: Thing) -> list[tuple[Thing, Shape]]:
    """The nearest few enemies, and markers and pieces that have a trait."""
    roster, side, (x, y, _) = state.roster, state.roster[model].side, cast(shapes.Base, state.table.placed[model]).at
    found: dict[str, list[tuple[float, int, Thing, Shape]]] = {kind: [] for kind in _NEAREST}
    for order, (thing, shape) in enumerate(state.table.placed.items()):
        if shape and (roster[thing].side is not side if thing.kind == "model" else roster[thing].traits):
            found[thing.kind].append((shapes.rough_clearance(shape, x, y), order, thing, shape))
    return [entry[2:] for kind, most in _NEAREST.items() for entry in sorted(found[kind])[:most]]


def waypoints_from(start: Point, answer: Any) -> list[Point]:
    listed = answer.split(";") if isinstance(answer, str) else answer if isinstance(answer, list | tuple) else [None]
    points = [start]
    for waypoint in listed[: limits.THINGS + 1]:
        numbers = _numbers(waypoint)
        if numbers is None or len(points) > limits.THINGS:
            raise IllegalAnswer("a move needs an option, a point such as 12, 8.5, or a list of up to 1,000 points")
        points.append((numbers[0], numbers[1], numbers[2] if len(numbers) == 3 else points[-1][2]))
    return points[1:]


class MovePrompt(Choice):
    expects = "path"
    always_ask = True

    def __init__(self, state: State, move: Moving, line: Op, side: str, text: str, optional: bool) -> None:
        self.state, self.move, self.span = state, move, line.span
        self.model, self.allowance, self.must = move.model.id, move.allowance, demands(move.movement.must)
        candidates = [*self._toward_goals(), *_HEADINGS, LEAST, *([DECLINE] if optional else [])]
        super().__init__("move", side, text, candidates, line.secret)

    def _toward_goals(self) -> Iterator[Option]:
        for goal, shape in goals_near(self.state, self.move.model):
            yield Option(f"toward {goal.id}", f"Toward {goal.id}", value=(Guide.toward, shape))
            if isinstance(shape, Piece) and not shape.passable:
                yield Option(f"onto {goal.id}", f"Onto {goal.id}", value=(Guide.onto, shape))

    def _judged(self, candidate: Option) -> Option | None:
        if candidate is LEAST:
            route = self.move.some_route()
        else:
            search, toward = candidate.value
            route = self.move.found_by(lambda guide: search(guide, toward, self.move.may_end_at))
        if route is None:
            return None
        if not route.points:
            return Option(candidate.id, "Stay where it is", path=(), value=route, kind="move")
        label = f"{candidate.label}: {shown(route.cost, types.DISTANCE)} to {written_point(route.points[-1])}"
        return Option(candidate.id, label, path=route.points, value=route, kind="move")

    @property
    def options(self) -> tuple[Option, ...]:
        by_end: dict[object, Option] = {}
        for option in self.legal():
            by_end.setdefault(written_point(option.path[-1]) if option.path else option.path, option)
        return tuple(by_end.values())

    def details(self) -> dict[str, Any]:
        return {"model": self.model, "allowance": as_data(self.allowance), "must": self.must}

    def accepted(self, option: Option) -> Accepted:
        return super().accepted(option) if option is DECLINE else Accepted(option.value, as_data(option.path))

    def accept(self, answer: Any) -> Accepted:
        if self.candidate(answer):
            return super().accept(answer)
        route = self.route(answer)
        return Accepted(route, as_data(route.points))

    def area(self, floor: float | None = None) -> list[Any]:
        """Polygons of where the base's centre may end. Each is an outline, and then its holes.

        Where floors give a choice, they are for the one nearest to that elevation, or else to the model's own.
        """
        from rulelang.engine.judging.areas import area_of_a_move  # shapely is slow to import

        return area_of_a_move(self.move, self.move.base.at[2] if floor is None else floor)

    def route(self, answer: Any) -> Route:
        """Checks a destination or a list of waypoints without making the move. Raises IllegalAnswer."""
        move = self.move
        if destination := point_from(move.ending.table, answer, move.base.at[2]):
            route = move.checked(lambda guide: guide.route_to(destination))
        else:
            route = move.checked(lambda guide: guide.follow(waypoints_from(move.base.at, answer)))
        if isinstance(route, Obstruction):
            broken = [(self.span, obstructed(move.ending.table, route, move.allowance))]
        elif not (broken := move.objections(route, self.span)):
            return route
        raise refused(self.state, f"{self.model} cannot move there", broken)


class PlacePrompt(Choice):
    expects = "place"
    always_ask = True

    def __init__(self, state: State, placing: Placing, span: Span, side: str, text: str, optional: bool) -> None:
        self.state, self.placing, self.span = state, placing, span
        self.thing, self.must = placing.thing.id, demands(placing.ending.must)
        self.turns = placing.thing.kind == "terrain"
        self._unlisted = self._suggestions()
        self._optional = [DECLINE] if optional else []
        super().__init__("place", side, text, list(islice(self._unlisted, 1)))

    def _suggestions(self) -> Iterator[Option]:
        found = [map(partial(self._option, d), self.placing.spots(d)) for d in self.placing.angles]
        return filter(None, chain.from_iterable(zip_longest(*found)))

    def _listed(self, how_many: int) -> list[Option]:
        """Spots take some finding, so only as many are found as someone looks at."""
        self.candidates = [*self.candidates, *islice(self._unlisted, max(0, how_many - len(self.candidates)))]
        return self.candidates[:how_many]

    @property
    def options(self) -> tuple[Option, ...]:
        return (*self._listed(_SPOTS), *self._optional)

    def candidate(self, answer: Any) -> Option | None:
        if isinstance(answer, Option) and answer in self.candidates:
            return answer
        return (
            Choice(self.name, self.side, "", self.options).candidate(answer)
            if isinstance(answer, str | Option)
            else None
        )

    def at_random(self, random: Random) -> Any:
        """Anywhere that a few throws at the table find, or else the first spot."""
        if self._optional and random.randrange(_SPOTS) == 0:
            return DECLINE
        ending, ground = self.placing.ending, self.placing.ending.table.ground_for(self.placing.thing)
        for _ in range(2 * _SPOTS):
            point = round(random.uniform(0, ground.width), 1), round(random.uniform(0, ground.depth), 1), 0.0
            shape = self.placing.shape_at(point, degrees := random.choice((0, 90)) if self.turns else 0)
            if ending.holds(shape) and not shapes.misfit(shape, ground):
                return {"at": point, "turned": degrees}
        return self.candidates[0]

    def _option(self, degrees: float, point: Point) -> Option:
        id = written_point(point) + (f" turned {number(degrees)}" if degrees else "")
        turned = degrees if self.turns else None
        return Option(id, f"At {id}", path=(point,), value=(point, degrees), kind="place", turned=turned)

    def details(self) -> dict[str, Any]:
        return {"thing": self.thing, "must": self.must, "turns": self.turns, "size": self.size}

    def area(self, turned: float = 0, floor: float = 0) -> list[Any]:
        """Polygons of where its centre may go. Each is an outline, and then its holes."""
        from rulelang.engine.judging.areas import area_of_a_place  # shapely is slow to import

        return area_of_a_place(self.placing, turned, floor)

    @property
    def size(self) -> dict[str, Any]:
        """Of what is being placed, in inches. Before it is turned, its length runs east."""
        shape = self.placing.shape_at((0, 0, 0), 0)
        west, south, east, north = (round(edge, 6) for edge in shapes.bounds(shape))
        return {"length": east - west, "width": north - south, "height": shape.height, "round": not self.turns}

    def accepted(self, option: Option) -> Accepted:
        if option is DECLINE:
            return super().accepted(option)
        point, degrees = option.value
        record = {"at": list(point), "turned": degrees} if degrees else list(point)
        return Accepted(self.placing.shape_at(point, degrees), record, option.id)

    def accept(self, answer: Any) -> Accepted:
        if self.candidate(answer):
            return super().accept(answer)
        if isinstance(answer, str) and (turned := re.fullmatch(r"(.*)turned\s+(-?\d{1,4}\.?\d*)\s*", answer)):
            answer = {"at": turned[1], "turned": float(turned[2])}
        at, degrees = (answer.get("at"), answer.get("turned", 0)) if isinstance(answer, dict) else (answer, 0)
        ending = self.placing.ending
        point = point_from(ending.table, at)
        if point is None or type(degrees) not in (int, float) or not abs(degrees) <= 360:
            raise IllegalAnswer("a place is an option, or a point such as 12, 8.5; a piece can add: turned 90")
        point = (point[0], point[1], 0.0) if self.turns else point
        shape = self.placing.shape_at(point, degrees)
        obstruction = ending.table.misfit(self.placing.thing, shape)
        if broken := [(self.span, obstructed(ending.table, obstruction))] if obstruction else ending.broken(shape):
            raise refused(self.state, f"{self.thing} cannot go there", broken)
        return self.accepted(self._option(degrees, point))
