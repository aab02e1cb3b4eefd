"""What the machine waits for, and what it takes as an answer."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from random import Random
from typing import Any, Literal, NamedTuple

from rulelang.engine.judging.reasons import Reason
from rulelang.engine.world.roster import Roster
from rulelang.engine.world.values import as_data, shown
from rulelang.language import limits
from rulelang.language.declarations.types import Type
from rulelang.language.diagnostics import folded, suggestion
from rulelang.table.table import Question
from rulelang.table.things import Thing

Kind = Literal["choice", "chance", "question", "over"]
DECLINED = object()


class IllegalAnswer(Exception):
    """The answer is refused, and the game is as it was."""

    def __init__(self, message: str, reasons: Iterable[Reason] = ()) -> None:
        self.message, self.reasons = message, list(reasons)
        super().__init__(message, self.reasons)

    def __str__(self) -> str:
        return "\n  ".join([self.message, *map(str, self.reasons)])


@dataclass(frozen=True)
class Option:
    id: str
    label: str
    questions: tuple[str, ...] = ()  # what picking it confirms, on a table without coordinates
    path: tuple[tuple[float, float, float], ...] | None = None  # where a move goes, or a thing is set down
    value: Any = field(default=None, repr=False, compare=False)
    paths: Mapping[str, Sequence[Any]] | None = field(
        default=None, compare=False
    )  # for a unit: each model's, by its id
    kind: str = field(default="answer", compare=False)  # one of those that schemas/prompt.schema.json lists
    turned: float | None = field(default=None, compare=False)  # degrees, for a piece that is set down
    prompt: "Prompt | None" = field(default=None, repr=False, compare=False)  # if its setting can say more of it

    @property
    def text(self) -> str:
        """What it is or does."""
        return self.prompt.setting.option_text(self.prompt, self) if self.prompt else ""

    @property
    def cost(self) -> list[dict[str, Any]]:
        """What it would pay. If that hangs on a later choice, the least."""
        return self.prompt.setting.cost(self.prompt, self)[0] if self.prompt else []

    @property
    def cost_varies(self) -> bool:
        return bool(self.prompt and self.prompt.setting.cost(self.prompt, self)[1])

    def at(self, prompt: "Prompt") -> "Option":
        """Candidates are shared between prompts, so it is a copy that knows its own."""
        bound = object.__new__(Option)  # `replace` is several times slower, and bots read options too
        bound.__dict__.update(self.__dict__, prompt=prompt)
        return bound

    def as_data(self) -> dict[str, Any]:
        path = {} if self.path is None else {"path": as_data(self.path)}
        path |= {} if self.paths is None else {"paths": {id: as_data(points) for id, points in self.paths.items()}}
        path |= {} if self.turned is None else {"turned": self.turned}
        meaning = {"kind": self.kind, "text": self.text, "cost": self.cost, "cost_varies": self.cost_varies}
        return {"id": self.id, "label": self.label, "questions": list(self.questions), **meaning, **path}


DECLINE = Option("none", "Decline", value=DECLINED, kind="decline")


class Accepted(NamedTuple):
    value: Any  # for the machine
    record: Any  # for the history: plain data that gives the same value whatever the options' order
    label: str = ""


def options_for(members: Sequence[Any], group: Type, roster: Roster) -> list[Option]:
    """Things go by their ids. Where two share one, such as two sides' cards, the owner tells them apart."""
    options = [_thing_option(m) if type(m) is Thing else _option(shown(m, group.member), m) for m in members]
    if len({option.id for option in options}) == len(options):
        return options
    counts = Counter(option.id for option in options)
    return [_option(_told_apart(o.value, roster), o.value) if counts[o.id] > 1 else o for o in options]


def _option(name: str, value: Any) -> Option:
    id = f'"{name}"' if name == DECLINE.id else name
    kind = value.kind if isinstance(value, Thing) else "word" if isinstance(value, str | bool) else "number"
    return Option(id, id, value=value, kind=kind)


@lru_cache(maxsize=4096)
def _thing_option(thing: Thing) -> Option:
    return _option(thing.id, thing)


