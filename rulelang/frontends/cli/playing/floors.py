"""Floors in words: which there are, and where a thing stands among them."""

from collections.abc import Iterator, Mapping
from typing import Any

from shapely import Point, Polygon

from rulelang.engine.world.values import number
from rulelang.table.measured import MeasuredTable
from rulelang.table.shapes import TOLERANCE

Data = Mapping[str, Any]


def is_a_floor(piece: Data) -> bool:
    return "elevation" in piece and not piece["passable"]


def _top_of(piece: Data) -> float:
    return float(piece.get("elevation", 0) + piece["height"])


def _floors_at(view: Data, thing: Data) -> Iterator[Data]:
    """From the lowest."""
    floors = sorted(filter(is_a_floor, view["terrain"]), key=_top_of) if thing.get("at") else []
    return (floor for floor in floors if Polygon(floor["outline"]).intersects(Point(thing["at"][:2])))


def floor_over(view: Data, thing: Data) -> Data | None:
    return next((floor for floor in _floors_at(view, thing) if thing["at"][2] < floor["elevation"]), None)


def among_floors(view: Data, thing: Data) -> list[str]:
    """Such as "on loft" and "under roof"."""
    on = [f"on {floor['id']}" for floor in _floors_at(view, thing) if abs(_top_of(floor) - thing["at"][2]) <= TOLERANCE]
    return on[:1] + ([f"under {over['id']}"] if (over := floor_over(view, thing)) else [])


def how_to_pick_a_floor(table: MeasuredTable) -> list[str]:
    """Nothing, on a table without floors."""
    tops = {
        piece.height: thing.id for piece, thing in table.terrain.things.items() if piece.bottom and not piece.passable
    }
    floors = ", ".join(f"{number(top)} for {id}" for top, id in sorted(tops.items()))
    return [f"A third number picks a floor: 0 for the ground, {floors}."] if floors else []
