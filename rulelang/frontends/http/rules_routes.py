"""Routes that keep no game."""

from fastapi import APIRouter, Request

from rulelang.frontends.http import jobs, requests, responses, shelf
from rulelang.frontends.http.refusals import documented
from rulelang.frontends.http.services import Shared

router = APIRouter(prefix="/api", tags=["rules and positions"], responses=documented(400, 403, 413, 422, 503))


@router.get("/shipped")
def shipped_games() -> responses.Shipped:
    """The shipped games with the text of their files, and the bots."""
    return shelf.shipped()


@router.post("/check")
async def check_rules(body: requests.RulesRequest, shared: Shared) -> responses.Checked:
    """Errors and warnings in rules, house rules and their scenario. A mistake is a result here, not a refusal."""
    return await shared.quick.run(jobs.check, body)


@router.post("/highlight")
async def highlight_rules(body: requests.Text, shared: Shared) -> responses.Highlighted:
    """What each stretch of some rules text is, for an editor's colours. The text may have mistakes."""
    return await shared.quick.run(jobs.highlight, body.text)


@router.post("/graph")
async def action_graph(body: requests.RulesRequest, shared: Shared) -> responses.Graph:
    """The phases and actions, with the edges that offer, require and forbid them."""
    return await shared.quick.run(jobs.graph, body)


@router.post("/actions")
async def position_actions(body: requests.PositionRequest, shared: Shared) -> responses.Actions:
    """Every action of the acting model, legal or not, and the view of the side that is to answer."""
    return await shared.quick.run(jobs.actions, body)


@router.post("/measure")
async def position_measure(body: requests.PositionMeasure, shared: Shared) -> responses.Measured:
    """Each model's distance to one model, and the lines of sight between them."""
    return await shared.quick.run(jobs.measure, body)


@router.post("/path")
async def position_path(body: requests.PositionPath, shared: Shared) -> responses.PathVerdict:
    """Whether a move or a place would be legal."""
    return await shared.quick.run(jobs.path, body)


@router.post("/odds")
async def position_odds(body: requests.PositionOdds, request: Request, shared: Shared) -> responses.Odds:
    """The distribution of a measure over an action, with every choice played best."""
    return await shared.slow.run_while_wanted(request, jobs.odds, body)
