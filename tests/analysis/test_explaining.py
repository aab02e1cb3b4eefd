"""Rules read back, and traces of one action."""

import pytest
from frontends.command_line import run, run_json
from support import GAMES, POSITIONS, YARD, compiled, without_coordinates, yard

from rulelang import Game, RulesError
from rulelang.analysis.bots import lead_in
from rulelang.analysis.explaining import ReadBack, trace
from rulelang.analysis.explaining.finding import all_topics
from rulelang.game import state_of

CLUB = """\
house rule Club:
    role when it is struck: target during Strike with it as striker
    rule Slippery for models:
        when it is struck:
            worsen striker's Aim by 1
    rule Burly for models:
        during Strike:
            increase Might by 1
    rule Fury:
        while Hurt is above 0:
            increase Might by 1
    rule Cap:
        limit Might to at most 9
    rule Bounty:
        after Harm:
            for each enemy:
                increase its side's Score by 1
            increase Score by 2
    rule Slow:
        reduce Speed by 1"
    amend action Walk:
        remove not after Walk or Strike
        add not if engaged
"""


def explained(name):
    [explanation] = ReadBack(compiled(YARD, CLUB)).of(name)
    return explanation


def test_a_rule_says_whose_it_is_when_it_counts_and_what_it_reaches():
    slippery = explained("slippery")
    assert (slippery.kind, slippery.house_rule, slippery.actions, slippery.steps) == (
        "rule",
        "Club",
        ["Strike"],
        ["Harm"],
    )
    assert "only for a model that has the trait Slippery" in slippery.sentences[0]
    assert slippery.lines[-1].sentences == [
        "A modifier: it changes striker's Aim each time that is read. It counts only when it is struck.",
        'In Strike (at Harm): "it" is the target; the value is read about the acting model; '
        "the rule is looked for on it.",
        '"striker" is the acting model.',
    ]


def test_each_line_says_who_it_is_and_whose_a_bare_name_is():
    lines = explained("Bounty").lines
    assert [line.it for line in lines[1:]] == [
        *[["the acting model"]] * 2,
        ["each model in turn (enemy)"],
        ["the acting model"],
    ]
    assert lines[-1].sentences == ["Score is that of its side."]


def test_a_distance_that_does_not_say_from_where_is_read_back():
    rules = 'action Lure:\n    choose guard from enemies\n    guard may move up to 3":\n        must end touching it\n'
    [lure] = ReadBack(compiled(YARD, rules)).of("Lure")
    assert lure.lines[-1].sentences == ['"It" is the guard.', '"touching it" is measured from the acting model.']


def test_an_action_and_a_stat_list_the_rules_that_reach_them():
    assert "Rules that reach it: Burly, Fury, Cap, Slippery and Bounty." in explained("Strike").sentences
    assert "Steps inside it: Blow and Harm." in explained("Strike").sentences
    assert "Rules that change it: Burly, Fury and Cap." in explained("Might").sentences


def test_a_line_is_found_by_its_place():
    line = explained("1.rules:11")
    assert line.sentences[0] == "This line is in Fury." and "only while Hurt is above 0" in line.lines[0].sentences[0]
    assert explained("1.rules:9").name == "Fury"


def test_a_house_rule_shows_the_lines_that_it_put_in_the_games_blocks():
    assert explained("Club").lines[0].text == "not if engaged"


@pytest.mark.parametrize(
    ("wanted", "message"),
    [
        ("Furry", "did you mean Fury"),
        ("2.rules:1", 'no file called "2.rules"'),
        ("1.rules:99", "has no line 99"),
        ("0.rules:7", "no rule on this line"),
        (f"0.rules:{YARD.splitlines().index('    not after Walk or Strike') + 1}", "Club has taken this line out"),
        ("1.rules:22", "edits the game"),
    ],
)
def test_what_cannot_be_explained_is_refused_with_the_cause(wanted, message):
    with pytest.raises(RulesError, match=message):
        explained(wanted)


