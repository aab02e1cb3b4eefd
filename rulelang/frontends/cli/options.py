"""The arguments and options that commands share."""

from typing import Annotated

import typer

Rules = Annotated[
    str,
    typer.Argument(
        metavar="RULES",
        help="A shipped game, a game's folder or file, a scenario, or a house rule that names its game.",
    ),
]
Scenario = Annotated[
    str,
    typer.Argument(metavar="SCENARIO", help="A scenario, a save, or a game's name or folder for its sample battle."),
]
HouseRules = Annotated[list[str] | None, typer.Option("--with", metavar="FILE", help="Apply a house rule. Repeatable.")]
Json = Annotated[bool, typer.Option("--json", help="Print one JSON document.")]
Seed = Annotated[int | None, typer.Option("--seed", metavar="N", help="The same seed gives the same game.")]
