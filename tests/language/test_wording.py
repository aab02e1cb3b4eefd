"""`says` and `bookkeeping`, as a designer writes them."""

import pytest
from support import YARD, compiled, hurt, play, yard

from rulelang import RulesError


def wordings(*rules):
    return [wording.text_without_a_game() for wording in compiled(YARD, *rules).wordings.values()]


def mistake_in(*rules):
    with pytest.raises(RulesError) as error:
        compiled(YARD, *rules)
    [fault] = error.value.diagnostics
    return fault


@pytest.mark.parametrize(
    ("rules", "text"),
    [
        ('action Rest:\n    says "Get {1 + 2} back, or {Might}."\n    costs 1 Energy', "Get 3 back, or Might."),
        ('action Rest:\n    says "Within 2", or {2" + 1"}" # "or" 4"', 'Within 2", or 3"'),
        ("action Rest:\n    says “It’s 2 × 3 – no more”", "It’s 2 × 3 – no more"),
        ('action Rest:\n    says "One."\n    costs 1 Energy\n    says "Two #1."', "One. Two #1."),
        ('define reach: 2"\n    says "As far as {reach}."', 'As far as 2".'),
        ('rule Keen x+ for weapons:\n    says "Critical on {x}."', "Critical on x."),
        ('stats of cards:\n    Cost: a number\ncard Boon for sides:\n    says "{Cost} CP"\n    its Cost is 2', "2 CP"),
        ('action Rest:\n    if Hurt is 0: choose Stance\n        says "Stand or lie"', "Stand or lie"),
        ('define each round: 4\naction Rest:\n    says "Gain {each round}."\n    set Hurt to each round', "Gain 4."),
        ('house rule Mine:\n    amend define engaged:\n        says "Close."', "Close."),
    ],
)
def test_wording_with_no_game_works_out_constants_and_names_the_rest(rules, text):
    assert wordings(rules) == [text]


def test_wording_can_quote_a_kind_of_action():
    rest = "trait Feat for actions\naction Rest:\n    counts as Feat\n    nothing\n"
    game = yard(rest + 'action Boast:\n    says "Done: {after Feat}."\n    nothing\n')
    play(game, "Rest")
    assert [option["text"] for option in game.prompt.as_data()["options"] if option["id"] == "Boast"] == ["Done: yes."]


@pytest.mark.parametrize(
    ("rules", "message"),
    [
        ('action Rest:\n    says "Get {Mihgt}"', 'nothing is called "Mihgt"'),
        ('action Rest:\n    says "Hit {target}"', 'nothing is called "target" in Rest'),
        ('define idle: 1\n    says "{Mihgt}"', 'nothing is called "Mihgt"'),
        ('state of sides:\n    Plot: a number, secret\naction Rest:\n    says "{Plot}"', "hangs on a secret"),
        ('action Rest:\n    set Hurt to 1\n        says "Ow"', "nothing here for this to word"),
        ('action Rest:\n    if Tough:\n        says "Ow"\n        set Hurt to 1', "nothing here for this to word"),
        ('says "Hello"', "nothing here for this to word"),
        ('define idle:\n    says "Hello"', "nothing in this block"),
        ("state of models:\n    bookkeeping Hurts", 'no state called "Hurts"'),
        ("stats of models:\n    bookkeeping Might", "only state can be bookkeeping"),
    ],
)
def test_a_mistake_in_wording_is_named(rules, message):
    assert message in mistake_in(rules).message


@pytest.mark.parametrize(
    "line", ['says "Get {Might"', 'says "Get {}"', 'says "Get Might}"', 'says "Get', "says Get it"]
)
def test_wording_that_does_not_parse_is_shown_its_form(line):
    assert 'says "Move up to {Pace}' in mistake_in(f"action Rest:\n    {line}\n    costs 1 Energy").hint


def test_a_house_rule_may_take_away_what_the_game_quotes():
    game = 'define gain: 2\naction Rest:\n    says "Get {gain}."'
    assert wordings(game, "house rule Mine:\n    remove define gain") == ["Get gain."]


def test_a_house_rule_rewords_or_adds_a_sentence():
    game, amend = 'action Rest:\n    says "Sit."', "house rule Mine:\n    amend action Rest:\n        "
    assert wordings(game, amend + 'says "Lie."') == ["Lie."]
    assert wordings(game, amend + 'add says "Or lie."') == ["Sit. Or lie."]


def test_wording_parts_no_choice_from_its_header_or_its_otherwise():
    game = yard(
        """\
        action Probe:
            choose foe from enemies
                says "Whom?"
            only if foe is within 9"
            choose friend from Tough friends
                says "Who helps?"
        action Poke:
            nothing
            choose foe from Tough enemies
                says "Whom?"
            otherwise: set Hurt to 7
        """
    )
    assert "Probe" not in [option.id for option in game.prompt.options]
    play(game, "Poke")
    assert hurt(game, "ann") == 7


def test_a_sentence_of_the_designers_may_start_with_says():
    game = yard('step Speech means says (words):\n    set Hurt to 4\naction Probe:\n    says "Hello"')
    play(game, "Probe")
    assert hurt(game, "ann") == 4


def test_bookkeeping_changes_but_stays_out_of_the_log():
    game = yard("state of models:\n    bookkeeping Hurt\naction Probe:\n    set Hurt to 4\n    set Score to 1")
    assert play(game, "Probe") == ["ann performs Probe", "Red's Score: 1"]
    assert hurt(game, "ann") == 4
