"""Each shipped game as a PettingZoo environment."""

import json

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test
from support import GAMES, POSITIONS, YARD, yard_scenario

import rulelang

# PettingZoo advises against what any game with sides and masks has, such as a dict for an observation.
pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


@pytest.mark.parametrize("name", GAMES)
def test_it_passes_pettingzoos_own_tests(name):
    api_test(rulelang.environment(name), num_cycles=40)
    seed_test(lambda: rulelang.environment(name), num_cycles=20)


def test_a_game_ends_with_a_reward_for_the_winner():
    env, rewards = rulelang.environment("last-nerve"), {}
    env.reset(seed=2)
    for agent in env.agent_iter():
        observation, rewards[agent], is_over, _, _ = env.last()
        env.step(None if is_over else int(np.flatnonzero(observation["action_mask"])[0]))
    winner = env.game.prompt.winner
    assert rewards == {side: 0 if winner is None else 1 if side == winner else -1 for side in ("Red", "Blue")}


def test_an_observation_holds_only_its_sides_knowledge(tmp_path):
    def seen(bid):
        scenario = yard_scenario(rules="yard.rules")
        scenario["sides"][1]["state"] = {"Bid": bid}
        (tmp_path / "yard.rules").write_text(YARD + "state of sides:\n    Bid: a number, secret\n")
        (tmp_path / "battle.yaml").write_text(json.dumps(scenario))
        env = rulelang.environment(tmp_path / "battle.yaml")
        return [env.observe(side)["observation"].tolist() for side in ("Red", "Blue")]

    (red, blue), (red_again, blue_again) = seen(1), seen(2)
    assert red == red_again and blue != blue_again


def test_an_action_that_the_mask_leaves_out_is_refused():
    env = rulelang.environment(POSITIONS / "after-charge.yaml")
    with pytest.raises(rulelang.IllegalAnswer):
        env.step(env.action_names.index("Dash"))
