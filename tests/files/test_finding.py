import re
from pathlib import Path

import pytest
from files.reading import assert_one, mistakes

from rulelang.data import DATA
from rulelang.files.documents import read_document
from rulelang.files.rules import find_rules, load_program, shipped_games
from rulelang.files.scenario import find_scenario, read_setup, rules_of
from rulelang.files.text import Files
from rulelang.language.source import Source

ROOT = Path(__file__).parents[2]
GAME = ["g/a.rules", "g/g.rules", "g/z.rules", "g/._g.rules", "g/house-rules/fast.rules", "here/mine.rules", "x.rules"]


def rules_named(text, *house_rules):
    document = read_document(Source("here/s.yaml", text))
    sources = rules_of(document, house_rules, Files(dict.fromkeys(GAME, "text")))
    return [Path(source.file).as_posix() for source in sources]


def opened(source):
    document, files = read_document(source), Files()
    book = load_program(rules_of(document, [], files)).book
    return read_setup(document, book, files), book


def test_the_game_comes_first_then_its_parts_then_house_rules():
    assert rules_named("rules: ../g\nwith: [mine.rules, fast]", "x.rules", "fast") == [
        "g/g.rules",
        "g/a.rules",
        "g/z.rules",
        "here/mine.rules",
        "g/house-rules/fast.rules",
        "x.rules",
    ]


def test_one_file_can_be_a_game():
    assert rules_named("rules: ../g/g.rules", "fast") == ["g/g.rules", "g/house-rules/fast.rules"]


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        ("\nrules: killteam", 2, "did you mean kill-team?"),
        ("rules: ../g\nwith:\n  - fats", 3, "did you mean fast?"),
        ("rule: g\nsides: [{}, {}]", 1, "did you mean rules?"),
        ("sides: [{}, {}]", 1, "which rules"),
        ("just some words", 1, "should be names with values"),
    ],
)
def test_rules_that_are_not_found(text, line, words):
    assert_one(mistakes(rules_named, text), line, words)


def test_a_copy_of_a_shipped_game_is_played_with_its_own_rules(tmp_path):
    name = shipped_games()[0]
    assert find_rules(name, tmp_path) == DATA / "rules" / name
    (tmp_path / name).mkdir()
    (tmp_path / name / "mine.rules").write_text("text")
    assert find_rules(name, tmp_path) == tmp_path / name


def test_scenarios_that_are_not_found(tmp_path):
    assert_one(mistakes(find_scenario, "kill-taem"), 1, "did you mean kill-team?")
    assert_one(mistakes(find_scenario, tmp_path), 1, "no battle.yaml")
    assert_one(mistakes(find_scenario, "game.rules"), 1, "not a scenario")


@pytest.mark.parametrize("game", shipped_games())
def test_every_game_has_a_sample_battle(game):
    assert find_scenario(game) == find_scenario(DATA / "rules" / game)
    setup, _ = opened(Files().read(find_scenario(game)))
    assert setup.size and not setup.start
    assert {setup.roster[thing].side.id for thing in setup.placed if thing.kind == "model"} <= {"Watch"}  # no player's


@pytest.mark.parametrize("game", shipped_games())
def test_a_sample_battle_uses_every_trait_of_models_and_weapons(game):
    setup, book = opened(Files().read(find_scenario(game)))
    used = {(thing.kind, name) for thing, sheet in setup.roster.items() for name in sheet.traits}
    assert {key for key in book.traits if key[0] in ("model", "weapon")} <= used


@pytest.mark.parametrize("path", sorted(ROOT.glob("examples/positions/*.yaml")), ids=lambda path: path.stem)
def test_the_example_positions_load(path):
    setup, _ = opened(Files().read(path))
    assert setup.start.active in setup.placed


def test_the_example_in_the_manual_loads():
    text = re.search(r"```yaml\n(.*?)```", (ROOT / "docs/scenarios.md").read_text(encoding="utf-8"), re.DOTALL)[1]
    setup, _ = opened(Source("manual.yaml", text))
    assert [model.id for model in setup.roster.every("model")] == ["scout", "grunt", "reserve-1", "reserve-2"]
