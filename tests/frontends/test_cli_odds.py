import csv
import io
import json
import re
import shlex
from contextlib import nullcontext
from fractions import Fraction
from pathlib import Path

import pytest
from frontends.command_line import POSITIONS, run, run_json
from support import YARD, play, yard, yard_scenario

from rulelang.frontends.cli import main

DUEL, REAL_TABLE = POSITIONS / "duel.yaml", POSITIONS / "real-table.yaml"
SECOND_WIND = "rule Second Wind:\n    after Blow:\n        may reroll one of blow\n"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write_yard()


def write_yard(rules=YARD, scenario=None):
    Path("yard.rules").write_text(rules)
    Path("yard.yaml").write_text(json.dumps({**(scenario or yard_scenario()), "rules": "yard.rules"}))


def mean(*arguments):
    return Fraction(run_json("odds", *arguments)["odds"]["mean_fraction"])


def test_the_histogram():
    assert run("odds", "yard.yaml", "strike").out.splitlines() == [
        "Yard: Harm from Strike",
        "target: bob",
        "Left to best play: any choice along the way.",
        "Red plays to raise Harm, and any other side to lower it.",
        "",
        "Harm  Chance  At least",
        "   0   25.0%      100%  ###############",
        "   1   50.0%     75.0%  ##############################",
        "   2   25.0%     25.0%  ###############",
        "",
        "Mean 1.000, exactly 1",
    ]


@pytest.mark.parametrize(
    ("position", "chances"),
    [
        ("rout", ["100%", "83.3%", "37.5%", "9.7%", "1.6%"]),
        ("rout-out-of-command", ["100%", "88.9%", "41.7%", "10.6%", "1.7%"]),
    ],
)
def test_the_rout_table(position, chances):
    out = run(
        "odds", POSITIONS / f"{position}.yaml", "Rout Test", "--measure", "Routed", "--sweep", "boss's Mn=1..5"
    ).out
    assert re.findall(r"^(\d) +(\S+%)", out, re.MULTILINE) == list(zip("12345", chances, strict=True))


def test_a_step_can_be_about_another_unit():
    position = POSITIONS / "rout-out-of-command.yaml"
    assert (mean(position, "Rout Test"), mean(position, "Rout Test", "--choose", "it=sniper")) == (
        Fraction(5, 12),
        Fraction(3, 8),
    )


def test_times_stats_and_house_rules():
    Path("more.rules").write_text("house rule More:\n    increase Might by 1\n")
    assert mean("yard.yaml", "Strike", "--times", 3) == 3
    assert mean("yard.yaml", "Strike", "--set", "Might=6", "--set", "aim=6+") == 1
    assert mean("yard.yaml", "Strike", "--with", "more.rules") == Fraction(3, 2)


@pytest.mark.parametrize(
    ("swept", "means"),
    [("Might=3..1", {"3": 1.5, "2": 1, "1": 0.5}), ("Aim=1+..1+", {"1+": 2}), ("Might=2, 8", {"2": 1, "8": 4})],
)
def test_sweeps(swept, means):
    rows = run_json("odds", "yard.yaml", "Strike", "--sweep", swept)["sweep"]["rows"]
    assert [(row["value"], row["odds"]["mean"]) for row in rows] == list(means.items())


def test_a_choice_with_one_legal_value_need_not_be_named():
    named = mean(DUEL, "Shoot", "--weapon", "Rifle", "--target", "grunt", "--set", "Attacks=5")
    assert mean(DUEL, "Shoot", "--set", "Attacks=5") == named > mean(DUEL, "Shoot")


def test_it_says_what_was_left_to_best_play_and_takes_a_choice_of_any_name():
    scenario = yard_scenario()
    scenario["sides"][1]["models"].append({**scenario["sides"][1]["models"][0], "id": "cy", "at": [5, 8]})
    write_yard(re.sub("target(?! roll)", "seed", YARD), scenario)
    assert "Left to best play: seed (bob or cy) and any" in run("odds", "yard.yaml", "Strike").out
    report = run_json("odds", "yard.yaml", "Strike", "--choose", "seed=cy")
    assert (report["chosen"], report["left_to_best_play"], report["odds"]["mean"]) == ({"seed": "cy"}, {}, 1)


