"""Reads a roster from CSV: a row for each weapon, with its model's name and stats on the first row or on every row."""

import csv
import io
import re
from itertools import islice
from typing import NamedTuple

from rulelang.files.importing.army_list import ArmyList, ListedModel, Listing, as_name, cleaned, key_of
from rulelang.files.importing.findings import Findings
from rulelang.files.importing.mapping import BASE, Mapping
from rulelang.files.spellings import quoted
from rulelang.language import limits
from rulelang.language.diagnostics import folded, listed

_SEPARATORS = ",;\t|"
_ROWS_ABOVE_THE_HEADINGS = 30
_ROLES = {
    "name": ("name", "model", "model name"),
    "profile": ("profile",),
    "count": ("count", "number", "quantity", "qty"),
    "unit": ("unit",),
    "weapon": ("weapon", "weapons", "weapon name"),
}
_KEPT_AS_TEXT = re.compile(
    r"^'(?=[-+=@\d])"
)  # the apostrophe that stops a spreadsheet from reading a formula or a date


class _Row(NamedTuple):
    line: int
    cells: list[str]


class _Columns:
    """What each column of a row of headings holds."""

    def __init__(self, headings: list[str], mapping: Mapping) -> None:
        self.headings, self.mapping = list(map(as_name, headings)), mapping
        self.roles: dict[str, int] = {}
        for role, words in {**_ROLES, "name": (*_ROLES["name"], *mapping.name_columns)}.items():
            keys = set(map(key_of, words))
            found = [i for i, heading in enumerate(self.headings) if key_of(heading) in keys and not self._is_stat(i)]
            if found:
                self.roles[role] = found[0]
        self.size = ("name" in self.roles) * (len(self.roles) + sum(map(self._is_stat, range(len(headings)))))

    def _is_stat(self, index: int) -> bool:
        return self.mapping.models.knows(self.headings[index]) or self.mapping.weapons.knows(self.headings[index])

    def kind_of(self, index: int) -> str:
        """A heading that could be either's, such as Traits, goes with the nearest on its left that could not."""
        neighbours = (*range(index, -1, -1), *range(index, len(self.headings)))
        return next(kind for kind in map(self._own_kind, neighbours) if kind)

    def _own_kind(self, index: int) -> str | None:
        if index in self.roles.values():
            return "weapon" if index == self.roles.get("weapon") else "model"
        heading = self.headings[index]
        of_model = self.mapping.models.knows(heading) or key_of(heading) == BASE
        return None if of_model == self.mapping.weapons.knows(heading) else "model" if of_model else "weapon"


def read_spreadsheet(text: str, mapping: Mapping, findings: Findings) -> ArmyList:
    separator, above, columns = _layout(text, mapping, findings)
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=True)
    try:
        filled = (_Row(reader.line_num, cells) for cells in islice(reader, above + 1, None) if "".join(cells).strip())
        rows = list(islice(filled, limits.ROSTER_CELLS))
    except csv.Error as error:
        hint = 'put a cell that has a quotation mark in quotes, and double the mark, as in "6"""'
        raise findings.refusal(f"this row cannot be read: {error}", hint, reader.line_num) from None
    cells = sum(max(len(row.cells), len(columns.headings)) for row in rows)
    findings.check_limit(cells, limits.ROSTER_CELLS, "cells")
    return ArmyList("", _Models(columns, findings).of([row for row in rows if not _repeats(row, columns)]))


def _layout(text: str, mapping: Mapping, findings: Findings) -> tuple[str, int, _Columns]:
    """The separator, and the row of headings: the pair that gives the most columns which the game knows."""
    layouts = []
    for separator in _SEPARATORS:
        reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)
        try:
            for above, cells in enumerate(islice(reader, _ROWS_ABOVE_THE_HEADINGS)):
                layouts.append((separator, above, _Columns(cells[: limits.THINGS], mapping)))
        except csv.Error:  # read with a wrong separator, the whole file can be one cell that is too long
            continue
    best = max(layouts, key=lambda layout: layout[2].size, default=None)
    if best is None or best[2].size < 2:
        stats = listed((stat.name for stat in mapping.models.required), "and")
        hint = f"it needs a column called Name, and one for each of {stats}; a roster is a .ros, .rosz or CSV file"
        raise findings.refusal(f'"{findings.file}" has no row of headings that {mapping.book.name} knows', hint)
    return best


