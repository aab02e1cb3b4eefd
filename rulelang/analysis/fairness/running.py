"""Plans a contest, and gathers its seeds until there are enough."""

import secrets
from collections.abc import Callable, Sequence
from contextlib import closing
from pathlib import Path

from rulelang.analysis.bots import fault_in_name
from rulelang.analysis.fairness.figures import FEWEST_TO_STOP, Within
from rulelang.analysis.fairness.playing import Contest, games_in, seeds_played
from rulelang.analysis.fairness.report import Fairness
from rulelang.analysis.fairness.seats import seats_in
from rulelang.analysis.simulation.running import MOST_ANSWERS, check_run
from rulelang.analysis.simulation.workers import SimulationError, WorkersLost
from rulelang.game import Game, origin_of, state_of

FAIR_BOT = "planner"
Progress = Callable[[int], None]


def fairness(
    scenario: str | Path | Game,
    house_rules: Sequence[str | Path] = (),
    *,
    games: int = 100,
    seed: int | None = None,
    bot: str = FAIR_BOT,
    within: str | float | None = None,
    workers: int | None = None,
    cluster: str | None = None,
    progress: Progress | None = None,
) -> Fairness:
    """Whether a scenario's two forces are even. A Game stands for the scenario and the rules that it began with.

    An odd number of `games` is rounded up. `within` stops early, once the interval is that narrow: "5%" for the share
    of games, or a number for the margin. `progress` is told how many games have been played. Ctrl-C returns the
    results so far. Raises RulesError and SimulationError.
    """
    check_run(games, workers, cluster, MOST_ANSWERS)
    if isinstance(scenario, Game) and house_rules:
        raise SimulationError("a game that has begun carries its own rules")
    game = scenario if isinstance(scenario, Game) else Game.open(scenario, house_rules, 0, dice="manual")
    check_scenario(game)
    seed = secrets.randbelow(1_000_000) if seed is None else seed
    return played_out(planned([game], games + games % 2, seed, bot, within), workers, cluster, progress)


def check_scenario(game: Game) -> None:
    if len(game.sides) != 2:
        raise SimulationError(f"fairness is between two sides, and this scenario has {len(game.sides)}; use simulate")
    if state_of(game).setup.start:
        raise SimulationError('this is a position, so the sides cannot change seats; name a scenario with no "start"')
    if state_of(game).code.asks:
        raise SimulationError("bots cannot play on a table with no coordinates; give the scenario's table a size")


def planned(versions: Sequence[Game], games: int, seed: int, bot: str, within: str | float | None) -> Fairness:
    """With no games yet. Each of `versions` stands for its scenario and its rules."""
    if fault := fault_in_name(bot):
        raise SimulationError(fault)
    state = state_of(versions[-1])
    has_house_rules = bool(state.code.program.book.house_rules)
    contest = Contest(tuple(map(origin_of, versions)), seed, games, bot, seats_in(state.setup), has_house_rules)
    result = Fairness(state.code, contest, versions[-1].sides, None if within is None else Within.read(within))
    if result.within and not result.within.is_of_share and result.margin_of is None:
        raise SimulationError("this game's victory compares no amount, so it has no margin; write a share, such as 5%")
    return result


def played_out(result: Fairness, workers: int | None, cluster: str | None, progress: Progress | None) -> Fairness:
    contest = result.contest
    check_run(contest.games, workers, cluster, MOST_ANSWERS)
    try:
        with closing(seeds_played(contest, workers, cluster)) as seeds:
            for number, seed in enumerate(seeds, 1):
                if seed.fault:
                    result.faults.append(seed.fault)
                else:
                    result.seeds.append(seed)
                for _ in range(games_in(contest, number) * len(contest.versions)):
                    result.played += 1
                    if progress:
                        progress(result.played)
                if _is_narrow_enough(result):
                    result.ending = "narrow enough"
                    break
    except KeyboardInterrupt:
        result.ending = "interrupted"
    except WorkersLost as loss:
        result.ending = "workers lost"
        result.faults.append(str(loss))
    return result


def _is_narrow_enough(result: Fairness) -> bool:
    """A long run looks less and less often, as each look goes over every seed."""
    count = len(result.seeds)
    if not result.within or count < FEWEST_TO_STOP or count % (1 + count // 100):
        return False
    return bool((force := result.force) and result.within.is_met_by(force))
