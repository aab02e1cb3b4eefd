"""The workbench's files, and the routes that only it needs. They ship together, so these are free to change."""

from pathlib import Path

from fastapi import APIRouter, Response
from pydantic import Field
from starlette.staticfiles import StaticFiles
from starlette.types import Scope

from rulelang.engine.prompts import IllegalAnswer
from rulelang.engine.table_prompts import point_from
from rulelang.frontends.http import jobs
from rulelang.frontends.http.game_routes import Caller
from rulelang.frontends.http.refusals import check_known
from rulelang.frontends.http.requests import Body, Name, Point, Rules
from rulelang.frontends.http.responses import Data
from rulelang.frontends.http.services import Shared
from rulelang.game import Game, state_of
from rulelang.language import limits
from rulelang.table.measured import MeasuredTable

router = APIRouter(prefix="/api/workbench", include_in_schema=False)


class Pages(StaticFiles):
    def __init__(self) -> None:
        super().__init__(directory=Path(__file__).parent.parent / "workbench", html=True)

    async def get_response(self, path: str, scope: Scope) -> Response:
        response = await super().get_response(path, scope)
        response.headers["Cache-Control"] = "no-cache"  # or old scripts would meet a newer API
        if path.endswith(".js") and response.status_code == 200:
            response.headers["Content-Type"] = "text/javascript; charset=utf-8"  # Windows may say text/plain
        return response


class Text(Body):
    text: str = Field(max_length=limits.FILE_BYTES)


class Viewpoint(Body):
    model: Name
    at: Point | None = None  # where it is being dragged


@router.post("/highlight")
async def highlight(body: Text, shared: Shared) -> Data:
    return await shared.quick.run(jobs.highlight, body.text)


@router.post("/graph")
async def graph(body: Rules, shared: Shared) -> Data:
    return await shared.quick.run(jobs.graph, body)


@router.post("/games/{id}/sight")
async def sight(body: Viewpoint, caller: Caller) -> Data:
    return await caller.visit(lambda match, _: _sight(match.game, body))


def _sight(game: Game, viewpoint: Viewpoint) -> Data:
    """How far each other model is from one, nearest first, and whether it is in that one's line of sight."""
    state = state_of(game)
    table, models = state.table, {model.id: model for model in state.setup.game.parts["model"]}
    if not isinstance(table, MeasuredTable):
        raise IllegalAnswer("this table has no coordinates")
    check_known("model", viewpoint.model, models)
    model = models[viewpoint.model]
    if point := point_from(table, viewpoint.at):
        table = table.placing(model, model.base_at(point))
    if model not in table.placed:
        raise IllegalAnswer(f'{model} is off the table; say where it would be, with "at"')
    others: list[Data] = [
        {
            "id": other.id,
            "distance": table.distance(model, (other,)),
            "visible": table.relates(other, "visible", (model,)),
        }
        for other in models.values()
        if other is not model and other in table.placed
    ]
    return {"model": model.id, "others": sorted(others, key=lambda other: other["distance"])}
