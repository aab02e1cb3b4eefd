"""Rows of figures, for the terminal and for a spreadsheet."""

import csv
import io
import os
from collections.abc import Iterable, Sequence
from fractions import Fraction
from pathlib import Path

from rulelang.frontends.cli.refusals import refusal
from rulelang.frontends.cli.terminal import harmless, say

Cell = str | int | float | None
_STARTS_A_FORMULA = ("=", "+", "-", "@")


def percent(share: float | Fraction) -> str:
    """Only what is certain shows as 0% or 100%."""
    if share in (0, 1):
        return f"{int(share) * 100}%"
    return "<0.1%" if share < 0.0005 else ">99.9%" if share >= 0.9995 else f"{float(share):.1%}"


def show_table(headings: Sequence[str], rows: Iterable[Sequence[str]], left: Sequence[int] = (0,)) -> None:
    """The columns in `left` are words, and the rest figures."""
    from rich.cells import cell_len

    lines = [[" ".join(harmless(cell).split()) for cell in row] for row in (headings, *rows)]
    widths = [max(map(cell_len, column)) for column in zip(*lines, strict=True)]
    for number, line in enumerate(lines):
        gaps = [" " * (width - cell_len(cell)) for cell, width in zip(line, widths, strict=True)]
        cells = [cell + gaps[index] if index in left else gaps[index] + cell for index, cell in enumerate(line)]
        say(("  ".join(cells).rstrip(), "" if number else "bold"))


def check_csv(file: str) -> None:
    """Before the work is done, so that none is wasted. Only an earlier table is ever replaced."""
    if os.path.isdir(file) or not file:
        raise refusal(f'"{file}" is a folder, not a file', "name a file such as table.csv")
    if os.path.isfile(file) and os.path.getsize(file) and not file.lower().endswith(".csv"):
        raise refusal(f'"{file}" is already there, and is not a .csv file', "write under another name")
    if not os.access(file if os.path.exists(file) else os.path.dirname(file) or ".", os.W_OK):
        raise refusal(f'"{file}" cannot be written', "check that its folder is there, and may be written to")


def write_csv(file: str, rows: Iterable[Sequence[Cell]]) -> None:
    """Excel reads letters outside ASCII rightly only after a byte-order mark."""
    csv.writer(stream := io.StringIO()).writerows([_as_text(cell) for cell in row] for row in rows)
    text = stream.getvalue()
    try:
        Path(file).write_text(text, "utf-8" if text.isascii() else "utf-8-sig", newline="")
    except OSError as error:
        raise refusal(f'"{file}" cannot be written', (error.strerror or "").lower()) from None


def _as_text(cell: Cell) -> Cell:
    """An apostrophe in front keeps a spreadsheet from running a name as a formula."""
    if not isinstance(cell, str):
        return cell
    return harmless(f"'{cell}" if cell.lstrip().startswith(_STARTS_A_FORMULA) else cell)
