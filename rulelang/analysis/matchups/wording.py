"""The sentences of a table, so that the terminal and the page say the same."""

from rulelang.analysis.matchups.report import Matchup, Matchups, Measure, Row
from rulelang.language.diagnostics import counted, listed


def heading(table: Matchups) -> str:
    rules = f", before and after {listed(table.house_rules, 'and')}" if table.house_rules else ""
    attackers, *defenders = (table.forces.get(side, side) for side in (table.attackers, *table.defenders))
    return f"{table.game}: {attackers} against {listed(defenders, 'and')}{rules}"


def legend(table: Matchups) -> str:
    figures = listed((f"the chance of {m.name}" if m.is_chance else f"mean {m.name}" for m in table.measures), "and")
    return f"Exact odds of one action on open ground, with every choice played best: {figures}."


def changes(table: Matchups) -> str:
    changed = sum(any(one.change(measure.name) for measure in table.measures) for one in table.matchups)
    return f"{changed:,} of {counted(len(table.matchups), 'match-up')} change{'s' * (changed == 1)}"


def before(matchup: Matchup, measure: Measure) -> str:
    return measure.shown(matchup.mean(measure.name, before=True)) if matchup.before else "not allowed"


def after(matchup: Matchup, measure: Measure) -> str:
    return measure.shown(matchup.mean(measure.name)) if matchup.after else "not allowed"


def gaps(row: Row) -> str:
    figures = [figures for cell in row.cells if cell for figures in (cell.before, cell.after) if figures]
    return listed(dict.fromkeys(f'{one.gap:g}"' for one in figures))
