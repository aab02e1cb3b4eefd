"""The values of number, distance and target-roll tokens."""

from string import ascii_letters

from rulelang.language import limits
from rulelang.language.declarations import types
from rulelang.language.diagnostics import mistake
from rulelang.language.syntax.tree import Node

MM_PER_INCH = 25.4
LITERAL_TYPES = {"NUMBER": types.NUMBER, "DISTANCE": types.DISTANCE, "TARGET_ROLL": types.TARGET_ROLL}


def amount(token: Node) -> float:
    number = float(token.text.rstrip(ascii_letters + "\"'+ "))
    if number > limits.LARGEST_NUMBER:
        raise mistake(token.span, f"this is larger than the limit of {limits.LARGEST_NUMBER:,}")
    if token.text.endswith("mm"):
        return number / MM_PER_INCH
    if token.text.endswith("cm"):
        return number / (MM_PER_INCH / 10)
    return int(number) if number.is_integer() else number


def dice(token: Node) -> tuple[int | None, int]:
    """How many dice, if the token says, and how many faces each has."""
    count, faces = token.text.lower().split("d")
    if not 1 <= int(faces) <= limits.DICE:
        raise mistake(token.span, f"a die has from 1 to {limits.DICE:,} faces")
    if faces in ("66", "666"):
        hint = f"roll it on a line of its own, as in: roll d{faces} as result"
        raise mistake(token.span, f"a d{faces} is not one die with {faces} faces", hint)
    if int(count or 0) > limits.DICE:
        raise mistake(token.span, f"one roll has at most {limits.DICE:,} dice")
    return int(count) if count else None, int(faces)
