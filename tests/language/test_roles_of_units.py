"""Where a unit plays a role, a rule of one of its models or weapons reaches what it would with no role."""

import json
from textwrap import indent

import pytest

import rulelang
from rulelang.data import SHIPPED
from rulelang.files.rules import game_sources
from rulelang.files.text import Files
from rulelang.game import open_from

GAME = SHIPPED / "saltmarch"


def soldier(id, at, marked):
    guns = [
        {"name": "Pistol", "stats": {"Shots": 1, "Range": 6}},
        {"name": "Rifle", "stats": {"Shots": 1, "Range": 12}, "traits": ["Mark"] * ("weapons" in marked)},
    ]
    stats = {"Pace": 5, "Brawn": 1, "Wounds": 9, "Points": 1, "Aim": "5+" if marked else "4+"}
    stats["Armour"] = stats["Aim"]
    traits = ["Mark"] * ("models" in marked)
    return {"id": id, "unit": id[0], "base": "1in", "at": at, "stats": stats, "weapons": guns, "traits": traits}


def mean_damage(kind, heading, line, holder):
    def side(name, letter, y):
        marks = [[kind if name == holder else "other"], []]
        return {"name": name, "models": [soldier(f"{letter}{n}", [5 + 2 * n, y], marks[n]) for n in range(2)]}

    scenario = {"rules": str(GAME), "table": {"width": 24, "depth": 24}, "start": {"active": "a"}}
    scenario["sides"] = [side("Red", "a", 4), side("Blue", "b", 9)]
    rule = f"rule Mark for {kind}:\n    {heading}:\n        {line}\n"
    texts = {source.file: source.text for source in game_sources(GAME, Files())}
    texts |= {"scenario.yaml": json.dumps(scenario), "mine.rules": "house rule Mine:\n" + indent(rule, "    ")}
    return rulelang.odds(open_from(Files(texts), "scenario.yaml", ["mine.rules"], seed=1), "Fire", "Damage").mean


@pytest.mark.parametrize(
    ("kind", "line", "holder"),
    [
        ("weapons", "increase Shots by 1", "Red"),
        ("weapons", 'reduce Range by 11"', "Red"),
        ("weapons", 'while target is within 6": increase Shots by 1', "Red"),
        ("models", "increase Shots by 1", "Red"),
        ("models", "improve Aim by 1", "Red"),
        ("models", 'while within 1.5" of any friend: improve Aim by 1', "Red"),
        ("models", "improve Armour by 1", "Blue"),
    ],
)
def test_the_holders_role_is_as_during_and_the_other_role_is_as_nothing(kind, line, holder):
    own, other = ("when it shoots", "when it is shot at")[:: 1 if holder == "Red" else -1]
    line = line.replace(": ", ":\n            ")
    plain, during = (mean_damage(kind, heading, line, holder) for heading in ("during Brawl", "during Fire"))
    assert plain != during
    assert [mean_damage(kind, role, line, holder) for role in (own, other)] == [during, plain]
