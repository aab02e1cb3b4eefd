"""The sentences that change dice which have been rolled."""

from functools import partial

from rulelang.engine.instructions.changes import Assign
from rulelang.engine.instructions.rolls import RollMore
from rulelang.engine.instructions.sentence import Saying, Sentence
from rulelang.engine.operations.amounts import Subtract
from rulelang.engine.operations.conditions import Compare
from rulelang.engine.operations.expression import Expr
from rulelang.engine.operations.names import Constant
from rulelang.engine.operations.notes import unwrapped
from rulelang.engine.operations.pools import (
    AsFirstRolled,
    Best,
    CountDice,
    LessDice,
    MoreDice,
    Shifted,
    Showing,
    ShowingNamed,
    Treated,
    Turned,
    WithDiceShowing,
    showing,
)
from rulelang.language.declarations.types import DICE, NUMBER, TARGET_ROLL, WORD
from rulelang.language.diagnostics import mistake

_NONE, _ONE = Constant(0, NUMBER), Constant(1, NUMBER)


def _treat(said: Saying) -> None:
    face, counts_as, dice = said.args
    pool = said.variable(dice)
    if WORD in (face.type, counts_as.type) or face.type.many:
        _turn(said, showing(said.span, pool, face), counts_as)
    else:
        said.emit(Assign(pool, Treated(DICE, said.span, pool, _one_face(face), _one_face(counts_as))))


def _keep_in(said: Saying) -> None:
    dice, where = said.args
    source, store, kept = said.pool_of(dice), said.variable(where), said.held(dice)
    said.emit(Assign(source, LessDice(DICE, said.span, source, kept)))
    said.emit(Assign(store, MoreDice(DICE, said.span, store, kept)))


def _keep_only(said: Saying) -> None:
    said.emit(Assign(said.pool_of(said.args[0]), said.args[0]))


def _one_face(face: Expr) -> Expr:
    if face.type == TARGET_ROLL or face.type.many:
        raise mistake(face.span, f'"{face.span.text}" is {face.type}, but one face is needed here')
    return face


def _change(said: Saying, dice: Expr, changed: Expr) -> None:
    """Puts `changed` in the place of some dice of a pool."""
    pool = said.pool_of(dice)
    said.emit(Assign(pool, MoreDice(DICE, said.span, LessDice(DICE, said.span, pool, dice), changed)))


def _turn(said: Saying, dice: Expr, face: Expr) -> None:
    _change(said, dice, Turned(DICE, said.span, dice, _one_face(face)))


def _turn_some(said: Saying) -> None:
    number, dice, face = said.args
    picked = unwrapped(dice)
    if not isinstance(picked, Showing | ShowingNamed) or picked.args[1].type == TARGET_ROLL:
        hint = 'put "best" or "worst" before the number'
        raise mistake(dice.span, "this does not say which of the dice", hint)
    _turn(said, Best(DICE, dice.span, number, dice), face)


def _shift(sign: int, said: Saying) -> None:
    amount, dice = said.args
    _change(
        said, dice, Shifted(DICE, said.span, dice, amount if sign > 0 else Subtract(NUMBER, amount.span, _NONE, amount))
    )


def _add_dice(said: Saying) -> None:
    *number, face, dice = said.args
    pool = said.variable(dice)
    said.emit(Assign(pool, WithDiceShowing(DICE, said.span, pool, *(number or [_ONE]), _one_face(face))))


def _explode(said: Saying) -> None:
    face, dice = said.args
    pool, span = said.variable(dice), said.span
    fresh = said.held(showing(span, pool, face))
    with said.repeating_while(Compare("above", span, CountDice(NUMBER, span, fresh), _NONE)):
        said.emit(RollMore(fresh, fresh))
        said.emit(Assign(pool, MoreDice(DICE, span, pool, AsFirstRolled(DICE, span, fresh))))
        said.emit(Assign(fresh, showing(span, fresh, face), quietly=True))


_TURN, _ADD = "Turns those dice to that face.", "Adds dice to a roll or to state, without rolling them."
_EXPLODE = "Each die that shows that face adds a die to the roll, which may add another."
SENTENCES = (
    Sentence("treat {face} as {face} in {dice}", _treat, "Turns the dice that show the first face to the second."),
    Sentence("treat {number} of {dice} as {face}", _turn_some, _TURN),
    Sentence("treat {dice} as {face}", lambda said: _turn(said, *said.args), _TURN),
    Sentence("keep {dice} in {dice}", _keep_in, "Moves the dice out of their roll, and adds them to that state."),
    Sentence("keep {dice}", _keep_only, "Drops the other dice of the roll."),
    Sentence("add {number} to each of {dice}", partial(_shift, 1), "Raises the face of each die."),
    Sentence("subtract {number} from each of {dice}", partial(_shift, -1), "Lowers the face of each die."),
    Sentence("add a die showing {face} to {dice}", _add_dice, _ADD),
    Sentence("add {number} dice showing {face} to {dice}", _add_dice, _ADD),
    Sentence("{face} explode in {dice}", _explode, _EXPLODE),
    Sentence("{face} explodes in {dice}", _explode, _EXPLODE),
)
