"""A prompt as a menu, and what is typed as its answer."""

import textwrap
from collections.abc import Iterable
from itertools import count
from typing import Any, cast

from rulelang.engine.prompts.dice_prompts import DiceChoice, whole_numbers
from rulelang.engine.prompts.offer_prompts import ParameterPrompt
from rulelang.engine.prompts.point_prompts import PointPrompt
from rulelang.engine.prompts.prompt import Choice, IllegalAnswer, Option, Prompt
from rulelang.engine.prompts.table_prompts import MovePrompt, PlacePrompt
from rulelang.engine.prompts.turn_prompts import TurnPrompt
from rulelang.engine.prompts.unit_prompts import UnitMovePrompt, UnitPlacePrompt
from rulelang.engine.world.values import shown
from rulelang.frontends.cli.playing.board import letters
from rulelang.frontends.cli.playing.floors import how_to_pick_a_floor
from rulelang.frontends.cli.playing.real_table import RealTableNotes
from rulelang.frontends.cli.terminal import say
from rulelang.game import Game
from rulelang.language.diagnostics import counted, folded, listed
from rulelang.table.measured import MeasuredTable

_HOW = {
    "path": "Pick a number, or type a point (12, 8.5) or a path (12, 8; 14, 8).",
    "place": "Pick a number, or type a point (12, 8.5).",
    "paths": "Pick a number, or type a point for the unit's middle. To change models: north; {model} 12, 8.",
    "places": "Pick a number, or type a point for the unit's middle, or one for each model: {model} 12, 8; ...",
    "facing": "Pick a letter, or type a point to face (12, 8.5) or degrees (0 is east, and 90 north).",
    "number": "Type a number.",
    "options": "Pick all that are so, with commas between, or type none.",
}


class Menu:
    """Options have numbers, unless digits could be an answer in themselves. Then they have letters."""

    def __init__(self, game: Game, explained: set[str]) -> None:
        """`explained` holds the terms that menus have explained already."""
        self.prompt = prompt = game.prompt
        options = prompt.options
        self._ids = {folded(option.id) for option in (prompt.candidates if isinstance(prompt, Choice) else options)}
        has_digits = any(id.rstrip('"+').isdecimal() for id in self._ids)
        self._lettered = has_digits or isinstance(prompt, DiceChoice | TurnPrompt)
        taken = self._ids | set("nesw" if isinstance(prompt, TurnPrompt) else "")  # "e" would be typed for east
        keys: Iterable[str] = (key for key in letters() if key not in taken) if self._lettered else map(str, count(1))
        self.options = dict(zip(keys, options, strict=False))
        self._table = RealTableNotes(game, self.options, explained)

    def show(self, columns: int) -> None:
        say()
        say((f"{self._addressee()}{self.prompt.text}", "bold"))
        for line in textwrap.wrap(self.prompt.help or "", columns - 2):
            say((f"  {line}", "dim"))
        width, costs = max(map(len, self.options), default=0), self._costs()
        for key, option in self.options.items():
            label = f"  {option.label}{costs.get(key, '')}"
            _say_option((f"  {key:>{width}}", "bold cyan"), label, option, columns)
            self._table.show_under(key, width, columns)
        self._table.show_notes(columns)
        for note in self._notes():
            say((f"  {note}", "dim"))

    def _costs(self) -> dict[str, str]:
        """Left out where an action is under way, and this choice makes no difference to what it costs."""
        costs = {key: self._amounts(o.cost) + " or more" * o.cost_varies for key, o in self.options.items()}
        if isinstance(self.prompt, ParameterPrompt) and len(set(costs.values())) == 1:
            return {}
        return {key: f" ({cost})" for key, cost in costs.items() if self.options[key].cost}

    def _amounts(self, amounts: list[dict[str, Any]]) -> str:
        own = (self.prompt.thing, self.prompt.side)
        whose = ["" if one["thing"] in own else f"of {one['thing']}'s " for one in amounts]
        return ", ".join(f"{shown(one['amount'])} {of}{one['name']}" for one, of in zip(amounts, whose, strict=True))

    def _addressee(self) -> str:
        side = self.prompt.side
        return f"[{side}] " if side else ""

    def _notes(self) -> list[str]:
        prompt = self.prompt
        if prompt.kind == "over":
            return ["Type quit to leave. You can still look, save or undo."]
        if prompt.expects == "faces":
            details = prompt.details()
            dice, faces = details["dice"], details["die"]
            what = f"Roll {dice}d{faces} and type {counted(dice, 'face')}"
            if "faces" in details:
                what = f"Type {counted(dice, 'face')} ({listed(dict.fromkeys(details['faces']), most=100)})"
            return [f"{what}, or type roll to have it done for you."]
        notes = [f"It {demand}." for demand in getattr(prompt, "must", ()) if demand not in prompt.text]
        if left := prompt.left:
            notes.append(f"Left: {self._amounts(left)}.")
        if isinstance(prompt, DiceChoice):
            notes.append("Pick a letter, or type the faces.")
        if prompt.expects == "number" and (most := prompt.details()["most"]) is not None:
            notes.append(f"Type a whole number from 0 to {most}.")
        elif prompt.expects in _HOW:
            turn = " Add turned 90 to turn it." if getattr(prompt, "turns", False) else ""
            notes.append(_HOW[prompt.expects].format(model=_a_model_of(prompt)) + turn)
        notes += _about_the_table(prompt)
        if prompt.kind == "chance":
            notes.append("Pick what was drawn, or type roll to have it done for you.")
        return notes

    def offers(self, text: str) -> bool:
        return folded(text) in self._ids

    def answer(self, text: str) -> Any:
        if self.prompt.expects == "options" and not self.offers(text):
            return [self._one(str(part).strip()) for part in whole_numbers(text) or text.split(",")]
        return self._table.shortcut(text) or self._one(text)

    def _one(self, text: str) -> Option | str:
        if text.lower() in self.options:
            return self.options[text.lower()]
        if self.options and not self._lettered and text.isdecimal():
            raise IllegalAnswer(f"there is no option {text[:20]}; they go from 1 to {len(self.options)}")
        if self.prompt.kind == "question" and text.lower() in ("y", "n") and self.prompt.expects == "option":
            return "yes" if text.lower() == "y" else "no"
        return text


def _say_option(key: tuple[str, str], label: str, option: Option, columns: int) -> None:
    """What it does goes beside it if it fits, and else under it."""
    text = option.text
    fits = len(key[0] + label + text) + 2 <= columns
    say(key, label, (f"  {text}" if text and fits else "", "dim"))
    indent = " " * (len(key[0]) + 4)
    for line in () if fits else textwrap.wrap(text, max(30, columns - len(indent))):
        say((indent + line, "dim"))


def _about_the_table(prompt: Prompt) -> list[str]:
    if not isinstance(prompt, MovePrompt | PlacePrompt | UnitMovePrompt | UnitPlacePrompt):
        return []
    is_a_piece = isinstance(prompt, PlacePrompt) and prompt.turns  # which always goes on the ground
    notes = [] if is_a_piece else how_to_pick_a_floor(cast(MeasuredTable, prompt.state.table))
    first = next((option.path[0] for option in prompt.options if option.path), None)
    if isinstance(prompt, PointPrompt) and first and prompt.templates_at(first):
        notes.append("To see the template first, type aim 12, 8.5.")
    return notes


def _a_model_of(prompt: Prompt) -> str:
    details = prompt.details() if prompt.expects in ("paths", "places") else {}
    return str(next(iter(details.get("allowances") or details.get("models") or [""])))
