"""Plays a supposed game a little way on, with the planner's own dice and with answers that take no thought."""

from collections import Counter
from collections.abc import Callable, Hashable
from random import Random
from typing import Any

from rulelang.engine import machine
from rulelang.engine.insight.actions import Outline
from rulelang.engine.instructions.acting import TakeActions
from rulelang.engine.instructions.options import Bind
from rulelang.engine.instructions.rolls import RollDice
from rulelang.engine.operations.names import StateOf
from rulelang.engine.program.offer import Offer
from rulelang.engine.program.program import ACTOR
from rulelang.engine.program.state import Grant, State
from rulelang.engine.prompts.dice_prompts import Roll
from rulelang.engine.prompts.offer_prompts import ActionPrompt
from rulelang.engine.prompts.prompt import DECLINE, Accepted, Choice, Option, Prompt
from rulelang.engine.prompts.table_prompts import LEAST
from rulelang.engine.world.world import Locals
from rulelang.language.declarations.types import DICE

ROUND_OF_SAMPLES = 6
_MOST_ANSWERS = 300  # in one trial, so that a choice which can be repeated for ever is not

Stop = Callable[[Prompt], bool]


class Luck:
    """Numbered samples of how the dice could fall.

    A sample gives the same dice to the same line whatever else happens, so two options are compared on equal luck.
    In each round of six samples, every die shows each sixth of its range once.
    """

    def __init__(self, random: Random) -> None:
        self.random = random
        self._rounds: dict[Hashable, list[float]] = {}

    def share(self, die: Hashable, sample: int) -> float:
        """From 0 to 1."""
        round, place = divmod(sample, ROUND_OF_SAMPLES)
        if (shares := self._rounds.get((die, round))) is None:
            sixths = self.random.sample(range(ROUND_OF_SAMPLES), ROUND_OF_SAMPLES)
            shares = self._rounds[die, round] = [(n + self.random.random()) / ROUND_OF_SAMPLES for n in sixths]
        return shares[place]


class Trial:
    """One supposed future, on a copy of the state."""

    def __init__(self, state: State, luck: Luck, sample: int = 0) -> None:
        self.state, self._luck, self._sample = state.copy(), luck, sample
        self.rolls: list[Hashable] = []  # the dice of each roll and what was added to them, or None for a draw
        self.answers = 0
        self._times: Counter[object] = Counter()

    def take(self, prompt: Choice, option: Option) -> "Trial":
        machine.resume(self.state, prompt, prompt.accepted(option))
        return self

    def begin(self, action: Outline, names: Locals, free: bool = False) -> "Trial":
        """Starts an action whose choices are made, without judging it again."""
        given = tuple((parameter.name, names[parameter.slot]) for parameter in action.offer.parameters)
        waived = frozenset(clause.span for clause in action.offer.clauses)
        self.state.push_action(action.routine, names[ACTOR], Grant(free, given, waived=waived))
        frame = self.state.frames[-1]
        while (op := frame.op).is_idle or (isinstance(op, Bind) and op.offer is action.offer):
            if isinstance(op, Bind):
                frame.locals[op.slot] = names[op.slot]
            frame.pc = op.successors(frame.pc)[0]
        return self

    def run(self, floor: int = 0, until: Stop | None = None, course: machine.Course | None = None) -> Prompt:
        """To the end of all but `floor` frames, to the next activation, or to a choice that `until` wants."""

        def answer(prompt: Prompt) -> Accepted | None:
            if prompt.kind == "choice" and (is_an_activation(self.state) or (until and until(prompt))):
                return None
            return self.answer(prompt) if self.answers < _MOST_ANSWERS else None

        return machine.run(self.state, answer, course, floor)

    def answer(self, prompt: Prompt) -> Accepted | None:
        self.answers += 1
        if prompt.kind == "chance":
            return self._by_luck(prompt)
        if prompt.kind != "choice":
            return None
        option = offhand(prompt) if isinstance(prompt, Choice) else None
        if isinstance(prompt, Choice) and option and prompt.expects in ("option", "path", "place"):
            return prompt.accepted(option)
        return prompt.accept(option or prompt.at_random(self._luck.random))

    def _by_luck(self, prompt: Prompt) -> Accepted:
        line = self.state.frames[-1].op
        self._times[line] += 1
        share, nth = self._luck.share, self._times[line]
        if isinstance(prompt, Roll):
            added = (
                line.bonuses(self.state, self.state.frames[-1]) if isinstance(line, RollDice) and line.extras else ()
            )
            self.rolls.append((prompt.dice, prompt.die, added))
            faces = [int(share((line, nth, die), self._sample) * prompt.die) + 1 for die in range(prompt.dice)]
            return Accepted(faces, faces)
        self.rolls.append(None)
        options = prompt.options
        return prompt.accept(options[int(share((line, nth), self._sample) * len(options))])


def is_an_activation(state: State) -> bool:
    return isinstance(state.frames[-1].op, TakeActions)


def offhand(prompt: Choice) -> Option | None:
    """Stays put, makes no reaction and spends nothing of its side's. Otherwise it takes the first option."""
    candidates = prompt.candidates
    if prompt.expects in ("path", "paths"):
        return DECLINE if DECLINE in candidates else prompt.checked(LEAST) or next(prompt.legal(), None)
    if candidates and candidates[-1] is DECLINE:
        if isinstance(prompt, ActionPrompt):
            return DECLINE
        candidates = [option for option in candidates if not _costs_the_side(option.value)]
    return next(filter(None, map(prompt.checked, candidates)), None)


def _costs_the_side(choice: Any) -> bool:
    costs = choice.costs if isinstance(choice, Offer) else ()
    return any(isinstance(cost.account, StateOf) and cost.account.field.kind == "side" for cost in costs)


def fingerprint(state: State, with_dice: bool = True) -> Hashable:
    """Equal for two states at the same line with the same position, and perhaps the same dice kept in their state."""
    values = tuple(frozenset(held.items()) for field, held in state.values.items() if with_dice or field.type != DICE)
    return tuple(frame.op for frame in state.frames), state.active, state.round, values, state.surroundings_key()
