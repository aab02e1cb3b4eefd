"""Hooks that remove a model before a step, which then goes on rolling or choosing for it."""

from collections.abc import Iterator
from itertools import takewhile

from rulelang.analysis.checker.findings import Hole
from rulelang.analysis.checker.survey import Found, Survey
from rulelang.engine.instructions.choices import Choose
from rulelang.engine.instructions.control import Enter
from rulelang.engine.instructions.placing import Remove
from rulelang.engine.instructions.rolls import RollDice
from rulelang.engine.operations.names import Local, is_slot
from rulelang.engine.program.op import Op
from rulelang.language.declarations.rulebook import moment_names
from rulelang.language.syntax.tree import Node


def holes(survey: Survey) -> Iterator[Hole]:
    hooks = [line.node for line in survey.book.standing if line.node.kind == "hook"]
    befores = (hook for hook in hooks if hook[0].text == "before" and all(line.kind != "end" for line in hook.lines()))
    removals = {line.span: hook for hook in befores for line in hook.lines() if line.span.text == "remove it"}
    for site in (site for site in survey.sites(Remove) if site.op.span in removals):
        hook = removals[site.op.span]
        for step in (name for name in moment_names(hook[1]) if name not in survey.book.actions):
            afters = [one for one in hooks if one[0].text == "after" and step in moment_names(one[1])]
            if later := _next_roll_or_choice(site, step, hook, afters):
                message = f'{step} goes on for the removed model, with "{later.span.text}"'
                yield Hole("not-yet-done", site.op.span, site.about, message, f'follow it with "end {step}"')


def _next_roll_or_choice(removal: Found[Remove], step: str, hook: Node, afters: list[Node]) -> Op | None:
    block = next((region for region in reversed(removal.op.within) if region.name == step), None)
    start = next((op for op in removal.routine.ops if isinstance(op, Enter) and op.within[-1] is block), None)
    if not (start and isinstance(start.subject, Local) and is_slot(removal.op.subject, start.subject.slot)):
        return None
    own, past = ({line.span for one in nodes for line in one.lines()} for nodes in ([hook], afters))
    rest = takewhile(lambda op: block in op.within and op.span not in past, removal.routine.ops[removal.pc + 1 :])
    return next((op for op in rest if isinstance(op, RollDice | Choose) and op.span not in own), None)
