"""Runs a long job in a process of its own, and sends each thing that it tells as a line of JSON."""

import json
import multiprocessing
import signal
from collections.abc import AsyncIterator, Callable
from multiprocessing.connection import Connection
from typing import Any

import anyio
from anyio import to_thread

from rulelang.analysis.simulation import SimulationError
from rulelang.frontends.http.refusals import EXPECTED, busy, problem_of, refusal, worker_stopped

Data = dict[str, Any]
Tell = Callable[[Data], None]
Job = Callable[[Any, Tell], None]
_POLL_SECONDS = 0.2


class Streams:
    def __init__(self, count: int, seconds: float) -> None:
        self._room, self._seconds = count, seconds

    async def lines(self, job: Job, asked: object) -> AsyncIterator[str]:
        """The last line has `finished`, or is a Problem. The process is ended as soon as the client leaves."""
        if not self._room:
            yield _line(busy("the server is busy with other reports"))
            return
        context = multiprocessing.get_context("spawn")
        ours, theirs = context.Pipe(duplex=False)
        process = context.Process(target=_work, args=(job, asked, theirs), daemon=True)
        self._room, deadline = self._room - 1, anyio.current_time() + self._seconds
        try:
            await to_thread.run_sync(process.start)
            theirs.close()
            while anyio.current_time() < deadline:
                if await to_thread.run_sync(ours.poll, _POLL_SECONDS):
                    if (line := ours.recv()) is None:
                        return
                    yield line
            yield _line(refusal("too_slow", f"it was stopped at the limit of {self._seconds:g} seconds"))
        except EOFError:
            yield _line(worker_stopped())
        finally:
            self._room += 1
            ours.close()
            if process.pid:
                process.kill()


def _line(told: Data | Exception) -> str:
    return (problem_of(told).model_dump_json() if isinstance(told, Exception) else json.dumps(told)) + "\n"


def _work(job: Job, asked: object, pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the server ends it
    try:
        job(asked, lambda told: pipe.send(_line(told)))
        pipe.send(_line({"finished": True}))
    except SimulationError as error:
        pipe.send(_line(refusal("bad_request", str(error))))
    except EXPECTED as error:
        pipe.send(_line(error))
    pipe.send(None)
