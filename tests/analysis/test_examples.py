"""Each kind of step passes when it should, and fails with what was expected and what happened."""

import re
from pathlib import Path
from textwrap import dedent, indent

import pytest

from rulelang.analysis.examples import find_examples, run_examples
from rulelang.files.rules import game_sources, load_program
from rulelang.files.text import Files
from rulelang.language.diagnostics import RulesError

RULES = """\
game Darts:
    step Match:
        each round:
            for each model:
                take actions
                set Hits to 0
            if round is 2:
                end Match
    victory goes to sides with highest Score

stats of models:
    Reach: a distance
stats of weapons:
    Shots: a number
state of models:
    Hits: a number
    Mark: a model
    Plan: Left or Right, secret
state of weapons:
    Used: yes or no
state of sides:
    Score: a number
trait Lame for models
card Lucky for sides:
    assume "It does nothing."

action Step:
    not if Lame
    move up to Reach

action Scheme:
    set Plan to Right
    play Lucky

action Toss:
    choose weapon from weapons
    choose target from enemies
    only if target is within Reach
    weapon becomes Used
    set Mark to target
    roll weapon's Shots dice as toss
    increase target's Hits by total of toss
    increase Score by 1
    if target's Hits is at least 12:
        remove target
    end Match

measure Harm: change in target's Hits
measure Out: target is removed
"""

POSITION = """\
table: {width: 20, depth: 20}
profiles:
  Player: {base: 1in, stats: {Reach: 5}, weapons: [{name: Dart, stats: {Shots: 2}}]}
sides:
  - {name: Red, models: [{id: ann, profile: Player, at: [5, 5]}]}
  - {name: Blue, models: [{id: "007", profile: Player, at: [8, 5]}, {id: cy, profile: Player, at: [18, 18]}]}
start: {active: ann}
"""
LONG_ARMS = 'house rule Long Arms for Darts:\n    rule Stretch:\n        increase Reach by 20"\n'
REAL_TABLE = "position: " + re.sub(
    r", at: \[.*?\]", "", indent(POSITION, "      ").replace("table: {width: 20, depth: 20}", "")
)
TOSSED = "Toss, roll: [3, 4]"


@pytest.fixture
def rules(tmp_path):
    (tmp_path / "darts.rules").write_text(RULES)
    (tmp_path / "long-arms.rules").write_text(LONG_ARMS)
    return tmp_path / "darts.rules"


def examples_file(*examples):
    return f"position:\n{indent(POSITION, '  ')}examples:\n" + "".join(indent(dedent(e), "  ") for e in examples)


def example(steps, more="", name="Trial"):
    return f"- name: {name}\n  {more}\n  steps: [{steps}]\n"


def outcomes(rules, *examples):
    rules.with_name("darts.examples.yaml").write_text(examples_file(*examples))
    return run_examples(load_program(game_sources(rules, Files())), find_examples(rules))


