"""A term plays as its text does, written out."""

from random import Random

from properties.arena import under
from properties.comparing import each_in_each, some_of, trial_of
from properties.forms import AMOUNTS, GROUPS, TESTS
from properties.places import FOR_AMOUNTS, FOR_GROUPS, FOR_TESTS


def check_terms(value, gap, *others):
    """Each of the others is a use of a term and its definition."""
    trial = trial_of(gap.text.format(f"({value})"), gap.place)
    assert trial, "the line changes nothing"
    ways = [("stand in", f"define stand in: {value}"), *others]
    for use, definition in some_of(ways, Random(f"{value} {gap}")):
        assert trial.play(gap.place.rules(gap.text.format(f"({use})"), definition)) == trial.with_it, definition


@each_in_each(TESTS, FOR_TESTS)
def test_a_test_is_the_same_as_a_term(form, place):
    clauses = under("define stand in", f"only if {form.text}\nnot if round is below 0")
    check_terms(form.text, place, ("stand in", clauses))


@each_in_each(AMOUNTS, FOR_AMOUNTS)
def test_an_amount_is_the_same_as_a_term(form, place):
    cases = under("define stand in", f"if round is below 0: 99\notherwise: {form.text}")
    table = under("define stand in", under("depending on round", f"on 99: 99\notherwise: {form.text}"))
    handed_on = f"just ({form.text})", "define just (amount): amount"
    check_terms(form.text, place, ("stand in", cases), ("stand in", table), handed_on)


@each_in_each(GROUPS, FOR_GROUPS)
def test_a_group_is_the_same_as_a_term(form, place):
    check_terms(form.text, place)
