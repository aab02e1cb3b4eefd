"""On a real table, picking an action vouches for its conditions. This says what that commits the players to."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from rulelang.engine.operations.asking import Posed, question_of
from rulelang.engine.operations.expression import Expr, Function
from rulelang.engine.operations.learning import learn
from rulelang.engine.operations.unknowns import supposing
from rulelang.engine.program.offer import Clause
from rulelang.engine.program.state import State
from rulelang.engine.world.values import shown
from rulelang.engine.world.world import Locals
from rulelang.table.table import Question, Unknown
from rulelang.table.things import Thing


class Need(NamedTuple):
    """Something that an offer hangs on."""

    question: Question
    answer: bool | None  # None if the question will be asked once the offer is picked
    behind: Question  # the part of it that is not known

    @property
    def text(self) -> str:
        return _with_answer(self.question.text, self.answer)


@dataclass
class Doubt:
    """A check that only the players can make. With no `test`, it is what a choice is made from that is not known."""

    state: State
    names: Locals
    check: object
    test: Function | None
    unknown: Unknown

    @cached_property
    def needs(self) -> list[Need]:
        if self.test is None:
            return [Need(first := question_of(self.unknown), None, first)]
        return [self._need(self.test, question) for question in self.unknown.questions]

    def _need(self, test: Function, question: Question) -> Need:
        """A clause is never asked, so a question of it that could go either way gives place to the test round it."""
        wider = question.part_of if isinstance(question, Posed) and isinstance(self.check, Clause) else ()
        for one in (question, *wider):
            if (answer := _needed(self.state, self.names, test, one)) is not None:
                return Need(one, answer, question)
        if not isinstance(self.check, Clause):
            return Need(question, None, question)
        text = f'Is "{self.check.span.text}" met?'
        return Need(Question(text, text, "yes or no"), True, question)


def _with_answer(text: str, answer: bool | None, when: str = "") -> str:
    return text if answer is None else f"{text} (needs {shown(answer)}{when})"


def confirm(state: State, names: Locals, condition: Expr) -> None:
    """The players vouch for a condition. Keeps each fact that follows from it, so that it is not asked later."""
    test = state.code.function(condition)
    try:
        test(state, names)
    except Unknown as unknown:
        for question in unknown.questions:
            if (answer := _needed(state, names, test, question)) is not None:
                learn(state.code, state, question, answer)


def _needed(state: State, names: Locals, test: Function, question: Question) -> bool | None:
    if question.answer != "yes or no":
        return None
    possible = [answer for answer in (True, False) if supposing(question, answer, test, state, names) is not False]
    return possible[0] if len(possible) == 1 else None


def in_short(ways: Sequence[tuple[Mapping[str, Any], Sequence[Need]]]) -> tuple[str, ...]:
    """What an offer hangs on, given each way to make its choices and what that way needs.

    Only one way has to do. So what they ask of different things is said once, of "the target".
    """
    shared = set.intersection(*({need.text for need in needs} for _, needs in ways))
    varying = [name for name in ways[0][0] if any(chosen[name] != ways[0][0][name] for chosen, _ in ways)]
    counts: dict[tuple[str, bool | None], int] = {}
    for chosen, needs in ways:
        called = {chosen[name]: f"the {name}" for name in varying if isinstance(chosen[name], Thing)}
        for said in dict.fromkeys(_said(need, {} if need.text in shared else called) for need in needs):
            counts[said] = counts.get(said, 0) + 1
    return tuple(
        _with_answer(*said, "" if count == len(ways) else " for some choices") for said, count in counts.items()
    )


def _said(need: Need, called: Mapping[object, str]) -> tuple[str, bool | None]:
    question = need.question
    return question.words.text(called) if called and isinstance(question, Posed) else question.text, need.answer
