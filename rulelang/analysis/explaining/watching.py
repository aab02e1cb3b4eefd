"""Notes, as an action is played, whether each line of each rule applies, and if not then why."""

from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from enum import IntEnum
from functools import partial
from typing import Any, cast

from rulelang.analysis.explaining.uses import blocks_round, parts_of, party_test
from rulelang.compiler.expressions.party_doubts import ReachesItsOwn
from rulelang.compiler.names.scope import Scope
from rulelang.compiler.names.witness import Applied, Witness
from rulelang.engine.judging.explain import Explainer
from rulelang.engine.operations.expression import Closures, Expr, Function
from rulelang.engine.operations.notes import RuleLine, Wrapper
from rulelang.engine.program.state import During, State
from rulelang.engine.world.world import Locals, World
from rulelang.language.declarations.rulebook import Standing
from rulelang.language.diagnostics import listed
from rulelang.language.source import Span
from rulelang.table.table import Unknown
from rulelang.table.things import NOBODY, Thing

_MOST_NOTES = 200  # for one line: a search for a path asks about the same rule thousands of times


class Outcome(IntEnum):
    """How near a line came to applying."""

    OUT_OF_REACH = 0
    NOT_REACHED = 1
    NOT_HELD = 2
    OTHER_PARTY = 3
    CONDITION_FAILED = 4
    NO_DIFFERENCE = 5
    APPLIED = 6


class _Watched(Wrapper):
    def __init__(self, value: Expr, tell: Callable[[Any, Explainer], None]) -> None:
        super().__init__(value.type, value.span, value)
        self.tell = tell

    def build(self, code: Closures) -> Function:
        inner = code.function(self.inner)

        def watched(world: World, names: Locals) -> Any:
            value = inner(world, names)
            self.tell(value, Explainer(cast(State, world), names))
            return value

        return watched


class Watcher(Witness):
    def __init__(self) -> None:
        super().__init__()
        self.places: dict[Span, list[tuple[str, ...]]] = defaultdict(list)  # where each line is written out
        self.notes: dict[Span, list[tuple[Outcome, str]]] = defaultdict(list)
        self.is_watching = False

    def rule_line(self, standing: Standing, applied: Applied, place: Scope, changes: object = None) -> Applied:
        if not (within := blocks_round(place)):
            return applied
        self.places[standing.node.span].append(within)
        watched = applied._replace(guard=_Watched(applied.guard, partial(self._tested, standing, applied, within[-1])))
        if applied.each:
            member, holders = applied.each
            return watched._replace(each=(member, _Watched(holders, partial(self._looked_for, standing))))
        return watched

    def _looked_for(self, standing: Standing, holders: tuple[Thing, ...], _: Explainer) -> None:
        if self.is_watching and not holders:
            self.notes[standing.node.span].append((Outcome.NOT_HELD, f"nothing there has {standing.rule.name}"))

    def _tested(self, standing: Standing, applied: Applied, block: str, holds: bool, facts: Explainer) -> None:
        notes = self.notes[standing.node.span]
        if not self.is_watching or (len(notes) >= _MOST_NOTES and not holds):
            return
        self.is_watching = False  # working out a reason reads other rules, which play itself may not have read
        try:
            with suppress(Unknown):
                notes.append(_applied(applied, block, facts) if holds else _why_not(standing, applied, facts))
        finally:
            self.is_watching = True


def _applied(applied: Applied, block: str, facts: Explainer) -> tuple[Outcome, str]:
    return Outcome.APPLIED, f"for {_called(applied.holder or applied.scope.subject, facts)}, in {block}"


def _why_not(standing: Standing, applied: Applied, facts: Explainer) -> tuple[Outcome, str]:
    """The most basic reason comes first: a rule that nobody has is not said to have failed its `while`."""
    failed = [part for part in parts_of(applied.guard) if facts.is_known_to_be(part, False)]
    if any(isinstance(part, ReachesItsOwn) for part in failed):
        return Outcome.OTHER_PARTY, "it changes the other party's value, and this was the holder's own"
    if applied.holder and any(not (party_test(part) or isinstance(part, RuleLine | During)) for part in failed):
        is_nobody = facts.value(applied.holder) is NOBODY
        who = "nothing there has" if is_nobody else f"{_called(applied.holder, facts)} lacks"
        return Outcome.NOT_HELD, f"{who} {standing.rule.name}"
    if test := next(filter(None, map(party_test, failed)), None):
        actual, wanted = (_called(thing, facts) for thing in test.args)
        return Outcome.OTHER_PARTY, f"it is for {wanted}, and this was about {actual}"
    if isinstance(failed[0], During):
        return Outcome.CONDITION_FAILED, f"this is not during {listed(failed[0].blocks)}"
    why = facts.why(failed[0])
    return Outcome.CONDITION_FAILED, f'"while {failed[0].span.text}" does not hold' + (f": {why}" if why else "")


def _called(thing: Expr, facts: Explainer) -> str:
    value: Thing = facts.value(thing)
    return facts.state.roster.full_name(value) if value.kind == "weapon" else str(value)
