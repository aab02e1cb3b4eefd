"""`attacker's hit roll`, where that term is only about "weapon", and the weapon in hand is the other party's."""

from collections.abc import Set

from rulelang.compiler.expressions.resolving import Resolving
from rulelang.compiler.names.identities import Identities
from rulelang.compiler.names.scope import Scope
from rulelang.compiler.phrases.reading import Reading
from rulelang.engine.operations.amounts import Modified
from rulelang.engine.operations.expression import Expr, Name
from rulelang.language.declarations.rulebook import Remark
from rulelang.language.declarations.types import one


def with_the_owners_weapon(resolver: Resolving, owner: Expr, possessive: Reading, scope: Scope) -> Scope:
    """Only a role swaps the weapon, as rules without one may rely on the weapon in hand."""
    term, weapon = possessive.holes[-1], scope.names.get("weapon")
    if term.form != "term" or not weapon or not resolver.identities.are_enemies(owner, weapon):
        return scope
    with resolver.aside():
        read = _read_by(resolver.reading(term, scope))
    own = _weapon_of(owner, resolver.identities, scope) if scope.has_a_role else None
    is_of_the_model_too = bool(read & owner.free)
    if not read & weapon.free or (is_of_the_model_too and not own):
        return scope
    if own and not is_of_the_model_too:
        return scope.naming({"weapon": own})
    bearer = resolver.identities.in_words(resolver.identities.bearer(weapon))
    message = f"{term.span.text} is read from the weapon in hand, and that belongs to {bearer}"
    hint = "name the weapon, or use a stat of the model itself"
    resolver.remarks.append(Remark("whose-rule", possessive.span, scope.rule or scope.block, message, hint))
    return scope


def _read_by(value: Expr) -> Set[Name]:
    """Leaves out what only its modifiers read."""
    if isinstance(value, Modified):
        return _read_by(value.base)
    return {name for part in value.args for name in _read_by(part)} if value.args else value.free


def _weapon_of(model: Expr, identities: Identities, scope: Scope) -> Expr | None:
    named = (value for place in (scope, *scope.starts.values()) for value in place.names.values())
    return next((value for value in named if value.type == one("weapon") and identities.belongs_to(value, model)), None)
