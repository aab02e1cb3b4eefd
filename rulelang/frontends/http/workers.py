"""Runs jobs in other processes, and ends one that is past its time limit."""

import math
import signal
from collections.abc import Callable
from typing import Any, TypeVar

import anyio
from anyio import to_process
from fastapi import Request

from rulelang.frontends.http.refusals import EXPECTED, Refusal, problem_of, refusal

Result = TypeVar("Result")
_GRACE = 5  # seconds


class Workers:
    """A queue of its own: jobs given to one Workers never wait for another's."""

    def __init__(self, count: int, seconds: float, advice: str = "") -> None:
        self._seconds, self._advice = seconds, advice
        self._turns, self._processes = anyio.Semaphore(count), anyio.CapacityLimiter(count)

    async def run_while_wanted(self, request: Request, job: Callable[..., Result], *arguments: Any) -> Result:
        """Ends the job if the client leaves. That costs a warm process, so it is for jobs that may be long."""
        outcome: Result | Exception = refusal("bad_request", "the client went away")
        async with anyio.create_task_group() as tasks:
            tasks.start_soon(_cancel_on_disconnect, request, tasks.cancel_scope)
            try:
                outcome = await self.run(job, *arguments)
            except Exception as error:  # raised below, or the task group would wrap it
                outcome = error
            tasks.cancel_scope.cancel()
        if isinstance(outcome, Exception):
            raise outcome
        return outcome

    async def run(self, job: Callable[..., Result], *arguments: Any) -> Result:
        async with self._turns:
            with anyio.move_on_after(self._seconds):
                try:
                    return await to_process.run_sync(
                        _in_worker, self._seconds, job, arguments, cancellable=True, limiter=self._processes
                    )
                except anyio.BrokenWorkerProcess:
                    raise refusal("unavailable", "the worker process stopped; it may have run out of memory") from None
        raise refusal("too_slow", f"this takes longer than the limit of {self._seconds:g} seconds{self._advice}")


async def _cancel_on_disconnect(request: Request, scope: anyio.CancelScope) -> None:
    while (await request.receive())["type"] != "http.disconnect":
        pass
    scope.cancel()


def _in_worker(seconds: float, job: Callable[..., Result], arguments: tuple[Any, ...]) -> Result:
    """The alarm ends a worker whose server was killed, and so cannot end it."""
    alarm = getattr(signal, "alarm", lambda seconds: 0)
    alarm(math.ceil(seconds) + _GRACE)
    try:
        return job(*arguments)
    except EXPECTED as error:
        raise Refusal(problem_of(error)) from None
    finally:
        alarm(0)
