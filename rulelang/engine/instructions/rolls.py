"""Instructions that roll dice, pick among them and roll them again."""

from rulelang.engine.dice import MIXED, Bonus, Pool, whole
from rulelang.engine.dice_prompts import DiceChoice, Roll
from rulelang.engine.explain import Explainer, worked, written
from rulelang.engine.instruction import Instruction, resumes, runs
from rulelang.engine.instructions.changes import store
from rulelang.engine.prompts import DECLINED, Accepted, Prompt
from rulelang.engine.state import Frame, State
from rulelang.engine.values import shown
from rulelang.language import limits
from rulelang.language.diagnostics import mistake


def _roll_prompt(this: Instruction, state: State, frame: Frame, name: str, dice: int, faces: int) -> Roll:
    text = this.heading(state, frame, f"{name} {dice}d{faces}")
    return Roll(name, this.side(state, frame), text, dice, faces, this.op.secret)


@runs("roll")
def _roll(this: Instruction, state: State, frame: Frame) -> Prompt | None:
    dice = whole(this.values(state, frame)[1])  # the bonuses too, so that any question comes before the roll
    if dice > limits.DICE:
        raise mistake(this.op.span, f"this rolls {dice:,} dice, and the limit is {limits.DICE:,}")
    if dice:
        return _roll_prompt(this, state, frame, "roll", dice, this.op.args[1].type.faces)
    _rolled(this, state, frame, Accepted([], []))
    return None


def bonuses_of(this: Instruction, state: State, frame: Frame) -> tuple[Bonus, ...]:
    extras, parts = zip(this.data[1], this.op.args[2:], strict=True), Explainer(state, frame.locals).parts
    return tuple(Bonus.of(sign * part.amount, part.source) for sign, extra in extras for part in parts(extra))


def _tell_roll(this: Instruction, state: State, frame: Frame, text: str, answer: Accepted, rolled: Pool) -> None:
    who, modifiers = this.who(state, frame), [bonus._asdict() for bonus in rolled.bonuses]
    this.tell(state, frame, "roll", text, thing=who.id, die=rolled.sides, faces=answer.record, modifiers=modifiers)


@resumes("roll")
def _rolled(this: Instruction, state: State, frame: Frame, answer: Accepted) -> None:
    (place, handful), name, bonuses = this.op.args[:2], this.data[0], bonuses_of(this, state, frame)
    pool = Pool.of(answer.value, handful.type.faces)._replace(bonuses=bonuses)
    if state.log is not None:
        counted = Explainer(state, frame.locals).parts(handful)
        how_many = f" ({written(counted)})" if len(counted) > 1 else ""
        dice = f"{len(pool.dice)}d{pool.sides}{how_many}" + ("" if place.op == "state" else f" as {name}")
        text = f"{this.who(state, frame)} rolls {dice}: {worked(pool) if bonuses else shown(pool)}"
        _tell_roll(this, state, frame, text, answer, pool)
    store(state, frame.locals, place, pool)
    frame.pc += 1


@runs("pick dice")
def _pick(this: Instruction, state: State, frame: Frame) -> Prompt | None:
    (pool, number), (verb, how, all_or_none) = this.values(state, frame), this.data
    most = len(pool.dice) if how == "all" else whole(number, len(pool.dice))
    if not most or (how == "exactly" and all_or_none and most < number):
        frame.pc = this.jump
        return None
    sizes, optional = (1 if how == "up to" else most, most), this.op.optional or how == "up to"
    text = this.heading(state, frame, f"{verb} which of {shown(pool)}?")
    return DiceChoice(verb, this.side(state, frame), text, pool, sizes, optional, this.op.secret)


@resumes("pick dice")
def _picked(this: Instruction, state: State, frame: Frame, answer: Accepted) -> None:
    if answer.value is DECLINED:
        frame.pc = this.jump
    else:
        frame.locals[this.slot] = answer.value
        frame.pc += 1


@runs("reroll")
def _reroll(this: Instruction, state: State, frame: Frame) -> Prompt:
    picked = this.args[1](state, frame.locals)
    if picked.sides == MIXED:
        raise mistake(this.op.span, "dice of different sizes were kept together, so these cannot be rolled again")
    return _roll_prompt(this, state, frame, "reroll", len(picked.dice), picked.sides)


@resumes("reroll")
def _rerolled(this: Instruction, state: State, frame: Frame, answer: Accepted) -> None:
    pool, picked = this.values(state, frame)
    fresh = Pool.of(answer.value, pool.sides, rerolled=True)
    store(state, frame.locals, this.op.args[0], pool := pool.less(picked).more(fresh))
    text = f"{this.who(state, frame)} rerolls {shown(picked)} into {shown(fresh)}, and has {shown(pool)}"
    _tell_roll(this, state, frame, text, answer, fresh)
    frame.pc += 1
