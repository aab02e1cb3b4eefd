"""What each construct does, in the small game of support.py."""

import copy
import json
import pickle

import pytest
from support import (
    YARD,
    action,
    compiled,
    hurt,
    model,
    opened,
    option_ids,
    play,
    statuses,
    value_of,
    yard,
    yard_scenario,
)

from rulelang import Game, IllegalAnswer, RulesError
from rulelang.game import state_of


def test_hooks_run_in_file_order_unless_one_says_otherwise():
    game = yard("""
        rule One:
            after Blow: announce "one"
        rule Two:
            after Blow, before One: announce "two"
        rule Three:
            instead of Harm: announce "three"
    """)
    assert play(game, "Strike", [6, 6])[2:] == ["two [Two]", "one [One]", "three [Three]"]
    assert hurt(game) == 0


@pytest.mark.parametrize(("stance", "said"), [("Prone", "three [Three]"), ("Upright", "two [Two]")])
def test_only_the_last_instead_of_that_applies_runs(stance, said):
    rules = """
        rule One:
            instead of Harm: announce "one"
        rule Two:
            instead of Harm: announce "two"
        rule Three:
            while Stance is Prone:
                instead of Harm: announce "three"
    """
    game = yard(rules, red={"state": {"Stance": stance}})
    assert play(game, "Strike", [6, 6])[2:] == [said]
    assert hurt(game) == 0


def test_a_hook_does_not_set_itself_off():
    game = yard("rule Echo:\n    after Harm:\n        do Harm\n")
    play(game, "Strike", [6, 1])
    assert hurt(game) == 2


def test_during_a_phase_reaches_the_actions_taken_in_it():
    assert value_of("Might", "rule Daylight:\n    during Turn:\n        increase Might by 1\n") == 3


def test_a_die_is_rerolled_once_and_each_handful_is_offered_once():
    game = yard(
        "rule Luck:\n    after Blow:\n        may reroll any of blow\n        may reroll any of blow\n",
        red={"stats": {"Speed": 4, "Might": 3, "Aim": "4+"}},
    )
    play(game, "Strike", [1, 1, 5])
    assert option_ids(game) == ["1", "5", "1 1", "1 5", "1 1 5", "none"]
    play(game, [1, 1], [2, 2])
    assert option_ids(game) == ["5", "none"]
    with pytest.raises(IllegalAnswer):
        game.answer([2])


def test_a_reaction_has_a_history_of_its_own():
    rules = "rule Dodge:\n    after Strike:\n        target may perform Walk for free\n"
    game = yard(rules)
    play(game, "Walk", [5, 5], "Strike", [1, 1], "Walk", [8, 7])
    assert model(game, "bob")["at"] == [8, 7, 0]
    assert (game.view()["active"], statuses(game)["Walk"]) == ("bob", "legal")


def test_an_action_can_end_a_block_round_it():
    game = yard("action Give Up:\n    end Turn\n")
    assert "Round 2" in play(game, "Give Up")
    assert game.view()["active"] == "ann"


def test_one_option_is_taken_without_asking_but_a_position_waits():
    game = yard(start={"active": "ann", "done": ["Walk", "Strike"]})
    assert option_ids(game) == ["end"]
    play(game, "end", "Strike")
    assert game.history[-1] == ("target", "Blue", "ann", False)


def test_an_action_can_be_answered_with_its_parameters():
    game = yard()
    game.answer({"action": "Strike", **action(game, "Strike").options[0]})
    assert game.prompt.dice == 2
    with pytest.raises(IllegalAnswer, match='no "weapon"'):
        yard().answer({"action": "Strike", "weapon": "Club"})


def test_a_refusal_lists_every_failing_clause_with_what_it_saw():
    game = yard(blue={"at": [15, 5]}, start={"active": "ann", "done": ["Walk", "Strike"]})
    assert [(reason.text, reason.detail) for reason in action(game, "Strike").reasons] == [
        ("costs 1 Energy", "it takes 1 Energy, and ann has 0"),
        ('only if target is within 3"', 'bob is 9" from ann'),
    ]


@pytest.mark.parametrize("faces", [[1], [1, 7], [0, 1], "one two", [1.5, 2], [True, 1]])
def test_wrong_faces_are_refused(faces):
    game = yard()
    game.answer("Strike")
    with pytest.raises(IllegalAnswer):
        game.answer(faces)
    assert game.answer("4, 6")


