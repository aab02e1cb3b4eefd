"""Win rates before and after, from games between bots on the same seeds."""

import json
import math
import os
from collections.abc import Callable
from functools import partial
from itertools import count
from pathlib import Path
from statistics import fmean, stdev

from rulelang.analysis.diff.positions import fitted, of_setup
from rulelang.analysis.diff.report import Looked, WinRate, Wins
from rulelang.analysis.diff.versions import Versions, house_rule_files
from rulelang.analysis.simulation import simulate
from rulelang.files.text import Files, Overlay
from rulelang.game import Game, open_from
from rulelang.language.diagnostics import RulesError

_Z = 1.96
_opened = partial(open_from, dice="manual", ignore_limits=True)  # the limits were judged with the versions


def compare_wins(
    versions: Versions, games: int, seed: int, bot: str, looked: Looked, progress: Callable[[int], None]
) -> Wins:
    played = count(1)

    def winners(start: Game, when: str) -> dict[int, str | None]:
        run = simulate(start, games=games, seed=seed, bots=bot, progress=lambda _: progress(next(played)))
        if run.interrupted:
            raise KeyboardInterrupt
        if causes := [*(failure.message for failure in run.failures), *filter(None, [run.fault])]:
            looked.note(f"{games - run.finished} of the games {when} the change did not finish: {causes[0]}")
        return run.winners

    changed = _opened(Overlay(versions.texts), versions.scenario, house_rule_files(versions.after))
    old, new = winners(_without_the_change(versions), "before"), winners(changed, "after")
    pairs = [(old[number], new[number]) for number in old if number in new]
    neutral = sorted({winner for pair in pairs for winner in pair if winner and winner not in changed.sides})
    rates = [_rate(side, pairs) for side in (*changed.sides, *neutral, None)] if pairs else []
    return Wins(len(pairs), bot, sum(before != after for before, after in pairs), rates)


def _rate(side: str | None, pairs: list[tuple[str | None, str | None]]) -> WinRate:
    """Two made-up seeds, one won and one lost by the change, keep the interval honest for few games."""
    before, after = ([winner == side for winner in winners] for winners in zip(*pairs, strict=True))
    changes = [new - old for old, new in zip(before, after, strict=True)]
    change, margin = fmean(changes), _Z * stdev([*changes, 1, -1]) / math.sqrt(len(changes))
    return WinRate(side, sum(before), sum(after), change, (max(-1, change - margin), min(1, change + margin)))


def _without_the_change(versions: Versions) -> Game:
    try:
        return _opened(Overlay(versions.texts), versions.scenario)
    except RulesError:  # it uses what only the house rules declare
        program, file = versions.before, os.path.abspath(versions.scenario)
        scenario = fitted(of_setup(versions.setup, versions.after.book), program.book)
        texts = {os.path.abspath(source.file): source.text for source in program.sources}
        texts[file] = json.dumps({"rules": os.path.abspath(versions.game), **scenario})
        own = [Path(os.path.abspath(path)) for path in house_rule_files(program)]
        return _opened(Files(texts), file, own)
