"""Plays examples, and compares what happens with what they say must follow."""

import math
import os
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from random import Random
from typing import Any

from rulelang.engine import machine
from rulelang.engine.code import Code
from rulelang.engine.legality import Action
from rulelang.engine.prompts import IllegalAnswer, Over, Roll
from rulelang.engine.setup import Setup
from rulelang.engine.starting import first_state
from rulelang.engine.state import Frame, Grant, State
from rulelang.engine.table_prompts import written_point
from rulelang.engine.values import shown
from rulelang.files import spellings
from rulelang.files.documents import Document
from rulelang.files.examples import PLAYS, QUALIFIERS, Example, find_examples
from rulelang.files.rules import house_rule_path, load_program
from rulelang.files.saves import Origin
from rulelang.files.scenario import read_setup
from rulelang.files.sheets import Sheets
from rulelang.files.spellings import Names, name_in
from rulelang.files.text import Files, joined
from rulelang.game import Game, state_of
from rulelang.language import types
from rulelang.language.diagnostics import Diagnostic, Report, RulesError, folded, listed, mistake, nearest
from rulelang.language.program import Program, Routine
from rulelang.language.rulebook import Field
from rulelang.language.source import Span
from rulelang.table.shapes import Base
from rulelang.table.table import Unknown
from rulelang.table.things import Thing

__all__ = ["Example", "Outcome", "find_examples", "run_examples"]

_MOST_SKIPPED = 2000
_NEAR_ENOUGH = 0.01  # inches
_LOG_QUOTED = 6


@dataclass(frozen=True)
class Outcome:
    example: Example
    diagnostics: list[Diagnostic]

    @property
    def passed(self) -> bool:
        return not self.diagnostics


def run_examples(program: Program, examples: Iterable[Example], reached: Counter[Span] | None = None) -> list[Outcome]:
    """`reached`, if given, counts the lines of rules text that have their say."""
    code_for = cache(partial(Code, reached=reached))
    return [Outcome(example, _faults(example, program, code_for)) for example in examples]


def _faults(example: Example, program: Program, code_for: Callable[[Program, bool], Code]) -> list[Diagnostic]:
    faults: list[Diagnostic] = []
    try:
        files = Files()
        program = _with_house_rules(program, example, files)
        setup = read_setup(example.scenario(), program.book, files)
        origin = Origin(example.file, tuple(source.file for source in program.sources), {}, example.seed, "manual")
        _play(Game(code_for(program, setup.size is None), setup, origin), example.steps, faults)
    except RulesError as error:
        faults += error.diagnostics
    return [replace(fault, message=f'example "{example.name}": {fault.message}') for fault in faults]


def _with_house_rules(program: Program, example: Example, files: Files) -> Program:
    sources = {os.path.abspath(source.file): source for source in program.sources}
    for name in example.house_rules:
        path = house_rule_path(name_in(name), example.game, joined(None, name.source.file).parent, files, name.span())
        sources.setdefault(os.path.abspath(path), files.named_at(path, name.span()))
    return program if len(sources) == len(program.sources) else load_program(list(sources.values()))


def _play(game: Game, steps: Sequence[Document], faults: list[Diagnostic]) -> None:
    """Reports every check that fails at one point, and goes no further, as the rest would only follow from it."""
    for step in steps:
        parts = [(key.text, value) for key, value in step.pairs() if key.text not in QUALIFIERS]
        for key, value in parts or [("answer", step)]:
            if key in PLAYS and faults:
                return
            if key in PLAYS:
                _PLAYS[key](game, value)
            else:
                faults += _CHECKS[key](game, value, step)


def _fault(at: Document, expected: str, found: str, hint: str | None = None) -> Diagnostic:
    return Diagnostic.at(at.span(), f"expected {expected}, but {found}", hint)


def _several(value: Document) -> list[Document]:
    return [value] if value.is_single else value.entries()


def _says(text: str, words: Document) -> bool:
    """Whole words, so that "= 1" is not found in "= 10". Letter case and spacing don't matter."""
    wanted = r"\s+".join(map(re.escape, words.text.split()))
    return bool(re.search(rf"(?:(?<!\w)|(?!\w)){wanted}(?:(?!\w)|(?<!\w))", text, re.IGNORECASE))


def _same_names(wanted: Document, found: Iterable[str]) -> bool:
    return {folded(name.text) for name in _several(wanted)} == set(map(folded, found))


