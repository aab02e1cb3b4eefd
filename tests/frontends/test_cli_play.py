"""`rulelang play`, typed at as a person would."""

import json
import shutil
from pathlib import Path

import pytest
from frontends.command_line import POSITIONS, edit, run, run_json

from rulelang import Game
from rulelang.frontends.cli.playing.screen import Screen

RULES = "mud/mud.rules"
SECRETS = """
state of sides:
    Bid: a number, secret

rule Bidding:
    before Battle:
        for each side:
            in secret:
                choose offer from 701 to 703
                set Bid to offer
"""


@pytest.fixture(autouse=True)
def mud(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run("new", "mud")
    edit("mud/battle.yaml", "at: [22, 3]", "at: [10, 3]")


def add(text):
    Path(RULES).write_text(Path(RULES).read_text() + text)


def play(*typed, options=()):
    result = run("play", "mud", "--seed", 1, *options, typed=typed)
    assert result.status == 0
    return result.out


def after(*typed, options=()):
    return run_json("play", "mud", "--seed", 1, *options, typed=typed)


def model(document, id):
    return next(m for side in document["view"]["sides"] for m in side["models"] if m["id"] == id)


def test_auto_prints_a_seed_that_gives_the_same_game():
    out = run("play", "mud", "--auto").out
    seed = out.split("seed ")[1].split(",")[0]
    assert out.splitlines()[-1].startswith("Result: ") and "== Round 4 ==" in out
    assert run("play", "mud", "--auto", "--seed", seed).out == out


def test_auto_stops_a_game_that_does_not_end():
    edit(RULES, "starts 4", "starts 4000")
    result = run("play", "mud", "--auto", "--max-answers", 30, "--save", "a.json")
    assert result.status == 1 and "has not ended after 30 answers" in result.err
    assert sum(answer.asked for answer in Game.load("a.json").history) == 30
    document = run_json("play", "mud", "--auto", "--max-answers", 30)
    assert document["result"] is None and document["events"] and not document["ok"]


@pytest.mark.parametrize(
    ("options", "bots"),
    [
        (["--bot", "random"], {"Red": "random", "Blue": "random"}),
        (["--bot", "blue=greedy", "--bot", "random"], {"Red": "random", "Blue": "greedy"}),
        (["--bot", "Blue=random", "--auto"], {"Red": "greedy", "Blue": "random"}),
    ],
)
def test_bots_are_seated_as_in_a_simulation(options, bots):
    assert after(options=[*options, "--max-answers", 1])["bots"] == bots


def test_a_side_alone_is_not_a_bot():
    result = run("play", "mud", "--bot", "Blue")
    assert result.status == 2 and "write Blue=greedy" in result.err


def test_the_map_is_to_scale_with_north_up():
    rows = [line.split("|")[1] for line in play().splitlines() if line.endswith("|")]
    assert (len(rows), len(rows[0])) == (16, 48)
    assert rows[15 - 3][3:5] == "R2" and rows[15 - 13][43:45] == "B3"
    wall = {(x, 15 - y) for y, row in enumerate(rows) for x, cell in enumerate(row) if cell in "#a"}
    assert wall == {(x, y) for x in range(22, 26) for y in range(6, 10)}


def test_a_thin_wall_and_crowded_models_all_show():
    edit("mud/battle.yaml", "[13, 6], [13, 10]", "[11.05, 6], [11.05, 10]")
    edit("mud/battle.yaml", "at: [2, 13]", "at: [2.8, 3.7]")
    board = "".join(line for line in play().splitlines() if line.endswith("|"))
    assert board.count("#") + board.count("a") == 4 and "R2" in board and "R3" in board


def test_numbers_ids_points_and_paths_are_answers():
    document = after("2", "advance", "3, 4", "1", "4, 4; 4, 6")
    assert model(document, "red-1")["at"] == [4, 6, 0]


def test_a_refused_answer_gives_reasons_and_changes_nothing():
    typed = ["red-1", "Brawl", "9", "Advance", "20, 3", "what"]
    out = play(*typed)
    assert 'Refused: Brawl is not allowed\n  only if target is within 1"  (mud/mud.rules:' in out
    assert "there is no option 9" in out and "red-1 cannot move there" in out
    assert after(*typed) == after("red-1", "Advance")


def test_why_explains_an_action():
    out = play("red-1", "why brawl", "why Fire", "why Frie")
    assert 'only if target is within 1"' in out and "Fire is allowed" in out and "did you mean Fire?" in out


def test_real_dice_are_typed_as_faces():
    out = play("red-1", "Fire", "1", "7 1", "4, 2", "show blue-1", options=["--dice", "manual"])
    assert "needs 2 faces" in out and "a d6 has no face 7" in out and "Hits Taken 1" in out
    assert "red-1 rolls 2d6" in play("red-1", "Fire", "roll", options=["--dice", "manual"])


def test_where_digits_are_answers_the_options_have_letters():
    add("\nrule Lucky:\n    after Attack Roll:\n        may reroll one of attack\n")
    typed, options = ["red-1", "Fire", "2 1"], ["--dice", "manual"]
    menu = play(*typed, options=options).split("reroll which")[1]
    assert "  a  Reroll " in menu and "  1  " not in menu
    assert "rerolls 2 into 6" in play(*typed, "2", "6", options=options)
    assert "rerolls 1 into 6" in play(*typed, "1", "6", options=options)


def test_an_action_can_share_its_name_with_a_command():
    edit(RULES, "action Brawl", "action Help:\n    costs 1 AP\n\naction Brawl")
    assert model(after("red-1", "help"), "red-1")["done"] == []
    assert model(after("red-1", "Help"), "red-1")["done"] == ["Help"]


def test_undo_asks_only_before_it_takes_back_a_roll():
    assert after("red-1", "Advance", "undo") == after("red-1")
    assert after("red-1", "Fire", "undo", "n") == after("red-1", "Fire")
    assert after("red-1", "Fire", "undo", "y") == after("red-1")
    assert after("red-1", "Advance", "undo 2") == after("red-1", "Advance")
    assert "nothing to undo" in play("undo")


def test_undo_against_a_bot_goes_back_to_the_persons_own_decision():
    turn, options = ["red-1", "end", "red-2", "end"], ["--bot", "Blue=random"]
    assert after(*turn, "end", options=options)["view"]["round"] == 2
    assert after(*turn, "end", "undo", "y", options=options) == after(*turn, options=options)


def test_a_referee_sets_and_puts():
    document = after("set red-1 hits taken 2", "put B1 15.5, 2", "put blue-2 removed", "set the game Last Round 9")
    assert model(document, "red-1")["state"]["Hits Taken"] == 2 and document["view"]["state"]["Last Round"] == 9
    assert model(document, "blue-leader")["at"] == [15.5, 2, 0] and model(document, "blue-2")["status"] == "removed"
    assert [event["kind"] for event in document["events"]].count("referee") == 4


@pytest.mark.parametrize("line", ["set", "set x y z", "set red-1 AP many", "put red-1", "put red-1 99 8", "load no"])
def test_a_bad_command_says_why_and_changes_nothing(line):
    assert play(line).split(f"> {line}\n")[1].startswith(("Refused: ", "error: "))
    assert after(line) == after()


def test_every_answer_is_saved_before_the_next_prompt(monkeypatch):
    typed, saved = ["Advance", "red-1"], []

    def read(screen):
        saved.append(Game.load("a.json").prompt.name)
        if not typed:
            raise KeyboardInterrupt
        return typed.pop()

    monkeypatch.setattr(Screen, "read", read)
    assert "Go on with: rulelang play a.json --save a.json" in play(options=["--save", "a.json"])
    assert saved == ["next", "action", "move"]


def test_save_load_and_replay():
    assert after("red-1", "save a.json", "Fire", "load a.json", "y") == after("red-1")
    whole = play(options=["--auto", "--save", "b.json"])
    assert run("play", "b.json", "--replay").out.splitlines()[1:] == whole.splitlines()[1:]


def test_a_save_that_cannot_be_written_does_not_end_the_game(monkeypatch):
    Path("saves").mkdir()
    typed = ["quit", "save b.json", "red-1"]

    def read(screen):
        shutil.rmtree("saves", ignore_errors=True)
        return typed.pop()

    monkeypatch.setattr(Screen, "read", read)
    assert "cannot be written" in play(options=["--save", "saves/a.json"])
    assert Game.load("b.json").prompt.name == "action"


def test_saving_loses_no_file():
    rules = Path(RULES).read_text()
    assert "Saved to a\ufffdb" in play("save a\0b")
    assert run("play", "mud", "--save", RULES).status == 1 and "is not a save" in play(f"save {RULES}")
    assert Path(RULES).read_text() == rules
    play("red-1", options=["--save", "a.json"])
    first = Path("a.json").read_text()
    play(options=["--save", "a.json"])
    assert Path("a.json.1.bak").read_text() == first != Path("a.json").read_text()


def test_at_one_screen_secrets_come_with_a_warning_and_stay_out_of_the_log():
    add(SECRETS)
    out = play("702", "703", "log", "table")
    assert out.index("for Red alone") < out.index("701") < out.index("for Blue alone")
    assert "70" not in out.split("== Round 1 ==", 1)[1]
    own = play("702", "703", "table Red").split("> table Red")[1]
    assert "for Red alone" in own and "Bid 702" in own and "703" not in own


def test_against_a_bot_only_the_persons_secrets_show():
    add(SECRETS)
    options = ["--bot", "Blue=random"]
    out = play("702", "log", "table", "show Blue", "table Blue", "log Blue", options=options)
    assert "Red's Bid: 702" in out and "Blue's Bid" not in out and "Blue chooses" not in out and "alone" not in out
    assert out.count("Refused: ") == 2
    assert "Blue's Bid" not in json.dumps(after("702", options=options))


def test_people_answer_for_a_real_table():
    out = run("play", POSITIONS / "real-table.yaml", typed=["Shoot", "n"]).out
    assert (
        "  1  Yes\n  2  No\n" in out and "in cover from scout? No" in out and "Refused" not in out and "+---" not in out
    )


def test_people_roll_real_dice_for_a_bot():
    add("\nrule Omens:\n    before Battle:\n        for each side: roll d6 as omen\n")
    assert "Blue rolls 1d6 as omen: 5" in play("2", "5", options=["--bot", "Blue=random", "--dice", "manual"])
