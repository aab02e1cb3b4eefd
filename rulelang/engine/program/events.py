"""What has happened, for the log and for frontends."""

from collections.abc import Mapping
from typing import Any, NamedTuple


class Event(NamedTuple):
    kind: str
    text: str
    file: str = ""
    line: int = 0
    rule: str | None = None  # the special rule whose line this is
    house_rule: str | None = None
    only_for: str | None = None  # the one side that may know of it
    data: Mapping[str, Any] = {}

    def __str__(self) -> str:
        cited = [self.rule] if self.rule and self.rule != self.house_rule else []
        cited += [f"house rule {self.house_rule}"] if self.house_rule else []
        return f"{self.text} [{', '.join(cited)}]" if cited else self.text

    def as_data(self) -> dict[str, Any]:
        return {**self._asdict(), "data": dict(self.data)}


class Bookkeeping(Event):
    """A change that players need not see. Only examples and the diff read these."""

    __slots__ = ()
