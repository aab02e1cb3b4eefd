"""One game between bots. This is what a worker runs, so all that goes in and out is plain data."""

from random import Random
from typing import Literal, NamedTuple

from rulelang.analysis.bots import Bot, seated
from rulelang.analysis.simulation.usage import Usage, usage_of
from rulelang.engine.program.state import State
from rulelang.engine.prompts.prompt import Choice, IllegalAnswer, Option, Over
from rulelang.engine.starting import first_state
from rulelang.files.saves import Answer, Origin
from rulelang.game import Game, restored, state_of
from rulelang.language.diagnostics import RulesError


class Plan(NamedTuple):
    origin: Origin  # with the text of every file, and the seed of the whole run
    history: list[Answer]  # of a save that each game goes on from
    bots: dict[str, str]
    max_answers: int

    def origin_of(self, number: int) -> Origin:
        return self.origin._replace(seed=Random(f"{self.origin.seed}/game {number}").getrandbits(48))


class Finished(NamedTuple):
    winner: str | None
    rounds: int
    usage: Usage


class Failed(NamedTuple):
    kind: Literal["stuck", "failed"]
    message: str
    history: list[Answer]


class _Stuck(Exception):
    pass


def play(plan: Plan, number: int) -> Finished | Failed:
    origin, game = plan.origin_of(number), None
    try:
        game = restored(origin, plan.history, origin.scenario)
        start, answered = _start_of(game, plan)
        winner = play_out(game, plan.bots, plan.max_answers).winner
        return Finished(winner, state_of(game).round, usage_of(start, game.history[answered:]))
    except Exception as error:
        kind: Literal["stuck", "failed"] = "stuck" if isinstance(error, _Stuck) else "failed"
        return Failed(kind, why_it_failed(error), game.history if game else plan.history)


def _start_of(game: Game, plan: Plan) -> tuple[State, int]:
    """Where counting starts, and how much of the history lies before that.

    A game that has just been opened may have a history already, of choices that had one option.
    """
    state = state_of(game)
    if any(answer.asked for answer in plan.history):
        return state, len(game.history)
    return first_state(state.code, state.setup), 0


def play_out(game: Game, bots: dict[str, str], max_answers: int) -> Over:
    players = seated(game, bots)
    given = 0
    while not isinstance(prompt := game.prompt, Over):
        if given == max_answers:
            raise _Stuck(f"it has not ended after {given:,} answers, in round {state_of(game).round}")
        _answer(game, players[prompt.side or game.sides[0]])
        given += 1
    return prompt


def _answer(game: Game, player: Bot) -> None:
    prompt = game.prompt
    try:
        answer = player(game)
    except Exception as error:
        if isinstance(prompt, Choice) and not prompt.options:
            raise _Stuck(f'"{prompt.text}" has no answer') from None
        error.add_note(f'the bot could not answer "{prompt.text}"')
        raise
    try:
        game.answer(answer)
    except Exception as error:
        error.add_note(f'after the answer {answer.id if isinstance(answer, Option) else answer} to "{prompt.text}"')
        raise


def why_it_failed(error: Exception) -> str:
    return ": ".join([*getattr(error, "__notes__", ()), _described(error)])


def _described(error: Exception) -> str:
    if isinstance(error, RulesError):
        return error.in_brief
    return str(error) if isinstance(error, _Stuck | IllegalAnswer) else f"a bug in rulelang, {error!r}"
