"""Where games are played: in processes on this machine, or on a Dask cluster. Either gives them back in order."""

import logging
import signal
import threading
import warnings
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import BrokenExecutor, CancelledError
from contextlib import contextmanager
from importlib.metadata import version
from typing import Any, TypeVar

from rulelang.analysis.simulation.playing import Failed, Finished, Plan, play

Result = TypeVar("Result")
Outcomes = Generator[Finished | Failed, None, None]
_SECONDS_TO_ANSWER = 4
_QUEUED = 5_000  # games that a cluster's scheduler is told of at once


class SimulationError(ValueError):
    """A simulation that cannot be run, and why."""


class ClusterError(SimulationError):
    pass


class WorkersLost(Exception):
    pass


def on_this_machine(plan: Plan, games: int, workers: int | None) -> Outcomes:
    return in_processes(play, [(plan, number) for number in range(1, games + 1)], workers)


def in_processes(
    job: Callable[..., Result], calls: Sequence[tuple[Any, ...]], workers: int | None
) -> Generator[Result, None, None]:
    from joblib import Parallel, cpu_count, delayed  # type: ignore[import-untyped]

    parallel = Parallel(min(workers or cpu_count(), len(calls)), return_as="generator", batch_size=1)
    with _deaf_to_interrupts():
        outcomes = parallel(delayed(job)(*arguments) for arguments in calls)
    try:
        for outcome in outcomes:  # noqa: UP028 (`yield from` would close it before the warning is silenced)
            yield outcome
    except BrokenExecutor:
        raise WorkersLost("a worker process was killed, perhaps for want of memory") from None
    finally:
        with warnings.catch_warnings(action="ignore"):  # that work was left undone
            outcomes.close()


@contextmanager
def _deaf_to_interrupts() -> Iterator[None]:
    """Ctrl-C reaches every process of a terminal. Those started here inherit this, and so print no traceback."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)


def on_a_cluster(plan: Plan, games: int, address: str) -> Outcomes:
    return in_a_cluster(play, plan, games, address)


def in_a_cluster(
    job: Callable[[Any, int], Result], plan: Any, games: int, address: str
) -> Generator[Result, None, None]:
    """Calls the job with the plan, which is a named tuple, and with each number from 1 to `games`."""
    with _unlogged(), _client(address) as client:
        from distributed import KilledWorker

        _check_workers(client, address)
        try:
            shared = client.submit(type(plan), *plan, pure=False)
            for first in range(1, games + 1, _QUEUED):
                numbers = range(first, min(games + 1, first + _QUEUED))
                for future in client.map(job, [shared] * len(numbers), numbers, pure=False):
                    yield future.result()
        except (CancelledError, KilledWorker, OSError):
            raise WorkersLost(f"the cluster at {address} stopped answering") from None


@contextmanager
def _unlogged() -> Iterator[None]:
    """Dask logs tracebacks for a lost scheduler, which is reported here in one line."""
    logger = logging.getLogger("distributed.client")
    before, logger.disabled = logger.disabled, True
    try:
        yield
    finally:
        logger.disabled = before


def _client(address: str) -> Any:
    try:
        import distributed
    except ImportError:
        raise ClusterError('a cluster needs Dask; in the rulelang folder, run: pip install ".[cluster]"') from None
    dask: Any = distributed
    try:
        return dask.Client(address, timeout=_SECONDS_TO_ANSWER, set_as_default=False)
    except OSError:
        raise ClusterError(f"no Dask scheduler answers at {address}") from None
    except (ValueError, TypeError):
        raise ClusterError(f'"{address}" is not the address of a scheduler, such as tcp://HOST:8786') from None


def _check_workers(client: Any, address: str) -> None:
    """Another version could play other games from the same seed."""
    try:
        client.wait_for_workers(1, timeout=_SECONDS_TO_ANSWER)
    except TimeoutError:
        raise ClusterError(f"the cluster at {address} has no workers") from None
    wanted = version("rulelang")
    for worker, found in client.run(version, "rulelang", on_error="return").items():
        if found != wanted:
            has = f"rulelang {found}" if isinstance(found, str) else "no rulelang"
            raise ClusterError(f"the worker at {worker} has {has}; install rulelang {wanted} on every worker")
