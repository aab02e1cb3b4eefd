"""Lines that go wrong at the edges of an activation: before it, in another's, or in leaving it."""

from collections.abc import Iterator

from rulelang.analysis.checker.findings import Hole
from rulelang.analysis.checker.survey import Found, Survey
from rulelang.engine.instructions.acting import Perform, TakeActions
from rulelang.engine.instructions.control import Branch, End
from rulelang.engine.operations.expression import walk
from rulelang.engine.operations.names import Local, is_slot
from rulelang.engine.program.op import Op
from rulelang.engine.program.program import ACTOR
from rulelang.language.declarations.rulebook import MOVING, Field, moment_names
from rulelang.language.diagnostics import listed
from rulelang.language.syntax.tree import Node


def holes(survey: Survey) -> Iterator[Hole]:
    yield from _ending_anothers_activation(survey)
    yield from _ending_the_pushers_turn(survey)
    yield from _forgotten_as_it_activates(survey)
    yield from _forgotten_once_it_has_acted(survey)
    yield from _leaving_before_a_reset(survey)
    yield from _after_what_is_only_a_reaction(survey)


def _after_what_is_only_a_reaction(survey: Survey) -> Iterator[Hole]:
    """`if after Fire`, where Fire says `only as a reaction`."""
    book = survey.book
    reactions = {name for name, action in book.actions.items() if any(map(_is_only_for_reactions, action.body))}
    for test in (part for line in book.lines() if reactions for part in line.walk() if part.kind == "after"):
        if test[0].kind == "names" and reactions.issuperset(names := moment_names(test[0])):
            message = f'"after" never sees a reaction, and {listed(names)} can only be one'
            hint = f'set some state in a hook "after {listed(names)}:", and test that'
            yield Hole("always-the-same", test.span, names[0], message, hint)


def _is_only_for_reactions(line: Node) -> bool:
    return line.span.text in ("only as a reaction", "only if as a reaction")


def _leaving_before_a_reset(survey: Survey) -> Iterator[Hole]:
    """`end Turn` in an action, where some state `resets after Activation`."""
    resets = [
        (field, reset) for field in survey.book.fields.values() for reset in field.resets if reset.when == "after"
    ]
    for end in (site for site in survey.sites(End) if site.routine.offer and resets):
        ended = survey.book.steps.get(end.op.block)
        if not ended or any(line.kind == "each_round" for line in ended.lines()):
            continue  # there is no further round
        for turn in survey.sites(TakeActions):
            round_it = [region.name for region in turn.op.within]
            left = round_it[round_it.index(end.op.block) + 1 :] if end.op.block in round_it else []
            for field, step in ((field, step) for field, reset in resets for step in left if step in reset.moments):
                message = f"this leaves {step} from inside an action, so {field.name} is not reset after it"
                hint = f'set some state here, and "{end.op.span.text}" in a hook "after {step}:"'
                yield Hole("no-effect", end.op.span, end.about, message, hint)


def _ending_anothers_activation(survey: Survey) -> Iterator[Hole]:
    """`after Walk: end Activation`, where a Walk can be a reaction."""
    activations = {site.op.within[-1].name for site in survey.sites(TakeActions) if site.op.within}
    reactions = {
        action: site.about
        for site in survey.sites(Perform)
        if not site.op.is_by_the_actor and (site.routine.offer or _is_inside(site, activations))
        for action in site.op.performance.actions
        if not _is_by_the_one_that_activates(site, survey)
    }
    for site in (site for site in survey.sites(End) if site.op.block in activations):
        if (granter := reactions.get(site.routine.name)) and not _minds_reactions(site):
            name = site.routine.name
            message = f"when {granter} grants {name} as a reaction, this ends the {site.op.block} that was interrupted"
            yield Hole("whose-rule", site.op.span, site.about, message, 'put it under "if not as a reaction:"')


