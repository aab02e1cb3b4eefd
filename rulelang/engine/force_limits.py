"""Judges each side's force before a battle."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from rulelang.engine.judging.explain import Explainer
from rulelang.engine.program.code import Code
from rulelang.engine.program.program import ACTOR
from rulelang.engine.program.state import State
from rulelang.engine.starting import first_state
from rulelang.engine.world.setup import Setup
from rulelang.language.declarations.rulebook import Remark
from rulelang.language.diagnostics import Diagnostic, RulesError
from rulelang.table.table import Unknown
from rulelang.table.things import Thing


def broken_limits(code: Code, setup: Setup) -> list[Remark]:
    """A position is not judged, as it shows only a part of each force."""
    if setup.start or not code.program.force_limits:
        return []
    state = first_state(code, setup)
    return [remark for name in code.program.force_limits for remark in _broken(name, state)]


def refuse_for(broken: Sequence[Remark]) -> None:
    if broken:
        raise RulesError(Diagnostic.at(limit.span, limit.message, limit.hint) for limit in broken)


def why_broken(name: str, side: Thing, state: State) -> str | None:
    facts, test = Explainer(state, {ACTOR: side}), state.code.program.force_limits[name]
    with suppress(Unknown):
        if not facts.value(test):
            return facts.why(test)
    return None


def _broken(name: str, state: State) -> Iterator[Remark]:
    """One remark for all the sides, as a line gets only one message."""
    program = state.code.program
    if faults := {side: why for side in state.sides if (why := why_broken(name, side, state)) is not None}:
        message = "; ".join(f"{side}'s force breaks the limit {name}: {why}" for side, why in faults.items())
        hint = "change the force, or play it anyway with --ignore-limits"
        yield Remark("force-limit", program.book.force_limits[name].span, name, message, hint)
