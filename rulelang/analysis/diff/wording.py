"""The sentences of a report, so that the terminal and the page say the same."""

from rulelang.analysis.diff.report import Chances, Diff, Outcome, SequenceList, Shift, WinRate, Wins
from rulelang.analysis.fairness import wording as fair
from rulelang.language.diagnostics import counted, listed


def heading(diff: Diff) -> str:
    return f"What {listed(diff.house_rules, 'and')} change{'s' * (len(diff.house_rules) == 1)} in {diff.game}"


def findings(diff: Diff) -> list[str]:
    """The report in a few lines."""
    return [*(verdicts(diff.wins) if diff.wins else ()), *_differences(diff)]


def verdicts(wins: Wins) -> list[str]:
    said = [fair.never_used(wins.unused)] if wins.unused else []
    if wins.favours:
        said.append(f"It favours {wins.favours}.")
    elif wins.first_seat and wins.other_result:
        said.append("It is not shown to favour either force.")
    if wins.first_seat and wins.first_seat.leans:
        said.append(f"It helps {fair.seat_with_the_edge(wins.first_seat)}.")
    return said


def _differences(diff: Diff) -> list[str]:
    if not diff.differs and diff.looked.interrupted:
        return ["No difference in play had been found when the work was interrupted."]
    if not diff.differs:
        return ["No difference in play was found. That does not prove that there is none: see what was looked at."]
    found = [*diff.limits, *(flip.title for flip in diff.flips[:3])]
    for sequences, now in ((diff.sequences.gained, "legal"), (diff.sequences.lost, "illegal")):
        found += [f"{counted(len(sequences.all), 'action sequence')} became {now}"] if sequences.all else []
    if diff.odds:
        top = diff.odds[0]
        found.append(f"{top.measure} goes from {mean(top, top.before)} to {mean(top, top.after)} for {attack(top)}")
    if count := len(diff.broken_examples):
        found.append(f"{counted(count, 'example')} of the game now fail{'s' * (count == 1)}")
    if diff.wins and diff.wins.other_result:
        found.append(f"{diff.wins.other_result:,} of {counted(diff.wins.games, 'game')} had another result")
    return found


def sequences_shown(sequences: SequenceList, most: int) -> list[str]:
    shown = [" > ".join(sequence) for sequence in sequences.core[:most]]
    rest = len(sequences.all) - len(shown)
    which = " that contain these" if len(sequences.core) <= most else ""
    return [*shown, f"and {rest:,} more{which}"] if rest else shown


def attack(shift: Shift) -> str:
    choices = ", ".join(f"{name}: {value}" for name, value in shift.choices.items())
    return f"{shift.model}, {shift.action}" + (f" ({choices})" if choices else "") + f" {shift.where}"


def mean(shift: Shift, chances: Chances | None) -> str:
    if chances is None:
        return "not allowed"
    form = ".1%" if shift.is_chance else ".2f"
    if chances.interval:
        return f"about {chances.mean:{form}} ({chances.interval[0]:{form}} to {chances.interval[1]:{form}})"
    return f"{chances.mean:{form}}"


def odds_heading(diff: Diff) -> str:
    return f"{'Odds' if any(shift.is_estimate for shift in diff.odds) else 'Exact odds'}, largest shift first"


def change(shift: Shift) -> str:
    return f"{shift.change:+.1%}" if shift.is_chance else f"{shift.change:+.2f}"


def win_change(rate: WinRate) -> str:
    low, high = rate.interval
    return f"{rate.change:+.0%} ({low:+.0%} to {high:+.0%})" + (", within chance" if low <= 0 <= high else "")


def wins_heading(wins: Wins) -> str:
    return f"Wins in {counted(wins.games, 'game')} between {wins.bot} bots, on the same seeds"


def edges(diff: Diff, wins: Wins) -> list[tuple[str, str, str]]:
    """A table, with its headings: how much better the first force and the first seat do with the change."""
    rows = [
        (name, fair.share(edge.share, is_a_change=True), fair.margin(edge.margin))
        for name, edge in ((diff.sides[0], wins.force), ("First seat", wins.first_seat))
        if edge
    ]
    return [("Change for", "Share of games", fair.margin_heading(wins.margin_of)), *rows]


def looked_at(diff: Diff) -> list[str]:
    looked, budget = diff.looked, f" with {diff.sequences.budget}" if diff.sequences.budget else ""
    places = f"{counted(looked.positions, 'small position')} and {counted(looked.plays, 'play')} of the scenario"
    return [
        f"{counted(looked.prompts, 'prompt')} under both versions, in {places} (seed {diff.seed}).",
        f"{counted(diff.sequences.compared, 'action sequence')} of a plain model{budget}.",
        f"Exact odds of {counted(looked.odds, 'attack')}, and {counted(looked.examples, 'example')} of the game.",
        *looked.notes,
    ]


def outcome(one: Outcome) -> str:
    return one.says if one.status == "declaration" else f"{one.status}: {one.says}"
