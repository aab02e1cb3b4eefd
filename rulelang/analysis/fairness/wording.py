"""The sentences of a report on fairness, for the terminal and for the page."""

from collections.abc import Iterator, Sequence

from rulelang.analysis.fairness.figures import Edge, Estimate
from rulelang.analysis.fairness.report import Fairness
from rulelang.analysis.fairness.seats import Seats
from rulelang.language.diagnostics import counted, listed

_SEATS: dict[Seats, str] = {
    "order and ground": "Each seed was played twice, with the sides exchanging their order and their ground.",
    "order": "Each seed was played twice, with the sides exchanging their order. They kept their ground, "
    "as their models cannot take each other's places, so an edge in the ground counts for the force.",
    "kept": "The sides kept their seats, as this is a position or a game for more than two.",
}


def never_used(names: Sequence[str]) -> str:
    return (
        f"The bots never used {listed(names, 'or')}, so these games tell nothing about {'them' if names[1:] else 'it'}."
    )


def share(estimate: Estimate, is_a_change: bool = False) -> str:
    return _with_interval(estimate, "+.0%" if is_a_change else ".0%")


def margin(estimate: Estimate | None) -> str:
    return _with_interval(estimate, "+.2f") if estimate else "-"


def margin_heading(amount: str | None) -> str:
    return f"Margin in {amount}" if amount else "Margin"


def method(seats: Seats) -> str:
    return f"A draw counts half, and the intervals are at 95%. {_SEATS[seats]}"


def _with_interval(estimate: Estimate, form: str) -> str:
    ends = " to ".join(format(end, form) for end in estimate.interval) if estimate.interval else "too few games"
    return f"{format(estimate.mean, form)} ({ends})"


def seat_with_the_edge(first_seat: Edge) -> str:
    return "the first seat" if first_seat.leans > 0 else "the second seat"


def verdicts(result: Fairness) -> Iterator[str]:
    if result.unused:
        yield never_used(result.unused)
    if result.favours:
        yield f"The forces are not even: {result.favours} is the stronger."
    elif force := result.force:
        yield f"Neither force is shown to be stronger. {result.sides[0]} takes {share(force.share)} of the games."
    if seat := result.first_seat:
        yield (
            f"There is an edge for {seat_with_the_edge(seat)}."
            if seat.leans
            else "Neither seat is shown to have an edge."
        )


def ending(result: Fairness) -> str | None:
    if result.ending == "interrupted":
        return "Interrupted. These are the results so far."
    if result.ending == "narrow enough":
        return f"It stopped once the interval was within {result.within}."
    if result.within and not (result.force and result.within.is_met_by(result.force)):
        return f"The interval is not yet within {result.within}. Allow more games."
    return None


def left_out(result: Fairness) -> str | None:
    """A seed is left out whole if any of its games does not finish."""
    if not result.faults:
        return None
    lost = result.played // len(result.contest.versions) - len(result.games())
    return f"{counted(lost, 'game')} had to be left out: {result.faults[0]}" if lost else result.faults[-1]
