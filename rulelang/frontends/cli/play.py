"""`rulelang play`: play in the terminal, against people or bots."""

import io
from collections.abc import Sequence
from contextlib import nullcontext, redirect_stdout
from pathlib import Path
from typing import get_args

import click

from rulelang.files.saves import Dice
from rulelang.frontends.cli import options
from rulelang.frontends.cli.opening import is_save, open_game, program_of, saved_bots
from rulelang.frontends.cli.playing import loop
from rulelang.frontends.cli.playing.campaign import write_forces
from rulelang.frontends.cli.playing.log import show_events
from rulelang.frontends.cli.playing.saving import Saver
from rulelang.frontends.cli.playing.seats import Seats
from rulelang.frontends.cli.playing.session import Session
from rulelang.frontends.cli.terminal import print_json, say, title, to_paste, to_stderr
from rulelang.language.diagnostics import Diagnostic, RulesError

_RECAP = 10


@click.command()
@options.scenario
@options.forces
@options.house_rules
@options.ignore_limits
@options.flag("--auto", "Let bots play every side.")
@click.option("--bot", "bots", metavar="[SIDE=]NAME", multiple=True, help="The bot of every side, or of one.")
@options.seed
@click.option("--dice", type=click.Choice(get_args(Dice)), help="With manual, you type in each roll and draw.")
@click.option("--save", metavar="FILE", help="Keep the game saved in this file.")
@click.option("--write-forces", "folder", type=Path, metavar="FOLDER", help="Where the forces go after the game.")
@options.flag("--replay", "Print a save's log from the start, and stop.")
@options.number("--max-answers", 10_000, "Stop after this many answers in a row by bots.")
@options.as_json
def command(
    scenario: str,
    forces: Sequence[str],
    house_rules: Sequence[str],
    ignore_limits: bool,
    auto: bool,
    bots: Sequence[str],
    seed: int | None,
    dice: Dice | None,
    save: str | None,
    folder: Path | None,
    replay: bool,
    max_answers: int,
    as_json: bool,
) -> None:
    game = open_game(scenario, house_rules, seed, dice, forces, ignore_limits)
    if replay and not is_save(scenario):
        raise click.BadParameter(f'"{scenario}" is not a save', param_hint="--replay")
    if folder and folder.exists() and not folder.is_dir():
        raise click.BadParameter(f'"{folder}" is not a folder', param_hint="--write-forces")
    seats, saver = Seats.from_options(game, bots or saved_bots(scenario), auto), Saver(save)
    saver.opened(scenario)
    if save:
        with to_stderr():
            saver.write(game, save)
    # With --json, people still need their prompts, but nobody needs the log of bots twice.
    aside = to_stderr() if seats.people and not replay else redirect_stdout(io.StringIO())
    faults: Sequence[Diagnostic] = ()
    written: dict[str, Path] = {}
    with aside if as_json else nullcontext():
        session = Session(game, seats, saver)
        try:
            _play(session, replay, max_answers)
            written = write_forces(session.game, folder) if folder or not replay else {}
        except RulesError as error:
            if not as_json:
                raise
            faults = error.diagnostics
    if as_json:
        _print_as_json(session, faults, written)


def _play(session: Session, replay: bool, max_answers: int) -> None:
    game, seats = session.game, session.seats
    players = "".join(f", {side}: {name} bot" for side, name in seats.names.items())
    say((f"{title(program_of(game))}, seed {game.seed}{players}", "bold"))
    events = game.events(seats.viewer)
    if seats.people and not replay:
        say(("Type help for the commands.", "dim"))
        show_events(events[-_RECAP:])
        session.show_table()
    else:
        show_events(events)
    if not replay:
        loop.play(session, max_answers)
    if session.game.prompt.kind != "over":
        _say_how_to_go_on(session)


def _say_how_to_go_on(session: Session) -> None:
    say("The game is not over.")
    if file := session.saver.autosave:
        bots = [word for side, name in session.seats.names.items() for word in ("--bot", f"{side}={name}")]
        say("Go on with: ", (to_paste("rulelang", "play", file, "--save", file, *bots), "bold"))


def _print_as_json(session: Session, faults: Sequence[Diagnostic], written: dict[str, Path]) -> None:
    game, side = session.game, session.seats.viewer
    print_json(
        not faults,
        faults,
        seed=game.seed,
        bots=session.seats.names,
        result=game.prompt.details() if game.prompt.kind == "over" else None,
        events=[event.as_data() for event in game.events(side)],
        view=game.view(side),
        forces={name: str(path) for name, path in written.items()},
    )
    if faults:
        raise click.exceptions.Exit(1)
