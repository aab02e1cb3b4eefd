"""What can be typed at any prompt. Each takes the session and the rest of the line."""

import os
import re
import textwrap
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from rulelang.analysis.bots import side_named
from rulelang.engine.describing.words import Words
from rulelang.engine.judging.reasons import Reason
from rulelang.engine.program.events import Event
from rulelang.engine.prompts.prompt import IllegalAnswer
from rulelang.frontends.cli.legality import show_action, show_reasons
from rulelang.frontends.cli.opening import program_of, with_notices_said
from rulelang.frontends.cli.playing.log import show_events
from rulelang.frontends.cli.playing.roster import things_in
from rulelang.frontends.cli.playing.seats import Seats
from rulelang.frontends.cli.playing.session import Session
from rulelang.frontends.cli.terminal import say, title
from rulelang.game import Game, state_of
from rulelang.language.diagnostics import folded, suggestion

_LEAVE_UNSAVED = "This game is not saved. Leave it?"


class Quit(Exception):
    pass


class Command(NamedTuple):
    run: Callable[[Session, str], None]
    usage: str
    help: str


def obey(session: Session, name: str, rest: str) -> None:
    if rest and COMMANDS[name].usage == name:
        raise _misused(name)
    COMMANDS[name].run(session, rest)


def _unknown(what: str, said: str, names: Iterable[str]) -> IllegalAnswer:
    return IllegalAnswer("; ".join(filter(None, [f'there is no {what} "{said[:80]}"', suggestion(said, names)])))


def _misused(name: str) -> IllegalAnswer:
    return IllegalAnswer(f"it reads: {COMMANDS[name].usage}")


def _help(session: Session, rest: str) -> None:
    say("Answer with an option's number or letter, or with its name. At any prompt:")
    for command in COMMANDS.values():
        say((f"  {command.usage:<24}", "bold"), command.help)
    say("An empty line shows the prompt again.")


@contextmanager
def _seen_by(session: Session, name: str) -> Iterator[None]:
    side, before = side_named(name, session.game.sides), session.screen.private_to
    if name and side not in session.seats.people:
        raise _unknown("person's side called", name, session.seats.people)
    session.face(side or before)
    yield
    if session.screen.private_to != before:
        session.screen.pause("Press Enter to hide this. ")
        session.face(before)


def _table(session: Session, side: str) -> None:
    with _seen_by(session, side):
        session.show_table()


def _log(session: Session, side: str) -> None:
    with _seen_by(session, side):
        show_events(session.game.events(session.viewer))


def _show(session: Session, name: str) -> None:
    roster = session.roster()
    name = name or roster.view["active"] or "the game"
    things = list(things_in(roster.view))
    for kind, thing in things:
        if folded(name) in (folded(thing["id"]), folded(roster.tags.get((kind, thing["id"]), ""))):
            roster.show_in_full(kind, thing)
            return _show_rules(session, kind, thing["id"])
    raise _unknown("thing called", name, (thing["id"] for _, thing in things))


def _show_rules(session: Session, kind: str, id: str) -> None:
    """What a card does, or what the traits and cards of a thing and of its weapons do."""
    state = state_of(session.game)
    words, thing = Words.of(state), next((one for one in state.roster.every(kind) if one.id == id), state.game)
    holders = [thing, *(state.roster.parts(thing, "weapon") if kind == "model" else ())]
    rules = (
        [words.thing(state, thing)] if kind == "card" else [r for one in holders for r in words.rules_of(state, one)]
    )
    for rule in dict.fromkeys(rules):
        say((textwrap.fill(rule, session.screen.columns, initial_indent="  ", subsequent_indent="    "), "dim"))


def _why(session: Session, name: str) -> None:
    prompt = session.game.prompt
    refused = {entry["id"]: entry for entry in prompt.details().get("refused", ())}
    actions = {action.name: action for action in session.game.actions()}
    ids = [*(option.id for option in prompt.options), *refused]
    asked = [id for id in ids if folded(id) == folded(name)] if name else list(refused)
    if name and not asked:
        raise _unknown("option here called", name, ids)
    if not asked:
        say("Nothing is refused here.")
    for id in asked:
        if id in actions:
            show_action(actions[id])
        elif id in refused:
            say("  ", (refused[id]["label"], "bold red"))
            show_reasons(Reason(**reason) for reason in refused[id]["reasons"])
        if id not in refused:
            depends = any(option.questions for option in prompt.options if option.id == id)
            say(f"  {id} depends on the table." if depends else f"  {id} is allowed.")


