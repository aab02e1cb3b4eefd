"""A save opens where it was left, even if its play relied on a fault that has since been corrected."""

import json
import pickle
import sqlite3

import pytest
from frontends.command_line import run
from frontends.http_server import Kept, Server, ok
from support import YARD, hurt, model, opened, option_ids, play, yard, yard_scenario

from rulelang import Game, IllegalAnswer, RulesError
from rulelang.compiler.old_readings import CORRECTIONS
from rulelang.game import _replayed, origin_of

# For each correction: rules in which the action Probe sets ann's Hurt, to what it did and to what it does now.
FAULTS = {
    "own names win": (
        "define other: Might is above 9\naction Probe:\n    set Hurt to 5 + number of other models\n",
        6,
        5,
    ),
    "removed new pieces": (
        """\
rule Flag for markers:
    measures 1" by 1"
action Probe:
    put Flag at 2" across 2" deep
    remove all Flag markers
    set Hurt to 5 + number of removed markers
""",
        5,
        6,
    ),
    "counts as while": (
        """\
rule Wary for models:
    while Might is above 9:
        counts as Tough
action Probe:
    set Hurt to 5 + number of Tough models
""",
        6,
        5,
    ),
    "their own": (
        'define sturdy: called "ann"\naction Probe:\n    set Hurt to 5 + number of sides that have no sturdy model\n',
        5,
        6,
    ),
    "a unit's weapons": ("define arms: number of weapons\naction Probe:\n    set Hurt to 5 + its unit's arms\n", 6, 5),
    "weapons of the fallen": (
        """\
action Probe:
    let foe be first of enemies
    remove foe
    set Hurt to 5
    for each gun among foe's weapons: increase Hurt by 1
""",
        5,
        6,
    ),
    "the removed by name": (
        """\
action Probe:
    remove enemies
    let fallen be removed models
    set Hurt to 5
    for each ghost among fallen: increase Hurt by 1
""",
        5,
        6,
    ),
    "removed or not": (
        """\
action Probe:
    remove enemies
    set Hurt to 5
    if any enemy is (removed and not Tough):
        for each other among models that are (removed or Tough): increase Hurt by 1
""",
        5,
        6,
    ),
    "resets on leaving": (
        """\
state of models:
    Dazed: a number, resets after its Inner
rule Cut Short:
    after Inner: end Outer
action Probe:
    step Outer:
        step Inner: set Dazed to 1
    set Hurt to 5 + Dazed
""",
        6,
        5,
    ),
    "put at the fallen": (
        """\
action Probe:
    let foe be first of enemies
    remove foe
    put it at foe
    set Hurt to 5 + number of models within 1" of foe
""",
        5,
        6,
    ),
    "fallen units": (
        """\
action Probe:
    let squad be (first of enemies)'s unit
    remove squad
    set Hurt to 5 + number of models within 3" of squad
""",
        5,
        6,
    ),
    "best roll of nobody": (
        "action Probe:\n    set Hurt to 5 + number of enemies with Aim above (lowest Aim of friends - 1)\n",
        6,
        5,
    ),
    "an option itself": (
        """\
action Probe:
    set Hurt to 4
    choose repeatedly:
        option Once:
            not after itself
            only if Hurt is below 6
            increase Hurt by 1
""",
        6,
        5,
    ),
    "with that one": (
        """\
action Wave:
    choose weapon from weapons
action Probe:
    perform Wave with first weapon as weapon
    set Hurt to 5
    for each weapon among weapons:
        if after Wave with weapon: increase Hurt by 1
""",
        7,
        6,
    ),
    "across a join": ("action Probe:\n    set Hurt to 5\n    if wholly inside Low terrain: set Hurt to 6\n", 5, 6),
    "flat markers": (
        """\
rule Flag for markers:
    measures 3" by 0"
action Probe:
    put Flag at 15" across 14.5" deep
    set Hurt to 5 + number of Flag markers
""",
        5,
        6,
    ),
}
WALL = {"id": "wall", "height": 2, "outline": [[14, 15], [16, 15], [16, 16], [14, 16]]}
BOG = {"id": "bog", "traits": ["Low"], "passable": True, "outline": [[3, 3], [7, 3], [7, 7], [3, 7]]}
RED, BLUE = yard_scenario()["sides"]
ARMED = {**RED["models"][0], "id": "amy", "at": [2, 2], "weapons": [{"name": "Club"}]}
SCENARIOS = {
    "counts as while": {"red": {"traits": ["Wary"]}},
    "with that one": {"red": {"weapons": [{"name": "Club"}, {"name": "Axe"}]}},
    "across a join": {
        "red": {"at": [7, 5]},
        "blue": {"at": [15, 5]},
        "terrain": [BOG, {**BOG, "id": "fen", "outline": [[7, 3], [11, 3], [11, 7], [7, 7]]}],
    },
    "flat markers": {"terrain": [WALL]},
    "weapons of the fallen": {"blue": {"weapons": [{"name": "Club"}]}},
    "a unit's weapons": {"sides": [{**RED, "models": [*RED["models"], ARMED]}, BLUE]},
}
# These take more than one answer to show, so each has a test of its own below.
IN_PLAY = {
    "crossing from inside",
    "hooked at the edge",
    "priced where it begins",
    "positions in turn",
    "facts are kept",
    "positions heed hooks",
    "positions name things",
}