def test_deleting_an_edge_of_the_action_graph_flips_legality():
    game = opened(yard_scenario(start={"active": "ann", "done": ["Strike"]}), YARD + "# a program of this test's own\n")
    assert statuses(game)["Walk"] == "illegal"
    state_of(game).code.program.graph.remove("Strike", "Walk", "forbids")
    assert statuses(game)["Walk"] == "legal"


def test_edges_carry_their_clauses():
    edges = {(e.start, e.end, e.kind): e.span.text for e in compiled(YARD).graph.edges()}
    assert edges["Strike", "Walk", "forbids"] == "not after Walk or Strike"
    assert edges["Turn", "Strike", "offers"] == "take actions"


@pytest.mark.parametrize("body", ["nothing", "roll 1 die as luck", "for each model: choose foe from Tough models + it"])
def test_an_endless_loop_is_named_and_changes_nothing(body):
    game = yard(f"action Spin:\n    repeat while Energy is above 0:\n        {body}\n", dice="auto")
    with pytest.raises(RulesError, match="does not end") as raised:
        game.answer("Spin")
    assert raised.value.diagnostics[0].line == 2
    assert game.history == []


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("roll (Might * 600) dice as blow", "limit is 1,000"),
        ("perform Spin", "50 deep"),
        ("repeat 99 times: set Hurt to Hurt * Hurt + 2", "limit of 1,000,000,000"),
    ],
)
def test_limits_in_play(body, message):
    with pytest.raises(RulesError, match=message):
        yard(f"action Spin:\n    {body}\n").answer("Spin")


def test_a_referees_edits_are_logged_saved_and_undone(tmp_path):
    game = yard()
    assert str(game.put("bob", [15, 5])[0]) == "The referee moves bob to 15, 5"
    game.set("ann", "stance", "prone")
    assert statuses(game)["Strike"] == "illegal"
    for edit in (
        lambda: game.put("bob", [5, 5.5]),
        lambda: game.set("ann", "Hurt", "lots"),
        lambda: game.set("cy", "Hurt", 1),
    ):
        with pytest.raises(IllegalAnswer):
            edit()
    game.save(tmp_path / "save.json")
    assert type(game).load(tmp_path / "save.json").view() == game.view()
    game.undo(), game.undo()
    assert statuses(game)["Strike"] == "legal"


@pytest.mark.parametrize(("energy", "patients"), [(1, ["bob"]), (2, ["ann", "bob"])])
def test_two_costs_on_one_account_add_up(energy, patients):
    rules = "action Mend:\n    choose patient from models\n    costs 1 Energy\n    costs 1 of patient's Energy\n"
    game = yard(rules, red={"state": {"Energy": energy}})
    assert action(game, "Mend").options == [{"patient": id} for id in patients]


def test_dice_of_different_sizes_are_not_rolled_again_as_one_size():
    rolls = "".join(f"    roll {die} as luck\n    keep luck in Bank\n" for die in ("d6", "d10"))
    game = yard(f"state of sides:\n    Bank: dice\naction Gamble:\n{rolls}    reroll Bank\n")
    play(game, "Gamble", [3])
    with pytest.raises(RulesError, match="different sizes"):
        game.answer([9])


def test_events_name_their_thing_and_carry_what_a_frontend_animates():
    game = yard("action Hop:\n    place it\n")
    data = {
        event.kind: event.data
        for answer in (action(game, "Strike"), [4, 1], "Hop", [2, 3])
        for event in game.answer(answer)
        if event.kind != "action"
    }
    assert data["roll"].items() >= {"thing": "ann", "die": 6, "faces": [4, 1], "modifiers": []}.items()
    assert data["change"] == {"thing": "bob", "name": "Hurt", "value": 1, "was": 0}
    assert data["place"] == {"thing": "ann", "at": [2, 3, 0]}
    assert game.events()[0].data["paid"] == [{"thing": "ann", "name": "Energy", "amount": 1}]


def test_a_save_is_plain_data_too():
    game = yard()
    play(game, "Strike", [4, 1])
    save = game.as_save()
    assert Game.load(json.loads(json.dumps(save))).view() == game.view()
    save["history"][-1]["value"].clear()
    save["files"].clear()
    assert Game.load(game.as_save()).history == game.history


def test_a_hook_or_an_option_does_not_overwrite_the_steps_names():
    game = yard("""
        rule Meddling:
            before Harm:
                roll 1 die as blow
                if blow is 6: increase Hurt by 1
                choose one:
                    option Rally:
                        choose target from its side's models
    """)
    play(game, "Strike", [6, 6], [1])
    assert (hurt(game, "ann"), hurt(game, "bob")) == (0, 2)