def _undo(session: Session, rest: str) -> None:
    earlier = session.game.copy()
    crossed = earlier.undo_crosses()
    earlier.undo()
    while session.seats.bot_for(earlier.prompt):
        crossed[:0] = earlier.undo_crosses()
        earlier.undo()
    if crossed:
        say(("This takes back what has already been rolled, drawn or revealed:", "bold yellow"))
        hidden = Event("secret", "something in secret")
        show_events(event if event.only_for in (None, session.viewer) else hidden for event in crossed)
        if not session.screen.confirm("Undo all the same?"):
            return
    session.game, session.saver.unsaved = earlier, True
    session.forget_what_was_shown()
    say("Undone.")


def _save(session: Session, file: str) -> None:
    if not (file := os.path.expanduser(file or session.saver.autosave or "")):
        raise _misused("save")
    session.saver.write(session.game, file)
    say(f"Saved to {file}.")


def _load(session: Session, file: str) -> None:
    if not (file := os.path.expanduser(file)):
        raise _misused("load")
    game = with_notices_said(Game.load(file))
    if session.saver.unsaved and not session.screen.confirm(_LEAVE_UNSAVED):
        return
    session.face(None)
    session.game, session.seats = game, Seats(game, session.seats.names)
    session.saver.opened(file)
    session.saver.unsaved = bool(session.saver.autosave)
    session.forget_what_was_shown()
    say((f"{title(program_of(game))}, seed {game.seed}", "bold"))
    session.show_table()


def _leading(names: Iterable[str], text: str) -> tuple[str, str] | None:
    """The longest of the names that the text starts with, and the rest. Names can have spaces in them."""
    known, words = {folded(name): name for name in names}, text.split()[:100]
    for length in range(len(words), 0, -1):
        if name := known.get(folded("".join(words[:length]))):
            return name, " ".join(words[length:])
    return None


def _thing_first(session: Session, text: str) -> tuple[str, str]:
    roster = session.roster()
    ids = {tag: id for (_, id), tag in roster.tags.items()} | {t["id"]: t["id"] for _, t in things_in(roster.view)}
    said, rest = _leading(ids, text) or text.partition(" ")[::2]
    return ids.get(said, said), rest


def _edit_in(session: Session, text: str) -> tuple[str, str, str]:
    """The thing, the name of its state, and the value. A weapon or a card is written with its owner."""
    thing, rest = _thing_first(session, text)
    names, words = [name for _, name in program_of(session.game).book.fields], rest.split()[:100]
    for start in range(len(words)):
        if (found := _leading(names, " ".join(words[start:]))) and found[1]:
            return " ".join([thing, *words[:start]]), *found
    return thing, " ".join(words[:-1]), "".join(words[-1:])


def _set(session: Session, text: str) -> None:
    thing, name, value = _edit_in(session, text)
    if not (name and value):
        raise _misused("set")
    session.happened(session.game.set(thing, name, value))


def _put(session: Session, text: str) -> None:
    thing, where = _thing_first(session, text)
    parts = where.replace(",", " ").split()
    if where in ("on", "off", "removed"):
        session.happened(session.game.put(thing, where))
    elif len(parts) in (2, 3) and all(re.fullmatch(r"-?(\d{1,9}\.?\d*|\.\d+)", part) for part in parts):
        session.happened(session.game.put(thing, [float(part) for part in parts]))
    else:
        raise _misused("put")


def _quit(session: Session, rest: str) -> None:
    screen = session.screen
    if not (screen.is_live and session.saver.unsaved) or screen.confirm(_LEAVE_UNSAVED):
        raise Quit


COMMANDS = {
    "table": Command(_table, "table [SIDE]", "The map and the roster; with a side, its secrets too"),
    "show": Command(_show, "show [THING]", "Stats, traits, state and weapons"),
    "why": Command(_why, "why [ACTION]", "Why an action or an option is refused"),
    "log": Command(_log, "log [SIDE]", "All that has happened; with a side, its secrets too"),
    "undo": Command(_undo, "undo", "Take back a person's last answer"),
    "save": Command(_save, "save FILE", "Save the game"),
    "load": Command(_load, "load FILE", "Go on from a save"),
    "set": Command(_set, "set THING NAME VALUE", "As referee, change a piece of state"),
    "put": Command(_put, "put THING X Y", "As referee, move a thing; on, off or removed can stand for X Y"),
    "help": Command(_help, "help", "This list"),
    "quit": Command(_quit, "quit", "Stop playing"),
}
