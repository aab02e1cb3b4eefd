"""Where to set a model or a unit down: as near as the rules allow to what draws it most."""

import math
from collections.abc import Iterator
from random import Random
from typing import Any, cast

from rulelang.analysis.planner.lures import Lures
from rulelang.engine.prompts.prompt import DECLINE
from rulelang.engine.prompts.table_prompts import PlacePrompt
from rulelang.engine.prompts.unit_prompts import UnitPlacePrompt
from rulelang.table import shapes
from rulelang.table.shapes import Base, Point, Shape
from rulelang.table.things import Thing

_THROWS = 4  # of random spots, from which it edges toward its goal
_HALVINGS = 5
_ROUND_A_PLACE = 8


def placed_thing(prompt: PlacePrompt | UnitPlacePrompt) -> Thing:
    return prompt.placing.thing if isinstance(prompt, PlacePrompt) else prompt.deploy.unit


def best_formation(prompt: UnitPlacePrompt, lures: Lures) -> Any:
    roster = prompt.state.roster
    formations = [option for option in prompt.options if option is not DECLINE]
    return max(formations, key=lambda one: lures.pull([roster[model].base_at(at) for model, at in one.value.items()]))


def best_spot(prompt: PlacePrompt, lures: Lures, random: Random) -> Any:
    """With nothing to go for, it stands near the middle of the table, where the enemy will be."""
    table, base_at = prompt.placing.ending.table, prompt.state.roster[prompt.placing.thing].base_at
    middle = Base((table.size[0] / 2, table.size[1] / 2, 0), 0, 0)
    goals = [lure.shape for lure in sorted(lures.places, key=lambda lure: -lure.gain)[:4]]
    thrown = [prompt.at_random(random) for _ in range(_THROWS)]
    starts = [cast(Base, prompt.accept(answer).value).at for answer in thrown if answer is not DECLINE]
    spots = starts + [_edged(prompt, min(starts, key=lambda at: _gap(at, goal)), goal) for goal in goals if starts]
    spots += [spot for goal in goals for spot in _beside(prompt, goal) if _fits(prompt, spot)]
    if not spots:
        return thrown[0]
    return list(max(spots, key=lambda spot: (lures.pull([base_at(spot)]), -_gap(spot, middle))))


def _gap(point: Point, goal: Shape) -> float:
    return shapes.clearance(goal, point[0], point[1])


def _centre(goal: Shape) -> tuple[float, float]:
    return goal.at[:2] if isinstance(goal, Base) else goal.centre


def _fits(prompt: PlacePrompt, point: Point) -> bool:
    placing = prompt.placing
    shape = placing.shape_at(point, 0)
    return not placing.ending.table.misfit(placing.thing, shape) and placing.ending.holds(shape)


def _edged(prompt: PlacePrompt, start: Point, goal: Shape) -> Point:
    """A legal spot on the line from a legal start to the goal."""
    good, bad = start, (*_centre(goal), start[2])
    for _ in range(_HALVINGS):
        between = round((good[0] + bad[0]) / 2, 2), round((good[1] + bad[1]) / 2, 2), start[2]
        good, bad = (between, bad) if _fits(prompt, between) else (good, between)
    return good


def _beside(prompt: PlacePrompt, goal: Shape) -> Iterator[Point]:
    (x, y), radius = _centre(goal), prompt.state.roster[prompt.placing.thing].radius
    radius += goal.radius - 0.05 if isinstance(goal, Base) else 0
    for angle in (2 * math.pi * n / _ROUND_A_PLACE for n in range(_ROUND_A_PLACE)):
        yield round(x + radius * math.cos(angle), 2), round(y + radius * math.sin(angle), 2), 0.0
