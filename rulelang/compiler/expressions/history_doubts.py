"""Remarks on `after` tests that are asked of a model whose activation is over."""

import re
from collections import defaultdict
from collections.abc import Iterator

from rulelang.compiler.names.identities import THE_ACTOR, Identities
from rulelang.compiler.names.scope import Scope
from rulelang.engine.operations.expression import Expr
from rulelang.language.declarations.rulebook import ANY_ACTION, Remark, Standing
from rulelang.language.source import Span
from rulelang.language.syntax.lines import own_histories
from rulelang.language.syntax.tree import CLAUSES, Node

_A_REACTION = re.compile(r"(^|\b(and|or) )(only |not |if )*as a reaction")
_ONLY_ITS_OWN_ACTIVATION = 'for its own activation only, put it under "while not as a reaction:"'


class HistoryDoubts:
    def __init__(self, identities: Identities) -> None:
        self.identities = identities
        self._history_of: dict[tuple[Span, str], set[str]] = defaultdict(set)  # whom an `after` is said of
        self._said_of_the_actor: dict[tuple[Span, str], set[bool]] = defaultdict(set)  # an `after`, in an action
        self._noted: list[Remark] = []

    def note_under_a_role(self, standing: Standing, player: Expr, scope: Scope) -> None:
        """`while after Charge`, said of a party whose activation is over."""
        is_another = ANY_ACTION in scope.within and not self.identities.belongs_to(player, THE_ACTOR)
        own_tests = (line for line in standing.node.lines() if line.kind in (*CLAUSES, "if"))
        for test in (line for line in own_tests if is_another and _A_REACTION.search(line.span.text)):
            message = "this asks if the holder is outside its own activation, and not if the action is a reaction"
            hint = 'say it of the one that acts, as in "attacker is as a reaction"'
            self._noted.append(Remark("whose-rule", test.span, standing.rule.name, message, hint))
        if not is_another or any("reaction" in condition.span.text for condition in standing.conditions):
            return
        for test in (test for condition in standing.conditions for test in own_histories(condition)):
            message = "this is of the holder's latest activation, even when it is attacked in another model's"
            hint = 'for a shorter time, set some state after those actions, with a "resets", and test that'
            self._noted.append(Remark("whose-rule", test.span, standing.rule.name, message, hint))

    def note_without_a_role(self, standing: Standing, scope: Scope) -> None:
        """`while after Charge`, round a modifier that is read about a model that is not acting."""
        tests = [test for condition in standing.conditions for test in own_histories(condition)]
        says_when = any(re.search(r"reaction|\bnot\b", condition.span.text) for condition in standing.conditions)
        is_of_a_model = ANY_ACTION in scope.within and scope.subject.type.kinds <= {"model", "unit", "weapon"}
        if tests and is_of_a_model and not says_when:
            is_the_actors = self.identities.belongs_to(scope.subject, THE_ACTOR)
            whose = "actor" if is_the_actors else "brought in" if scope.rule else "other"
            self._history_of[tests[0].span, standing.rule.name].add(whose)

    def note_in_a_term(self, test: Span, whose: Expr, scope: Scope) -> None:
        """`if after Charge`, in a term for the dice that each of two fighters rolls."""
        block = scope.expanding[-1] if scope.expanding else None
        if isinstance(block, Node) and block.kind == "define" and ANY_ACTION in scope.within:
            seen = self._said_of_the_actor[test, scope.within[0]]
            seen.add(self.identities.belongs_to(whose, THE_ACTOR))
            if len(seen) > 1 and not any("reaction" in line.span.text for line in block.lines()):
                message = f"{scope.within[0]} asks this of the other party too, whose latest activation is over"
                hint = 'for the one that acts alone, add "and not as a reaction"'
                self._noted.append(Remark("whose-rule", test, block[0].span.text, message, hint))

    def remarks(self) -> Iterator[Remark]:
        yield from self._noted
        # One that is only ever about the other party, such as a defence, is meant to last.
        for (test, rule), whose in self._history_of.items():
            if "brought in" in whose or whose >= {"actor", "other"}:
                message = "this is of the model's latest activation, so it still holds in another model's"
                yield Remark("whose-rule", test, rule, message, _ONLY_ITS_OWN_ACTIVATION)
