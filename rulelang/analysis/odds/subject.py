"""What a question about odds is about: an action or a step in one state, and a measure over it."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, cast

from rulelang.analysis.liveness import live_slots
from rulelang.analysis.odds.watching import OddsError
from rulelang.compiler.compiling import compile_step
from rulelang.engine import referee
from rulelang.engine.judging.legality import Judge
from rulelang.engine.operations.expression import Expr
from rulelang.engine.program.program import ACTOR, Program, Routine
from rulelang.engine.program.state import Frame, Grant, State
from rulelang.engine.prompts.offer_prompts import ActionPrompt
from rulelang.engine.prompts.prompt import IllegalAnswer, options_for
from rulelang.game import Game, code_for, state_of
from rulelang.language.diagnostics import folded, listed, suggestion
from rulelang.table.things import Thing

_compile_step = lru_cache(maxsize=16)(compile_step)


@dataclass
class Subject:
    program: Program
    start: State  # with the frame of the action or step in place
    depth: int  # of that frame
    measure_name: str
    measure: Expr
    side: str  # which raises the measure; the others lower it

    def value(self, state: State, frame: Frame) -> float:
        value: float = state.code.function(self.measure)(state, frame.locals)
        return value

    def sign(self, side: str | None) -> int:
        """1 for the side that raises the measure, and -1 for any other."""
        return 1 if side == self.side else -1

    @property
    def baseline(self) -> State:
        """What the measure's `change in` is counted from."""
        return cast(State, self.start.baseline or self.start)

    def put_stats(self, stats: Mapping[tuple[Thing, str], object]) -> None:
        """In place of the printed ones."""
        self.start.baseline = baseline = self.baseline.copy()
        for (thing, name), value in stats.items():
            for state in (self.start, baseline):
                state.roster = state.roster.with_stats(thing, {name: value})

    def again(self, state: State, frame: Frame) -> bool:
        """Begins the same action anew, for free, if it is still legal."""
        offer = frame.routine.offer
        if offer is None or frame.grant.then_ends or len(state.frames) <= self.depth or state.winners is not None:
            return False
        grant = Grant(True, tuple((p.name, frame.locals[p.slot]) for p in offer.parameters))
        model = frame.locals[ACTOR]
        if not state.can_act(model) or Judge.of_action(state, offer.name, model, grant).questions() is None:
            return False
        if self.depth == 1:
            state.forget_losses()
        state.frames[self.depth :] = [Frame(frame.routine, 0, {ACTOR: model}, grant)]
        return True


def spelled(wanted: str, names: Iterable[str], what: str) -> str:
    known = list(names)
    for name in known:
        if folded(name) == folded(str(wanted)):
            return name
    raise OddsError(f'there is no {what} called "{wanted}"; {suggestion(str(wanted), known) or "there are none"}')


def subject_of(state: State, measure: str | None, depth: int | None = None) -> Subject:
    """The rest of a frame, by default the top one."""
    depth, program = depth or len(state.frames) - 1, state.code.program
    frame = state.frames[depth]
    routine, declared = frame.routine, program.book.measures
    name = next(iter(routine.measures), None) if measure is None else spelled(measure, declared, "measure")
    if name not in routine.measures:
        fitting = [
            action for action, other in program.actions.items() if (name in other.measures if name else other.measures)
        ]
        hint = f"it fits {listed(fitting, 'and')}" if name else f"there are measures for {listed(fitting, 'and')}"
        hint = hint if fitting else "write one like: measure Harm: change in target's Hurt"
        raise OddsError(f"{f'{name} does not fit' if name else 'no measure fits'} {routine.name}; {hint}")
    return Subject(program, state, depth, name, routine.measures[name], state.decider(frame.locals[ACTOR]).id)