def first_release_save(rules, *answers, **scenario):
    """As that release wrote it: with no list of corrections."""
    save = yard(rules, **scenario).as_save()
    del save["corrections"]
    history = [{"prompt": name, "side": "Red", "value": value, "asked": True} for name, value in answers]
    return {**save, "history": history}


def test_every_correction_has_a_fault_here():
    assert FAULTS.keys() | IN_PLAY == CORRECTIONS.keys()


@pytest.mark.parametrize("name", FAULTS)
def test_a_new_game_is_corrected_and_its_save_says_so(name):
    rules, _, now = FAULTS[name]
    game = yard(rules, **SCENARIOS.get(name, {}))
    play(game, "Probe")
    loaded = Game.load(game.as_save())
    assert (hurt(loaded, "ann"), loaded.notices) == (now, [])
    assert loaded.as_save()["corrections"] == list(CORRECTIONS)


@pytest.mark.parametrize("name", FAULTS)
def test_an_old_save_that_relied_on_a_fault_keeps_it_and_says_so(name):
    rules, was, _ = FAULTS[name]
    game = Game.load(first_release_save(rules, ("action", "Probe"), **SCENARIOS.get(name, {})))
    for loaded in (game, Game.load(game.as_save()), pickle.loads(pickle.dumps(game))):
        assert hurt(loaded, "ann") == was
        [notice] = loaded.view()["notices"]
        assert CORRECTIONS[name].says in notice
        assert set(loaded.as_save()["corrections"]) == set(CORRECTIONS) - {name}


# A trait is part of the position, so `counts as` is relied on from the start.
@pytest.mark.parametrize("name", [name for name in FAULTS if name != "counts as while"])
def test_an_old_save_that_did_not_rely_on_it_goes_on_corrected(name):
    rules, _, now = FAULTS[name]
    game = Game.load(first_release_save(rules, **SCENARIOS.get(name, {})))
    play(game, "Probe")
    assert (hurt(game, "ann"), game.notices) == (now, [])


def as_first_released(game):
    """The same text, to be played with none of the corrections."""
    return _replayed(origin_of(game)._replace(corrections=()), [])


def saved_and_loaded(game, correction):
    loaded = Game.load(game.as_save())
    assert [CORRECTIONS[correction].says in notice for notice in loaded.notices] == [True]
    return loaded


def test_crossing_is_set_off_from_inside_a_piece():
    new = yard("rule Mud:\n    after Crossing: increase Hurt by 1\n", terrain=[BOG])
    old = as_first_released(new)
    for game in (new, old):
        play(game, "Walk", [5, 9])
    assert (hurt(new, "ann"), hurt(saved_and_loaded(old, "crossing from inside"), "ann")) == (1, 0)


@pytest.mark.parametrize(("path", "stopped"), [([5, 9], 5), ([[5, 5.5], [5, 9]], 5.5)])
def test_a_move_that_ends_before_a_crossing_stops_at_the_piece(path, stopped):
    rules = "rule Boggy for terrain:\n    counts as Passable\n    before Crossing: end Moving\n"
    new = yard(rules, terrain=[{"id": "bog", "traits": ["Boggy"], "rectangle": [[3, 7], [7, 8]]}])
    old = as_first_released(new)
    for game in (new, old):
        play(game, "Walk", path)
    assert model(new, "ann")["at"][:2] == [5, 6.5]
    assert model(saved_and_loaded(old, "hooked at the edge"), "ann")["at"][:2] == [5, stopped]


def test_a_price_is_tested_where_its_leg_begins():
    ledge = {"id": "ledge", "height": 3, "outline": [[0, 7], [20, 7], [20, 12], [0, 12]]}
    new = yard('rule Leg Up:\n    while within 1" of any terrain:\n        allow Climbing for 0"\n', terrain=[ledge])
    old = as_first_released(new)
    play(new, "Walk", [5, 7.6, 3])
    assert model(new, "ann")["at"] == [5, 7.6, 3]
    with pytest.raises(IllegalAnswer):
        play(old, "Walk", [5, 7.6, 3])


