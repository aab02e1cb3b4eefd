"""A question about a real table, as it is put to the players."""

import re
from dataclasses import dataclass
from functools import cached_property
from random import Random
from typing import Any

from rulelang.engine.operations.asking import Posed, question_of
from rulelang.engine.operations.learning import learn
from rulelang.engine.program.state import State
from rulelang.engine.prompts.prompt import DECLINE, Accepted, Choice, IllegalAnswer, Kind, Option, Prompt
from rulelang.engine.world.values import as_data, shown
from rulelang.table.table import Question, Unknown
from rulelang.table.things import NOBODY, Thing


@dataclass(frozen=True, kw_only=True)
class _OfSeveral(Question):
    """Questions that differ only in whom they are about, asked as one."""

    each: tuple[Posed, ...]


class Asking(Prompt):
    """A fact about a real table."""

    kind: Kind = "question"

    def __init__(self, question: Question, side: str) -> None:
        super().__init__("question", side, question.text, question.secret)
        self.question = self.first = question  # `first` is what would be asked if questions were never joined
        self.expects = {"yes or no": "option", "number": "number", "which": "options"}[question.answer]

    @classmethod
    def about(cls, state: State, unknown: Unknown, decider: str, in_secret: bool) -> "Asking":
        """It goes to the side of whom it is about, or else to the side whose step this is."""
        first = question_of(unknown, state.frames[-1].op.span)
        prompt = cls(_with_those_alike(first, unknown), decider)
        prompt.first, sides = first, {_side_of(state, one) or decider for one in prompt.table_questions}
        if len(sides) == 1 and not (in_secret or prompt.secret):
            prompt.side = sides.pop()
        return prompt

    @property
    def table_questions(self) -> tuple[Question, ...]:
        return self.question.each if isinstance(self.question, _OfSeveral) else (self.question,)

    @property
    def subject(self) -> Thing | None:
        return _subject_of(self.question)

    def teach(self, state: State, answer: Any) -> None:
        if isinstance(self.question, _OfSeveral):
            for one in self.question.each:
                learn(state.code, state, one, one.words.whose in answer)
        else:
            learn(state.code, state, self.question, answer)

    @cached_property
    def _choice(self) -> Choice:
        yes_or_no = [Option("yes", "Yes", value=True), Option("no", "No", value=False)]
        things = [Option(thing.id, thing.id, value=thing, kind=thing.kind) for thing in self.question.candidates]
        return Choice(self.name, self.side, self.text, yes_or_no if self.expects == "option" else things)

    @property
    def options(self) -> tuple[Option, ...]:
        return tuple(option for option in self._choice.options if option.value not in self.question.known)

    def details(self) -> dict[str, Any]:
        question = self.question
        if self.expects == "number":
            return {"whole": question.whole, "most": question.possible[-1] if question.possible else None}
        return {"known": as_data(question.known)} if self.expects == "options" else {}

    def accept(self, answer: Any) -> Accepted:
        if self.expects == "option":
            return self._choice.accept(answer)
        if self.expects == "number":
            value = self._number(answer)
            return Accepted(value, value, shown(value))
        several = (
            answer.split(",") if isinstance(answer, str) else answer if isinstance(answer, list | tuple) else [answer]
        )
        picked = [self._choice.accept(one).value for one in several if one not in ("", DECLINE.id)]
        things = tuple(thing for thing in self.question.candidates if thing in picked or thing in self.question.known)
        return Accepted(things, as_data(things), shown(things))

    def _number(self, answer: Any) -> float:
        text = (f"{answer:.9f}" if type(answer) is float else str(answer)).strip().removesuffix('"')
        if isinstance(answer, bool) or not re.fullmatch(r"\d{1,9}(\.\d*)?|\.\d+", text):
            raise IllegalAnswer(f'"{self.text}" needs a number')
        value, possible = round(float(text), 9) if "." in text else int(text), self.question.possible
        if self.question.whole and (value % 1 or (possible and value > possible[-1])):
            raise IllegalAnswer(
                f'"{self.text}" needs a whole number' + (f" from 0 to {possible[-1]}" if possible else "")
            )
        return int(value) if self.question.whole else value

    def at_random(self, random: Random) -> Any:
        if self.expects == "options":
            return [option.id for option in self.options if random.random() < 0.5]
        if self.expects == "option":
            return random.choice(self.options)
        return random.choice((self.question.possible or range(3))[:3])


def _subject_of(question: Question) -> Thing | None:
    whose = question.words.whose if isinstance(question, Posed) else None
    return whose if type(whose) is Thing and whose is not NOBODY else None


def _side_of(state: State, question: Question) -> str | None:
    subject = _subject_of(question)
    return side.id if subject and (side := state.roster[subject].side) in state.sides else None


def _one_by_one(question: Question) -> tuple[Posed, ...]:
    """The same question as a yes or a no about each of some things, if it can be put so."""
    if not isinstance(question, Posed) or question.secret:
        return ()
    return (question,) if question.words.is_said_of_it and _subject_of(question) else question.each


def _with_those_alike(first: Question, unknown: Unknown) -> Question:
    own = _one_by_one(first)
    predicates = {one.words.predicate() for one in own}
    if len(predicates) != 1:
        return first
    pending = (one for question in unknown.questions for one in _one_by_one(question))
    alike = {one.words.whose: one for one in pending if one.words.predicate() in predicates}
    things = tuple(thing for thing in alike if isinstance(thing, Thing))
    if len(things) <= len(own) or len({thing.id for thing in things}) < len(things):
        return first
    text = f"Which are {predicates.pop()}?"
    return _OfSeveral(text, text, "which", things, each=tuple(alike.values()))
