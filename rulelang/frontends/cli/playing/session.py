"""A game at one screen: whose turn it is to type, and what the screen has shown so far."""

from collections.abc import Sequence
from typing import Any

from rulelang.engine.program.events import Event
from rulelang.engine.prompts.offer_prompts import ActionPrompt
from rulelang.frontends.cli.opening import program_of
from rulelang.frontends.cli.playing.board import show_board
from rulelang.frontends.cli.playing.floors import Data
from rulelang.frontends.cli.playing.log import show_events
from rulelang.frontends.cli.playing.roster import Roster, things_in
from rulelang.frontends.cli.playing.saving import Saver
from rulelang.frontends.cli.playing.screen import Screen
from rulelang.frontends.cli.playing.seats import Seats
from rulelang.game import Game
from rulelang.table.plane import Outline


class Session:
    def __init__(self, game: Game, seats: Seats, saver: Saver) -> None:
        self.game, self.seats, self.saver, self.screen = game, seats, saver, Screen()
        self._held: list[Event] = []  # public events that happened behind the curtain
        self._secrets_shown: dict[str, int] = {}
        self._drawn: object = None
        self.terms_explained: set[str] = set()

    @property
    def viewer(self) -> str | None:
        return self.screen.private_to or self.seats.viewer

    def roster(self) -> Roster:
        return Roster(self.game.view(self.viewer), program_of(self.game).book, self.screen.columns)

    def answer(self, answer: Any) -> None:
        self.happened(self.game.answer(answer))

    def happened(self, events: Sequence[Event]) -> None:
        self.saver.unsaved = True
        if self.screen.private_to:
            self._held += [event for event in events if not event.only_for]
        else:
            show_events(event for event in events if event.only_for in (None, self.viewer))
            if self.seats.people and any(event.kind in ("round", "result") for event in events):
                self.roster().show_score()

    def face(self, side: str | None) -> None:
        """Gives the screen to one side alone, or back to everyone."""
        side = None if self.seats.viewer else side
        if side != self.screen.private_to:
            self.screen.keep_private(None)
            show_events(self._held)
            self._held = []
            self.screen.keep_private(side)

    def show_new_secrets(self) -> None:
        if side := self.screen.private_to:
            secrets = [event for event in self.game.events(side) if event.only_for]
            show_events(secrets[self._secrets_shown.get(side, 0) :])
            self._secrets_shown[side] = len(secrets)

    def forget_what_was_shown(self) -> None:
        self._held, self._secrets_shown = [], {}

    def show_table(self) -> None:
        roster = self.roster()
        self._draw(roster.view)
        roster.show()

    def show_what_bears_on_the_prompt(self) -> None:
        """The map if anything has moved, and the acting model or unit."""
        prompt = self.game.prompt
        if prompt.name != "action" and prompt.expects not in ("path", "place", "paths", "places", "facing"):
            return
        roster = self.roster()
        if self._drawn != (_places(roster.view), self._templates(roster.view)):
            self._draw(roster.view)
        for kind, thing in things_in(roster.view) if prompt.name == "action" else ():
            if isinstance(prompt, ActionPrompt) and (kind, thing["id"]) == (prompt.actor.kind, prompt.actor.id):
                (roster.show_unit if kind == "unit" else roster.show_model)(thing)

    def _draw(self, view: Data) -> None:
        templates = self._templates(view)
        self._drawn = _places(view), templates
        if view["table"]:
            show_board(view, self.screen.columns, templates)

    def _templates(self, view: Data) -> list[Outline]:
        """Those laid since a person's last action. A bot's action would clear them before anyone saw them."""
        sides = [side for side in view["sides"] if side["id"] in self.seats.people] or view["sides"]
        actors = {thing["id"] for side in sides for thing in (*side["models"], *side["units"])}
        laid = []
        for event in reversed(self.game.events(self.viewer)):
            if event.kind == "action" and event.data["thing"] in actors:
                break
            if event.kind == "template" and "outline" in event.data:
                laid.append(event.data["outline"])
        return laid


def _places(view: Data) -> object:
    return [(thing.get("at") or thing.get("outline"), thing.get("facing")) for _, thing in things_in(view)]
