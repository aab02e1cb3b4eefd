"""Instructions that decide what runs next."""

from collections.abc import Iterable, Sequence
from functools import cached_property

from rulelang.engine.instructions.instruction import Instruction, instruction
from rulelang.engine.instructions.sentence import Saying, Sentence
from rulelang.engine.judging.explain import Explainer, worked
from rulelang.engine.judging.verdicts import Contest, contest_in
from rulelang.engine.operations.expression import Expr, Name
from rulelang.engine.operations.pools import Total
from rulelang.engine.program.op import Facts, Forking, Label, Region, Role
from rulelang.engine.program.state import Activating, Frame, State
from rulelang.engine.prompts.prompt import Over
from rulelang.engine.world.aspects import Aspect
from rulelang.engine.world.values import as_data, shown
from rulelang.language.declarations.rulebook import ANY_ACTION
from rulelang.language.diagnostics import mistake
from rulelang.table.things import Thing


class _Bare(Instruction):
    """It holds no expression, and changes no name."""

    def reads(self) -> Sequence[Expr]:
        return ()

    def writes(self) -> Iterable[Name]:
        return ()


@instruction
class Jump(_Bare):
    to: Label
    facts = Facts(Role.PLUMBING, Forking.STRAIGHT, Aspect.NOTHING, shows_values=False)
    falls_through = False
    is_idle = True

    def exits(self) -> Iterable[Label]:
        return (self.to,)

    def run(self, state: State, frame: Frame) -> None:
        frame.pc = self.to.pc


class Loop(Jump):
    """The jump back at the end of a loop. It is run, so that a loop with nothing in it still counts as work."""

    is_idle = False


class Mark(_Bare):
    """It stands for a line that does nothing by itself, so that coverage can count it."""

    facts = Facts(Role.HEADING, Forking.STRAIGHT, Aspect.NOTHING, shows_values=False)
    is_idle = True

    def run(self, state: State, frame: Frame) -> None:
        frame.pc += 1


@instruction
class Branch(Instruction):
    test: Expr
    otherwise: Label
    verdict: bool | None = None  # whether the rules call it a success or a failure when the test holds
    is_a_row: bool = False  # of a table, where a test that fails means nothing
    facts = Facts(Role.PREPARING, Forking.STRAIGHT, Aspect.NOTHING, shows_values=False)

    def reads(self) -> Sequence[Expr]:
        return (self.test,)

    def writes(self) -> Iterable[Name]:
        return ()

    def exits(self) -> Iterable[Label]:
        return (self.otherwise,)

    def run(self, state: State, frame: Frame) -> None:
        holds = state.code.function(self.test)(state, frame.locals)
        if state.log is not None and (self._contest or self.verdict is not None or self.is_a_row):
            self._tell_test(state, frame, holds)
        frame.pc = frame.pc + 1 if holds else self.otherwise.pc

    @cached_property
    def _contest(self) -> Contest | None:
        """The log shows it worked out."""
        return contest_in(self.test, self.verdict) if self._may_be_told and not self.is_a_row else None

    @property
    def _may_be_told(self) -> bool:
        return self.secret or not self.test.is_secret

    def _tell_test(self, state: State, frame: Frame, holds: bool) -> None:
        if self._contest:
            self._tell_contest(state, frame, self._contest)
        if not (holds and self._may_be_told):
            return
        if self.is_a_row and any(isinstance(part, Total) for part in self.test.walk()):
            self.tell(state, frame, "announcement", f'{self._title(frame)}: the row is "{self.span.text}"')
        if self.verdict is not None and self.wording:
            self.tell(state, frame, "announcement", self.wording.text(state.code, state, frame.locals))

    def _tell_contest(self, state: State, frame: Frame, contest: Contest) -> None:
        value, sides = Explainer(state, frame.locals).value, contest.compare.args
        said = [worked(value(side.args[0])) if isinstance(side, Total) else shown(value(side)) for side in sides]
        rolled = 0 if isinstance(sides[0], Total) else 1
        need = contest.need_of(rolled)._replace(amount=value(sides[1 - rolled]))
        pool, totals = value(sides[rolled].args[0]), f"{self._title(frame)}: {said[0]} against {said[1]}"
        if not (state.log and state.log[-1].text.startswith(f"{totals};")):
            text, passed = f"{totals}; {sides[rolled].args[0].span.text} {need.verdict(pool)}", need.successes(pool) > 0
            self.tell(state, frame, "contest", text, totals=[as_data(value(side)) for side in sides], passed=passed)

    def _title(self, frame: Frame) -> str:
        if self.in_hook:
            return self.rule
        return frame.routine.name if frame.routine.offer or not self.within else self.within[-1].name


