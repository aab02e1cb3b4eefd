"""The questions that can be asked."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, NamedTuple

from rulelang.analysis.odds.answers import Odds
from rulelang.analysis.odds.method import Method, Samples
from rulelang.analysis.odds.solver import after
from rulelang.analysis.odds.subject import Subject, spelled, subject_for, subject_under_way
from rulelang.analysis.odds.watching import OddsError
from rulelang.engine import referee
from rulelang.engine.judging.legality import Judge
from rulelang.engine.operations.asking import Posed, question_of
from rulelang.engine.program.program import ACTOR
from rulelang.engine.program.state import State
from rulelang.engine.prompts.prompt import Choice, IllegalAnswer, Option
from rulelang.engine.prompts.question_prompts import Asking
from rulelang.files.edits import typed_value
from rulelang.game import Game
from rulelang.language import limits
from rulelang.language.diagnostics import folded
from rulelang.table.asked import AskedTable
from rulelang.table.table import Unknown
from rulelang.table.things import Thing

Answering = Callable[[Subject, list[State], int], list[Odds]]  # one of the ways that a Method has
_MOST_TIMES = 20
_MOST_SAMPLES = 1_000_000
_RANGES = f"times is from 1 to {_MOST_TIMES}, and samples from 1 to {_MOST_SAMPLES:,}"


def odds(
    game: Game,
    action: str,
    measure: str | None = None,
    *,
    choices: Mapping[str, Any] | None = None,
    times: int = 1,
    stats: Mapping[str, Any] | None = None,
    facts: Mapping[str, Any] | None = None,
    samples: Samples = None,
    seed: int = 0,
    limit: int = limits.ODDS_STATES,
    **named: Any,
) -> Odds:
    """The exact distribution of a measure over an action or a step, with every choice played best.

    `choices`, or keywords such as `target`, fix what the action chooses; the rest is played best too. `times`
    repeats it on the same choices. `stats` puts values in place of printed ones, as in
    {"target's Armour": 3}. `facts` answers the questions of a table without coordinates, by their text.
    With a number of `samples` it is estimated instead, and with "auto" only if it is too large. Raises OddsError.
    """
    method = checked(Method(samples, seed, limit))
    subject = prepared(game, action, measure, {**(choices or {}), **named}, times, stats or {})
    return answered(subject, method.answers, times, facts or {})


def checked(method: Method) -> Method:
    samples = 1 if method.samples is None or method.samples == "auto" else method.samples
    _check_whole(samples=samples, seed=method.seed, limit=method.limit)
    if not 1 <= samples <= _MOST_SAMPLES:
        raise OddsError(_RANGES)
    return method


def _check_whole(**numbers: object) -> None:
    for name, value in numbers.items():
        if type(value) is not int:
            raise OddsError(f'{name} is a whole number; a choice of that name goes in choices={{"{name}": ...}}')


def prepared(
    game: Game, action: str, measure: str | None, choices: Mapping[str, Any], times: int, stats: Mapping[str, Any]
) -> Subject:
    _check_whole(times=times)
    if not 1 <= times <= _MOST_TIMES:
        raise OddsError(_RANGES)
    subject = subject_for(game, action, measure, {name: value for name, value in choices.items() if value is not None})
    if times > 1 and subject.start.frames[-1].routine.offer is None:
        raise OddsError("only an action can be taken several times, not a step")
    for name, value in stats.items():
        subject.put_stats(_swept(subject, name, value))
    return subject


def answered(subject: Subject, answer: Answering, times: int, facts: Mapping[str, Any]) -> Odds:
    while True:
        with _answering(subject, facts):
            return answer(subject, [subject.start], times - 1)[0]


@contextmanager
def _answering(subject: Subject, facts: Mapping[str, Any]) -> Iterator[None]:
    """Turns a missing fact into its answer, so that the question can be tried again, or else into a refusal."""
    try:
        yield
    except Unknown as unknown:
        question, table = question_of(unknown), subject.start.table
        former = question.words.as_first_released() if isinstance(question, Posed) else question.text
        spellings = {folded(text)[:-1] for text in (question.text, former)}
        given = [answer for text, answer in facts.items() if folded(text).rstrip("?") in spellings]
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
    game: Game,
    measure: str | None = None,
    *,
    facts: Mapping[str, Any] | None = None,
    samples: Samples = None,
    seed: int = 0,
    limit: int = limits.ODDS_STATES,
) -> list[Advice]:
    """The options of a choice in mid-action, the best for its side first, each with the odds from there on."""
    return ranked(game, measure, checked(Method(samples, seed, limit)), facts or {})


def ranked(game: Game, measure: str | None, method: Method, facts: Mapping[str, Any]) -> list[Advice]:
    prompt = game.prompt
    if not isinstance(prompt, Choice) or prompt.kind != "choice":
        raise OddsError(f'the game is not at a choice, but at "{prompt.text}"')
    subject, options = subject_under_way(game, measure), prompt.options
    while True:
        with _answering(subject, facts):
            answers = method.answers(subject, [after(subject.start, prompt, option) for option in options])
            return sorted(map(Advice, options, answers), key=lambda entry: -subject.sign(prompt.side) * entry.odds.mean)