def _written(value: Document) -> str:
    if isinstance(value.data, dict):
        return "{" + ", ".join(f"{key.text}: {_written(inner)}" for key, inner in value.pairs()) + "}"
    return value.text if value.is_single else f"[{', '.join(map(_written, value.entries()))}]"


def _waiting(game: Game) -> str:
    prompt = game.prompt
    return f"the game is over: {prompt.text}" if isinstance(prompt, Over) else f'{prompt.side} is asked "{prompt.text}"'


def _log_hint(lines: Sequence[object]) -> str:
    return "\n    ".join(["the log ends:", *map(str, lines[-_LOG_QUOTED:])]) if lines else "the log is empty"


# ---- Playing


def _plain(answer: Document) -> Any:
    """A single value goes as it was typed, so that an id such as 007 stays itself."""
    return answer.text if answer.is_single else answer.data


def _answer(game: Game, answer: Document) -> None:
    try:
        game.answer(_plain(answer))
    except IllegalAnswer as refusal:
        found = f"it is refused: {_refusal(refusal)}"
        raise RulesError([_fault(answer, f"{_written(answer)} to be accepted", found, _waiting(game))]) from None


def _refusal(refusal: IllegalAnswer) -> str:
    return "; ".join([refusal.message, *map(str, refusal.reasons)])


def _roll(game: Game, faces: Document) -> None:
    if not isinstance(game.prompt, Roll):
        raise RulesError([_fault(faces, "a roll", _waiting(game), _log_hint(game.events()))])
    _answer(game, faces)


def _skip(game: Game, wanted: Document) -> None:
    """Nobody has checked what a bot does, so it adds nothing to the lines reached."""
    reached = state_of(game).code.reached
    before, random = Counter(reached), Random(f"{game.seed}/{len(game.history)}")
    try:
        for _ in range(_MOST_SKIPPED):
            if not any(_prompt(game, wanted)):
                return
            if isinstance(game.prompt, Over):
                break
            game.answer(game.prompt.at_random(random))
    finally:
        if reached is not None:
            reached &= before
    found = "the game ended first" if isinstance(game.prompt, Over) else f"{_MOST_SKIPPED:,} answers did not get there"
    raise RulesError([_fault(wanted, f"to come to {_written(wanted)}", found, 'check it, or try another "seed"')])


_PLAYS = {"answer": _answer, "roll": _roll, "skip to": _skip}


# ---- Actions and prompts


def _action(game: Game, name: Document) -> Action:
    if not game.actions():
        raise RulesError([_fault(name, "a choice of action", _waiting(game), _log_hint(game.events()))])
    return Names((action.name, action) for action in game.actions()).find(name, "there is no action on offer")


def _status(status: str, game: Game, wanted: Document, step: Document) -> Iterator[Diagnostic]:
    with_words = [(name, _several(words)) for name, words in wanted.pairs()]
    for name, sayings in with_words or [(name, []) for name in _several(wanted)]:
        action = _action(game, name)
        why = "; ".join([*map(str, action.reasons), *action.questions])
        if action.status != status:
            expected = "depend on a question" if status == "depends" else f"be {status}"
            found = "it depends" if action.status == "depends" else f"it is {action.status}"
            yield _fault(name, f"{action.name} to {expected}", f"{found}: {why}" if why else found)
            continue
        for words in sayings:
            if not _says(why, words):
                yield _fault(words, f'the reasons for {action.name} to say "{words.text}"', f"they say: {why}")


def _may_choose(game: Game, wanted: Document, step: Document) -> Iterator[Diagnostic]:
    for name, parameters in wanted.pairs():
        action = _action(game, name)
        offer = state_of(game).code.program.actions[action.name].offer
        assert offer
        for key, values in parameters.pairs():
            parameter = Names((p.name, p.name) for p in offer.parameters).find(key, f"{action.name} chooses nothing")
            legal = list(dict.fromkeys(shown(option[parameter]) for option in action.options))
            if not _same_names(values, legal):
                expected = f"the {parameter} of {action.name} to be one of {_written(values)}"
                yield _fault(key, expected, f"the choices are [{', '.join(legal)}]")


def _refused(game: Game, answer: Document, step: Document) -> Iterator[Diagnostic]:
    try:
        game.copy().answer(_plain(answer))
    except IllegalAnswer as refusal:
        why = _refusal(refusal)
        for words in _several(step.get("because")):
            if not _says(why, words):
                yield _fault(words, f'the refusal to say "{words.text}"', f"it says: {why}")
        # Else a misspelt answer, or one given at the wrong prompt, would pass for a rule at work.
        if not refusal.reasons and not step.get("because"):
            hint = 'if that is meant, quote some of it under "because"'
            yield _fault(answer, f"a rule to refuse {_written(answer)}", f"it is no answer at all: {why}", hint)
    else:
        yield _fault(answer, f"{_written(answer)} to be refused", "it is accepted", _waiting(game))


