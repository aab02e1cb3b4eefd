"""A table of match-ups. Every frontend shows this one object."""

from collections.abc import Hashable
from dataclasses import asdict, dataclass, field
from fractions import Fraction
from typing import Any, NamedTuple


class Measure(NamedTuple):
    name: str
    is_chance: bool  # the measure is yes or no, so its mean is a chance

    def shown(self, mean: Fraction | None) -> str:
        if mean is None:
            return "-"
        if not self.is_chance:
            return f"{float(mean):.2f}"
        return "<1%" if 0 < mean <= 0.005 else ">99%" if 0.995 <= mean < 1 else f"{float(mean):.0%}"

    def shift(self, change: Fraction) -> str:
        return f"{float(change):+.1%}" if self.is_chance else f"{float(change):+.2f}"


@dataclass(frozen=True)
class Figures:
    gap: float
    means: dict[str, Fraction]  # by measure
    fault: str | None = None  # why there are none

    def as_data(self) -> dict[str, Any]:
        means = {name: {"mean": float(mean), "mean_fraction": str(mean)} for name, mean in self.means.items()}
        return {"gap": self.gap, "measures": means, "fault": self.fault}


class Party(NamedTuple):
    """One kind of model."""

    name: str  # its profile's, unless that has several kinds
    id: str  # of one such model


@dataclass(frozen=True)
class Matchup:
    action: str
    attacker: Party
    weapon: str  # with any other choice but the target; empty if there is none
    target: Party
    before: Figures | None  # None where the attack is not allowed, or where no house rule is compared
    after: Figures | None

    def mean(self, measure: str, before: bool = False) -> Fraction | None:
        figures = self.before if before else self.after
        return figures.means.get(measure) if figures else None

    def change(self, measure: str) -> Fraction:
        """An attack that is not allowed counts as 0. One that could not be worked out has no known change."""
        if any(figures and figures.fault for figures in (self.before, self.after)):
            return Fraction(0)
        return (self.mean(measure) or Fraction(0)) - (self.mean(measure, before=True) or Fraction(0))

    @property
    def figures(self) -> Hashable:
        return tuple(figures and (figures.gap, *figures.means.items()) for figures in (self.before, self.after))


class Row(NamedTuple):
    weapon: str
    attackers: list[str]
    cells: list[Matchup | None]


class Grid(NamedTuple):
    """One action's table. Those with the same figures throughout share a row or a column."""

    action: str
    columns: list[list[str]]
    rows: list[Row]


class Shift(NamedTuple):
    matchup: Matchup
    attackers: list[str]
    targets: list[str]


@dataclass(frozen=True)
class Matchups:
    game: str
    house_rules: list[str]  # those that are compared
    attackers: str
    defenders: list[str]
    measures: list[Measure]
    matchups: list[Matchup]
    notes: list[str]
    forces: dict[str, str] = field(default_factory=dict)  # by side, the names of those that a club has brought

    def _size_of_shift(self, matchup: Matchup) -> list[Fraction]:
        return [abs(matchup.change(measure.name)) for measure in self.measures] if self.house_rules else []

    def ranked(self) -> list[Matchup]:
        """The largest shift first, if house rules are compared."""
        return sorted(self.matchups, key=self._size_of_shift, reverse=True)

    def grids(self) -> list[Grid]:
        actions = dict.fromkeys(matchup.action for matchup in self.matchups)
        return [_grid(action, [one for one in self.matchups if one.action == action]) for action in actions]

    def shifts(self) -> list[Shift]:
        """The cells of the grids that the house rules change, the largest shift first."""
        shifts = [
            Shift(cell, row.attackers, targets)
            for grid in self.grids()
            for row in grid.rows
            for cell, targets in zip(row.cells, grid.columns, strict=True)
            if cell and any(self._size_of_shift(cell))
        ]
        return sorted(shifts, key=lambda shift: self._size_of_shift(shift.matchup), reverse=True)

    def as_data(self) -> dict[str, Any]:
        matchups = [
            {
                "action": one.action,
                "attacker": one.attacker._asdict(),
                "weapon": one.weapon or None,
                "target": one.target._asdict(),
                "before": one.before and one.before.as_data(),
                "after": one.after and one.after.as_data(),
            }
            for one in self.ranked()
        ]
        return {**asdict(self), "measures": [measure._asdict() for measure in self.measures], "matchups": matchups}


def _grid(action: str, matchups: list[Matchup]) -> Grid:
    cells = {(one.weapon, one.attacker, one.target): one for one in matchups}
    attacks = list(dict.fromkeys((one.weapon, one.attacker) for one in matchups))
    columns: dict[Hashable, list[Party]] = {}
    for target in dict.fromkeys(one.target for one in matchups):
        columns.setdefault(_alike([cells.get((*attack, target)) for attack in attacks]), []).append(target)
    rows: dict[Hashable, Row] = {}
    for weapon, attacker in attacks:
        own = [cells.get((weapon, attacker, targets[0])) for targets in columns.values()]
        rows.setdefault((weapon, _alike(own)), Row(weapon, [], own)).attackers.append(attacker.name)
    return Grid(action, [[target.name for target in targets] for targets in columns.values()], list(rows.values()))


def _alike(cells: list[Matchup | None]) -> Hashable:
    return tuple(cell and cell.figures for cell in cells)