@pytest.mark.parametrize("game", GAMES)
def test_all_that_a_shipped_game_declares_reads_back_and_each_of_its_rules_applies_somewhere(game):
    program = state_of(Game.open(game)).code.program
    read_back = ReadBack(program)
    for topic in all_topics(program.book):
        for explanation in read_back.of(topic.name):
            assert explanation.sentences
            assert not any("nowhere" in sentence for line in explanation.lines for sentence in line.sentences)


def outcomes(game, action="Strike"):
    return {rule.name: (rule.outcome, rule.lines[0].why) for rule in trace(game, action, {}, seed=1).rules}


def test_a_trace_says_why_each_rule_applied_or_did_not():
    assert outcomes(yard(CLUB, red={"traits": ["Burly"]})) == {
        "Slippery": ("not held", ["bob lacks Slippery"]),
        "Burly": ("applied", ["for ann, in Blow"]),
        "Fury": ("condition failed", ['"while Hurt is above 0" does not hold: ann\'s Hurt is 0']),
        "Cap": ("no difference", ["it held, but left the value as it was"]),
        "Bounty": ("applied", ["for ann, in Harm"]),
        "Slow": ("out of reach", ["it reaches only Walk"]),
    }


def test_a_rule_that_is_the_other_partys_is_said_to_be():
    club = CLUB.replace("worsen striker's Aim", "increase Might")
    why = outcomes(yard(club, blue={"traits": ["Slippery"]}))["Slippery"]
    assert why == ("other party", ["it is for bob, and this was about ann"])


def test_a_hook_that_a_later_one_hides_is_told_which():
    rules = "rule Early:\n    instead of Strike: nothing\nrule Late:\n    instead of Strike: nothing\n"
    assert outcomes(yard(rules))["Early"] == ("not reached", ['"instead of Strike" in Late ran in its place'])


def test_a_refused_action_is_traced_as_far_as_its_header():
    game = yard(CLUB, blue={"at": [15, 5]})
    traced = trace(game, "strike", {}, seed=1)
    assert [reason.text for reason in traced.refusals] == ['only if target is within 3"'] and not traced.log
    assert outcomes(game)["Fury"][0] == "not reached"


@pytest.mark.parametrize("game", GAMES)
def test_every_action_of_a_shipped_game_can_be_traced_and_the_game_is_left_as_it_was(game, tmp_path):
    for scenario in (game, without_coordinates(game, tmp_path)):
        opened = Game.open(scenario, seed=1)
        lead_in(opened)
        before = opened.view()
        for action in opened.actions()[:4]:
            traced = trace(opened, action.name, {}, seed=1)
            assert bool(traced.refusals) == (action.status == "illegal")
        assert opened.view() == before


def test_the_command_reads_back_or_traces_by_what_it_is_given():
    assert run_json("explain", "kill-team", "Shoot")["explanations"][0]["kind"] == "action"
    assert run_json("explain", POSITIONS / "duel.yaml", "Lethal")["trace"] is None
    assert run_json("explain", POSITIONS / "duel.yaml", "Shoot")["trace"]["choices"] == {
        "weapon": "Rifle",
        "target": "grunt",
    }
    assert "does not hold: wounds left is 10" in run("explain", POSITIONS / "duel.yaml", "Shoot").out
    assert "the counter of the target" in run("explain", "kill-team", "kill-team/special-rules.rules:53").out
    assert "did you mean grunt" in run("explain", POSITIONS / "duel.yaml", "Shoot", "--target", "grunk").err


def test_a_line_that_names_its_doer_says_who_it_is_there():
    rules = "action Jab:\n    choose target from enemies\n    target rolls Might dice as luck\n"
    [jab] = ReadBack(compiled(YARD, rules)).of("Jab")
    assert 'In the rest of this line, "it" is the target.' in jab.lines[-1].sentences
