"""What can be asked of a stat that is dice, or a table."""

from typing import Literal

from rulelang.engine.operations.expression import Calculation, Expr
from rulelang.engine.operations.phrase import Phrase, Use
from rulelang.engine.world.die import whole
from rulelang.language.declarations.dice import Bands, PrintedDice
from rulelang.language.declarations.types import BANDS, NUMBER, PRINTED_DICE
from rulelang.table.shapes import TOLERANCE


class PartOfDice(Calculation):
    def __init__(self, part: Literal["number", "sides", "bonus"], printed: Expr) -> None:
        super().__init__(NUMBER, printed.span, printed)
        self.part = part

    def result(self, printed: PrintedDice) -> float:
        amount: float = getattr(printed, self.part)
        return amount


class MostOfDice(Calculation):
    def result(self, printed: PrintedDice) -> float:
        return printed.number * printed.sides + printed.bonus


class WithOtherParts(Calculation):
    def result(self, printed: PrintedDice, number: float, bonus: float) -> PrintedDice:
        return PrintedDice.of(whole(number), printed.sides, bonus)


class RowAt(Calculation):
    def result(self, bands: Bands, amount: float) -> float:
        return next((value for limit, value in bands.rows if amount <= limit + TOLERANCE), 0)


class LastLimit(Calculation):
    def result(self, bands: Bands) -> float:
        return bands.rows[-1][0] if bands.rows else 0


def _of_a_table(operation: type[Expr], pattern: str, meaning: str) -> Phrase:
    def make(use: Use) -> Expr:
        return operation(NUMBER, use.span, use.converted(use.args[0], BANDS), *use.args[1:])

    return Phrase(pattern, make, NUMBER, meaning)


def _top_face(use: Use) -> Expr:
    return PartOfDice("sides", use.converted(use.args[0], PRINTED_DICE)).at(use.span)


def _maximum(use: Use) -> Expr:
    return MostOfDice(NUMBER, use.span, use.converted(use.args[0], PRINTED_DICE))


PHRASES = (
    Phrase("maximum of {value}", _maximum, NUMBER, "The highest total that the dice of a stat can roll."),
    Phrase("top face of {value}", _top_face, NUMBER, "How many faces the dice of a stat have."),
    _of_a_table(RowAt, "{value} read at {amount}", "The value of a table's first row that reaches so far, or 0."),
    _of_a_table(LastLimit, "last limit of {value}", "How far a table's last row reaches."),
)
