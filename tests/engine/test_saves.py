import json
import shutil

import pytest
from support import POSITIONS, play, played, yard

from rulelang import Game, IllegalAnswer, RulesError


def test_a_save_opens_after_its_files_are_gone(tmp_path):
    shutil.copy(POSITIONS / "after-charge.yaml", tmp_path / "position.yaml")
    (tmp_path / "club.rules").write_text("house rule Club:\n    amend action Dash:\n        costs 9 AP\n")
    game = played(Game.open(tmp_path / "position.yaml", [tmp_path / "club.rules"], seed=1), answers=5)
    game.save(tmp_path / "save.json")
    (tmp_path / "position.yaml").unlink(), (tmp_path / "club.rules").unlink()
    loaded = Game.load(tmp_path / "save.json")
    assert (loaded.view(), loaded.history) == (game.view(), game.history)
    assert loaded.view()["house_rules"] == ["Club"]


def test_a_save_holds_what_happened_and_not_how_it_was_picked(tmp_path):
    game = yard(dice="auto")
    play(game, "Walk", "north")
    game.save(tmp_path / "save.json")
    assert json.loads((tmp_path / "save.json").read_text())["history"][1]["value"] == [
        [pytest.approx(5), pytest.approx(9, abs=0.02), 0]
    ]


def test_undo_says_when_it_crosses_a_roll_and_the_roll_comes_again():
    game = yard(dice="auto")
    with pytest.raises(IllegalAnswer, match="nothing to undo"):
        game.undo()
    first = play(game, "Strike")
    assert [event.kind for event in game.undo_crosses()] == ["roll"]
    game.undo()
    assert play(game, "Strike") == first


DAMAGE = {
    "cut short": (lambda text: text[:-40], "damaged"),
    "newer": (lambda text: text.replace('"version": 1', '"version": 2'), "newer rulelang"),
    "another file": (lambda text: "[1, 2]", "not a rulelang save"),
    "a key lost": (lambda text: text.replace('"seed"', '"sead"'), "damaged"),
    "a wrong face": (lambda text: text.replace("[4, 6]", "[4, 9]"), "no face 9"),
    "another prompt": (lambda text: text.replace('"roll"', '"move"'), "does not fit"),
    "a file lost": (lambda text: text.replace('"rules": ["0', '"rules": ["9'), "does not exist"),
    "deep": (lambda text: "[" * 100_000, "nested too deep"),
}


@pytest.mark.parametrize(("damage", "message"), DAMAGE.values(), ids=DAMAGE)
def test_a_damaged_save_is_refused_with_its_cause(damage, message, tmp_path):
    game, path = yard(), tmp_path / "save.json"
    play(game, "Strike", [4, 6])
    game.save(path)
    path.write_text(damage(path.read_text()))
    with pytest.raises(RulesError, match=message):
        Game.load(path)


def test_a_save_that_cannot_be_written_says_so(tmp_path):
    with pytest.raises(RulesError, match="cannot be written"):
        yard().save(tmp_path / "missing" / "save.json")
