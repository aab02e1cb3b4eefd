"""Shows how far long work has come, on standard error."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from functools import partial
from time import monotonic

from rulelang.language.diagnostics import counted

_SECONDS_IN_A_LOG = 10


@contextmanager
def games_bar(games: int, remark: str = "") -> Iterator[Callable[[int], None]]:
    """A bar at a terminal. A log gets a line for each tenth of the run."""
    if not (games and sys.stderr.isatty()):
        yield partial(_log, games)
        return
    with _bar("Games", games, remark) as update:
        yield lambda played: update(played, games)


@contextmanager
def questions_bar() -> Iterator[Callable[[int, int], None]]:
    """A bar at a terminal, which is told how many are done and how many there are."""
    with _bar("Odds", None) if sys.stderr.isatty() else nullcontext(lambda done, total: None) as update:
        yield update


@contextmanager
def _bar(title: str, total: int | None, remark: str = "") -> Iterator[Callable[[int, int], None]]:
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

    columns = (title, BarColumn(24), MofNCompleteColumn(), TimeRemainingColumn(), remark)
    with Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task("", total=total)
        yield lambda done, total: bar.update(task, completed=done, total=total)


def _log(games: int, played: int) -> None:
    if played % max(1, games // 10) == 0:
        print(f"{played:,} of {counted(games, 'game')}", file=sys.stderr, flush=True)


@contextmanager
def work_line() -> Iterator[Callable[[str], None]]:
    """Quick work shows nothing. A terminal gets one line that is rewritten, and a log a line now and then."""
    at_a_terminal, width = sys.stderr.isatty(), 0
    due = monotonic() + (1 if at_a_terminal else _SECONDS_IN_A_LOG)

    def show(words: str) -> None:
        nonlocal due, width
        if monotonic() >= due:
            line = f"Working: {words}. Ctrl-C gives what there is."
            due, width = monotonic() + (0.2 if at_a_terminal else _SECONDS_IN_A_LOG), max(width, len(line))
            print(f"\r{line:{width}}" if at_a_terminal else f"{line}\n", end="", file=sys.stderr, flush=True)

    try:
        yield show
    finally:
        if at_a_terminal and width:
            print(f"\r{'':{width + len('^C')}}\r", end="", file=sys.stderr, flush=True)
