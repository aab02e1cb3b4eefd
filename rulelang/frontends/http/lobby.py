"""All the kept games. Each serves one request at a time, in a thread, and the most recent stay in memory."""

import secrets
from collections import OrderedDict
from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar
from weakref import WeakValueDictionary

import anyio
from anyio import to_thread

from rulelang.analysis.bots import NAMES
from rulelang.frontends.http.deadlines import Clock, Run, Stopped, past_stopping
from rulelang.frontends.http.jobs import Record
from rulelang.frontends.http.match import Match, require_host
from rulelang.frontends.http.posted import SAVE
from rulelang.frontends.http.refusals import Refusal, check_known, refusal
from rulelang.frontends.http.responses import Created, Tokens
from rulelang.frontends.http.store import HOST, SPECTATOR, Entry, Player, Store, Stored
from rulelang.game import origin_of, restored

Result = TypeVar("Result")
LIVE_GAMES = 100


class Room:
    """It lasts while some request is using or waiting for its game."""

    def __init__(self) -> None:
        self.lock, self.changed = anyio.Lock(), anyio.Event()
        self.run: Run[Any] | None = None  # the latest
        self.is_closing = False

    def announce(self) -> None:
        self.changed.set()
        self.changed = anyio.Event()


class Lobby:
    def __init__(self, store: Store, seconds: float = 30, live_games: int = LIVE_GAMES) -> None:
        self._store, self._most, self.clock = store, live_games, Clock(seconds)
        self._live: OrderedDict[str, Match] = OrderedDict()
        self._rooms: WeakValueDictionary[str, Room] = WeakValueDictionary()

    def room(self, id: str) -> Room:
        return self._rooms.setdefault(id, Room())

    async def create(self, record: Record, bots: dict[str, str]) -> Created:
        match, created = await self.clock.finish(Run(partial(self._create, record, bots)))
        self._keep(match)
        return created

    def _create(self, record: Record, bots: dict[str, str]) -> tuple[Match, Created]:
        game = restored(*record, SAVE)
        for side, name in bots.items():
            check_known("side", side, game.sides)
            check_known("bot", name, NAMES)
        seats = {side: secrets.token_urlsafe(24) for side in game.sides if side not in bots}
        tokens = Tokens(host=secrets.token_urlsafe(24), seats=seats, spectator=secrets.token_urlsafe(24))
        players = {HOST: tokens.host, SPECTATOR: tokens.spectator, **{Player("seat", s): t for s, t in seats.items()}}
        entries = [Entry(answer, answer.side in bots) for answer in game.history]
        id, stored = secrets.token_hex(8), Stored(origin_of(game), bots, entries, dict.fromkeys(players, 1))
        past_stopping()
        self._store.add(id, stored, players)
        return Match(id, stored, game, self._store), Created(id=id, tokens=tokens)

    async def visit(self, id: str, token: str, deed: Callable[[Match, Player], Result]) -> Result:
        room = self.room(id)
        async with room.lock:
            player = await to_thread.run_sync(self._player, id, token)
            if (match := self._live.get(id)) is None:
                match = await self._in_time(id, room, partial(self._opened, id))
            self._keep(match)
            before = match.game
            try:
                return await self._in_time(id, room, partial(deed, match, player))
            finally:
                if match.game is not before:
                    room.announce()

    async def _in_time(self, id: str, room: Room, job: Callable[[], Result]) -> Result:
        if room.is_closing:
            raise _gone()
        room.run = run = Run(job)
        try:
            return await self.clock.finish(run)
        except Stopped:
            self._live.pop(id, None)
            raise

    async def delete(self, id: str, token: str) -> None:
        """Without opening the game, which may no longer be possible, or waiting for a request that is under way."""
        room = self.room(id)
        require_host(await to_thread.run_sync(self._player, id, token), "delete the game")
        room.is_closing = True
        try:
            if room.run:
                room.run.stop(_gone())
            async with room.lock:
                await to_thread.run_sync(self._store.delete, id)
                self._live.pop(id, None)
                room.announce()
        finally:
            room.is_closing = False

    def _player(self, id: str, token: str) -> Player:
        if player := self._store.player(id, token):
            return player
        if not self._store.has(id):
            raise _gone()
        raise refusal("bad_token", "send one of this game's tokens, as Authorization: Bearer TOKEN")

    def _opened(self, id: str) -> Match:
        stored = self._store.load(id)
        game = restored(stored.origin, [entry.answer for entry in stored.entries], SAVE)
        past_stopping()
        if origin_of(game) != stored.origin:  # it has taken on corrections, which its next answers may rely on
            self._store.set_origin(id, origin_of(game))
        return Match(id, stored, game, self._store)

    def _keep(self, match: Match) -> None:
        self._live[match.id] = match
        self._live.move_to_end(match.id)
        if len(self._live) > self._most:
            self._live.popitem(last=False)


def _gone() -> Refusal:
    return refusal("not_found", "there is no such game")
