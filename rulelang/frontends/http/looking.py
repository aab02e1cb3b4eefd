"""Questions about a game that leave it as it is. The caller has settled who may ask."""

import inspect
from contextlib import suppress
from dataclasses import asdict

from rulelang.analysis.odds import odds
from rulelang.engine import machine
from rulelang.engine.instructions.choices import ActionPrompt, ParameterPrompt
from rulelang.engine.prompts import DECLINE, Accepted, IllegalAnswer, Prompt
from rulelang.engine.table_prompts import MovePrompt, PlacePrompt, point_from
from rulelang.frontends.http.refusals import check_known, refusal
from rulelang.frontends.http.requests import MeasureQuestion, OddsQuestion, PathQuestion
from rulelang.frontends.http.responses import Action, Actions, Measured, MoveTerms, Odds, PathVerdict, Sighting
from rulelang.game import Game, state_of
from rulelang.language.diagnostics import RulesError
from rulelang.table.measured import MeasuredTable
from rulelang.table.shapes import Base

_NOT_CHOICES = {name for name, p in inspect.signature(odds).parameters.items() if p.kind != p.VAR_KEYWORD}


def actions(game: Game, side: str | None) -> Actions:
    routines = state_of(game).code.program.actions
    hidden = game.prompt.secret and game.prompt.side != side
    listed = [
        Action(**action.as_data(), measures=list(routines[action.name].measures), move=_move_terms(game, action.name))
        for action in ([] if hidden else game.actions())
    ]
    return Actions(actions=listed, view=game.view(side))


def _move_terms(game: Game, action: str) -> MoveTerms | None:
    with suppress(IllegalAnswer, RulesError):
        if isinstance(prompt := _prompt_after(game, action), MovePrompt) and not prompt.secret:
            return MoveTerms(**prompt.details())
    return None


def _prompt_after(game: Game, action: str) -> Prompt | None:
    """Looking ahead must show nothing hidden: it stops at a roll, and at a line that might read a secret."""

    def sole_parameter(prompt: Prompt) -> Accepted | None:
        return prompt.accept(prompt.forced) if isinstance(prompt, ParameterPrompt) and prompt.forced else None

    if not isinstance(game.prompt, ActionPrompt):
        raise IllegalAnswer(f'the game is not at a choice of action, but at "{game.prompt.text}"')
    state = state_of(game).copy()
    check_known("action", action, (offered.name for offered in game.actions()))
    machine.resume(state, game.prompt, game.prompt.accept(action))
    offer = state.code.program.actions[action].offer
    is_safe = (offer and offer.opening) or not any(field.secret for field in state.values)
    return machine.run(state, sole_parameter) if is_safe else None


def path(game: Game, question: PathQuestion) -> PathVerdict:
    prompt = game.prompt if question.action is None else _prompt_after(game, question.action)
    if not isinstance(prompt, MovePrompt | PlacePrompt) or (prompt.secret and prompt is not game.prompt):
        subject = f"{question.action} does not begin with" if question.action else "the game is not waiting for"
        raise IllegalAnswer(f"{subject} a path or a place on a table with coordinates")
    try:
        if isinstance(prompt, MovePrompt):
            route = prompt.route(question.path)
            return PathVerdict(legal=True, path=list(route.points), cost=route.cost)
        place = prompt.accept(question.path).record
        point = place["at"] if isinstance(place, dict) else place
        return PathVerdict(legal=True, path=[] if place == DECLINE.id else [point])
    except IllegalAnswer as refused:
        return PathVerdict(legal=False, message=refused.message, reasons=list(map(asdict, refused.reasons)))


def measure(game: Game, question: MeasureQuestion) -> Measured:
    state = state_of(game)
    table, models = state.table, {model.id: model for model in state.setup.game.parts["model"]}
    if not isinstance(table, MeasuredTable):
        raise IllegalAnswer("this table has no coordinates")
    check_known("model", question.model, models)
    model = models[question.model]
    if point := point_from(table, question.at):
        table = table.placing(model, model.base_at(point))
    if not isinstance(base := table.placed.get(model), Base):
        raise IllegalAnswer(f'{model} is off the table; say where it would be, with "at"')
    others = [
        Sighting(
            id=other.id,
            distance=table.distance(model, (other,)),
            visible=table.relates(other, "visible", (model,)),
            sees=table.relates(model, "visible", (other,)),
        )
        for other in models.values()
        if other is not model and other in table.placed
    ]
    return Measured(model=model.id, at=base.at, others=sorted(others, key=lambda other: other.distance))


def chances(game: Game, question: OddsQuestion) -> Odds:
    if taken := _NOT_CHOICES.intersection(question.choices):
        raise refusal("bad_request", f'"{min(taken)}" cannot be one of the choices')
    terms = question.model_dump(include={"measure", "times", "stats", "facts", "samples"})
    terms.update(question.choices)
    return Odds(**odds(game, question.action, **terms).as_data())
