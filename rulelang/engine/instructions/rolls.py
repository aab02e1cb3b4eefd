"""Instructions that roll dice, pick among them and roll them again."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any, Literal, cast

from rulelang.engine.instructions.changes import Let
from rulelang.engine.instructions.instruction import Attempt, Changing, instruction
from rulelang.engine.instructions.needs import need_of
from rulelang.engine.judging.explain import Explainer, worked, written
from rulelang.engine.operations.expression import Expr, Name
from rulelang.engine.operations.names import Local, Variable
from rulelang.engine.operations.notes import Same
from rulelang.engine.operations.printed import PartOfDice
from rulelang.engine.program.op import Facts, Forking, Op, Role
from rulelang.engine.program.state import Frame, State
from rulelang.engine.prompts.dice_prompts import DiceChoice, Roll
from rulelang.engine.prompts.prompt import DECLINED, Accepted, Prompt
from rulelang.engine.world.aspects import Aspect
from rulelang.engine.world.dice import MIXED, Bonus, Pool
from rulelang.engine.world.die import whole
from rulelang.engine.world.values import as_data, shown
from rulelang.engine.world.world import Locals
from rulelang.language import limits
from rulelang.language.declarations.dice import dice_in_words
from rulelang.language.diagnostics import mistake
from rulelang.language.source import Span
from rulelang.table.table import Unknown


class Rolling(Changing):
    facts = Facts(Role.EFFECT, Forking.FORKS, Aspect.VALUES, shows_values=True)

    def land(self, state: State, frame: Frame, pool: Pool) -> None:
        """Goes on with these as the dice that it has. The odds give a whole class of rolls this way."""
        state.store(self.variable, frame.locals, pool)
        frame.pc += 1

    def _prompt(self, state: State, frame: Frame, name: str, dice: int, faces: int, purpose: str = "") -> Roll:
        text = self.heading(state, frame, f"{name} {dice_in_words(dice, faces)}{purpose}")
        return Roll(name, self.side(state, frame), text, dice, faces, self.secret)

    def _tell_roll(self, state: State, frame: Frame, text: str, pool: Pool, notes: list[str], /, **data: Any) -> None:
        """`pool` is all the dice of the roll as they now stand."""
        need = need_of(state, frame, self.variable) if pool.dice or pool.bonuses else None
        if need:
            text += f"; {need.outcome(pool)}"
            notes = notes + Explainer(state, need.names).modifiers(need.source)
        text += f" ({'; '.join(notes)})" if notes else ""
        outcome = need.outcome_as_data(pool) if need else {"needed": None, "passed": None}
        self.tell(state, frame, "roll", text, thing=self.who(state, frame).id, die=int(pool.sides), **data, **outcome)


def _as_given(handful: Expr, earlier: Sequence[Op]) -> Expr:
    count = handful.inner if isinstance(handful, Same) else handful
    setters = [op for op in earlier if isinstance(count, Local) and count.slot in op.writes()]
    is_a_parameter = len(setters) == 1 and isinstance(setters[0], Let) and not setters[0].name
    return cast(Let, setters[0]).value if is_a_parameter else handful


@instruction
class RollDice(Rolling):
    variable: Variable
    name: str
    handful: Expr
    extras: tuple[tuple[int, Expr], ...]  # what is added to the total, each with its sign
    is_a_digit: bool = False  # of a d66, so the player has to be told which

    def sources(self) -> Sequence[Expr]:
        return self.handful, *(extra for _, extra in self.extras)

    def bonuses(self, state: State, frame: Frame) -> tuple[Bonus, ...]:
        parts = Explainer(state, frame.locals).parts
        extras = (
            extra
            for extra in self.extras
            if not isinstance(extra[1], PartOfDice) or state.value(extra[1], frame.locals)
        )
        return tuple(Bonus.of(sign * part.amount, part.source) for sign, extra in extras for part in parts(extra))

    def run(self, state: State, frame: Frame) -> Prompt | None:
        # The bonuses are worked out too, so that a real table's question about one comes before the roll.
        _, count, *_ = [state.value(expr, frame.locals) for expr in self.reads()]
        dice = whole(count)
        if dice > limits.DICE:
            raise mistake(self.span, f"this rolls {dice:,} dice, and the limit is {limits.DICE:,}")
        if dice:
            purpose = f" as {self.name}" if self.is_a_digit else ""
            return self._prompt(state, frame, "roll", dice, self.handful.type.faces, purpose)
        self.resume(state, frame, Accepted([], []))
        return None

    def resume(self, state: State, frame: Frame, answer: Accepted) -> None:
        pool = Pool.of(answer.value, self.handful.type.faces)._replace(bonuses=self.bonuses(state, frame))
        if state.log is not None:
            self._tell_rolled(state, frame, pool, answer.record)
        self.land(state, frame, pool)

    def _tell_rolled(self, state: State, frame: Frame, pool: Pool, as_rolled: list[int]) -> None:
        counted = self._how_many(state, frame)
        how_many = f" ({written(counted)})" if len(counted) > 1 else ""
        notes = [f"dice from {counted[0].source}"] if len(counted) == 1 and counted[0].source else []
        called = f" as {self.name}" if isinstance(self.variable, Local) else ""
        faces = worked(pool) if pool.bonuses else shown(pool)
        dice = dice_in_words(len(pool.dice), pool.sides) if pool.dice or not pool.bonuses else "no dice"
        purpose = f"{self.wording.text(state.code, state, frame.locals).removesuffix('.')}: " if self.wording else ""
        text = f"{purpose}{self.who(state, frame)} rolls {dice}{how_many}{called}: {faces}"
        modifiers = [bonus._asdict() for bonus in pool.bonuses]
        self._tell_roll(state, frame, text, pool, notes, faces=as_rolled, modifiers=modifiers)

    def _how_many(self, state: State, frame: Frame) -> list[Bonus]:
        """Where the number of dice comes from. If a step was given it, that is where the step was called."""
        explainer, key = Explainer(state, frame.locals), (self, "given")
        if key not in state.code.plans:
            state.code.plans[key] = _as_given(self.handful, frame.routine.ops[: frame.pc])
        with suppress(Unknown):
            if explainer.value(given := state.code.plans[key]) == explainer.value(self.handful):
                return explainer.parts(given)
        return explainer.parts(self.handful)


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
        pool = state.value(self.selection, names)
        return [(self.span, f"the dice that it could take are: {shown(pool)}" if pool.dice else "it has no such dice")]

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
        if state.log is not None:
            self._tell_again(state, frame, picked, fresh, pool, answer.record)
        self.land(state, frame, pool)

    def _tell_again(self, state: State, frame: Frame, picked: Pool, fresh: Pool, pool: Pool, faces: list[int]) -> None:
        text = f"{self.who(state, frame)} rerolls {shown(picked)} into {shown(fresh)}, and has {shown(pool)}"
        dice = {"faces": faces, "modifiers": [], "replaced": as_data(picked), "pool": as_data(pool)}
        self._tell_roll(state, frame, text, pool, [], **dice)


class RollMore(Reroll):
    """Rolls one more die for each of some, which the variable holds. It then holds the new ones."""

    def run(self, state: State, frame: Frame) -> Prompt:
        picked = super().run(state, frame)
        assert isinstance(picked, Roll)
        return self._prompt(state, frame, "roll", picked.dice, picked.die)

    def _tell_again(self, state: State, frame: Frame, picked: Pool, fresh: Pool, pool: Pool, faces: list[int]) -> None:
        more = f"rolls {dice_in_words(len(fresh.dice), fresh.sides)} more for {shown(picked)}: {shown(fresh)}"
        self._tell_roll(state, frame, f"{self.who(state, frame)} {more}", fresh, [], faces=faces, modifiers=[])
