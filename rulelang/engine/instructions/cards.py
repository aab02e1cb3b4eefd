"""Instructions that put cards in play and take them out."""

from collections.abc import Iterable, Sequence

from rulelang.engine.instructions.instruction import Instruction, instruction
from rulelang.engine.instructions.sentence import Saying, Sentence
from rulelang.engine.operations.cards import CopyNamed, PlayerOf
from rulelang.engine.operations.expression import Expr, Name
from rulelang.engine.operations.names import GAME
from rulelang.engine.operations.notes import unwrapped
from rulelang.engine.program.op import Facts, Forking, Role
from rulelang.engine.program.state import Frame, State
from rulelang.engine.world.aspects import Aspect
from rulelang.table.things import NOBODY, Thing


def _holder_for(state: State, card: Thing, near: Sequence[Thing]) -> Thing:
    """The model, unit or side of the first of these that has one, whichever the card is for."""
    kind = state.code.program.book.cards[card.id].holder
    owners = [state.game] if kind == "game" else [state.roster[thing].owner(kind) for thing in near]
    return next((owner for owner in owners if owner is not NOBODY), near[0])


def _another_copy(state: State, card: Thing, holder: Thing) -> Thing:
    """A copy that the holder does not have yet. If there is none, the same card."""
    side = state.roster[card].side
    deck = state.roster.parts(state.game if side is NOBODY else side, "card")
    spare = (copy for copy in deck if copy.id == card.id and copy not in state.removed)
    return next((copy for copy in spare if copy not in state.cards[holder]), card)


@instruction
class Give(Instruction):
    card: Expr
    holder: Expr
    or_to_subject: bool = False  # for a card that is played, which may be for the model or the unit in hand
    slot: int | None = None  # takes the holder if the card has come into play, and else nobody
    facts = Facts(Role.EFFECT, Forking.STRAIGHT, Aspect.CARDS, shows_values=False)

    def reads(self) -> Sequence[Expr]:
        return self.card, self.holder

    def writes(self) -> Iterable[Name]:
        return () if self.slot is None else (self.slot,)

    def run(self, state: State, frame: Frame) -> None:
        card, holder = state.value(self.card, frame.locals), state.value(self.holder, frame.locals)
        before = state.cards
        if NOBODY not in (card, holder) and card not in state.removed:
            holder = _holder_for(state, card, (holder, self.who(state, frame)) if self.or_to_subject else (holder,))
            if card in state.cards.get(holder, ()) and isinstance(unwrapped(self.card), CopyNamed):
                card = _another_copy(state, card, holder)
            if card not in state.cards.get(holder, ()):
                state.cards = {**state.cards, holder: (*state.cards.get(holder, ()), card)}
                text = f"{card} is in play" + ("" if holder.kind == "game" else f" for {holder}")
                self.tell(state, frame, "card", text, thing=card.id, holder=holder.id)
        if self.slot is not None:
            frame.locals[self.slot] = NOBODY if state.cards is before else holder
        frame.pc += 1


@instruction
class Withdraw(Instruction):
    card: Expr
    holder: Expr | None  # None for everyone
    facts = Facts(Role.EFFECT, Forking.STRAIGHT, Aspect.CARDS, shows_values=False)

    def reads(self) -> Sequence[Expr]:
        return (self.card, self.holder) if self.holder else (self.card,)

    def writes(self) -> Iterable[Name]:
        return ()

    def run(self, state: State, frame: Frame) -> None:
        card, before = state.value(self.card, frame.locals), state.cards
        holder = state.value(self.holder, frame.locals) if self.holder else None
        state.withdraw(card, _holder_for(state, card, (holder,)) if holder and card is not NOBODY else None)
        if state.cards != before:
            whose = f" for {holder}" if holder and holder.kind != "game" else ""
            self.tell(
                state,
                frame,
                "card",
                f"{card if whose else state.roster.full_name(card)} leaves play{whose}",
                thing=card.id,
                holder=None,
            )
        frame.pc += 1


def _play(said: Saying) -> None:
    said.playing(lambda card, slot: Give(card, PlayerOf(GAME.type, said.span, card), True, slot))


def _give(said: Saying) -> None:
    said.playing(lambda card, slot: Give(card, said.args[1], False, slot))


def _withdraw(said: Saying) -> None:
    card, *holder = said.args
    said.emit(Withdraw(card, holder[0] if holder else said.own_holder()))


_WITHDRAW = "Takes the card out of play. It can be played again."
SENTENCES = (
    Sentence("play {card}", _play, "Puts the card in play for its side, or for the game."),
    Sentence("give {card} to {thing}", _give, "Puts the card in play for a model or a unit."),
    Sentence("withdraw {card} from {thing}", _withdraw, _WITHDRAW),
    Sentence("withdraw {card}", _withdraw, _WITHDRAW),
)
