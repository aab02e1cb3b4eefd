"""Runs both versions side by side on the same answers."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from rulelang.analysis.diff.changes import place_of
from rulelang.engine import machine
from rulelang.engine.instructions.acting import Perform, TakeActions
from rulelang.engine.program.code import Code
from rulelang.engine.program.events import Event
from rulelang.engine.program.op import Op
from rulelang.engine.program.program import Routine
from rulelang.engine.program.state import State
from rulelang.engine.prompts.offer_prompts import ActionPrompt
from rulelang.engine.prompts.prompt import IllegalAnswer, Prompt
from rulelang.engine.starting import first_state
from rulelang.engine.world.setup import Setup
from rulelang.language.diagnostics import RulesError

_MOST_UNASKED = 200


class Given(NamedTuple):
    prompt: str
    answer: Any
    is_roll: bool
    asked: tuple[bool, ...]  # in each version; a game takes a lone option without asking


class Twin:
    """One version's machine. It stops at every prompt, even one with a single option."""

    def __init__(self, code: Code, setup: Setup) -> None:
        self.state = first_state(code, setup)
        self.log: list[Event] = []
        self.state.log = self.log
        self.holds = setup.start is not None
        self.mark = 0  # where the log stood at the latest answer
        self.fault: str | None = None
        self.prompt = Prompt("", None, "")
        self.bindings: dict[str, list[dict[str, Any]]] = {}  # of each legal action that chooses something
        self._run(lambda: None)

    def _run(self, first: Callable[[], None]) -> None:
        try:
            first()
            self.prompt = machine.run(self.state)
            self.bindings = self._judged()
        except RulesError as error:
            self.fault = error.in_brief

    def _judged(self) -> dict[str, list[dict[str, Any]]]:
        """A prompt judges its options only when they are read, and the rules can fail in that too."""
        legal = option_ids(self.prompt) if self.prompt.expects == "option" else []
        offered = self.prompt.actions() if isinstance(self.prompt, ActionPrompt) else []
        routines = self.state.code.program.actions
        return {a.name: a.options for a in offered if a.name in legal and _has_choices(routines[a.name])}

    def take(self, answer: Any) -> None:
        accepted, self.holds = self.prompt.accept(answer), False
        self._run(lambda: machine.resume(self.state, self.prompt, accepted))

    def refusal(self, answer: Any) -> IllegalAnswer | None:
        try:
            self.prompt.accept(answer)
        except IllegalAnswer as refusal:
            return refusal
        return None

    @property
    def op(self) -> Op:
        return self.state.frames[-1].op

    @property
    def latest(self) -> list[Event]:
        return self.log[self.mark :]

    @property
    def has_moved_on(self) -> bool:
        return any(event.kind in ("round", "activation") for event in self.latest)

    @property
    def block(self) -> str:
        """What to call the part of the rules that asks. A rule of the game that only runs a step gives way to it."""
        op, book = self.op, self.state.code.program.book
        rules = [node for (name, _), node in book.rules.items() if name == op.rule]
        is_own_line = any(place_of(line) == (op.span.file, op.span.line) for rule in rules for line in rule.lines())
        if is_own_line or op.rule in book.house_rules or any(book.house_rule_at(rule.span) for rule in rules):
            return op.rule
        return op.within[-1].name if op.within else self.state.frames[-1].routine.name

    @property
    def is_asked(self) -> bool:
        return (self.holds and isinstance(self.prompt, ActionPrompt)) or self.prompt.forced is None


@dataclass(frozen=True)
class Anchor:
    """A choice of action, which a position can stand for."""

    answers: int
    state: State


class Twins:
    def __init__(self, codes: Sequence[Code], setups: Sequence[Setup]) -> None:
        self.before, self.after = map(Twin, codes, setups)
        self.given: list[Given] = []
        self.anchors: list[Anchor] = []

    def __iter__(self) -> Iterator[Twin]:
        return iter((self.before, self.after))

    def ask_the_same(self) -> bool:
        """Which line asks does not count, nor what it calls the choice, so a rule can be moved or reworded."""
        old, new = self.before.prompt, self.after.prompt
        if _question(self.before) != _question(self.after):
            return False
        return old.name == new.name or (bool(old.options) and set(option_ids(old)) == set(option_ids(new)))

    def take(self, answer: Any) -> None:
        prompt = self.after.prompt
        self.given.append(Given(prompt.name, answer, prompt.expects == "faces", tuple(twin.is_asked for twin in self)))
        for twin in self:
            twin.mark = len(twin.log)
            twin.take(answer)
        self._catch_up()
        if not self.after.fault and isinstance(self.after.op, TakeActions) and len(self.after.state.frames) == 1:
            self.anchors.append(Anchor(len(self.given), self.after.state.copy()))

    def _catch_up(self) -> None:
        """A choice of one option that only one version puts is no difference, as no player would see it."""
        for _ in range(_MOST_UNASKED):
            if self.before.fault or self.after.fault or self.ask_the_same():
                return
            unasked = [twin for twin in self if not twin.is_asked]
            if not unasked:
                return
            twin = min(unasked, key=lambda twin: len(twin.latest))
            twin.take(twin.prompt.forced)


def _has_choices(action: Routine) -> bool:
    return bool(action.offer and action.offer.parameters)


def _question(twin: Twin) -> list[object]:
    prompt = twin.prompt
    details = [getattr(prompt, name, None) for name in ("model", "thing", "dice", "die", "winner")]
    return [prompt.kind, prompt.expects, prompt.side, prompt.secret, isinstance(twin.op, Perform), *details]


def option_ids(prompt: Prompt) -> list[str]:
    return [option.id for option in prompt.options]
