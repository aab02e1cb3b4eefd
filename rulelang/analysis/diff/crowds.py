"""Duels among bystanders, for a change to whom else an attack reaches."""

from random import Random

from rulelang.analysis.diff.duels import DEPTH, GAPS, MARGIN, Duels
from rulelang.analysis.diff.positions import entries, of_kind
from rulelang.analysis.diff.report import Data
from rulelang.engine.world.aspects import Aspect

_CLOSE = 0.4  # inches between a bystander's base and a duellist's
_WALL = 0.1  # inches: how thick it is, and how far from the bases
_TALL = 6


def is_about_bystanders(duels: Duels) -> bool:
    """Whether the change is among an action's effects, and measures something on the table."""
    return bool(duels.reach.effects) and any(expr.looks_at & Aspect.TABLE for expr in duels.reach.nearby)


def crowd(duels: Duels, random: Random) -> Data:
    """The target's friends stand close by: behind it, behind the actor, and beyond a wall."""
    actor = random.choice(duels.armed_as_named() or duels.models)
    target = random.choice(duels.enemies_of(actor))
    position = duels.duel(actor, target, random.choice(GAPS))
    x, y = position["sides"][1]["models"][0]["at"][0], DEPTH // 2
    other = random.choice(duels.side_of[target["id"]]["models"])
    own, theirs, size = (duels.radius[model["id"]] for model in (actor, target, other))
    wide = max(own, theirs)
    behind, beyond_the_wall = [x + theirs + _CLOSE + size, y], [x, y + wide + _CLOSE + size]
    for spot in random.sample([behind, beyond_the_wall, [MARGIN - own - _CLOSE - size, y]], 2):
        duels.add(position, other, [round(part, 3) for part in spot])
        if spot is beyond_the_wall:
            position["terrain"] = [_wall(duels, x, y + wide + _WALL, max(theirs, size) + _WALL)]
    for kind, entry in entries(position):
        duels.lend(entry, kind)
    return position


def _wall(duels: Duels, x: float, y: float, reach: float) -> Data:
    corners = ((x - reach, y), (x + reach, y), (x + reach, y + _WALL), (x - reach, y + _WALL))
    stats: Data = next((piece["stats"] for piece in of_kind(duels.scenario, "terrain")), {})
    outline = [[round(part, 3) for part in corner] for corner in corners]
    return {"id": "the wall", "stats": dict(stats), "height": _TALL, "outline": outline}