def test_a_name_whose_line_was_skipped_is_not_stale():
    game = yard("""
        action Survey:
            for each seen among models:
                step Look:
                    if seen is not it: end Look
                    let worth be 5
                increase seen's Hurt by worth
    """)
    game.answer("Survey")
    assert (hurt(game, "ann"), hurt(game, "bob")) == (5, 0)


def test_an_action_that_ends_the_activation_still_has_its_after_hooks():
    game = yard("action Duck:\n    end Activation\nrule Noted:\n    after any action: increase Hurt by 1\n")
    game.answer("Duck")
    assert (hurt(game, "ann"), game.view()["active"]) == (1, "bob")


def test_first_values_may_hang_on_each_other_in_any_order_and_nobody_has_none():
    rules = (
        "state of models:\n    Early: a number, starts Late + 1\n    Late: a number, starts Might\n    Rival: a model\n"
    )
    assert value_of("Early * 10 + Rival's Energy", rules) == 30


def test_a_refusal_says_why_a_rule_applies_and_why_there_is_nothing_to_choose():
    game = yard("""
        rule Lame:
            during Walk:
                while Energy is 2: never
        action Grab:
            choose foe from enemies within 1"
    """)
    assert action(game, "Walk").reasons[0].detail == "ann's Energy is 2"
    assert action(game, "Grab").reasons[0].detail == 'there is no foe to choose: bob is 2" from ann'


def test_the_view_has_stats_as_they_stand():
    game = yard('rule Slow:\n    while Hurt is above 0:\n        reduce Speed by 1"\n', red={"state": {"Hurt": 1}})
    assert [model(game, id)["modified"] for id in ("ann", "bob")] == [{"Speed": 3}, {}]


def test_a_model_removed_before_its_action_does_not_take_it():
    game = yard("rule Ambush:\n    before Strike: remove it\n")
    assert not any("rolls" in line for line in play(game, "Strike")) and game.prompt.name != "roll"


def test_hooks_keep_their_written_order_in_a_house_rule_and_can_go_ahead_in_a_chain():
    rules = """
        house rule Noisy:
            after Walk: announce "1"
            rule One:
                after Walk: announce "4"
            rule Two:
                after Walk, before Three: announce "2"
            rule Three:
                after Walk, before One: announce "3"
    """
    assert [line[0] for line in play(yard(rules), "Walk", "least") if line[0].isdigit()] == list("1234")


def test_costs_of_two_payers_stay_apart():
    rules = "define nemesis: first enemy\naction Drain:\n    costs {} Energy\n    costs 1 of nemesis's Energy\n"
    assert statuses(yard(rules.format(5)))["Drain"] == "illegal"
    game = yard(rules.format(2))
    game.answer("Drain")
    assert [paid["thing"] for paid in game.events()[0].data["paid"]] == ["ann", "bob"]


@pytest.mark.parametrize("deed", ['Rival may move up to 2"', "may discard 2 of luck"])
def test_a_deed_that_is_impossible_goes_to_its_otherwise(deed):
    game = yard(f"""
        state of models:
            Rival: a model
        action Try:
            roll 1 die as luck
            {deed}:
                set Hurt to 1
            otherwise: set Hurt to 2
    """)
    play(game, "Try", [3])
    assert hurt(game, "ann") == 2


def test_state_keeps_a_word_in_place_of_a_number():
    game = yard(
        "state of models:\n    Ward: a number or Auto\naction Bless: set Ward to Auto\n",
        blue={"state": {"Ward": "Auto"}},
    )
    game.answer("Bless")
    assert [model(game, id)["state"]["Ward"] for id in ("ann", "bob")] == ["Auto", "Auto"]


@pytest.mark.parametrize("twin", [copy.copy, copy.deepcopy, lambda game: pickle.loads(pickle.dumps(game))])
def test_pythons_own_ways_to_copy_give_a_game_of_its_own(twin):
    game = yard()
    game.answer("Strike")
    other = twin(game)
    other.answer([6, 6])
    assert (hurt(game), hurt(other), game.prompt.dice) == (0, 2, 2)


def test_a_view_shows_a_modifier_that_hangs_on_an_earlier_action():
    game = yard("rule Winded:\n    while after Walk:\n        reduce Might by 1\n")
    assert model(game, "ann")["modified"] == {}
    play(game, "Walk", "north")
    assert model(game, "ann")["modified"] == {"Might": 1}
