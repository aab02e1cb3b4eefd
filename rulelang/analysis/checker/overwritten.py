"""Lines that see only one of several: the last of a blast's attacks, or the first of a model's weapons."""

from collections.abc import Iterator, Sequence

from rulelang.analysis.checker.findings import Hole
from rulelang.analysis.checker.survey import Found, Survey
from rulelang.engine.instructions.changes import Assign, ResetState
from rulelang.engine.instructions.rolls import RollDice
from rulelang.engine.operations.expression import walk
from rulelang.engine.operations.groups import FirstHolder
from rulelang.engine.operations.names import StateOf, is_slot
from rulelang.engine.program.op import Op
from rulelang.engine.program.program import ACTOR


def holes(survey: Survey) -> Iterator[Hole]:
    yield from _only_the_last_setting(survey)
    yield from _only_the_first_weapon(survey)


def _only_the_first_weapon(survey: Survey) -> Iterator[Hole]:
    spans = {part.span for part in survey.every_operation if isinstance(part, FirstHolder)}
    for line in (line for line in survey.book.standing if line.node.span in spans):
        rule = line.rule.name
        message = f"no weapon is in use here, so for a model with two {rule} weapons this looks only at the first"
        hint = f'speak of them all, as in "a {rule} weapon" or "its {rule} weapons"'
        yield Hole("only-one", line.node.span, rule, message, hint)


def _only_the_last_setting(survey: Survey) -> Iterator[Hole]:
    """A hook reads the acting model's state after it was set several times."""
    hooked = survey.hooked_after
    for site in (site for site in survey.every_site if site.op.span in hooked and site.routine.offer):
        for state in (part for part in walk(site.op.reads()) if isinstance(part, StateOf)):
            for moment in hooked[site.op.span] if is_slot(state.owner, ACTOR) else ():
                yield from _repeated(state, moment, _settings_in_the_latest(moment, state, site), site.op.rule)


def _settings_in_the_latest(moment: str, state: StateOf, reader: Found[Op]) -> list[Op]:
    earlier = reader.routine.ops[: reader.pc]
    block = next((region for op in reversed(earlier) for region in op.within if region.name == moment), None)
    last = next((op for op in reversed(earlier) if state.name in op.writes()), None)
    if isinstance(last, ResetState):
        return []  # it sees none of them, which is another warning
    return [op for op in earlier if _sets_afresh(op, state) and block in op.within]


def _sets_afresh(op: Op, state: StateOf) -> bool:
    if not isinstance(op, RollDice | Assign) or op.variable.name != state.name:
        return False
    return isinstance(op, RollDice) or (bool(op.value.free) and state.name not in op.value.free)


def _repeated(state: StateOf, moment: str, settings: Sequence[Op], reading_rule: str) -> Iterator[Hole]:
    own = {op.span: op for op in settings if not op.rule}
    if again := next((op for op in reversed(settings) if op.rule and op.span in own), None):
        first = own[again.span].within
        steps = {region.name for region in first if region not in again.within}
        if step := next((region.name for region in again.within if region.name in steps), None):
            message = f"{again.rule} repeats {step} in one {moment}, so this sees only the last one's {state.label}"
            yield Hole("only-one", state.span, reading_rule, message, f'to see each, write "after {step}:"')
