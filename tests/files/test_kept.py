"""Compiled rules that are kept between commands are the same as those compiled afresh."""

import ast
import gzip
import io
import pickle
import subprocess
import sys
from pathlib import Path

import pytest

import rulelang
from rulelang import Game, RulesError
from rulelang.analysis.checker import find_holes
from rulelang.data import PACKAGE, SHIPPED
from rulelang.files import kept
from rulelang.files.rules import game_sources, load_program, shipped_games
from rulelang.files.text import Files
from rulelang.game import code_for, origin_of, state_of
from rulelang.language.source import Source

NERVE = tuple(game_sources(SHIPPED / "last-nerve", Files()))


def once(folder, sources=NERVE):
    return kept.compiled_once(folder, tuple(sources))


def with_a_house_rule(name):
    return [*NERVE, Source("house.rules", f"action {name}: nothing")]


def log_of(game):
    player = rulelang.bot("random", 1)
    for _ in range(250):
        if game.prompt.kind != "over":
            game.answer(player(game))
    return [event.text for event in game.events()], game.view()


@pytest.mark.parametrize("name", shipped_games())
def test_kept_rules_play_and_check_as_fresh_ones_do(name, tmp_path, monkeypatch):
    game = Game.open(name, seed=1)
    fresh = state_of(game).code.program
    monkeypatch.setattr(kept, "compile_rules", lambda *given: fresh)
    once(tmp_path, fresh.sources)
    restored = once(tmp_path, fresh.sources)
    assert restored is not fresh
    monkeypatch.setattr("rulelang.game.load_program", lambda sources: restored)
    again = Game.open(name, seed=origin_of(game).seed)
    assert state_of(again).code is code_for(restored, False)
    assert log_of(again) == log_of(game)
    assert find_holes(restored) == find_holes(fresh)


def test_all_that_the_code_tests_with_is_keeps_its_identity():
    nodes = (node for file in PACKAGE.rglob("*.py") for node in ast.walk(ast.parse(file.read_bytes())))
    tests = (node for node in nodes if isinstance(node, ast.Compare) and isinstance(node.ops[0], ast.Is | ast.IsNot))
    tested = {side.id for test in tests for side in (test.left, *test.comparators) if isinstance(side, ast.Name)}
    modules = [module for name, module in sys.modules.items() if name.startswith("rulelang.")]
    values = [getattr(module, name) for module in modules for name in tested if name.isupper() and name in vars(module)]
    watched, met = {id(value) for value in values}, set()

    class Noting(pickle.Pickler):
        def reducer_override(self, value):
            met.add(id(value))
            return NotImplemented

    for name in shipped_games():
        Noting(io.BytesIO()).dump(load_program(game_sources(SHIPPED / name, Files())))
    assert met & watched == set(map(id, kept.KNOWN_BY_IDENTITY))


def test_an_edit_of_the_rules_or_of_the_package_is_seen(tmp_path, monkeypatch):
    assert "Hop" in once(tmp_path, with_a_house_rule("Hop")).actions
    assert "Jog" in once(tmp_path, with_a_house_rule("Jog")).actions
    monkeypatch.setattr(kept, "_state_of_the_package", lambda: "newer")
    once(tmp_path, with_a_house_rule("Jog"))
    assert len(list(tmp_path.iterdir())) == 3


def test_a_file_that_is_damaged_or_cut_short_is_made_again(tmp_path):
    once(tmp_path)
    [file] = tmp_path.iterdir()
    whole = file.read_bytes()
    cut_short = [whole[:length] for length in (0, 1, len(whole) // 2, len(whole) - 1)]
    for damaged in (*cut_short, whole.replace(b"Walk", b"Wolk"), whole.replace(b"Walk", b"W\xfflk")):
        file.write_bytes(damaged)
        assert "Walk" in once(tmp_path).actions
        assert file.read_bytes() != damaged
        assert pickle.loads(gzip.decompress(file.read_bytes())).name == "Last Nerve"


def test_only_a_few_are_kept_and_none_with_a_mistake(tmp_path, monkeypatch):
    monkeypatch.setattr(kept, "MOST_KEPT", 2)
    with pytest.raises(RulesError):
        once(tmp_path, with_a_house_rule("Walk"))
    assert not list(tmp_path.iterdir())
    for name in ("Hop", "Jog", "Run"):
        once(tmp_path, with_a_house_rule(name))
    assert len(list(tmp_path.iterdir())) == 2


def test_rules_load_where_nothing_can_be_kept():
    assert "Walk" in once(Path("no such folder")).actions


@pytest.mark.parametrize("opened", ["last-nerve", Path(__file__).parents[1] / "released/1/kill-team/save.json"])
def test_a_command_says_the_same_the_second_time(opened):
    command = [sys.executable, "-m", "rulelang", "actions", opened]
    first, second = (subprocess.run(command, capture_output=True, check=True).stdout for _ in range(2))
    assert b"Legal" in first and first == second
