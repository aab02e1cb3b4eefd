"""What the language's own names and nouns mean, in a line each."""

import re

from rulelang.engine.vocabulary import NOUNS, PATTERNS
from rulelang.language.declarations.rulebook import MOVING, OPAQUE, PASSABLE, PASSAGES, TRANSPARENT

_BY_NAME = {
    "x": "The value that this rule's trait has in the scenario.",
    "piece": "The terrain or the model that this rule, or this leg of a move, is about.",
    "height": "How far this leg of a move goes up or down.",
    "gap": "How far this leg of a move goes across.",
    "mover": "In `as soon as`, the model that is moving.",
    **dict.fromkeys(("enemy", "enemies"), "The other sides' models on the table."),
    **dict.fromkeys(("friend", "friends"), "The side's own models on the table, without the model itself."),
    **dict.fromkeys(("weapon", "weapons"), "The weapons of the model in hand, or the one that was chosen."),
    **dict.fromkeys(("card", "cards"), "The cards of the side in hand."),
    "game": "The game itself, which holds the state that belongs to no side.",
    MOVING: "The step that every move is.",
    PASSAGES["across"]: "The leg of a move that goes across terrain.",
    PASSAGES["through"]: "The leg of a move that goes through a model.",
    PASSAGES["up"]: "The leg of a move that goes up a piece.",
    PASSAGES["down"]: "The leg of a move that goes down a piece.",
    PASSAGES["gap"]: "The leg of a move that goes over a gap.",
    PASSABLE: "A trait of terrain that can be crossed with no rule to allow it.",
    TRANSPARENT: "A trait of terrain that never blocks a line of sight.",
    OPAQUE: "A trait of terrain that nobody sees into, out of or through.",
}


def meaning(name: str) -> str:
    """Of a phrase's pattern, a noun, or a name that the language supplies."""
    if name in NOUNS and name not in _BY_NAME:
        return "All of this kind that have not been removed. Alone, the singular is the one in hand."
    return _BY_NAME.get(name) or PATTERNS.get(name, "")


def as_written(pattern: str) -> str:
    """With its holes in brackets, as a game's own terms have them."""
    plain = {"each": "amount", "several": "group", "own": "name"}
    return re.sub(r"\{(\w+)\}", lambda hole: f"({plain.get(hole[1], hole[1])})", pattern)
