"""Lets a program that plays games in threads hold back the one that is taking long."""

from collections.abc import Callable
from contextvars import ContextVar

# The engine calls it often during long work. It may sleep, and it changes nothing.
pacer: ContextVar[Callable[[], None] | None] = ContextVar("pacer", default=None)