def _told_apart(member: Any, roster: Roster) -> str:
    if not isinstance(member, Thing):
        return str(member)
    if member.kind not in ("weapon", "card"):
        return f"{member.kind} {member}"
    name = roster.full_name(member)
    copies = [thing for thing in roster.every(member.kind) if thing.id == member.id and roster.full_name(thing) == name]
    return f"{name} {copies.index(member) + 1}" if copies[1:] else name


class Setting:
    """Says what a prompt means where it is asked. This one knows of no game, as the analyses need no words."""

    def text(self, prompt: "Prompt") -> str:
        return prompt.plain_text

    def facts(self, prompt: "Prompt") -> dict[str, Any]:
        return {}

    def left(self, prompt: "Prompt") -> list[dict[str, Any]]:
        return []

    def cost(self, prompt: "Prompt", option: Option) -> tuple[list[dict[str, Any]], bool]:
        """The least that it would pay, and whether a later choice can change that."""
        return [], False

    def option_text(self, prompt: "Prompt", option: Option) -> str:
        return ""


NO_SETTING = Setting()


def _fact(key: str) -> Any:
    return cached_property(lambda prompt: prompt.facts.get(key))


class Prompt:
    """`expects` says what an answer is, in one of the words that schemas/prompt.schema.json lists."""

    kind: Kind = "choice"
    expects = "option"
    winner: str | None = None
    setting = NO_SETTING
    thing, step, rule, file, line, help = map(_fact, ("thing", "step", "rule", "file", "line", "help"))
    progress, chosen, needed = map(_fact, ("progress", "chosen", "needed"))

    def __init__(self, name: str, side: str | None, text: str, secret: bool = False) -> None:
        self.name, self.side, self.plain_text, self.secret = name, side, text, secret

    @property
    def text(self) -> str:
        return self.setting.text(self)

    @cached_property
    def facts(self) -> dict[str, Any]:
        return self.setting.facts(self)

    @property
    def left(self) -> list[dict[str, Any]]:
        """What there is of all that its options cost."""
        return self.setting.left(self)

    @property
    def options(self) -> tuple[Option, ...]:
        return ()

    @property
    def forced(self) -> Option | None:
        """The one answer, if it can be taken without asking."""
        return None

    def accept(self, answer: Any) -> Accepted:
        raise IllegalAnswer("the game is over")

    def at_random(self, random: Random) -> Any:
        raise IllegalAnswer("the game is over")

    def details(self) -> dict[str, Any]:
        return {}

    def as_data(self) -> dict[str, Any]:
        heading = {"kind": self.kind, "name": self.name, "side": self.side, "text": self.text, "expects": self.expects}
        options = [option.as_data() for option in self.options]
        return {**heading, **deepcopy(self.facts), "left": self.left, "options": options, **self.details()}

    def __repr__(self) -> str:
        return f"<{self.kind} for {self.side or 'anyone'}: {self.text}>"


class Over(Prompt):
    kind: Kind = "over"
    expects = "nothing"

    def __init__(self, winners: Sequence[Thing]) -> None:
        self.winner = winners[0].id if len(winners) == 1 else None
        self.drawn = [side.id for side in winners] if self.winner is None else []
        super().__init__("over", None, f"{self.winner} wins" if self.winner else "The game is a draw")

    def details(self) -> dict[str, Any]:
        return {"winner": self.winner, "drawn": self.drawn}


