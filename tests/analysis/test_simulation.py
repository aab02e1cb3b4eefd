"""Runs of games: the same for a seed wherever they are played, and counted from what happened in them."""

import socket
import sys
from collections import Counter
from pathlib import Path

import pytest
from support import GAMES, POSITIONS, YARD, opened, play, yard, yard_scenario

from rulelang import Game, bot
from rulelang.analysis.bots import BOTS
from rulelang.analysis.simulation import ClusterError, Rate, SimulationError, simulate
from rulelang.analysis.simulation.usage import usage_of
from rulelang.engine.prompts.prompt import Choice
from rulelang.game import state_of

EXTRAS = """
rule Spite:
    after Blow:
        increase Score by number of blow showing 6
rule Second Wind:
    after Blow:
        may reroll any of blow showing 1
rule Fury:
    during Strike:
        increase Might by 1
rule Weary:
    during Strike:
        not after Strike
rule Armour for models:
    after Harm:
        reduce target's Hurt by 1
rule Far Off:
    after Blow:
        if Hurt is above 1000: increase Score by 1
"""
JAM = "rule Jam:\n    after Blow:\n        if total of blow is at least 10: roll (Might * 1000) dice as heap\n"


def uses(*answers):
    """Of a game in which ann gives these answers, and then nobody does anything."""
    game = yard(EXTRAS)
    start = state_of(game)
    play(game, *answers)
    while game.prompt.kind != "over":
        game.answer("end")
    return usage_of(start, game.history)


def test_an_offer_counts_only_when_it_is_taken_and_a_test_only_when_it_holds():
    taken, declined = uses("Strike", [1, 2, 3], [1], [4]), uses("Strike", [1, 2, 3], "none")
    assert taken.fired == {"Spite": 1, "Second Wind": 1, "Fury": 1}
    assert declined.fired == {"Spite": 1, "Fury": 1}
    assert taken.actions == {"Strike": 1}


def test_a_rule_that_forbids_is_counted_where_it_rules_something_out():
    assert uses("Strike", [2, 2, 2]).forbade == {"Weary": 1}
    assert uses() == ({}, {}, {})


SHOT = 'define reach: 2"\naction Shot:\n    choose target from enemies\n    {}\n    nothing\n'
NEAR, FAR = "only if target is within reach", "not if target is within reach"


def modifier(name, change):
    return f"rule {name}:\n    {change}\n"


@pytest.mark.parametrize(
    ("clause", "bob", "rules", "forbidders"),
    [
        (NEAR, 15, [modifier("Long", 'increase reach by 1"')], set()),
        (NEAR, 15, ['house rule Long:\n    replace define reach: 3"\n'], set()),
        (NEAR, 15, ['house rule Long:\n    define extra: 1"\n    increase reach by extra\n'], set()),
        (NEAR, 15, [modifier("Short", 'reduce reach by 1"')], set()),
        (NEAR, 8, [modifier("Short", 'reduce reach by 2"'), modifier("Long", 'increase reach by 1"')], {"Short"}),
        (NEAR, 8, [modifier("Short", 'reduce reach by 1"'), modifier("Dim", 'reduce reach by 1"')], {"Short", "Dim"}),
        (NEAR, 7, [modifier("Short", 'reduce reach by 1"'), modifier("Dim", 'reduce reach by 1"')], {"Short", "Dim"}),
        (FAR, 9, [modifier("Long", 'increase reach by 1"')], {"Long"}),
    ],
)
def test_a_modifier_forbids_only_where_it_makes_the_clause_fail(clause, bob, rules, forbidders):
    game = yard(SHOT.format(clause), *rules, blue={"at": [bob, 5]})
    start = state_of(game)
    while game.prompt.kind != "over":
        game.answer("end")
    assert set(usage_of(start, game.history).forbade) == forbidders


def test_what_a_bot_only_looks_at_is_not_counted(monkeypatch):
    def dreamer(game):
        if "Strike" in [action.name for action in game.actions() if not action.reasons]:
            game.copy().answer("Strike")
        return "end"

    monkeypatch.setitem(BOTS, "dreamer", lambda random: dreamer)
    result = simulate(yard(EXTRAS), games=2, seed=1, bots="dreamer", workers=1)
    assert result.never_fired == ["Spite", "Second Wind", "Fury", "Weary", "Armour", "Far Off"]
    assert result.draws == Rate(2, 2) and result.lengths == {"rounds": (2, 2, 2), "actions": (0, 0, 0)}


def test_a_house_rule_is_counted_by_the_lines_that_it_wrote():
    amending = "house rule Bruises:\n    amend step Harm:\n        add increase Hurt by 1\n"
    result = simulate(yard(amending), games=5, seed=1, bots="random", workers=1)
    assert result.rules["Bruises"].times == result.actions["Strike"].times > 0


@pytest.mark.parametrize("name", GAMES)
def test_a_game_is_the_one_that_its_seed_gives_and_its_actions_are_those_in_its_log(name):
    result = simulate(name, games=1, seed=1, bots="random", workers=1)
    seed = simulate(name, games=1, seed=1, bots="random", workers=1, max_answers=1).failures[0].seed
    game = Game.open(name, seed=seed)
    players = {side: bot("random", seed + index) for index, side in enumerate(game.sides)}
    while game.prompt.kind != "over":
        game.answer(players[game.prompt.side](game))
    logged = Counter(event.data["name"] for event in game.events() if event.kind == "action")
    assert {name: use.times for name, use in result.actions.items() if use.times} == logged
    assert result.winners == {1: game.prompt.winner} and result.lengths["rounds"].most == game.view()["round"]


