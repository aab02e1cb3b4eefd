"""`rulelang graph`: the phases and actions as a picture, or the legal action sequences."""

from enum import StrEnum
from typing import Annotated

import typer

from rulelang.analysis import drawing
from rulelang.analysis.sequences import Activations, activations
from rulelang.engine.values import number
from rulelang.files.finding import find
from rulelang.frontends.cli import options
from rulelang.frontends.cli.terminal import counted, print_json, say, title
from rulelang.language import limits
from rulelang.language.program import Program


class Format(StrEnum):
    mermaid = "mermaid"
    dot = "dot"


def command(
    rules: options.Rules,
    house_rules: options.HouseRules = None,
    format: Annotated[Format | None, typer.Option(help="The picture's language; else mermaid.")] = None,
    sequences: Annotated[
        bool, typer.Option("--sequences", help="List the orders of actions that one activation allows.")
    ] = False,
    budget: Annotated[
        int | None,
        typer.Option(metavar="N", min=0, max=limits.LARGEST_NUMBER, help="List the sequences with this much to spend."),
    ] = None,
    as_json: options.Json = False,
) -> None:
    sequences = sequences or budget is not None
    if format and (sequences or as_json):
        raise typer.BadParameter("it is for the picture, not for sequences or JSON", param_hint="--format")
    found = find(rules, house_rules)
    program = found.program()
    listed = activations(program, budget, setup=found.setup() if budget is None else None) if sequences else None
    if as_json:
        data = drawing.graph_data(program)
        print_json(**data, house_rules=program.book.house_rules, activations=listed and listed._asdict())
    elif listed:
        _show(program, listed)
    else:
        say((drawing.dot if format == Format.dot else drawing.mermaid)(program).rstrip("\n"))


def _show(program: Program, listed: Activations) -> None:
    funds = f" with {number(listed.budget)} {listed.resource}" if listed.budget is not None else ""
    say((f"{title(program)}: {counted(len(listed.sequences), 'sequence')} of actions{funds}", "bold"))
    for sequence in listed.sequences:
        say("  ", ", ".join(sequence))
    if listed.cut_at is not None:
        say((f"Those of more than {counted(listed.cut_at, 'action')} are left out.", "yellow"))
    say(("These are for a model with no special rules, wherever the table and the state allow.", "dim"))
