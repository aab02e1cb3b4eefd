"""A group that a test narrows."""

from rulelang.compiler.expressions.group_doubts import note_doubts
from rulelang.compiler.expressions.resolving import Resolving
from rulelang.compiler.names import operators
from rulelang.compiler.names.operators import convert
from rulelang.compiler.names.scope import Scope
from rulelang.compiler.phrases.reading import Reading
from rulelang.engine.operations.conditions import AllOf, Either
from rulelang.engine.operations.expression import Expr
from rulelang.engine.operations.groups import AnyOf, Filter, WithTheRemoved, widest
from rulelang.engine.operations.members import Enemies, Friends, Gone, Removed, Things
from rulelang.engine.operations.names import GAME, Local, is_slot
from rulelang.engine.operations.phrase import Part
from rulelang.language.declarations import types
from rulelang.language.declarations.rulebook import Remark
from rulelang.language.declarations.types import TRUTH
from rulelang.language.diagnostics import RulesError
from rulelang.language.source import Span


def resolve(resolver: Resolving, reading: Reading, scope: Scope) -> Expr:
    group = operators.as_group(resolver.reading(reading.holes[0], scope, "group"))
    if reading.holes[1].part is Part.REMOVED:
        return operators.the_removed(group, reading.span)
    member, said = resolver.member(group, reading.span), reading.holes[1]
    if scope.owned and _is_done_with(scope.subject, group):
        scope = scope.but(subjects=scope.subjects[:-1])
    if said.category == "group":
        test: Expr = AnyOf(TRUTH, said.span, resolver.reading(said, scope.testing(member, owned=True), "group"))
    else:
        test = convert(resolver.reading(said, scope.testing(member), "test"), TRUTH)
        says_has = reading.data
        if (
            says_has
            and said.part in (Part.SOME, Part.NONE, Part.HOW_MANY)
            and _could_own(member, resolver.latest[said.holes[-1]], scope)
        ):
            test = resolver.reading(said, scope.testing(member, owned=True), "test")
    some = narrowed(resolver, group, member, test, reading.span)
    note_doubts(resolver, some, scope)
    return some


def narrowed(resolver: Resolving, group: Expr, member: Local, test: Expr, span: Span) -> Filter:
    """A test such as `(removed or Shaken)` is made of the removed too, which the group alone leaves out."""
    if _asks_for_the_removed(test, member):
        try:
            group = WithTheRemoved(group.type, group.span, group, operators.the_removed(group, group.span))
        except RulesError:
            if not isinstance(widest(group), Local | Gone | WithTheRemoved):
                message, hint = "this group leaves out the removed", "test each of its parts by itself"
                resolver.remarks.append(Remark("only-one", group.span, "", message, hint))
    return Filter(group.type, span, member.slot, group, test)


def _asks_for_the_removed(test: Expr, member: Local) -> bool:
    if isinstance(test, AllOf | Either):
        return any(_asks_for_the_removed(part, member) for part in test.args)
    return isinstance(test, Removed) and is_slot(test.args[0], member.slot)


def _is_done_with(owner: Expr, group: Expr) -> bool:
    """In `its unit's models within 2"`, the distance is not from the unit. In `squad has no enemy within 2"`, it is."""
    is_said_with_has = isinstance(owner, Local) and owner.type == types.UNIT
    if is_said_with_has and isinstance(widest(group), Enemies | Friends):
        return False
    return not owner.type.kinds & types.ON_THE_TABLE


def _could_own(member: Expr, group: Expr, scope: Scope) -> bool:
    """In `units that have no Leader model`, the models are each unit's own."""
    whole = widest(group)
    is_everyones = isinstance(whole, Things | Gone) and whole.args[0] is (scope.force or GAME)
    return is_everyones and member.type.kind in types.OWNERS.get(whole.type.kind, ())
