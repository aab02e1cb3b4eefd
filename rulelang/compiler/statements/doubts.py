"""Remarks on an `if` about a removed model that can never hold."""

from collections.abc import Iterator

from rulelang.compiler.names.scope import Scope
from rulelang.compiler.statements.assembler import Assembler
from rulelang.engine.instructions.acting import BeginsActions
from rulelang.engine.instructions.control import Branch
from rulelang.engine.instructions.placing import Remove
from rulelang.engine.operations.conditions import AllOf
from rulelang.engine.operations.expression import Expr
from rulelang.engine.operations.groups import Alone, OneOf, widest
from rulelang.engine.operations.members import Population, Removed
from rulelang.engine.operations.names import is_slot
from rulelang.engine.operations.notes import unwrapped
from rulelang.engine.program.program import ACTOR
from rulelang.language.declarations.rulebook import ANY_ACTION, Remark


def note_tests_of_the_removed(builder: Assembler, test: Expr, scope: Scope) -> None:
    """Call it once the `if` has been emitted."""
    own = list(_demands(test))
    if any(isinstance(part, Removed | OneOf) for part in own):
        found = (*_in_no_group(builder, own), *_is_the_one_that_acts(builder, own, scope))
        builder.resolver.remarks += [remark._replace(about=scope.rule or scope.block) for remark in found]


def _demands(test: Expr) -> Iterator[Expr]:
    """The parts that must all hold."""
    inner = unwrapped(test)
    yield from (part for each in inner.args for part in _demands(each)) if isinstance(inner, AllOf) else (inner,)


def _in_no_group(builder: Assembler, own: list[Expr]) -> Iterator[Remark]:
    """`target is removed and target is one of enemies with highest Might`"""
    still_open = (op.test for op in builder.ops if isinstance(op, Branch) and op.otherwise.pc < 0)
    removed = [part.args[0] for test in still_open for part in _demands(test) if isinstance(part, Removed)]
    for test in (part for part in own if isinstance(part, OneOf) and isinstance(widest(part.args[1]), Population)):
        if any(builder.resolver.identities.are_one(test.args[0], thing) for thing in removed):
            message = f'"{test.args[1].span.text}" leaves out what has been removed, so this never holds'
            hint = 'name the answer with "let" in a "before" hook, and test that name here'
            yield Remark("always-the-same", test.span, "", message, hint)


def _is_the_one_that_acts(builder: Assembler, own: list[Expr], scope: Scope) -> Iterator[Remark]:
    """`after Attack: if it is removed`, where only the target can have been."""
    identities = builder.resolver.identities
    for test in (part for part in own if isinstance(part, Removed) and scope.rule and ANY_ACTION in scope.within):
        it, actor = test.args[0], scope.subjects[1]
        if not (is_slot(actor, ACTOR) and identities.are_one(it, actor)):
            continue
        gone = [op.things for op in builder.ops if isinstance(op, Remove)]
        are_others = all(isinstance(one, Alone) and identities.are_enemies(one.args[0], it) for one in gone)
        if gone and are_others and not any(isinstance(op, BeginsActions) for op in builder.ops):
            message = f'"it" is the one that takes {scope.within[0]}, which nothing has removed by here'
            hint = "for the one that is attacked, put the hook under its role, or name it"
            yield Remark("whose-rule", test.span, "", message, hint)
