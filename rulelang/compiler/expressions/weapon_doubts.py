"""Remarks on weapons' hooks that also run where the weapon is not in use, or for its own bearer."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from rulelang.compiler.expressions.resolving import Resolving
from rulelang.compiler.names.scope import Scope
from rulelang.language.declarations.rulebook import ANY_ACTION, Remark, Standing
from rulelang.language.declarations.types import MODEL
from rulelang.language.diagnostics import listed


class _Backfire(NamedTuple):
    """A place that a weapon's hook reaches."""

    is_its_bearer: bool
    led_there_by: str  # a rule, or nothing
    whom: str  # what the hook can call the model that the step is about


class WeaponDoubts:
    def __init__(self, resolver: Resolving) -> None:
        self.book, self.identities = resolver.book, resolver.identities
        self._on_its_bearer: dict[Standing, set[_Backfire]] = defaultdict(set)
        self._has_its_weapon: dict[Standing, dict[str, bool]] = defaultdict(dict)  # in hand, throughout each action

    def remarks(self) -> Iterator[Remark]:
        yield from self._hooks_of_weapons_not_in_use()
        yield from self._backfires()

    def note_backfire(self, standing: Standing, scope: Scope) -> None:
        """A weapon's hook on a step that is usually about another model, reached for the weapon's own bearer."""
        weapon = scope.names.get("weapon")
        if standing.node.kind != "hook" or standing.rule.kind != "weapon" or weapon is None:
            return
        parties = "|".join(["it", "weapon's model", *(name for name, who in scope.names.items() if who.type == MODEL)])
        tests = (*standing.conditions, *(line for line in standing.node.lines() if line.kind == "if"))
        if any(re.search(rf"\bis (not )?(the )?({parties})(?![\w'])", test.span.text) for test in tests):
            return
        is_its_bearer = self.identities.are_one(self.identities.bearer(weapon), scope.subject)
        whom = next((name for name, who in reversed([*scope.names.items()]) if who is scope.subject), "it")
        self._on_its_bearer[standing].add(_Backfire(is_its_bearer, scope.rule, whom if standing.party else "it"))

    def note_weapon(self, hook: Standing, is_in_hand: bool, scope: Scope) -> None:
        if hook.node.kind == "hook" and hook.rule.kind == "weapon" and not hook.party and scope.within:
            where = scope.within[0] if ANY_ACTION in scope.within else scope.block
            self._has_its_weapon[hook][where] = is_in_hand and self._has_its_weapon[hook].get(where, True)

    def _hooks_of_weapons_not_in_use(self) -> Iterator[Remark]:
        """A weapon's hook on a step that attacks lead to, and that something with no weapon leads to as well."""
        for hook, places in self._has_its_weapon.items():
            armed, unarmed = ([where for where, has in places.items() if has is wanted] for wanted in (True, False))
            if armed and unarmed:
                rule = hook.rule.name
                where = unarmed[0] if unarmed[0] in self.book.actions else f"{unarmed[0]} outside an action"
                message = f"no weapon is in use in {where}, so there this runs for each {rule} weapon that is carried"
                hint = f'for the weapon in use only, put it under "during {listed(armed)}:"'
                yield Remark("whose-rule", hook.node.span, rule, message, hint)

    def _backfires(self) -> Iterator[Remark]:
        for standing, reached in self._on_its_bearer.items():
            rules = sorted({place.led_there_by for place in reached if place.is_its_bearer})
            usual = [place.whom for place in reached if not (place.is_its_bearer or place.led_there_by)]
            if usual and rules and "" not in rules:
                message = f"this also runs for the weapon's own bearer, when {listed(rules)} leads to this step"
                hint = f'say whom it is about, as in "if {min(usual)} is not weapon\'s model:"'
                yield Remark("whose-rule", standing.node.span, standing.rule.name, message, hint)
