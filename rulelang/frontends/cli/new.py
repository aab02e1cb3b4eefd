"""`rulelang new`: start a small game that runs, or a house rule."""

import os
from collections.abc import Mapping
from pathlib import Path

import click

from rulelang.files.examples import SUFFIX
from rulelang.files.finding import find
from rulelang.files.text import start_of
from rulelang.frontends import templates
from rulelang.frontends.cli.terminal import say, short_path, to_paste
from rulelang.language.diagnostics import mistake


@click.command()
@click.argument("name", help="Such as Mud Run or mud-run. A folder can come first.")
@click.option("--for", "game", metavar="GAME", help="Start a house rule for this game instead.")
def command(name: str, game: str | None) -> None:
    path = Path(name.removesuffix(".rules"))
    if not templates.is_name(path.name):
        raise click.BadParameter(f'"{name[:80]}" cannot be a name; {templates.NAME_HINT}', param_hint="NAME")
    title, slug = templates.title_and_slug(path.name)
    path = path.with_name(slug)
    if game is None:
        _new_game(path, title)
    else:
        _new_house_rule(path, title, game)


def _new_game(folder: Path, title: str) -> None:
    files = templates.game(title, folder.name)
    if os.path.lexists(folder) and (not folder.is_dir() or any(folder.iterdir())):
        raise mistake(start_of(folder), f'"{folder}" is already there', "pick another name")
    _write({folder / name: text for name, text in files.items()})
    game = to_paste(short_path(folder))
    _show_next(f"rulelang check {game}", f"rulelang test {game}", f"rulelang play {game} --auto")


def _new_house_rule(stem: Path, title: str, game: str) -> None:
    found, file = find(game), stem.with_suffix(".rules")
    if found.game.is_dir() and file.parent.resolve() == found.game.resolve():
        file = file.parent / "house-rules" / file.name  # any rules file in a game's own folder is part of the game
    call = to_paste(game, "--with", short_path(file))
    rule, examples = templates.house_rule(title, [*found.base, *found.house_rules], call)
    _write({file: rule, file.with_suffix(SUFFIX): examples})
    _show_next(f"rulelang check {call}", f"rulelang test {call}")


def _write(files: Mapping[Path, str]) -> None:
    if taken := next(filter(os.path.lexists, files), None):
        raise mistake(start_of(taken), f'"{taken}" is already there', "pick another name")
    for path, text in files.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("x", encoding="utf-8") as file:
            file.write(text)
        say(f"Wrote {short_path(path)}")


def _show_next(*commands: str) -> None:
    say()
    say("Next:")
    for line in commands:
        say("  ", (line, "bold"))
