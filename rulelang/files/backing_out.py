"""When a player at a real table may give up an action that they have picked. It is an entry of the history."""

from collections.abc import Sequence

from rulelang.engine.program.state import State
from rulelang.engine.prompts.prompt import Choice, Prompt
from rulelang.files.saves import Answer
from rulelang.files.turns import Turn

WORD = "back"
ENTRY = "the way back"  # no prompt has this name, as rules drop articles from the names that they give
TOO_LATE = "there is no action to back out of: that ends once it moves, a die is rolled, or the other side has a choice"
_FOR_GOOD = ("roll", "draw", "reveal", "card", "move", "place", "removal", "referee", "activation")  # kinds of event


def is_asked_for(answer: object, prompt: Prompt) -> bool:
    """An option that is itself called "back" comes first."""
    if not (isinstance(answer, str) and answer.strip().lower() == WORD):
        return False
    offered = prompt.candidates if isinstance(prompt, Choice) else prompt.options
    return all(option.id.lower() != WORD for option in offered)


def way_back(now: Turn, waiting: Prompt) -> tuple[State, Answer] | None:
    """The state in which the action under way was picked, and the answer that picked it."""
    turn, answers = now, list[Answer]()
    while turn.before and now.state.code.asks and not any(event.kind in _FOR_GOOD for event in turn.events):
        answers[:0] = turn.answers
        if len(turn.before.state.frames) < len(turn.state.frames) <= len(now.state.frames):
            picked = _picking(answers, waiting)
            return (turn.before.state, picked) if picked else None
        turn = turn.before
    return None


def _picking(answers: Sequence[Answer], waiting: Prompt) -> Answer | None:
    """The answer that picked the action, if they all go to make one action, with no choice by another side."""
    picks = [answer for answer in answers if answer.prompt in ("action", ENTRY)]
    choosers = {answer.side for answer in answers if answer.asked and answer.prompt != "question"}
    choosers |= {waiting.side} if waiting.kind != "question" else set()
    return picks[0] if len(picks) == 1 and choosers == {picks[0].side} else None
