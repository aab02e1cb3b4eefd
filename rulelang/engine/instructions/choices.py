"""Instructions that offer things, options and actions, and then bind and pay for what is picked."""

from rulelang.engine.asking import confirm
from rulelang.engine.instruction import Instruction, resumes, runs
from rulelang.engine.instructions.changes import owner_of, store
from rulelang.engine.legality import grant_for, is_barred
from rulelang.engine.offer_prompts import ActionPrompt, MenuPrompt, ParameterPrompt
from rulelang.engine.prompts import (
    DECLINE,
    DECLINED,
    Accepted,
    Choice,
    Draw,
    Prompt,
    options_for,
)
from rulelang.engine.state import Frame, Grant, Locals, State
from rulelang.engine.values import as_data, default_of, number, shown
from rulelang.language import limits
from rulelang.language.diagnostics import mistake
from rulelang.language.program import Expr, Offer
from rulelang.table.things import Thing, full_name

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


@runs("bind")
def _bind(this: Instruction, state: State, frame: Frame) -> Prompt | None:
    offer, prompt = this.data[0], ParameterPrompt(this, state, frame)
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
