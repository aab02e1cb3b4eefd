"""Searches the actions of one activation, or of one reaction.

A *line* is a series of actions. A move is tried to a few chosen aims. An action with dice is not followed into any
one outcome: the line goes on as if it had only been paid for, with its mean gain to its credit, and the planner
searches again once the dice have fallen.
"""

from collections.abc import Hashable, Iterator
from itertools import islice
from statistics import fmean
from typing import NamedTuple

from rulelang.analysis.planner.attacks import gap
from rulelang.analysis.planner.knowledge import Knowledge
from rulelang.analysis.planner.lures import Lures
from rulelang.analysis.planner.trying import ROUND_OF_SAMPLES, Trial, is_an_activation
from rulelang.analysis.planner.worth import accounts
from rulelang.engine import machine
from rulelang.engine.insight.actions import Outline, outlines
from rulelang.engine.insight.more_moves import Moves, bases_of, enemies_by_distance, mover_of
from rulelang.engine.insight.scoring import scoring
from rulelang.engine.instructions.options import pay
from rulelang.engine.judging.legality import Judge
from rulelang.engine.program.program import ACTOR
from rulelang.engine.program.state import State
from rulelang.engine.prompts.offer_prompts import ActionPrompt
from rulelang.engine.prompts.prompt import DECLINED, Accepted, Option, Prompt
from rulelang.engine.world.setup import Done
from rulelang.engine.world.world import Locals
from rulelang.table.things import Thing

_DEPTH = 4
_LONGEST_ACTIVATION = 30  # so that a free action which can be repeated is not, for ever
_TARGETS = 4
_BINDINGS = 8
_FINALISTS = 6
_CAUTION = 0.2  # the share of a threat that is counted
_EFFORT = 0.002  # against an action that changes nothing
_CURIOSITY = 0.003  # for one that changes some state: the designer will have meant it to be of use


class Step(NamedTuple):
    state: State  # that it is taken in
    action: str
    names: Locals
    move: Option | None = None
    has_dice: bool = False


class Line(NamedTuple):
    state: State
    prompt: ActionPrompt | None  # None once no more actions can be taken
    lures: Lures
    credit: float
    steps: tuple[Step, ...]
    worth: float = 0.0


