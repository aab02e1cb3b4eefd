"""A game's history, in the steps that undo takes back."""

from collections.abc import Sequence
from typing import NamedTuple

from rulelang.engine.program.events import Event
from rulelang.engine.program.state import State
from rulelang.files.saves import Answer


class Turn(NamedTuple):
    """One answer and all that followed from it without asking. Copies of a game share their earlier turns."""

    before: "Turn | None"
    state: State
    answers: Sequence[Answer]
    events: Sequence[Event]
    chances: int  # how many rolls and draws there have been
