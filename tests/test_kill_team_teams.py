"""What Kill Team offers to teams is no trouble to those who do not use it."""

import pytest
import yaml
from rosters import KILN, WARDENS
from support import POSITIONS, model, play

import rulelang
from rulelang.data import SHIPPED
from rulelang.files.importing import import_roster
from rulelang.files.rules import game_sources
from rulelang.files.text import Files

GAME = SHIPPED / "kill-team"


def duel(tmp_path, text):
    (tmp_path / "club.rules").write_text("house rule Club:\n" + text)
    return rulelang.Game.open(POSITIONS / "duel.yaml", [tmp_path / "club.rules"], dice="manual")


@pytest.mark.parametrize("roster", [KILN, WARDENS], ids=lambda path: path.stem)
def test_a_teams_roster_gives_its_force_and_lacks_nothing(roster):
    files = Files()
    rules = [*game_sources(GAME, files), files.read(GAME / "house-rules" / f"{roster.stem}.rules")]
    imported = import_roster(roster.name, roster.read_bytes(), GAME, rules, files)
    assert not imported.findings.lacks
    assert yaml.safe_load(imported.text) == yaml.safe_load((GAME / "forces" / f"{roster.stem}.yaml").read_text("utf-8"))


def test_the_two_teams_play_a_whole_game():
    game, player = rulelang.Game.open(GAME / "teams.yaml", seed=1), rulelang.bot("random", seed=1)
    while game.prompt.kind != "over":
        game.answer(player(game))
    assert any("Use A Tactical Ploy" in event.text for event in game.events())


def test_a_house_rules_own_tactical_ploys_are_not_offered_by_the_game(tmp_path):
    game = duel(
        tmp_path, "    trait Tactical Ploy for cards\n    card Ruse for sides:\n        counts as Tactical Ploy\n"
    )
    play(game, "end")
    assert game.prompt.name == "action"


def test_a_hook_under_a_role_leaves_the_attack_its_target(tmp_path):
    game = duel(tmp_path, "    when it is attacked:\n        before Retain Hits: nothing\n")
    play(game, "Shoot", [6, 4, 1, 1], [1, 1, 1])
    assert model(game, "grunt")["state"]["Wounds Lost"] == 7
