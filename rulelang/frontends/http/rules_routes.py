"""Routes that keep no game."""

from fastapi import APIRouter, Request

from rulelang.frontends.http import helping, jobs, requests, responses, shelf
from rulelang.frontends.http.refusals import documented
from rulelang.frontends.http.services import Shared

router = APIRouter(prefix="/api", tags=["rules and positions"], responses=documented(400, 403, 413, 422, 503))


@router.get("/shipped")
def shipped_games() -> responses.Shipped:
    """The shipped games with the text of their files, and the bots."""
    return shelf.shipped()


@router.post("/check")
async def check_rules(body: requests.Rules, shared: Shared) -> responses.Checked:
    """Errors and warnings in rules, house rules and their scenario. A mistake is a result here, not a refusal."""
    return await shared.quick.run(jobs.check, body)


@router.post("/explain")
async def explain_rule(body: requests.Named, shared: Shared) -> responses.Explained:
    """What the compiler understood of a rule, an action, a term or a line, in plain sentences."""
    return await shared.quick.run(jobs.explain, body)


@router.post("/card")
async def reference_card(body: requests.CardOf, shared: Shared) -> responses.Card:
    """The printable reference card, with the changes of house rules marked."""
    return await shared.quick.run(jobs.reference_card, body)


@router.post("/trace")
async def trace_action(body: requests.PositionAction, shared: Shared) -> responses.Traced:
    """One play of an action at random, with each rule that applied or did not, and why."""
    return await shared.quick.run(jobs.traced, body)


@router.post("/highlight")
async def highlight(body: requests.Text, shared: Shared) -> responses.Highlighted:
    """What to colour in a rules file."""
    return await shared.quick.run(jobs.highlight, body.text)


@router.post("/complete")
async def complete(body: requests.Cursor, shared: Shared) -> responses.Completions:
    """What can be typed at a place in a rules file, the likeliest first."""
    return await shared.quick.run(helping.completions, body)


@router.post("/hover")
async def hover(body: requests.Cursor, shared: Shared) -> responses.Meanings:
    """What the word at a place in a rules file stands for, and where it is declared."""
    return await shared.quick.run(helping.meanings, body)


@router.post("/graph")
async def action_graph(body: requests.Rules, shared: Shared) -> responses.Graph:
    """The phases and actions, and the edges between them."""
    return await shared.quick.run(jobs.graph, body)


@router.post("/import")
async def import_roster(body: requests.Roster, shared: Shared) -> responses.Imported:
    """A force from a BattleScribe roster or a CSV file, with all that the game has no place for."""
    return await shared.quick.run(jobs.imported, body)


@router.post("/actions")
async def position_actions(body: requests.Position, shared: Shared) -> responses.Actions:
    """Every action of the acting model, legal or not, and the view of the side that is to answer."""
    return await shared.quick.run(jobs.actions, body)


@router.post("/odds")
async def position_odds(body: requests.PositionOdds, request: Request, shared: Shared) -> responses.Odds:
    """The distribution of a measure over an action, with every choice played best."""
    return await shared.slow.run_while_wanted(request, jobs.odds, body)
