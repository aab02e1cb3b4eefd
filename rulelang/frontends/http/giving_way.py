"""Threads share one core, so a request that has had much of it rests while short ones keep coming."""

import time

_SHORT = 0.1  # seconds of processor time
_LATELY = 0.05  # a client's next request is often on its way
_WORK, _REST = 0.01, 0.04


class Traffic:
    """When a short request was last at work, and which it was."""

    def __init__(self) -> None:
        self.latest: tuple[float, object] = (0.0, None)


class Pace:
    """Of one request. Make it and call it in that request's thread."""

    def __init__(self, traffic: Traffic) -> None:
        self._traffic, self._started, self._next_look = traffic, time.thread_time(), 0.0
        self.rested = 0.0
        self()

    def __call__(self) -> None:
        if (now := time.monotonic()) < self._next_look:
            return
        when, whose = self._traffic.latest
        if time.thread_time() - self._started < _SHORT:
            self._traffic.latest = now, self
        elif whose is not self and now - when < _LATELY:
            time.sleep(_REST)
            self.rested += _REST
        self._next_look = time.monotonic() + _WORK
