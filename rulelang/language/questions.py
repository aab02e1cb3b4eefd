"""Keeps the designer's words for what a table without coordinates has to ask."""

from collections.abc import Iterator, Mapping
from sys import intern

from rulelang.language.phrases import Reading
from rulelang.language.program import Expr, Reads, Wording
from rulelang.language.scope import Scope
from rulelang.language.types import TRUTH


def worded(expr: Expr, reading: Reading, scope: Scope, meanings: Mapping[Reading, Expr]) -> Expr:
    """A term's amount is never asked for, only what it hangs on: the players should not need to know the rule."""
    askable = expr.type == TRUTH or expr.op == "filter" or (expr.type.is_amount and reading.form == "phrase")
    if not askable or expr.op in ("not", "modified") or "crossing" in expr.type.kinds:
        return expr
    about_subject = reading.form == "term" or (reading.form == "phrase" and reading.data.about)
    subject = scope.subject if about_subject or scope.subject.free & expr.free else None
    pieces = tuple(_pieces(reading, expr, meanings))
    return Expr("said", expr.type, expr.span, (expr,), Wording(subject, pieces))


def _pieces(reading: Reading, whole: Expr, meanings: Mapping[Reading, Expr]) -> Iterator[str | Expr]:
    """The words, with each part that the engine can work out, such as a name or a range, left to fill in."""
    holes, position = {hole.atoms[0]: hole for hole in reading.holes}, 0
    while position < len(reading.atoms):
        atom = reading.atoms[position]
        hole = holes.get(atom)
        meaning = meanings.get(hole) if hole else None
        position += len(hole.atoms) if hole else 1
        if hole is None:
            yield intern(atom.span.text)
        elif meaning and _can_be_filled_in(meaning, whole) and not _follows_a_possessive(hole, reading):
            yield meaning
        elif meaning and hole.form == "local" and meaning.op != "local":
            yield meaning.span.text
        else:
            yield from _pieces(hole, whole, meanings)


def _can_be_filled_in(part: Expr, whole: Expr) -> bool:
    single = part.type.is_thing or part.type.is_amount
    return (
        single and part.op != "constant" and not part.reads & (Reads.TABLE | Reads.SECRET) and part.free <= whole.free
    )


def _follows_a_possessive(hole: Reading, reading: Reading) -> bool:
    return reading.form in ("possessive", "its") and hole is reading.holes[-1]
