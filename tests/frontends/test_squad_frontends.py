"""Units, limits and campaigns at the command line, on the card and over HTTP."""

import pytest
import yaml
from command_line import run, run_json
from http_server import ok, refused, shared_server
from squads import BARROW

FEW = "house rule Few:\n    force limit Few: number of its models is at most 3\n"
FILES = {f"barrow/{file.name}": file.read_text() for file in BARROW.iterdir()}
TO_AN_ACTION = ["late-1 3, 3; late-2 4.5, 3", "roll", "roll"]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "few.rules").write_text(FEW)
    (tmp_path / "other.rules").write_text("house rule Other:\n    rename Loot to Gold\n")
    battle = yaml.safe_load((BARROW / "battle.yaml").read_text())
    (tmp_path / "over.yaml").write_text(yaml.safe_dump({**battle, "rules": str(BARROW), "with": ["few.rules"]}))
    return tmp_path


@pytest.mark.parametrize(
    "words",
    [
        ["actions"],
        ["play", "--bot", "random", "--seed", "1"],
        ["simulate", "--games", "1", "--workers", "1", "--bot", "random"],
        ["odds", "Brawl", "--attacker", "ann", "--target", "bea"],
        ["explain", "Search"],
    ],
)
def test_a_broken_limit_is_refused_unless_it_is_ignored(words):
    call = [words[0], "over.yaml", *words[1:]]
    assert "breaks the limit Few" in run(*call).err
    assert run(*call, "--ignore-limits").status == 0


@pytest.mark.parametrize("command", ["diff", "matchups"])
def test_a_comparison_refuses_a_limit_that_both_versions_break(command):
    assert "breaks the limit Few" in run(command, "over.yaml", "--with", "other.rules").err
    assert "--ignore-limits" in run(command, "--help").out


def test_play_writes_the_forces_and_the_next_game_takes_them(folder):
    first = run("play", BARROW, "--bot", "random", "--seed", "2", "--save", "night.json")
    assert "Red's force, as it now stands, is in red-after-game-1.yaml" in first.out
    run("play", "night.json", "--replay")
    assert len(list(folder.glob("*-after-*"))) == 2
    battle = {"rules": str(BARROW), "table": {"width": 20, "depth": 16}}
    battle["sides"] = [{"force": f"{side}-after-game-1.yaml"} for side in ("red", "blue")]
    (folder / "next.yaml").write_text(yaml.safe_dump(battle))
    second = run_json("play", "next.yaml", "--bot", "random", "--seed", "2", "--write-forces", "club")
    assert second["forces"] == {"Red": "club/red-after-game-2.yaml", "Blue": "club/blue-after-game-2.yaml"}
    assert "Renown: 2" in (folder / second["forces"]["Red"]).read_text()


def test_rules_that_keep_nothing_write_forces_only_when_asked():
    call = ["play", "last-nerve", "--bot", "random", "--seed", "1"]
    assert not run_json(*call)["forces"]
    assert len(run_json(*call, "--write-forces", ".")["forces"]) == 2
    assert run(*call, "--write-forces", "few.rules").status == 2


def test_the_terminal_shows_units_and_takes_named_faces():
    typed = [
        *TO_AN_ACTION,
        "table",
        "Brawl",
        "flag hit",
        "Flinch",
        "north; bea 6, 9.5",
        "Search",
        "none",
        "show diggers",
    ]
    out = run("play", BARROW, "--dice", "manual", typed=typed).out
    for said in (
        "@ R2  abe",
        "unit diggers:  R1, R2, Orders 1, after Brawl",
        "Wilds  neutral",
        "Type 2 faces (Hit, Flag or Blank)",
        "To change models: north; bea 12, 8",
        'bea moves 0.5" to 6, 9.5',
        "roll 1d6 as the tens of find",
        "models: ann, abe",
    ):
        assert said in out


def test_odds_of_one_unit_against_another():
    call = ["odds", "saltmarch", "Fire", "--attacker"]
    assert "exactly 2/9" in run(*call, "first-1", "--target", "gull-1").out
    assert "exactly 4/3" in run(*call, "first file", "--target", "gulls").out


