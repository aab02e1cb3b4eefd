"""Runs a request of a kept game in a thread, and ends it if it takes too long.

No rules text can be trusted to come back and look at a clock, so the thread is sent an exception.
"""

import ctypes
import threading
from collections.abc import Callable
from contextvars import ContextVar
from typing import Generic, TypeVar

import anyio
from anyio import to_thread

from rulelang.frontends.http.giving_way import Pace, Traffic
from rulelang.frontends.http.refusals import Refusal, busy, too_slow
from rulelang.frontends.http.watching import watched
from rulelang.pacing import pacer

Result = TypeVar("Result")
_QUICK_SECONDS = 1.5  # of processor time
_TICK = 0.1
_in_hand: ContextVar["Run[object]"] = ContextVar("run")


class Stopped(Refusal):
    """What it was working on may be left half done, so that must be thrown away."""


class _Interrupt(BaseException):
    """No `except Exception` on its way can catch it."""


class Run(Generic[Result]):
    def __init__(self, job: Callable[[], Result]) -> None:
        self._job, self._lock = job, threading.Lock()
        self._thread: int | None = None
        self._pace: Pace | None = None
        self.why: Refusal | None = None  # once it has been told to stop

    @property
    def rested(self) -> float:
        """The seconds for which it has given way to others."""
        return self._pace.rested if self._pace else 0

    def in_this_thread(self, traffic: Traffic) -> Result:
        _in_hand.set(self)  # type: ignore[arg-type]
        self._pace = Pace(traffic)
        pacer.set(self._pace)
        try:
            try:
                with self._lock:
                    if self.why:
                        raise _Interrupt
                    self._thread = threading.get_ident()
                return self._job()
            finally:
                self.let_finish()
        except _Interrupt:
            assert self.why
            raise Stopped(self.why.problem) from None

    def stop(self, why: Refusal) -> None:
        with self._lock:
            if self._thread and not self.why:
                _send(self._thread, _Interrupt)
            self.why = self.why or why

    def let_finish(self) -> None:
        with self._lock:
            self._thread = None
            _send(threading.get_ident(), None)


def _send(thread: int, error: type[BaseException] | None) -> None:
    """None takes back one that has not arrived yet."""
    ctypes.pythonapi.PyThreadState_SetAsyncExc(ctypes.c_ulong(thread), error and ctypes.py_object(error))


def past_stopping() -> None:
    """The request in hand is about to store a change, so from here it runs to its end."""
    if run := _in_hand.get(None):
        run.let_finish()


class Clock:
    """Threads share one core, so only one request at a time may be slow."""

    def __init__(self, seconds: float) -> None:
        self._seconds, self._has_a_slow_one, self._under_way = seconds, False, 0
        self._traffic = Traffic()

    async def finish(self, run: Run[Result]) -> Result:
        """Raises Stopped. The thread has ended by the time that this returns, unless it is cancelled."""
        stopping = busy("the server is stopping")

        async def in_a_thread() -> Result:
            try:
                return await to_thread.run_sync(run.in_this_thread, self._traffic, abandon_on_cancel=True)
            finally:
                run.stop(stopping)

        return await watched(in_a_thread, lambda _: self._watch(run), stopping)

    async def _watch(self, run: Run[Result]) -> None:
        self._under_way += 1
        was_let_run = False
        try:
            with anyio.move_on_after(self._seconds):
                await self._until_it_is_slow(run)
                if was_let_run := not self._has_a_slow_one:
                    await self._hold_the_slow_place()
            had_its_time = was_let_run and run.rested < self._seconds / 4
            run.stop(too_slow(self._seconds) if had_its_time else busy("the server is busy with other games"))
        finally:
            self._under_way -= 1

    async def _until_it_is_slow(self, run: Run[Result]) -> None:
        """The time is divided among the requests under way, so that none counts as slow because there are many."""
        left = min(_QUICK_SECONDS, self._seconds / 2)
        while left > 0:
            started = anyio.current_time() - run.rested
            await anyio.sleep(_TICK)
            left -= (anyio.current_time() - run.rested - started) / self._under_way

    async def _hold_the_slow_place(self) -> None:
        self._has_a_slow_one = True
        try:
            await anyio.sleep_forever()
        finally:
            self._has_a_slow_one = False
