"""The planner as a player: it tells the prompts apart, and keeps to a line until the dice or the enemy change it."""

from collections import Counter
from collections.abc import Hashable
from contextlib import suppress
from functools import partial
from random import Random
from typing import Any

from rulelang.analysis.greedy import Greedy
from rulelang.analysis.planner import choices, placing
from rulelang.analysis.planner.activation import Line, Search, Step
from rulelang.analysis.planner.attacks import gap
from rulelang.analysis.planner.calendar import activations_left
from rulelang.analysis.planner.knowledge import Knowledge
from rulelang.analysis.planner.trying import ROUND_OF_SAMPLES, Trial, fingerprint, is_an_activation
from rulelang.analysis.planner.worth import Worth
from rulelang.engine import machine
from rulelang.engine.insight.actions import outlines
from rulelang.engine.insight.more_moves import Moves, enemies_by_distance, mover_of
from rulelang.engine.insight.scoring import scoring_places
from rulelang.engine.insight.secrets import with_secrets_of
from rulelang.engine.program.program import ACTOR
from rulelang.engine.program.state import State
from rulelang.engine.prompts.offer_prompts import ActionPrompt, ParameterPrompt
from rulelang.engine.prompts.prompt import DECLINE, Choice, IllegalAnswer, Option, Prompt
from rulelang.engine.prompts.table_prompts import PlacePrompt
from rulelang.engine.prompts.unit_prompts import UnitPlacePrompt
from rulelang.game import Game, state_of
from rulelang.language.diagnostics import RulesError
from rulelang.table.things import Thing

_OFTEN = 20  # times that one choice comes up in a round
_LEAD_IN = 4  # the answers that may lie between a choice and the activation that it prepares
_ACTIVATION = 0.25  # what one more of them is taken to gain


class Planner:
    def __init__(self, random: Random, effort: int = 1) -> None:
        self._random, self._effort = random, effort
        self._seats: dict[Thing, _Seat] = {}
        self._greedy = Greedy(random)

    def __call__(self, game: Game) -> Any:
        prompt, state = game.prompt, state_of(game)
        if not isinstance(prompt, Choice) or prompt.kind != "choice":
            return prompt.at_random(self._random)
        if state.code.asks:  # it cannot suppose anything of a table that only the players see
            return self._greedy(game)
        side = next(side for side in state.sides if side.id == prompt.side)
        known = with_secrets_of(state, side, None)
        # A supposed game can meet a mistake in the rules that play never does, and a secret can bar what seemed open.
        with suppress(RulesError, IllegalAnswer):
            if side not in self._seats:
                self._seats[side] = _Seat(Knowledge(known, side, self._random, self._effort))
            answer = self._seats[side].answer(known)
            if answer is not None:
                prompt.accept(answer)
                return answer
        return prompt.at_random(self._random)


