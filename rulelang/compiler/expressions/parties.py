"""Whose rule a line is.

Under a role, the line is its party's: "it" is that party, and the rule's trait or card is looked for there.
A stat that it changes is the party's own. So is a term, a step or an option, if the game ever has that about the
party; if it never does, as with the armour of whoever is shot at, the line reaches the other party's instead.
The names of the role's own action or step keep their meaning, even where an inner step gives them again.

With no role, a rule is about whoever "it" is where the value is read.
"""

from collections import defaultdict
from typing import NamedTuple

from rulelang.compiler.expressions.party_doubts import MODIFIERS, PartyDoubts, ReachesItsOwn
from rulelang.compiler.expressions.resolving import Resolving
from rulelang.compiler.names.scope import Scope, as_kind
from rulelang.engine.operations.conditions import AllOf, Either, Equal
from rulelang.engine.operations.expression import Expr
from rulelang.engine.operations.names import YES, Constant
from rulelang.language.declarations import types
from rulelang.language.declarations.rulebook import Party, Standing
from rulelang.language.declarations.types import TRUTH
from rulelang.language.source import Span
from rulelang.language.syntax.lines import is_header, names_given
from rulelang.language.syntax.tree import Node


class Casting(NamedTuple):
    player: Expr
    names: dict[str, Expr]  # all that can be used, as they are meant under the role


class IsTheParty(Equal):
    """Whether the thing in hand, which comes first, is the one that a rule's line is for."""


class _Reach:
    """Whose term, step or option a line reaches in one action. It is settled only once all of that is compiled."""

    def __init__(self) -> None:
        self.others, self.own = Constant(True, TRUTH), ReachesItsOwn(True, TRUTH)
        self._game_has: set[bool] = set()

    def note(self, is_its_own: bool) -> None:
        self._game_has.add(is_its_own)
        self.others.value, self.own.value = True not in self._game_has, self._game_has != {False}


class Parties:
    def __init__(self, resolver: Resolving) -> None:
        self.book, self.identities = resolver.book, resolver.identities
        self._reaches: dict[tuple[Node, Node, str], _Reach] = defaultdict(_Reach)
        self.doubts = PartyDoubts(resolver)

    def casting(self, party: Party, scope: Scope) -> Casting | None:
        """Who plays the role here, if anyone does."""
        blocks = [block for block in scope.within if block in party.moments]
        if not blocks or (start := scope.starts.get(blocks[-1])) is None:
            return None

        def who(name: str) -> Expr | None:
            found = start.subject if name == "it" else start.names.get(name) or _as_first_given(name, blocks[-1], scope)
            return found if found and found.type.is_thing and found.type != types.NO_THING else None

        kept = {name: start.names[name] for block in blocks for name in self._own_names(block) if name in start.names}
        meant = {**scope.names, **{name: value for name, value in kept.items() if value.type.is_thing}}
        names = {name: value for name, value in (meant | {n: who(whom) for n, whom in party.callings}).items() if value}
        return Casting(player, names) if (player := who(party.name)) else None

    def takes_part(self, holder: Expr, player: Expr, span: Span) -> Expr:
        """The test that a rule's holder is the party, or belongs to it, or has it."""
        if owner := as_kind(holder, player.type.kind):
            return IsTheParty(TRUTH, span, owner, player)
        owner = as_kind(player, holder.type.kind)
        return IsTheParty(TRUTH, span, holder, owner) if owner else YES

    def _own_names(self, block: str) -> list[str]:
        heading = self.book.actions.get(block) or self.book.steps.get(block) or self.book.options.get(block)
        lines = (heading, *filter(is_header, heading.body)) if heading else ()
        return [name for line in lines for name in names_given(line)]

    def is_its_own(self, standing: Standing, player: Expr, scope: Scope, of_a_stat: bool) -> Expr:
        """The test that what is being read, hooked or offered is for this party's line."""
        assert standing.party
        subject, span = scope.subject, standing.node.span
        if standing.node.kind not in MODIFIERS and scope.block in standing.party.moments:
            return YES  # the role's own action or step is both parties'
        is_sure = self.identities.belongs_to(subject, player)
        if owner := as_kind(subject, player.type.kind):
            same = IsTheParty(TRUTH, span, owner, player)
        elif of_a_stat and (owner := as_kind(player, subject.type.kind)):
            same, is_sure = IsTheParty(TRUTH, span, subject, owner), True
        else:
            return YES
        if of_a_stat:
            self.doubts.note_stat(standing, is_sure)
            return same
        reach = self._reaches[standing.node, standing.party.role, scope.within[0]]
        # Only the game's own steps count, so that no rule changes another's reach. An option counts wherever it is.
        if self.doubts.takes_notes and (not scope.rule or is_header(standing.node)):
            reach.note(is_sure)
        self.doubts.note_reach(standing, is_sure, scope)
        if is_sure and scope.rule and standing.node.kind in MODIFIERS:
            return AllOf(span, reach.own, same)
        return Either(span, reach.others, same)


def _as_first_given(name: str, block: str, scope: Scope) -> Expr | None:
    """Inside the block, and before any step that it calls has given the name again."""
    outer = scope.caller if scope.caller and block in scope.caller.within else None
    return (outer and _as_first_given(name, block, outer)) or scope.names.get(name)