def _prompt(game: Game, wanted: Document, step: Document | None = None) -> Iterator[Diagnostic]:
    for key, value in [("name", wanted)] if wanted.is_single else [(k.text, v) for k, v in wanted.pairs()]:
        if (found := _instead(game, key, value)) is not None:
            yield _fault(value, f"a prompt with {key}: {_written(value)}", found, _waiting(game))


def _instead(game: Game, key: str, wanted: Document) -> str | None:
    """What the prompt has in place of what is wanted, or None if it has that."""
    prompt = game.prompt
    if key == "text":
        return None if _says(prompt.text, wanted) else f'its text is "{prompt.text}"'
    if key in ("options", "offers", "does not offer"):
        ids = [option.id for option in prompt.options]
        offered = [folded(name.text) in map(folded, ids) for name in _several(wanted)]
        holds = _same_names(wanted, ids) if key == "options" else all(offered) if key == "offers" else not any(offered)
        return None if holds else f"its options are [{', '.join(ids)}]"
    value = state_of(game).round if key == "round" else getattr(prompt, key, None)
    if value is None:
        return f"it has no {key}"
    return None if folded(str(value)) == folded(wanted.text) else f"it has {key}: {value}"


def _winner(game: Game, wanted: Document, step: Document) -> Iterator[Diagnostic]:
    winner = Names([("draw", None), *((side, side) for side in game.sides)]).find(wanted, "there is no side")
    if not isinstance(game.prompt, Over) or game.prompt.winner != winner:
        yield _fault(wanted, f"{winner} to win" if winner else "a draw", _waiting(game))


# ---- The log


def _log_lines(game: Game, step: Document) -> list[str]:
    viewer = step.get("seen by")
    side = Names((side, side) for side in game.sides).find(viewer, "there is no side") if viewer else None
    return [str(event) for event in game.events(side)]


def _log(game: Game, wanted: Document, step: Document) -> Iterator[Diagnostic]:
    lines = _log_lines(game, step)
    rest = iter(lines)
    for words in _several(wanted):
        if not any(_says(line, words) for line in rest):
            close = nearest(words.text, lines)
            found = f'the nearest line is "{close}"' if close else "it does not"
            found = "it comes earlier than listed" if any(_says(line, words) for line in lines) else found
            yield _fault(words, f'the log to say "{words.text}"', found, _log_hint(lines))
            return


def _not_in_log(game: Game, unwanted: Document, step: Document) -> Iterator[Diagnostic]:
    lines = _log_lines(game, step)
    for words in _several(unwanted):
        if found := next((line for line in lines if _says(line, words)), None):
            yield _fault(words, f'the log not to say "{words.text}"', f'it says "{found}"')


# ---- Things


def _things(state: State, name: Document, kinds: Iterable[str] = types.PLURALS) -> list[Thing]:
    """All that go by a name: a lone model shares its id with its unit, and weapons share theirs."""
    game, named = state.setup.game, Names[list[Thing]]()
    for thing in (game, *(thing for things in game.parts.values() for thing in things), *state.made):
        owner = {"weapon": thing.model, "card": thing.side}.get(thing.kind)
        alias = ["game"] if thing is game else [f"{owner}'s {thing.id}"] if owner else []
        for id in [thing.id, *alias] if thing.kind in kinds else ():
            named[id] = [*named.get(id, []), thing]
    return named.find(name, "there is nothing")


def _differs(found: object, wanted: Document, type: types.Type, what: str, state: State) -> bool:
    if type.is_thing:
        return folded(str(found)) != folded(wanted.text)
    value = Sheets(state.code.program.book, Setup(None), Report()).value(wanted, type, what)
    return folded(shown(found, type)) != folded(shown(value, type))


def _state(game: Game, wanted: Document, step: Document) -> Iterator[Diagnostic]:
    state = state_of(game)
    for name, values in wanted.pairs():
        things = _things(state, name)
        for key, value in values.pairs():
            field, thing = _field(state, things, name, key)
            if _differs(found := state.get(field, thing), value, field.type, field.name, state):
                expected = f"{name.text}'s {field.name} to be {_written(value)}"
                yield _fault(value, expected, f"it is {shown(found, field.type)}", _log_hint(game.events()))


