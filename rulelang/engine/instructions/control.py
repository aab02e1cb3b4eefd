"""Instructions that decide what runs next."""

from rulelang.engine.explain import Explainer, worked
from rulelang.engine.instruction import Instruction, runs
from rulelang.engine.prompts import Over
from rulelang.engine.state import Frame, State
from rulelang.engine.values import shown
from rulelang.language.program import Expr
from rulelang.language.rulebook import ANY_ACTION


@runs("jump", "loop")
def _jump(this: Instruction, state: State, frame: Frame) -> None:
    frame.pc = this.jump


@runs("hook")
def _pass(this: Instruction, state: State, frame: Frame) -> None:
    frame.pc += 1


@runs("branch")
def _branch(this: Instruction, state: State, frame: Frame) -> None:
    holds = this.args[0](state, frame.locals)
    if state.log is not None and (contest := _contest(this.op.args[0])):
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
    text = f"{title}: {sides[0]} against {sides[1]}"
    if not (state.log and state.log[-1].text == text):
        this.tell(state, frame, "contest", text, totals=[value(side) for side in contest.args])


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


@runs("end")
def _end(this: Instruction, state: State, frame: Frame) -> None:
    """Leaves the innermost block of that name, and any action begun inside it."""
    for depth in reversed(range(len(state.frames))):
        for region in reversed(state.frames[depth].op.within):
            if region.name == this.data or (this.data == ANY_ACTION and region.kind == "action"):
                this.tell(state, frame, "announcement", f"{region.name} ends")
                while len(state.frames) > depth + 1:
                    state.pop_action()
                state.frames[depth].pc = region.end.pc
                return
    frame.pc += 1


@runs("return")
def _return(this: Instruction, state: State, frame: Frame) -> None:
    state.pop_action()
    if state.frames[-1].op.kind == "perform":
        state.frames[-1].pc += 1


@runs("victory", "finish")
def _finish(this: Instruction, state: State, frame: Frame) -> Over:
    if state.winners is None:
        state.winners = this.args[0](state, frame.locals) if this.args else tuple(state.sides)
        result = Over(state.winners)
        this.tell(state, frame, "result", result.text, **result.details())
    return Over(state.winners)
