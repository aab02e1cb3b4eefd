"""Win rates before and after, from games between bots on the same seeds."""

import json
import math
import os
from pathlib import Path
from statistics import fmean, stdev

from rulelang.analysis.diff.positions import fitted, of_setup
from rulelang.analysis.diff.report import Looked, WinRate, Wins
from rulelang.analysis.diff.versions import Versions, house_rule_files
from rulelang.files.text import Files
from rulelang.game import Game
from rulelang.language.diagnostics import RulesError

_Z = 1.96


def compare_wins(versions: Versions, games: int, seed: int, bot: str, looked: Looked) -> Wins:
    from rulelang.analysis.simulation import simulate  # it brings the workers with it

    starts = (
        _without_the_change(versions),
        Game.open(versions.scenario, house_rule_files(versions.after), seed, "manual"),
    )
    runs = []
    for start, when in zip(starts, ("before", "after"), strict=True):
        runs.append(run := simulate(start, games=games, seed=seed, bots=bot))
        if run.interrupted:
            raise KeyboardInterrupt
        if causes := [*(failure.message for failure in run.failures), *filter(None, [run.fault])]:
            looked.notes.append(f"{games - run.finished} of the games {when} the change did not finish: {causes[0]}")
    pairs = [(winner, runs[1].winners[n]) for n, winner in runs[0].winners.items() if n in runs[1].winners]
    rates = [_rate(side, pairs) for side in (*starts[0].sides, None)] if pairs else []
    return Wins(len(pairs), bot, sum(before != after for before, after in pairs), rates)


def _rate(side: str | None, pairs: list[tuple[str | None, str | None]]) -> WinRate:
    """Two made-up seeds, one won and one lost by the change, keep the interval honest for few games."""
    before, after = ([winner == side for winner in winners] for winners in zip(*pairs, strict=True))
    changes = [new - old for old, new in zip(before, after, strict=True)]
    change, margin = fmean(changes), _Z * stdev([*changes, 1, -1]) / math.sqrt(len(changes))
    return WinRate(side, sum(before), sum(after), change, (max(-1, change - margin), min(1, change + margin)))


def _without_the_change(versions: Versions) -> Game:
    try:
        return Game.open(versions.scenario, dice="manual")
    except RulesError:  # it uses what only the house rules declare
        program, file = versions.before, os.path.abspath(versions.scenario)
        scenario = fitted(of_setup(versions.setup, versions.after.book), program.book)
        texts = {os.path.abspath(source.file): source.text for source in program.sources}
        texts[file] = json.dumps({"rules": os.path.abspath(versions.game), **scenario})
        own = [Path(os.path.abspath(path)) for path in house_rule_files(program)]
        return Game.from_files(Files(texts), file, own, dice="manual")