class _Seat:
    """What the planner has learned for one side."""

    def __init__(self, known: Knowledge) -> None:
        self._known, self._side, self._effort, self._luck = known, known.side, known.effort, known.luck
        self._lines: dict[Hashable, Line] = {}  # the best line from each state, with the steps that are left of it
        self._step: Step | None = None
        self._times: Counter[object] = Counter()

    @property
    def _worth(self) -> Worth:
        return self._known.worth

    def answer(self, state: State) -> Any:
        line = state.frames[-1].op
        prompt = machine.run(state)
        if not isinstance(prompt, Choice) or state.frames[-1].op is not line:
            return None
        self._keep_up_with(state)
        if isinstance(prompt, ActionPrompt) and not self._is_a_plain_reaction(state, prompt):
            return self._action(state, prompt)
        if isinstance(prompt, Moves):
            return self._path(state, prompt)
        if isinstance(prompt, PlacePrompt | UnitPlacePrompt):
            return self._place(state, prompt)
        if prompt.expects != "option":
            return None
        if len(state.frames) > 1:
            return self._planned_choice(state, prompt) or choices.in_an_action(state, prompt, self._worth, self._effort)
        return self._in_the_sequence(state, prompt)

    def _keep_up_with(self, state: State) -> None:
        if state.round != self._known.round:
            self._lines.clear()
            self._times.clear()
        self._known.keep_up_with(state)

    def _search(self, actor: Thing) -> Search:
        return Search(self._known, actor)

    # ---- Actions

    def _is_a_plain_reaction(self, state: State, prompt: ActionPrompt) -> bool:
        """One that neither moves nor attacks is there to change the action that it answers."""
        offered = [
            outlines(state.code)[option.id] for option in prompt.options if option.id in state.code.program.actions
        ]
        return len(state.frames) > 1 and not any(action.move or action.target for action in offered)

    def _best_line(self, state: State, prompt: ActionPrompt) -> Line:
        if (key := fingerprint(state)) not in self._lines or not is_an_activation(state):
            search = self._search(prompt.actor)
            line = self._lines[key] = search.best(search.start(state, prompt))
            for count, step in enumerate(line.steps, 1):
                if step.has_dice:
                    break
                after = line.steps[count].state if count < len(line.steps) else line.state
                self._lines.setdefault(fingerprint(after), line._replace(steps=line.steps[count:]))
        return self._lines[key]

    def _action(self, state: State, prompt: ActionPrompt) -> str:
        self._step = next(iter(self._best_line(state, prompt).steps), None)
        return self._step.action if self._step else prompt.candidates[-1].id

    def _step_under_way(self, state: State) -> Step | None:
        step, frame = self._step, state.frames[-1]
        return (
            step if step and (step.action, step.names[ACTOR]) == (frame.routine.name, frame.locals.get(ACTOR)) else None
        )

    def _planned_choice(self, state: State, prompt: Choice) -> Option | None:
        step, offer = self._step_under_way(state), state.frames[-1].routine.offer
        if not (step and offer and isinstance(prompt, ParameterPrompt)):
            return None
        planned = [step.names[parameter.slot] for parameter in offer.parameters if parameter.name == prompt.name]
        return next(filter(None, (prompt.checked(one) for one in prompt.candidates if one.value in planned)), None)

    def _path(self, state: State, prompt: Moves) -> Any:
        step, mover = self._step_under_way(state), mover_of(prompt)
        if step and step.move and not step.has_dice and step.names[ACTOR] is mover:
            move, self._step = step.move, None
        elif state.decider(mover) is self._side:
            move = self._best_move(state, prompt)
        else:  # it pushes an enemy
            return max(prompt.options, key=lambda option: self._worth.total(self._after_moving(state, prompt, option)))
        return move if move is DECLINE else move.path if move.paths is None else move.paths

    def _after_moving(self, state: State, prompt: Moves, move: Option) -> State:
        trial = self._search(mover_of(prompt)).moved(state, prompt, move)
        if len(state.frames) > 1:
            trial.run(floor=1)
        else:
            machine.run(trial.state)
        return trial.state

    def _best_move(self, state: State, prompt: Moves) -> Option:
        search = self._search(mover_of(prompt))
        start = search.start(state)
        moves = [*self._known.aims.moves(prompt, start.lures), *(one for one in prompt.candidates if one is DECLINE)]
        return max(
            moves or prompt.options, key=lambda move: search.at(self._after_moving(state, prompt, move), start).worth
        )

    def _place(self, state: State, prompt: PlacePrompt | UnitPlacePrompt) -> Any:
        thing = placing.placed_thing(prompt)
        if thing.kind not in ("model", "unit") or state.roster[thing].side is not self._side:
            return None
        lures = self._known.lures(state, thing)
        if isinstance(prompt, UnitPlacePrompt):
            return placing.best_formation(prompt, lures).paths
        return placing.best_spot(prompt, lures, self._luck.random)

    # ---- Between actions

    def _in_the_sequence(self, state: State, prompt: Choice) -> Option:
        options = prompt.options
        if len(options) == 1:
            return options[0]
        first = Trial(state, self._luck).take(prompt, options[0])
        following = self._to_its_action(first)
        actor = following.actor if following else None
        if actor and options[0].value in (actor, state.roster[actor].unit):
            return self._who_acts(state, prompt)
        if actor and state.value(state.frames[-1].op.subject, state.frames[-1].locals) is actor:
            return self._preparation(state, prompt)
        self._times[state.frames[-1].op] += 1
        sequence = choices.InTheSequence(self._worth, self._known.cards, self._effort)
        return sequence.best(state, prompt, repeats=self._times[state.frames[-1].op] > _OFTEN)

    def _to_its_action(self, trial: Trial) -> ActionPrompt | None:
        """Plays on to the side's choice of action, if one follows closely."""

        def stops(prompt: Prompt) -> bool:
            return trial.answers > _LEAD_IN or prompt.expects in ("place", "places") or isinstance(prompt, ActionPrompt)

        prompt = trial.run(until=stops)
        return prompt if isinstance(prompt, ActionPrompt) and prompt.side == self._side.id else None

    def _preparation(self, state: State, prompt: Choice) -> Option:
        """The option after which the activation comes to most. Dice may cost the side the rest of its turn too."""
        worths: dict[Hashable, float] = {}
        turns: dict[Thing, int] = {}

        def outcome(option: Option, trial: Trial) -> float:
            following, after = self._to_its_action(trial.take(prompt, option)), trial.state
            if (key := fingerprint(after, with_dice=False)) not in worths:
                worths[key] = self._worth_of(after, following, bool(trial.rolls))
            return worths[key] + _ACTIVATION * activations_left(after, self._side, self._luck, turns)

        def mean(option: Option) -> float:
            return choices.mean_of(state, self._worth, ROUND_OF_SAMPLES * self._effort, partial(outcome, option))

        return max(choices.few(prompt.options, self._worth, 4 * self._effort), key=mean)

    def _worth_of(self, state: State, prompt: ActionPrompt | None, at_a_glance: bool) -> float:
        if prompt is None:
            return self._worth.total(state)
        if not at_a_glance:
            return self._best_line(state, prompt).worth
        search = Search(self._known, prompt.actor, at_a_glance=True)
        return search.best(search.start(state, prompt)).worth

    def _who_acts(self, state: State, prompt: Choice) -> Option:
        """The one that is nearest to an enemy or to a place that scores. More effort tries a few of them."""

        def nearness(option: Option) -> float:
            if not isinstance(actor := option.value, Thing):
                return 1e9
            return min(
                (gap(state, actor, one) for one in (*enemies_by_distance(state, actor)[:1], *places)), default=1e6
            )

        def gain(option: Option) -> float:
            trial = Trial(state, self._luck).take(prompt, option)
            if not (following := self._to_its_action(trial)):
                return 0.0
            search = self._search(following.actor)
            return (
                self._best_line(trial.state, following).worth - search.ended(search.start(trial.state, following)).worth
            )

        places = [place for place in scoring_places(state) if place.kind == "marker"]
        nearest = sorted(prompt.options, key=nearness)[: self._effort]
        return max(nearest, key=gain) if nearest[1:] else nearest[0]
