"""Instructions that roll dice, pick among them and roll them again."""

from collections.abc import Iterable, Sequence
from typing import Literal

from rulelang.engine.instructions.changes import Assign
from rulelang.engine.instructions.instruction import Attempt, Changing, instruction
from rulelang.engine.instructions.sentence import Saying, Sentence
from rulelang.engine.judging.explain import Explainer, worked, written
from rulelang.engine.operations.expression import Expr, Name
from rulelang.engine.operations.names import Local, Variable
from rulelang.engine.operations.pools import LessDice, MoreDice, Treated
from rulelang.engine.program.op import Facts, Forking, Role
from rulelang.engine.program.state import Frame, State
from rulelang.engine.prompts.dice_prompts import DiceChoice, Roll
from rulelang.engine.prompts.prompt import DECLINED, Accepted, Prompt
from rulelang.engine.world.aspects import Aspect
from rulelang.engine.world.dice import MIXED, Bonus, Pool
from rulelang.engine.world.die import whole
from rulelang.engine.world.values import shown
from rulelang.engine.world.world import Locals
from rulelang.language import limits
from rulelang.language.declarations.types import DICE
from rulelang.language.diagnostics import mistake
from rulelang.language.source import Span


class Rolling(Changing):
    facts = Facts(Role.EFFECT, Forking.FORKS, Aspect.VALUES, shows_values=True)

    def land(self, state: State, frame: Frame, pool: Pool) -> None:
        """Goes on with these as the dice that it has. The odds give a whole class of rolls this way."""
        state.store(self.variable, frame.locals, pool)
        frame.pc += 1

    def _prompt(self, state: State, frame: Frame, name: str, dice: int, faces: int) -> Roll:
        text = self.heading(state, frame, f"{name} {dice}d{faces}")
        return Roll(name, self.side(state, frame), text, dice, faces, self.secret)

    def _tell_roll(self, state: State, frame: Frame, text: str, answer: Accepted, rolled: Pool) -> None:
        who, modifiers = self.who(state, frame), [bonus._asdict() for bonus in rolled.bonuses]
        self.tell(state, frame, "roll", text, thing=who.id, die=rolled.sides, faces=answer.record, modifiers=modifiers)


@instruction
class RollDice(Rolling):
    variable: Variable
    name: str
    handful: Expr
    extras: tuple[tuple[int, Expr], ...]  # what is added to the total, each with its sign

    def sources(self) -> Sequence[Expr]:
        return self.handful, *(extra for _, extra in self.extras)

    def bonuses(self, state: State, frame: Frame) -> tuple[Bonus, ...]:
        parts = Explainer(state, frame.locals).parts
        return tuple(Bonus.of(sign * part.amount, part.source) for sign, extra in self.extras for part in parts(extra))

    def run(self, state: State, frame: Frame) -> Prompt | None:
        # The bonuses are worked out too, so that a real table's question about one comes before the roll.
        _, count, *_ = [state.value(expr, frame.locals) for expr in self.reads()]
        dice = whole(count)
        if dice > limits.DICE:
            raise mistake(self.span, f"this rolls {dice:,} dice, and the limit is {limits.DICE:,}")
        if dice:
            return self._prompt(state, frame, "roll", dice, self.handful.type.faces)
        self.resume(state, frame, Accepted([], []))
        return None

    def resume(self, state: State, frame: Frame, answer: Accepted) -> None:
        pool = Pool.of(answer.value, self.handful.type.faces)._replace(bonuses=self.bonuses(state, frame))
        if state.log is not None:
            counted = Explainer(state, frame.locals).parts(self.handful)
            how_many = f" ({written(counted)})" if len(counted) > 1 else ""
            called = f" as {self.name}" if isinstance(self.variable, Local) else ""
            faces = worked(pool) if pool.bonuses else shown(pool)
            text = f"{self.who(state, frame)} rolls {len(pool.dice)}d{pool.sides}{how_many}{called}: {faces}"
            self._tell_roll(state, frame, text, answer, pool)
        self.land(state, frame, pool)


