"""What a comparison finds, on house rules written to try one of its parts each."""

import re
from fractions import Fraction
from textwrap import dedent, indent

import pytest
import yaml

from rulelang.analysis.diff import Budget, Matches, compare, open_versions, wording
from rulelang.data import SHIPPED

SMALL = Budget(positions=6, answers=0, flips=2, shrinks=6, odds=2, examples=False)
TEXT_ONLY = Budget(positions=0, answers=0, flips=0, odds=0, examples=False)
TOUGH = {"base": "1in", "stats": {"Move": 4, "Fight": 2, "Dodge": 2, "Throw": 1, "Wounds": 2, "Faction": "Rats"}}


@pytest.fixture
def diff_of(tmp_path):
    def run(lines, scenario="street-brawl", budget=SMALL, **more):
        (tmp_path / "mine.rules").write_text("house rule Mine:\n" + indent(dedent(lines).strip(), "    ") + "\n")
        if isinstance(scenario, dict):
            (tmp_path / "scenario.yaml").write_text(yaml.safe_dump(scenario))
            scenario = tmp_path / "scenario.yaml"
        return compare(open_versions(scenario, [tmp_path / "mine.rules"]), budget, **more)

    return run


def duel(**red):
    sides = [
        {"name": "Red", "models": [{"id": "bruiser", **TOUGH, "at": [11, 12], **red}]},
        {"name": "Blue", "models": [{"id": "lookout", **TOUGH, "at": [12, 12]}]},
    ]
    start = {"active": "bruiser", "done": ["Stay"]}
    return {"rules": "street-brawl", "table": {"width": 24, "depth": 24}, "sides": sides, "start": start}


def marked(rule):
    return [line.mark + line.text.strip() for line in rule.lines if line.mark != " "]


def test_a_clause_that_loses_one_of_its_actions_is_shown_as_it_now_stands(diff_of):
    diff = diff_of("amend action Walk:\n    remove not after Run", budget=TEXT_ONLY)
    assert [(rule.name, rule.how) for rule in diff.rules] == [("action Walk", "changed")]
    assert marked(diff.rules[0]) == ["-not after Stay, Walk or Run", "+not after Stay or Walk"]
    assert diff.sequences.gained.core == [["Run", "Walk"]] and not diff.sequences.lost.all


@pytest.mark.parametrize("name", ["action Throw", "rule Gang Up"])
def test_what_is_removed_is_called_removed(diff_of, name):
    assert [(rule.name, rule.how) for rule in diff_of(f"remove {name}", budget=TEXT_ONLY).rules] == [(name, "removed")]


def test_dependents_use_the_change_and_are_not_only_used_by_it(diff_of):
    diff = diff_of("replace define standing sides: sides with survivors above 1", budget=TEXT_ONLY)
    assert {"rule Last Side Standing", "step Victory"} <= set(diff.dependents)
    assert not {"define survivors", "action Walk"} & set(diff.dependents)


@pytest.mark.parametrize(
    "scenario, lines",
    [
        ("street-brawl", "replace define in contact: number of enemies touching it is above 0"),
        ("street-brawl", "state of models:\n    Tired: yes or no\nafter Run:\n    it becomes Tired"),
        ("street-brawl", "before Fight:\n    choose one:\n        option Swing: nothing"),
        (
            "shockforce",
            """
            replace phase Unit Activations:
                alternate sides from Initiative while any Ready unit:
                    choose band from its Ready units
                    band does Unit Activation
            """,
        ),
    ],
    ids=["a term reworded", "state that nothing reads", "a choice of one", "a choice renamed"],
)
def test_what_no_player_could_see_is_no_difference(diff_of, scenario, lines):
    diff = diff_of(lines, scenario)
    assert diff.rules and not diff.differs and diff.looked.prompts > 100


def test_a_range_is_tried_at_the_rules_own_distances(diff_of):
    lines = 'amend action Throw:\n    replace only if target is within 12"\n    with only if target is within 11.5"'
    flip = diff_of(lines, budget=Budget(40, 0, 1, 20, 0, examples=False)).flips[0]
    assert "may no longer Throw" in flip.title and flip.steps
    assert any(11.5 < float(gap) <= 12 for gap in re.findall(r'is ([\d.]+)" away', " ".join(flip.setting)))


def test_a_new_demand_on_a_move_is_found(diff_of):
    diff = diff_of("amend action Run:\n    add must not end in contact", budget=Budget(9, 0, 2, 0, 0, examples=False))
    assert diff.flips and all(flip.steps for flip in diff.flips)


def test_a_trait_that_only_the_house_rule_declares(diff_of):
    diff = diff_of(
        "rule Brawny for models:\n    increase Fight by 1", duel(traits=["Brawny"]), matches=Matches(1, "random")
    )
    shift = diff.odds[0]
    assert (shift.model, shift.action, shift.where) == ("bruiser", "Fight", "as the scenario stands")
    # A d10 beats another in 45 of 100 pairs, and in the 10 ties as well with 1 more.
    assert [Fraction(side.mean_fraction) for side in (shift.before, shift.after)] == [
        Fraction(45, 100),
        Fraction(55, 100),
    ]
    assert diff.wins.games == 1 and any("taken out of the scenario" in note for note in diff.looked.notes)


def test_a_trait_that_nothing_has_is_lent(diff_of):
    diff = diff_of("rule Brawny x for models:\n    increase Fight by x", duel())
    assert "given Brawny 1" in diff.odds[0].where and diff.odds[0].change == pytest.approx(0.1)
    assert any("Nothing in the scenario has Brawny" in note for note in diff.looked.notes)


