"""The check of a measure, which plays the history again to find where each action ended."""

from collections.abc import Iterator

from rulelang.analysis.examples.matching import differs, unmet, waiting
from rulelang.engine import machine
from rulelang.engine.program.program import Routine
from rulelang.engine.program.state import Frame, Grant, State
from rulelang.engine.starting import first_state
from rulelang.engine.world.values import shown
from rulelang.files.documents import Document
from rulelang.files.spellings import Names
from rulelang.game import Game, state_of
from rulelang.language.declarations import types
from rulelang.language.diagnostics import Diagnostic, listed, mistake
from rulelang.table.table import Unknown
from rulelang.table.things import Thing


class _Watched(State):
    """Keeps the state on either side of each action. Play runs on past an action's end, and a measure must not."""

    def __init__(self, start: State) -> None:
        start.copy_into(self)
        self.begun: list[State] = []
        self.finished: list[tuple[Frame, State]] = []

    def push_action(self, routine: Routine, model: Thing, grant: Grant) -> None:
        self.begun.append(self.copy())
        super().push_action(routine, model, grant)

    def pop_action(self, performed: bool = True) -> None:
        frame, before = self.frames[-1], self.begun.pop()
        super().pop_action(performed)
        if performed:
            after = self.copy()
            after.baseline = before
            self.finished.append((frame, after))


def _finished_actions(game: Game) -> list[tuple[Frame, State]]:
    now = state_of(game)
    watched = _Watched(first_state(now.code, now.setup))
    for answer in game.history:
        prompt = machine.run(watched)
        machine.resume(watched, prompt, prompt.accept(answer.value))
    machine.run(watched)
    return watched.finished


def check_measure(game: Game, wanted: Document, step: Document) -> Iterator[Diagnostic]:
    code, finished = state_of(game).code, _finished_actions(game)
    for key, value in wanted.pairs():
        name = Names((name, name) for name in code.program.book.measures).find(key, "there is no measure")
        measured = [(frame, after) for frame, after in finished if name in frame.routine.measures]
        if not measured:
            having = listed(action for action, routine in code.program.actions.items() if name in routine.measures)
            yield unmet(key, f"a finished action to measure {name} on", waiting(game), f"first play {having} out")
            continue
        frame, after = measured[-1]
        measure = frame.routine.measures[name]
        try:
            found = code.function(measure)(after, frame.locals)
        except Unknown:
            raise mistake(key.span(), f"{name} needs a table with coordinates", 'give the position a "table"') from None
        as_number = measure.type == types.TRUTH and value.text in ("0", "1")
        found, type = (int(found), types.NUMBER) if as_number else (found, measure.type)
        if differs(found, value, type, name, after):
            yield unmet(value, f"the {name} of {frame.routine.name} to be {value.text}", f"it is {shown(found, type)}")
