"""What each construct does, in the small game of support.py."""

import pytest
from support import YARD, action, compiled, model, opened, option_ids, play, statuses, yard, yard_scenario

from rulelang import IllegalAnswer, RulesError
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
