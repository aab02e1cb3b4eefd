"""An attack may have more targets than the one that its action chose. An `after` hook under a role runs for each."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from rulelang.compiler.names.scope import Scope
from rulelang.compiler.statements.assembler import Assembler
from rulelang.engine.instructions.changes import Forget, Let
from rulelang.engine.operations.expression import Expr
from rulelang.engine.operations.groups import Alone, Together, Without
from rulelang.engine.operations.names import Local
from rulelang.language.declarations.rulebook import Party, Standing


@dataclass
class _Cast:
    party: Party
    first: Expr
    others: Local  # a group: those who have played the role in the steps inside the block
    has_others: bool = False


class FurtherParties:
    def __init__(self, builder: Assembler) -> None:
        self._builder, self._parties = builder, builder.resolver.standing.parties
        self._open: list[_Cast] = []

    @contextmanager
    def noting(self, block: str, hooks: Sequence[Standing], scope: Scope) -> Iterator[dict[Standing, _Cast]]:
        """Round the code of a block, given its `after` hooks."""
        for cast in (cast for cast in self._open if block in cast.party.moments):
            self._note(cast, scope)
        casts = {}
        for hook in hooks:
            if (party := hook.party) and block in party.moments and (found := self._parties.casting(party, scope)):
                casts[hook] = _Cast(
                    party, found.player, self._builder.resolver.local(found.player.type.group, hook.node.span)
                )
        outer, self._open = self._open, [*self._open, *casts.values()]
        try:
            yield casts
        finally:
            self._open = outer

    def _note(self, cast: _Cast, scope: Scope) -> None:
        found, others = self._parties.casting(cast.party, scope), cast.others
        if found and not self._builder.resolver.identities.are_one(found.player, cast.first):
            more = Together(others.type, others.span, others, Alone(others.type, others.span, found.player))
            self._builder.emit(Let(others.slot, more), others.span, scope)
            cast.has_others = True

    def run_for_the_others(self, hook: Standing, cast: _Cast, block: str, scope: Scope) -> None:
        if not cast.has_others or cast.party.name == "it":
            return
        builder, span = self._builder, hook.node.span
        others = Without(cast.others.type, span, cast.others, cast.first)
        member = builder.resolver.identities.called(builder.resolver.local(cast.first.type, span), "further party")
        start = scope.starts[block].naming({cast.party.name: member})
        with builder.each(member, others, "listed", span, scope):
            builder.hook(hook, scope.but(starts={**scope.starts, block: start}))
        builder.emit(Forget([cast.others.slot]), span, scope)
