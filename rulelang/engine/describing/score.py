"""Each side's score: the amount by which the rules' `victory` line first ranks the sides."""

from contextlib import suppress
from typing import Any

from rulelang.engine.instructions.changes import Let
from rulelang.engine.instructions.control import Victory
from rulelang.engine.operations.groups import Ranking
from rulelang.engine.operations.names import Local, StateOf, is_slot
from rulelang.engine.operations.notes import unwrapped
from rulelang.engine.program.program import Program
from rulelang.engine.program.state import State
from rulelang.engine.world.values import as_data
from rulelang.language.diagnostics import RulesError
from rulelang.table.table import Unknown
from rulelang.table.things import Thing


def score_name(state: State) -> str | None:
    ranking = _ranking(state)
    return ranking.each.span.text if ranking else None


def score_of(state: State, side: Thing, viewer: str | None) -> Any:
    """None if there is no score, if it is not the viewer's to know, or if only a real table could say."""
    ranking = _ranking(state)
    if ranking and ranking.binds is not None and not (ranking.each.is_secret and not _is_own(ranking, side, viewer)):
        with suppress(Unknown, RulesError):
            return as_data(state.value(ranking.each, {ranking.binds: side}))
    return None


def _is_own(ranking: Ranking, side: Thing, viewer: str | None) -> bool:
    """A secret score is shown to its side only if it is that side's own state, with nothing else worked in."""
    score = unwrapped(ranking.each)
    return side.id == viewer and isinstance(score, StateOf) and is_slot(score.owner, ranking.binds)


def _ranking(state: State) -> Ranking | None:
    plans = state.code.plans
    if _ranking not in plans:
        plans[_ranking] = _first_ranking(state.code.program)
    ranking: Ranking | None = plans[_ranking]
    return ranking


def _first_ranking(program: Program) -> Ranking | None:
    """Of the last `victory` line that has one. In `leaders with highest B`, `leaders` may be ranked by A already."""
    ops = program.sequence.ops
    given = {op.slot: op.value for op in ops if isinstance(op, Let)}
    for victory in (op for op in reversed(ops) if isinstance(op, Victory)):
        group, found, unused = unwrapped(victory.sides), None, dict(given)
        while group.type.many and (group.args or (isinstance(group, Local) and group.slot in unused)):
            if isinstance(group, Ranking) and {n for n in group.each.free if isinstance(n, int)} <= {group.binds}:
                found = group
            group = unwrapped(unused.pop(group.slot) if isinstance(group, Local) else group.args[0])
        if found:
            return found
    return None
