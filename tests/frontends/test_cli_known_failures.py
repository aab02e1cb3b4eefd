"""Examples that are marked as known to fail."""

from pathlib import Path

import pytest
from command_line import edit, run, run_json

EXAMPLES = "mud/examples/basics.yaml"
REASON = "Hits do not count double yet"


@pytest.fixture(autouse=True)
def mud(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run("new", "Mud")


def mark(reason=REASON):
    """Marks the first example."""
    text = Path(EXAMPLES).read_text()
    Path(EXAMPLES).write_text(text.replace("\n    steps:", f"\n    known to fail: {reason}\n    steps:", 1))


def spoil():
    edit(EXAMPLES, "Hits Taken: 1", "Hits Taken: 2")


def test_a_known_failure_is_listed_with_its_reason_and_is_no_failure():
    mark(), spoil()
    result, document = run("test", "mud"), run_json("test", "mud")
    known, *others = document["examples"]
    assert result.status == 0 and "2 passed, 1 known to fail" in result.out
    assert f"1 example is known to fail:\n  {known['name']}  ({EXAMPLES}:{known['line']})\n    {REASON}\n" in result.out
    assert (known["status"], known["known_to_fail"], document["diagnostics"]) == ("known to fail", REASON, [])
    assert "to be 2, but it is 1" in known["diagnostics"][0]["message"]
    assert not any("known_to_fail" in other for other in others)


def test_a_marked_example_that_passes_is_a_failure():
    mark()
    result, [fault] = run("test", "mud"), run_json("test", "mud")["diagnostics"]
    assert result.status == 1 and "2 passed, 1 failed" in result.out
    assert fault["message"].endswith("it is marked as known to fail, but it passes")
    assert (fault["hint"], fault["source_line"].strip()) == ("take the mark off", f"known to fail: {REASON}")


def test_a_known_failure_adds_nothing_to_coverage():
    def missed():
        return run_json("test", "mud", "--coverage")["coverage"]["unreached"]

    with_it = missed()
    mark(), spoil()
    marked = missed()
    start, _, *rest = Path(EXAMPLES).read_text().split("\n  - name:")
    Path(EXAMPLES).write_text("\n  - name:".join([start, *rest]))
    assert marked == missed() != with_it


def test_a_house_rule_that_mends_a_known_failure_of_the_game_changes_it():
    mark()
    edit(EXAMPLES, "    steps:\n", "    steps:\n      - legal: [Rest]\n")
    start, first, *_ = Path(EXAMPLES).read_text().split("\n  - name:")
    Path(EXAMPLES).write_text(f"{start}\n  - name:{first}")
    Path("rest.rules").write_text("house rule Resting for Mud:\n    action Rest:\n        nothing\n")
    assert [example["status"] for example in run_json("test", "mud")["examples"]] == ["known to fail"]
    document = run_json("test", "mud", "--with", "rest.rules")
    assert document["ok"] and [example["status"] for example in document["examples"]] == ["changed"]


@pytest.mark.parametrize("reason", ["", '" "', "[a, b]"])
def test_the_mark_needs_a_reason(reason):
    mark(reason), spoil()
    [fault] = run_json("test", "mud")["diagnostics"]
    assert "known to fail" in fault["message"]
