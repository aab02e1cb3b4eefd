"""Remarks on tests of distance that load, and seldom mean what they do."""

from rulelang.compiler.expressions.resolving import Resolving
from rulelang.compiler.names.identities import Identities
from rulelang.compiler.names.scope import Scope
from rulelang.engine.operations.expression import Expr
from rulelang.engine.operations.geometry import DistanceTo, Within
from rulelang.engine.operations.groups import Alone, Filter, Without, widest
from rulelang.engine.operations.members import Things
from rulelang.engine.operations.names import GAME
from rulelang.engine.operations.notes import unwrapped
from rulelang.language.declarations.rulebook import Remark


def note_doubts(resolver: Resolving, value: Expr, scope: Scope) -> None:
    if isinstance(value, Without):
        doubt = _holds_the_place_itself(resolver.identities, value)
    else:
        doubt = _is_within_its_own_distance(resolver.identities, value) if isinstance(value, Within) else None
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
