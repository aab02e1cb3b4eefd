"""Draws anew the secrets that one side may not know, so that they fit what it has seen.

The rules themselves say what a secret can be. So each passage of the game that touched a secret is played again from
its true position, with the other sides' secret choices and dice taken at random, and with the secrets that the passages
before it gave. A passage *fits* if it ends in the same open position as it really did. The luck of a few passages is
changed at a time, and the change is kept unless fewer fit.
"""

from collections.abc import Hashable, Sequence
from contextlib import suppress
from random import Random
from typing import Any, NamedTuple

from rulelang.engine import machine
from rulelang.engine.insight.secrets import with_secrets_of
from rulelang.engine.instructions.instruction import Instruction
from rulelang.engine.program.op import Op
from rulelang.engine.program.program import Routine
from rulelang.engine.program.state import Frame, State
from rulelang.engine.prompts.prompt import Accepted, IllegalAnswer, Prompt
from rulelang.language.declarations.rulebook import Field
from rulelang.language.diagnostics import RulesError
from rulelang.table.things import Thing

_MOST_CHANGES = 400
_TRIES = 12  # of one passage, to find secret answers with the open effect that the true ones had


class Passage(NamedTuple):
    """From one prompt that was asked to the next."""

    before: State
    answers: Sequence[Any]
    after: State


class _Noting(machine.Course):
    """Notes whether any instruction that it runs has to do with a secret."""

    met_a_secret = False

    def step(self, routine: Routine, op: Instruction, skipped: Sequence[int]) -> machine.Step:
        def noted(state: State, frame: Frame) -> Prompt | None:
            self.met_a_secret = True
            return op.run(state, frame)

        return noted if _touches_a_secret(op) else op.run


def _touches_a_secret(op: Op) -> bool:
    writes_one = any(isinstance(name, Field) and name.secret for name in op.writes())
    return op.secret or writes_one or any(expr.is_secret for expr in op.reads())


def redrawn(passages: Sequence[Passage], now: State, side: Thing, random: Random) -> State:
    """If no draw is found that fits everything, it is the one that fits most."""
    if not any(_touches_a_secret(op) for routine in now.code.program.routines for op in routine.ops):
        return with_secrets_of(now, side, None)
    noting = _Noting()
    replays = [replay for passage in passages if (replay := _Replay(passage, side)).meets_a_secret(noting)]
    chancy = [replay for replay in replays if replay.has_secret_answers]
    lucks = {replay: random.getrandbits(32) for replay in chancy}
    secrets, misfits = _drawn(replays, lucks)
    for _ in range(_MOST_CHANGES if chancy else 0):
        if not misfits:
            break
        first = random.randrange(max(1, sum(replays.index(replay) <= misfits[0] for replay in chancy)))
        changed = lucks | {replay: random.getrandbits(32) for replay in chancy[first:][: random.randint(1, 4)]}
        other, its_misfits = _drawn(replays, changed)
        if len(its_misfits) <= len(misfits):
            secrets, misfits, lucks = other, its_misfits, changed
    return with_secrets_of(now, side, secrets)


def _drawn(replays: list["_Replay"], lucks: dict["_Replay", int]) -> tuple[State | None, list[int]]:
    """The state that holds the secrets at the end, and the places of the passages that do not fit."""
    secrets, misfits = None, []
    for place, replay in enumerate(replays):
        secrets, fits = replay.with_secrets(secrets, lucks.get(replay, 0))
        if not fits:
            misfits.append(place)
    return secrets, misfits


class _Replay:
    def __init__(self, passage: Passage, side: Thing) -> None:
        self._passage, self._side = passage, side
        self.has_secret_answers = False
        self._known: dict[Hashable, tuple[State, bool]] = {}

    def meets_a_secret(self, noting: _Noting) -> bool:
        noting.met_a_secret = False
        self._play(self._passage.before.copy(), None, noting)
        return noting.met_a_secret or self.has_secret_answers

    def with_secrets(self, secrets: State | None, luck: int) -> tuple[State, bool]:
        start = with_secrets_of(self._passage.before, self._side, secrets)
        key = luck, _described(start), *(frozenset(frame.locals.items()) for frame in start.frames)
        if key not in self._known:
            wanted, random = self._seen(self._passage.after), Random(luck)
            for _ in range(_TRIES if self.has_secret_answers else 1):
                self._play(state := start.copy(), random)
                if fits := self._seen(state) == wanted:
                    break
            self._known[key] = state, fits
        return self._known[key]

    def _seen(self, state: State) -> Hashable:
        return _described(with_secrets_of(state, self._side, None))

    def _play(self, state: State, random: Random | None, course: machine.Course | None = None) -> None:
        """With no `random`, the secret answers are the true ones."""
        answers = list(reversed(self._passage.answers))

        def answer(prompt: Prompt) -> Accepted | None:
            if not answers or prompt.kind == "over":
                return None
            given = answers.pop()
            if prompt.secret and prompt.side != self._side.id:
                self.has_secret_answers = True
                given = prompt.at_random(random) if random else given
            return prompt.accept(given)

        with suppress(IllegalAnswer, RulesError):  # these secrets do not allow what happened, so it will not fit
            machine.run(state, answer, course)


def _described(state: State) -> Hashable:
    values = tuple(frozenset(column.items()) for column in state.values.values())
    return tuple(frame.op for frame in state.frames), values, state.surroundings_key()
