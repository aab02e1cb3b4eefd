"""Instructions that change names, state and cards."""

from typing import Any

from rulelang.engine.dice import Pool
from rulelang.engine.explain import Explainer, worked
from rulelang.engine.instruction import Instruction, runs
from rulelang.engine.state import Frame, Locals, State
from rulelang.engine.values import as_data, shown
from rulelang.language import types
from rulelang.language.program import Expr, Reads
from rulelang.language.rulebook import Field
from rulelang.table.things import NOBODY, Thing


def owner_of(state: State, names: Locals, place: Expr) -> Thing:
    owner: Thing = state.code.function(place.args[0])(state, names)
    return owner


def store(state: State, names: Locals, place: Expr, value: Any) -> None:
    if type(value) is Pool:
        state.effort += len(value.dice)
    if place.op == "local":
        names[place.data] = value
    else:
        state.set(place.data, owner_of(state, names, place), value)


def reset(state: State, field: Field, owners: tuple[Thing, ...]) -> None:
    slot, start = state.code.program.starts.get(field, (0, None))
    function = state.code.function(start) if start else lambda *_: state.code.defaults[field]
    for owner, value in [(owner, function(state, {slot: owner})) for owner in owners]:
        state.set(field, owner, value)


def owners_of(state: State, field: Field) -> tuple[Thing, ...]:
    return (state.setup.game,) if field.kind == "game" else state.things(field.kind, state.setup.game)


def _notes(state: State, frame: Frame, value: Expr) -> str:
    plans = state.code.plans
    if value not in plans:
        plans[value] = any(expr.op == "modified" for expr in value.walk())
    notes = Explainer(state, frame.locals).modifiers(value) if plans[value] else ()
    return f" ({'; '.join(notes)})" if notes else ""


@runs("let")
def _let(this: Instruction, state: State, frame: Frame) -> None:
    value = this.args[0](state, frame.locals)
    if (
        state.log is not None
        and type(value) in (int, float)
        and (notes := _notes(state, frame, expr := this.op.args[0]))
    ):
        this.tell(state, frame, "value", f"{this.data or expr.span.text} is {shown(value, expr.type)}{notes}")
    frame.locals[this.slot] = value
    frame.pc += 1


@runs("assign")
def _assign(this: Instruction, state: State, frame: Frame) -> None:
    place, new = this.args
    value = new(state, frame.locals)
    if state.log is not None and this.data != "quietly" and (before := place(state, frame.locals)) != value:
        _tell_change(this, state, frame, before, value)
    store(state, frame.locals, this.op.args[0], value)
    frame.pc += 1


def _tell_change(this: Instruction, state: State, frame: Frame, before: Any, value: Any) -> None:
    place, expr = this.op.args
    if place.op == "local":
        if place.type == types.DICE:
            text = f"{place.span.text} now shows {worked(value) if value.bonuses else shown(value)}"
            this.tell(state, frame, "dice", text, faces=as_data(value))
        return
    field, owner = place.data, owner_of(state, frame.locals, place)
    if owner is NOBODY:
        return
    if field.type == types.TRUTH:
        text = f"{owner} {'becomes' if value else 'is no longer'} {field.name}"
    else:
        whose = "" if owner.kind == "game" else f"{owner}'s "
        was = f" (was {shown(before, field.type)})" if before and field.type.is_amount else ""
        text = f"{whose}{field.name}: {shown(value, field.type)}{was}{_notes(state, frame, expr)}"
    kind = "reveal" if expr.reads & Reads.SECRET and not field.secret else "change"
    only_for = state.decider(owner).id if field.secret else None
    data = {"thing": owner.id, "name": field.name, "value": as_data(value), "was": as_data(before)}
    this.tell(state, frame, kind, text, only_for, **data)


@runs("reset")
def _reset(this: Instruction, state: State, frame: Frame) -> None:
    field = this.data
    start = state.code.program.starts.get(field)
    if this.args:
        reset(state, field, this.args[0](state, frame.locals))
    elif start and start[1].op != "constant":
        reset(state, field, owners_of(state, field))
    else:
        state.values[field] = state.code.blank_columns[field]
    frame.pc += 1


@runs("give")
def _give(this: Instruction, state: State, frame: Frame) -> None:
    card, holder = this.values(state, frame)
    if NOBODY not in (card, holder) and card not in state.removed:
        near = (holder, this.who(state, frame)) if this.data == "played" else (holder,)
        holder = _holder_for(state, card, near)
        if card not in state.cards.get(holder, ()):
            state.cards = {**state.cards, holder: (*state.cards.get(holder, ()), card)}
            text = f"{card} is in play" + ("" if holder.kind == "game" else f" for {holder}")
            this.tell(state, frame, "card", text, thing=card.id, holder=holder.id)
    frame.pc += 1


def _holder_for(state: State, card: Thing, near: tuple[Thing, ...]) -> Thing:
    """The model, unit or side of the first of these that has one, whichever the card is for."""
    kind = state.code.program.book.cards[card.id].holder
    owners = [state.setup.game] if kind == "game" else [getattr(thing, kind) for thing in near]
    return next((owner for owner in owners if owner is not NOBODY), near[0])


@runs("withdraw")
def _withdraw(this: Instruction, state: State, frame: Frame) -> None:
    card, *holder = this.values(state, frame)
    before = state.cards
    state.withdraw(card, _holder_for(state, card, (holder[0],)) if holder and card is not NOBODY else None)
    if state.cards != before:
        whose = f" for {holder[0]}" if holder and holder[0].kind != "game" else ""
        this.tell(state, frame, "card", f"{card} leaves play{whose}", thing=card.id, holder=None)
    frame.pc += 1


@runs("announce")
def _announce(this: Instruction, state: State, frame: Frame) -> None:
    this.tell(state, frame, "announcement", this.data)
    frame.pc += 1
