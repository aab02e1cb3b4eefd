"""A view's table as characters, to scale. North is up, and a character is twice as high as it is wide."""

import math
from collections.abc import Iterator, Sequence
from itertools import count, groupby, product
from string import ascii_lowercase, ascii_uppercase

from shapely import Polygon, box

from rulelang.engine.world.values import number
from rulelang.frontends.cli.playing.floors import Data, floor_over, is_a_floor
from rulelang.frontends.cli.terminal import Part, say
from rulelang.table.plane import Outline

_COLOURS = ("red", "blue", "green", "yellow", "magenta", "cyan", "white")
_ROWS_AN_INCH = (8, 4, 2, 1, 2 / 3, 1 / 2, 1 / 3, 1 / 4)
_MOST_ROWS = 26
_MARGIN = 5
_EMPTY = (" ", "")
_ARROWS = (">", "^>", "^", "<^", "<", "<v", "v", "v>")  # from east toward north
SOLID, PASSABLE = "#", ":"
_FLOOR, _OPAQUE, _TEMPLATE = "=", "~", "+"
# In the order of drawing, so that walls show through the floor that they bear.
_LAYERS = (PASSABLE, _FLOOR, _OPAQUE, SOLID)


def side_styles(view: Data) -> dict[str, str]:
    """A side that is named for a colour gets it."""
    names = [side["id"] for side in view["sides"]]
    spare = [colour for colour in _COLOURS if colour not in map(str.lower, names)] or _COLOURS
    return {
        name: "bold " + (name.lower() if name.lower() in _COLOURS else spare[index % len(spare)])
        for index, name in enumerate(names)
    }


def is_acting(model: Data, view: Data) -> bool:
    return view["active"] in (model["id"], model["unit"])


def letters() -> Iterator[str]:
    return ("".join(word) for length in count(1) for word in product(ascii_lowercase, repeat=length))


def tags(view: Data) -> dict[tuple[str, str], str]:
    """What stands for each thing on the map, by its kind and id."""
    found = {("terrain", piece["id"]): tag for piece, tag in zip(view["terrain"], letters(), strict=False)}
    found |= {("marker", marker["id"]): f"*{index}" for index, marker in enumerate(view["markers"], 1)}
    used: list[str] = []
    for side in view["sides"]:
        free = (letter for letter in side["id"].upper() + ascii_uppercase if letter not in used)
        used.append(next((letter for letter in free if letter in ascii_uppercase), "?"))
        found |= {("model", model["id"]): f"{used[-1]}{index}" for index, model in enumerate(side["models"], 1)}
    return found


def show_board(view: Data, columns: int, templates: Sequence[Outline] = ()) -> None:
    board, tag, styles = _Board(view["table"], columns - _MARGIN - 1), tags(view), side_styles(view)
    pieces = [piece for piece in view["terrain"] if "outline" in piece]
    for piece in sorted(pieces, key=lambda piece: _LAYERS.index(_shading(piece))):
        board.shade(Polygon(piece["outline"]), _shading(piece), "dim")
    for outline in templates:
        board.shade(Polygon(outline), _TEMPLATE, "red")
    for side in view["sides"]:
        for model in (model for model in side["models"] if model["at"]):
            style = styles[side["id"]] + (" reverse" if is_acting(model, view) else "")
            board.label(model["at"], _label(view, model, tag["model", model["id"]]), style)
    for marker in (marker for marker in view["markers"] if marker["at"]):
        board.label(marker["at"], _label(view, marker, tag["marker", marker["id"]]), "yellow")
    for piece in pieces:
        board.label(Polygon(piece["outline"]).representative_point().coords[0], tag["terrain", piece["id"]], "green")
    board.show()
    if key := _key(view, bool(templates)):
        say((" " * _MARGIN + key, "dim"))


def _shading(piece: Data) -> str:
    if piece["passable"]:
        return _OPAQUE if "opaque" in piece else PASSABLE
    return _FLOOR if is_a_floor(piece) else SOLID


def _label(view: Data, thing: Data, tag: str) -> str:
    label = tag + (_ARROWS[round(thing["facing"] / 45) % 8] if "facing" in thing else "")
    return f"({label})" if floor_over(view, thing) else label


