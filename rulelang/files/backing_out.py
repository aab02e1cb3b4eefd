"""When a player at a real table may give up an action that they have picked. It is an entry of the history."""

from collections.abc import Iterable, Sequence

from rulelang.engine.program.events import Event
from rulelang.engine.prompts.prompt import Choice, Prompt
from rulelang.files.saves import Answer

WORD = "back"
ENTRY = "the way back"  # no prompt has this name, as rules drop articles from the names that they give
TOO_LATE = "there is no action to back out of: that ends once it moves, a die is rolled, or the other side has a choice"
_FOR_GOOD = ("roll", "draw", "reveal", "card", "move", "place", "removal", "referee")  # kinds of event


def is_asked_for(answer: object, prompt: Prompt) -> bool:
    """An option that is itself called "back" comes first."""
    if not (isinstance(answer, str) and answer.strip().lower() == WORD):
        return False
    offered = prompt.candidates if isinstance(prompt, Choice) else prompt.options
    return all(option.id.lower() != WORD for option in offered)


def rules_it_out(events: Iterable[Event]) -> bool:
    return any(event.kind in _FOR_GOOD for event in events)


def is_one_action(answers: Sequence[Answer], waiting: Prompt) -> bool:
    """Whether they pick one action and go on with it, with no choice by another side."""
    first, *rest = answers
    choosers = {answer.side for answer in rest if answer.asked and answer.prompt != "question"}
    choosers |= {waiting.side} if waiting.kind != "question" else set()
    is_alone = first.prompt == "action" and all(answer.prompt not in ("action", ENTRY) for answer in rest)
    return is_alone and choosers <= {first.side}
