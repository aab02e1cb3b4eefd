"""Hooks that change a roll after an earlier hook of the same moment has acted on it."""

from collections.abc import Iterator

from rulelang.analysis.checker.findings import Hole
from rulelang.analysis.checker.survey import Survey
from rulelang.engine.instructions.changes import Assign
from rulelang.engine.instructions.instruction import Changing
from rulelang.engine.instructions.rolls import RollDice
from rulelang.engine.operations.expression import Name, walk
from rulelang.engine.operations.names import Local, StateOf
from rulelang.engine.operations.pools import ByFace
from rulelang.engine.program.op import Op
from rulelang.language.declarations.rulebook import Standing
from rulelang.language.declarations.types import DICE


def holes(survey: Survey) -> Iterator[Hole]:
    for routine in survey.program.routines:
        counted: dict[Name, tuple[Op, Standing]] = {}
        for op in (op for op in routine.ops if isinstance(op, Changing)):
            hook, variable = survey.hook_round.get(op.span), op.variable
            if isinstance(op, RollDice):
                counted.pop(variable.name, None)
            elif hook and isinstance(op, Assign) and isinstance(variable, StateOf) and variable.type.is_amount:
                for count in (part for part in walk(op.sources()) if isinstance(part, ByFace)):
                    counted |= dict.fromkeys(count.pool.free, (op, hook))
            elif hook and isinstance(variable, Local) and variable.type == DICE and variable.name in counted:
                earlier, first = counted[variable.name]
                if first.node is not hook.node and first.node.span.text == hook.node.span.text:
                    yield _too_late(op, hook, earlier, first)


def _too_late(change: Op, hook: Standing, count: Op, first: Standing) -> Hole:
    message = f'hooks run in the order in which they are written, so "{count.span.text}" has counted these dice already'
    hint = f'write "{hook.node.span.text}, before {first.rule.name}:"'
    if first.rule.name == hook.rule.name:
        hint = "put this hook above that one"
    return Hole("not-yet-done", change.span, hook.rule.name, message, hint)
