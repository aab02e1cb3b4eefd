"""Models' hooks that wait for something to come true, and look only after the holder's own actions."""

from collections.abc import Iterator

from rulelang.analysis.checker.findings import Hole
from rulelang.analysis.checker.survey import Survey
from rulelang.engine.instructions.control import Branch
from rulelang.engine.instructions.instruction import Changing
from rulelang.engine.operations.expression import Expr
from rulelang.engine.operations.members import Enemies, Friends, Gone, Things
from rulelang.engine.operations.names import StateOf, is_slot
from rulelang.engine.program.program import ACTOR
from rulelang.engine.world.aspects import Aspect
from rulelang.language.declarations.rulebook import ANY_ACTION, Standing, moment_names
from rulelang.language.syntax.tree import Node


def holes(survey: Survey) -> Iterator[Hole]:
    """`after any action: if visible to any enemy`, in a rule for models."""
    hooks = (line for line in survey.book.standing if _is_after_any_of_its_own(line))
    watches = {line.span: (hook, line) for hook in hooks for line in hook.node.body}
    for site in (site for site in survey.sites(Branch) if site.op.span in watches):
        (hook, line), test = watches[site.op.span], site.op.test
        is_of_others = test.reads & Aspect.TABLE and any(isinstance(part, Enemies | Friends) for part in test.walk())
        if is_of_others or (_happens_only_once(line) and _others_can_change(test, survey)):
            rule, kind = hook.rule.name, hook.rule.kind
            message = f"this runs only after the {rule} {kind}'s own actions, but others' can make its test hold"
            hint = f'for anyone\'s, put the hook in a rule for everyone, with "for each {rule} {kind}:"'
            yield Hole("whose-rule", hook.node.span, rule, message, hint)


def _is_after_any_of_its_own(line: Standing) -> bool:
    hook = line.node
    if hook.kind != "hook" or line.party or line.rule.card or line.rule.kind not in ("model", "unit"):
        return False
    is_after_any = hook[0].text == "after" and moment_names(hook[1]) == (ANY_ACTION,)
    return is_after_any and all(under.kind == "if" for under in hook.body)


def _happens_only_once(branch: Node) -> bool:
    """Poison that hurts after each of a model's actions is meant to wait for them. Falling, or a new state, is not."""
    return any(line.span.text.startswith(("remove it", "it becomes", "it is no longer")) for line in branch.lines())


def _others_can_change(test: Expr, survey: Survey) -> bool:
    for part in test.walk():
        if isinstance(part, Enemies | Friends | Gone) or (isinstance(part, Things) and part.kind in ("model", "unit")):
            return True
        changes = survey.changes[part.field] if isinstance(part, StateOf) else []
        for op in (site.op for site in changes if site.routine.offer):
            if isinstance(op, Changing) and isinstance(op.variable, StateOf) and not is_slot(op.variable.owner, ACTOR):
                return True
    return False