def _ending_the_pushers_turn(survey: Survey) -> Iterator[Hole]:
    """`after Moving: end Turn`, where one model can push another."""
    lines = {span for span, hook in survey.hook_round.items() if MOVING in moment_names(hook.node[1])}
    turns = {region.name for site in survey.sites(TakeActions) for region in site.op.within}
    for site in (site for site in survey.sites(End) if site.op.span in lines and site.op.block in turns):
        action, mover = site.routine.offer, site.op.subject
        is_pushed = action and action.subject.type == mover.type and not is_slot(mover, ACTOR)
        if is_pushed and not _minds_reactions(site):
            message = (
                f"this also runs for one that {site.routine.name} pushes, and then ends the pusher's {site.op.block}"
            )
            yield Hole("whose-rule", site.op.span, site.about, message, 'put the hook under "while not as a reaction:"')


def _is_inside(site: Found[Op], steps: set[str]) -> bool:
    return any(region.name in steps for region in site.op.within)


def _is_by_the_one_that_activates(site: Found[Perform], survey: Survey) -> bool:
    doer = site.op.subject
    turns = (turn.op.subject for turn in survey.sites(TakeActions) if turn.routine is site.routine)
    return isinstance(doer, Local) and any(is_slot(subject, doer.slot) for subject in turns)


def _minds_reactions(site: Found[Op]) -> bool:
    tests = [op.test for op in site.routine.ops[: site.pc] if isinstance(op, Branch) and op.otherwise.pc > site.pc]
    return any("reaction" in part.span.text for part in walk(tests))


def _forgotten_as_it_activates(survey: Survey) -> Iterator[Hole]:
    """`before Activation: perform Charge`, where other actions are `not after Charge`."""
    edges = [edge for edge in survey.program.graph.edges() if edge.kind == "forbids"]
    clauses = (one.test for action in survey.program.actions.values() if action.offer for one in action.offer.clauses)
    barring = {name for test in clauses for name in test.free if isinstance(name, Field)}
    for site in (site for site in survey.sites(Perform) if site.op.in_hook and site.op.within):
        turns = (turn for turn in survey.sites(TakeActions) if turn.routine is site.routine and turn.pc > site.pc)
        is_before = any(site.op.within[-1] in turn.op.within for turn in turns)
        edge = next((edge for edge in edges if edge.start in site.op.performance.actions), None)
        rest = (op for op in site.routine.ops[site.pc :] if op.rule == site.op.rule)
        bars_the_rest = any(isinstance(op, End) or barring.intersection(op.writes()) for op in rest)
        hook = survey.hook_round.get(site.op.span)
        is_before = is_before and not (hook and hook.node[0].kind == "INSTEAD_OF")
        if edge and is_before and not bars_the_rest and _is_by_the_one_that_activates(site, survey):
            message = f'its actions have not begun yet, so "{edge.span.text}" takes no notice of this {edge.start}'
            hint = 'set some state under this line, and bar the later actions with "not if"'
            yield Hole("not-yet-done", site.op.span, site.about, message, hint)


def _forgotten_once_it_has_acted(survey: Survey) -> Iterator[Hole]:
    """`after Activation: perform Attack`, where Attack is `not after itself`."""
    edges = [edge for edge in survey.program.graph.edges() if edge.kind == "forbids"]
    activations = {site.op.within[-1].name for site in survey.sites(TakeActions) if site.op.within}
    for site in (site for site in survey.sites(Perform) if activations & {*survey.hooked_after.get(site.op.span, ())}):
        hook, granted = survey.hook_round[site.op.span], site.op.performance
        edge = next((edge for edge in edges if edge.end in granted.actions and edge.span not in granted.waived), None)
        asks = any(part.kind == "after" for line in (*hook.conditions, *hook.node.lines()) for part in line.walk())
        if edge and not asks and _is_by_the_one_that_activates(site, survey):
            message = f'its activation is over here, so {edge.end} takes no notice of "{edge.span.text}"'
            barring = listed(dict.fromkeys(other.start for other in edges if other.span == edge.span))
            hint = f'to heed that, put this under "if not after {barring}:"; to lift it, add ", even" and its words'
            yield Hole("not-yet-done", site.op.span, site.about, message, hint)