def test_an_example_has_a_unit_act_and_move_and_roll_named_faces(folder):
    steps = [
        *({"prompt": {"model": "diggers"}}, "Brawl", {"roll": ["Hit", "Blank"]}, {"state": {"Red": {"Loot": 1}}}),
        *("Advance", {"refused": {"ann": [3, 6]}, "because": "coherency"}, {"answer": {"ann": [6, 5], "abe": [8, 5]}}),
        {"at": {"abe": [8, 5]}},
    ]
    example = {"name": "Units", "without": ["late"], "start": {"active": "diggers"}, "steps": steps}
    (folder / "few.examples.yaml").write_text(
        yaml.safe_dump({"position": str(BARROW / "battle.yaml"), "examples": [example]})
    )
    (folder / "few.rules").write_text(FEW.replace("Few:", "Few for Barrow:", 1).replace("3", "1"))
    (folder / "barrow.rules").write_text(FILES["barrow/barrow.rules"])
    result = run("test", "few.rules")
    assert result.status == 0 and "1 passed" in result.out, result


def test_the_card_has_each_new_declaration_under_its_new_name(folder):
    lines = ["rename Pace to Stride", "rename Fray to Melee", "amend action Volley:", "    add not after Deed"]
    (folder / "new.rules").write_text("\n    ".join(["house rule New:", *lines]))
    card = run("card", BARROW, "--with", "new.rules", "--format", "markdown").out
    for said in (
        "### Advance (Deed, for units)",
        "Move up to Stride;",
        "Not after Deed.",
        "Roll 2 Melee dice",
        "**Melee die** — Faces: Hit, Hit, Flag, Blank.",
        "**Size** — Number of its models is at most 5.",
        "**Wilds** — A neutral side",
        "Renown: kept between games.",
        "Renames Pace to Stride, Fray to Melee.",
    ):
        assert said in card


def test_a_request_can_ignore_limits():
    body = {"game": "barrow", "files": {**FILES, "few.rules": FEW}, "house_rules": ["few.rules"]}
    assert "breaks the limit Few" in str(refused(shared_server().post("/games", **body), 422, "mistakes"))
    assert set(shared_server().create(**body, ignore_limits=True).tokens) == {"host", "spectator", "Red", "Blue"}


def test_a_units_place_and_move_are_checked_without_being_made():
    game = shared_server().create(game="barrow", files=FILES, seed=1)
    places = {"late-1": [3, 3], "late-2": [4.5, 3]}
    assert ok(game.post("Red", "/path", path=places))["paths"] == {"late-1": [[3, 3, 0]], "late-2": [[4.5, 3, 0]]}
    ok(game.answer("Red", places))
    assert ok(game.get("Red", "/actions"))["actions"][0]["unit_move"]["allowances"] == {"ann": 4, "abe": 4}
    before = ok(game.answer("Red", "Advance"))
    route = ok(game.post("Red", "/path", path={"ann": [6, 5]}))
    assert (route["paths"], route["costs"]) == ({"ann": [[6, 5, 0]]}, {"ann": 1})
    assert "coherency" in str(refused(game.post("Red", "/path", path={"ann": [3, 6]}), 422, "illegal"))
    assert game.state("Red") == before


def test_a_finished_game_gives_each_seat_its_own_force():
    game = shared_server().create(game="barrow", files=FILES, seed=1, bots={"Blue": "random"})
    refused(game.get("host", "/forces"), 422, "illegal")
    while (prompt := game.state()["view"]["prompt"])["kind"] != "over":
        game.answer("host", prompt["options"][-1]["id"])
    refused(game.get("spectator", "/forces"), 403, "forbidden")
    both = ok(game.get("host", "/forces"))["forces"]
    assert [force["file"] for force in both] == ["red-after-game-1.yaml", "blue-after-game-1.yaml"]
    assert ok(game.get("Red", "/forces"))["forces"] == both[:1]
