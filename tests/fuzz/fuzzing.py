"""What the fuzzers share. RULELANG_FUZZ=50 runs fifty times as many cases; a failure names its seed."""

import json
import os
import signal
from contextlib import contextmanager, suppress
from random import Random
from unittest.mock import patch

from rulelang import IllegalAnswer, OddsError, RulesError, bot, odds
from rulelang.analysis.checker import find_holes
from rulelang.analysis.odds import advice
from rulelang.engine import machine
from rulelang.files.campaigns import forces_after
from rulelang.files.mustering import force_alone
from rulelang.game import Game, state_of
from rulelang.language import limits
from rulelang.language.source import Source

SCALE = float(os.environ.get("RULELANG_FUZZ") or 1)
_HANG = 60  # seconds of processor time, where a case takes a fraction of one


def run_cases(case, usual):
    """Calls `case` with a generator for each seed, and returns what the cases returned."""
    results = []
    for seed in range(max(usual, int(usual * SCALE))):
        try:
            with guarded():
                results.append(case(Random(seed)))
        except Exception as error:
            error.add_note(f"to see it again: {case.__name__}(Random({seed}))")
            raise
    return results


@contextmanager
def guarded():
    """Turns a hang into a failure. Mangled rules often loop, so the engine gives up on those sooner than usual."""

    def hung(*_):
        raise AssertionError("this case hangs")

    before = signal.signal(signal.SIGVTALRM, hung)
    signal.setitimer(signal.ITIMER_VIRTUAL, _HANG)
    try:
        with patch.object(limits, "INSTRUCTIONS", 20_000), patch.object(machine, "_WATCH_FROM", 18_000):
            yield
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, before)


def check_refusal(error):
    assert error.diagnostics and str(error)
    assert all(fault.message and fault.file and fault.line >= 1 for fault in error.diagnostics)


def unless_refused(attempt, *args, **named):
    """The result, or None after a RulesError that says where and what."""
    try:
        return attempt(*args, **named)
    except RulesError as error:
        check_refusal(error)
        return None


def looked_at(game):
    """All that a frontend reads at one prompt, as strict JSON."""
    views = [game.view(side) for side in (None, game.prompt.side)]
    actions = [action.as_data() for action in game.actions()]
    return json.dumps([views, actions, game.prompt.as_data()], allow_nan=False)


def ask_odds(game, random):
    with suppress(OddsError):
        names = [action.name for action in game.actions() if action.status != "illegal"]
        if names:
            names.append(random.choice([*state_of(game).code.program.book.steps, "Nothing"]))
            manner = random.choice([{}, {}, {"times": 2}, {"samples": 1}])
            result = odds(game, random.choice(names), limit=300, **manner)
            assert sum(result.distribution.values()) == 1
        else:
            advice(game, limit=300)


def saved(game):
    return json.loads(json.dumps(game.as_save(), allow_nan=False))


def play_on(game, random, answers, looks=0.2):
    """Random play that reads on the way. Whatever the game offers, it must accept."""
    for _ in range(answers):
        if random.random() < looks:
            looked_at(game)
            ask_odds(game, random)
        if game.prompt.kind == "over":
            break
        events = game.answer(bot("greedy" if random.random() < 0.05 else "random", random.getrandbits(32))(game))
        json.dumps([event.as_data() for event in events], allow_nan=False)
    return game


def check_forces(game):
    """Wherever play has got to, each force that has a model left can be written and read again."""
    state = state_of(game)
    for side, force in zip(state.sides, forces_after(state), strict=True):
        if ids := {model.id for model in state.roster.parts(side, "model")}:
            read = force_alone(Source(force.file, force.text), state.code.program.book)
            assert {model.id for model in read.roster.every("model")} == ids


def check_replay(game):
    again = Game.load(saved(game))
    assert again.history == game.history
    assert [str(event) for event in again.events()] == [str(event) for event in game.events()]
    assert again.view(game.prompt.side) == game.view(game.prompt.side)
    with suppress(IllegalAnswer):
        again.undo()
    return True


def checked_and_played(game, random, answers, looks=0.2):
    """Whether the rules compiled."""
    if game is not None:
        find_holes(state_of(game).code.program, random.choice([state_of(game).setup, None]))
        if unless_refused(play_on, game, random, answers, looks):
            check_replay(game)
            check_forces(game)
    return game is not None
