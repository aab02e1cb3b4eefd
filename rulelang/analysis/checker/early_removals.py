"""Rolls and choices that are still made for a model or a unit which has just been removed."""

import re
from collections.abc import Iterator, Sequence
from itertools import takewhile

from rulelang.analysis.checker.findings import Hole
from rulelang.analysis.checker.survey import Found, Survey
from rulelang.engine.instructions.acting import Perform
from rulelang.engine.instructions.changes import Let
from rulelang.engine.instructions.choices import Choose
from rulelang.engine.instructions.control import Branch, Enter, Loop
from rulelang.engine.instructions.placing import Remove
from rulelang.engine.instructions.rolls import RollDice
from rulelang.engine.operations.expression import Expr
from rulelang.engine.operations.names import Local, is_slot
from rulelang.engine.program.op import Op, Region
from rulelang.engine.program.program import ACTOR
from rulelang.language.declarations.rulebook import moment_names
from rulelang.language.declarations.types import UNIT
from rulelang.language.syntax.tree import Node


def holes(survey: Survey) -> Iterator[Hole]:
    hooks = [line.node for line in survey.book.hooks()]
    befores = (hook for hook in hooks if hook[0].text == "before" and all(line.kind != "end" for line in hook.lines()))
    removals = {line.span: hook for hook in befores for line in hook.lines() if line.span.text == "remove it"}
    for site in (site for site in survey.sites(Remove) if site.op.span in removals):
        hook = removals[site.op.span]
        for step in (name for name in moment_names(hook[1]) if name not in survey.book.actions):
            if _is_of_the_steps_subject(site, step) and (later := _next_roll_or_choice(site, step, hook, hooks)):
                message = f'{step} goes on for the removed model, with "{later.span.text}"'
                yield Hole("not-yet-done", site.op.span, site.about, message, f'follow it with "end {step}"')
    yield from _felled_by_a_reaction(survey, hooks)
    yield from _falling_again(survey)
    yield from _tested_when_wiped_out(survey, hooks)


def _felled_by_a_reaction(survey: Survey, hooks: list[Node]) -> Iterator[Hole]:
    """`before Attack: target performs Throw`"""
    unguarded = (hook for hook in hooks if all("removed" not in line.span.text for line in hook.lines()))
    grants = {line.span: hook for hook in unguarded if hook[0].text == "before" for line in hook.lines()}
    deadly = {site.routine.name for site in survey.sites(Remove) if site.op.things.type.kind == "model"}
    for site in (site for site in survey.sites(Perform) if site.op.span in grants and site.routine.offer):
        hook, actions = grants[site.op.span], deadly.intersection(site.op.performance.actions)
        steps = (name for name in moment_names(hook[1]) if name not in survey.book.actions)
        for step in steps if actions and site.op.span.text.startswith("target ") else ():
            if later := _next_roll_or_choice(site, step, hook, hooks):
                message = f'if this {min(actions)} removes the acting model, {step} goes on, with "{later.span.text}"'
                hint = 'follow it with "if it is removed: end the action"'
                yield Hole("not-yet-done", site.op.span, site.about, message, hint)


def _tested_when_wiped_out(survey: Survey, hooks: list[Node]) -> Iterator[Hole]:
    """`after Fire: target rolls 1 die as morale`"""
    afters = (hook for hook in hooks if hook[0].text == "after")
    rolls = {line.span: hook for hook in afters for line in hook.lines() if line.kind == "roll"}
    minded = {line.node for line in survey.book.hooks() if _asks_who_is_left(*line.conditions, *line.node.lines())}
    for roll, routine, pc in (site for site in survey.sites(RollDice) if site.op.span in rolls):
        is_the_targets = routine.offer and roll.subject.type == UNIT and not is_slot(roll.subject, ACTOR)
        if is_the_targets and rolls[roll.span] not in minded and not _is_in_a_loop(roll, rolls[roll.span]):
            losses = (op for op in routine.ops[:pc] if isinstance(op, Remove) and not op.rule)
            if next(losses, None):
                message = "this is rolled even for a unit that has just been wiped out"
                yield Hole("not-yet-done", roll.span, roll.rule, message, 'first test that it "is not removed"')


def _falling_again(survey: Survey) -> Iterator[Hole]:
    """`after Harm: if it is removed`, where a `repeat` goes on harming what has been removed."""
    for loop, routine, end in (site for site in survey.sites(Loop) if site.op.span.text.startswith("repeat")):
        body = routine.ops[loop.to.pc : end]
        tests = [op for op in body if isinstance(op, Branch) and "removed" in op.span.text]
        if any(op.span not in survey.hooked_after or op.span.text != "if it is removed" for op in tests):
            continue  # some other line already asks who is removed
        for test in (test for test in tests if _is_the_same_throughout(test.subject, body)):
            message = f'this holds again each time that "{loop.span.text}" goes on after the model is removed'
            hint = 'hook the step that removes it; or test "is not removed" in that loop'
            yield Hole("chain-reaction", test.span, test.rule, message, hint)


def _is_the_same_throughout(thing: Expr, ops: Sequence[Op]) -> bool:
    """Whether no line picks it afresh."""
    copies = {op.slot: op.value for op in ops if isinstance(op, Let)}
    picked = {name for op in ops for name in op.writes()}
    while isinstance(thing, Local) and thing.slot in copies:
        thing = copies.pop(thing.slot)
    return isinstance(thing, Local) and thing.slot not in picked


def _asks_who_is_left(*lines: Node) -> bool:
    return any(
        re.search(r"not removed|is removed|(any|all) of \w+('s)? models|\bhas (an?|any) .*model", line.span.text)
        for line in lines
    )


def _is_in_a_loop(op: Op, hook: Node) -> bool:
    """A roll in a `for each` needs no warning, as the loop leaves out the removed."""
    loops = (line for line in hook.lines() if line.kind == "for_each")
    return any(line.span == op.span for loop in loops for line in loop.lines())


def _block_round(op: Op, step: str) -> Region | None:
    return next((region for region in reversed(op.within) if region.name == step), None)


def _is_of_the_steps_subject(removal: Found[Remove], step: str) -> bool:
    block = _block_round(removal.op, step)
    start = next((op for op in removal.routine.ops if isinstance(op, Enter) and op.within[-1] is block), None)
    return bool(start and isinstance(start.subject, Local) and is_slot(removal.op.subject, start.subject.slot))


def _next_roll_or_choice(removal: Found[Op], step: str, hook: Node, hooks: list[Node]) -> Op | None:
    """Up to the step's `after` hooks, which an `end` does not skip."""
    block = _block_round(removal.op, step)
    afters = [one for one in hooks if one[0].text == "after" and step in moment_names(one[1])]
    own, past = ({line.span for one in nodes for line in one.lines()} for nodes in ([hook], afters))
    rest = takewhile(lambda op: block in op.within and op.span not in past, removal.routine.ops[removal.pc + 1 :])
    return next((op for op in rest if isinstance(op, RollDice | Choose) and op.span not in own), None)
