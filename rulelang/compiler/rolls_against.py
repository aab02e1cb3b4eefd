"""Finds changes to a target roll that may work the other way: it matters who wants the roll to succeed."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from rulelang.compiler.names.identities import Identities
from rulelang.engine.instructions.control import Branch
from rulelang.engine.instructions.placing import Remove
from rulelang.engine.instructions.rolls import RollDice
from rulelang.engine.operations.amounts import Modified, Modifier
from rulelang.engine.operations.conditions import Compare
from rulelang.engine.operations.expression import Expr, walk
from rulelang.engine.operations.groups import Alone
from rulelang.engine.operations.names import GAME, StatOf
from rulelang.engine.operations.notes import unwrapped
from rulelang.engine.operations.pools import Showing, ShowingLess
from rulelang.engine.program.op import Op
from rulelang.engine.program.program import Routine
from rulelang.language.declarations.rulebook import Remark
from rulelang.language.declarations.types import TARGET_ROLL

_PASS_OR_FAIL = ("at least", "below")
# For each verb: what it does to the roll, the other verb that does so too, and the one that does the opposite.
_OF_ONES_OWN = {"increase": ("harder", "worsen", "improve"), "reduce": ("easier", "improve", "worsen")}
_AGAINST_ONE = {"worsen": ("harder", "increase", "reduce"), "improve": ("easier", "reduce", "increase")}


def remarks(routines: Sequence[Routine], identities: Identities) -> Iterator[Remark]:
    uses: dict[Modifier, dict[bool, str]] = defaultdict(dict)
    for routine in routines:
        for needed, is_against in _rolls_needed(routine.ops, identities):
            for modifier in needed.modifiers:
                uses[modifier][is_against] = needed.base.span.text
    for modifier, names in uses.items():
        verb, is_against = modifier.span.text.split()[0], True in names
        if advice := (_AGAINST_ONE if is_against else _OF_ONES_OWN).get(verb):
            effect, same, opposite = advice
            roll = f"the roll against {names[True]}" if is_against else names[False]
            message = (
                f'"{verb}" {"raises" if effect == "harder" else "lowers"} a target roll, so this makes {roll} {effect}'
            )
            hint = f'for that, write "{same}"; for the opposite, write "{opposite}"'
            yield Remark("unclear-roll", modifier.span, modifier.rule, message, hint)


def _rolls_needed(ops: Sequence[Op], identities: Identities) -> Iterator[tuple[Modified, bool]]:
    """Each modified target roll that dice have to reach, and whether its owner would rather that they did not."""
    rolls: list[RollDice] = []
    for pc, op in enumerate(ops):
        if isinstance(op, RollDice):
            rolls.append(op)
        reads = [expr for expr in op.reads() if any(roll.variable.name in expr.free for roll in rolls)]
        for test in walk(reads):
            if not (
                isinstance(test, Showing | ShowingLess) or (isinstance(test, Compare) and test.how in _PASS_OR_FAIL)
            ):
                continue
            dice, target_roll = test.args
            roller = next((roll.subject for roll in reversed(rolls) if roll.variable.name in dice.free), None)
            for needed in _modified_rolls(target_roll) if roller else ():
                owner = needed.base.args[0] if isinstance(needed.base, StatOf) else GAME
                is_by_an_enemy = roller and owner.type.kind != "weapon" and identities.are_enemies(roller, owner)
                is_its_end = any(identities.are_one(lost, owner) for lost in _removed_on_passing(test, ops, pc))
                yield needed, is_by_an_enemy or is_its_end


def _modified_rolls(needed: Expr) -> Iterator[Modified]:
    """The value itself, and the stat that a term stands for."""
    while isinstance(needed := unwrapped(needed), Modified) and needed.type == TARGET_ROLL:
        yield needed
        needed = needed.base


def _removed_on_passing(test: Expr, ops: Sequence[Op], pc: int) -> Iterator[Expr]:
    branch = ops[pc]
    is_a_pass = isinstance(test, Compare) and test.how == "at least"
    if is_a_pass and isinstance(branch, Branch) and unwrapped(branch.test) is test:
        groups = (op.reads()[0] for op in ops[pc + 1 : branch.otherwise.pc] if isinstance(op, Remove))
        yield from (group.args[0] for group in groups if isinstance(group, Alone))