def _key(view: Data, has_templates: bool) -> str:
    """For the marks that only some maps have."""
    shadings = {_shading(piece) for piece in view["terrain"] if "outline" in piece}
    entries = {
        "^ > v < facing": any("facing" in model for side in view["sides"] for model in side["models"]),
        f"{_FLOOR} floor  ( ) under it": _FLOOR in shadings,
        f"{_OPAQUE} opaque": _OPAQUE in shadings,
        f"{_TEMPLATE} template": has_templates,
    }
    return "  ".join(entry for entry, is_there in entries.items() if is_there)


class _Board:
    def __init__(self, table: Data, room: int) -> None:
        self.width, self.depth = table["width"], table["depth"]
        most = min(max(room, 20) / 2 / self.width, _MOST_ROWS / self.depth)
        self.scale = next((scale for scale in _ROWS_AN_INCH if scale <= most), most)
        self.columns, self.rows = max(1, round(self.width * self.scale * 2)), max(1, round(self.depth * self.scale))
        self.cells: dict[tuple[int, int], tuple[str, str]] = {}
        self.labelled: set[tuple[int, int]] = set()

    def _cell(self, x: float, y: float) -> tuple[int, int]:
        column, row = int(x * self.columns / self.width), int(y * self.rows / self.depth)
        return min(max(column, 0), self.columns - 1), min(max(row, 0), self.rows - 1)

    def shade(self, outline: Polygon, character: str, style: str) -> None:
        """A cell counts if the piece fills it about as well as it fills any, so that thin walls show too."""
        wide, deep = self.width / self.columns, self.depth / self.rows
        (left, bottom), (right, top) = self._cell(*outline.bounds[:2]), self._cell(*outline.bounds[2:])
        filled = {
            (c, r): outline.intersection(box(c * wide, r * deep, (c + 1) * wide, (r + 1) * deep)).area
            for c, r in product(range(left, right + 1), range(bottom, top + 1))
        }
        enough = 0.45 * max(filled.values())
        self.cells |= {cell: (character, style) for cell, area in filled.items() if area >= enough > 0}

    def label(self, at: Sequence[float], text: str, style: str) -> None:
        """It goes as near to its place as it can without hiding another."""
        column, row = self._cell(at[0] - (len(text) - 1) / 2 * self.width / self.columns, at[1])
        for across, up in sorted(product(range(-6, 7), range(-3, 4)), key=lambda by: math.hypot(by[0], 2 * by[1])):
            cells = [(column + across + index, row + up) for index in range(len(text))]
            if all(0 <= c < self.columns and 0 <= r < self.rows and (c, r) not in self.labelled for c, r in cells):
                self.labelled.update(cells)
                self.cells |= {cell: (character, style) for cell, character in zip(cells, text, strict=True)}
                return

    def _ticks(self, length: float) -> list[float]:
        step = next(n * 10**power for power in count() for n in (1, 2, 5) if n * 10**power * self.scale >= 3)
        return [step * index for index in range(math.ceil(length / step))]

    def show(self) -> None:
        row_at = {self._cell(0, y)[1]: number(y) for y in self._ticks(self.depth)}
        column_at = {self._cell(x, 0)[0]: number(x) for x in self._ticks(self.width)}
        dots = dict.fromkeys(product(column_at, row_at), (".", "dim"))
        edge = (" " * (_MARGIN - 1) + "+" + "-" * self.columns + "+", "dim")
        say(edge)
        for row in reversed(range(self.rows)):
            cells = [self.cells.get((column, row)) or dots.get((column, row), _EMPTY) for column in range(self.columns)]
            runs: list[Part] = [("".join(c for c, _ in run), style) for style, run in groupby(cells, lambda c: c[1])]
            say((f"{row_at.get(row, ''):>{_MARGIN - 2}} |", "dim"), *runs, ("|", "dim"))
        say(edge)
        axis = ""
        for column, text in column_at.items():
            axis = axis.ljust(column) + text
        say((" " * _MARGIN + axis, "dim"))