def test_questions_about_a_real_table_are_replayed():
    result = simulate(POSITIONS / "real-table.yaml", games=5, seed=1, bots="random", workers=1)
    assert result.finished == 5 and result.actions["Shoot"].times > 0


def test_a_seed_gives_the_same_result_however_many_workers_run():
    def run(workers, seed=3):
        bots = {"Red": "greedy", "blue": "random"}
        return simulate(POSITIONS / "gang-up.yaml", games=6, seed=seed, bots=bots, workers=workers).as_data()

    assert run(1) == run(2)
    assert run(1)["actions"] != run(1, seed=4)["actions"]


@pytest.mark.parametrize(
    ("rate", "interval"), [(Rate(81, 263), (0.2553, 0.3662)), (Rate(0, 20), (0, 0.1611)), (Rate(0, 0), (0, 1))]
)
def test_wilson_intervals(rate, interval):
    assert rate.interval == pytest.approx(interval, abs=1e-4)


def test_a_game_that_fails_is_saved_just_before_and_the_run_goes_on(tmp_path):
    result = simulate(yard(JAM), games=20, seed=1, bots="random", workers=1, failures=tmp_path / "new")
    assert result.played == 20 and 0 < result.finished < 20
    assert sum(rate.games for rate in (*result.wins.values(), result.draws)) == result.finished
    failure = next(failure for failure in result.failures if "answer Strike" in failure.message)
    assert failure.kind == "failed" and "1.rules:3" in failure.message
    with pytest.raises(Exception, match="dice"):
        Game.load(failure.save).answer("Strike")


def test_a_game_without_an_end_is_stuck_and_no_earlier_save_is_replaced(tmp_path):
    game = opened(yard_scenario(), YARD.replace("round is 2", "round is 0"))
    runs = [simulate(game, games=1, seed=1, bots="random", failures=tmp_path, max_answers=30) for _ in range(2)]
    assert [Path(run.failures[0].save).name for run in runs] == ["seed-1-game-1.json", "seed-1-game-1-2.json"]
    assert runs[0].failures[0].kind == "stuck" and "after 30 answers" in runs[0].failures[0].message
    assert Game.load(runs[0].failures[0].save).view()["round"] > 2


def test_a_prompt_with_no_answer_is_stuck(monkeypatch):
    game = yard()
    monkeypatch.setattr(Choice, "checked", lambda self, candidate: None)
    [failure] = simulate(game, games=1, bots="random", workers=1).failures
    assert failure.kind == "stuck" and failure.message.endswith('choose an action" has no answer')


def test_a_folder_that_cannot_be_written_does_not_stop_the_run(tmp_path):
    (tmp_path / "file").write_text("mine")
    result = simulate(yard(), games=2, bots="random", workers=1, failures=tmp_path / "file", max_answers=1)
    assert [failure.save for failure in result.failures] == [None, None] and "cannot be saved" in result.fault


def test_an_interrupted_run_is_the_start_of_the_whole_one():
    def interrupt(result):
        if result.played == 3:
            raise KeyboardInterrupt

    cut = simulate(yard(EXTRAS), games=50, seed=1, bots="random", workers=1, progress=interrupt)
    whole = simulate(yard(EXTRAS), games=3, seed=1, bots="random", workers=1)
    assert cut.interrupted and (cut.winners, cut.rules) == (whole.winners, whole.rules)


@pytest.mark.parametrize(
    ("wrong", "message"),
    [
        ({"games": 0}, "from 1 to 1,000,000"),
        ({"workers": 0}, "from 1 to 256"),
        ({"games": 2.5}, "a whole number"),
        ({"max_answers": -1}, "number of answers"),
        ({"bots": "gredy"}, "did you mean greedy"),
        ({"bots": {"Green": "random"}}, "Red and Blue"),
        ({"house_rules": ["a.rules"]}, "carries its own rules"),
    ],
)
def test_wrong_calls(wrong, message):
    with pytest.raises(SimulationError, match=message):
        simulate(yard(), **wrong)


def test_a_dask_cluster_plays_the_same_games_from_texts_alone(tmp_path, monkeypatch):
    from distributed import LocalCluster

    monkeypatch.setattr("rulelang.analysis.simulation.workers._SECONDS_TO_ANSWER", 1)
    game, quiet = (
        yard(EXTRAS, JAM),
        {"dashboard_address": None, "scheduler_kwargs": {"dashboard_address": "127.0.0.1:0"}},
    )
    with LocalCluster(
        n_workers=0, threads_per_worker=2, host="127.0.0.1", local_directory=tmp_path, **quiet
    ) as cluster:
        with pytest.raises(ClusterError, match="has no workers"):
            simulate(game, cluster=cluster.scheduler_address)
        cluster.scale(1)
        cluster.wait_for_workers(1)
        there = simulate(game, games=20, seed=1, bots="random", cluster=cluster.scheduler_address)
    assert there.failures and there.finished
    assert there.as_data() == simulate(game, games=20, seed=1, bots="random", workers=1).as_data()


def test_a_cluster_that_cannot_be_used_is_refused(monkeypatch):
    monkeypatch.setattr("rulelang.analysis.simulation.workers._SECONDS_TO_ANSWER", 0.3)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{deaf.getsockname()[1]}"
        with pytest.raises(ClusterError, match=f"no Dask scheduler answers at {address}"):
            simulate(yard(), cluster=address)
        with pytest.raises(ClusterError, match="is not the address of a scheduler"):
            simulate(yard(), cluster=address.replace("tcp", "pigeon"))
        monkeypatch.setitem(sys.modules, "distributed", None)
        with pytest.raises(ClusterError, match=r"pip install \"\.\[cluster\]\""):
            simulate(yard(), cluster=address)
