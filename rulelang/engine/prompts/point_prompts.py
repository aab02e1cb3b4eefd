"""The prompt for a point on the table, which may aim a template."""

from collections.abc import Callable, Iterator
from itertools import chain

from rulelang.engine.judging.moving import Placing
from rulelang.engine.program.op import Op
from rulelang.engine.program.state import State
from rulelang.engine.prompts.prompt import Option
from rulelang.engine.prompts.table_prompts import PlacePrompt
from rulelang.table.plane import Outline
from rulelang.table.shapes import Base, Point, distance
from rulelang.table.things import Thing

_MOST_AT_THINGS = 6


class PointPrompt(PlacePrompt):
    """It suggests the nearest enemies first. `templates_at` gives the outlines that a point would lay."""

    def __init__(
        self,
        state: State,
        placing: Placing,
        line: Op,
        side: str,
        text: str,
        optional: bool,
        chooser: Thing,
        templates_at: Callable[[Point], list[Outline]],
    ) -> None:
        self.chooser, self.templates_at = chooser, templates_at
        super().__init__(state, placing, line.span, side, text, optional)
        self.name, self.secret = "point", line.secret

    def _suggestions(self) -> Iterator[Option]:
        return chain(self._at_enemies(), super()._suggestions())

    def _at_enemies(self) -> Iterator[Option]:
        roster, placed = self.state.roster, self.state.table.placed
        origin = placed.get(self.chooser)
        side = roster[self.chooser].side if origin else self.state.decider(self.chooser)
        bases = {enemy: base for enemy in roster.opponents(side) if isinstance(base := placed.get(enemy), Base)}
        order = sorted(bases, key=lambda enemy: distance(origin, bases[enemy])) if origin else list(bases)
        legal = (enemy for enemy in order if self.placing.ending.holds(self.placing.shape_at(bases[enemy].at)))
        for _, enemy in zip(range(_MOST_AT_THINGS), legal, strict=False):
            yield Option(
                f"at {enemy.id}", f"At {enemy.id}", path=(bases[enemy].at,), value=(bases[enemy].at, 0), kind="place"
            )
