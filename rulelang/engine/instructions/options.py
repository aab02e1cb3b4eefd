"""Instructions that offer the options of a menu, and then bind and pay for an option or an action."""

from collections.abc import Iterable, Sequence
from typing import Any

from rulelang.engine.instructions.instruction import Attempt, Instruction, Offering, instruction
from rulelang.engine.judging.legality import is_barred
from rulelang.engine.judging.vouching import confirm
from rulelang.engine.operations.expression import Expr, Name
from rulelang.engine.operations.names import StateOf, Variable
from rulelang.engine.program.offer import Offer
from rulelang.engine.program.op import Facts, Forking, Label, Role, slots_in
from rulelang.engine.program.state import Frame, State
from rulelang.engine.prompts.offer_prompts import MenuPrompt, ParameterPrompt
from rulelang.engine.prompts.prompt import DECLINED, Accepted, Prompt
from rulelang.engine.world.aspects import Aspect
from rulelang.engine.world.values import as_data, number, shown
from rulelang.engine.world.world import Locals
from rulelang.language.diagnostics import listed
from rulelang.table.things import Thing


@instruction
class Menu(Offering, Attempt):
    offers: tuple[Offer, ...]
    facts = Facts(Role.OFFER, Forking.FORKS, Aspect.NOTHING, shows_values=True)
    falls_through = False

    def reads(self) -> Sequence[Expr]:
        return [expr for offer in self.offers for expr in offer.conditions()]

    def works_out(self) -> Sequence[Expr]:
        return ()  # a header is seldom judged to its end

    def writes(self) -> Iterable[Name]:
        return ()

    def exits(self) -> Iterable[Label]:
        return self.failed, *(offer.entry for offer in self.offers)

    def slots_needed(self) -> frozenset[int]:
        return slots_in([self.subject]).union(*(offer.slots_needed(0) for offer in self.offers))

    def passes_by(self, state: State, frame: Frame) -> bool:
        """Goes on, and says so, if it is plain that no option is open."""
        for offer in self.offers:
            if not is_barred(state, frame.locals, offer):
                return False
        frame.pc = self.failed.pc
        return True

    def open_options(self, state: State, frame: Frame) -> list[Any] | None:
        """The values of its prompt's options, where those can be known without the cost of making the prompt."""
        if self.secret or state.code.asks or any(offer.parameters for offer in self.offers):
            return None
        offers = [offer for offer in self.offers if not is_barred(state, frame.locals, offer)]
        return [*offers, DECLINED] if self.optional or not offers else offers

    def run(self, state: State, frame: Frame) -> Prompt | None:
        hides_that_none_is_open = self.secret and self.optional
        if hides_that_none_is_open or not self.passes_by(state, frame):
            text = self.heading(state, frame, "choose an option")
            prompt = MenuPrompt(state, frame, text, self.offers, self.optional)
            self.make_sure_of_one(prompt)
            if hides_that_none_is_open or not prompt.is_empty:
                return prompt
        if not (self.optional or self.is_foreseen):
            names = listed([offer.name for offer in self.offers], most=3)
            self.tell_skipped(state, frame, f"{self.who(state, frame)} cannot choose {names}")
        frame.pc = self.failed.pc
        return None

    def resume(self, state: State, frame: Frame, answer: Accepted) -> None:
        self.take(frame, answer.value)

    def take(self, frame: Frame, option: Any) -> None:
        frame.pc = self.failed.pc if option is DECLINED else option.entry.pc


