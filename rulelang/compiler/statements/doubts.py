"""Remarks on lines about what has been removed or is being removed, and on names that mean less than they seem to."""

import re
from collections.abc import Iterator, Mapping, Sequence

from rulelang.compiler.names.scope import Scope
from rulelang.compiler.statements.assembler import Assembler
from rulelang.engine.instructions.acting import BeginsActions
from rulelang.engine.instructions.changes import Assign
from rulelang.engine.instructions.control import Branch
from rulelang.engine.instructions.placing import Remove
from rulelang.engine.operations.amounts import Add, Subtract
from rulelang.engine.operations.conditions import AllOf, Compare
from rulelang.engine.operations.expression import Expr
from rulelang.engine.operations.groups import Alone, OneOf, widest
from rulelang.engine.operations.members import Population, Removed
from rulelang.engine.operations.names import Local, StateOf, is_slot
from rulelang.engine.operations.notes import unwrapped
from rulelang.engine.program.op import Op
from rulelang.engine.program.program import ACTOR
from rulelang.language.declarations.rulebook import ANY_ACTION, Remark, Standing
from rulelang.language.syntax.errors import OR_NAME_IT
from rulelang.language.syntax.tree import Node


def note_tests_of_the_removed(builder: Assembler, test: Expr, scope: Scope) -> None:
    """Call it once the `if` has been emitted."""
    own = list(_demands(test))
    if any(isinstance(part, Removed | OneOf) for part in own):
        found = (*_in_no_group(builder, own), *_is_the_one_that_acts(builder, own, scope))
        builder.resolver.remarks += [remark._replace(about=scope.rule or scope.block) for remark in found]


def note_it_after_another(builder: Assembler, test: Node, line: Node, scope: Scope) -> None:
    """`if target is Hidden: remove it`"""
    name, verb, _ = test.span.text.partition(" is ")
    other, effect = scope.names.get(name), next(iter(line.body), None)
    if not (verb and other and effect and other.type == scope.subject.type and other.type.is_thing):
        return
    words, asked = effect.span.text.split(), re.findall(r"\w+", test.span.text)
    is_about_it = words == ["remove", "it"] or (effect.kind == "sentence" and words[0] == "it" and name not in words)
    if is_about_it and {"it", "its", "removed"}.isdisjoint(asked):
        identities = builder.resolver.identities
        message = f'"it" is not {name} here, but {identities.in_words(scope.subject)}'
        hint = f'write "{name}" if that is meant; {OR_NAME_IT}'
        remark = Remark("whose-rule", effect.span, scope.rule or scope.block, message, hint)
        builder.resolver.remark_if_always(remark, not identities.are_one(other, scope.subject))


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


def note_latecomers(builder: Assembler, body: Sequence[Op], line: Node, group: Expr, member: Expr, own: str) -> None:
    """A line that fells another model while the fallen are being taken away expects that one to go too."""
    removal = next((op for op in body if isinstance(op, Remove) and op.rule == own), None)
    felling = [
        op.rule for op in body if removal and isinstance(op, Assign) and _fells_another(builder, op, group, member)
    ]
    if not (removal and felling) or _is_repeated(builder, line):
        return
    if own in felling:
        message = "a model that this loop fells is left for later, as the group is fixed at the start"
        hint = f'put the loop under "repeat while any {group.span.text}:"'
        builder.resolver.remarks.append(Remark("chain-reaction", group.span, own, message, hint))
    steps = removal.within[len(builder.regions) :]
    taking_away = f"victim does {steps[-1].name}" if steps else "remove victim"
    see_to_it = {op.rule for op in body if isinstance(op, Remove)}
    for rule in (rule for rule in felling if rule not in see_to_it):
        if hook := next((op for op in body if op.in_hook and op.rule == rule), None):
            loop = f'"{line.span.text}" at {line.span!r}'
            message = f"a model that this fells is left for later, as {loop} is under way already"
            hint = f'to take it away at once, follow this with a line like "if victim is ...: {taking_away}"'
            hint += '; if it may fell others in turn, follow the recipe "A chain reaction"'
            builder.resolver.remarks.append(Remark("chain-reaction", hook.span, rule, message, hint))


def _fells_another(builder: Assembler, change: Assign, group: Expr, member: Expr) -> bool:
    """It must go the way that the group tests for: up for `Hurt above 2`, and down for `Hull at most 0`."""
    state, value = change.variable, change.value
    if not isinstance(state, StateOf) or builder.resolver.identities.belongs_to(state.owner, member):
        return False
    tests = [test for test in group.walk() if isinstance(test, Compare) and state.field in test.free]
    sums = [part for part in (value, *value.args) if isinstance(part, Add | Subtract)]
    return any(
        test.how == "is" or isinstance(one, Subtract) == _wants_it_low(test, state) for test in tests for one in sums
    )


def _wants_it_low(test: Compare, state: StateOf) -> bool:
    return (test.how in ("below", "at most")) == (state.field in test.args[0].free)


def _is_repeated(builder: Assembler, loop: Node) -> bool:
    lines = (line for top in builder.book.tree for line in top.lines())
    return any(loop in line.lines() for line in lines if line.kind in ("repeat_while", "repeat_until"))


def note_lost_names(builder: Assembler, hook: Standing, given: Mapping[str, Expr], usual: Mapping[str, Expr]) -> None:
    """An `instead of` hook gives a name as a number, where its step gives it as dice."""
    for name in given.keys() & usual.keys():
        own, steps = given[name], usual[name]
        if isinstance(own, Local) and isinstance(steps, Local) and own.slot != steps.slot:
            kinds = [f"{value.type}{', in secret' * value.is_secret}" for value in (own, steps)]
            message = f'"{name}" is {kinds[0]} here, but {kinds[1]} in the step, so later lines do not see this one'
            hint = "give it as the same kind of value"
            builder.resolver.remarks.append(Remark("no-effect", own.span, hook.rule.name, message, hint))
