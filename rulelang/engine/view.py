"""The state as plain data, less what a side may not know."""

from collections import defaultdict
from contextlib import suppress
from typing import Any

from rulelang.engine.describing.score import score_name, score_of
from rulelang.engine.operations.expression import Function
from rulelang.engine.program.program import ACTOR
from rulelang.engine.program.state import State
from rulelang.engine.prompts.prompt import Prompt
from rulelang.engine.world.roster import NEUTRAL
from rulelang.engine.world.values import as_data
from rulelang.language import limits
from rulelang.language.declarations.rulebook import Field, Rulebook
from rulelang.language.declarations.types import DISTANCE, TARGET_ROLL
from rulelang.language.diagnostics import RulesError
from rulelang.language.syntax.kinds import PLURALS
from rulelang.table.shapes import Base, Piece
from rulelang.table.table import Unknown
from rulelang.table.things import NOBODY, Thing

_PLAIN = frozenset({int, bool, str})


def view_of(state: State, side: str | None) -> dict[str, Any]:
    """With no side, only what everyone knows."""
    game, roster, size = state.game, state.roster, state.setup.size
    phases = [region.name for region in state.frames[0].op.within if region.kind == "phase"]
    described = _Describer(state, side)

    def actor(thing: Thing) -> dict[str, Any]:
        return {**described(thing), "done": [done.action for done in state.done.get(thing, ())]}

    def model(thing: Thing) -> dict[str, Any]:
        weapons = [described(weapon) for weapon in roster.parts(thing, "weapon") if _is_carried(state, weapon)]
        sheet = roster[thing]
        return {**actor(thing), "unit": sheet.unit.id, "profile": sheet.profile, "weapons": weapons}

    def army(thing: Thing) -> dict[str, Any]:
        return {
            **described(thing),
            "score": score_of(state, thing, side) if thing in state.sides else None,
            "units": [actor(unit) for unit in roster.parts(thing, "unit") if roster.parts(unit, "model")],
            "models": [model(member) for member in roster.parts(thing, "model")],
            "deck": [described(card) for card in roster.parts(thing, "card") if roster[card].side is thing],
        }

    return {
        "game": state.code.program.name,
        "house_rules": list(state.code.program.book.house_rules),
        "side": side,
        "round": state.round,
        "phase": phases[-1] if phases else None,
        "score_name": score_name(state),
        "active": as_data(state.active),
        "table": {"width": size[0], "depth": size[1]} if size else None,
        **{key: value for key, value in described(game).items() if key in ("stats", "state", "cards")},
        "types": _types(state.code.program.book),
        "terrain": [described(piece) for piece in state.things("terrain", game)],
        "markers": [described(marker) for marker in state.things("marker", game)],
        "sides": [*map(army, state.sides), *({**army(thing), "neutral": True} for thing in roster.every(NEUTRAL))],
    }


def prompt_for(prompt: Prompt, side: str | None) -> dict[str, Any]:
    """Another side sees that there is a secret to pick or draw, but not what from, nor where that is asked."""
    if prompt.secret and prompt.side != side:
        hidden = {"name": "secret", "text": f"{prompt.side} is deciding in secret", "expects": "nothing", "options": []}
        nowhere: dict[str, Any] = {"step": "", "rule": None, "file": "", "line": 0, "help": "", "left": []}
        return {"kind": "choice", "side": prompt.side, "thing": prompt.side, **hidden, **nowhere}
    return prompt.as_data()


def _types(book: Rulebook) -> dict[str, dict[str, str]]:
    """The numbers that people write as 6" or 4+, by kind of thing and name."""
    declared = {key: trait.value for key, trait in book.traits.items()}
    declared |= {key: field.type for key, field in book.fields.items()}
    found: dict[str, dict[str, str]] = {kind: {} for kind in PLURALS}
    for (kind, name), type in declared.items():
        if type and type in (DISTANCE, TARGET_ROLL):
            found[kind][name] = type.kind
    return found


def _is_carried(state: State, weapon: Thing) -> bool:
    """A weapon that is lent only during some action does not show between actions. Nor does one that tells a secret."""
    if state.code.program.is_carried.is_secret:
        return not state.roster[weapon].is_lent
    with suppress(Unknown, RulesError):
        return not state.roster[weapon].is_lent or bool(state.value(state.code.program.is_carried, {ACTOR: weapon}))
    return True


class _Describer:
    """What is the same for every thing of a kind is looked up once, as a battle has hundreds of them."""

    def __init__(self, state: State, side: str | None) -> None:
        self._state, self._side = state, side
        self._fields: dict[str, list[Field]] = defaultdict(list)
        self._modifiable: dict[str, list[tuple[str, Function]]] = defaultdict(list)
        for field in state.values:
            self._fields[field.kind].append(field)
        for field, stat in state.code.program.modified_stats.items():
            self._modifiable[field.kind].append((field.name, state.code.function(stat)))

    def __call__(self, thing: Thing) -> dict[str, Any]:
        state, sheet = self._state, self._state.roster[thing]
        described = {
            "id": thing.id,
            "stats": _plain(sheet.stats),
            "modified": self._modified(thing, sheet.stats),
            "traits": _plain(sheet.traits),
            "state": self._known_state(thing),
            "cards": [card.id for card in state.cards.get(thing, ())],
        }
        return described | self._whereabouts(thing) if thing.kind in ("model", "terrain", "marker") else described

    def _modified(self, thing: Thing, printed: dict[str, object]) -> dict[str, Any]:
        found = {}
        for name, stat in self._modifiable[thing.kind]:
            try:
                if name in printed and (value := stat(self._state, {ACTOR: thing})) != printed[name]:
                    found[name] = as_data(value)
            except (Unknown, RulesError):
                continue
        return found

    def _known_state(self, thing: Thing) -> dict[str, Any]:
        state, known = self._state, {}
        for field in self._fields[thing.kind]:
            if not field.secret or state.decider(thing).id == self._side:
                known[field.name] = state.values[field].get(thing, state.defaults[field])
        return _plain(known)

    def _whereabouts(self, thing: Thing) -> dict[str, Any]:
        state, sheet = self._state, self._state.roster[thing]
        status = "removed" if thing in state.removed else "on table" if thing in state.table.placed else "off table"
        found: dict[str, Any] = {"side": None if sheet.side is NOBODY else sheet.side.id, "status": status}
        shape = state.table.placed.get(thing)
        if isinstance(shape, Piece):
            outline = [list(corner) for corner in shape.outline]
            found |= {"outline": outline, "height": shape.height - shape.bottom, "passable": shape.passable}
            found |= {"elevation": shape.bottom} if shape.bottom else {}
            found |= {"opaque": True} if shape.opaque else {}
        elif thing.kind != "terrain":
            at = list(shape.at) if isinstance(shape, Base) else None
            found |= {"at": at, "base": 2 * sheet.radius, "height": self._height(thing)}
            found |= {"facing": state.facings[thing]} if state.facings and thing in state.facings else {}
        return found

    def _height(self, thing: Thing) -> float:
        state, height = self._state, self._state.code.program.height
        if height and thing.kind == "model" and not height.is_secret:
            with suppress(Unknown, RulesError):
                return float(min(max(state.value(height, {ACTOR: thing}), 0), limits.LARGEST_NUMBER))
        return state.roster[thing].height


def _plain(values: dict[str, Any]) -> dict[str, Any]:
    """Most values are plain data already, and a call for each would take most of a view's time."""
    plain = values.copy()
    for name, value in values.items():
        if type(value) not in _PLAIN:
            plain[name] = as_data(value)
    return plain
