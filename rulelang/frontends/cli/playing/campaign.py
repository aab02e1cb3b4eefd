"""Writes the forces once a game is over, and says where."""

from pathlib import Path

from rulelang.files.campaigns import keeps_anything
from rulelang.frontends.cli.opening import program_of
from rulelang.frontends.cli.terminal import say, to_paste
from rulelang.game import Game


def write_forces(game: Game, folder: Path | None) -> dict[str, Path]:
    """With no folder, only if the rules keep anything, and then in the current one."""
    if game.prompt.kind != "over" or not (folder or keeps_anything(program_of(game))):
        return {}
    written = game.write_forces(folder or ".")
    for side, path in written.items():
        say(f"{side}'s force, as it now stands, is in ", (str(path), "bold"))
    options = [word for side, path in written.items() for word in ("--force", f"{side}={path}")]
    say("Name these in the next scenario, or play with: ", (to_paste(*options), "bold"))
    return written
