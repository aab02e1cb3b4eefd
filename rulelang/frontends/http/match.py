"""A kept game and its players: who may do what, and what each may know.

A change is made to a copy of the game, and the copy takes the game's place only once it is stored.
"""

import time
from dataclasses import asdict

from rulelang.analysis.bots import Bot, needs_a_person, seated
from rulelang.engine.program.events import Event
from rulelang.engine.prompts.prompt import IllegalAnswer, Prompt
from rulelang.frontends.http import posted
from rulelang.frontends.http.deadlines import past_stopping
from rulelang.frontends.http.refusals import Refusal, check_known, refusal
from rulelang.frontends.http.requests import AnswerRequest, EditRequest, Step, UndoRequest
from rulelang.frontends.http.responses import Data, State
from rulelang.frontends.http.store import HOST, Entry, Player, Store, Stored
from rulelang.game import Game
from rulelang.language.diagnostics import Diagnostic, RulesError

_BOT_SECONDS = 1.0  # in one request


class Match:
    def __init__(self, id: str, stored: Stored, game: Game, store: Store) -> None:
        self.id, self.game, self.versions, self._store = id, game, stored.versions, store
        self._entries, self.bot_names = stored.entries, stored.bots
        self._bots = seated(game, stored.bots)
        self._people = [side for side in game.sides if side not in stored.bots]
        self._stalled: list[Diagnostic] = []

    # ---- Who may do what

    def viewer(self, player: Player, side: str | None) -> str | None:
        """The side whose secrets a response may hold."""
        if side is None or side == player.side:
            return player.side
        require_host(player, "look as another side")
        check_known("side", side, self.game.sides)
        return side

    def may_answer(self, player: Player) -> bool:
        prompt = self.game.prompt
        for_a_bot = prompt.side in self._bots and not self._bot_for(prompt)
        is_theirs = player == HOST or (player.side is not None and (prompt.side == player.side or for_a_bot))
        return is_theirs and prompt.kind != "over"

    def require_turn(self, player: Player) -> None:
        if self.game.prompt.kind == "over":
            raise IllegalAnswer("the game is over")
        if not self.may_answer(player):
            raise refusal("forbidden", f"the game is waiting for {self.game.prompt.side}, not for this token")

    def _require_version(self, player: Player, version: int) -> None:
        if version != (now := self.versions[player]):
            raise refusal("stale", f"this is for another version: the game is at version {now}")

    def state(self, player: Player, side: str | None) -> State:
        return State(
            version=self.versions[player],
            may_answer=self.may_answer(player),
            may_undo=self._may_undo(player),
            bots=self.bot_names,
            stalled=list(map(asdict, self._stalled)),
            view=self.game.view(side),
        )

    # ---- Changes

    def answer(self, player: Player, request: AnswerRequest) -> None:
        self._require_version(player, request.version)
        self.require_turn(player)
        self._take(player, request)

    def edit(self, player: Player, request: EditRequest) -> None:
        require_host(player, "referee")
        self._require_version(player, request.version)
        self._take(player, request)

    def _take(self, player: Player, step: Step) -> None:
        game = self.game.copy()
        posted.take(game, step)
        self._commit(game, player, bots_play=True)

    def let_bots_play(self) -> None:
        if self.waits_for_a_bot:
            self._commit(self.game.copy(), None, bots_play=True)

    @property
    def waits_for_a_bot(self) -> bool:
        return not self._stalled and self._bot_for(self.game.prompt) is not None

    def _bot_for(self, prompt: Prompt) -> Bot | None:
        if self._people and needs_a_person(prompt):
            return None
        return self._bots.get(prompt.side or "")

    def _play_bots(self, game: Game) -> list[Diagnostic]:
        """Gives any mistake that stops them. They stop short of a prompt that cannot be shown."""
        deadline, answered, stalled = time.monotonic() + _BOT_SECONDS, 0, list[Diagnostic]()
        try:
            while (player := self._bot_for(game.prompt)) and time.monotonic() < deadline:
                game.answer(player(game))
                answered += 1
        except RulesError as error:
            stalled = error.diagnostics
        while answered and (mistakes := _mistakes_in(game.prompt)):
            game.undo()
            answered, stalled = answered - 1, mistakes
        return stalled

    def _commit(self, game: Game, by: Player | None, bots_play: bool) -> None:
        by_people = len(game.history)
        stalled = self._play_bots(game) if bots_play else []
        if mistakes := _mistakes_in(game.prompt):
            raise RulesError(mistakes)
        history = game.history
        kept = min(len(self._entries), len(history))
        added = [Entry(answer, number >= by_people) for number, answer in enumerate(history[kept:], kept)]
        versions = {p: now + (p in (by, HOST) or self._shows(game, p.side)) for p, now in self.versions.items()}
        past_stopping()
        self._store.advance(self.id, kept, added, versions)
        self.game, self.versions, self._stalled = game, versions, stalled
        self._entries = self._entries[:kept] + added

    def _shows(self, after: Game, side: str | None) -> bool:
        """Whether a side may know of a change. How many answers a secret took could give it away."""
        before = self.game
        if any(not game.prompt.secret or game.prompt.side == side for game in (before, after)):
            return True
        return before.view(side) != after.view(side) or before.events(side) != after.events(side)

    # ---- Undo

    def _may_undo(self, player: Player) -> bool:
        try:
            self._undone(player)
        except Refusal:
            return False
        return True

    def undo(self, player: Player, viewer: str | None, request: UndoRequest) -> None:
        self._require_version(player, request.version)
        game, crosses = self._undone(player)
        if crosses and not request.confirm:
            message = 'this takes back a roll, a draw or a reveal; send "confirm": true to go ahead'
            raise refusal("unconfirmed", message, crosses=[_as_told(event, viewer) for event in crosses])
        self._commit(game, player, bots_play=False)

    def _undone(self, player: Player) -> tuple[Game, list[Event]]:
        """The game before a person's last answer, and what the player has seen since that cannot be unseen."""
        asked = [entry for entry in reversed(self._entries) if entry.answer.asked]
        bots_since = next((count for count, entry in enumerate(asked) if not entry.by_bot), None)
        if bots_since is None:
            raise refusal("illegal", "there is nothing to undo")
        is_alone, side = self._people == [player.side], asked[bots_since].answer.side
        if player != HOST and (side is None or not (side == player.side or is_alone)):
            raise refusal("forbidden", "the last answer was not this token's, so only its seat or the host can undo it")
        game, crosses = self.game.copy(), list[Event]()
        for _ in range(bots_since + 1):
            crosses[:0] = [event for event in game.undo_crosses() if player == HOST or _knows(player, event)]
            game.undo()
        if crosses and player != HOST and not is_alone:
            raise refusal("forbidden", "this would take back a roll, a draw or a reveal, so only the host can undo it")
        return game, crosses


def _mistakes_in(prompt: Prompt) -> list[Diagnostic]:
    """A prompt works out its options only when it is shown."""
    try:
        prompt.as_data()
    except RulesError as error:
        return error.diagnostics
    return []


def _knows(player: Player, event: Event) -> bool:
    return event.only_for in (None, player.side)


def _as_told(event: Event, viewer: str | None) -> Data:
    """The host is warned of a secret roll or draw, but may be at a screen that both sides can see."""
    if event.only_for not in (None, viewer):
        event = Event("announcement", f"{event.only_for} has seen something in secret")
    return event.as_data()


def require_host(player: Player, deed: str) -> None:
    if player != HOST:
        raise refusal("forbidden", f"only the host can {deed}")
