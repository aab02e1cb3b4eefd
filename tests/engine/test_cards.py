"""Who holds a card."""

import pytest
from support import model, play, yard


def test_a_sides_card_that_is_given_to_a_model_goes_to_its_side():
    game = yard("card Fog for sides:\n    reduce Might by 1\naction Hex:\n    give Fog to first enemy\n")
    game.answer("Hex")
    assert (model(game, "ann")["modified"], model(game, "bob")["modified"]) == ({}, {"Might": 1})


def test_a_card_withdraws_itself_from_one_holder_and_is_held_whichever_copy_it_is():
    gifts = "".join(f"    give Charm to {whom}\n" for whom in ("it", "first enemy"))
    rules = f"card Charm for models:\n    after Walk: withdraw Charm\naction Bless:\n{gifts}"
    game = yard(rules, "action Dispel:\n    for each enemy:\n        if holding Charm: withdraw Charm from it\n")
    play(game, "Bless", "Walk", "least")
    assert (model(game, "ann")["cards"], model(game, "bob")["cards"]) == ([], ["Charm"])
    game.answer("Dispel")
    assert model(game, "bob")["cards"] == []


@pytest.mark.parametrize(("first", "cards"), [("nothing", ["Rage"]), ("remove Rage", [])])
def test_a_models_card_is_played_for_the_model_unless_it_is_removed(first, cards):
    game = yard(f"card Rage for models:\n    increase Might by 2\naction Roar:\n    {first}\n    play Rage\n")
    game.answer("Roar")
    assert model(game, "ann")["cards"] == cards