def test_spaces_round_the_name_of_the_rules_change_nothing(diff_of):
    diff = diff_of("amend action Walk:\n    remove not after Run", {**duel(), "rules": " street-brawl "}, TEXT_ONLY)
    assert [rule.name for rule in diff.rules] == ["action Walk"]


def test_odds_that_are_too_big_are_estimated_and_only_a_clear_shift_is_shown(diff_of):
    budget = Budget(0, 0, 0, 0, odds=4, states=1, examples=False)
    slight = diff_of("during Fight:\n    increase Fight by 0", duel(), budget)
    assert not slight.odds and any("were estimated: those for bruiser" in note for note in slight.looked.notes)
    shift = diff_of("after Fight: increase target's Wounds Lost by 9", duel(), budget).odds[0]
    assert shift.before.interval[1] < 9 < shift.after.interval[1]
    assert wording.mean(shift, shift.after).startswith("about 9.")


def test_ctrl_c_gives_what_was_found_before_it(diff_of, monkeypatch):
    def interrupt(*arguments):
        raise KeyboardInterrupt

    monkeypatch.setattr("rulelang.analysis.diff.comparing._broken_examples", interrupt)
    diff = diff_of("increase Dodge by 1\nworsen Fight by 1", duel(), Budget(0, 0, 0, 0, odds=4))
    assert diff.looked.interrupted and diff.odds and "Interrupted" in diff.looked.notes[-1]


def test_a_scenario_without_a_table_still_lends_its_models(diff_of):
    scenario = duel()
    del scenario["table"], scenario["sides"][0]["models"][0]["at"], scenario["sides"][1]["models"][0]["at"]
    diff = diff_of('increase Move by 1"', scenario)
    assert diff.flips[0].kind == "allowance" and diff.looked.plays == 0


def test_rules_that_fail_in_play_are_a_finding(diff_of):
    diff = diff_of("after Stay:\n    roll (1000 * 2) dice as heap")
    assert diff.flips[0].kind == "fault" and "the limit is 1,000" in diff.flips[0].after.says


def test_rules_that_fail_in_judging_an_action_are_a_finding(diff_of):
    diff = diff_of("amend action Fight:\n    add choose a from 1 to 400\n    add choose b from 1 to 400", duel())
    assert diff.flips[0].kind == "fault" and "ways to make its choices" in diff.flips[0].after.says


@pytest.mark.parametrize("name", ["times", "limit"])
def test_a_choice_may_be_named_like_a_setting_of_the_odds(diff_of, name):
    lines = f"""
        action Flurry:
            choose {name} from 2 to 3
            choose target from enemies
            roll {name} dice as blows
            if number of blows showing 6 is {name}: increase target's Wounds Lost by 1
        """
    diff = diff_of(lines, duel(), Budget(0, 0, 0, 0, odds=4, examples=False))
    assert {(shift.choices[name], shift.after.mean_fraction) for shift in diff.odds} == {("2", "1/36"), ("3", "1/216")}


def test_a_scenario_with_an_empty_side_is_played(diff_of):
    scenario = duel() | {"start": {"active": "bruiser"}}
    scenario["sides"][1]["models"] = []
    diff = diff_of('increase Move by 1"', scenario, Budget(0, 30, 1, 0, 0, examples=False))
    assert diff.flips[0].kind == "allowance"


def test_a_removal_is_named_and_not_the_draw_that_it_makes_needless(diff_of):
    scenario = duel()
    scenario["sides"][1]["models"].append({"id": "runner", **TOUGH, "at": [20, 20]})
    diff = diff_of("after Fight Result:\n    remove it", scenario, Budget(0, 100, 3, 0, 0, examples=False))
    assert [flip.title for flip in diff.flips] == ["bruiser is now removed"]


def test_a_flip_met_in_the_scenario_is_cut_down_to_a_position(diff_of):
    diff = diff_of(
        'increase Move by 1"', duel() | {"start": {"active": "bruiser"}}, Budget(0, 100, 1, 20, 0, examples=False)
    )
    assert diff.looked.positions == 0 and len(diff.flips[0].steps) == 2
    flip = diff_of("after Run:\n    increase Score by 1", budget=Budget(0, 200, 1, 40, 0, examples=False)).flips[0]
    assert sum(len(side["models"]) for side in flip.position["sides"]) == 2 and "terrain" not in flip.position


def test_only_examples_that_the_change_breaks_are_listed(diff_of):
    diff = diff_of("remove rule Gang Up", budget=Budget(0, 0, 0, 0, 0))
    assert diff.broken_examples and diff.looked.examples > len(diff.broken_examples)
    assert all(example.file.startswith(str(SHIPPED / "street-brawl")) for example in diff.broken_examples)


def test_wins_are_paired_by_seed(diff_of):
    same = diff_of("replace define character cards: units", duel(), TEXT_ONLY, matches=Matches(4, "random")).wins
    assert same.other_result == 0 and all(rate.before == rate.after for rate in same.rates)
    lines = "replace step Victory:\n    victory goes to first side"
    red = diff_of(lines, duel(), TEXT_ONLY, matches=Matches(4, "random")).wins.rates[0]
    assert (red.side, red.before, red.after) == ("Red", same.rates[0].before, 4)
    assert red.interval[0] < red.change <= red.interval[1]
