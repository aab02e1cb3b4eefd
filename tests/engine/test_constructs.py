"""What each construct does, in the small game of support.py."""

import copy
import json
import pickle

import pytest
from support import YARD, action, compiled, model, opened, option_ids, play, statuses, yard, yard_scenario

import rulelang
from rulelang import Game, IllegalAnswer, RulesError
from rulelang.game import state_of


def hurt(game, id="bob"):
    return model(game, id)["state"]["Hurt"]


def value_of(expression, rules="", **scenario):
    game = yard(f"action Probe:\n    set Hurt to {expression}\n", *filter(None, [rules]), **scenario)
    game.answer("Probe")
    return hurt(game, "ann")


@pytest.mark.parametrize(
    ("expression", "value"),
    [
        ("1 + 2 * 3 - 4 / 2", 5),
        ("half of 5", 2.5),
        ("5 rounded up to 2", 6),
        ("5 rounded down to 2", 4),
        ("half of 3 rounded up to 1", 2),
        ("half of 7 rounded down", 3),
        ("twice 1.25 rounded up", 3),
        ('3 inches / 1.5"', 2),
        ("number of (friends or enemies)", 1),
        ("number of (models and enemies)", 2),
        ("number of all models", 2),
        ("7, at most Might", 2),
        ("-3, at least -1, at most 1", -1),
        ("1 / 0", 0),
        ('distance to enemies / 1"', 2),
        ('number of models within 2"', 2),
        ('number of other models within 1.98"', 0),
        ("total Might of models", 4),
        ("number of sides with highest Score", 2),
        ("number of 2 to 5", 4),
        ("(first Tough enemy)'s Might", 0),
    ],
)
def test_values(expression, value):
    assert value_of(expression) == value


@pytest.mark.parametrize(
    ("test", "holds"),
    [
        ("any enemy is Tough", True),
        ("any enemy is not Tough", False),
        ("no enemy is Tough", False),
        ("any model is not Tough", True),
        ("all enemies are Tough", True),
        ("every model is Tough", False),
        ("all friends are Tough", True),
        ('any enemy is within 2"', True),
        ('any enemy is within 1"', False),
        ("any of 1 to 3 is above Might", True),
        ("first model is an enemy", False),
        ("first Tough model is an enemy", True),
        ("it is a tough one", False),
        ("it has a weapon", False),
        ("Tough is no", True),
        ('any enemy within 2" of it that is Tough', True),
        ('any model within 2" of (first enemy) other than (first enemy)', True),
        ("any enemy that has a weapon", False),
        ("any enemy that has no weapon", True),
        ("any (every unit of enemies)", True),
    ],
)
def test_is_says_a_test_of_one_of_any_of_none_or_of_all(test, holds):
    rules = f"define tough ones: Tough models\naction Probe:\n    only if {test}\n"
    assert statuses(yard(rules, blue={"traits": ["Tough"]}))["Probe"] == ("legal" if holds else "illegal")


@pytest.mark.parametrize(
    "near", ['target is within {}"', 'target is within {}" of it', 'not target is more than {}" from it']
)
@pytest.mark.parametrize(("inches", "hurt_by"), [(1, 2), (2, 3)])
def test_a_modifier_of_the_targets_stat_never_measures_from_the_target_to_itself(near, inches, hurt_by):
    rules = f"""
        step Bruising means (victim) is bruised:
            increase Hurt by Might
        action Jab:
            choose target from enemies
            target is bruised
        rule Close Up:
            during Jab:
                while {near.format(inches)}:
                    increase Might by 1
    """
    game = yard(rules)
    game.answer("Jab")
    assert hurt(game) == hurt_by


def test_a_sentence_is_said_of_every_member():
    bruising = "step Bruising means (victim) is bruised:\n    increase Hurt by Might\n"
    game = yard(
        bruising + "action Quake:\n    every model is bruised\n",
        blue={"stats": {"Speed": 4, "Might": 5, "Aim": 4}},
    )
    game.answer("Quake")
    assert (hurt(game, "ann"), hurt(game, "bob")) == (2, 5)


def test_what_is_removed_is_still_what_it_was():
    lines = ["choose target from enemies", "remove target's unit", "if target is a Tough enemy: increase Hurt by 1"]
    game = yard("action Slay:\n" + "".join(f"    {line}\n" for line in lines), blue={"traits": ["Tough"]})
    game.answer("Slay")
    assert (hurt(game, "ann"), model(game, "bob")["status"]) == (1, "removed")


def test_a_or_an_picks_one_die():
    game = yard("action Toss:\n    roll 3 dice as luck\n    discard a luck showing 1\n    set Hurt to luck\n")
    play(game, "Toss", [1, 1, 4])
    assert hurt(game, "ann") == 5


def test_no_roll_reaches_a_target_that_a_model_lacks():
    ward = "stats of models:\n    Ward: a target roll, optional\n"
    game = yard(ward + "action Pray:\n    roll 1 die as luck\n    set Hurt to number of luck showing Ward\n")
    assert (
        rulelang.odds(
            yard(
                ward + "action Pray:\n    roll 1 die as luck\n    if luck is Ward: set Hurt to 1\nmeasure Saved: Hurt\n"
            ),
            "Pray",
        ).mean
        == 0
    )
    play(game, "Pray", [6])
    assert hurt(game, "ann") == 0


