"""Moves, places and what is removed."""

import pytest
from support import YARD, hurt, model, opened, play, statuses, yard, yard_scenario

from rulelang import Game, IllegalAnswer


@pytest.mark.parametrize(
    ("answer", "because"),
    [
        ([15, 5], 'it has 4"'),
        ([8, 5], "bob is in the way"),
        ([[5, 3], [5, 0.2]], "off the table"),
        ("sideways", "a point"),
        ([float("nan"), 1], "a point"),
        (None, "a point"),
    ],
)
def test_a_refused_move_says_why_and_changes_nothing(answer, because):
    game = yard()
    game.answer("Walk")
    before = game.view(), game.history
    with pytest.raises(IllegalAnswer) as raised:
        game.answer(answer)
    assert because in str(raised.value)
    assert (game.view(), game.history) == before


def test_rules_price_a_leg_and_can_cut_a_move_short_at_it():
    rules = """
        rule Hedge for terrain:
            allow Crossing for 1"
            before Crossing:
                roll 1 die as leap
                if leap is 1: end Moving
    """
    hedge = [{"id": "hedge", "traits": ["Hedge"], "height": 1, "outline": [[0, 6], [20, 6], [20, 6.5], [0, 6.5]]}]
    game = yard(rules, terrain=hedge)
    game.answer("Walk")
    with pytest.raises(IllegalAnswer, match='takes 4.5"'):
        game.answer([5, 8.5])
    game.answer([5, 8])
    over = game.copy()
    play(game, [1]), play(over, [2])
    assert model(over, "ann")["at"] == [5, 8, 0]
    assert model(game, "ann")["at"][1] <= 5.52


def test_a_model_that_the_referee_removes_is_measured_from_where_it_fell():
    rules = 'action Mourn:\n    only if any removed enemy within 2"\n'
    game = yard(rules)
    game.put("bob", "removed")
    assert statuses(game)["Mourn"] == "legal"
    game.put("bob", "off")
    assert (statuses(game)["Mourn"], model(game, "bob")["status"]) == ("illegal", "off table")


def test_a_removed_model_is_measured_from_where_it_fell_and_can_be_brought_back():
    game = yard("""
        action Smite:
            choose target from enemies
            remove target
            if within 2" of target: set Hurt to number of removed enemies
            for each removed model: place it
    """)
    play(game, "Smite", [15, 15])
    assert (hurt(game, "ann"), model(game, "bob")["status"]) == (1, "on table")


def test_a_push_is_steered_by_the_pusher_and_it_is_the_pusher():
    game = yard(
        "action Shove:\n    choose target from enemies\n"
        '    move target up to Speed:\n        must end more than 3" from it\n'
    )
    game.answer("Shove")
    assert (game.prompt.side, game.prompt.model) == ("Red", "bob")
    with pytest.raises(IllegalAnswer, match="from ann"):
        game.answer([8.5, 5])
    assert game.answer([10, 5])


def test_a_move_ends_where_a_hook_puts_the_model():
    game = yard("rule Trap:\n    before Moving: place it\n")
    play(game, "Walk", [5, 8], [15, 15])
    assert model(game, "ann")["at"] == [15, 15, 0]


@pytest.mark.parametrize("deed", ['move up to 4"', "place it"])
def test_a_spot_is_found_behind_three_tests(deed):
    rules = f"""
        define good spot:
            only if within 8" of any enemy
            not if within 1" of any enemy
            only if touching any friend
        action Run:
            {deed}:
                must {"end" if "move" in deed else "be"} good spot
                must {"end" if "move" in deed else "be"} more than 0.5" from any enemy
    """
    scenario = yard_scenario()
    red = scenario["sides"][0]["models"]
    red.append({**red[0], "id": "cat", "at": [5.13, 9.77]})
    assert statuses(opened(scenario, YARD, rules))["Run"] == "legal"


def test_a_piece_that_fits_only_when_turned_can_be_placed():
    rules = 'rule Fence for terrain:\n    measures 12" by 1" by 1"\naction Build:\n    place a new Fence\n'
    assert statuses(yard(rules, table={"width": 10, "depth": 20}))["Build"] == "legal"


def test_a_model_drops_when_its_piece_is_removed():
    box = {"id": "box", "height": 2, "outline": [[4, 4], [6, 4], [6, 6], [4, 6]]}
    game = yard("action Wreck:\n    remove all terrain\n", red={"at": [5, 5, 2]}, terrain=[box])
    play(game, "Wreck", "Walk", "north")
    assert model(Game.load(game.as_save()), "ann")["at"] == [5, 9, 0]
