"""Shows how far a run of games has come, on standard error."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

from rulelang.language.diagnostics import counted


@contextmanager
def games_bar(games: int, remark: str = "") -> Iterator[Callable[[int], None]]:
    """A bar at a terminal. A log gets a line for each tenth of the run."""
    if not (games and sys.stderr.isatty()):
        yield partial(_log, games)
        return
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

    columns = ("Games", BarColumn(24), MofNCompleteColumn(), TimeRemainingColumn(), remark)
    with Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task("", total=games)
        yield lambda played: bar.update(task, completed=played)


def _log(games: int, played: int) -> None:
    if played % max(1, games // 10) == 0:
        print(f"{played:,} of {counted(games, 'game')}", file=sys.stderr, flush=True)
