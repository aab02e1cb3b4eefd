"""Runs a job beside a task that watches it."""

from collections.abc import Awaitable, Callable, Coroutine
from typing import Any, TypeVar

import anyio

Result = TypeVar("Result")


async def watched(
    job: Callable[[], Awaitable[Result]],
    watch: Callable[[anyio.CancelScope], Coroutine[Any, Any, None]],
    if_cancelled: Exception,
) -> Result:
    """`watch` is given the job's scope, and lasts no longer than the job."""
    outcome: Result | Exception = if_cancelled
    async with anyio.create_task_group() as tasks:
        tasks.start_soon(watch, tasks.cancel_scope)
        try:
            outcome = await job()
        except Exception as error:  # raised below, or the task group would wrap it
            outcome = error
        tasks.cancel_scope.cancel()
    if isinstance(outcome, Exception):
        raise outcome
    return outcome
