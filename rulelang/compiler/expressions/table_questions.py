"""Keeps the designer's words for what a table without coordinates has to ask."""

from collections.abc import Iterator, Mapping
from sys import intern

from rulelang.compiler.names.scope import Scope
from rulelang.compiler.phrases.reading import OWNED, Reading
from rulelang.engine.operations.amounts import Modified
from rulelang.engine.operations.asking import Said
from rulelang.engine.operations.conditions import Not
from rulelang.engine.operations.expression import Expr
from rulelang.engine.operations.groups import Filter
from rulelang.engine.operations.names import Constant, Local
from rulelang.engine.operations.phrase import Part
from rulelang.engine.world.aspects import Aspect
from rulelang.language.declarations.types import SPOTS, TRUTH


def worded(expr: Expr, reading: Reading, scope: Scope, meanings: Mapping[Reading, Expr]) -> Expr:
    """Marks a value that a real table can ask for in the words of this reading.

    A term's amount is not one. The players are asked for what it hangs on, so they need not know the rule.
    """
    askable = expr.type == TRUTH or isinstance(expr, Filter) or (expr.type.is_amount and reading.form == "phrase")
    if (
        not askable
        or isinstance(expr, Not | Modified)
        or "crossing" in expr.type.kinds
        or reading.part is Part.HOW_MANY
    ):
        return expr
    about_subject = reading.form == "term" or (reading.form == "phrase" and reading.data.about)
    subject = scope.subject if about_subject or scope.subject.free & expr.free else None
    pieces = tuple(_pieces(reading, expr, meanings))
    return Said(expr, expr.span, subject, pieces)


def _pieces(reading: Reading, whole: Expr, meanings: Mapping[Reading, Expr]) -> Iterator[str | Expr]:
    """The words, with each part that the engine can work out, such as a name or a range, left to fill in."""
    if not reading.holes:
        yield from [intern(atom.span.text) for atom in reading.atoms]
        return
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
        elif meaning and hole.form == "local" and not isinstance(meaning, Local):
            yield meaning.span.text
        else:
            yield from _pieces(hole, whole, meanings)


def _can_be_filled_in(part: Expr, whole: Expr) -> bool:
    single = part.type.is_thing or part.type.is_amount
    return (
        single
        and not isinstance(part, Constant)
        and not part.is_secret
        and (not part.reads & Aspect.TABLE or part.type.kinds <= SPOTS)  # those have words of their own
        and part.free <= whole.free
    )


def _follows_a_possessive(hole: Reading, reading: Reading) -> bool:
    return reading.form in OWNED and hole is reading.holes[-1]
