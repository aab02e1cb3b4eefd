"""Lines that take a roll for their own, though another model makes it, as in `target rolls 1 die as saves`."""

from collections.abc import Iterator

from rulelang.analysis.checker.findings import Hole
from rulelang.analysis.checker.survey import Found, Survey
from rulelang.engine.instructions.changes import Assign
from rulelang.engine.instructions.control import Branch
from rulelang.engine.instructions.instruction import Changing
from rulelang.engine.instructions.rolls import RollDice
from rulelang.engine.operations.amounts import Modified
from rulelang.engine.operations.conditions import Compare
from rulelang.engine.operations.expression import Expr, walk
from rulelang.engine.operations.names import Local, StateOf
from rulelang.engine.operations.notes import Term
from rulelang.engine.operations.pools import ByFace
from rulelang.engine.program.op import Op
from rulelang.language.declarations.rulebook import Standing
from rulelang.language.source import Span

_HINT = "say whose rule it is: put it under the role that its holder plays"
# A side's state that rises is left alone, as that is how a kill scores.
_HARMING = {"model": ("increase", "reduce"), "unit": ("increase", "reduce"), "side": ("reduce",)}


def holes(survey: Survey) -> Iterator[Hole]:
    roleless = [line for line in survey.book.standing if not line.party]
    for roll in survey.sites(RollDice):
        if isinstance(roll.op.variable, Local) and (roller := _named_roller(roll.op)):
            uses = [op for op in roll.routine.ops[roll.pc :] if _uses(op, roll.op.variable)]
            for op in (op for op in uses if _is_about_another(op, roller, roll)):
                yield from _changed_by_a_hook(op, roll.op, roller, roleless)
                yield from _improved_by_a_modifier(op, roll.op, roller, roleless)
                yield from _suffered_by_another(op, roll, roller)


def _named_roller(roll: RollDice) -> str:
    roller, verb, _ = roll.span.text.partition(" rolls ")
    return roller if verb and roller != "it" else ""


def _uses(op: Op, dice: Local) -> bool:
    return any(dice.slot in expr.free for expr in op.reads())


def _is_about_another(op: Op, roller: str, roll: Found[RollDice]) -> bool:
    is_one_of_the_parties = op.subject.type.kinds <= {"model", "unit"}
    return is_one_of_the_parties and op.subject.free != roll.op.subject.free and not op.span.text.startswith(roller)


def _changed_by_a_hook(op: Op, roll: RollDice, roller: str, roleless: list[Standing]) -> Iterator[Hole]:
    if op.in_hook and isinstance(op, Changing) and op.variable.name == roll.variable.name:
        for hook in (line for line in roleless if line.rule.kind in ("model", "unit") and _holds(line, op.span)):
            message = (
                f'{roller} rolls {roll.name}, but this runs when "it" has {hook.rule.name}, and not when {roller} does'
            )
            yield Hole("whose-rule", hook.node.span, hook.rule.name, message, _HINT)


def _suffered_by_another(test: Op, roll: Found[RollDice], roller: str) -> Iterator[Hole]:
    """`if fate is 1: reduce Morale by 1`"""
    ops = roll.routine.ops
    other_dice = {op.variable.name for op in ops if isinstance(op, RollDice)} - {roll.op.variable.name}
    if roller != "target" or not isinstance(test, Branch) or other_dice & test.test.free:
        return
    outcome = ops[ops.index(test) + 1 : test.otherwise.pc]
    for op in () if any(roller in op.span.text for op in outcome) else outcome:
        if isinstance(op, Assign) and isinstance(state := op.variable, StateOf) and op.subject is test.subject:
            name = state.field.name
            if op.span.text.startswith(tuple(f"{verb} {name} by" for verb in _HARMING.get(state.field.kind, ()))):
                message = f'{roller} rolls {roll.op.name}, but this is the {name} of "it", and not of {roller}'
                hint = f"say whose: {roller}'s {name}, or its {name}"
                yield Hole("whose-rule", state.span, op.rule or name, message, hint)


def _holds(hook: Standing, span: Span) -> bool:
    return any((line.span.source, line.span.line) == (span.source, span.line) for line in hook.node.lines())


def _improved_by_a_modifier(op: Op, roll: RollDice, roller: str, roleless: list[Standing]) -> Iterator[Hole]:
    changes = (line for line in roleless if line.node.kind == "change" and line.rule.kind != "weapon")
    helping = {line.node.span for line in changes if line.node[0].text == "improve"}
    for needed in _terms_needed(op, roll.variable):
        for modifier, guard, _ in needed.entries:
            if modifier.span in helping and guard.free & op.subject.free and not guard.free & roll.subject.free:
                message = f'{roller} rolls {roll.name}, but this line is about "it", and not about {roller}'
                yield Hole("whose-rule", modifier.span, modifier.rule, message, _HINT)


def _terms_needed(op: Op, dice: Expr) -> Iterator[Modified]:
    """The terms that the dice are tested against, where rules change them."""
    tests = (part for part in walk(op.reads()) if isinstance(part, ByFace | Compare) and dice.free <= part.free)
    faces = walk(side for test in tests for side in test.args if not dice.free <= side.free)
    return (part for part in faces if isinstance(part, Modified) and isinstance(part.base, Term))