def faults(rules, steps, more=""):
    (outcome,) = outcomes(rules, example(steps, more))
    assert outcome.passed == (not outcome.diagnostics)
    return "\n".join(f"{fault.message} | {fault.hint}" for fault in outcome.diagnostics)


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        ("legal: [Step, toss]", "illegal: Step", "expected Step to be illegal, but it is legal"),
        ("legal: Step", "legal: Stpe", 'no action on offer called "Stpe" | did you mean Step?'),
        ("legal: Step", "Step, legal: Step", 'expected a choice of action, but Red is asked "ann'),
        ("may choose: {Toss: {target: [007]}}", "may choose: {Toss: {target: [007, cy]}}", "the choices are [007]"),
        ("Step, refused: [15, 5]", "Step, refused: [5, 6]", "expected [5, 6] to be refused, but it is accepted"),
        ("Step, {refused: [15, 5], because: up to Reach}", "Step, {refused: [15, 5], because: Lame}", "it says: ann"),
        ("{refused: Stpe, because: not an answer}", "refused: Stpe", "it is no answer at all"),
        ("Step, [5, 7], at: {ann: [5, 7]}", "Step, [5, 7], at: {ann: [5, 7, 1]}", "at 5, 7, 1, but it is at 5, 7"),
        ("at: {cy: on table}", "at: {cy: off table}", "expected cy to be off table, but it is at 18, 18"),
        ("Toss, roll: [6, 6], removed: 007", f"{TOSSED}, removed: 007", "expected 007 to be removed"),
        ("Toss, prompt: {side: Red, dice: 2, die: 6}", "Toss, prompt: {dice: 3}", "dice: 3, but it has dice: 2"),
        ("prompt: action", "prompt: {dice: 1}", "but it has no dice"),
        ("prompt: {model: ann, round: 1, text: choose}", "prompt: {text: roll}", 'its text is "ann'),
        ("prompt: {options: [end, Toss, Step, Scheme]}", "prompt: {options: [Step]}", "are [Step, Scheme, Toss, end]"),
        ("prompt: {offers: Step}", "prompt: {offers: [Step, Fly]}", "its options are"),
        ("prompt: {does not offer: Fly}", "prompt: {does not offer: [Step, Fly]}", "its options are"),
        (f"{TOSSED}, state: {{007: {{hits: 7}}}}", f"{TOSSED}, state: {{007: {{Hits: 8}}}}", "to be 8, but it is 7"),
        (f"{TOSSED}, state: {{ann: {{Mark: 007}}}}", "state: {ann: {Mark: cy}}", "to be cy, but it is nobody"),
        (f"{TOSSED}, state: {{ann's Dart: {{Used: yes}}}}", "state: {Dart: {Used: no}}", "as in ann's Dart"),
        ("state: {Red: {Score: 0}}", "state: {Red: {Scroe: 0}}", "did you mean Score?"),
        ("state: {ann: {Plan: left}}", "state: {ann: {Plan: Up}}", 'Plan cannot be "Up"'),
        ("Scheme, cards: {Red: Lucky, Blue: []}", "cards: {Red: Lucky}", "but it has []"),
        (f"{TOSSED}, log: [performs Toss, rolls 2d6]", f"{TOSSED}, log: [rolls, performs]", "earlier than listed"),
        (f"{TOSSED}, log: ROLLS  2d6", f"{TOSSED}, log: rolls 2", 'expected the log to say "rolls 2"'),
        ("Scheme, not in log: Right", "Scheme, {not in log: Right, seen by: Red}", 'it says "ann\'s Plan: Right"'),
        ("Scheme, {log: Right, seen by: Red}", "Scheme, {log: Right, seen by: Blue}", "expected the log to say"),
        (f"{TOSSED}, measure: {{Harm: 7, Out: 0}}", f"{TOSSED}, measure: {{Out: yes}}", "to be yes, but it is no"),
        (f"{TOSSED}, measure: {{Out: no}}", "Toss, measure: {Harm: 0}", "first play Toss out"),
        (f"{TOSSED}, winner: Red", f"{TOSSED}, winner: draw", "expected a draw, but the game is over: Red wins"),
        ("end, end, end, end, end, end, winner: draw", "winner: draw", "expected a draw, but Red is asked"),
        ("answer: {action: Toss, target: 007}, prompt: roll", "roll: 3, prompt: roll", "expected a roll, but Red"),
        ("Toss, [3, 4], prompt: over", "Toss, roll: 3, prompt: over", "needs 2 faces"),
        ("skip to: over, prompt: over", "skip to: {round: 3}", "but the game ended first"),
    ],
)
def test_a_step_passes_when_it_holds_and_says_why_when_it_does_not(rules, right, wrong, message):
    assert faults(rules, right) == ""
    assert message in faults(rules, wrong)


def test_reasons_are_searched_for_words(rules):
    lame = "change: {ann: {traits: [Lame]}}"
    assert faults(rules, "illegal: {Step: not if Lame}", lame) == ""
    assert "they say: not if Lame" in faults(rules, "illegal: {Step: [Lame, Reach]}", lame)
    assert "to be legal, but it is illegal: not if Lame" in faults(rules, "legal: Step", lame)


def test_a_real_table_has_actions_that_depend(rules):
    assert faults(rules, "depends: {Toss: within}, Step, done, log: ann moves", REAL_TABLE) == ""
    assert "but it depends" in faults(rules, "legal: Toss", REAL_TABLE)


def test_a_measure_stops_at_the_end_of_the_action(rules):
    rules.write_text(RULES.replace("    victory", "    for each model:\n        set Hits to 0\n    victory"))
    assert faults(rules, f"{TOSSED}, state: {{007: {{Hits: 0}}}}, measure: {{Harm: 7}}") == ""


def test_a_failure_names_the_example_and_the_line_and_spares_the_others(rules):
    failing = """\
        - name: Wrong twice
          steps:
            - illegal: Step
            - illegal: Toss
            - Fly
        """
    first, second = outcomes(rules, failing, example("legal: Step"))
    assert second.passed
    assert (first.example.name, Path(first.example.file).name) == ("Wrong twice", "darts.examples.yaml")
    assert [fault.line - first.example.line for fault in first.diagnostics] == [2, 3]
    assert first.diagnostics[0].message.startswith('example "Wrong twice": expected')


@pytest.mark.parametrize(
    ("change", "steps"),
    [
        ("change: {cy: {at: [5, 8]}}", "may choose: {Toss: {target: [007, cy]}}"),
        ("change: {player: {stats: {reach: 1}}}", "illegal: Toss"),
        ("change: {Dart: {stats: {Shots: 5}}}", "Toss, prompt: {dice: 5}"),
        ("change: {ann: {weapons: [{name: Axe, stats: {Shots: 1}}]}}", "Toss, prompt: {options: [Dart, Axe]}"),
        ("change: {Blue: {models: [{id: di, profile: Player, at: [1, 1]}]}}", "at: {di: [1, 1], cy: [18, 18]}"),
        ("change: {Blue: {state: {Score: 2}, models: [{id: cy, at: [1, 1]}]}}", "at: {cy: [1, 1]}"),
        ("without: [007]", "illegal: Toss"),
        ("markers: [{id: flag, at: [1, 1]}]", "at: {flag: [1, 1]}"),
        ("start: {active: cy}", "prompt: {model: cy}"),
        ("start: set-up", "log: Round 1"),
        ("with: [long-arms.rules]", "may choose: {Toss: {target: [007, cy]}}"),
    ],
)
def test_an_example_amends_the_position_for_itself_alone(rules, change, steps):
    amended, plain = outcomes(rules, example(steps, change), example(steps, name="Plain"))
    assert amended.diagnostics == []
    assert not plain.passed


