"""The Game that users hold."""

from collections import deque
from collections.abc import Mapping, Sequence
from copy import deepcopy
from functools import lru_cache
from os import PathLike
from pathlib import Path
from random import Random, SystemRandom
from typing import Any, Self

from rulelang.compiler.notices import notices_about
from rulelang.compiler.old_readings import CORRECTIONS
from rulelang.engine import machine
from rulelang.engine.describing.setting import InPlay
from rulelang.engine.force_limits import broken_limits, refuse_for
from rulelang.engine.insight import standings
from rulelang.engine.insight.more_moves import MoreMove, Moves, more_moves
from rulelang.engine.insight.redrawing import Passage, redrawn
from rulelang.engine.judging.legality import Action
from rulelang.engine.position import position_of
from rulelang.engine.program.code import Code
from rulelang.engine.program.events import Bookkeeping, Event
from rulelang.engine.program.program import Program
from rulelang.engine.program.state import State
from rulelang.engine.prompts.offer_prompts import ActionPrompt, ParameterPrompt
from rulelang.engine.prompts.prompt import Accepted, IllegalAnswer, Option, Prompt
from rulelang.engine.starting import first_state
from rulelang.engine.view import prompt_for, view_of
from rulelang.engine.world.setup import Setup
from rulelang.engine.world.values import as_data
from rulelang.files import backing_out, campaigns, saves
from rulelang.files.documents import read_document
from rulelang.files.edits import REFEREE, apply_edit
from rulelang.files.rules import load_program
from rulelang.files.saves import Answer, Dice, Origin
from rulelang.files.scenario import find_scenario, read_setup, rules_of
from rulelang.files.text import Files, start_of
from rulelang.files.turns import Turn
from rulelang.language.diagnostics import RulesError, mistake, suggestion

_UNKNOWABLE = ("roll", "draw", "reveal", "card")  # events that tell the players what undo cannot take back


@lru_cache(maxsize=32)
def code_for(program: Program, asks: bool) -> Code:
    return Code(program, asks)


