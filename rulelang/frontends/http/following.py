"""A place in the log as one side sees it. A cursor is made only of what that side knows."""

import hashlib
from collections.abc import Sequence

from rulelang.engine.program.events import Event
from rulelang.frontends.http.responses import Events

CURSOR = r"^[0-9]{1,18}-[0-9]{1,18}-[0-9a-f]{16}$"  # the version, how many events, and their digest


def events_since(cursor: str | None, events: Sequence[Event], version: int) -> Events:
    _, count, digest = (cursor or f"0-0-{_digest([])}").split("-")
    reset = _digest(events[: int(count)]) != digest
    fresh = [event.as_data() for event in events[0 if reset else int(count) :]]
    return Events(events=fresh, reset=reset, cursor=f"{version}-{len(events)}-{_digest(events)}", version=version)


def _digest(events: Sequence[Event]) -> str:
    return hashlib.blake2b("\n".join(event.text for event in events).encode(), digest_size=8).hexdigest()
