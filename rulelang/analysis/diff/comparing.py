"""Puts the whole report together."""

from collections.abc import Callable
from dataclasses import replace
from random import Random

from rulelang.analysis.diff.budget import Budget
from rulelang.analysis.diff.changes import edits, renamings
from rulelang.analysis.diff.duels import Duels
from rulelang.analysis.diff.flips import flip_of
from rulelang.analysis.diff.positions import fitted
from rulelang.analysis.diff.reach import Influence
from rulelang.analysis.diff.report import BrokenExample, Diff, Flip, Looked, Sequences
from rulelang.analysis.diff.search import WitnessSearch
from rulelang.analysis.diff.sequences import compare_sequences
from rulelang.analysis.diff.shifts import Shifts
from rulelang.analysis.diff.shrinking import shrunk
from rulelang.analysis.diff.trials import Trials
from rulelang.analysis.diff.versions import Versions
from rulelang.analysis.diff.wins import Matches, compare_wins, plan
from rulelang.analysis.examples import find_examples, run_examples
from rulelang.language.diagnostics import listed

_SEQUENCES_SHOWN = 2  # of those gained, and of those lost


def compare(
    versions: Versions,
    budget: Budget | None = None,
    seed: int = 0,
    matches: Matches | None = None,
    working: Callable[[str], None] | None = None,
) -> Diff:
    """`working` is told what is being done. Ctrl-C gives what has been found so far. Raises SimulationError."""
    contest = plan(versions, matches, seed) if matches and matches.games else None
    budget, looked, working = budget or Budget(), Looked(), working or (lambda words: None)
    reach = Influence(versions.programs, edits(versions.before.book, versions.after.book))
    trials = Trials(versions, budget, seed, looked)
    duels = Duels(versions, reach, lends=len(trials.changes) <= 1)  # else each trial lends its own traits
    sequences = compare_sequences(versions, looked)
    shifts = Shifts(duels, looked, budget.states, working)
    flips, broken, wins = list[Flip](), list[BrokenExample](), None
    try:
        search = _searched(duels, sequences, budget, seed, looked)
        working("shrinking the positions")
        flips = _flips(search, budget)
        if not search.has_failed:
            shifts.work_out(budget.odds, flips)
            working("the game's examples")
            broken = _broken_examples(versions, looked) if budget.examples else []
        if contest and matches:
            wins = compare_wins(contest, matches, versions, [edit.change for edit in reach.edits], looked)
    except KeyboardInterrupt:
        _note_interruption(looked)
    diff = Diff(
        game=versions.after.name,
        house_rules=versions.house_rules,
        scenario=str(versions.scenario),
        sides=[side["name"] for side in duels.scenario["sides"]],
        seed=seed,
        rules=[*renamings(versions.after.book, versions.house_rules), *(edit.change for edit in reach.edits)],
        dependents=reach.dependents,
        limits=_limits(versions),
        sequences=sequences,
        flips=flips,
        odds=shifts.largest_first(),
        broken_examples=broken,
        wins=wins,
        looked=looked,
    )
    return diff if looked.interrupted else _with_trials(diff, trials, search.has_failed, working)


def _with_trials(diff: Diff, trials: Trials, has_failed: bool, working: Callable[[str], None]) -> Diff:
    try:
        working("each change by itself")
        outcomes = trials.outcomes(diff.flips, diff.differs, has_failed)
    except KeyboardInterrupt:
        _note_interruption(diff.looked)
        return diff
    odds = sorted([*diff.odds, *trials.shifts], key=lambda shift: shift.rank)
    return replace(diff, flips=trials.flips, odds=odds, outcomes=outcomes)


def _note_interruption(looked: Looked) -> None:
    looked.interrupted = True
    looked.note("Interrupted. This is what there was so far.")


def _limits(versions: Versions) -> list[str]:
    before, after = versions.limits_broken()
    return [
        f"{when} the change, {limit.message}"
        for when, these, those in (("Only with", after, before), ("Only without", before, after))
        for limit in these
        if limit.about not in {other.about for other in those}
    ]


def _searched(duels: Duels, sequences: Sequences, budget: Budget, seed: int, looked: Looked) -> WitnessSearch:
    search, versions = WitnessSearch(duels, looked), duels.versions
    if duels.lent:
        lent = listed(name for _, name in duels.lent)
        looked.note(f"Nothing in the scenario has {lent}, so the positions were given it.")
    if fitted(duels.scenario, versions.before.book) != fitted(duels.scenario, versions.after.book):
        looked.note("What only the house rules declare was taken out of the scenario for the rules without them.")
    if all(map(duels.enemies_of, duels.models)):
        search.in_sequences([*sequences.gained.core[:_SEQUENCES_SHOWN], *sequences.lost.core[:_SEQUENCES_SHOWN]])
        search.in_duels(budget.positions, Random(f"{seed}/duels"))
    search.in_scenario(budget.answers, Random(f"{seed}/scenario"))
    if search.has_failed:
        looked.note("The search stopped where the rules failed; odds and examples were not compared.")
    return search


def _flips(search: WitnessSearch, budget: Budget) -> list[Flip]:
    found = sorted(search.found.values(), key=lambda witness: (witness.fork.kind != "fault", witness.size))
    if rest := [witness.fork.title for witness in found[budget.flips :]]:
        search.looked.note(f"More differences in play were found and not shown: {listed(rest, 'and', 5)}.")
    small = [shrunk(witness, search.duels, budget.shrinks) for witness in found[: budget.flips]]
    small.sort(key=lambda witness: len(witness.given))
    return [flip_of(witness, search.duels, search.versions) for witness in small]


def _broken_examples(versions: Versions, looked: Looked) -> list[BrokenExample]:
    outcomes = run_examples(versions.after, find_examples(versions.game, files=versions.files()))
    looked.examples = len(outcomes)
    failed = {outcome.example: outcome.diagnostics[0].message for outcome in outcomes if outcome.diagnostics}
    broken = [outcome.example for outcome in run_examples(versions.before, failed) if not outcome.diagnostics]
    return [BrokenExample(e.name, e.file, e.line, failed[e].removeprefix(f'example "{e.name}": ')) for e in broken]