class Game:
    """A game in progress. It is always waiting at `prompt`."""

    _is_supposed = False  # a copy as one side may know it

    def __init__(self, code: Code, setup: Setup, origin: Origin, script: Sequence[Answer] = ()) -> None:
        """Use `open` or `load`. `script` is a history to play again."""
        self._origin = origin
        self._waiting: Prompt | None = None
        replay = deque(script)
        state = first_state(code, setup)
        self._turn = Turn(None, state, (), (), 0)
        self._play(_Play(self, state, replay, hold=setup.start is not None), before=None)
        while replay:
            self._replay_next(replay)

    @classmethod
    def open(
        cls,
        scenario: str | Path,
        house_rules: Sequence[str | Path] = (),
        seed: int | None = None,
        dice: Dice = "auto",
        ignore_limits: bool = False,
    ) -> "Game":
        """Starts from a scenario file, or from a shipped game's sample battle.

        Raises RulesError, also for a force that breaks one of the rules' limits, unless `ignore_limits`.
        """
        return open_from(Files(), find_scenario(scenario), house_rules, seed, dice, ignore_limits)

    # ---- Playing

    @property
    def prompt(self) -> Prompt:
        if self._waiting is None:  # a prompt works things out as it is read, so copies do not share one
            state = self._turn.state.copy()
            state.log = []
            self._waiting = machine.run(state)
            self._waiting.setting = InPlay(state)
        return self._waiting

    def actions(self) -> list[Action]:
        """Every action of the acting model, legal or not. Empty unless the game is at a choice of action."""
        return self.prompt.actions() if isinstance(self.prompt, ActionPrompt) else []

    def more_moves(self) -> list[MoreMove]:
        """Legal moves beyond the prompt's options. Empty unless the game is at a move on a table with coordinates."""
        return more_moves(self.prompt) if isinstance(self.prompt, Moves) else []

    def answer(self, answer: Any) -> list[Event]:
        """Takes an option, an action, an id, faces, a point or a path. Raises IllegalAnswer, and changes nothing.

        A choice of action also takes the action with its parameters: {"action": ..., "target": ...}.
        On a real table, "back" gives up the action that `can_back_out_of` names.
        """
        if backing_out.is_asked_for(answer, self.prompt) and state_of(self).code.asks:
            return self._back_out()
        answer = answer.as_answer if isinstance(answer, MoreMove) else answer
        return self._answer(answer.name if isinstance(answer, Action) else answer, deque())

    def _answer(self, answer: Any, replay: deque[Answer]) -> list[Event]:
        play = _Play(self, self._turn.state.copy(), replay)
        # Bots answer with options, and the test for a Mapping is slow.
        if not isinstance(answer, Option) and isinstance(answer, Mapping) and self.prompt.name in answer:
            play.parameters = dict(answer)
            answer = play.parameters.pop(self.prompt.name)
        accepted = play.take(self.prompt, answer, asked=True)
        machine.resume(play.state, self.prompt, accepted)
        self._play(play, before=self._turn)
        return _for_players(self._turn.events)

    def _play(self, play: "_Play", before: Turn | None) -> None:
        prompt = machine.run(play.state, play.without_asking)
        self._turn = Turn(before, play.state, play.answers, play.events, play.chances)
        self._waiting, prompt.setting = prompt, InPlay(play.state)

    @property
    def can_back_out_of(self) -> str | None:
        """On a real table, the action under way, until it has moved or rolled or another side has chosen."""
        way_back = backing_out.way_back(self._turn, self.prompt)
        return str(way_back[1].value) if way_back else None

    def _back_out(self) -> list[Event]:
        if not (way_back := backing_out.way_back(self._turn, self.prompt)):
            raise IllegalAnswer(backing_out.TOO_LATE)
        state, (_, side, action, _) = way_back
        event = Event("announcement", f"{side} backs out of {action}, and nothing is spent")
        self._turn = Turn(self._turn, state, [Answer(backing_out.ENTRY, side, action)], [event], self._turn.chances)
        self._waiting = None
        return [event]

    def set(self, thing: str, name: str, value: Any) -> list[Event]:
        """A referee's edit of some state. It is in the log and the history, and can be undone."""
        return self._edit({"thing": thing, "name": name, "value": as_data(value)}, deque())

    def put(self, thing: str, where: Any) -> list[Event]:
        """A referee's move of a model or a marker: to a point, "off" the table, or "removed"."""
        return self._edit({"thing": thing, "at": list(where) if isinstance(where, tuple) else where}, deque())

    def turn(self, model: str, facing: Any) -> list[Event]:
        """A referee's turn of a model: to a compass point, to degrees from east toward north, or toward a point."""
        return self._edit({"thing": model, "facing": list(facing) if isinstance(facing, tuple) else facing}, deque())

    def _edit(self, edit: Any, replay: deque[Answer]) -> list[Event]:
        if self.prompt.kind == "over":
            raise IllegalAnswer("the game is over")
        play = _Play(self, self._turn.state.copy(), replay, hold=True)
        play.events.append(apply_edit(play.state, edit))
        play.answers.append(Answer(REFEREE, None, _own_copy(edit)))
        self._play(play, before=self._turn)
        return _for_players(self._turn.events)

    def copy(self, seed: int | None = None, known_to: str | None = None) -> Self:
        """A copy rolls the same dice from here on, unless it is given a `seed` of its own.

        `known_to` gives the game as that side may know it: with fresh dice, the other sides' secrets drawn anew, and
        no history, which would tell the true ones.
        """
        twin = object.__new__(type(self))
        twin._origin, twin._turn, twin._waiting = self._origin, self._turn, None
        twin._is_supposed = self._is_supposed
        if seed is not None or known_to is not None:
            twin._origin = self._origin._replace(seed=_seed_from(seed))
        if known_to is not None:
            twin._suppose_for(known_to)
        return twin

    def _suppose_for(self, side: str) -> None:
        seen, now = self.events(side), self._turn.state
        passages = [
            Passage(turn.before.state if turn.before else first_state(now.code, now.setup), values, turn.state)
            for turn in self._turns()
            if (values := [answer.value for answer in turn.answers]) and turn.answers[0].prompt != REFEREE
        ]
        state = redrawn(passages, now, standings.side_called(now, side), Random(f"{self.seed}/secrets"))
        self._play(play := _Play(self, state, deque(), hold=True), before=None)
        self._turn, self._is_supposed = self._turn._replace(events=[*seen, *play.events]), True

    __copy__ = copy

    def __deepcopy__(self, memo: object) -> Self:
        return self.copy()

    def __reduce__(self) -> tuple[Any, ...]:
        return restored, (self._origin, self.history, "a pickled game")

    def undo(self) -> None:
        """Takes back the last answer that was asked for, with all that followed from it."""
        if self._turn.before is None:
            raise IllegalAnswer("there is nothing to undo")
        self._waiting, self._turn = None, self._turn.before

    def undo_crosses(self) -> list[Event]:
        """The rolls, draws and reveals that `undo` would take back."""
        return [event for event in self._turn.events if event.kind in _UNKNOWABLE] if self._turn.before else []

    # ---- Looking

    def _turns(self) -> list[Turn]:
        turns, turn = [], self._turn
        while turn.before:
            turns.append(turn)
            turn = turn.before
        return [turn, *reversed(turns)]

    @property
    def history(self) -> list[Answer]:
        if self._is_supposed:
            raise ValueError("a copy as one side may know it has no history, so it cannot be saved or simulated")
        return [answer for turn in self._turns() for answer in turn.answers]

    @property
    def seed(self) -> int:
        return self._origin.seed

    @property
    def sides(self) -> list[str]:
        return [side.id for side in self._turn.state.sides]

    @property
    def notices(self) -> list[str]:
        """What the players should know about how the rules were read. It is almost always empty."""
        return notices_about(self._turn.state.code.program)

    def events(self, side: str | None = None) -> list[Event]:
        """All that has happened, as far as a side may know it. With no side, what everyone knows."""
        self._check_side(side)
        return _for_players(whole_log(self, side))

    def view(self, side: str | None = None) -> dict[str, Any]:
        """The table, the forces and the prompt as plain data, as far as a side may know them."""
        self._check_side(side)
        notices = {"notices": self.notices} if self.notices else {}
        prompt = prompt_for(self.prompt, side)
        if prompt["expects"] != "nothing" and (action := self.can_back_out_of):
            prompt["back"] = action
        return {**view_of(self._turn.state, side), **notices, "prompt": prompt}

    def scores(self, side: str | None = None) -> list[dict[str, Any]]:
        """Each amount that `victory goes to` compares, as it stands for each side. The one that decides is first."""
        self._check_side(side)
        return standings.scores(self._turn.state, side)

    def margin(self, side: str) -> float | None:
        """How far a side leads the best of the others in the amount that decides, or None if there is none."""
        self._check_side(side or "")
        return standings.margin(self._turn.state, side)

    def health(self, model: str, side: str | None = None) -> float:
        """How far a model is from being removed: 1 when it is unhurt, and 0 when it is gone."""
        self._check_side(side)
        return standings.health_of(self._turn.state, model, side)

    def _check_side(self, side: str | None) -> None:
        if side is not None and side not in self.sides:
            raise ValueError(f'there is no side called "{side}"; {suggestion(side, self.sides)}')

    # ---- Saving

    def as_save(self) -> dict[str, Any]:
        """What `save` writes, as plain data of the caller's own."""
        return deepcopy(saves.as_document(self._origin, self.history))

    def save(self, path: str | Path) -> None:
        saves.write_save(Path(path), saves.as_document(self._origin, self.history))

    @classmethod
    def load(cls, save: str | Path | dict[str, Any]) -> "Game":
        """Opens a save's file, or what `as_save` gave, with the rules that it carries. Raises RulesError."""
        if isinstance(save, str | PathLike):
            return restored(*saves.read_save(Path(save)), str(save))
        return restored(*saves.from_document(save, "the save"), "the save")

    def forces(self) -> list[campaigns.Force]:
        """Each player's force as a finished game leaves it: its `side`, a name for its `file`, and its `text`."""
        if self.prompt.kind != "over":
            raise IllegalAnswer("the game is not over")
        return campaigns.forces_after(self._turn.state)

    def write_forces(self, folder: str | Path = ".") -> dict[str, Path]:
        """Writes `forces` to new files, never over another, and gives each side's. Raises RulesError."""
        return {force.side: campaigns.write_force(force, Path(folder)) for force in self.forces()}

    def _replay_next(self, replay: deque[Answer]) -> None:
        entry = replay.popleft()
        if entry.prompt == REFEREE:
            self._edit(entry.value, replay)
        elif entry.prompt == backing_out.ENTRY:
            self._back_out()
        elif entry.prompt == self.prompt.name:
            self._answer(entry.value, replay)
        else:
            raise IllegalAnswer(f'it answers "{entry.prompt}" where the game asks "{self.prompt.text}"')


