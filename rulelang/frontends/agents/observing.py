"""Turns a side's view into a list of numbers of a fixed length. It reads nothing but the view, which has no secrets."""

from collections.abc import Iterator
from typing import Any

from rulelang.engine.instructions.placing import Place, PutNew, PutNewAt
from rulelang.engine.program.state import State
from rulelang.engine.view import view_of
from rulelang.language.declarations.rulebook import Field
from rulelang.language.declarations.types import DICE

LARGEST = 1e6
_SPARE = 32  # rows for the things of one kind that the rules set up in play
_KINDS = ("game", "side", "unit", "model", "weapon", "card", "marker", "terrain")
_PLACES = ("on table", "removed", "x", "y", "z", "width", "depth", "height")

Data = dict[str, Any]


class Observer:
    """Each thing has a row, in the order in which it was first seen in this game. `labels` names every number."""

    def __init__(self, start: State) -> None:
        book, ops = start.code.program.book, [op for routine in start.code.program.routines for op in routine.ops]
        self._fields = {kind: [field for field in book.fields.values() if field.kind == kind] for kind in _KINDS}
        self._traits = {kind: [name for of, name in book.traits if of == kind] for kind in _KINDS}
        self._cards, self._actions = list(book.cards), list(start.code.program.actions)
        self._first = {kind: [key for key, _, _ in _things(view_of(start, None), kind)] for kind in _KINDS}
        made = {op.new.kind for op in ops if isinstance(op, Place) and op.new}
        made |= {op.trait.kind for op in ops if isinstance(op, PutNew | PutNewAt)}
        made |= {"unit", "weapon"} if "model" in made else set()
        self._room = {kind: len(keys) + _SPARE * (kind in made) for kind, keys in self._first.items()}
        self._columns = {kind: list(self._columns_of(kind)) for kind in _KINDS}
        self.labels = ["round"] + [
            f"{kind} {row + 1}: {column}"
            for kind in _KINDS
            for row in range(self._room[kind])
            for column in self._columns[kind]
        ]
        self.begin_game()

    def begin_game(self) -> None:
        self._rows = {kind: {key: row for row, key in enumerate(keys)} for kind, keys in self._first.items()}

    def _columns_of(self, kind: str) -> Iterator[str]:
        yield from ("there", "own", "active")
        yield from _PLACES if kind in ("model", "marker", "terrain") else ()
        for field in self._fields[kind]:
            yield from (field.name, f"total {field.name}") if field.type == DICE else (field.name,)
        yield from (f"is {trait}" for trait in self._traits[kind])
        yield from (f"holds {card}" for card in self._cards) if kind in ("game", "side", "unit", "model") else ()
        yield from (f"did {action}" for action in self._actions) if kind in ("unit", "model") else ()

    def numbers(self, view: Data) -> list[float]:
        things = {kind: list(_things(view, kind)) for kind in _KINDS}
        for kind, rows in self._rows.items():
            for key, _, _ in things[kind]:
                rows.setdefault(key, len(rows))
        found = [float(view["round"])]
        for kind, columns in self._columns.items():
            known = {
                self._rows[kind][key]: self._described(view, kind, thing, side) for key, thing, side in things[kind]
            }
            for row in range(self._room[kind]):
                found += [known[row].get(column, 0) for column in columns] if row in known else [0] * len(columns)
        return found

    def _described(self, view: Data, kind: str, thing: Data, side: str | None) -> dict[str, float]:
        found: dict[str, float] = {
            "there": 1,
            "own": side == view["side"],
            "active": thing.get("id", "") == view["active"],
        }
        values = thing["stats"] | thing.get("modified", {}) | thing["state"]
        for field in self._fields[kind]:
            if (value := values.get(field.name)) is not None:
                found |= self._as_numbers(field, value)
        found |= {f"is {trait}": _amount(value) for trait, value in thing.get("traits", {}).items()}
        found |= {f"holds {card}": 1 for card in thing["cards"]}
        found |= {f"did {action}": thing["done"].count(action) for action in thing.get("done", ())}
        return found | _whereabouts(thing)

    def _as_numbers(self, field: Field, value: Any) -> dict[str, float]:
        """A word or a thing is its place in its list, from 1. Dice are their number and their total."""
        if isinstance(value, list):
            return {field.name: len(value), f"total {field.name}": sum(map(_amount, value))}
        if value in field.type.words:
            return {field.name: field.type.words.index(value) + 1}
        if field.type.is_thing:
            return {field.name: self._rows.get(field.type.kind, {}).get(value, -1) + 1}
        return {field.name: _amount(value)}


def _amount(value: Any) -> float:
    if isinstance(value, int | float):
        return max(-LARGEST, min(LARGEST, value))
    return LARGEST if value == "unlimited" else 0


def _whereabouts(thing: Data) -> dict[str, float]:
    found: dict[str, float] = {status: thing.get("status") == status for status in ("on table", "removed")}
    if outline := thing.get("outline"):
        xs, ys = zip(*outline, strict=True)
        found |= {"x": min(xs), "y": min(ys), "width": max(xs) - min(xs), "depth": max(ys) - min(ys)}
    elif at := thing.get("at"):
        found |= dict(zip("xyz", at, strict=True)) | {"width": thing["base"], "depth": thing["base"]}
    return found | {"height": thing.get("height", 0)}


def _things(view: Data, kind: str) -> Iterator[tuple[str, Data, str | None]]:
    """Each with a key that is its alone, and its side."""
    if kind == "game":
        yield "", view, None
    elif kind in ("marker", "terrain"):
        yield from ((thing["id"], thing, thing["side"]) for thing in view["markers" if kind == "marker" else kind])
    for side in view["sides"] if kind not in ("game", "marker", "terrain") else ():
        if kind == "weapon":
            for model in side["models"]:
                yield from ((f"{model['id']}/{one['id']}", one, side["id"]) for one in model["weapons"])
        elif kind == "card":
            yield from ((f"{side['id']}/{place}", card, side["id"]) for place, card in enumerate(side["deck"]))
        else:
            yield from ((one["id"], one, side["id"]) for one in ([side] if kind == "side" else side[f"{kind}s"]))
