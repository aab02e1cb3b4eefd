"""Instructions that decide what runs next."""

from rulelang.engine.explain import Explainer, worked
from rulelang.engine.instruction import Instruction, runs
from rulelang.engine.prompts import Over
from rulelang.engine.state import Frame, State
from rulelang.engine.values import as_data, shown
from rulelang.language.program import Expr, Reads, Region
from rulelang.language.rulebook import ANY_ACTION


@runs("jump", "loop")
def _jump(this: Instruction, state: State, frame: Frame) -> None:
    frame.pc = this.jump


@runs("mark")
def _mark(this: Instruction, state: State, frame: Frame) -> None:
    """It stands for a line that does nothing by itself, so that coverage can count it."""
    frame.pc += 1


@runs("branch")
def _branch(this: Instruction, state: State, frame: Frame) -> None:
    holds = this.args[0](state, frame.locals)
    contest = _contest(this.op.args[0]) if state.log is not None else None
    if contest and (this.op.secret or not contest.reads & Reads.SECRET):
        _tell_contest(this, state, frame, contest)
    frame.pc = frame.pc + 1 if holds else this.jump


def _contest(test: Expr) -> Expr | None:
    """A comparison of the total of some dice, which the log shows worked out."""
    while test.op in ("not", "term", "line"):
        test = test.args[0]
    return test if test.op == "compare" and any(side.op == "total" for side in test.args) else None


def _tell_contest(this: Instruction, state: State, frame: Frame, contest: Expr) -> None:
    value = Explainer(state, frame.locals).value
    sides = [worked(value(side.args[0])) if side.op == "total" else shown(value(side)) for side in contest.args]
    title = frame.routine.name if frame.routine.offer or not this.op.within else this.op.within[-1].name
    text = f"{this.op.rule if this.op.in_hook else title}: {sides[0]} against {sides[1]}"
    if not (state.log and state.log[-1].text == text):
        this.tell(state, frame, "contest", text, totals=[as_data(value(side)) for side in contest.args])


@runs("enter")
def _enter(this: Instruction, state: State, frame: Frame) -> None:
    if this.data[0] == "phase":
        who, name = this.who(state, frame), this.data[1]
        this.tell(state, frame, "phase", name if who.kind == "game" else f"{who}: {name}", phase=name)
    frame.pc += 1


@runs("round")
def _round(this: Instruction, state: State, frame: Frame) -> None:
    state.round += 1
    this.tell(state, frame, "round", f"Round {state.round}", round=state.round)
    frame.pc += 1


@runs("forget")
def _forget(this: Instruction, state: State, frame: Frame) -> None:
    for slot in this.data:
        frame.locals.pop(slot, None)
    frame.pc += 1


@runs("end")
def _end(this: Instruction, state: State, frame: Frame) -> None:
    if region := next(filter(None, (_round_about(outer, this.data) for outer in reversed(state.frames))), None):
        this.tell(state, frame, "announcement", f"{region.name} ends")
    if region or this.data == ANY_ACTION:
        _leave(frame, this.data)
    else:
        frame.pc += 1


def _round_about(frame: Frame, name: str) -> Region | None:
    regions = reversed(frame.op.within)
    return next((r for r in regions if r.name == name or (name == ANY_ACTION and r.kind == "action")), None)


def _leave(frame: Frame, name: str) -> None:
    """Leaves a block of this frame. For one further out the action ends first, with its `after` hooks."""
    region = _round_about(frame, name)
    if region is None and name != ANY_ACTION:
        frame.grant = frame.grant._replace(then_ends=name)
        region = _round_about(frame, ANY_ACTION)
    frame.pc = region.end.pc if region else len(frame.routine.ops) - 1


@runs("return")
def _return(this: Instruction, state: State, frame: Frame) -> None:
    state.pop_action()
    outer = state.frames[-1]
    if frame.grant.then_ends:
        _leave(outer, frame.grant.then_ends)
    elif outer.op.kind == "perform":
        outer.pc += 1


@runs("victory", "finish")
def _finish(this: Instruction, state: State, frame: Frame) -> Over:
    if state.winners is None:
        state.winners = this.args[0](state, frame.locals) if this.args else tuple(state.sides)
        result = Over(state.winners)
        this.tell(state, frame, "result", result.text, **result.details())
    return Over(state.winners)
