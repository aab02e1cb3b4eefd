import pytest
from support import action, model, play, statuses, yard

from rulelang import RulesError

DONE_STRIKE = {"active": "ann", "done": ["Strike"]}


def club(body, name="Club"):
    return f"house rule {name}:\n" + "".join(f"    {line}\n" for line in body.split("\n"))


def test_remove_takes_one_action_out_of_a_list():
    rule = club("amend action Walk:\n    remove not after Strike")
    assert statuses(yard(start=DONE_STRIKE))["Walk"] == "illegal"
    assert statuses(yard(rule, start=DONE_STRIKE))["Walk"] == "legal"
    assert statuses(yard(rule, start={"active": "ann", "done": ["Walk"]}))["Walk"] == "illegal"


def test_remove_matches_a_clause_however_it_is_put():
    rule = club("amend action Walk:\n    remove only if not after Strike or Walk")
    assert statuses(yard(rule, start=DONE_STRIKE))["Walk"] == "legal"


def test_a_refusal_cites_the_house_rule():
    reason = action(yard(club("amend action Walk:\n    add only if Tough")), "Walk").reasons[0]
    assert (reason.text, reason.file, reason.line) == ("only if Tough", "1.rules", 3)
    assert (reason.house_rule, reason.detail) == ("Club", "ann is not Tough")


def test_a_log_line_cites_the_house_rule():
    game = yard(club("increase Might by 1\nafter Blow:\n    treat 1s as 6s in blow"))
    assert play(game, "Strike", [1, 2, 3])[1:3] == [
        "ann rolls 3d6 (2 Might + 1 house rule Club) as blow: 1 2 3; needs 4+: 0 of 3 pass",
        "blow now shows 2 3 6 (was 1 2 3) [house rule Club]",
    ]


def test_a_removed_action_is_refused_in_the_house_rules_words():
    assert [reason.text for reason in action(yard(club("remove action Strike")), "Strike").reasons] == [
        "remove action Strike"
    ]


def test_a_step_is_replaced_and_a_line_swapped():
    rules = club(
        "replace step Blow:\n    roll 1 die as blow\n"
        'amend action Strike:\n    replace only if target is within 3"\n    with only if target is within 5"'
    )
    game = yard(rules, blue={"at": [10, 5]})
    play(game, "Strike", [4])
    assert model(game, "bob")["state"]["Hurt"] == 1


def test_a_first_value_is_replaced():
    assert model(yard(club("replace state of models:\n    Energy: a number, starts 5")), "ann")["state"]["Energy"] == 5


COSTS = "amend action Walk:\n    costs {} Energy"


def test_two_house_rules_that_agree_or_touch_different_lines_stack():
    game = yard(
        club(COSTS.format(2)), club(COSTS.format(2), "Same"), club("amend action Walk:\n    add not Tough", "Other")
    )
    play(game, "Walk", [5, 6])
    assert game.view()["active"] == "bob"


@pytest.mark.parametrize("order", [1, -1])
def test_overriding_wins_in_either_order(order):
    rules = [club(COSTS.format(3)), club(COSTS.format(2), "Kinder, overriding Club")]
    assert statuses(yard(*rules[::order]))["Walk"] == "legal"


@pytest.mark.parametrize("order", [1, -1])
def test_amending_what_another_removes_names_both(order):
    rules = [club(COSTS.format(2), "Dear"), club("remove action Walk", "Gone")]
    with pytest.raises(RulesError, match="(Dear and Gone|Gone and Dear) change Walk"):
        yard(*rules[::order])


SWAP = "amend action Strike:\n    replace roll Might dice as blow\n    with roll {} dice as blow"


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize("loser", [SWAP.format(3), "remove action Strike"])
def test_the_overridden_change_is_left_out(loser, order):
    game = yard(*[club(loser), club(SWAP.format(4), "Later, overriding Club")][::order])
    game.answer("Strike")
    assert game.prompt.dice == 4


def test_replacing_an_action_whose_step_another_replaced_names_both():
    with pytest.raises(RulesError, match="Inner and Outer change Blow"):
        yard(
            club("replace step Blow:\n    roll 1 die as blow", "Inner"), club("replace action Strike: nothing", "Outer")
        )


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("amend action Walk:\n    costs 2 Energy", "amend action Walk:\n    remove costs 1 Energy"),
        (
            "amend action Walk:\n    costs 2 Energy",
            "amend action Walk:\n    replace costs 1 Energy\n    with costs 0 Energy",
        ),
        ("replace step Blow:\n    roll 1 die as blow", SWAP.format(3)),
        (SWAP.format(1).replace("action Strike", "step Blow"), SWAP.format(3)),
    ],
)
def test_changing_a_line_that_another_took_away_names_both(one, other, order):
    with pytest.raises(RulesError, match="(One and Other|Other and One) change"):
        yard(*[club(one, "One"), club(other, "Other")][::order])
