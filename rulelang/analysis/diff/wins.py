"""Wins and margins before and after, from games between bots on the same seeds and from both seats."""

import json
import os
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from rulelang.analysis.diff.positions import fitted, of_setup
from rulelang.analysis.diff.report import Looked, RuleChange, WinRate, Wins
from rulelang.analysis.diff.versions import Versions, house_rule_files
from rulelang.analysis.fairness import FAIR_BOT, Estimate, Fairness, wording
from rulelang.analysis.fairness.running import planned, played_out
from rulelang.analysis.simulation.usage import named_rules
from rulelang.files.text import Files
from rulelang.game import Game, open_from
from rulelang.language.diagnostics import RulesError

_opened = partial(open_from, dice="manual", ignore_limits=True)  # the limits were judged with the versions


class Matches(NamedTuple):
    """The games to play under each version. The rest is as for `fairness`."""

    games: int = 0
    bot: str = FAIR_BOT
    within: str | None = None
    workers: int | None = None
    cluster: str | None = None
    progress: Callable[[int], None] | None = None


def plan(versions: Versions, matches: Matches, seed: int) -> Fairness:
    """Raises SimulationError."""
    changed = _opened(versions.files(), versions.scenario, house_rule_files(versions.after))
    return planned([_without_the_change(versions), changed], matches.games, seed, matches.bot, matches.within)


def compare_wins(
    contest: Fairness, matches: Matches, versions: Versions, changes: Sequence[RuleChange], looked: Looked
) -> Wins:
    result = played_out(contest, matches.workers, matches.cluster, matches.progress)
    looked.interrupted |= result.ending == "interrupted"
    for note in filter(None, (wording.left_out(result), wording.ending(result))):
        looked.note(note)
    return wins_in(result, versions, changes)


def wins_in(result: Fairness, versions: Versions, changes: Sequence[RuleChange]) -> Wins:
    pairs = list(zip(result.games(0), result.games(1), strict=True))
    neutral = sorted({game.winner for pair in pairs for game in pair if game.winner} - set(result.sides))
    return Wins(
        games=len(pairs),
        bot=result.contest.bot,
        other_result=sum(old.winner != new.winner for old, new in pairs),
        rates=[_rate(side, result) for side in (*result.sides, *neutral, None)] if pairs else [],
        seats=result.contest.seats,
        unused=_unused(result, versions, changes) if pairs else [],
        favours=result.favours,
        margin_of=result.margin_of,
        force=result.force,
        first_seat=result.first_seat,
    )


def _rate(side: str | None, result: Fairness) -> WinRate:
    before, after = (sum(game.winner == side for game in result.games(version)) for version in (0, 1))
    shares = [[fmean(game.winner == side for game in games) for games in seed.versions] for seed in result.seeds]
    change = Estimate.of_shares([new - old for old, new in shares], least=-1)
    return WinRate(side, before, after, change.mean, change.interval or (-1, 1))


def _unused(result: Fairness, versions: Versions, changes: Sequence[RuleChange]) -> list[str]:
    """The house rules, if every game went just as it did without them. Else the changed rules that no game used."""
    if all(old.course == new.course for old, new in zip(result.games(0), result.games(1), strict=True)) and not any(
        name in result.used for name in versions.house_rules
    ):
        return list(versions.house_rules)
    countable = {name for program in versions.programs for name in (*program.actions, *named_rules(program))}
    names = dict.fromkeys(change.name.partition(" ")[2] for change in changes)
    return [name for name in names if name in countable and name not in result.used]


def _without_the_change(versions: Versions) -> Game:
    try:
        return _opened(versions.files(), versions.scenario)
    except RulesError:  # it uses what only the house rules declare
        program, file = versions.before, os.path.abspath(versions.scenario)
        scenario = fitted(of_setup(versions.setup, versions.after.book), program.book)
        texts = {os.path.abspath(source.file): source.text for source in program.sources}
        texts[file] = json.dumps({"rules": os.path.abspath(versions.game), **scenario})
        own = [Path(os.path.abspath(path)) for path in house_rule_files(program)]
        return _opened(Files(texts), file, own)
