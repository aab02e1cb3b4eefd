"""`rulelang graph`: the phases and actions as a picture, or the legal action sequences."""

from collections.abc import Sequence

import click

from rulelang.analysis import drawing
from rulelang.analysis.sequences import Activations, activations, actors_of
from rulelang.engine.program.program import Program
from rulelang.engine.world.values import number
from rulelang.files.finding import find
from rulelang.frontends.cli import options
from rulelang.frontends.cli.terminal import print_json, say, title
from rulelang.language import limits
from rulelang.language.diagnostics import counted


@click.command()
@options.rules
@options.house_rules
@click.option("--format", type=click.Choice(["mermaid", "dot"]), help="The picture's language; else mermaid.")
@options.flag("--sequences", "List the orders of actions that one activation allows.")
@options.number("--budget", None, "List the sequences with this much to spend.", least=0, most=limits.LARGEST_NUMBER)
@options.as_json
def command(
    rules: str, house_rules: Sequence[str], format: str | None, sequences: bool, budget: int | None, as_json: bool
) -> None:
    sequences = sequences or budget is not None
    if format and (sequences or as_json):
        raise click.BadParameter("it is for the picture, not for sequences or JSON", param_hint="--format")
    found = find(rules, house_rules)
    program = found.program()
    setup = found.setup() if sequences and budget is None else None
    if as_json:
        listed = activations(program, budget, setup=setup) if sequences else None
        data = drawing.graph_data(program)
        print_json(**data, house_rules=program.book.house_rules, activations=listed and listed._asdict())
    elif sequences:
        for actor in actors_of(program):
            _show(program, activations(program, budget, setup=setup, actor=actor), actor)
    else:
        say((drawing.dot if format == "dot" else drawing.mermaid)(program).rstrip("\n"))


def _show(program: Program, listed: Activations, actor: str) -> None:
    funds = f" with {number(listed.budget)} {listed.resource}" if listed.budget is not None else ""
    say((f"{title(program)}: {counted(len(listed.sequences), 'sequence')} of actions{funds}", "bold"))
    for sequence in listed.sequences:
        say("  ", ", ".join(sequence))
    if listed.cut_at is not None:
        say((f"Those of more than {counted(listed.cut_at, 'action')} are left out.", "yellow"))
    say((f"These are for a {actor} with no special rules, wherever the table and the state allow.", "dim"))
