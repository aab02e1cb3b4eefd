"""Prompts whose candidates are judged by a header: actions, options, and what they choose."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any

from rulelang.engine.judging.explain import Explainer
from rulelang.engine.judging.legality import Action, Judge, is_barred
from rulelang.engine.judging.reasons import Reason, reason_at
from rulelang.engine.program.offer import Clause, Offer
from rulelang.engine.program.state import Frame, Grant, State
from rulelang.engine.prompts.prompt import DECLINE, DECLINED, Choice, Option, options_for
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
        questions = self.judge(candidate.value).questions()
        return None if questions is None else replace(candidate, questions=questions) if questions else candidate

    def _refusal(self, candidate: Option) -> list[Reason]:
        return self.judge(candidate.value).reasons()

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
