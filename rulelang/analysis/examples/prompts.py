"""Checks of what the game asks, allows and has told."""

from collections.abc import Callable, Iterator

from rulelang.analysis.examples.matching import (
    as_answer,
    log_hint,
    same_names,
    says,
    several,
    unmet,
    waiting,
    why_refused,
    written,
)
from rulelang.engine.judging.legality import Action
from rulelang.engine.program.events import Event
from rulelang.engine.prompts.prompt import IllegalAnswer, Over
from rulelang.engine.world.roster import NEUTRAL
from rulelang.engine.world.values import shown
from rulelang.files.documents import Document
from rulelang.files.spellings import Names
from rulelang.game import Game, state_of, whole_log
from rulelang.language.diagnostics import Diagnostic, RulesError, folded, nearest


def _action(game: Game, name: Document) -> Action:
    if not game.actions():
        raise RulesError([unmet(name, "a choice of action", waiting(game), log_hint(game.events()))])
    return Names((action.name, action) for action in game.actions()).find(name, "there is no action on offer")


def check_status(status: str, game: Game, wanted: Document, step: Document) -> Iterator[Diagnostic]:
    with_words = [(name, several(words)) for name, words in wanted.pairs()]
    for name, sayings in with_words or [(name, []) for name in several(wanted)]:
        action = _action(game, name)
        why = "; ".join([*map(str, action.reasons), *action.questions])
        if action.status != status:
            expected = "depend on a question" if status == "depends" else f"be {status}"
            found = "it depends" if action.status == "depends" else f"it is {action.status}"
            yield unmet(name, f"{action.name} to {expected}", f"{found}: {why}" if why else found, waiting(game))
            continue
        for words in sayings:
            if not says("; ".join([why, *action.every_question]), words):
                yield unmet(words, f'the reasons for {action.name} to say "{words.text}"', f"they say: {why}")


def check_may_choose(game: Game, wanted: Document, step: Document) -> Iterator[Diagnostic]:
    for name, parameters in wanted.pairs():
        action = _action(game, name)
        offer = state_of(game).code.program.actions[action.name].offer
        assert offer
        for key, values in parameters.pairs():
            parameter = Names((p.name, p.name) for p in offer.parameters).find(key, f"{action.name} chooses nothing")
            legal = list(dict.fromkeys(shown(option[parameter]) for option in action.options))
            if not same_names(values, legal):
                expected = f"the {parameter} of {action.name} to be one of {written(values)}"
                yield unmet(key, expected, f"the choices are [{', '.join(legal)}]")


def check_refused(game: Game, answer: Document, step: Document) -> Iterator[Diagnostic]:
    try:
        game.copy().answer(as_answer(answer))
    except IllegalAnswer as refusal:
        why = why_refused(refusal)
        for words in several(step.get("because")):
            if not says(why, words):
                yield unmet(words, f'the refusal to say "{words.text}"', f"it says: {why}")
        # Else a misspelt answer, or one given at the wrong prompt, would pass for a rule at work.
        if not refusal.reasons and not step.get("because"):
            hint = 'if that is meant, quote some of it under "because"'
            yield unmet(answer, f"a rule to refuse {written(answer)}", f"it is no answer at all: {why}", hint)
    else:
        yield unmet(answer, f"{written(answer)} to be refused", "it is accepted", waiting(game))


def check_prompt(game: Game, wanted: Document, step: Document | None = None) -> Iterator[Diagnostic]:
    for key, value in [("name", wanted)] if wanted.is_single else [(k.text, v) for k, v in wanted.pairs()]:
        if (found := _instead(game, key, value)) is not None:
            yield unmet(value, f"a prompt with {key}: {written(value)}", found, waiting(game))


def _instead(game: Game, key: str, wanted: Document) -> str | None:
    """What the prompt has in place of what is wanted, or None if it has that."""
    prompt = game.prompt
    if key == "text":
        return None if says(prompt.text, wanted) or says(prompt.plain_text, wanted) else f'its text is "{prompt.text}"'
    if key in ("options", "offers", "does not offer"):
        ids = [option.id for option in prompt.options]
        offered = [folded(name.text) in map(folded, ids) for name in several(wanted)]
        holds = same_names(wanted, ids) if key == "options" else all(offered) if key == "offers" else not any(offered)
        return None if holds else f"its options are [{', '.join(ids)}]"
    value = state_of(game).round if key == "round" else getattr(prompt, key, None)
    if value is None:
        return f"it has no {key}"
    return None if folded(str(value)) == folded(wanted.text) else f"it has {key}: {value}"


def check_winner(game: Game, wanted: Document, step: Document) -> Iterator[Diagnostic]:
    sides = [*game.sides, *(side.id for side in state_of(game).roster.every(NEUTRAL))]
    winner = Names([("draw", None), *((side, side) for side in sides)]).find(wanted, "there is no side")
    if not isinstance(game.prompt, Over) or game.prompt.winner != winner:
        yield unmet(wanted, f"{winner} to win" if winner else "a draw", waiting(game))


# ---- The log


def _log_lines(game: Game, step: Document, log: Callable[[Game, str | None], list[Event]]) -> list[str]:
    viewer = step.get("seen by")
    side = Names((side, side) for side in game.sides).find(viewer, "there is no side") if viewer else None
    return [str(event) for event in log(game, side)]


def check_log(game: Game, wanted: Document, step: Document) -> Iterator[Diagnostic]:
    lines = _log_lines(game, step, whole_log)  # an example may be older than the mark on its bookkeeping
    rest = iter(lines)
    for words in several(wanted):
        if not any(says(line, words) for line in rest):
            close = nearest(words.text, lines)
            found = f'the nearest line is "{close}"' if close else "it does not"
            found = "it comes earlier than listed" if any(says(line, words) for line in lines) else found
            yield unmet(words, f'the log to say "{words.text}"', found, log_hint(lines))
            return


def check_not_in_log(game: Game, unwanted: Document, step: Document) -> Iterator[Diagnostic]:
    lines = _log_lines(game, step, Game.events)
    for words in several(unwanted):
        if found := next((line for line in lines if says(line, words)), None):
            yield unmet(words, f'the log not to say "{words.text}"', f'it says "{found}"')