@pytest.mark.parametrize(
    ("line", "hurt_by"),
    [
        ("increase Hurt by 1, to at most 1", 2),
        ("reduce Hurt by 1, to at least 5", 2),
        ("increase Hurt by 5, to at most 3", 3),
    ],
)
def test_a_limited_change_never_goes_backwards(line, hurt_by):
    game = yard(f"action Probe:\n    {line}\n", red={"state": {"Hurt": 2}})
    game.answer("Probe")
    assert hurt(game, "ann") == hurt_by


def test_a_sides_card_that_is_given_to_a_model_goes_to_its_side():
    game = yard("card Fog for sides:\n    reduce Might by 1\naction Hex:\n    give Fog to first enemy\n")
    game.answer("Hex")
    assert (model(game, "ann")["modified"], model(game, "bob")["modified"]) == ({}, {"Might": 1})


def test_modifiers_apply_as_set_then_sums_then_limits_whatever_their_order():
    rules = "rule Odd:\n    limit Might to at most 7\n    increase Might by 3\n    set Might to 5\n"
    assert value_of("Might", rules) == 7


def test_a_modifier_may_read_the_stat_that_it_changes():
    assert value_of("Might", "rule Twice:\n    while Might is 2:\n        increase Might by Might\n") == 4


def test_a_trait_can_modify_the_stat_of_a_target():
    rules = """
        rule Keen for models:
            increase target's Might by 5
        action Jab:
            choose target from enemies
            set Hurt to target's Might + Might
    """
    for traits, total in ([], 4), (["Keen"], 9):
        game = yard(rules, red={"traits": traits})
        game.answer("Jab")
        assert hurt(game, "ann") == total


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


@pytest.mark.parametrize("faces", [[1], [1, 7], [0, 1], "one two", [1.5, 2], [True, 1]])
def test_wrong_faces_are_refused(faces):
    game = yard()
    game.answer("Strike")
    with pytest.raises(IllegalAnswer):
        game.answer(faces)
    assert game.answer("4, 6")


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


# ---- Names, endings and the fallen


def test_a_model_that_the_referee_removes_is_measured_from_where_it_fell():
    rules = 'action Mourn:\n    only if any removed enemy within 2"\n'
    game = yard(rules)
    game.put("bob", "removed")
    assert statuses(game)["Mourn"] == "legal"
    game.put("bob", "off")
    assert (statuses(game)["Mourn"], model(game, "bob")["status"]) == ("illegal", "off table")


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
    assert data["roll"] == {"thing": "ann", "die": 6, "faces": [4, 1], "modifiers": []}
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


@pytest.mark.parametrize(
    ("line", "left"),
    [
        ("reduce Hurt by 5, to at least 0", 0),
        ("reduce Hurt by (5, at most 1)", 1),
        ("if Might is 2+: set Hurt to 9", 9),
    ],
)
def test_a_limit_says_whether_it_is_on_the_result_or_the_amount(line, left):
    game = yard(f"action Mend:\n    {line}\n", red={"state": {"Hurt": 2}})
    game.answer("Mend")
    assert hurt(game, "ann") == left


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


SECRET = "state of models:\n    Hid: a number, secret, starts 77\n    Hand: dice, secret\n"


@pytest.mark.parametrize(
    "rules",
    [
        "action Peek:\n    only if Hid is above 3\naction Pry:\n    only if Hid is below 3\n",
        "action Peek:\n    roll d100 as Hand\n",
        "action Peek:\n    in secret: roll d100 as glimpse\n    if glimpse is above 6: nothing\n",
        "action Peek:\n    choose Hid from 77 to 78\n",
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


def test_a_models_possessive_reaches_its_weapons_stats():
    rules = """
        stats of weapons:
            Weight: a number
        action Swing:
            let swinger be it
            set Hurt to total Weight of weapons
        rule Strong:
            increase swinger's Weight by 1
    """
    game = yard(rules, red={"weapons": [{"name": "Axe", "stats": {"Weight": 2}}]})
    game.answer("Swing")
    assert hurt(game, "ann") == 3


def test_a_model_removed_before_its_action_does_not_take_it():
    game = yard("rule Ambush:\n    before Strike: remove it\n")
    assert not any("rolls" in line for line in play(game, "Strike")) and game.prompt.name != "roll"


def test_a_move_ends_where_a_hook_puts_the_model():
    game = yard("rule Trap:\n    before Moving: place it\n")
    play(game, "Walk", [5, 8], [15, 15])
    assert model(game, "ann")["at"] == [15, 15, 0]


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


def test_a_name_that_is_set_is_no_longer_what_it_was_copied_from():
    lines = ["let mark be it", "step Inner for mark:", "    set mark to first enemy", '    if mark is within 0.5":']
    lines += ["        increase Hurt by 1"]
    game = yard("action Probe:\n    for each enemy:\n" + "".join(f"        {line}\n" for line in lines))
    game.answer("Probe")
    assert hurt(game) == 0


def test_a_refusal_does_not_tell_an_enemys_secret():
    game = yard(SECRET + "action Pry:\n    choose foe from enemies\n    only if foe's Hid is below 3\n")
    assert action(game, "Pry").reasons[0].detail == "that hangs on a secret"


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