def open_from(
    files: Files,
    scenario: str | Path,
    house_rules: Sequence[str | Path] = (),
    seed: int | None = None,
    dice: Dice = "auto",
    ignore_limits: bool = False,
) -> Game:
    """As `Game.open`, reading only through `files`, which may be texts that were never on a disk."""
    if dice not in ("auto", "manual"):
        raise ValueError(f'dice is "auto" or "manual", not {dice!r}')
    seed = _seed_from(seed)
    source = files.read(Path(scenario))
    document = read_document(source)
    sources = rules_of(document, [house_rules] if isinstance(house_rules, str | Path) else house_rules, files)
    program = load_program(sources)
    setup = read_setup(document, program.book, files)
    origin = Origin(source.file, tuple(rules.file for rules in sources), files.served, seed, dice, tuple(CORRECTIONS))
    code = code_for(program, setup.size is None)
    if not ignore_limits:
        refuse_for(broken_limits(code, setup))
    return Game(code, setup, origin)


def _seed_from(given: int | None) -> int:
    if given is not None and type(given) is not int:
        raise ValueError(f"seed is a whole number, not {given!r}")
    return SystemRandom().getrandbits(48) if given is None else given


def restored(origin: Origin, history: Sequence[Answer], file: str) -> Game:
    """Plays a history again, under the rules as they were read when it was played. `file` names it in a mistake.

    It then takes on each later correction that would have changed nothing so far, and has a notice for each other.
    """
    if unknown := set(origin.corrections) - set(CORRECTIONS):
        message = f'this save was played under a correction that this rulelang lacks, "{min(unknown)[:60]}"'
        raise mistake(start_of(file), message, "install a newer rulelang")
    try:
        game = _replayed(origin, history)
    except IllegalAnswer as refusal:
        raise mistake(start_of(file), f"this save's history does not fit its rules: {refusal.message}") from None
    later = tuple(name for name in CORRECTIONS if name not in origin.corrections)
    if later and (corrected := _unchanged_by(later, game)):
        return corrected
    for name in later if len(later) > 1 else ():
        game = _unchanged_by((name,), game) or game
    return game


