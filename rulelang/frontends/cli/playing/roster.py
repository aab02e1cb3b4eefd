"""A view's things in words. Only what the view holds is shown, so secrets stay out."""

import textwrap
from collections.abc import Iterator
from itertools import groupby
from typing import Any

from rulelang.engine.world.values import number, shown
from rulelang.frontends.cli.playing.board import PASSABLE, SOLID, Data, is_acting, side_styles, tags
from rulelang.frontends.cli.terminal import say
from rulelang.language.declarations.rulebook import Rulebook
from rulelang.language.declarations.types import Type


def things_in(view: Data) -> Iterator[tuple[str, Data]]:
    """Each with its kind, the models first."""
    sides = view["sides"]
    yield from (("model", model) for side in sides for model in side["models"])
    yield from (("side", side) for side in sides)
    yield from (("unit", unit) for side in sides for unit in side["units"])
    yield from (("marker", marker) for marker in view["markers"])
    yield from (("terrain", piece) for piece in view["terrain"])
    yield from (("card", card) for side in sides for card in side["deck"])
    yield "game", {**view, "id": "the game", "traits": {}}


def _written(value: Any, type: Type | None) -> str:
    if isinstance(value, list):
        return " ".join(_written(member, type and type.member) for member in value) or "none"
    return "none" if value is None else shown(value, type)


def _where(thing: Data) -> str:
    if at := thing.get("at"):
        return ", ".join(number(round(part, 1)) for part in (at if at[2] else at[:2]))
    return "" if thing.get("status", "on table") == "on table" else thing["status"]


def _after(actor: Data) -> list[str]:
    return [f"after {' and '.join(actor['done'])}"] if actor["done"] else []


