"""Finds `improve` and `worsen` of a target roll that is rolled against its owner, where they work the other way."""

from collections.abc import Iterator, Sequence

from rulelang.compiler.names.identities import Identities
from rulelang.engine.instructions.control import Branch
from rulelang.engine.instructions.placing import Remove
from rulelang.engine.instructions.rolls import RollDice
from rulelang.engine.operations.amounts import Modified
from rulelang.engine.operations.conditions import Compare
from rulelang.engine.operations.expression import Expr, walk
from rulelang.engine.operations.groups import Alone
from rulelang.engine.operations.names import StatOf
from rulelang.engine.operations.notes import unwrapped
from rulelang.engine.operations.pools import Showing
from rulelang.engine.program.op import Op
from rulelang.engine.program.program import Routine
from rulelang.language.declarations.rulebook import Remark
from rulelang.language.declarations.types import TARGET_ROLL

_EFFECTS = {"improve": ("lowers", "easier", "reduce", "increase"), "worsen": ("raises", "harder", "increase", "reduce")}


def remarks(routines: Sequence[Routine], identities: Identities) -> Iterator[Remark]:
    for routine in routines:
        for needed in _needed_against_their_owners(routine.ops, identities):
            for modifier in needed.modifiers:
                if (verb := modifier.span.text.split()[0]) in _EFFECTS:
                    way, effect, same, opposite = _EFFECTS[verb]
                    stat = needed.base.span.text
                    message = f'"{verb}" {way} a target roll, so this makes the roll against {stat} {effect}'
                    hint = f'if that is meant, write "{same}"; for the other way, write "{opposite}"'
                    yield Remark("unclear-roll", modifier.span, modifier.rule, message, hint)


def _needed_against_their_owners(ops: Sequence[Op], identities: Identities) -> Iterator[Modified]:
    """The modified stats that an enemy's dice have to reach, or that remove their owner when dice do."""
    rolls: list[RollDice] = []
    for pc, op in enumerate(ops):
        if isinstance(op, RollDice):
            rolls.append(op)
        reads = [expr for expr in op.reads() if any(roll.variable.name in expr.free for roll in rolls)]
        for test in (part for part in walk(reads) if isinstance(part, Showing | Compare)):
            dice, needed = test.args[0], unwrapped(test.args[1])
            if not (isinstance(needed, Modified) and isinstance(needed.base, StatOf) and needed.type == TARGET_ROLL):
                continue
            owner = needed.base.args[0]
            roller = next((roll.subject for roll in reversed(rolls) if roll.variable.name in dice.free), None)
            is_by_an_enemy = roller and owner.type.kind != "weapon" and identities.are_enemies(roller, owner)
            if is_by_an_enemy or any(identities.are_one(lost, owner) for lost in _removed_on_passing(test, ops, pc)):
                yield needed


def _removed_on_passing(test: Expr, ops: Sequence[Op], pc: int) -> Iterator[Expr]:
    branch = ops[pc]
    is_a_pass = isinstance(test, Compare) and test.how == "at least"
    if is_a_pass and isinstance(branch, Branch) and unwrapped(branch.test) is test:
        groups = (op.reads()[0] for op in ops[pc + 1 : branch.otherwise.pc] if isinstance(op, Remove))
        yield from (group.args[0] for group in groups if isinstance(group, Alone))