def subject_for(game: Game, name: str, measure: str | None, given: Mapping[str, Any]) -> Subject:
    state = state_of(game).copy()
    state.baseline, program = state_of(game), state.code.program
    name = spelled(name, [*program.actions, *program.book.steps], "action or step")
    if name in program.actions:
        _begin_action(game, state, program.actions[name], given)
    else:
        if program.book.steps[name].span not in program.expanded:
            raise OddsError(f"nothing in the rules leads to the step {name}")
        program, routine = _compile_step(program, name)
        state.code = code_for(program, state.code.asks)
        state.frames.append(Frame(routine, 0, _inputs(state, routine, given), Grant()))
    return subject_of(state, measure)


def subject_under_way(game: Game, measure: str | None) -> Subject:
    """The rest of the innermost action that has the measure, counted from now."""
    state = state_of(game).copy()
    state.baseline = state_of(game)
    depths = [depth for depth, frame in enumerate(state.frames) if frame.routine.measures]
    if not depths:
        raise OddsError("no action with a measure is under way")
    return subject_of(state, measure, depths[-1])


def _begin_action(game: Game, state: State, routine: Routine, given: Mapping[str, Any]) -> None:
    prompt, offer = game.prompt, routine.offer
    assert offer
    if not isinstance(prompt, ActionPrompt) or not any(option.id == offer.name for option in prompt.candidates):
        raise OddsError(f'{offer.name} is not on offer now: the game is at "{prompt.text}"')
    judge = prompt.judge(offer.name)
    picked = {
        spelled(name, [p.name for p in offer.parameters], f"choice in {offer.name}"): v for name, v in given.items()
    }
    grant = judge.grant._replace(given=(*judge.grant.given, *_values(judge, picked)))
    model = judge.names[ACTOR]
    judge = Judge.of_action(state, offer.name, model, grant)
    if judge.questions() is None:
        raise OddsError(str(IllegalAnswer(f"{offer.name} is not allowed", judge.reasons())))
    state.push_action(routine, model, grant)


def _values(judge: Judge, picked: dict[str, Any]) -> list[tuple[str, object]]:
    """The named values, from all that each parameter could be whatever the earlier ones are."""
    found: list[tuple[str, object]] = []
    for level, parameter in enumerate(judge.offer.parameters):
        choices = judge.open_choices(level)[0]
        if parameter.name in picked:
            options = {
                option.id: option.value for option in options_for(choices, parameter.choices.type, judge.state.roster)
            }
            what = f'{parameter.name} among "{parameter.choices.span.text}"'
            choices = (options[spelled(picked[parameter.name], options, what)],)
            found.append((parameter.name, choices[0]))
        if choices:
            judge.names[parameter.slot] = choices[0]
    return found


def _inputs(state: State, routine: Routine, given: Mapping[str, Any]) -> dict[int, Any]:
    """A step is about the acting model, its unit or its side, unless `it` names another."""
    named = {spelled(name, routine.inputs, f"name in {routine.name}"): value for name, value in given.items()}
    needed, names = live_slots(routine)[0], dict[int, Any]()
    for name, local in reversed(routine.inputs.items()):
        if name in named and local.type.is_thing:
            names[local.slot] = _thing(state, str(named[name]), local, names.get(ACTOR, state.active))
        elif name in named and local.type.is_amount and str(named[name]).rstrip('+"').isdecimal():
            names[local.slot] = int(str(named[name]).rstrip('+"'))
        elif name == "it" and (state.active.kind == "model" or local.type.kind == "game"):
            names[ACTOR] = _owner_in_hand(state, local.type.kind)
        elif name == "it" or local.slot in needed:
            raise OddsError(f'{routine.name} needs "{name}", which is {local.type}')
    return names


def _owner_in_hand(state: State, kind: str) -> Thing:
    return state.roster[state.active].owner(kind) if kind in ("model", "unit", "side") else state.game


def _thing(state: State, id: str, local: Expr, near: Thing) -> Thing:
    own = [weapon for weapon in state.roster.parts(near, "weapon") if folded(weapon.id) == folded(id)]
    try:
        found = own or referee.things_called(state, id)
    except IllegalAnswer as refusal:
        raise OddsError(refusal.message) from None
    for thing in (*found, state.roster[found[0]].unit, state.roster[found[0]].side):
        if thing.kind in local.type.kinds:
            return thing
    raise OddsError(f"{id} is not {local.type}")
