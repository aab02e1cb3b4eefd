"""Sizes, places, outlines and facings, as a scenario writes them."""

import re

from rulelang.files import spellings
from rulelang.files.documents import Document
from rulelang.files.spellings import distance
from rulelang.language.diagnostics import RulesError, folded, listed, mistake
from rulelang.table.areas import COMPASS
from rulelang.table.plane import Outline
from rulelang.table.shapes import Point, circle, outline_fault

_NARROWEST = 0.05
_WIDEST_WITHOUT_UNIT = 12  # a base of "25" is surely not in inches
SHAPES = ("outline", "rectangle", "circle")


def extent(value: Document, what: str) -> float:
    inches = distance(value, what)
    if inches < _NARROWEST:
        raise mistake(value.span(), f"{what} is too small", f"it is at least {_NARROWEST} inches")
    return inches


def base_width(base: Document) -> float:
    width = extent(base, "the base")
    if width > _WIDEST_WITHOUT_UNIT and spellings.plain_number(base.text):
        hint = f"write {base.text}mm, or {base.text}in if that is what you mean"
        raise mistake(base.span(), f"this base would be {base.text} inches wide", hint)
    return width


def _not_a_place(value: Document) -> RulesError:
    return mistake(value.span(), "this is not a place on the table", "it reads like [5, 11], in inches from a corner")


def point(at: Document) -> Point:
    if len(at.entries()) not in (2, 3):
        raise _not_a_place(at)
    x, y, *elevation = (float(distance(number, "a coordinate")) for number in at.entries())
    return x, y, elevation[0] if elevation else 0.0


def corners_of(outline: Document) -> tuple[tuple[float, float], ...]:
    for corner in outline.entries():
        if len(corner.entries()) != 2:
            raise _not_a_place(corner)
    corners = tuple(point(corner)[:2] for corner in outline.entries())
    if fault := outline_fault(corners):
        raise mistake(
            outline.span(), fault[0].lower() + fault[1:-1], "list the corners in order, going round the piece"
        )
    return corners


def outline_of(piece: Document) -> Outline:
    """From whichever one of the keys for a shape it has."""
    key, *others = (key for key in SHAPES if piece.get(key))
    if others:
        raise mistake(piece.span([others[0]]), f'this piece has "{key}" already', "a piece has one shape")
    return {"outline": corners_of, "rectangle": _rectangle, "circle": _circle}[key](piece.get(key))


def _rectangle(corners: Document) -> Outline:
    if len(corners.entries()) != 2 or any(len(corner.entries()) != 2 for corner in corners.entries()):
        raise mistake(corners.span(), "a rectangle is two opposite corners", "it reads like [[2, 2], [5, 4]]")
    (left, near, _), (right, far, _) = map(point, corners.entries())
    if min(abs(right - left), abs(far - near)) < _NARROWEST:
        raise mistake(corners.span(), "this rectangle is too thin", f"each side is at least {_NARROWEST} inches")
    return (left, near), (right, near), (right, far), (left, far)


def _circle(said: Document) -> Outline:
    if len(said.get("at").entries()) != 2:
        raise _not_a_place(said.get("at") or said)
    return circle(point(said.get("at"))[:2], extent(said.get("across"), "the circle") / 2)


def facing(said: Document) -> float:
    """In degrees from east toward north."""
    by_name = {folded(name): 45 * number for number, name in enumerate(COMPASS)}
    if folded(said.text) in by_name:
        return by_name[folded(said.text)]
    degrees = re.fullmatch(r"(-?\d{1,3}(?:\.\d*)?) *(?:°|degrees)?", said.text.strip())
    if degrees is None or abs(float(degrees[1])) > 360:
        hint = f"write {listed(COMPASS)}; or degrees, where 0 is east and 90 is north"
        raise mistake(said.span(), f"{spellings.quoted(said.text)} is not a way to face", hint)
    return float(degrees[1]) % 360