@instruction
class Bind(Instruction):
    """Has the player pick one of an offer's parameters."""

    offer: Offer
    index: int
    facts = Facts(Role.OFFER, Forking.FORKS, Aspect.NOTHING, shows_values=False)

    @property
    def slot(self) -> int:
        return self.offer.parameters[self.index].slot

    def reads(self) -> Sequence[Expr]:
        return self.offer.conditions()

    def works_out(self) -> Sequence[Expr]:
        return ()  # a header is seldom judged to its end

    def writes(self) -> Iterable[Name]:
        return (self.slot,)

    def exits(self) -> Iterable[Label]:
        return (self.offer.menu,) if self.offer.menu else ()

    def slots_needed(self) -> frozenset[int]:
        return slots_in([self.subject]) | self.offer.slots_needed(self.index)

    def slots_overwritten(self) -> Iterable[int]:
        return (self.slot,)

    def run(self, state: State, frame: Frame) -> Prompt | None:
        prompt = ParameterPrompt(state, frame, self.offer, self.index)
        if not prompt.is_empty:
            return prompt
        # Only on a real table: the players' answer has left nothing to pick, so the offer is taken back.
        if self.offer.menu:
            frame.pc = self.offer.menu.pc
        else:
            state.pop_action(performed=False)
        return None

    def resume(self, state: State, frame: Frame, answer: Accepted) -> None:
        frame.locals[self.slot] = answer.value
        frame.pc += 1


def pay(state: State, names: Locals, offer: Offer) -> list[tuple[Variable, float]]:
    """Takes the costs, and says what they were."""
    due = [(cost.account, amount) for cost in offer.costs if (amount := state.value(cost.amount, names)) > 0]
    for account, amount in due:
        state.store(account, names, state.value(account, names) - amount)
    return due


def _payment(state: State, names: Locals, who: Thing, account: StateOf, amount: float) -> str:
    payer = state.value(account.owner, names)
    whose = "" if payer in (who, state.decider(who), state.game) else f"of {payer}'s "
    left = "" if account.is_secret else f" ({number(state.value(account, names))} left)"
    return f"{number(amount)} {whose}{account.label}{left}"


@instruction
class Pay(Instruction):
    """The offer is taken."""

    offer: Offer
    facts = Facts(Role.EFFECT, Forking.STRAIGHT, Aspect.VALUES, shows_values=False)

    def reads(self) -> Sequence[Expr]:
        return self.offer.conditions()

    def works_out(self) -> Sequence[Expr]:
        return ()  # a header is seldom judged to its end

    def writes(self) -> Iterable[Name]:
        return [cost.account.name for cost in self.offer.costs]

    def slots_needed(self) -> frozenset[int]:
        picked = {parameter.slot for parameter in self.offer.parameters}
        return slots_in([self.subject]) | self.offer.slots_needed(len(picked)) | picked

    def run(self, state: State, frame: Frame) -> None:
        if state.code.asks:
            for clause in self.offer.clauses_but(frame.grant.waived):
                confirm(state, frame.locals, clause.test)
        due = [] if frame.grant.free and not self.offer.menu else pay(state, frame.locals, self.offer)
        if state.log is not None:
            self._tell_taken(
                state, frame, [(account, amount) for account, amount in due if isinstance(account, StateOf)]
            )
        frame.pc += 1

    def _tell_taken(self, state: State, frame: Frame, due: list[tuple[StateOf, float]]) -> None:
        offer, who = self.offer, self.who(state, frame)
        given = {parameter.name: frame.locals[parameter.slot] for parameter in offer.parameters}
        details = [f"{name}: {shown(value)}" for name, value in given.items()]
        details += [f"{number(amount)} {account.label}" for account, amount in due if not offer.menu]
        verb, kind = ("chooses", "option") if offer.menu else ("performs", "action")
        text = f"{who} {verb} {offer.name}" + (f" ({', '.join(details)})" if details else "")
        if offer.menu and due:
            text += "; pays " + " and ".join(_payment(state, frame.locals, who, *payment) for payment in due)
        paid = [
            {"thing": state.value(account.owner, frame.locals).id, "name": account.label, "amount": as_data(amount)}
            for account, amount in due
        ]
        arguments = {name: as_data(value) for name, value in given.items()}
        self.tell(state, frame, kind, text, thing=who.id, name=offer.name, arguments=arguments, paid=paid)
