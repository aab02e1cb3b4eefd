"""Remarks on phrases about places and groups that load, and seldom mean what they do."""

from rulelang.compiler.expressions.resolving import Resolving
from rulelang.compiler.names.identities import Identities
from rulelang.compiler.names.scope import Scope
from rulelang.engine.operations.expression import Expr
from rulelang.engine.operations.geometry import DistanceTo, Relates, Within
from rulelang.engine.operations.groups import Alone, Filter, First, OverMembers, Without, widest
from rulelang.engine.operations.members import Things
from rulelang.engine.operations.names import GAME
from rulelang.engine.operations.notes import unwrapped
from rulelang.engine.operations.templates import LineBetween, Pointing
from rulelang.language.declarations.rulebook import Remark


def note_doubts(resolver: Resolving, value: Expr, scope: Scope) -> None:
    identities, doubt = resolver.identities, None
    if isinstance(value, Without):
        doubt = _holds_the_place_itself(identities, value)
    elif isinstance(value, Within | Relates):
        doubt = _is_scenery_at_itself(identities, value)
        doubt = doubt or (_is_within_its_own_distance(identities, value) if isinstance(value, Within) else None)
    elif isinstance(value, First):
        doubt = _is_first_in_the_list_and_not_in_line(value)
    elif isinstance(value, OverMembers) and not isinstance(value, Filter):
        doubt = _is_the_same_for_each(value)
    if doubt:
        resolver.remarks.append(doubt._replace(about=scope.rule or scope.block))


def _holds_the_place_itself(identities: Identities, others: Without) -> Remark | None:
    """`other models touching target`"""
    near, left_out = unwrapped(others.args[0]), others.args[1]
    test = unwrapped(near.each) if isinstance(near, Filter) else None
    if not isinstance(test, Within) or not isinstance(test.args[2], Alone):
        return None
    place, group = test.args[2].args[0], widest(near)
    is_of_all = isinstance(group, Things) and group.whose is GAME and group.type.member == place.type
    if not is_of_all or identities.are_one(place, left_out):
        return None
    message = f'"other" leaves out only "it", so {place.span.text} is one of these, as it is at no distance from itself'
    return Remark("whose-rule", others.span, "", message, f'write "other than {place.span.text}"')


def _is_within_its_own_distance(identities: Identities, test: Within) -> Remark | None:
    """`must not end within (distance to target) of target`"""
    thing, limit, place = test.args
    limit = unwrapped(limit)
    if not isinstance(limit, DistanceTo) or not identities.are_one(limit.args[0], thing):
        return None
    message = "both distances are measured at the same moment, so this always holds"
    remark = Remark("always-the-same", test.span, "", message, 'name the distance before the move, with "let"')
    return remark if limit.args[1].span.text == place.span.text else None


def _is_scenery_at_itself(identities: Identities, test: Within | Relates) -> Remark | None:
    """`it is inside piece`, in the hook of a rule for terrain."""
    thing, place = test.args[0], unwrapped(test.args[-1])
    if (
        thing.type.kinds <= {"terrain", "marker"}
        and isinstance(place, Alone)
        and identities.are_one(thing, place.args[0])
    ):
        message = f'"it" is the {"piece" if thing.type.kind == "terrain" else "marker"} here, so this is said of itself'
        hint = 'put the hook in a rule for everyone, and name the trait, as in "if it is inside Ice terrain:"'
        return Remark("whose-rule", test.span, "", message, hint)
    return None


def _is_first_in_the_list_and_not_in_line(first: First) -> Remark | None:
    """`the first model under a 12" line from it`"""
    group = unwrapped(first.args[0])
    if isinstance(group, Filter) and any(isinstance(part, Pointing | LineBetween) for part in group.each.walk()):
        message = "this is the one that the scenario lists first, and not the first that the line meets"
        return Remark("only-one", first.span, "", message, 'write "nearest"')
    return None


def _is_the_same_for_each(summary: OverMembers) -> Remark | None:
    """`highest (number of Hero models) of units`"""
    counts_models = any(isinstance(part, Things) and part.kind in ("model", "unit") for part in summary.each.walk())
    if counts_models and summary.binds not in summary.each.free:
        message = f"this is the same for each of {summary.group.span.text}, as it does not count their own"
        return Remark("whose-rule", summary.each.span, "", message, 'write "its", as in "its models"')
    return None
