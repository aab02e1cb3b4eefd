"""Gives a number to each option. One that has a name has the same number at every prompt of every game."""

from collections.abc import Iterator, Sequence

from rulelang.engine.instructions.options import Menu
from rulelang.engine.program.state import State
from rulelang.engine.prompts.offer_prompts import END
from rulelang.engine.prompts.prompt import DECLINE, Option
from rulelang.engine.prompts.table_prompts import LEAST
from rulelang.table.areas import COMPASS

UNNAMED = 128  # the numbers for spots, dice, amounts and things that the rules make, in the prompt's order


class Numbering:
    def __init__(self, start: State) -> None:
        self.names = list(dict.fromkeys(_names(start)))
        self._numbers = {name: number for number, name in enumerate(self.names)}
        self.size = len(self.names) + UNNAMED

    def numbered(self, options: Sequence[Option]) -> dict[int, Option]:
        """Where too many have no name, the last of those are left out."""
        named = {self._numbers[option.id]: option for option in options if option.id in self._numbers}
        others = [option for option in options if option.id not in self._numbers]
        return named | dict(zip(range(len(self.names), self.size), others, strict=False))


def _names(start: State) -> Iterator[str]:
    program, roster = start.code.program, start.roster
    yield from (END.id, DECLINE.id, LEAST.id, *COMPASS, *program.actions)
    menus = (op for routine in program.routines for op in routine.ops if isinstance(op, Menu))
    yield from (offer.name for menu in menus for offer in menu.offers)
    yield from (word for field in program.book.fields.values() for word in field.type.words)
    yield from (thing.id for thing in roster.by_kind()[1:])
    yield from (f"toward {thing.id}" for kind in ("model", "marker", "terrain") for thing in roster.every(kind))
