"""Instructions that offer things, options and actions, and then bind and pay for what is picked."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any

from rulelang.engine.asking import confirm
from rulelang.engine.explain import Explainer
from rulelang.engine.instruction import Instruction, resumes, runs
from rulelang.engine.instructions.changes import owner_of, store
from rulelang.engine.legality import Action, Judge, grant_for, is_barred
from rulelang.engine.prompts import (
    DECLINE,
    DECLINED,
    Accepted,
    Choice,
    Draw,
    Option,
    Prompt,
    Reason,
    options_for,
    reason_at,
)
from rulelang.engine.state import Frame, Grant, Locals, State
from rulelang.engine.values import as_data, default_of, number, shown
from rulelang.language import limits
from rulelang.language.diagnostics import mistake
from rulelang.language.program import Clause, Expr, Offer
from rulelang.table.things import Thing, full_name

END = Option("end", "End the activation", value=DECLINED)


@lru_cache(maxsize=256)
def _named(*offers: str | Offer) -> tuple[Option, ...]:
    names = [offer if isinstance(offer, str) else offer.name for offer in offers]
    return tuple(Option(name, name, value=offer) for name, offer in zip(names, offers, strict=True))


class Offers(Choice):
    """A choice whose candidates are judged by their headers."""

    def __init__(
        self, this: Instruction, state: State, frame: Frame, name: str, text: str, candidates: Sequence[Option]
    ) -> None:
        self._state, self._names = state, frame.locals
        listed = [*candidates, DECLINE] if this.op.optional else candidates
        super().__init__(name, this.side(state, frame), text, listed, this.op.secret)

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
    def __init__(self, this: Instruction, state: State, frame: Frame) -> None:
        text = this.heading(state, frame, "choose an option")
        super().__init__(this, state, frame, "option", text, _named(*this.data))

    def judge(self, value: Offer) -> Judge:
        return Judge(self._state, value, self._names)


class ParameterPrompt(Offers):
    """A weapon, a target or whatever else the header of an action or an option chooses."""

    def __init__(self, this: Instruction, state: State, frame: Frame, members: Sequence[Any]) -> None:
        self._offer, self._index = offer, index = this.data
        self._parameter, self._grant = parameter, _ = offer.parameters[index], _terms(frame, offer)
        text = f"{this.who(state, frame)}, {offer.name}: choose {parameter.name}"
        super().__init__(this, state, frame, parameter.name, text, options_for(members, parameter.choices.type))

    def judge(self, value: Any) -> Judge:
        names = {**self._names, self._parameter.slot: value}
        return Judge(self._state, self._offer, names, self._grant, bound=self._index + 1)


class ActionPrompt(Offers):
    def __init__(self, this: Instruction, state: State, frame: Frame, names: Sequence[str], grant: Grant) -> None:
        self._actor, self._grant = this.who(state, frame), grant
        self.model = self._actor.id
        self._unmet: list[Clause] = []
        super().__init__(this, state, frame, "action", this.heading(state, frame, "choose an action"), _named(*names))
        self.secret |= not state.code.secret_actions.isdisjoint(names)

    def judge(self, value: str) -> Judge:
        return Judge.of_action(self._state, value, self._actor, self._grant)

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


# ---- Things


@runs("choose")
def _choose(this: Instruction, state: State, frame: Frame) -> Prompt | None:
    members, (how, name), op = this.args[0](state, frame.locals), this.data, this.op
    if not members and not (op.secret and op.optional):
        _chosen(this, state, frame, Accepted(DECLINED, None))
        return None
    if how == "listed" or (len(members) == 1 and name == "next"):
        frame.locals[this.slot] = members[0]
        frame.pc += 1
        return None
    options = options_for(members, op.args[0].type) + ([DECLINE] if op.optional else [])
    what = f"the next {op.args[0].type.kind}" if name == "next" else name
    text = this.heading(state, frame, f"{'draw' if how == 'random' else 'choose'} {what}")
    return (Draw if how == "random" else Choice)(name, this.side(state, frame), text, options, op.secret)


@resumes("choose")
def _chosen(this: Instruction, state: State, frame: Frame, answer: Accepted) -> None:
    if answer.value is DECLINED:
        frame.locals[this.slot] = default_of(this.op.args[0].type.member)
        frame.pc = this.jump
        return
    how, name = this.data
    if state.log is not None and (how == "random" or name != "next"):
        who = this.who(state, frame)
        chooser = who if who.kind in ("model", "unit") else state.decider(who)
        drawn = full_name(answer.value) if isinstance(answer.value, Thing) else answer.label
        text = f"{drawn} is drawn" if how == "random" else f"{chooser} chooses {name}: {answer.label}"
        kind = "draw" if how == "random" else "choice"
        this.tell(state, frame, kind, text, thing=chooser.id, name=name, value=as_data(answer.value))
    frame.locals[this.slot] = answer.value
    frame.pc += 1


# ---- Options and actions


@runs("menu")
def _menu(this: Instruction, state: State, frame: Frame) -> Prompt | None:
    always_asks = this.op.secret and this.op.optional
    if always_asks or not all(is_barred(state, frame.locals, offer) for offer in this.data):
        prompt = MenuPrompt(this, state, frame)
        if always_asks or not prompt.is_empty:
            return prompt
    frame.pc = this.jump
    return None


@resumes("menu")
def _menu_answered(this: Instruction, state: State, frame: Frame, answer: Accepted) -> None:
    frame.pc = this.jump if answer.value is DECLINED else answer.value.entry.pc


@runs("activate")
def _activate(this: Instruction, state: State, frame: Frame) -> None:
    model = this.who(state, frame)
    state.done = {**state.done, model: ()}
    if model in state.table.placed:
        this.tell(state, frame, "activation", f"{model} activates", thing=model.id, side=model.side.id)
    frame.pc += 1


@runs("actions")
def _actions(this: Instruction, state: State, frame: Frame) -> Prompt | None:
    if this.who(state, frame) not in state.table.placed:
        frame.pc += 1
        return None
    prompt = ActionPrompt(this, state, frame, state.code.program.graph.offered_by(this.data.phase), Grant())
    prompt.can_end(this.data.must)
    return prompt


@resumes("actions")
def _action_picked(this: Instruction, state: State, frame: Frame, answer: Accepted) -> None:
    if answer.value is DECLINED:
        frame.pc += 1
    else:
        _begin(this, state, frame, answer.value, Grant())


def _grant(this: Instruction, state: State, frame: Frame) -> Grant:
    return grant_for(state, this.data, this.who(state, frame), this.values(state, frame))


@runs("perform")
def _perform(this: Instruction, state: State, frame: Frame) -> Prompt | None:
    prompt = ActionPrompt(this, state, frame, this.data.actions, _grant(this, state, frame))
    if this.who(state, frame) not in state.table.placed or prompt.is_empty:
        frame.pc = this.jump
        return None
    return prompt


@resumes("perform")
def _performed(this: Instruction, state: State, frame: Frame, answer: Accepted) -> None:
    if answer.value is DECLINED:
        frame.pc = this.jump
    else:
        _begin(this, state, frame, answer.value, _grant(this, state, frame))


def _begin(this: Instruction, state: State, frame: Frame, action: str, grant: Grant) -> None:
    if len(state.frames) > limits.NESTING:
        raise mistake(this.op.span, f"actions have set each other off more than {limits.NESTING} deep")
    state.push_action(state.code.program.actions[action], this.who(state, frame), grant)


def _terms(frame: Frame, offer: Offer) -> Grant:
    return frame.grant if offer is frame.routine.offer else Grant()


@runs("bind")
def _bind(this: Instruction, state: State, frame: Frame) -> Prompt | None:
    offer, index = this.data
    members = Judge(state, offer, frame.locals, _terms(frame, offer)).choices(index)
    prompt = ParameterPrompt(this, state, frame, members)
    if not prompt.is_empty:
        return prompt
    # Only on a real table: the players' answer has left nothing to pick, so the offer is taken back.
    if offer.menu:
        frame.pc = offer.menu.pc
    else:
        state.pop_action(performed=False)
    return None


@resumes("bind")
def _bound(this: Instruction, state: State, frame: Frame, answer: Accepted) -> None:
    frame.locals[this.slot] = answer.value
    frame.pc += 1


def pay(state: State, names: Locals, offer: Offer) -> list[tuple[Expr, float]]:
    """Takes the costs, and says what they were."""
    function = state.code.function
    due = [(cost.account, amount) for cost in offer.costs if (amount := function(cost.amount)(state, names)) > 0]
    for account, amount in due:
        store(state, names, account, function(account)(state, names) - amount)
    return due


@runs("pay")
def _pay(this: Instruction, state: State, frame: Frame) -> None:
    offer: Offer = this.data
    if state.code.asks:
        for clause in offer.clauses:
            confirm(state, frame.locals, state.code.function(clause.test))
    due = [] if frame.grant.free and not offer.menu else pay(state, frame.locals, offer)
    if state.log is not None:
        _tell_taken(this, state, frame, [(account, amount) for account, amount in due if account.op == "state"])
    frame.pc += 1


def _tell_taken(this: Instruction, state: State, frame: Frame, due: list[tuple[Expr, float]]) -> None:
    offer: Offer = this.data
    who, given = this.who(state, frame), {p.name: frame.locals[p.slot] for p in offer.parameters}
    details = [f"{name}: {shown(value)}" for name, value in given.items()]
    details += [f"{number(amount)} {account.data.name}" for account, amount in due if not offer.menu]
    verb, kind = ("chooses", "option") if offer.menu else ("performs", "action")
    text = f"{who} {verb} {offer.name}" + (f" ({', '.join(details)})" if details else "")
    paid = [
        {"thing": owner_of(state, frame.locals, account).id, "name": account.data.name, "amount": as_data(amount)}
        for account, amount in due
    ]
    arguments = {name: as_data(value) for name, value in given.items()}
    this.tell(state, frame, kind, text, thing=who.id, name=offer.name, arguments=arguments, paid=paid)
