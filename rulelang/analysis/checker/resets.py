"""State that goes back to its first value sooner than its lines suggest."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import dropwhile, takewhile
from typing import cast

from rulelang.analysis.checker.findings import Hole
from rulelang.analysis.checker.survey import Found, Survey
from rulelang.engine.instructions.acting import BeginsActions, Perform, TakeActions
from rulelang.engine.instructions.changes import Assign, ResetState
from rulelang.engine.instructions.control import Enter
from rulelang.engine.operations.expression import Expr, Name
from rulelang.engine.operations.names import StateOf
from rulelang.engine.operations.notes import Term
from rulelang.engine.program.op import Op
from rulelang.engine.program.program import Routine
from rulelang.language.declarations.rulebook import ANY_ACTION, Field, Reset
from rulelang.language.diagnostics import listed
from rulelang.language.source import Span
from rulelang.memo import Memo

_FIGHTERS = {"model", "unit"}


def holes(survey: Survey) -> Iterator[Hole]:
    yield from _measures_of_what_is_reset(survey)
    yield from _hooks_that_come_too_late(survey)
    yield from _resets_by_anyone(survey)
    yield from _set_just_before_its_reset(survey)
    yield from _resets_by_an_action_inside(survey)


def _measures_of_what_is_reset(survey: Survey) -> Iterator[Hole]:
    last_changes = {
        routine: {name: op for op in routine.ops for name in op.writes() if isinstance(name, Field)}
        for routine in survey.program.actions.values()
        if routine.measures
    }
    for name, line in survey.book.measures.items():
        last: dict[Field, list[Op]] = defaultdict(list)
        for routine, changes in last_changes.items():
            for field in changes.keys() & (routine.measures[name].free if name in routine.measures else ()):
                last[field].append(changes[field])
        reset = sorted(field.name for field, ops in last.items() if all(isinstance(op, ResetState) for op in ops))
        if reset:
            message = (
                f"a measure is read when the action is over, and {listed(reset, 'and')} will have been reset by then"
            )
            hint = "copy the value into state of your own in a hook, and measure that"
            yield Hole("always-the-same", line.span, name, message, hint)


def _set_just_before_its_reset(survey: Survey) -> Iterator[Hole]:
    """`after Activation: it becomes Sick`, where Sick `resets after its Activation`."""
    moments = survey.hooked_after
    for op, routine, pc in (site for site in survey.sites(Assign) if site.op.span in moments):
        state = op.variable
        resets = [reset for reset in state.field.resets if reset.when == "after"] if isinstance(state, StateOf) else []
        is_its_own = op.span.text.startswith("it becomes")
        same_moment = (reset for reset in resets if set(moments[op.span]) <= set(reset.moments))
        for reset in (reset for reset in same_moment if is_its_own or not reset.own):
            rest = takewhile(lambda later: not isinstance(later, ResetState), routine.ops[pc + 1 :])
            if not any(isinstance(later, BeginsActions) or _reads(later, state.name) for later in rest):
                message = f"{state.span.text} resets after {listed(reset.moments)}, and so straight after this line"
                hint = 'for it to last, set it in a "before" hook on that step'
                yield Hole("no-effect", op.span, op.rule, message, hint)


def _reads(op: Op, name: Name) -> bool:
    return any(name in expr.free for expr in _sources(op))


def _resets_by_anyone(survey: Survey) -> Iterator[Hole]:
    """`Aiming: yes or no, resets after Shoot`: it is set beforehand, and another model may shoot first."""
    starts = (site.op for site in survey.sites(Enter))
    by_one_at_a_time = {start.within[-1].name for start in starts if start.subject.type.kinds <= _FIGHTERS}
    for field in (field for field in survey.book.fields.values() if field.kind in {*_FIGHTERS, "weapon"}):
        for reset in field.resets:
            if not reset.own and by_one_at_a_time.intersection(reset.moments) and _waits_for_its_reset(field, survey):
                names = listed(reset.moments)
                message = f"this resets everyone's {field.name} {reset.when} anyone's {names}"
                hint = f'for its own alone, write "resets {reset.when} its {names}"'
                yield Hole("whose-rule", field.span, field.name, message, hint)


def _resets_by_an_action_inside(survey: Survey) -> Iterator[Hole]:
    """`resets after any action`, on state that an action sets, and reads again after it has granted another."""
    for field in (field for field in survey.book.fields.values() if any(map(_is_by_every_action, field.resets))):
        for change in (change for change in survey.changes.get(field, ()) if change.routine.offer):
            rest = dropwhile(lambda op: not isinstance(op, Perform), change.routine.ops[change.pc :])
            grant = next(rest, None)
            if grant and any(op.rule and _reads(op, field) for op in rest):
                action = change.routine.name
                message = f'"{grant.span.text}" can come in the middle of {action}, and resets this there'
                hint = f'name the actions that should reset it, as in "resets after {action}"'
                if action in cast(Perform, grant).performance.actions:
                    hint = 'keep the value with "let" before that line'
                yield Hole("chain-reaction", field.span, field.name, message, hint)
                break


def _is_by_every_action(reset: Reset) -> bool:
    return ANY_ACTION in reset.moments and not reset.own


def _sources(op: Op) -> Sequence[Expr]:
    return op.sources() if isinstance(op, Assign) else op.reads()


def _waits_for_its_reset(field: Field, survey: Survey) -> bool:
    """Whether it is ever set outside the steps and the actions that reset it."""
    moments = {moment for reset in field.resets for moment in reset.moments}
    actions = {site.routine for site in survey.sites(ResetState) if site.op.field is field and site.routine.offer}
    if any(region.name in moments for turn in survey.sites(TakeActions) for region in turn.op.within):
        actions = set(survey.program.actions.values())
    return any(
        change.routine not in actions and moments.isdisjoint(region.name for region in change.op.within)
        for change in survey.changes.get(field, ())
    )


def _hooks_that_come_too_late(survey: Survey) -> Iterator[Hole]:
    """A line is written out wherever its step is used, and is too late only if it is so everywhere."""
    reset = {site.op.field for site in survey.sites(ResetState)}
    reads: dict[Span, list[tuple[Found[Op], StateOf]]] = defaultdict(list)
    for site in survey.every_site:
        if site.op.rule and not isinstance(site.op, ResetState):
            trees = _sources(site.op)
            for part in (part for tree in trees if not reset.isdisjoint(tree.free) for part in tree.walk()):
                if (part.span.file, part.span.line) == (site.op.span.file, site.op.span.line):
                    states = _states_behind(part)
                    if all(state.field in reset for state in states):
                        reads[part.span] += ((site, state) for state in states)
    ways_in = Memo(_predecessors)
    for span, places in reads.items():
        if places and all(_has_just_been_reset(site, read, ways_in[site.routine], span) for site, read in places):
            site, read = places[0]
            what = read.field.name if span == read.span else span.text
            message = f"{what} has always been reset by the time that this runs"
            hint = f"read it in a hook that runs before the reset: {read.field.span.whole_line.strip()}"
            yield Hole("always-the-same", span, site.op.rule, message, hint)


def _states_behind(part: Expr) -> list[StateOf]:
    """The state that it is, or that a term is made of."""
    parts = part.walk() if isinstance(part, Term) else [part]
    return [state for state in parts if isinstance(state, StateOf)]


def _predecessors(routine: Routine) -> dict[int, list[int]]:
    ways_in: dict[int, list[int]] = defaultdict(list)
    for pc, op in enumerate(routine.ops):
        for following in op.successors(pc):
            ways_in[following].append(pc)
    return ways_in


def _has_just_been_reset(site: Found[Op], read: StateOf, ways_in: dict[int, list[int]], words: Span) -> bool:
    """On every way to this place, with nothing since that could change it."""
    if read.field in site.op.writes():
        return False
    is_anothers = words.whole_line[: words.column - 1].endswith("'s ") and words != read.span
    is_its_own = read.span.text in (read.field.name, f"its {read.field.name}") and not is_anothers
    waiting, seen = [site.pc], {site.pc}
    while waiting:
        if (here := waiting.pop()) == 0:
            return False
        for pc in set(ways_in[here]) - seen:
            seen.add(pc)
            op = site.routine.ops[pc]
            if isinstance(op, ResetState) and op.field is read.field and (is_its_own or not op.owners):
                continue
            if isinstance(op, BeginsActions) or read.field in op.writes():
                return False
            waiting.append(pc)
    return True