@instruction
class PickDice(Attempt):
    slot: int
    verb: str  # "reroll" or "discard"
    pool: Variable
    selection: Expr  # the dice of the pool that can be picked
    how: Literal["all", "exactly", "up to"]
    number: Expr
    all_or_none: bool  # whether too few dice for an exact number means that none is picked
    facts = Facts(Role.PREPARING, Forking.FORKS, Aspect.NOTHING, shows_values=True)

    def reads(self) -> Sequence[Expr]:
        return self.pool, self.selection, self.number

    def works_out(self) -> Sequence[Expr]:
        return self.selection, self.number

    def writes(self) -> Iterable[Name]:
        return (self.slot,)

    def slots_overwritten(self) -> Iterable[int]:
        return (self.slot,)

    def is_possible(self, state: State, names: Locals) -> bool:
        there_are = len(state.code.function(self.selection)(state, names).dice)
        return bool(there_are >= (state.value(self.number, names) if self.how == "exactly" else 1))

    def why_impossible(self, state: State, names: Locals) -> list[tuple[Span, str]]:
        return [(self.span, f"the dice that it could take are: {shown(state.value(self.selection, names))}")]

    def run(self, state: State, frame: Frame) -> Prompt | None:
        pool, number = state.value(self.selection, frame.locals), state.value(self.number, frame.locals)
        most = len(pool.dice) if self.how == "all" else whole(number, len(pool.dice))
        if not most or (self.how == "exactly" and self.all_or_none and most < number):
            frame.pc = self.failed.pc
            return None
        fewest, optional = (1, True) if self.how == "up to" else (most, self.optional)
        text = self.heading(state, frame, f"{self.verb} which of {shown(pool)}?")
        return DiceChoice(self.verb, self.side(state, frame), text, pool, (fewest, most), optional, self.secret)

    def resume(self, state: State, frame: Frame, answer: Accepted) -> None:
        if answer.value is DECLINED:
            frame.pc = self.failed.pc
        else:
            frame.locals[self.slot] = answer.value
            frame.pc += 1


@instruction
class Reroll(Rolling):
    variable: Variable
    picked: Local

    def sources(self) -> Sequence[Expr]:
        return self.variable, self.picked

    def pool_and_picked(self, state: State, frame: Frame) -> tuple[Pool, Pool]:
        return state.value(self.variable, frame.locals), state.value(self.picked, frame.locals)

    def run(self, state: State, frame: Frame) -> Prompt:
        picked = state.value(self.picked, frame.locals)
        if picked.sides == MIXED:
            raise mistake(self.span, "dice of different sizes were kept together, so these cannot be rolled again")
        return self._prompt(state, frame, "reroll", len(picked.dice), picked.sides)

    def resume(self, state: State, frame: Frame, answer: Accepted) -> None:
        pool, picked = self.pool_and_picked(state, frame)
        fresh = Pool.of(answer.value, pool.sides, rerolled=True)
        pool = pool.less(picked).more(fresh)
        self.land(state, frame, pool)
        text = f"{self.who(state, frame)} rerolls {shown(picked)} into {shown(fresh)}, and has {shown(pool)}"
        self._tell_roll(state, frame, text, answer, fresh)


def _treat(said: Saying) -> None:
    face, counts_as, dice = said.args
    pool = said.variable(dice)
    said.emit(Assign(pool, Treated(DICE, said.span, pool, face, counts_as)))


def _keep_in(said: Saying) -> None:
    dice, where = said.args
    source, store, kept = said.pool_of(dice), said.variable(where), said.held(dice)
    said.emit(Assign(source, LessDice(DICE, said.span, source, kept)))
    said.emit(Assign(store, MoreDice(DICE, said.span, store, kept)))


def _keep_only(said: Saying) -> None:
    said.emit(Assign(said.pool_of(said.args[0]), said.args[0]))


SENTENCES = (
    Sentence("treat {number} as {number} in {dice}", _treat, "Turns the dice that show the first face to the second."),
    Sentence("keep {dice} in {dice}", _keep_in, "Moves the dice out of their roll, and adds them to that state."),
    Sentence("keep {dice}", _keep_only, "Drops the other dice of the roll."),
)
