"""Questions about a game that leave it as it is. The caller has settled who may ask."""

from contextlib import suppress
from typing import Any

from rulelang.analysis.odds import OddsError, odds
from rulelang.engine import machine
from rulelang.engine.prompts.offer_prompts import ParameterPrompt
from rulelang.engine.prompts.prompt import DECLINE, Accepted, IllegalAnswer, Prompt
from rulelang.engine.prompts.table_prompts import MovePrompt, PlacePrompt, point_from
from rulelang.engine.prompts.unit_prompts import UnitMovePrompt, UnitPlacePrompt
from rulelang.frontends.http.refusals import check_known
from rulelang.frontends.http.requests import OddsQuestion, Viewpoint
from rulelang.frontends.http.responses import (
    Action,
    Actions,
    Area,
    MoveTerms,
    Odds,
    Route,
    Seen,
    Sight,
    UnitMoveTerms,
    UnitRoute,
)
from rulelang.game import Game, state_of
from rulelang.language.diagnostics import RulesError
from rulelang.table.measured import MeasuredTable
from rulelang.table.shapes import Piece


def actions(game: Game, side: str | None) -> Actions:
    routines = state_of(game).code.program.actions
    hidden = game.prompt.secret and game.prompt.side != side
    listed = [
        Action(**action.as_data(), measures=list(routines[action.name].measures), **_move_terms(game, action.name))
        for action in ([] if hidden else game.actions())
    ]
    return Actions(actions=listed, view=game.view(side))


def _move_terms(game: Game, action: str) -> dict[str, Any]:
    with suppress(IllegalAnswer, RulesError):
        prompt = _prompt_after(game, action)
        if isinstance(prompt, MovePrompt) and not prompt.secret:
            return {"move": MoveTerms(**prompt.details())}
        if isinstance(prompt, UnitMovePrompt) and not prompt.secret:
            return {"move": None, "unit_move": UnitMoveTerms(**prompt.details())}
    return {"move": None}


def _prompt_after(game: Game, action: str) -> Prompt | None:
    """Looking ahead must show nothing hidden: it stops at a roll, and at a line that might read a secret."""

    def sole_parameter(prompt: Prompt) -> Accepted | None:
        return prompt.accept(prompt.forced) if isinstance(prompt, ParameterPrompt) and prompt.forced else None

    state = state_of(game).copy()
    machine.resume(state, game.prompt, game.prompt.accept(action))
    offer = state.code.program.actions[action].offer
    is_safe = (offer and offer.opening) or not any(field.secret for field in state.values)
    return machine.run(state, sole_parameter) if is_safe else None


def route(prompt: Prompt, path: object) -> Route | UnitRoute:
    """Raises IllegalAnswer just as answering with this path would."""
    if isinstance(prompt, MovePrompt):
        found = prompt.route(path)
        return Route(path=list(found.points), cost=found.cost)
    if isinstance(prompt, UnitMovePrompt | UnitPlacePrompt):
        return _routes_of_a_unit(prompt, prompt.accept(path))
    if not isinstance(prompt, PlacePrompt):
        raise IllegalAnswer("the game is not waiting for a path or a place on a table with coordinates")
    accepted = prompt.accept(path)
    place = accepted.record
    point = place["at"] if isinstance(place, dict) else place
    if isinstance(accepted.value, Piece):
        return Route(path=[point], cost=None, outline=list(accepted.value.outline))
    return Route(path=[] if place == DECLINE.id else [point], cost=None)


def area(prompt: Prompt, turned: float) -> Area:
    if isinstance(prompt, MovePrompt):
        return Area(polygons=prompt.area())
    if isinstance(prompt, PlacePrompt):
        return Area(polygons=prompt.area(turned))
    raise IllegalAnswer("the game is not waiting for the path or the place of one thing on a table with coordinates")


def _routes_of_a_unit(prompt: Prompt, accepted: Accepted) -> UnitRoute:
    if accepted.record == DECLINE.id:
        return UnitRoute(paths={})
    if isinstance(prompt, UnitPlacePrompt):
        return UnitRoute(paths={id: [point] for id, point in accepted.record.items()})
    return UnitRoute(paths=accepted.record, costs={model.id: found.cost for model, found in accepted.value})


def sight(game: Game, viewpoint: Viewpoint) -> Sight:
    state = state_of(game)
    table, models = state.table, {model.id: model for model in state.roster.every("model")}
    if not isinstance(table, MeasuredTable):
        raise IllegalAnswer("this table has no coordinates")
    check_known("model", viewpoint.model, models)
    model = models[viewpoint.model]
    if point := point_from(table, viewpoint.at):
        table = table.placing(model, state.roster[model].base_at(point))
    if model not in table.placed:
        raise IllegalAnswer(f'{model} is off the table; say where it would be, with "at"')
    others = [
        Seen(id=other.id, distance=table.distance(model, (other,)), visible=table.relates(other, "visible", (model,)))
        for other in models.values()
        if other is not model and other in table.placed
    ]
    return Sight(model=model.id, others=sorted(others, key=lambda other: other.distance))


def chances(game: Game, question: OddsQuestion) -> Odds:
    if question.exact and question.samples:
        raise OddsError('"exact" and "samples" cannot both be given')
    asked = question.model_dump(include=set(OddsQuestion.model_fields) - {"exact", "samples"})
    return Odds(**odds(game, **asked, samples=None if question.exact else question.samples or "auto").as_data())
