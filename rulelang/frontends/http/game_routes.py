"""Routes for a game that is kept."""

from collections.abc import Callable
from typing import Annotated, NamedTuple, TypeVar

import anyio
from fastapi import APIRouter, Depends, Query, Request, Response
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from rulelang.files import saves
from rulelang.frontends.http import jobs, looking, requests, responses, snapping
from rulelang.frontends.http.deadlines import Run
from rulelang.frontends.http.following import CURSOR, events_since
from rulelang.frontends.http.lobby import Lobby
from rulelang.frontends.http.match import Match, require_host
from rulelang.frontends.http.refusals import documented
from rulelang.frontends.http.services import Shared
from rulelang.frontends.http.store import Player
from rulelang.game import Game, origin_of
from rulelang.language import limits

Result = TypeVar("Result")
router = APIRouter(prefix="/api/games", tags=["games"], responses=documented(400, 401, 403, 404, 409, 413, 422, 503))
_BEARER = HTTPBearer(auto_error=False, description="A seat's token, the host's or the spectator's.")
_LONGEST_WAIT = 60


class Visitor(NamedTuple):
    lobby: Lobby
    id: str
    token: str

    async def visit(self, deed: Callable[[Match, Player], Result]) -> Result:
        return await self.lobby.visit(self.id, self.token, deed)

    async def state_after(self, side: str | None, change: Callable[[Match, Player], None]) -> responses.State:
        def deed(match: Match, player: Player) -> responses.State:
            viewer = match.viewer(player, side)
            change(match, player)
            return match.state(player, viewer)

        return await self.visit(deed)


async def _visitor(
    id: str, shared: Shared, bearer: Annotated[HTTPAuthorizationCredentials | None, Depends(_BEARER)]
) -> Visitor:
    return Visitor(shared.lobby, id, bearer.credentials if bearer else "")


Caller = Annotated[Visitor, Depends(_visitor)]
Side = Annotated[str | None, Query(description="For the host: look as this side. A seat always looks as its own.")]


@router.post("", status_code=201)
async def create_game(body: requests.NewGame, shared: Shared) -> responses.Created:
    """Starts a game from shipped or posted files, or from a save."""
    return await shared.lobby.create(await shared.quick.run(jobs.opening, body), body.bots)


@router.get("/{id}")
async def game_state(caller: Caller, side: Side = None) -> responses.State:
    """The view and the prompt, as far as this token may know them."""
    return await caller.state_after(side, lambda match, _: match.let_bots_play())


@router.delete("/{id}", status_code=204)
async def delete_game(caller: Caller) -> None:
    """For the host."""
    await caller.lobby.delete(caller.id, caller.token)


@router.post("/{id}/answer")
async def answer(body: requests.AnswerRequest, caller: Caller, side: Side = None) -> responses.State:
    """Answers the prompt, and lets any bots reply. The host may answer for any side."""
    return await caller.state_after(side, lambda match, player: match.answer(player, body))


@router.get("/{id}/events")
async def follow_events(
    caller: Caller,
    side: Side = None,
    cursor: Annotated[str | None, Query(pattern=CURSOR, description="From the last reply; none for all.")] = None,
    wait: Annotated[float, Query(ge=0, le=_LONGEST_WAIT, description="Seconds to wait for a change.")] = 0,
) -> responses.Events:
    """What has happened since the cursor. With `wait`, the reply is held until the version or the log changes."""

    def look(match: Match, player: Player) -> tuple[responses.Events, bool]:
        viewer = match.viewer(player, side)
        match.let_bots_play()
        return events_since(cursor, match.game.events(viewer), match.versions[player]), match.waits_for_a_bot

    room, deadline = caller.lobby.room(caller.id), anyio.current_time() + wait
    while True:
        changed = room.changed
        events, bots_go_on = await caller.visit(look)
        if events.cursor != cursor or anyio.current_time() >= deadline:
            return events
        if not bots_go_on:
            with anyio.CancelScope(deadline=deadline):
                await changed.wait()


@router.post("/{id}/undo")
async def undo(body: requests.UndoRequest, caller: Caller, side: Side = None) -> responses.State:
    """Takes back a person's last answer, with the dice and the bots' answers that followed it.

    A seat may take back its own. Past a roll, a draw or a reveal only the host may, or the one person among bots;
    and without `confirm` it is refused as "unconfirmed", with what it `crosses`.
    """
    return await caller.state_after(side, lambda match, player: match.undo(player, match.viewer(player, side), body))


