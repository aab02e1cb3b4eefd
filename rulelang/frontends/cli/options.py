"""The arguments and options that commands share."""

import math
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import click

from rulelang.language.diagnostics import folded

Decorator = Callable[[Callable[..., Any]], Callable[..., Any]]


def _a_number(context: click.Context, option: click.Parameter, value: float | None) -> float | None:
    if value is not None and math.isnan(value):  # which is inside every range
        raise click.BadParameter("it is not a number")
    return value


rules = click.argument(
    "rules", help="A shipped game, a game's folder or file, a scenario, or a house rule that names its game."
)
scenario = click.argument("scenario", help="A scenario, a save, or a game's name or folder for its sample battle.")
house_rules = click.option(
    "--with", "house_rules", metavar="FILE", multiple=True, help="Apply a house rule. Repeatable."
)
forces = click.option(
    "--force", "forces", metavar="[SIDE=]FILE", multiple=True, help="A force or a roster, for a side. Repeatable."
)
gap = click.option(
    "--gap", type=click.FloatRange(0, 1000), metavar="INCHES", callback=_a_number, help="How far apart the two stand."
)
ignore_limits = click.option("--ignore-limits", is_flag=True, help="Go on even if a force breaks a limit.")
as_json = click.option("--json", "as_json", is_flag=True, help="Print one JSON document.")
seed = click.option("--seed", type=int, metavar="N", help="The same seed gives the same result.")


def flag(name: str, help: str) -> Decorator:
    return click.option(name, is_flag=True, help=help)


def file(*names: str, help: str) -> Decorator:
    return click.option(*names, type=Path, metavar="FILE", help=help)


def number(name: str, default: int | None, help: str, least: int = 1, most: int | None = None) -> Decorator:
    return click.option(
        name, type=click.IntRange(least, most), default=default, metavar="N", help=help, show_default=True
    )


def choices(command: Callable[..., Any]) -> Callable[..., Any]:
    """The options that fix what an action chooses. `chosen` reads them."""
    target = click.option("--target", metavar="ID", help="Short for --choose target=ID.")
    weapon = click.option("--weapon", metavar="NAME", help="Short for --choose weapon=NAME.")
    about = "Fix one of the action's choices. Repeatable."
    any_one = click.option("--choose", metavar="NAME=VALUE", multiple=True, help=about)
    return target(weapon(any_one(command)))


def chosen(target: str | None, weapon: str | None, choose: Sequence[str]) -> dict[str, str]:
    short = {"target": target, "weapon": weapon}
    return pairs([*(f"{name}={value}" for name, value in short.items() if value is not None), *choose], "--choose")


def pairs(
    given: Sequence[str], option: str, split: Callable[[str, str], tuple[str, str, str]] = str.partition
) -> dict[str, str]:
    found: dict[str, str] = {}
    for text in given:
        name, _, value = (part.strip() for part in split(text, "="))
        if not name or not value:
            raise click.BadParameter(f'"{text}" needs a name, then =, then a value', param_hint=option)
        if folded(name) in map(folded, found):
            raise click.BadParameter(f'"{name}" is given twice', param_hint=option)
        found[name] = value
    return found
