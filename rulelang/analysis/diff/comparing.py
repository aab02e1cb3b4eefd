"""Puts the whole report together."""

from dataclasses import dataclass
from random import Random

from rulelang.analysis.diff.changes import edits
from rulelang.analysis.diff.duels import Duels
from rulelang.analysis.diff.flips import flip_of
from rulelang.analysis.diff.orders import compare_sequences
from rulelang.analysis.diff.positions import fitted
from rulelang.analysis.diff.reach import Reach
from rulelang.analysis.diff.report import BrokenExample, Diff, Flip, Looked, Sequences
from rulelang.analysis.diff.search import Search
from rulelang.analysis.diff.shifts import Shifts
from rulelang.analysis.diff.shrinking import shrunk
from rulelang.analysis.diff.versions import Versions
from rulelang.analysis.diff.wins import compare_wins
from rulelang.analysis.examples import find_examples, run_examples
from rulelang.language.diagnostics import listed


@dataclass(frozen=True)
class Budget:
    """All are counts and none is a time, so the same call gives the same report."""

    positions: int = 80
    answers: int = 400  # in the scenario itself
    flips: int = 6
    shrinks: int = 40  # tries for each flip
    odds: int = 20
    states: int = 5000  # for each question of odds
    examples: bool = True

    def times(self, effort: int) -> "Budget":
        counts = (self.positions, self.answers, self.flips, self.shrinks, self.odds, self.states)
        positions, answers, flips, shrinks, odds, states = (count * effort for count in counts)
        return Budget(positions, answers, flips, shrinks, odds, states, self.examples)


def compare(
    versions: Versions, budget: Budget | None = None, seed: int = 0, games: int = 0, bot: str = "greedy"
) -> Diff:
    budget, looked = budget or Budget(), Looked()
    changed = edits(versions.before.book, versions.after.book)
    reach = Reach(versions.programs, changed)
    duels, search = Duels(versions, reach), Search(versions, reach, looked)
    sequences = compare_sequences(versions, looked)
    flips = _flips(search, duels, sequences, budget, seed)
    return Diff(
        versions.after.name,
        versions.after.book.house_rules[len(versions.before.book.house_rules) :],
        str(versions.scenario),
        seed,
        [edit.change for edit in changed],
        reach.dependents(),
        sequences,
        flips,
        [] if search.has_failed else Shifts(search, duels, looked, budget.odds, budget.states).worked_out(flips),
        _broken_examples(versions, looked) if budget.examples and not search.has_failed else [],
        compare_wins(versions, games, seed, bot, looked) if games else None,
        looked,
    )


def _flips(search: Search, duels: Duels, sequences: Sequences, budget: Budget, seed: int) -> list[Flip]:
    looked, versions, lent = search.looked, search.versions, [name for _, name in duels.lent]
    if lent:
        looked.notes.append(f"Nothing in the scenario has {listed(lent)}, so the positions were given it.")
    if fitted(duels.scenario, versions.before.book) != fitted(duels.scenario, versions.after.book):
        looked.notes.append(
            "What only the house rules declare was taken out of the scenario for the rules without them."
        )
    if all(map(duels.enemies_of, duels.models)):
        search.in_orders(duels, [*sequences.gained.core[:2], *sequences.lost.core[:2]])
        search.in_duels(duels, budget.positions, Random(f"{seed}/duels"))
    if versions.setup.size:
        search.in_scenario(duels.scenario, budget.answers, Random(f"{seed}/scenario"))
    else:
        looked.notes.append("The scenario itself was not played, as it has no table; its models were.")
    if search.has_failed:
        looked.notes.append("The search stopped where the rules failed; odds and examples were not compared.")
    prompts, found = looked.prompts, sorted(search.found.values(), key=lambda w: (w.fork.kind != "fault", w.size))
    small = [w if w.fork.kind == "fault" else shrunk(w, search, lent, budget.shrinks) for w in found[: budget.flips]]
    looked.prompts = prompts
    if rest := found[budget.flips :]:
        looked.notes.append(
            f"More differences in play were found and not shown: {listed((w.fork.title for w in rest), 'and', 5)}."
        )
    return [flip_of(witness, versions, lent) for witness in sorted(small, key=lambda witness: len(witness.given))]


def _broken_examples(versions: Versions, looked: Looked) -> list[BrokenExample]:
    outcomes = run_examples(versions.after, find_examples(versions.game))
    looked.examples = len(outcomes)
    failed = {outcome.example: outcome.diagnostics[0].message for outcome in outcomes if not outcome.passed}
    broken = [outcome.example for outcome in run_examples(versions.before, failed) if outcome.passed]
    return [BrokenExample(e.name, e.file, e.line, failed[e].removeprefix(f'example "{e.name}": ')) for e in broken]
