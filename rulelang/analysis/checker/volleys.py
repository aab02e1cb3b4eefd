"""Weapons' rules that count for all of a unit's weapons, in an action that uses only those in range."""

from collections.abc import Iterator, Mapping

from rulelang.analysis.checker.findings import Hole
from rulelang.analysis.checker.survey import Survey
from rulelang.engine.instructions.changes import Let
from rulelang.engine.operations.expression import Expr, walk
from rulelang.engine.operations.groups import Filter, widest
from rulelang.engine.operations.members import Things
from rulelang.engine.operations.notes import Granting
from rulelang.engine.program.program import ACTOR, Routine
from rulelang.engine.world.aspects import Aspect
from rulelang.language.declarations.rulebook import Standing
from rulelang.language.declarations.types import UNIT
from rulelang.language.source import Span


def holes(survey: Survey) -> Iterator[Hole]:
    lines = {line.node.span: line for line in survey.book.standing if line.rule.kind == "weapon"}
    yield from _hooks(survey, lines)
    yield from _grants(survey, lines)


def _hooks(survey: Survey, hooks: Mapping[Span, Standing]) -> Iterator[Hole]:
    for loop in survey.sites(Let):
        hook = hooks.get(loop.op.span)
        test = _in_range(loop.routine) if hook and _are_the_acting_units(loop.op.value) else ""
        if hook and test and not _asks_about_the_weapon(hook, test):
            message = f"this runs for each {hook.rule.name} weapon of the unit, even one that is not {test}"
            hint = f'put its lines under "if weapon is {test}:"'
            yield Hole("whose-rule", hook.node.span, hook.rule.name, message, hint)


def _grants(survey: Survey, lines: Mapping[Span, Standing]) -> Iterator[Hole]:
    """`when it shoots: target loses Armour`"""
    said = {span: line for span, line in lines.items() if line.node.kind == "sentence" and (line.party or line.during)}
    of_others = {span: line for span, line in said.items() if "weapon" not in span.text.split()}
    for action in survey.program.actions.values() if of_others else ():
        parts = walk(expr for op in action.ops for expr in op.reads()) if (test := _in_range(action)) else ()
        for grant in (of_others.get(part.span) for part in parts if isinstance(part, Granting)):
            if grant and not _asks_about_the_weapon(grant, test):
                message = f"this holds while the unit has any {grant.rule.name} weapon, even one that is not {test}"
                yield Hole(
                    "whose-rule", grant.node.span, grant.rule.name, message, f'put it under "while weapon is {test}:"'
                )


def _are_the_acting_units(group: Expr) -> bool:
    whole = widest(group)
    return isinstance(whole, Things) and whole.kind == "weapon" and whole.whose.type == UNIT and ACTOR in whole.free


def _in_range(action: Routine) -> str:
    """The words with which the action's own lines leave some weapons out, if they do."""
    parts = walk(expr for op in action.ops if not op.rule for expr in op.reads())
    some = (part for part in parts if isinstance(part, Filter) and _are_the_acting_units(part))
    return next((part.each.span.text for part in some if part.each.reads & Aspect.TABLE), "")


def _asks_about_the_weapon(hook: Standing, test: str) -> bool:
    said = " ".join(line.span.text for line in (*hook.conditions, *hook.node.lines()))
    return test in said or "weapon is" in said or "within" in said