def _replayed(origin: Origin, history: Sequence[Answer]) -> Game:
    return Game(*read_origin(origin), origin, history)


def read_origin(origin: Origin) -> tuple[Code, Setup]:
    files, uncorrected = Files(origin.files), frozenset(CORRECTIONS).difference(origin.corrections)
    program = load_program([files.read(Path(rules)) for rules in origin.rules], uncorrected)
    setup = read_setup(read_document(files.read(Path(origin.scenario))), program.book, files)
    return code_for(program, setup.size is None), setup


def _unchanged_by(corrections: tuple[str, ...], game: Game) -> Game | None:
    """The same game under more corrections, if the same answers lead to the same position and the same options."""
    origin = game._origin._replace(corrections=(*game._origin.corrections, *corrections))
    try:
        corrected = _replayed(origin, game.history)
    except (IllegalAnswer, RulesError):
        return None
    return corrected if _as_players_find_it(corrected) == _as_players_find_it(game) else None


def _as_players_find_it(game: Game) -> object:
    """A "yes" fits any question, so what a real table was asked counts too."""
    asked = [event.text for turn in game._turns() for event in turn.events if event.kind == "fact"]
    asked += [game.prompt.text] if game.prompt.kind == "question" else []
    return game.history, position_of(state_of(game)), [option.id for option in game.prompt.options], asked


def whole_log(game: Game, side: str | None) -> list[Event]:
    """With the changes of state that is marked as bookkeeping."""
    return [event for turn in game._turns() for event in turn.events if event.only_for in (None, side)]


def _for_players(events: Sequence[Event]) -> list[Event]:
    return [event for event in events if type(event) is not Bookkeeping]


def origin_of(game: Game) -> Origin:
    return game._origin


def state_of(game: Game) -> State:
    """For the analyses, which run the machine themselves. It must be copied before it is changed."""
    return game._turn.state


def _own_copy(data: Any) -> Any:
    """The history shares no list with a caller or an event. Deepcopy would slow every answer."""
    if type(data) is str:
        return data
    if isinstance(data, dict):
        return {key: _own_copy(value) for key, value in data.items()}
    return [_own_copy(item) for item in data] if isinstance(data, list) else data


class _Play:
    """A turn being played: it answers what needs no asking, and notes what happens."""

    def __init__(self, game: Game, state: State, replay: deque[Answer], hold: bool = False) -> None:
        self.origin, self.chances = game._origin, game._turn.chances
        self.state, self.replay, self.hold = state, replay, hold
        self.parameters: dict[str, Any] = {}
        self.answers: list[Answer] = []
        self.events: list[Event] = []
        state.log = self.events

    def take(self, prompt: Prompt, answer: Any, asked: bool = False) -> Accepted:
        accepted = prompt.accept(answer)
        self.answers.append(Answer(prompt.name, prompt.side, _own_copy(accepted.record), asked))
        self.hold = False
        self.chances += prompt.kind == "chance"
        return accepted

    def without_asking(self, prompt: Prompt) -> Accepted | None:
        is_a_move_by_hand = prompt.name == "move" and self.state.code.asks
        if (isinstance(prompt, ParameterPrompt) or is_a_move_by_hand) and prompt.name in self.parameters:
            return self.take(prompt, self.parameters.pop(prompt.name))
        if self.parameters and not (isinstance(prompt, ParameterPrompt) and prompt.forced):
            first = f"; give its {prompt.name} too" if isinstance(prompt, ParameterPrompt) else ""
            raise IllegalAnswer(f'it takes no "{next(iter(self.parameters))}" here{first}')
        if self.replay and self.replay[0].prompt == prompt.name:
            return None if self.replay[0].asked else self.take(prompt, self.replay.popleft().value)
        if prompt.kind in ("over", "question") or (self.hold and isinstance(prompt, ActionPrompt)):
            return None
        if prompt.kind == "chance" and self.origin.dice == "auto":
            return self.take(prompt, prompt.at_random(Random(f"{self.origin.seed}/{self.chances}")))
        forced = prompt.forced
        return self.take(prompt, forced) if forced else None
