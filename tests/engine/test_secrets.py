"""What one side must not learn of another."""

import pytest
from support import action, option_ids, play, yard

import rulelang


def test_a_secret_choice_is_asked_even_with_one_option_and_is_hidden():
    game = yard("""
        state of sides:
            Plan: Feint, secret
        action Scheme:
            choose Plan
    """)
    game.answer("Scheme")
    assert option_ids(game) == ["Feint"]
    assert "Feint" not in str(game.view("Blue")["prompt"])
    game.answer("Feint")
    assert "Feint" in str(game.events("Red"))
    assert "Feint" not in str(game.events("Blue")) + str(game.view("Blue")["sides"][0])


SECRET = "state of models:\n    Hid: a number, secret, starts 77\n    Hand: dice, secret\n"


@pytest.mark.parametrize(
    "rules",
    [
        "action Peek:\n    only if Hid is above 3\naction Pry:\n    only if Hid is below 3\n",
        "action Peek:\n    roll d100 as Hand\n",
        "action Peek:\n    in secret: roll d100 as glimpse\n    if glimpse is above 6: nothing\n",
        "action Peek:\n    choose Hid from (70 + 7) to 78\n",
        "action Peek:\n    in secret: roll d100 as glimpse\n    increase glimpse by 1\n",
        "action Peek:\n    roll d100 as Hand\naction Spend:\n    discard 3 of Hand\n",
        "action Peek:\n    nothing\naction Creep:\n    move up to Hid inches:\n        must end touching markers\n",
    ],
)
def test_a_secret_reaches_no_other_side(rules):
    game = yard(SECRET + rules)
    seen = [game.view("Blue")]
    game.answer("Peek")
    if game.prompt.name != "action":
        seen.append(game.view("Blue"))
        game.answer("77")
    of_red = [(view["prompt"], view["sides"][0]) for view in (*seen, game.view("Blue"))]
    assert "77" not in str((of_red, game.events("Blue")))


def test_a_move_that_hangs_on_a_secret_is_chosen_in_secret():
    game = yard(SECRET + "action Creep:\n    move up to Hid inches\n")
    game.answer("Creep")
    assert (game.view("Blue")["prompt"]["name"], game.view("Red")["prompt"]["allowance"]) == ("secret", 77)
    assert "ann moves" in play(game, [5, 7])[0] and game.events("Blue")[-1].kind == "move"


def test_a_refusal_does_not_tell_an_enemys_secret():
    game = yard(SECRET + "action Pry:\n    choose foe from enemies\n    only if foe's Hid is below 3\n")
    assert action(game, "Pry").reasons[0].detail == "that hangs on a secret"


def greedy_guesses(keeper, hidden):
    """Red's picks over several seeds. A pick that matches the keeper's secret leaves Red an action more."""
    rules = f"""
        state of models:
            Hid: Left or Right, secret
            Pick: Left or Right
            Lucky: yes or no
        action Guess:
            choose Pick
            if Pick is {keeper}'s Hid: it becomes Lucky
        action Gloat:
            only if Lucky
    """
    state = {"state": {"Hid": hidden}}
    game = yard(rules, red=state, blue=state)
    game.answer("Guess")
    return [rulelang.bot("greedy", seed)(game).id for seed in range(8)]


def test_the_greedy_bot_uses_its_own_secrets_and_no_others():
    assert set(greedy_guesses("(first model)", "Left")) == {"Left"}
    assert set(greedy_guesses("(first model)", "Right")) == {"Right"}
    assert greedy_guesses("(first enemy)", "Left") == greedy_guesses("(first enemy)", "Right")


@pytest.mark.parametrize("bot", ["greedy", "planner"])
def test_a_bot_does_not_see_the_enemys_secret_roll(bot):
    rules = """
        state of models:
            Pick: Left or Right
            Lucky: yes or no
        action Guess:
            choose foe from enemies
            in secret:
                foe rolls 1 dice as hid
            choose Pick
            if Pick is Left and number of hid showing 4+ is 1: it wins the guess
            if Pick is Right and number of hid showing 4+ is 0: it wins the guess
        step Winning means (guesser) wins the guess:
            guesser becomes Lucky
            increase guesser's side's Score by 1
        action Gloat:
            only if Lucky
    """

    def guess(face):
        game = yard(rules)
        play(game, "Guess", [face])
        return rulelang.bot(bot, 1)(game).id

    assert guess(1) == guess(6)


@pytest.mark.parametrize(("keeper", "different_guesses"), [("(first model)", 2), ("(first enemy)", 1)])
def test_a_name_for_a_secret_tells_the_planner_only_its_own(keeper, different_guesses):
    rules = f"""
        state of models:
            Hid: Left or Right, secret
            Pick: Left or Right
        action Guess:
            let answer be {keeper}'s Hid
            choose Pick
            if Pick is answer: increase Score by 1
    """

    def guess(hidden):
        game = yard(rules, red={"state": {"Hid": hidden}}, blue={"state": {"Hid": hidden}})
        game.answer("Guess")
        return rulelang.bot("planner", 1)(game).id

    assert len({guess("Left"), guess("Right")}) == different_guesses
