"""Judges each side's force before a battle."""

from collections.abc import Iterator
from contextlib import suppress

from rulelang.engine.judging.explain import Explainer
from rulelang.engine.program.program import ACTOR
from rulelang.engine.program.state import State
from rulelang.language.declarations.rulebook import Remark
from rulelang.table.table import Unknown


def broken_limits(state: State) -> Iterator[Remark]:
    """A position is not judged, as it shows only a part of each force."""
    program = state.code.program
    for name, test in () if state.setup.start else program.force_limits.items():
        for side in state.sides:
            facts = Explainer(state, {ACTOR: side})
            with suppress(Unknown):
                if not facts.value(test):
                    message = f"{side}'s force breaks the limit {name}: {facts.why(test)}"
                    hint = "change the force, or play it anyway with --ignore-limits"
                    yield Remark("force-limit", program.book.force_limits[name].span, name, message, hint)
