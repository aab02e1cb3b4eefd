"""One rolled die."""

from typing import NamedTuple


class Die(NamedTuple):
    face: int
    rerolled: bool = False


def whole(number: float, most: int = 10**9) -> int:
    """A count of dice: rounded down, and never below none."""
    return int(max(0, min(number, most)))