TOO_LARGE = YARD.replace("number of blow showing Aim", "number of faces of blow").replace("Might dice", "200 dice")


def test_too_large_a_question_becomes_a_marked_estimate_that_is_the_same_each_time(monkeypatch):
    monkeypatch.setattr("rulelang.analysis.odds.method._MOST_SAMPLES", 200)
    write_yard(TOO_LARGE.replace("number of faces of", "number of matching").replace("200 dice", "60d100"))
    report = run_json("odds", "yard.yaml", "Strike", "--csv", "table.csv")
    low, high = report["odds"]["interval"]
    assert low < 60 * (1 - 0.99**59) < high and not report["odds"]["exact"] and report["seed"] == 0
    assert Path("table.csv").read_text().splitlines()[0].endswith(",samples")
    out = run("odds", "yard.yaml", "Strike").out
    assert f"{low:.3f} to {high:.3f}\nEstimated from {report['odds']['samples']:,} samples" in out and "--exact" in out


def test_a_loop_with_no_bound_shows_its_cut_and_its_remainder():
    write_yard(YARD + "rule Fury:\n    after Harm:\n        repeat until more is below 6:\n"
        "            roll d6 as more\n            increase target's Hurt by more\n")  # fmt: skip
    out = run("odds", "yard.yaml", "Strike").out
    assert (
        re.search(r"the rest +\d.\de-06", out) and "Mean 5.200, exactly 26/5" in out and "below 1 in 1,000,000" in out
    )
    found = run_json("odds", "yard.yaml", "Strike")["odds"]
    assert sum(row["chance"] for row in found["distribution"]) + found["remainder"] == pytest.approx(1, abs=1e-12)


@pytest.mark.parametrize(
    ("call", "stage", "rows"),
    [
        (["--samples", 1_000], "8 of 1,000 samples", [8]),
        (["--sweep", "Might=1..5"], "row 3", [None, None]),
        (["--exact", "--set", "Might=60"], "states", [20]),
    ],
)
def test_ctrl_c_gives_what_there_is(call, stage, rows, monkeypatch):
    def press(words):
        if words.endswith(stage) or words == "20 samples":
            raise KeyboardInterrupt

    monkeypatch.setattr("rulelang.frontends.cli.odds.work_line", lambda: nullcontext(press))
    monkeypatch.setattr("rulelang.analysis.odds.budget._CHECK_EVERY", 500)
    write_yard()
    result = run("odds", "yard.yaml", "Strike", *call, "--json")
    report = json.loads(result.out)
    assert result.status == 130 and report["interrupted"] and not report["ok"]
    assert [row["odds"]["samples"] for row in report.get("sweep", {"rows": [report]})["rows"]] == rows


def test_exact_is_refused_past_the_limit_and_sampling_is_seeded():
    write_yard(TOO_LARGE)
    refused = run("odds", "yard.yaml", "Strike", "--exact")
    assert refused.status == 1 and "--samples" in refused.err and "2,000,000 states" in refused.err
    assert mean("yard.yaml", "Strike", "--samples", 20) == 6
    write_yard()
    first, again, other = (run("odds", "yard.yaml", "Strike", "--samples", 200, "--seed", n).out for n in (1, 1, 2))
    assert first == again != other and re.search(r"95% interval of 0.* to 1.*\n.* 200 samples with seed 1", first)


def test_a_sampled_sweep_is_not_called_exact():
    out = run("odds", "yard.yaml", "Strike", "--sweep", "Might=1..2", "--set", "Aim=1+", "--samples", 5).out
    assert out.splitlines()[-4:] == [
        "Might   Mean  Least  Most  95% interval",
        "1      1.000      1     1  1.000 to 1.000",
        "2      2.000      2     2  2.000 to 2.000",
        "Estimated from 5 samples with seed 0.",
    ]


