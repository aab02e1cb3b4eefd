"""A save opens where it was left, even if its play relied on a fault that has since been corrected."""

import json
import pickle
import sqlite3

import pytest
from frontends.command_line import run
from frontends.http_server import Kept, Server, ok
from support import YARD, hurt, play, yard, yard_scenario

from rulelang import Game, RulesError
from rulelang.compiler.old_readings import CORRECTIONS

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
}


def first_release_save(rules, *answers):
    """As that release wrote it: with no list of corrections."""
    save = yard(rules).as_save()
    del save["corrections"]
    history = [{"prompt": name, "side": "Red", "value": value, "asked": True} for name, value in answers]
    return {**save, "history": history}


def test_every_correction_has_a_fault_here():
    assert FAULTS.keys() == CORRECTIONS.keys()


@pytest.mark.parametrize("name", FAULTS)
def test_a_new_game_is_corrected_and_its_save_says_so(name):
    rules, _, now = FAULTS[name]
    game = yard(rules)
    play(game, "Probe")
    loaded = Game.load(game.as_save())
    assert (hurt(loaded, "ann"), loaded.notices) == (now, [])
    assert loaded.as_save()["corrections"] == list(CORRECTIONS)


@pytest.mark.parametrize("name", FAULTS)
def test_an_old_save_that_relied_on_a_fault_keeps_it_and_says_so(name):
    rules, was, _ = FAULTS[name]
    game = Game.load(first_release_save(rules, ("action", "Probe")))
    for opened in (game, Game.load(game.as_save()), pickle.loads(pickle.dumps(game))):
        assert hurt(opened, "ann") == was
        [notice] = opened.view()["notices"]
        assert CORRECTIONS[name].says in notice
        assert set(opened.as_save()["corrections"]) == set(CORRECTIONS) - {name}


@pytest.mark.parametrize("name", FAULTS)
def test_an_old_save_that_did_not_rely_on_it_goes_on_corrected(name):
    rules, _, now = FAULTS[name]
    game = Game.load(first_release_save(rules))
    play(game, "Probe")
    assert (hurt(game, "ann"), game.notices) == (now, [])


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
