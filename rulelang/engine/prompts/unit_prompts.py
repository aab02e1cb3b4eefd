"""Prompts that move or place a whole unit. Each suggests a few ways, which can be changed model by model."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import islice
from random import Random
from typing import Any

from rulelang.engine.judging.formations import Blocked, Deploying
from rulelang.engine.judging.marching import Marching, Plan
from rulelang.engine.judging.moving import demands, obstructed
from rulelang.engine.program.op import Op
from rulelang.engine.program.state import State
from rulelang.engine.prompts.prompt import DECLINE, Accepted, Choice, IllegalAnswer, Option
from rulelang.engine.prompts.table_prompts import LEAST, goals_near, point_from, refused, waypoints_from
from rulelang.engine.world.values import as_data, shown, written_point
from rulelang.language.declarations.types import DISTANCE
from rulelang.language.diagnostics import folded, suggestion
from rulelang.table.areas import COMPASS
from rulelang.table.routes import Route
from rulelang.table.shapes import Obstruction, Point
from rulelang.table.suggestions import Guide
from rulelang.table.things import Thing

_HEADINGS = [Option(name, name.capitalize(), value=(Marching.heading, 45 * n)) for n, name in enumerate(COMPASS)]
_FORMATIONS = 6
_ONE_MODEL = re.compile(r"\s*(.+?):?\s+(-?[\d.]+(?:[\s,]+-?[\d.]+){1,2})\s*")


class _UnitPrompt(Choice):
    always_ask = True
    _models: Sequence[Thing]

    def _suggestion(self, answer: Any) -> Option | None:
        candidate = self.candidate(answer) if isinstance(answer, str | Option) else None
        if candidate and not self.checked(candidate):
            raise IllegalAnswer(f"{candidate.label} is not allowed: no way was found that the unit may end so")
        return candidate and self.checked(candidate)

    def _by_model(self, answer: Any) -> dict[Thing, Any]:
        """From a mapping, or from text like `north; scout-2 12, 8`, which starts from a suggestion."""
        if isinstance(answer, str):
            first, *rest = answer.split(";")
            suggested = self._suggestion(first)
            changes = [_ONE_MODEL.fullmatch(part) for part in (rest if suggested else [first, *rest])]
            if all(changes):
                start = suggested.paths if suggested else None
                answer = {**(start or {}), **{found[1]: found[2] for found in changes if found}}
        if not isinstance(answer, Mapping):
            example = f"{self._models[0]} 12, 8.5; {self._models[-1]} 13, 8.5"
            raise IllegalAnswer(f"a unit needs an option, a point for its middle, or a point for each model: {example}")
        return {self._model(str(id)): where for id, where in answer.items()}

    def _model(self, id: str) -> Thing:
        for model in self._models:
            if folded(model.id) == folded(id):
                return model
        raise IllegalAnswer(
            f'the unit has no model called "{id[:100]}"; {suggestion(id, (m.id for m in self._models))}'
        )


def _blocked(state: State, line: Op, blocked: Blocked, verb: str) -> IllegalAnswer:
    why = obstructed(blocked.table, blocked.obstruction, blocked.allowance)
    return refused(state, f"{blocked.model} cannot {verb} there", [(line.span, why)])


class UnitMovePrompt(_UnitPrompt):
    expects = "paths"

    def __init__(self, state: State, march: Marching, line: Op, side: str, text: str, optional: bool) -> None:
        self.state, self.march, self._line, self._models = state, march, line, march.models
        goals = goals_near(state, march.nearest_to(march.centre))
        toward = [Option(f"toward {g.id}", f"Toward {g.id}", value=(Marching.toward, shape)) for g, shape in goals]
        super().__init__(
            "move", side, text, [*toward, *_HEADINGS, LEAST, *([DECLINE] if optional else [])], line.secret
        )

    @property
    def is_empty(self) -> bool:
        """The least move is a search of everywhere in reach, so the dearer ways toward things would add nothing."""
        return not any(map(self.checked, (LEAST, *_HEADINGS)))

    def _judged(self, candidate: Option) -> Option | None:
        plan = self.march.least() if candidate is LEAST else candidate.value[0](self.march, candidate.value[1])
        if plan is None:
            return None
        furthest = shown(max((route.cost for _, route in plan), default=0), DISTANCE)
        label = f"{candidate.label}: up to {furthest}" if plan else "Stay where it is"
        return Option(candidate.id, label, value=plan, paths=_paths(plan), kind="move")

    def details(self) -> dict[str, Any]:
        allowances = {model.id: as_data(inches) for model, inches in self.march.allowances.items()}
        return {"unit": self.march.unit.id, "allowances": allowances, "must": demands(self.march.must)}

    def accept(self, answer: Any) -> Accepted:
        if (option := self._suggestion(answer)) is DECLINE:
            return self.accepted(DECLINE)
        plan = option.value if option else self.plan(answer)
        return Accepted(plan, {id: as_data(points) for id, points in _paths(plan).items()})

    def plan(self, answer: Any) -> Plan:
        """Checks an answer without making the move. Raises IllegalAnswer."""
        march = self.march
        if middle := point_from(march.table, answer):
            plan: Plan | Blocked = march.centred_on(middle)
        else:
            plan = march.following({model: self._wish(model, where) for model, where in self._by_model(answer).items()})
        if isinstance(plan, Blocked):
            raise _blocked(self.state, self._line, plan, "move")
        if broken := march.objections(plan, self._line.span):
            raise refused(self.state, f"{march.unit} cannot move there", broken)
        return plan

    def _wish(self, model: Thing, where: Any) -> Callable[[Guide], Route | Obstruction]:
        if destination := point_from(self.march.table, where):
            return partial(Guide.route_to, destination=destination)
        return partial(Guide.follow, points=waypoints_from(self.march.starts[model], where))


def _paths(plan: Plan) -> dict[str, tuple[Point, ...]]:
    return {model.id: route.points for model, route in plan}


class UnitPlacePrompt(_UnitPrompt):
    expects = "places"

    def __init__(self, state: State, deploy: Deploying, line: Op, side: str, text: str, optional: bool) -> None:
        self.state, self.deploy, self._line, self._models = state, deploy, line, deploy.models
        self._unlisted = map(_formation, deploy.formations())
        self._optional = [DECLINE] if optional else []
        super().__init__("place", side, text, list(islice(self._unlisted, 1)), line.secret)

    @property
    def options(self) -> tuple[Option, ...]:
        """Formations take some finding, so the rest are found only when someone looks."""
        return (*self._first(_FORMATIONS), *self._optional)

    def _first(self, count: int) -> Sequence[Option]:
        self.candidates = [*self.candidates, *islice(self._unlisted, max(0, count - len(self.candidates)))]
        return self.candidates[:count]

    def candidate(self, answer: Any) -> Option | None:
        is_listed = isinstance(answer, Option) and answer in (*self.candidates, *self._optional)
        return answer if is_listed else Choice(self.name, self.side, "", self.options).candidate(answer)

    def at_random(self, random: Random) -> Any:
        count = random.randrange(_FORMATIONS + len(self._optional)) + 1
        return DECLINE if count > _FORMATIONS else self._first(count)[-1]

    def details(self) -> dict[str, Any]:
        models = [model.id for model in self._models]
        return {"unit": self.deploy.unit.id, "models": models, "must": demands(self.deploy.must)}

    def accept(self, answer: Any) -> Accepted:
        if (option := self._suggestion(answer)) is DECLINE:
            return self.accepted(DECLINE)
        places = option.value if option else self.places(answer)
        return Accepted(places, {model.id: list(point) for model, point in places.items()})

    def places(self, answer: Any) -> dict[Thing, Point]:
        """Checks an answer without setting anything down. Raises IllegalAnswer."""
        deploy = self.deploy
        if middle := point_from(deploy.table, answer):
            places = deploy.packed_round(middle) or dict.fromkeys(self._models, middle)
        else:
            places = {model: self._point(where) for model, where in self._by_model(answer).items()}
        if missing := [model for model in self._models if model not in places]:
            raise IllegalAnswer(f"{missing[0]} needs a place too")
        if isinstance(table := deploy.setting_down(places), Blocked):
            raise _blocked(self.state, self._line, table, "go")
        if broken := deploy.broken(table):
            raise refused(self.state, f"{deploy.unit} cannot go there", broken)
        return places

    def _point(self, where: Any) -> Point:
        is_a_path = isinstance(where, list | tuple) and len(where) == 1  # as a suggestion gives it
        if point := point_from(self.deploy.table, where[0] if is_a_path else where):
            return point
        raise IllegalAnswer("a model's place is a point such as 12, 8.5")


def _formation(places: dict[Thing, Point]) -> Option:
    id = f"round {written_point(next(iter(places.values())))}"
    paths = {model.id: (point,) for model, point in places.items()}
    return Option(id, id.capitalize(), value=places, paths=paths, kind="place")
