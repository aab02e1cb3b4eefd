"""A term plays as its text does, written out."""

from properties.arena import under
from properties.comparing import each_in_each, trial_of
from properties.forms import AMOUNTS, GROUPS, TESTS
from properties.places import FOR_AMOUNTS, FOR_GROUPS, FOR_TESTS


def check_term(value, gap, definitions, use="stand in"):
    trial = trial_of(gap.text.format(f"({value})"), gap.place)
    assert trial, "the line changes nothing"
    for definition in definitions:
        assert trial.play(gap.place.rules(gap.text.format(f"({use})"), margin=definition)) == trial.with_it, definition


@each_in_each(TESTS, FOR_TESTS)
def test_a_test_is_the_same_as_a_term(form, place):
    clauses = under("define stand in", f"only if {form.text}\nnot if round is below 0")
    check_term(form.text, place, [f"define stand in: {form.text}", clauses])


@each_in_each(AMOUNTS, FOR_AMOUNTS)
def test_an_amount_is_the_same_as_a_term(form, place):
    cases = under("define stand in", f"if round is below 0: 99\notherwise: {form.text}")
    check_term(form.text, place, [f"define stand in: {form.text}", cases])
    check_term(form.text, place, ["define just (amount): amount"], use=f"just ({form.text})")


@each_in_each(GROUPS, FOR_GROUPS)
def test_a_group_is_the_same_as_a_term(form, place):
    check_term(form.text, place, [f"define stand in: {form.text}"])
