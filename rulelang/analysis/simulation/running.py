"""Plans a run of games, and gathers them as they come."""

import os
import secrets
from collections.abc import Callable, Mapping, Sequence
from contextlib import closing
from itertools import count
from pathlib import Path

from rulelang.analysis.bots import DEFAULT_BOT, fault_in_name, side_named
from rulelang.analysis.simulation.playing import Failed, Plan
from rulelang.analysis.simulation.results import Failure, Simulation
from rulelang.analysis.simulation.workers import SimulationError, WorkersLost, on_a_cluster, on_this_machine
from rulelang.files import saves
from rulelang.game import Game, origin_of, state_of
from rulelang.language import limits
from rulelang.language.diagnostics import RulesError, suggestion

MOST_ANSWERS = 10_000
_MOST_GAMES = 1_000_000
_MOST_WORKERS = 256
_MOST_SAVES = 100


def simulate(
    scenario: str | Path | Game,
    house_rules: Sequence[str | Path] = (),
    *,
    games: int = 100,
    seed: int | None = None,
    bots: str | Mapping[str, str] = DEFAULT_BOT,
    workers: int | None = None,
    cluster: str | None = None,
    progress: Callable[[Simulation], None] | None = None,
    failures: str | Path | None = None,
    max_answers: int = MOST_ANSWERS,
) -> Simulation:
    """Plays `games` games from a scenario, or on from where a Game stands.

    `bots` is one name for all, or names by side. Game number N hangs only on `seed` and N, so two runs can
    be compared game by game. `progress` is given the results so far after each game. A game that sticks or
    fails is saved in the folder `failures`. Ctrl-C returns the results so far, with `interrupted` set.
    Raises RulesError and SimulationError.
    """
    check_run(games, workers, cluster, max_answers)
    seed = secrets.randbelow(1_000_000) if seed is None else seed
    if isinstance(scenario, Game) and house_rules:
        raise SimulationError("a game that has begun carries its own rules")
    game = scenario if isinstance(scenario, Game) else Game.open(scenario, house_rules, seed, dice="manual")
    history = game.history if game is scenario else []
    plan = Plan(origin_of(game)._replace(seed=seed, dice="auto"), history, _seated(bots, game.sides), max_answers)
    result = Simulation(state_of(game).code.program, seed, plan.bots, games)
    source = on_this_machine(plan, games, workers) if cluster is None else on_a_cluster(plan, games, cluster)
    try:
        with closing(source):
            for number, outcome in enumerate(source, 1):
                if isinstance(outcome, Failed):
                    _add_failure(result, plan.origin_of(number), number, outcome, failures)
                else:
                    result.add(number, outcome)
                if progress:
                    progress(result)
    except KeyboardInterrupt:
        result.interrupted = True
    except WorkersLost as loss:
        result.fault = str(loss)
    return result


def check_run(games: int, workers: int | None, cluster: str | None, max_answers: int) -> None:
    _check_count("games", games, _MOST_GAMES)
    _check_count("workers", 1 if workers is None else workers, _MOST_WORKERS)
    _check_count("answers", max_answers, limits.LARGEST_NUMBER)
    if workers is not None and cluster is not None:
        raise SimulationError("a cluster has its own workers, so their number cannot be given")
    if cluster is not None and not cluster.strip():
        raise SimulationError("the cluster's address is empty")


def _check_count(what: str, count: int, most: int) -> None:
    if type(count) is not int or not 1 <= count <= most:
        raise SimulationError(f"the number of {what} is a whole number from 1 to {most:,}")


def _seated(bots: str | Mapping[str, str], sides: list[str]) -> dict[str, str]:
    seats = dict.fromkeys(sides, DEFAULT_BOT)
    for said, name in (dict.fromkeys(sides, bots) if isinstance(bots, str) else bots).items():
        side = side_named(said, sides)
        if side is None:
            raise SimulationError(f'there is no side called "{said}"; {suggestion(said, sides)}')
        if fault := fault_in_name(name):
            raise SimulationError(fault)
        seats[side] = name
    return seats


def _add_failure(
    result: Simulation, origin: saves.Origin, number: int, game: Failed, folder: str | Path | None
) -> None:
    """A folder that cannot be written does not stop the run: the game's seed still gives the game."""
    file = None
    if folder is not None and len(result.failures) < _MOST_SAVES:
        try:
            file = str(_save(Path(folder), f"seed-{result.seed}-game-{number}", origin, game))
        except (OSError, RulesError):
            result.fault = f'games cannot be saved in "{folder}"'
    result.failures.append(Failure(number, origin.seed, game.kind, game.message, file))


def _save(folder: Path, stem: str, origin: saves.Origin, game: Failed) -> Path:
    folder.mkdir(parents=True, exist_ok=True)
    names = (folder / (f"{stem}.json" if copy == 1 else f"{stem}-{copy}.json") for copy in count(1))
    path = next(name for name in names if not os.path.lexists(name))
    saves.write_save(path, saves.as_document(origin, game.history))
    return path
