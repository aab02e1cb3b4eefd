"""What the commands that play many games between bots share."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import click

from rulelang.analysis.fairness import FAIR_BOT
from rulelang.analysis.simulation import ClusterError, SimulationError
from rulelang.frontends.cli import options
from rulelang.frontends.cli.refusals import refusal

_MOST_FOR_A_WIDTH = 2_000


def contest_options(command: Callable[..., Any]) -> Callable[..., Any]:
    bot = click.option("--bot", metavar="NAME", default=FAIR_BOT, show_default=True, help="Who plays the games.")
    about = "Stop once the interval is this narrow: 5% for the wins, or 0.5 for the margin."
    within = click.option("--within", metavar="WIDTH", help=about)
    workers = options.number("--workers", None, "Processes to use; else one for each core.")
    cluster = click.option("--cluster", metavar="ADDRESS", help="Play on this Dask scheduler.")
    return bot(within(workers(cluster(command))))


def most_games(games: int | None, within: str | None, usual: int) -> int:
    """Someone who asks for a width and gives no number of games wants as many as that takes."""
    return games or (usual if within is None else _MOST_FOR_A_WIDTH)


@contextmanager
def as_a_wrong_call() -> Iterator[None]:
    try:
        yield
    except ClusterError as error:
        raise refusal(str(error)) from None
    except SimulationError as error:
        raise click.BadParameter(str(error)) from None
