"""What can be asked of a stat that is dice, or a table."""

from typing import Literal

from rulelang.engine.operations.expression import Calculation, Expr
from rulelang.engine.operations.phrase import Phrase, Use
from rulelang.engine.world.die import whole
from rulelang.language.declarations.dice import Bands, PrintedDice
from rulelang.language.declarations.types import BANDS, NUMBER, PRINTED_DICE
from rulelang.language.diagnostics import mistake
from rulelang.table.shapes import TOLERANCE


class PartOfDice(Calculation):
    def __init__(self, part: Literal["number", "sides", "bonus"], printed: Expr) -> None:
        super().__init__(NUMBER, printed.span, printed)
        self.part = part

    def result(self, printed: PrintedDice) -> float:
        amount: float = getattr(printed, self.part)
        return amount


class TopFace(Calculation):
    def result(self, printed: PrintedDice) -> float:
        return printed.sides if printed.number else 0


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


def _of_dice(operation: type[Expr], pattern: str, meaning: str) -> Phrase:
    def make(use: Use) -> Expr:
        if use.args[0].type != PRINTED_DICE:
            raise mistake(use.args[0].span, "a stat that is dice is needed here")
        return operation(NUMBER, use.span, use.args[0])

    return Phrase(pattern, make, NUMBER, meaning)


PHRASES = (
    _of_dice(MostOfDice, "maximum of {value}", "The highest total that the dice of a stat can roll."),
    _of_dice(TopFace, "top face of {value}", "How many faces the dice of a stat have; 0 if it has none."),
    _of_a_table(RowAt, "{value} read at {amount}", "The value of a table's first row that reaches so far, or 0."),
    _of_a_table(LastLimit, "last limit of {value}", "How far a table's last row reaches."),
)
