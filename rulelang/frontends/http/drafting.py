"""Files that the workbench asks the server to write for it: a battle with a club's team, and a kept example."""

import os
from pathlib import Path
from textwrap import indent

from rulelang.analysis.diff.positions import fitted, of_setup
from rulelang.analysis.diff.versions import house_rule_files
from rulelang.analysis.examples import find_examples, run_examples
from rulelang.analysis.examples.keeping import steps_of
from rulelang.files.examples import FOLDER, SUFFIX
from rulelang.files.mustering import Mustering
from rulelang.files.text import joined
from rulelang.files.writing import as_yaml
from rulelang.frontends.http import posted
from rulelang.frontends.http.refusals import refusal
from rulelang.frontends.http.requests import Name, Position, Rules
from rulelang.frontends.http.responses import Reply
from rulelang.frontends.http.shelf import Shelf
from rulelang.game import state_of


class Enlisting(Rules):
    side: Name
    force: Name


class Keeping(Position):
    name: Name


class Drafted(Reply):
    files: dict[str, str]
    main: str
    notes: list[str] = []


def enlisted(asked: Enlisting) -> Drafted:
    files = Shelf(asked.files)
    if Path(asked.force).suffix != ".yaml":
        raise refusal("bad_request", "import the roster first")
    mustering = Mustering(posted.scenario_path(asked, files), asked.house_rules, files)
    muster = mustering.with_forces([f"{asked.side}={asked.force}"])
    texts = {path.as_posix(): text for path, text in muster.texts.items()}
    return Drafted(files=texts, main=muster.scenario.as_posix(), notes=muster.notes)


def kept_example(asked: Keeping) -> Drafted:
    """It goes with the last house rule that is applied, or else with the game."""
    files, game = Shelf(asked.files), posted.opened(asked)
    state, rules = state_of(game), posted.game_path(asked, files)
    owners = [joined(None, name) for name in asked.house_rules[-1:]]
    owner = owners[0] if owners else rules
    path = owner.with_suffix(SUFFIX) if files.has(owner) else owner / FOLDER / "kept.yaml"
    others = [file for file in house_rule_files(state.code.program) if Path(file) != owner]
    book = state.code.program.book
    example = {
        "name": asked.name,
        **({"with": [Path(os.path.relpath(file, path.parent)).as_posix() for file in others]} if others else {}),
        "position": fitted(of_setup(state.setup, book), book),
        "steps": steps_of(game),
    }
    before = files.read(path).text.rstrip() if files.has(path) else "examples:"
    text = f"{before}\n{indent(as_yaml([example]), '  ')}"
    found = find_examples(rules, owners, Shelf({**asked.files, path.as_posix(): text}))
    kept = [one for one in found if Path(one.file) == path and one.name == asked.name]
    faults = [fault.message for outcome in run_examples(state.code.program, kept) for fault in outcome.diagnostics]
    if not kept:
        raise refusal("bad_request", f'it cannot be added to {path.name}, as that does not end with its "examples"')
    return Drafted(files={path.as_posix(): text}, main=path.as_posix(), notes=faults)
