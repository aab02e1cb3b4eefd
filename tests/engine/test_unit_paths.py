"""How far a unit may move, and where it may end, can hang on its models' paths."""

import pytest
from support import opened, played

from rulelang import IllegalAnswer

FORD = """\
game Ford:
    step Battle:
        each round:
            for each unit:
                step Activation: take actions
            if round is 3: end Battle
    victory goes to sides with highest number of its models
trait Rough for terrain
define wading: its path is touching Rough terrain
action Advance for units:
    not after itself
    move up to 12"
action Run for units:
    not after itself
    move up to 12":
        must not end (any of its models is wading)
"""
SLOW = 'rule Slow:\n    while {}: limit move allowance to at most 6"\n'


def ford(rule="", action="Advance"):
    """Only left, going north, meets the marsh."""
    marsh = {"id": "marsh", "traits": ["Rough"], "passable": True, "outline": [[0, 5], [6, 5], [6, 7], [0, 7]]}
    pair = [{"id": id, "unit": "pair", "base": "1in", "at": [x, 2]} for id, x in (("left", 5), ("right", 8))]
    sides = [{"name": "Red", "models": pair}, {"name": "Blue", "models": [{"id": "foe", "at": [28, 28]}]}]
    scenario = {"table": {"width": 30, "depth": 30}, "terrain": [marsh], "sides": sides, "start": {"active": "pair"}}
    game = opened(scenario, FORD + rule, dice="auto")
    game.answer(action)
    return game


def is_allowed(game, left, right):
    try:
        game.answer({"left": [5, 2 + left], "right": [8, 2 + right]})
    except IllegalAnswer:
        return False
    return True


@pytest.mark.parametrize(
    ("test", "left", "right", "allowed"),
    [
        ("wading", 6, 12, True),
        ("wading", 7, 7, False),
        ("any of its unit's models is wading", 6, 7, False),
        ("any of its unit's models is wading", 6, 6, True),
        ("any of its unit's models is wading", 1, 12, True),
    ],
)
def test_a_path_cuts_the_allowance_of_whom_the_rule_says(test, left, right, allowed):
    assert is_allowed(ford(SLOW.format(test)), left, right) == allowed


def test_a_path_can_earn_a_longer_move():
    road = 'rule Road:\n    while wading: increase move allowance by 3"\n'
    assert [is_allowed(ford(road), 15, right) for right in (12, 13)] == [True, False]


def test_a_must_line_judges_the_paths():
    assert [is_allowed(ford(action="Run"), left, 12) for left in (1, 12)] == [True, False]


@pytest.mark.parametrize("action", ["Advance", "Run"])
def test_each_suggestion_is_a_legal_answer_and_games_end(action):
    game = ford(SLOW.format("any of its unit's models is wading"), action)
    assert "north" in [option.id for option in game.prompt.options] or action == "Run"
    for option in game.prompt.options:
        game.copy().answer({id: list(map(list, path)) for id, path in option.paths.items()})
    assert played(game).prompt.kind == "over"
