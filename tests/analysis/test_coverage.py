"""A line is reached only when it has its say."""

from collections import Counter

import pytest

from rulelang.analysis.coverage import coverable_lines, unreached
from rulelang.analysis.examples import find_examples, run_examples
from rulelang.files.rules import load_program
from rulelang.files.text import Files

RULES = """\
game Drill:
    assume "Nobody wins."
    each round:
        for each model:
            do Parade

stats of models:
    Pace: a distance
state of models:
    Energy: a number, starts 9
    Tired: yes or no
trait Lame, Keen, Laden, Tall for models
stats of cards:
    Price: a number
card Medal for models:
    its Price is 2

step Parade:
    take actions

step Forgotten:
    increase Energy by 5

define effort:
    if Tall: 2
    otherwise: 1

action March:
    not if Lame
    costs 1 Energy
    move up to Pace:
        must not be touching any enemy
    if Laden: it becomes Tired

action Salute:
    reduce Energy by effort

rule Zeal:
    while Keen:
        during March:
            waive not if Lame
    limit Pace to at most 6"

measure Spent: change in Energy
"""
EXAMPLES = """\
position:
  table: {{width: 20, depth: 20}}
  sides:
    - {{name: Red, models: [{{id: ann, base: 1in, at: [5, 5], stats: {{Pace: 2}}}}]}}
    - {{name: Blue, models: [{{id: bo, base: 1in, at: [18, 18], stats: {{Pace: 2}}}}]}}
  start: {{active: ann}}
examples:
  - name: Trial
    change: {{ann: {change}}}
    steps: [{steps}, at: {{ann: on table}}]
"""
MARCH = "March, [5, 6]"


def program_in(folder, house_rule=None):
    texts = {"drill.rules": RULES, **({"patch.rules": house_rule} if house_rule else {})}
    for name, text in texts.items():
        (folder / name).write_text(text)
    return load_program([Files().read(folder / name) for name in texts])


def missed(folder, steps, change="{}"):
    program, reached = program_in(folder), Counter()
    (folder / "drill.examples.yaml").write_text(EXAMPLES.format(change=change, steps=steps))
    (outcome,) = run_examples(program, find_examples(folder / "drill.rules"), reached)
    assert outcome.diagnostics == []
    return [span.whole_line.strip() for span in unreached(program, reached)]


def test_all_but_declarations_and_headings_is_coverable(tmp_path):
    program = program_in(tmp_path)
    coverable = [span.line for span in coverable_lines(program)]
    others = [line.strip() for number, line in enumerate(RULES.splitlines(), 1) if line and number not in coverable]
    declarations = [line.strip() for line in RULES.split("\n\n")[1].splitlines()]
    assert others == ["game Drill:", 'assume "Nobody wins."', *declarations, "rule Zeal:", "during March:"]
    assert coverable == sorted(set(coverable))
    assert unreached(program, Counter()) == coverable_lines(program)


@pytest.mark.parametrize(
    ("line", "idle", "steps", "change"),
    [
        ("action Salute:", "legal: Salute", "Salute", "{}"),
        ("do Parade", "legal: Salute", "end", "{}"),
        ("not if Lame", MARCH, "illegal: March", "{traits: [Lame]}"),
        ("must not be touching any enemy", MARCH, "March, refused: [17, 18]", "{at: [16, 18]}"),
        ("if Laden: it becomes Tired", MARCH, MARCH, "{traits: [Laden]}"),
        ("define effort:", MARCH, "Salute", "{}"),
        ("if Tall: 2", "Salute", "Salute", "{traits: [Tall]}"),
        ("while Keen:", MARCH, MARCH, "{traits: [Keen, Lame]}"),
        ("waive not if Lame", MARCH, MARCH, "{traits: [Keen, Lame]}"),
        ('limit Pace to at most 6"', MARCH, MARCH, "{stats: {Pace: 7}}"),
        ("measure Spent: change in Energy", MARCH, f"{MARCH}, measure: {{Spent: -1}}", "{}"),
    ],
)
def test_a_line_is_reached_only_when_it_has_its_say(tmp_path, line, idle, steps, change):
    assert line in missed(tmp_path, idle)
    assert line not in missed(tmp_path, steps, change)


def test_a_step_that_nothing_uses_is_never_reached(tmp_path):
    assert {"step Forgotten:", "increase Energy by 5"} <= set(missed(tmp_path, f"{MARCH}, Salute, end"))


def test_skipping_reaches_nothing(tmp_path):
    assert missed(tmp_path, "skip to: {round: 4}") == missed(tmp_path, "prompt: action")


def test_a_house_rule_adds_its_lines_and_takes_away_those_that_it_removes(tmp_path):
    patch = "house rule Mend for Drill:\n  amend action March:\n    remove costs 1 Energy\n    add not if Tired\n"
    lines = [span.text for span in coverable_lines(program_in(tmp_path, patch))]
    assert "costs 1 Energy" not in lines
    assert lines[-1] == "not if Tired"