class Choice(Prompt):
    """One of some candidates. Each is checked only when someone needs to know, as that can mean finding a path."""

    always_ask = False

    def __init__(
        self, name: str, side: str | None, text: str, candidates: Sequence[Option], secret: bool = False
    ) -> None:
        super().__init__(name, side, text, secret)
        self.candidates = candidates
        self._checked: dict[str, Option | None] = {}

    def _judged(self, candidate: Option) -> Option | None:
        return candidate

    def _refusal(self, candidate: Option) -> list[Reason]:
        return []

    def checked(self, candidate: Option) -> Option | None:
        if candidate is DECLINE:
            return candidate
        checked, id = self._checked, candidate.id
        if id not in checked:
            checked[id] = self._judged(candidate)
        return checked[id]

    def why_not(self, candidate: Option) -> list[Reason]:
        return [] if self.checked(candidate) else self._refusal(candidate)

    def legal(self) -> Iterator[Option]:
        return filter(None, map(self.checked, self.candidates))

    @property
    def is_empty(self) -> bool:
        return all(option is DECLINE for option in self.legal())

    @property
    def options(self) -> tuple[Option, ...]:
        if self.setting is NO_SETTING:
            return tuple(self.legal())
        return tuple([o if o.value is DECLINED else o.at(self) for o in self.legal()])

    @property
    def forced(self) -> Option | None:
        if self.secret or self.always_ask:
            return None
        legal = filter(None, map(self.checked, reversed(self.candidates)))
        first = next(legal, None)
        return None if next(legal, None) else first

    def candidate(self, answer: Any) -> Option | None:
        if isinstance(answer, int) and abs(answer) > limits.LARGEST_NUMBER:
            raise IllegalAnswer(f"a number is at most {limits.LARGEST_NUMBER:,}")
        id = answer.id if isinstance(answer, Option) else shown(answer) if isinstance(answer, str | int | float) else ""
        for option in self.candidates:
            if option.id == id:
                return option
        return next((option for option in self.candidates if folded(option.id) == folded(id)), None)

    def accept(self, answer: Any) -> Accepted:
        candidate = self.candidate(answer)
        if candidate is None:
            said = (answer.id if isinstance(answer, Option) else str(answer))[:100]
            hint = suggestion(said, [option.id for option in self.options])
            raise IllegalAnswer(f'"{said}" is not an answer to "{self.text}"; {hint}')
        if option := self.checked(candidate):
            return self.accepted(option)
        raise IllegalAnswer(f"{candidate.label} is not allowed", self._refusal(candidate))

    def accepted(self, option: Option) -> Accepted:
        return Accepted(option.value, option.id, option.label)

    def at_random(self, random: Random) -> Any:
        left = list(self.candidates)
        while not (option := self.checked(left.pop(int(random.random() * len(left))))):
            pass
        return option


class Draw(Choice):
    kind: Kind = "chance"


class Asking(Prompt):
    """A fact about a real table."""

    kind: Kind = "question"

    def __init__(self, question: Question, side: str) -> None:
        super().__init__("question", side, question.text, question.secret)
        self.question = question
        self.expects = {"yes or no": "option", "number": "number", "which": "options"}[question.answer]

    @cached_property
    def _choice(self) -> Choice:
        yes_or_no = [Option("yes", "Yes", value=True), Option("no", "No", value=False)]
        things = [Option(thing.id, thing.id, value=thing, kind=thing.kind) for thing in self.question.candidates]
        return Choice(self.name, self.side, self.text, yes_or_no if self.expects == "option" else things)

    @property
    def options(self) -> tuple[Option, ...]:
        return self._choice.options

    def accept(self, answer: Any) -> Accepted:
        if self.expects == "option":
            return self._choice.accept(answer)
        if self.expects == "number":
            text = (f"{answer:.9f}" if type(answer) is float else str(answer)).strip().removesuffix('"')
            if isinstance(answer, bool) or not re.fullmatch(r"\d{1,9}(\.\d*)?|\.\d+", text):
                raise IllegalAnswer(f'"{self.text}" needs a number')
            value = round(float(text), 9) if "." in text else int(text)
            return Accepted(value, value, shown(value))
        several = (
            answer.split(",") if isinstance(answer, str) else answer if isinstance(answer, list | tuple) else [answer]
        )
        picked = [self._choice.accept(one).value for one in several if one not in ("", DECLINE.id)]
        things = tuple(thing for thing in self.question.candidates if thing in picked)
        return Accepted(things, as_data(things), shown(things))

    def at_random(self, random: Random) -> Any:
        if self.expects == "options":
            return [option.id for option in self.options if random.random() < 0.5]
        return random.choice(self.options) if self.expects == "option" else random.randrange(3)
