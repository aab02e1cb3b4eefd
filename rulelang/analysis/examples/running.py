"""Plays each example step by step."""

import os
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, partial
from random import Random

from rulelang.analysis.examples import measures, prompts, things
from rulelang.analysis.examples.matching import as_answer, log_hint, unmet, waiting, why_refused, written
from rulelang.engine.program.code import Code
from rulelang.engine.program.program import Program
from rulelang.engine.prompts.dice_prompts import Roll
from rulelang.engine.prompts.prompt import IllegalAnswer, Over
from rulelang.files.documents import Document
from rulelang.files.examples import KNOWN_TO_FAIL, PLAYS, QUALIFIERS, Example
from rulelang.files.rules import house_rule_path, load_program
from rulelang.files.saves import Origin
from rulelang.files.scenario import read_setup
from rulelang.files.spellings import name_in
from rulelang.files.text import Files, joined
from rulelang.game import Game, state_of
from rulelang.language.diagnostics import Diagnostic, RulesError
from rulelang.language.source import Span

_MOST_SKIPPED = 2000


@dataclass(frozen=True)
class Outcome:
    example: Example
    diagnostics: list[Diagnostic]  # what needs mending
    known_faults: Sequence[Diagnostic] = ()  # how it fails, if it is marked as known to
    game: Game | None = field(default=None, repr=False, compare=False)  # as it stood when it failed

    @property
    def passed(self) -> bool:
        return not self.diagnostics and not self.known_faults


def run_examples(program: Program, examples: Iterable[Example], reached: Counter[Span] | None = None) -> list[Outcome]:
    """`reached`, if given, counts the lines of rules text that have their say."""
    counting, not_counting = cache(partial(Code, reached=reached)), cache(partial(Code, reached=None))
    return [_outcome(example, program, not_counting if example.known_to_fail else counting) for example in examples]


def _outcome(example: Example, program: Program, code_for: Callable[[Program, bool], Code]) -> Outcome:
    faults, game = _faults(example, program, code_for)
    if not example.known_to_fail:
        return Outcome(example, faults, game=game if faults else None)
    if faults:
        return Outcome(example, [], faults, game)
    message = f'example "{example.name}": it is marked as {KNOWN_TO_FAIL}, but it passes'
    return Outcome(example, [Diagnostic.at(example.known_to_fail.span, message, "take the mark off")])


def _faults(
    example: Example, program: Program, code_for: Callable[[Program, bool], Code]
) -> tuple[list[Diagnostic], Game | None]:
    faults, game, files = list[Diagnostic](), None, example.files
    try:
        program = _with_house_rules(program, example, files)
        setup = read_setup(example.scenario(), program.book, files)
        origin = Origin(example.file, tuple(source.file for source in program.sources), {}, example.seed, "manual")
        game = Game(code_for(program, setup.size is None), setup, origin)
        _play(game, example.steps, faults)
    except RulesError as error:
        faults += error.diagnostics
    return [replace(fault, message=f'example "{example.name}": {fault.message}') for fault in faults], game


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


# ---- Playing


def _answer(game: Game, answer: Document) -> None:
    try:
        game.answer(as_answer(answer))
    except IllegalAnswer as refusal:
        found = f"it is refused: {why_refused(refusal)}"
        raise RulesError([unmet(answer, f"{written(answer)} to be accepted", found, waiting(game))]) from None


def _roll(game: Game, faces: Document) -> None:
    if not isinstance(game.prompt, Roll):
        raise RulesError([unmet(faces, "a roll", waiting(game), log_hint(game.events()))])
    _answer(game, faces)


def _skip(game: Game, wanted: Document) -> None:
    """Nobody has checked what a bot does, so it adds nothing to the lines reached."""
    reached = state_of(game).code.reached
    before, random = Counter(reached), Random(f"{game.seed}/{len(game.history)}")
    try:
        for _ in range(_MOST_SKIPPED):
            if not any(prompts.check_prompt(game, wanted)):
                return
            if isinstance(game.prompt, Over):
                break
            game.answer(game.prompt.at_random(random))
    finally:
        if reached is not None:
            reached &= before
    found = "the game ended first" if isinstance(game.prompt, Over) else f"{_MOST_SKIPPED:,} answers did not get there"
    raise RulesError([unmet(wanted, f"to come to {written(wanted)}", found, 'check it, or try another "seed"')])


_PLAYS = {"answer": _answer, "roll": _roll, "skip to": _skip}


_CHECKS: dict[str, Callable[[Game, Document, Document], Iterator[Diagnostic]]] = {
    **{status: partial(prompts.check_status, status) for status in ("legal", "illegal", "depends")},
    "may choose": prompts.check_may_choose,
    "refused": prompts.check_refused,
    "prompt": prompts.check_prompt,
    "winner": prompts.check_winner,
    "log": prompts.check_log,
    "not in log": prompts.check_not_in_log,
    "state": things.check_state,
    "cards": things.check_cards,
    "breaks": things.check_breaks,
    "at": things.check_at,
    "removed": things.check_removed,
    "measure": measures.check_measure,
}
