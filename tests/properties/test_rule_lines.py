"""A rule's line counts just when the tests round it hold and something has the rule."""

from random import Random

import pytest
from properties.arena import filled, under
from properties.comparing import TRUE_AND_FALSE, each_in_each, play, trial_of, warnings
from properties.forms import DECLARATIONS, HEADER_LINES, RULE_LINES
from properties.places import IN_HEADERS, IN_RULES, ROLES, Place


def under_while(test, place, random):
    """The same place, with a `while` at some depth inside its rule."""
    is_amended = any(heading.startswith("amend ") for heading in place.headings)
    depth = random.randint(1 + is_amended, len(place.headings))
    return place._replace(headings=(*place.headings[:depth], f"while {test}", *place.headings[depth:]))


@each_in_each(RULE_LINES, IN_RULES)
def test_a_line_of_a_rule_counts_only_when_it_says(form, place):
    random, rules = Random(f"{form} {place}"), place.rules(form.text)
    true, false = random.choice(TRUE_AND_FALSE)
    trial = trial_of(form.text, place)
    if not trial:  # such as a change to the Aim of a model that is struck, which is never read
        assert place.headings[-1] in ROLES, "the line changes nothing"
        assert warnings(rules, "whose-rule", "unattached"), "the line changes nothing, and `check` does not say so"
        return
    assert trial.play(under_while(true, place, random).rules(form.text)) == trial.with_it
    assert trial.play(under_while(false, place, random).rules(form.text)) == trial.without_it
    assert trial.play(rules, swapped=True) == trial.with_it
    if place.holder:
        assert play(rules, None, trial.seed) == play(filled({}), None, trial.seed), "nothing has this rule"


@each_in_each(HEADER_LINES, IN_HEADERS)
def test_a_line_of_a_header_is_the_same_in_a_rule(form, place):
    true, false = Random(f"{form} {place}").choice(TRUE_AND_FALSE)
    trial = trial_of(form.text, place)
    assert trial, "the line changes nothing"
    rule = Place("margin", ("rule Special", f"during {IN_HEADERS[place]}"))
    assert trial.play(rule.inside(f"while {true}").rules(form.text)) == trial.with_it
    assert trial.play(rule.inside(f"while {false}").rules(form.text)) == trial.without_it


@pytest.mark.parametrize("form", DECLARATIONS, ids=str)
def test_a_line_that_takes_no_notice_of_a_while_is_warned_of(form):
    rule = Place("margin", ("rule Special for terrain",))
    assert not warnings(rule.rules(form.text), "ignored-condition")
    assert warnings(rule.rules(under("while round is below 0", form.text)), "ignored-condition")


def test_the_arena_alone_draws_none_of_the_warnings_that_excuse_a_line():
    assert not warnings(filled({}), "whose-rule", "unattached", "skipped-in-silence")
