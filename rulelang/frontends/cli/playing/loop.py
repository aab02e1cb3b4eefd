"""Plays a session until the game ends or the people stop."""

from contextlib import suppress
from random import Random

from rulelang.engine.prompts.prompt import IllegalAnswer
from rulelang.frontends.cli.legality import show_reasons
from rulelang.frontends.cli.opening import program_of
from rulelang.frontends.cli.playing.commands import COMMANDS, Quit, obey
from rulelang.frontends.cli.playing.menu import Menu
from rulelang.frontends.cli.playing.session import Session
from rulelang.frontends.cli.terminal import say, show_diagnostics
from rulelang.language.diagnostics import RulesError, mistake

_ALIASES = {"?": "help", "exit": "quit"}
_NEVER_ALONE = ("aim", "turn")  # so that a game's own Aim or Turn can be typed


def play(session: Session, most_answers: int) -> None:
    try:
        with suppress(Quit):
            while _let_bots_answer(session, most_answers):
                _ask(session)
    finally:
        session.face(None)
        session.saver.keep_up(session.game)


def _let_bots_answer(session: Session, most_answers: int) -> bool:
    """False if there is nothing more to ask. People at a live screen can still undo the end of a game."""
    given = 0
    while (game := session.game).prompt.kind != "over" and (player := session.seats.bot_for(game.prompt)):
        if given == most_answers:
            message = f"the game has not ended after {most_answers:,} answers by bots, in round {game.view()['round']}"
            hint = "give the rules a last round, or raise --max-answers"
            raise mistake(program_of(game).book.game.span, message, hint)
        session.face(None)
        session.answer(player(game))
        given += 1
    return game.prompt.kind != "over" or bool(session.seats.people and session.screen.is_live)


def _ask(session: Session) -> None:
    """Returns once the game has changed."""
    prompt = session.game.prompt
    _autosave(session)
    try:
        session.face(prompt.side if prompt.secret else None)
        session.show_new_secrets()
        session.show_what_bears_on_the_prompt()
        menu = Menu(session.game, session.terms_explained)
        menu.show(session.screen.columns)
        while session.game.prompt is prompt:
            _take_line(session, menu, session.screen.read())
    except (EOFError, KeyboardInterrupt):
        if session.screen.is_live:
            say()
        raise Quit from None
    _autosave(session)


def _autosave(session: Session) -> None:
    """A full disk must not end the game, as it can still be saved somewhere else."""
    try:
        session.saver.keep_up(session.game)
    except RulesError as error:
        show_diagnostics(error.diagnostics)


def _take_line(session: Session, menu: Menu, line: str) -> None:
    word, _, rest = line.partition(" ")
    name = _ALIASES.get(word.lower(), word.lower())
    try:
        if not line:
            menu.show(session.screen.columns)
        elif name in COMMANDS and ((line == name and name not in _NEVER_ALONE) or not menu.offers(line)):
            obey(session, name, rest.strip())
        elif line.lower() == "roll" and menu.prompt.kind == "chance":
            session.answer(menu.prompt.at_random(Random(f"{session.game.seed}/{len(session.game.history)}")))
        else:
            session.answer(menu.answer(line))
    except IllegalAnswer as refusal:
        say(("Refused: ", "bold red"), refusal.message)
        show_reasons(refusal.reasons, "  ")
    except RulesError as error:
        show_diagnostics(error.diagnostics)
