"""Positions of the Yard with terrain, for tests of points, templates, floors and paths."""

from support import YARD, hurt, model, opened, play, yard_scenario

STATS = {"Speed": 12, "Might": 2, "Aim": "4+"}
TERRAIN = """
trait Rough, Wood for terrain
rule Cloud for terrain:
    measures 3" across by 3"
    counts as Passable
    counts as Opaque
"""


def standing(id, at, **more):
    return {"id": id, "base": "1in", "height": 1.5, "at": list(at), "stats": STATS, **more}


def box(id, corner, opposite, height, **more):
    return {"id": id, "rectangle": [list(corner), list(opposite)], "height": height, **more}


def field(rules="", ann=(5, 5), blue=(("bob", (15, 5)),), red=(), terrain=(), markers=(), real=False, **of_ann):
    """Ann is acting. A model is its id and place, with more of its entry as a third part."""
    scenario = yard_scenario(terrain=list(terrain), markers=list(markers))
    armies = [("ann", ann, of_ann), *red], blue
    for side, models in zip(scenario["sides"], armies, strict=True):
        side["models"] = [standing(id, at, **dict(*more)) for id, at, *more in models]
    if real:
        del scenario["table"]
        for thing in (*scenario["sides"][0]["models"], *scenario["sides"][1]["models"]):
            del thing["at"]
        scenario["terrain"] = [{"id": piece["id"], "traits": piece.get("traits", [])} for piece in terrain]
    return opened(scenario, YARD + TERRAIN + rules)


def probe(*lines):
    return "action Probe:\n" + "".join(f"    {line}\n" for line in lines)


def holds(test, rules="", first=(), **table):
    """Whether a test holds, with bob as the target, after some answers."""
    game = field(rules + probe("let target be first of enemies", f"if {test}: set Hurt to 1"), **table)
    play(game, *first, "Probe")
    return hurt(game, "ann") == 1


def where(game, id="ann"):
    return tuple(round(part, 2) for part in model(game, id)["at"])
