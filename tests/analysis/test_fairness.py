"""Whether two forces are even, and whether a house rule shifts that."""

import json

import pytest
from frontends.command_line import run, run_json

import rulelang
from rulelang.analysis.fairness import Estimate

DUEL = """game Toss:
    each round:
        for each side:
            for each of its models:
                step Activation: take actions
        if round is 3: victory goes to sides with highest Score
stats of models:
    Aim: a target roll
state of sides:
    Score: a number
trait Lucky for models
action Throw:
    not after Throw
    roll 3 dice as toss
    increase Score by number of toss showing Aim
action Rest:
    only if round is 9
    increase Score by 1
"""


@pytest.fixture
def toss(tmp_path):
    def write(red="4+", blue="4+", more=""):
        sides = [
            {"name": name, "models": [{"id": id, "at": [x, 5], "stats": {"Aim": aim}, "traits": traits}]}
            for name, id, x, aim, traits in (("Red", "ann", 2, red, ["Lucky"]), ("Blue", "bob", 8, blue, []))
        ]
        (tmp_path / "toss.rules").write_text(DUEL + more)
        battle = {"rules": "toss.rules", "table": {"width": 10, "depth": 10}, "sides": sides}
        (tmp_path / "battle.yaml").write_text(json.dumps(battle))
        return tmp_path / "battle.yaml"

    return write


def fair(scenario, **more):
    return rulelang.fairness(scenario, **{"games": 24, "seed": 1, "workers": 1, **more})


def diff(scenario, lines, *more):
    (house_rule := scenario.parent.parent / "mine.rules").write_text(f"house rule Mine:\n    {lines}\n")
    call = "diff", scenario, "--with", house_rule, "--games", 24, "--workers", 1, *more
    return run_json(*call)["wins"], run(*call).out.splitlines()[1].strip()


def test_the_better_force_is_found_and_no_seat_is_blamed(toss):
    result = fair(toss(blue="3+"))
    assert (result.favours, result.first_seat.leans) == ("Blue", 0)
    assert result.force.margin.interval[0] < -1.5 < result.force.margin.interval[1] < 0


def test_the_first_seats_edge_is_told_apart_from_the_forces(toss):
    head_start = "rule Head Start:\n    before Activation:\n        let opener be first of sides\n"
    result = fair(toss(more=head_start + "        increase opener's Score by 1\n"))
    assert (result.favours, result.force.share.mean, result.first_seat.leans) == (None, 0.5, 1)


def test_a_model_faces_as_the_one_whose_place_it_takes(toss):
    glare = "if first enemy is in its front 90 degrees: increase Score by 9"
    scenario = toss(more=f"rule Glare:\n    before Activation:\n        {glare}\n")
    battle = json.loads(scenario.read_text())
    for side, facing in zip(battle["sides"], ("east", "north"), strict=True):
        side["models"][0]["facing"] = facing
    scenario.write_text(json.dumps(battle))
    result = fair(scenario, games=12)
    assert (result.favours, result.first_seat.leans) == (None, 1)


def test_a_game_that_a_neutral_side_wins_favours_neither_force(toss):
    scenario = toss(more="neutral side Vermin\nrule Doom:\n    after Activation: victory goes to Vermin\n")
    result = fair(scenario, bot="random")
    assert (result.favours, result.first_seat.leans) == (None, 0)
    assert result.as_data()["wins"] == {"Red": 0, "Blue": 0, "Vermin": 24}


def test_it_stops_once_the_interval_is_narrow_enough(toss):
    result = fair(toss(blue="3+"), games=2_000, within=0.5)
    assert result.ending == "narrow enough" and result.force.margin.reach <= 0.5 and result.played < 200


def test_the_workers_make_no_difference(toss):
    assert fair(toss(), games=8).as_data() == fair(toss(), games=8, workers=2).as_data()


def test_an_interval_is_students():
    assert Estimate.of_amounts([1, 2, 3, 4, 5]).interval == pytest.approx((1.037, 4.963), abs=0.01)


def test_one_more_to_hit_for_one_side_favours_it(toss):
    wins, opening = diff(toss(), "while Lucky: improve Aim by 1")
    assert (wins["favours"], wins["bot"], wins["unused"], opening) == ("Red", "planner", [], "It favours Red.")


def test_a_house_rule_that_changes_nothing_favours_nobody(toss):
    wins, _ = diff(toss(), "while Lucky: limit Aim to at best 2+")
    assert (wins["favours"], wins["other_result"], wins["force"]["margin"]["mean"]) == (None, 0, 0)


@pytest.mark.parametrize(("more", "unused"), [("", "Mine"), ("\n    while Lucky: improve Aim by 1", "Rest")])
def test_the_report_opens_with_a_change_that_no_game_used(toss, more, unused):
    wins, opening = diff(toss(), "amend action Rest:\n        add increase Score by 5" + more)
    assert wins["unused"] == [unused] and opening.startswith(
        f"The bots never used {unused}, so these games tell nothing"
    )


def test_the_command_gives_its_verdict_first(toss):
    call = "fair", toss(blue="3+"), "--games", 24, "--seed", 1, "--workers", 1
    assert run(*call).out.startswith("The forces are not even: Blue is the stronger.")
    assert run_json(*call)["favours"] == "Blue"


@pytest.mark.parametrize(
    ("wrong", "said"),
    [
        (["tin-watch"], "between two sides"),
        (["examples/positions/duel.yaml"], "this is a position"),
        (["last-nerve", "--within", "narrow"], "is not a width"),
        (["last-nerve", "--bot", "clever"], "no bot called"),
    ],
)
def test_a_wrong_call_is_refused_before_any_game(wrong, said):
    result = run("fair", *wrong)
    assert result.status == 2 and said in result.err