def _field(state: State, things: list[Thing], name: Document, key: Document) -> tuple[Field, Thing]:
    fields = [field for field in state.values if any(thing.kind == field.kind for thing in things)]
    field = Names((field.name, field) for field in fields).find(key, f"{name.text} has no state")
    return field, _only([thing for thing in things if thing.kind == field.kind], name)


def _only(things: list[Thing], name: Document) -> Thing:
    if len(things) > 1:
        owner = things[0].model if things[0].kind == "weapon" else things[0].side
        message = f'{len(things)} things are called "{name.text}"'
        raise mistake(name.span(), message, f"say whose, as in {owner}'s {things[0].id}")
    return things[0]


def _cards(game: Game, wanted: Document, step: Document) -> Iterator[Diagnostic]:
    state = state_of(game)
    for name, cards in wanted.pairs():
        held = [card.id for holder in _things(state, name) for card in state.cards.get(holder, ())]
        if not _same_names(cards, held):
            yield _fault(name, f"{name.text} to have the cards {_written(cards)}", f"it has [{', '.join(held)}]")


def _at(game: Game, wanted: Document, step: Document) -> Iterator[Diagnostic]:
    for name, place in wanted.pairs():
        if place.is_single:
            status = Names((status, status) for status in ("on table", "off table", "removed"))
            yield from _placed(game, name, status.find(place, "there is no place"))
        else:
            yield from _placed(game, name, [spellings.distance(part, "a place") for part in place.entries()])


def _removed(game: Game, wanted: Document, step: Document) -> Iterator[Diagnostic]:
    for name in _several(wanted):
        yield from _placed(game, name, "removed")


def _placed(game: Game, name: Document, wanted: str | list[float]) -> Iterator[Diagnostic]:
    state = state_of(game)
    thing = _things(state, name, ("model", "marker", "terrain"))[0]
    status = "removed" if thing in state.removed else "on table" if thing in state.table.placed else "off table"
    base = state.table.placed.get(thing)
    point = base.at if isinstance(base, Base) else None
    if isinstance(wanted, str):
        holds, expected = status == wanted, wanted
    else:
        holds = point is not None and math.dist(point, [*wanted, 0][:3]) <= _NEAR_ENOUGH
        expected = f"at {', '.join(map(shown, wanted))}"
    if not holds:
        found = f"it is at {written_point(point)}" if point else f"it is {status}"
        yield _fault(name, f"{thing} to be {expected}", found, _log_hint(game.events()))


# ---- Measures


class _Watched(State):
    """Keeps the state on either side of each action. Play runs on past an action's end, and a measure must not."""

    def __init__(self, start: State) -> None:
        for slot in State.__slots__:
            setattr(self, slot, getattr(start, slot))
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


def _measure(game: Game, wanted: Document, step: Document) -> Iterator[Diagnostic]:
    code, finished = state_of(game).code, _finished_actions(game)
    for key, value in wanted.pairs():
        name = Names((name, name) for name in code.program.book.measures).find(key, "there is no measure")
        measured = [(frame, after) for frame, after in finished if name in frame.routine.measures]
        if not measured:
            having = listed(action for action, routine in code.program.actions.items() if name in routine.measures)
            yield _fault(key, f"a finished action to measure {name} on", _waiting(game), f"first play {having} out")
            continue
        frame, after = measured[-1]
        measure = frame.routine.measures[name]
        try:
            found = code.function(measure)(after, frame.locals)
        except Unknown:
            raise mistake(key.span(), f"{name} needs a table with coordinates", 'give the position a "table"') from None
        as_number = measure.type == types.TRUTH and value.text in ("0", "1")
        found, type = (int(found), types.NUMBER) if as_number else (found, measure.type)
        if _differs(found, value, type, name, after):
            yield _fault(value, f"the {name} of {frame.routine.name} to be {value.text}", f"it is {shown(found, type)}")


_CHECKS: dict[str, Callable[[Game, Document, Document], Iterator[Diagnostic]]] = {
    **{status: partial(_status, status) for status in ("legal", "illegal", "depends")},
    "may choose": _may_choose,
    "refused": _refused,
    "prompt": _prompt,
    "winner": _winner,
    "log": _log,
    "not in log": _not_in_log,
    "state": _state,
    "cards": _cards,
    "at": _at,
    "removed": _removed,
    "measure": _measure,
}