@pytest.mark.parametrize(
    ("id", "change", "status"),
    [("player", "player", "legal"), ("player", "Player", "illegal"), ("Player", "Player", "legal")],
)
def test_a_change_tells_a_model_from_a_profile_of_the_same_name(rules, id, change, status):
    position = indent(POSITION.replace("id: cy", f"id: {id}"), "    ")
    more = f"position:\n{position}  change: {{{change}: {{traits: [Lame]}}}}"
    assert faults(rules, f"{status}: Step", more) == ""


def test_a_seed_settles_what_the_bot_does(rules):
    def ending(seed):
        return faults(rules, "skip to: over, log: no such line", f"seed: {seed}")

    assert ending(1) == ending(1)
    assert len({ending(seed) for seed in range(5)}) > 1


def test_a_position_that_does_not_load_is_a_failure(rules):
    assert 'no trait called "Lmae" | did you mean Lame?' in faults(
        rules, "legal: Step", "change: {ann: {traits: [Lmae]}}"
    )
    assert "long-arms" in faults(rules, "legal: Step", "with: [long-arm.rules]")


def test_an_example_that_failed_under_some_rules_still_passes_under_others(rules):
    outcomes(rules, example("legal: Step"))
    examples, sound = find_examples(rules), load_program(game_sources(rules, Files()))
    rules.write_text(RULES.replace("Reach", "Span"))
    assert not run_examples(load_program(game_sources(rules, Files())), examples)[0].passed
    assert run_examples(sound, examples)[0].passed


@pytest.mark.parametrize(
    ("steps", "more", "message"),
    [
        ("lgeal: Step", "", "did you mean legal?"),
        ("Step, roll: 3", "", "checks nothing"),
        ("log: ", "", "has nothing after it"),
        ("log: ' '", "", "is empty"),
        ("log: {Toss: 7}", "", "put it in quotes"),
        ("legal: []", "", "at least 1"),
        ("state: {ann: {Hits: }}", "", "has nothing after it"),
        ("prompt: {side: }", "", "has nothing after it"),
        ("because: far", "", "cannot stand alone"),
        ("legal: Step", "change: {anne: {at: [1, 1]}}", "did you mean ann?"),
        ("legal: Step", "without: [dave]", 'nothing called "dave"'),
        ("legal: Step", "start: ann", "write {active: ann}"),
        ("legal: Step", "position: nowhere.yaml", "does not exist"),
    ],
)
def test_a_mistake_in_the_file_is_an_error_at_its_line(rules, steps, more, message):
    with pytest.raises(RulesError) as raised:
        outcomes(rules, example(steps, more))
    assert message in str(raised.value)
    assert raised.value.diagnostics[0].line > POSITION.count("\n") + 2


def test_two_examples_in_a_file_cannot_share_a_name(rules):
    with pytest.raises(RulesError, match="two examples are called"):
        outcomes(rules, example("legal: Step"), example("legal: Toss"))


def test_examples_are_found_in_a_games_folder_and_beside_a_house_rule(tmp_path):
    game, house_rule = tmp_path / "darts", tmp_path / "long-arms.rules"
    (game / "examples" / "positions").mkdir(parents=True)
    (game / "darts.rules").write_text(RULES)
    (game / "examples" / "positions" / "pub.yaml").write_text("rules: ../..\n" + POSITION)
    (game / "examples" / "a.yaml").write_text("position: positions/pub.yaml\nexamples:\n" + example("legal: Step"))
    house_rule.write_text(LONG_ARMS)
    assert len(find_examples(game, [house_rule])) == 1
    far = example("answer: {action: Toss, target: cy}, prompt: roll", name="Far")
    (tmp_path / "long-arms.examples.yaml").write_text(examples_file(far))
    examples, sources = find_examples(game, [house_rule]), game_sources(game, Files())
    assert [(found.name, found.house_rule) for found in examples] == [("Trial", None), ("Far", house_rule)]
    assert [outcome.passed for outcome in run_examples(load_program(sources), examples)] == [True, False]
    patched = load_program([*sources, Files().read(house_rule)])
    assert [outcome.passed for outcome in run_examples(patched, examples)] == [True, True]


def test_the_manuals_example_passes(tmp_path):
    root = Path(__file__).parents[2]
    (tmp_path / "doc.examples.yaml").write_text(
        (root / "docs/examples.md").read_text().split("```yaml")[1].split("```")[0]
    )
    program = load_program(game_sources(root / "rules/street-brawl", Files()))
    assert [outcome.diagnostics for outcome in run_examples(program, find_examples(tmp_path))] == [[]]