class Roster:
    def __init__(self, view: Data, book: Rulebook, columns: int) -> None:
        self.view, self.book, self.columns = view, book, columns
        self.tags, self.styles = tags(view), side_styles(view)

    def show(self) -> None:
        view = self.view
        when = [f"round {view['round']}" if view["round"] else "", view["phase"] or ""]
        self._line(", ".join(filter(None, [view["game"], *when])), "bold", self._matters("game", view))
        self.show_score()
        for side in view["sides"]:
            self._show_side(side)
        if view["terrain"] or view["markers"]:
            say(("Scenery", "bold"), (f"  {SOLID} solid  {PASSABLE} passable" if view["table"] else "", "dim"))
            self._show_scenery("terrain", view["terrain"], "green")
            self._show_scenery("marker", view["markers"], "yellow")

    def show_score(self) -> None:
        scores = [f"{side['id']} {shown(side['score'])}" for side in self.view["sides"] if side["score"] is not None]
        if scores:
            name = self.view["score_name"]
            self._line(f"  {name[0].upper()}{name[1:]}:", "bold", scores, gap=" ")

    def _show_side(self, side: Data) -> None:
        self._line(side["id"], self.styles[side["id"]], ["neutral"] * ("neutral" in side) + self._matters("side", side))
        for model in side["models"]:
            if model["status"] == "on table":
                self.show_model(model)
        for status in ("off table", "removed"):
            if ids := [model["id"] for model in side["models"] if model["status"] == status]:
                self._line(f"  {status}:", "dim", ids)
        for unit in side["units"]:
            self.show_unit(unit)
        for card in side["deck"]:
            if matters := self._matters("card", card):
                self._line(f"  card {card['id']}:", "", matters)

    def show_unit(self, unit: Data) -> None:
        """Nothing for one that is gone, or for a lone model's that has nothing to tell."""
        models = self._models_of(unit)
        left = [model for model in models if model["status"] != "removed"]
        members = [self.tags["model", model["id"]] if model["at"] else model["id"] for model in left]
        matters = self._matters("unit", unit) + (_after(unit) if unit["id"] == self.view["active"] else [])
        if left and (matters or len(models) > 1):
            self._line(f"  unit {unit['id']}:", "", members * (len(models) > 1) + matters)

    def _models_of(self, unit: Data) -> list[Data]:
        return [model for side in self.view["sides"] for model in side["models"] if model["unit"] == unit["id"]]

    def show_model(self, model: Data) -> None:
        widest = max(len(other["id"]) for side in self.view["sides"] for other in side["models"])
        tag, where = (f"{self.tags['model', model['id']]:<4}", f" {_where(model):<11}") if model["at"] else ("", "")
        acting = is_acting(model, self.view)
        done = _after(model) if model["id"] == self.view["active"] else []
        lead = f"{'@' if acting else ' '} {tag}{model['id']:<{min(widest, 24)}}{where}"
        self._line(lead, self.styles[model["side"]].removeprefix("bold "), self._matters("model", model) + done)

    def _show_scenery(self, kind: str, things: list[Data], style: str) -> None:
        def notes(thing: Data) -> list[str]:
            height = [f'{number(thing["height"])}" high'] if kind == "terrain" and thing.get("height") else []
            away = [] if thing["status"] == "on table" else [thing["status"]]
            return [*self._traits(kind, thing), *height, *away, *self._matters(kind, thing)]

        for said, alike in groupby(things, notes):
            names = [f"{self.tags[kind, t['id']]} {t['id']}" if self.view["table"] else t["id"] for t in alike]
            self._line(" ", style, [*names[:-1], names[-1] + (f" ({', '.join(said)})" if said else "")], gap=" ")

    def show_in_full(self, kind: str, thing: Data, indent: str = "") -> None:
        self._line(f"{indent}{thing['id']}", "bold", [part for part in (kind, _where(thing)) if part])
        stats, state = self._values(kind, thing["stats"]), self._values(kind, thing["state"])
        lists = {
            "stats": stats,
            "now": self._values(kind, thing["modified"]),
            "traits": self._traits(kind, thing),
            "state": state,
            "cards": thing["cards"],
            "models": [model["id"] for model in self._models_of(thing)] if kind == "unit" else [],
            "unit": [thing["unit"]] if kind == "model" and thing["unit"] != thing["id"] else [],
        }
        for name, parts in lists.items():
            if parts:
                self._line(f"{indent}  {name + ':':<7}", "dim", parts, gap=" ")
        for weapon in thing.get("weapons", ()):
            self.show_in_full("weapon", weapon, indent + "  ")
        for unit in (unit for side in self.view["sides"] for unit in side["units"] if kind == "model"):
            if unit["id"] == thing["id"] and (unit["stats"] or unit["state"]):  # its name would only find the model
                self.show_in_full("unit", unit, indent + "  ")

    def _matters(self, kind: str, thing: Data) -> list[str]:
        """The state that is not nought, no, none or bookkeeping, and the cards in play."""
        state = {n: value for n, value in thing["state"].items() if value and not self.book.fields[kind, n].bookkeeping}
        return [*self._values(kind, state), *thing["cards"]]

    def _values(self, kind: str, values: Data) -> list[str]:
        return [
            (name if value else f"not {name}")
            if isinstance(value, bool)
            else f"{name} {_written(value, field.type if (field := self.book.fields.get((kind, name))) else None)}"
            for name, value in values.items()
        ]

    def _traits(self, kind: str, thing: Data) -> list[str]:
        return [
            name if value is True else f"{name} {_written(value, self.book.traits[kind, name].value)}"
            for name, value in thing["traits"].items()
        ]

    def _line(self, lead: str, style: str, parts: list[str], gap: str = "  ") -> None:
        """Wraps between parts, never inside one."""
        glued = ", ".join(part.replace(" ", "\u00a0") for part in parts)
        room = max(30, self.columns - len(lead + gap) - 1)
        lines = textwrap.wrap(glued, room, break_long_words=False, break_on_hyphens=False)
        if not lines:
            say((lead.rstrip(), style))
        for index, line in enumerate(lines):
            say((" " * len(lead) if index else lead, style), gap, line.replace("\u00a0", " "))
