"""Prompts whose candidates are judged by a header: actions, options, and what they choose."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property, lru_cache
from typing import Any

from rulelang.engine.judging.explain import Explainer
from rulelang.engine.judging.legality import Action, Judge, any_is_legal, is_barred
from rulelang.engine.judging.reasons import Reason, reason_at
from rulelang.engine.program.offer import Clause, Offer
from rulelang.engine.program.state import Frame, Grant, State
from rulelang.engine.prompts.prompt import DECLINE, DECLINED, Choice, Option, options_for
from rulelang.table.table import Question
from rulelang.table.things import Thing

END = Option("end", "End the activation", value=DECLINED, kind="end")


@lru_cache(maxsize=256)
def _named(optional: bool, *offers: str | Offer) -> tuple[Option, ...]:
    names = [offer if isinstance(offer, str) else offer.name for offer in offers]
    kind = "action" if offers and isinstance(offers[0], str) else "option"
    options = tuple(Option(name, name, value=offer, kind=kind) for name, offer in zip(names, offers, strict=True))
    return (*options, DECLINE) if optional else options


class Offers(Choice):
    """A choice whose candidates are judged by their headers."""

    def __init__(self, state: State, frame: Frame, name: str, text: str, candidates: Sequence[Option]) -> None:
        self._state, self._names, op = state, frame.locals, frame.op
        side = state.decider(state.value(op.subject, frame.locals))
        super().__init__(name, side.id, text, candidates, op.secret)

    def judge(self, value: Any) -> Judge:
        raise NotImplementedError

    def _judged(self, candidate: Option) -> Option | None:
        return candidate if self.judge(candidate.value).may_be_legal() else None

    @property
    def options(self) -> tuple[Option, ...]:
        """What each hangs on takes longer to work out than whether it is on offer, so only this has it."""
        return tuple(map(self._with_questions, super().options)) if self._state.code.asks else super().options

    @cached_property
    def _judges(self) -> dict[str, Judge]:
        return {option.id: self.judge(option.value) for option in self.legal() if option.value is not DECLINED}

    def _with_questions(self, option: Option) -> Option:
        questions = option.id in self._judges and self._judges[option.id].questions()
        return replace(option, questions=questions) if questions else option

    @property
    def table_questions(self) -> list[Question]:
        judges = self._judges.values() if self._state.code.asks else ()
        return [need.question for judge in judges for need in judge.needs()]

    def _refusal(self, candidate: Option) -> list[Reason]:
        return self.judge(candidate.value).reasons()

    @property
    def can_be_declined(self) -> bool:
        return DECLINE in self.candidates

    def make_sure_of_one(self) -> None:
        """Raises Unknown if something has to be picked, and a real table might allow nothing that is on offer."""
        if self._state.code.asks and not self.can_be_declined:
            any_is_legal(self.judge(option.value) for option in self.candidates if option.value is not DECLINED)

    def details(self) -> dict[str, Any]:
        refused = [(option, self.why_not(option)) for option in self.candidates if not self.checked(option)]
        return {"refused": [{"id": o.id, "label": o.label, "reasons": [vars(r) for r in why]} for o, why in refused]}


class MenuPrompt(Offers):
    def __init__(self, state: State, frame: Frame, text: str, offers: Sequence[Offer], optional: bool) -> None:
        super().__init__(state, frame, "option", text, _named(optional, *offers))

    def judge(self, value: Offer) -> Judge:
        return Judge(self._state, value, self._names)

    def _judged(self, candidate: Option) -> Option | None:
        if candidate.value.parameters or self._state.code.asks:
            return super()._judged(candidate)
        return None if is_barred(self._state, self._names, candidate.value) else candidate


class ParameterPrompt(Offers):
    """A weapon, a target or whatever else the header of an action or an option chooses."""

    def __init__(self, state: State, frame: Frame, offer: Offer, index: int) -> None:
        self._offer, self._index = offer, index
        self._parameter = parameter = offer.parameters[index]
        self._grant = frame.grant if offer is frame.routine.offer else Grant()
        members = Judge(state, offer, frame.locals, self._grant).choices(index)
        text = f"{state.value(frame.op.subject, frame.locals)}, {offer.name}: choose {parameter.name}"
        super().__init__(state, frame, parameter.name, text, options_for(members, parameter.choices.type, state.roster))

    def judge(self, value: Any) -> Judge:
        names = {**self._names, self._parameter.slot: value}
        return Judge(self._state, self._offer, names, self._grant, bound=self._index + 1)


class ActionPrompt(Offers):
    def __init__(
        self, state: State, frame: Frame, text: str, names: Sequence[str], grant: Grant, optional: bool = False
    ) -> None:
        self.actor: Thing = state.value(frame.op.subject, frame.locals)
        self._grant, self.model = grant, self.actor.id
        self._unmet: list[Clause] = []
        super().__init__(state, frame, "action", text, _named(optional, *names))
        self.secret |= not state.code.secret_actions.isdisjoint(names)

    def judge(self, value: str) -> Judge:
        return Judge.of_action(self._state, value, self.actor, self._grant)

    def can_end(self, must: Sequence[Clause]) -> None:
        self._unmet = [c for c in must if not self._state.code.function(c.test)(self._state, self._names)]
        self.candidates = [*self.candidates, END]

    @property
    def can_be_declined(self) -> bool:
        return super().can_be_declined or (END in self.candidates and not self._unmet)

    def _judged(self, candidate: Option) -> Option | None:
        if candidate is not END:
            return super()._judged(candidate)
        # A model with nothing that it can do ends its activation, whatever it must have done.
        return None if self._unmet and any(map(self.checked, self.candidates[:-1])) else END

    def _refusal(self, candidate: Option) -> list[Reason]:
        if candidate is not END:
            return super()._refusal(candidate)
        explainer = Explainer(self._state, self._names)
        return [reason_at(self._state, clause.span, explainer.why(clause.test)) for clause in self._unmet]

    def actions(self) -> list[Action]:
        return [Action(c.id, self.judge(c.value)) for c in self.candidates if c.value is not DECLINED]

    def details(self) -> dict[str, Any]:
        return {"model": self.model, **super().details()}
