"""Finds holes in rules that compile: what can never happen, never ends, or is never used."""

from rulelang.analysis.checker import (
    actions,
    arcs,
    dead_cases,
    doers,
    early_removals,
    empty_menus,
    exclusions,
    exits,
    fallen,
    in_vain,
    late_changes,
    left_out,
    misread,
    names,
    old_paths,
    others_dice,
    overwritten,
    reactions,
    resets,
    rolls,
    scenario,
    stale_turns,
    state,
    stops,
    twin_cards,
    unused,
    volleys,
    watches,
    wounds,
)
from rulelang.analysis.checker.findings import KINDS, Finding, unless_intended
from rulelang.analysis.checker.order import Order
from rulelang.analysis.checker.ranges import Ranges
from rulelang.analysis.checker.survey import Survey
from rulelang.engine.program.program import Program
from rulelang.engine.world.setup import Setup

__all__ = ["KINDS", "Finding", "find_holes"]


def find_holes(program: Program, setup: Setup | None = None) -> list[Finding]:
    """The warnings, in the order of the text. With a `setup`, stats are taken to be no larger than they are there."""
    survey = Survey(program, setup)
    ranges, order, idle = Ranges(survey, with_stats=False), Order(program), unused.IdleText(program)
    impossible = actions.Impossible(survey, ranges, order)
    holes = [
        *impossible.holes,
        *exclusions.one_sided(survey, impossible.search),
        *names.holes(program),
        *program.remarks,
        *fallen.holes(survey),
        *in_vain.holes(survey),
        *rolls.holes(survey),
        *misread.holes(survey),
        *arcs.holes(survey),
        *dead_cases.holes(survey, ranges),
        *doers.holes(survey),
        *early_removals.holes(survey),
        *empty_menus.holes(survey, ranges),
        *late_changes.holes(survey),
        *left_out.holes(survey),
        *old_paths.holes(survey),
        *others_dice.holes(survey),
        *overwritten.holes(survey),
        *reactions.holes(survey),
        *resets.holes(survey),
        *stale_turns.holes(survey),
        *stops.holes(survey),
        *twin_cards.holes(survey),
        *volleys.holes(survey),
        *watches.holes(survey),
        *wounds.holes(survey),
        *scenario.holes(survey),
        *unused.holes(survey, idle),
        *state.holes(survey, idle),
        *exits.holes(survey, ranges, impossible.search),
    ]
    return unless_intended(holes, program)
