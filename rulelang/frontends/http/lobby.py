"""All the kept games. Each serves one request at a time, in a thread, and the most recent stay in memory."""

import secrets
from collections import OrderedDict
from collections.abc import Callable
from typing import TypeVar
from weakref import WeakValueDictionary

import anyio
from anyio import to_thread

from rulelang.analysis.bots import NAMES
from rulelang.frontends.http.jobs import Record
from rulelang.frontends.http.match import Match, require_host
from rulelang.frontends.http.posted import SAVE
from rulelang.frontends.http.refusals import check_known, refusal
from rulelang.frontends.http.responses import Created, Tokens
from rulelang.frontends.http.store import HOST, SPECTATOR, Entry, Player, Store, Stored
from rulelang.game import origin_of, restored

Result = TypeVar("Result")
LIVE_GAMES = 100


class Room:
    """It lasts while some request is using or waiting for its game."""

    def __init__(self) -> None:
        self.lock, self.changed = anyio.Lock(), anyio.Event()

    def announce(self) -> None:
        self.changed.set()
        self.changed = anyio.Event()


class Lobby:
    def __init__(self, store: Store, live_games: int = LIVE_GAMES) -> None:
        self._store, self._most = store, live_games
        self._live: OrderedDict[str, Match] = OrderedDict()
        self._rooms: WeakValueDictionary[str, Room] = WeakValueDictionary()

    def room(self, id: str) -> Room:
        return self._rooms.setdefault(id, Room())

    async def create(self, record: Record, bots: dict[str, str]) -> Created:
        match, created = await to_thread.run_sync(self._create, record, bots)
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
        self._store.add(id, stored, players)
        return Match(id, stored, game, self._store), Created(id=id, tokens=tokens)

    async def visit(self, id: str, token: str, deed: Callable[[Match, Player], Result]) -> Result:
        room = self.room(id)
        async with room.lock:
            match = self._live.get(id)
            match, player = await to_thread.run_sync(self._admit, id, token, match)
            self._keep(match)
            before = match.game
            try:
                return await to_thread.run_sync(deed, match, player)
            finally:
                if match.game is not before:
                    room.announce()

    async def delete(self, id: str, token: str) -> None:
        """Without opening the game, which may no longer be possible."""
        room = self.room(id)
        async with room.lock:
            require_host(await to_thread.run_sync(self._player, id, token), "delete the game")
            await to_thread.run_sync(self._store.delete, id)
            self._live.pop(id, None)
            room.announce()

    def _player(self, id: str, token: str) -> Player:
        if player := self._store.player(id, token):
            return player
        if not self._store.has(id):
            raise refusal("not_found", "there is no such game")
        raise refusal("bad_token", "send one of this game's tokens, as Authorization: Bearer TOKEN")

    def _admit(self, id: str, token: str, match: Match | None) -> tuple[Match, Player]:
        player = self._player(id, token)
        if match is None:
            stored = self._store.load(id)
            game = restored(stored.origin, [entry.answer for entry in stored.entries], SAVE)
            if origin_of(game) != stored.origin:  # it has taken on corrections, which its next answers may rely on
                self._store.set_origin(id, origin_of(game))
            match = Match(id, stored, game, self._store)
        return match, player

    def _keep(self, match: Match) -> None:
        self._live[match.id] = match
        self._live.move_to_end(match.id)
        if len(self._live) > self._most:
            self._live.popitem(last=False)
