"""The prompt for the way that a model faces."""

import math
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any, cast

from rulelang.engine.program.op import Op
from rulelang.engine.program.state import State
from rulelang.engine.prompts.prompt import DECLINE, Accepted, Choice, IllegalAnswer, Option
from rulelang.engine.prompts.table_prompts import goals_near, point_from, refused
from rulelang.engine.world.values import number
from rulelang.table import areas
from rulelang.table.areas import COMPASS
from rulelang.table.measured import MeasuredTable
from rulelang.table.shapes import Base
from rulelang.table.things import Thing

_SLACK = 0.01  # degrees


def written_facing(degrees: float) -> str:
    return COMPASS[int(degrees // 45) % 8] if degrees % 45 == 0 else f"{round(degrees) % 360} degrees"


class TurnPrompt(Choice):
    """It takes an option, a number of degrees from east toward north, or a point to face."""

    expects = "facing"
    always_ask = True

    def __init__(
        self, state: State, model: Thing, limit: float, line: Op, side: str, text: str, optional: bool
    ) -> None:
        self.state, self.thing, self.limit, self.span = state, model, limit, line.span
        self.facing = (state.facings or {})[model]
        self._centre = areas.centre_of(cast(Base, state.table.placed[model]))
        ways = [
            replace(option, kind="turn") for option in self._ways() if self._turn_to(option.value) <= limit + _SLACK
        ]
        super().__init__("turn", side, text, [*ways, *([DECLINE] if optional else [])], line.secret)

    def _ways(self) -> Iterator[Option]:
        yield Option("stay", f"Keep facing {written_facing(self.facing)}", value=self.facing)
        for goal, shape in goals_near(self.state, self.thing):
            if (degrees := areas.bearing(self._centre, shape)) is not None:
                yield Option(f"toward {goal.id}", f"Toward {goal.id}", value=degrees)
        yield from (Option(name, name.capitalize(), value=45 * n) for n, name in enumerate(COMPASS))
        for side, sign in (("left", 1), ("right", -1)) if self.limit < 180 else ():
            yield Option(side, f"{number(self.limit)} degrees {side}", value=(self.facing + sign * self.limit) % 360)

    def _turn_to(self, degrees: float) -> float:
        return abs(math.remainder(degrees - self.facing, 360))

    def details(self) -> dict[str, Any]:
        return {"model": self.thing.id, "facing": self.facing, "limit": self.limit}

    def accepted(self, option: Option) -> Accepted:
        return super().accepted(option) if option is DECLINE else Accepted(option.value, option.value, option.label)

    def accept(self, answer: Any) -> Accepted:
        if not isinstance(answer, int | float) and self.candidate(answer):
            return super().accept(answer)
        degrees = self._degrees_in(answer)
        if (turn := self._turn_to(degrees)) > self.limit + _SLACK:
            why = f"that is a turn of {number(turn)} degrees, and it has {number(self.limit)}"
            raise refused(self.state, f"{self.thing} cannot face that way", [(self.span, why)])
        return Accepted(degrees, degrees, written_facing(degrees))

    def _degrees_in(self, answer: Any) -> float:
        if isinstance(answer, str) and answer.strip().lower() in COMPASS:
            return 45 * COMPASS.index(answer.strip().lower())
        if isinstance(answer, str) and re.fullmatch(r"-?\d{1,3}(\.\d*)?", answer.strip()):
            answer = float(answer)
        if type(answer) in (int, float) and abs(answer) <= 360:
            return float(answer % 360)
        point = point_from(cast(MeasuredTable, self.state.table), answer)
        if point and (degrees := areas.bearing(self._centre, Base(point, 0, 0))) is not None:
            return degrees
        raise IllegalAnswer("a facing is an option, a point such as 12, 8.5, or degrees: 0 is east, and 90 north")