@router.post("/{id}/edit")
async def edit(body: requests.EditRequest, caller: Caller, side: Side = None) -> responses.State:
    """For the host, as referee: sets state, moves a model or marker, or turns a model. It is logged and undoable."""
    return await caller.state_after(side, lambda match, player: match.edit(player, body))


@router.get("/{id}/save")
async def download_save(caller: Caller, response: Response) -> requests.Save:
    """For the host, as a save holds the seed and every secret."""

    def deed(match: Match, player: Player) -> requests.Save:
        require_host(player, "download a save")
        response.headers["Content-Disposition"] = f'attachment; filename="rulelang-{match.id}.json"'
        return saves.as_document(origin_of(match.game), match.game.history, match.bot_names)

    return await caller.visit(deed)


@router.get("/{id}/forces")
async def download_forces(caller: Caller) -> responses.Forces:
    """Once the game is over, each force as it now stands. A seat gets only its own, as it may hold secrets."""

    def deed(match: Match, player: Player) -> responses.Forces:
        if player.side is None:
            require_host(player, "download another side's force")
        own = [force for force in match.game.forces() if player.side in (None, force.side)]
        return responses.Forces(forces=[responses.Force(**force._asdict()) for force in own])

    return await caller.visit(deed)


@router.get("/{id}/actions")
async def game_actions(caller: Caller, side: Side = None) -> responses.Actions:
    """Every action of the acting model, legal or not. The list is empty for a token that may not answer."""

    def deed(match: Match, player: Player) -> responses.Actions:
        viewer = match.viewer(player, side)
        if match.may_answer(player):
            return looking.actions(match.game, viewer)
        return responses.Actions(actions=[], view=match.game.view(viewer))

    return await caller.visit(deed)


@router.post("/{id}/path", response_model_exclude_unset=True)
async def game_path(body: requests.PathQuestion, caller: Caller) -> responses.Route | responses.UnitRoute:
    """For a token that may answer: checks a move or a place without making it. It is refused as the answer is."""

    def deed(match: Match, player: Player) -> responses.Route | responses.UnitRoute:
        match.require_turn(player)
        return looking.route(match.game.prompt, body.path)

    return await caller.visit(deed)


@router.get("/{id}/area")
async def game_area(
    caller: Caller,
    turned: Annotated[float, Query(ge=-360, le=360, description="Degrees, for a piece.")] = 0,
    floor: Annotated[float | None, Query(ge=0, le=limits.LARGEST_NUMBER, description="An elevation.")] = None,
) -> responses.Area:
    """For a token that may answer: where the move may end, or the thing be placed."""

    def deed(match: Match, player: Player) -> Game:
        match.require_turn(player)
        return match.game.copy()

    game = await caller.visit(deed)  # a copy, so that an answer need not wait for this
    return await caller.lobby.clock.finish(Run(lambda: looking.area(game.prompt, turned, floor)))


@router.post("/{id}/snap")
async def game_snap(body: requests.Drag, caller: Caller) -> responses.Snapped:
    """For a token that may answer: a legal point near a drag that is in contact, or at the end of the allowance."""

    def deed(match: Match, player: Player) -> responses.Snapped:
        match.require_turn(player)
        x, y, elevation = snapping.snapped(match.game, body)
        return responses.Snapped(at=(x, y), elevation=elevation)

    return await caller.visit(deed)


@router.post("/{id}/sight")
async def game_sight(body: requests.Viewpoint, caller: Caller) -> responses.Sight:
    """How far each other model is from one, and whether it is in that one's line of sight."""
    return await caller.visit(lambda match, _: looking.sight(match.game, body))


@router.post("/{id}/odds")
async def game_odds(body: requests.OddsQuestion, caller: Caller, request: Request, shared: Shared) -> responses.Odds:
    """For a token that may answer: the odds of an action from here. The game can go on meanwhile."""

    def deed(match: Match, player: Player) -> jobs.Record:
        match.require_turn(player)
        return origin_of(match.game), match.game.history

    return await shared.slow.run_while_wanted(request, jobs.odds_in_game, await caller.visit(deed), body)
