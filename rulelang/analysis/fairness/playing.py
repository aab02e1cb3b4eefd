"""The games of one seed. This is what a worker runs, so all that goes in and out is plain data."""

import hashlib
from collections.abc import Generator
from random import Random
from typing import NamedTuple

from rulelang.analysis.fairness.seats import Seats, change_seats
from rulelang.analysis.simulation.playing import play_out, why_it_failed
from rulelang.analysis.simulation.running import MOST_ANSWERS
from rulelang.analysis.simulation.usage import usage_of
from rulelang.analysis.simulation.workers import in_a_cluster, in_processes
from rulelang.engine.insight.victory import lead, tallies
from rulelang.engine.starting import first_state
from rulelang.files.saves import Origin
from rulelang.game import Game, read_origin, state_of


class Contest(NamedTuple):
    versions: tuple[Origin, ...]  # of the rules; each has the text of every file
    seed: int
    games: int  # under each version
    bot: str
    seats: Seats
    counts_use: bool

    @property
    def games_of_a_seed(self) -> int:
        return 1 if self.seats == "kept" else 2

    @property
    def seeds(self) -> int:
        return -(-self.games // self.games_of_a_seed)


class Played(NamedTuple):
    sides: list[str]  # in the order of their seats
    winner: str | None
    margins: dict[str, float]  # by side; empty if the victory compares no amount
    used: frozenset[str]  # the actions, rules, cards and house rules
    course: str  # equal for two games with the same answers and dice

    def points(self, side: str) -> float:
        """A game that a neutral side wins is a draw between the players."""
        return float(self.winner == side) if self.winner in self.sides else 0.5


class Seed(NamedTuple):
    versions: list[list[Played]]  # for each version, a game from each seat
    fault: str | None = None  # if one of them did not finish; there are then no games


def seeds_played(contest: Contest, workers: int | None, cluster: str | None) -> Generator[Seed, None, None]:
    """In order, however many workers there are."""
    if cluster is not None:
        return in_a_cluster(play_seed, contest, contest.seeds, cluster)
    return in_processes(play_seed, [(contest, number) for number in range(1, contest.seeds + 1)], workers)


def games_in(contest: Contest, number: int) -> int:
    """Under each version. An odd number of games leaves the last seed with one."""
    return min(contest.games_of_a_seed, contest.games - (number - 1) * contest.games_of_a_seed)


def play_seed(contest: Contest, number: int) -> Seed:
    seed, seats = Random(f"{contest.seed}/game {number}").getrandbits(48), range(games_in(contest, number))
    try:
        origins = [origin._replace(seed=seed, dice="auto") for origin in contest.versions]
        return Seed([[_play(contest, origin, bool(seat)) for seat in seats] for origin in origins])
    except Exception as error:
        return Seed([], f"with seed {seed}, {why_it_failed(error)}")


def _play(contest: Contest, origin: Origin, in_other_seats: bool) -> Played:
    code, setup = read_origin(origin)
    if in_other_seats:
        change_seats(setup)
    game = Game(code, setup, origin)
    winner = play_out(game, dict.fromkeys(game.sides, contest.bot), MOST_ANSWERS).winner
    end, history = state_of(game), game.history
    deciding = None if code.asks else next(iter(tallies(code)), None)  # only a real table could give some amounts
    margins = {side.id: lead(deciding, end, side) for side in end.sides} if deciding else {}
    usage = usage_of(first_state(code, setup), history) if contest.counts_use else ()
    used = frozenset(name for counts in usage for name in counts)
    return Played(game.sides, winner, margins, used, hashlib.sha256(repr(history).encode()).hexdigest())
