"""The planner plays for whatever the rules score, from its own side's knowledge. Its strength is in the benchmark."""

import pytest
from support import GAMES, ROOT, YARD, opened, played, yard, yard_scenario

import rulelang
from rulelang import Game

BENCHMARK_GAMES = ROOT / "tests" / "benchmarks" / "games"
FLAG = {"id": "flag", "traits": ["Flag"], "at": [5, 9.5]}
BIDDING = """
state of sides:
    Bid: a number, secret
action Guess:
    not after Guess
    choose guess from 1 to 6
    for each rival among other sides:
        if rival's Bid is guess: increase Score by 3
"""


def activation(game, bot="planner", seed=1):
    """The actions that ann takes."""
    player = rulelang.bot(bot, seed)
    while game.prompt.side == "Red" and game.view()["round"] == 1:
        game.answer(player(game))
    return [event.data["name"] for event in game.events() if event.kind == "action" and event.data["thing"] == "ann"]


def test_it_walks_to_where_a_new_action_scores_and_takes_it():
    rules = """
    trait Flag for markers
    action Salute:
        costs 1 Energy
        only if within 1" of any Flag marker
        increase Score by 5
    """
    assert activation(yard(rules, markers=[FLAG], dice="auto")) == ["Walk", "Salute"]


@pytest.mark.parametrize(("victory", "is_taken"), [("highest", True), ("lowest", False)])
def test_it_reads_from_the_victory_which_way_is_up(victory, is_taken):
    rules = YARD.replace("highest Score", f"{victory} Score")
    game = opened(yard_scenario(), rules, "action Boast:\n    not after Boast\n    increase Score by 2\n", dice="auto")
    assert ("Boast" in activation(game)) == is_taken


def test_it_takes_what_plainly_scores_and_plays_no_ploy_that_only_harms():
    game = Game.open(BENCHMARK_GAMES / "beacons" / "battle.yaml", [BENCHMARK_GAMES / "temptations.rules"], seed=1)
    names = [event.data["name"] for event in played(game, bot="planner").events() if event.kind in ("action", "option")]
    assert "Plant Flag" in names and "Play A Ploy" not in names


def test_its_answer_owes_nothing_to_a_secret_or_to_the_dice_to_come():
    def answers(bid, seed):
        scenario = yard_scenario()
        scenario["sides"][1]["state"] = {"Bid": bid}
        game = opened(scenario, YARD, BIDDING, dice="auto", seed=seed)
        first = rulelang.bot("planner", 1)(game)
        game.answer("Guess")
        return first, rulelang.bot("planner", 1)(game)

    assert len({repr(answers(bid, seed)) for bid, seed in ((1, 1), (4, 2), (6, 3))}) == 1


def test_one_seed_gives_one_game():
    first, again = (played(Game.open("last-nerve", seed=3), bot="planner") for _ in range(2))
    assert first.prompt.kind == "over" and first.history == again.history


@pytest.mark.parametrize("name", GAMES)
def test_it_plays_every_shipped_game(name):
    game = played(Game.open(name, seed=1), bot="planner", answers=220 if name == "kill-team" else 70)
    assert any(event.kind == "action" for event in game.events())


def test_it_beats_greedy_where_the_game_is_won_by_loot():
    for seat, side in enumerate(("Red", "Blue")):
        names = dict(zip(("Red", "Blue"), ("planner:2", "greedy")[:: 1 - 2 * seat], strict=True))
        result = rulelang.simulate(BENCHMARK_GAMES / "salvage" / "battle.yaml", games=2, seed=1, bots=names, workers=1)
        assert list(result.winners.values()) == [side, side]


def test_an_effort_out_of_range_is_refused():
    with pytest.raises(ValueError, match="from 1 to 10"):
        rulelang.bot("planner:11")