def test_a_position_starts_at_its_models_own_turn():
    rules = YARD.replace("for each of its models:", "for each rank among 1 to 2:").replace(
        "            do Activation", "            for each of its models with a Might of rank: do Activation"
    )
    new = opened(yard_scenario(), rules)
    old = as_first_released(new)
    for game in (new, old):
        game.answer(game.prompt.options[-1].id)
    assert (new.prompt.side, saved_and_loaded(old, "positions in turn").prompt.side) == ("Blue", "Red")


def test_a_position_starts_in_a_hook_only_if_it_applies():
    rules = "rule Wild for models:\n    instead of Activation:\n        take actions: must end after Strike\n"
    tame, wild = yard(rules), yard(rules, red={"traits": ["Wild"]})
    old = saved_and_loaded(as_first_released(tame), "positions heed hooks")
    assert ["end" in option_ids(game) for game in (tame, wild, old)] == [True, False, False]


def test_a_position_keeps_in_state_the_thing_that_a_line_on_its_way_names():
    rules = "state of the game:\n    Mover: a model\nrule Note:\n    before Activation: set Mover to it\n"
    new = yard(rules + "action Probe:\n    if Mover is it: increase Hurt by 1\n", start={"active": "ann"})
    old = as_first_released(new)
    for game in (new, old):
        play(game, "Probe")
    assert (hurt(new, "ann"), hurt(saved_and_loaded(old, "positions name things"), "ann")) == (1, 0)


def test_a_real_table_keeps_an_answer_about_others_when_a_model_moves():
    scenario = yard_scenario(table=None, markers=[{"id": "flag"}])
    for side in scenario["sides"]:
        del side["models"][0]["at"]
    rules = 'action Probe:\n    if first of enemies is within 2" of first of markers: increase Hurt by 1\n'
    new = opened(scenario, YARD, rules)
    old = as_first_released(new)
    for game in (new, old):
        play(game, "Probe", "yes", "Walk", "done", "Probe")
    assert (new.prompt.kind, saved_and_loaded(old, "facts are kept").prompt.kind) == ("choice", "question")


def test_a_word_that_the_language_gained_later_gives_way_in_an_old_save():
    rules = "step Cast means role (part):\n    set Hurt to part\naction Probe:\n    role 4\n"
    assert hurt(Game.load(first_release_save(rules, ("action", "Probe"))), "ann") == 4


def test_a_name_that_is_still_to_be_used_counts_as_part_of_the_position():
    rules = "define other: Might is above 9\naction Probe:\n    let crowd be number of other models\n"
    game = Game.load(first_release_save(rules + "    roll 1 die as luck\n    set Hurt to crowd\n", ("action", "Probe")))
    play(game, 4)
    assert (hurt(game, "ann"), len(game.notices)) == (1, 1)


def test_an_answer_that_a_correction_would_refuse_is_kept():
    rules = (
        "define other: Might is above 9\naction Probe:\n    only if number of other models is 1\n    set Hurt to 3\n"
    )
    assert hurt(Game.load(first_release_save(rules, ("action", "Probe"))), "ann") == 3


def test_a_correction_that_would_change_only_what_is_on_offer_is_told_of():
    rules = "define other: Might is above 9\naction Probe:\n    only if number of other models is 1\n"
    game = Game.load(first_release_save(rules))
    assert "Probe" in option_ids(game) and len(game.notices) == 1


def test_a_correction_from_a_later_release_is_refused_by_name():
    with pytest.raises(RulesError, match="newer rulelang"):
        Game.load({**yard().as_save(), "corrections": ["one to come"]})


def test_the_command_line_says_so(tmp_path):
    (tmp_path / "old.json").write_text(json.dumps(first_release_save(FAULTS["own names win"][0], ("action", "Probe"))))
    assert "without a correction" in run("actions", tmp_path / "old.json").err


def test_a_servers_old_game_keeps_the_corrections_that_it_takes_on(tmp_path):
    rules, _, now = FAULTS["own names win"]
    files = {"game.rules": YARD + rules, "battle.yaml": json.dumps({**yard_scenario(), "rules": "game.rules"})}
    with Server(tmp_path / "games.sqlite") as server:
        created = ok(server.post("games", files=files, scenario="battle.yaml"))
    with sqlite3.connect(tmp_path / "games.sqlite") as database:
        database.execute("UPDATE games SET origin = json_remove(origin, '$.corrections')")
    database.close()
    with Server(tmp_path / "games.sqlite") as server:
        ok(Kept(server, created).answer("Red", "Probe"))
    with Server(tmp_path / "games.sqlite") as server:
        view = Kept(server, created).state()["view"]
    assert (view["sides"][0]["models"][0]["state"]["Hurt"], view.get("notices")) == (now, None)
