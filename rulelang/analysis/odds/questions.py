"""The questions that can be asked, and their answers."""

import math
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, NamedTuple

from rulelang.analysis.odds.outcomes import distribution
from rulelang.analysis.odds.sampling import Sampler
from rulelang.analysis.odds.solver import Solver, TooManyStates
from rulelang.analysis.odds.subject import Subject, spelled, subject_for, subject_under_way
from rulelang.analysis.odds.watching import OddsError
from rulelang.engine import referee
from rulelang.engine.judging.legality import Judge
from rulelang.engine.operations.asking import question_of
from rulelang.engine.program.program import ACTOR
from rulelang.engine.prompts.prompt import Asking, Choice, IllegalAnswer, Option
from rulelang.files.edits import typed_value
from rulelang.game import Game
from rulelang.garbage import no_collecting
from rulelang.language import limits
from rulelang.language.diagnostics import folded
from rulelang.table.asked import AskedTable
from rulelang.table.table import Unknown
from rulelang.table.things import Thing

_MOST_TIMES = 20
_MOST_SAMPLES = 1_000_000


@dataclass(frozen=True)
class Odds:
    measure: str
    distribution: dict[int | Fraction, Fraction]  # by value, rising
    samples: int | None = None  # None where it is exact
    guessed: bool = False  # whether sampling had to make some choices at random

    @property
    def mean(self) -> Fraction:
        return sum((value * chance for value, chance in self.distribution.items()), Fraction(0))

    @property
    def interval(self) -> tuple[float, float] | None:
        """For a sample, the mean give or take 1.96 standard errors."""
        if self.samples is None:
            return None
        mean = self.mean
        variance = sum((value - mean) ** 2 * chance for value, chance in self.distribution.items())
        margin = 1.96 * math.sqrt(variance / max(1, self.samples - 1))
        return float(mean) - margin, float(mean) + margin

    def as_data(self) -> dict[str, Any]:
        rows = [
            {"value": value if isinstance(value, int) else float(value), "chance": float(p), "fraction": str(p)}
            for value, p in self.distribution.items()
        ]
        mean = {
            "mean": float(self.mean),
            "mean_fraction": str(self.mean),
            "interval": self.interval and list(self.interval),
        }
        return {"measure": self.measure, **mean, "samples": self.samples, "guessed": self.guessed, "distribution": rows}


def _odds(
    subject: Subject, chances: dict[Fraction, Fraction], samples: int | None = None, guessed: bool = False
) -> Odds:
    plain = {int(value) if value.denominator == 1 else value: chance for value, chance in chances.items()}
    return Odds(subject.measure_name, plain, samples, guessed)


def odds(
    game: Game,
    action: str,
    measure: str | None = None,
    *,
    choices: Mapping[str, Any] | None = None,
    times: int = 1,
    stats: Mapping[str, Any] | None = None,
    facts: Mapping[str, Any] | None = None,
    samples: int | None = None,
    seed: int = 0,
    limit: int = limits.ODDS_STATES,
    **named: Any,
) -> Odds:
    """The exact distribution of a measure over an action or a step, with every choice played best.

    `choices`, or keywords such as `target`, fix what the action chooses; the rest is played best too. `times`
    repeats it on the same choices. `stats` puts values in place of printed ones, as in
    {"target's Armour": 3}. `facts` answers the questions of a table without coordinates, by their text.
    With `samples` it is estimated instead. Raises OddsError.
    """
    for name, value in {"times": times, "samples": samples or 0, "seed": seed, "limit": limit}.items():
        if type(value) is not int:
            raise OddsError(f'{name} is a whole number; a choice of that name goes in choices={{"{name}": ...}}')
    if not 1 <= times <= _MOST_TIMES or not 1 <= (samples or 1) <= _MOST_SAMPLES or samples == 0:
        raise OddsError(f"times is from 1 to {_MOST_TIMES}, and samples from 1 to {_MOST_SAMPLES:,}")
    given = {name: value for name, value in {**(choices or {}), **named}.items() if value is not None}
    subject = subject_for(game, action, measure, given)
    if times > 1 and subject.start.frames[-1].routine.offer is None:
        raise OddsError("only an action can be taken several times, not a step")
    for name, value in (stats or {}).items():
        subject.put_stats(_swept(subject, name, value))
    while True:
        with _answering(subject, facts or {}):
            if samples:
                sampler = Sampler(subject, seed)
                return _odds(subject, sampler.distribution(samples, times - 1), samples, bool(sampler.guessed))
            with no_collecting():
                return _odds(subject, distribution(Solver(subject, limit).solve(subject.start, times - 1)))


@contextmanager
def _answering(subject: Subject, facts: Mapping[str, Any]) -> Iterator[None]:
    """Turns a missing fact into its answer, so that the question can be tried again, or else into a refusal."""
    try:
        yield
    except TooManyStates as error:
        raise TooManyStates(f"{error}; it can be estimated by sampling instead") from None
    except Unknown as unknown:
        question, table = question_of(unknown), subject.start.table
        given = [answer for text, answer in facts.items() if folded(text).rstrip("?") == folded(question.text)[:-1]]
        if not given or not isinstance(table, AskedTable) or question.key in table.facts:
            message = f"the table has no coordinates, and these odds hang on: {question.text}"
            raise OddsError(message, question.text) from None
        try:
            subject.start.table = table.knowing(question.key, Asking(question, "").accept(given[0]).value)
        except IllegalAnswer as refusal:
            raise OddsError(refusal.message) from None


def _swept(subject: Subject, name: str, value: Any) -> dict[tuple[Thing, str], object]:
    """A bare stat is that of whoever acts, or of their models and weapons; `target's Save` says whose."""
    state, frame = subject.start, subject.start.frames[-1]
    whose, _, stat = name.replace("’", "'").rpartition("'s ")
    named = {given: [frame.locals[i.slot]] for given, i in frame.routine.inputs.items() if i.slot in frame.locals}
    if offer := frame.routine.offer:
        bindings = list(Judge.of_action(state, offer.name, frame.locals[ACTOR], frame.grant).bindings())
        named = {p.name: [binding.values[index] for binding in bindings] for index, p in enumerate(offer.parameters)}
    try:
        owners = named.get(whose) or (referee.things_called(state, whose) if whose else [frame.locals[ACTOR]])
        things = [thing for thing in owners if isinstance(thing, Thing)]
        things += [part for thing in things for parts in state.roster[thing].parts.values() for part in parts]
        fields = [f for f in state.code.program.book.fields.values() if not f.tracked]
        printed = [(thing, field) for thing in things for field in fields if field.kind == thing.kind]
        stat = spelled(stat, [field.name for _, field in printed], "stat")
        return {(thing, stat): typed_value(state, field, value) for thing, field in printed if field.name == stat}
    except IllegalAnswer as refusal:
        raise OddsError(refusal.message) from None


class Advice(NamedTuple):
    option: Option
    odds: Odds


def advice(
    game: Game, measure: str | None = None, *, facts: Mapping[str, Any] | None = None, limit: int = limits.ODDS_STATES
) -> list[Advice]:
    """The options of a choice in mid-action, the best for its side first, each with the odds from there on."""
    prompt = game.prompt
    if not isinstance(prompt, Choice) or prompt.kind != "choice":
        raise OddsError(f'the game is not at a choice, but at "{prompt.text}"')
    subject = subject_under_way(game, measure)
    while True:
        with _answering(subject, facts or {}):
            ranked = Solver(subject, limit).ranked(subject.start, prompt)
            return [Advice(option, _odds(subject, distribution(node))) for option, node in ranked]
