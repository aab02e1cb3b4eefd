"""Runs jobs in other processes, and ends one that is past its time limit."""

import math
import os
import signal
import sys
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from contextvars import ContextVar
from functools import partial
from threading import Timer
from typing import Any, TypeVar

import anyio
from anyio import to_process
from fastapi import Request

from rulelang.frontends.http.refusals import EXPECTED, Refusal, busy, problem_of, refusal, too_slow, worker_stopped
from rulelang.frontends.http.watching import watched

Result = TypeVar("Result")
_GRACE = 5  # seconds
_QUICK_SECONDS = 0.5
# When many arrive at once, ordinary jobs are slow too. So one over the limits waits this many seconds for room.
_PATIENCE = 5
_SLOW_FOR_A_CLIENT, _SLOW_IN_ALL = 6, 12
_NICENESS = 15
client: ContextVar[str] = ContextVar("client", default="")  # the address that the request in hand came from


class Workers:
    """A job that proves slow gives up its turn and goes on at a low priority, so that quick ones can pass it."""

    def __init__(self, count: int, seconds: float, advice: str = "") -> None:
        self._seconds, self._advice = seconds, advice
        self._turns = anyio.Semaphore(count)
        self._processes = anyio.CapacityLimiter(count + _SLOW_IN_ALL)
        self._slow: Counter[str] = Counter()
        self._one_ended = anyio.Event()

    async def run_while_wanted(self, request: Request, job: Callable[..., Result], *arguments: Any) -> Result:
        """Ends the job if the client leaves. That costs a warm process, so it is for jobs that may be long."""
        gone = refusal("bad_request", "the client went away")
        return await watched(partial(self.run, job, *arguments), partial(_cancel_on_disconnect, request), gone)

    async def run(self, job: Callable[..., Result], *arguments: Any) -> Result:
        with anyio.move_on_after(self._seconds) as waiting:
            await self._turns.acquire()
        if waiting.cancelled_caught:
            raise busy("the server is busy")
        no_room = busy("the server is busy with other slow requests")
        return await watched(partial(self._in_a_process, job, arguments), self._hold_the_turn, no_room)

    async def _hold_the_turn(self, job: anyio.CancelScope) -> None:
        address = client.get()
        try:
            await anyio.sleep(_QUICK_SECONDS)
            with anyio.move_on_after(_PATIENCE) as waiting:
                while self._slow[address] >= _SLOW_FOR_A_CLIENT or self._slow.total() >= _SLOW_IN_ALL:
                    await self._one_ended.wait()
        finally:
            self._turns.release()
        if waiting.cancelled_caught:
            return job.cancel()
        self._slow[address] += 1
        try:
            await anyio.sleep_forever()
        finally:
            self._slow -= Counter([address])
            self._one_ended.set()
            self._one_ended = anyio.Event()

    async def _in_a_process(self, job: Callable[..., Result], arguments: tuple[Any, ...]) -> Result:
        with anyio.move_on_after(self._seconds):
            try:
                return await to_process.run_sync(
                    _in_worker, self._seconds, job, arguments, cancellable=True, limiter=self._processes
                )
            except anyio.BrokenWorkerProcess:
                raise worker_stopped() from None
        raise too_slow(self._seconds, self._advice)


async def _cancel_on_disconnect(request: Request, scope: anyio.CancelScope) -> None:
    while (await request.receive())["type"] != "http.disconnect":
        pass
    scope.cancel()


def _in_worker(seconds: float, job: Callable[..., Result], arguments: tuple[Any, ...]) -> Result:
    """The alarm ends a worker whose server was killed, and so cannot end it."""
    alarm = getattr(signal, "alarm", lambda seconds: 0)
    alarm(math.ceil(seconds) + _GRACE)
    (slowing := Timer(4 * _QUICK_SECONDS, _give_way)).start()
    try:
        return job(*arguments)
    except EXPECTED as error:
        raise Refusal(problem_of(error)) from None
    finally:
        alarm(0)
        slowing.cancel()


def _give_way() -> None:
    if sys.platform != "win32":
        with suppress(OSError):  # it is lower already
            os.setpriority(os.PRIO_PROCESS, os.getpid(), _NICENESS)