class Enter(_Bare):
    """The start of a named block, which is the innermost one round this instruction."""

    facts = Facts(Role.HEADING, Forking.STRAIGHT, Aspect.SEQUENCE, shows_values=False)

    def __init__(self, block: Region) -> None:
        self.block, self.is_idle = block, block.kind != "phase"

    def run(self, state: State, frame: Frame) -> None:
        if self.block.kind == "phase":
            who, name = self.who(state, frame), self.block.name
            self.tell(state, frame, "phase", name if who.kind == "game" else f"{who}: {name}", phase=name)
        frame.pc += 1


class NextRound(_Bare):
    facts = Facts(Role.EFFECT, Forking.STRAIGHT, Aspect.ROUND, shows_values=False)

    def run(self, state: State, frame: Frame) -> None:
        state.round += 1
        self.tell(state, frame, "round", f"Round {state.round}", round=state.round)
        frame.pc += 1


@instruction
class End(_Bare):
    block: str  # or ANY_ACTION
    facts = Facts(Role.EFFECT, Forking.LEAVES, Aspect.NOTHING, shows_values=False)

    def exits(self) -> Iterable[Label]:
        """For a block that is further out than the action, the action ends first."""
        return [
            region.end for region in self.within if self.block in (region.name, ANY_ACTION) or region.kind == "action"
        ]

    def run(self, state: State, frame: Frame) -> None:
        regions = (_round_about(outer, self.block) for outer in reversed(state.frames))
        if region := next(filter(None, regions), None):
            self.tell(state, frame, "announcement", f"{region.name} ends")
        if region or self.block == ANY_ACTION:
            _leave(frame, self.block)
        else:
            frame.pc += 1


def _round_about(frame: Frame, name: str) -> Region | None:
    return next((region for region in reversed(frame.op.within) if region.answers_to(name)), None)


def _leave(frame: Frame, name: str) -> None:
    """Leaves a block of this frame. For one further out the action ends first, with its `after` hooks."""
    region = _round_about(frame, name)
    if region is None and name != ANY_ACTION:
        frame.grant = frame.grant._replace(then_ends=name)
        region = _round_about(frame, ANY_ACTION)
    frame.pc = region.end.pc if region else len(frame.routine.ops) - 1


class Return(_Bare):
    facts = Facts(Role.PLUMBING, Forking.LEAVES, Aspect.HISTORY, shows_values=False)
    falls_through = False

    def run(self, state: State, frame: Frame) -> None:
        state.pop_action()
        outer = state.frames[-1]
        if frame.grant.then_ends:
            _leave(outer, frame.grant.then_ends)
        elif not isinstance(outer.op, Activating):  # an activation stays where it is, to offer the next action
            outer.pc += 1


class Finish(_Bare):
    """The game's sequence has run out, so every side draws."""

    facts = Facts(Role.PLUMBING, Forking.LEAVES, Aspect.NOTHING, shows_values=False)
    falls_through = False

    def _winners(self, state: State, frame: Frame) -> tuple[Thing, ...]:
        return tuple(state.sides) if state.sides[1:] else ()  # a lone player has not won

    def run(self, state: State, frame: Frame) -> Over:
        if state.winners is None:
            state.winners = self._winners(state, frame)
            result = Over(state.winners)
            self.tell(state, frame, "result", result.text, **result.details())
        return Over(state.winners)


@instruction
class Victory(Finish):
    sides: Expr
    facts = Facts(Role.EFFECT, Forking.LEAVES, Aspect.NOTHING, shows_values=False)

    def reads(self) -> Sequence[Expr]:
        return (self.sides,)

    def _winners(self, state: State, frame: Frame) -> tuple[Thing, ...]:
        return tuple(state.value(self.sides, frame.locals))


@instruction
class Announce(_Bare):
    text: str
    facts = Facts(Role.EFFECT, Forking.STRAIGHT, Aspect.NOTHING, shows_values=False)

    def run(self, state: State, frame: Frame) -> None:
        self.tell(state, frame, "announcement", self.text)
        frame.pc += 1


def _misplaced(said: Saying) -> None:
    """Where it belongs, the compiler acts on it itself."""
    raise mistake(said.span, "this line cannot stand here", "put it at the top of a step that is at the left margin")


UNLESS_HOOKED = Sentence("skip unless hooked", _misplaced, "The step runs only if a rule hooks it, or a step in it.")
SENTENCES = (
    Sentence("announce {name}", lambda said: said.emit(Announce(said.name)), "Puts the text in the log."),
    UNLESS_HOOKED,
)
