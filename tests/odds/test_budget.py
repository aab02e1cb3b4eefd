"""A question that is far too large gives way early, and one that fits never does."""

import pytest

from rulelang.analysis.odds.budget import Budget, TooManyStates

MOST = 1_000_000


def spent_on(costs, heeds_forecasts=True):
    """The work done on one roll whose branches cost so many thousands, and whether it was finished."""
    budget = Budget(work=MOST)
    budget.heeds_forecasts = heeds_forecasts
    try:
        budget.each(costs, lambda cost: [budget.spend(0, 1_000) for _ in range(cost)])
    except TooManyStates:
        return budget.work, False
    return budget.work, True


def test_many_dear_branches_are_given_up_before_half_of_the_budget_is_spent():
    work, is_finished = spent_on([60] * 90)
    assert work < MOST / 2 and not is_finished
    assert spent_on([60] * 90, heeds_forecasts=False)[0] > MOST


@pytest.mark.parametrize("costs", [[800, *[2] * 90], [0, 800, *[2] * 90], [10] * 90, [100, 100, *[1] * 100]])
def test_a_question_that_fits_is_finished(costs):
    assert spent_on(costs) == (1_000 * sum(costs), True)
