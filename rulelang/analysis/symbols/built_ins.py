"""What the language's own words mean, in a line each."""

import re

from rulelang.language.rulebook import MOVING, PASSABLE, PASSAGES, TRANSPARENT
from rulelang.language.vocabulary import NOUNS, PHRASES, SENTENCES

_OPS = {phrase.pattern: phrase.op for phrase in (*PHRASES, *SENTENCES)}
_BY_OP = {
    "it": "The thing that this line is about.",
    "round": "1 in the first round, and 0 before it.",
    "profile": "The name of the model's profile.",
    "allowance": "How far the move in hand may go. A rule can modify it.",
    "change": "In a measure: the difference that the action made.",
    "any": "Whether the group has a member.",
    "none": "Whether the group is empty.",
    "all of": 'The whole group. Before "is" or "are", whether the test holds of every member.',
    "not": "The opposite of the test.",
    "count": "How many members a group has, or how many dice there are.",
    "first": "The first member in the scenario's order, or nobody.",
    "one of": "Whether it is a member of the group.",
    "other than": "Whether it is something else.",
    "other": "The group without the one in hand.",
    "sum": "The amount, added up over the group.",
    "highest": "The highest amount in the group; 0 if it is empty.",
    "lowest": "The lowest amount in the group; 0 if it is empty.",
    "every": "The different values that the members have.",
    "with highest": "All the members that tie for the highest amount.",
    "with lowest": "All the members that tie for the lowest amount.",
    "is": "Whether its own value is this one.",
    "above": "Whether its own value is greater.",
    "below": "Whether its own value is smaller.",
    "range": "The whole numbers from the first to the second.",
    "half": "Half the amount, not rounded.",
    "twice": "Double the amount.",
    "round up": "Up to a multiple of the second amount, or of 1.",
    "round down": "Down to a multiple of the second amount, or of 1.",
    "inches": "That number as a distance.",
    "handful": "That many six-sided dice, to be rolled.",
    "total": "The sum of the faces, with bonuses.",
    "faces": "The different faces, as a group of numbers.",
    "best": "The highest dice.",
    "worst": "The lowest dice.",
    "matching": "The dice that share their face with another.",
    "showing less": "The dice below that face.",
    "showing": "The dice with that face; with 4+, that face or more.",
    "within": "No further than this, between the nearest edges.",
    "beyond": "Further than this, between the nearest edges.",
    "touching": "Their edges meet.",
    "distance": "Between the nearest edges.",
    "visible": "Terrain does not block the line of sight.",
    "wholly inside": "All of its base is in the piece's outline.",
    "inside": "Its centre is in the piece's outline.",
    "standing on": "It is on top of the piece.",
    "under": "It is beneath the piece.",
    "elevation": "Its height above the table.",
    "crossings": "Where lines from the second place to it cross the first.",
    "on table": "It has been set down, and has not left.",
    "removed": "It is out of the game. A unit is when all its models are.",
    "in play": "The card has been played or given, and not withdrawn.",
    "holding": "The card is in play for it.",
    "becomes": "Sets yes-or-no state to yes.",
    "no longer": "Sets yes-or-no state to no.",
    "lift": "It stays in the game, and can be placed again.",
    "treat": "Turns the dice that show the first face to the second.",
    "keep": "Moves the dice out of their roll, and adds them to that state.",
    "keep only": "Drops the other dice of the roll.",
    "put new": "Sets up a new piece or marker there, with no choice.",
    "put": "Sets the first down where the second is, if it fits.",
    "play": "Puts the card in play for its side, or for the game.",
    "give": "Puts the card in play for a model or a unit.",
    "withdraw": "Takes the card out of play. It can be played again.",
    "announce": "Puts the text in the log.",
}
_BY_NAME = {
    "yes": "What a test gives when it holds.",
    "no": "What a test gives when it does not hold.",
    "unlimited": "A distance longer than any other.",
    "nobody": "No thing at all. What a step or a deed says of nobody is skipped.",
    "x": "The value that this rule's trait has in the scenario.",
    "piece": "The terrain or the model that this rule, or this leg of a move, is about.",
    "height": "How far this leg of a move goes up or down.",
    "gap": "How far this leg of a move goes across.",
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
}


def meaning(name: str) -> str:
    """Of a phrase's pattern, a noun, or a name that the language supplies."""
    if name in NOUNS and name not in _BY_NAME:
        return "All of this kind that have not been removed. Alone, the singular is the one in hand."
    return _BY_NAME.get(name) or _BY_OP.get(_OPS.get(name, ""), "")


def as_written(pattern: str) -> str:
    """With its holes in brackets, as a game's own terms have them."""
    plain = {"each": "amount", "several": "group", "own": "name"}
    return re.sub(r"\{(\w+)\}", lambda hole: f"({plain.get(hole[1], hole[1])})", pattern)
