"""Every command but `play`, and what they all share."""

import json
import os
import shlex
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest
from frontends.command_line import POSITIONS, edit, run, run_json

from rulelang.data import SHIPPED
from rulelang.files.rules import shipped_games

RULES = "mud/mud.rules"
NO_FIRE = "house rule Hold Fire for Mud:\n    amend action Fire:\n        add only if round is at least 2\n"


@pytest.fixture(autouse=True)
def mud(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert run("new", "mud").status == 0
    Path("hold.rules").write_text(NO_FIRE)


def line_of(file, text):
    return next(number for number, line in enumerate(Path(file).read_text().splitlines(), 1) if text in line)


# ---- actions


def test_a_refusal_quotes_its_clause_at_a_true_place():
    out = run("actions", POSITIONS / "after-charge.yaml").out
    clause, seen = out.split("  Dash\n")[1].splitlines()[:2]
    text, place = clause.strip().removesuffix(")").split("  (")
    file, line = place.rsplit(":", 1)
    assert text == "not after Charge" == (SHIPPED / file).read_text().splitlines()[int(line) - 1].strip()
    assert seen.strip() == "scout performed Charge in this activation"
    assert "  Fight\n    weapon: Blade; target: grunt\n" in out


def test_a_refusal_names_its_house_rule_by_a_short_path():
    out = run("actions", "mud", "--with", Path("hold.rules").resolve()).out
    assert "only if round is at least 2  (hold.rules:3, house rule Hold Fire)" in out


def test_a_real_table_shows_what_an_action_depends_on():
    out = run("actions", POSITIONS / "real-table.yaml").out
    assert "? Is grunt visible to scout?" in out.split("Depends on the table")[1].split("Refused")[0]


def test_a_bot_plays_the_set_up_the_same_way_each_time_and_says_so():
    first = run("actions", "mud")
    assert 'has no "start", so a random bot gave 1 answer (seed 1)' in first.out
    assert run("actions", "mud") == first
    assert run_json("actions", "mud")["lead_in"] == {"seed": 1, "answers": 1}


def test_actions_reads_a_save():
    run("play", "mud", "--save", "a.json", typed=["red-1", "Advance", "3, 3"])
    document = run_json("actions", "a.json")
    assert (document["model"], document["done"], document["lead_in"]) == ("red-1", ["Advance"], None)
    assert run("actions", "a.json", "--with", "hold.rules").status == 2


def test_a_save_is_known_after_an_editor_has_saved_it_again():
    run("play", "mud", "--save", "a.json", typed=["red-1"])
    save = json.loads(Path("a.json").read_text())
    Path("b.json").write_text(json.dumps(dict(reversed(save.items())), indent=2), encoding="utf-8-sig")
    assert run_json("actions", "b.json") == run_json("actions", "a.json")


def test_a_finished_game_has_no_actions():
    run("play", "mud", "--auto", "--save", "a.json")
    result = run("actions", "a.json")
    assert result.status == 1 and "the game is over" in result.err


# ---- check


def test_check_shows_every_mistake_in_one_run():
    edit(RULES, "move up to Speed", "move up to Sped")
    edit(RULES, "not engaged", "not after Advnce")
    result = run("check", "mud")
    assert result.status == 1
    assert "did you mean Speed?" in result.out + result.err and "did you mean Advance?" in result.out + result.err
    lines = {diagnostic["line"] for diagnostic in run_json("check", "mud")["diagnostics"]}
    assert lines == {line_of(RULES, "Sped"), line_of(RULES, "Advnce")}


def test_a_warning_fails_the_check():
    edit(RULES, "action Brawl:\n    costs 1 AP", "action Brawl:\n    costs 3 AP")
    result = run("check", "mud")
    assert result.status == 1 and "warning: " in result.out and "Mud: 0 mistakes, 1 warning" in result.out
    assert [hole["kind"] for hole in run_json("check", "mud")["holes"]] == ["too-costly"]


def test_check_finds_a_mistake_in_the_sample_battle():
    edit("mud/battle.yaml", "Speed: 5", "Sped: 5")
    for target in ("mud", "mud/battle.yaml"):
        assert {d["file"] for d in run_json("check", target)["diagnostics"]} == {os.path.join("mud", "battle.yaml")}


def test_examples_that_a_house_rule_changes_are_information():
    result = run("check", "mud", "--with", "hold.rules")
    assert result.status == 0 and "Each die that reaches Aim is a hit" in result.out
    assert run("check", "hold.rules") == result
    assert [e["name"] for e in run_json("check", "hold.rules")["changed"]] == ["Each die that reaches Aim is a hit"]


@pytest.mark.parametrize(("heading", "said"), [(" for Mudd", "did you mean Mud?"), ("", "does not say which game")])
def test_a_lone_house_rule_needs_its_game(heading, said):
    edit("hold.rules", " for Mud", heading)
    result = run("check", "hold.rules")
    assert result.status == 1 and said in result.err


def test_one_file_of_a_game_stands_for_the_whole():
    edit(RULES, 'define engaged: any enemy within 1"\n', "")
    Path("mud/terms.rules").write_text('define engaged: any enemy within 1"\n')
    assert run("check", RULES).status == run("check", "mud/terms.rules").status == 0


def test_a_part_stands_for_its_game_in_a_folder_of_any_name():
    edit(RULES, 'define engaged: any enemy within 1"\n', "")
    Path("mud/terms.rules").write_text('define engaged: any enemy within 1"\n')
    Path("mud").rename("mud copy")
    assert run_json("check", "mud copy/terms.rules")["game"] == "Mud"


@pytest.mark.parametrize(
    "text",
    [
        NO_FIRE.replace("Hold Fire for Mud", "“Hold Fire” for\u00a0“Mud”"),
        f"# Ours\n{NO_FIRE}".replace("\n", "\r"),
        textwrap.indent(NO_FIRE, "  "),
    ],
    ids=["curly quotes", "old line endings", "indented"],
)
def test_a_lone_house_rule_finds_its_game_however_it_was_typed(text):
    Path("hold.rules").write_text(text, encoding="utf-8", newline="")
    document = run_json("graph", "hold.rules")
    assert (document["game"], document["house_rules"]) == ("Mud", ["Hold Fire"])


@pytest.mark.parametrize(("line", "said"), [("with: ../hold.rules", "a list"), ("whit: [../hold.rules]", "mean with?")])
def test_a_scenarios_house_rules_are_never_silently_left_out(line, said):
    edit("mud/battle.yaml", "table:", f"{line}\ntable:")
    for command in ("card", "graph", "test"):
        result = run(command, "mud/battle.yaml")
        assert result.status == 1 and said in result.err


def test_a_sample_battle_is_checked_under_the_house_rules_that_it_brings():
    Path("tough.rules").write_text("house rule Tough for Mud:\n    trait Hardy for models\n")
    edit("mud/battle.yaml", "table:", "with: [../tough.rules]\ntable:")
    edit("mud/battle.yaml", "[Veteran], at: [3", "[Hardy], at: [3")
    assert run_json("check", "mud")["diagnostics"] == []
    edit("mud/battle.yaml", "Hardy", "Hardly")
    assert [fault["hint"] for fault in run_json("check", "mud")["diagnostics"]] == ["did you mean Hardy?"]


def test_a_save_is_not_rules():
    run("play", "mud", "--save", "a.json")
    [fault] = run_json("check", "a.json")["diagnostics"]
    assert fault["message"] == "this is a save, not a scenario"


def test_a_save_whose_mark_is_damaged_is_called_that():
    run("play", "mud", "--save", "a.json")
    Path("a.json").write_text(Path("a.json").read_text().replace("rulelang save", "rulelang sve"))
    [fault] = run_json("actions", "a.json")["diagnostics"]
    assert fault["message"].startswith("this looks like a save")


def test_assumptions_are_listed_on_request():
    edit(RULES, "action Brawl:\n", 'action Brawl:\n    assume "Fists only."\n')
    assert "Fists only." not in run("check", "mud").out
    assert "Fists only." in run("check", "mud", "--assumptions").out
    assert run_json("check", "mud", "--assumptions")["assumptions"][0]["line"] == line_of(RULES, "Fists")


# ---- test and graph


def test_a_failing_example_is_shown_where_it_fails():
    edit("mud/examples/basics.yaml", "Hits Taken: 1", "Hits Taken: 2")
    result = run("test", "mud")
    assert result.status == 1 and "to be 2, but it is 1" in result.out and "2 passed, 1 failed" in result.out
    statuses = [example["status"] for example in run_json("test", "hold.rules")["examples"]]
    assert statuses == ["failed", "passed", "passed"]


def test_an_example_that_only_a_house_rule_breaks_is_changed():
    result = run("test", "mud", "--with", "hold.rules")
    assert result.status == 0 and "2 passed, 1 changed" in result.out


def test_coverage_lists_the_lines_that_no_example_reaches():
    assert f"{line_of(RULES, 'move up to Speed')}  move up to Speed" in run("test", "mud", "--coverage").out
    missed = [line["text"] for line in run_json("test", "mud", "--coverage")["coverage"]["unreached"]]
    assert "move up to Speed" in missed and "remove target" not in missed


def test_examples_are_found_under_either_ending_in_any_letter_case():
    run("new", "Slow", "--for", "mud")
    Path("mud/examples/basics.yaml").rename("mud/examples/BASICS.YAML")
    Path("slow.examples.yaml").rename("Slow.Examples.yml")
    assert len(run_json("test", "slow.rules")["examples"]) == 4


def test_no_examples_is_a_failure():
    Path("mud/examples/basics.yaml").unlink()
    assert "no examples" in run_json("test", "mud")["diagnostics"][0]["message"]


def test_graph_draws_and_lists():
    assert run("graph", "mud").out.startswith("flowchart")
    assert run("graph", "mud", "--format", "dot").out.startswith('digraph "Mud"')
    assert run("graph", "mud", "--format", "dot", "--sequences").status == 2
    sequences = run("graph", "mud", "--sequences").out.splitlines()
    assert "  Advance, Fire" in sequences and "  Fire, Advance" not in sequences
    assert run_json("graph", "mud", "--budget", 1)["activations"]["sequences"] == [["Advance"], ["Fire"], ["Brawl"]]


# ---- new


def follow(result):
    commands = [shlex.split(line)[1:] for line in result.out.split("Next:")[1].strip().splitlines()]
    assert len(commands) >= 2
    return [run(*command) for command in commands]


@pytest.mark.parametrize("name", ["Mud Run", "games/7 élan", "pirate's cove"])
def test_a_new_game_does_all_that_it_suggests(name):
    checked, tested, played = follow(run("new", name))
    assert "no mistakes, no warnings" in checked.out and "3 passed" in tested.out and "Result: " in played.out


@pytest.mark.parametrize("game", [*shipped_games(), "mud"])
def test_a_new_house_rule_checks_clean_and_its_example_needs_it(game, monkeypatch):
    monkeypatch.setattr("rulelang.files.examples.FOLDER", "none")  # the game's own examples are slow
    checked, tested = follow(run("new", "Slow Start", "--for", game))
    assert checked.status == 0 and "with Slow Start: 1 passed" in tested.out
    edit("slow-start.rules", "at least 2", "at least 1")
    assert run("test", "slow-start.rules").status == 1


def test_a_house_rule_made_in_a_games_folder_does_not_become_part_of_it(monkeypatch):
    monkeypatch.chdir("mud")
    assert all(result.status == 0 for result in follow(run("new", "slow", "--for", ".")))
    assert run_json("check", ".")["house_rules"] == []


def test_new_never_overwrites():
    Path("late.examples.yaml").write_text("mine")
    before = {path: path.read_text() for path in Path().rglob("*") if path.is_file()}
    for arguments in (["mud"], ["hold", "--for", "mud"], ["late", "--for", "mud"]):
        result = run("new", *arguments)
        assert result.status == 1 and "already there" in result.err
    assert before == {path: path.read_text() for path in Path().rglob("*") if path.is_file()}


# ---- Every command


@pytest.mark.parametrize("command", ["check", "actions", "play", "test", "graph"])
def test_bad_input_is_a_fault_in_text_and_in_json(command):
    Path("empty.yaml").touch()
    Path("binary.yaml").write_bytes(b"\xff\x00")
    Path("cut.json").write_text('{"format": "rulelang save", "vers')
    for name in ("missing", "", "empty.yaml", "binary.yaml", "cut.json", "mud/examples", "x" * 300, "\udcff"):
        result = run(command, name)
        assert (result.status, result.out) == (1, "") and result.err.startswith("error: ")
        assert run_json(command, name)["diagnostics"]


@pytest.mark.parametrize(
    "call", ["chek", "check", "check mud --nope", "graph mud --budget -1", "play mud --bot Red=x", "play mud --replay"]
)
def test_a_wrong_call_has_status_two(call):
    result = run(*call.split())
    assert result.status == 2 and "--help" in result.err
    assert json.loads(run(*call.split(), "--json").out)["ok"] is False


def test_users_text_stays_text():
    edit("mud/battle.yaml", "name: Red", 'name: "[bold]Red"')
    assert "([bold]Red) is acting" in run("actions", "mud").out
    edit(RULES, "move up to Speed", "move up to \x1b[2J Speed")
    result = run("check", "mud")
    assert "[2J" in result.err and "\x1b" not in result.err


def test_a_closed_pipe_is_quiet():
    reader, writer = os.pipe()
    os.close(reader)
    call = [sys.executable, "-m", "rulelang", "play", "mud", "--auto"]
    result = subprocess.run(call, stdout=writer, stderr=subprocess.PIPE, timeout=60)
    os.close(writer)
    assert (result.returncode, result.stderr) == (1, b"")


def test_help_does_not_load_the_engine():
    code = "import sys; from rulelang.frontends.cli import main; main([]); sys.exit('rulelang.game' in sys.modules)"
    result = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, timeout=60)
    assert result.returncode == 0 and "actions" in result.stdout


def test_a_games_own_house_rule_goes_by_its_name():
    Path("mud/house-rules").mkdir()
    Path("hold.rules").rename("mud/house-rules/hold.rules")
    assert run_json("graph", "mud", "--with", "hold")["house_rules"] == ["Hold Fire"]
    assert run_json("check", "mud/house-rules/hold.rules")["game"] == "Mud"
