"""A small squad game, for tests of units and of what rules can make, grant and limit."""

from support import ROOT, opened

BARROW = ROOT / "tests" / "barrow"  # a whole game with one of each form

FIELD = """\
game Field:
    step Battle:
        each round:
            for each unit:
                step Activation: take actions
            if round is 2: end Battle
    victory goes to sides with highest number of its models

stats of models:
    Speed: a distance
stats of weapons:
    Shots: a number
state of models:
    Hurt: a number
trait Ranged for weapons

define in coherency: all of its models are close to a mate
define close to a mate: no mate or within 2" of any mate
define mates: its unit's other models

action Advance for units:
    not after itself
    move up to Speed:
        must end in coherency

action Volley for units:
    choose target from enemy units within 12"
    step Firing:
        roll (total Shots of its Ranged weapons) dice as volley
    step Harm:
        let victim be first of target's models
        increase victim's Hurt by number of volley showing 4+

measure Harm: change in total Hurt of target's models
"""


def squad(name, y, size=3, **more):
    rifle = {"name": "Rifle", "stats": {"Shots": 1}, "traits": ["Ranged"]}
    return [
        {
            "id": f"{name}{n}",
            "unit": name,
            "base": "1in",
            "at": [4 + 2 * n, y],
            "stats": {"Speed": 4},
            "weapons": [rifle],
            **more,
        }
        for n in range(1, size + 1)
    ]


def field_scenario(red=(), blue=(), **more):
    sides = [
        {"name": "Red", "models": [*squad("a", 4), *red]},
        {"name": "Blue", "models": [*squad("b", 14), *blue]},
    ]
    return {"table": {"width": 24, "depth": 24}, "sides": sides, "start": {"active": "a"}, **more}


def field(*rules, dice="manual", **scenario):
    return opened(field_scenario(**scenario), FIELD, *rules, dice=dice)