class Search:
    def __init__(self, known: Knowledge, actor: Thing, at_a_glance: bool = False) -> None:
        """A glance tries the fewest moves, and leaves threats out."""
        self._known, self._actor, self._is_a_glance = known, actor, at_a_glance
        self._attacks, self._worth, self._effort = known.attacks, known.worth, known.effort
        self._lures_after: dict[Hashable, Lures] = {}  # by the actions so far that were not moves

    def start(self, state: State, prompt: ActionPrompt | None = None) -> Line:
        return self._line(state, prompt, self._known.lures(state, self._actor), 0, ())

    def at(self, state: State, start: Line) -> Line:
        """The end of a line that only moves, with the threat counted."""
        return self.ended(self._line(state, None, start.lures, 0, ()))

    def best(self, start: Line) -> Line:
        """With the threat and the end of the activation counted in its worth."""
        lines, level = [start], [start]
        for depth in range(_DEPTH if len(start.state.done.get(self._actor, ())) < _LONGEST_ACTIVATION else 0):
            level.sort(key=lambda line: -line.worth)
            width = 2 if self._is_a_glance else (12 if depth < 2 else 2) * self._effort
            level = [child for rank, line in enumerate(level[:width]) for child in self._children(line, rank)]
            lines += level
        lines.sort(key=lambda line: -line.worth)
        best: Line | None = None
        for line in islice(filter(_may_end, lines), _FINALISTS * self._effort):
            if best and line.worth <= best.worth:
                break
            line = self.ended(line)
            best = line if best is None or line.worth > best.worth else best
        return best or lines[0]

    def ended(self, line: Line) -> Line:
        worth, state, start = line.worth, line.state, line.steps[0].state if line.steps else line.state
        if line.prompt and is_an_activation(state):
            after = state.copy()
            after.frames[-1].pc += 1
            machine.run(after)
            worth += self._worth.standing(after) - self._worth.standing(state)
        if state.standing(self._actor) and state.winners is None and not self._is_a_glance:
            worth -= _CAUTION * self._attacks.threat(self._known.settled(start, state, self._actor), self._actor)
        return line._replace(worth=worth)

    def _line(
        self, state: State, prompt: ActionPrompt | None, lures: Lures, credit: float, steps: tuple[Step, ...]
    ) -> Line:
        worth = self._worth.total(state) + lures.pull(bases_of(state, self._actor)) + credit
        return Line(state, prompt, lures, credit, steps, worth)

    def _children(self, line: Line, rank: int) -> Iterator[Line]:
        """Moves are dear, so only the best lines go on with one, and only the first kind of move is tried widely."""
        if line.prompt is None:
            return
        widely = True
        for candidate in line.prompt.candidates:
            if candidate.value is DECLINED:
                continue
            action, judge = outlines(line.state.code)[candidate.id], line.prompt.judge(candidate.id)
            if action.target:
                yield from self._attacking(line, action, judge)
            elif not action.move:
                yield from (self._doing(line, action, names) for names in self._ways(judge))
            elif rank < self._effort or (
                not self._is_a_glance and rank < 3 * self._effort and not any(step.move for step in line.steps)
            ):
                for names in islice(self._ways(judge), 2):
                    yield from self._moving(line, action, names, widely)
                    widely = False

    def _ways(self, judge: Judge) -> Iterator[Locals]:
        for binding in islice(judge.bindings(), _BINDINGS * self._effort):
            chosen = zip(judge.offer.parameters, binding.values, strict=True)
            yield {ACTOR: self._actor} | {parameter.slot: value for parameter, value in chosen}

    def _attacking(self, line: Line, action: Outline, judge: Judge) -> Iterator[Line]:
        """Only the best way to make it, of those against the nearest targets."""
        state, target = line.state, action.target
        assert target
        if not any(name == target.name for name, _ in judge.grant.given):
            near = enemies_by_distance(state, self._actor)
            if "model" not in target.choices.type.kinds:
                near = list(dict.fromkeys(state.roster[enemy].unit for enemy in near))
            friends = state.roster.parts(state.roster[self._actor].side, target.choices.type.kind)
            given = tuple((target.name, one) for one in (*near[: _TARGETS * (1 + self._effort)], *friends))
            judge.grant = judge.grant._replace(given=judge.grant.given + given)
        ways = sorted(self._ways(judge), key=lambda names: gap(state, self._actor, names[target.slot]))
        gains = [(self._attacks.gain(state, action, names), names) for names in ways[: _TARGETS * self._effort]]
        if gains:
            gain, names = max(gains, key=lambda pair: pair[0])
            yield (
                self._on_credit(line, action, names, gain, judge.grant.free)
                if gain
                else self._doing(line, action, names)
            )

    def _on_credit(self, line: Line, action: Outline, names: Locals, gain: float, free: bool) -> Line:
        state, parameters = line.state.copy(), action.offer.parameters
        if not free:
            pay(state, dict(names), action.offer)
        done = Done(action.offer.name, tuple((parameter.name, names[parameter.slot]) for parameter in parameters))
        state.done = {**state.done, self._actor: (*state.done.get(self._actor, ()), done)}
        prompt = machine.run(state) if is_an_activation(state) else None
        step = Step(line.state, action.offer.name, names, has_dice=True)
        following = prompt if isinstance(prompt, ActionPrompt) else None
        return self._line(state, following, line.lures, line.credit + gain - _EFFORT, (*line.steps, step))

    def _begun(self, line: Line, action: Outline, names: Locals, sample: int = 0) -> Trial:
        assert line.prompt
        free = line.prompt.judge(action.offer.name).grant.free
        return Trial(line.state, self._worth.luck, sample).begin(action, names, free)

    def _doing(self, line: Line, action: Outline, names: Locals) -> Line:
        step, outcomes = Step(line.state, action.offer.name, names), list[Line]()
        for sample in range(ROUND_OF_SAMPLES):
            trial = self._begun(line, action, names, sample)
            outcomes.append(self._finished(line, trial, step))
            if not trial.rolls:
                return outcomes[0]
        assert line.prompt
        gain = fmean(outcome.worth for outcome in outcomes) - line.worth
        return self._on_credit(line, action, names, gain, line.prompt.judge(step.action).grant.free)

    def _moving(self, line: Line, action: Outline, names: Locals, widely: bool) -> Iterator[Line]:
        trial = self._begun(line, action, names)
        prompt = trial.run(len(line.state.frames), until=self._is_its_move)
        if not isinstance(prompt, Moves):
            yield self._doing(line, action, names)
            return
        is_first = not (self._is_a_glance or any(step.move for step in line.steps))
        for move in self._known.aims.moves(prompt, line.lures, widely and is_first):
            step = Step(line.state, action.offer.name, names, move, bool(trial.rolls))
            yield self._finished(line, self.moved(trial.state, prompt, move), step)

    def moved(self, state: State, prompt: Moves, move: Option) -> Trial:
        trial = Trial(state, self._worth.luck)
        machine.resume(trial.state, prompt, Accepted(move.value, None))
        return trial

    def _is_its_move(self, prompt: Prompt) -> bool:
        return isinstance(prompt, Moves) and mover_of(prompt) is self._actor

    def _finished(self, line: Line, trial: Trial, step: Step) -> Line:
        """The line after an action that is under way."""
        before, state = line.state, trial.state
        trial.run(len(before.frames))
        goes_on = state.winners is None and is_an_activation(before) and state.frames[-1].op is before.frames[-1].op
        prompt = machine.run(state) if goes_on and state.can_act(self._actor) else None
        lures, credit = line.lures, line.credit - _EFFORT
        if step.move and any(before.values[field] != state.values[field] for field in scoring(state.code).bearing):
            lures = self._known.lures(state, self._actor)
        elif not step.move and _changes_something(before, state):
            deeds = tuple((one.action, *one.names.values()) for one in (*line.steps, step) if not one.move)
            if trial.rolls or deeds not in self._lures_after:
                self._lures_after[deeds] = self._known.lures(state, self._actor)
            lures = self._lures_after[deeds]
            credit += _CURIOSITY * all(done.action != step.action for done in before.done.get(self._actor, ()))
        following = prompt if isinstance(prompt, ActionPrompt) else None
        return self._line(state, following, lures, credit, (*line.steps, step))


def _may_end(line: Line) -> bool:
    """Whether the player could stop here. An action that must be taken has no way to decline it."""
    prompt = line.prompt
    return prompt is None or (prompt.candidates[-1].value is DECLINED and bool(prompt.checked(prompt.candidates[-1])))


def _changes_something(before: State, after: State) -> bool:
    """Other than by paying for itself."""
    paid = accounts(before.code)
    changed = any(column != after.values[field] for field, column in before.values.items() if field not in paid)
    return (
        changed
        or before.surroundings_identity()[:3] != after.surroundings_identity()[:3]
        or before.cards != after.cards
    )
