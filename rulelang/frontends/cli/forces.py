"""`--force`: a club's own forces or rosters in a game's sample battle."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

import click

from rulelang.files.spellings import Names, quoted
from rulelang.frontends.cli.refusals import refusal
from rulelang.frontends.cli.terminal import say_notices, to_paste
from rulelang.language.diagnostics import listed

if TYPE_CHECKING:
    from rulelang.files.importing import Imported
    from rulelang.files.mustering import Muster


def mustered(scenario: str, forces: Sequence[str], house_rules: Sequence[str]) -> "Muster":
    from rulelang.files.mustering import muster  # it brings the XML library with it

    result = muster(scenario, forces, house_rules)
    say_imports(result.imports)
    say_notices(result.notes)
    return result


def say_imports(imports: Iterable["Imported"]) -> None:
    """In short, what `rulelang import` says at length."""
    for imported in {imported.findings.file: imported for imported in imports}.values():
        findings = imported.findings
        notes = [warning.message for warning in findings.warnings]
        if findings.lacks:
            names = listed((lack.name for lack in findings.lacks), "and", most=1000)
            notes.append(f"these do nothing, as {imported.game} lacks them: {names}")
        notes += [sentence[0].lower() + sentence[1:] for sentence in findings.passed_over()]
        say_notices(f"{to_paste(findings.file)}: {note}" for note in notes)


def model_called(id: str | None, ids: Sequence[str], option: str) -> str:
    known, choices = Names((one, one) for one in ids), f"the choices are {listed(ids, 'and', most=100)}"
    if id is None:
        raise click.BadParameter(f"name a model; {choices}", param_hint=option)
    if id not in known:
        raise refusal(f"there is no model called {quoted(id)} for {option}", choices)
    return known[id]
