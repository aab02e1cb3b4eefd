"""What the engine tells any bot: fresh copies, the margin, health, and more moves."""

import pytest
from support import POSITIONS, YARD, hurt, opened, play, yard, yard_scenario

from rulelang import Game

SECRET = """
state of sides:
    Bid: a number, secret
action Wager:
    in secret:
        choose offer from 1 to 6
        set Bid to offer
"""


def faces(game):
    return [event.data["faces"] for event in game.answer("Strike") if event.kind == "roll"]


def test_a_copy_shares_the_future_unless_it_has_a_seed():
    game = yard(red={"stats": {"Speed": 4, "Might": 12, "Aim": "4+"}}, dice="auto")
    assert faces(game.copy()) == faces(game.copy()) != faces(game.copy(seed=5)) == faces(game.copy(seed=5))


def test_a_copy_with_a_seed_saves_and_loads():
    game = yard(dice="auto")
    play(game, "Strike")
    twin = game.copy(seed=9)
    twin.answer("end")
    twin.answer("Strike")
    assert Game.load(twin.as_save()).view() == twin.view()


def test_a_copy_as_one_side_knows_it_draws_the_others_secrets_anew():
    game = yard(SECRET, dice="auto")
    play(game, "Wager", 4)

    def bids(side):
        return {game.copy(seed, known_to=side).view("Red")["sides"][0]["state"]["Bid"] for seed in range(20)}

    assert bids("Red") == {4} and {4} < bids("Blue") <= {1, 2, 3, 4, 5, 6}
    assert game.copy(1, known_to="Blue").view("Blue") == game.view("Blue")
    with pytest.raises(ValueError, match="no history"):
        game.copy(1, known_to="Blue").as_save()


@pytest.mark.parametrize(("victory", "margin"), [("highest", 3), ("lowest", -3)])
def test_the_margin_is_in_what_the_victory_compares(victory, margin):
    game = opened(yard_scenario(), YARD.replace("highest Score", f"{victory} Score"))
    game.set("Red", "Score", 3)
    assert (game.margin("Red"), game.margin("Blue")) == (margin, -margin)


def test_health_runs_from_unhurt_to_removed():
    game = yard("rule Falling:\n    after Harm:\n        if target's Hurt is at least 4: remove target\n")
    healths = [game.health("bob")]
    for _ in range(2):
        play(game, "Strike", [6, 6])
        healths.append(game.health("bob"))
    assert (healths, hurt(game)) == ([1, 0.5, 0], 4)


def test_suggested_moves_go_to_what_scores_into_cover_and_to_the_edge_of_a_range():
    rules = """
    trait Flag for markers
    rule Flags:
        after Turn:
            for each model within 1" of any Flag marker: increase Score by 1
    """
    others = [{"id": f"stone {n}", "at": [2 + n, 3]} for n in range(8)]
    wall = {"id": "wall", "height": 3, "rectangle": [[5.6, 6], [6, 7.5]]}
    game = yard(rules, markers=[*others, {"id": "flag", "traits": ["Flag"], "at": [18, 18]}], terrain=[wall])
    game.answer("Walk")
    moves = game.more_moves()
    labels = {move.label.partition(":")[0] for move in moves}
    assert labels >= {"Behind wall from bob", 'Just within 3" of bob', 'Just beyond 3" of bob'}
    assert "toward flag" in [option.id for option in (*game.prompt.options, *moves)]
    for move in moves:
        assert game.copy().answer(move)[0].data["path"][-1] == pytest.approx(move.path[-1])


def test_there_are_no_more_moves_but_at_a_move():
    assert Game.open(POSITIONS / "duel.yaml").more_moves() == []
