"""Mangled and invented rules give a result or a diagnostic, and those that compile can be played."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product

import yaml
from fuzzing import checked_and_played, run_cases, unless_refused
from generating import generated_attack, generated_rules, generated_scenario
from mutating import mutated_text
from squads import BARROW
from support import GAMES, ROOT, opened

from rulelang import Game, OddsError, odds
from rulelang.files.text import Files
from rulelang.game import open_from, origin_of, state_of

HOUSE_RULES = sorted((ROOT / "examples" / "house-rules").glob("*.rules"))


@cache
def battle_of(game):
    return origin_of(Game.open(game, seed=1))


def on_a_real_table(scenario):
    battle = yaml.safe_load(scenario)
    del battle["table"]
    models = [model for side in battle["sides"] for model in side.get("models", ())]
    for thing in [*battle.get("terrain", ()), *battle.get("markers", ()), *models]:
        thing.pop("at", None), thing.pop("outline", None)
    return yaml.safe_dump(battle)


def battle_with(origin, changed, house_rules, random):
    files = {**origin.files, **changed}
    if random.random() < 0.5:
        files[origin.scenario] = on_a_real_table(files[origin.scenario])
    game = unless_refused(open_from, Files(files), origin.scenario, house_rules, 1)
    return checked_and_played(game, random, 80)


def mutated_game(random):
    origin = battle_of(random.choice([*GAMES, BARROW]))
    file = random.choice(origin.rules)
    return battle_with(origin, {file: mutated_text(origin.files[file], random)}, [], random)


def mutated_house_rule(random):
    text = random.choice(HOUSE_RULES).read_text()
    game = next((game for game in GAMES if f" for {game.replace('-', ' ').title()}" in text), "kill-team")
    return battle_with(battle_of(game), {"house.rules": mutated_text(text, random)}, ["house.rules"], random)


def generated_game(random):
    rules = generated_rules(random)
    rules = mutated_text(rules, random) if random.random() < 0.3 else rules
    scenario = generated_scenario(coordinates=random.random() < 0.5, position=random.random() < 0.5)
    return checked_and_played(unless_refused(opened, scenario, rules, dice="auto"), random, 40)


class TooLong(Exception):
    pass


def played_out(game, budget):
    """The mean harm to bob by the end of ann's action, found by giving every answer through the public Game."""
    prompt, state = game.prompt, state_of(game)
    if next(budget, None) is None:
        raise TooLong
    if len(state.frames) == 1 or prompt.kind == "over":
        return Fraction(game.view()["sides"][1]["models"][0]["state"]["Hurt"]).limit_denominator(10**6)
    if prompt.expects == "faces" and prompt.die**prompt.dice > 1_000:
        raise TooLong
    rolls = product(range(1, prompt.die + 1), repeat=prompt.dice) if prompt.expects == "faces" else ()
    ways = Counter(tuple(sorted(faces)) for faces in rolls) or Counter(option.id for option in prompt.options)
    means = {}
    for answer in ways:
        (branch := game.copy()).answer(answer)
        means[answer] = played_out(branch, budget)
    if prompt.kind == "chance":
        return sum(means[answer] * count for answer, count in ways.items()) / ways.total()
    return (max if prompt.side == "Red" else min)(means.values())


def compare_odds(rules):
    """Whether the two could be compared."""
    game = opened(generated_scenario(), rules)
    try:
        exact = odds(game, "Strike", target="bob", limit=3_000)
        game.answer({"action": "Strike", "target": "bob"})
        expected = played_out(game, iter(range(600)))
    except (OddsError, TooLong):
        return False
    assert exact.mean == expected, rules
    return True


def generated_odds(random):
    return bool(unless_refused(compare_odds, generated_rules(random, table=False)))


def generated_dice(random):
    return bool(unless_refused(compare_odds, generated_attack(random)))


def test_mutated_games():
    assert set(run_cases(mutated_game, 16)) == {True, False}


def test_mutated_house_rules():
    assert False in run_cases(mutated_house_rule, 10)


def test_generated_games():
    assert set(run_cases(generated_game, 40)) == {True, False}


def test_exact_odds_agree_with_playing_every_branch():
    assert True in run_cases(generated_odds, 30)


def test_coarse_dice_agree_with_rolling_every_face():
    assert True in run_cases(generated_dice, 40)
