"""The force that a finished game writes, and the next game that it plays."""

import pytest
import yaml
from squads import BARROW
from support import played

from rulelang import Game, IllegalAnswer, RulesError

FORCE = """\
name: Old Crew
state: {Loot: 4}
profiles:
  Digger:
    base: 25mm
    stats: {Pace: 4, Aim: 2}
    weapons: [{name: Bow, stats: {Shots: D2+1, Bands: {6: 1, 12: 0}}}]
units:
  diggers: {state: {Orders: 1}}
models:
  - {id: ann, profile: Digger, unit: ann, traits: [Banner], state: {Renown: 2, Hurt: 1}}
  - {id: squire, profile: Digger, unit: ann, traits: [Keen 1], stats: {Aim: 3}}
  - {id: digger, profile: Digger, unit: diggers, count: 2}
"""
RIVALS = {"name": "Blue", "models": [{"id": "bea", "stats": {"Pace": 4, "Aim": 2}}, {"id": "pet", "traits": ["Wolf"]}]}


@pytest.fixture
def after(tmp_path):
    """A game on a real table in which nothing happens but these lines, said of Red."""

    def play(*lines, force="crew.yaml", **red):
        (tmp_path / "crew.yaml").write_text(FORCE)
        story = "".join(f"\n            {line}" for line in lines or ["nothing"])
        rules = f'house rule Story:\n    instead of Battle:\n        for each of sides called "Red":{story}\n'
        (tmp_path / "story.rules").write_text(rules + "    remove phase Muster\n")
        sides = [{"name": "Red", "force": str(force), **red}, RIVALS]
        (tmp_path / "battle.yaml").write_text(yaml.safe_dump({"rules": str(BARROW), "sides": sides}))
        return played(Game.open(tmp_path / "battle.yaml", [tmp_path / "story.rules"], seed=3))

    return play


def red(game):
    return yaml.safe_load(game.forces()[0].text)


def entries(game):
    return {model.pop("id"): model for model in red(game)["models"]}


def test_a_quiet_game_gives_the_force_back_with_what_is_kept(after):
    expected = yaml.safe_load(FORCE)
    for model in expected["models"]:
        model["state"] = {**model.get("state", {}), "Renown": model.get("state", {}).get("Renown", 0) + 1}
    assert red(after("for each of its models: increase Hurt by 1")) == expected


def test_gains_and_losses_last_but_a_lent_weapon_does_not(after):
    models = entries(
        after(
            'for each of its models called "squire":',
            "    it gains a Sling",
            "    it gains Keen 2",
            'for each of its models called "digger-2": it gains Banner',
            'for each of its models called "ann": it loses Banner',
        )
    )
    assert models["squire"]["weapons"] == [{"name": "Sling", "traits": ["Sling"]}]
    assert (models["squire"]["traits"], models["digger-2"]["traits"]) == (["Keen 2"], ["Banner"])
    assert "traits" not in models["ann"] and "weapons" not in models["digger-2"]


def test_a_weapon_that_changes_hands_gets_a_name_of_its_own(after):
    giver, taker = (f'(first of its models called "{id}")' for id in ("digger-1", "squire"))
    models = entries(after(f"let bow be first of {giver}'s weapons", f"bow joins {taker}"))
    assert [weapon["name"] for weapon in models["squire"]["weapons"]] == ["Bow", "Bow (2)"]
    assert "weapons" not in models["digger-1"]


def test_models_come_and_go(after):
    game = after(
        "place a new Wolf",
        'for each of its models called "digger-1": it leaves its force',
        'for each of its models called "squire": it joins Wilds',
        'let captive be first of models called "bea"',
        "captive joins it",
    )
    assert list(entries(game)) == ["ann", "digger-2", "bea", "wolf-1"]
    assert "# New: bea and wolf-1.\n# Gone: squire and digger-1.\n" in game.forces()[0].text
    assert "bea" not in str(yaml.safe_load(game.forces()[1].text))


def test_a_removed_model_returns_to_the_unit_that_it_was_listed_in(after):
    game = after('for each of its models called "squire":', "    it leaves its unit", "    remove it")
    assert entries(game)["squire"]["unit"] == "ann"


def test_what_a_scenario_changes_for_one_battle_is_left_out(after):
    knife = {"name": "Knife", "stats": {"Shots": 1}}
    changes = {"id": "ann", "stats": {"Pace": 9}, "traits": ["Keen 3"], "state": {"Hurt": 2}, "weapons": [knife]}
    assert red(after(models=[changes], cards=["Windfall"], units={"ann": {"state": {"Orders": 0}}})) == red(after())


def test_two_games_in_a_row(after, tmp_path):
    first = after("place a new Wolf", "increase Loot by 1").write_forces(tmp_path / "club")["Red"]
    second = after("place a new Wolf", "increase Loot by 1", force=first).write_forces(tmp_path / "club")["Red"]
    assert (first.name, second.name) == ("old-crew-after-game-1.yaml", "old-crew-after-game-2.yaml")
    force = yaml.safe_load(second.read_text())
    renown = {model["id"]: model["state"]["Renown"] for model in force["models"]}
    assert (force["state"], renown) == ({"Loot": 6}, {"ann": 4, "squire": 2, "digger": 2, "wolf-1": 2, "wolf-2": 1})


def test_no_file_is_written_over_and_the_same_force_is_written_once(after, tmp_path):
    game = after()
    (taken := tmp_path / "old-crew-after-game-1.yaml").write_text("mine")
    written = game.write_forces(tmp_path)
    assert (taken.read_text(), written["Red"].name) == ("mine", "old-crew-after-game-1-2.yaml")
    assert Game.load(game.as_save()).write_forces(tmp_path) == written
    with pytest.raises(RulesError, match="cannot be written"):
        game.write_forces(taken)


def test_a_game_under_way_has_no_forces_to_write():
    with pytest.raises(IllegalAnswer, match="not over"):
        Game.open(BARROW).forces()


def test_only_players_have_forces():
    assert [force.side for force in played(Game.open(BARROW, seed=1)).forces()] == ["Red", "Blue"]


def test_dice_with_named_faces_are_read_and_kept_by_their_names(tmp_path):
    (tmp_path / "board.rules").write_text(
        "house rule Board:\n    state of sides:\n        Board: dice, kept between games\n"
        "    instead of Battle:\n        for each side: increase Loot by number of Board showing Flag\n"
        "    remove phase Muster\n"
    )
    sides = [
        {**RIVALS, "name": "Red", "state": {"Board": ["flag", "Hit"]}},
        {"name": "Blue", "models": [{"id": "cub", "traits": ["Wolf"]}]},
    ]
    (tmp_path / "battle.yaml").write_text(yaml.safe_dump({"rules": str(BARROW), "sides": sides}))
    game = played(Game.open(tmp_path / "battle.yaml", [tmp_path / "board.rules"], seed=3))
    assert red(game)["state"] == {"Loot": 1, "Board": ["Hit", "Flag"]}