def test_the_best_option_at_a_save():
    game = yard(SECOND_WIND)
    play(game, "Strike", [1, 6])
    game.save("save.json")
    ranked = run_json("odds", "save.json", "--best")["best"]["options"]
    assert [(option["id"], option["odds"]["mean"]) for option in ranked] == [("1", 1.5), ("none", 1), ("6", 0.5)]
    assert re.search(r"Reroll 1 +1.500 +1 +2 +3/2", run("odds", "save.json", "--best").out)


def test_following_the_hints_gives_every_fact_that_a_real_table_needs():
    facts = []
    while (result := run("odds", REAL_TABLE, "Shoot", *facts)).status:
        assert len(facts) < 10
        facts += shlex.split(re.search(r"--fact '.*'", result.err)[0].replace("ANSWER", "no"))
    assert facts and mean(REAL_TABLE, "Shoot", *facts) == mean(DUEL, "Shoot")


def test_a_terminal_is_asked_for_facts(monkeypatch, capsys):
    keys = io.StringIO("n\n" * 5)
    keys.isatty = lambda: True
    monkeypatch.setattr("sys.stdin", keys)
    assert main(["odds", str(REAL_TABLE), "Shoot", "--json"]) == 0
    out, err = capsys.readouterr()
    assert "Is grunt in cover from scout?" in err and json.loads(out)["facts"]["Is grunt in cover from scout?"] == "no"


def test_names_stay_text_in_a_spreadsheet():
    scenario = yard_scenario(red={"id": "=ann"}, start={"active": "=ann"})
    write_yard(scenario=scenario)
    assert run("odds", "yard.yaml", "Strike", "--sweep", "Might=1", "--csv", "out.csv").status == 0
    assert list(csv.reader(Path("out.csv").read_text().splitlines())) == [
        ["Might", "Harm", "chance", "at least", "numerator", "denominator", "mean"],
        ["1", "0", "0.5", "1.0", "1", "2", "0.5"],
        ["1", "1", "0.5", "0.5", "1", "2", "0.5"],
    ]
    scenario["sides"][0]["models"][0]["id"] = scenario["start"]["active"] = "@ann"
    write_yard(scenario=scenario)
    run("odds", "yard.yaml", "Strike", "--sweep", "@ann's Might=1", "--csv", "out.csv")
    assert Path("out.csv").read_text().startswith("'@ann's Might,")


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (("Fight",), 1, "only within engagement range"),
        (("Shot",), 1, "did you mean Shoot?"),
        (("Shoot", "--measure", "Glory"), 1, "Damage, Kill and Trade"),
        (("Shoot", "--target", "nobody"), 1, "grunt"),
        (("Shoot", "--weapon", "Spoon"), 1, "Rifle"),
        (("Shoot", "--choose", "stance=low"), 1, "weapon and target"),
        (("Shoot", "--set", "Atacks=2"), 1, "did you mean Attacks?"),
        (("Shoot", "--sweep", "Attacks=1,many"), 1, "many"),
        (("Shoot", "--times", 0), 1, "times is from 1"),
        (("Shoot", "--csv", "."), 1, "is a folder"),
        (("--best",), 1, "under way"),
        ((), 2, "name an action"),
        (("Shoot", "--best"), 2, "from the save"),
        (("Shoot", "--exact", "--seed", 1), 2, "neither --samples nor --seed"),
        (("Shoot", "--set", "Attacks"), 2, "then a value"),
        (("Shoot", "--target", "a", "--choose", "Target=b"), 2, "given twice"),
        (("Shoot", "--sweep", "Attacks=1..999999999"), 2, "at most 100 rows"),
        (("Shoot", "--sweep", "Attacks=1..x"), 2, "neither a range"),
    ],
)
def test_refusals(arguments, status, message):
    result = run("odds", DUEL, *arguments)
    assert (result.status, result.out) == (status, "") and message in result.err
    assert message in json.dumps(run_json("odds", DUEL, *arguments)["diagnostics"])