def _repeats(row: _Row, columns: _Columns) -> bool:
    return [key_of(cell) for cell in row.cells if cell.strip()] == [key_of(h) for h in columns.headings if h]


class _Models:
    """Gathers rows into models."""

    def __init__(self, columns: _Columns, findings: Findings) -> None:
        self.columns, self.findings = columns, findings
        self.of_kind: dict[str, dict[str, int]] = {"model": {}, "weapon": {}}
        for index, heading in enumerate(columns.headings):
            if index not in columns.roles.values():
                self._add_column(self.of_kind[columns.kind_of(index)], heading or f"column {index + 1}", index)
        self.stat_columns = [column for column in self.of_kind["model"] if columns.mapping.models.stats_in([column])]

    def _add_column(self, known: dict[str, int], heading: str, index: int) -> None:
        if key_of(heading) in map(key_of, known):
            raise self.findings.refusal(f"the column {quoted(heading)} is given twice", "rename one, or take it out")
        known[heading] = index

    def of(self, rows: list[_Row]) -> list[ListedModel]:
        names_repeat = all(self._cell(row, "name") for row in rows if self._cell(row, "weapon"))
        models: list[ListedModel] = []
        latest: dict[str, ListedModel] = {}
        for row in rows:
            self._check_width(row)
            model, weapon = self._model(row), self._weapon(row)
            earlier = latest.get(folded(model.name)) if model.name else models[-1] if models else None
            if earlier and (names_repeat or not model.name) and self._continues(earlier, model, weapon):
                earlier.cells = {column: _joined(cell, model.cells[column]) for column, cell in earlier.cells.items()}
                model = earlier
            else:
                models.append(model)
                latest[folded(model.name)] = model
            model.weapons += [weapon] if weapon else []
            self.findings.check_limit(len(model.weapons), limits.ROSTER_WEAPONS, "weapons on one model")
        if names_repeat:
            self._warn_of_namesakes(models)
        return models

    def _continues(self, earlier: ListedModel, row: ListedModel, weapon: Listing | None) -> bool:
        """Whether the row says more about an earlier model."""
        if row.name and (weapon is None or any(folded(weapon.name) == folded(w.name) for w in earlier.weapons)):
            return False
        pairs = [(row.count, earlier.count), (row.unit, earlier.unit), (row.profile, earlier.profile)]
        pairs += [(row.cells[column], earlier.cells[column]) for column in self.stat_columns]
        return all(folded(new) in ("", folded(old)) for new, old in pairs)

    def _warn_of_namesakes(self, models: list[ListedModel]) -> None:
        first: dict[str, ListedModel] = {}
        for model in models:
            namesake = first.setdefault(folded(model.name), model)
            if [w.name for w in model.weapons] != [w.name for w in namesake.weapons]:
                message = f"this row starts another {model.name}, as it repeats a weapon or has other stats"
                self.findings.warn(model.line, message, "to be sure, write a model's name on its first row only")

    def _check_width(self, row: _Row) -> None:
        if beyond := [cell for cell in row.cells[len(self.columns.headings) :] if cell.strip()]:
            message = f"row {row.line} has cells past the last heading, which are left out: {quoted(', '.join(beyond))}"
            self.findings.warn(row.line, message, "put a cell that has the separator in it in quotes")

    def _model(self, row: _Row) -> ListedModel:
        name, profile, count, unit = (self._cell(row, role) for role in ("name", "profile", "count", "unit"))
        return ListedModel(name, self._cells(row, "model"), row.line, profile=profile, count=count, unit=unit)

    def _weapon(self, row: _Row) -> Listing | None:
        name, cells = self._cell(row, "weapon"), self._cells(row, "weapon")
        is_named = name and name not in "-–—"
        return Listing(name, cells, row.line) if is_named or "".join(cells.values()).strip("-–— ") else None

    def _cell(self, row: _Row, role: str) -> str:
        return as_name(_at(row, self.columns.roles[role])) if role in self.columns.roles else ""

    def _cells(self, row: _Row, kind: str) -> dict[str, str]:
        return {heading: _at(row, index) for heading, index in self.of_kind[kind].items()}


def _joined(cell: str, more: str) -> str:
    return cell if not more or f"\n{more}\n".casefold() in f"\n{cell}\n".casefold() else f"{cell}\n{more}".strip()


def _at(row: _Row, index: int) -> str:
    return (
        _KEPT_AS_TEXT.sub("", row.cells[index].strip()) if index < len(row.cells) and cleaned(row.cells[index]) else ""
    )
